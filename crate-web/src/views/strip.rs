//! The whole run in one bar. Its stretches differ in height or in pattern as well as in colour.

use crease_core::api::BreakKind;
use crease_core::api::page::{Health, HealthSpan, Overview};
use yew::prelude::*;

use super::widgets::{health_label, health_name, state_name};
use super::{Ui, conformance, unchecked};
use crate::model::{Action, Move};

/// A longer run shares cells among its states, so that a break of one step is still wide enough to see.
const MOST_CELLS: u32 = 120;

fn cell_of(state: u32, states: u32) -> u32 {
    (u64::from(state) * u64::from(states.min(MOST_CELLS)) / u64::from(states)) as u32
}

/// A cell is broken if any of its states is, or else unchecked if any is. It is `None` if no span covers it.
fn cells(spans: &[HealthSpan], states: u32) -> Vec<Option<Health>> {
    let mut cells = vec![None; states.min(MOST_CELLS) as usize];
    for span in spans {
        let covered = cell_of(span.first_state, states) as usize..=cell_of(span.last_state, states) as usize;
        for cell in cells.get_mut(covered).into_iter().flatten() {
            let stays =
                *cell == Some(Health::Broken) || *cell == Some(Health::Unchecked) && span.health != Health::Broken;
            if !stays {
                *cell = Some(span.health);
            }
        }
    }
    cells
}

pub fn view(ui: &Ui) -> Html {
    let model = &ui.model;
    let Some(run) = &model.run else { return html!(<div class="strip" />) };
    let span = run.health.iter().find(|span| model.step <= span.last_state);
    let health = span.map_or("", |span| match span.health {
        Health::Valid if unchecked::is_partly_verified(run, model.step) => unchecked::PARTLY_VERIFIED,
        Health::Unchecked if unchecked::is_suspect(run, model.step) => unchecked::SUSPECT,
        health => health_label(model.breaks(), model.step, health),
    });
    let validity = lane(ui, run, &run.health, Lane::Validity, health);
    let Some(conformance) = &run.conformance else { return validity };
    html! {
        <div class="lanes">
            <span>{ "Valid" }</span>{ validity }
            { conformance::link(ui) }{ lane(ui, run, &conformance.lane, Lane::Conformance, conformance::label(model, conformance)) }
        </div>
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Lane {
    Validity,
    Conformance,
}

/// `present` is what the lane says of the present step.
fn lane(ui: &Ui, run: &Overview, spans: &[HealthSpan], kind: Lane, present: &str) -> Html {
    let is_conformance = kind == Lane::Conformance;
    let model = &ui.model;
    let states = run.report.steps + 1;
    let cells = cells(spans, states);
    let mut marks: Vec<Classes> = cells.iter().map(|cell| cell.map_or("untargeted", health_name).into()).collect();
    if !is_conformance && run.report.unchecked_ops > 0 {
        let partial = (0..states).filter(|&state| unchecked::is_partly_verified(run, state));
        for cell in
            partial.map(|state| cell_of(state, states) as usize).filter(|&cell| cells[cell] == Some(Health::Valid))
        {
            marks[cell] = "partial".into();
        }
    }
    let mut mark = |state, class: &'static str| {
        if let Some(cell) = marks.get_mut(cell_of(state, states) as usize) {
            cell.push(class);
        }
    };
    let breaks = run.report.breaks.iter().filter(|each| (each.kind == BreakKind::Nonconforming) == is_conformance);
    breaks.for_each(|each| mark(each.step, "break"));
    if !is_conformance {
        run.report.suspects().for_each(|gap| mark(gap.step, unchecked::SUSPECT));
    }
    run.passes.iter().filter(|pass| pass.steps > 0).skip(1).for_each(|pass| mark(pass.first_step, "pass-start"));
    mark(model.step, "current");

    let seek = {
        let ui = ui.clone();
        Callback::from(move |event: PointerEvent| {
            let strip = event.target_unchecked_into::<web_sys::Element>();
            if event.type_() == "pointerdown" {
                let _ = strip.set_pointer_capture(event.pointer_id());
            }
            if event.buttons() == 1 {
                let share = f64::from(event.offset_x()) / f64::from(strip.client_width());
                ui.send(Action::Go(Move::To((share * f64::from(states)) as u32)));
            }
        })
    };
    let label = if is_conformance { "Step, by conformance" } else { "Step" };
    html! {
        <div class={classes!("strip", (states > 40).then_some("dense"))} role="slider" tabindex="0" aria-label={label}
            aria-valuemin="0" aria-valuemax={run.report.steps.to_string()} aria-valuenow={model.step.to_string()}
            aria-valuetext={format!("{}, {present}", state_name(model.step))} onpointerdown={&seek} onpointermove={seek}>
            { for marks.into_iter().map(|class| html!(<i {class} />)) }
        </div>
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_broken_or_unchecked_state_among_a_million_shows() {
        let span = |first_state, last_state, health| HealthSpan { first_state, last_state, health };
        let spans = [
            span(0, 500_000, Health::Valid),
            span(500_001, 500_001, Health::Broken),
            span(500_002, 999_999, Health::Healed),
        ];
        assert_eq!(cells(&spans, 1_000_000)[59..62], [Health::Valid, Health::Broken, Health::Healed].map(Some));
        let spans = [span(0, 9, Health::Valid), span(10, 10, Health::Unchecked), span(11, 999_999, Health::Valid)];
        assert_eq!(cells(&spans, 1_000_000)[..2], [Health::Unchecked, Health::Valid].map(Some));
    }
}
