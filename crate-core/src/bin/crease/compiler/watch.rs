//! Following one run of the compiler to its end.

use std::io::{self, Read};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ExitStatus};
use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use crease_core::api::INPUT_LIMIT;
use crease_core::api::compiler::{Ending, Reply};
use nix::sys::signal::Signal;

use super::super::status_line::StatusLine;
use super::action_log::LogChannel;
use super::scratch::Scratch;

/// How long a process that the compiler left behind, such as a wrapper's `tee`, may go on printing.
const LINGER: Duration = Duration::from_millis(250);
/// How long the rest of the output may take once all is killed. Only a daemon keeps a stream open that long.
const DRAIN: Duration = Duration::from_secs(2);

/// How often the status line is renewed while the compiler is silent.
const TICK: Duration = Duration::from_millis(250);

const CRASHES: [Signal; 7] = [
    Signal::SIGABRT,
    Signal::SIGBUS,
    Signal::SIGFPE,
    Signal::SIGILL,
    Signal::SIGKILL,
    Signal::SIGSEGV,
    Signal::SIGTRAP,
];

pub struct Limits {
    pub timeout: Option<Duration>,
    pub most_log_lines: usize,
}

enum Event {
    Messages(Vec<u8>),
    Log(Vec<u8>),
    Ended(io::Result<ExitStatus>),
}

/// The start of a stream.
struct Capture {
    bytes: Vec<u8>,
    lines_left: usize,
}

impl Capture {
    fn add(&mut self, chunk: &[u8]) {
        // Standard error has no limit on its lines, and may be long.
        if self.lines_left == usize::MAX {
            return self.bytes.extend(&chunk[..chunk.len().min(INPUT_LIMIT - self.bytes.len())]);
        }
        for line in chunk.split_inclusive(|&byte| byte == b'\n') {
            if self.is_full() {
                return;
            }
            self.bytes.extend(&line[..line.len().min(INPUT_LIMIT - self.bytes.len())]);
            self.lines_left -= usize::from(line.ends_with(b"\n"));
        }
    }

    fn is_full(&self) -> bool {
        self.lines_left == 0 || self.bytes.len() == INPUT_LIMIT
    }

    fn text(self) -> String {
        String::from_utf8(self.bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into())
    }
}

pub fn watch(
    mut child: Child,
    log: Option<LogChannel>,
    limits: &Limits,
    scratch: &Scratch,
    status_line: &StatusLine,
) -> io::Result<Reply> {
    let (sender, events) = mpsc::sync_channel(64);
    let stderr = child.stderr.take().expect("standard error is piped");
    forward(stderr, Event::Messages, sender.clone());
    let mut log_writer = log.map(|log| {
        forward(log.reader, Event::Log, sender.clone());
        log.writer
    });
    thread::spawn(move || sender.send(Event::Ended(child.wait())));

    let mut messages = Capture { bytes: Vec::new(), lines_left: usize::MAX };
    let mut actions = Capture { bytes: Vec::new(), lines_left: limits.most_log_lines };
    let mut ending = None;
    let mut is_stopped = false;
    let start = Instant::now();
    let mut deadline = limits.timeout.and_then(|timeout| start.checked_add(timeout));
    loop {
        if start.elapsed() > TICK {
            status_line.wait(start.elapsed());
        }
        let left = deadline.map_or(Some(Duration::MAX), |deadline| deadline.checked_duration_since(Instant::now()));
        let event = left.map_or(Err(mpsc::RecvTimeoutError::Timeout), |left| events.recv_timeout(left.min(TICK)));
        if matches!(event, Err(mpsc::RecvTimeoutError::Timeout)) && left > Some(TICK) {
            continue;
        }
        let is_late = event.is_err();
        match event {
            Ok(Event::Messages(chunk)) => messages.add(&chunk),
            Ok(Event::Log(chunk)) => actions.add(&chunk),
            Ok(Event::Ended(status)) => {
                log_writer.take();
                if !is_stopped {
                    ending = Some(ending_of(status?));
                    deadline = Some(Instant::now() + LINGER);
                }
            }
            Err(mpsc::RecvTimeoutError::Timeout) if !is_stopped => {}
            Err(_) => break,
        }
        if !is_stopped && (is_late || messages.is_full() || actions.is_full()) {
            scratch.stop();
            is_stopped = true;
            deadline = Some(Instant::now() + DRAIN);
        }
    }

    // A full log counts as cut short even if the compiler was quick enough to end, so that the reply is always the same.
    let ending = match ending {
        _ if messages.is_full() || actions.is_full() => Ending::CutShort,
        Some(ending) => ending,
        None => Ending::TimedOut(limits.timeout.unwrap_or_default().as_secs_f64()),
    };
    Ok(Reply { ending, messages: messages.text(), action_log: actions.text() })
}

fn forward(mut stream: impl Read + Send + 'static, event: fn(Vec<u8>) -> Event, sender: SyncSender<Event>) {
    thread::spawn(move || {
        let mut buffer = vec![0; 1 << 16];
        loop {
            match stream.read(&mut buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Ok(length @ 1..) if sender.send(event(buffer[..length].to_vec())).is_ok() => {}
                // A terminal tells its end by an error.
                _ => return,
            }
        }
    });
}

fn ending_of(status: ExitStatus) -> Ending {
    let Some(code) = status.code() else {
        let number = status.signal().unwrap_or_default();
        return Ending::Killed(Signal::try_from(number).map_or(format!("signal {number}"), |it| it.as_str().into()));
    };
    // When its child dies, a shell exits with 128 plus the signal, and a Python wrapper such as IREE's with minus it.
    match CRASHES.iter().find(|&&signal| code == 128 + signal as i32 || code == 256 - signal as i32) {
        Some(signal) => Ending::Killed(signal.as_str().into()),
        None => Ending::Exited(code),
    }
}
