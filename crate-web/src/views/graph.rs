//! The use-def graph around the ops that a step touched.

use crease_core::api::page::{Change, GraphNode, Request, Response};
use yew::prelude::*;

use super::graph_layout::{NODE_HEIGHT, Slot, lay_out};
use super::widgets::{change_name, count, empty};
use super::{Ui, unanswered, use_answer};
use crate::model::{Action, Selection};

/// Of the monospaced font, in tenths of a pixel.
const CHARACTER_WIDTH: i32 = 73;
const LONGEST_TEXT: usize = 36;

fn shorten(text: &str) -> String {
    match text.char_indices().nth(LONGEST_TEXT) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// Says in words what the node's colour says.
fn status(node: &GraphNode) -> String {
    let change = (node.change != Change::Unchanged).then(|| change_name(node.change));
    change.into_iter().chain(node.invalid.then_some("invalid")).collect::<Vec<_>>().join(", ")
}

fn width(node: &GraphNode) -> i32 {
    let length = |text: &str| shorten(text).chars().count();
    (length(&node.label) + status(node).len() + 1).max(length(&node.detail)) as i32 * CHARACTER_WIDTH / 10 + 22
}

#[component]
pub fn Graph(ui: &Ui) -> Html {
    let answer = use_answer(ui, Request::Graph { step: ui.model.step });
    let Some((&Request::Graph { step }, Response::Graph(graph))) =
        answer.as_ref().map(|answer| (&answer.request, &answer.response))
    else {
        return unanswered(answer.as_deref());
    };
    if graph.nodes.is_empty() {
        return empty("This step touched no op.");
    }
    let widths: Vec<i32> = graph.nodes.iter().map(width).collect();
    let ends: Vec<_> = graph.edges.iter().map(|edge| (edge.from as usize, edge.to as usize)).collect();
    let layout = lay_out(&widths, &ends);
    let edges = graph.edges.iter().zip(&layout.routes).map(|(edge, route)| {
        html!(<path class={classes!("edge", change_name(edge.change))} d={path(&layout.slots, route)} />)
    });
    html! {
        <div class="graph" role="group" aria-label="Use-def graph" tabindex="0">
            <svg width={layout.width.to_string()} height={layout.height.to_string()}>
                { for edges }
                { for graph.nodes.iter().zip(&layout.slots).map(|(each, slot)| node(ui, step, each, slot)) }
            </svg>
            if graph.omitted > 0 { { empty(&format!("{} not shown.", count(graph.omitted as usize, "more neighbour"))) } }
        </div>
    }
}

fn path(slots: &[Slot], route: &[usize]) -> String {
    let mut path = format!("M{} {}", slots[route[0]].centre, slots[route[0]].top);
    let mut x = 0;
    for hop in route.windows(2) {
        let from = slots[hop[0]];
        let to = slots[hop[1]];
        // Edges meet a node's top on the side that they come from, not all at one point.
        let reach = (to.width / 2 - 14).max(0);
        x = to.centre + ((from.centre - to.centre) / 3).clamp(-reach, reach);
        let bottom = from.top + NODE_HEIGHT;
        path += &format!("V{bottom}C{} {} {x} {} {x} {}", from.centre, bottom + 16, to.top - 20, to.top);
    }
    path + &format!("H{x}m-4 -6l4 6l4 -6")
}

fn node(ui: &Ui, step: u32, node: &GraphNode, slot: &Slot) -> Html {
    let state = if node.change == Change::Erased { step - 1 } else { step };
    let select = node.op.map(|op| Action::Select(Some(Selection { op, state })));
    let onkeydown = select.clone().map(|select| {
        let ui = ui.clone();
        Callback::from(move |event: KeyboardEvent| {
            if matches!(&*event.key(), "Enter" | " ") {
                event.prevent_default();
                ui.send(select.clone());
            }
        })
    });
    let class = classes!("node", change_name(node.change), node.invalid.then_some("faulty"));
    html! {
        <g {class} transform={format!("translate({} {})", slot.centre - slot.width / 2, slot.top)}
            role={node.op.map(|_| "button")} tabindex={node.op.map(|_| "0")}
            onclick={select.map(|select| ui.on(select))} {onkeydown}>
            <rect width={slot.width.to_string()} height={NODE_HEIGHT.to_string()} rx={if node.op.is_some() { "6" } else { "16" }} />
            <text class="name" x="11" y="18">{ shorten(&node.label) }</text>{ " " }
            <text class="status" x={(slot.width - 9).to_string()} y="18">{ status(node) }</text>{ " " }
            <text class="detail" x="11" y="35">{ shorten(&node.detail) }</text>
        </g>
    }
}
