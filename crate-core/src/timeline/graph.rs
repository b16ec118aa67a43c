//! The use-def graph around one step, with both of its states laid over each other.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::changes::changes;
use super::key;
use crate::data::views::{Change, Graph, GraphEdge, GraphNode};
use crate::ir::{Ir, Op, Value};
use crate::syntax::{Naming, value_names};
use crate::timeline::run::Recording;

const MOST_NODES: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    Op(Op),
    Argument(Value),
}

type Set<T> = IndexSet<T, FxBuildHasher>;

fn definition(ir: &Ir, value: Value) -> Node {
    ir.defining_op(value).map_or(Node::Argument(value), Node::Op)
}

/// `faulty` holds the ops that are invalid after the step.
pub fn graph(rw: &mut Recording, step: usize, naming: Naming, faulty: &FxHashSet<Op>) -> Graph {
    let changed = changes(rw, step);
    let centre: Vec<Op> = [rw.steps[step - 1].op].into_iter().chain(changed.iter().map(|one| one.0)).collect();
    let mut nodes: Set<Node> = centre.iter().copied().map(Node::Op).collect();
    for state in [step, step - 1] {
        rw.seek_state(state);
        for &op in centre.iter().filter(|&&op| rw.is_live(op)).take(MOST_NODES) {
            nodes.extend(rw.operands(op).into_iter().map(|operand| definition(rw, operand)));
            nodes.extend(rw.results(op).into_iter().flat_map(|result| rw.users(result)).map(Node::Op));
        }
    }
    let omitted = nodes.len().saturating_sub(MOST_NODES) as u32;
    nodes.truncate(MOST_NODES);
    let mut details = FxHashMap::default();
    let [old, new] = [step - 1, step].map(|state| {
        rw.seek_state(state);
        details.extend(describe(rw, naming, &nodes));
        edges(rw, &nodes)
    });
    let nodes = in_order(nodes, &old.union(&new).copied().collect());
    let node = |node: &Node| {
        let op = if let Node::Op(op) = *node { Some(op) } else { None };
        GraphNode {
            op: op.map(key),
            label: op.map_or("argument", |op| rw.name(op)).into(),
            detail: details.get(node).cloned().unwrap_or_default(),
            change: changed.iter().find(|one| Some(one.0) == op).map_or(Change::Unchanged, |one| one.1),
            invalid: op.is_some_and(|op| faulty.contains(&op)),
        }
    };
    let edge = |edge: &(Node, Node)| {
        let change = match (old.contains(edge), new.contains(edge)) {
            (true, true) => Change::Unchanged,
            (true, false) => Change::Erased,
            (false, _) => Change::Added,
        };
        Some(GraphEdge { from: nodes.get_index_of(&edge.0)? as u32, to: nodes.get_index_of(&edge.1)? as u32, change })
    };
    let edges = old.union(&new).filter_map(edge).filter(|edge| edge.from < edge.to).collect();
    Graph { nodes: nodes.iter().map(node).collect(), edges, omitted }
}

/// The values of the nodes that are there in this state.
fn describe(ir: &Ir, naming: Naming, nodes: &Set<Node>) -> Vec<(Node, String)> {
    let name = value_names(ir, naming);
    let describe = |&node: &Node| {
        let values = match node {
            Node::Op(op) => ir.is_live(op).then(|| ir.results(op).to_vec()),
            Node::Argument(value) => {
                ir.argument_of(value).filter(|&block| ir.args(block).contains(&value)).map(|_| vec![value])
            }
        };
        let values: Vec<_> = values?
            .into_iter()
            .map(|value| Some(format!("{} : {}", name(value)?, ir.ty(value))))
            .collect::<Option<_>>()?;
        Some((node, values.join(", ")))
    };
    nodes.iter().filter_map(describe).collect()
}

fn edges(ir: &Ir, nodes: &Set<Node>) -> Set<(Node, Node)> {
    let users =
        nodes.iter().filter_map(|node| if let Node::Op(op) = *node { ir.is_live(op).then_some(op) } else { None });
    let edges =
        users.flat_map(|op| ir.operands(op).into_iter().map(move |operand| (definition(ir, operand), Node::Op(op))));
    edges.filter(|edge| nodes.contains(&edge.0)).collect()
}

/// Definitions before their users. A cycle, which graph regions allow, is cut anywhere.
fn in_order(mut waiting: Set<Node>, edges: &Set<(Node, Node)>) -> Set<Node> {
    let mut ordered = Set::default();
    while !waiting.is_empty() {
        let is_ready =
            |node: &Node| !edges.iter().any(|(from, to)| to == node && from != node && waiting.contains(from));
        let next = waiting.iter().position(is_ready).unwrap_or(0);
        ordered.extend(waiting.shift_remove_index(next));
    }
    ordered
}
