//! The enums of arith, which other dialects use too.

use crate::prelude::*;

pub static FASTMATH: EnumDef = EnumDef {
    description: "fast-math flags",
    cases: &[
        ("none", 0),
        ("fast", 127),
        ("reassoc", REASSOC),
        ("nnan", NNAN),
        ("ninf", NINF),
        ("nsz", NSZ),
        ("arcp", ARCP),
        ("contract", CONTRACT),
        ("afn", AFN),
    ],
    separator: Some(","),
    storage: EnumStorage::Angled { dialect: "arith", mnemonic: "fastmath" },
};

pub const REASSOC: u64 = 1;
pub const NNAN: u64 = 2;
pub const NINF: u64 = 4;
pub const NSZ: u64 = 8;
pub const ARCP: u64 = 16;
pub const CONTRACT: u64 = 32;
pub const AFN: u64 = 64;

pub static FASTMATH_RULE: AttrRule = AttrRule::of_enum(&FASTMATH);
/// `fastmath`, which is `none` unless it is given.
pub const FASTMATH_ATTR: AttrDef = attr("fastmath", &FASTMATH_RULE).default_case(0);
pub const OPTIONAL_FASTMATH_ATTR: AttrDef = attr("fastmath", &FASTMATH_RULE).optional();

pub static OVERFLOW: EnumDef = EnumDef {
    description: "overflow flags",
    cases: &[("none", 0), ("nsw", NSW), ("nuw", NUW)],
    separator: Some(", "),
    storage: EnumStorage::Angled { dialect: "arith", mnemonic: "overflow" },
};

pub const NSW: u64 = 1;
pub const NUW: u64 = 2;

static OVERFLOW_RULE: AttrRule = AttrRule::of_enum(&OVERFLOW);
pub const OVERFLOW_ATTR: AttrDef = attr("overflowFlags", &OVERFLOW_RULE).default_case(0);

pub static ROUNDING: EnumDef = EnumDef {
    description: "a rounding mode",
    cases: &[("to_nearest_even", 0), ("downward", 1), ("upward", 2), ("toward_zero", 3), ("to_nearest_away", 4)],
    separator: None,
    storage: EnumStorage::Int(32),
};

static ROUNDING_RULE: AttrRule = AttrRule::of_enum(&ROUNDING);
pub const ROUNDING_ATTR: AttrDef = attr("roundingmode", &ROUNDING_RULE).optional();

/// How a reduction or an atomic update combines two values.
pub static ATOMIC_RMW_KIND: EnumDef = EnumDef {
    description: "a kind of reduction, such as addf or maxs",
    cases: &[
        ("addf", 0),
        ("addi", 1),
        ("andi", 2),
        ("assign", 3),
        ("maximumf", 4),
        ("maxnumf", 5),
        ("maxs", 6),
        ("maxu", 7),
        ("minimumf", 8),
        ("minnumf", 9),
        ("mins", 10),
        ("minu", 11),
        ("mulf", 12),
        ("muli", 13),
        ("ori", 14),
        ("xori", 15),
    ],
    separator: None,
    storage: EnumStorage::Int(64),
};
