//! A pass, and its options.

use crate::ir::Op;
use crate::problem::Fallible;
use crate::rewrite::Rewriter;

pub type OptionTest = fn(&str) -> Result<(), String>;

pub struct Pass {
    pub name: &'static str,
    /// What mlir-opt calls it above an IR dump.
    pub title: &'static str,
    pub summary: &'static str,
    /// The op that it runs on; `None` for any.
    pub anchor: Option<&'static str>,
    /// In alphabetical order, which is how mlir-opt prints them.
    pub options: &'static [PassOption],
    /// An error refuses the input.
    pub run: fn(&mut Rewriter, Op, &PassOptions) -> Fallible,
    pub traits: PassTraits,
}

pub struct PassOption {
    pub name: &'static str,
    pub kind: OptionKind,
    pub test: OptionTest,
}

/// Each holds the value that counts if none is given. A list is empty then.
#[derive(Clone, Copy)]
pub enum OptionKind {
    Flag(bool),
    Number(i64),
    Word(&'static str),
    List,
}

impl PassOption {
    pub const fn flag(name: &'static str, default: bool) -> PassOption {
        PassOption { name, kind: OptionKind::Flag(default), test: PassOptions::is_flag }
    }

    pub const fn number(name: &'static str, default: i64) -> PassOption {
        PassOption { name, kind: OptionKind::Number(default), test: PassOptions::is_number }
    }

    pub const fn word(name: &'static str, default: &'static str, test: OptionTest) -> PassOption {
        PassOption { name, kind: OptionKind::Word(default), test }
    }

    pub const fn list(name: &'static str, test: OptionTest) -> PassOption {
        PassOption { name, kind: OptionKind::List, test }
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy)]
    pub struct PassTraits: u8 {
        /// mlir-opt has no such pass.
        const CREASE_ONLY = 1;
        /// In any compiler's log, a pass of this name keeps each function's results to the bit. Others may round otherwise.
        const EXACT = 1 << 1;
        /// It knows all callers of a private function, and so may rightly change what that does on other arguments.
        const INTERPROCEDURAL = 1 << 2;
    }
}

/// The options as the user wrote them, already tested.
#[derive(Clone, Default)]
pub struct PassOptions(pub Vec<(String, String)>);

impl PassOptions {
    pub fn text(&self, name: &str) -> Option<&str> {
        self.0.iter().rev().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        Self::parse_flag(self.text(name)?)
    }

    pub fn number(&self, name: &str) -> Option<i64> {
        Self::parse_number(self.text(name)?)
    }

    pub fn list(&self, name: &str) -> Vec<&str> {
        self.0.iter().filter(|(key, _)| key == name).flat_map(|(_, value)| Self::split(value)).collect()
    }

    /// The items of a list option. Commas inside a pattern's `<…>` do not separate.
    pub fn split(list: &str) -> Vec<&str> {
        let mut depth = 0;
        let items = list.split(|c| {
            depth += i32::from(c == '<') - i32::from(c == '>');
            c == ',' && depth == 0
        });
        items.map(|item| item.trim().trim_matches(['"', '\''])).filter(|item| !item.is_empty()).collect()
    }

    fn parse_flag(value: &str) -> Option<bool> {
        match value {
            "" | "1" | "true" | "True" | "TRUE" => Some(true),
            "0" | "false" | "False" | "FALSE" => Some(false),
            _ => None,
        }
    }

    /// As LLVM reads it: `0x`, `0b`, `0o` or just `0` in front chooses the radix.
    fn parse_number(value: &str) -> Option<i64> {
        let (sign, magnitude) = value.strip_prefix('-').map_or((1, value), |magnitude| (-1, magnitude));
        let (radix, prefix) = match magnitude.as_bytes() {
            [b'0', b'x' | b'X', ..] => (16, 2),
            [b'0', b'b' | b'B', ..] => (2, 2),
            [b'0', b'o', ..] => (8, 2),
            [b'0', ..] => (8, 0),
            _ => (10, 0),
        };
        let digits = &magnitude[prefix..];
        // Rust's parser would take a second sign.
        if digits.starts_with(['+', '-']) {
            return None;
        }
        (sign * i128::from_str_radix(digits, radix).ok()?).try_into().ok()
    }

    pub fn is_flag(value: &str) -> Result<(), String> {
        Self::parse_flag(value).map(drop).ok_or_else(|| format!("'{value}' is neither true nor false"))
    }

    pub fn is_number(value: &str) -> Result<(), String> {
        Self::parse_number(value).map(drop).ok_or_else(|| format!("'{value}' is not a whole number"))
    }

    pub fn is_one_of(value: &str, choices: &[&str]) -> Result<(), String> {
        if choices.contains(&value) { Ok(()) } else { Err(format!("'{value}' is none of {}", choices.join(", "))) }
    }
}
