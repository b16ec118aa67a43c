//! A scrolling list of which only a window of rows exists. Rows may differ in height: the rest of the list is padding
//! of an estimated height, and the row at the top stays put when the window moves.

use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

use crate::host::{set_pixels, window};

/// The least height of the rows that exist, in pixels.
const WINDOW_HEIGHT: u32 = 1800;
/// Browsers cap an element's height, Firefox at about twice this.
const TALLEST: f64 = 8e6;

/// How many rows to ask for. Up to a third of them lie above the view, and the rest must fill any screen.
pub fn window_size(row_height: u32) -> u32 {
    let viewport = window().inner_height().ok().and_then(|height| height.as_f64()).unwrap_or(0.0);
    WINDOW_HEIGHT.max((viewport * 1.5) as u32) / row_height
}

/// The offset of the window for when that row is at the top. It moves in strides, not with every row.
pub fn window_at(row: u32, row_height: u32, total: u32) -> u32 {
    let size = window_size(row_height);
    let above = size / 4;
    let stride = size / 12;
    (row.saturating_sub(above) / stride * stride).min(total.saturating_sub(size))
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub class: Classes,
    pub role: AttrValue,
    pub label: AttrValue,
    pub total: u32,
    /// The index of the first of `rows`, each of which is one keyed element.
    pub offset: u32,
    pub rows: Vec<Html>,
    /// An estimate, in pixels.
    pub row_height: u32,
    /// The row to scroll to whenever `subject` changes.
    pub reveal: u32,
    pub subject: String,
    /// Asks for the window at another offset.
    pub on_window: Callback<u32>,
    /// The id of the active option.
    #[prop_or_default]
    pub active: Option<String>,
    #[prop_or_default]
    pub onkeydown: Option<Callback<KeyboardEvent>>,
}

impl Props {
    fn pitch(&self) -> f64 {
        f64::from(self.row_height).min(TALLEST / f64::from(self.total.max(1)))
    }

    fn end(&self) -> u32 {
        self.offset + self.rows.len() as u32
    }

    fn ask_for(&self, row: u32) {
        self.on_window.emit(window_at(row, self.row_height, self.total));
    }
}

/// The row at the top.
#[derive(Clone, Copy, Default)]
struct Anchor {
    row: u32,
    /// How many of its pixels are scrolled past.
    hidden: i32,
}

#[derive(Default)]
pub struct VirtualList {
    scroller: NodeRef,
    content: NodeRef,
    anchor: Anchor,
    drawn_offset: u32,
    revealed: Option<String>,
}

impl VirtualList {
    fn row(&self, props: &Props, row: u32) -> Option<HtmlElement> {
        self.content.cast::<HtmlElement>()?.children().item(row.checked_sub(props.offset)?)?.dyn_into().ok()
    }

    fn find_anchor(&self, props: &Props, scroller: &HtmlElement) -> Option<Anchor> {
        let top = scroller.scroll_top();
        let bottom_of = |row| self.row(props, row).map(|element| element.offset_top() + element.offset_height());
        let rows_in = |pixels: i32| (f64::from(pixels) / props.pitch()) as u32;
        let last = props.total.checked_sub(1)?;
        let end = bottom_of(props.end().checked_sub(1)?)?;
        Some(if top < self.row(props, props.offset)?.offset_top() {
            Anchor { row: rows_in(top), hidden: 0 }
        } else if props.end() <= last && top + scroller.client_height() + 1 >= scroller.scroll_height() {
            Anchor { row: last, hidden: 0 }
        } else if top >= end {
            Anchor { row: (props.end() + rows_in(top - end)).min(last), hidden: 0 }
        } else {
            let row = (props.offset..props.end()).find(|&row| bottom_of(row) > Some(top))?;
            Anchor { row, hidden: top - self.row(props, row)?.offset_top() }
        })
    }

    fn reveal(&mut self, props: &Props, scroller: &HtmlElement) {
        let row = props.reveal.min(props.total.saturating_sub(1));
        let Some(element) = self.row(props, row) else { return props.ask_for(row) };
        let top = element.offset_top() - scroller.scroll_top();
        let height = scroller.client_height();
        if top < 0 || top + element.offset_height() > height {
            scroller.set_scroll_top(element.offset_top() - (height - element.offset_height()).max(0) / 2);
        }
        self.revealed = Some(props.subject.clone());
        self.follow_scroll(props, scroller);
    }

    fn follow_scroll(&mut self, props: &Props, scroller: &HtmlElement) {
        if let Some(anchor) = self.find_anchor(props, scroller) {
            self.anchor = anchor;
            let size = window_size(props.row_height);
            let is_well_inside = (size / 12..size / 3).contains(&anchor.row.wrapping_sub(props.offset));
            if is_well_inside { props.on_window.emit(props.offset) } else { props.ask_for(anchor.row) }
        }
    }
}

impl Component for VirtualList {
    /// The list was scrolled.
    type Message = ();
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        VirtualList::default()
    }

    fn update(&mut self, context: &Context<Self>, (): ()) -> bool {
        let props = context.props();
        if self.revealed.as_ref() == Some(&props.subject)
            && let Some(scroller) = self.scroller.cast()
        {
            self.follow_scroll(props, &scroller);
        }
        false
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let props = context.props();
        html! {
            <div class={classes!("virtual", props.class.clone())} role={&props.role} aria-label={&props.label} tabindex="0"
                aria-activedescendant={props.active.clone()} ref={&self.scroller}
                onscroll={context.link().callback(|_| ())} onkeydown={props.onkeydown.clone()}>
                <div ref={&self.content}>{ for props.rows.iter().cloned() }</div>
            </div>
        }
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        let props = context.props();
        let (Some(scroller), Some(content)) = (self.scroller.cast::<HtmlElement>(), self.content.cast()) else {
            return;
        };
        set_pixels(&content, "padding-top", f64::from(props.offset) * props.pitch());
        set_pixels(&content, "padding-bottom", f64::from(props.total.saturating_sub(props.end())) * props.pitch());
        let moved = std::mem::replace(&mut self.drawn_offset, props.offset) != props.offset;
        if moved && let Some(row) = self.row(props, self.anchor.row) {
            let top = row.offset_top() + self.anchor.hidden;
            if top != scroller.scroll_top() {
                scroller.set_scroll_top(top);
            }
        }
        if self.revealed.as_ref() != Some(&props.subject) {
            self.reveal(props, &scroller);
        }
    }
}
