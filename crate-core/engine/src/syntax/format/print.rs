//! Printing an op's custom syntax by its format.

use super::{DictSyntax, Element, Format, Item, Part};
use crate::define::{Arity, Spelling};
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

/// Whether an anchor makes its group or clause appear. As in MLIR, an attribute at its default value counts as absent:
/// `arith.addi %a, %b overflow<none>` is printed without `overflow`.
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
                Item::AttrDict(syntax) => {
                    let prefix = match syntax {
                        DictSyntax::Bare => " ",
                        DictSyntax::WithKeyword => " attributes ",
                    };
                    p.attrs_where(op, prefix, &|name, value| self.belongs_in_attr_dict(ir, op, name, value));
                }
                Item::FunctionalType(inputs, results) => {
                    p.signature(&ir.types(&values(ir, op, *inputs)), &ir.types(&values(ir, op, *results)));
                }
                Item::Custom(directive, parts) => (directive.print)(p, &Arguments { ir, op, parts }),
                Item::Optional { anchors, then, otherwise } => {
                    self.print_elements(p, op, if any_present(anchors) { then } else { otherwise });
                }
                Item::Clauses(clauses) => {
                    for clause in clauses.iter().filter(|clause| any_present(&clause.parts)) {
                        self.print_elements(p, op, &clause.elements);
                    }
                }
            }
        }
    }

    /// `attr-dict` leaves out what the format spells elsewhere, what has its default value, and the sizes of operand
    /// groups. Only a format with `operands` shows `operandSegmentSizes`, because its text does not give them.
    fn belongs_in_attr_dict(&self, ir: &Ir, op: Op, name: &str, value: Attr) -> bool {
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
            // An implicit terminator is left out only if parsing would give the same one back.
            let is_bare = ir.operand_count(last) + ir.result_count(last) + ir.attrs(last).entries().len() == 0;
            let is_implied = ir.def(op).terminator.is_some() && is_bare;
            p.region(region, RegionStyle::FULL.terminator(!is_implied))
        }),
        _ => p.types_of(&values(ir, op, part)),
    };
}

fn print_attr<'a, 'b>(p: &'a mut OpPrinter<'b>, op: Op, attr: usize, spelling: Spelling) -> &'a mut OpPrinter<'b> {
    let declared = &p.ir.def(op).attrs[attr];
    if let Some(value) = p.ir.attr_or_default(op, declared.name) {
        // Invalid IR is printed too, and the short form could not show an attribute of the wrong kind.
        p.spelled_attr(value, if declared.rule.accepts(value) { spelling } else { Spelling::Full });
    }
    p
}
