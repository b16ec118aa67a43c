//! `vector.contract`, and the pattern that it lends to arith's additions.

use crease_base::arith;
use crease_base::common::leeway::TakesInAddend;
use crease_base::prelude::*;
use crease_engine::eval::{Datum, Evaluated, Machine, each_index, fault, unsupported};
use smallvec::smallvec;

use crate::combining::{Combiner, Lane, verify_kind};
use crate::constraints::VECTOR_WITH_DIMENSIONS;
use crate::defects::arithmetic::{CONTRACT_ADD_FACTOR, CONTRACT_ADD_KIND};
use crate::dims::{Dim, dims, vector_of};
use crate::enums::{CombiningKind, ITERATOR_TYPE, KIND_OR_ADD_ATTR, REDUCTION};
use crate::maskable::{Maskable, outer_mask};
use crate::reduction::{accumulated, accumulator};

const INDEXING_MAPS: &str = "indexing_maps";
const ITERATOR_TYPES: &str = "iterator_types";

static ITERATOR_ARRAY_ATTR: AttrRule = AttrRule::new("an array of #vector.iterator_type", |types| {
    is_array_of(types, |iterator| ITERATOR_TYPE.accepts(iterator))
});

ops! {
    CONTRACT = OpDef::new("vector.contract", "Joins products of two vectors' elements into an accumulator.")
        .operands(&[one("lhs", &VECTOR_WITH_DIMENSIONS), one("rhs", &VECTOR_WITH_DIMENSIONS), one("acc", &ANY)])
        .results(&[one("result", &ANY)])
        .attrs(&[attr(INDEXING_MAPS, &ARRAY_ATTR), attr(ITERATOR_TYPES, &ITERATOR_ARRAY_ATTR), KIND_OR_ADD_ATTR])
        .pure()
        .custom(parse, print)
        .verify(verify)
        .interfaces(&[&Maskable { expected_mask, supports_passthru: false }, &TAKES_IN_ADDEND])
        .semantics(&Semantics::new(evaluate));
}

static TAKES_IN_ADDEND: TakesInAddend = TakesInAddend(|ir, result| contraction_from_zero(ir, result).is_some());

const ADDEND_AS_ACCUMULATOR: &str = "Makes what is added to a contraction its accumulator, where that was zero.";

pub const FOR_ADDI: ExternalPatterns = ExternalPatterns {
    to: |def| def == &arith::ADDI,
    rank: 1,
    patterns: &[Pattern::new("CanonicalizeContractAdd<AddIOp>", ADDEND_AS_ACCUMULATOR, absorb_addition)],
};

pub const FOR_ADDF: ExternalPatterns = ExternalPatterns {
    to: |def| def == &arith::ADDF,
    rank: 1,
    patterns: &[Pattern::new("CanonicalizeContractAdd<AddFOp>", ADDEND_AS_ACCUMULATOR, absorb_addition)],
};

fn parse(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    let start = p.span();
    let traits = p.attr()?;
    if !traits.is_dict() {
        return Err(problem!("syntax", "expected a dictionary of indexing maps and iterator types").at(start));
    }
    let lhs = p.operand()?;
    p.expect(",")?;
    let rhs = p.operand()?;
    p.expect(",")?;
    let acc = p.operand()?;
    // MLIR still reads the mask operands that the op once had, and refuses them later.
    let has_masks = p.eat(",") && !p.operand_list()?.is_empty();
    p.attr_dict(draft)?;
    p.expect(":")?;
    let types = p.type_list()?;
    p.expect("into")?;
    let result = p.ty()?;
    // MLIR passes over any further types.
    let [lhs_type, rhs_type, ..] = types[..] else { return Err(problem!("syntax", "each factor needs a type")) };
    draft.operands = p.resolve_each(&[lhs, rhs, acc], &[lhs_type, rhs_type, result])?;
    draft.results.push(result);
    draft.attrs.extend(traits.entries());
    parse_iterator_types(draft).map_err(|problem| problem.at(start))?;
    require!(!has_masks, "operand-count", "a contraction has three operands; a 'vector.mask' around it masks it");
    Ok(())
}

/// Turns the strings of custom syntax into enum attributes.
fn parse_iterator_types(draft: &mut Draft) -> Fallible {
    let entry = draft.attrs.iter_mut().find(|(name, value)| name.is(ITERATOR_TYPES) && value.as_array().is_some());
    let (_, types) = entry.ok_or_else(|| problem!("syntax", "expected an array '{ITERATOR_TYPES}'"))?;
    let mut iterators = Vec::new();
    for name in types.as_array().unwrap_or_default() {
        let Some(case) = name.as_str().and_then(|name| ITERATOR_TYPE.case_named(name)) else {
            return Err(problem!("iterator-type", "expected \"parallel\" or \"reduction\", found {name}"));
        };
        iterators.push(ITERATOR_TYPE.attr(case));
    }
    *types = Attr::array(iterators);
    Ok(())
}

fn print(p: &mut OpPrinter, op: Op) {
    let ir = p.ir;
    let names = iterator_types(ir, op).iter().map(|ty| Attr::string(ITERATOR_TYPE.spell(ty.as_case().unwrap_or(0))));
    let mut traits = ir.attrs(op).with_entry(ITERATOR_TYPES.into(), Some(Attr::array(names))).entries().to_vec();
    let has_fastmath = p.options.release.is_newer();
    let is_trait = |name: &str| CONTRACT.is_inherent(name) || has_fastmath && name == "fastmath";
    traits.retain(|(name, _)| is_trait(name));
    p.text(" ").dictionary(&traits);
    p.text(" ").values(&ir.operands(op)).attrs_where(op, " ", &|name, _| !is_trait(name));
    p.text(" : ").types_of(&[ir.operand(op, 0), ir.operand(op, 1)]).text(" into ").type_of(ir.result(op));
}

fn iterator_types(ir: &Ir, op: Op) -> &'static [Attr] {
    ir.attr(op, ITERATOR_TYPES).and_then(Attr::as_array).unwrap_or_default()
}

/// For each dimension of an operand, the loop that runs along it.
struct Indexing {
    lhs: Vec<usize>,
    rhs: Vec<usize>,
    acc: Vec<usize>,
    loop_count: usize,
}

impl Indexing {
    fn of(ir: &Ir, op: Op) -> Fallible<Indexing> {
        let maps = ir.attr(op, INDEXING_MAPS).and_then(Attr::as_array).unwrap_or_default();
        require!(maps.len() == 3, "indexing-maps", "a contraction needs 3 indexing maps, but has {}", maps.len());
        let loop_count = iterator_types(ir, op).len();
        let loops_along = |index: usize| -> Fallible<Vec<usize>> {
            let attr = maps[index];
            let map = attr.as_map().ok_or_else(|| problem!("indexing-maps", "{attr} is not an affine map"))?;
            require!(
                map.symbols == 0 && map.dims as usize == loop_count,
                "indexing-maps",
                "indexing map {index} must have no symbols and {}, one for each iterator type",
                counted(loop_count, "dim")
            );
            let ty = ir.operand_type(op, index);
            require!(
                map.results.len() == dims(ty).len(),
                "indexing-maps",
                "indexing map {index} has {}, but its operand is {ty}",
                counted(map.results.len(), "result")
            );
            require!(
                map.is_projected_permutation(false),
                "indexing-maps",
                "the results of indexing map {index} must be distinct dims"
            );
            Ok(map.dim_positions().unwrap_or_default().into_iter().map(|dim| dim as usize).collect())
        };
        Ok(Indexing { lhs: loops_along(0)?, rhs: loops_along(1)?, acc: loops_along(2)?, loop_count })
    }

    /// The size of each loop, from the sizes of the two factors, which must agree.
    fn bounds(&self, lhs: &[i64], rhs: &[i64]) -> Fallible<Vec<i64>> {
        let bound = |dim: usize| match (along(&self.lhs, lhs, dim), along(&self.rhs, rhs, dim)) {
            (Some(a), Some(b)) if a != b => {
                Err(problem!("shape", "d{dim} has size {a} in the first factor, but {b} in the second"))
            }
            (a, b) => a.or(b).ok_or_else(|| problem!("indexing-maps", "d{dim} indexes neither factor")),
        };
        (0..self.loop_count).map(bound).collect()
    }
}

/// Of an operand's sizes, the one that a loop runs along.
fn along(loops: &[usize], sizes: &[i64], dim: usize) -> Option<i64> {
    sizes.get(loops.iter().position(|&other| other == dim)?).copied()
}

fn project(point: &[i64], loops: &[usize]) -> Vec<i64> {
    loops.iter().map(|&dim| point[dim]).collect()
}

/// MLIR compares sizes only, and never whether they are scalable.
fn verify(ir: &Ir, op: Op) -> Fallible {
    let [lhs, rhs, acc] = [0, 1, 2].map(|index| ir.operand_type(op, index));
    let result = ir.result_type(op);
    let element = lhs.element();
    require!(element == rhs.element(), "element-type", "the factors {lhs} and {rhs} differ in element type");
    let acc_fits = if acc.is_vector() { acc == result } else { acc.element() == result };
    require!(acc_fits, "result-type", "the accumulator is {acc}, but the result is {result}");
    require!(!element.is_int() || element.is_signless_int(), "signless", "integer factors must be signless");
    let indexing = Indexing::of(ir, op)?;
    let iterators = iterator_types(ir, op);
    let is_contracted = |dim: &usize| {
        iterators[*dim].as_case() == Some(REDUCTION) && indexing.lhs.contains(dim) && indexing.rhs.contains(dim)
    };
    require!(indexing.lhs.iter().any(is_contracted), "contraction", "no reduction runs along both factors");
    let bounds = indexing.bounds(lhs.shape(), rhs.shape())?;
    if indexing.lhs.iter().chain(&indexing.rhs).all(is_contracted) {
        require!(!acc.is_vector(), "result-type", "all dimensions are contracted, so the result cannot be {result}");
    } else {
        let expected = project(&bounds, &indexing.acc);
        require!(
            acc.is_vector() && acc.shape() == expected,
            "result-type",
            "the result must be a vector of shape {}, but is {result}",
            shape::describe(&expected)
        );
    }
    verify_kind(ir, op, result.element())
}

/// One lane for each point of the loops. The verifier of `vector.mask` asks before the op itself is verified.
fn expected_mask(ir: &Ir, op: Op) -> Type {
    let maps = ir.attr(op, INDEXING_MAPS).and_then(Attr::as_array).unwrap_or_default();
    let [lhs, rhs] = [0, 1].map(|index| maps.get(index).and_then(|map| map.as_map()));
    let (Some(lhs), Some(rhs)) = (lhs, rhs) else { return Type::unknown() };
    let mut lanes = vec![Dim::fixed(DYNAMIC); lhs.dims as usize];
    // Where the factors disagree, MLIR goes by the second.
    for (index, map) in [lhs, rhs].into_iter().enumerate() {
        for (result, dim) in map.results.iter().zip(dims(ir.operand_type(op, index))) {
            match result.as_dim().and_then(|position| lanes.get_mut(position as usize)) {
                Some(lane) => *lane = dim,
                None => return Type::unknown(),
            }
        }
    }
    vector_of(&lanes, Type::i1())
}

/// The contraction that gives the value, if it starts from an `arith.constant` of zeros. -0.0 does not count.
fn contraction_from_zero(ir: &Ir, value: Value) -> Option<Op> {
    let contraction = ir.made_by(value, &CONTRACT)?;
    let acc = ir.operand(contraction, 2);
    ir.made_by(acc, &arith::CONSTANT)?;
    (ir.constant(acc)? == Attr::uniform_number(ir.ty(acc), 0)?).then_some(contraction)
}

fn absorb_addition(rw: &mut Rewriter, op: Op) -> Match {
    let (lhs, rhs) = arith::sides(rw, op);
    absorb(rw, op, lhs, rhs).or_else(|why| match contraction_from_zero(rw, rhs) {
        Some(_) => absorb(rw, op, rhs, lhs),
        None => Err(why),
    })
}

fn absorb(rw: &mut Rewriter, addition: Op, product: Value, addend: Value) -> Match {
    let contraction = contraction_from_zero(rw, product).ok_or("neither operand is a contraction into zeros")?;
    if CombiningKind::of(rw, contraction) != CombiningKind::Add {
        ensure!(!rw.avoids(&CONTRACT_ADD_KIND), "the contraction does not add its products");
    }
    let operands = rw.operands(contraction);
    let zero = rw.operand(contraction, 2);
    // MLIR maps the constant to the addend in a clone, which also replaces it as a factor.
    let is_factor = operands.iter().take(2).any(|&factor| factor == zero);
    ensure!(!is_factor || !rw.avoids(&CONTRACT_ADD_FACTOR), "the accumulator is also a factor");
    let mut mapping = Mapping::default();
    mapping.map(zero, addend);
    let copy = rw.clone_op(contraction, &mut mapping);
    rw.replace(addition, &[rw.result(copy)]);
    Ok(())
}

/// Extends a factor's element to the result's type, integers by their sign.
fn promote(element: &Datum, to: Type) -> Datum {
    match (element, to.float_format()) {
        (Datum::Number(Scalar::Float(number)), Some(format)) => number.in_format(format).into(),
        (Datum::Number(Scalar::Int(number)), None) => number.sext(to.width().unwrap_or(0)).into(),
        _ => Datum::Poison,
    }
}

fn evaluate(m: &mut Machine, op: Op) -> Evaluated {
    let ir = m.ir;
    let from = ir.operand_type(op, 0).element();
    let to = ir.result_type(op).element();
    if from != to && (from.is_float() != to.is_float() || from.width().is_none() || from.width() >= to.width()) {
        return Err(unsupported(format!("MLIR does not say how {from} is promoted to {to}")));
    }
    let indexing = Indexing::of(ir, op)?;
    let lhs = m.tensor(ir.operand(op, 0))?;
    let rhs = m.tensor(ir.operand(op, 1))?;
    let mut totals = accumulator(m, ir.operand(op, 2))?;
    let mask = outer_mask(m, op)?;
    let bounds = indexing.bounds(&lhs.shape, &rhs.shape)?;
    if totals.shape != project(&bounds, &indexing.acc) {
        return Err(fault("the accumulator is not scalable where the factors are"));
    }
    // Lowerings join the products in several orders, and some fuse each with its addition.
    let combiner = Combiner::of(m, op)?.fusible();
    let multiplier = Combiner::new(CombiningKind::Mul, to)?.fusible();
    each_index(&bounds, &mut |point| {
        m.burn(1)?;
        let total = totals.at_mut(&project(point, &indexing.acc))?;
        match Lane::at(mask.as_deref(), point)? {
            Lane::On => {
                let a = promote(lhs.at(&project(point, &indexing.lhs))?, to);
                let b = promote(rhs.at(&project(point, &indexing.rhs))?, to);
                let product = multiplier.combine(m, &a, &b)?;
                *total = combiner.combine(m, total, &product)?;
            }
            Lane::Off => {}
            Lane::Poison => *total = Datum::Poison,
        }
        Evaluated::Ok(())
    })?;
    combiner.finish(m, totals.elements_mut());
    Ok(smallvec![accumulated(totals, ir.result_type(op))])
}
