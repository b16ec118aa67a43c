//! The current document as a link, an element and an iframe.

use crease_core::api::{Behavior, fuel};
use yew::prelude::*;

use super::Ui;
use super::widgets::{Icon, button, empty};
use crate::document::Document;
use crate::host::window;
use crate::link;
use crate::model::Action;

/// An iframe cannot grow with its content. This fits the first example in a column of 640 px.
const IFRAME_HEIGHT: u32 = 1050;

/// For an element's text, or an attribute in double quotes, in HTML or in Markdown.
fn escape_html(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;");
    // MkDocs expands tabs and looks for fences even inside HTML.
    let text = text.replace('\t', "&#9;").replace("```", "&#96;&#96;&#96;").replace("~~~", "&#126;&#126;&#126;");
    // Hugo and Jekyll take these for the start of a template, and FileCheck lines are full of `{{%.*}}`.
    text.replace("{{", "&#123;&#123;").replace("{%", "&#123;%")
}

fn element(site: &str, document: &Document) -> String {
    let settings = &document.settings;
    let attribute = |name, value: &str| format!(" {name}=\"{}\"", escape_html(value).replace('"', "&quot;"));
    let mut attributes = attribute("passes", &settings.pipeline);
    if settings.behavior == Behavior::Fixed {
        attributes += &attribute("behavior", "fixed");
    }
    if !settings.fixes.is_empty() {
        attributes += &attribute("fixes", &settings.fixes.join(" "));
    }
    if !settings.rules.is_empty() {
        // The tag stays on one line, whatever a Markdown tool makes of blank or indented ones.
        attributes += &attribute("rules", &settings.rules).replace('\n', "&#10;");
    }
    if let Some(amount) = settings.fuel {
        attributes += &attribute("fuel", &fuel::spell(amount));
    }
    attributes += &attribute("step", &document.step.map_or("break".into(), |step| step.to_string()));
    let script = attribute("src", &format!("{site}embed.js"));
    let source = escape_html(document.source.trim_end());
    // Markdown leaves HTML alone, blank lines and all, only if it starts with `<pre>`.
    format!(
        "<script{script} defer></script>\n\n<pre><crease-playground{attributes}>\n{source}\n</crease-playground></pre>"
    )
}

#[hook]
fn use_fragment(ui: &Ui) -> Option<String> {
    (*use_memo(ui.model.snapshot(), link::encode)).clone()
}

#[component]
pub fn Share(ui: &Ui) -> Html {
    let Some(fragment) = use_fragment(ui) else {
        return empty("This text is too large for a link. Share it as a file.");
    };
    let field = |title: &'static str, what: &'static str, text: String| {
        let copy =
            button(ui, "", Some(Icon::COPY), &format!("Copy the {what}"), Action::Copy { what, text: text.clone() });
        html!(<div class="shared"><h3>{ title }</h3>{ copy }<textarea readonly=true rows="3" aria-label={title} value={text} /></div>)
    };
    let site = ui.services.options.site.as_ref();
    let address = window().location().href().unwrap_or_default();
    let page = site.map_or_else(|| address.split('#').next().unwrap_or_default(), String::as_str);
    let document = ui.model.snapshot();
    // The element has no attributes for these.
    let fits_element = document.settings.disabled_rules.is_empty() && document.settings.part.is_none();
    html! {
        <>
            <p class="note">{ "The link itself holds the source, the settings and the step. Nothing is sent anywhere." }</p>
            { field("Link", "link", format!("{page}{fragment}")) }
            if let Some(site) = site {
                if fits_element { { field("In your documentation", "element", element(site, &document)) } }
                { field("As an iframe", "iframe", format!(
                    "<iframe src=\"{site}?embed{fragment}\" title=\"Crease\" width=\"100%\" height=\"{IFRAME_HEIGHT}\" loading=\"lazy\" \
                     allow=\"clipboard-write\"></iframe>"
                )) }
            } else {
                <p class="note">{ "This link names the file on your disk. The part from the # on works with any copy of Crease." }</p>
            }
        </>
    }
}

#[component]
pub fn PlaygroundLink(ui: &Ui) -> Html {
    // The playground keeps the reader's own edits as a draft, as it would have if they had been typed there.
    let query = if ui.model.draft_id.is_some() { "?draft" } else { "" };
    let site = ui.services.options.site.as_ref();
    let href = use_fragment(ui).zip(site).map(|(fragment, site)| format!("{site}{query}{fragment}"));
    html! {
        if let Some(href) = href {
            <a class="button quiet" {href} target="_blank" rel="noopener">{ "Open in playground" }{ Icon::EXTERNAL.view() }</a>
        }
    }
}
