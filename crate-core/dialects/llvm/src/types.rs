//! The dialect's types: making them, and looking into them. [`super::type_syntax`] reads and writes them.

use crease_base::prelude::*;
use crease_engine::eval::Composite;
use rustc_hash::FxHashSet;

use super::releases::types::{AS_OWN_VECTOR, VECTOR, X86_MMX};
use super::type_syntax as syntax;

macro_rules! plain {
    ($name:ident, $mnemonic:literal) => {
        TypeClass::new("llvm", $mnemonic, |_| Ok(Type::dialect(&$name, &[])), |_, _| {})
    };
}

pub static VOID: TypeClass = plain!(VOID, "void");
pub static TOKEN: TypeClass = TypeClass { builtin_in: Releases::TRUNK, ..plain!(TOKEN, "token") };
pub static LABEL: TypeClass = plain!(LABEL, "label");
pub static METADATA: TypeClass = plain!(METADATA, "metadata");
pub static X86_AMX: TypeClass = plain!(X86_AMX, "x86_amx");
pub static PPC_FP128: TypeClass =
    TypeClass { is_vector_element: true, own_vector: Some(AS_OWN_VECTOR), ..plain!(PPC_FP128, "ppc_fp128") };

/// Its parameters are the address space and, for a typed pointer of MLIR 13 to 16, the pointee.
pub static POINTER: TypeClass = TypeClass {
    is_vector_element: true,
    own_vector: Some(AS_OWN_VECTOR),
    composite: |_| Some(Composite::Pointer),
    ..TypeClass::new("llvm", "ptr", syntax::parse_pointer, syntax::print_pointer)
};
pub static ARRAY: TypeClass = TypeClass {
    composite: |ty| as_array(ty).map(|(count, element)| Composite::Array { count, element }),
    ..TypeClass::new("llvm", "array", syntax::parse_array, syntax::print_array)
};
pub static FUNCTION: TypeClass = TypeClass::new("llvm", "func", syntax::parse_function, syntax::print_function);
pub static STRUCT: TypeClass = TypeClass {
    composite: |ty| as_struct(ty).map(|Struct { fields, is_packed, .. }| Composite::Struct { fields, is_packed }),
    ..TypeClass::new("llvm", "struct", syntax::parse_struct, syntax::print_struct)
};
pub static TARGET: TypeClass = TypeClass::new("llvm", "target", syntax::parse_target, syntax::print_target);

pub static CLASSES: &[&TypeClass] = &[
    &POINTER, &STRUCT, &ARRAY, &FUNCTION, &VOID, &TOKEN, &LABEL, &METADATA, &X86_AMX, &PPC_FP128, &TARGET, &VECTOR,
    &X86_MMX,
];

pub fn is(ty: Type, class: &TypeClass) -> bool {
    ty.params(class).is_some()
}

pub fn is_any_of(ty: Type, classes: &[&TypeClass]) -> bool {
    classes.iter().any(|class| is(ty, class))
}

pub fn void() -> Type {
    Type::dialect(&VOID, &[])
}

pub fn pointer(space: u32) -> Type {
    Type::dialect(&POINTER, &[Attr::i64(space.into())])
}

pub fn typed_pointer(pointee: Type, space: u32) -> Type {
    Type::dialect(&POINTER, &[Attr::i64(space.into()), Attr::of_type(pointee)])
}

/// `None` for anything but a typed pointer.
pub fn pointee(ty: Type) -> Option<Type> {
    ty.params(&POINTER)?.get(1)?.as_type()
}

pub fn is_pointer(ty: Type) -> bool {
    is(ty, &POINTER)
}

/// `None` for anything but a pointer.
pub fn address_space(ty: Type) -> Option<u32> {
    ty.params(&POINTER)?.first()?.as_i64().map(|space| space as u32)
}

pub fn array(count: u64, element: Type) -> Type {
    Type::dialect(&ARRAY, &[Attr::i64(count as i64), Attr::of_type(element)])
}

/// An array's length and element type.
pub fn as_array(ty: Type) -> Option<(u64, Type)> {
    let [count, element] = ty.params(&ARRAY)? else { return None };
    Some((count.as_i64()? as u64, element.as_type()?))
}

fn type_list(types: &[Type]) -> Attr {
    Attr::of_type(Type::function(types, &[]))
}

fn as_type_list(list: Attr) -> Option<&'static [Type]> {
    list.as_type().map(Type::inputs)
}

pub fn function(inputs: &[Type], result: Type, is_variadic: bool) -> Type {
    let results = if is(result, &VOID) { &[][..] } else { &[result] };
    Type::dialect(&FUNCTION, &[type_list(inputs), type_list(results), Attr::bool(is_variadic)])
}

pub fn as_function(ty: Type) -> Option<Signature> {
    let &[inputs, results, is_variadic] = ty.params(&FUNCTION)? else { return None };
    Some(Signature {
        inputs: as_type_list(inputs)?,
        results: as_type_list(results)?,
        is_variadic: is_variadic.as_bool()?,
    })
}

#[derive(Clone, Copy)]
pub struct Struct {
    pub name: Option<&'static [u8]>,
    /// Empty if it is opaque.
    pub fields: &'static [Type],
    pub is_packed: bool,
    pub is_opaque: bool,
}

/// What a struct holds. An opaque struct has a unit attribute instead.
pub(super) fn struct_body(fields: &[Type], is_packed: bool) -> Attr {
    Attr::array([type_list(fields), Attr::bool(is_packed)])
}

pub fn literal_struct(fields: &[Type], is_packed: bool) -> Type {
    Type::dialect(&STRUCT, &[struct_body(fields, is_packed)])
}

/// Known by its name within one input. Its fields are its [`Type::body`], so that they can mention it.
pub(super) fn named_struct(name: &[u8], input: u32) -> Type {
    Type::dialect(&STRUCT, &[Attr::string(name), Attr::i64(input.into())])
}

pub fn as_struct(ty: Type) -> Option<Struct> {
    let first = *ty.params(&STRUCT)?.first()?;
    let name = first.as_bytes();
    Some(match (if name.is_some() { ty.body() } else { Some(first) }).and_then(Attr::as_array) {
        Some(&[fields, is_packed]) => {
            Struct { name, fields: as_type_list(fields)?, is_packed: is_packed.as_bool()?, is_opaque: false }
        }
        _ => Struct { name, fields: &[], is_packed: false, is_opaque: true },
    })
}

/// A type that only one target gives a meaning.
#[derive(Clone, Copy)]
pub struct Target {
    pub name: &'static [u8],
    pub types: &'static [Type],
    pub numbers: &'static [i64],
}

impl Target {
    /// Whether it has a zero, and can be a global.
    pub fn is_plain_data(self) -> bool {
        self.name.starts_with(b"spirv.")
    }

    pub fn fits_in_memory(self) -> bool {
        self.is_plain_data() || self.name == b"aarch64.svcount"
    }
}

pub fn target(name: &[u8], types: &[Type], numbers: &[i64]) -> Type {
    Type::dialect(&TARGET, &[Attr::string(name), type_list(types), Attr::i64s(numbers)])
}

pub fn as_target(ty: Type) -> Option<Target> {
    let &[name, types, numbers] = ty.params(&TARGET)? else { return None };
    Some(Target { name: name.as_bytes()?, types: as_type_list(types)?, numbers: numbers.as_ints()? })
}

pub fn is_aggregate(ty: Type) -> bool {
    is_any_of(ty, &[&STRUCT, &ARRAY])
}

/// The type of a struct's field or an array's element; `None` if there is none at that index.
pub fn member(ty: Type, index: i64) -> Option<Type> {
    match as_array(ty) {
        Some((count, element)) => u64::try_from(index).is_ok_and(|index| index < count).then_some(element),
        None => as_struct(ty)?.fields.get(usize::try_from(index).ok()?).copied(),
    }
}

/// One of the floats that LLVM IR has.
pub fn is_float(ty: Type) -> bool {
    use FloatFormat::{BF16, F16, F32, F64, F80, F128};
    matches!(ty.float_format(), Some(BF16 | F16 | F32 | F64 | F80 | F128)) || is(ty, &PPC_FP128)
}

/// A vector that LLVM IR has.
pub fn is_vector(ty: Type) -> bool {
    let element = ty.element();
    let is_builtin_float = element.is_float() && is_float(element);
    ty.is_vector() && ty.rank() == 1 && (element.is_signless_int() || is_builtin_float || is_pointer(element))
}

pub fn is_scalable(ty: Type) -> bool {
    ty.scalable_dims().contains(&true)
}

/// The element of a vector that LLVM IR has; any other type is its own.
pub fn scalar(ty: Type) -> Type {
    if is_vector(ty) { ty.element() } else { ty }
}

/// Whether both are scalars, or vectors with the same number of lanes.
pub fn same_lanes(a: Type, b: Type) -> bool {
    a.shape() == b.shape() && is_scalable(a) == is_scalable(b)
}

/// The bits of an integer, a float or a vector of them; for a scalable vector, the least.
pub fn primitive_bits(ty: Type) -> Option<u64> {
    let lane = if is(ty.element(), &PPC_FP128) { 128 } else { ty.element().width()? };
    Some((ty.element_count().unwrap_or(1) as u64).saturating_mul(lane.into()))
}

/// Whether LLVM IR has this kind of type, whatever is in it.
pub fn is_outwardly_compatible(ty: Type) -> bool {
    let is_newer = matches!(ty.kind(), TypeKind::Opaque { dialect, .. } if dialect.is("llvm"));
    is_newer || ty.is_signless_int() || is_float(ty) || (ty.is_vector() && ty.rank() == 1) || is_any_of(ty, CLASSES)
}

/// The first type that passes a test, among this one and all that it is made of.
pub fn find_within(ty: Type, test: &dyn Fn(Type) -> bool) -> Option<Type> {
    let mut pending = Types::from_elem(ty, 1);
    let mut seen = FxHashSet::default();
    while let Some(ty) = pending.pop() {
        if test(ty) {
            return Some(ty);
        }
        if ty.summary().depth == 1 || is_pointer(ty) || !seen.insert(ty) {
            continue;
        }
        pending.extend(as_array(ty).map(|array| array.1).or(ty.is_vector().then(|| ty.element())));
        pending.extend_from_slice(as_struct(ty).map_or(&[], |found| found.fields));
        pending.extend_from_slice(as_target(ty).map_or(&[], |found| found.types));
        pending.extend(as_function(ty).iter().flat_map(|found| found.inputs.iter().chain(found.results)).copied());
    }
    None
}

/// The part of a type that LLVM IR does not have, if there is one.
pub fn foreign_part(ty: Type) -> Option<Type> {
    find_within(ty, &|part| !is_outwardly_compatible(part))
}

pub fn is_compatible(ty: Type) -> bool {
    foreign_part(ty).is_none()
}
