//! The `llvm.…` attributes of a function's arguments and results.

use crease_base::prelude::*;

use super::attrs::INTEGER_ATTR;
use super::slots::PTR;
use super::types;

/// The attribute's value, and the type that it can describe.
pub fn form(name: &str) -> Option<(&'static AttrRule, &'static Constraint)> {
    Some(match name {
        "noalias" | "readonly" | "readnone" | "writeonly" | "nest" | "nocapture" | "nofree" | "nonnull" => {
            (&UNIT_ATTR, &PTR)
        }
        "sret" | "byval" | "byref" | "elementtype" | "inalloca" | "preallocated" => (&TYPE_ATTR, &PTR),
        "signext" | "zeroext" => (&UNIT_ATTR, &INT),
        "align" | "dereferenceable" | "dereferenceable_or_null" => (&INTEGER_ATTR, &PTR),
        "noundef" | "inreg" | "returned" => (&UNIT_ATTR, &ANY),
        "alignstack" => (&INTEGER_ATTR, &ANY),
        _ => return None,
    })
}

#[rustfmt::skip]
const ONLY_ON_ARGUMENTS: &[&str] = &[
    "allocalign", "allocptr", "byval", "byref", "inalloca", "nest", "nocapture", "nofree", "preallocated", "readnone",
    "readonly", "returned", "alignstack", "sret", "writeonly",
];

/// The value of an attribute such as `llvm.byval`, which on a typed pointer can go without its type.
pub fn spelled_out(ty: Type, name: &str, value: Attr) -> Attr {
    let implied = types::pointee(ty).filter(|_| value.is_unit()).map(Attr::of_type);
    implied
        .filter(|&implied| name.strip_prefix("llvm.").and_then(form).is_some_and(|form| form.0.accepts(implied)))
        .unwrap_or(value)
}

pub fn verify(_: &Ir, _: Op, ty: Type, parameter: Parameter, name: &str, value: Attr) -> Fallible {
    let short = name.strip_prefix("llvm.").unwrap_or(name);
    require!(
        !(parameter == Parameter::Result && ONLY_ON_ARGUMENTS.contains(&short)),
        "parameter-attribute",
        "'{name}' cannot describe a result"
    );
    let Some((rule, constraint)) = form(short) else { return Ok(()) };
    let value = spelled_out(ty, name, value);
    require!(rule.accepts(value), "parameter-attribute", "'{name}' must be {}, but is {value}", rule.description);
    // Any other type may yet be lowered to one that fits.
    let fits = (constraint.accepts)(ty) || !types::is_compatible(ty);
    require!(fits, "parameter-attribute", "'{name}' describes {}, not {ty}", constraint.description);
    Ok(())
}
