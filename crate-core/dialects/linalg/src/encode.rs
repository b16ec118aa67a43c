//! Structured ops on small static tensors, for the prover.

use crease_base::common::destination;
use crease_base::prelude::*;
use crease_engine::eval::Static;
use crease_engine::ir::affine::AffineMap;
use crease_engine::limits;
use crease_engine::prove::symbolic::{Symbolics, points};
use crease_engine::prove::{Encoded, Encoder, Lane, Symbolic, Unmodelled};

use super::preconditions::trip_counts;
use super::{generic, races, structured};

/// The structured op around a `linalg.index` has bound its result.
pub(super) fn index(p: &mut Encoder, op: Op) -> Encoded {
    p.all(&p.ir.results(op))
}

/// Which lanes of an operand an iteration takes. One that is no tensor is taken whole.
fn lanes_at(ty: Type, count: usize, map: &AffineMap, point: &[i64]) -> Option<std::ops::Range<usize>> {
    if !ty.is_tensor() {
        return Some(0..count);
    }
    let mut position = 0;
    for (subscript, &size) in map.results.iter().zip(ty.shape()) {
        let at = crease_base::common::indexing::value(subscript, map.dims, point, true).ok()??;
        position = position * size + (0..size).contains(&at).then_some(at)?;
    }
    (map.results.len() == ty.rank()).then_some(position as usize..position as usize + 1)
}

/// It gives up on an op whose parallel iterations share an element of an output.
pub(super) fn run_loops(p: &mut Encoder, op: Op) -> Encoded {
    let Encoder { ir, t, .. } = *p;
    let misfit = || Unmodelled::at(ir, op);
    let types = ir.operand_types(op);
    let inits = destination::init_range(ir, op);
    let mut operands = Vec::new();
    for operand in ir.operands(op) {
        operands.push(p.lanes(operand)?.to_vec());
    }
    let nest = structured::nest(ir, op).map_err(|_| misfit())?;
    let counts = trip_counts(ir, op, &nest, &Static(ir)).map_err(|_| misfit())?;
    let parallel = races::parallel_loops(&nest, &counts);
    let is_own = |init: usize| types[init].is_tensor() && races::tells_apart(&nest.maps[init], &parallel);
    if nest.maps.len() != operands.len() || !inits.clone().all(is_own) {
        return Err(misfit());
    }
    let counters: Vec<_> = ir.children(op).filter(|&inner| ir.is(inner, &generic::INDEX)).collect();
    for point in points(&counts, limits::PROOF_LANES).ok_or_else(misfit)? {
        let place = |index: usize| lanes_at(types[index], operands[index].len(), &nest.maps[index], &point);
        let places: Vec<_> = (0..operands.len()).map(place).collect::<Option<_>>().ok_or_else(misfit)?;
        for &counter in &counters {
            let at = point.get(ir.int_attr(counter, "dim").unwrap_or(0) as usize).ok_or_else(misfit)?;
            p.bind(&ir.results(counter), &[Lane::defined(t, t.int(64, *at)).into()])?;
        }
        let taken = operands.iter().zip(&places).map(|(lanes, place)| lanes[place.clone()].iter().copied().collect());
        let yielded = p.run_in_any_order(ir.region(op, 0), &taken.collect::<Symbolics>())?;
        for (init, element) in inits.clone().zip(yielded) {
            operands[init][places[init].start] = *element.first().ok_or_else(misfit)?;
        }
    }
    Ok(operands.drain(inits).map(Symbolic::from_iter).collect())
}
