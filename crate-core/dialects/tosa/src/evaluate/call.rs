//! An op at work, and its elements as numbers of the host.

use std::rc::Rc;

use crease_base::common::kernel::Site;
use crease_base::prelude::*;
use crease_engine::eval::{Datum, Evaluated, Machine, Stop, Tensor, fault, held_as, unsupported};
use smallvec::smallvec;

use crate::kernels::is_signed;
use crate::types::is_shape;

/// Made only once the op's precondition holds, so the operands have the ranks and sizes that it asks for.
pub struct Call<'a> {
    pub ir: &'a Ir,
    pub op: Op,
    pub inputs: Vec<Rc<Tensor>>,
    /// Those of the first result.
    pub sizes: Vec<i64>,
    /// With the types in which the elements are held.
    pub site: Site,
}

pub fn wrong_types() -> Box<Stop> {
    unsupported("the specification does not define it for these types")
}

impl<'a> Call<'a> {
    pub fn new(m: &Machine<'a>, op: Op, sizes: Option<Vec<i64>>) -> Evaluated<Call<'a>> {
        let ir = m.ir;
        let inputs = ir.operands(op).into_iter().map(|value| m.tensor(value)).collect::<Evaluated<Vec<_>>>()?;
        let is_poison_shape = |(input, ty): (&Rc<Tensor>, Type)| is_shape(ty) && input.has_poison();
        if inputs.iter().zip(ir.operand_types(op)).any(is_poison_shape) {
            return Err(fault("it depends on poison"));
        }
        let sizes = sizes.filter(|sizes| !sizes.contains(&DYNAMIC) && inputs.len() >= ir.def(op).operands.len());
        let sizes = sizes.ok_or_else(|| unsupported("the operands leave the shape of the result open"))?;
        let site = Site::of(ir, op);
        Ok(Call {
            ir,
            op,
            inputs,
            sizes,
            site: Site { operand: held_as(site.operand), result: held_as(site.result), ..site },
        })
    }

    pub fn is(&self, def: &'static OpDef) -> bool {
        self.ir.is(self.op, def)
    }

    /// The format that `acc_type` names.
    pub fn accumulator(&self) -> Option<FloatFormat> {
        self.ir.probe(self.op).attr("acc_type")?.as_type()?.float_format()
    }

    /// The one result, element by element.
    pub fn fill(&self, m: &mut Machine, make: &mut dyn FnMut(&[i64]) -> Evaluated<Datum>) -> Evaluated {
        Ok(smallvec![m.generate(&self.sizes, &mut |_, index| make(index))?])
    }

    /// Results that are all poison, if any element of an input is. For an op that mixes many elements into each.
    pub fn propagate_poison(&self, m: &mut Machine) -> Option<Evaluated> {
        let all = |_| m.generate(&self.sizes, &mut |_, _| Ok(Datum::Poison));
        self.inputs
            .iter()
            .any(|input| input.has_poison())
            .then(|| (0..self.ir.result_count(self.op)).map(all).collect())
    }

    /// The elements of an operand, which must not be poison.
    pub fn ints(&self, operand: usize) -> Evaluated<Vec<i64>> {
        self.extended(operand, is_signed(held_as(self.ir.operand_type(self.op, operand))))
    }

    pub fn extended(&self, operand: usize, is_signed: bool) -> Evaluated<Vec<i64>> {
        let number = |element| host_int(element, is_signed)?.ok_or_else(|| fault("it depends on poison"));
        self.inputs[operand].elements().iter().map(number).collect()
    }

    pub fn floats(&self, operand: usize) -> Evaluated<Vec<f64>> {
        if let Some(packed) = self.inputs[operand].packed() {
            let number = |position| packed.datum(position).as_float().map(Float::to_f64).ok_or_else(wrong_types);
            return (0..packed.words.len()).map(number).collect();
        }
        let number = |element: &Datum| element.as_float().map(Float::to_f64).ok_or_else(wrong_types);
        self.inputs[operand].elements().iter().map(number).collect()
    }

    /// An element of the result, rounded.
    pub fn float(&self, number: f64) -> Evaluated<Datum> {
        Ok(Float::from_f64(self.site.result.float_format().ok_or_else(wrong_types)?, number).into())
    }

    /// An element of the result, which is poison if it does not fit.
    pub fn int(&self, number: i64) -> Evaluated<Datum> {
        let width = int_width(self.site.result)?;
        let is_signed = is_signed(self.site.result);
        Ok(if clipped(number, width, is_signed) == number { Int::new(width, number).into() } else { Datum::Poison })
    }
}

pub fn int_width(ty: Type) -> Evaluated<u32> {
    ty.width().filter(|width| ty.is_int() && (1..=64).contains(width)).ok_or_else(wrong_types)
}

/// `None` for poison.
pub fn host_int(element: &Datum, is_signed: bool) -> Evaluated<Option<i64>> {
    match element.as_int() {
        Some(int) if int.width() <= 64 => Ok(Some(if is_signed { int.to_i64() } else { int.to_u64() as i64 })),
        _ if *element == Datum::Poison => Ok(None),
        _ => Err(wrong_types()),
    }
}

/// The nearest number that an integer of 1 to 64 bits can hold.
pub fn clipped(number: i64, width: u32, is_signed: bool) -> i64 {
    let greatest = i64::MAX >> (64 - width).saturating_sub((!is_signed).into());
    number.clamp(if is_signed { !greatest } else { 0 }, greatest)
}
