//! The solver's answers, held to trying every input and to Z3's.

mod claims;
mod pairs;
mod tree;

use std::io::Write;
use std::process::{Command, Stdio};

use crease_engine::limits::PROOF_CONFLICTS;
use crease_engine::prove::solve::solve;
use crease_engine::prove::{Answer, Budget, Term, Terms};

use self::claims::{Reading, claims};
use crate::internals::journal::programs::Random;

/// Z3 counts its work too, so that its answers are repeatable.
const Z3_RESOURCES: u64 = 200_000;

/// Each has a thread and a process of Z3.
const BATCHES: usize = 4;

/// A question of whether a condition can hold. If the solver gave a model, that has been checked.
struct Query {
    text: String,
    smt: String,
    answer: Answer,
    /// What trying every input says, up to 4 bits.
    by_trying: Option<bool>,
}

impl Query {
    fn holds(&self) -> Option<bool> {
        match self.answer {
            Answer::Holds(_) => Some(true),
            Answer::Never => Some(false),
            Answer::Unknown => None,
        }
    }
}

fn decide(t: &Terms, condition: Term) -> Answer {
    solve(t, condition, &mut Budget { conflicts: PROOF_CONFLICTS })
}

/// It fails if the solver and trying every input disagree.
fn generated(seed: u64, widths: &[u32]) -> Query {
    let random = &mut Random::new(seed);
    let width = random.pick(widths);
    let claim = random.pick(&claims());
    let query = if random.one_in(4) {
        pairs::query(random, width)
    } else {
        claims::query(claim, width, Reading::Varied, random)
    };
    assert!(query.by_trying.is_none() || query.by_trying == query.holds(), "seed {seed}: {}", query.text);
    query
}

#[test]
fn answers_agree_with_trying_every_input() {
    let answers: Vec<_> = (0..400).map(|seed| generated(seed, &[1, 2, 3, 4, 4]).holds()).collect();
    for answer in [true, false] {
        assert!(answers.iter().filter(|&&it| it == Some(answer)).count() > 80);
    }
}

#[test]
fn the_usual_identities_are_proved() {
    let mut unproved = Vec::new();
    for claim in claims() {
        let widths: &[u32] = if claim.starts_with('?') { &[4] } else { &[4, 8, 32, 64] };
        let queries = widths.iter().map(|&width| claims::query(claim, width, Reading::AsWritten, &mut Random::new(1)));
        let is_unproved = |query: &Query| query.holds() != Some(false) || query.by_trying == Some(true);
        unproved.extend(queries.filter(is_unproved).map(|query| query.text));
    }
    assert!(unproved.is_empty(), "{}", unproved.join("\n"));
}

#[test]
fn the_one_model_of_a_product_is_found() {
    for width in [8, 16, 32, 64] {
        let t = Terms::default();
        let x = t.variable(width);
        let Answer::Holds(model) = decide(&t, t.is(t.mul(x, t.int(width, 7)), 10)) else { panic!("{width} bits") };
        assert_eq!(model.value(x).to_u64().wrapping_mul(7) << (64 - width) >> (64 - width), 10);
    }
}

#[test]
fn the_one_wrong_lane_of_many_is_found() {
    let t = Terms::default();
    let lanes: Vec<_> = (0..64).map(|_| [t.variable(32), t.variable(32)]).collect();
    let divide = Vec::from_iter(lanes.iter().map(|&[_, y]| t.not(t.is(y, 0))));
    let exceeds = |[x, y]: [Term; 2]| {
        let unsigned = crease_engine::prove::Signedness::Unsigned;
        t.less(unsigned, y, t.rem(unsigned, x, y))
    };
    let any_exceeds = t.any(&Vec::from_iter(lanes.iter().copied().map(exceeds)));
    assert!(matches!(decide(&t, t.and(t.all(&divide), any_exceeds)), Answer::Never));
    let is_odd_one = t.is(t.xor(lanes[40][0], t.int(32, 5)), 123_456);
    let Answer::Holds(model) = decide(&t, t.and(t.all(&divide), t.or(any_exceeds, is_odd_one))) else { panic!() };
    assert_eq!(model.value(lanes[40][0]).to_u64(), 123_456 ^ 5);
    assert!(lanes.iter().all(|&[_, y]| !model.value(y).is_zero()));
}

#[test]
fn a_deep_term_needs_no_deep_stack() {
    let t = Terms::default();
    let [x, y] = [t.variable(2), t.variable(2)];
    let deep = (0..50_000).fold(x, |term, _| t.add(t.xor(term, y), x));
    assert!(!matches!(decide(&t, t.equal(t.extract(deep, 0, 1), t.extract(x, 0, 1))), Answer::Never));
}

#[test]
fn a_hard_query_ends_with_its_budget() {
    let t = Terms::default();
    let [x, y] = [0; 2].map(|_| t.concat(t.int(32, 0), t.variable(32)));
    let is_semiprime = t.is(t.mul(x, y), 2_147_483_647 * 2_147_483_629);
    let mut budget = Budget { conflicts: 2000 };
    assert!(matches!(solve(&t, is_semiprime, &mut budget), Answer::Unknown));
    assert_eq!(budget.conflicts, 0);
}

fn ask_z3(queries: &[Query]) -> Vec<Option<bool>> {
    let mut script = format!("(set-option :rlimit {Z3_RESOURCES})\n");
    for query in queries {
        script += &format!("(push){}(check-sat-using (then simplify ackermannize_bv qfbv))(pop)\n", query.smt);
    }
    let z3 = Command::new("z3").arg("-in").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut z3 = z3.expect("z3 is not on PATH");
    let mut input = z3.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || input.write_all(script.as_bytes()).unwrap());
        String::from_utf8(z3.wait_with_output().unwrap().stdout).unwrap()
    });
    let answer = |line: &str| match line {
        "sat" | "unsat" => Some(line == "sat"),
        _ if line == "unknown" || line.contains("resource limit") || line.contains("canceled") => None,
        _ => panic!("Z3 says {line}"),
    };
    let answers: Vec<_> = output.lines().map(answer).collect();
    assert_eq!(answers.len(), queries.len());
    answers
}

/// Each query counts for one outcome, and again if it was tried on every input.
fn outcomes(seeds: &[u64]) -> Vec<&'static str> {
    let widths = [1, 2, 3, 4, 4, 4, 4, 5, 6, 7, 8, 8, 13, 16, 32, 64];
    let queries: Vec<_> = seeds.iter().map(|&seed| generated(seed, &widths)).collect();
    let compared = queries.iter().zip(ask_z3(&queries)).map(|(query, theirs)| match (query.holds(), theirs) {
        (Some(true), Some(true)) => "agreed, with a model",
        (Some(false), Some(false)) => "agreed, with none",
        (Some(_), Some(_)) => {
            println!("Z3 disagrees {}", query.text);
            "disagreed"
        }
        (None, Some(_)) => "undecided by Crease alone",
        (Some(_), None) => "undecided by Z3 alone",
        (None, None) => "undecided by both",
    });
    compared
        .chain(queries.iter().filter_map(|query| query.by_trying).map(|_| "were also tried on every input"))
        .collect()
}

#[test]
#[ignore = "it needs Z3: ./x z3"]
fn answers_agree_with_z3() {
    let count = std::env::var("CREASE_QUERIES").map_or(10_000, |count| count.parse().unwrap());
    let seeds: Vec<u64> = (0..count).collect();
    let mut counts = std::collections::BTreeMap::from([("disagreed", 0)]);
    std::thread::scope(|scope| {
        let batches = seeds.chunks(seeds.len().div_ceil(BATCHES));
        for batch in Vec::from_iter(batches.map(|batch| scope.spawn(|| outcomes(batch)))) {
            batch.join().unwrap().into_iter().for_each(|outcome| *counts.entry(outcome).or_default() += 1);
        }
    });
    counts.iter().for_each(|(outcome, count)| println!("{count:6} {outcome}"));
    assert_eq!(counts["disagreed"], 0);
}
