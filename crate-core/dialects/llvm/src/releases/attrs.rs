//! How the fields of attributes differ, and the attributes of trunk that stand in place of a field of MLIR 22.

use crease_base::prelude::*;

use crate::debug_info::{self, DISTINCT, FILE, FLAGS, NODE, SCOPE, TYPE};
use crate::enums::plain;
use crate::record::Kind::{self, Bool, Case, Count, Dwarf, Enclosed, List, Nested};
use crate::record::{Change, Difference, Field, Record, STRING, U32, U64, keyed, may, needs, records};

const fn adds(name: &'static str, kind: Kind, before: &'static str) -> Change {
    Change { releases: Releases::TRUNK, what: Difference::Adds { field: may(name, kind), before } }
}

const fn omits(name: &'static str, means: &'static str) -> Change {
    Change { releases: Releases::TRUNK, what: Difference::Omits { name, means } }
}

const fn respells(field: Field, is_next: fn(&AttrParser) -> bool) -> Change {
    Change { releases: Releases::TRUNK, what: Difference::Respells { field, is_next } }
}

const fn lacked(name: &'static str, covered_by: &'static str) -> Change {
    Change { releases: Releases::UNTIL_21, what: Difference::Lacks { name, covered_by } }
}

const LAST: &str = "";
const ANYTHING: Kind = Kind::Attr(&ANY_ATTR);
const LANGUAGE: Kind = Kind::Attr(&AttrRule::of_class("an #llvm.di_source_language_name", &LANGUAGE_NAME.class));

fn at_dialect_attr(p: &AttrParser) -> bool {
    p.kind() == TokenKind::Hash
}

pub static MEMORY_EFFECTS: &[Change] =
    &[lacked("errnoMem", "other"), lacked("targetMem0", "inaccessibleMem"), lacked("targetMem1", "inaccessibleMem")];
pub static LOOP_ANNOTATION: &[Change] = &[adds("id", DISTINCT, "disableNonforced"), adds("align", U32, "startLoc")];

pub static COMPILE_UNIT: &[Change] = &[
    adds("recId", DISTINCT, "id"),
    adds("isRecSelf", Bool, "id"),
    adds("isDebugInfoForProfiling", Bool, "nameTableKind"),
    adds("importedEntities", List(&NODE), LAST),
    respells(may("sourceLanguage", LANGUAGE), at_dialect_attr),
    omits("id", ""),
    omits("sourceLanguage", ""),
    omits("file", ""),
    omits("isOptimized", "false"),
    omits("emissionKind", "None"),
];
pub static SUBPROGRAM: &[Change] = &[respells(may("retainedNodes", Enclosed("[]", &ANYTHING)), |p| p.at("["))];
pub static BASIC_TYPE: &[Change] = &[omits("name", "\"\"")];
pub static STRING_TYPE: &[Change] = &[omits("name", "\"\""), adds("charType", TYPE, LAST)];
pub static COMPOSITE_TYPE: &[Change] =
    &[adds("identifier", STRING, "elements"), adds("discriminator", Nested(&debug_info::DERIVED_TYPE), "elements")];
pub static DERIVED_TYPE: &[Change] = &[
    adds("file", FILE, "baseType"),
    adds("line", U32, "baseType"),
    adds("scope", SCOPE, "baseType"),
    adds("flags", FLAGS, "extraData"),
    respells(may("extraData", ANYTHING), |p| !at_dialect_attr(p)),
];

const COUNT_TYPE: Kind = Case(&plain("", &[("real", 0), ("synthetic", 1)]));

records! {
    ENTRY_COUNT = keyed("function_entry_count", &[
        needs("entry_count", U64), may("count_type", COUNT_TYPE), may("imports", List(&U64)),
    ]).only_in(Releases::TRUNK);
    LANGUAGE_NAME = keyed("di_source_language_name", &[
        may("language", Dwarf("DW_LANG_")), may("name", Dwarf("DW_LNAME_")), may("version", Count(32)),
        may("dialect", Dwarf("DW_")),
    ]).only_in(Releases::TRUNK);
}
