//! Parsing by a format.

use smallvec::SmallVec;

use super::{Element, Format, Item, Part};
use crate::define::{Arity, AttrRule, EnumStorage, Slot, Spelling, Traits};
use crate::ir::{Attr, Block, Draft, Region, Type, Types};
use crate::problem::{Fallible, Span, problem};
use crate::syntax::{OpParser, Operand, TokenKind};

type Operands = SmallVec<[Operand; 2]>;

/// What was read so far. Operands wait here until all types are known.
#[derive(Default)]
struct Pending {
    operands: SmallVec<[(Part, Operands); 3]>,
    types: SmallVec<[(Part, Types); 3]>,
}

fn stored<T>(entries: &[(Part, impl AsRef<[T]>)], part: Part) -> Option<&[T]> {
    entries.iter().find(|entry| entry.0 == part).map(|entry| entry.1.as_ref())
}

/// A directive's parameters, for parsing. What it does not set stays empty.
pub struct Outputs<'a> {
    pub draft: &'a mut Draft,
    pending: &'a mut Pending,
    parts: &'a [Part],
}

impl Outputs<'_> {
    pub fn set_operands(&mut self, index: usize, operands: &[Operand]) {
        self.pending.operands.push((self.parts[index], Operands::from_slice(operands)));
    }

    /// For a slot that is a list of lists.
    pub fn set_operand_lists(&mut self, index: usize, lists: &[Vec<Operand>]) {
        self.set_operands(index, &lists.concat());
        if let Part::Operand(slot) = self.parts[index]
            && let Some(name) = self.draft.def.operands[slot].lengths
        {
            self.draft.set_attr(name, Attr::i32s(&lists.iter().map(|list| list.len() as i64).collect::<Vec<_>>()));
        }
    }

    pub fn set_types(&mut self, index: usize, types: &[Type]) {
        self.pending.types.push((self.parts[index], Types::from_slice(types)));
    }

    pub fn set_attr(&mut self, index: usize, value: impl Into<Option<Attr>>) {
        if let Part::Attr(attr) = self.parts[index] {
            self.draft.set_attr(self.draft.def.attrs[attr].name, value);
        }
    }

    pub fn set_regions(&mut self, index: usize, regions: &[Region]) {
        let slot = if let Part::Region(slot) = self.parts[index] { slot } else { 0 };
        put(&mut self.draft.regions, slot, regions, Region::MISSING);
    }

    pub fn set_successors(&mut self, index: usize, blocks: &[Block]) {
        let slot = if let Part::Successor(slot) = self.parts[index] { slot } else { 0 };
        put(&mut self.draft.successors, slot, blocks, Block::MISSING);
    }

    /// For a `ref(…)` parameter.
    pub fn operands(&self, index: usize) -> &[Operand] {
        stored(&self.pending.operands, self.parts[index]).unwrap_or_default()
    }

    /// For a `ref(…)` parameter.
    pub fn types(&self, index: usize) -> &[Type] {
        stored(&self.pending.types, self.parts[index]).unwrap_or_default()
    }

    /// For a `ref(…)` parameter.
    pub fn attr(&self, index: usize) -> Option<Attr> {
        let Part::Attr(attr) = self.parts[index] else { return None };
        self.draft.get_attr(self.draft.def.attrs[attr].name)
    }
}

/// A format may spell regions and successors in another order than they are declared in.
fn put<T: Copy>(all: &mut Vec<T>, slot: usize, items: &[T], gap: T) {
    if !items.is_empty() {
        all.resize(all.len().max(slot + items.len()), gap);
        all[slot..slot + items.len()].copy_from_slice(items);
    }
}

impl Format {
    pub fn parse(&self, p: &mut OpParser, draft: &mut Draft) -> Fallible {
        let mut run = Run { p, draft, pending: Pending::default() };
        run.elements(&self.elements)?;
        run.finish(self)
    }
}

struct Run<'a, 'source> {
    p: &'a mut OpParser<'source>,
    draft: &'a mut Draft,
    pending: Pending,
}

impl Run<'_, '_> {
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
            Item::AttrDict { keyword } => self.p.checked_attr_dict(self.draft, *keyword)?,
            Item::FunctionalType(inputs, results) => {
                let ty = self.p.function_type()?;
                self.pending.types.extend([(*inputs, ty.inputs().into()), (*results, ty.results().into())]);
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

    /// Parses a group if it starts here, and says whether it did.
    fn group(&mut self, elements: &[Element]) -> Fallible<bool> {
        let Some(first) = elements.iter().position(|element| !matches!(element.item, Item::Whitespace(_))) else {
            return Ok(false);
        };
        let start = self.p.span();
        if self.could_start(&elements[first].item) {
            self.item(&elements[first].item)?;
        }
        let is_present = self.p.span() != start;
        self.elements(if is_present { &elements[first + 1..] } else { &[] }).map(|()| is_present)
    }

    fn clauses(&mut self, clauses: &[(Vec<Part>, Vec<Element>)]) -> Fallible {
        let mut seen = Vec::new();
        while let Some(next) = clauses.iter().position(|clause| self.could_start(&clause.1[0].item)) {
            if seen.contains(&next) {
                return Err(problem!("syntax", "the '{}' clause is given twice", self.p.spelling()));
            }
            seen.push(next);
            self.elements(&clauses[next].1)?;
        }
        Ok(())
    }

    fn could_start(&self, item: &Item) -> bool {
        let p = &self.p;
        match *item {
            Item::Literal(text) => p.at(text),
            Item::Part(Part::Operand(_) | Part::AllOperands) => p.at_operand(),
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
        if arity != Arity::One && !self.could_start(&Item::Part(part)) {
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
                let constraint =
                    if part == Part::OperandType(slot) { def.operands } else { def.results }[slot].constraint;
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

    /// The type that the text gave a named operand, result or attribute.
    fn given_type(&self, name: &str) -> Option<Type> {
        let def = self.draft.def;
        let in_slots = |slots: &[Slot], own: fn(usize) -> Part, all: Part| {
            let slot = slots.iter().position(|slot| slot.name == name)?;
            let own = stored(&self.pending.types, own(slot)).and_then(<[Type]>::first);
            own.or_else(|| stored(&self.pending.types, all)?.get(slot)).copied()
        };
        in_slots(def.operands, Part::OperandType, Part::AllOperandTypes)
            .or_else(|| in_slots(def.results, Part::ResultType, Part::AllResultTypes))
            .or_else(|| self.draft.get_attr(name)?.ty())
    }

    /// Ties may lead through one slot whose type is itself implied.
    fn implied_type(&self, slot: &Slot) -> Option<Type> {
        let def = self.draft.def;
        let direct = |slot: &Slot| def.implied_type(slot, &|name| self.given_type(name));
        let indirect = |name: &str| direct(def.operands.iter().chain(def.results).find(|slot| slot.name == name)?);
        direct(slot).or_else(|| def.implied_type(slot, &indirect))
    }

    fn finish(&mut self, format: &Format) -> Fallible {
        for region in self.draft.regions.iter_mut().filter(|region| **region == Region::MISSING) {
            *region = self.p.ir.new_region();
        }
        if let Some(&[ty]) = format.sole_type.and_then(|part| stored(&self.pending.types, part)) {
            return self.finish_uniform(ty);
        }
        self.finish_results(format);
        if format.spelled.contains(&Part::AllOperands) {
            let operands = stored(&self.pending.operands, Part::AllOperands).unwrap_or_default();
            let slots = 0..self.draft.def.operands.len();
            let types = stored(&self.pending.types, Part::AllOperandTypes).map_or_else(
                || slots.flat_map(|slot| self.operand_types(format, slot, 1)).collect(),
                Types::from_slice,
            );
            self.draft.operands = self.p.resolve_each(operands, &types).map_err(at_first(operands))?;
            return Ok(());
        }
        let mut shared = stored(&self.pending.types, Part::AllOperandTypes);
        for slot in 0..self.draft.def.operands.len() {
            let operands = stored(&self.pending.operands, Part::Operand(slot)).unwrap_or_default();
            let is_last = slot + 1 == self.draft.def.operands.len();
            let types = match &mut shared {
                Some(rest) if is_last => Types::from_slice(rest),
                Some(rest) => rest.split_off(..operands.len().min(rest.len())).unwrap_or_default().into(),
                None => self.operand_types(format, slot, operands.len()),
            };
            self.draft.push_group(&self.p.resolve_each(operands, &types).map_err(at_first(operands))?);
        }
        Ok(())
    }

    fn finish_uniform(&mut self, ty: Type) -> Fallible {
        self.draft.results = Types::from_elem(ty, self.draft.def.results.len());
        for slot in 0..self.draft.def.operands.len() {
            let operands = stored(&self.pending.operands, Part::Operand(slot)).unwrap_or_default();
            self.draft.push_group(&self.p.resolve_each(operands, &[ty]).map_err(at_first(operands))?);
        }
        Ok(())
    }

    fn operand_types(&self, format: &Format, slot: usize, count: usize) -> Types {
        if format.spelled.contains(&Part::OperandType(slot)) {
            return Types::from_slice(stored(&self.pending.types, Part::OperandType(slot)).unwrap_or_default());
        }
        self.implied_type(&self.draft.def.operands[slot]).map_or_else(Types::new, |ty| Types::from_elem(ty, count))
    }

    /// Leaves the results to inference if any is neither spelled nor implied.
    fn finish_results(&mut self, format: &Format) {
        let mut results = Types::from_slice(stored(&self.pending.types, Part::AllResultTypes).unwrap_or_default());
        if !format.spelled.contains(&Part::AllResultTypes) {
            for (index, slot) in self.draft.def.results.iter().enumerate() {
                if format.spelled.contains(&Part::ResultType(index)) {
                    results.extend_from_slice(stored(&self.pending.types, Part::ResultType(index)).unwrap_or_default());
                } else if let Some(ty) = self.implied_type(slot) {
                    results.push(ty);
                } else {
                    return;
                }
            }
        }
        self.draft.results = results;
    }
}

fn at_first(operands: &[Operand]) -> impl Fn(Box<crate::problem::Problem>) -> Box<crate::problem::Problem> {
    let first: Option<Span> = operands.first().map(|operand| operand.name);
    move |problem| if let Some(span) = first { problem.or_at(span) } else { problem }
}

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

impl OpParser<'_> {
    fn at_spelled_attr(&self, rule: &AttrRule) -> bool {
        match rule.spelling {
            Spelling::SymbolName => self.kind() == TokenKind::Symbol,
            Spelling::Quoted => self.kind() == TokenKind::Str,
            Spelling::List(_) => self.at("["),
            Spelling::Enum(def) if !matches!(def.storage, EnumStorage::Angled { .. }) => {
                def.case_named(self.spelling().trim_matches('"')).is_some()
            }
            Spelling::Enum(_) | Spelling::Class(_) => self.at("<") || self.kind() == TokenKind::Hash,
            // A brace starts the op's own dictionary.
            _ => self.at_attr() && !self.at("{"),
        }
    }

    /// An attribute as a format would spell it.
    pub fn spelled_attr(&mut self, rule: &AttrRule) -> Fallible<Attr> {
        match rule.spelling {
            Spelling::Enum(_) | Spelling::Class(_) | Spelling::List(_) if self.kind() == TokenKind::Hash => self.attr(),
            Spelling::Full | Spelling::Quoted | Spelling::Unit => self.attr(),
            Spelling::Untyped(ty) => self.attr_of_type(ty()),
            Spelling::List(element) => self.dense_list(element()),
            Spelling::SymbolName => self.symbol_name().map(Attr::string),
            Spelling::Class(class) => (class.parse)(self),
            Spelling::Enum(def) if matches!(def.storage, EnumStorage::Angled { .. }) => {
                self.expect("<")?;
                let case = self.case(def)?;
                self.expect(">").map(|()| def.attr(case))
            }
            Spelling::Enum(def) => Ok(def.attr(self.case(def)?)),
        }
    }
}
