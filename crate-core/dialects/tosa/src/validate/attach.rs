//! Choosing a target, and attaching it to a module.

use crease_base::prelude::*;
use crease_engine::rewrite::{Action, Rule};

use crate::target::{EXTENSIONS, LEVELS, PROFILES, TargetEnv, VERSIONS};

pub const TARGET_ATTR: &str = "tosa.target_env";
const DRAFT_EXTENSIONS: [&str; 3] = ["mxfp", "int64", "shape"];

pub static ATTACH_TARGET: Pass = Pass {
    name: "tosa-attach-target",
    title: "TosaAttachTarget",
    summary: "Records on the module which version, level, profiles and extensions of TOSA it is to conform to.",
    traits: PassTraits::empty(),
    anchor: Some("builtin.module"),
    options: &[
        PassOption::list("extensions", |_| Ok(())),
        PassOption::word("level", "8k", |value| PassOptions::is_one_of(value, &["8k", "none"])),
        PassOption::list("profiles", |_| Ok(())),
        PassOption::word("specification_version", "1.0", |value| PassOptions::is_one_of(value, &["1.0", "1.1.draft"])),
    ],
    run: attach_target,
};

static ATTACH: Action = Action { name: "attach-target", summary: "Sets the module's tosa.target_env." };

/// What a module without a target is validated against: TOSA 1.0 at level 8k, with both profiles.
impl Default for TargetEnv {
    fn default() -> TargetEnv {
        TargetEnv { version: 0, level: 1, profiles: vec![1, 2], extensions: Vec::new() }
    }
}

impl TargetEnv {
    pub fn has_profile(&self, name: &str) -> bool {
        PROFILES.case_named(name).is_some_and(|case| self.profiles.contains(&case))
    }

    pub fn has_extension(&self, name: &str) -> bool {
        EXTENSIONS.case_named(name).is_some_and(|case| self.extensions.contains(&case))
    }

    pub fn is_draft(&self) -> bool {
        VERSIONS.name_of(self.version) == Some("1.1.draft")
    }

    pub fn has_limits(&self) -> bool {
        LEVELS.name_of(self.level) == Some("8k")
    }
}

pub fn has_target(ir: &Ir) -> bool {
    ir.probe(ir.root).attr(TARGET_ATTR).is_some()
}

pub fn is_coherent(target: &TargetEnv) -> Fallible {
    for name in DRAFT_EXTENSIONS {
        let exists = target.is_draft() || !target.has_extension(name);
        require!(exists, "tosa-target", "TOSA 1.0 has no extension {name}; it needs specification_version=1.1.draft");
    }
    Ok(())
}

fn target_from(options: &PassOptions) -> Fallible<TargetEnv> {
    let case = |def: &EnumDef, noun: &str, name: &str| {
        def.case_named(name).ok_or_else(|| {
            let known: Vec<_> = def.cases.iter().map(|case| case.0).filter(|&name| name != "none").collect();
            problem!("tosa-target", "TOSA has no {noun} '{name}'; it has {}", known.join(", "))
        })
    };
    let list = |def, noun, option| options.list(option).into_iter().map(|name| case(def, noun, name)).collect();
    let (profiles, extensions): (Fallible<_>, Fallible<_>) =
        (list(&PROFILES, "profile", "profiles"), list(&EXTENSIONS, "extension", "extensions"));
    Ok(TargetEnv {
        version: case(&VERSIONS, "version", options.text("specification_version").unwrap_or("1.0"))?,
        level: case(&LEVELS, "level", options.text("level").unwrap_or("8k"))?,
        profiles: profiles?,
        extensions: extensions?,
    })
}

fn attach_target(rw: &mut Rewriter, module: Op, options: &PassOptions) -> Fallible {
    let target = target_from(options)?;
    is_coherent(&target)?;
    _ = rw.step(Rule::Action(&ATTACH), module, &mut |rw| {
        rw.set_any_attr(module, TARGET_ATTR, Some(target.to_attr()));
        Ok(())
    });
    Ok(())
}

fn as_options(target: &TargetEnv) -> String {
    let list = |option: &str, def: &EnumDef, cases: &[u64]| {
        let names: Vec<_> = cases.iter().map(|&case| def.spell(case)).collect();
        if names.is_empty() { String::new() } else { format!(" {option}={}", names.join(",")) }
    };
    let version = if target.is_draft() { "specification_version=1.1.draft " } else { "" };
    let lists = list("profiles", &PROFILES, &target.profiles) + &list("extensions", &EXTENSIONS, &target.extensions);
    format!("{version}level={}{lists}", LEVELS.spell(target.level))
}

/// Each variant is coherent: an extension brings the version that it needs, and a version drops those that it lacks.
pub fn variants(present: Option<Attr>) -> Vec<TargetVariant> {
    let present = present.and_then(TargetEnv::of);
    let is_draft_only = |case: u64| EXTENSIONS.name_of(case).is_some_and(|name| DRAFT_EXTENSIONS.contains(&name));
    let toggle = |cases: &mut Vec<u64>, case| {
        let had_it = present.is_some() && cases.contains(&case);
        cases.retain(|&other| other != case);
        cases.extend((!had_it).then_some(case));
        crease_engine::order::sort(cases);
        had_it
    };
    let mut variants = Vec::new();
    for (part, def) in
        [("Version", &VERSIONS), ("Level", &LEVELS), ("Profiles", &PROFILES), ("Extensions", &EXTENSIONS)]
    {
        for &(value, case) in def.cases.iter().filter(|case| case.0 != "none" || part == "Level") {
            let mut target = present.clone().unwrap_or_default();
            let had_it = match part {
                "Version" => std::mem::replace(&mut target.version, case) == case,
                "Level" => std::mem::replace(&mut target.level, case) == case,
                "Profiles" => toggle(&mut target.profiles, case),
                _ => toggle(&mut target.extensions, case),
            };
            if part == "Version" && !target.is_draft() {
                target.extensions.retain(|&case| !is_draft_only(case));
            } else if target.extensions.iter().any(|&case| is_draft_only(case)) {
                target.version = VERSIONS.case_named("1.1.draft").unwrap_or_default();
            }
            variants.push(TargetVariant {
                part,
                value,
                is_present: had_it && present.is_some(),
                options: as_options(&target),
            });
        }
    }
    variants
}
