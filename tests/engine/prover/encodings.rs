//! Each op's terms, held to what the interpreter does.

use std::collections::{HashMap, HashSet};

use crease_engine::define::Function;
use crease_engine::eval::compiled::Mode;
use crease_engine::eval::{Code, Composite, Datum, Machine, Order, Perturbation, StopKind};
use crease_engine::ir::number::{Float, Int};
use crease_engine::ir::{Ir, Op, Type};
use crease_engine::problem::Span;
use crease_engine::prove::terms::Node;
use crease_engine::prove::{Behaviour, Encoder, Side, Symbolic, Term, Terms, World};
use crease_engine::registry;
use crease_engine::syntax::{self, ParseOptions};
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::encoding_cases::{Case, cases_in, files};

const FUEL: u64 = 20_000;
const SEEDED_INPUTS: usize = 4;
const SEEDED_INPUTS_IF_THOROUGH: usize = 24;

pub fn parsed(source: &str) -> Ir {
    crease_core::api::passes();
    match syntax::parse(source, Span::new(0, source.len()), ParseOptions { is_lenient: true, ..Default::default() }) {
        Ok(parsed) => parsed.ir,
        Err(problem) => panic!("{source}\n{problem:?}"),
    }
}

fn edge_values(ty: Type) -> Vec<Datum> {
    let mut values = vec![Datum::Poison];
    if let Some(format) = ty.float_format() {
        let numbers = [0.0, -0.0, 1.0, -1.5, 300.0, f64::INFINITY].map(|number| Float::from_f64(format, number));
        values.extend(numbers.into_iter().chain([Float::nan(format, false)]).map(Datum::from));
        return values;
    }
    let width = ty.width().unwrap();
    let numbers = [0, 1, -1, 2, i64::from(width) - 1, width.into()].map(|number| Int::new(width, number));
    for number in numbers.into_iter().chain([Int::signed_min(width), Int::signed_max(width)]).map(Datum::from) {
        if !values.contains(&number) {
            values.push(number);
        }
    }
    values
}

fn seeded(random: &mut TestRng, ty: Type) -> Datum {
    let mut each = |types: &[Type]| Vec::from_iter(types.iter().map(|&ty| seeded(random, ty)));
    match Composite::of(ty) {
        Some(Composite::Struct { fields, .. }) => return Datum::Aggregate(each(fields).into()),
        Some(Composite::Array { count, element }) => {
            return Datum::Aggregate(each(&vec![element; count as usize]).into());
        }
        _ if ty.is_shaped() => {
            return Datum::tensor(ty.shape().to_vec(), each(&vec![ty.element(); ty.element_count().unwrap() as usize]));
        }
        _ => {}
    }
    let width = ty.width().unwrap();
    let bits = match random.random_range(0..4) {
        0 => {
            let mut edges = edge_values(ty);
            return edges.swap_remove(random.random_range(0..edges.len()));
        }
        1 => Int::new(width, random.random_range(-1..6)),
        2 => Int::from_u128(width, random.random()).ashr(random.random_range(0..width)),
        _ => Int::from_u128(width, random.random()),
    };
    ty.float_format().map_or_else(|| bits.clone().into(), |format| Float::from_int_bits(format, &bits).into())
}

fn inputs(random: &mut TestRng, types: &[Type], case: &Case) -> Vec<Vec<Datum>> {
    let mut seeded_input = || Vec::from_iter(types.iter().map(|&ty| seeded(random, ty)));
    let count = if case.is_thorough { SEEDED_INPUTS_IF_THOROUGH } else { SEEDED_INPUTS };
    let mut inputs: Vec<_> = (0..count).map(|_| seeded_input()).collect();
    if case.is_thorough {
        let mut edges = vec![seeded_input()];
        let scalars = types.iter().enumerate().filter(|(_, ty)| ty.is_int_or_index() || ty.is_float());
        for (position, &ty) in scalars.take(2) {
            let with = |input: &Vec<Datum>, edge| [&input[..position], &[edge], &input[position + 1..]].concat();
            edges = edges.iter().flat_map(|input| edge_values(ty).into_iter().map(|edge| with(input, edge))).collect();
        }
        inputs.extend(edges);
    }
    inputs.dedup();
    inputs
}

/// The values of terms, once their variables are pinned. A variable that is not pinned is a choice, for which a plain run
/// takes 0.
struct Pinned<'a> {
    t: &'a Terms,
    /// `None` depends on an uninterpreted function.
    values: HashMap<Term, Option<Term>>,
}

impl Pinned<'_> {
    fn constant(&mut self, term: Term) -> Option<Term> {
        if let Some(&value) = self.values.get(&term) {
            return value;
        }
        let value = self.compute(term);
        self.values.insert(term, value);
        value
    }

    fn compute(&mut self, term: Term) -> Option<Term> {
        let t = self.t;
        Some(match t.node(term) {
            Node::Constant(_) => term,
            Node::Variable(_) => t.int(term.width(), 0),
            Node::Uninterpreted { .. } => return None,
            Node::Not(a) => t.not(self.constant(a)?),
            Node::Binary(op, a, b) => t.binary(op, self.constant(a)?, self.constant(b)?),
            Node::Select { condition, if_true, if_false } => {
                let chosen = if self.holds(condition)? { if_true } else { if_false };
                self.constant(chosen)?
            }
            Node::Extract { source, low } => t.extract(self.constant(source)?, low, term.width()),
            Node::Concat { high, low } => t.concat(self.constant(high)?, self.constant(low)?),
            Node::Extend(signedness, a) => t.resize(signedness, self.constant(a)?, term.width()),
        })
    }

    fn holds(&mut self, condition: Term) -> Option<bool> {
        self.constant(condition).map(|value| !self.t.is_false(value))
    }
}

/// One case, on one input.
struct Trial<'a> {
    case: &'a Case,
    ir: &'a Ir,
    function: Op,
    input: &'a [Datum],
    machine: Machine<'a>,
    outcome: Result<Vec<Datum>, Ending>,
}

#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Fault,
    Abort,
}

impl Trial<'_> {
    fn check(&self, mut pinned: Pinned, behaviour: &Behaviour, how: &str) {
        let t = pinned.t;
        let mut expect = |what: &str, term: Term, expected: Term| {
            let value = pinned.constant(term);
            if value != Some(expected) && !(value.is_none() && self.case.is_uninterpreted) {
                let [value, expected] = [value, Some(expected)].map(|term| term.and_then(|term| t.as_constant(term)));
                panic!("{}\non {:?}, {how}: {what} is {value:?}, not {expected:?}", self.case.source, self.input);
            }
        };
        let state = behaviour.state;
        let ending = self.outcome.as_ref().err().copied();
        if self.machine.has_broken_promise && ending == Some(Ending::Fault) {
            return expect("an excuse", t.or(state.faults, state.breaks_promise), t.truth(true));
        }
        expect("a fault", state.faults, t.truth(ending == Some(Ending::Fault)));
        if ending == Some(Ending::Fault) {
            return;
        }
        expect("an abort", state.aborts, t.truth(ending == Some(Ending::Abort)));
        expect("a broken promise", state.breaks_promise, t.truth(self.machine.has_broken_promise));
        let Ok(results) = &self.outcome else { return };
        if self.machine.has_broken_promise {
            return;
        }
        expect("an overflow of an index", state.overflows_index, t.truth(self.machine.has_overflowed_index));
        assert_eq!(results.len(), behaviour.results.len());
        for ((datum, &ty), symbolic) in results.iter().zip(result_types(self.ir, self.function)).zip(&behaviour.results)
        {
            let Some(expected) = Symbolic::of_datum(t, datum, ty, &[]) else {
                expect("poison", symbolic[0].poison, t.truth(*datum == Datum::Poison));
                continue;
            };
            assert_eq!(symbolic.len(), expected.len());
            for (lane, expected) in symbolic.iter().zip(expected.iter()) {
                expect("poison", lane.poison, expected.poison);
                if t.is_false(expected.poison) {
                    expect("a result", lane.bits, expected.bits);
                }
            }
        }
    }
}

fn result_types(ir: &Ir, function: Op) -> &'static [Type] {
    Function::of(ir, function).unwrap().signature(ir).unwrap().results
}

fn encoded(world: &World, ir: &Ir, function: Op, arguments: &[Symbolic], case: &Case, side: Side) -> Behaviour {
    let behaviour = Encoder::new(world, ir, side).run_function(function, arguments);
    behaviour.unwrap_or_else(|why| panic!("{}\n{why:?}", case.source))
}

pub fn check_case(random: &mut TestRng, case: &Case) {
    check_side(random, case, Side::Earlier);
    if case.has_maps {
        check_side(random, case, Side::Later);
    }
}

/// The terms are made once of variables, which covers the simplifier, and once of each input's constants.
fn check_side(random: &mut TestRng, case: &Case, side: Side) {
    let ir = &parsed(&case.source);
    let function = ir.first_op(ir.body(ir.root)).unwrap();
    let types = ir.types(&ir.args(ir.body(function)));
    let code = Code::new(Mode::EvaluatorsOnly);
    let world = World::new(Terms::default());
    let t = &world.terms;
    let variables: Vec<_> = types.iter().map(|&ty| Symbolic::unknown(t, ty)).collect();
    let general = encoded(&world, ir, function, &variables, case, side);
    let mut compared = 0;
    for input in &inputs(random, &types, case) {
        let mut machine = Machine::new(ir, FUEL);
        machine.share_code(&code);
        machine.has_exact_maps = side == Side::Later;
        machine.perturbation = case.has_maps.then(|| Perturbation::new(0, Order::Kept));
        let outcome = match machine.call(function, input) {
            Ok(results) => Ok(results.to_vec()),
            Err(stop) if stop.kind != StopKind::Fault => continue,
            Err(stop) => Err(if stop.is_abort { Ending::Abort } else { Ending::Fault }),
        };
        let trial = Trial { case, ir, function, input, machine, outcome };
        let constants: Vec<_> =
            input.iter().zip(&types).map(|(it, &ty)| Symbolic::of_datum(t, it, ty, &[]).unwrap()).collect();
        let mut values = HashMap::new();
        for (variable, lane) in variables.iter().flat_map(|it| it.iter()).zip(constants.iter().flat_map(|it| it.iter()))
        {
            // The bits of poison must not matter.
            let any_bits = t.int(lane.bits.width(), random.random_range(-2..3));
            values.insert(variable.bits, Some(t.select(lane.poison, any_bits, lane.bits)));
            values.insert(variable.poison, Some(lane.poison));
        }
        trial.check(Pinned { t, values }, &general, "with variables");
        if case.is_thorough {
            let behaviour = encoded(&world, ir, function, &constants, case, side);
            trial.check(Pinned { t, values: HashMap::new() }, &behaviour, "with constants");
        }
        compared += 1;
    }
    assert!(compared > 0, "the interpreter does not run\n{}", case.source);
}

#[test]
fn the_terms_of_each_op_give_what_the_interpreter_gives() {
    let only = std::env::var("ENCODINGS").ok();
    std::thread::scope(|scope| {
        for file in files().into_iter().filter(|file| only.as_ref().is_none_or(|only| only == file)) {
            scope.spawn(move || {
                let mut random = TestRng::from_seed(RngAlgorithm::XorShift, &[7; 16]);
                cases_in(&file).iter().for_each(|case| check_case(&mut random, case));
            });
        }
    });
}

/// The names of the ops in the cases that meet a test.
fn ops_in_cases(is_wanted: fn(&Case, &Ir, Op) -> bool) -> HashSet<&'static str> {
    let mut names = HashSet::new();
    for case in files().iter().flat_map(|file| cases_in(file)).filter(|case| case.is_thorough) {
        let ir = parsed(&case.source);
        let ops = ir.pre_order(ir.root).into_iter().filter(|&op| is_wanted(&case, &ir, op));
        names.extend(ops.map(|op| ir.name(op)));
    }
    names
}

/// Whether `tests/encodings/without-terms.txt` says why the op has no terms.
fn has_reason(name: &str) -> bool {
    let lines = include_str!("../../encodings/without-terms.txt").lines();
    let mut listed = lines.filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace);
    listed.any(|entry| entry.strip_suffix('*').map_or(entry == name, |start| name.starts_with(start)))
}

#[test]
fn each_op_with_an_encoding_has_a_case() {
    let tried = ops_in_cases(|_, _, _| true);
    let encoded = registry::all_ops().filter(|def| def.semantics.encoding.is_some()).map(|def| def.name);
    let missing: Vec<_> = encoded.filter(|name| !tried.contains(name) && !has_reason(name)).collect();
    assert_eq!(missing, [""; 0], "add cases to tests/encodings");
}

#[test]
fn each_integer_op_has_terms_or_a_reason() {
    let covered = ops_in_cases(|case, ir, op| {
        let mut types = ir.operand_types(op).into_iter().chain(ir.result_types(op));
        !case.is_uninterpreted || types.any(|ty| ty.element().is_float())
    });
    let dialects = ["arith", "index", "math", "llvm"].map(|name| registry::dialect(name).unwrap());
    let ops = dialects.into_iter().flat_map(registry::ops_of).filter(|def| def.semantics.evaluator.is_some());
    let missing: Vec<_> = ops.map(|def| def.name).filter(|name| !covered.contains(name) && !has_reason(name)).collect();
    assert_eq!(missing, [""; 0], "give them terms and cases, or a reason in tests/encodings/without-terms.txt");
}
