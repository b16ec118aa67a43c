//! `#tosa.target_env`: the version, level, profiles and extensions that a module is meant to conform to.

use crease_base::prelude::*;

use super::attrs::cases;

pub static VERSIONS: EnumDef = cases("specification_version", "1.0 or 1.1.draft", &[("1.0", 0), ("1.1.draft", 1)]);
pub static LEVELS: EnumDef = cases("level", "none or 8k", &[("none", 0), ("8k", 1)]);
pub static PROFILES: EnumDef = cases("prof", "a profile", &[("none", 0), ("pro_int", 1), ("pro_fp", 2)]);
pub static EXTENSIONS: EnumDef = cases(
    "ext",
    "an extension",
    &[
        ("none", 0),
        ("int16", 1),
        ("int4", 2),
        ("bf16", 3),
        ("fp8e4m3", 4),
        ("fp8e5m2", 5),
        ("fft", 6),
        ("variable", 7),
        ("controlflow", 8),
        ("doubleround", 9),
        ("inexactround", 10),
        ("dynamic", 11),
        ("mxfp", 12),
        ("int64", 13),
        ("shape", 14),
    ],
);

pub static TARGET_ENV: AttrClass = AttrClass::new("tosa", "target_env", parse, print);

/// Each field holds cases of the enum of its name.
#[derive(Clone)]
pub struct TargetEnv {
    pub version: u64,
    pub level: u64,
    pub profiles: Vec<u64>,
    pub extensions: Vec<u64>,
}

impl TargetEnv {
    pub fn of(attr: Attr) -> Option<TargetEnv> {
        let &[version, level, profiles, extensions] = attr.params(&TARGET_ENV)? else { return None };
        let list = |list: Attr| list.as_array()?.iter().map(|item| item.as_case()).collect::<Option<_>>();
        let version = version.as_case()?;
        let level = level.as_case()?;
        Some(TargetEnv { version, level, profiles: list(profiles)?, extensions: list(extensions)? })
    }

    pub fn to_attr(&self) -> Attr {
        let list = |def: &'static EnumDef, cases: &[u64]| Attr::array(cases.iter().map(|&case| def.attr(case)));
        let profiles = list(&PROFILES, &self.profiles);
        let extensions = list(&EXTENSIONS, &self.extensions);
        Attr::dialect(&TARGET_ENV, &[VERSIONS.attr(self.version), LEVELS.attr(self.level), profiles, extensions])
    }
}

/// Empty lists are accepted, although MLIR cannot read back the ones that it prints.
fn parse(p: &mut AttrParser) -> Fallible<Attr> {
    let field =
        |p: &mut AttrParser, before, name| [before, name, "="].into_iter().try_for_each(|token| p.expect(token));
    let version = field(p, "<", "specification_version").and_then(|()| p.case(&VERSIONS))?;
    let level = field(p, ",", "level").and_then(|()| p.case(&LEVELS))?;
    let profiles = field(p, ",", "profiles").and_then(|()| p.delimited("[]", |p| p.case(&PROFILES)))?;
    let extensions = field(p, ",", "extensions").and_then(|()| p.delimited("[]", |p| p.case(&EXTENSIONS)))?;
    p.expect(">")?;
    Ok(TargetEnv { version, level, profiles, extensions }.to_attr())
}

fn print(p: &mut AttrPrinter, attr: Attr) {
    let Some(TargetEnv { version, level, profiles, extensions }) = TargetEnv::of(attr) else { return };
    p.text("<specification_version = ").word_or_string(VERSIONS.spell(version).as_bytes());
    p.text(", level = ").word_or_string(LEVELS.spell(level).as_bytes());
    p.text(", profiles = [").separated(profiles, |p, case| _ = p.text(&PROFILES.spell(case)));
    p.text("], extensions = [").separated(extensions, |p, case| _ = p.text(&EXTENSIONS.spell(case))).text("]>");
}
