//! Conformance to the TOSA specification, which asks more of an op than its verifier does.

mod attach;
mod combinations;
mod conditions;
mod inferable;
mod levels;
mod profiles;

pub use attach::{ATTACH_TARGET, has_target};
use crease_base::prelude::*;
use crease_engine::rewrite::{Action, Rule};

use super::defects::{INFERABLE_DIMS, LEVEL_WRAPS};
use super::target::TargetEnv;
use attach::{TARGET_ATTR, is_coherent};
use inferable::has_no_inferable_dims;

const STRICT: &str = "strict-op-spec-alignment";
const ANY_TYPES: &str = "allow-invalid-op-datatype-combinations";

/// How many further violations a refusal lists.
const MOST_NOTES: usize = 8;

pub static VALIDATE: Pass = Pass {
    name: "tosa-validate",
    title: "TosaValidation",
    summary: "Refuses a module that does not conform to its TOSA target.",
    traits: PassTraits::empty(),
    anchor: Some("builtin.module"),
    options: &[PassOption::flag(ANY_TYPES, false), PassOption::flag(STRICT, false)],
    run: validate,
};

pub static STANDARD: Standard = Standard {
    target_attr: TARGET_ATTR,
    check: |ir, op, target, guards| {
        let Some(target) = TargetEnv::of(target) else { return Ok(()) };
        if op == ir.root {
            return is_coherent(&target);
        }
        Validation { target, is_strict: true, allows_any_types: false }.check(ir, op, guards)
    },
    validation: "tosa-validate{strict-op-spec-alignment}",
    attach: &ATTACH_TARGET,
    variants: attach::variants,
    lowering: "tosa-to-tensor,tosa-to-arith{include-apply-rescale}",
};

pub const WARNS_OF_MINUS_ONE: ExtraCheck = ExtraCheck::Warning(&INFERABLE_DIMS, has_no_inferable_dims);

static OVERLOOK: Action =
    Action { name: "validate", summary: "Accepts an op that the TOSA specification does not allow." };

type TargetCheck = fn(&Ir, Op, &TargetEnv) -> Fallible;

/// The checks that mlir-opt 22 lacks.
static GAPS: [(&Defect, TargetCheck); 2] = [
    (&INFERABLE_DIMS, |ir, op, _| has_no_inferable_dims(ir, op)),
    (&LEVEL_WRAPS, |ir, op, target| levels::check_windows(ir, op, target, |number| number)),
];

/// The op's name without `tosa.`, as the specification has it.
fn operator(ir: &Ir, op: Op) -> Option<&'static str> {
    ir.name(op).strip_prefix("tosa.").filter(|_| !ir.is_unchecked(op))
}

fn validate(rw: &mut Rewriter, module: Op, options: &PassOptions) -> Fallible {
    let target = rw.ancestors(module).find_map(|op| TargetEnv::of(rw.probe(op).attr(TARGET_ATTR)?)).unwrap_or_default();
    is_coherent(&target)?;
    let [is_strict, allows_any_types] = [STRICT, ANY_TYPES].map(|name| options.flag(name).unwrap_or(false));
    let validation = Validation { target, is_strict, allows_any_types };
    let mut violations = Vec::new();
    for op in rw.post_order(module) {
        match validation.check(rw, op, rw.all_guards()) {
            Err(violation) => violations.push(violation.or_at(rw.span(op))),
            Ok(()) => validation.note_gaps(rw, op),
        }
    }
    let refusal = violations.into_iter().take(1 + MOST_NOTES).reduce(|first, other| {
        first.note(other.span.unwrap_or_default(), format!("this does not conform either: {}", other.message))
    });
    refusal.map_or(Ok(()), Err)
}

struct Validation {
    target: TargetEnv,
    /// Whether profiles, extensions and the specification's ERROR_IF conditions count.
    is_strict: bool,
    allows_any_types: bool,
}

impl Validation {
    /// Gives the violation that mlir-opt reports first.
    fn check(&self, ir: &Ir, op: Op, guards: &Guards) -> Fallible {
        let (Some(name), target) = (operator(ir, op), &self.target) else { return Ok(()) };
        profiles::check_elements(ir, op, !self.is_strict && name == "rescale")?;
        let support = combinations::support(ir, op, name);
        if self.is_strict {
            profiles::check_support(name, &support, target)?;
        }
        if !self.allows_any_types {
            combinations::check_listed(ir, op, name, &support)?;
        }
        conditions::check_constants(ir, op, name, target)?;
        levels::check(ir, op, name, target)?;
        conditions::check_rounding(ir, op, name, target)?;
        conditions::check_variable(ir, op, name)?;
        if self.is_strict {
            conditions::check_error_ifs(ir, op, name)?;
        }
        GAPS.iter().filter(|gap| guards.cover(gap.0)).try_for_each(|gap| gap.1(ir, op, target))
    }

    /// Takes a step that changes nothing, so that the run warns of the defect.
    fn note_gaps(&self, rw: &mut Rewriter, op: Op) {
        for (defect, check) in GAPS {
            if check(rw, op, &self.target).is_err() {
                _ = rw.step(Rule::Action(&OVERLOOK), op, &mut |rw| {
                    rw.avoids(defect);
                    Ok(())
                });
            }
        }
    }
}
