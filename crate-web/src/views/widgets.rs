//! Small pieces that several views use.

use crease_core::api::page::{Change, Health};
use crease_core::api::{Break, BreakKind, Place, files};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::Ui;
use crate::model::Action;

/// A path to stroke in a 16 by 16 box.
#[derive(Clone, Copy)]
pub struct Icon(&'static str);

impl Icon {
    pub const BACK: Icon = Icon("M10 3 5 8l5 5");
    pub const BOOK: Icon = Icon("M8 4C6.5 2.8 4 2.7 2 3v9.5c2-.3 4.5-.2 6 1 1.5-1.2 4-1.3 6-1V3c-2-.3-4.5-.2-6 1v9.5");
    pub const CHECK: Icon = Icon("m3 8.5 3.5 3.5L13 4.5");
    pub const COPY: Icon = Icon("M6 6h8v8H6zM10 3.5V2H2v8h1.5");
    pub const CROSS: Icon = Icon("m4 4 8 8m0-8-8 8");
    pub const DASH: Icon = Icon("M4 8h8");
    pub const DOTS: Icon = Icon("M3 8h.1M8 8h.1M13 8h.1");
    pub const DOWNLOAD: Icon = Icon("M8 2v8M4.5 7 8 10.5 11.5 7M3 14h10");
    pub const EXTERNAL: Icon = Icon("M9 2h5v5m0-5L7.5 8.5M12 10v4H2V4h4");
    pub const FILE: Icon = Icon("M2 13V3h4l1.5 2H14v8z");
    pub const FIRST: Icon = Icon("M12 3 7 8l5 5M4 3v10");
    pub const FLASK: Icon = Icon("M5.5 2h5M6.5 2v4.5L3 13.5h10l-3.5-7V2");
    pub const FOR_ALL: Icon = Icon("m3 3 5 10.5L13 3M5 6.5h6");
    pub const FORWARD: Icon = Icon("m6 3 5 5-5 5");
    pub const HEALED: Icon = Icon("M3 7a5 5 0 1 1 1 4M2.5 3v4h4");
    pub const INFO: Icon = Icon("M8 7.5V12M8 4.3v.2");
    pub const KEYS: Icon = Icon("M1.5 4h13v8.5h-13zM5 10h6M4.5 7h.1M8 7h.1M11.5 7h.1");
    pub const LAST: Icon = Icon("m4 3 5 5-5 5m8-10v10");
    pub const PAUSE: Icon = Icon("M5.5 3v10m5-10v10");
    pub const PENCIL: Icon = Icon("m2.5 13.5 1-3.5L11 2.5 13.5 5 6 12.5zM9.5 4 12 6.5");
    pub const PLAY: Icon = Icon("M4.5 2.5v11L13 8z");
    pub const PLUS: Icon = Icon("M8 3v10M3 8h10");
    pub const QUESTION: Icon = Icon("M5.3 5.5a2.7 2.7 0 1 1 4 2.4C8.5 8.4 8 8.8 8 9.8m0 3v.2");
    pub const SHARE: Icon = Icon("M8 10V2M5 4.5 8 1.5l3 3M3 8v6h10V8");
    pub const SLIDERS: Icon = Icon("M2 5h12M2 11h12M5.5 3v4m5 2v4");
    pub const TERMINAL: Icon = Icon("m3 4 4 4-4 4m6 0h4");
    pub const THEME: Icon = Icon("M13.5 9.5A6 6 0 1 1 6.5 2.5a5 5 0 0 0 7 7z");
    pub const WARNING: Icon = Icon("M8 4v5m0 2.8v.2");

    pub fn view(self) -> Html {
        html!(<svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d={self.0} /></svg>)
    }
}

pub fn button(ui: &Ui, class: &'static str, icon: Option<Icon>, label: &str, action: Action) -> Html {
    html! {
        <button type="button" {class} onclick={ui.on(action)}>{ icon.map(Icon::view) }<span>{ label }</span></button>
    }
}

/// Without an action it is disabled, but in a way that does not throw the keyboard's focus out of it.
pub fn icon_button(ui: &Ui, icon: Icon, label: &str, action: Option<Action>) -> Html {
    let label = AttrValue::from(label.to_string());
    html! {
        <button type="button" class="quiet square" aria-label={&label} title={&label}
            aria-disabled={action.is_none().then_some("true")} onclick={action.map(|action| ui.on(action))}>
            { icon.view() }
        </button>
    }
}

/// Two or more buttons of which one is pressed.
pub fn switch(ui: &Ui, label: &'static str, choices: &[(&'static str, &'static str, bool, Action)]) -> Html {
    let choice = |(text, title, pressed, action): &(&'static str, &'static str, bool, Action)| {
        let onclick = ui.on(action.clone());
        html!(<button type="button" title={*title} aria-pressed={pressed.to_string()} {onclick}>{ *text }</button>)
    };
    html!(<div class="switch" role="group" aria-label={label}>{ for choices.iter().map(choice) }</div>)
}

pub fn source_link(ui: &Ui, place: Place) -> Html {
    button(ui, "link", None, &line_name(ui, place.line), Action::ShowSource(place))
}

/// In a text that was joined from files, a line goes by its own file.
pub fn line_name(ui: &Ui, line: u32) -> String {
    files::line_name(ui.model.log().map_or(&[], |log| &log.files), line)
}

pub fn message(tone: &'static str, icon: Icon, body: Html) -> Html {
    html!(<div class={classes!("message", tone)}><span class="disc">{ icon.view() }</span><div>{ body }</div></div>)
}

pub fn empty(text: &str) -> Html {
    html!(<p class="empty">{ text }</p>)
}

pub fn code(text: &str) -> Html {
    html!(<code>{ text }</code>)
}

/// Text in which `backticks` mark code.
pub fn prose(text: &str) -> Html {
    if text.matches('`').count() % 2 == 1 {
        return text.into();
    }
    text.split('`').enumerate().map(|(index, part)| if index % 2 == 1 { code(part) } else { part.into() }).collect()
}

pub fn input_value(event: &Event) -> String {
    event.target_unchecked_into::<HtmlInputElement>().value()
}

/// `1 step`, `2,000 steps`.
pub fn count(number: usize, noun: &str) -> String {
    let mut digits = number.to_string();
    for index in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(index, ',');
    }
    format!("{digits} {noun}{}", if number == 1 { "" } else { "s" })
}

pub fn state_name(state: u32) -> String {
    if state == 0 { "the input".into() } else { format!("step {state}") }
}

/// Also a CSS class.
pub fn health_name(health: Health) -> &'static str {
    match health {
        Health::Valid => "valid",
        Health::Broken => "invalid",
        Health::Healed => "healed",
        Health::Unchecked => "unchecked",
    }
}

/// As [`health_name`], but IR that only gives wrong results is not called invalid.
pub fn health_label(breaks: &[Break], state: u32, health: Health) -> &'static str {
    let breaks = breaks.iter().filter(|each| each.kind != BreakKind::Nonconforming);
    let mut open = breaks.filter(|each| each.step <= state && each.healed_at.is_none_or(|step| state < step));
    if open.clone().next().is_some() && open.all(|each| each.kind == BreakKind::Meaning) {
        "wrong results"
    } else {
        health_name(health)
    }
}

pub fn health_icon(health: Health) -> Html {
    let icon = match health {
        Health::Valid => Icon::CHECK,
        Health::Broken => Icon::CROSS,
        Health::Healed => Icon::HEALED,
        Health::Unchecked => Icon::QUESTION,
    };
    icon.view()
}

/// Also a CSS class.
pub fn change_name(change: Change) -> &'static str {
    match change {
        Change::Unchanged => "unchanged",
        Change::Added => "added",
        Change::Modified => "changed",
        Change::Moved => "moved",
        Change::Erased => "erased",
    }
}

pub fn kind_name(kind: BreakKind) -> &'static str {
    match kind {
        BreakKind::Invalid => "invalid",
        BreakKind::Crash => "crash",
        BreakKind::Meaning => "meaning",
        BreakKind::Nonconforming => "nonconforming",
        BreakKind::Loop => "loop",
        _ => "break",
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn counts_are_grouped_and_agree_in_number() {
        let counts = [0, 1, 999, 1000, 123_456, 1_234_567].map(|number| super::count(number, "op"));
        assert_eq!(counts, ["0 ops", "1 op", "999 ops", "1,000 ops", "123,456 ops", "1,234,567 ops"]);
    }
}
