//! Running an intrinsic, whether it has an op of its own or `llvm.call_intrinsic` names it.

use crease_base::common::evaluate::{apply_in_run, apply_to_each};
use crease_base::common::kernel::{Kernel, Site};
use crease_base::prelude::*;
use crease_engine::eval::{Data, Datum, Evaluated, Machine, fault, unsupported};
use crease_engine::ir::number::Rounding;
use crease_engine::prove::Encoding;
use crease_engine::registry;

use super::single;
use crate::calls::pointer_and_arguments;
use crate::{encode, types};

/// For an op that has an [`Intrinsic`] or a [`Kernel`] among its interfaces. A kernel with two results gives a struct.
pub static INTRINSIC: Semantics = Semantics::new(|m, op| {
    let mut arguments = m.all(&m.ir.operands(op))?;
    arguments.extend(immediates(m.ir, op).filter_map(Attr::as_scalar).map(Datum::Number));
    Invocation::new(m.ir, op, arguments).run(m, m.ir.def(op))
})
.encoding(encode::intrinsic::encode);

/// The attributes that may be arguments in LLVM IR.
pub fn immediates(ir: &Ir, op: Op) -> impl Iterator<Item = Attr> {
    let attrs = ir.def(op).attrs.iter().filter(|attr| !matches!(attr.rule.spelling, Spelling::Enum(_)));
    attrs.filter_map(move |attr| ir.attr(op, attr.name))
}

/// What an intrinsic does, if it does more than apply a kernel to each lane. The ops are those whose kernels it uses.
pub enum Intrinsic {
    /// Joins all lanes in order, after a start value if there is one.
    Reduction(&'static OpDef),
    /// Computes the active lanes. The last two arguments are a mask and a length.
    Predicated(&'static OpDef),
    /// Joins a start value and the active lanes.
    PredicatedReduction(&'static OpDef),
    Whole(fn(&mut Machine, &Invocation) -> Evaluated),
    /// Likewise, with the terms that say the same to the prover.
    WithTerms(fn(&mut Machine, &Invocation) -> Evaluated, Encoding),
}

pub struct Invocation {
    /// As LLVM IR has them: the operands, and then what the op keeps in attributes.
    pub arguments: Data,
    pub operand_types: Types,
    pub result: Type,
    site: Site,
}

/// A pointer is computed with as an integer.
fn lane_type(ty: Type) -> Type {
    if types::is_pointer(ty.element()) { Type::i64() } else { ty.element() }
}

pub fn kernel_of(def: &OpDef) -> Evaluated<&'static Kernel> {
    def.interface().ok_or_else(|| unsupported(format!("it does not run the intrinsic of '{}' by its name", def.name)))
}

pub fn site_of(ir: &Ir, op: Op) -> Site {
    use Rounding::*;
    // The mode of a run is the default one, which is what `dynamic` gives.
    let modes = [TowardZero, NearestEven, TowardPositive, TowardNegative, NearestAway];
    let mode = ir.probe(op).attr("roundingmode").and_then(Attr::as_case);
    let rounding = mode.and_then(|mode| modes.get(mode as usize)).copied().unwrap_or(NearestEven);
    Site { rounding, result: lane_type(ir.result_type(op)), ..Site::of(ir, op) }
}

impl Invocation {
    fn new(ir: &Ir, op: Op, arguments: Data) -> Invocation {
        Invocation { arguments, operand_types: ir.operand_types(op), result: ir.result_type(op), site: site_of(ir, op) }
    }

    pub fn argument(&self, position: usize) -> &Datum {
        self.arguments.get(position).unwrap_or(&Datum::Poison)
    }

    /// A lane of a vector argument. Past its end there is poison.
    pub fn lane(&self, position: usize, lane: usize) -> &Datum {
        self.argument(position).elements().get(lane).unwrap_or(&Datum::Poison)
    }

    /// An argument that is a size or a position.
    pub fn count(&self, position: usize) -> Evaluated<usize> {
        let number = self.argument(position).as_int().ok_or_else(|| fault("a size or a position is poison"))?;
        Ok(number.try_u64().and_then(|number| usize::try_from(number).ok()).unwrap_or(usize::MAX))
    }

    /// What an op gives for some numbers, under the flags of this intrinsic.
    pub fn compute(&self, m: &mut Machine, def: &OpDef, operands: &[&Datum]) -> Evaluated<Datum> {
        let mut results = apply_in_run(m, kernel_of(def)?, &self.site, operands, &[self.site.result])?;
        Ok(results.pop().unwrap_or(Datum::Poison))
    }

    /// The vector that it gives, made lane by lane.
    pub fn vector(&self, m: &mut Machine, lane: MakeLane) -> Evaluated {
        single(vector_of(m, self.result, lane)?)
    }

    /// Whether each lane is active, by the last two arguments. `None` stands for poison in the mask.
    fn active_lanes(&self) -> Evaluated<Vec<Option<bool>>> {
        let [mask, length] = [2, 1].map(|from_end| self.arguments.len().saturating_sub(from_end));
        let mask = self.argument(mask).elements();
        let length = self.explicit_length(length, mask.len())?;
        let is_active = |(lane, bit): (usize, &Datum)| Some(lane < length && !bit.as_int()?.is_zero());
        Ok(mask.iter().enumerate().map(is_active).collect())
    }

    /// The argument that says how many lanes a predicated intrinsic works on.
    pub fn explicit_length(&self, position: usize, lanes: usize) -> Evaluated<usize> {
        match self.count(position)? {
            length if length > lanes => {
                Err(fault(format!("the vector length is {length}, but there are {lanes} lanes")))
            }
            length => Ok(length),
        }
    }

    fn reduce(&self, m: &mut Machine, def: &OpDef, terms: &[&Datum]) -> Evaluated {
        m.burn(terms.len() as u64)?;
        let Some((&first, rest)) = terms.split_first() else { return single(Datum::Poison) };
        single(rest.iter().try_fold(first.clone(), |total, term| self.compute(m, def, &[&total, term]))?)
    }

    fn run(&self, m: &mut Machine, def: &OpDef) -> Evaluated {
        match def.interface() {
            Some(Intrinsic::Whole(run) | Intrinsic::WithTerms(run, _)) => run(m, self),
            Some(Intrinsic::Reduction(join)) => {
                self.reduce(m, join, &Vec::from_iter(self.arguments.iter().flat_map(Datum::elements)))
            }
            Some(Intrinsic::PredicatedReduction(join)) => {
                let mut terms = vec![self.argument(0)];
                for (lane, is_active) in self.active_lanes()?.into_iter().enumerate() {
                    terms.extend(is_active.map_or(Some(&Datum::Poison), |it| it.then(|| self.lane(1, lane))));
                }
                self.reduce(m, join, &terms)
            }
            Some(Intrinsic::Predicated(twin)) => {
                let active = self.active_lanes()?;
                let positions = 0..self.arguments.len().saturating_sub(2);
                self.vector(m, &mut |m, lane| match active.get(lane) {
                    Some(Some(true)) => {
                        self.compute(m, twin, &Vec::from_iter(positions.clone().map(|at| self.lane(at, lane))))
                    }
                    _ => Ok(Datum::Poison),
                })
            }
            None => self.by_kernel(m, kernel_of(def)?),
        }
    }

    fn by_kernel(&self, m: &mut Machine, kernel: &Kernel) -> Evaluated {
        let Some(found) = types::as_struct(self.result) else {
            return apply_to_each(m, kernel, &self.site, &self.arguments, &[self.site.result]);
        };
        let types: Types = found.fields.iter().map(|field| field.element()).collect();
        // A kernel asks its site for the type of the member that is not like the operand.
        let site = Site { result: types.last().copied().unwrap_or(self.result), ..self.site };
        single(Datum::Aggregate(apply_to_each(m, kernel, &site, &self.arguments, &types)?.into_iter().collect()))
    }
}

pub type MakeLane<'a> = &'a mut dyn FnMut(&mut Machine, usize) -> Evaluated<Datum>;

pub fn vector_of(m: &mut Machine, ty: Type, lane: MakeLane) -> Evaluated<Datum> {
    if !types::is_vector(ty) {
        return Err(unsupported(format!("the intrinsic gives a vector, not {ty}")));
    }
    m.generate(&m.scaled_shape(ty), &mut |m, index| lane(m, index[0] as usize))
}

/// The op for an intrinsic. Its name may go on with the types that it is overloaded for, as in `llvm.abs.v4i32`.
fn op_for(name: &str) -> Option<&'static OpDef> {
    let is_type = |part: &str| {
        let number = part.trim_start_matches(char::is_alphabetic);
        !number.is_empty() && ["i", "f", "bf", "p", "v", "nxv"].contains(&&part[..part.len() - number.len()])
    };
    let parts: Vec<_> = name.strip_prefix("llvm.")?.split('.').take_while(|part| !is_type(part)).collect();
    registry::op(&format!("llvm.intr.{}", parts.join(".")))
}

/// For `llvm.call_intrinsic`.
pub fn call(m: &mut Machine, op: Op) -> Evaluated {
    let ir = m.ir;
    let name = ir.attr(op, "intrin").and_then(Attr::as_str).unwrap_or_default();
    let def = op_for(name).ok_or_else(|| unsupported(format!("it does not know what '{name}' does")))?;
    let operands = pointer_and_arguments(ir, op).1;
    // MLIR does not verify the types of such a call.
    let is_alike = |ty: Type| !def.traits.contains(Traits::SAME_TYPE) || ty == ir.result_type(op);
    let mut given = ir.types(&operands).into_iter();
    let mut slots = def.operands.iter().filter(|slot| slot.arity == Arity::One);
    let fits = slots.all(|slot| given.next().is_some_and(|ty| (slot.constraint.accepts)(ty) && is_alike(ty)));
    if !fits || ir.result_count(op) != def.results.len() {
        return Err(unsupported(format!("these are not the types of '{name}'")));
    }
    Invocation::new(ir, op, m.all(&operands)?).run(m, def)
}
