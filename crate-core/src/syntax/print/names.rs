//! Choosing the names of values and blocks.

use std::fmt::Write;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{Block, Ir, Op, Region, Value};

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

#[derive(Clone, Default)]
enum Label {
    #[default]
    Unnamed,
    Number(u32),
    Argument(u32),
    Text(Rc<str>),
}

#[derive(Clone, Default)]
struct ValueName {
    label: Label,
    /// Its number in a group such as `%0:2`.
    member: Option<u32>,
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
}

impl Names {
    pub fn new(ir: &Ir, root: Op, naming: Naming, generic: bool) -> Names {
        let names = Names { values: vec![ValueName::default(); ir.value_capacity()], blocks: FxHashMap::default() };
        let (taken, order, next) = Default::default();
        let mut namer = Namer { ir, naming, generic, names, taken, order, next };
        namer.name_results(root);
        // As in MLIR: a region's own values come before any nested ones, and the last region is named first.
        let mut pending: Vec<_> = ir.regions(root).iter().map(|&region| (region, namer.next, 0)).collect();
        while let Some((region, counters, scope)) = pending.pop() {
            if !generic {
                namer.next = counters;
            }
            for name in namer.order.drain(scope..) {
                namer.taken.remove(&name);
            }
            namer.name_region(region);
            let nested = ir.blocks(region).flat_map(|block| ir.ops(block)).flat_map(|op| ir.regions(op));
            pending.extend(nested.map(|region| (region, namer.next, namer.order.len())));
        }
        namer.names
    }

    /// `%name`, without a member's number.
    pub fn write_label(&self, value: Value, out: &mut String) {
        out.push('%');
        match &self.values[value.index()].label {
            Label::Unnamed => out.push_str("undefined"),
            Label::Number(number) => write_number(*number, out),
            Label::Argument(number) => {
                out.push_str("arg");
                write_number(*number, out);
            }
            Label::Text(text) => out.push_str(text),
        }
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
    if number >= 10 {
        write_number(number / 10, out);
    }
    out.push(char::from(b'0' + (number % 10) as u8));
}

struct Namer<'a> {
    ir: &'a Ir,
    naming: Naming<'a>,
    generic: bool,
    names: Names,
    taken: FxHashSet<Rc<str>>,
    /// The members of `taken`, oldest first.
    order: Vec<Rc<str>>,
    next: Counters,
}

impl Namer<'_> {
    fn name_region(&mut self, region: Region) {
        let ir = self.ir;
        let Some(parent) = ir.region_parent(region) else { return };
        for (number, block) in ir.blocks(region).enumerate() {
            if number > 0 {
                self.names.blocks.insert(block, number);
            }
            for arg in ir.args(block) {
                let hint = self.hint(parent, arg);
                self.names.values[arg.index()].label = match self.naming {
                    Naming::Mlir if number == 0 && hint.is_none() => self.argument_label(),
                    _ => self.label(arg, hint, "arg"),
                };
            }
            ir.ops(block).for_each(|op| self.name_results(op));
        }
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
        let results = self.ir.results(op);
        let mut leader = 0;
        for (index, &result) in results.iter().enumerate() {
            let hint = self.hint(op, result);
            let starts_group = match self.naming {
                _ if index == 0 => true,
                Naming::Mlir => hint.is_some(),
                Naming::Stable { .. } => self.ir.name_span(result) != self.ir.name_span(results[leader]),
            };
            if starts_group {
                leader = index;
                let mnemonic = self.ir.name(op);
                self.names.values[result.index()].label = self.label(result, hint, mnemonic);
            } else {
                let first = &mut self.names.values[results[leader].index()];
                first.member = Some(0);
                let name = ValueName { label: first.label.clone(), member: Some((index - leader) as u32) };
                self.names.values[result.index()] = name;
            }
        }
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
            (Naming::Stable { source, input_values }, hint) => {
                let serial = value.index().checked_sub(input_values).unwrap_or(value.index());
                let own = self.ir.name_span(value).and_then(|span| source.get(span.range())?.get(1..));
                match own.filter(|own| !self.taken.contains(*own)) {
                    Some(own) => (own.to_string(), None),
                    None => {
                        let fallback = || fallback.rsplit('.').next().unwrap_or_default().to_string();
                        (sanitized(own.map(String::from).or(hint).unwrap_or_else(fallback)), Some(serial))
                    }
                }
            }
        };
        if let Some(serial) = serial {
            let _ = write!(name, "_{serial}");
        }
        let stem = name.len();
        while self.taken.contains(name.as_str()) {
            name.truncate(stem);
            name.push('_');
            write_number(self.next.conflict, &mut name);
            self.next.conflict += 1;
        }
        let name = Rc::<str>::from(name);
        self.taken.insert(name.clone());
        self.order.push(name.clone());
        Label::Text(name)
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
