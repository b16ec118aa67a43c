//! Printing by a format.

use super::{Element, Format, Item, Part};
use crate::define::{Arity, EnumDef, EnumStorage, Spelling};
use crate::ir::{Attr, Block, Ir, Op, Region, SEGMENT_SIZES, Types, Values};
use crate::syntax::{OpPrinter, RegionStyle};

/// A directive's parameters, for printing.
pub struct Arguments<'a> {
    ir: &'a Ir,
    pub op: Op,
    parts: &'a [Part],
}

impl Arguments<'_> {
    pub fn values(&self, index: usize) -> Values {
        values(self.ir, self.op, self.parts[index])
    }

    pub fn types(&self, index: usize) -> Types {
        self.ir.types(&self.values(index))
    }

    pub fn attr(&self, index: usize) -> Option<Attr> {
        let Part::Attr(attr) = self.parts[index] else { return None };
        self.ir.attr_or_default(self.op, self.ir.def(self.op).attrs[attr].name)
    }

    pub fn regions(&self, index: usize) -> Vec<Region> {
        regions(self.ir, self.op, self.parts[index])
    }

    pub fn successors(&self, index: usize) -> Vec<Block> {
        successors(self.ir, self.op, self.parts[index])
    }
}

fn values(ir: &Ir, op: Op, part: Part) -> Values {
    match part {
        Part::Operand(slot) | Part::OperandType(slot) => ir.group_at(op, slot),
        Part::ResultType(slot) => ir.result_group_at(op, slot),
        Part::AllOperands | Part::AllOperandTypes => ir.operands(op),
        Part::AllResultTypes => ir.results(op),
        _ => Values::new(),
    }
}

/// Only the last slot of regions or successors can be variadic.
fn in_slot<T: Clone>(all: &[T], slot: usize, arity: Arity) -> Vec<T> {
    all.iter().skip(slot).take(if arity == Arity::One { 1 } else { usize::MAX }).cloned().collect()
}

fn regions(ir: &Ir, op: Op, part: Part) -> Vec<Region> {
    match part {
        Part::Region(slot) => in_slot(&ir.regions(op), slot, ir.def(op).regions[slot].arity),
        Part::AllRegions => ir.regions(op).to_vec(),
        _ => Vec::new(),
    }
}

fn successors(ir: &Ir, op: Op, part: Part) -> Vec<Block> {
    match part {
        Part::Successor(slot) => in_slot(&ir.successors(op), slot, ir.def(op).successors[slot].1),
        Part::AllSuccessors => ir.successors(op),
        _ => Vec::new(),
    }
}

fn is_present(ir: &Ir, op: Op, part: Part) -> bool {
    if let Part::Attr(attr) = part {
        let attr = &ir.def(op).attrs[attr];
        return ir.attr(op, attr.name).is_some_and(|value| Some(value) != attr.default_value());
    }
    !values(ir, op, part).is_empty()
        || regions(ir, op, part).iter().any(|&region| ir.entry(region).is_some())
        || !successors(ir, op, part).is_empty()
}

impl Format {
    pub fn print(&self, p: &mut OpPrinter, op: Op) {
        self.print_elements(p, op, &self.elements);
    }

    fn print_elements(&self, p: &mut OpPrinter, op: Op, elements: &[Element]) {
        let ir = p.ir;
        let any_present = |parts: &[Part]| parts.iter().any(|&part| is_present(ir, op, part));
        for element in elements {
            if element.space_before {
                p.text(" ");
            }
            match &element.item {
                Item::Whitespace("\n") => drop(p.newline()),
                Item::Literal(text) | Item::Whitespace(text) => drop(p.text(text)),
                Item::Part(part) => print_part(p, op, *part),
                Item::Qualified(attr) => _ = print_attr(p, op, *attr, Spelling::Full),
                Item::Implied(_) => {}
                Item::AttrDict { keyword } => {
                    let prefix = if *keyword { " attributes " } else { " " };
                    p.attrs_where(op, prefix, &|name, value| self.leaves_to_dictionary(ir, op, name, value));
                }
                Item::FunctionalType(inputs, results) => {
                    p.signature(&ir.types(&values(ir, op, *inputs)), &ir.types(&values(ir, op, *results)));
                }
                Item::Custom(directive, parts) => (directive.print)(p, &Arguments { ir, op, parts }),
                Item::Optional { anchors, then, otherwise } => {
                    self.print_elements(p, op, if any_present(anchors) { then } else { otherwise });
                }
                Item::Clauses(clauses) => {
                    for (_, elements) in clauses.iter().filter(|clause| any_present(&clause.0)) {
                        self.print_elements(p, op, elements);
                    }
                }
            }
        }
    }

    fn leaves_to_dictionary(&self, ir: &Ir, op: Op, name: &str, value: Attr) -> bool {
        let def = ir.def(op);
        match def.attrs.iter().position(|attr| attr.name == name) {
            Some(attr) => {
                !self.spelled.contains(&Part::Attr(attr))
                    && def.attrs[attr].default_value() != Some(value)
                    && !def.operands.iter().any(|slot| slot.lengths == Some(name))
            }
            None => name != SEGMENT_SIZES || !def.has_segment_sizes() || self.spelled.contains(&Part::AllOperands),
        }
    }
}

fn print_part(p: &mut OpPrinter, op: Op, part: Part) {
    let ir = p.ir;
    match part {
        Part::Attr(attr) => print_attr(p, op, attr, ir.def(op).attrs[attr].rule.spelling),
        Part::Operand(_) | Part::AllOperands => p.values(&values(ir, op, part)),
        Part::Successor(_) | Part::AllSuccessors => {
            p.separated(successors(ir, op, part), |p, block| p.successor(block))
        }
        Part::Region(_) | Part::AllRegions => p.separated(regions(ir, op, part), |p, region| {
            let last = ir.terminator(ir.entry(region).unwrap_or(Block::MISSING));
            let is_bare = ir.operand_count(last) + ir.result_count(last) + ir.attrs(last).entries().len() == 0;
            p.region(region, RegionStyle::FULL.terminator(ir.def(op).terminator.is_none() || !is_bare))
        }),
        _ => p.types_of(&values(ir, op, part)),
    };
}

fn print_attr<'a, 'b>(p: &'a mut OpPrinter<'b>, op: Op, attr: usize, spelling: Spelling) -> &'a mut OpPrinter<'b> {
    let declared = &p.ir.def(op).attrs[attr];
    if let Some(value) = p.ir.attr_or_default(op, declared.name) {
        p.spelled_attr(value, if declared.rule.accepts(value) { spelling } else { Spelling::Full });
    }
    p
}

impl OpPrinter<'_> {
    /// An attribute as a format would spell it.
    pub fn spelled_attr(&mut self, value: Attr, spelling: Spelling) -> &mut Self {
        match spelling {
            Spelling::Full | Spelling::Quoted | Spelling::Unit => drop(self.attr(value)),
            Spelling::Untyped(_) => drop(self.attr_without_type(value)),
            Spelling::List(_) => drop(self.dense_list(value)),
            Spelling::SymbolName => drop(self.symbol_name(value.as_bytes().unwrap_or_default())),
            Spelling::Enum(def) => self.case(def, value.as_case().unwrap_or(0)),
            Spelling::Class(_) => drop(self.stripped_attr(value)),
        }
        self
    }

    fn case(&mut self, def: &EnumDef, case: u64) {
        let name = def.spell_quoted(case);
        match def.storage {
            EnumStorage::Angled { .. } => self.text("<").text(&name).text(">"),
            _ => self.text(&name),
        };
    }
}
