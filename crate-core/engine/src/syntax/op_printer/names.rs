//! Choosing the names of values and blocks, as MLIR's `SSANameState` does.

use std::cell::RefCell;
use std::fmt::Write;
use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::PrintOptions;
use crate::ir::{Attr, Block, Ir, Op, Region, Value};
use crate::order;
use crate::problem::Span;
use crate::syntax::releases::Respelt;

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
    /// The name that the input has at `span`, without its `%`.
    fn input_name(self, span: Span) -> Option<&'a str> {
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
    /// An index into [`NameTable::all`].
    Named(u32),
}

#[derive(Clone, Copy, Default, PartialEq)]
struct ValueName {
    label: Label,
    /// Its number in a group such as `%0:2`.
    member: Option<u32>,
}

/// The names met so far, interned. Sharing them makes it quick to name, and to compare, other states of the same run.
#[derive(Clone, Default)]
pub struct NameCache(Rc<RefCell<NameTable>>);

#[derive(Default)]
struct NameTable {
    all: IndexSet<Box<str>, FxBuildHasher>,
    /// By the index of the op, for ops with one result.
    input_names: Vec<Option<InputName>>,
}

/// The name that the input gives a value, as an index into [`NameTable::all`].
#[derive(Clone, Copy)]
struct InputName {
    result: Value,
    id: u32,
}

/// A region that is yet to be named, with the state in which its parent region left the [`Namer`].
struct PendingRegion {
    region: Region,
    counters: Counters,
    names_in_scope: usize,
}

#[derive(Clone, Copy, Default)]
struct Counters {
    value: u32,
    argument: u32,
    /// The suffix for a name that is in use. MLIR has one counter for all names: `%c1`, `%c1_0`, `%c2`, `%c2_1`.
    conflict: u32,
}

#[derive(Clone)]
pub struct Names {
    values: Vec<ValueName>,
    blocks: FxHashMap<Block, usize>,
    name_cache: NameCache,
}

impl Names {
    pub fn new(ir: &Ir, root: Op, naming: Naming, generic: bool) -> Names {
        Names::with(&NameCache::default(), ir, root, naming, generic)
    }

    /// A cache serves one [`Ir`] and one naming.
    pub fn with(name_cache: &NameCache, ir: &Ir, root: Op, naming: Naming, generic: bool) -> Names {
        Names::for_printing(name_cache, ir, root, PrintOptions { naming, generic, ..PrintOptions::default() })
    }

    pub(super) fn for_printing(name_cache: &NameCache, ir: &Ir, root: Op, options: PrintOptions) -> Names {
        let PrintOptions { naming, generic, names_from_locations, unique_ids, .. } = options;
        let values = vec![ValueName::default(); ir.value_capacity()];
        let names = Names { values, blocks: FxHashMap::default(), name_cache: name_cache.clone() };
        let table = &mut *name_cache.0.borrow_mut();
        if matches!(naming, Naming::Stable { .. }) {
            table.input_names.resize(ir.op_capacity(), None);
        }
        let is_used = vec![false; table.all.len()];
        let next = Counters::default();
        let in_scope = Vec::new();
        let mut namer = Namer { ir, naming, generic, names_from_locations, names, table, is_used, in_scope, next };
        namer.name_results(root);
        // As in MLIR, a region's own values come before any nested ones, and the last region is named first.
        // Those of the root count from 0 even if it has results.
        let from_the_start = |&region| PendingRegion { counters: next, ..namer.postpone(region) };
        let mut pending: Vec<_> = ir.regions(root).iter().map(from_the_start).collect();
        while let Some(PendingRegion { region, counters, names_in_scope }) = pending.pop() {
            // Sibling regions reuse numbers, except in generic syntax. There, the second of two functions has `%0`,
            // and the first has `%1`.
            if !generic && !unique_ids {
                namer.next = counters;
            }
            for id in namer.in_scope.drain(names_in_scope..) {
                namer.is_used[id as usize] = false;
            }
            for region in namer.name_region(region) {
                pending.push(namer.postpone(region));
            }
        }
        namer.names
    }

    /// These names, and one for each constant that was added to a copy. That takes after the result of the op that needs
    /// it, so it is the same in every state.
    pub fn with_added(&self, respelt: &Respelt) -> Names {
        let ir = &respelt.ir;
        let mut names = self.clone();
        names.values.resize(ir.value_capacity(), ValueName::default());
        let mut added: Vec<_> = respelt.added.iter().map(|(&op, &user)| (op, user)).collect();
        order::sort_by_key(&mut added, |&(op, _)| op);
        let table = self.name_cache.0.borrow();
        let name_of = |value: &ValueName| match value.label {
            Label::Named(id) => Some(table.all[id as usize].to_string()),
            _ => None,
        };
        let mut taken: FxHashSet<_> = self.values.iter().filter_map(name_of).collect();
        drop(table);
        for (op, user) in added {
            let mut label = String::new();
            self.write_label(ir.result_at(user, 0), &mut label);
            let stem = format!("for_{}", &label[1..]);
            let mut candidates = std::iter::once(stem.clone()).chain((0..).map(|count| format!("{stem}_{count}")));
            let name = candidates.find(|name| taken.insert(name.clone())).unwrap_or_default();
            let (id, _) = self.name_cache.0.borrow_mut().all.insert_full(name.into());
            names.values[ir.result_at(op, 0).index()].label = Label::Named(id as u32);
        }
        names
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
            Label::Named(id) => out.push_str(&self.name_cache.0.borrow().all[id as usize]),
        }
    }

    /// Whether a value that exists in both states may have a different name in each. They must share a cache.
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
    names_from_locations: bool,
    names: Names,
    table: &'a mut NameTable,
    /// For each name in the table, whether it is in scope.
    is_used: Vec<bool>,
    /// The names in scope, oldest first.
    in_scope: Vec<u32>,
    next: Counters,
}

impl Namer<'_> {
    fn postpone(&self, region: Region) -> PendingRegion {
        PendingRegion { region, counters: self.next, names_in_scope: self.in_scope.len() }
    }

    /// Names the blocks and values of a region, and gives the regions directly in it.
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
                    // Only an entry block has `%arg0`. MLIR numbers the arguments of other blocks like results.
                    Naming::Mlir if number == 0 && hint.is_none() => self.argument_label(arg),
                    _ => self.input_label(arg).unwrap_or_else(|| self.label(arg, hint, "arg")),
                };
            }
            for op in ir.ops(block) {
                match self.table.input_names.get(op.index()).copied().flatten() {
                    Some(InputName { result, id }) if self.mark_used(id) => {
                        self.names.values[result.index()].label = Label::Named(id);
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

    /// The name that `op` suggests for one of its results or block arguments, as by MLIR's `OpAsmOpInterface`.
    fn hint(&self, op: Op, value: Value) -> Option<String> {
        if self.generic {
            return None;
        }
        let def = self.ir.def(op);
        match def.result_names.get(self.ir.position(value)) {
            Some(name) if self.ir.defining_op(value).is_some() => {
                if name.is_empty() {
                    None
                } else {
                    Some(name.to_string())
                }
            }
            _ => def.name_value?(self.ir, op, value),
        }
    }

    /// Results are named in groups, such as `%0:2`. A result with a name of its own starts a new group.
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
                let own = self.input_label(result);
                if let Some(Label::Named(id)) = own
                    && ir.result_count(op) == 1
                {
                    self.table.input_names[op.index()] = Some(InputName { result, id });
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
    fn input_label(&mut self, value: Value) -> Option<Label> {
        self.claim(self.naming.input_name(self.ir.name_span(value)?)?)
    }

    /// Brings a name into scope, or gives nothing if it is in use.
    fn claim(&mut self, name: &str) -> Option<Label> {
        let id = match self.table.all.get_index_of(name) {
            Some(id) => id as u32,
            None => {
                self.is_used.push(false);
                let (id, _) = self.table.all.insert_full(name.into());
                id as u32
            }
        };
        if self.mark_used(id) { Some(Label::Named(id)) } else { None }
    }

    /// Says whether the name was free.
    fn mark_used(&mut self, id: u32) -> bool {
        let is_free = !std::mem::replace(&mut self.is_used[id as usize], true);
        if is_free {
            self.in_scope.push(id);
        }
        is_free
    }

    fn argument_label(&mut self, arg: Value) -> Label {
        let number = self.next.argument;
        self.next.argument += 1;
        // A location may hold a name such as `arg0`, so these names have to be claimed like any other.
        if self.names_from_locations {
            self.label(arg, Some(format!("arg{number}")), "")
        } else {
            Label::Argument(number)
        }
    }

    /// A name in the value's location takes the place of the hint. An empty one asks for a number.
    fn mlir_name(&self, value: Value, hint: Option<String>) -> Option<String> {
        if self.names_from_locations
            && let Some(name) = self.ir.value_location(value).and_then(Attr::location_name)
        {
            return if name.is_empty() { None } else { Some(sanitized(name.to_vec())) };
        }
        hint.map(|hint| sanitized(hint.into()))
    }

    fn label(&mut self, value: Value, hint: Option<String>, fallback: &str) -> Label {
        let mut name = match self.naming {
            Naming::Mlir => {
                let Some(name) = self.mlir_name(value, hint) else {
                    self.next.value += 1;
                    return Label::Number(self.next.value - 1);
                };
                name
            }
            Naming::Stable { input_values, .. } => {
                // The suffix comes from the value's index, so it is the same in every state.
                let serial = value.index().checked_sub(input_values).unwrap_or(value.index());
                let own = self.ir.name_span(value).and_then(|span| self.naming.input_name(span));
                let fallback = || fallback.rsplit('.').next().unwrap_or_default().to_string();
                let mut name = sanitized(own.map(String::from).or(hint).unwrap_or_else(fallback).into());
                let _ = write!(name, "_{serial}");
                name
            }
        };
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

/// Makes a hint fit to be a name, as MLIR does. A leading digit gets a `_`, so that it cannot clash with a numbered
/// value. A space becomes `_`, and any other byte that a name cannot hold becomes its hex digits, with a `_` ahead of them
/// at the start.
fn sanitized(hint: Vec<u8>) -> String {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"$._-".contains(&byte);
    let needs_prefix = hint.first().is_some_and(|&first| first.is_ascii_digit() || first != b' ' && !is_allowed(first));
    if !needs_prefix && hint.iter().copied().all(is_allowed) {
        return String::from_utf8(hint).unwrap_or_default();
    }
    let mut name = String::from(if needs_prefix { "_" } else { "" });
    for byte in hint {
        match byte {
            _ if is_allowed(byte) => name.push(byte.into()),
            b' ' => name.push('_'),
            _ => drop(write!(name, "{byte:X}")),
        }
    }
    name
}
