//! Taking one op from a release's form to MLIR 22's definition, or back.

use super::FormDef;
use crate::define::{Arity, OpDef, Presence, Slot, Traits};
use crate::ir::{Attr, Draft, Ir, Name, Op, Position, SEGMENT_SIZES, Type, Value, Values, evenly_split, foreign};
use crate::problem::Span;

/// The parts of an op that is being converted. A form's hook changes those that do not carry over by name.
pub struct Conversion<'a> {
    pub ir: &'a mut Ir,
    /// The results, regions and successors, and the attributes under the names that they have in MLIR 22.
    pub draft: Draft,
    /// The op in MLIR 22, for a hook that serves several.
    pub reference: &'static OpDef,
    slots: Vec<FilledSlot>,
    /// Just before the op.
    position: Position,
    span: Span,
}

struct FilledSlot {
    name: &'static str,
    values: Values,
}

impl<'a> Conversion<'a> {
    pub(in crate::syntax) fn new(ir: &'a mut Ir, mut draft: Draft, position: Position, span: Span) -> Conversion<'a> {
        let slots = filled_slots(&draft);
        if draft.def.has_segment_sizes() {
            draft.set_any_attr(SEGMENT_SIZES.into(), None);
        }
        Conversion { ir, reference: draft.def, draft, slots, position, span }
    }

    pub fn operand(&self, name: &str) -> Option<Value> {
        self.slots.iter().find(|slot| slot.name == name)?.values.first().copied()
    }

    /// Empties a slot. A constant that is left without uses is not printed.
    pub fn take_operands(&mut self, name: &str) -> Values {
        let slot = self.slots.iter_mut().find(|slot| slot.name == name);
        slot.map(|slot| std::mem::take(&mut slot.values)).unwrap_or_default()
    }

    pub fn take_operand(&mut self, name: &str) -> Option<Value> {
        self.take_operands(name).first().copied()
    }

    pub fn set_operands(&mut self, name: &'static str, values: &[Value]) {
        self.slots.retain(|slot| slot.name != name);
        self.slots.push(FilledSlot { name, values: Values::from_slice(values) });
    }

    pub fn attr(&self, name: &str) -> Option<Attr> {
        self.draft.get_any_attr(name)
    }

    pub fn take_attr(&mut self, name: &'static str) -> Option<Attr> {
        let value = self.attr(name);
        self.set_attr(name, None);
        value
    }

    pub fn set_attr(&mut self, name: &'static str, value: impl Into<Option<Attr>>) {
        self.draft.set_any_attr(name.into(), value.into());
    }

    /// `None` if the op lacks the attribute, or `convert` refuses it.
    pub fn convert_attr(&mut self, name: &'static str, convert: fn(Attr) -> Option<Attr>) -> Option<()> {
        let converted = convert(self.attr(name)?)?;
        self.set_attr(name, converted);
        Some(())
    }

    pub fn result_type(&self) -> Type {
        self.draft.results.first().copied().unwrap_or_else(Type::unknown)
    }

    /// On the way back: whether anything uses a result of the op.
    pub fn is_result_used(&self) -> bool {
        self.position.before.is_some_and(|op| !self.ir.has_unused_results_only(op))
    }

    /// Only for a form that is [absent](crate::define::FormUsage::Absent).
    pub fn replace_result(&mut self, index: usize, value: Value) {
        if let Some(op) = self.position.before {
            self.ir.replace_uses(self.ir.result_at(op, index), value);
        }
    }

    /// Puts one of MLIR 22's ops before this one, and gives its result. On the way back it is converted in its turn.
    pub fn insert(&mut self, draft: Draft) -> Value {
        let op = self.ir.create(draft, self.span);
        self.ir.place_op(op, self.position);
        let completed = self.ir.complete_results(op);
        debug_assert!(completed.is_ok(), "a form must give the result type of '{}'", self.ir.name(op));
        self.ir.result_at(op, 0)
    }

    /// The ops before this one whose results it may use, nearest first, and the ops that it lies in.
    pub fn earlier_ops(&self) -> impl Iterator<Item = Op> + '_ {
        let ir = &*self.ir;
        let earlier =
            |op: Op| ir.prev_op(op).or_else(|| ir.parent(op).filter(|&parent| !ir.has(parent, Traits::ISOLATED)));
        let first = self.position.before.map_or(ir.last_op(self.position.block), earlier);
        std::iter::successors(first, move |&op| earlier(op))
    }

    /// The op as MLIR 22 has it.
    pub(in crate::syntax) fn read(mut self, form: &FormDef) -> Option<Draft> {
        self.reference = form.reference;
        for renamed in form.data.renames {
            let value = self.take_attr(renamed.in_form);
            self.set_attr(renamed.in_22, value);
        }
        (form.data.read)(&mut self)?;
        for attr in form.data.adds {
            let is_default = self.attr(attr.name) == attr.default_value();
            if form.reference.is_inherent(attr.name) {
                continue;
            }
            if is_default {
                self.take_attr(attr.name);
            } else if !form.is_hint(attr.name) {
                let value = self.take_attr(attr.name);
                self.draft.set_any_attr(foreign::key(attr.name), value);
            }
        }
        // Trunk prints some attributes even where they are absent.
        for attr in form.reference.attrs {
            if matches!(attr.presence, Presence::Assumed(_)) && self.attr(attr.name) == attr.default_value() {
                self.take_attr(attr.name);
            }
        }
        self.assemble(form.reference)
    }

    /// The op as the form has it.
    pub(super) fn write(mut self, form: &'static FormDef) -> Option<Draft> {
        for (key, _) in &mut self.draft.attrs {
            if let Some(name) = foreign::name(key).filter(|name| form.def.is_inherent(name)) {
                *key = Name::new(name);
            }
        }
        (form.data.write)(&mut self)?;
        for &name in form.data.lacks {
            let default = form.reference.attr_named(name).and_then(|attr| attr.default_value());
            if !form.def.is_inherent(name) && self.take_attr(name).is_some_and(|value| Some(value) != default) {
                return None;
            }
        }
        for renamed in form.data.renames {
            let value = self.take_attr(renamed.in_22);
            self.set_attr(renamed.in_form, value);
        }
        for attr in form.data.adds {
            if matches!(attr.presence, Presence::Required) {
                self.attr(attr.name)?;
            }
        }
        self.assemble(form.def)
    }

    /// `None` if the operands do not fit the slots of `def`.
    fn assemble(mut self, def: &'static OpDef) -> Option<Draft> {
        let mut draft = def.draft();
        for slot in def.operands {
            let values = self.take_operands(slot.name);
            if slot.arity == Arity::One && values.len() != 1 {
                return None;
            }
            draft.push_group(&values);
        }
        if self.slots.iter().any(|slot| !slot.values.is_empty()) {
            return None;
        }
        let Draft { results, attrs, successors, regions, .. } = self.draft;
        Some(Draft { results, attrs, successors, regions, ..draft })
    }
}

pub(in crate::syntax) fn has_its_operands(def: &OpDef, draft: &Draft) -> bool {
    slot_sizes(def, draft).is_some()
}

/// How many operands each slot has, or `None` if the draft's do not fit its slots.
fn slot_sizes(def: &OpDef, draft: &Draft) -> Option<Vec<usize>> {
    let count = draft.operands.len();
    let declared = draft.get_any_attr(SEGMENT_SIZES).and_then(Attr::as_ints);
    let sizes: Vec<_> = match declared {
        _ if !def.has_segment_sizes() => {
            (0..def.operands.len()).map(|slot| evenly_split(def.operands, slot, count).len()).collect()
        }
        Some(sizes) if draft.segments.is_empty() => sizes.iter().map(|&size| size as u32 as usize).collect(),
        _ => {
            // A parser need not give the slots that stay empty at the end.
            let given = draft.segments.iter().map(|&size| size as usize);
            given.chain(std::iter::repeat(0)).take(def.operands.len()).collect()
        }
    };
    let fits = |(slot, &size): (&Slot, &usize)| match slot.arity {
        Arity::One => size == 1,
        Arity::Optional => size <= 1,
        Arity::Variadic => size <= count,
    };
    let is_sound = sizes.len() == def.operands.len() && def.operands.iter().zip(&sizes).all(fits);
    (is_sound && sizes.iter().sum::<usize>() == count).then_some(sizes)
}

/// The draft must fit its definition.
fn filled_slots(draft: &Draft) -> Vec<FilledSlot> {
    let mut operands = draft.operands.iter().copied();
    let sizes = slot_sizes(draft.def, draft).unwrap_or_default();
    let filled = draft.def.operands.iter().zip(sizes);
    filled.map(|(slot, size)| FilledSlot { name: slot.name, values: operands.by_ref().take(size).collect() }).collect()
}
