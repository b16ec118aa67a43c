//! Dialect conversion: replaces each op that has a converter, and folds others where the result is legal.
//!
//! MLIR makes its replacements only at the end, so its folds never see one. Here all folds are worked out first, and
//! then each op is replaced in a step of its own. Where the type changes, a cast bridges to the users.

use rustc_hash::{FxHashMap, FxHashSet};

use super::step::Attempt;
use super::{Rewriter, Rule};
use crate::defects::REPLACEMENT_TYPE;
use crate::define::{Folded, Match, OpDef};
use crate::ir::{Draft, Mixed, Op, Type, Value, Values};
use crate::limits::IN_PLACE_FOLDS;
use crate::problem::{Fallible, problem};
use crate::registry;

pub struct Converter {
    pub name: &'static str,
    pub summary: &'static str,
    pub op: &'static OpDef,
    pub apply: fn(&mut Rewriter, &mut Converting, Op) -> Match,
}

pub struct Conversion<'a> {
    /// Their ops are left alone.
    pub legal_dialects: &'a [&'a str],
    /// In the order tried. The pass fails at an op that has some, if none of them applies.
    pub converters: &'a [&'static Converter],
    /// Without this, the pass fails if a value's type changes.
    pub convert_type: Option<fn(Type) -> Type>,
}

/// What a converter may ask of the conversion under way.
#[derive(Default)]
pub struct Converting {
    convert_type: Option<fn(Type) -> Type>,
    /// The operands that the op being converted had before the pass, and whether it was their only use.
    originals: Vec<(Value, bool)>,
    replacements: FxHashMap<Value, Value>,
    bridges: FxHashSet<Op>,
    /// The bridges that must not outlast the pass.
    makeshifts: Vec<Op>,
}

enum FoldResult {
    Value(Value),
    Constant(Box<Draft>),
}

enum Plan {
    /// With what the fold declared about defects.
    Fold(Vec<FoldResult>, Attempt),
    Convert(Vec<(Value, bool)>),
}

impl Conversion<'_> {
    pub fn run(&self, rw: &mut Rewriter, root: Op) -> Fallible {
        rw.convert(&mut |rw| {
            let ops = rw.pre_order(root).into_iter().skip(1);
            let plans: Vec<_> = ops.filter_map(|op| Some((op, self.plan(rw, op)?))).collect();
            let mut cx = Converting { convert_type: self.convert_type, ..Converting::default() };
            for (op, plan) in plans {
                match plan {
                    _ if !rw.is_live(op) => {}
                    Plan::Fold(results, attempt) => self.fold(rw, &mut cx, op, &results, attempt)?,
                    Plan::Convert(originals) => {
                        cx.originals = originals;
                        self.convert(rw, &mut cx, op)?;
                    }
                }
            }
            match cx.makeshifts.iter().find(|&&cast| rw.is_live(cast) && !rw.is_halted()) {
                Some(&cast) => {
                    let (new, old) = (rw.operand_type(cast, 0), rw.result_type(cast));
                    Err(problem!("conversion", "this op's replacement is {new}, but its users need {old}")
                        .at(rw.span(cast)))
                }
                None => Ok(()),
            }
        })
    }

    fn is_legal(&self, def: &OpDef) -> bool {
        def.name.split_once('.').is_some_and(|(dialect, _)| self.legal_dialects.contains(&dialect))
    }

    fn converters_of(&self, def: &'static OpDef) -> impl Iterator<Item = &'static Converter> {
        self.converters.iter().copied().filter(move |converter| converter.op == def)
    }

    /// Folds in place take effect at once, as they do in MLIR.
    fn plan(&self, rw: &mut Rewriter, op: Op) -> Option<Plan> {
        if self.is_legal(rw.def(op)) || rw.is_unchecked(op) {
            return None;
        }
        let mut plan = None;
        for _ in 0..IN_PLACE_FOLDS {
            let outcome = rw.step(Rule::Fold, op, &mut |rw| {
                let Folded::To(results) = rw.try_fold(op).ok_or("it does not fold")? else { return Ok(()) };
                plan = self
                    .legalized(rw, op, &results)
                    .map(|results| Plan::Fold(results, std::mem::take(&mut rw.attempt)));
                Err("it is replaced later")
            });
            if outcome.is_err() {
                break;
            }
        }
        let originals = || rw.operands(op).into_iter().map(|value| (value, rw.has_one_use(value))).collect();
        plan.or_else(|| self.converters_of(rw.def(op)).next().map(|_| Plan::Convert(originals())))
    }

    fn legalized(&self, rw: &mut Rewriter, op: Op, results: &[Mixed]) -> Option<Vec<FoldResult>> {
        let types = rw.result_types(op);
        let legalize = |(&result, ty): (&Mixed, Type)| match result {
            Mixed::Value(value) if rw.ty(value) != ty && rw.avoids(&REPLACEMENT_TYPE) => None,
            Mixed::Value(value) => Some(FoldResult::Value(value)),
            Mixed::Attr(attr) => {
                let draft = rw.constant_draft(op, attr, ty)?;
                let can_be_legal = self.is_legal(draft.def) || self.converters_of(draft.def).next().is_some();
                can_be_legal.then(|| FoldResult::Constant(Box::new(draft)))
            }
        };
        results.iter().zip(types).map(legalize).collect()
    }

    fn fold(&self, rw: &mut Rewriter, cx: &mut Converting, op: Op, results: &[FoldResult], noted: Attempt) -> Fallible {
        let mut constants = Vec::new();
        let outcome = rw.step(Rule::Fold, op, &mut |rw| {
            (rw.attempt.fired, rw.attempt.suspect) = (noted.fired.clone(), noted.suspect);
            let (mut values, mut keeps_types) = (Values::new(), true);
            for (result, ty) in results.iter().zip(rw.result_types(op)) {
                let value = match result {
                    FoldResult::Value(value) => *value,
                    FoldResult::Constant(draft) => {
                        let constant = rw.create((**draft).clone());
                        constants.push(constant);
                        rw.result(constant)
                    }
                };
                keeps_types &= rw.ty(value) == ty;
                values.push(cx.stand_in(rw, value));
            }
            cx.replace_and_bridge(rw, op, &values, keeps_types && cx.convert_type.is_some())
        });
        if outcome.is_err() {
            cx.originals.clear();
            return self.convert(rw, cx, op);
        }
        constants.into_iter().try_for_each(|constant| self.convert(rw, cx, constant))
    }

    fn convert(&self, rw: &mut Rewriter, cx: &mut Converting, op: Op) -> Fallible {
        let mut outcome = Ok(());
        for converter in self.converters_of(rw.def(op)) {
            outcome = rw.step(Rule::Converter(converter), op, &mut |rw| (converter.apply)(rw, cx, op));
            if outcome.is_ok() || rw.is_halted() {
                return Ok(());
            }
        }
        outcome.map_err(|why| problem!("conversion", "'{}' cannot be lowered: {why}", rw.name(op)).at(rw.span(op)))
    }
}

impl Converting {
    /// Whether nothing else used an operand of the op being converted when the pass began.
    pub fn was_only_use(&self, operand: usize) -> bool {
        self.originals.get(operand).is_some_and(|original| original.1)
    }

    /// Whether the pass has replaced an operand of the op being converted.
    pub fn was_replaced(&self, rw: &Rewriter, op: Op, operand: usize) -> bool {
        self.originals.get(operand).is_some_and(|original| original.0 != rw.operand(op, operand))
    }

    /// An operand in its converted type.
    pub fn converted(&mut self, rw: &mut Rewriter, value: Value) -> Value {
        let wanted = self.convert_type.map_or(rw.ty(value), |convert| convert(rw.ty(value)));
        let source = self.unbridged(rw, value).unwrap_or(value);
        self.bridged(rw, source, wanted)
    }

    /// Replaces an op by values whose types may have been converted.
    pub fn replace(&mut self, rw: &mut Rewriter, op: Op, values: &[Value]) -> Match {
        self.replace_and_bridge(rw, op, values, self.convert_type.is_some())
    }

    fn replace_and_bridge(&mut self, rw: &mut Rewriter, op: Op, values: &[Value], may_keep_casts: bool) -> Match {
        let (mut bridged, mut maybe_unused) = (Values::new(), rw.operands(op));
        for (old, &new) in rw.results(op).into_iter().zip(values) {
            self.replacements.insert(old, new);
            maybe_unused.push(new);
            let value = if rw.is_unused(old) { new } else { self.bridged(rw, new, rw.ty(old)) };
            if value != new && !may_keep_casts {
                self.makeshifts.extend(rw.defining_op(value));
            }
            bridged.push(value);
        }
        rw.replace(op, &bridged);
        for value in maybe_unused.into_iter().filter(|&value| self.unbridged(rw, value).is_some()).collect::<Values>() {
            rw.defining_op(value).filter(|_| rw.is_unused(value)).into_iter().for_each(|cast| rw.erase(cast));
        }
        Ok(())
    }

    /// What has taken the place of a value of the input.
    fn stand_in(&self, rw: &Rewriter, value: Value) -> Value {
        let is_gone = |value: &Value| rw.defining_op(*value).is_some_and(|op| !rw.is_live(op));
        let next = |value: &Value| self.replacements.get(value).copied().or_else(|| self.unbridged(rw, *value));
        let chain = std::iter::successors(Some(value), next);
        chain.take(self.replacements.len() + 2).find(|value| !is_gone(value)).unwrap_or(value)
    }

    fn unbridged(&self, rw: &Rewriter, value: Value) -> Option<Value> {
        rw.defining_op(value).filter(|cast| self.bridges.contains(cast)).map(|cast| rw.operand(cast, 0))
    }

    /// A cast stands right after the value's definition, so that all users can share it.
    fn bridged(&mut self, rw: &mut Rewriter, value: Value, ty: Type) -> Value {
        let casts = rw.users(value).filter(|user| self.bridges.contains(user)).map(|cast| rw.result(cast));
        let at_hand = [value].into_iter().chain(self.unbridged(rw, value)).chain(casts).find(|&one| rw.ty(one) == ty);
        let start = || rw.argument_of(value).map(|block| rw.start_of(block));
        let (None, Some(position)) = (at_hand, rw.defining_op(value).map(|op| rw.after(op)).or_else(start)) else {
            return at_hand.unwrap_or(value);
        };
        let resume = rw.insertion_point();
        rw.insert_at(position);
        let cast = rw.create(registry::UNREALIZED_CAST.draft().group(&[value]).result(ty));
        rw.insert_at(resume);
        self.bridges.insert(cast);
        rw.result(cast)
    }
}
