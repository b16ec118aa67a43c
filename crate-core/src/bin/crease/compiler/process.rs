//! Running the user's command, with no shell between.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crease_core::api::compiler::{Compiler, INPUT_NAME, Job, Reply};
use nix::sys::resource::{Resource, setrlimit};

use super::super::console::Console;
use super::super::inputs::{self, STDIN};
use super::super::outcome::Failure;
use super::super::status_line::StatusLine;
use super::action_log::LogChannel;
use super::scratch::Scratch;
use super::watch::{Limits, watch};
use super::words::{self, Flag};
use super::{input, outputs};

const BYTECODE_MAGIC: &[u8] = b"ML\xefR";

/// However quick the first runs were, a busy machine may hold up a later one this long.
const LEAST_PATIENCE: Duration = Duration::from_secs(5);

pub struct Process {
    words: Vec<OsString>,
    /// The same words for the engine, which has only UTF-8.
    shown: Vec<String>,
    /// Among the words. Without one, the command reads standard input.
    input_index: Option<usize>,
    text: Option<String>,
    /// What came from standard input, if that is the command's input.
    stdin_copy: Option<PathBuf>,
    /// Each pipe that the command names is read once, and the runs get a copy.
    pipe_copies: Vec<Substitute>,
    timeout: Option<Duration>,
    longest_run: Duration,
    scratch: Scratch,
    status_line: StatusLine,
}

/// A path in the temporary folder that takes the place of another. The reply shows the original.
#[derive(Clone)]
struct Substitute {
    original: OsString,
    path: PathBuf,
}

impl Process {
    pub fn new(command: Vec<OsString>, timeout: Option<Duration>, console: &mut Console) -> Result<Process, Failure> {
        let mut words = outputs::without_dropped(words::with_response_files(command)?);
        words::drop_end_of_flags(&mut words);
        check_program(words.first().map_or(OsStr::new(""), |program| program))?;
        let input_index = input::find(&words)?;
        let input_file = input_index.map(|index| Path::new(&words[index])).filter(|it| !input::is_stdin(it.as_ref()));
        let bytes = match input_file {
            Some(file) => inputs::file(file)?,
            None => read_stdin(console)?,
        };

        // The compiler inherits this. It may crash hundreds of times.
        setrlimit(Resource::RLIMIT_CORE, 0, 0).map_err(|error| cannot_prepare(error.into()))?;
        let scratch = Scratch::new().map_err(cannot_prepare)?;
        let keep = |name: String, bytes: &[u8]| {
            let path = scratch.folder().join(name);
            fs::write(&path, bytes).map(|()| path).map_err(cannot_prepare)
        };
        let stdin_copy = if input_file.is_none() { Some(keep("stdin.mlir".into(), &bytes)?) } else { None };
        let mut pipe_copies = Vec::new();
        for (index, word) in words.iter().enumerate() {
            let file = Path::new(file_in(word));
            if input::is_pipe(file) && !input::is_stdin(file.as_ref()) {
                let content = if Some(index) == input_index { &bytes } else { &inputs::file(file)? };
                pipe_copies.push(Substitute { original: file.into(), path: keep(format!("{index}.mlir"), content)? });
            }
        }

        let shown = words.iter().map(|word| word.to_string_lossy().into()).collect();
        let text = if bytes.starts_with(BYTECODE_MAGIC) { None } else { Some(String::from_utf8_lossy(&bytes).into()) };
        Ok(Process {
            words,
            shown,
            input_index,
            text,
            stdin_copy,
            pipe_copies,
            timeout,
            longest_run: Duration::ZERO,
            scratch,
            status_line: console.status_line.clone(),
        })
    }

    /// Whether the command names this file, by whatever path, or has it as its standard input.
    pub fn reads(&self, file: &Path) -> bool {
        let identity = |path: &Path| path.metadata().ok().filter(|it| it.is_file()).map(|it| (it.dev(), it.ino()));
        let stdin = self.stdin_copy.as_ref().map(|_| OsStr::new("/dev/stdin"));
        let mut named = self.words.iter().map(|word| file_in(word)).chain(stdin);
        identity(file).is_some_and(|file| named.any(|other| identity(other.as_ref()) == Some(file)))
    }

    /// The job's words, with the bytes that were lost on the way to UTF-8.
    fn original_words(&self, job: &Job) -> Vec<OsString> {
        let original = |word: &String| match self.shown.iter().position(|shown| shown == word) {
            Some(index) => self.words[index].clone(),
            None => word.into(),
        };
        job.command.iter().map(original).collect()
    }

    /// Makes the command read the job's own input, if it has one. Gives the file for its standard input.
    fn place_input(&self, job: &Job, words: &mut [OsString], own: &Path) -> io::Result<Stdio> {
        let Some(text) = job.input else {
            return self.stdin_copy.as_ref().map_or(Ok(Stdio::null()), |copy| File::open(copy).map(Stdio::from));
        };
        fs::write(own, text)?;
        let Some(name) = self.input_index.map(|index| &self.words[index]).filter(|&name| name != STDIN) else {
            return File::open(own).map(Stdio::from);
        };
        // The same name may also be a flag's value.
        let index = input::find(words).ok().flatten().filter(|&index| words[index] == *name);
        let index = index.or_else(|| words.iter().rposition(|word| word == name));
        words[index.ok_or_else(|| io::Error::other("the command has lost its input"))?] = own.into();
        Ok(Stdio::null())
    }

    fn try_run(&self, job: &Job, folder: &Path) -> io::Result<Reply> {
        let mut words = self.original_words(job);
        let own_input = folder.join(INPUT_NAME);
        let stdin = self.place_input(job, &mut words, &own_input)?;
        let mut substitutes = self.pipe_copies.clone();
        for word in &mut words {
            if let Some(copy) = substitutes.iter().find(|copy| copy.original == file_in(word)) {
                *word = words::with_end(word, &copy.original, copy.path.as_ref());
            }
        }
        outputs::redirect(&mut words, &mut |original| {
            // IREE chooses a format by the extension.
            let name = Path::new(original).file_name().unwrap_or_default();
            let path = folder.join(format!("{}-{}", substitutes.len(), name.display()));
            substitutes.push(Substitute { original: original.into(), path: path.clone() });
            path.into()
        });

        let log = match job.action_log {
            Some(log) if log.is_unbuffered => Some(LogChannel::terminal()?),
            Some(_) => Some(LogChannel::pipe(folder)?),
            None => None,
        };
        if let Some(log) = &log {
            words.push([OsStr::new("--log-actions-to="), log.path.as_ref()].into_iter().collect());
            // A stack trace repeats the command.
            substitutes.push(Substitute { original: "actions.log".into(), path: log.path.clone() });
        }

        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(stdin).stdout(Stdio::null()).stderr(Stdio::piped());
        // Putting names to a stack trace takes seconds.
        command.env("LLVM_DISABLE_SYMBOLIZATION", "1").env("TMPDIR", folder);
        let child = self.scratch.start(&mut command).map_err(|error| explained(error, &words[0]))?;
        let most_log_lines = job.action_log.map_or(usize::MAX, |log| log.most_lines);
        let mut reply =
            watch(child, log, &Limits { timeout: self.timeout, most_log_lines }, &self.scratch, &self.status_line)?;

        if job.input.is_some() {
            substitutes.push(Substitute { original: INPUT_NAME.into(), path: own_input });
            if self.stdin_copy.is_some() {
                substitutes.push(Substitute { original: INPUT_NAME.into(), path: inputs::shown_name(STDIN).into() });
            }
        }
        for Substitute { original, path } in substitutes {
            let path = path.to_string_lossy();
            for text in [&mut reply.messages, &mut reply.action_log] {
                if text.contains(&*path) {
                    *text = text.replace(&*path, &original.to_string_lossy());
                }
            }
        }
        Ok(reply)
    }
}

impl Compiler for Process {
    fn command(&self) -> &[String] {
        &self.shown
    }

    fn input(&self) -> Option<&str> {
        self.text.as_deref()
    }

    fn input_index(&self) -> Option<usize> {
        self.input_index
    }

    fn stop_slow_runs(&mut self) {
        self.timeout.get_or_insert(LEAST_PATIENCE + 10 * self.longest_run);
    }

    fn run(&mut self, job: &Job) -> Result<Reply, String> {
        let start = Instant::now();
        let folder = self.scratch.folder().join("run");
        let reply = fs::create_dir_all(&folder).and_then(|()| self.try_run(job, &folder));
        self.scratch.finish_run();
        self.longest_run = self.longest_run.max(start.elapsed());
        // What cannot be removed now goes with the whole temporary folder.
        let _ = fs::remove_dir_all(&folder);
        reply.map_err(|error| format!("cannot run {}: {error}", self.shown[0]))
    }
}

/// The part of a word that may name a file: all of it, or a flag's value.
fn file_in(word: &OsStr) -> &OsStr {
    Flag::of(word).and_then(|flag| flag.value).unwrap_or(word)
}

/// Catches what people type who expect a shell.
fn check_program(program: &OsStr) -> Result<(), Failure> {
    let name = program.to_string_lossy();
    let exists = Path::new(program).exists();
    let advice = if name.is_empty() || name.starts_with('-') || exists && name.ends_with(".mlir") {
        "the command after -- must start with the compiler, such as mlir-opt".into()
    } else if exists {
        return Ok(());
    } else if name.contains(" -") || name.ends_with(".mlir") && name.contains(' ') {
        format!("'{name}' is one word; give the command without quotes around it, as no shell reads it")
    } else if name.split_once('=').is_some_and(|(variable, _)| !variable.contains('/')) {
        format!("no shell reads the command, so write 'env {name}' to set a variable")
    } else {
        return Ok(());
    };
    Err(Failure::usage(advice))
}

fn read_stdin(console: &mut Console) -> Result<Vec<u8>, Failure> {
    let missing =
        |state| Failure::usage(format!("the command names no input file that exists, and standard input {state}"));
    if console.is_stdin_terminal {
        return Err(missing("is a terminal"));
    }
    let bytes = inputs::one(STDIN, console.stdin)?;
    if bytes.is_empty() { Err(missing("is empty")) } else { Ok(bytes) }
}

fn explained(error: io::Error, program: &OsStr) -> io::Error {
    let is_path = program.as_encoded_bytes().contains(&b'/');
    let exists = Path::new(program).exists();
    io::Error::other(match error.kind() {
        io::ErrorKind::NotFound if is_path && exists => "the interpreter that it names does not exist",
        io::ErrorKind::NotFound if is_path => "there is no such file",
        io::ErrorKind::NotFound if exists => "it is not on PATH; a program in this folder needs ./ before its name",
        io::ErrorKind::NotFound => "there is no such program on PATH",
        io::ErrorKind::PermissionDenied => "it is not an executable file",
        _ => return error,
    })
}

fn cannot_prepare(error: io::Error) -> Failure {
    Failure::invalid(format!("cannot set up a temporary folder for the compiler: {error}"))
}
