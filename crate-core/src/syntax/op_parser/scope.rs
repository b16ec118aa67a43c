//! The names of values and blocks, which may be used before they are defined.

use rustc_hash::FxHashMap;

use super::{OpParser, Operand};
use crate::ir::{Block, Owner, Type, Value};
use crate::order;
use crate::problem::{Fallible, Span, problem, suggestion};
use crate::syntax::{AttrParser, TokenKind};

type Key<'a> = (&'a str, u32);

#[derive(Default)]
pub struct ValueScope<'a> {
    defined: FxHashMap<Key<'a>, Value>,
    /// The keys of `defined`, oldest first, so that leaving a region can drop its own.
    order: Vec<Key<'a>>,
    /// Each with its first use, and where its uses stand in the parser's mentions.
    awaited: FxHashMap<Key<'a>, (Value, Span, Vec<usize>)>,
    /// Names that went out of scope while something was awaited, for suggestions.
    nearby: Vec<&'a str>,
}

impl ValueScope<'_> {
    pub fn mark(&self) -> usize {
        self.order.len()
    }

    pub fn leave(&mut self, mark: usize) {
        if mark == 0 && self.awaited.is_empty() && self.order.len() >= self.defined.capacity() / 8 {
            self.order.clear();
            return self.defined.clear();
        }
        for key in self.order.drain(mark..) {
            self.defined.remove(&key);
            if !self.awaited.is_empty() && self.nearby.len() < 1000 {
                self.nearby.push(key.0);
            }
        }
    }

    /// The placeholder of each value that is used but not defined, with its first use and its number, in that order.
    pub fn awaited(&self) -> Vec<(Value, Span, u32)> {
        let mut awaited: Vec<_> = self.awaited.iter().map(|(key, entry)| (entry.0, entry.1, key.1)).collect();
        order::sort_by_key(&mut awaited, |awaited| awaited.1);
        awaited
    }

    pub fn check_all_defined(&self, reader: &AttrParser) -> Fallible {
        let Some(span) = self.awaited.values().map(|awaited| awaited.1).min() else { return Ok(()) };
        let name = reader.slice(span);
        let hint = match self.nearby.contains(&name) {
            true => "; it is defined only inside another region".to_string(),
            false if name.len() > 3 => suggestion(name, &mut self.nearby.iter().copied()),
            false => String::new(),
        };
        Err(problem!("undefined-value", "{name} is not defined here{hint}").at(span))
    }
}

/// Each block with its first mention, and whether it was defined yet.
pub type BlockScope<'a> = FxHashMap<&'a str, (Block, Span, bool)>;

impl OpParser<'_> {
    /// The value behind a name, which must have that type.
    pub fn resolve(&mut self, operand: Operand, ty: Type) -> Fallible<Value> {
        let name = self.slice(operand.name);
        let key = (name, operand.number);
        let (value, origin) = if let Some(&value) = self.values.defined.get(&key) {
            (value, None)
        } else if operand.number > 0 && self.values.defined.contains_key(&(name, 0)) {
            return Err(problem!("result-number", "{name} has no result #{}", operand.number).at(operand.name));
        } else {
            let new = || (self.ir.new_placeholder(ty), operand.name, Vec::new());
            let (value, first_use, mentions) = self.values.awaited.entry(key).or_insert_with(new);
            mentions.push(self.mentions.len());
            (*value, Some(*first_use))
        };
        let known = self.settle_type(value, ty);
        if known != ty {
            let problem = problem!("value-type", "{name} has type {known}, but is used here as {ty}").at(operand.name);
            return Err(match origin {
                Some(first_use) => problem.note(first_use, format!("{name} is first used here")),
                None => problem.note(self.ir.value_span(value), format!("{name} is defined here")),
            });
        }
        self.mentions.push((operand.name, value));
        Ok(value)
    }

    /// The value behind a name that is defined by now, whatever its type.
    pub(super) fn look_up(&mut self, operand: Operand) -> Option<Value> {
        let value = *self.values.defined.get(&(self.slice(operand.name), operand.number))?;
        self.mentions.push((operand.name, value));
        Some(value)
    }

    /// A value that an unknown op defines has the type that the first known op to use it says.
    fn settle_type(&mut self, value: Value, used_as: Type) -> Type {
        if self.ir.ty(value).is_unknown() {
            self.ir.set_type(value, used_as);
        }
        self.ir.ty(value)
    }

    pub(super) fn define(&mut self, span: Span, number: u32, value: Value) -> Fallible {
        let name = self.slice(span);
        let key = (name, number);
        self.ir.set_value_span(value, span);
        if let Some(earlier) = self.values.defined.insert(key, value) {
            let problem = problem!("redefined-value", "{name} is already defined").at(span);
            return Err(problem.note(self.ir.value_span(earlier), "the first definition is here"));
        }
        self.values.order.push(key);
        if !self.values.awaited.is_empty()
            && let Some((placeholder, first_use, mentions)) = self.values.awaited.remove(&key)
        {
            debug_assert_eq!(self.ir.owner(placeholder), Owner::Nobody);
            let used = self.ir.ty(placeholder);
            let defined = self.settle_type(value, used);
            if defined != used {
                let problem = problem!("value-type", "{name} is defined as {defined}, but was used as {used}").at(span);
                return Err(problem.note(first_use, format!("{name} is first used here")));
            }
            self.ir.replace_uses(placeholder, value);
            mentions.into_iter().for_each(|index| self.mentions[index].1 = value);
        }
        Ok(())
    }

    /// A region's named argument may not even have been used before.
    pub(super) fn check_name_is_free(&self, span: Span) -> Fallible {
        let name = self.slice(span);
        let Some(&(_, first_use, _)) = self.values.awaited.get(&(name, 0)) else { return Ok(()) };
        Err(problem!("redefined-value", "{name} cannot name this argument: it is used outside the region")
            .at(span)
            .note(first_use, "it is used here"))
    }

    /// `^name`
    pub fn successor(&mut self) -> Fallible<Block> {
        let span = self.span();
        let name = self.take(TokenKind::Caret).ok_or_else(|| self.missing("a block name such as '^bb1'"))?;
        let Some(scope) = self.blocks.last_mut() else { return Ok(Block::MISSING) };
        Ok(scope.entry(name).or_insert_with(|| (self.ir.new_block(), span, false)).0)
    }

    /// Reads a block's label at its definition.
    pub(super) fn define_block(&mut self) -> Fallible<Block> {
        let span = self.span();
        let name = self.spelling();
        let block = self.successor()?;
        if let Some(entry) = self.blocks.last_mut().and_then(|scope| scope.get_mut(name))
            && let (_, earlier, true) = std::mem::replace(entry, (block, span, true))
        {
            let problem = problem!("redefined-block", "{name} is already defined").at(span);
            return Err(problem.note(earlier, "the first definition is here"));
        }
        Ok(block)
    }

    pub(super) fn leave_block_scope(&mut self) -> Fallible {
        let scope = self.blocks.pop().unwrap_or_default();
        match scope.values().filter(|entry| !entry.2).map(|entry| entry.1).min() {
            Some(span) => Err(problem!("undefined-block", "this region has no block {}", self.slice(span)).at(span)),
            None => Ok(()),
        }
    }
}
