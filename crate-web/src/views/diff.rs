//! Two states side by side or interleaved, or one state in full.

use std::rc::Rc;

use crease_core::api::page::{DiffLine, DiffRow, Request, Response, ValueAtOp};
use crease_core::api::{Diagnostic, Note, Site};
use yew::prelude::*;

use super::virtual_list::{VirtualList, window_size};
use super::widgets::{Icon, count, empty, prose, source_link};
use super::{Ui, code, unanswered, use_answer};
use crate::host::window;
use crate::model::{Action, Selection};

const ROW_HEIGHT: u32 = 21;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Comparison {
    pub from: u32,
    pub to: u32,
    pub unified: bool,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub ui: Ui,
    pub comparison: Comparison,
    /// From a run of one function, to show at the ops that define them.
    #[prop_or_default]
    pub values: Rc<Vec<ValueAtOp>>,
}

/// How far the user has scrolled and unfolded, in one comparison of one run.
#[derive(Clone, Default, PartialEq)]
struct Viewport {
    subject: (u32, Comparison),
    offset: u32,
    expanded: Vec<u32>,
}

pub fn request(Comparison { from, to, unified }: Comparison, expanded: Vec<u32>, offset: u32) -> Request {
    Request::Diff { from, to, unified, expanded, offset, limit: window_size(ROW_HEIGHT) }
}

#[component]
pub fn Diff(Props { ui, comparison, values }: &Props) -> Html {
    let stored = use_state_eq(Viewport::default);
    let subject = (ui.model.run_id, *comparison);
    let viewport =
        if stored.subject == subject { (*stored).clone() } else { Viewport { subject, ..Viewport::default() } };
    let answer = use_answer(ui, request(*comparison, viewport.expanded.clone(), viewport.offset));
    let Some((&Request::Diff { from, to, unified, .. }, Response::Diff(window))) =
        answer.as_ref().map(|answer| (&answer.request, &answer.response))
    else {
        return unanswered(answer.as_deref());
    };
    if window.total == 0 {
        return empty("There is no IR here.");
    }
    let expand = {
        let stored = stored.clone();
        let viewport = viewport.clone();
        Callback::from(move |key| {
            stored.set(Viewport { expanded: [&*viewport.expanded, &[key]].concat(), ..viewport.clone() })
        })
    };
    let [before, after] = ui.model.run.as_ref().map(|run| run.report.sites(from, to)).unwrap_or_default();
    // A divergence comes with the meaning check, and is then scrolled to.
    let findings = before.or(after).and(answer.as_ref()).map(|answer| answer.revision.breaks + answer.revision.gaps);
    let painter = Painter { ui, comparison: Comparison { from, to, unified }, expand, values, before, after };
    let rows: Vec<Html> = (window.offset..).zip(&window.rows).map(|(index, row)| painter.row(index, row)).collect();
    html! {
        <VirtualList class={classes!("diff", if unified { "unified" } else { "split" })} role="group"
            label={if from == to { "IR" } else { "Diff" }} total={window.total} offset={window.offset} {rows} row_height={ROW_HEIGHT}
            reveal={window.focus} subject={format!("{} {from} {to} {unified} {findings:?}", ui.model.run_id)}
            on_window={Callback::from(move |offset| stored.set(Viewport { offset, ..viewport.clone() }))} />
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    /// The earlier state's copy of an unchanged line.
    Twin,
    Same,
    Removed,
    Added,
}

struct Painter<'a> {
    ui: &'a Ui,
    comparison: Comparison,
    expand: Callback<u32>,
    values: &'a [ValueAtOp],
    /// Where the two states part.
    before: Option<&'a Site>,
    after: Option<&'a Site>,
}

impl Painter<'_> {
    fn row(&self, index: u32, row: &DiffRow) -> Html {
        let split = !self.comparison.unified;
        let cells = match row {
            DiffRow::Same { before, after } => html! {
                <>
                    if split { { self.line(after, *before, Side::Twin) } }
                    { self.line(after, after.number, Side::Same) }
                </>
            },
            DiffRow::Changed { before, after } => {
                let cell = |line: &Option<DiffLine>, side| match line {
                    Some(line) => self.line(line, line.number, side),
                    None => html!(if split { <div class="line absent" /> }),
                };
                html!(<>{ cell(before, Side::Removed) }{ cell(after, Side::Added) }</>)
            }
            &DiffRow::Gap { key, lines } => html! {
                <button type="button" class="gap" onclick={self.expand.reform(move |_| key)}>
                    { format!("Show {}", count(lines as usize, "unchanged line")) }
                </button>
            },
            DiffRow::Problem { diagnostic, is_new } => problem(self.ui, diagnostic, *is_new),
        };
        html!(<div key={index} class="row">{ cells }</div>)
    }

    fn line(&self, line: &DiffLine, number: u32, side: Side) -> Html {
        let (class, sign, state) = match side {
            Side::Twin => ("twin", "", self.comparison.from),
            Side::Same => ("same", "", self.comparison.to),
            Side::Removed => ("removed", "−", self.comparison.from),
            Side::Added => ("added", "+", self.comparison.to),
        };
        let selected = line.op.is_some() && line.op == self.ui.model.selection.map(|selection| selection.op);
        let invalid = line.invalid && side != Side::Twin;
        let site = if matches!(side, Side::Same | Side::Added) { self.after } else { self.before };
        let site = site.filter(|site| line.op == Some(site.key) && site.is_shown_by(&line.text));
        let onclick = line.op.map(|op| {
            let ui = self.ui.clone();
            Callback::from(move |event: MouseEvent| {
                let is_selecting_text =
                    window().get_selection().ok().flatten().is_some_and(|selection| !selection.is_collapsed());
                if !is_selecting_text || event.detail() == 0 {
                    ui.send(Action::Select(Some(Selection { op, state })));
                }
            })
        });
        let gutter = match line.op {
            Some(_) if side != Side::Twin => {
                let label = format!("Inspect the op on {class} line {number}");
                html!(<button type="button" class="number" aria-label={label}>{ number }</button>)
            }
            _ => html!(<span class="number">{ number }</span>),
        };
        let class = classes!(
            "line",
            class,
            line.op.map(|_| "op"),
            invalid.then_some("faulty"),
            site.map(|_| "diverges"),
            selected.then_some("selected")
        );
        html! {
            <div {class} {onclick} aria-hidden={(side == Side::Twin).then_some("true")}>
                { gutter }
                <span class="sign">{ sign }</span>
                <code>
                    { code::view(&self.ui.services.host, &line.text, &line.marks) }
                    if line.unchecked { <span class="tag" title="Crease does not know this op, or MLIR 22 lacks a part of it">{ "unchecked" }</span> }
                    { site.map(first_difference) }
                    { for self.values.iter().filter(|each| is_defined_on(line, each)).map(value) }
                </code>
            </div>
        }
    }
}

/// An op with regions has several lines, and names a value on one of them.
fn is_defined_on(line: &DiffLine, value: &ValueAtOp) -> bool {
    line.op == Some(value.key) && value.name.split('#').next().is_some_and(|name| line.text.contains(name))
}

fn value(value: &ValueAtOp) -> Html {
    let times = (value.count > 1).then(|| format!(" (last of {})", value.count));
    html!(<span class="value">{ format!("{} = {}", value.name, value.text) }{ times }</span>)
}

fn first_difference(site: &Site) -> Html {
    let value = site.value.as_ref().map(|value| format!(": {value}"));
    html!(<span class="value first">{ "first difference" }{ value }</span>)
}

fn problem(ui: &Ui, diagnostic: &Diagnostic, is_new: bool) -> Html {
    // The diff numbers its own lines, which are not those of the source.
    let note = |note: &Note| html!(<p class="note">{ prose(&note.message) }{ " (source " }{ source_link(ui, note.place) }{ ")" }</p>);
    html! {
        <div class={classes!("problem", is_new.then_some("new"))}>
            { Icon::CROSS.view() }
            <div>
                <b>{ if is_new { "New error: " } else { "Error: " } }</b>{ prose(&diagnostic.message) }
                { for diagnostic.notes.iter().map(note) }
            </div>
        </div>
    }
}
