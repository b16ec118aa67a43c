//! The pieces that custom syntax is made of.

use super::{Argument, OpParser, Operand};
use crate::define::{DISCARDABLE_SUFFIX, OpDef};
use crate::ir::{Attr, Block, Draft, Name, Type, Values};
use crate::problem::{Fallible, Span, counted, problem, require};
use crate::syntax::attr_parser::lists;
use crate::syntax::{AttrParser, TokenKind};

impl AttrParser<'_> {
    /// `%name`, where it is being defined.
    pub fn value_name(&mut self) -> Fallible<Span> {
        let span = self.span();
        match self.take(TokenKind::Percent) {
            Some(_) => Ok(span),
            None => Err(self.missing("a value such as '%0'")),
        }
    }

    pub fn operand(&mut self) -> Fallible<Operand> {
        let name = self.value_name()?;
        let Some(hash) = self.take(TokenKind::Hash) else { return Ok(Operand { name, number: 0 }) };
        let number =
            hash[1..].parse().map_err(|_| problem!("result-number", "'{hash}' is not a result number").at(name))?;
        Ok(Operand { name, number })
    }
}

impl OpParser<'_> {
    lists!();

    pub fn at_operand(&self) -> bool {
        self.kind() == TokenKind::Percent
    }

    pub fn operand(&mut self) -> Fallible<Operand> {
        AttrParser::operand(self)
    }

    /// Any number of operands, without brackets.
    pub fn operand_list(&mut self) -> Fallible<Vec<Operand>> {
        if self.at_operand() { self.separated(Self::operand) } else { Ok(Vec::new()) }
    }

    /// Resolves each operand with its own type.
    pub fn resolve_each(&mut self, operands: &[Operand], types: &[Type]) -> Fallible<Values> {
        require!(
            operands.len() == types.len(),
            "operand-types",
            "this has {} but {}",
            counted(operands.len(), "operand"),
            counted(types.len(), "type")
        );
        let mut values = Values::new();
        for index in 0..operands.len() {
            values.push(self.resolve(operands[index], types[index])?);
        }
        Ok(values)
    }

    /// Resolves all operands with one type.
    pub fn resolve_all(&mut self, operands: &[Operand], ty: Type) -> Fallible<Values> {
        operands.iter().map(|&operand| self.resolve(operand, ty)).collect()
    }

    /// `%name : type`, then a dictionary if allowed, then a location.
    pub fn typed_argument(&mut self, allows_attrs: bool) -> Fallible<Argument> {
        let mut argument = Argument::new(self.value_name()?, self.colon_type()?);
        if allows_attrs && self.at("{") {
            argument.attrs = Some(Attr::dict(self.dictionary()?));
        }
        argument.location = self.trailing_location()?;
        Ok(argument)
    }

    /// `%name` and a location. Its type is `index` until the caller says otherwise.
    pub fn untyped_argument(&mut self) -> Fallible<Argument> {
        let name = self.value_name()?;
        Ok(Argument { location: self.trailing_location()?, ..Argument::new(name, Type::index()) })
    }

    /// `(%argument = %operand, …)`
    pub fn assignments(&mut self) -> Fallible<(Vec<Argument>, Vec<Operand>)> {
        let pairs = self.delimited("()", |p| {
            let argument = p.untyped_argument()?;
            p.expect("=")?;
            Ok((argument, p.operand()?))
        })?;
        Ok(pairs.into_iter().unzip())
    }

    pub fn colon_type(&mut self) -> Fallible<Type> {
        self.expect(":")?;
        self.ty()
    }

    /// One or more types, without brackets.
    pub fn type_list(&mut self) -> Fallible<Vec<Type>> {
        self.separated(|p| p.ty())
    }

    /// `-> types`, if it is next.
    pub fn arrow_types(&mut self) -> Fallible<Vec<Type>> {
        if self.eat("->") { self.result_types() } else { Ok(Vec::new()) }
    }

    /// A type that passes a test; `description` completes "expected …".
    pub fn type_that(&mut self, description: &str, accepts: fn(Type) -> bool) -> Fallible<Type> {
        let start = self.span();
        let ty = self.ty()?;
        if accepts(ty) {
            return Ok(ty);
        }
        Err(problem!("type-kind", "expected {description}, found {ty}").at(self.span_from(start)))
    }

    pub fn function_type(&mut self) -> Fallible<Type> {
        self.type_that("a function type such as '(i32) -> i32'", Type::is_function)
    }

    /// `{…}`, if it is next.
    pub fn attr_dict(&mut self, draft: &mut Draft) -> Fallible {
        self.clauses(draft)?;
        if self.at("{") {
            let entries = self.dictionary()?;
            self.note_entries(draft.def, &entries);
            Self::add_attrs(draft, &entries);
        }
        Ok(())
    }

    /// Records which attributes stand in `attr-dict`. An op that parses that by itself must call this.
    pub fn note_entries(&mut self, def: &OpDef, entries: &[(Name, Attr)]) {
        self.op_state.has_inherent_entry |= entries.iter().any(|(name, _)| def.attr_named(name).is_some());
    }

    pub(super) fn add_attrs(draft: &mut Draft, entries: &[(Name, Attr)]) {
        for &(name, value) in entries {
            // A native property cannot be set from here. An entry of its name is a discardable attribute.
            let shadows_native = draft.def.attr_named(&name).is_some_and(|attr| attr.native.is_some());
            let name = if shadows_native { Name::new(&format!("{name}{DISCARDABLE_SUFFIX}")) } else { name };
            draft.attrs.push((name, value));
        }
    }

    /// `attributes {…}`, if it is next.
    pub fn attr_dict_with_keyword(&mut self, draft: &mut Draft) -> Fallible {
        self.clauses(draft)?;
        if self.eat("attributes") {
            draft.attrs.extend(self.dictionary()?);
        }
        Ok(())
    }

    /// `^block` or `^block(%a, %b : i32, f32)`, with the operands yet to be resolved.
    pub fn successor_with_operands(&mut self) -> Fallible<(Block, Vec<Operand>, Vec<Type>)> {
        let block = self.successor()?;
        let mut operands = Vec::new();
        let mut types = Vec::new();
        if self.eat("(") {
            operands = self.operand_list()?;
            self.expect(":")?;
            types = self.type_list()?;
            self.expect(")")?;
        }
        Ok((block, operands, types))
    }
}
