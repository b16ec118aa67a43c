//! Following control and values through the blocks of one op. A value that a loop carries keeps only its shape, and
//! the blocks are visited again if even that turns out to change.

use rustc_hash::{FxHashMap, FxHashSet};

use super::knowledge::Belief;
use super::{Footing, Search};
use crate::define::{Constants, RegionFlow, TakenSuccessor, Traits};
use crate::eval::{ChosenRegion, Claim, Fact, Known};
use crate::ir::{Attr, Block, Ir, Op, Value, Values};

const MOST_ROUNDS: usize = 4;

/// One way for control to go on.
struct Way {
    /// `None` leaves the op.
    to: Option<Block>,
    passed: Values,
}

/// The blocks of an op, each before those that it alone leads to.
struct Graph {
    op: Op,
    is_called: bool,
    blocks: Vec<Block>,
    positions: FxHashMap<Block, usize>,
    /// Where control goes is not known: every block may run, with any arguments.
    is_opaque: bool,
    /// The arguments that get new values on a way back.
    carried: FxHashSet<Value>,
}

#[derive(Default)]
struct Round {
    /// What each block that is reached gets as its last arguments, and under `None` what leaves the op.
    arrivals: FxHashMap<Option<Block>, Vec<Belief>>,
    /// The block that runs whenever the op does, if no other could take its place.
    sure: Option<Block>,
    has_singled_out: bool,
    must_repeat: bool,
}

fn last_args(ir: &Ir, block: Block, count: usize) -> Values {
    ir.args(block).into_iter().skip(ir.arg_count(block).saturating_sub(count)).collect()
}

impl Graph {
    fn of(ir: &Ir, op: Op, is_called: bool) -> Graph {
        let entries = ir.regions(op).into_iter().filter_map(|region| ir.entry(region));
        let in_order = |entry| ir.blocks_in_post_order(entry, &mut FxHashSet::default()).into_iter().rev();
        let blocks: Vec<_> = entries.flat_map(in_order).collect();
        let is_opaque = ir.is_unchecked(op)
            || blocks.iter().any(|&block| ir.last_op(block).is_some_and(|last| ir.is_unchecked(last)));
        let positions = blocks.iter().copied().zip(0..).collect();
        let mut graph = Graph { op, is_called, blocks, positions, is_opaque, carried: FxHashSet::default() };
        if is_opaque {
            return graph;
        }
        for (position, &block) in graph.blocks.iter().enumerate() {
            for Way { to, passed } in graph.ways_from(ir, ir.terminator(block), &|_| None) {
                let Some(to) = to.filter(|&to| graph.leads_back(position, to)) else { continue };
                let pairs = last_args(ir, to, passed.len()).into_iter().zip(passed);
                graph.carried.extend(pairs.filter(|(arg, passed)| arg != passed).map(|(arg, _)| arg));
            }
        }
        graph
    }

    fn leads_back(&self, from: usize, to: Block) -> bool {
        self.positions.get(&to).is_some_and(|&position| position <= from)
    }

    /// From the op itself, or from a terminator.
    fn ways_from(&self, ir: &Ir, from: Op, constants: Constants) -> Vec<Way> {
        if from != self.op && ir.successor_count(from) > 0 {
            let taken = ir.def(from).interface::<TakenSuccessor>().and_then(|taken| taken.0(ir, from, constants));
            let way = |index| Way { to: Some(ir.successor(from, index)), passed: ir.forwarded_values(from, index) };
            return taken.map_or(0..ir.successor_count(from), |index| index..index + 1).map(way).collect();
        }
        if self.is_called {
            return Vec::from_iter(
                ir.has(from, Traits::RETURN_LIKE).then(|| Way { to: None, passed: ir.operands(from) }),
            );
        }
        let edges = RegionFlow::edges_from(ir, self.op, from, constants).into_iter();
        edges.map(|edge| Way { to: edge.to.and_then(|region| ir.entry(region)), passed: edge.passed(ir) }).collect()
    }
}

impl Search<'_> {
    /// Gives what is known of the op's results. With `arguments`, the op is a function that is called with them.
    pub(super) fn follow_regions(&mut self, op: Op, arguments: Option<&[Value]>) -> Vec<Belief> {
        if self.ir.region_count(op) == 0 {
            return Vec::new();
        }
        let graph = Graph::of(self.ir, op, arguments.is_some());
        let earlier_faults = self.faults.len();
        for _ in 0..MOST_ROUNDS {
            let mut round = self.enter(&graph, arguments);
            self.depth += 1;
            (0..graph.blocks.len()).for_each(|position| self.visit_block(&graph, position, &mut round));
            self.depth -= 1;
            if !round.must_repeat {
                // What holds in one iteration says nothing of the results.
                let results = if round.has_singled_out { None } else { round.arrivals.remove(&None) };
                return results.unwrap_or_default();
            }
            self.faults.truncate(earlier_faults);
            if self.allowance == 0 {
                break;
            }
        }
        Vec::new()
    }

    fn constant(&self, value: Value) -> Option<Attr> {
        Some(Attr::big_int(self.ir.ty(value), self.known.datum(value)?.as_int()?.clone()))
    }

    fn enter(&self, graph: &Graph, arguments: Option<&[Value]>) -> Round {
        let ir = self.ir;
        let op = graph.op;
        let bare = |block: Option<Block>| Way { to: block, passed: Values::new() };
        let chosen = || ir.def(op).interface::<ChosenRegion>()?.0(ir, op, &self.known);
        let has_flow = ir.def(op).interface::<RegionFlow>().is_some();
        let ways: Vec<_> = match (arguments, chosen()) {
            _ if graph.is_opaque => graph.blocks.iter().map(|&block| bare(Some(block))).collect(),
            (Some(arguments), _) => {
                Vec::from_iter(graph.blocks.first().map(|&entry| Way { to: Some(entry), passed: arguments.into() }))
            }
            (_, Some(region)) => vec![bare(ir.entry(ir.region(op, region)))],
            _ if has_flow => graph.ways_from(ir, op, &|value| self.constant(value)),
            _ => ir.regions(op).into_iter().filter_map(|region| ir.entry(region)).map(Some).map(bare).collect(),
        };
        let is_decided = ways.len() == 1 && !graph.is_opaque && (has_flow || graph.is_called);
        let sure = if is_decided { ways[0].to } else { None };
        let mut round = Round { sure, ..Round::default() };
        ways.iter().for_each(|way| self.arrive(way, &mut round));
        round
    }

    fn arrive(&self, way: &Way, round: &mut Round) {
        let beliefs: Vec<_> = way.passed.iter().map(|&value| self.known.passed_on(value)).collect();
        match round.arrivals.get_mut(&way.to) {
            Some(earlier) if earlier.len() != beliefs.len() => earlier.clear(),
            Some(earlier) => earlier.iter_mut().zip(&beliefs).for_each(|(earlier, belief)| earlier.merge(belief)),
            None => _ = round.arrivals.insert(way.to, beliefs),
        }
    }

    /// Holds what comes back to a block to the shapes that were assumed for it.
    fn come_back(&mut self, to: Block, passed: &[Value], round: &mut Round) {
        round.must_repeat |= !round.arrivals.contains_key(&Some(to));
        for (arg, &value) in last_args(self.ir, to, passed.len()).into_iter().zip(passed) {
            let Some(assumed) = self.known.shape(arg).map(Fact::Shape) else { continue };
            if self.known.shape(value).and_then(|sizes| assumed.either(&Fact::Shape(sizes))) != Some(assumed) {
                round.must_repeat |= self.changing.insert(arg);
            }
        }
    }

    fn visit_block(&mut self, graph: &Graph, position: usize, round: &mut Round) {
        let ir = self.ir;
        let block = graph.blocks[position];
        let outer_footing = self.footing;
        if !round.arrivals.contains_key(&Some(block)) || !self.bind_arguments(graph, block, round) {
            return;
        }
        self.visited.insert(block);
        ir.ops(block).for_each(|op| self.visit(op));
        self.footing = outer_footing;
        if graph.is_opaque {
            return;
        }
        let Some(last) = ir.last_op(block) else { return };
        for way in graph.ways_from(ir, last, &|value| self.constant(value)) {
            match way.to.filter(|&to| graph.leads_back(position, to)) {
                Some(to) => self.come_back(to, &way.passed, round),
                None => self.arrive(&way, round),
            }
        }
    }

    /// Sets the footing too. Says whether the block can run at all.
    fn bind_arguments(&mut self, graph: &Graph, block: Block, round: &mut Round) -> bool {
        let args = self.ir.args(block);
        let claim = |&arg: &Value| self.ir.is_entry(block).then(|| self.claim(graph.op, arg)).flatten();
        let claims: Vec<_> = args.iter().map(claim).collect();
        let counters = claims
            .iter()
            .flatten()
            .filter_map(|(claim, _)| if let Claim::Counts(counter) = claim { Some(counter) } else { None });
        if counters.clone().any(|counter| counter.never_runs()) {
            return false;
        }
        let surely_counts = counters.clone().next().is_some() && counters.clone().all(|counter| counter.surely_runs());
        if self.footing == Footing::InIteration && !surely_counts && round.sure != Some(block) {
            self.footing = Footing::Doubtful;
        }
        let believed = claims.into_iter().map(|claim| claim.map(|(claim, grounds)| self.believe(claim, grounds)));
        let believed: Vec<_> = believed.collect();
        round.has_singled_out |= believed.iter().flatten().any(|belief| belief.is_singled_out);
        let arrived = round.arrivals.get_mut(&Some(block)).map(std::mem::take).unwrap_or_default();
        let mut arrived =
            std::iter::repeat_n(Belief::default(), args.len().saturating_sub(arrived.len())).chain(arrived);
        for (arg, believed) in args.into_iter().zip(believed) {
            let arrived = match arrived.next() {
                Some(belief) if !graph.carried.contains(&arg) => belief,
                Some(belief) if !round.has_singled_out && !self.changing.contains(&arg) => belief.shape_only(),
                _ => Belief::default(),
            };
            self.known.learn(arg, believed.unwrap_or(arrived));
        }
        true
    }
}
