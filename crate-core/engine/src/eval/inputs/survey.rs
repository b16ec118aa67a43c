//! What the text of a function tells of the inputs that matter to it: its constants, its sizes and its blocks.

use rustc_hash::FxHashSet;

use crate::ir::affine::{AffineExpr, AffineOp};
use crate::ir::{Attr, Block, Ir, Op, Scalar};

const MOST_CONSTANTS: usize = 128;
/// Each function of a module is surveyed, so none may take time in proportion to the module.
const MOST_SYMBOLS: usize = 64;
/// Only the first numbers of a longer list are taken.
const MOST_OF_A_LIST: usize = 8;
/// A larger constant is not taken for the size of a tile.
const LARGEST_TILE: i64 = 256;

#[derive(Default)]
pub(super) struct Survey {
    pub ints: Vec<i64>,
    pub floats: Vec<f64>,
    /// The static sizes of its values.
    pub sizes: Vec<i64>,
    /// The most elements that one iteration of a loop may take along one dimension.
    pub tile: i64,
}

/// The ops of a function and of the first symbols that it refers to, directly or not.
fn ops_in_reach(ir: &Ir, function: Op) -> Vec<Op> {
    let mut seen = FxHashSet::default();
    let mut ops = ir.pre_order(function);
    let mut next = 0;
    while let Some(&op) = ops.get(next) {
        for symbol in ir.references(op) {
            if seen.len() < MOST_SYMBOLS
                && seen.insert(symbol)
                && let Some(target) = ir.resolve_symbol(op, symbol)
                && target != function
            {
                ops.extend(ir.pre_order(target));
            }
        }
        next += 1;
    }
    ops
}

/// The blocks that a call of the function may or may not enter.
pub(super) fn inner_blocks(ir: &Ir, function: Op) -> Vec<Block> {
    let blocks = ops_in_reach(ir, function).into_iter().flat_map(|op| ir.child_blocks(op));
    blocks.filter(|&block| block != ir.body(function)).collect()
}

fn note<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if list.len() < MOST_CONSTANTS && !list.contains(&item) {
        list.push(item);
    }
}

impl Survey {
    pub fn add(&mut self, ir: &Ir, function: Op) {
        for op in ops_in_reach(ir, function) {
            for &(_, attr) in ir.attrs(op).entries() {
                self.add_attr(attr);
            }
            let ty = ir.result_type(op);
            let arguments = ir.types(&ir.args(ir.body(op)));
            for &size in arguments.iter().chain([&ty]).flat_map(|ty| ty.shape()).filter(|&&size| size > 0) {
                note(&mut self.sizes, size);
            }
            if ty.is_vector() {
                ty.shape().iter().for_each(|&size| self.add_tile(size));
            }
        }
    }

    fn add_attr(&mut self, attr: Attr) {
        let mut numbers = Vec::from_iter(attr.as_uniform());
        if let Some(dense) = attr.as_dense() {
            numbers.extend(dense.stored_scalars().take(MOST_OF_A_LIST));
        }
        for number in numbers {
            match number {
                Scalar::Int(number) => note(&mut self.ints, number.to_i64()),
                Scalar::Float(number) if number.is_nan() => {}
                Scalar::Float(number) => note(&mut self.floats, number.to_f64()),
            }
        }
        if let Some(step) = attr.as_i64().filter(|_| attr.ty().is_some_and(|ty| ty.is_index())) {
            self.add_tile(step);
        }
        for &number in attr.as_ints().unwrap_or_default().iter().take(MOST_OF_A_LIST) {
            note(&mut self.ints, number);
        }
        let results = attr.as_map().map_or(&[][..], |map| &map.results[..]);
        results.iter().for_each(|expr| self.add_expr(expr));
    }

    fn add_expr(&mut self, expr: &AffineExpr) {
        if let Some(number) = expr.as_constant() {
            note(&mut self.ints, number);
            self.add_tile(number.saturating_abs());
        }
        let kinds = [AffineOp::Add, AffineOp::Mul, AffineOp::Mod, AffineOp::FloorDiv, AffineOp::CeilDiv];
        if let Some((lhs, rhs)) = kinds.into_iter().find_map(|kind| expr.as_binary(kind)) {
            self.add_expr(lhs);
            self.add_expr(rhs);
        }
    }

    fn add_tile(&mut self, size: i64) {
        if size <= LARGEST_TILE {
            self.tile = self.tile.max(size);
        }
    }
}
