//! `op<name>(operands) {attributes} -> (types)`, and an op's results.

use super::{Context, Parser, Term};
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

impl<'a> Parser<'a> {
    pub(super) fn op_name(&mut self) -> Fallible<Option<Name>> {
        self.expect("<")?;
        let name = self.r.take(TokenKind::Word).map(Name::new);
        self.expect(">")?;
        Ok(name)
    }

    /// What a list that is left out stands for: any number of entries in a match, and none in a rewrite.
    pub(super) fn any_number(&mut self, kind: Kind, span: Span) -> Fallible<Vec<Var>> {
        if self.context == Context::Rewrite {
            return Ok(Vec::new());
        }
        Ok(vec![self.program.add(Form::Any(None), kind, span)?])
    }

    pub(super) fn op(&mut self, start: Span) -> Fallible<Var> {
        let name = self.op_name()?;
        let operands = if self.r.at("(") { self.operands(name)? } else { self.any_number(Kind::ValueRange, start)? };
        let attrs = if self.r.at("{") { self.list("{}", Self::attribute)? } else { Vec::new() };
        let types = if self.r.eat("->") {
            self.list("()", |p| p.expr_as(Kind::TypeRange))?
        } else {
            self.any_number(Kind::TypeRange, start)?
        };
        let form = OpForm { name, operands, attrs, types };
        self.program.add_op(form, self.context.section(), self.r.span_from(start))
    }

    /// An op among operands stands for all its results, unless the slot is known to hold one value.
    fn operands(&mut self, name: Option<Name>) -> Fallible<Vec<Var>> {
        let given = self.list("()", Self::expr)?;
        let slots = definition(name).map_or(&[][..], |def| def.operands);
        let has_one_for_each_slot = slots.len() == given.len() && slots.len() > 1;
        let mut operands = Vec::new();
        for (index, expr) in given.into_iter().enumerate() {
            let kind = match expr.term {
                Term::Var(_) if has_one_for_each_slot => kind_of(&slots[index]),
                _ => Kind::ValueRange,
            };
            operands.push(self.convert(expr, kind)?);
        }
        Ok(operands)
    }

    /// `name = value`, or a name alone for a unit attribute.
    fn attribute(&mut self) -> Fallible<(Name, Var)> {
        let span = self.r.span();
        let name = self.attribute_name()?;
        let value = if self.r.eat("=") {
            self.expr_as(Kind::Attr)?
        } else {
            self.program.add(Form::Literal(Item::Attr(Attr::unit())), Kind::Attr, span)?
        };
        Ok((name, value))
    }

    fn attribute_name(&mut self) -> Fallible<Name> {
        if let Some(word) = self.r.take(TokenKind::Word) {
            return Ok(Name::new(word));
        }
        match self.string() {
            Ok(name) if !name.is_empty() => Ok(Name::new(&name)),
            _ => Err(self.unexpected("an attribute's name")),
        }
    }

    /// `op.0` or `op.name`
    pub(super) fn result(&mut self, op: Var, member: &str, span: Span) -> Fallible<Option<Var>> {
        let number = member.parse::<u16>().ok().map(usize::from);
        // In PDLL, a number counts declared groups if the op's definition is included, and single results otherwise.
        let counts_groups = self.has_definitions || number.is_none();
        let def = if counts_groups { definition(self.program.op_name(op)) } else { None };
        let picked = match def {
            Some(def) => {
                let index = number.or(def.results.iter().position(|slot| slot.name == member));
                index.and_then(|index| Some((Pick::Group(index), kind_of(def.results.get(index)?))))
            }
            None => number.map(|index| (Pick::One(index), Kind::Value)),
        };
        let Some((pick, kind)) = picked else { return Ok(None) };
        Ok(Some(self.program.add(Form::Results(op, pick), kind, span)?))
    }
}
