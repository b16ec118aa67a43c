//! Unrolling loops. A loop is unrolled in full or not at all, so a proof holds for every trip count.

use super::control::select_each;
use super::{Encoded, Encoder, Lane, Symbolic, Symbolics, Unmodelled};
use crate::eval::each_index;
use crate::ir::{Region, shape};
use crate::limits;
use crate::prove::solve::solve;
use crate::prove::terms::Binary;
use crate::prove::{Answer, Budget, Signedness, Term, Terms};

/// The range of a loop's counter. A step that is not positive must have been a fault.
#[derive(Clone, Copy)]
pub struct Counting {
    pub start: Term,
    pub end: Term,
    pub step: Term,
    pub signedness: Signedness,
}

/// How a loop goes on after some iterations.
struct Test {
    goes_on: Term,
    /// The loop's results, if it ends here.
    passed: Symbolics,
}

/// The loop ends at the last test, if it gets that far.
fn results_of(t: &Terms, tests: Vec<Test>, last: Symbolics) -> Symbolics {
    tests.into_iter().rev().fold(last, |later, test| select_each(t, test.goes_on, &later, &test.passed))
}

fn unbounded() -> Unmodelled {
    Unmodelled::new("a loop has no small bound")
}

/// All indices of a static shape in row-major order, if there are at most `most`.
pub fn points(shape: &[i64], most: usize) -> Option<Vec<Vec<i64>>> {
    if shape.iter().any(|&size| size < 0) || shape::element_count(shape)? > most as i64 {
        return None;
    }
    let mut points = Vec::new();
    let visit = &mut |point: &[i64]| {
        points.push(point.to_vec());
        Ok::<(), ()>(())
    };
    each_index(shape, visit).ok().map(|()| points)
}

impl Counting {
    /// The condition under which there are more iterations than some number.
    fn exceeds(self, t: &Terms, iterations: usize) -> Term {
        let Counting { start, end, step, signedness } = self;
        let wide = start.width() + usize::BITS - iterations.leading_zeros();
        let widen = |term| t.resize(Signedness::Unsigned, term, wide);
        let covered = t.mul(widen(step), t.int(wide, iterations as i64));
        t.all(&[
            t.less(signedness, t.int(step.width(), 0), step),
            t.less(signedness, start, end),
            t.less(Signedness::Unsigned, covered, widen(t.sub(end, start))),
        ])
    }
}

impl Encoder<'_> {
    /// Whether no input that gets here meets a condition, as far as the solver sees with little effort.
    fn is_impossible(&mut self, condition: Term) -> bool {
        let condition = self.t.and(self.path, condition);
        if let Some(holds) = self.t.as_constant(condition) {
            return holds.is_zero();
        }
        // One hard question must leave something for the others.
        let allowed = self.bound_conflicts / 2;
        if allowed == 0 {
            return false;
        }
        let mut budget = Budget { conflicts: allowed };
        let answer = solve(self.t, condition, &mut budget);
        let spent = (allowed - budget.conflicts).max(1);
        self.bound_conflicts -= spent;
        self.world.conflicts.update(|so_far| so_far + spent);
        matches!(answer, Answer::Never)
    }

    /// For a loop that does not count. The solver is asked only now and then, as iterations that never run do no harm.
    pub(super) fn is_loop_over(&mut self, iterations: usize, goes_on: Term) -> bool {
        let asks = iterations > 1 && (iterations - 1).is_power_of_two();
        self.t.is_false(goes_on) || asks && self.is_impossible(goes_on)
    }

    /// The most iterations that a loop has on any input.
    fn most_iterations(&mut self, counting: Counting) -> Encoded<usize> {
        let mut is_enough = |iterations| {
            let exceeds = counting.exceeds(self.t, iterations);
            self.t.as_constant(exceeds).map_or_else(|| self.is_impossible(exceeds), |holds| holds.is_zero())
        };
        let mut enough = limits::PROOF_ITERATIONS;
        if !is_enough(enough) {
            return Err(unbounded());
        }
        let mut least = 0;
        while least < enough {
            let middle = (least + enough) / 2;
            if is_enough(middle) { enough = middle } else { least = middle + 1 }
        }
        Ok(enough)
    }

    /// Gives up on a loop in good time, so that there is room left to treat it as uninterpreted.
    fn afford(&self, work: usize) -> Encoded<()> {
        if work > limits::PROOF_OPS / 2 { Err(Unmodelled::new("a loop is too large")) } else { Ok(()) }
    }

    /// Runs a region that takes the counter and the carried values, and yields the next carried values.
    pub fn run_counted(&mut self, counting: Counting, body: Region, mut carried: Symbolics) -> Encoded {
        let t = self.t;
        let Counting { start, end, step, signedness } = counting;
        let iterations = self.most_iterations(counting)?;
        let work_before = self.work;
        let mut counter = start;
        let mut goes_on = t.less(signedness, start, end);
        let mut is_reached = t.truth(true);
        let mut tests = Vec::new();
        for done in 1..=iterations {
            is_reached = t.and(is_reached, goes_on);
            let mut arguments = carried.clone();
            arguments.insert(0, Symbolic::from(Lane::defined(t, counter)));
            let Some(yielded) = self.under(is_reached, &mut |this| this.run(body, &arguments))? else { break };
            self.afford((self.work - work_before) / done * iterations)?;
            tests.push(Test { goes_on, passed: std::mem::replace(&mut carried, yielded) });
            // A counter that would wrap is past the end.
            let wraps = t.overflows(Binary::Add, signedness, counter, step);
            counter = t.add(counter, step);
            goes_on = t.and(t.not(wraps), t.less(signedness, counter, end));
        }
        Ok(results_of(t, tests, carried))
    }

    /// For one of several runs of a region whose order is open. It gives up on a region that may write or abort.
    pub fn run_in_any_order(&mut self, body: Region, arguments: &[Symbolic]) -> Encoded {
        let before = self.state;
        let yielded = self.run(body, arguments)?;
        if self.state.memory != before.memory || self.state.aborts != before.aborts {
            return Err(Unmodelled::new("the order of a loop's effects is open"));
        }
        Ok(yielded)
    }

    /// Runs two regions in turn. The first yields a condition, and then the values for the second or the loop's results.
    pub fn run_while(&mut self, before: Region, after: Region, mut carried: Symbolics) -> Encoded {
        let t = self.t;
        let work_before = self.work;
        let mut is_reached = t.truth(true);
        let mut tests = Vec::new();
        loop {
            let tested = self.under(is_reached, &mut |this| this.run(before, &carried))?;
            let mut passed = tested.filter(|tested| !tested.is_empty()).ok_or_else(unbounded)?;
            let condition = passed.remove(0).first().copied().filter(|lane| lane.bits.width() == 1);
            let Lane { bits: goes_on, poison } = condition.ok_or_else(unbounded)?;
            self.fault_if(t.and(is_reached, poison));
            is_reached = t.and(is_reached, goes_on);
            let is_over = goes_on != t.truth(true) && self.is_loop_over(tests.len() + 1, is_reached);
            let yielded = if is_over { None } else { self.under(is_reached, &mut |this| this.run(after, &passed))? };
            let Some(yielded) = yielded else { return Ok(results_of(t, tests, passed)) };
            if tests.len() == limits::PROOF_ITERATIONS {
                return Err(unbounded());
            }
            self.afford(self.work - work_before)?;
            tests.push(Test { goes_on, passed });
            carried = yielded;
        }
    }
}
