//! How `convert-func-to-llvm` passes values of builtin types, so that an `llvm.func` can be given the input of the function
//! that it was lowered from.

mod origin;
mod pointee;
mod tables;
mod values;

use crease_base::prelude::*;
use crease_engine::eval::calling::{Call, Convention, Conventions, Entry, Parameter, Passed, Raised};
use crease_engine::eval::{Data, Datum, Evaluated, Machine, Storage, pointer, unsupported};

use self::values::Descriptor;
use super::types;

pub static CONVENTIONS: Conventions = Conventions { candidates, origin: origin::recognise, wrapped };

/// What `llvm.emit_c_interface` puts before a function's name to name its wrapper.
const WRAPPER_PREFIX: &[u8] = b"_mlir_ciface_";

#[derive(Clone, Copy, PartialEq)]
enum Memrefs {
    /// An argument is the fields of its descriptor, and a result is the descriptor.
    Descriptors,
    /// Either is the aligned pointer alone.
    BarePointers,
}

struct Lowered {
    function: Op,
    /// The C wrapper, which takes a pointer to each descriptor.
    wrapper: Option<Op>,
    /// It was the wrapper that was asked for.
    is_wrapper: bool,
    memrefs: Memrefs,
    signature: Signature,
    /// The fields of the result, if it packs several.
    results: &'static [Type],
}

fn signature(ir: &Ir, function: Op) -> Signature {
    Function::of(ir, function).and_then(|function| function.signature(ir)).unwrap_or_default()
}

/// A function of this name that has a body, beside another.
fn sibling(ir: &Ir, function: Op, name: &[u8]) -> Option<Op> {
    let found = ir.symbol_in(ir.parent(function)?, name)?;
    (ir.def(found) == ir.def(function) && ir.entry(ir.region(found, 0)).is_some()).then_some(found)
}

/// The function that this one is the C wrapper of.
fn wrapped(ir: &Ir, wrapper: Op) -> Option<Op> {
    let function = sibling(ir, wrapper, ir.symbol_name(wrapper)?.strip_prefix(WRAPPER_PREFIX)?)?;
    wrapper_of(ir, function).map(|_| function)
}

fn wrapper_of(ir: &Ir, function: Op) -> Option<Op> {
    let name = [WRAPPER_PREFIX, ir.symbol_name(function)?].concat();
    let wrapper = sibling(ir, function, &name)?;
    // A function that is defined outside gets a body which calls the C function of that name: the other way round.
    let is_called = |op| ir.references(op).into_iter().any(|symbol| ir.locate_symbol(op, symbol) == Some(wrapper));
    if ir.ops(ir.body(function)).any(is_called) { None } else { Some(wrapper) }
}

fn candidates(ir: &Ir, asked: Op) -> Vec<Box<dyn Convention>> {
    let function = wrapped(ir, asked).unwrap_or(asked);
    let signature = signature(ir, function);
    let packed = signature.results.first().and_then(|&result| types::as_struct(result)).map(|packed| packed.fields);
    let mut candidates: Vec<Box<dyn Convention>> = Vec::new();
    for memrefs in [Memrefs::Descriptors, Memrefs::BarePointers] {
        for results in [Some(signature.results), packed.filter(|fields| fields.len() > 1)].into_iter().flatten() {
            let wrapper = wrapper_of(ir, function);
            let is_wrapper = function != asked;
            candidates.push(Box::new(Lowered { function, wrapper, is_wrapper, memrefs, signature, results }));
        }
    }
    candidates
}

fn is_array(ty: Type) -> bool {
    ty.is_tensor() || ty.is_memref()
}

/// A memref that is passed with indices of this width, as `count` values.
fn raised_memref(ty: Type, index_width: u32, count: usize) -> Raised {
    let element = ty.element();
    let mut raised = Raised { ty, count, guess: None };
    if element.is_index() && index_width != 64 {
        raised.ty = ty.with_element(Type::int(index_width));
        raised.guess = Some("the indices in a memref may be as narrow as those in its descriptor, or not");
    } else if element.width().is_some_and(|width| (2..8).contains(&width)) {
        raised.guess = Some("numbers of less than a byte may be packed, or not");
    } else if ty.layout().is_some_and(|layout| layout.as_map().is_some()) {
        raised.guess = Some("the layout of a memref may have been normalized");
    }
    raised
}

impl Convention for Lowered {
    fn inputs(&self) -> &[Type] {
        self.signature.inputs
    }

    fn results(&self) -> &[Type] {
        self.results
    }

    fn raise_argument(&self, origin: &Parameter, inputs: &[Type]) -> Option<Raised> {
        if origin.stored_in.is_some() {
            return Some(raised_memref(origin.ty, 64, 0));
        }
        let first = *inputs.first()?;
        if !is_array(origin.ty) {
            return values::raise_type(origin.ty, first).map(Raised::single);
        }
        let ty = origin.buffer_type();
        if origin.is_pointer || self.memrefs == Memrefs::BarePointers {
            let fits = types::is_pointer(first) && (origin.is_pointer || ty.has_static_shape());
            return fits.then(|| raised_memref(ty, 64, 1));
        }
        let descriptor = Descriptor::exploded(ty.ranked_shape().map(<[_]>::len), inputs)?;
        Some(raised_memref(ty, descriptor.index_width, descriptor.field_count()))
    }

    fn raise_result(&self, origin: Type, result: Type) -> Option<Raised> {
        if !is_array(origin) {
            return values::raise_type(origin, result).map(Raised::single);
        }
        let ty = Parameter::new(origin).buffer_type();
        // That is what `origin` makes of a pointer.
        if types::is_pointer(result) && origin.is_memref() && ty.shape() == [DYNAMIC] {
            return Some(Raised::single(ty));
        }
        if self.memrefs == Memrefs::BarePointers {
            return (types::is_pointer(result) && ty.has_static_shape()).then(|| raised_memref(ty, 64, 1));
        }
        let descriptor = Descriptor::of(result)?;
        (descriptor.rank == ty.ranked_shape().map(<[_]>::len)).then(|| raised_memref(ty, descriptor.index_width, 1))
    }

    fn call(&self, m: &mut Machine, call: &Call) -> Evaluated {
        let mut inputs = self.signature.inputs;
        let mut arguments = Vec::new();
        for passed in call.arguments {
            let (own, rest) = inputs.split_at(passed.raised.count);
            if !own.is_empty() {
                arguments.push(Argument { passed, types: own });
            }
            inputs = rest;
        }
        let tables = store_pointers(m, call)?;
        let returned = match self.wrapper {
            Some(wrapper) if self.is_wrapper || call.entry == Entry::Wrapper => {
                self.call_wrapper(m, wrapper, &arguments)?
            }
            _ => self.call_function(m, &arguments)?,
        };
        // Addresses differ from one state to the next, so they must not show in the outputs.
        for Overwritten { address, held } in tables {
            m.write(address, Type::i64(), &held)?;
        }
        let members = match returned.first() {
            Some(Datum::Aggregate(members)) if self.results.len() > 1 => members.to_vec(),
            Some(_) if self.results.len() > 1 => vec![Datum::Poison; self.results.len()],
            _ => returned.to_vec(),
        };
        let typed = members.iter().zip(call.results).zip(self.results);
        typed.map(|((member, &ty), &lowered)| values::raise(m, self.function, member, lowered, ty)).collect()
    }
}

struct Overwritten {
    address: u64,
    held: Datum,
}

/// Puts each pointer that the function takes from a table into its place.
fn store_pointers(m: &mut Machine, call: &Call) -> Evaluated<Vec<Overwritten>> {
    let pointer_to = |m: &mut Machine, index: usize| match call.arguments.get(index).map(|passed| &passed.datum) {
        Some(Datum::View(view)) => m.aligned_pointer(view),
        _ => Err(unsupported("a table of pointers, and what it points to, must be memrefs")),
    };
    let mut overwritten = Vec::new();
    for (index, parameter) in call.parameters.iter().enumerate() {
        if let Some(place) = parameter.stored_in {
            let address = pointer::advance(pointer_to(m, place.argument)?, place.offset as i64);
            let stored = pointer::datum(pointer_to(m, index)?);
            overwritten.push(Overwritten { address, held: m.read(address, Type::i64())? });
            m.write(address, Type::i64(), &stored)?;
        }
    }
    Ok(overwritten)
}

/// One value of a builtin type, and the types of the function's own arguments that stand for it.
struct Argument<'a> {
    passed: &'a Passed,
    types: &'static [Type],
}

impl Lowered {
    fn call_function(&self, m: &mut Machine, arguments: &[Argument]) -> Evaluated {
        let mut lowered = Vec::new();
        for Argument { passed, types } in arguments {
            lowered.extend(values::lower(m, self.function, passed, types)?);
        }
        m.call(self.function, &lowered)
    }

    /// The wrapper stores a result that is a struct through its first argument.
    fn call_wrapper(&self, m: &mut Machine, wrapper: Op, arguments: &[Argument]) -> Evaluated {
        let mut lowered = Vec::new();
        let mut stored_result = None;
        if let &[result] = self.signature.results
            && types::as_struct(result).is_some()
        {
            let size = m.layout(result)?.size;
            let place = m.allocate_bytes(size, Storage::Heap)?;
            lowered.push(pointer::datum(place));
            stored_result = Some((place, result));
        }
        for Argument { passed, types } in arguments {
            let mut fields = values::lower(m, self.function, passed, types)?;
            if types.len() == 1 {
                lowered.append(&mut fields);
                continue;
            }
            // The fields in a row lie in memory as the descriptor does.
            let ty = types::literal_struct(types, false);
            let size = m.layout(ty)?.size;
            let place = m.allocate_bytes(size, Storage::Heap)?;
            m.write(place, ty, &Datum::Aggregate(fields.into()))?;
            lowered.push(pointer::datum(place));
        }
        if signature(m.ir, wrapper).inputs.len() != lowered.len() {
            return Err(unsupported("the C wrapper does not take the function's arguments"));
        }
        let returned = m.call(wrapper, &lowered)?;
        match stored_result {
            Some((place, ty)) => Ok(Data::from_iter([m.read(place, ty)?])),
            None => Ok(returned),
        }
    }
}
