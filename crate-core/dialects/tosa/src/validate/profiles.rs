//! The profile and the extensions that an op needs.

use crease_base::prelude::*;

use super::combinations::{Combination, Support};
use crate::target::TargetEnv;
use crate::types::{MXINT8_CLASS, is_shape};

const INTEGER: &[&str] = &["pro_int"];
const FLOATING: &[&str] = &["pro_fp"];
const EITHER: &[&str] = &["pro_int", "pro_fp"];

fn is_tosa_element(ty: Type, allows_unsigned: bool) -> bool {
    use FloatFormat::*;
    match (ty.float_format(), ty.width()) {
        (Some(format), _) => {
            matches!(format, F32 | F16 | BF16 | F8E4M3FN | F8E5M2 | F4E2M1FN | F6E2M3FN | F6E3M2FN | F8E8M0FNU)
        }
        (_, Some(8 | 16 | 32)) if ty.is_unsigned_int() => allows_unsigned,
        (_, Some(1 | 4 | 8 | 16 | 32 | 48 | 64)) => ty.is_signless_int(),
        _ => is_shape(ty) || ty.params(&MXINT8_CLASS).is_some(),
    }
}

pub fn check_elements(ir: &Ir, op: Op, allows_unsigned: bool) -> Fallible {
    for element in ir.operand_types(op).into_iter().chain(ir.result_types(op)).map(Type::element) {
        let holds = is_tosa_element(element, allows_unsigned);
        require!(holds, "tosa-element-type", "the TOSA specification has no element type {element}");
    }
    Ok(())
}

fn extensions_of(name: &str, combination: &Combination) -> Vec<&'static str> {
    let is_block_scaled = combination.marks.contains(&"mxfp");
    // As in mlir-opt, although the other casts from bf16 need its extension.
    let is_exempt = name == "cast_to_block_scaled" && combination.types.contains(&"f4E2M1FN");
    let by_type = combination.types.iter().filter_map(|&ty| match ty {
        "i4" => Some("int4"),
        "i48" => Some("int16"),
        "i64" => Some("int64"),
        "bf16" if !is_exempt => Some("bf16"),
        "f8E4M3FN" if !is_block_scaled => Some("fp8e4m3"),
        "f8E5M2" if !is_block_scaled => Some("fp8e5m2"),
        "f4E2M1FN" | "f6E2M3FN" | "f6E3M2FN" | "f8E8M0FNU" | "!tosa.mxint8" => Some("mxfp"),
        _ => None,
    });
    let marked = combination.marks.iter().copied().filter(|mark| !["either", "draft"].contains(mark));
    let mut extensions: Vec<_> = by_type.chain(marked).collect();
    crease_engine::order::sort(&mut extensions);
    extensions.dedup();
    extensions
}

/// The profiles that an extension can extend.
fn bases_of(extension: &str) -> &'static [&'static str] {
    match extension {
        "int4" | "int16" => INTEGER,
        "int64" | "shape" | "variable" => EITHER,
        _ => FLOATING,
    }
}

/// An op, as a message names it, and the target that it is held to.
struct Demand<'a> {
    subject: &'a dyn Fn() -> String,
    target: &'a TargetEnv,
}

impl Demand<'_> {
    fn profile(&self, any_of: &[&str]) -> Fallible {
        let subject = self.subject;
        let holds = any_of.iter().any(|name| self.target.has_profile(name));
        require!(holds, "tosa-profile", "{} needs profile {}, which the target lacks", subject(), any_of.join(" or "));
        Ok(())
    }

    fn extension(&self, name: &str) -> Fallible {
        let subject = self.subject;
        let holds = self.target.has_extension(name);
        require!(holds, "tosa-extension", "{} needs extension {name}, which the target lacks", subject());
        Ok(())
    }
}

pub fn check_support(name: &str, support: &Support, target: &TargetEnv) -> Fallible {
    let Support::Listed(combination) = support else {
        return check_operator(name, Demand { subject: &|| format!("'tosa.{name}'"), target });
    };
    let Combination { types, marks } = combination;
    let subject = || format!("'tosa.{name}' on {}", listed(types));
    let demand = Demand { subject: &subject, target };
    let extensions = extensions_of(name, combination);
    if extensions.iter().all(|&extension| extension == "variable") {
        let has_floats = types.iter().any(|ty| ty.starts_with('f'));
        demand.profile(match marks.contains(&"either") {
            true => EITHER,
            false if has_floats => FLOATING,
            false => INTEGER,
        })?;
    }
    extensions.iter().try_for_each(|extension| demand.extension(extension))?;
    extensions.iter().try_for_each(|extension| demand.profile(bases_of(extension)))?;
    let is_known = name != "dim" || extensions == ["shape"];
    require!(is_known, "tosa-extension", "MLIR 22 does not allow {} under any target", subject());
    let exists = target.is_draft() || !marks.contains(&"draft");
    require!(exists, "tosa-version", "{} needs specification_version=1.1.draft", subject());
    Ok(())
}

/// What an operator needs whatever its types.
fn check_operator(name: &str, demand: Demand) -> Fallible {
    match name {
        "cond_if" | "while_loop" => demand.extension("controlflow"),
        "custom" | "const_shape" | "dim" => demand.profile(EITHER),
        _ if name.ends_with("_shape") => demand.profile(EITHER).and_then(|()| demand.extension("shape")),
        _ if name.ends_with("_block_scaled") => demand.profile(FLOATING),
        _ => Ok(()),
    }
}
