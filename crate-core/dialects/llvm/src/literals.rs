//! Which attributes can be the value of a constant of which type.

use crease_base::prelude::*;

use super::{attrs, types};

/// What nested arrays and vectors hold: its type, how many (`None` if a vector is scalable or the count overflows).
pub fn leaves(mut ty: Type) -> (Type, Option<i64>) {
    let mut count = Some(1i64);
    while let Some((length, element)) = types::as_array(ty) {
        (ty, count) = (element, count.and_then(|count| count.checked_mul(length as i64)));
    }
    let lanes = if ty.is_vector() { ty.element_count().filter(|_| !types::is_scalable(ty)) } else { Some(1) };
    (ty.element(), count.zip(lanes).and_then(|(count, lanes)| count.checked_mul(lanes)))
}

pub fn string_type(bytes: &[u8]) -> Type {
    types::array(bytes.len() as u64, Type::int(8))
}

pub fn verify_string(bytes: &[u8], ty: Type) -> Fallible {
    let expected = string_type(bytes);
    require!(ty == expected, "constant-type", "this string has type {expected}, but is declared as {ty}");
    Ok(())
}

pub fn verify(value: Attr, ty: Type) -> Fallible {
    if let Some(bytes) = value.as_bytes() {
        return verify_string(bytes, ty);
    }
    if let Some(found) = types::as_struct(ty) {
        let items = items(value, found.fields.len() as u64, ty)?;
        return items.iter().zip(found.fields).enumerate().try_for_each(|(index, (&item, &field))| {
            let fits = item.as_scalar().is_some() && item.ty() == Some(field) && !field.is_unsigned_int();
            require!(fits, "constant-type", "field {index} needs a number of type {field}, but is given {item}");
            Ok(())
        });
    }
    require!(types::as_target(ty).is_none(), "constant-type", "{ty} has no constants");
    if value.as_int().is_some() {
        require!(ty.is_int(), "constant-type", "{value} is an integer, but the constant has type {ty}");
        Ok(())
    } else if let Some(float) = value.as_float() {
        verify_float(Type::float(float.format()), ty)
    } else if value.is_elements() {
        verify_elements(value, ty)
    } else {
        require!(value.as_array().is_some(), "constant-kind", "{value} is not a number, string, literal or array");
        verify_struct_array(value, ty)
    }
}

/// An integer type stands in for a float format that LLVM IR lacks.
fn verify_float(given: Type, declared: Type) -> Fallible {
    let fits = match declared.is_int() {
        true => declared.width() == given.width(),
        false => declared == given || !(declared.is_float() || types::is_float(declared)),
    };
    require!(fits, "constant-type", "the value is of {given}, but the constant of {declared}");
    Ok(())
}

fn verify_elements(value: Attr, ty: Type) -> Fallible {
    let given = value.ty().unwrap_or(ty);
    let (leaf, count) = leaves(ty);
    if types::find_within(ty, &types::is_scalable).is_some() {
        let is_splat = value.as_dense().is_some_and(|dense| dense.is_splat());
        require!(is_splat, "scalable-constant", "a scalable vector can only be a splat");
        return Ok(());
    }
    let is_container = ty.is_vector() || types::as_array(ty).is_some();
    require!(is_container, "constant-type", "a literal of elements needs a vector or array type, not {ty}");
    require!(count == given.element_count(), "constant-type", "{given} and {ty} differ in their number of elements");
    let element = given.element();
    require!(
        !element.is_int() || leaf.is_int(),
        "constant-type",
        "the value is of {element}, but the constant of {leaf}"
    );
    if element.is_float() { verify_float(element, leaf) } else { Ok(()) }
}

fn items(value: Attr, count: u64, ty: Type) -> Fallible<&'static [Attr]> {
    let items = value.as_array().filter(|items| items.len() as u64 == count);
    items.ok_or_else(|| {
        problem!("constant-type", "{ty} needs an array attribute of length {count}, but is given {value}")
    })
}

fn verify_struct_array(value: Attr, ty: Type) -> Fallible {
    let Some((count, element)) = types::as_array(ty).filter(|array| types::is_aggregate(array.1)) else {
        return Err(problem!("constant-type", "an array attribute makes a struct or an array of them, not {ty}"));
    };
    let mut given = items(value, count, ty)?.iter().filter(|&&item| !attrs::ZERO.is(item) && !attrs::UNDEF.is(item));
    given.try_for_each(|&item| match types::as_struct(element) {
        Some(found) => items(item, found.fields.len() as u64, element).map(drop),
        None => verify_struct_array(item, element),
    })
}

pub fn is_zero(value: Attr) -> bool {
    let is_zero_scalar = |scalar| match scalar {
        Scalar::Int(number) => number.is_zero(),
        Scalar::Float(number) => number.is_zero(),
    };
    match value.kind() {
        AttrKind::Dense(..) => value.as_dense().is_some_and(|dense| dense.stored_scalars().all(is_zero_scalar)),
        AttrKind::Sparse { values, .. } => is_zero(*values),
        AttrKind::Array(items) => items.iter().all(|&item| is_zero(item)),
        _ => value.as_scalar().is_some_and(is_zero_scalar),
    }
}

/// One member of a constant aggregate, if its attribute has that member as one attribute.
pub fn member(value: Attr, index: i64) -> Option<Attr> {
    if [&attrs::ZERO, &attrs::UNDEF, &attrs::POISON].iter().any(|record| record.is(value)) {
        return Some(value);
    }
    let has_index = value.ty().is_some_and(|ty| matches!(ty.shape(), &[count] if (0..count).contains(&index)));
    match value.kind() {
        AttrKind::Array(items) => items.get(usize::try_from(index).ok()?).copied(),
        AttrKind::Dense(..) if has_index => value.as_dense()?.element(index as u64),
        AttrKind::Sparse { ty, indices, values } if has_index => {
            match indices.as_dense()?.to_i64s()?.iter().position(|&given| given == index) {
                Some(position) => values.as_dense()?.element(position as u64),
                None => Attr::uniform_number(ty.element(), 0),
            }
        }
        _ => None,
    }
}
