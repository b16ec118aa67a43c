//! A state of the IR that no one dump shows, put together from stretches of several.

use super::lines;
use crate::problem::Span;

#[derive(Clone, Default, PartialEq)]
pub struct Excerpt(Vec<Span>);

impl Excerpt {
    pub fn of(span: Span) -> Excerpt {
        Excerpt(vec![span])
    }

    pub fn push(&mut self, span: Span) {
        match self.0.last_mut() {
            _ if span.start >= span.end => {}
            Some(last) if last.end == span.start => last.end = span.end,
            _ => self.0.push(span),
        }
    }

    pub fn spans(&self) -> &[Span] {
        &self.0
    }

    /// The excerpt's span, if it is all in one place.
    pub fn only_span(&self) -> Option<Span> {
        if let [only] = self.0[..] { Some(only) } else { None }
    }

    /// The start of the stretch that comes last in the log, of those before an offset.
    pub fn last_start_before(&self, offset: u32) -> Option<u32> {
        self.0.iter().map(|span| span.start).filter(|&start| start < offset).max()
    }

    pub fn contains(&self, offset: u32) -> bool {
        self.0.iter().any(|span| span.range().contains(&(offset as usize)))
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().map(|span| span.range().len()).sum()
    }

    pub fn text(&self, log: &str) -> String {
        self.0.iter().flat_map(|span| [&log[span.range()], "\n"]).collect()
    }

    /// Gives the offset in the log for one in [`Excerpt::text`].
    pub fn locator(&self) -> impl Fn(u32) -> u32 + use<> {
        /// Where one stretch starts.
        struct Start {
            in_excerpt: u32,
            in_log: u32,
        }

        let mut starts = Vec::new();
        let mut in_excerpt = 0;
        for span in &self.0 {
            starts.push(Start { in_excerpt, in_log: span.start });
            // The text has a line break after each stretch.
            in_excerpt += span.end - span.start + 1;
        }
        move |offset| {
            let start = starts[..starts.partition_point(|start| start.in_excerpt <= offset)].last();
            start.map_or(0, |start| start.in_log + offset - start.in_excerpt)
        }
    }

    /// The lines that are not blank, without their indentation, each with its offset in the log.
    pub fn lines<'a>(&'a self, log: &'a str) -> impl Iterator<Item = (u32, &'a str)> {
        let all = self.0.iter().flat_map(|&span| lines(log, span));
        let trimmed = all.map(|line| (line.span.end - line.text.trim_start().len() as u32, line.text.trim()));
        trimmed.filter(|(_, line)| !line.is_empty())
    }

    /// Whether the two differ only in indentation and blank lines.
    pub fn reads_like(&self, other: &Excerpt, log: &str) -> bool {
        self.lines(log).map(|(_, line)| line).eq(other.lines(log).map(|(_, line)| line))
    }
}
