//! The enums of the dialect.

use crease_base::prelude::*;

pub static ATTRIBUTES: &[&EnumDef] = &[&COMBINING_KIND, &ITERATOR_TYPE, &PUNCTUATION];

/// How a reduction or a product joins two elements.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CombiningKind {
    Add,
    Mul,
    MinUi,
    MinSi,
    MinNumF,
    MaxUi,
    MaxSi,
    MaxNumF,
    And,
    Or,
    Xor,
    MinimumF,
    MaximumF,
}

impl CombiningKind {
    /// The op's `kind`.
    pub fn of(ir: &Ir, op: Op) -> CombiningKind {
        use CombiningKind::*;
        let all = [Add, Mul, MinUi, MinSi, MinNumF, MaxUi, MaxSi, MaxNumF, And, Or, Xor, MinimumF, MaximumF];
        all.get(ir.case(op, "kind") as usize).copied().unwrap_or(Add)
    }
}

pub static COMBINING_KIND: EnumDef = EnumDef {
    description: "a #vector.kind, such as add or maxsi",
    cases: &[
        ("add", CombiningKind::Add as u64),
        ("mul", CombiningKind::Mul as u64),
        ("minui", CombiningKind::MinUi as u64),
        ("minsi", CombiningKind::MinSi as u64),
        ("minnumf", CombiningKind::MinNumF as u64),
        ("maxui", CombiningKind::MaxUi as u64),
        ("maxsi", CombiningKind::MaxSi as u64),
        ("maxnumf", CombiningKind::MaxNumF as u64),
        ("and", CombiningKind::And as u64),
        ("or", CombiningKind::Or as u64),
        ("xor", CombiningKind::Xor as u64),
        ("minimumf", CombiningKind::MinimumF as u64),
        ("maximumf", CombiningKind::MaximumF as u64),
    ],
    separator: None,
    storage: EnumStorage::Angled { dialect: "vector", mnemonic: "kind" },
};

static COMBINING_KIND_RULE: AttrRule = AttrRule::of_enum(&COMBINING_KIND);
pub const KIND_ATTR: AttrDef = attr("kind", &COMBINING_KIND_RULE);
pub const KIND_OR_ADD_ATTR: AttrDef = KIND_ATTR.default_case(CombiningKind::Add as u64);

pub static ITERATOR_TYPE: EnumDef = EnumDef {
    description: "parallel or reduction",
    cases: &[("parallel", 0), ("reduction", REDUCTION)],
    separator: None,
    storage: EnumStorage::Angled { dialect: "vector", mnemonic: "iterator_type" },
};

pub const REDUCTION: u64 = 1;

pub static PUNCTUATION: EnumDef = EnumDef {
    description: "a #vector.punctuation, such as comma",
    cases: &[("no_punctuation", 0), ("newline", NEWLINE), ("comma", 2), ("open", 3), ("close", 4)],
    separator: None,
    storage: EnumStorage::Angled { dialect: "vector", mnemonic: "punctuation" },
};

pub const NEWLINE: u64 = 1;

pub static PUNCTUATION_RULE: AttrRule = AttrRule::of_enum(&PUNCTUATION);
