//! Dialect conversion: replaces each op that has a pattern, and folds others where the result is legal.
//!
//! MLIR makes its replacements only at the end, so its folds never see one. Here all folds are worked out first, and
//! then each op is replaced in a step of its own. Where a value's type changes, its users get it through a
//! materialization, which is a `builtin.unrealized_conversion_cast`.

use rustc_hash::{FxHashMap, FxHashSet};

use super::step::Attempt;
use super::{Rewriter, Rule};
use crate::defects::REPLACEMENT_TYPE;
use crate::define::{Folded, Match, OpDef};
use crate::ir::{Draft, Mixed, Op, Type, Value, Values};
use crate::limits::IN_PLACE_FOLDS;
use crate::problem::{Fallible, problem};
use crate::registry;

pub struct ConversionPattern {
    pub name: &'static str,
    pub summary: &'static str,
    pub op: &'static OpDef,
    pub apply: fn(&mut Rewriter, &mut ConversionState, Op) -> Match,
}

pub struct Conversion<'a> {
    /// The ops of these dialects are left alone.
    pub legal_dialects: &'a [&'a str],
    /// They are tried in this order. The pass fails at an op that has patterns, if none of them applies.
    pub patterns: &'a [&'static ConversionPattern],
    /// MLIR's `TypeConverter`. Without one, the pass fails if a value's type changes.
    pub convert_type: Option<fn(Type) -> Type>,
}

/// What a pattern may ask of the conversion under way.
#[derive(Default)]
pub struct ConversionState {
    convert_type: Option<fn(Type) -> Type>,
    /// One for each operand of the op being converted.
    originals: Vec<OriginalOperand>,
    replacements: FxHashMap<Value, Value>,
    /// All casts that the conversion has made.
    materializations: FxHashSet<Op>,
    /// The casts that no type converter accounts for. The pass fails if one is still there at the end.
    unresolved_materializations: Vec<Op>,
}

/// An operand as it was before the pass. MLIR's patterns still see it so, as nothing has been replaced yet.
struct OriginalOperand {
    value: Value,
    was_only_use: bool,
}

/// Whether the casts that a replacement needs may outlast the pass.
#[derive(Clone, Copy, PartialEq)]
enum Casts {
    MayStay,
    MustGo,
}

enum FoldResult {
    Value(Value),
    Constant(Box<Draft>),
}

/// What is to become of an op.
enum Plan {
    /// The attempt holds what the fold declared about defects.
    Fold(Vec<FoldResult>, Attempt),
    Convert(Vec<OriginalOperand>),
}

impl Conversion<'_> {
    pub fn run(&self, rw: &mut Rewriter, root: Op) -> Fallible {
        rw.convert(&mut |rw| {
            let ops = rw.pre_order(root).into_iter().skip(1);
            let plans: Vec<_> = ops.filter_map(|op| Some((op, self.plan(rw, op)?))).collect();
            let mut cx = ConversionState { convert_type: self.convert_type, ..ConversionState::default() };
            for (op, plan) in plans {
                if !rw.is_live(op) {
                    continue;
                }
                match plan {
                    Plan::Fold(results, attempt) => self.fold(rw, &mut cx, op, &results, attempt)?,
                    Plan::Convert(originals) => {
                        cx.originals = originals;
                        self.convert(rw, &mut cx, op)?;
                    }
                }
            }
            if rw.is_halted() { Ok(()) } else { cx.check_materializations(rw) }
        })
    }

    fn is_legal(&self, def: &OpDef) -> bool {
        def.name.split_once('.').is_some_and(|(dialect, _)| self.legal_dialects.contains(&dialect))
    }

    fn patterns_of(&self, def: &'static OpDef) -> impl Iterator<Item = &'static ConversionPattern> {
        self.patterns.iter().copied().filter(move |pattern| pattern.op == def)
    }

    fn has_pattern(&self, def: &'static OpDef) -> bool {
        self.patterns_of(def).next().is_some()
    }

    /// MLIR tries to fold an op before it tries any pattern, so `--convert-arith-to-llvm` makes no `llvm.add` of `x + 0`.
    /// Folds in place take effect at once, as they do in MLIR.
    fn plan(&self, rw: &mut Rewriter, op: Op) -> Option<Plan> {
        if self.is_legal(rw.def(op)) || rw.is_unchecked(op) {
            return None;
        }
        let mut plan = None;
        for _ in 0..IN_PLACE_FOLDS {
            let outcome = rw.step(Rule::Fold, op, &mut |rw| {
                let Folded::To(results) = rw.try_fold(op).ok_or("it does not fold")? else { return Ok(()) };
                if let Some(results) = self.legalized(rw, op, &results) {
                    plan = Some(Plan::Fold(results, std::mem::take(&mut rw.attempt)));
                }
                // Giving up takes the trial back.
                Err("it is replaced later")
            });
            if outcome.is_err() {
                break;
            }
        }
        if plan.is_some() || !self.has_pattern(rw.def(op)) {
            return plan;
        }
        let original = |value| OriginalOperand { value, was_only_use: rw.has_one_use(value) };
        Some(Plan::Convert(rw.operands(op).into_iter().map(original).collect()))
    }

    /// What an op folded to, unless one of the constants could not be made legal. MLIR then drops the fold.
    fn legalized(&self, rw: &mut Rewriter, op: Op, results: &[Mixed]) -> Option<Vec<FoldResult>> {
        let types = rw.result_types(op);
        let legalize = |(&result, ty): (&Mixed, Type)| match result {
            Mixed::Value(value) if rw.ty(value) != ty && rw.avoids(&REPLACEMENT_TYPE) => None,
            Mixed::Value(value) => Some(FoldResult::Value(value)),
            Mixed::Attr(attr) => {
                let draft = rw.constant_draft(op, attr, ty)?;
                let can_be_legal = self.is_legal(draft.def) || self.has_pattern(draft.def);
                if can_be_legal { Some(FoldResult::Constant(Box::new(draft))) } else { None }
            }
        };
        results.iter().zip(types).map(legalize).collect()
    }

    /// Carries out a planned fold and converts its constants. If a guard takes it back, the op itself is converted.
    fn fold(
        &self,
        rw: &mut Rewriter,
        cx: &mut ConversionState,
        op: Op,
        results: &[FoldResult],
        noted: Attempt,
    ) -> Fallible {
        let mut constants = Vec::new();
        let outcome = rw.step(Rule::Fold, op, &mut |rw| {
            rw.attempt.fired = noted.fired.clone();
            rw.attempt.suspect = noted.suspect;
            let mut values = Values::new();
            let mut keeps_types = true;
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
                values.push(cx.remapped(rw, value));
            }
            let casts = if keeps_types { cx.casts() } else { Casts::MustGo };
            cx.replace_with_casts(rw, op, &values, casts)
        });
        if outcome.is_err() {
            cx.originals.clear();
            return self.convert(rw, cx, op);
        }
        constants.into_iter().try_for_each(|constant| self.convert(rw, cx, constant))
    }

    fn convert(&self, rw: &mut Rewriter, cx: &mut ConversionState, op: Op) -> Fallible {
        let mut outcome = Ok(());
        for pattern in self.patterns_of(rw.def(op)) {
            outcome = rw.step(Rule::ConversionPattern(pattern), op, &mut |rw| (pattern.apply)(rw, cx, op));
            if outcome.is_ok() || rw.is_halted() {
                return Ok(());
            }
        }
        outcome.map_err(|why| problem!("conversion", "'{}' cannot be lowered: {why}", rw.name(op)).at(rw.span(op)))
    }
}

impl ConversionState {
    /// Whether nothing else used an operand of the op being converted when the pass began.
    pub fn was_only_use(&self, operand: usize) -> bool {
        self.originals.get(operand).is_some_and(|original| original.was_only_use)
    }

    /// Whether the pass has replaced an operand of the op being converted.
    pub fn was_replaced(&self, rw: &Rewriter, op: Op, operand: usize) -> bool {
        self.originals.get(operand).is_some_and(|original| original.value != rw.operand(op, operand))
    }

    /// An operand in its converted type.
    pub fn converted(&mut self, rw: &mut Rewriter, value: Value) -> Value {
        let wanted = self.convert_type.map_or(rw.ty(value), |convert| convert(rw.ty(value)));
        let source = self.cast_source(rw, value).unwrap_or(value);
        self.materialize(rw, source, wanted)
    }

    /// Replaces an op by values whose types may have been converted.
    pub fn replace(&mut self, rw: &mut Rewriter, op: Op, values: &[Value]) -> Match {
        self.replace_with_casts(rw, op, values, self.casts())
    }

    fn casts(&self) -> Casts {
        if self.convert_type.is_some() { Casts::MayStay } else { Casts::MustGo }
    }

    fn replace_with_casts(&mut self, rw: &mut Rewriter, op: Op, values: &[Value], casts: Casts) -> Match {
        let mut replacements = Values::new();
        let mut maybe_unused = rw.operands(op);
        for (old, &new) in rw.results(op).into_iter().zip(values) {
            self.replacements.insert(old, new);
            maybe_unused.push(new);
            let value = if rw.is_unused(old) { new } else { self.materialize(rw, new, rw.ty(old)) };
            if value != new && casts == Casts::MustGo {
                self.unresolved_materializations.extend(rw.defining_op(value));
            }
            replacements.push(value);
        }
        rw.replace(op, &replacements);
        // A cast that only this op needed goes with it.
        for value in maybe_unused {
            if rw.is_unused(value)
                && let Some(cast) = self.materialization_of(rw, value)
            {
                rw.erase(cast);
            }
        }
        Ok(())
    }

    /// Fails where MLIR says "failed to legalize unresolved materialization".
    fn check_materializations(&self, rw: &Rewriter) -> Fallible {
        let Some(&cast) = self.unresolved_materializations.iter().find(|&&cast| rw.is_live(cast)) else {
            return Ok(());
        };
        let new = rw.operand_type(cast, 0);
        let old = rw.result_type(cast);
        Err(problem!("conversion", "this op's replacement is {new}, but its users need {old}").at(rw.span(cast)))
    }

    /// What has taken the place of a value of the input.
    fn remapped(&self, rw: &Rewriter, value: Value) -> Value {
        let is_gone = |value: &Value| rw.defining_op(*value).is_some_and(|op| !rw.is_live(op));
        let next = |value: &Value| self.replacements.get(value).copied().or_else(|| self.cast_source(rw, *value));
        let chain = std::iter::successors(Some(value), next);
        // The bound ends a chain that goes in a circle.
        chain.take(self.replacements.len() + 2).find(|value| !is_gone(value)).unwrap_or(value)
    }

    /// The cast that gives a value, if the conversion made it.
    fn materialization_of(&self, rw: &Rewriter, value: Value) -> Option<Op> {
        rw.defining_op(value).filter(|cast| self.materializations.contains(cast))
    }

    fn cast_source(&self, rw: &Rewriter, value: Value) -> Option<Value> {
        self.materialization_of(rw, value).map(|cast| rw.operand(cast, 0))
    }

    /// A value in another type. A new cast stands right after the value's definition, so that all users can share it.
    fn materialize(&mut self, rw: &mut Rewriter, value: Value, ty: Type) -> Value {
        let casts = rw.users(value).filter(|user| self.materializations.contains(user)).map(|cast| rw.result(cast));
        let at_hand = [value].into_iter().chain(self.cast_source(rw, value)).chain(casts).find(|&one| rw.ty(one) == ty);
        if let Some(at_hand) = at_hand {
            return at_hand;
        }
        let position = if let Some(op) = rw.defining_op(value) {
            rw.after(op)
        } else if let Some(block) = rw.argument_of(value) {
            rw.start_of(block)
        } else {
            return value;
        };
        let resume = rw.insertion_point();
        rw.insert_at(position);
        let cast = rw.create(registry::unrealized_cast(value, ty));
        rw.insert_at(resume);
        self.materializations.insert(cast);
        rw.result(cast)
    }
}
