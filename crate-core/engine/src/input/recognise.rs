//! Telling a dump log from IR to run passes on.

use std::borrow::Cow;

use super::pasted;
use super::source::Source;
use crate::data::{INPUT_LIMIT, Settings};
use crate::log::{self, Log};

pub enum Text<'a> {
    Ir(Source<'a>),
    /// The source is the log without its decorations, such as time stamps and colours.
    Log(Source<'a>, Log),
}

pub fn recognise<'a>(text: Cow<'a, str>, settings: &Settings) -> Text<'a> {
    let as_ir = |text| Text::Ir(Source::pasted(text));
    if text.len() > INPUT_LIMIT {
        return as_ir(text);
    }
    let spaced = log::with_plain_spaces(&text);
    let undecorated = log::undecorated(spaced.as_deref().unwrap_or(&text));
    let is_decorated = undecorated.is_some();
    let cleaned = undecorated.or(spaced);
    let plain = cleaned.as_deref().unwrap_or(&text);
    let Some(log) = Log::scan(plain) else { return as_ir(text) };
    // Given passes to run, Crease takes IR for their input if no more than a header or a message stands beside it.
    let has_work = !settings.pipeline.trim().is_empty() || !settings.rules.is_empty();
    if has_work && (!is_decorated && log.is_bare_dump(plain) || log.is_only_messages && pasted::holds_ir(plain)) {
        return as_ir(text);
    }
    Text::Log(Source::new(cleaned.map_or(text, Cow::Owned)), log)
}
