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

    /// If it is all in one place.
    pub fn only_span(&self) -> Option<Span> {
        self.0.first().copied().filter(|_| self.0.len() == 1)
    }

    /// The start of the stretch that comes last in the log, of those before an offset.
    pub fn last_start_before(&self, offset: u32) -> Option<u32> {
        self.0.iter().map(|span| span.start).filter(|&start| start < offset).max()
    }

    pub fn contains(&self, offset: u32) -> bool {
        self.0.iter().any(|span| span.range().contains(&(offset as usize)))
    }

    pub fn text(&self, log: &str) -> String {
        self.0.iter().flat_map(|span| [&log[span.range()], "\n"]).collect()
    }

    /// Gives the offset in the log for one in [`Excerpt::text`].
    pub fn locator(&self) -> impl Fn(u32) -> u32 + use<> {
        let start =
            |at: &mut u32, span: &Span| Some((std::mem::replace(at, *at + span.end - span.start + 1), span.start));
        let starts: Vec<_> = self.0.iter().scan(0, start).collect();
        move |offset| {
            let piece = starts[..starts.partition_point(|piece| piece.0 <= offset)].last();
            piece.map_or(0, |piece| piece.1 + offset - piece.0)
        }
    }

    /// The lines that are not blank, without their indentation, each with its offset in the log.
    pub fn lines<'a>(&'a self, log: &'a str) -> impl Iterator<Item = (u32, &'a str)> {
        let all = self.0.iter().flat_map(|&span| lines(log, span));
        all.map(|(span, line)| (span.end - line.trim_start().len() as u32, line.trim())).filter(|it| !it.1.is_empty())
    }

    pub fn reads_like(&self, other: &Excerpt, log: &str) -> bool {
        self.lines(log).map(|line| line.1).eq(other.lines(log).map(|line| line.1))
    }
}
