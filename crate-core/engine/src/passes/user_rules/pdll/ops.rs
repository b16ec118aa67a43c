//! `op<name>(operands) {attributes} -> (types)`, and an op's results.

use super::{Context, Parser, Term};
use crate::define::{Arity, OpDef, Slot};
use crate::ir::{Attr, Name};
use crate::passes::user_rules::item::Item;
use crate::passes::user_rules::program::{Form, Kind, OpForm, Pick, Var};
use crate::problem::{Fallible, Span, listed};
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
        let form = OpForm { name, operands, attrs, types, has_unread_definition: self.includes.may_define(name) };
        self.program.add_op(form, self.context.section(), self.r.span_from(start))
    }

    /// An op among operands stands for all its results, unless the slot is known to hold one value.
    fn operands(&mut self, name: Option<Name>) -> Fallible<Vec<Var>> {
        let given = self.list("()", Self::expr)?;
        let slots = definition(name).map_or(&[][..], |def| def.operands);
        let has_one_for_each_slot = slots.len() == given.len() && slots.len() > 1;
        let hides_slots = self.includes.may_define(name) && self.context != Context::Rewrite;
        let last = given.len().saturating_sub(1);
        let mut operands = Vec::new();
        for (index, expr) in given.into_iter().enumerate() {
            let kind = match expr.term {
                // One result fills a slot of any arity, whereas a range would take the later operands too.
                Term::Var(op) if hides_slots && index < last && self.program.kind(op) == Kind::Op => {
                    operands.push(self.program.add(Form::Results(op, Pick::Unread), Kind::Value, expr.span)?);
                    continue;
                }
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
        let missing = self.unexpected("an attribute's name");
        let name = if self.at_string() { self.string()? } else { String::new() };
        if name.is_empty() { Err(missing) } else { Ok(Name::new(&name)) }
    }

    /// What may follow an op's dot, for an error.
    pub(super) fn results_hint(&self, op: Var) -> String {
        match definition(self.program.op_name(op)) {
            Some(def) => {
                let names: Vec<_> = def.results.iter().map(|slot| slot.name).collect();
                format!("; the results of '{}' are {}", def.name, listed(&names))
            }
            None if self.program.kind(op) == Kind::Op => {
                "; without the op's definition, write a number such as '.0'".into()
            }
            None => String::new(),
        }
    }

    /// `op.0` or `op.name`
    pub(super) fn result(&mut self, op: Var, member: &str, span: Span) -> Fallible<Option<Var>> {
        let number = member.parse::<u16>().ok().map(usize::from);
        let name = self.program.op_name(op);
        let group = |def: &OpDef, index: usize| Some((Pick::Group(index), kind_of(def.results.get(index)?)));
        let picked = match (number, definition(name)) {
            // A number counts declared groups where mlir-pdll has the op's definition, and single results elsewhere.
            (Some(index), Some(def)) if self.includes.define(def) && !self.plain_ops.contains(&op) => group(def, index),
            (Some(index), _) => Some((Pick::One(index), Kind::Value)),
            (None, Some(def)) if member == "result" && def.results.len() == 1 => group(def, 0),
            (None, Some(def)) => {
                def.results.iter().position(|slot| slot.name == member).and_then(|index| group(def, index))
            }
            (None, None) if self.includes.may_define(name) => Some((Pick::Unread, Kind::Value)),
            (None, None) => None,
        };
        let Some((pick, kind)) = picked else { return Ok(None) };
        Ok(Some(self.program.add(Form::Results(op, pick), kind, span)?))
    }
}
