//! The end of parsing by a format: finding the types that the text left out, and resolving the operands with them.

use super::parse::FormatParser;
use super::{Format, Part};
use crate::define::Slot;
use crate::ir::{Region, Type, Types};
use crate::problem::{Fallible, Problem, Span};
use crate::syntax::Operand;

impl FormatParser<'_, '_> {
    pub(super) fn finish(&mut self, format: &Format) -> Fallible {
        for region in self.draft.regions.iter_mut().filter(|region| **region == Region::MISSING) {
            *region = self.p.ir.new_region();
        }
        if let Some(part) = format.sole_type
            && let Some(&[ty]) = self.pending.types(part)
        {
            return self.finish_uniform(ty);
        }
        self.finish_results(format);
        if format.spelled.contains(&Part::AllOperands) {
            let operands = self.pending.operands(Part::AllOperands).unwrap_or_default();
            let slots = 0..self.draft.def.operands.len();
            let types = match self.pending.types(Part::AllOperandTypes) {
                Some(types) => Types::from_slice(types),
                None => slots.flat_map(|slot| self.operand_types(format, slot, 1)).collect(),
            };
            self.draft.operands = self.p.resolve_each(operands, &types).map_err(at_first(operands))?;
            return Ok(());
        }
        // `type(operands)` is one list for all slots. The last slot takes the rest, so that a surplus is reported.
        let mut remaining_types = self.pending.types(Part::AllOperandTypes);
        for slot in 0..self.draft.def.operands.len() {
            let operands = self.pending.operands(Part::Operand(slot)).unwrap_or_default();
            let is_last = slot + 1 == self.draft.def.operands.len();
            let types = match &mut remaining_types {
                Some(rest) if is_last => Types::from_slice(rest),
                Some(rest) => rest.split_off(..operands.len().min(rest.len())).unwrap_or_default().into(),
                None => self.operand_types(format, slot, operands.len()),
            };
            self.draft.push_group(&self.p.resolve_each(operands, &types).map_err(at_first(operands))?);
        }
        Ok(())
    }

    /// The fast path for ops such as `arith.addi`, whose operands and results all have one type.
    fn finish_uniform(&mut self, ty: Type) -> Fallible {
        self.draft.results = Types::from_elem(ty, self.draft.def.results.len());
        for slot in 0..self.draft.def.operands.len() {
            let operands = self.pending.operands(Part::Operand(slot)).unwrap_or_default();
            self.draft.push_group(&self.p.resolve_each(operands, &[ty]).map_err(at_first(operands))?);
        }
        Ok(())
    }

    fn operand_types(&self, format: &Format, slot: usize, count: usize) -> Types {
        if format.spelled.contains(&Part::OperandType(slot)) {
            return Types::from_slice(self.pending.types(Part::OperandType(slot)).unwrap_or_default());
        }
        match self.implied_type(&self.draft.def.operands[slot]) {
            Some(ty) => Types::from_elem(ty, count),
            None => Types::new(),
        }
    }

    /// Leaves the results to inference if any is neither spelled nor implied.
    fn finish_results(&mut self, format: &Format) {
        let mut results = Types::from_slice(self.pending.types(Part::AllResultTypes).unwrap_or_default());
        if !format.spelled.contains(&Part::AllResultTypes) {
            for (index, slot) in self.draft.def.results.iter().enumerate() {
                if format.spelled.contains(&Part::ResultType(index)) {
                    results.extend_from_slice(self.pending.types(Part::ResultType(index)).unwrap_or_default());
                } else if let Some(ty) = self.implied_type(slot) {
                    results.push(ty);
                } else {
                    return;
                }
            }
        }
        self.draft.results = results;
    }

    /// The type that the text gave a named operand, result or attribute.
    fn given_type(&self, name: &str) -> Option<Type> {
        let def = self.draft.def;
        let in_slots = |slots: &[Slot], own: fn(usize) -> Part, all: Part| {
            let slot = slots.iter().position(|slot| slot.name == name)?;
            let own = self.pending.types(own(slot)).and_then(<[Type]>::first);
            own.or_else(|| self.pending.types(all)?.get(slot)).copied()
        };
        in_slots(def.operands, Part::OperandType, Part::AllOperandTypes)
            .or_else(|| in_slots(def.results, Part::ResultType, Part::AllResultTypes))
            .or_else(|| self.draft.get_any_attr(name)?.ty())
    }

    /// The type that the op's ties give a slot. They may lead through one other slot whose type is itself implied.
    fn implied_type(&self, slot: &Slot) -> Option<Type> {
        let def = self.draft.def;
        let direct = |slot: &Slot| def.implied_type(slot, &|name| self.given_type(name));
        let indirect = |name: &str| direct(def.operands.iter().chain(def.results).find(|slot| slot.name == name)?);
        direct(slot).or_else(|| def.implied_type(slot, &indirect))
    }
}

/// Places a problem that has no position yet at the first of the operands.
fn at_first(operands: &[Operand]) -> impl Fn(Box<Problem>) -> Box<Problem> {
    let first: Option<Span> = operands.first().map(|operand| operand.name);
    move |problem| if let Some(span) = first { problem.or_at(span) } else { problem }
}
