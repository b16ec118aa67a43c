//! Choosing the names of values and blocks.

use std::cell::RefCell;
use std::fmt::Write;
use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::ir::{Block, Ir, Op, Region, Value};
use crate::problem::Span;

#[derive(Clone, Copy, Default)]
pub enum Naming<'a> {
    /// As mlir-opt numbers them.
    #[default]
    Mlir,
    /// The names in this input. A value keeps its name from step to step, so that diffs show no renumbering.
    Stable {
        source: &'a str,
        /// How many values there were before the first step.
        input_values: usize,
    },
}

impl<'a> Naming<'a> {
    /// Without its `%`.
    fn own(self, span: Span) -> Option<&'a str> {
        let Naming::Stable { source, .. } = self else { return None };
        source.get(span.start as usize + 1..span.end as usize)
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Label {
    #[default]
    Unnamed,
    Number(u32),
    Argument(u32),
    /// An index into [`Words::all`].
    Word(u32),
}

#[derive(Clone, Copy, Default, PartialEq)]
struct ValueName {
    label: Label,
    /// Its number in a group such as `%0:2`.
    member: Option<u32>,
}

/// What naming one state has learnt, which makes naming another state of the same run quick.
#[derive(Clone, Default)]
pub struct Vocabulary(Rc<RefCell<Words>>);

#[derive(Default)]
struct Words {
    all: IndexSet<Box<str>, FxBuildHasher>,
    /// By the index of the op: its only result, and the word that the input has for that.
    of_ops: Vec<Option<(Value, u32)>>,
}

#[derive(Clone, Copy, Default)]
struct Counters {
    value: u32,
    argument: u32,
    conflict: u32,
}

pub struct Names {
    values: Vec<ValueName>,
    blocks: FxHashMap<Block, usize>,
    vocabulary: Vocabulary,
}

impl Names {
    pub fn new(ir: &Ir, root: Op, naming: Naming, generic: bool) -> Names {
        Names::with(&Vocabulary::default(), ir, root, naming, generic)
    }

    /// A vocabulary serves one [`Ir`] and one naming.
    pub fn with(vocabulary: &Vocabulary, ir: &Ir, root: Op, naming: Naming, generic: bool) -> Names {
        let values = vec![ValueName::default(); ir.value_capacity()];
        let names = Names { values, blocks: FxHashMap::default(), vocabulary: vocabulary.clone() };
        let words = &mut *vocabulary.0.borrow_mut();
        if matches!(naming, Naming::Stable { .. }) {
            words.of_ops.resize(ir.op_capacity(), None);
        }
        let is_taken = vec![false; words.all.len()];
        let taken = Vec::new();
        let next = Counters::default();
        let mut namer = Namer { ir, naming, generic, names, words, is_taken, taken, next };
        namer.name_results(root);
        // As in MLIR: a region's own values come before any nested ones, and the last region is named first.
        let mut pending: Vec<_> = ir.regions(root).iter().map(|&region| (region, namer.next, 0)).collect();
        while let Some((region, counters, scope)) = pending.pop() {
            if !generic {
                namer.next = counters;
            }
            for word in namer.taken.drain(scope..) {
                namer.is_taken[word as usize] = false;
            }
            for region in namer.name_region(region) {
                pending.push((region, namer.next, namer.taken.len()));
            }
        }
        namer.names
    }

    /// `%name`, without a member's number.
    pub fn write_label(&self, value: Value, out: &mut String) {
        out.push('%');
        match self.values[value.index()].label {
            Label::Unnamed => out.push_str("undefined"),
            Label::Number(number) => write_number(number, out),
            Label::Argument(number) => {
                out.push_str("arg");
                write_number(number, out);
            }
            Label::Word(word) => out.push_str(&self.vocabulary.0.borrow().all[word as usize]),
        }
    }

    /// Whether a value that is there in both states may be spelt in two ways. They must share a vocabulary.
    pub fn differ(&self, other: &Names, value: Value) -> bool {
        self.values[value.index()] != other.values[value.index()]
    }

    pub fn has(&self, value: Value) -> bool {
        !matches!(self.values[value.index()].label, Label::Unnamed)
    }

    pub fn member(&self, value: Value) -> Option<u32> {
        self.values[value.index()].member
    }

    pub fn block_number(&self, block: Block) -> usize {
        self.blocks.get(&block).copied().unwrap_or(0)
    }
}

fn write_number(number: u32, out: &mut String) {
    out.push_str(itoa::Buffer::new().format(i64::from(number)));
}

struct Namer<'a> {
    ir: &'a Ir,
    naming: Naming<'a>,
    generic: bool,
    names: Names,
    words: &'a mut Words,
    /// By word.
    is_taken: Vec<bool>,
    /// The words in scope, oldest first.
    taken: Vec<u32>,
    next: Counters,
}

impl Namer<'_> {
    /// Gives the regions directly in it.
    fn name_region(&mut self, region: Region) -> Vec<Region> {
        let ir = self.ir;
        let mut nested = Vec::new();
        let Some(parent) = ir.region_parent(region) else { return nested };
        for (number, block) in ir.blocks(region).enumerate() {
            if number > 0 {
                self.names.blocks.insert(block, number);
            }
            for arg in ir.args(block) {
                let hint = self.hint(parent, arg);
                self.names.values[arg.index()].label = match self.naming {
                    Naming::Mlir if number == 0 && hint.is_none() => self.argument_label(),
                    _ => self.own_label(arg).unwrap_or_else(|| self.label(arg, hint, "arg")),
                };
            }
            for op in ir.ops(block) {
                match self.words.of_ops.get(op.index()).copied().flatten() {
                    Some((result, word)) if self.take(word) => {
                        self.names.values[result.index()].label = Label::Word(word);
                    }
                    _ => self.name_results(op),
                }
                if ir.has_regions(op) {
                    nested.extend(ir.regions(op));
                }
            }
        }
        nested
    }

    fn hint(&self, op: Op, value: Value) -> Option<String> {
        let def = self.ir.def(op);
        let fixed = def.result_names.get(self.ir.position(value)).filter(|_| self.ir.defining_op(value).is_some());
        match def.name_value {
            _ if self.generic => None,
            Some(name_value) if fixed.is_none() => name_value(self.ir, op, value),
            _ => fixed.filter(|name| !name.is_empty()).map(|name| name.to_string()),
        }
    }

    fn name_results(&mut self, op: Op) {
        let ir = self.ir;
        let mut leader = 0;
        for index in 0..ir.result_count(op) {
            let result = ir.result_at(op, index);
            let starts_group = match self.naming {
                _ if index == 0 => true,
                Naming::Mlir => self.hint(op, result).is_some(),
                Naming::Stable { .. } => ir.name_span(result) != ir.name_span(ir.result_at(op, leader)),
            };
            if starts_group {
                leader = index;
                let own = self.own_label(result);
                if let (Some(Label::Word(word)), 1) = (own, ir.result_count(op)) {
                    self.words.of_ops[op.index()] = Some((result, word));
                }
                self.names.values[result.index()].label =
                    own.unwrap_or_else(|| self.label(result, self.hint(op, result), ir.name(op)));
            } else {
                let first = &mut self.names.values[ir.result_at(op, leader).index()];
                first.member = Some(0);
                let name = ValueName { label: first.label, member: Some((index - leader) as u32) };
                self.names.values[result.index()] = name;
            }
        }
    }

    /// The name that it has in the input, unless that is taken.
    fn own_label(&mut self, value: Value) -> Option<Label> {
        self.claim(self.naming.own(self.ir.name_span(value)?)?)
    }

    /// Gives nothing if the name is taken.
    fn claim(&mut self, name: &str) -> Option<Label> {
        let word = self.words.all.get_index_of(name).unwrap_or_else(|| {
            self.is_taken.push(false);
            self.words.all.insert_full(name.into()).0
        }) as u32;
        self.take(word).then_some(Label::Word(word))
    }

    fn take(&mut self, word: u32) -> bool {
        let is_free = !std::mem::replace(&mut self.is_taken[word as usize], true);
        if is_free {
            self.taken.push(word);
        }
        is_free
    }

    fn argument_label(&mut self) -> Label {
        self.next.argument += 1;
        Label::Argument(self.next.argument - 1)
    }

    fn label(&mut self, value: Value, hint: Option<String>, fallback: &str) -> Label {
        let (mut name, serial) = match (self.naming, hint) {
            (Naming::Mlir, None) => {
                self.next.value += 1;
                return Label::Number(self.next.value - 1);
            }
            (Naming::Mlir, Some(hint)) => (sanitized(hint), None),
            (Naming::Stable { input_values, .. }, hint) => {
                let serial = value.index().checked_sub(input_values).unwrap_or(value.index());
                let own = self.ir.name_span(value).and_then(|span| self.naming.own(span));
                let fallback = || fallback.rsplit('.').next().unwrap_or_default().to_string();
                (sanitized(own.map(String::from).or(hint).unwrap_or_else(fallback)), Some(serial))
            }
        };
        if let Some(serial) = serial {
            let _ = write!(name, "_{serial}");
        }
        let stem = name.len();
        loop {
            if let Some(label) = self.claim(&name) {
                return label;
            }
            name.truncate(stem);
            name.push('_');
            write_number(self.next.conflict, &mut name);
            self.next.conflict += 1;
        }
    }
}

fn sanitized(hint: String) -> String {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"$._-".contains(&byte);
    let starts_with_digit = hint.starts_with(|c: char| c.is_ascii_digit());
    if !starts_with_digit && hint.bytes().all(is_allowed) {
        return hint;
    }
    let mut name = String::from(if starts_with_digit { "_" } else { "" });
    for byte in hint.bytes() {
        match byte {
            _ if is_allowed(byte) => name.push(byte.into()),
            b' ' => name.push('_'),
            _ => drop(write!(name, "{byte:X}")),
        }
    }
    name
}
