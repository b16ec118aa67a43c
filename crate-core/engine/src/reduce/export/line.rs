//! A command that is written once for a shell, and once for lit.

use crate::compiler::INPUT_NAME;
use crate::data::shell;

/// No argument of a program can hold a null, so these stand for nothing else.
const INPUT: &str = "\0input";
const RULES: &str = "\0rules";

pub const RULES_NAME: &str = "rules.pdll";

#[derive(Clone)]
pub struct Line(String);

fn quoted(word: &str) -> String {
    // A pipeline may go over several lines, and lit knows no escape for that.
    shell::quoted(&word.replace(char::is_control, " "))
}

impl Line {
    pub fn new(program: &str) -> Line {
        Line(quoted(program))
    }

    pub fn word(self, word: &str) -> Line {
        self.then(&quoted(word))
    }

    /// Goes on with text in the shell's own syntax.
    pub fn then(self, syntax: &str) -> Line {
        Line(format!("{} {syntax}", self.0))
    }

    pub fn input(self) -> Line {
        self.then(INPUT)
    }

    pub fn rules(self) -> Line {
        self.then(RULES)
    }

    pub fn joined(self, operator: &str, next: &Line) -> Line {
        self.then(operator).then(&next.0)
    }

    /// It fails if it has not ended by then.
    pub fn within(self, seconds: u32) -> Line {
        Line(format!("timeout {seconds} {}", self.0))
    }

    pub fn for_shell(&self) -> String {
        self.0.replace(INPUT, INPUT_NAME).replace(RULES, RULES_NAME)
    }

    pub fn for_lit(&self) -> String {
        self.0.replace('%', "%%").replace(INPUT, "%s").replace(RULES, &format!("%S/{RULES_NAME}"))
    }
}
