//! `op<name>(operands) {attributes} -> (types)`, and an op's results.

use super::{Context, Expr, OpParser};
use crate::define::{Arity, OpDef, Slot};
use crate::ir::{Attr, Name};
use crate::passes::user_rules::item::Item;
use crate::passes::user_rules::program::{Form, Kind, OpForm, Pick, Var};
use crate::problem::{Fallible, Span};
use crate::registry;
use crate::syntax::TokenKind;

fn definition(name: Option<Name>) -> Option<&'static OpDef> {
    registry::op(&name?)
}

fn kind_of(slot: &Slot) -> Kind {
    if slot.arity == Arity::Variadic { Kind::ValueRange } else { Kind::Value }
}

impl<'a> OpParser<'a> {
    pub(super) fn op_name(&mut self) -> Fallible<Option<Name>> {
        self.expect("<")?;
        let name = self.r.take(TokenKind::Word).map(Name::new);
        self.expect(">").map(|()| name)
    }

    /// What a list that is left out stands for.
    pub(super) fn any_number(&mut self, kind: Kind, span: Span) -> Fallible<Vec<Var>> {
        Ok(if self.context == Context::Rewrite {
            Vec::new()
        } else {
            vec![self.program.add(Form::Any(None), kind, span)?]
        })
    }

    pub(super) fn op(&mut self, start: Span) -> Fallible<Var> {
        let name = self.op_name()?;
        let operands = match self.r.at("(") {
            true => self.list("()", Self::expr).and_then(|given| self.operands(name, given))?,
            false => self.any_number(Kind::ValueRange, start)?,
        };
        let attrs = if self.r.at("{") { self.list("{}", Self::attribute)? } else { Vec::new() };
        let types = match self.r.eat("->") {
            true => self.list("()", |p| p.expr().and_then(|ty| p.convert(ty, Kind::TypeRange)))?,
            false => self.any_number(Kind::TypeRange, start)?,
        };
        let form = OpForm { name, operands, attrs, types };
        self.program.add_op(form, self.context == Context::Rewrite, self.r.span_from(start))
    }

    /// An op among operands stands for all its results, unless the slot is known to hold one value.
    fn operands(&mut self, name: Option<Name>, given: Vec<Expr<'a>>) -> Fallible<Vec<Var>> {
        let slots =
            definition(name).map(|def| def.operands).filter(|slots| slots.len() == given.len() && slots.len() > 1);
        let kind = |index: usize, expr: &Expr| match (slots, &expr.0) {
            (Some(slots), super::Term::Var(_)) => kind_of(&slots[index]),
            _ => Kind::ValueRange,
        };
        given
            .into_iter()
            .enumerate()
            .map(|(index, expr)| (kind(index, &expr), expr))
            .map(|(kind, expr)| self.convert(expr, kind))
            .collect()
    }

    fn attribute(&mut self) -> Fallible<(Name, Var)> {
        let span = self.r.span();
        let name = match self.r.take(TokenKind::Word) {
            Some(word) => Name::new(word),
            None => Name::new(
                &self
                    .string()
                    .ok()
                    .filter(|name| !name.is_empty())
                    .ok_or_else(|| self.unexpected("an attribute's name"))?,
            ),
        };
        let value = match self.r.eat("=") {
            true => self.expr().and_then(|value| self.convert(value, Kind::Attr))?,
            false => self.program.add(Form::Literal(Item::Attr(Attr::unit())), Kind::Attr, span)?,
        };
        Ok((name, value))
    }

    /// `op.0` or `op.name`
    pub(super) fn result(&mut self, op: Var, member: &str, span: Span) -> Fallible<Option<Var>> {
        let number = member.parse::<u16>().ok().map(usize::from);
        let def = definition(self.program.op_name(op)).filter(|_| self.has_definitions || number.is_none());
        let picked = match def {
            Some(def) => {
                let index = number.or(def.results.iter().position(|slot| slot.name == member));
                index.and_then(|index| Some((Pick::Group(index), kind_of(def.results.get(index)?))))
            }
            None => number.map(|index| (Pick::One(index), Kind::Value)),
        };
        picked.map(|(pick, kind)| self.program.add(Form::Results(op, pick), kind, span)).transpose()
    }
}
