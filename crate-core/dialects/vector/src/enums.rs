//! The enums of the dialect.

use crease_base::prelude::*;

pub static ATTRIBUTES: &[&EnumDef] = &[&COMBINING_KIND, &ITERATOR_TYPE, &PUNCTUATION];

pub static COMBINING_KIND: EnumDef = EnumDef {
    description: "a #vector.kind, such as add or maxsi",
    cases: &[
        ("add", ADD),
        ("mul", 1),
        ("minui", 2),
        ("minsi", 3),
        ("minnumf", 4),
        ("maxui", 5),
        ("maxsi", 6),
        ("maxnumf", 7),
        ("and", 8),
        ("or", 9),
        ("xor", 10),
        ("minimumf", 11),
        ("maximumf", 12),
    ],
    separator: None,
    storage: EnumStorage::Angled { dialect: "vector", mnemonic: "kind" },
};

pub const ADD: u64 = 0;

pub static COMBINING_KIND_RULE: AttrRule = AttrRule::of_enum(&COMBINING_KIND);

pub static ITERATOR_TYPE: EnumDef = EnumDef {
    description: "parallel or reduction",
    cases: &[("parallel", 0), ("reduction", 1)],
    separator: None,
    storage: EnumStorage::Angled { dialect: "vector", mnemonic: "iterator_type" },
};

pub static PUNCTUATION: EnumDef = EnumDef {
    description: "a #vector.punctuation, such as comma",
    cases: &[("no_punctuation", 0), ("newline", NEWLINE), ("comma", 2), ("open", 3), ("close", 4)],
    separator: None,
    storage: EnumStorage::Angled { dialect: "vector", mnemonic: "punctuation" },
};

pub const NEWLINE: u64 = 1;

pub static PUNCTUATION_RULE: AttrRule = AttrRule::of_enum(&PUNCTUATION);
