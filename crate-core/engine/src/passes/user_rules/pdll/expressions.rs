//! Expressions, and the conversions between their kinds.

use super::definitions::{Callee, Placement};
use super::{Context, Element, Expr, Parser, Term};
use crate::passes::user_rules::included::Included;
use crate::passes::user_rules::item::Item;
use crate::passes::user_rules::program::{Form, Kind, Pick, TYPES, VALUES, Var, cannot_negate};
use crate::problem::{Fallible, Span, problem};
use crate::syntax::{AttrParser, TokenKind};

impl<'a> Parser<'a> {
    pub(super) fn expr(&mut self) -> Fallible<Expr<'a>> {
        let start = self.r.span();
        let term = self.nested(&mut Self::postfixed)?;
        Ok(Expr { term, span: self.r.span_from(start) })
    }

    /// Reads an expression and converts it to a kind.
    pub(super) fn expr_as(&mut self, kind: Kind) -> Fallible<Var> {
        let expr = self.expr()?;
        self.convert(expr, kind)
    }

    /// A primary expression with its members and calls, and perhaps `not` before it.
    fn postfixed(&mut self) -> Fallible<Term<'a>> {
        let start = self.r.span();
        let is_negated = self.r.eat("not");
        let mut term = self.primary()?;
        let mut was_native = false;
        loop {
            if self.r.eat(".") {
                term = Term::Var(self.member(term, start)?);
            } else if let Term::Callee(callee) = term
                && self.r.at("(")
            {
                let args = self.list("()", Self::expr)?;
                was_native = callee.is_native();
                term = self.call(callee, args, self.r.span_from(start))?;
            } else {
                break;
            }
        }
        if is_negated {
            let span = self.r.span_from(start);
            if !was_native {
                return Err(cannot_negate(span));
            }
            self.program.negate(span)?;
        }
        Ok(term)
    }

    fn element(&mut self) -> Fallible<Element<'a>> {
        let name = self.label("=");
        let expr = self.expr()?;
        Ok(Element { name, var: self.single(expr)? })
    }

    fn primary(&mut self) -> Fallible<Term<'a>> {
        let start = self.r.span();
        if self.r.at("(") {
            return self.list("()", Self::element).map(Term::Tuple);
        }
        if self.r.at("Constraint") || self.r.at("Rewrite") {
            return self.definition(Placement::Inline);
        }
        if self.r.kind() != TokenKind::Word || self.at_keyword() {
            return Err(self.unexpected("an expression"));
        }
        match self.word()? {
            "op" if self.r.at("<") => self.op(start).map(Term::Var),
            "attr" if self.r.eat("<") => self.literal(Kind::Attr, start).map(Term::Var),
            "type" if self.r.eat("<") => self.literal(Kind::Type, start).map(Term::Var),
            name if self.r.eat(":") => {
                if self.context == Context::Rewrite {
                    return Err(
                        problem!("context", "a rewrite matches nothing; define '{name}' in the match").at(start)
                    );
                }
                let constraints = self.constraints()?;
                let term = self.constrained(&constraints, None, start)?;
                self.define(name, term.clone(), start)?;
                Ok(term)
            }
            name => {
                let span = self.r.span_from(start);
                match self.look_up(name, span)? {
                    Some(term) => Ok(term),
                    None if self.r.at("(") => Err(self.undefined_callee(name).at(span)),
                    None => Err(self.undefined_variable(name).at(span)),
                }
            }
        }
    }

    /// The rest of `attr<"…">` or `type<"…">`, whose string may be a block.
    fn literal(&mut self, kind: Kind, start: Span) -> Fallible<Var> {
        let open = self.r.span();
        let text = self.string()?;
        let span = self.r.span_from(open);
        let mut r = AttrParser::new(&text, Span::new(0, text.len()), true);
        let item = if kind == Kind::Type { r.ty().map(Item::of_type) } else { r.attr().map(Item::Attr) };
        let item =
            item.and_then(|item| if r.kind() == TokenKind::End { Ok(item) } else { Err(r.unexpected("no more")) });
        let item = item.map_err(|problem| problem!("literal", "in this literal: {}", problem.message).at(span))?;
        self.expect(">")?;
        self.program.add(Form::Literal(item), kind, self.r.span_from(start))
    }

    fn member(&mut self, of: Term<'a>, start: Span) -> Fallible<Var> {
        let at = self.r.span();
        // MLIR's lexer reads the `0.1` of `pair.0.1` as one float, so only its leading digits are taken.
        let digits = self.r.spelling().split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
        let name = if digits.is_empty() { self.word()? } else { digits };
        self.r.reset(at.start + name.len() as u32);
        let span = self.r.span_from(start);
        let found = match &of {
            Term::Tuple(elements) => {
                let index = name.parse().ok().or(elements.iter().position(|element| element.name == name));
                index.and_then(|index| elements.get(index)).map(|element| element.var)
            }
            &Term::Var(op) if self.program.kind(op) == Kind::Op => self.result(op, name, span)?,
            _ => None,
        };
        found.ok_or_else(|| {
            let hint = if let Term::Var(op) = of { self.results_hint(op) } else { String::new() };
            problem!("member", "this has no result or element '{name}'{hint}").at(span)
        })
    }

    pub(super) fn single(&mut self, Expr { term, span }: Expr<'a>) -> Fallible<Var> {
        match term {
            Term::Var(var) => Ok(var),
            Term::Tuple(elements) if elements.is_empty() => Err(problem!("kind", "this gives nothing").at(span)),
            Term::Tuple(_) => Err(problem!("kind", "a tuple cannot stand here").at(span)),
            Term::Callee(Callee::Included(Included { name, .. })) => {
                Err(problem!("kind", "'{name}' is a constraint; put it on a variable, as in '_: {name}'").at(span))
            }
            Term::Callee(_) => Err(problem!("kind", "this must be called, as in 'Name(x)'").at(span)),
        }
    }

    /// As in MLIR, one value or type passes for a range, and a range for one.
    pub(super) fn convert(&mut self, expr: Expr<'a>, kind: Kind) -> Fallible<Var> {
        let span = expr.span;
        if kind.is_range()
            && let Term::Tuple(elements) = &expr.term
        {
            if self.context != Context::Rewrite {
                return Err(problem!("context", "only a rewrite can make a range of a tuple").at(span));
            }
            let parts = elements.iter().map(|element| self.convert(Expr { term: Term::Var(element.var), span }, kind));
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
