//! What a compiler has answered, as a file that a person can read.
//!
//! ```text
//! $ mlir-opt-22 --cse in.mlir                                  a command, and then its jobs
//!   input 5f0c…, log 100 => exited 0; messages 1 2; actions 3  the numbers are those of texts
//! # 1
//! |a line of text 1
//! \its last line, if that has no line feed
//! ```

use std::fmt::Write;

use crease_core::api::compiler::{Ending, Job, Reply};

/// A text is stored once for all replies. Dumps recur more often than whole replies do, so each is a text.
const DUMP_START: &str = "// -----// IR Dump";

#[derive(Clone, PartialEq)]
pub struct Key {
    pub command: String,
    /// The rest of the job. An input is known by its hash, as a reduction tries hundreds.
    pub details: String,
}

impl Key {
    pub fn of(job: &Job, commands_input: &str) -> Key {
        let mut details = match job.input {
            Some(text) => format!("input {:016x}", hash(text)),
            None => format!("file {:016x}", hash(commands_input)),
        };
        if let Some(log) = job.action_log {
            details += &format!(", {}log {}", if log.is_unbuffered { "unbuffered " } else { "" }, log.most_lines);
        }
        let quoted =
            |word: &String| if word.contains(char::is_whitespace) { format!("{word:?}") } else { word.clone() };
        Key { command: job.command.iter().map(quoted).collect::<Vec<_>>().join(" "), details }
    }
}

/// FNV-1a, since std's hash may change with the toolchain.
fn hash(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

#[derive(Default)]
pub struct Answers(Vec<(Key, Reply)>);

impl Answers {
    pub fn get(&self, wanted: &Key) -> Option<&Reply> {
        self.0.iter().find(|(key, _)| key == wanted).map(|(_, reply)| reply)
    }

    /// Keeps the jobs of one command together.
    pub fn add(&mut self, key: Key, reply: Reply) {
        let last = self.0.iter().rposition(|(other, _)| other.command == key.command);
        self.0.insert(last.map_or(self.0.len(), |last| last + 1), (key, reply));
    }

    pub fn write(&self) -> String {
        let mut file = String::new();
        let mut texts = Vec::new();
        let mut command = "";
        for (key, reply) in &self.0 {
            if key.command != command {
                command = &key.command;
                writeln!(file, "$ {command}").unwrap();
            }
            let ending = match &reply.ending {
                Ending::Exited(status) => format!("exited {status}"),
                Ending::Killed(signal) => format!("killed {signal}"),
                Ending::TimedOut(seconds) => format!("timeout {seconds}"),
                Ending::CutShort => "cut short".into(),
            };
            let messages = numbered(&reply.messages, &mut texts);
            let actions = numbered(&reply.action_log, &mut texts);
            writeln!(file, "  {} => {ending}; messages{messages}; actions{actions}", key.details).unwrap();
        }
        for (number, text) in (1..).zip(texts) {
            writeln!(file, "# {number}").unwrap();
            for line in text.split_inclusive('\n') {
                file += &if line.ends_with('\n') { format!("|{line}") } else { format!("\\{line}\n") };
            }
        }
        file
    }

    pub fn read(file: &str) -> Option<Answers> {
        let mut texts: Vec<String> = Vec::new();
        let mut jobs = Vec::new();
        let mut command = "";
        for line in file.split_terminator('\n') {
            match line.split_at_checked(1)? {
                ("$", rest) => command = rest.trim_start(),
                (" ", rest) => jobs.push((command, rest.trim_start().split_once(" => ")?)),
                ("#", _) => texts.push(String::new()),
                ("|", rest) => texts.last_mut()?.extend([rest, "\n"]),
                ("\\", rest) => texts.last_mut()?.push_str(rest),
                _ => return None,
            }
        }
        let joined = |list: &str| -> Option<String> {
            let text = |number: &str| Some(texts.get(number.parse::<usize>().ok()?.checked_sub(1)?)?.as_str());
            list.split(' ').skip(1).map(text).collect()
        };
        let mut answers = Answers::default();
        for (command, (details, reply)) in jobs {
            let [ending, messages, actions] = reply.split("; ").collect::<Vec<_>>().try_into().ok()?;
            let ending = match ending.split_once(' ')? {
                ("exited", status) => Ending::Exited(status.parse().ok()?),
                ("killed", signal) => Ending::Killed(signal.into()),
                ("timeout", seconds) => Ending::TimedOut(seconds.parse().ok()?),
                ("cut", "short") => Ending::CutShort,
                _ => return None,
            };
            let reply = Reply { ending, messages: joined(messages)?, action_log: joined(actions)? };
            answers.0.push((Key { command: command.into(), details: details.into() }, reply));
        }
        Some(answers)
    }
}

/// The numbers of the texts that make up `whole`, each after a space. New texts are added.
fn numbered<'a>(mut whole: &'a str, texts: &mut Vec<&'a str>) -> String {
    let mut numbers = String::new();
    while !whole.is_empty() {
        // A header is a text of its own, as the same IR stands under many.
        let end =
            if whole.starts_with(DUMP_START) { whole.find('\n').map(|at| at + 1) } else { whole.find(DUMP_START) };
        let (text, rest) = whole.split_at(end.unwrap_or(whole.len()));
        let index = texts.iter().position(|&known| known == text).unwrap_or_else(|| {
            texts.push(text);
            texts.len() - 1
        });
        write!(numbers, " {}", index + 1).unwrap();
        whole = rest;
    }
    numbers
}

/// Takes out what differs from one run or machine to the next.
pub fn scrubbed(mut reply: Reply) -> Reply {
    if let Some(start) = reply.messages.find("Stack dump") {
        let trace = reply.messages.split_off(start);
        reply.messages.extend(trace.split_inclusive(char::is_whitespace).map(without_place));
    }
    // LLVM names the program by its whole path when it refuses a flag.
    let without_folder = |line: &str| match line.split_once("Try: '/") {
        Some((error, command)) => format!("{error}Try: '{}", command.rsplit('/').next().unwrap_or_default()),
        None => line.into(),
    };
    reply.messages = reply.messages.split_inclusive('\n').map(without_folder).collect();
    let without_thread = |line: &str| match line.strip_prefix("[thread ").and_then(|rest| rest.split_once(']')) {
        Some((_, rest)) => format!("[thread main]{rest}"),
        None => line.into(),
    };
    reply.action_log = reply.action_log.split_inclusive('\n').map(without_thread).collect();
    reply
}

/// A word of a stack trace, without its address or its folder.
fn without_place(word: &str) -> String {
    if let Some(digits) = word.strip_prefix("0x0000") {
        return format!("0x0{}", digits.trim_start_matches(|digit: char| digit.is_ascii_hexdigit()));
    }
    let (bracket, path) = word.split_at(usize::from(word.starts_with('(')));
    match path.rsplit_once('/') {
        Some((_, name)) if path.starts_with('/') && !path.starts_with("//") => format!("{bracket}{name}"),
        _ => word.into(),
    }
}
