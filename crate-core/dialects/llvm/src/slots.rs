//! The type constraints, slots and attributes that several of the dialect's ops declare.

use crease_base::prelude::*;

use super::attrs::{ACCESS_GROUP, ALIAS_SCOPE, DEREFERENCEABLE, TBAA_TAG};
use super::enums;
use super::types::{self, is_outwardly_compatible, scalar};

pub static VALUE: Constraint = Constraint::new("a type that LLVM IR has", is_outwardly_compatible);
pub static PRIMITIVE: Constraint = Constraint::new("an LLVM type other than void or a function", is_primitive);
pub static LOADABLE: Constraint = Constraint::new("an LLVM type that has a size", |ty| {
    is_primitive(ty)
        && types::as_struct(ty).is_none_or(|found| !found.is_opaque)
        && types::as_target(ty).is_none_or(types::Target::fits_in_memory)
});
pub static AGGREGATE: Constraint = Constraint::new("an LLVM struct or array", types::is_aggregate);
pub static PTR: Constraint = Constraint::new("an LLVM pointer", types::is_pointer);
pub static TOKEN: Constraint =
    Constraint::new("!llvm.token", |ty| types::is(ty, &types::TOKEN)).only(|| Type::dialect(&types::TOKEN, &[]));

pub static BOOLS: Constraint = Constraint::new("i1, or a 1-D vector of it", |ty| scalar(ty).is_i(1));
pub static INTS: Constraint =
    Constraint::new("a signless integer, or a 1-D vector of them", |ty| scalar(ty).is_signless_int());
pub static FLOATS: Constraint =
    Constraint::new("a float that LLVM IR has, or a 1-D vector of them", |ty| types::is_float(scalar(ty)));
pub static PTRS: Constraint =
    Constraint::new("an LLVM pointer, or a 1-D vector of them", |ty| types::is_pointer(scalar(ty)));

pub static LANES: Constraint = Constraint::new("a 1-D vector of integers, floats or pointers", types::is_vector);
pub static MASK: Constraint = Constraint::new("a 1-D vector of i1", |ty| is_vector_of(ty, |lane| lane.is_i(1)));
pub static INT_LANES: Constraint =
    Constraint::new("a 1-D vector of signless integers", |ty| is_vector_of(ty, Type::is_signless_int));
pub static FLOAT_LANES: Constraint = Constraint::new("a 1-D vector of floats", |ty| is_vector_of(ty, Type::is_float));
pub static PTR_LANES: Constraint =
    Constraint::new("a 1-D vector of LLVM pointers", |ty| is_vector_of(ty, types::is_pointer));

fn is_primitive(ty: Type) -> bool {
    is_outwardly_compatible(ty) && !types::is_any_of(ty, &[&types::VOID, &types::FUNCTION])
}

fn is_vector_of(ty: Type, accepts: fn(Type) -> bool) -> bool {
    types::is_vector(ty) && accepts(ty.element())
}

pub const RESULT: &[Slot] = &[one("res", &VALUE)];

/// A family of pure ops whose operands and result have one type.
pub static UNIFORM: OpDef = OpDef::FAMILY
    .results(RESULT)
    .traits(Traits::SAME_TYPE)
    .infer(|ir, op| Ok(Types::from_elem(ir.operand_type(op, 0), 1)))
    .pure();

/// A string that a colon may follow.
pub static TEXT_ATTR: AttrRule = STRING_ATTR.spelled(Spelling::Untyped(|| Type::new(TypeKind::None)));
pub static FUNCTION_TYPE_ATTR: AttrRule =
    AttrRule::new("an !llvm.func type", |attr| attr.as_type().and_then(types::as_function).is_some());

pub const fn flag(name: &'static str) -> AttrDef {
    attr(name, &UNIT_ATTR).optional()
}

pub const fn text(name: &'static str) -> AttrDef {
    attr(name, &STRING_ATTR).optional()
}

pub static ALIGNMENT: AttrDef = attr("alignment", &I64_ATTR).optional();
pub static FASTMATH: AttrDef = attr("fastmathFlags", &AttrRule::of_enum(&enums::FASTMATH)).default_case(0);
pub static CCONV: AttrDef = attr("CConv", &AttrRule::of_enum(&enums::CCONV)).default_case(0);
pub static BRANCH_WEIGHTS: AttrDef = attr("branch_weights", &I32_LIST_ATTR).optional();
pub static DEREFERENCEABLE_BYTES: AttrDef =
    attr("dereferenceable", &AttrRule::of_class("an #llvm.dereferenceable", &DEREFERENCEABLE.class)).optional();
pub static OVERFLOW: AttrDef =
    attr("overflowFlags", &AttrRule::of_enum(&enums::OVERFLOW_BITS)).default_case(0).native(flag_bits);

/// Flags that MLIR keeps as plain bits may be given as an integer of any type, or as `#llvm.overflow`.
pub fn flag_bits(given: Attr) -> Attr {
    let bits = given.as_case().filter(|_| given.as_int().is_some() || enums::OVERFLOW.accepts(given));
    bits.map_or(given, |bits| Attr::i32(bits as i64))
}

static ACCESS_GROUPS_ATTR: AttrRule = AttrRule::new("an array of #llvm.access_group", |attr| ACCESS_GROUP.fills(attr));
static SCOPES_ATTR: AttrRule = AttrRule::new("an array of #llvm.alias_scope", |attr| ALIAS_SCOPE.fills(attr));
static TAGS_ATTR: AttrRule = AttrRule::new("an array of #llvm.tbaa_tag", |attr| TBAA_TAG.fills(attr));

pub static ACCESS_GROUPS: AttrDef = attr("access_groups", &ACCESS_GROUPS_ATTR).optional();
pub static ALIAS_SCOPES: AttrDef = attr("alias_scopes", &SCOPES_ATTR).optional();
pub static NOALIAS_SCOPES: AttrDef = attr("noalias_scopes", &SCOPES_ATTR).optional();
pub static TBAA: AttrDef = attr("tbaa", &TAGS_ATTR).optional();

/// An op's attributes, and then those that tell alias analysis about any access to memory.
macro_rules! with_aliasing {
    ($($own:expr),* $(,)?) => { &[$($own,)* ACCESS_GROUPS, ALIAS_SCOPES, NOALIAS_SCOPES, TBAA] };
}

pub(super) use with_aliasing;

/// The type that a type attribute of the op holds.
pub fn type_attr(ir: &Ir, op: Op, name: &str) -> Type {
    ir.probe(op).attr(name).and_then(Attr::as_type).unwrap_or_else(Type::unknown)
}

/// The name of the case that an enum attribute of the op holds.
pub fn case_name(ir: &Ir, op: Op, name: &str) -> &'static str {
    match ir.def(op).attr_named(name).map(|attr| attr.rule.spelling) {
        Some(Spelling::Enum(def)) => def.name_of(ir.case(op, name)).unwrap_or_default(),
        _ => "",
    }
}

/// Sets each enum attribute that the op has from the keyword that is next, or else to its case 0.
pub fn parse_keywords(p: &mut OpParser, draft: &mut Draft, keywords: &[AttrDef]) {
    for keyword in keywords {
        if let Spelling::Enum(def) = keyword.rule.spelling
            && draft.def.is_inherent(keyword.name)
        {
            let case = def.cases.iter().find(|case| !case.0.is_empty() && p.eat(case.0));
            draft.set_attr(keyword.name, def.attr(case.map_or(0, |case| case.1)));
        }
    }
}

/// ` case` for each enum attribute that the op has, unless it holds its case 0.
pub fn print_keywords(p: &mut OpPrinter, op: Op, keywords: &[AttrDef]) {
    let ir = p.ir;
    for keyword in
        keywords.iter().filter(|keyword| ir.def(op).is_inherent(keyword.name) && ir.case(op, keyword.name) != 0)
    {
        p.text(" ").text(case_name(ir, op, keyword.name));
    }
}

/// ` {…}` with the op's attributes but for `elided`, the segment sizes and empty fast-math flags.
pub fn print_attrs(p: &mut OpPrinter, op: Op, elided: &[&str]) {
    p.attrs_where(op, " ", &|name, value| {
        !elided.contains(&name)
            && name != crease_engine::ir::SEGMENT_SIZES
            && !(name == FASTMATH.name && Some(value) == FASTMATH.default_value())
    });
}

pub const ANY_MEMORY: Effect = Effect { kind: EffectKind::READ.union(EffectKind::WRITE), on: None };
