//! However `crease bisect` ends, it leaves no process and no temporary folder.
#![cfg(unix)]

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use crate::support::{CREASE, eventually, has_ended, run, scratch};

/// It starts a grandchild of Crease, says so, and hangs.
const COMPILER: &str = "sleep 600 & echo $$ $! > started.draft; mv started.draft started; wait";

/// Sends the signal once the compiler runs. Gives the signal that ended Crease, and the folder for temporary files.
fn interrupted(signal: &str) -> (Option<i32>, String) {
    let folder = scratch(&format!("interrupts/{signal}"), &[("my-opt", COMPILER), ("in.mlir", "module {}\n")]);
    let temporary = scratch(&format!("interrupts/{signal}/tmp"), &[]);
    let mut command = Command::new(CREASE);
    command.args(["bisect", "--", "sh", "my-opt", "--cse", "in.mlir"]).current_dir(&folder).env("TMPDIR", &temporary);
    let mut crease = command.stdin(Stdio::null()).spawn().unwrap();
    let started = || fs::read_to_string(format!("{folder}/started"));
    assert!(eventually(|| started().is_ok()));
    assert!(!is_empty(&temporary));

    run("sh", &["-c", "kill -s $0 $1", signal, &crease.id().to_string()], "");
    let status = crease.wait().unwrap();
    if signal != "KILL" {
        assert!(is_empty(&temporary));
    }
    assert!(started().unwrap().split_whitespace().all(has_ended));
    (status.signal(), temporary)
}

fn is_empty(folder: &str) -> bool {
    fs::read_dir(folder).unwrap().next().is_none()
}

#[test]
fn an_interrupt_cleans_up_before_crease_ends() {
    assert_eq!(interrupted("INT").0, Some(2));
    assert_eq!(interrupted("TERM").0, Some(15));
}

#[test]
fn a_kill_is_cleaned_up_after() {
    let (signal, temporary) = interrupted("KILL");
    assert_eq!(signal, Some(9));
    assert!(eventually(|| is_empty(&temporary)));
}
