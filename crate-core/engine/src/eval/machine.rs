//! Running regions, op by op, on a bounded supply of fuel.

use std::cell::Cell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::compiled::watch::Watch;
use super::compiled::{BOXED, Code, Frame, History, Kind};
use super::external::{self, External};
use super::fuel::{FuelListener, Meter};
use super::memory::Memory;
use super::tensor::WORDS_PER_DATUM;
use super::twins::Twins;
use super::{Bounds, Data, Datum, Known, Packed, Perturbation, Printout, Tensor, View};
use crate::define::{Arity, Semantics, Traits};
use crate::ir::number::Int;
use crate::ir::{Ir, Mixed, Op, Region, Type, Value, shape};
use crate::limits;
use crate::problem::{Problem, counted};
use crate::syntax::releases::is_newer_op;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopKind {
    /// The program did something undefined.
    Fault,
    /// Crease cannot run the op.
    Unsupported,
    /// A bound on time, memory or depth was reached.
    OutOfFuel,
}

/// Why a run gave no result.
#[derive(Debug)]
pub struct Stop {
    pub kind: StopKind,
    pub why: String,
    /// The fault is a failed assertion, which a rewrite must keep.
    pub is_abort: bool,
    /// The innermost op at work, and the operands that it had. The machine fills them in.
    pub op: Option<(Op, Data)>,
}

pub type Evaluated<T = Data> = Result<T, Box<Stop>>;

/// Gives an op's results, once its precondition holds. It must not panic on invalid IR.
pub type Evaluator = fn(&mut Machine, Op) -> Evaluated;

/// The semantics of every constant op.
pub static CONSTANT: Semantics = Semantics::new(|m, op| {
    let value = m.ir.constant(m.ir.result(op)).ok_or_else(|| unsupported("the constant has no value"))?;
    Ok(smallvec::smallvec![m.constant(value, m.ir.result_type(op))?])
})
.compile(|c, op| c.preset(c.ir.result(op), &Datum::Number(c.ir.constant(c.ir.result(op))?.as_scalar()?)))
.encoding(|p, op| p.constant(op));

/// Finding an op's operands and attributes takes about as long as making this many elements.
const FUEL_OF_AN_OP: u64 = 4;
const TICKS_PER_WORD: u64 = 4;

#[cold]
pub(super) fn stop(kind: StopKind, why: String) -> Box<Stop> {
    Box::new(Stop { kind, why, is_abort: false, op: None })
}

/// `why` completes "the op faults: …".
pub fn fault(why: impl Into<String>) -> Box<Stop> {
    stop(StopKind::Fault, why.into())
}

/// `why` completes "Crease cannot run the op: …".
pub fn unsupported(why: impl Into<String>) -> Box<Stop> {
    stop(StopKind::Unsupported, why.into())
}

pub(super) fn out_of_room(why: String) -> Box<Stop> {
    stop(StopKind::OutOfFuel, why)
}

pub(super) fn element_count(sizes: &[i64]) -> Evaluated<u64> {
    if let Some(size) = sizes.iter().find(|&&size| size < 0) {
        return Err(fault(format!("a size is {size}")));
    }
    Ok(shape::element_count(sizes).map_or(u64::MAX, |count| count as u64))
}

pub(super) fn require_narrow(ty: Type) -> Evaluated<()> {
    match ty.element().complex_part().unwrap_or(ty.element()).width() {
        Some(width) if width > limits::RUN_INT_WIDTH => {
            Err(unsupported(format!("integers may have at most {} bits in a run", limits::RUN_INT_WIDTH)))
        }
        _ => Ok(()),
    }
}

impl From<Box<Problem>> for Box<Stop> {
    fn from(problem: Box<Problem>) -> Box<Stop> {
        Box::new(Stop { is_abort: problem.code == "assertion", ..*fault(problem.message) })
    }
}

pub struct Machine<'a> {
    pub ir: &'a Ir,
    pub(super) code: Code,
    /// The values of the function that is running.
    pub(super) frame: Box<Frame>,
    pub(super) memory: Memory,
    pub(super) twins: Twins,
    /// The memref of each global that was used so far, under the op that defines it.
    pub globals: FxHashMap<Op, Rc<View>>,
    /// The successor that the latest branch chose.
    pub(super) successor: usize,
    pub(super) meter: Meter,
    pub on_progress: Option<FuelListener>,
    depth: u32,
    /// The run broke a promise that rewrites may rely on, so that it proves nothing.
    pub has_broken_promise: bool,
    /// An op read outside its memref where MLIR allows that. Once the op is lowered, the read may be a fault.
    pub has_read_outside: bool,
    pub(super) history: History,
    pub watch: Watch,
    /// If set, each op that leaves a choice chooses otherwise than in a plain run.
    pub perturbation: Option<Perturbation>,
    /// A sum, a difference, a product or a left shift of type `index` wrapped around, as signed numbers, or the
    /// counter of a loop came near to that.
    pub has_overflowed_index: bool,
    /// What the scalable dimensions of vectors are multiplied by.
    pub(super) vscale: i64,
    pub(super) has_read_vscale: Cell<bool>,
    pub printout: Printout,
    pub(super) external: External,
    /// The run met a poison tensor of dynamic shape, which a rewrite may give any shape.
    pub(super) has_shapeless_poison: bool,
    /// Lets an affine map overflow on the way to a result that fits, as rewrites are free to rearrange its terms.
    pub has_exact_maps: bool,
    /// How many iterations parallel loops have had.
    pub parallel_iterations: u64,
    /// Runs parallel loops from their ends, which must make no difference.
    pub reverses_parallel_loops: bool,
    /// Stops at an unknown op. What is made up for one serves to compare two runs, but is no result of either.
    pub refuses_unknown_ops: bool,
}

impl<'a> Machine<'a> {
    pub fn new(ir: &'a Ir, fuel: u64) -> Machine<'a> {
        Machine {
            ir,
            code: Code::default(),
            frame: Box::default(),
            memory: Memory::default(),
            twins: Twins::default(),
            globals: FxHashMap::default(),
            successor: 0,
            meter: Meter::new(fuel),
            on_progress: None,
            depth: 0,
            has_broken_promise: false,
            has_read_outside: false,
            history: History::default(),
            watch: Watch::default(),
            perturbation: None,
            has_overflowed_index: false,
            vscale: 1,
            has_read_vscale: Cell::new(false),
            printout: Printout::default(),
            external: External::default(),
            has_shapeless_poison: false,
            has_exact_maps: false,
            parallel_iterations: 0,
            reverses_parallel_loops: false,
            refuses_unknown_ops: false,
        }
    }

    /// Lets the runs of one state of the IR compile each function only once.
    pub fn share_code(&mut self, code: &Code) {
        self.code = code.clone();
    }

    /// Pays for the elements of a new tensor or buffer, and gives their number.
    pub fn reserve(&mut self, sizes: &[i64]) -> Evaluated<usize> {
        let count = element_count(sizes)?;
        self.require_room(count)?;
        self.burn(count).map(|()| count as usize)
    }

    /// Like [`Machine::reserve`], for elements that are packed.
    pub fn reserve_packed(&mut self, sizes: &[i64]) -> Evaluated<usize> {
        let count = element_count(sizes)?;
        // An evaluator may yet unpack them, so one tensor is no larger than it could be as data.
        self.require_room(if count > limits::RUN_ELEMENTS { count } else { count / WORDS_PER_DATUM })?;
        self.tick(count * TICKS_PER_WORD).map(|()| count as usize)
    }

    /// A tensor of this element type in which all is poison.
    pub fn poison_tensor(&mut self, sizes: &[i64], element: Type) -> Evaluated<Datum> {
        let kind = Kind::of(element);
        if kind == Kind::Other {
            return self.generate(sizes, &mut |_, _| Ok(Datum::Poison));
        }
        let words = vec![BOXED; self.reserve_packed(sizes)?].into();
        Ok(Tensor::of_packed(sizes.to_vec(), Packed { kind, words }).into())
    }

    pub(super) fn require_room(&self, elements: u64) -> Evaluated<()> {
        if elements.saturating_add(Tensor::live_elements()) <= limits::RUN_ELEMENTS {
            return Ok(());
        }
        Err(out_of_room(format!("it would hold more than {} elements", limits::RUN_ELEMENTS)))
    }

    /// A tensor whose elements are made one by one.
    pub fn generate(
        &mut self,
        sizes: &[i64],
        make: &mut dyn FnMut(&mut Self, &[i64]) -> Evaluated<Datum>,
    ) -> Evaluated<Datum> {
        let mut elements = Vec::with_capacity(self.reserve(sizes)?);
        super::each_index(sizes, &mut |index| make(self, index).map(|element| elements.push(element)))?;
        Ok(Datum::tensor(sizes.to_vec(), elements))
    }

    pub fn set(&mut self, value: Value, datum: Datum) {
        self.frame.set(value, datum);
    }

    pub fn get(&self, value: Value) -> Evaluated<Datum> {
        self.frame.get(value).ok_or_else(|| unsupported("an operand has not been computed"))
    }

    pub fn all(&self, values: &[Value]) -> Evaluated {
        values.iter().map(|&value| self.get(value)).collect()
    }

    fn defined(&self, value: Value) -> Evaluated<Datum> {
        match self.get(value)? {
            Datum::Poison => Err(fault("it depends on poison")),
            datum => Ok(datum),
        }
    }

    /// An integer that steers control or addresses memory, so that poison is a fault.
    pub fn integer(&self, value: Value) -> Evaluated<Int> {
        self.defined(value)?.as_int().cloned().ok_or_else(|| unsupported("an operand is not an integer"))
    }

    pub fn index(&self, item: impl Into<Mixed>) -> Evaluated<i64> {
        match item.into() {
            Mixed::Value(value) => Ok(self.integer(value)?.to_i64()),
            Mixed::Attr(attr) => attr.as_i64().ok_or_else(|| unsupported("an index is not an integer")),
        }
    }

    pub fn indices<T: Copy + Into<Mixed>>(&self, items: &[T]) -> Evaluated<Vec<i64>> {
        items.iter().map(|&item| self.index(item)).collect()
    }

    /// For an op whose operands of type index are all sizes, offsets or the like.
    pub fn require_defined_indices(&self, op: Op) -> Evaluated<()> {
        // The first operand of `tensor.splat` is the element, which may be poison even if it is an index.
        let is_element = |index: usize| index == 0 && self.ir.def(op).operands[0].arity == Arity::One;
        let operands = self.ir.operands(op).into_iter().enumerate();
        let mut indices = operands.filter(|&(index, value)| self.ir.ty(value).is_index() && !is_element(index));
        indices.try_for_each(|(_, value)| self.defined(value).map(drop))
    }

    /// A tensor to update.
    pub fn copy_of(&mut self, value: Value) -> Evaluated<Tensor> {
        let tensor = self.tensor(value)?;
        self.reserve(&tensor.shape).map(|_| Tensor::clone(&tensor))
    }

    /// Like [`Machine::copy_of`], but a tensor that dies here is updated in place. The op must not read the value again.
    pub fn take_tensor(&mut self, value: Value) -> Evaluated<Tensor> {
        let Some(Datum::Tensor(tensor)) = self.frame.take(value) else { return self.copy_of(value) };
        Rc::try_unwrap(tensor).or_else(|shared| self.reserve(&shared.shape).map(|_| Tensor::clone(&shared)))
    }

    pub fn tensor(&self, value: Value) -> Evaluated<Rc<Tensor>> {
        match self.get(value)? {
            Datum::Tensor(tensor) => Ok(tensor),
            _ => Err(unsupported("the shape of an operand is not known")),
        }
    }

    pub fn view(&self, value: Value) -> Evaluated<Rc<View>> {
        if let Datum::View(view) = self.defined(value)? {
            Ok(view)
        } else {
            Err(unsupported("an operand is not a memref"))
        }
    }

    /// The point to visit in place of the next one of a parallel loop. Each axis is a start, an end and a step.
    pub fn parallel_point(&mut self, axes: &[[i64; 3]], point: Data) -> Data {
        self.parallel_iterations = self.parallel_iterations.saturating_add(1);
        if !self.reverses_parallel_loops {
            return point;
        }
        let mirrored = |(at, axis): (&Datum, &[i64; 3])| {
            let [start, end, step] = axis.map(i128::from);
            let last = end - 1 - (end - 1 - start) % step.max(1);
            Datum::index((start + last - i128::from(at.as_int().map_or(0, Int::to_i64))) as i64)
        };
        point.iter().zip(axes).map(mirrored).collect()
    }

    /// For a branch: control goes to this successor.
    pub fn jump(&mut self, successor: usize) -> Evaluated {
        self.successor = successor;
        Ok(Data::new())
    }

    /// Runs a function with values of its own.
    pub fn call(&mut self, function: Op, arguments: &[Datum]) -> Evaluated {
        let body = self.ir.region(function, 0);
        if self.ir.entry(body).is_none() {
            return self.call_declared(function, arguments);
        }
        let stack_height = self.stack_height();
        self.depth += limits::DEPTH_OF_A_CALL;
        let results = self.in_frame(function, &mut |machine| machine.run(body, arguments));
        self.depth -= limits::DEPTH_OF_A_CALL;
        self.unwind_stack(stack_height);
        self.settle(function, results?, |signature| signature.results)
    }

    /// Runs a region, and gives the operands of the op that ends it.
    pub fn run(&mut self, region: Region, arguments: &[Datum]) -> Evaluated {
        self.deepen(&mut |machine| machine.run_compiled(region, arguments))
    }

    /// Counts one more level of nesting while `work` runs.
    pub(super) fn deepen(&mut self, work: &mut dyn FnMut(&mut Self) -> Evaluated) -> Evaluated {
        if self.depth >= limits::RUN_DEPTH {
            return Err(stop(
                StopKind::OutOfFuel,
                format!("calls and regions nest more than {} deep", limits::RUN_DEPTH),
            ));
        }
        self.depth += 1;
        let results = work(self);
        self.depth -= 1;
        results
    }

    pub(super) fn bind(&mut self, values: &[Value], data: impl ExactSizeIterator<Item = Datum>) -> Evaluated<()> {
        if values.len() != data.len() {
            return Err(unsupported(format!("{} came where {} belong", counted(data.len(), "value"), values.len())));
        }
        for (&value, mut datum) in values.iter().zip(data) {
            let ty = self.ir.ty(value);
            // A vector that comes from memory which was never written has lanes all the same.
            if matches!(datum, Datum::Poison) && ty.is_vector() {
                datum = self.generate(&self.scaled_shape(ty), &mut |_, _| Ok(Datum::Poison))?;
            }
            self.has_shapeless_poison |= matches!(datum, Datum::Poison) && ty.is_tensor() && !ty.has_static_shape();
            if let Some(sizes) = datum.shape()
                && !self.may_have_shape(ty, sizes)
            {
                return Err(fault(format!("a value of type {ty} would have the shape {}", shape::describe(sizes))));
            }
            self.set(value, datum);
        }
        Ok(())
    }

    fn may_have_shape(&self, ty: Type, sizes: &[i64]) -> bool {
        if ty.is_scalable() {
            return self.scaled_shape(ty) == sizes;
        }
        ty.ranked_shape().is_none_or(|own| shape::are_compatible(own, sizes))
    }

    /// Runs an op outside of its function, and gives its results.
    pub fn evaluate_alone(&mut self, op: Op, operands: &[Datum]) -> Evaluated {
        self.in_frame(op, &mut |machine| {
            let ir = machine.ir;
            ir.operands(op).into_iter().zip(operands).for_each(|(value, datum)| machine.set(value, datum.clone()));
            machine.evaluate(op)?;
            machine.all(&ir.results(op))
        })
    }

    /// Names the op in a stop, unless one inside it is named.
    pub(super) fn blame(&self, op: Op, mut stop: Box<Stop>) -> Box<Stop> {
        stop.op.get_or_insert_with(|| (op, self.all(&self.ir.operands(op)).unwrap_or_default()));
        stop
    }

    pub(super) fn evaluate(&mut self, op: Op) -> Evaluated<()> {
        let ir = self.ir;
        self.burn(FUEL_OF_AN_OP)?;
        let semantics = ir.semantics(op);
        if let Some(precondition) = semantics.precondition {
            precondition(ir, op, self)?;
        }
        let results = ir.results(op);
        results.iter().try_for_each(|&result| require_narrow(ir.ty(result)))?;
        match semantics.evaluator {
            Some(evaluate) => evaluate(self, op).and_then(|data| self.bind(&results, data.into_iter())),
            None if only_yields(ir, op) => Ok(()),
            None if external::is_opaque(ir, op) && !self.refuses_unknown_ops => {
                self.evaluate_opaque(op).and_then(|data| self.bind(&results, data.into_iter()))
            }
            None => Err(match ir.foreign_attr(op) {
                Some(name) => unsupported(format!("its attribute '{name}' is not in MLIR 22")),
                None if is_newer_op(ir.name(op)) => unsupported("it is newer than MLIR 22"),
                None => unsupported("it does not know what the op does"),
            }),
        }
    }
}

/// The op around such a terminator takes its operands.
pub(crate) fn only_yields(ir: &Ir, op: Op) -> bool {
    ir.has(op, Traits::TERMINATOR) && ir.successor_count(op) == 0 && ir.result_count(op) == 0
        || external::is_unknown_terminator(ir, op)
}

impl Known for Machine<'_> {
    fn range(&self, value: Value) -> Option<Bounds> {
        self.frame.get(value)?.as_int()?.try_i64().map(|number| number..=number)
    }

    fn shape(&self, value: Value) -> Option<Vec<i64>> {
        let ty = self.ir.ty(value);
        let held = self.frame.get(value).and_then(|datum| datum.shape().map(<[_]>::to_vec));
        held.or_else(|| ty.ranked_shape().map(|_| self.scaled_shape(ty)))
    }

    fn datum(&self, value: Value) -> Option<Datum> {
        self.frame.get(value)
    }
}
