//! What the ops compute.
//!
//! A shape runs as a tensor of extents, a size as an index, a witness as an `i1`, and a value with its shape as the
//! value alone. An error in an operand makes the result an error, which is a fault where the result's type cannot hold
//! one. Poison may stand for any operand, so it is a fault where some operand would be, and elsewhere gives poison. A
//! constraint that fails ends the run as `cf.assert` does.

use crease_base::prelude::*;
use crease_engine::eval::{Data, Datum, Evaluated, Machine, fault, may_be_invalid, unsupported};
use smallvec::smallvec;

use crate::broadcasting::broadcast_all;
use crate::extents::split;
use crate::preconditions;
use crate::types::is_size_or_index;
use crate::values::DIM;

/// For `shape.get_extent` and `shape.dim`.
pub const ONE_EXTENT: Semantics =
    Semantics::new(one_extent).precondition(preconditions::extent_exists).deduction(preconditions::claim_extent);

/// Why an op has no extents to give.
#[derive(Clone, Copy, PartialEq)]
enum Flaw {
    Poison,
    /// With what went wrong.
    Error(&'static str),
}

/// The extents of a shape, or the one number of a size.
type Extents = Result<Vec<i64>, Flaw>;

const INVALID_OPERAND: Flaw = Flaw::Error("an operand is an error");

fn read(m: &mut Machine, value: Value) -> Evaluated<Extents> {
    let datum = m.get(value)?;
    if datum == Datum::Invalid {
        return Ok(Err(INVALID_OPERAND));
    }
    m.burn(datum.elements().len() as u64)?;
    let extents = datum.as_indices().ok_or(Flaw::Poison);
    // MLIR spells an unknown extent with this number, and its folds take it for any that fits.
    if extents.as_ref().is_ok_and(|extents| extents.contains(&DYNAMIC)) {
        m.has_broken_promise = true;
    }
    Ok(extents)
}

/// The sizes of a shaped value.
fn sizes_of(m: &Machine, value: Value) -> Evaluated<Extents> {
    let datum = m.get(value)?;
    let flaw = if datum == Datum::Invalid { INVALID_OPERAND } else { Flaw::Poison };
    Ok(datum.shape().map(<[_]>::to_vec).ok_or(flaw))
}

fn read_each(m: &mut Machine, op: Op) -> Evaluated<Vec<Extents>> {
    m.ir.operands(op).into_iter().map(|operand| read(m, operand)).collect()
}

/// Poison outweighs an error.
fn all_of(each: Vec<Extents>) -> Result<Vec<Vec<i64>>, Flaw> {
    if each.contains(&Err(Flaw::Poison)) { Err(Flaw::Poison) } else { each.into_iter().collect() }
}

fn flawed(ty: Type, flaw: Flaw) -> Evaluated<Datum> {
    match flaw {
        Flaw::Poison if may_be_invalid(ty) => Ok(Datum::Poison),
        Flaw::Poison => Err(fault("it depends on poison")),
        Flaw::Error(_) if may_be_invalid(ty) => Ok(Datum::Invalid),
        Flaw::Error(why) => Err(fault(format!("{why}, and {ty} cannot hold an error"))),
    }
}

fn datum(m: &mut Machine, ty: Type, extents: Extents) -> Evaluated<Datum> {
    match extents {
        Ok(extents) if is_size_or_index(ty) => Ok(extents.first().map_or(Datum::Poison, |&size| Datum::index(size))),
        Ok(extents) => m.generate(&[extents.len() as i64], &mut |_, at| Ok(Datum::index(extents[at[0] as usize]))),
        Err(flaw) => flawed(ty, flaw),
    }
}

fn give(m: &mut Machine, op: Op, extents: Extents) -> Evaluated {
    Ok(smallvec![datum(m, m.ir.result_type(op), extents)?])
}

/// For an op with one result, which `compute` works out from operands that are neither poison nor errors.
fn computed(m: &mut Machine, op: Op, compute: &dyn Fn(&[Vec<i64>]) -> Extents) -> Evaluated {
    let operands = all_of(read_each(m, op)?);
    give(m, op, operands.and_then(|operands| compute(&operands)))
}

/// Like [`computed`], for an op that no operand can make fault.
fn computed_totally(m: &mut Machine, op: Op, compute: &dyn Fn(&[Vec<i64>]) -> Extents) -> Evaluated {
    match all_of(read_each(m, op)?).and_then(|operands| compute(&operands)) {
        Err(Flaw::Poison) => Ok(smallvec![Datum::Poison]),
        extents => give(m, op, extents),
    }
}

/// For an op whose precondition rules out some operands, and so must rule out poison.
pub fn require_defined(m: &mut Machine, op: Op) -> Evaluated<()> {
    if all_of(read_each(m, op)?) == Err(Flaw::Poison) { Err(fault("it depends on poison")) } else { Ok(()) }
}

fn truth(holds: bool) -> Evaluated {
    Ok(smallvec![Int::from_bool(holds).into()])
}

fn are_all_equal<T: PartialEq>(items: &[T]) -> bool {
    items.windows(2).all(|pair| pair[0] == pair[1])
}

/// Gives all extents of all operands. With one operand, that only changes the type.
pub fn join(m: &mut Machine, op: Op) -> Evaluated {
    computed(m, op, &|operands| Ok(operands.concat()))
}

pub fn arithmetic(m: &mut Machine, op: Op, apply: fn(i64, i64) -> i64) -> Evaluated {
    computed_totally(m, op, &|operands| match operands.concat()[..] {
        [lhs, rhs] => Ok(vec![apply(lhs, rhs)]),
        _ => Err(Flaw::Poison),
    })
}

/// Combines two sizes, or two shapes extent by extent. `combine` gives `None` for an error.
pub fn extentwise(m: &mut Machine, op: Op, combine: fn(i64, i64) -> Option<i64>) -> Evaluated {
    let are_of_one_kind = is_size_or_index(m.ir.operand_type(op, 0)) == is_size_or_index(m.ir.operand_type(op, 1));
    computed(m, op, &|operands| match operands {
        [lhs, rhs] if are_of_one_kind && lhs.len() == rhs.len() => {
            let combined: Option<Vec<_>> = lhs.iter().zip(rhs).map(|(&lhs, &rhs)| combine(lhs, rhs)).collect();
            combined.ok_or(Flaw::Error("the operands differ"))
        }
        _ => Err(Flaw::Error("the operands differ in rank")),
    })
}

pub fn measure(m: &mut Machine, op: Op, of_shape: fn(&[i64]) -> i64) -> Evaluated {
    computed_totally(m, op, &|operands| Ok(vec![of_shape(&operands.concat())]))
}

fn one_extent(m: &mut Machine, op: Op) -> Evaluated {
    let source = m.ir.operand(op, 0);
    let shape = if m.ir.is(op, &DIM) { sizes_of(m, source)? } else { read(m, source)? };
    let operands = all_of(vec![shape, read(m, m.ir.operand(op, 1))?]);
    let extent = |operands: &[Vec<i64>]| operands[0].get(usize::try_from(*operands[1].first()?).ok()?).copied();
    let missing = Flaw::Error("the shape has no extent there");
    give(m, op, operands.and_then(|operands| Ok(vec![extent(&operands).ok_or(missing)?])))
}

pub fn split_at(m: &mut Machine, op: Op) -> Evaluated {
    let operands = all_of(read_each(m, op)?);
    let part = |operands: &[Vec<i64>], index: usize| {
        let parts = split(operands.first()?, *operands.get(1)?.first()?)?;
        parts.get(index).map(|part| part.to_vec())
    };
    let types = m.ir.result_types(op);
    let outside = Flaw::Error("the position is outside the shape");
    let result =
        |(index, ty)| datum(m, ty, operands.clone().and_then(|operands| part(&operands, index).ok_or(outside)));
    types.into_iter().enumerate().map(result).collect()
}

/// For an op whose fold makes use of poison. In a run, a poison tensor without elements looks like any other.
fn allow_for_empty_poison(m: &mut Machine, op: Op) {
    if m.ir.operand_types(op).iter().any(|ty| ty.element_count() == Some(0)) {
        m.has_broken_promise = true;
    }
}

/// Operands that differ leave the result undefined, but that is no fault.
pub fn any(m: &mut Machine, op: Op) -> Evaluated {
    allow_for_empty_poison(m, op);
    let mut shapes = read_each(m, op)?;
    match shapes.pop() {
        Some(last) if last != Err(Flaw::Poison) && shapes.iter().all(|other| *other == last) => give(m, op, last),
        _ => Ok(smallvec![Datum::Poison]),
    }
}

/// `None` for poison.
fn are_equal(m: &mut Machine, op: Op) -> Evaluated<Option<bool>> {
    let shapes = read_each(m, op)?;
    Ok(if shapes.contains(&Err(Flaw::Poison)) { None } else { Some(are_all_equal(&shapes)) })
}

pub fn shape_eq(m: &mut Machine, op: Op) -> Evaluated {
    let are_equal = are_equal(m, op)?;
    if are_equal == Some(true) {
        allow_for_empty_poison(m, op);
    }
    are_equal.map_or(Ok(smallvec![Datum::Poison]), truth)
}

pub fn debug_print(m: &mut Machine, op: Op) -> Evaluated {
    if m.ir.operand_type(op, 0) != m.ir.result_type(op) {
        return Err(unsupported("it cannot pass a shape on as a size, or a size as a shape"));
    }
    let input = m.ir.operand(op, 0);
    let text = match read(m, input)? {
        Ok(size) if is_size_or_index(m.ir.ty(input)) => size.iter().map(i64::to_string).collect(),
        Ok(extents) => shape::describe(&extents),
        Err(Flaw::Error(_)) => "[invalid]".into(),
        // A rewrite may put any shape in its place.
        Err(Flaw::Poison) => {
            m.has_broken_promise = true;
            "poison".into()
        }
    };
    m.print_text(&(text + "\n"))?;
    m.all(&[input])
}

pub fn broadcast(m: &mut Machine, op: Op) -> Evaluated {
    computed(m, op, &|shapes| broadcast_all(shapes).ok_or(Flaw::Error("the shapes do not broadcast")))
}

/// `None` for poison.
fn do_broadcast(m: &mut Machine, op: Op) -> Evaluated<Option<bool>> {
    Ok(match all_of(read_each(m, op)?) {
        Ok(shapes) => Some(broadcast_all(&shapes).is_some()),
        Err(Flaw::Poison) => None,
        // MLIR leaves open whether an error broadcasts with itself or with rank 0, and its rules say that it does.
        Err(Flaw::Error(_)) if m.leaves_open() => None,
        Err(Flaw::Error(_)) => Some(false),
    })
}

pub fn is_broadcastable(m: &mut Machine, op: Op) -> Evaluated {
    do_broadcast(m, op)?.map_or(Ok(smallvec![Datum::Poison]), truth)
}

/// The witness of a constraint. `holds` is `None` for poison.
fn witness(holds: Option<bool>, otherwise: &str) -> Evaluated {
    match holds {
        Some(true) => truth(true),
        Some(false) => Err(problem!("assertion", "the constraint fails, since {otherwise}").into()),
        None => Err(fault("it depends on poison")),
    }
}

pub fn cstr_broadcastable(m: &mut Machine, op: Op) -> Evaluated {
    witness(do_broadcast(m, op)?, "the shapes do not broadcast")
}

pub fn cstr_eq(m: &mut Machine, op: Op) -> Evaluated {
    witness(are_equal(m, op)?, "the shapes differ")
}

/// The precondition has ruled out a false condition. One that is poison faults here.
pub fn cstr_require(m: &mut Machine, op: Op) -> Evaluated {
    m.integer(m.ir.operand(op, 0)).and_then(|_| truth(true))
}

pub fn assuming_all(m: &mut Machine, op: Op) -> Evaluated {
    match all_of(read_each(m, op)?) {
        Ok(witnesses) => truth(!witnesses.concat().contains(&0)),
        Err(_) => Ok(smallvec![Datum::Poison]),
    }
}

/// The precondition has ruled out a witness that fails. One that is poison faults here.
pub fn assuming(m: &mut Machine, op: Op) -> Evaluated {
    m.integer(m.ir.operand(op, 0))?;
    m.run(m.ir.region(op, 0), &[])
}

pub fn reduce(m: &mut Machine, op: Op) -> Evaluated {
    let ir = m.ir;
    let extents = match read(m, ir.named(op, "shape"))? {
        Ok(extents) => extents,
        Err(Flaw::Poison) => return Err(fault("it depends on poison")),
        Err(error) => return ir.result_types(op).into_iter().map(|ty| flawed(ty, error)).collect(),
    };
    let mut carried = m.all(&ir.group(op, "initVals"))?;
    for (position, extent) in (0..).zip(extents) {
        let arguments: Data = [Datum::index(position), Datum::index(extent)].into_iter().chain(carried).collect();
        carried = m.run(ir.region(op, 0), &arguments)?;
    }
    Ok(carried)
}

pub fn shape_of(m: &mut Machine, op: Op) -> Evaluated {
    give(m, op, sizes_of(m, m.ir.operand(op, 0))?)
}

pub fn value_as_shape(m: &mut Machine, op: Op) -> Evaluated {
    let source = m.ir.operand(op, 0);
    let value = m.get(source)?;
    let is_unsigned = m.ir.ty(source).element().is_unsigned_int();
    let extent = |element: &Datum| {
        let number = element.as_int()?;
        let number = if is_unsigned { number.zext(number.width() + 1) } else { number.clone() };
        number.try_i64().filter(|&extent| extent >= 0)
    };
    let no_shape = Flaw::Error("the value is not a list of extents");
    let extents = match &value {
        _ if value.elements().contains(&Datum::Poison) => Err(Flaw::Poison),
        Datum::Tensor(tensor) if tensor.shape.len() == 1 => {
            tensor.elements().iter().map(extent).collect::<Option<_>>().ok_or(no_shape)
        }
        _ => Err(no_shape),
    };
    give(m, op, extents)
}

pub fn with_shape(m: &mut Machine, op: Op) -> Evaluated {
    let value = m.ir.operand(op, 0);
    let shapes = vec![sizes_of(m, value)?, read(m, m.ir.operand(op, 1))?];
    match all_of(shapes) {
        Ok(shapes) if shape::are_compatible(&shapes[0], &shapes[1]) => m.all(&[value]),
        Ok(_) => Ok(smallvec![Datum::Invalid]),
        Err(flaw) => give(m, op, Err(flaw)),
    }
}

pub fn value_of(m: &mut Machine, op: Op) -> Evaluated {
    let pair = m.ir.operand(op, 0);
    if let Err(flaw) = sizes_of(m, pair)? {
        return give(m, op, Err(flaw));
    }
    let value = m.get(pair)?;
    let ty = m.ir.result_type(op);
    let is_memref = matches!(value, Datum::View(_));
    if is_memref != ty.is_memref() || !value.elements().iter().all(|element| may_be_element_of(element, ty)) {
        return Err(unsupported(format!("the value is not a {ty}")));
    }
    Ok(smallvec![value])
}

fn may_be_element_of(element: &Datum, ty: Type) -> bool {
    let part = ty.element().complex_part();
    let number_type = part.unwrap_or(crease_engine::eval::held_as(ty));
    let fits = |number: &Scalar| match number {
        Scalar::Int(number) => {
            !number_type.is_float() && number_type.width().is_none_or(|width| width == number.width())
        }
        Scalar::Float(number) => number_type.float_format() == Some(number.format()),
    };
    let numbers = element.numbers();
    numbers.is_empty() || (numbers.len() == 2) == part.is_some() && numbers.iter().all(fits)
}
