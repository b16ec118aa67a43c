//! Collecting the steps of a run while its passes go on.

use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::recording::{Recording, edited_ops, marks_between};
use crate::data::views::Progress;
use crate::ir::Op;
use crate::rewrite::{Journal, Replacement, Rewriter, Step, StepListener};
use crate::timeline::ProgressListener;

/// How many steps pass between two reports of progress.
const PROGRESS_STEPS: usize = 2000;

/// Shared between the rewriter, which tells it of each step, and whoever runs the passes.
pub struct Recorder {
    journal: Journal,
    steps: RefCell<Vec<Step>>,
    replacements: RefCell<Vec<Replacement>>,
    on_progress: Option<ProgressListener>,
    /// The name of the pass under way.
    pass: Cell<&'static str>,
    /// How many steps came before that pass.
    pass_start: Cell<usize>,
}

impl StepListener for Recorder {
    fn notify_step(&self, step: Step, replacements: &[Replacement]) {
        let mut steps = self.steps.borrow_mut();
        steps.push(step);
        self.replacements.borrow_mut().extend_from_slice(replacements);
        if steps.len() % PROGRESS_STEPS == 1
            && let Some(on_progress) = &self.on_progress
        {
            on_progress(Progress::new(self.pass.get(), steps.len() as u32));
        }
    }

    /// Sees to it that the last step is one to blame. Where every step is kept, it is there already.
    fn notify_halt(&self, blamed: Step) {
        let mut steps = self.steps.borrow_mut();
        if self.journal == Journal::Dropped || steps.is_empty() {
            steps.push(blamed);
        }
    }
}

impl Recorder {
    /// For a rewriter with that kind of journal.
    pub fn new(journal: Journal, on_progress: Option<ProgressListener>) -> Rc<Recorder> {
        Rc::new(Recorder {
            journal,
            steps: RefCell::default(),
            replacements: RefCell::default(),
            on_progress,
            pass: Cell::default(),
            pass_start: Cell::default(),
        })
    }

    /// No step may be taken while this is held.
    pub fn steps(&self) -> Ref<'_, Vec<Step>> {
        self.steps.borrow()
    }

    pub fn start_pass(&self, name: &'static str) {
        self.pass.set(name);
        self.pass_start.set(self.steps().len());
    }

    /// Verifies all of the op that the pass ran on. Each error that no step has answered for, as in a conversion, is
    /// blamed on the last step that changed its op.
    pub fn end_pass(&self, rw: &mut Rewriter, root: Op) {
        let mut steps = self.steps.borrow_mut();
        if steps.len() == self.pass_start.get() {
            return;
        }
        let last = steps.len() - 1;
        let unreported = rw.verify_after_pass(root);
        if !unreported.healed.is_empty() {
            steps[last].diagnostics.get_or_insert_default().healed.extend(unreported.healed);
        }
        if unreported.new_errors.is_empty() {
            return;
        }
        let mut last_edit = FxHashMap::<Op, usize>::default();
        for index in self.pass_start.get()..=last {
            for op in edited_ops(rw, marks_between(&steps, index..index + 1)) {
                last_edit.insert(op, index);
            }
        }
        for error in unreported.new_errors {
            let index = last_edit.get(&error.op).copied().unwrap_or(last);
            steps[index].diagnostics.get_or_insert_default().new_errors.push(error);
        }
    }

    /// Once the passes have ended. The rewriter must have kept its journal.
    pub fn finish(&self, rw: Rewriter) -> Recording {
        Recording { rw, steps: self.steps.take(), replacements: self.replacements.take() }
    }
}
