//! Affine expressions, maps and integer sets.

use rustc_hash::FxHashMap;

use super::AttrParser;
use crate::ir::Attr;
use crate::ir::affine::{AffineExpr, AffineMap, AffineOp, IntegerSet};
use crate::problem::{Fallible, Span, problem, suggestion};
use crate::syntax::TokenKind;

type Leaf<'l, 'a> = dyn FnMut(&mut AttrParser<'a>) -> Fallible<Option<AffineExpr>> + 'l;

/// The `(i, j)[n]` of a map or set.
#[derive(Default)]
struct Inputs<'a> {
    dims: u32,
    symbols: u32,
    named: FxHashMap<&'a str, AffineExpr>,
}

impl<'a> AttrParser<'a> {
    pub(super) fn affine_attr(&mut self) -> Fallible<Attr> {
        let is_map = self.at("affine_map");
        self.open_angle()?;
        let attr = if is_map { Attr::map(self.affine_map()?) } else { Attr::set(self.integer_set()?) };
        self.expect(">")?;
        Ok(attr)
    }

    /// `(d0)[s0] -> (…)`, without `affine_map<…>`.
    pub fn affine_map(&mut self) -> Fallible<AffineMap> {
        let inputs = self.affine_inputs()?;
        self.expect("->")?;
        let results = self.delimited("()", |p| p.expr_over(&inputs))?;
        Ok(AffineMap::new(inputs.dims, inputs.symbols, results))
    }

    fn integer_set(&mut self) -> Fallible<IntegerSet> {
        let inputs = self.affine_inputs()?;
        self.expect(":")?;
        let mut constraints = self.delimited("()", |p| p.constraint(&inputs))?;
        // MLIR gives a set without constraints one that always holds: `(d0) : ()` is printed as `(d0) : (0 == 0)`.
        if constraints.is_empty() {
            constraints.push((AffineExpr::constant(0), true));
        }
        Ok(IntegerSet { dims: inputs.dims, symbols: inputs.symbols, constraints })
    }

    fn constraint(&mut self, inputs: &Inputs) -> Fallible<(AffineExpr, bool)> {
        let lhs = self.expr_over(inputs)?;
        let span = self.span();
        // To MLIR's lexer a relation is two tokens, so `d0 > = 0` parses too.
        let relation = match self.eat_one_of(&[">", "<", "="]) {
            Some(relation) if self.eat("=") => relation,
            _ => return Err(self.unexpected("'>=', '<=' or '=='")),
        };
        let rhs = self.expr_over(inputs)?;
        // A constraint is stored as a comparison with zero: `d0 <= 4` is `-d0 + 4 >= 0`.
        let difference = if relation == "<" { rhs - lhs } else { lhs - rhs };
        let is_equality = relation == "=";
        Ok((bounded(difference, span)?, is_equality))
    }

    fn affine_inputs(&mut self) -> Fallible<Inputs<'a>> {
        let mut named = FxHashMap::default();
        let mut declare = |p: &mut Self, brackets, input: fn(u32) -> AffineExpr| {
            let mut count = 0;
            p.delimited(brackets, |p| {
                let name = p.take(TokenKind::Word).ok_or_else(|| p.missing("a name such as 'd0'"))?;
                count += 1;
                match named.insert(name, input(count - 1)) {
                    Some(_) => Err(problem!("affine-name", "'{name}' is declared twice").at(p.previous)),
                    None => Ok(()),
                }
            })?;
            Fallible::Ok(count)
        };
        let dims = declare(self, "()", AffineExpr::dim)?;
        let symbols = if self.at("[") { declare(self, "[]", AffineExpr::symbol)? } else { 0 };
        Ok(Inputs { dims, symbols, named })
    }

    fn expr_over(&mut self, inputs: &Inputs) -> Fallible<AffineExpr> {
        self.affine_expr(&mut |p| {
            if p.kind() != TokenKind::Word {
                return Ok(None);
            }
            let Some(input) = inputs.named.get(p.spelling()) else {
                let mut problem = p.missing("a dimension or symbol that is declared");
                problem.message += &suggestion(p.spelling(), &mut inputs.named.keys().copied());
                return Err(problem);
            };
            p.advance();
            Ok(Some(input.clone()))
        })
    }

    /// An affine expression in which `leaf` parses the dimensions and symbols; it gives `None` where none starts.
    pub fn affine_expr(&mut self, leaf: &mut Leaf<'_, 'a>) -> Fallible<AffineExpr> {
        let mut sum = self.affine_term(leaf)?;
        while let Some(sign) = self.eat_one_of(&["+", "-"]) {
            let span = self.previous;
            let term = self.affine_term(leaf)?;
            sum = bounded(if sign == "+" { sum + term } else { sum - term }, span)?;
        }
        Ok(sum)
    }

    fn affine_term(&mut self, leaf: &mut Leaf<'_, 'a>) -> Fallible<AffineExpr> {
        let mut term = self.affine_operand(leaf)?;
        loop {
            let span = self.span();
            let op = match self.spelling() {
                "*" => AffineOp::Mul,
                "mod" => AffineOp::Mod,
                "floordiv" => AffineOp::FloorDiv,
                "ceildiv" => AffineOp::CeilDiv,
                _ => return Ok(term),
            };
            self.advance();
            term = product(op, &term, &self.affine_operand(leaf)?, span)?;
        }
    }

    fn affine_operand(&mut self, leaf: &mut Leaf<'_, 'a>) -> Fallible<AffineExpr> {
        let span = self.span();
        if self.eat("(") {
            let inner = self.nested(|p| p.affine_expr(leaf))?;
            self.expect(")").map(|()| inner)
        } else if self.eat("-") {
            bounded(self.nested(|p| p.affine_operand(leaf))? * -1, span)
        } else if self.kind() == TokenKind::Int {
            self.natural("a constant below 2^63").map(AffineExpr::constant)
        } else {
            leaf(self)?.ok_or_else(|| self.unexpected("an affine expression"))
        }
    }
}

fn product(op: AffineOp, lhs: &AffineExpr, rhs: &AffineExpr, span: Span) -> Fallible<AffineExpr> {
    if rhs.is_symbolic_or_constant() || (op == AffineOp::Mul && lhs.is_symbolic_or_constant()) {
        return bounded(AffineExpr::binary(op, lhs, rhs), span);
    }
    let side = if op == AffineOp::Mul { "one side" } else { "the right side" };
    Err(problem!("not-affine", "this is not affine: {side} of '{op}' must be made of constants and symbols").at(span))
}

/// Refuses an expression that is too large to recurse over.
fn bounded(expr: AffineExpr, span: Span) -> Fallible<AffineExpr> {
    if expr.is_too_large() {
        let size = AffineExpr::MAX_SIZE;
        let depth = AffineExpr::MAX_DEPTH;
        return Err(problem!("limit", "this affine expression has over {size} nodes or {depth} levels").at(span));
    }
    Ok(expr)
}
