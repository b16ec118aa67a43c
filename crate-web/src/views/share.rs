//! The current document as a link, an element and an iframe.

use crease_core::api::Behavior;
use yew::prelude::*;

use super::Ui;
use super::widgets::{Icon, button, empty};
use crate::document::Document;
use crate::host::window;
use crate::link;
use crate::model::Action;

/// For an element's text, or an attribute in double quotes.
fn escape_html(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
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
        // A blank line would end the element in Markdown.
        attributes += &attribute("rules", &settings.rules).replace('\n', "&#10;");
    }
    attributes += &attribute("step", &document.step.map_or("break".into(), |step| step.to_string()));
    let (script, source) = (attribute("src", &format!("{site}embed.js")), escape_html(document.source.trim_end()));
    format!(
        "<script{script} defer></script>\n<crease-playground{attributes}><pre>\n{source}\n</pre></crease-playground>"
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
                    "<iframe src=\"{site}?embed{fragment}\" title=\"Crease\" width=\"100%\" height=\"640\" loading=\"lazy\" \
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
    let href =
        use_fragment(ui).zip(ui.services.options.site.as_ref()).map(|(fragment, site)| format!("{site}{fragment}"));
    html! {
        if let Some(href) = href {
            <a class="button quiet" {href} target="_blank" rel="noopener">{ "Open in playground" }{ Icon::EXTERNAL.view() }</a>
        }
    }
}
