//! The helpers of MLIR's runtime that print and compare whole memrefs, such as `printMemrefF32`.
//!
//! Each takes a tensor before bufferization, then a memref, and then its descriptor or a pointer to that.

use crease_base::prelude::*;
use crease_engine::eval::{
    Data, Datum, Declaration, Evaluated, Machine, Routine, Storage, View, each_index, fault, unsupported,
};

use super::memory::{numbers, unranked_descriptor};
use crate::run::single;
use crate::types;

#[derive(Clone, Copy, PartialEq)]
enum Task {
    Print,
    PrintShape,
    Verify,
}

/// What the name of a helper says.
#[derive(Clone, Copy)]
struct Helper {
    task: Task,
    /// `None` if it takes unranked memrefs.
    rank: Option<i64>,
    /// It reads the elements as this type, whatever the caller passes.
    element: Type,
}

impl Helper {
    fn named(name: &str) -> Option<Helper> {
        let prefixes =
            [("printMemrefShape", Task::PrintShape), ("printMemref", Task::Print), ("verifyMemRef", Task::Verify)];
        let (rest, task) = prefixes.into_iter().find_map(|(prefix, task)| Some((name.strip_prefix(prefix)?, task)))?;
        let f32 = Type::float(FloatFormat::F32);
        let f64 = Type::float(FloatFormat::F64);
        let (rank, suffix) = match rest.as_bytes() {
            [digit @ b'0'..=b'4', b'd', ..] if task == Task::Print => (Some(i64::from(digit - b'0')), &rest[2..]),
            b"Vector4x4xf32" if task == Task::Print => {
                return Some(Helper { task, rank: Some(2), element: Type::vector(&[4, 4], f32) });
            }
            _ => (None, rest),
        };
        let element = match suffix {
            "I8" => Type::int(8),
            "I16" => Type::int(16),
            "I32" => Type::int(32),
            "I64" => Type::i64(),
            "Ind" => Type::index(),
            "F16" => Type::float(FloatFormat::F16),
            "BF16" => Type::float(FloatFormat::BF16),
            "F32" => f32,
            "F64" => f64,
            "C32" => Type::complex(f32),
            "C64" => Type::complex(f64),
            _ => return None,
        };
        Some(Helper { task, rank, element })
    }

    /// For each memref, the positions of the arguments that stand for it, among so many.
    fn groups(self, count: usize) -> Option<Vec<Vec<usize>>> {
        match (self.task, count) {
            (Task::Verify, 2) => Some(vec![vec![0], vec![1]]),
            // The two descriptors share one rank.
            (Task::Verify, 3) => Some(vec![vec![0, 1], vec![0, 2]]),
            (Task::Verify, 4) => Some(vec![vec![0, 1], vec![2, 3]]),
            (Task::Verify, _) => None,
            _ => Some(vec![Vec::from_iter(0..count)]),
        }
    }

    /// Whether these are the types in which a declaration takes one memref.
    fn takes(self, declaration: &Declaration, types: &[Type]) -> bool {
        match *types {
            [ty] if ty.is_memref() || ty.is_tensor() => ty.ranked_shape().map(|it| it.len() as i64) == self.rank,
            [ty] => declaration.is_c_interface && types::is_pointer(ty),
            [rank, descriptor] => self.rank.is_none() && rank.is_int_or_index() && types::is_pointer(descriptor),
            _ => false,
        }
    }

    /// The memref that some arguments stand for. A tensor is copied to the stack.
    fn memref(self, m: &mut Machine, arguments: &[Datum], declared: Type) -> Evaluated<View> {
        let unranked = Type::memref(None, self.element, None, None);
        let given = match (arguments, self.rank) {
            ([Datum::Tensor(tensor)], _) => {
                let ty = Type::memref(Some(&tensor.shape), declared.element(), None, None);
                let view = m.allocate_in(Storage::Stack, ty, &tensor.shape)?;
                m.store_all(&view, tensor)?;
                view.into()
            }
            ([whole @ (Datum::View(_) | Datum::Poison)], _) => whole.clone(),
            ([_], Some(rank)) => m.load_descriptor(numbers::<1>(arguments)?[0], rank, 64, unranked)?,
            ([_], None) => {
                let descriptor = unranked_descriptor(m, numbers::<1>(arguments)?[0])?;
                m.view_of_descriptor(&descriptor, unranked)?
            }
            (fields, _) => m.view_of_descriptor(&Datum::Aggregate(fields.into()), unranked)?,
        };
        let Datum::View(view) = given else { return Err(fault("the memref is poison")) };
        let base = m.aligned_pointer(&view)?;
        let reread = m.view_at(base, self.element, view.sizes.clone())?;
        Ok(View { offset: view.offset, strides: view.strides.clone(), ..reread })
    }
}

pub fn find(declaration: &Declaration) -> Option<Routine> {
    let helper = Helper::named(declaration.name)?;
    let Signature { inputs, results, .. } = declaration.signature;
    let takes = |group: &Vec<usize>| helper.takes(declaration, &Types::from_iter(group.iter().map(|&at| inputs[at])));
    let takes_memrefs = helper.groups(inputs.len()).is_some_and(|groups| groups.iter().all(takes));
    let result = if helper.task == Task::Verify { &[Type::i64()][..] } else { &[] };
    (takes_memrefs && results == result).then_some(run)
}

fn run(m: &mut Machine, declaration: &Declaration, arguments: &[Datum]) -> Evaluated {
    let helper = Helper::named(declaration.name).ok_or_else(|| unsupported("it is no helper for memrefs"))?;
    let inputs = declaration.signature.inputs;
    let stack_height = m.stack_height();
    let mut views = Vec::new();
    for group in helper.groups(inputs.len().min(arguments.len())).unwrap_or_default() {
        let given: Data = group.iter().map(|&at| arguments[at].clone()).collect();
        views.push(helper.memref(m, &given, group.first().map_or_else(Type::unknown, |&at| inputs[at]))?);
    }
    let results = match &views[..] {
        [actual, expected] => verify(m, actual, expected),
        [view] => print(m, helper, view).map(|()| Data::new()),
        _ => Err(unsupported("the call has the wrong number of arguments")),
    };
    m.unwind_stack(stack_height);
    results
}

fn print(m: &mut Machine, helper: Helper, view: &View) -> Evaluated<()> {
    let list = |numbers: &[i64]| format!("{numbers:?}");
    m.print_text(if helper.rank.is_some() { "Memref" } else { "Unranked Memref" })?;
    // A run has no real addresses. Where in a buffer the elements stand is the compiler's choice, as the address is.
    m.print_text(&format!(" base@ = 0x0 rank = {} offset = ", view.sizes.len()))?;
    m.print_incidental(&view.offset.to_string())?;
    m.print_text(&format!(" sizes = {} strides = ", list(&view.sizes)))?;
    m.print_incidental(&list(&view.strides))?;
    if helper.task == Task::Print {
        let (open, close) = if view.sizes.is_empty() { ("[", "]") } else { ("", "") };
        m.print_text(&format!(" data = \n{open}"))?;
        print_rows(m, view)?;
        m.print_text(close)?;
    }
    m.print_text("\n")
}

/// Each row but the first of a dimension is indented by its depth, even in the last dimension, which stays on one line.
fn print_rows(m: &mut Machine, view: &View) -> Evaluated<()> {
    let rank = view.sizes.len();
    // The runtime prints a first element even where there is none, from outside the memref. That one is poison here.
    let sizes: Vec<_> = view.sizes.iter().map(|&size| size.max(1)).collect();
    let is_empty = sizes != view.sizes;
    each_index(&sizes, &mut |index| {
        let moved = index.iter().rposition(|&at| at > 0);
        let opened = moved.map_or(rank, |axis| rank - axis - 1);
        if let Some(axis) = moved {
            let line_end = if opened > 0 { "\n" } else { "" };
            m.print_text(&format!("{}, {line_end}{}", "]".repeat(opened), " ".repeat(axis + 1)))?;
        }
        m.print_text(&"[".repeat(opened))?;
        let element = if is_empty { Datum::Poison } else { m.load(view, index)? };
        print_element(m, &element, view.element)
    })?;
    m.print_text(&"]".repeat(rank))
}

/// As C++ writes it to a stream.
fn print_element(m: &mut Machine, element: &Datum, ty: Type) -> Evaluated<()> {
    let separators = match element {
        Datum::Number(Scalar::Int(byte)) if ty.is_i(8) => {
            return m.print_as(element, &char::from(byte.to_u64() as u8).to_string());
        }
        _ if ty.is_vector() => "((|, |, |, |),   (|, |, |, |),   (|, |, |, |),  (|, |, |, |))",
        _ if ty.complex_part().is_some() => "(|,|)",
        _ => return m.print_number(element, ty),
    };
    let parts: Vec<_> = match element {
        Datum::Complex(parts) => parts.iter().cloned().map(Datum::Number).collect(),
        _ => element.elements().to_vec(),
    };
    for (position, text) in separators.split('|').enumerate() {
        if position > 0 {
            m.print_number(parts.get(position - 1).unwrap_or(&Datum::Poison), ty.element())?;
        }
        m.print_text(text)?;
    }
    Ok(())
}

/// Counts the elements that differ, or gives -1 if the layouts do. The runtime lists them on standard error, which a
/// run does not keep.
fn verify(m: &mut Machine, actual: &View, expected: &View) -> Evaluated {
    let is_alike =
        actual.offset == expected.offset && actual.sizes == expected.sizes && actual.strides == expected.strides;
    if !is_alike {
        return single(Int::new(64, -1));
    }
    let actual = m.load_all(actual)?;
    let expected = m.load_all(expected)?;
    let mut errors = 0;
    for (actual, expected) in actual.elements().iter().zip(expected.elements()) {
        if [actual, expected].contains(&&Datum::Poison) {
            return single(Datum::Poison);
        }
        errors += i64::from(!is_close(actual, expected));
    }
    single(Int::new(64, errors))
}

/// Only `f32` and `f64` get a relative tolerance.
fn is_close(actual: &Datum, expected: &Datum) -> bool {
    if let (Some(actual), Some(expected)) = (actual.as_float(), expected.as_float())
        && actual.format().width() >= 32
    {
        let share = if actual.format() == FloatFormat::F32 { 1e-6 } else { 1e-12 };
        let allowed = Float::from_f64(actual.format(), share).mul(expected.abs());
        return actual.is_finite() && expected.is_finite() && actual.sub(expected).abs().to_f64() <= allowed.to_f64();
    }
    actual.numbers().iter().zip(expected.numbers()).all(|pair| match pair {
        (Scalar::Float(actual), Scalar::Float(expected)) => actual.to_f64() == expected.to_f64(),
        (actual, expected) => actual == expected,
    })
}
