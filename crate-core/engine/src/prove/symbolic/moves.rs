//! Ops that do not look at the numbers that they handle. The interpreter says what they give.

use smallvec::smallvec;

use super::value::{HANDLE_WIDTH, make_datum, take_datum};
use super::{Encoded, Encoder, Lane, Layout, Symbolic, Token, Unmodelled};
use crate::eval::external::hidden_constant;
use crate::eval::{Data, Datum, Machine, StopKind};
use crate::ir::{Op, Value};
use crate::limits;

impl Encoder<'_> {
    /// The [`Encoding`](super::Encoding) of a constant op. Equal constants that have no lanes get equal handles.
    pub fn constant(&mut self, op: Op) -> Encoded {
        let Encoder { ir, t, world, .. } = *self;
        let ty = ir.result_type(op);
        let value = ir.constant(ir.result(op)).ok_or_else(|| Unmodelled::at(ir, op))?;
        // A run makes up the elements that the text lacks, and a symbol may stand for something else in the other state.
        if hidden_constant(ir, value).is_some() || !ir.references(op).is_empty() {
            return Err(Unmodelled::at(ir, op));
        }
        if let Layout::Lanes(_) = Layout::of(ty) {
            return self.move_elements(op, 0);
        }
        let name = [Token::Attr(ir.resource_literal(value).unwrap_or(value)), Token::Type(ty)];
        Ok(smallvec![Lane::defined(t, world.uninterpreted(&name, &[], HANDLE_WIDTH)).into()])
    }

    /// For an op without effects that only moves the elements of its first `moved` operands. Its evaluator runs on a
    /// marker for each, which shows where that goes. It gives up unless all other operands are constant.
    pub fn move_elements(&mut self, op: Op, moved: usize) -> Encoded {
        let Encoder { ir, t, .. } = *self;
        let types = ir.result_types(op);
        types.iter().try_for_each(|&ty| Layout::lane_count(ty).map(drop))?;
        let mut marked: Vec<Lane> = Vec::new();
        let mut operands = Data::new();
        for (position, operand) in ir.operands(op).into_iter().enumerate() {
            if position >= moved {
                operands.push(self.known(operand).ok_or_else(|| Unmodelled::at(ir, op))?);
                continue;
            }
            let mut markers = (marked.len() as u32..).map(Datum::Opaque);
            marked.extend(self.lanes(operand)?.iter());
            operands.push(make_datum(ir.ty(operand), &mut |_| markers.next().unwrap_or(Datum::Poison)));
        }
        self.spend(marked.len() / 16)?;
        let data = match Machine::new(ir, limits::PROOF_OPS as u64).evaluate_alone(op, &operands) {
            Ok(data) => data,
            Err(stop) if stop.kind == StopKind::Fault && !stop.is_abort => {
                self.fault_if(t.truth(true));
                types.iter().map(|_| Datum::Poison).collect()
            }
            Err(_) => return Err(Unmodelled::at(ir, op)),
        };
        let results = data.iter().zip(types).map(|(datum, ty)| Symbolic::of_datum(t, datum, ty, &marked));
        results.collect::<Option<_>>().ok_or_else(|| Unmodelled::at(ir, op))
    }

    /// What a value holds, if that is the same on all inputs.
    pub fn known(&self, value: Value) -> Option<Datum> {
        let Encoder { ir, t, .. } = *self;
        let ty = ir.ty(value);
        let Ok(lanes) = self.lanes(value) else {
            let literal = ir.literal(value).filter(|&literal| hidden_constant(ir, literal).is_none())?;
            return Machine::new(ir, limits::PROOF_OPS as u64).constant(literal, ty).ok();
        };
        let mut numbers = Vec::new();
        for lane in lanes.iter() {
            let is_defined = t.as_constant(lane.poison)?.is_zero();
            numbers.push(if is_defined { Some(t.as_constant(lane.bits)?) } else { None });
        }
        Some(take_datum(&mut numbers.into_iter(), ty))
    }
}
