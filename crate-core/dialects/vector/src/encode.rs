//! The terms of the ops that do more than move elements to constant places.

use crease_base::common::encode::{compute, operand_lanes};
use crease_base::common::formula::any_poison;
use crease_base::common::kernel::Site;
use crease_base::common::position::Position;
use crease_base::prelude::*;
use crease_engine::eval::index_at;
use crease_engine::prove::{Encoded, Encoder, Lane, Layout, Signedness, Unmodelled};
use smallvec::smallvec;

use crate::enums::CombiningKind;
use crate::maskable::masking_op;
use crate::position::{linearize, position};
use crate::reduction::is_reduced;

/// The ops of older releases have no static position.
fn position_in<'a>(p: &mut Encoder<'a>, op: Op, whole: Value) -> Encoded<Position<'a>> {
    if p.ir.def(op).attr_named("static_position").is_none() {
        return Position::of(p, whole, &p.ir.group(op, "dynamic_position"));
    }
    Position::of(p, whole, &position(p.ir, op))
}

pub fn extract(p: &mut Encoder, op: Op) -> Encoded {
    Ok(smallvec![position_in(p, op, p.ir.operand(op, 0))?.extract()])
}

pub fn insert(p: &mut Encoder, op: Op) -> Encoded {
    let part = p.lanes(p.ir.operand(op, 0))?;
    Ok(smallvec![position_in(p, op, p.ir.operand(op, 1))?.insert(&part)?])
}

pub fn create_mask(p: &mut Encoder, op: Op) -> Encoded {
    let Encoder { ir, t, .. } = *p;
    let ty = ir.result_type(op);
    let bounds = ir.operands(op).into_iter().map(|bound| p.scalar(bound)).collect::<Encoded<Vec<_>>>()?;
    let poison = any_poison(t, &bounds);
    let lane = |position| {
        let index = index_at(ty.shape(), position).into_iter().chain([0]);
        let is_below = |(at, bound): (i64, &Lane)| t.less(Signedness::Signed, t.int(64, at), bound.bits);
        Lane { bits: t.all(&Vec::from_iter(index.zip(&bounds).map(is_below))), poison }
    };
    Ok(smallvec![(0..Layout::lane_count(ty)?).map(lane).collect()])
}

/// Joins two integers. Floats may be joined in any order, so an op on them is uninterpreted as a whole.
struct Combiner {
    def: &'static OpDef,
    site: Site,
}

impl Combiner {
    fn new(ir: &Ir, op: Op, kind: CombiningKind) -> Encoded<Combiner> {
        let element = ir.result_type(op).element();
        if !element.is_int_or_index() || !kind.supports(element) || masking_op(ir, op).is_some() {
            return Err(Unmodelled::at(ir, op));
        }
        Ok(Combiner { def: kind.arith_op(element), site: Site::giving(element) })
    }

    fn of(ir: &Ir, op: Op) -> Encoded<Combiner> {
        Combiner::new(ir, op, CombiningKind::of(ir, op))
    }

    fn combine(&self, p: &mut Encoder, a: Lane, b: Lane) -> Encoded<Lane> {
        compute(p, self.def, &self.site, &[a, b])
    }
}

pub fn reduction(p: &mut Encoder, op: Op) -> Encoded {
    let combiner = Combiner::of(p.ir, op)?;
    let mut operands = operand_lanes(p, op)?;
    // A lowering takes in the accumulator last, and the same order spares the solver. A run takes it in first, which
    // shows only in where an index overflows.
    if combiner.site.result.is_index() {
        operands.reverse();
    }
    let mut terms = operands.iter().flat_map(|operand| operand.iter().copied());
    let first = terms.next().ok_or_else(|| Unmodelled::at(p.ir, op))?;
    Ok(smallvec![terms.try_fold(first, |total, term| combiner.combine(p, total, term))?.into()])
}

pub fn multi_reduction(p: &mut Encoder, op: Op) -> Encoded {
    let ir = p.ir;
    let combiner = Combiner::of(ir, op)?;
    let shape = ir.operand_type(op, 0).shape();
    let kept =
        |items: &[i64]| Vec::from_iter((0..shape.len()).filter(|&dim| !is_reduced(ir, op, dim)).map(|dim| items[dim]));
    let kept_shape = kept(shape);
    if ir.operand_type(op, 1).shape() != kept_shape {
        return Err(Unmodelled::at(ir, op));
    }
    let mut totals = p.lanes(ir.operand(op, 1))?.to_vec();
    for (position, &term) in p.lanes(ir.operand(op, 0))?.iter().enumerate() {
        let total = &mut totals[linearize(&kept_shape, &kept(&index_at(shape, position))) as usize];
        *total = combiner.combine(p, *total, term)?;
    }
    Ok(smallvec![totals.into_iter().collect()])
}

pub fn outer_product(p: &mut Encoder, op: Op) -> Encoded {
    let combiner = Combiner::of(p.ir, op)?;
    let multiplier = Combiner::new(p.ir, op, CombiningKind::Mul)?;
    let operands = operand_lanes(p, op)?;
    let [lhs, rhs, acc @ ..] = &operands[..] else { return Err(Unmodelled::at(p.ir, op)) };
    if Layout::lane_count(p.ir.result_type(op))? != lhs.len() * rhs.len() {
        return Err(Unmodelled::at(p.ir, op));
    }
    let lane = |position: usize| {
        let product = multiplier.combine(p, lhs[position / rhs.len()], rhs[position % rhs.len()])?;
        acc.first().and_then(|acc| acc.get(position)).map_or(Ok(product), |&acc| combiner.combine(p, product, acc))
    };
    Ok(smallvec![(0..lhs.len() * rhs.len()).map(lane).collect::<Encoded<_>>()?])
}
