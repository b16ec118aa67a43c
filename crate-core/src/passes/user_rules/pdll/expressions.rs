//! Expressions, and the conversions between their kinds.

use super::{Context, Expr, OpParser, Term};
use crate::passes::user_rules::item::Item;
use crate::passes::user_rules::program::{Form, Kind, Pick, TYPES, VALUES, Var};
use crate::problem::{Fallible, Span, problem};
use crate::syntax::{AttrParser, TokenKind};

impl<'a> OpParser<'a> {
    pub(super) fn expr(&mut self) -> Fallible<Expr<'a>> {
        let start = self.r.span();
        Ok((self.nested(&mut Self::postfixed)?, self.r.span_from(start)))
    }

    fn postfixed(&mut self) -> Fallible<Term<'a>> {
        let (start, is_negated) = (self.r.span(), self.r.eat("not"));
        let (mut term, mut was_native) = (self.primary()?, false);
        loop {
            term = match term {
                _ if self.r.eat(".") => Term::Var(self.member(term, start)?),
                Term::Callee(callee) if self.r.at("(") => {
                    let args = self.list("()", Self::expr)?;
                    was_native = callee.is_native();
                    self.call(callee, args, self.r.span_from(start))?
                }
                _ if is_negated => return self.program.negate(was_native, self.r.span_from(start)).map(|()| term),
                _ => return Ok(term),
            };
        }
    }

    fn primary(&mut self) -> Fallible<Term<'a>> {
        let start = self.r.span();
        if self.r.at("(") {
            let element = |p: &mut Self| Ok((p.label("="), p.expr().and_then(|element| p.single(element))?));
            return self.list("()", element).map(Term::Tuple);
        }
        if self.r.at("Constraint") || self.r.at("Rewrite") {
            return self.definition(true);
        }
        if self.r.kind() != TokenKind::Word || self.at_keyword() {
            return Err(self.unexpected("an expression"));
        }
        match self.word()? {
            "op" if self.r.at("<") => self.op(start).map(Term::Var),
            word @ ("attr" | "type") if self.r.eat("<") => self.literal(word == "type", start).map(Term::Var),
            name if self.r.eat(":") => {
                if self.context == Context::Rewrite {
                    return Err(
                        problem!("context", "a rewrite matches nothing; define '{name}' in the match").at(start)
                    );
                }
                let constraints = self.constraints()?;
                let term = self.constrained(&constraints, None, start)?;
                self.define(name, term.clone(), start).map(|()| term)
            }
            name => self.look_up(name, self.r.span_from(start)),
        }
    }

    fn literal(&mut self, is_type: bool, start: Span) -> Fallible<Var> {
        let (span, text) = (self.r.span(), self.string()?);
        let mut r = AttrParser::new(&text, Span::new(0, text.len()), true);
        let item = if is_type { r.ty().map(Item::of_type) } else { r.attr().map(Item::Attr) };
        let item =
            item.and_then(|item| if r.kind() == TokenKind::End { Ok(item) } else { Err(r.unexpected("no more")) });
        let item = item.map_err(|problem| problem!("literal", "in this literal: {}", problem.message).at(span))?;
        self.expect(">")?;
        self.program.add(Form::Literal(item), if is_type { Kind::Type } else { Kind::Attr }, self.r.span_from(start))
    }

    fn member(&mut self, of: Term<'a>, start: Span) -> Fallible<Var> {
        let at = self.r.span();
        let digits = self.r.spelling().split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
        let name = if digits.is_empty() { self.word()? } else { digits };
        self.r.reset(at.start + name.len() as u32);
        let span = self.r.span_from(start);
        let found = match of {
            Term::Tuple(elements) => {
                let index = name.parse().ok().or(elements.iter().position(|element| element.0 == name));
                index.and_then(|index| elements.get(index)).map(|element| element.1)
            }
            Term::Var(op) if self.program.kind(op) == Kind::Op => self.result(op, name, span)?,
            _ => None,
        };
        found.ok_or_else(|| problem!("member", "this has no result or element '{name}'").at(span))
    }

    pub(super) fn single(&mut self, (term, span): Expr<'a>) -> Fallible<Var> {
        match term {
            Term::Var(var) => Ok(var),
            Term::Tuple(elements) if elements.is_empty() => Err(problem!("kind", "this gives nothing").at(span)),
            Term::Tuple(_) => Err(problem!("kind", "a tuple cannot stand here").at(span)),
            Term::Callee(_) => Err(problem!("kind", "this must be called, as in 'Name(x)'").at(span)),
        }
    }

    /// As in MLIR, one value or type passes for a range, and a range for one.
    pub(super) fn convert(&mut self, expr: Expr<'a>, kind: Kind) -> Fallible<Var> {
        let span = expr.1;
        if let (Term::Tuple(elements), true) = (&expr.0, kind.is_range()) {
            if self.context != Context::Rewrite {
                return Err(problem!("context", "only a rewrite can make a range of a tuple").at(span));
            }
            let parts = elements.iter().map(|element| self.convert((Term::Var(element.1), span), kind));
            let parts = parts.collect::<Fallible<_>>()?;
            return self.program.add(Form::Range(parts), kind, span);
        }
        let var = self.single(expr)?;
        match (self.program.kind(var), kind) {
            (Kind::Op, Kind::Value) => self.program.add(Form::Results(var, Pick::One(0)), kind, span),
            (Kind::Op, Kind::ValueRange) => self.program.add(Form::Results(var, Pick::All), kind, span),
            (_, Kind::Value | Kind::ValueRange) => self.program.check(var, VALUES, span),
            (_, Kind::Type | Kind::TypeRange) => self.program.check(var, TYPES, span),
            _ => self.program.check(var, &[kind], span),
        }
    }
}
