//! The lines above the banner, which are about the document and not about its run.

use yew::prelude::*;

use super::Ui;
use super::widgets::{Icon, button, icon_button};
use crate::model::{Action, Dialog};

pub fn view(ui: &Ui) -> Html {
    let Some(notice) = &ui.model.notice else { return html!(<div hidden=true />) };
    let text = match &notice.draft {
        _ if !notice.text.is_empty() => &notice.text,
        Some(id) if ui.model.unstored.contains(id) => "Your last text is in this tab only.",
        _ => "Your draft is set aside.",
    };
    let link = |label, action| button(ui, "link", None, notice.way_back.unwrap_or(label), action);
    let draft = notice.draft.clone().map(|id| link("Back to my draft", Action::OpenDraft(id)));
    let original = notice.original.clone().map(|document| link("Back to the original", Action::Open(document)));
    html! {
        <div class={classes!("notice", notice.is_warning.then_some("warning"))} role="alert">
            <p>{ text }{ " " }{ original }{ " " }{ draft }</p>
            { icon_button(ui, Icon::CROSS, "Dismiss", Some(Action::DismissNotice)) }
        </div>
    }
}

/// It cannot be dismissed, and stays for as long as it is true.
pub fn unstored(ui: &Ui) -> Html {
    let model = &ui.model;
    let subject = match &model.draft_id {
        _ if model.unstored.is_empty() => return html!(<div hidden=true />),
        Some(id) if model.unstored.contains(id) => "this text",
        _ => "a text that you had open",
    };
    let text = format!("The browser would not store {subject}, so it will be lost when you reload or close this tab. ");
    html! {
        <div class="notice warning unstored" role="alert">
            <p>{ text }{ button(ui, "link", None, "Deleting drafts may make room", Action::Dialog(Some(Dialog::Drafts))) }</p>
        </div>
    }
}
