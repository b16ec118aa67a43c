//! Calls of functions that have no body, and that no library implements. One may read and write all that it is given.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::digest::Digest;
use super::lowered::{self, Passing};
use super::trace::{Kind, Operand};
use crate::define::{ARGUMENT_ATTRS, Traits};
use crate::eval::inputs::Source;
use crate::eval::{Datum, Declaration, Evaluated, Machine, View, is_pointer};
use crate::ir::{Attr, Ir, Op, Type};
use crate::registry;

#[derive(Clone, Copy, PartialEq)]
pub struct Access {
    pub reads: bool,
    pub writes: bool,
}

impl Access {
    pub const NONE: Access = Access { reads: false, writes: false };
    pub const READ: Access = Access { reads: true, writes: false };
    pub const WRITE: Access = Access { reads: false, writes: true };
    pub const ANY: Access = Access { reads: true, writes: true };

    /// Takes away all that `most` does not allow.
    pub fn limit(&mut self, most: Access) {
        self.reads &= most.reads;
        self.writes &= most.writes;
    }
}

/// What a function may do to memory, as far as its attributes tell.
pub struct Promises {
    /// To what each of its arguments reaches.
    pub arguments: Vec<Access>,
    /// To any other memory, and to the world.
    pub elsewhere: Access,
}

impl Promises {
    /// Narrows the access to each argument to what its attributes allow.
    pub fn limit_arguments(&mut self, ir: &Ir, function: Op, allowed_by: fn(Attr) -> Access) {
        let attrs = ir.attrs(function).get(ARGUMENT_ATTRS).and_then(Attr::as_array).unwrap_or_default();
        self.arguments.iter_mut().zip(attrs).for_each(|(access, &attrs)| access.limit(allowed_by(attrs)));
    }
}

/// A function as it was first declared. Its lowerings are called in the same terms, and keep its promises.
pub(super) struct Callee {
    pub inputs: &'static [Type],
    pub results: &'static [Type],
    promises: Promises,
    /// An op that leaves the order of its iterations open may call it.
    is_unordered: bool,
}

/// The symbols that a call of the function may come to use from within a parallel loop or the like.
fn used_in_any_order(ir: &Ir, function: Op) -> FxHashSet<Op> {
    let symbols = used_by(ir, vec![function]).into_iter().chain([function]);
    used_by(ir, symbols.flat_map(|symbol| ir.pre_order(symbol)).filter(|&op| ir.has(op, Traits::ANY_ORDER)).collect())
}

/// The symbols that some ops refer to, directly or through others.
fn used_by(ir: &Ir, mut pending: Vec<Op>) -> FxHashSet<Op> {
    let mut used = FxHashSet::default();
    while let Some(user) = pending.pop() {
        for op in ir.pre_order(user) {
            let targets = ir.references(op).into_iter().filter_map(|symbol| ir.locate_symbol(op, symbol));
            pending.extend(targets.filter(|&target| used.insert(target)));
        }
    }
    used
}

impl Machine<'_> {
    fn callee(&self, declaration: &Declaration) -> Evaluated<Rc<Callee>> {
        let declare = || {
            let signature = declaration.signature;
            let mut promises =
                Promises { arguments: vec![Access::ANY; signature.inputs.len()], elsewhere: Access::ANY };
            for dialect in registry::dialects() {
                (dialect.promises)(self.ir, declaration.op, &mut promises);
            }
            let is_unordered = self
                .external
                .used_in_any_order
                .get_or_init(|| used_in_any_order(self.ir, self.external.function.unwrap_or(self.ir.root)))
                .contains(&declaration.op);
            Rc::new(Callee { inputs: signature.inputs, results: signature.results, promises, is_unordered })
        };
        let script = self.script("the function has no body here")?;
        let callee = script.callees.borrow_mut().entry(declaration.name).or_insert_with(declare).clone();
        Ok(callee)
    }

    /// For a library function whose arguments can be seen from outside: makes its call an event, if the run keeps any.
    pub fn note_call(&mut self, declaration: &Declaration, given: &[Datum]) -> Evaluated<()> {
        if self.external.script.is_some() {
            self.call_external(declaration, given)?;
        }
        Ok(())
    }

    pub(in crate::eval) fn call_external(&mut self, declaration: &Declaration, given: &[Datum]) -> Evaluated {
        let callee = self.callee(declaration)?;
        let Passing { arguments, variadic, results: way_back } = lowered::raise(self, &callee, declaration, given)?;
        let Promises { arguments: accesses, elsewhere } = &callee.promises;

        let mut operands = Vec::new();
        let mut writable = Vec::new();
        for (index, ((datum, &ty), &access)) in arguments.iter().zip(callee.inputs).zip(accesses).enumerate() {
            let mut reached = Vec::new();
            operands.push(Operand { datum: self.shown(datum, ty, access, &mut reached)?, ty });
            if access.writes {
                writable.extend(reached.into_iter().map(|view| (index, view)));
            }
        }
        for datum in variadic {
            // The types of these are not declared, so any may be a pointer.
            let ty = Type::unknown();
            let datum = self.behind_pointer(datum, &mut Vec::new())?;
            operands.push(Operand { datum, ty });
        }

        let kind = match callee.results {
            _ if !elsewhere.writes => Kind::PureCall,
            _ if !callee.is_unordered => Kind::Call,
            [] => Kind::UnorderedEffect,
            _ => Kind::UnorderedValue,
        };
        let mut key = Digest::EMPTY.text(declaration.name);
        if kind == Kind::Call {
            self.external.changes += 1;
        } else if kind == Kind::PureCall && elsewhere.reads {
            key = key.number(self.external.changes);
        }
        // A pass may put any value for poison, and the results of a pure call would follow that value.
        let reads_poison = |(operand, access): (&Operand, &Access)| {
            has_poison(&operand.datum) && (access.reads || operand.datum.shape().is_none() && !is_pointer(operand.ty))
        };
        let is_undetermined = kind == Kind::PureCall && operands.iter().zip(accesses).any(reads_poison);
        let seed = if is_undetermined { None } else { Some(self.record(kind, declaration.name, key, operands)?) };

        for (index, view) in writable {
            self.overwrite(&view, seed.map(|seed| seed.text("argument").number(index as u64)))?;
        }
        let mut results = Vec::new();
        for (index, &ty) in callee.results.iter().enumerate() {
            results.push(match seed {
                Some(seed) => self.made_up(ty, None, seed.number(index as u64), Source::Callee)?,
                None => Datum::Poison,
            });
        }
        way_back.lower(self, &callee, declaration, results)
    }

    /// An argument as an event records it. Adds the memory that it reaches to `reached`.
    pub(super) fn shown(
        &mut self,
        datum: &Datum,
        ty: Type,
        access: Access,
        reached: &mut Vec<Rc<View>>,
    ) -> Evaluated<Datum> {
        let held = match datum {
            Datum::View(view) => {
                reached.push(view.clone());
                self.export(datum)?
            }
            _ if is_pointer(ty) => self.behind_pointer(datum, reached)?,
            _ => datum.clone(),
        };
        match held.shape() {
            Some(sizes) if !access.reads && !ty.is_vector() => self.poison_tensor(sizes, ty.element()),
            _ => Ok(held),
        }
    }

    /// Fills a memref with made-up elements, or with poison if there is no seed. Constants stay as they are.
    pub(super) fn overwrite(&mut self, view: &View, seed: Option<Digest>) -> Evaluated<()> {
        let owner = self.allocated_pointer(view);
        let holds_data = !view.element.is_memref() && !is_pointer(view.element);
        if !holds_data || self.is_read_only(owner) || self.is_freed(owner) {
            return Ok(());
        }
        let contents = match seed {
            Some(seed) => self.made_up(Type::tensor(&[], view.element), Some(&view.sizes), seed, Source::Callee)?,
            None => self.poison_tensor(&view.sizes, view.element)?,
        };
        if let Datum::Tensor(contents) = contents { self.store_all(view, &contents) } else { Ok(()) }
    }

    /// A value of any type. That of a memref type is a tensor of what it holds.
    pub(super) fn made_up(
        &mut self,
        ty: Type,
        sizes: Option<&[i64]>,
        seed: Digest,
        source: Source,
    ) -> Evaluated<Datum> {
        if is_pointer(ty) {
            return self.made_up_pointer(seed);
        }
        let input_seed = self.input_seed();
        source.make_up(self, ty, sizes, input_seed, seed.0)
    }
}

fn has_poison(datum: &Datum) -> bool {
    match datum {
        Datum::Tensor(tensor) => tensor.has_poison(),
        Datum::Aggregate(members) => members.iter().any(has_poison),
        _ => *datum == Datum::Poison,
    }
}
