//! Runs the `// RUN:` lines of the files in tests/compiler, with a recording in place of the user's compiler.
//!
//! `NAME.answers` holds what the compiler answered, and `NAME.expected` what Crease makes of that.

use std::cell::RefCell;
use std::fs;
use std::path::Path;
use std::rc::Rc;

use crease_core::api::compiler::{Compiler, Job, Reply};
use libtest_mimic::Trial;

use crate::answers::{Answers, Key, scrubbed};
use crate::harness::{Checked, crease_with, ensure, is_to_be_recorded, name_of, same_text, test};
use crate::support::{mlir_files, scratch};

pub fn tests() -> Vec<Trial> {
    mlir_files("tests/compiler").into_iter().map(|path| test(name_of(&path), move || is_as_recorded(&path))).collect()
}

#[derive(Default)]
struct Recording {
    answers: Answers,
    is_being_made: bool,
    /// The first job that got no answer. It fails the test, whatever the verb makes of it.
    failure: Option<String>,
}

/// It leaves the command line to the real thing, which runs nothing until it is asked to.
struct Recorded {
    real: Box<dyn Compiler>,
    recording: Rc<RefCell<Recording>>,
}

impl Compiler for Recorded {
    fn command(&self) -> &[String] {
        self.real.command()
    }

    fn input(&self) -> Option<&str> {
        self.real.input()
    }

    fn input_index(&self) -> Option<usize> {
        self.real.input_index()
    }

    fn run(&mut self, job: &Job) -> Result<Reply, String> {
        let mut recording = self.recording.borrow_mut();
        let key = Key::of(job, self.real.input().unwrap_or_default());
        if let Some(reply) = recording.answers.get(&key) {
            return Ok(reply.clone());
        }
        let reply = if recording.is_being_made {
            self.real.run(job).map(scrubbed)
        } else {
            let input = job.input.unwrap_or_default();
            Err(format!("this job is not recorded:\n$ {}\n  {}\n{input}", key.command, key.details))
        };
        match &reply {
            Ok(reply) => recording.answers.add(key, reply.clone()),
            Err(why) => _ = recording.failure.get_or_insert_with(|| why.clone()),
        }
        reply
    }
}

/// A link's fragment is unreadable, and changes with the compressor's release.
fn without_fragment(line: &str) -> String {
    line.split_once("#v1:").map_or(line.into(), |(address, _)| format!("{address}#v1:…\n"))
}

fn is_as_recorded(path: &Path) -> Checked {
    let name = name_of(path);
    let advice = format!("\n'./x record {}' asks the compiler anew.", name.trim_start_matches("tests/"));
    let answers_file = path.with_extension("answers");
    let expected_file = path.with_extension("expected");
    let mut recording = Recording { is_being_made: is_to_be_recorded(path), ..Recording::default() };
    if !recording.is_being_made {
        let answers = fs::read_to_string(&answers_file).ok().and_then(|file| Answers::read(&file));
        recording.answers = answers.ok_or_else(|| format!("the answers are missing or damaged.{advice}"))?;
    }
    let recording = Rc::new(RefCell::new(recording));

    let source = fs::read_to_string(path)?;
    let temporary = format!("{}/out", scratch(&name, &[]));
    let mut found = String::new();
    for line in source.lines().filter_map(|line| line.strip_prefix("// RUN: ")) {
        let words = shlex::split(line).ok_or("a quote is not closed")?;
        let words: Vec<_> = words.iter().map(|word| word.replace("%s", &name).replace("%t", &temporary)).collect();
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        let ran =
            crease_with(&words, &source, Some(&|real| Box::new(Recorded { real, recording: recording.clone() })))?;
        if let Some(failure) = &recording.borrow().failure {
            return Err(format!("{failure}{advice}").into());
        }
        found += &format!("==== crease {line}\n==== exit status {}\n{}", ran.status.unwrap_or_default(), ran.stdout);
        if !ran.stderr.is_empty() {
            found += &format!("==== standard error\n{}", ran.stderr);
        }
    }
    ensure!(!found.is_empty(), "it has no RUN line");
    found = found.replace(&temporary, "%t").split_inclusive('\n').map(without_fragment).collect();

    let recording = recording.borrow();
    if recording.is_being_made {
        fs::write(answers_file, recording.answers.write())?;
        fs::write(&expected_file, &found)?;
    }
    same_text(&fs::read_to_string(expected_file)?, &found, &advice)
}
