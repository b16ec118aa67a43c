//! The terms of any op that has a [`Kernel`], and of the ops that several dialects have.

use crease_engine::prove::{Encoded, Encoder, Lane, Layout, Symbolic, Terms, Unmodelled};
use smallvec::smallvec;

use super::formula::Lanes;
use super::kernel::{Kernel, Site};
use crate::prelude::*;

/// A kernel, and all that it needs to know of its op.
pub struct Application<'a> {
    pub kernel: &'static Kernel,
    pub site: &'a Site,
    /// The element type of each operand.
    pub operands: &'a [Type],
    /// The element type of each result.
    pub results: &'a [Type],
}

impl Application<'_> {
    /// The results for one lane of each operand.
    pub fn to_lanes(&self, p: &mut Encoder, operands: &[Lane]) -> Encoded<Lanes> {
        p.spend(0)?;
        match (self.kernel, operands) {
            (Kernel::Select, &[condition, if_true, if_false]) => {
                Ok(smallvec![select(p.t, condition, if_true, if_false)])
            }
            _ if self.operands.iter().chain(self.results).any(|ty| ty.is_float()) => self.to_floats(p, operands),
            (Kernel::WithTerms(_, formula), _) => formula.apply(p, self.site, operands),
            _ => Err(Unmodelled::new("an op on integers has no terms")),
        }
    }

    /// The results for `count` lanes. An operand that has only one stands for each.
    pub fn to_each(&self, p: &mut Encoder, operands: &[Symbolic], count: usize) -> Encoded {
        if operands.iter().any(|operand| ![1, count].contains(&operand.len())) {
            return Err(Unmodelled::new("the operands of an op differ in their number of elements"));
        }
        p.spend(count / 8)?;
        let mut columns = vec![Vec::new(); self.results.len()];
        for index in 0..count {
            let row: Lanes = operands.iter().map(|operand| operand[index % operand.len()]).collect();
            columns.iter_mut().zip(self.to_lanes(p, &row)?).for_each(|(column, lane)| column.push(lane));
        }
        Ok(columns.into_iter().map(Symbolic::from_iter).collect())
    }
}

/// What an op with a kernel gives for operands that have the type of its result.
pub fn compute(p: &mut Encoder, def: &OpDef, site: &Site, operands: &[Lane]) -> Encoded<Lane> {
    let misfit = || Unmodelled(format!("the prover does not model '{}' here", def.name));
    let kernel = def.interface().ok_or_else(misfit)?;
    if operands.iter().any(|operand| Some(operand.bits.width()) != site.result.width()) {
        return Err(misfit());
    }
    let application =
        Application { kernel, site, operands: &vec![site.result; operands.len()], results: &[site.result] };
    application.to_lanes(p, operands)?.pop().ok_or_else(misfit)
}

/// Poison in the lane that is not chosen does not matter.
pub fn select(t: &Terms, condition: Lane, if_true: Lane, if_false: Lane) -> Lane {
    let chosen = Lane::select(t, condition.bits, if_true, if_false);
    Lane { poison: t.or(condition.poison, chosen.poison), ..chosen }
}

/// Gives up on a handle.
pub fn operand_lanes(p: &Encoder, op: Op) -> Encoded {
    p.ir.operands(op).into_iter().map(|operand| p.lanes(operand)).collect()
}

pub fn element_types(types: &[Type]) -> Types {
    types.iter().map(|ty| ty.element()).collect()
}

/// A kernel is known by its address. The compiler may copy one that has no name into another crate, so
/// this asks the op that owns it.
pub fn kernel_of(def: &OpDef) -> Option<&'static Kernel> {
    def.twin.unwrap_or(def).interface()
}

pub fn elementwise(p: &mut Encoder, op: Op) -> Encoded {
    by_kernel(p, op, kernel_of(p.ir.def(op)).ok_or_else(|| Unmodelled::at(p.ir, op))?)
}

pub fn by_kernel(p: &mut Encoder, op: Op, kernel: &'static Kernel) -> Encoded {
    let ir = p.ir;
    let site = &Site::of(ir, op);
    let is_select = matches!(kernel, Kernel::Select);
    // The interpreter passes over the fast-math flags of a select, but LLVM makes use of them.
    if is_select && site.fastmath != 0 {
        return Err(Unmodelled::at(ir, op));
    }
    let application = Application {
        kernel,
        site,
        operands: &element_types(&ir.operand_types(op)),
        results: &element_types(&ir.result_types(op)),
    };
    if is_select && !ir.operand_type(op, 0).is_shaped() {
        return application.to_each(p, &p.all(&ir.operands(op))?, Layout::of(ir.result_type(op)).widths().len());
    }
    application.to_each(p, &operand_lanes(p, op)?, Layout::lane_count(ir.result_type(op))?)
}

/// For an op whose result is poison, of any type.
pub fn poison(p: &mut Encoder, op: Op) -> Encoded {
    Ok(smallvec![Symbolic::poison(p.t, p.ir.result_type(op))])
}

/// For an op that only moves the elements of its operands.
pub fn move_all(p: &mut Encoder, op: Op) -> Encoded {
    p.move_elements(op, usize::MAX)
}

/// For an op that only moves the elements of its first operand, to where the others say.
pub fn move_first(p: &mut Encoder, op: Op) -> Encoded {
    p.move_elements(op, 1)
}

/// For an op that only moves the elements of its first two operands, to where the others say.
pub fn move_first_two(p: &mut Encoder, op: Op) -> Encoded {
    p.move_elements(op, 2)
}

/// For an op whose results are known if its operands are constant.
pub fn on_constants(p: &mut Encoder, op: Op) -> Encoded {
    p.move_elements(op, 0)
}

fn index(p: &Encoder, number: i64) -> Encoded {
    Ok(smallvec![Lane::defined(p.t, p.t.int(64, number)).into()])
}

/// The static sizes, which a tensor or a memref has even if it is poison.
fn source_shape(p: &Encoder, op: Op) -> Encoded<&'static [i64]> {
    p.ir.operand_type(op, 0).ranked_shape().ok_or_else(|| Unmodelled::at(p.ir, op))
}

/// For `dim`, where the type tells the size.
pub fn dim(p: &mut Encoder, op: Op) -> Encoded {
    let shape = source_shape(p, op)?;
    let dimension = p.known(p.ir.operand(op, 1)).and_then(|datum| datum.as_int()?.try_u64());
    match dimension.and_then(|dimension| shape.get(usize::try_from(dimension).ok()?)) {
        Some(&size) if size != DYNAMIC => index(p, size),
        _ => Err(Unmodelled::at(p.ir, op)),
    }
}

pub fn rank(p: &mut Encoder, op: Op) -> Encoded {
    index(p, source_shape(p, op)?.len() as i64)
}

/// As [`regroup_bits`](super::bits::regroup_bits) does in a run.
pub fn regroup_bits(p: &mut Encoder, op: Op) -> Encoded {
    let t = p.t;
    let source = p.lanes(p.ir.operand(op, 0))?;
    let ty = p.ir.result_type(op);
    let count = Layout::lane_count(ty)? as u32;
    let (Some(from), Some(to)) = (p.ir.operand_type(op, 0).element().width(), ty.element().width()) else {
        return Err(Unmodelled::at(p.ir, op));
    };
    if count * to != source.len() as u32 * from {
        return Err(Unmodelled::at(p.ir, op));
    }
    let element = |index: u32| {
        let wanted = index * to..(index + 1) * to;
        let piece = |at: u32| {
            let lane = source[at as usize];
            let low = wanted.start.max(at * from);
            let end = wanted.end.min((at + 1) * from);
            Lane { bits: t.extract(lane.bits, low - at * from, end - low), ..lane }
        };
        let first = wanted.start / from;
        (first + 1..wanted.end.div_ceil(from)).map(piece).fold(piece(first), |low, high| Lane {
            bits: t.concat(high.bits, low.bits),
            poison: t.or(low.poison, high.poison),
        })
    };
    Ok(smallvec![(0..count).map(element).collect()])
}
