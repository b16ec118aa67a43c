//! The use-def graph around one step, with both of its states laid over each other.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::changes::{OpChange, changes};
use super::{PassRun, Recording, key, no_such_step};
use crate::data::views::{Change, Graph, GraphEdge, GraphNode};
use crate::ir::{Ir, Op, Value};
use crate::syntax::{Naming, value_names};
use crate::timeline::{Answer, Session};

const MOST_NODES: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    Op(Op),
    Argument(Value),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Edge {
    definition: Node,
    user: Node,
}

type Set<T> = IndexSet<T, FxBuildHasher>;

impl Node {
    fn defining(ir: &Ir, value: Value) -> Node {
        ir.defining_op(value).map_or(Node::Argument(value), Node::Op)
    }

    fn op(self) -> Option<Op> {
        if let Node::Op(op) = self { Some(op) } else { None }
    }
}

impl PassRun {
    pub fn graph(&mut self, session: &Session, step: usize) -> Answer<Graph> {
        if step == 0 || step > session.step_count() {
            return Err(no_such_step(step));
        }
        let invalid = self.verifier_errors(session, step)?.into_iter().map(|error| error.op).collect();
        let program = self.seek(step)?;
        let naming = program.naming(session);
        Ok(graph(&mut program.recording, step, naming, &invalid))
    }
}

/// `invalid` holds the ops that do not verify after the step.
fn graph(recording: &mut Recording, step: usize, naming: Naming, invalid: &FxHashSet<Op>) -> Graph {
    let changed = changes(recording, step);
    let mut nodes = neighbourhood(recording, step, &changed);
    let omitted = nodes.len().saturating_sub(MOST_NODES) as u32;
    nodes.truncate(MOST_NODES);

    let mut details = FxHashMap::default();
    let [old, new] = [step - 1, step].map(|state| {
        recording.seek_state(state);
        add_details(recording, naming, &nodes, &mut details);
        edges(recording, &nodes)
    });
    let all_edges: Set<Edge> = old.union(&new).copied().collect();
    let nodes = in_order(nodes, &all_edges);

    let shown_node = |node: &Node| {
        let op = node.op();
        GraphNode {
            op: op.map(key),
            label: op.map_or("argument", |op| recording.name(op)).into(),
            detail: details.get(node).cloned().unwrap_or_default(),
            change: changed.iter().find(|one| Some(one.op) == op).map_or(Change::Unchanged, |one| one.change),
            invalid: op.is_some_and(|op| invalid.contains(&op)),
        }
    };
    let shown_edge = |edge: &Edge| {
        let change = match (old.contains(edge), new.contains(edge)) {
            (true, true) => Change::Unchanged,
            (true, false) => Change::Erased,
            (false, _) => Change::Added,
        };
        let from = nodes.get_index_of(&edge.definition)? as u32;
        let to = nodes.get_index_of(&edge.user)? as u32;
        (from < to).then_some(GraphEdge { from, to, change })
    };
    Graph {
        nodes: nodes.iter().map(shown_node).collect(),
        edges: all_edges.iter().filter_map(shown_edge).collect(),
        omitted,
    }
}

/// The ops that the step touched, and then what they use and what uses them, in either state.
fn neighbourhood(recording: &mut Recording, step: usize, changed: &[OpChange]) -> Set<Node> {
    let centre: Vec<Op> = [recording.step(step).op].into_iter().chain(changed.iter().map(|one| one.op)).collect();
    let mut nodes: Set<Node> = centre.iter().copied().map(Node::Op).collect();
    for state in [step, step - 1] {
        recording.seek_state(state);
        let ir: &Ir = recording;
        for &op in centre.iter().filter(|&&op| ir.is_live(op)).take(MOST_NODES) {
            nodes.extend(ir.operands(op).into_iter().map(|operand| Node::defining(ir, operand)));
            nodes.extend(ir.results(op).into_iter().flat_map(|result| ir.users(result)).map(Node::Op));
        }
    }
    nodes
}

/// The names and types of the values of those nodes that are there in this state.
fn add_details(ir: &Ir, naming: Naming, nodes: &Set<Node>, details: &mut FxHashMap<Node, String>) {
    let name = value_names(ir, naming);
    for &node in nodes {
        let values = match node {
            Node::Op(op) if ir.is_live(op) => ir.results(op).to_vec(),
            Node::Argument(value) if ir.argument_of(value).is_some_and(|block| ir.args(block).contains(&value)) => {
                vec![value]
            }
            _ => continue,
        };
        let typed = |value| Some(format!("{} : {}", name(value)?, ir.ty(value)));
        if let Some(values) = values.into_iter().map(typed).collect::<Option<Vec<_>>>() {
            details.insert(node, values.join(", "));
        }
    }
}

fn edges(ir: &Ir, nodes: &Set<Node>) -> Set<Edge> {
    let mut edges = Set::default();
    for user in nodes.iter().filter_map(|node| node.op()).filter(|&op| ir.is_live(op)) {
        for operand in ir.operands(user) {
            let definition = Node::defining(ir, operand);
            if nodes.contains(&definition) {
                edges.insert(Edge { definition, user: Node::Op(user) });
            }
        }
    }
    edges
}

/// Definitions before their users. A cycle, which graph regions allow, is cut anywhere.
fn in_order(mut waiting: Set<Node>, edges: &Set<Edge>) -> Set<Node> {
    let mut ordered = Set::default();
    while !waiting.is_empty() {
        let holds_up = |edge: &Edge, node: Node| {
            edge.user == node && edge.definition != node && waiting.contains(&edge.definition)
        };
        let next = waiting.iter().position(|&node| !edges.iter().any(|edge| holds_up(edge, node))).unwrap_or(0);
        ordered.extend(waiting.shift_remove_index(next));
    }
    ordered
}
