//! The dialect's attributes, other than enums and debug information.

use crease_base::prelude::*;
use crease_engine::ir::Location;

use super::record::Kind::{self, Bool, Case, Count, Enclosed, List, Nested, Signed, Text};
use super::record::{Record, STRING, U32, U64, bare, keyed, may, needs, positional, records};
use super::releases::attrs as changes;
use super::{debug_info, enums, joined};

pub static INTEGER_ATTR: AttrRule = AttrRule::new("an integer", |attr| attr.as_int().is_some());

const SWITCH: Kind = Kind::Attr(&BOOL_ATTR);
const INTEGER: Kind = Kind::Attr(&INTEGER_ATTR);
const SYMBOL: Kind = Kind::Attr(&FLAT_SYMBOL_ATTR);
const TYPE: Kind = Kind::Attr(&TYPE_ATTR);
static FOLLOWUP: Kind = Nested(&LOOP_ANNOTATION);
const FUSED: Kind = Kind::Attr(&AttrRule::new("a fused location", |attr| {
    matches!(attr.kind(), AttrKind::Location(Location::Fused { .. }))
}));
const SCOPE_ID: Kind = Kind::Attr(&AttrRule::new("a string or a distinct attribute", |attr| {
    matches!(attr.kind(), AttrKind::Distinct(..) | AttrKind::Str(..))
}));
const TBAA_NODE: Kind = Kind::Attr(&AttrRule::new("an #llvm.tbaa_root or #llvm.tbaa_type_desc", |attr| {
    TBAA_ROOT.is(attr) || TBAA_TYPE.is(attr)
}));
const FEATURE: Kind = Kind::Attr(&AttrRule::new("a string that starts with '+' or '-' and has no comma", |attr| {
    attr.as_bytes().is_some_and(|name| matches!(name, [b'+' | b'-', ..]) && !name.contains(&b','))
}));
const ACCESS: Kind = Case(&enums::plain("", &[("none", 0), ("read", 1), ("write", 2), ("readwrite", 3)]));
const PROFILE_FORMAT: Kind = Case(&enums::plain("", &[("SampleProfile", 0), ("InstrProf", 1), ("CSInstrProf", 2)]));
#[rustfmt::skip]
const FLAG_BEHAVIOR: Kind = Case(&enums::plain("", &[
    ("error", 1), ("warning", 2), ("require", 3), ("override", 4), ("append", 5), ("append_unique", 6), ("max", 7),
    ("min", 8),
]));

records! {
    UNDEF = bare("undef");
    POISON = bare("poison").meaning_poison();
    ZERO = bare("zero");
    ADDRESS_SPACE = positional("address_space", &["<", ">"], &[needs("addressSpace", U32)]);
    DSO_LOCAL_EQUIVALENT = positional("dso_local_equivalent", &[" "], &[needs("sym", SYMBOL)]);
    BLOCK_TAG = keyed("blocktag", &[needs("id", U32)]);
    BLOCK_ADDRESS = keyed("blockaddress", &[needs("function", SYMBOL), needs("tag", Nested(&BLOCK_TAG))]);
    DEREFERENCEABLE = keyed("dereferenceable", &[needs("bytes", U64), may("mayBeNull", Bool)]);

    MEMORY_EFFECTS = keyed("memory_effects", &[
        needs("other", ACCESS), needs("argMem", ACCESS), needs("inaccessibleMem", ACCESS), needs("errnoMem", ACCESS),
        needs("targetMem0", ACCESS), needs("targetMem1", ACCESS),
    ]).changed(changes::MEMORY_EFFECTS);
    VSCALE_RANGE = keyed("vscale_range", &[needs("minRange", INTEGER), needs("maxRange", INTEGER)]);
    VEC_TYPE_HINT = keyed("vec_type_hint", &[needs("hint", TYPE), may("is_signed", Bool)]);
    WORKGROUP_ATTRIBUTION = positional("mlir.workgroup_attribution", &["<", ", ", ">"], &[
        needs("num_elements", INTEGER), needs("element_type", TYPE),
    ]);
    TARGET_FEATURES = positional("target_features", &["<[", "]>"], &[may("features", List(&FEATURE))]);
    TARGET = keyed("target", &[
        needs("triple", STRING), needs("chip", STRING), may("features", Nested(&TARGET_FEATURES)),
    ]);
    DEPENDENT_LIBRARIES = positional("dependent_libraries", &["<", ">"], &[needs("libs", List(&STRING))]);

    ACCESS_GROUP = keyed("access_group", &[needs("id", debug_info::DISTINCT)]).aliased();
    ALIAS_DOMAIN = keyed("alias_scope_domain", &[
        needs("id", Kind::Attr(&ANY_ATTR)), may("description", STRING),
    ]).aliased();
    ALIAS_SCOPE = keyed("alias_scope", &[
        needs("id", SCOPE_ID), needs("domain", Nested(&ALIAS_DOMAIN)), may("description", STRING),
    ]).aliased();
    TBAA_ROOT = keyed("tbaa_root", &[may("id", STRING)]).or_bare().aliased();
    TBAA_MEMBER = positional("tbaa_member", &["<", ", ", ">"], &[
        needs("typeDesc", TBAA_NODE), needs("offset", Signed),
    ]);
    TBAA_TYPE = keyed("tbaa_type_desc", &[
        needs("id", Text), needs("members", Enclosed("{}", &Nested(&TBAA_MEMBER))),
    ]).aliased();
    TBAA_TAG = keyed("tbaa_tag", &[
        needs("base_type", Nested(&TBAA_TYPE)), needs("access_type", Nested(&TBAA_TYPE)), needs("offset", Signed),
        may("constant", Bool),
    ]).aliased();
    MMRA_TAG = positional("mmra_tag", &["<", ":", ">"], &[needs("prefix", Text), needs("suffix", Text)]).aliased();

    MODULE_FLAG = positional("mlir.module_flag", &["<", ", ", ", ", ">"], &[
        needs("behavior", FLAG_BEHAVIOR), needs("key", STRING), needs("value", Kind::Attr(&ANY_ATTR)),
    ]).checked(check_module_flag);
    CALL_GRAPH_ENTRY = keyed("cgprofile_entry", &[may("from", SYMBOL), may("to", SYMBOL), needs("count", U64)]);
    PROFILE_DETAIL = keyed("profile_summary_detailed", &[
        needs("cut_off", U32), needs("min_count", U64), needs("num_counts", U32),
    ]);
    PROFILE_SUMMARY = keyed("profile_summary", &[
        needs("format", PROFILE_FORMAT), needs("total_count", U64), needs("max_count", U64),
        needs("max_internal_count", U64), needs("max_function_count", U64), needs("num_counts", U64),
        needs("num_functions", U64), may("is_partial_profile", Count(64)),
        may("partial_profile_ratio", Kind::Attr(&AttrRule::new("a float", |attr| attr.as_float().is_some()))),
        needs("detailed_summary", List(&Nested(&PROFILE_DETAIL))),
    ]);

    LOOP_VECTORIZE = keyed("loop_vectorize", &[
        may("disable", SWITCH), may("predicateEnable", SWITCH), may("scalableEnable", SWITCH), may("width", INTEGER),
        may("followupVectorized", FOLLOWUP), may("followupEpilogue", FOLLOWUP), may("followupAll", FOLLOWUP),
    ]).aliased();
    LOOP_INTERLEAVE = keyed("loop_interleave", &[needs("count", INTEGER)]).aliased();
    LOOP_UNROLL = keyed("loop_unroll", &[
        may("disable", SWITCH), may("count", INTEGER), may("runtimeDisable", SWITCH), may("full", SWITCH),
        may("followupUnrolled", FOLLOWUP), may("followupRemainder", FOLLOWUP), may("followupAll", FOLLOWUP),
    ]).aliased();
    LOOP_UNROLL_AND_JAM = keyed("loop_unroll_and_jam", &[
        may("disable", SWITCH), may("count", INTEGER), may("followupOuter", FOLLOWUP), may("followupInner", FOLLOWUP),
        may("followupRemainderOuter", FOLLOWUP), may("followupRemainderInner", FOLLOWUP), may("followupAll", FOLLOWUP),
    ]).aliased();
    LOOP_LICM = keyed("loop_licm", &[may("disable", SWITCH), may("versioningDisable", SWITCH)]).aliased();
    LOOP_DISTRIBUTE = keyed("loop_distribute", &[
        may("disable", SWITCH), may("followupCoincident", FOLLOWUP), may("followupSequential", FOLLOWUP),
        may("followupFallback", FOLLOWUP), may("followupAll", FOLLOWUP),
    ]).aliased();
    LOOP_PIPELINE = keyed("loop_pipeline", &[may("disable", SWITCH), may("initiationinterval", INTEGER)]).aliased();
    LOOP_PEELED = keyed("loop_peeled", &[may("count", INTEGER)]).aliased();
    LOOP_UNSWITCH = keyed("loop_unswitch", &[may("partialDisable", SWITCH)]).aliased();
    LOOP_ANNOTATION = keyed("loop_annotation", &[
        may("disableNonforced", SWITCH), may("vectorize", Nested(&LOOP_VECTORIZE)),
        may("interleave", Nested(&LOOP_INTERLEAVE)), may("unroll", Nested(&LOOP_UNROLL)),
        may("unrollAndJam", Nested(&LOOP_UNROLL_AND_JAM)), may("licm", Nested(&LOOP_LICM)),
        may("distribute", Nested(&LOOP_DISTRIBUTE)), may("pipeline", Nested(&LOOP_PIPELINE)),
        may("peeled", Nested(&LOOP_PEELED)), may("unswitch", Nested(&LOOP_UNSWITCH)), may("mustProgress", SWITCH),
        may("isVectorized", SWITCH), may("startLoc", FUSED), may("endLoc", FUSED),
        may("parallelAccesses", List(&Nested(&ACCESS_GROUP))),
    ]).aliased().changed(changes::LOOP_ANNOTATION);
}

/// Its parameters are the two bounds.
pub static CONSTANT_RANGE: AttrClass = AttrClass::new("llvm", "constant_range", parse_range, |w, range| {
    let bounds = range.params(&CONSTANT_RANGE).unwrap_or_default();
    w.text("<").ty(bounds.first().and_then(|lower| lower.ty()).unwrap_or_else(Type::unknown));
    for bound in bounds.iter().filter_map(|bound| bound.as_int()) {
        bound.write_decimal(true, &mut w.text(", ").out);
    }
    w.text(">");
});

/// Every attribute class of the dialect.
pub static ALL: [&AttrClass; CLASSES.len() + 1 + debug_info::CLASSES.len() + changes::CLASSES.len()] =
    joined(&[CLASSES, &[&CONSTANT_RANGE], debug_info::CLASSES, changes::CLASSES]);

fn parse_range(p: &mut AttrParser) -> Fallible<Attr> {
    p.expect("<")?;
    let start = p.span();
    let ty = p.ty()?;
    let width = ty.width().filter(|_| ty.is_int());
    let width = width.ok_or_else(|| problem!("type-kind", "expected an integer type, found {ty}").at(start))?;
    let mut bound = || -> Fallible<Attr> {
        p.expect(",")?;
        Ok(Attr::big_int(Type::int(width), parse_wrapping(p, width)?))
    };
    let bounds = [bound()?, bound()?];
    p.expect(">").map(|()| Attr::dialect(&CONSTANT_RANGE, &bounds))
}

/// An integer of any size, cut to a width.
pub fn parse_wrapping(p: &mut AttrParser, width: u32) -> Fallible<Int> {
    let is_negative = p.eat("-");
    let (digits, radix) = p.spelling().strip_prefix("0x").map_or((p.spelling(), 10), |hex| (hex, 16));
    let magnitude = (p.kind() == TokenKind::Int).then(|| Int::parse_magnitude(digits, radix)).flatten();
    let magnitude = magnitude.ok_or_else(|| p.unexpected("an integer"))?.resize(width, false);
    p.advance();
    Ok(if is_negative { magnitude.neg() } else { magnitude })
}

fn check_module_flag(p: &mut AttrParser, flag: Attr) -> Fallible {
    let (Some(key), value) = (MODULE_FLAG.get(flag, "key"), MODULE_FLAG.get(flag, "value")) else { return Ok(()) };
    let value = value.unwrap_or_else(Attr::unit);
    let (fits, expected) = match key.as_str() {
        Some("CG Profile") => (CALL_GRAPH_ENTRY.fills(value), "an array of #llvm.cgprofile_entry"),
        Some("ProfileSummary") => (PROFILE_SUMMARY.is(value), "an #llvm.profile_summary"),
        _ if is_array_of(value, |item| item.as_bytes().is_some()) && p.accept_release(p.span(), Releases::TRUNK) => {
            return Ok(());
        }
        _ => (value.as_int().is_some() || value.as_bytes().is_some(), "an integer or a string"),
    };
    require!(fits, "module-flag", "the flag {key} must hold {expected}, but holds {value}");
    Ok(())
}
