//! The element types that the specification lists for each operator.

use std::sync::LazyLock;

use crease_base::prelude::*;
use rustc_hash::FxHashMap;

use crate::data::variable_type;

/// Operators, and their rows. A row has a column for each of [`signature`]'s types; the last one that is written also
/// stands for the rest. A column is `a|b` for either type, or `=` for the type of the first column.
///
/// What a row needs follows from its types, as `profiles` works out. A `+mark` adds what does not: an extension,
/// `+either` if both profiles have the row, or `+draft` if TOSA 1.0 lacks it.
const TABLE: &[(&str, &str)] = &[
    ("erf sigmoid tanh pow ceil floor cos sin exp log reciprocal rsqrt reduce_product", "float"),
    ("logical_and logical_or logical_xor logical_not reduce_all reduce_any", "i1 +either"),
    ("arithmetic_right_shift bitwise_and bitwise_or bitwise_xor bitwise_not", "int|i64"),
    ("logical_left_shift logical_right_shift", "int|i64 +either"),
    ("clz", "i32|i64"),
    ("intdiv", "i32|i64 +either"),
    ("add sub", "i32 +either, i64|float"),
    ("mul", "i32 +either, i8|i16 = i32, i64|float"),
    ("abs maximum minimum reduce_sum", "i32|i64|float"),
    ("negate reduce_max reduce_min", "int|i64|float"),
    ("equal greater greater_equal", "i32|i64|float = i1"),
    ("select", "i1 +either, int|i64|float"),
    ("clamp", "i8|float, i16 +int16"),
    ("table", "i8, i16 = i32 +int16"),
    ("argmax", "i8|float|fp8 i32, i16 i32 +int16, int|i64|float|fp8 i64"),
    ("max_pool2d", "i8|float|fp8, i16 +int16"),
    ("avg_pool2d", "i8 i32 =, i16 i32 = +int16, f16|fp8 f16 =, float f32 ="),
    ("conv2d conv3d depthwise_conv2d transpose_conv2d", "i8 i8|i4 i32, i16 i8 i48, f16, float = = f32 =, fp8 = f16"),
    ("matmul", "i8 = i32, i16 = i48, f16|fp8 = f16, float = f32, fp8 fp8 f16|f32 +draft"),
    ("fft2d rfft2d", "f32 +fft"),
    ("concat", "i1 +either, i8|i32|i64|float|fp8, i16 +int16"),
    ("pad reshape reverse slice tile transpose", "i1 +either, int|i64|float|fp8"),
    ("gather scatter", "int|float|fp8 i32|i64 =, i64"),
    ("resize", "i8|float, i8 i32, i16 i16|i48 +int16"),
    (
        "cast",
        "i1 int, int i1|float, i8 i16|i32, i16 i8|i32, i32 i8|i16|i64, i64 i32, \
         float int|fp8, f16|bf16 f32, f32 f16|bf16, fp8 float",
    ),
    ("rescale", "int|i48 int"),
    ("const", "i1|int +either, i4|i48|i64|float|fp8|micro|f8E8M0FNU"),
    ("identity", "i1|int +either, i4|i48|i64|float|fp8"),
    ("variable variable_read variable_write", "i8|f16|f32 +variable"),
    ("dim", "i1|int|i64|float|fp8|micro|f8E8M0FNU +shape"),
    ("matmul_t_block_scaled", "fp8|micro f8E8M0FNU = f8E8M0FNU f32 +mxfp"),
    ("cast_from_block_scaled", "fp8|micro f8E8M0FNU f32|bf16 +mxfp"),
    ("cast_to_block_scaled", "f32|bf16 fp8|micro f8E8M0FNU +mxfp"),
];

const FAMILIES: [(&str, &str); 4] = [
    ("int", "i8|i16|i32"),
    ("float", "f16|f32|bf16"),
    ("fp8", "f8E4M3FN|f8E5M2"),
    ("micro", "f4E2M1FN|f6E2M3FN|f6E3M2FN|!tosa.mxint8"),
];

/// A row with one type in each column.
pub struct Combination {
    pub types: Vec<&'static str>,
    pub marks: Vec<&'static str>,
}

impl Combination {
    fn column(&self, index: usize) -> &'static str {
        self.types[index.min(self.types.len() - 1)]
    }

    fn agreements(&self, types: &[String]) -> usize {
        types.iter().enumerate().filter(|&(index, ty)| self.column(index) == ty).count()
    }
}

fn combinations_in(row: &'static str) -> Vec<Combination> {
    let marks: Vec<_> = row.split_whitespace().filter_map(|word| word.strip_prefix('+')).collect();
    let members = |name| FAMILIES.iter().find(|family| family.0 == name).map_or(name, |family| family.1).split('|');
    let mut lists: Vec<Vec<&str>> = vec![Vec::new()];
    for column in row.split_whitespace().filter(|word| !word.starts_with('+')) {
        let extended = |list: &[&'static str], ty| [list, &[if ty == "=" { list[0] } else { ty }]].concat();
        let choices = || column.split('|').flat_map(members);
        lists = lists.iter().flat_map(|list| choices().map(|ty| extended(list, ty))).collect();
    }
    lists.into_iter().map(|types| Combination { types, marks: marks.clone() }).collect()
}

static LISTED: LazyLock<FxHashMap<&str, Vec<Combination>>> = LazyLock::new(|| {
    let entries = TABLE.iter().flat_map(|&(names, rows)| names.split(' ').map(move |name| (name, rows)));
    entries.map(|(name, rows)| (name, rows.split(',').flat_map(combinations_in).collect())).collect()
});

/// The element types of the operands that carry data, of the accumulator and of the results, each with its name. The
/// verifier ties zero points to their tensors.
fn signature(ir: &Ir, op: Op, name: &str) -> Vec<(&'static str, Type)> {
    let def = ir.def(op);
    let operands = match name {
        "select" => 1..3,
        "mul" | "matmul" | "gather" | "scatter" => 0..2,
        "conv2d" | "conv3d" | "depthwise_conv2d" | "transpose_conv2d" => 0..3,
        "avg_pool2d" | "negate" | "rescale" | "resize" | "concat" | "pad" | "reshape" | "slice" | "tile" => 0..1,
        _ => 0..def.operands.len(),
    };
    let operands = operands.map(|index| (def.operands[index].name, ir.operand_type(op, index)));
    let accumulator = ir.probe(op).attr("acc_type").filter(|_| def.is_inherent("acc_type")).and_then(Attr::as_type);
    let held = variable_type(ir, op).filter(|_| name == "variable");
    let results = def.results.iter().map(|slot| slot.name).zip(ir.result_types(op)).filter(|_| name != "dim");
    let all = operands.chain(accumulator.map(|ty| ("acc_type", ty))).chain(held.map(|ty| ("type", ty))).chain(results);
    all.map(|(name, ty)| (name, ty.element())).collect()
}

/// Signedness makes no difference.
fn spelled(signature: &[(&str, Type)]) -> Vec<String> {
    let signless = |ty: Type| ty.width().filter(|_| ty.is_int()).map_or(ty, Type::int);
    signature.iter().map(|entry| signless(entry.1).to_string()).collect()
}

pub enum Support {
    /// The operator takes any types.
    Untyped,
    Listed(&'static Combination),
    Unlisted {
        closest: &'static Combination,
    },
}

pub fn support(ir: &Ir, op: Op, name: &str) -> Support {
    let Some(listed) = LISTED.get(name) else { return Support::Untyped };
    let types = spelled(&signature(ir, op, name));
    match listed.iter().min_by_key(|one| types.len() - one.agreements(&types)) {
        Some(closest) if closest.agreements(&types) == types.len() => Support::Listed(closest),
        Some(closest) => Support::Unlisted { closest },
        None => Support::Untyped,
    }
}

pub fn check_listed(ir: &Ir, op: Op, name: &str, support: &Support) -> Fallible {
    let Support::Unlisted { closest } = support else { return Ok(()) };
    let signature = signature(ir, op, name);
    let found: Vec<_> = signature.iter().map(|(slot, ty)| format!("{slot}: {ty}")).collect();
    let closest: Vec<_> = (0..found.len()).map(|index| closest.column(index)).collect();
    let found = listed(&found);
    let closest = listed(&closest);
    Err(problem!("tosa-types", "no profile or extension has 'tosa.{name}' on {found}; the closest is {closest}"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_table_names_real_ops_once() {
        let names: Vec<_> = super::TABLE.iter().flat_map(|entry| entry.0.split(' ')).collect();
        assert_eq!(names.len(), super::LISTED.len());
        let ops: Vec<_> = crease_engine::registry::ops_of(&crate::DIALECT).map(|def| def.name).collect();
        names.iter().for_each(|name| assert!(ops.contains(&format!("tosa.{name}").as_str()), "{name}"));
    }
}
