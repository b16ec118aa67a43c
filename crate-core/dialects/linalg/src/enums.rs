//! The enums that are linalg attributes.

use crease_base::prelude::*;

pub static ATTRIBUTES: &[&EnumDef] = &[&ITERATOR_TYPE, &TYPE_FN, &ELEMENTWISE_KIND, &UNARY_FN, &BINARY_FN, &TERNARY_FN];

const fn attribute(
    mnemonic: &'static str,
    description: &'static str,
    cases: &'static [(&'static str, u64)],
) -> EnumDef {
    EnumDef { description, cases, separator: None, storage: EnumStorage::Angled { dialect: "linalg", mnemonic } }
}

pub const REDUCTION: u64 = 1;
pub static ITERATOR_TYPE: EnumDef =
    attribute("iterator_type", "parallel or reduction", &[("parallel", 0), ("reduction", REDUCTION)]);

pub const CAST_UNSIGNED: u64 = 1;
pub static TYPE_FN: EnumDef =
    attribute("type_fn", "a #linalg.type_fn", &[("cast_signed", 0), ("cast_unsigned", CAST_UNSIGNED)]);
static TYPE_FN_RULE: AttrRule = AttrRule::of_enum(&TYPE_FN);

/// How inputs are converted to the output's element type.
pub const CAST: AttrDef = attr("cast", &TYPE_FN_RULE).optional();

/// The scalar functions that implicit regions are made of: the unary ones, the binary ones, and `select`.
const FUNCTIONS: &[(&str, u64)] = &[
    ("exp", 0),
    ("log", 1),
    ("abs", 2),
    ("ceil", 3),
    ("floor", 4),
    ("negf", 5),
    ("reciprocal", 6),
    ("round", 7),
    ("sqrt", 8),
    ("rsqrt", 9),
    ("square", 10),
    ("tanh", 11),
    ("erf", 12),
    ("add", 13),
    ("sub", 14),
    ("mul", 15),
    ("div", 16),
    ("div_unsigned", 17),
    ("max_signed", 18),
    ("min_signed", 19),
    ("max_unsigned", 20),
    ("min_unsigned", 21),
    ("powf", 22),
    ("select", 23),
];
const UNARY: &[(&str, u64)] = FUNCTIONS.split_at(13).0;
const BINARY: &[(&str, u64)] = FUNCTIONS.split_at(13).1.split_at(10).0;
const TERNARY: &[(&str, u64)] = FUNCTIONS.split_at(23).1;

pub static ELEMENTWISE_KIND: EnumDef = attribute("elementwise_kind", "a #linalg.elementwise_kind", FUNCTIONS);
pub static UNARY_FN: EnumDef = attribute("unary_fn", "a #linalg.unary_fn", UNARY);
pub static BINARY_FN: EnumDef = attribute("binary_fn", "a #linalg.binary_fn", BINARY);
static TERNARY_FN: EnumDef = attribute("ternary_fn", "a #linalg.ternary_fn", TERNARY);

/// How many arguments a scalar function takes.
pub fn arity(function: &str) -> usize {
    let groups = [UNARY, BINARY, TERNARY];
    groups.iter().position(|group| group.iter().any(|case| case.0 == function)).map_or(0, |index| index + 1)
}
