//! Showing how much fuel is burnt, and giving the meaning check more.

use crease_core::api::fuel;
use crease_core::api::page::{FuelUse, Overview};
use yew::prelude::*;

use super::Ui;
use super::widgets::{button, input_value};
use crate::model::{Action, Setting};

/// Without an amount, the bar only shows that work goes on.
pub fn gauge(label: &'static str, fuel: Option<FuelUse>) -> Html {
    html! {
        <span class="gauge">
            <progress aria-label={label} max="100" value={fuel.map(|fuel| fuel.percent().to_string())} />
            <span>{ fuel.map(|fuel| fuel.to_string()) }</span>
        </span>
    }
}

/// For wherever the page says that a step was left for want of fuel.
pub fn offer(ui: &Ui, run: &Overview) -> Html {
    let raised = fuel::raised(run.fuel);
    let label = format!("Check again with {} fuel", fuel::spell(raised));
    html!(if raised > run.fuel {
        {
            " "
        }
        { button(ui, "small", None, &label, Action::Set(Setting::Fuel(Some(raised)))) }
    })
}

/// Sets any amount.
#[component]
pub fn Budget(ui: &Ui) -> Html {
    let typed = use_state(|| None::<String>);
    let budget = ui.model.run.as_ref().map_or(0, |run| run.fuel);
    let text = (*typed).clone().unwrap_or_else(|| fuel::spell(budget));
    let amount = fuel::read(&text);
    let onsubmit = {
        let ui = ui.clone();
        let typed = typed.clone();
        let amount = amount.clone();
        move |event: SubmitEvent| {
            event.prevent_default();
            if let Ok(amount) = amount {
                typed.set(None);
                ui.send(Action::Set(Setting::Fuel(Some(amount))));
            }
        }
    };
    let oninput = move |event: InputEvent| typed.set(Some(input_value(&event)));
    html! {
        <form class="budget" {onsubmit}>
            <label>
                { "Fuel for the check " }
                <input type="text" spellcheck="false" autocomplete="off" value={text} {oninput}
                    aria-invalid={amount.is_err().to_string()} />
            </label>
            <button type="submit" class="small">{ "Check again" }</button>
            <span class="note" role="status">{ amount.err() }</span>
        </form>
    }
}
