//! The comments in which `crease bisect` adds what it found to a log. Users keep such logs, so the format has a
//! version; docs/storage-formats.md describes it.

use std::fmt;

pub(super) const PREFIX: &str = "// crease-bisect 1: ";

#[derive(Clone, PartialEq)]
pub enum Annotation {
    /// It stands under a header, and tells which part of the pass led to that dump.
    Part(Part),
    /// The dumps that follow are of another input.
    NewInput,
    /// What the log leaves out, as a clause.
    LeftOut(String),
    /// By this signal.
    Killed(String),
    /// After this many seconds.
    TimedOut(String),
    /// With this status, and with no error that explains it.
    Exited(String),
}

#[derive(Clone, PartialEq)]
pub enum Part {
    /// All that the pass did up to the next dump's rewrite.
    Earlier,
    Rewrite(Rewrite),
}

#[derive(Clone, PartialEq)]
pub struct Rewrite {
    pub culprit: Culprit,
    pub op: String,
    pub company: Company,
}

#[derive(Clone, PartialEq)]
pub enum Culprit {
    Pattern(String),
    /// A fold of the rewrite's op or of one of these, or else the pass's own code.
    NoPattern {
        other_ops: Vec<String>,
    },
}

/// What else the dump of a rewrite shows.
#[derive(Clone, Copy, PartialEq)]
pub enum Company {
    Alone,
    /// Folds are no actions, so the compiler cannot be stopped between a pattern and the folds that it enables.
    Folds,
    /// Some or all of the pass's other work.
    Pass,
}

const COMPANIES: [(&str, Company); 3] =
    [("alone", Company::Alone), ("with-folds", Company::Folds), ("with-pass", Company::Pass)];

impl Annotation {
    pub fn parse(line: &str) -> Option<Annotation> {
        let text = line.trim().strip_prefix(PREFIX)?;
        let (keyword, rest) = text.split_once(' ').unwrap_or((text, ""));
        Some(match keyword {
            "earlier" => Annotation::Part(Part::Earlier),
            "pattern" => Rewrite::parse(rest, |name| Culprit::Pattern(name.into()))?,
            "no-pattern" => Rewrite::parse(rest, |ops| Culprit::NoPattern {
                other_ops: ops.split_whitespace().map(Into::into).collect(),
            })?,
            "new-input" => Annotation::NewInput,
            "left-out" => Annotation::LeftOut(rest.into()),
            "killed" => Annotation::Killed(rest.into()),
            "timed-out" => Annotation::TimedOut(rest.into()),
            "exited" => Annotation::Exited(rest.into()),
            _ => return None,
        })
    }
}

/// It includes the line break.
impl fmt::Display for Annotation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match self {
            Annotation::Part(Part::Earlier) => "earlier".into(),
            Annotation::Part(Part::Rewrite(Rewrite { culprit, op, company })) => {
                let (word, _) = COMPANIES[*company as usize];
                match culprit {
                    Culprit::Pattern(name) => format!("pattern {word} {op} {name}"),
                    Culprit::NoPattern { other_ops } => format!("no-pattern {word} {op} {}", other_ops.join(" ")),
                }
            }
            Annotation::NewInput => "new-input".into(),
            Annotation::LeftOut(what) => format!("left-out {what}"),
            Annotation::Killed(signal) => format!("killed {signal}"),
            Annotation::TimedOut(seconds) => format!("timed-out {seconds}"),
            Annotation::Exited(status) => format!("exited {status}"),
        };
        writeln!(f, "{PREFIX}{}", text.trim_end())
    }
}

impl Rewrite {
    fn parse(text: &str, culprit: fn(&str) -> Culprit) -> Option<Annotation> {
        let mut words = text.splitn(3, ' ');
        let word = words.next()?;
        let (_, company) = COMPANIES.into_iter().find(|(known, _)| *known == word)?;
        let op = words.next()?.into();
        Some(Annotation::Part(Part::Rewrite(Rewrite {
            culprit: culprit(words.next().unwrap_or_default()),
            op,
            company,
        })))
    }

    /// It starts with the name that a run of Crease's own gives to the same rewrite.
    pub fn rule(&self) -> String {
        match &self.culprit {
            Culprit::Pattern(name) => name.clone(),
            Culprit::NoPattern { other_ops } => {
                let others: String = other_ops.iter().map(|op| format!(", fold({op})")).collect();
                format!("fold({}){others} or the pass's own code", self.op)
            }
        }
    }
}
