//! The temporary folder and the running compiler, neither of which may outlive Crease.
//!
//! No code of Crease runs after SIGKILL or an abort. So a small shell process, the janitor, reads the id of each
//! process group from a pipe. When the pipe closes, it kills the last group and removes the folder.

use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{fs, thread};

use nix::sys::signal::{Signal, killpg};
use nix::unistd::{Pid, getpgid, getpgrp};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

const JANITOR: &str = r#"group=
while read -r line; do group=$line; done
[ -z "$group" ] || kill -s KILL -- "-$group"
command -p rm -rf -- "$1""#;

pub struct Scratch {
    folder: PathBuf,
    janitor: Arc<Mutex<Janitor>>,
}

struct Janitor {
    shell: Child,
    /// The compiler, which leads a process group of its own.
    running: Option<Pid>,
}

impl Scratch {
    pub fn new() -> io::Result<Scratch> {
        let private = fs::Permissions::from_mode(0o700);
        let folder = tempfile::Builder::new().prefix("crease-").permissions(private).tempdir()?;
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", JANITOR, "crease-janitor"]).arg(folder.path());
        // In a group of its own, it is not hit by the Ctrl-C that it cleans up after.
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).process_group(0);
        let janitor = Arc::new(Mutex::new(Janitor { shell: shell.spawn()?, running: None }));
        clean_up_on_interrupt(janitor.clone())?;
        Ok(Scratch { folder: folder.keep(), janitor })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn start(&self, command: &mut Command) -> io::Result<Child> {
        let mut janitor = lock(&self.janitor);
        let child = command.process_group(0).spawn()?;
        janitor.watch(Some(Pid::from_raw(child.id() as i32)));
        Ok(child)
    }

    /// Kills the compiler, if it still runs, and all that it started.
    pub fn stop(&self) {
        lock(&self.janitor).stop();
    }

    /// Does not return if Crease is being interrupted, so that a run which that cut short is never judged.
    pub fn finish_run(&self) {
        let mut janitor = lock(&self.janitor);
        janitor.stop();
        janitor.watch(None);
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        lock(&self.janitor).clean_up();
    }
}

impl Janitor {
    fn watch(&mut self, group: Option<Pid>) {
        self.running = group;
        let line = group.map_or("\n".into(), |group| format!("{group}\n"));
        if let Some(pipe) = &mut self.shell.stdin {
            // The run can go on without a janitor.
            let _ = pipe.write_all(line.as_bytes());
        }
    }

    fn stop(&self) {
        let Some(leader) = self.running else { return };
        let mut groups = vec![leader];
        groups.extend(groups_below(leader));
        for group in groups {
            // The group is gone if all its processes have ended.
            let _ = killpg(group, Signal::SIGKILL);
        }
    }

    fn clean_up(&mut self) {
        self.stop();
        self.watch(None);
        // `wait` closes the pipe first.
        let _ = self.shell.wait();
    }
}

/// A wrapper such as `timeout` puts its child in another group. Only Linux lists a process's children.
fn groups_below(leader: Pid) -> Vec<Pid> {
    let mut groups = Vec::new();
    let mut pending = vec![leader];
    while let Some(parent) = pending.pop() {
        for thread in fs::read_dir(format!("/proc/{parent}/task")).into_iter().flatten().flatten() {
            let children = fs::read_to_string(thread.path().join("children")).unwrap_or_default();
            pending.extend(children.split_whitespace().filter_map(|id| id.parse().ok()).map(Pid::from_raw));
        }
        groups.extend(getpgid(Some(parent)).ok().filter(|&group| group != leader && group != getpgrp()));
    }
    groups
}

/// The janitor alone would finish a moment after Crease has ended.
fn clean_up_on_interrupt(janitor: Arc<Mutex<Janitor>>) -> io::Result<()> {
    let mut signals = Signals::new([SIGINT, SIGTERM])?;
    thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            // The lock is held to the end, so that no other run starts.
            let mut janitor = lock(&janitor);
            janitor.clean_up();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
    Ok(())
}

fn lock(janitor: &Mutex<Janitor>) -> MutexGuard<'_, Janitor> {
    janitor.lock().unwrap_or_else(PoisonError::into_inner)
}
