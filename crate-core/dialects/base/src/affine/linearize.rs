//! `affine.linearize_index`.

use crease_engine::ir::affine::{AffineExpr, AffineMap};

use super::application::Application;
use super::basis::{self, Basis, DYNAMIC_SIZES, STATIC_SIZES};
use super::delinearize::{basis_of, split};
use super::{DELINEARIZE_INDEX, builders, defects, evaluate};
use crate::arith;
use crate::prelude::*;

/// Generic syntax shows it as a unit attribute when it is set, and as `false` when it is not.
static DISJOINT_ATTR: AttrRule =
    AttrRule::new("a unit attribute, true or false", |attr| attr.is_unit() || attr.as_bool().is_some());

ops! {
    LINEARIZE_INDEX = OpDef::new("affine.linearize_index", "Joins coordinates in a grid of given sizes into one index.")
        .operands(&[variadic("multi_index", &INDEX), DYNAMIC_SIZES])
        .results(&[one("linear_index", &INDEX)])
        .attrs(&[STATIC_SIZES, attr("disjoint", &DISJOINT_ATTR).default(|| Attr::bool(false))])
        .pure()
        .custom(parse, print)
        .verify(|ir, op| basis::verify(ir, op, ir.group_range(op, "multi_index").len()))
        .fold("Makes constant sizes static, joins constant coordinates, and drops a join of one coordinate.", fold)
        .patterns(&[
            Pattern::new(
                "CancelLinearizeOfDelinearizePortion",
                "Merges neighbouring coordinates that a delinearize_index split by the same sizes.",
                cancel_spans,
            ),
            Pattern::new("DropLinearizeLeadingZero", "Drops an outermost coordinate that is 0.", drop_leading_zero),
            Pattern::new(
                "DropLinearizeUnitComponentsIfDisjointOrZero",
                "Drops each coordinate whose size is 1, if it is known to be 0.",
                drop_units,
            ),
        ])
        .semantics(&Semantics::new(evaluate::linearize).encoding(super::encode::linearize));
}

#[derive(Clone, Copy)]
pub(super) struct Part {
    pub index: Value,
    pub size: Option<Mixed>,
}

/// What a `linearize_index` joins.
pub(super) struct Joined {
    pub parts: Vec<Part>,
    /// Each coordinate is promised to be below its size.
    pub is_disjoint: bool,
}

impl Joined {
    pub fn of(ir: &Ir, op: Op) -> Match<Joined> {
        let indices = ir.group(op, "multi_index");
        let parts = basis::padded(ir, op, indices.len())?.into_iter().zip(indices);
        Ok(Joined {
            parts: parts.map(|(size, index)| Part { index, size }).collect(),
            is_disjoint: ir.flag(op, "disjoint"),
        })
    }

    pub fn draft(&self) -> Draft {
        let (indices, sizes): (Values, Basis) = self.parts.iter().map(|part| (part.index, part.size)).unzip();
        basis::with_basis(LINEARIZE_INDEX.draft().group(&indices), &sizes)
            .attr("disjoint", self.is_disjoint.then(Attr::unit))
    }
}

fn parse(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    draft.set_attr("disjoint", p.eat("disjoint").then(Attr::unit));
    let indices = p.delimited("[]", OpParser::operand)?;
    draft.push_group(&p.resolve_all(&indices, Type::index())?);
    p.expect("by")?;
    basis::parse(p, draft)?;
    draft.results.push(p.type_that("index", Type::is_index)?);
    Ok(())
}

pub(super) fn print(p: &mut OpPrinter, op: Op) {
    let ir = p.ir;
    p.text(if ir.flag(op, "disjoint") { " disjoint [" } else { " [" }).values(&ir.group(op, "multi_index"));
    basis::print(p.text("] by "), op);
}

fn fold(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    if let Some(folded) = basis::fold(rw, op) {
        return Some(folded);
    }
    let indices = rw.group(op, "multi_index");
    if let [only] = indices[..] {
        return Some(only.into());
    }
    let sizes = basis::static_sizes(rw, op)?;
    let mut sum = 0i64;
    let mut stride = 1i64;
    for (index, size) in basis::numbers(rw, &indices)?.into_iter().rev().zip(sizes.chain([1])) {
        (sum, stride) = (sum.wrapping_add(index.wrapping_mul(stride)), stride.wrapping_mul(size));
    }
    Some(Attr::index(sum).into())
}

fn drop_leading_zero(rw: &mut Rewriter, op: Op) -> Match {
    let mut joined = Joined::of(rw, op)?;
    let first = joined.parts.first().map(|part| part.index).filter(|&index| rw.constant_int(index) == Some(0));
    let zero = first.ok_or("the first coordinate is not the constant 0")?;
    joined.parts.remove(0);
    if joined.parts.is_empty() {
        rw.replace(op, &[zero]);
    } else {
        rw.replace_with(op, joined.draft());
    }
    Ok(())
}

fn drop_units(rw: &mut Rewriter, op: Op) -> Match {
    let mut joined = Joined::of(rw, op)?;
    let count = joined.parts.len();
    let is_disjoint = joined.is_disjoint;
    joined
        .parts
        .retain(|part| !(basis::is_unit(rw, part.size) && (is_disjoint || rw.constant_int(part.index) == Some(0))));
    ensure!(joined.parts.len() < count, "no coordinate of size 1 is known to be 0");
    rw.replace_with(op, if joined.parts.is_empty() { arith::index_constant(0) } else { joined.draft() });
    Ok(())
}

/// Coordinates that are consecutive results of one `delinearize_index`.
struct DelinearizedSpan {
    source: Op,
    sizes: Basis,
    /// Which result comes first.
    first: usize,
    length: usize,
}

impl DelinearizedSpan {
    /// The span of two or more that starts at a coordinate.
    fn at(ir: &Ir, joined: &Joined, start: usize) -> Option<DelinearizedSpan> {
        let (head, tail) = joined.parts[start..].split_first()?;
        let source = ir.made_by(head.index, &DELINEARIZE_INDEX)?;
        let first = ir.position(head.index);
        let sizes = basis_of(ir, source).ok()?;
        // An outermost size does not affect the value, and `disjoint` vouches for one that is left out.
        let is_size_moot = first == 0 && (start == 0 || (joined.is_disjoint && sizes[0].is_none()));
        let continues =
            |&(part, result): &(&Part, usize)| part.index == ir.result_at(source, result) && part.size == sizes[result];
        let length = 1 + tail.iter().zip(first + 1..sizes.len()).take_while(continues).count();
        (length > 1 && (is_size_moot || sizes[first] == head.size)).then_some(DelinearizedSpan {
            source,
            sizes,
            first,
            length,
        })
    }

    /// Whether merging would give the source an outermost size that nothing promised of its index.
    fn invents_bound(&self, ir: &Ir, join: Op, head: Part) -> bool {
        let is_new = self.first == 0
            && self.length < self.sizes.len()
            && head.size.is_some_and(|size| Some(size) != self.sizes[0]);
        let is_sole_user = || ir.results(self.source).into_iter().all(|part| ir.users(part).all(|user| user == join));
        is_new && !(ir.flag(join, "disjoint") && is_sole_user())
    }

    /// The one coordinate that stands for `parts`, and new values for the source's results unless it is bypassed.
    fn merge(mut self, rw: &mut Rewriter, parts: &[Part]) -> (Part, Option<Values>) {
        rw.insert_at(rw.before(self.source));
        let merged: Basis = parts.iter().map(|part| part.size).collect();
        let whole = rw.operand(self.source, 0);
        let size = product(rw, &merged);
        if self.length == self.sizes.len() {
            return (Part { index: whole, size }, None);
        }
        rw.locate_at(self.source);
        self.sizes.splice(self.first..self.first + self.length, [size]);
        let mut results = split(rw, whole, &self.sizes);
        let index = results.remove(self.first);
        results.insert_many(self.first, split(rw, index, &merged));
        (Part { index, size }, Some(results))
    }
}

/// `None` if a size is left out.
fn product(rw: &mut Rewriter, sizes: &[Option<Mixed>]) -> Option<Mixed> {
    let mut product = AffineExpr::constant(1);
    let mut symbols = Values::new();
    for &size in sizes {
        let constant = rw.constant_int(size?);
        product = product * constant.map_or(AffineExpr::symbol(symbols.len() as u32), AffineExpr::constant);
        symbols.extend(size?.value().filter(|_| constant.is_none()));
    }
    Some(match product.as_constant() {
        Some(constant) => Mixed::index(constant),
        None => rw
            .value(builders::apply(&Application {
                map: AffineMap::new(0, symbols.len() as u32, vec![product]),
                operands: symbols,
            }))
            .into(),
    })
}

fn cancel_spans(rw: &mut Rewriter, op: Op) -> Match {
    let joined = Joined::of(rw, op)?;
    ensure!(joined.parts.len() < AffineExpr::MAX_DEPTH as usize, rw.past_limit(Limit::AffineSize));
    let mut parts = Vec::new();
    let mut sources = Vec::<(Op, Option<Values>)>::new();
    let mut start = 0;
    while let Some(&part) = joined.parts.get(start) {
        let span = DelinearizedSpan::at(rw, &joined, start)
            .filter(|span| sources.iter().all(|source| source.0 != span.source));
        let invents_bound = span.as_ref().is_some_and(|span| span.invents_bound(rw, op, part));
        ensure!(
            !(invents_bound && rw.avoids(&defects::INVENTED_BOUND)),
            "the index need not lie within the merged size"
        );
        let length = span.as_ref().map_or(1, |span| span.length);
        parts.push(span.map_or(part, |span| {
            let source = span.source;
            let (part, results) = span.merge(rw, &joined.parts[start..start + length]);
            sources.push((source, results));
            rw.locate_at(op);
            part
        }));
        start += length;
    }
    ensure!(!sources.is_empty(), "no neighbouring coordinates come from one delinearize_index with the same sizes");
    rw.may_break(&defects::MERGED_SIZE);
    rw.insert_at(rw.before(op));
    rw.replace_with(op, Joined { parts, ..joined }.draft());
    for (source, results) in sources {
        results.into_iter().for_each(|results| rw.replace(source, &results));
    }
    Ok(())
}
