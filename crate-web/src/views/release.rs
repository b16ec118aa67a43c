//! The line that says which other release the text is from, and what that means for the steps.

use yew::prelude::*;

use super::{Ui, referral};

pub fn view(ui: &Ui) -> Html {
    let run = ui.model.run.as_ref();
    let Some((run, release)) = run.and_then(|run| Some((run, run.report.release.as_ref()?))) else {
        return html!(<div hidden=true />);
    };
    let (subject, steps) = match run.log {
        Some(_) => ("This log", "Its dumps are your compiler's, but the steps inside a pass are MLIR 22's."),
        None => ("This text", "The steps are still MLIR 22's, and your compiler's may differ."),
    };
    html! {
        <div class="release">
            <p>{ subject }{ " seems to be from " }<b>{ &release.name }</b>{ ". " }{ steps }{ " Diffs and Copy keep your spelling." }</p>
            if let Some(commands) = run.referral.as_ref().and_then(|own| referral::commands(ui, own)) {
                <details><summary>{ "Check your own compiler's steps" }</summary>{ commands }</details>
            }
        </div>
    }
}
