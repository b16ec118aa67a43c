//! The RUN lines of a test as shell commands, read as lit reads them.

use std::mem::take;

use crate::limits;

#[derive(Default)]
pub struct Command {
    /// The line at which its RUN line starts.
    pub line: u32,
    pub words: Vec<String>,
    /// It reads what the command before it prints.
    pub is_piped: bool,
    /// The file after `<`.
    pub stdin: Option<String>,
    /// The file after `>`.
    pub stdout: Option<String>,
}

/// The error is the line at which the script goes past a limit.
pub fn commands(text: &str) -> Result<Vec<Command>, u32> {
    let mut commands = Vec::new();
    if memchr::memmem::find(text.as_bytes(), b"RUN:").is_none() {
        return Ok(commands);
    }
    let mut definitions = Vec::<Definition>::new();
    for (count, Directive { line, keyword, text }) in directives(text).into_iter().enumerate() {
        if keyword == Keyword::Run {
            split(&expanded(text, &definitions).ok_or(line)?, line, &mut commands);
        } else if let Some((name, value)) = text.split_once('=') {
            let new = Definition { name: name.trim().into(), value: value.trim().into() };
            match definitions.iter_mut().find(|old| old.name == new.name) {
                Some(old) => *old = new,
                None => definitions.push(new),
            }
        }
        if count.max(commands.len()) > limits::SCRIPT_COMMANDS {
            return Err(line);
        }
    }
    Ok(commands)
}

#[derive(Clone, Copy, PartialEq)]
enum Keyword {
    Run,
    Define,
}

struct Directive {
    line: u32,
    keyword: Keyword,
    /// With the lines that continue it.
    text: String,
}

fn directives(text: &str) -> Vec<Directive> {
    let mut found = Vec::<Directive>::new();
    for (line, content) in (1..).zip(text.lines()) {
        let content = content.trim_start_matches(['/', ' ', '\t', '\u{feff}']);
        let keywords = [("RUN:", Keyword::Run), ("DEFINE:", Keyword::Define), ("REDEFINE:", Keyword::Define)];
        let Some(&(word, keyword)) = keywords.iter().find(|(word, _)| content.starts_with(word)) else { continue };
        let text = content[word.len()..].trim();
        match found.last_mut() {
            Some(last) if last.keyword == keyword && last.text.ends_with('\\') => {
                last.text.pop();
                last.text.push(' ');
                last.text += text;
            }
            _ => found.push(Directive { line, keyword, text: text.into() }),
        }
    }
    found
}

/// From `DEFINE: %{name} = value`.
struct Definition {
    name: String,
    value: String,
}

/// lit applies each definition once, the latest first, so that a value may use the earlier ones.
fn expanded(mut text: String, definitions: &[Definition]) -> Option<String> {
    for Definition { name, value } in definitions.iter().rev().filter(|it| it.name.starts_with("%{")) {
        let growth = text.matches(name).count().saturating_mul(value.len());
        if growth.saturating_add(text.len()) > limits::SCRIPT_LINE_BYTES {
            return None;
        }
        text = text.replace(name, value);
    }
    if text.len() > limits::SCRIPT_LINE_BYTES { None } else { Some(text) }
}

/// What the next word is.
#[derive(Default)]
enum Role {
    #[default]
    Argument,
    Stdin,
    Stdout,
    /// The target of another stream, as in `2>&1`.
    Unused,
}

fn split(text: &str, line: u32, commands: &mut Vec<Command>) {
    let mut command = Command { line, ..Command::default() };
    let mut role = Role::Argument;
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        let operators = ["2>&", ">&", "2>>", "2>", "&>", ">>", "1>", ">", "<", "||", "|&", "|", "&&", "&", ";"];
        if let Some(operator) = operators.into_iter().find(|operator| rest.starts_with(operator)) {
            rest = &rest[operator.len()..];
            match operator {
                "<" => role = Role::Stdin,
                "&>" | ">>" | "1>" | ">" => role = Role::Stdout,
                "2>&" | ">&" | "2>>" | "2>" => role = Role::Unused,
                _ => {
                    commands.push(command);
                    command = Command { line, is_piped: matches!(operator, "|" | "|&"), ..Command::default() };
                }
            }
        } else {
            let word = take_word(&mut rest);
            match take(&mut role) {
                Role::Argument => command.words.push(word),
                Role::Stdin => command.stdin = Some(word),
                Role::Stdout => command.stdout = Some(word),
                Role::Unused => {}
            }
        }
        rest = rest.trim_start();
    }
    commands.push(command);
}

/// Gives it without its quotes.
fn take_word(rest: &mut &str) -> String {
    let mut word = String::new();
    let mut quote = None;
    while let Some(c) = rest.chars().next() {
        if quote.is_none() && (c.is_whitespace() || "<>|&;".contains(c)) {
            break;
        }
        let mut after = rest[c.len_utf8()..].chars();
        match (quote, c) {
            (None, '"' | '\'') => quote = Some(c),
            (Some(open), _) if c == open => quote = None,
            (None, '\\') => word.extend(after.next()),
            (Some('"'), '\\') if after.as_str().starts_with(['"', '\\']) => word.extend(after.next()),
            _ => word.push(c),
        }
        *rest = after.as_str();
    }
    word
}
