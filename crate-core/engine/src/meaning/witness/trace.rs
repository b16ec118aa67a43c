//! A watched run of one state.

use std::hash::BuildHasher;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::outline::{Item, Outline};
use crate::eval::compiled::watch::{Probes, Sample, Tally, Watch};
use crate::eval::{Code, Evaluated, Machine, Observation, StopKind};
use crate::ir::{Block, Ir, Op, Values};
use crate::order;

/// The ordinals to sample in full, by probe.
pub type Windows = FxHashMap<usize, Range<u64>>;

pub struct Trace {
    pub outline: Outline,
    probes: Rc<Probes>,
    code: Code,
    tallies: Vec<Tally>,
    samples: Vec<Vec<Sample>>,
    nestings: FxHashMap<Block, Nesting>,
    /// The run did not come to its end, so a count may fall short.
    pub has_stopped: bool,
    /// It stopped only for want of fuel.
    pub is_cut_short: bool,
    pub fault: Option<Fault>,
}

pub struct Fault {
    pub op: Op,
    pub operands: Values,
    /// How often the op had run to its end.
    pub ordinal: u64,
    pub why: String,
}

/// The loops and conditionals around a block.
#[derive(Clone, Copy)]
pub struct Nesting {
    /// The name of the op that it belongs to.
    pub parent: &'static str,
    /// 0 for a block of the function itself.
    pub depth: usize,
    /// It is the entry block of a function.
    pub is_outermost: bool,
    /// A hash of how often each block around it was entered.
    pub visits: u64,
    pub op_count: usize,
    /// How many blocks are inside it, and how often the busiest was entered. 0 for a block of the function itself.
    pub inner_blocks: usize,
    pub inner_visits: u64,
}

impl Nesting {
    fn new(machine: &Machine, block: Block) -> Nesting {
        let ir = machine.ir;
        let parent = ir.block_parent(block).unwrap_or(Op::MISSING);
        let around = ir.ancestors(parent).take_while(|&op| !ir.is_symbol(op));
        let visits: Vec<_> = around.filter_map(|op| ir.block(op)).map(|block| machine.visits(block)).collect();
        let inside =
            if visits.is_empty() { Vec::new() } else { ir.ops(block).flat_map(|op| ir.pre_order(op)).collect() };
        let inner_blocks: Vec<_> = inside.into_iter().flat_map(|op| ir.child_blocks(op)).collect();
        Nesting {
            inner_blocks: inner_blocks.len(),
            inner_visits: inner_blocks.into_iter().map(|block| machine.visits(block)).max().unwrap_or(0),
            parent: ir.name(parent),
            depth: visits.len(),
            is_outermost: visits.is_empty() && ir.is_entry(block),
            visits: FxBuildHasher.hash_one(visits),
            op_count: ir.ops(block).count(),
        }
    }
}

impl Trace {
    /// One that has seen nothing yet.
    pub fn new(ir: &Ir, function: Op) -> Trace {
        let (outline, probes) = Outline::new(ir, function);
        let probes = Rc::new(probes);
        let Watch { tallies, samples, .. } = Watch::new(&probes, Windows::default());
        let code = Code::watching(probes.clone());
        Trace {
            outline,
            probes,
            code,
            tallies,
            samples,
            nestings: FxHashMap::default(),
            has_stopped: false,
            is_cut_short: false,
            fault: None,
        }
    }

    /// Sets a machine up for the first run, which has no windows, or for a later one.
    pub fn attach(&self, machine: &mut Machine, windows: Windows) {
        machine.share_code(&self.code);
        machine.watch = Watch::new(&self.probes, windows);
    }

    pub fn take_first_run(&mut self, machine: &mut Machine, outcome: &Evaluated<Observation>) {
        let Watch { tallies, samples, .. } = std::mem::take(&mut machine.watch);
        self.tallies = tallies;
        self.samples = samples;
        self.nestings.clear();
        for item in &self.outline.items {
            self.nestings.entry(item.block).or_insert_with(|| Nesting::new(machine, item.block));
        }
        self.has_stopped = outcome.is_err();
        self.is_cut_short = machine.is_fuel_spent();
        if let Err(stop) = outcome
            && stop.kind == StopKind::Fault
            && let Some((op, _)) = stop.op
        {
            let operands = machine.ir.operands(op);
            self.fault = Some(Fault { op, operands, ordinal: machine.completions(op), why: stop.why.clone() });
        }
    }

    pub fn take_windows(&mut self, machine: &mut Machine) {
        for (known, mut samples) in self.samples.iter_mut().zip(std::mem::take(&mut machine.watch.samples)) {
            // Of two samples with one ordinal, that from the window stays, as it has kept its tensor.
            samples.append(known);
            order::sort_by_key(&mut samples, |sample| sample.ordinal);
            samples.dedup_by_key(|sample| sample.ordinal);
            *known = samples;
        }
    }

    pub fn tally(&self, probe: usize) -> Tally {
        self.tallies[probe]
    }

    pub fn samples(&self, probe: usize) -> &[Sample] {
        &self.samples[probe]
    }

    /// The first one that has this ordinal or a later one.
    pub fn sample_from(&self, probe: usize, ordinal: u64) -> Option<&Sample> {
        let samples = self.samples(probe);
        samples.get(samples.partition_point(|sample| sample.ordinal < ordinal))
    }

    pub fn sample(&self, probe: usize, ordinal: u64) -> Option<&Sample> {
        self.sample_from(probe, ordinal).filter(|sample| sample.ordinal == ordinal)
    }

    /// When an item ran first. `None` if it never did.
    pub fn start(&self, item: &Item) -> Option<u64> {
        self.samples(item.probe).first().map(|sample| sample.time)
    }

    pub fn nesting(&self, item: &Item) -> Nesting {
        self.nestings[&item.block]
    }
}
