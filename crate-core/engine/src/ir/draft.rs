//! Describing an op, and making it.

use smallvec::SmallVec;

use super::arena::{LinkData, OpData, Uses};
use super::{Attr, Block, Ir, Name, Op, Owner, Region, Type, Types, Value, Values};
use crate::define::{Arity, OpDef, Slot};
use crate::problem::{Fallible, Span, problem};

pub const SEGMENT_SIZES: &str = "operandSegmentSizes";

/// The attribute under which an unregistered op keeps its `<{…}>`. No attribute in the input can have this name.
pub const PROPERTIES: &str = "";

/// An op yet to be made: `ADDI.draft().operands([a, b]).result(ty)`.
///
/// Giving the operands one declared slot at a time, with [`Draft::operand`] and [`Draft::group`], is enough to set
/// `operandSegmentSizes`. Default attributes and empty regions are filled in.
#[derive(Clone)]
pub struct Draft {
    pub def: &'static OpDef,
    pub name: Name,
    pub operands: Values,
    pub segments: SmallVec<[i64; 4]>,
    pub results: Types,
    pub attrs: Vec<(Name, Attr)>,
    pub successors: Vec<Block>,
    pub regions: Vec<Region>,
}

impl OpDef {
    pub fn draft(&'static self) -> Draft {
        Draft {
            def: self,
            name: self.name.into(),
            operands: Values::new(),
            segments: SmallVec::new(),
            results: Types::new(),
            attrs: Vec::new(),
            successors: Vec::new(),
            regions: Vec::new(),
        }
    }
}

impl Draft {
    pub fn operand(self, value: Value) -> Draft {
        self.group(&[value])
    }

    /// Fills one slot with each value.
    pub fn operands(mut self, values: impl IntoIterator<Item = Value>) -> Draft {
        values.into_iter().for_each(|value| self.push_group(&[value]));
        self
    }

    /// Fills one variadic or optional slot.
    pub fn group(mut self, values: &[Value]) -> Draft {
        self.push_group(values);
        self
    }

    pub fn push_group(&mut self, values: &[Value]) {
        values.iter().for_each(|&value| self.operands.push(value));
        self.segments.push(values.len() as i64);
    }

    pub fn result(self, ty: Type) -> Draft {
        self.results(&[ty])
    }

    pub fn results(mut self, types: &[Type]) -> Draft {
        types.iter().for_each(|&ty| self.results.push(ty));
        self
    }

    /// Sets a declared attribute, or removes it for `None`.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn attr(mut self, name: &'static str, value: impl Into<Option<Attr>>) -> Draft {
        self.set_attr(name, value);
        self
    }

    /// Sets each attribute, declared or not.
    pub fn attrs(mut self, entries: &[(Name, Attr)]) -> Draft {
        entries.iter().for_each(|&(name, value)| self.set_any_attr(name, Some(value)));
        self
    }

    #[cfg_attr(debug_assertions, track_caller)]
    pub fn set_attr(&mut self, name: &'static str, value: impl Into<Option<Attr>>) {
        self.def.check_attr_key(name);
        self.set_any_attr(name.into(), value.into());
    }

    /// For a name that the op need not declare.
    pub fn set_any_attr(&mut self, name: Name, value: Option<Attr>) {
        if !self.attrs.is_empty() {
            self.attrs.retain(|&(other, _)| other != name);
        }
        if let Some(value) = value {
            self.attrs.push((name, value));
        }
    }

    #[cfg_attr(debug_assertions, track_caller)]
    pub fn get_attr(&self, name: &str) -> Option<Attr> {
        self.def.check_attr_key(name);
        self.get_any_attr(name)
    }

    /// For a name that the op need not declare.
    pub fn get_any_attr(&self, name: &str) -> Option<Attr> {
        self.attrs.iter().find(|(other, _)| other.is(name)).map(|&(_, value)| value)
    }

    pub fn successor(mut self, block: Block) -> Draft {
        self.successors.push(block);
        self
    }

    /// Sets `operandSegmentSizes` from the slots filled so far, if the op has that attribute.
    pub fn record_segments(&mut self) {
        if self.def.has_segment_sizes() && !self.segments.is_empty() {
            self.segments.resize(self.def.operands.len(), 0);
            self.set_attr(SEGMENT_SIZES, Attr::i32s(&self.segments));
        }
    }

    fn fill_in_attrs(&mut self) {
        self.record_segments();
        if self.def.has_segment_sizes() && self.get_attr(SEGMENT_SIZES).is_none() {
            self.set_attr(SEGMENT_SIZES, Attr::i32s(&vec![0; self.def.operands.len()]));
        }
        for attr in self.def.attrs {
            if let Some(default) = attr.stored_default()
                && self.get_attr(attr.name).is_none()
            {
                self.attrs.push((attr.name.into(), default));
            }
        }
    }

    /// Adds the empty regions that the definition asks for.
    pub fn fill_in_regions(&mut self, ir: &mut Ir) {
        let required = self.def.regions.iter().filter(|region| region.arity == Arity::One).count();
        while self.regions.len() < required {
            self.regions.push(ir.new_region());
        }
    }
}

impl Ir {
    /// Makes an op that is in no block yet.
    pub fn create(&mut self, mut draft: Draft, span: Span) -> Op {
        draft.fill_in_attrs();
        let op = self.push_op(OpData {
            def: draft.def,
            uses: Uses::new(),
            successor_count: draft.successors.len() as u32,
            first_result: Value::MISSING,
            result_count: 0,
            regions: draft.regions.as_slice().into(),
            attrs: Attr::dict(draft.attrs),
            location: None,
            exemption: None,
            span,
            order: 0,
        });
        self.constants.hold(self.ops[op.index()].attrs);
        self.links.push(LinkData { has_regions: !draft.regions.is_empty(), ..LinkData::default() });
        if !draft.name.is(draft.def.name) {
            self.own_names.insert(op, draft.name);
        }
        // A successor is a use of its block's label, after the operands.
        draft.successors.iter().for_each(|&block| draft.operands.push(self[block].label));
        for (position, &value) in draft.operands.iter().enumerate() {
            let slot = self.new_use(op, value);
            self[slot].position = position as u32;
            self[op].uses.push(slot);
            self.set_use(slot, value);
        }
        for &region in &draft.regions {
            self[region].parent = Some(op);
        }
        self.define_results(op, &draft.results);
        op
    }

    /// Gives an op the definition, the name, the operands and the attributes of a draft, which may have fewer results.
    /// The journal cannot undo this, so it is only for a copy that is about to be printed.
    pub fn redefine(&mut self, op: Op, mut draft: Draft) {
        draft.fill_in_attrs();
        self[op].def = draft.def;
        self[op].result_count = self[op].result_count.min(draft.results.len() as u32);
        if !draft.name.is(draft.def.name) {
            self.own_names.insert(op, draft.name);
        }
        self.splice_operands(op, 0..self.operand_count(op), &draft.operands);
        self.set_attrs(op, Attr::dict(draft.attrs));
    }

    fn define_results(&mut self, op: Op, types: &[Type]) {
        self[op].first_result = Value::from_index(self.values.len());
        self[op].result_count = types.len() as u32;
        for (position, &ty) in types.iter().enumerate() {
            self.new_value(ty, Owner::Result(op), position);
        }
    }

    /// Gives an op that was just made without results those that its definition implies.
    pub fn complete_results(&mut self, op: Op) -> Fallible {
        let def = self.def(op);
        let may_have_none = || def.infer.is_none() && def.results.iter().all(|slot| slot.arity != Arity::One);
        if self.result_count(op) > 0 || may_have_none() {
            return Ok(());
        }
        let types = self.inferred_results(op);
        let types =
            types.ok_or_else(|| problem!("result-type", "the result type of '{}' is not given", self.name(op)))?;
        self.define_results(op, &types?);
        Ok(())
    }

    /// The result types that follow from an op's operands and attributes; `None` if its definition cannot tell.
    pub fn inferred_results(&self, op: Op) -> Option<Fallible<Types>> {
        let def = self.def(op);
        if let Some(infer) = def.infer {
            return Some(infer(self, op));
        }
        let known = |name: &str| match def.operands.iter().position(|slot| slot.name == name) {
            Some(slot) => self.group_at(op, slot).first().map(|&value| self.ty(value)),
            // A tie names a typed attribute, or a result, which does not exist yet.
            None => self.probe(op).attr(name)?.ty(),
        };
        let implied = |slot: &Slot| if slot.arity == Arity::One { def.implied_type(slot, &known) } else { None };
        def.results.iter().map(implied).collect::<Option<Types>>().map(Ok)
    }

    /// A draft of an op's copy, with no regions.
    pub fn draft_of(&self, op: Op) -> Draft {
        let mut draft = self.def(op).draft().results(&self.result_types(op));
        draft.name = self.name(op).into();
        draft.operands = self.operands(op);
        draft.attrs = self.attrs(op).entries().to_vec();
        draft.successors = self.successors(op);
        draft
    }
}
