//! What the parser, the verifier and the passes report.

/// A range of bytes in the input. It is kept apart from `loc`, which in real IR points into other files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Span {
        Span { start: start as u32, end: end as u32 }
    }

    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end.max(self.start) }
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// Kebab-case. Two problems are the same one when code and position agree.
    pub code: &'static str,
    /// A verifier leaves this unset to blame the op that it was asked about.
    pub span: Option<Span>,
    pub message: String,
    pub notes: Vec<(Span, String)>,
}

/// Boxed, so that results stay one word wide.
pub type Fallible<T = ()> = Result<T, Box<Problem>>;

impl Problem {
    #[cold]
    pub fn new(code: &'static str, message: String) -> Box<Problem> {
        Box::new(Problem { code, span: None, message, notes: Vec::new() })
    }

    pub fn at(mut self: Box<Self>, span: Span) -> Box<Problem> {
        self.span = Some(span);
        self
    }

    pub fn or_at(mut self: Box<Self>, span: Span) -> Box<Problem> {
        self.span.get_or_insert(span);
        self
    }

    pub fn note(mut self: Box<Self>, span: Span, message: impl Into<String>) -> Box<Problem> {
        self.notes.push((span, message.into()));
        self
    }
}

/// `problem!("code", "format", args…)`
#[macro_export]
macro_rules! problem {
    ($code:expr, $($message:tt)+) => { $crate::problem::Problem::new($code, format!($($message)+)) };
}

/// Returns a problem unless the condition holds: `require!(condition, "code", "format", args…)`.
#[macro_export]
macro_rules! require {
    ($condition:expr, $code:expr, $($message:tt)+) => {
        if !$condition {
            return Err($crate::problem::problem!($code, $($message)+));
        }
    };
}

pub use {problem, require};

/// `1 operand`, `2 operands`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `(a, b, c)`
pub fn listed<T: std::fmt::Display>(items: &[T]) -> String {
    format!("({})", items.iter().map(T::to_string).collect::<Vec<_>>().join(", "))
}

/// `; did you mean 'x'?` for the closest candidate, or nothing if none is close.
pub fn suggestion(word: &str, candidates: &mut dyn Iterator<Item = &str>) -> String {
    let tolerance = (word.len() / 3).clamp(1, 4);
    let best = candidates
        .filter(|candidate| candidate.len().abs_diff(word.len()) <= tolerance)
        .map(|candidate| (strsim::osa_distance(word, candidate), candidate))
        .min();
    match best {
        Some((distance, closest)) if distance <= tolerance => format!("; did you mean '{closest}'?"),
        _ => String::new(),
    }
}
