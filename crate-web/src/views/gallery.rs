//! Examples to open.

use yew::prelude::*;

use super::Ui;
use super::widgets::prose;
use crate::document::Document;
use crate::examples::Example;
use crate::model::Action;

pub fn view(ui: &Ui) -> Html {
    let card = |Example { title, about, document }| {
        let onclick = ui.on(Action::Open(document));
        html!(<button type="button" class="card" {onclick}><b>{ prose(&title) }</b>{ " " }<span>{ prose(&about) }</span></button>)
    };
    let blank = Example {
        title: "Blank".into(),
        about: "An empty editor for your own IR.".into(),
        document: Document::new(""),
    };
    let files = ui.services.host.examples();
    let examples = files.iter().filter_map(|file| Example::parse(file)).chain([blank]);
    let defects: Vec<Html> =
        ui.model.catalog.iter().flat_map(|catalog| &catalog.defects).filter_map(Example::of_defect).map(card).collect();
    html! {
        <>
            <div class="cards">{ for examples.map(card) }</div>
            if !defects.is_empty() {
                <h3>{ "Defects of MLIR 22" }</h3>
                <div class="cards">{ defects }</div>
            }
        </>
    }
}
