//! The names of values and blocks, which may be used before they are defined.

use rustc_hash::FxHashMap;

use super::{OpParser, Operand};
use crate::ir::{Block, Owner, Type, Value};
use crate::order;
use crate::problem::{Fallible, Span, problem, suggestion};
use crate::syntax::{AttrParser, TokenKind};

/// A value's name, and its number in a group such as `%0:2`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key<'a> {
    name: &'a str,
    number: u32,
}

/// A value that is used ahead of its definition. As in MLIR, a placeholder takes its uses until then.
struct ForwardReference {
    placeholder: Value,
    first_use: Span,
    /// Where its uses stand in the parser's mentions.
    mentions: Vec<usize>,
}

/// A forward reference whose definition never came.
pub struct Undefined {
    pub placeholder: Value,
    pub first_use: Operand,
}

#[derive(Default)]
pub struct ValueScope<'a> {
    defined: FxHashMap<Key<'a>, Value>,
    /// The keys of `defined`, oldest first, so that leaving a region can drop its own.
    order: Vec<Key<'a>>,
    forward_references: FxHashMap<Key<'a>, ForwardReference>,
    /// Names that went out of scope while there was a forward reference, for suggestions.
    nearby: Vec<&'a str>,
}

impl ValueScope<'_> {
    pub fn mark(&self) -> usize {
        self.order.len()
    }

    pub fn leave(&mut self, mark: usize) {
        // Clearing the table takes as long as it has room, so it beats removing each key only if it is full enough.
        if mark == 0 && self.forward_references.is_empty() && self.order.len() >= self.defined.capacity() / 8 {
            self.order.clear();
            return self.defined.clear();
        }
        for key in self.order.drain(mark..) {
            self.defined.remove(&key);
            if !self.forward_references.is_empty() && self.nearby.len() < 1000 {
                self.nearby.push(key.name);
            }
        }
    }

    /// The values that are used but not defined, in the order of their first uses.
    pub fn undefined(&self) -> Vec<Undefined> {
        let mut undefined = Vec::new();
        for (key, reference) in &self.forward_references {
            let first_use = Operand { name: reference.first_use, number: key.number };
            undefined.push(Undefined { placeholder: reference.placeholder, first_use });
        }
        order::sort_by_key(&mut undefined, |value| value.first_use.name);
        undefined
    }

    pub fn check_all_defined(&self, attr_parser: &AttrParser) -> Fallible {
        let Some(span) = self.forward_references.values().map(|reference| reference.first_use).min() else {
            return Ok(());
        };
        let name = attr_parser.slice(span);
        let hint = if self.nearby.contains(&name) {
            "; it is defined only inside another region".to_string()
        } else if name.len() > 3 {
            suggestion(name, &mut self.nearby.iter().copied())
        } else {
            String::new()
        };
        Err(problem!("undefined-value", "{name} is not defined here{hint}").at(span))
    }
}

/// The blocks of one region, by their names.
pub type BlockScope<'a> = FxHashMap<&'a str, NamedBlock>;

pub struct NamedBlock {
    block: Block,
    /// Its label once it is defined, and until then its first use.
    span: Span,
    is_defined: bool,
}

impl OpParser<'_> {
    /// The value behind a name, which must have that type.
    pub fn resolve(&mut self, operand: Operand, ty: Type) -> Fallible<Value> {
        let name = self.slice(operand.name);
        let key = Key { name, number: operand.number };
        let (value, first_use) = if let Some(&value) = self.values.defined.get(&key) {
            (value, None)
        } else if operand.number > 0 && self.values.defined.contains_key(&Key { name, number: 0 }) {
            return Err(problem!("result-number", "{name} has no result #{}", operand.number).at(operand.name));
        } else {
            let reference = self.values.forward_references.entry(key).or_insert_with(|| ForwardReference {
                placeholder: self.ir.new_placeholder(ty),
                first_use: operand.name,
                mentions: Vec::new(),
            });
            reference.mentions.push(self.mentions.len());
            (reference.placeholder, Some(reference.first_use))
        };
        let known = self.adopt_type(value, ty);
        if known != ty {
            let problem = problem!("value-type", "{name} has type {known}, but is used here as {ty}").at(operand.name);
            return Err(match first_use {
                Some(first_use) => problem.note(first_use, format!("{name} is first used here")),
                None => problem.note(self.ir.value_span(value), format!("{name} is defined here")),
            });
        }
        self.mentions.push((operand.name, value));
        Ok(value)
    }

    /// The value behind a name that is defined by now, whatever its type.
    pub fn look_up(&mut self, operand: Operand) -> Option<Value> {
        let key = Key { name: self.slice(operand.name), number: operand.number };
        let value = *self.values.defined.get(&key)?;
        self.mentions.push((operand.name, value));
        Some(value)
    }

    /// Gives the value's type. A value that an unknown op defines adopts the type of its first use by a known op.
    fn adopt_type(&mut self, value: Value, used_as: Type) -> Type {
        if self.ir.ty(value).is_unknown() {
            self.ir.set_type(value, used_as);
        }
        self.ir.ty(value)
    }

    pub(super) fn define(&mut self, span: Span, number: u32, value: Value) -> Fallible {
        let name = self.slice(span);
        let key = Key { name, number };
        self.ir.set_value_span(value, span);
        if let Some(earlier) = self.values.defined.insert(key, value) {
            let problem = problem!("redefined-value", "{name} is already defined").at(span);
            return Err(problem.note(self.ir.value_span(earlier), "the first definition is here"));
        }
        self.values.order.push(key);
        if !self.values.forward_references.is_empty()
            && let Some(ForwardReference { placeholder, first_use, mentions }) =
                self.values.forward_references.remove(&key)
        {
            debug_assert_eq!(self.ir.owner(placeholder), Owner::Nobody);
            let used = self.ir.ty(placeholder);
            let defined = self.adopt_type(value, used);
            if defined != used {
                let problem = problem!("value-type", "{name} is defined as {defined}, but was used as {used}").at(span);
                return Err(problem.note(first_use, format!("{name} is first used here")));
            }
            self.ir.replace_uses(placeholder, value);
            for index in mentions {
                let (_, mentioned) = &mut self.mentions[index];
                *mentioned = value;
            }
        }
        Ok(())
    }

    /// MLIR does not let an argument that an op's syntax names resolve a forward reference.
    pub(super) fn check_name_is_free(&self, span: Span) -> Fallible {
        let name = self.slice(span);
        let Some(&ForwardReference { first_use, .. }) = self.values.forward_references.get(&Key { name, number: 0 })
        else {
            return Ok(());
        };
        Err(problem!("redefined-value", "{name} cannot name this argument: it is used outside the region")
            .at(span)
            .note(first_use, "it is used here"))
    }

    /// `^name`
    pub fn successor(&mut self) -> Fallible<Block> {
        let span = self.span();
        let name = self.take(TokenKind::Caret).ok_or_else(|| self.missing("a block name such as '^bb1'"))?;
        let Some(scope) = self.blocks.last_mut() else { return Ok(Block::MISSING) };
        let named =
            scope.entry(name).or_insert_with(|| NamedBlock { block: self.ir.new_block(), span, is_defined: false });
        Ok(named.block)
    }

    /// Parses a block's label at its definition.
    pub(super) fn define_block(&mut self) -> Fallible<Block> {
        let span = self.span();
        let name = self.spelling();
        let block = self.successor()?;
        if let Some(named) = self.blocks.last_mut().and_then(|scope| scope.get_mut(name)) {
            if named.is_defined {
                let problem = problem!("redefined-block", "{name} is already defined").at(span);
                return Err(problem.note(named.span, "the first definition is here"));
            }
            named.span = span;
            named.is_defined = true;
        }
        Ok(block)
    }

    pub(super) fn leave_block_scope(&mut self) -> Fallible {
        let scope = self.blocks.pop().unwrap_or_default();
        match scope.values().filter(|named| !named.is_defined).map(|named| named.span).min() {
            Some(span) => Err(problem!("undefined-block", "this region has no block {}", self.slice(span)).at(span)),
            None => Ok(()),
        }
    }
}
