//! When two ops stand alike: they differ in nothing but the values that they take from outside.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{Encoded, Unmodelled};
use crate::define::Function;
use crate::eval::external::hidden_constant;
use crate::ir::{Attr, AttrKind, Block, Ir, Op, PROPERTIES, SYMBOL_NAME, Type, Value};
use crate::syntax::verbatim::{Piece, pieces};

/// A part of the name of an uninterpreted function.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Token {
    Word(&'static str),
    Attr(Attr),
    Type(Type),
    Number(u64),
}

pub struct Form {
    pub tokens: Vec<Token>,
    /// The op's operands, and then the values from outside that its regions use.
    pub inputs: Vec<Value>,
}

/// The form includes the definitions of the symbols that the op names, since a step may have changed those.
pub fn form_of(ir: &Ir, op: Op) -> Encoded<Form> {
    let mut writer = Writer {
        ir,
        tokens: Vec::new(),
        values: FxHashMap::default(),
        blocks: FxHashMap::default(),
        captured: IndexSet::default(),
        symbols: IndexSet::default(),
    };
    writer.tokens.extend(ir.operand_types(op).into_iter().map(Token::Type));
    writer.write_whole(op)?;
    let mut written = 0;
    while let Some(&symbol) = writer.symbols.get_index(written) {
        writer.write_whole(symbol)?;
        written += 1;
    }
    Ok(Form { tokens: writer.tokens, inputs: ir.operands(op).into_iter().chain(writer.captured).collect() })
}

/// The ops that may define a symbol which an op names. Of an unknown op, all that can be told is that it has the name.
pub fn definitions(ir: &Ir, user: Op, symbol: Attr) -> Vec<Op> {
    if let Some(definition) = ir.locate_symbol(user, symbol) {
        return vec![definition];
    }
    let root = |symbol: Attr| Some(symbol.as_symbol()?.first()?.as_bytes());
    let has_name = |&op: &Op| {
        let property = || ir.attrs(op).get(PROPERTIES)?.get(SYMBOL_NAME)?.as_bytes();
        let written = || pieces(ir, op).find_map(|piece| if let Piece::Attr(attr) = piece { root(attr) } else { None });
        op != user && ir.symbol_name(op).or_else(property).or_else(written) == root(symbol)
    };
    // The ops beside it in its function are users like itself.
    let function = ir.ancestors(user).skip(1).find(|&op| Function::of(ir, op).is_some());
    let tables = ir.ancestors(function.unwrap_or(user)).skip(1);
    tables.flat_map(|table| ir.children(table)).filter(has_name).collect()
}

/// The resources in an attribute, at any depth.
pub fn resources(attr: Attr) -> Vec<Attr> {
    let mut found = Vec::new();
    let mut pending = vec![attr];
    let mut seen = FxHashSet::default();
    while let Some(attr) = pending.pop() {
        if matches!(attr.kind(), AttrKind::DenseResource(..)) {
            found.push(attr);
        }
        // By sharing its parts, an attribute can be far larger than its text.
        if attr.summary().size <= 100 || seen.insert(attr) {
            attr.kind().for_each_child(&mut |_| {}, &mut |child| pending.push(child));
        }
    }
    found
}

struct Writer<'a> {
    ir: &'a Ir,
    tokens: Vec<Token>,
    /// Numbers for what is defined inside.
    values: FxHashMap<Value, u64>,
    blocks: FxHashMap<Block, u64>,
    captured: IndexSet<Value, FxBuildHasher>,
    symbols: IndexSet<Op, FxBuildHasher>,
}

/// Passes move and merge constants freely, so one stands at its uses and not where it is defined.
fn literal(ir: &Ir, value: Value) -> Option<Attr> {
    let op = ir.defining_op(value)?;
    ir.literal(value).filter(|_| ir.references(op).is_empty() && !ir.is_unchecked(op))
}

pub(super) fn is_literal(ir: &Ir, op: Op) -> bool {
    ir.result_count(op) == 1 && literal(ir, ir.result(op)).is_some()
}

impl Writer<'_> {
    fn write_whole(&mut self, root: Op) -> Encoded<()> {
        let ir = self.ir;
        let mut ops = ir.pre_order(root);
        ops.retain(|&op| op == root || !is_literal(ir, op));
        for &op in &ops {
            let mut defined = ir.results(op);
            for block in ir.child_blocks(op) {
                self.blocks.insert(block, self.blocks.len() as u64);
                defined.extend(ir.args(block));
            }
            defined.into_iter().for_each(|value| _ = self.values.insert(value, self.values.len() as u64));
        }
        for op in ops {
            self.write_op(op)?;
            if op != root {
                let block = ir.block(op).and_then(|block| self.blocks.get(&block));
                self.tokens.extend(block.copied().map(Token::Number));
                ir.operands(op).into_iter().try_for_each(|operand| self.write_use(operand))?;
            }
        }
        Ok(())
    }

    fn write_op(&mut self, op: Op) -> Encoded<()> {
        let ir = self.ir;
        self.tokens.extend([Token::Word(ir.name(op)), Token::Attr(ir.attrs(op))]);
        self.write_resources(ir.attrs(op))?;
        self.tokens.extend(ir.result_types(op).into_iter().map(Token::Type));
        let successors = ir.successors(op).into_iter().filter_map(|block| self.blocks.get(&block));
        self.tokens.extend(successors.copied().map(Token::Number));
        for region in ir.regions(op) {
            self.tokens.push(Token::Word("{"));
            for block in ir.blocks(region) {
                self.tokens.push(Token::Word("^"));
                self.tokens.extend(ir.types(&ir.args(block)).into_iter().map(Token::Type));
            }
        }
        self.tokens.push(Token::Word(":"));
        self.symbols.extend(ir.references(op).into_iter().flat_map(|symbol| definitions(ir, op, symbol)));
        Ok(())
    }

    fn write_use(&mut self, value: Value) -> Encoded<()> {
        let ty = Token::Type(self.ir.ty(value));
        if let Some(attr) = literal(self.ir, value) {
            self.tokens.extend([Token::Attr(attr), ty]);
            return self.write_resources(attr);
        }
        match self.values.get(&value) {
            Some(&number) => self.tokens.extend([Token::Word("%"), Token::Number(number)]),
            None => self.tokens.extend([ty, Token::Number(self.captured.insert_full(value).0 as u64)]),
        }
        Ok(())
    }

    /// A resource is only a name, which may stand for other elements in the other state.
    fn write_resources(&mut self, attr: Attr) -> Encoded<()> {
        for attr in resources(attr) {
            if hidden_constant(self.ir, attr).is_some() {
                return Err(Unmodelled::new("the text lacks the elements of a constant"));
            }
            self.tokens.extend(self.ir.resource_literal(attr).map(Token::Attr));
        }
        Ok(())
    }
}
