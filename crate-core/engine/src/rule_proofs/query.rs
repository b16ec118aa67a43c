//! Deciding one variant of a rule, for all its constants and all its inputs.

use super::conditions::Conditions;
use super::effort::Effort;
use super::finding::Finding;
use super::instance::{Applied, Instance, Variant, placeholder};
use super::trial;
use crate::define::{ExtraCheck, Traits};
use crate::eval::is_pointer;
use crate::ir::number::Int;
use crate::ir::{Attr, Ir, Op, Type, Value};
use crate::passes::user_rules::terms::Number;
use crate::prove::solve::solve;
use crate::prove::{
    Answer, Behaviour, Budget, Comparison, Encoded, Encoder, Lane, Layout, Model, Proof, Side, Signedness, Symbolic,
    Term, Terms, Undecided, Unmodelled, World,
};
use crate::rewrite::effects::has_no_effects;

/// How many constants that are powers of two are tried one value at a time.
const MOST_SPLITS: usize = 2;
/// What the search for a plainer counterexample may cost.
const PREFERENCE_CONFLICTS: u64 = 1000;

pub struct Query<'a> {
    pub variant: &'a Variant<'a>,
    /// The variant with placeholders for its constants.
    pub probe: Instance,
}

impl<'a> Query<'a> {
    /// `None` if the variant is not valid IR.
    pub fn new(variant: &'a Variant<'a>) -> Option<Query<'a>> {
        let constants: Option<Vec<_>> = variant.constant_types().into_iter().map(placeholder).collect();
        Some(Query { variant, probe: variant.build(&constants?)? })
    }

    pub fn decide(&self, effort: &mut Effort) -> Finding {
        let finding = match self.prove(&vec![None; self.variant.skeleton.constants.len()], effort) {
            Finding::Undecided(why) => trial::test(self, why, effort),
            finding => finding,
        };
        match (finding, self.caveat()) {
            (Finding::Holds, Some(caveat)) => Finding::Undecided(caveat),
            (finding, _) => finding,
        }
    }

    /// The matched ops are built in a row, but in real IR anything may happen between them.
    fn caveat(&self) -> Option<String> {
        let Instance { ir, ops, .. } = &self.probe;
        let skeleton = self.variant.skeleton;
        let touches_memory = |op: Op| {
            !has_no_effects(ir, op) || ir.operand_types(op).iter().any(|&ty| ty.is_memref() || is_pointer(ty.element()))
        };
        let mut inner = ops.iter().zip(&skeleton.ops).filter(|(_, matched)| matched.var != skeleton.program.root);
        let (&op, _) = inner.find(|&(&op, _)| touches_memory(op))?;
        Some(format!("memory may change between '{}' and the op that the rule rewrites", ir.name(op)))
    }

    /// With the constants of `given` in place of unknown ones. The error is all that there is to find.
    pub fn conditions<'w>(&'w self, world: &'w World, given: &[Option<Attr>]) -> Result<Conditions<'w>, Finding> {
        let t = &world.terms;
        let mut open = Vec::new();
        for (index, ty) in self.variant.constant_types().into_iter().enumerate() {
            let number = match given[index].or(self.variant.poison(index).and(placeholder(ty))) {
                Some(attr) => Number::of(t, attr),
                None => Number::unknown(t, ty),
            };
            open.push(number.ok_or_else(|| Finding::Undecided(format!("the prover does not look into {ty}")))?);
        }
        let Variant { subject, skeleton, .. } = self.variant;
        Conditions::of(world, self.variant, &self.probe, open)
            .map_err(|miss| Finding::NoMatch(subject.set.describe(&self.probe.ir, skeleton.program, &miss)))
    }

    fn prove(&self, given: &[Option<Attr>], effort: &mut Effort) -> Finding {
        if effort.is_spent() {
            return Finding::out_of_budget();
        }
        effort.count_query();
        let world = World::new(Terms::default());
        let t = &world.terms;
        let mut conditions = match self.conditions(&world, given) {
            Ok(conditions) => conditions,
            Err(finding) => return finding,
        };
        // A division or a product is hard for the solver, and easy once it knows the power.
        if let Some(&index) = conditions.powers.first()
            && given.iter().flatten().count() < MOST_SPLITS
            && !t.is_false(conditions.holds)
        {
            let Number { ty, lanes } = &conditions.open[index];
            let width = lanes[0].width();
            return Finding::of_all(&mut (1..width).chain([0]).map(|exponent| {
                let mut given = given.to_vec();
                given[index] = Number { ty: *ty, lanes: vec![t.constant(Int::one_bit(width, exponent))] }.known(t);
                self.prove(&given, effort)
            }));
        }

        // The real rule must apply to some constants, or the proof would be of nothing.
        let preferences = preferences(t, &conditions.open);
        let preferred = preferences.iter().find_map(|&preference| {
            let answer = solve(t, t.and(conditions.holds, preference), &mut Budget { conflicts: PREFERENCE_CONFLICTS });
            matches!(answer, Answer::Holds(_)).then_some(answer)
        });
        let model = match preferred.unwrap_or_else(|| solve(t, conditions.holds, &mut effort.budget)) {
            Answer::Holds(model) => model,
            Answer::Never => return Finding::NoMatch("no constants meet its constraints".into()),
            Answer::Unknown => return Finding::out_of_budget(),
        };
        let Some(instance) = self.instance_in(t, &conditions, &model) else {
            return Finding::Undecided("the IR that was built for it is not valid".into());
        };
        let Applied { after, items } = match trial::apply(self.variant, &instance) {
            Ok(applied) => applied,
            Err(finding) => return finding,
        };
        let applies = conditions.holds;
        if let Err(why) = conditions.follow_rewrite(&after, &items) {
            return Finding::Undecided(why);
        }
        if conditions.holds != applies && !matches!(solve(t, conditions.holds, &mut effort.budget), Answer::Holds(_)) {
            return Finding::Undecided("the prover finds no constants that it applies to".into());
        }
        match compare(&world, &instance, &after, &conditions.constants) {
            Ok(comparison) => self.refute(&comparison, &conditions, &preferences, effort),
            Err(Unmodelled(why)) => Finding::Undecided(why),
        }
    }

    fn instance_in(&self, t: &Terms, conditions: &Conditions, model: &Model) -> Option<Instance> {
        let value_of = |lane| Some(t.value_of(lane, &|variable| model.value(variable)));
        let constants = conditions.open.iter().map(|number| number.to_attr(&value_of));
        self.variant.build(&constants.collect::<Option<Vec<_>>>()?)
    }

    fn refute(
        &self,
        comparison: &Comparison,
        conditions: &Conditions,
        preferences: &[Term],
        effort: &mut Effort,
    ) -> Finding {
        let t = &comparison.world.terms;
        let confirm = &mut |model: &Model| {
            let instance = self.instance_in(t, conditions, model)?;
            let arguments = comparison.arguments.iter().zip(instance.argument_types());
            trial::confirm(self.variant, &instance, &arguments.map(|(it, ty)| it.datum_in(model, ty)).collect())
        };
        let first = match comparison.decide(conditions.holds, &mut effort.budget, confirm) {
            Proof::Proved => return Finding::Holds,
            Proof::Undecided(Undecided::Unconfirmed) => {
                return Finding::Undecided(
                    "the solver finds an input that the interpreter does not hold against it".into(),
                );
            }
            Proof::Undecided(why) => return Finding::Undecided(why.to_string()),
            Proof::Refuted(finding) => finding,
        };
        let plainer = preferences.iter().filter_map(|&preference| {
            let budget = &mut Budget { conflicts: PREFERENCE_CONFLICTS };
            let Proof::Refuted(finding) = comparison.decide(t.and(conditions.holds, preference), budget, confirm)
            else {
                return None;
            };
            Some(finding)
        });
        Finding::of_all(&mut plainer.chain([first]))
    }
}

/// Conditions for constants that are easy to read, and for ones that no fold is likely to get to first.
fn preferences(t: &Terms, open: &[Number]) -> Vec<Term> {
    let mut lanes = Vec::new();
    for number in open.iter().filter(|number| number.known(t).is_none() && number.lanes[0].width() >= 8) {
        if !lanes.contains(&number.lanes[0]) {
            lanes.push(number.lanes[0]);
        }
    }
    let mut small = t.truth(true);
    let mut ordinary = t.truth(true);
    for (index, &lane) in lanes.iter().enumerate() {
        let equal =
            lanes[..index].iter().filter(|other| other.width() == lane.width()).map(|&other| t.equal(lane, other));
        let special: Vec<_> = equal.chain([-1, 0, 1].map(|number| t.is(lane, number))).collect();
        ordinary = t.and(ordinary, t.not(t.any(&special)));
        small = t.and(small, t.less(Signedness::Unsigned, lane, t.int(lane.width(), 16)));
    }
    if lanes.is_empty() { Vec::new() } else { vec![t.and(small, ordinary), ordinary] }
}

/// Both states on the same unknown arguments, with terms for the open constants.
fn compare<'w>(
    world: &'w World,
    instance: &Instance,
    after: &Ir,
    constants: &[(Value, Number)],
) -> Encoded<Comparison<'w>> {
    let t = &world.terms;
    let is_open = |value: Value| constants.iter().any(|(own, number)| *own == value && number.known(t).is_none());
    let ops = [&instance.ir, after].map(|ir| (ir, ir.pre_order(instance.function)));
    for (ir, op) in ops.iter().flat_map(|(ir, ops)| ops.iter().map(move |&op| (ir, op))) {
        if ir.is_unchecked(op) {
            return Err(Unmodelled(format!("Crease does not know what '{}' does", ir.name(op))));
        }
        // Its operands here are arguments, which such an op may take where it takes no other value.
        if ir.has(op, Traits::VERIFIES_DISTANT_OPS) && op.index() >= instance.ir.op_capacity() {
            return Err(Unmodelled(format!("a new '{}' is valid only in some places", ir.name(op))));
        }
        let reads_constants = ir.def(op).extra_checks.iter().any(|check| matches!(check, ExtraCheck::NonLocal(_)));
        if reads_constants && ir.operands(op).into_iter().any(is_open) {
            return Err(Unmodelled(format!("'{}' is valid only for some constants", ir.name(op))));
        }
    }
    let arguments: Vec<_> = instance.argument_types().into_iter().map(|ty| Symbolic::unknown(t, ty)).collect();
    let run = |state, side| run(world, state, instance.function, &arguments, constants, side);
    Ok(Comparison { world, earlier: run(&instance.ir, Side::Earlier)?, later: run(after, Side::Later)?, arguments })
}

/// The open constants become further arguments, so that no encoding can see the values that stand in for them.
fn run(
    world: &World,
    state: &Ir,
    function: Op,
    arguments: &[Symbolic],
    constants: &[(Value, Number)],
    side: Side,
) -> Encoded<Behaviour> {
    let mut ir = state.copy_of_state();
    let mut arguments = arguments.to_vec();
    for (value, number) in constants.iter().filter(|(value, _)| value.index() < state.value_capacity()) {
        let argument = ir.add_args(ir.body(function), &[number.ty])[0];
        ir.replace_uses(*value, argument);
        arguments.push(symbolic(&world.terms, number, state.ty(*value))?);
    }
    Encoder::new(world, &ir, side).run_function(function, &arguments)
}

fn symbolic(t: &Terms, number: &Number, ty: Type) -> Encoded<Symbolic> {
    match Layout::of(ty) {
        Layout::Lanes(scalars) if ty == number.ty => {
            Ok((0..scalars.len()).map(|index| Lane::defined(t, number.lane(index))).collect())
        }
        _ => Err(Unmodelled(format!("the prover does not look into {ty}"))),
    }
}
