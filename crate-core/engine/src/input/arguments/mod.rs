//! From the user's own data to an attribute for each parameter of a function.

mod dtype;
mod npy;

use self::npy::Array;
use super::source::decode;
use crate::data::Argument;
use crate::eval;
use crate::ir::{Attr, Type};
use crate::problem::{counted, listed};

/// One argument, which is not yet held to a type.
struct Item<'a> {
    content: Content<'a>,
    /// Such as `x.npy`, or `args.txt, line 3`. Empty if it is not from a file.
    origin: String,
}

enum Content<'a> {
    Attribute(String),
    Array(Array<'a>),
}

/// Arguments whose files have been taken apart.
pub struct Arguments<'a>(Vec<Item<'a>>);

impl<'a> Arguments<'a> {
    pub fn read(given: &'a [Argument]) -> Result<Arguments<'a>, String> {
        let mut items = Vec::new();
        for argument in given {
            match argument {
                Argument::Attribute(text) => {
                    items.push(Item { content: Content::Attribute(text.clone()), origin: String::new() });
                }
                Argument::File { name, bytes } => {
                    items.extend(items_of_file(name, bytes).map_err(|why| format!("cannot read {name}: {why}"))?);
                }
            }
        }
        Ok(Arguments(items))
    }

    /// One for each type, for `Machine::argument`.
    pub fn attributes(&self, types: &[Type], vscale: i64) -> Result<Vec<Attr>, String> {
        if types.len() != self.0.len() {
            let wanted = counted(types.len(), "argument");
            return Err(format!("the function takes {wanted} {}, but got {}", listed(types), self.0.len()));
        }
        let mut attrs = Vec::new();
        for (index, (Item { content, origin }, &ty)) in self.0.iter().zip(types).enumerate() {
            let attr = match content {
                Content::Attribute(text) => eval::read_argument(text, ty, vscale).map_err(|problem| problem.message),
                Content::Array(array) => array.to_argument(ty, vscale),
            };
            let origin = if origin.is_empty() { String::new() } else { format!(" ({origin})") };
            attrs.push(attr.map_err(|why| format!("in argument {index}{origin}: {why}"))?);
        }
        Ok(attrs)
    }
}

fn items_of_file<'a>(name: &str, bytes: &'a [u8]) -> Result<Vec<Item<'a>>, String> {
    if bytes.starts_with(b"PK\x03\x04") {
        return Err("it is a zip archive, as numpy.savez writes; unzip it, and give its .npy files".into());
    }
    if npy::starts_array(bytes) || name.ends_with(".npy") {
        let item = |array| Item { content: Content::Array(array), origin: name.into() };
        return Ok(npy::arrays(bytes)?.into_iter().map(item).collect());
    }
    let text = decode(bytes);
    if text.contains(['\0', char::REPLACEMENT_CHARACTER]) {
        return Err("it is neither text nor in the .npy format; write it with numpy.save".into());
    }
    let item =
        |Written { line, text }| Item { content: Content::Attribute(text), origin: format!("{name}, line {line}") };
    Ok(split(&text).into_iter().map(item).collect())
}

struct Written {
    line: usize,
    text: String,
}

/// Cuts at each comma and line break that stands outside all brackets and not beside a colon, and drops comments. The
/// parser cannot do the cutting, since how it reads a bare number depends on the parameter's type.
fn split(text: &str) -> Vec<Written> {
    let mut all = Vec::<Written>::new();
    let mut line = 1;
    let mut depth = 0_usize;
    let mut is_after_separator = true;
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let (token, after) = rest.split_at(token_length(rest, first));
        rest = after;
        match first {
            '/' if token.len() > 1 => continue,
            '(' | '[' | '{' | '<' => depth += 1,
            ')' | ']' | '}' | '>' => depth = depth.saturating_sub(1),
            '\n' => line += 1,
            _ => {}
        }
        if depth == 0 && matches!(first, ',' | '\n' | '\r') {
            is_after_separator = true;
            continue;
        }
        if is_after_separator && first.is_whitespace() {
            continue;
        }
        match all.last_mut() {
            Some(last) if !is_after_separator || first == ':' || last.text.trim_end().ends_with(':') => {
                last.text.push_str(token);
            }
            _ => all.push(Written { line, text: token.into() }),
        }
        is_after_separator = false;
    }
    all
}

/// Of a comment, a string, an arrow or else one character.
fn token_length(text: &str, first: char) -> usize {
    if text.starts_with("//") {
        text.find(['\n', '\r']).unwrap_or(text.len())
    } else if first == '"' {
        text[1..].find('"').map_or(text.len(), |end| end + 2)
    } else if text.starts_with("->") {
        2
    } else {
        first.len_utf8()
    }
}
