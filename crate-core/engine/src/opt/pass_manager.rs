//! Running the passes, with the verifier and the dumps around each.

use rustc_hash::FxHashSet;

use super::dumps::{self, Occasion};
use super::printing::{Validity, print, print_options};
use super::top_level::check_may_run;
use crate::data::opt::OptOptions;
use crate::define::{Pass, PassOptions, Traits};
use crate::input::plan::Plan;
use crate::ir::{Ir, Op};
use crate::passes::pipeline::Merging;
use crate::problem::{Fallible, Problem};
use crate::rewrite::Rewriter;
use crate::syntax::Resources;
use crate::verify::{Finding, UnknownOps, Verifier};

pub struct PassManager<'a> {
    plan: &'a Plan,
    options: &'a OptOptions,
    /// A dump shows no external resources.
    resources: Resources,
    /// How many steps had been taken when the verifier last ran.
    verified_at: usize,
    /// A pass has made IR that mlir-opt's verifier accepts, and its parser would not.
    met_unreadable: bool,
    errors: Vec<Problem>,
    dumps: &'a mut String,
}

/// mlir-opt gives up on a function at its first error.
pub fn first_of_each_function(ir: &Ir, findings: Vec<Finding>) -> Vec<Problem> {
    let mut seen = FxHashSet::default();
    let is_first = |found: &Finding| seen.insert(ir.ancestors(found.op).find(|&op| ir.has(op, Traits::ISOLATED)));
    findings.into_iter().filter(is_first).map(|found| found.problem).collect()
}

pub fn is_unreadable(found: &Finding) -> bool {
    found.problem.code == "ill-formed"
}

impl<'a> PassManager<'a> {
    pub fn new(plan: &'a Plan, options: &'a OptOptions, resources: &Resources, dumps: &'a mut String) -> Self {
        let resources = resources.without_external();
        PassManager { plan, options, resources, verified_at: 0, met_unreadable: false, errors: Vec::new(), dumps }
    }

    /// Gives the errors.
    pub fn run(&mut self, rw: &mut Rewriter) -> Vec<Problem> {
        let pipeline = &self.plan.pipeline;
        // To MLIR, a nested pipeline too is a pass on the op around it.
        if !pipeline.is_empty()
            && let Err(problem) = check_may_run(rw, rw.root)
        {
            return vec![*problem];
        }
        _ = pipeline.schedule(rw, rw.root, Merging::AsInMlir, &mut |rw, pass, options, op| {
            let known = self.errors.len();
            if let Err(problem) = self.run_pass(rw, pass, options, op) {
                self.errors.push(*problem);
            }
            self.errors.get(known).map_or(Ok(()), |first| Err(first.clone().into()))
        });
        std::mem::take(&mut self.errors)
    }

    /// What mlir-opt prints without complaint, and could not read back.
    pub fn late_findings(&self, rw: &mut Rewriter) -> Vec<Finding> {
        let may_have_any = rw.trace.count > 0 && (!self.options.verify_each || self.met_unreadable);
        if may_have_any { rw.problems(rw.root) } else { Vec::new() }
    }

    /// Adds to the errors what the pass or the verifier refuses, and gives any other error.
    fn run_pass(&mut self, rw: &mut Rewriter, pass: &Pass, options: &PassOptions, op: Op) -> Fallible {
        check_may_run(rw, op)?;
        self.dump(rw, pass, op, Occasion::Before)?;
        let before = if self.options.print_ir_after_change { Some(dumps::fingerprint(rw, op)) } else { None };
        let outcome = pass.run_on(rw, op, options);
        if rw.is_halted() {
            return Ok(());
        }
        let errors = match outcome {
            Ok(()) => self.verify(rw, op),
            Err(problem) => vec![*problem],
        };
        if !errors.is_empty() {
            self.errors.extend(errors);
            return self.dump(rw, pass, op, Occasion::Failed);
        }
        if before.is_some_and(|before| before == dumps::fingerprint(rw, op)) {
            return Ok(());
        }
        self.dump(rw, pass, op, Occasion::After)
    }

    fn verify(&mut self, rw: &mut Rewriter, op: Op) -> Vec<Problem> {
        if !self.options.verify_each || rw.trace.count == self.verified_at {
            return Vec::new();
        }
        self.verified_at = rw.trace.count;
        let mut findings = rw.problems(op);
        if findings.iter().any(is_unreadable) {
            // mlir-opt does not notice that, but may find another fault in the same op.
            self.met_unreadable = true;
            findings = self.findings_of_mlir(rw, op);
        }
        first_of_each_function(rw, findings)
    }

    fn findings_of_mlir(&self, ir: &Ir, op: Op) -> Vec<Finding> {
        Verifier::new(self.plan.guards.clone(), UnknownOps::AsInMlir).allowing_ill_formed().problems(ir, op)
    }

    fn dump(&mut self, ir: &Ir, pass: &Pass, op: Op, occasion: Occasion) -> Fallible {
        if !dumps::is_wanted(self.options, pass, occasion) {
            return Ok(());
        }
        let shown = if self.options.print_ir_module_scope { ir.root } else { op };
        let is_verified = self.options.verify_each && self.errors.is_empty();
        let is_valid = is_verified || self.findings_of_mlir(ir, shown).is_empty();
        let validity = if is_valid { Validity::Valid } else { Validity::Invalid };
        let text = print(ir, shown, print_options(self.options, &self.resources), validity)?;
        self.dumps.extend([&dumps::header(self.options, ir, pass, op, occasion), &text, "\n"]);
        Ok(())
    }
}
