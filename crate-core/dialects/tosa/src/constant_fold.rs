//! `tosa-layerwise-constant-fold`: folds of whole constant tensors, with TOSA's canonicalization patterns.

use std::sync::OnceLock;

use crease_base::common::elementwise::apply_kernel;
use crease_base::common::kernel::Site;
use crease_base::prelude::*;
use crease_engine::ir::Dense;
use crease_engine::ir::sparse::densified;
use crease_engine::limits::REDUCED_ELEMENTS;
use crease_engine::rewrite::greedy::{Greedy, Simplification};

use super::checks::axis_index;
use super::data::{CONST, constant};
use super::defects::{OPAQUE_ELEMENTS, SIGNED_ORDER, UNRANKED_FOLD};
use super::elementwise::RECIPROCAL;
use super::reduce::{REDUCE_ALL, REDUCE_ANY, REDUCE_MAX, REDUCE_MIN, REDUCE_PRODUCT, REDUCE_SUM};
use super::transpose::{TRANSPOSE, permutation};

const AGGRESSIVE: &str = "aggressive-reduce-constant";

pub static LAYERWISE_CONSTANT_FOLD: Pass = Pass {
    name: "tosa-layerwise-constant-fold",
    title: "TosaLayerwiseConstantFoldPass",
    summary: "Computes transposes, reciprocals and reductions of constants, and canonicalizes TOSA ops.",
    traits: PassTraits::empty(),
    anchor: Some("func.func"),
    options: &[PassOption::flag(AGGRESSIVE, false)],
    run,
};

macro_rules! reductions {
    ($($def:ident $name:literal;)*) => {[$((
        &$def,
        [
            Pattern::new(concat!("ReduceConstantOptimization<", $name, ">"), REDUCE_SUMMARY, reduce_unshared),
            Pattern::new(concat!("ReduceConstantOptimization<", $name, ">"), REDUCE_SUMMARY, reduce),
        ],
    )),*]};
}

const REDUCE_SUMMARY: &str = "Computes the reduction of an integer constant.";

/// Each op's pattern, without and with [`AGGRESSIVE`].
static REDUCTIONS: [(&OpDef, [Pattern; 2]); 6] = reductions! {
    REDUCE_ALL "ReduceAllOp";
    REDUCE_ANY "ReduceAnyOp";
    REDUCE_MAX "ReduceMaxOp";
    REDUCE_MIN "ReduceMinOp";
    REDUCE_PRODUCT "ReduceProductOp";
    REDUCE_SUM "ReduceSumOp";
};

static OTHERS: [(&OpDef, Pattern); 2] = [
    (&RECIPROCAL, Pattern::new("TosaFoldConstantReciprocal", "Computes the reciprocals of a constant.", reciprocal)),
    (&TRANSPOSE, Pattern::new("TosaFoldConstantTranspose", "Transposes a constant that has no other use.", transpose)),
];

fn patterns(def: &'static OpDef, is_aggressive: bool) -> &'static [&'static Pattern] {
    type Table = Vec<(&'static OpDef, Vec<&'static Pattern>)>;
    static TABLES: [OnceLock<Table>; 2] = [OnceLock::new(), OnceLock::new()];
    let mode = usize::from(is_aggressive);
    let table = TABLES[mode].get_or_init(|| {
        let of = |def: &'static OpDef| {
            let folds = REDUCTIONS
                .iter()
                .map(|(def, both)| (*def, &both[mode]))
                .chain(OTHERS.iter().map(|(def, fold)| (*def, fold)));
            (def, folds.filter(|fold| fold.0 == def).map(|fold| fold.1).chain(def.patterns).collect::<Vec<_>>())
        };
        super::DIALECT.ops.iter().copied().flatten().map(|&def| of(def)).filter(|entry| !entry.1.is_empty()).collect()
    });
    table.iter().find(|entry| entry.0 == def).map_or(&[], |entry| &entry.1)
}

fn run(rw: &mut Rewriter, function: Op, options: &PassOptions) -> Fallible {
    let is_aggressive = options.flag(AGGRESSIVE).unwrap_or(false);
    let greedy = Greedy {
        top_down: false,
        simplification: Simplification::Aggressive,
        max_iterations: Some(10),
        max_rewrites: None,
        patterns: &|def| patterns(def, is_aggressive),
    };
    require!(greedy.run(rw, function) || rw.is_halted(), "no-convergence", "the folds were not done after 10 rounds");
    Ok(())
}

fn tosa_constant(ir: &Ir, op: Op) -> Match<Attr> {
    ir.made_by(ir.operand(op, 0), &CONST)
        .and_then(|constant| ir.attr(constant, "values"))
        .ok_or("the input is not a 'tosa.const'")
}

fn reciprocal(rw: &mut Rewriter, op: Op) -> Match {
    let values = tosa_constant(rw, op)?;
    let literal = values
        .as_dense()
        .filter(|literal| literal.ty().element().is_float())
        .ok_or("it is not a dense literal of floats")?;
    ensure!(literal.is_splat() || rw.has_one_use(rw.operand(op, 0)), "the constant has other uses");
    let folded = apply_kernel(&RECIPROCAL, &Site::giving(literal.ty()), literal.ty(), &[values])
        .ok_or_else(|| rw.past_limit(Limit::ConstantBytes))?;
    rw.replace_with(op, constant(folded, literal.ty()));
    Ok(())
}

/// The elements of a literal with its dimensions in another order.
pub fn transposed(literal: &Dense, order: &[usize]) -> Vec<u8> {
    if literal.stored() <= 1 {
        return literal.bytes().into();
    }
    let shape = literal.ty().shape();
    let size = Dense::element_size(literal.ty());
    let stride = |dim: usize| shape[dim + 1..].iter().product::<i64>() as usize * size;
    let moving: Vec<_> =
        order.iter().filter(|&&dim| shape[dim] > 1).map(|&dim| (shape[dim] as usize, stride(dim))).collect();
    let mut bytes = Vec::with_capacity(literal.bytes().len());
    let mut position = vec![0; moving.len()];
    let mut offset = 0;
    for _ in 0..literal.stored() {
        bytes.extend_from_slice(&literal.bytes()[offset..offset + size]);
        for (index, &(extent, stride)) in position.iter_mut().zip(&moving).rev() {
            (*index, offset) = (*index + 1, offset + stride);
            if *index < extent {
                break;
            }
            (*index, offset) = (0, offset - extent * stride);
        }
    }
    bytes
}

fn transpose(rw: &mut Rewriter, op: Op) -> Match {
    let result = rw.result_type(op);
    let element = rw.result_type(op).element();
    let values = rw.operand_constant(op, 0).ok_or("the input is not a constant")?;
    ensure!(rw.has_one_use(rw.operand(op, 0)), "the constant has other uses");
    let resource = rw.resource_literal(values);
    let literal = resource.unwrap_or(values).as_dense().ok_or("the elements of the constant are not at hand")?;
    let is_supported = match (resource, element.width()) {
        (Some(_), Some(8 | 16 | 32 | 64)) => element.is_int() || element.float_format() == Some(FloatFormat::F32),
        (None, Some(width)) => element.is_float() || [1, 8, 16, 32, 64].contains(&width) && element.is_i(width),
        _ => false,
    };
    ensure!(is_supported && literal.ty() == rw.operand_type(op, 0), "MLIR does not transpose elements of this type");
    if !result.is_ranked() {
        return Err(rw.crash(&UNRANKED_FOLD, "it builds a constant for an unranked result"));
    }
    let order = permutation(rw, op).map_err(|_| "'perms' is not a permutation")?;
    let fits = !result.has_static_shape() || result.element_count() == literal.ty().element_count();
    ensure!(fits && literal.ty().element() == element, "the result's type does not fit the constant");
    rw.replace_with(op, constant(Attr::dense(result, transposed(&literal, &order)), result));
    Ok(())
}

fn reduce_unshared(rw: &mut Rewriter, op: Op) -> Match {
    tosa_constant(rw, op)?;
    ensure!(rw.has_one_use(rw.operand(op, 0)), "the constant has other uses");
    reduce(rw, op)
}

fn combiner(def: &OpDef, is_signed: bool) -> fn(&Int, &Int) -> Int {
    let extremes: [fn(&Int, &Int) -> Int; 2] = if is_signed { [Int::smax, Int::smin] } else { [Int::umax, Int::umin] };
    let all = [Int::and, Int::or, extremes[0], extremes[1], Int::mul, Int::add];
    REDUCTIONS.iter().zip(all).find(|(entry, _)| entry.0 == def).map_or(Int::add, |(_, combine)| combine)
}

fn reduced(literal: &Dense, axis: usize, result: Type, combine: fn(&Int, &Int) -> Int) -> Option<Attr> {
    let shape = literal.ty().shape();
    let length = *shape.get(axis)? as u64;
    let inner = shape::element_count(&shape[axis + 1..])? as u64;
    let count = if literal.is_splat() { 1 } else { literal.stored() as u64 / length.max(1) };
    let along = |index: u64| {
        let at = |step: u64| literal.scalar((index / inner * length + step) * inner + index % inner)?.as_int().cloned();
        (1..length).try_fold(at(0)?, |total, step| Some(combine(&total, &at(step)?))).map(Scalar::Int)
    };
    Some(Attr::dense_scalars(result, (0..count).map(along).collect::<Option<Vec<_>>>()?))
}

fn reduce(rw: &mut Rewriter, op: Op) -> Match {
    let values = tosa_constant(rw, op)?;
    let result = rw.result_type(op);
    let axis = axis_index(rw, op);
    ensure!(result.has_static_shape(), "the result has no static shape");
    ensure!(values.ty().is_some_and(|ty| ty.element().is_int()), "the constant is not a literal of integers");
    if matches!(values.kind(), AttrKind::DenseResource(..)) || !result.element().is_int() {
        return Err(rw.crash(&OPAQUE_ELEMENTS, "it takes a resource or a quantized constant for plain integers"));
    }
    let count = values.ty().and_then(Type::element_count).filter(|&count| count > 0).ok_or("the constant is empty")?;
    ensure!(count as u64 <= REDUCED_ELEMENTS, rw.past_limit(Limit::ReducedElements));
    let literal = densified(values).filter(|literal| literal.ty().element() == result.element());
    let literal = literal.ok_or("the elements of the constant cannot be read")?;
    ensure!(
        result.element_count() == count.checked_div(literal.ty().dim(axis)),
        "the result's type does not fit the constant"
    );
    let ty = Type::tensor(result.shape(), result.element());
    let compute =
        |is_signed| reduced(&literal, axis, ty, combiner(rw.def(op), is_signed)).ok_or("there is no such axis");
    let signed = compute(true)?;
    let right = if ty.element().is_unsigned_int() { compute(false)? } else { signed };
    let folded = if right != signed && rw.avoids(&SIGNED_ORDER) { right } else { signed };
    rw.replace_with(op, constant(folded, ty));
    Ok(())
}
