//! Examines program after program on all cores, and keeps the shortest one for each kind of finding.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Mutex, mpsc};
use std::time::{Duration, Instant};
use std::{panic, thread};

use crate::programs::Program;
use crate::properties::{Finding, Outcome, failure};

/// A program that takes longer than this counts as hanging.
const PATIENCE: Duration = Duration::from_secs(120);
pub const STACK_BYTES: usize = 64 << 20;

thread_local!(static PANIC: Cell<Option<Finding>> = const { Cell::new(None) });

pub struct Search<'a> {
    /// By its seed.
    pub program: &'a (dyn Fn(u64) -> Program + Sync),
    /// `None` for a program that is not valid.
    pub examine: fn(&Program) -> Option<Outcome>,
}

struct Example {
    seed: u64,
    program: Program,
    finding: Finding,
    count: usize,
}

#[derive(Default)]
struct Tally {
    tried: u64,
    valid: u64,
    steps: u64,
    headings: BTreeMap<String, u64>,
    examples: BTreeMap<String, Example>,
}

impl Tally {
    fn add(&mut self, seed: u64, program: &Program, outcome: Option<Outcome>) {
        self.tried += 1;
        let Some(outcome) = outcome else { return };
        (self.valid, self.steps) = (self.valid + 1, self.steps + u64::from(outcome.steps));
        outcome.headings.into_iter().for_each(|heading| *self.headings.entry(heading).or_default() += 1);
        for finding in outcome.findings {
            let kind = finding.kind.clone();
            let mut example =
                Example { seed, program: Program { text: program.text.clone(), ..*program }, finding, count: 1 };
            if let Some(known) = self.examples.remove(&kind) {
                let count = known.count + 1;
                example = Example { count, ..std::cmp::min_by_key(known, example, |one| one.program.text.len()) };
            }
            self.examples.insert(kind, example);
        }
    }

    fn count(&self, is_failure: bool) -> usize {
        self.examples.values().filter(|one| one.finding.is_failure == is_failure).map(|one| one.count).sum()
    }
}

fn examine(search: &Search, program: &Program) -> Option<Outcome> {
    let panicked = |_| Some(Outcome { findings: Vec::from_iter(PANIC.take()), ..Outcome::default() });
    let examine = search.examine;
    panic::catch_unwind(|| examine(program)).unwrap_or_else(panicked)
}

/// Ends the process if the program is still at work when patience runs out.
fn watched(search: &Search, seeds: mpsc::Receiver<u64>) {
    let mut current = 0;
    loop {
        match seeds.recv_timeout(PATIENCE) {
            Ok(seed) => current = seed,
            Err(mpsc::RecvTimeoutError::Disconnected) => return,
            Err(mpsc::RecvTimeoutError::Timeout) => {
                println!("== seed {current} hangs\n{}", (search.program)(current).text);
                std::process::exit(1);
            }
        }
    }
}

/// Prints what it finds, and says whether nothing failed.
pub fn run(search: &Search, seeds: Range<u64>, time: Duration) -> bool {
    let (start, first, seeds, tally) = (Instant::now(), seeds.start, Mutex::new(seeds), Mutex::new(Tally::default()));
    let next_seed = || seeds.lock().unwrap().next().filter(|_| start.elapsed() < time);
    let work = |watchdog: mpsc::Sender<u64>| {
        while let Some(seed) = next_seed() {
            watchdog.send(seed).unwrap();
            let program = (search.program)(seed);
            let outcome = examine(search, &program);
            tally.lock().unwrap().add(seed, &program, outcome);
        }
    };
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| match info.location().filter(|place| !place.file().contains("programs")) {
        Some(place) => PANIC.set(Some(failure(format!("a panic at {place}"), info.to_string()))),
        None => usual_hook(info),
    }));
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            let (sender, receiver) = mpsc::channel();
            scope.spawn(|| watched(search, receiver));
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || work(sender)).unwrap();
        }
    });
    let tally = tally.into_inner().unwrap();
    for Example { seed, program, finding, count } in tally.examples.values() {
        let (heading, Finding { kind, detail, .. }) =
            (if finding.is_failure { "FAILURE" } else { "no entry" }, finding);
        println!("== {heading}: {kind} ({count} times; seed {seed}, {})\n{detail}\n{}", program.pipeline, program.text);
    }
    let Tally { tried, valid, steps, .. } = tally;
    println!("Of {tried} programs from seed {first} on, {valid} were valid, and took {steps} steps under fixed.");
    tally.headings.iter().for_each(|(heading, count)| println!("{count:>9} {heading}"));
    println!("Failures: {}. Findings without an entry of their own: {}.", tally.count(true), tally.count(false));
    // A generator that has gone wrong would find nothing.
    tally.count(true) == 0 && (tried < 100 || valid * 3 > tried && steps > valid)
}
