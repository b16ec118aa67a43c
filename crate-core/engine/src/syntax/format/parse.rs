//! Parsing an op's custom syntax by its format.

use smallvec::SmallVec;

use super::outputs::{Outputs, Pending};
use super::{Clause, DictSyntax, Element, Format, Item, Part};
use crate::define::{Arity, Traits};
use crate::ir::{Attr, Draft};
use crate::problem::{Fallible, problem};
use crate::syntax::{OpParser, TokenKind};

impl Format {
    pub fn parse(&self, p: &mut OpParser, draft: &mut Draft) -> Fallible {
        let mut parser = FormatParser { p, draft, pending: Pending::default(), inherent_entries: SmallVec::new() };
        parser.elements(&self.elements)?;
        // MLIR applies the dictionary last, so an entry wins over the same attribute elsewhere in the syntax.
        for &(name, value) in &parser.inherent_entries {
            parser.draft.set_attr(name, value);
        }
        parser.finish(self)
    }
}

/// The state of parsing one op.
pub(super) struct FormatParser<'a, 'source> {
    pub p: &'a mut OpParser<'source>,
    pub draft: &'a mut Draft,
    pub pending: Pending,
    /// The inherent attributes that `attr-dict` gave.
    inherent_entries: SmallVec<[(&'static str, Attr); 4]>,
}

impl FormatParser<'_, '_> {
    fn elements(&mut self, elements: &[Element]) -> Fallible {
        elements.iter().try_for_each(|element| self.item(&element.item))
    }

    fn item(&mut self, item: &Item) -> Fallible {
        match item {
            Item::Whitespace(_) => {}
            Item::Literal(text) => self.p.expect(text)?,
            Item::Part(part) => self.part(*part)?,
            Item::Qualified(attr) => self.part(Part::Attr(*attr))?,
            Item::Implied(attr) => self.draft.set_attr(self.draft.def.attrs[*attr].name, Attr::unit()),
            Item::AttrDict(syntax) => self.attr_dict(*syntax)?,
            Item::FunctionalType(inputs, results) => {
                let ty = self.p.function_type()?;
                self.pending.push_types(*inputs, ty.inputs());
                self.pending.push_types(*results, ty.results());
            }
            Item::Custom(directive, parts) => {
                (directive.parse)(self.p, &mut Outputs { draft: self.draft, pending: &mut self.pending, parts })?;
            }
            Item::Optional { then, otherwise, .. } => {
                if !self.group(then)? {
                    self.elements(otherwise)?;
                }
            }
            Item::Clauses(clauses) => self.clauses(clauses)?,
        }
        Ok(())
    }

    /// MLIR's generated parsers verify the inherent attributes in `attr-dict` at once, so a bad one is a parse error.
    fn attr_dict(&mut self, syntax: DictSyntax) -> Fallible {
        let start = self.p.span();
        let first_entry = self.draft.attrs.len();
        match syntax {
            DictSyntax::Bare => self.p.attr_dict(self.draft)?,
            DictSyntax::WithKeyword => self.p.attr_dict_with_keyword(self.draft)?,
        }
        for (name, value) in &self.draft.attrs[first_entry..] {
            if let Some(attr) = self.draft.def.attr_named(name) {
                self.p.check_entry(self.draft, attr, *value).map_err(|problem| problem.at(start))?;
                self.inherent_entries.push((attr.name, *value));
            }
        }
        Ok(())
    }

    /// Parses an optional group if it starts here, and says whether it did.
    fn group(&mut self, elements: &[Element]) -> Fallible<bool> {
        let Some(first) = elements.iter().position(|element| !matches!(element.item, Item::Whitespace(_))) else {
            return Ok(false);
        };
        let start = self.p.span();
        if self.could_start(&elements[first].item) {
            self.item(&elements[first].item)?;
        }
        // A custom directive cannot be asked whether it starts here. It was present if it took a token.
        if self.p.span() == start {
            return Ok(false);
        }
        self.elements(&elements[first + 1..])?;
        Ok(true)
    }

    fn clauses(&mut self, clauses: &[Clause]) -> Fallible {
        let mut seen = Vec::new();
        while let Some(next) = clauses.iter().position(|clause| self.could_start(&clause.elements[0].item)) {
            if seen.contains(&next) {
                return Err(problem!("syntax", "the '{}' clause is given twice", self.p.spelling()));
            }
            seen.push(next);
            self.elements(&clauses[next].elements)?;
        }
        Ok(())
    }

    fn could_start(&self, item: &Item) -> bool {
        let p = &self.p;
        match *item {
            Item::Literal(text) => p.at(text),
            Item::Part(Part::Operand(_) | Part::AllOperands) => p.at_operand() && !p.at_next_op_of_dump(),
            Item::Part(Part::Region(_) | Part::AllRegions) => p.at("{"),
            Item::Part(Part::Successor(_) | Part::AllSuccessors) => p.kind() == TokenKind::Caret,
            Item::Part(Part::Attr(attr)) | Item::Qualified(attr) => p.at_spelled_attr(self.draft.def.attrs[attr].rule),
            Item::Part(_) => p.at_type(),
            _ => true,
        }
    }

    fn arity(&self, part: Part) -> Arity {
        let def = self.draft.def;
        match part {
            Part::Operand(slot) | Part::OperandType(slot) => def.operands[slot].arity,
            Part::ResultType(slot) => def.results[slot].arity,
            Part::Region(slot) => def.regions[slot].arity,
            Part::Successor(slot) => def.successors[slot].1,
            Part::Attr(_) => Arity::One,
            _ => Arity::Variadic,
        }
    }

    fn part(&mut self, part: Part) -> Fallible {
        let arity = self.arity(part);
        // MLIR reads an empty list of operands, but not one of types.
        let is_type_list = arity == Arity::Variadic && matches!(part, Part::OperandType(_) | Part::ResultType(_));
        if arity != Arity::One && !is_type_list && !self.could_start(&Item::Part(part)) {
            return Ok(());
        }
        let p = &mut *self.p;
        let mut out = Outputs { draft: self.draft, pending: &mut self.pending, parts: &[part] };
        match part {
            Part::Attr(attr) => {
                let value = p.spelled_attr(out.draft.def.attrs[attr].rule)?;
                out.set_attr(0, value);
            }
            Part::OperandType(slot) | Part::ResultType(slot) if arity == Arity::One => {
                let def = out.draft.def;
                let slots = if part == Part::OperandType(slot) { def.operands } else { def.results };
                let constraint = slots[slot].constraint;
                out.set_types(0, &[p.type_that(constraint.description, constraint.class)?]);
            }
            Part::Operand(_) if arity == Arity::One => out.set_operands(0, &[p.operand()?]),
            Part::Operand(_) | Part::AllOperands => out.set_operands(0, &repeat(p, arity, OpParser::operand)?),
            Part::Successor(_) | Part::AllSuccessors => out.set_successors(0, &repeat(p, arity, OpParser::successor)?),
            Part::Region(_) | Part::AllRegions => {
                let regions = repeat(p, arity, |p| p.region(&[]))?;
                for &region in &regions {
                    match out.draft.def.terminator {
                        Some(terminator) => p.ensure_terminator(region, terminator),
                        None if out.draft.def.traits.contains(Traits::SINGLE_BLOCK) => drop(p.ensure_block(region)),
                        None => {}
                    }
                }
                out.set_regions(0, &regions);
            }
            _ => out.set_types(0, &repeat(p, arity, |p| p.ty())?),
        }
        Ok(())
    }
}

/// Parses one item, and for a variadic slot any more that follow after commas.
fn repeat<'a, T>(
    p: &mut OpParser<'a>,
    arity: Arity,
    one: fn(&mut OpParser<'a>) -> Fallible<T>,
) -> Fallible<SmallVec<[T; 2]>> {
    let mut items = SmallVec::new();
    while items.is_empty() || arity == Arity::Variadic && p.eat(",") {
        items.push(one(p)?);
    }
    Ok(items)
}
