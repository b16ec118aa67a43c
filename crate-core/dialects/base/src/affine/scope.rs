//! Which values may stand for a dimension or a symbol of a map.

use crease_engine::rewrite::effects::is_pure;
use crease_engine::verify::UNLESS_UNCHECKED;
use rustc_hash::FxHashSet;

use super::{APPLY, DELINEARIZE_INDEX, FOR, LINEARIZE_INDEX, PARALLEL};
use crate::prelude::*;
use crate::{memref, tensor};

/// The region whose top-level values are symbols.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    ir: &'a Ir,
    region: Option<Region>,
    /// Assumes the best of ops that Crease does not know.
    is_trusting: bool,
}

impl<'a> Scope<'a> {
    pub fn around(ir: &'a Ir, op: Op) -> Scope<'a> {
        Scope::innermost(ir, op, false)
    }

    /// Takes an op that Crease does not know for a scope too.
    pub fn at_best(ir: &'a Ir, op: Op) -> Scope<'a> {
        Scope::innermost(ir, op, true)
    }

    fn innermost(ir: &'a Ir, op: Op, is_trusting: bool) -> Scope<'a> {
        let is_scope = |parent: Op| ir.has(parent, Traits::AFFINE_SCOPE) || is_trusting && ir.is_unchecked(parent);
        let top = ir.ancestors(op).find(|&op| ir.parent(op).is_some_and(is_scope));
        Scope { ir, region: top.and_then(|top| ir.parent_region(top)), is_trusting }
    }

    /// The scope in which a value is judged when no user is at hand.
    pub fn of_value(ir: &'a Ir, value: Value) -> Scope<'a> {
        match ir.defining_op(value) {
            Some(op) => Scope::around(ir, op),
            None => Scope { ir, region: region_of(ir, value).filter(|_| is_top_level(ir, value)), is_trusting: false },
        }
    }

    pub fn is_symbol(self, value: Value) -> bool {
        let ir = self.ir;
        holds_throughout(ir, value, &|value| match ir.defining_op(value) {
            _ if self.is_given(value) => Some(Values::new()),
            Some(op) if is_dim_op(ir, op) => size_operands(ir, op),
            op => op.filter(|&op| is_pure(ir, op)).map(|op| ir.operands(op)),
        })
    }

    pub fn is_dim(self, value: Value) -> bool {
        let ir = self.ir;
        let is_affine = |op| [&APPLY, &DELINEARIZE_INDEX, &LINEARIZE_INDEX].contains(&ir.def(op));
        holds_throughout(ir, value, &|value| match ir.defining_op(value) {
            Some(op) if is_affine(op) && !self.is_given(value) => Some(ir.operands(op)),
            _ => (is_induction_variable(ir, value) || self.is_symbol(value)).then(Values::new),
        })
    }

    /// Whether it changes from one iteration of an affine loop to the next.
    pub fn is_dim_only(self, value: Value) -> bool {
        !self.is_symbol(value) && self.is_dim(value)
    }

    /// Whether the value is defined at the top of the scope, or outside it.
    fn is_given(self, value: Value) -> bool {
        let ir = self.ir;
        let home = region_of(ir, value);
        let outer =
            |&region: &Region| ir.parent_region(ir.region_parent(region).filter(|&op| !ir.has(op, Traits::ISOLATED))?);
        let mut makers = ir.defining_op(value).into_iter().chain(home.and_then(|home| ir.region_parent(home)));
        std::iter::successors(self.region, outer).any(|region| Some(region) == home)
            || (self.is_trusting && makers.any(|op| ir.is_unchecked(op)))
    }
}

/// Whether `needs` accepts an index value, and all the values that it names in turn.
fn holds_throughout(ir: &Ir, value: Value, needs: &dyn Fn(Value) -> Option<Values>) -> bool {
    let mut pending = Values::from_elem(value, 1);
    let mut seen = FxHashSet::default();
    while let Some(value) = pending.pop() {
        let Some(needed) = ir.ty(value).is_index().then(|| needs(value)).flatten() else { return false };
        pending.extend(needed.into_iter().filter(|&value| seen.insert(value)));
    }
    true
}

fn region_of(ir: &Ir, value: Value) -> Option<Region> {
    ir.block_region(ir.defining_block(value)?)
}

fn is_top_level(ir: &Ir, value: Value) -> bool {
    let holder = ir.defining_block(value).and_then(|block| ir.block_parent(block));
    holder.is_some_and(|holder| ir.has(holder, Traits::AFFINE_SCOPE))
}

/// The `affine.for` that counts with this value.
pub fn loop_of(ir: &Ir, value: Value) -> Option<Op> {
    ir.block_parent(ir.argument_of(value)?).filter(|&op| ir.is(op, &FOR) && ir.position(value) == 0)
}

fn is_induction_variable(ir: &Ir, value: Value) -> bool {
    let holder = ir.argument_of(value).and_then(|block| ir.block_parent(block));
    loop_of(ir, value).is_some() || holder.is_some_and(|op| ir.is(op, &PARALLEL))
}

/// An op interface, like MLIR's `ShapedDimOpInterface`: the op gives its first operand's size at its second.
struct ShapedDim;

/// An op interface: a dynamic size of the op's result is a symbol if the operand that gives it is one.
struct DynamicSizes {
    slot: &'static str,
}

pub static EXTERNAL_MODELS: &[ExternalModel] = &[
    ExternalModel { op: &memref::DIM, interface: &ShapedDim },
    ExternalModel { op: &tensor::DIM, interface: &ShapedDim },
    ExternalModel { op: &memref::ALLOC, interface: &DynamicSizes { slot: "dynamicSizes" } },
    ExternalModel { op: &memref::VIEW, interface: &DynamicSizes { slot: "sizes" } },
    ExternalModel { op: &memref::SUBVIEW, interface: &DynamicSizes { slot: "sizes" } },
];

fn is_dim_op(ir: &Ir, op: Op) -> bool {
    ir.def(op).interface::<ShapedDim>().is_some()
}

/// The values that must be symbols for the result of a `dim` op to be one. `None` if it never is.
fn size_operands(ir: &Ir, dim: Op) -> Option<Values> {
    let mut shaped = ir.operand(dim, 0);
    if is_top_level(ir, shaped) {
        return Some(Values::new());
    }
    let index = usize::try_from(ir.constant_int(ir.operand(dim, 1))?).ok()?;
    let mut seen = FxHashSet::default();
    while let Some(cast) = ir.made_by(shaped, &memref::CAST).filter(|&cast| seen.insert(cast)) {
        shaped = Some(ir.operand(cast, 0)).filter(|&source| ir.ty(source).is_ranked())?;
    }
    let maker = ir.defining_op(shaped)?;
    let sizes = ir.group(maker, ir.def(maker).interface::<DynamicSizes>()?.slot);
    let shape = ir.ty(shaped).shape();
    if *shape.get(index)? != DYNAMIC {
        return Some(Values::new());
    }
    let size = sizes.get(shape[..index].iter().filter(|&&size| size == DYNAMIC).count())?;
    Some(Values::from_elem(*size, 1))
}

/// Checks that the first `dims` operands are valid dimensions, and the others valid symbols.
pub fn verify_roles(ir: &Ir, op: Op, operands: &[Value], dims: u32) -> Fallible {
    let strict = Scope::around(ir, op);
    for (index, &value) in operands.iter().enumerate() {
        let is_dim = index < dims as usize;
        let fits = |scope: Scope| if is_dim { scope.is_dim(value) } else { scope.is_symbol(value) };
        if fits(strict) {
            continue;
        }
        let code = if fits(Scope::at_best(ir, op)) { UNLESS_UNCHECKED } else { "affine-operand" };
        let (role, sources) = match is_dim {
            true => ("dimension", "a symbol, the index of an affine loop, or an affine function of those"),
            false => ("symbol", "defined at the top of the function, or computed from such values without effects"),
        };
        let problem = problem!(code, "input #{index} of the map stands for a {role}, so it must be {sources}");
        return Err(problem.note(ir.value_span(value), "it is defined here"));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common::preconditions::ResultSizes;

    #[test]
    fn one_lookup_finds_attached_interfaces_and_an_ops_own() {
        crate::register_for_tests();
        assert_eq!(memref::ALLOC.interface::<DynamicSizes>().unwrap().slot, "dynamicSizes");
        assert_eq!(memref::VIEW.interface::<DynamicSizes>().unwrap().slot, "sizes");
        assert!(memref::ALLOC.interface::<ResultSizes>().is_some());
        assert!(memref::ALLOC.interface::<ShapedDim>().is_none());
        assert!(tensor::DIM.interface::<ShapedDim>().is_some());
        assert!(UNREGISTERED.interface::<ShapedDim>().is_none());
    }
}
