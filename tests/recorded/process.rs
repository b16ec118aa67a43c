//! The process that runs the user's compiler, with shell scripts as compilers.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use crease_core::api::compiler::{ActionLog, Compiler, Ending, Job, Reply};
use libtest_mimic::Trial;

use crate::answers::{Answers, Key, scrubbed};
use crate::cli::{self, Invocation};
use crate::harness::{console, test};
use crate::support::{has_ended, scratch};

const IR: &str = "module {}\n";
/// Prints each argument on a line.
const ECHO: &str = r#"printf '%s\n' "$@" >&2"#;
/// Opens the action log as stream 3.
const OPEN_LOG: &str = r#"for last; do :; done; exec 3>"${last#--log-actions-to=}";"#;

macro_rules! trials {
    ($($name:ident),* $(,)?) => {
        vec![$(test(concat!("process::", stringify!($name)).into(), || {
            $name(&Bench::new(stringify!($name)));
            Ok(())
        })),*]
    };
}

pub fn tests() -> Vec<Trial> {
    trials![
        arguments_arrive_as_they_are,
        the_input_is_found_among_wrappers_and_values,
        an_unclear_command_is_refused_with_the_cause,
        a_jobs_input_replaces_the_commands,
        standard_input_and_pipes_are_read_once,
        response_files_are_expanded,
        flags_that_write_are_dropped,
        other_outputs_go_to_the_temporary_folder,
        the_log_may_not_replace_what_the_command_reads,
        endings_are_told_apart,
        a_program_that_cannot_start_is_named,
        nothing_outlives_a_run,
        the_action_log_is_read_up_to_its_limit,
        endless_messages_are_cut,
        answers_are_read_as_they_were_written,
    ]
}

/// A folder with `in.mlir` and `lib.mlir`. In a command, `~` stands for it.
struct Bench(String);

impl Bench {
    fn new(name: &str) -> Bench {
        Bench(scratch(&format!("process/{name}"), &[("in.mlir", IR), ("lib.mlir", "// library\n")]))
    }

    fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        fs::write(Path::new(&self.0).join(name), content).unwrap();
    }

    fn words(&self, line: &str) -> Vec<OsString> {
        shlex::split(line).unwrap().iter().map(|word| word.replace('~', &self.0).into()).collect()
    }

    fn open_words(&self, words: Vec<OsString>, stdin: &str) -> Result<Box<dyn Compiler>, String> {
        let invocation = Invocation::parse(["crease".into(), "bisect".into()].into_iter().chain(words)).unwrap();
        let [mut stdout, mut stderr] = [Vec::new(), Vec::new()];
        cli::compiler::open(&invocation, &mut console(&mut stdin.as_bytes(), &mut stdout, &mut stderr))
            .map_err(|failure| failure.message.replace(&self.0, "~"))
    }

    fn open(&self, line: &str) -> Box<dyn Compiler> {
        self.open_words(self.words(line), "// piped\n").unwrap()
    }

    fn refusal(&self, line: &str) -> String {
        self.open_words(self.words(line), "").err().unwrap()
    }

    /// Runs `script` as the compiler, with these arguments.
    fn script(&self, flags: &str, script: &str, arguments: &str) -> Box<dyn Compiler> {
        self.write("my-opt", script.replace('~', &self.0));
        self.open(&format!("{flags} -- sh ~/my-opt {arguments}"))
    }

    fn messages(&self, compiler: &mut dyn Compiler, input: Option<&str>) -> String {
        run(compiler, input, None).messages.replace(&self.0, "~")
    }
}

fn run(compiler: &mut dyn Compiler, input: Option<&str>, action_log: Option<ActionLog>) -> Reply {
    compiler.run(&Job { command: compiler.command().to_vec(), input, action_log }).unwrap()
}

fn arguments_arrive_as_they_are(bench: &Bench) {
    let mut compiler =
        bench.script("", ECHO, r#"-cse 'a  b' '$(false)' '"' '' '*' -one-shot-bufferize ~/in.mlir -help"#);
    let expected = "-cse\na  b\n$(false)\n\"\n\n*\n-one-shot-bufferize\n~/in.mlir\n-help\n";
    assert_eq!(bench.messages(&mut *compiler, None), expected);

    // macOS has no such file names.
    if cfg!(target_os = "linux") {
        let name = Path::new(&bench.0).join(OsStr::from_bytes(b"caf\xe9.mlir"));
        bench.write(&name, "// Latin-1\n");
        bench.write("my-opt", r#"cat "$1" >&2"#);
        let mut compiler = bench.open_words([bench.words("-- sh ~/my-opt"), vec![name.into()]].concat(), "").unwrap();
        assert_eq!(bench.messages(&mut *compiler, None), "// Latin-1\n");
        assert_eq!(bench.messages(&mut *compiler, Some(IR)), IR);
    }
}

fn the_input_is_found_among_wrappers_and_values(bench: &Bench) {
    bench.write("tool.py", "pass");
    bench.write("wrapper", "#!/bin/sh\n");
    bench.write("plain", IR);
    bench.write("settings", "");
    for line in [
        "my-opt --cse ~/in.mlir",
        "my-opt ~/in.mlir --unknown-flag ~/lib.mlir",
        "my-opt --irdl-file ~/lib.mlir --split-input-file ~/in.mlir -o ~/lib.mlir",
        "my-opt --pass-pipeline 'builtin.module(a{library=b.mlir})' ~/in.mlir",
        "my-opt --cse -- ~/in.mlir",
        "env LIBRARY=~/lib.mlir ~/wrapper --config ~/settings --cse ~/in.mlir",
        "python3 -u ~/tool.py --cse ~/plain",
        "timeout 5 ~/wrapper ~/plain",
        "bash ~/settings ~/plain",
    ] {
        let compiler = bench.open(&format!("-- {line}"));
        assert_eq!(compiler.input(), Some(IR), "{line}");
        assert_eq!(fs::read_to_string(&compiler.command()[compiler.input_index().unwrap()]).unwrap(), IR, "{line}");
    }
    bench.write("in.mlirbc", b"ML\xefR\x0d");
    assert_eq!(bench.open("-- my-opt ~/in.mlirbc").input(), None);
}

fn an_unclear_command_is_refused_with_the_cause(bench: &Bench) {
    bench.write("again", format!("@{}/again", bench.0));
    for (line, cause) in [
        ("my-opt ~/in.mlir ~/lib.mlir", "whether the command's input is ~/in.mlir or ~/lib.mlir"),
        ("my-opt --cse ~/typo.mlir", "cannot read ~/typo.mlir: No such file"),
        ("my-opt --cse", "names no input file that exists, and standard input is empty"),
        ("'my-opt --cse in.mlir'", "without quotes"),
        ("X=1 my-opt ~/in.mlir", "write 'env X=1'"),
        ("--cse ~/in.mlir", "must start with the compiler"),
        ("~/in.mlir", "must start with the compiler"),
        ("my-opt @~/again", "includes itself"),
    ] {
        let refusal = bench.refusal(&format!("-- {line}"));
        assert!(refusal.contains(cause), "{line}: {refusal}");
    }
}

fn a_jobs_input_replaces_the_commands(bench: &Bench) {
    let script = r#"{ echo "$1:1:1"; cat "$1" "$3"; } >&2"#;
    let mut compiler = bench.script("", script, "~/in.mlir --irdl-file ~/in.mlir");
    assert_eq!(bench.messages(&mut *compiler, Some("// own\n")), format!("input.mlir:1:1\n// own\n{IR}"));
    assert_eq!(bench.messages(&mut *compiler, None), format!("~/in.mlir:1:1\n{IR}{IR}"));
}

fn standard_input_and_pipes_are_read_once(bench: &Bench) {
    for arguments in ["", "-", "/dev/stdin"] {
        let mut compiler = bench.script("", r#"cat "$@" >&2"#, arguments);
        assert_eq!(compiler.input(), Some("// piped\n"));
        for input in [None, Some(IR), None] {
            assert_eq!(bench.messages(&mut *compiler, input), input.unwrap_or("// piped\n"), "{arguments}");
        }
    }

    let pipe = format!("{}/pipe", bench.0);
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    std::thread::spawn(move || fs::write(pipe, IR));
    let mut compiler = bench.script("", r#"echo "$1" >&2; cat "$1" >&2"#, "~/pipe");
    for _ in 0..2 {
        assert_eq!(bench.messages(&mut *compiler, None), format!("~/pipe\n{IR}"));
    }
}

fn response_files_are_expanded(bench: &Bench) {
    bench.write("inner", format!("-o '{0}/in.mlir'\r\n'{0}/in.mlir'\r\n", bench.0));
    bench.write("outer", format!("--cse \"--a=b c\"\n'@{}/inner'", bench.0));
    let mut compiler = bench.script("", ECHO, "@~/outer @main");
    assert_eq!(compiler.input(), Some(IR));
    assert_eq!(bench.messages(&mut *compiler, None), "--cse\n--a=b c\n~/in.mlir\n@main\n");
}

fn flags_that_write_are_dropped(bench: &Bench) {
    for flags in [
        "-o ~/in.mlir",
        "-o=a --o=b --o c -oout.mlir --output d --output=e",
        "--mlir-pass-pipeline-crash-reproducer a --mlir-pass-pipeline-local-reproducer -mlir-generate-reproducer=b",
        "--mlir-print-ir-tree-dir=a --log-actions-to b --profile-actions-to=c --info-output-file=d",
        "--remark-format=yaml --remarks-output-file=a --iree-flow-dump-dispatch-graph",
    ] {
        let mut compiler = bench.script("", ECHO, &format!("--cse {flags} ~/in.mlir --output-format=x"));
        assert_eq!(bench.messages(&mut *compiler, None), "--cse\n~/in.mlir\n--output-format=x\n", "{flags}");
    }
}

fn other_outputs_go_to_the_temporary_folder(bench: &Bench) {
    let script = r#"printf '%s\n' "$@" | sed "s|$TMPDIR/[0-9]*-|TEMP/|g" >&2"#;
    for (given, expected) in [
        ("--iree-hal-dump-executable-files-to=~/d", "--iree-hal-dump-executable-files-to=TEMP/d"),
        ("--my-dump-dir ~/lib.mlir", "--my-dump-dir\nTEMP/lib.mlir"),
        ("--iree-parameter-export=model=a.irpa", "--iree-parameter-export=model=TEMP/a.irpa"),
        ("--iree-scheduling-dump-statistics-file=-", "--iree-scheduling-dump-statistics-file=-"),
        ("'--snapshot-op-locations=tag=t filename=a'", "--snapshot-op-locations=tag=t filename=TEMP/a"),
        (
            r#"-p 'm(snapshot-op-locations{filename="a b"},load{path=c},iree-util-dump-module{path=d})'"#,
            "-p\nm(snapshot-op-locations{filename=\"TEMP/a b\"},load{path=c},iree-util-dump-module{path=TEMP/d})",
        ),
        (
            "--iree-codegen-tuning-spec-path=a --cast-output-to=b",
            "--iree-codegen-tuning-spec-path=a\n--cast-output-to=b",
        ),
    ] {
        let mut compiler = bench.script("", script, &format!("{given} ~/in.mlir"));
        assert_eq!(bench.messages(&mut *compiler, None), format!("{expected}\n~/in.mlir\n"));
    }
    let mut compiler = bench.script("", ECHO, "--my-dump-dir=mine ~/in.mlir");
    assert_eq!(bench.messages(&mut *compiler, None), "--my-dump-dir=mine\n~/in.mlir\n");
}

fn the_log_may_not_replace_what_the_command_reads(bench: &Bench) {
    std::os::unix::fs::symlink("in.mlir", format!("{}/link", bench.0)).unwrap();
    for log in ["~/in.mlir", "~/link", "~/lib.mlir"] {
        let refusal = bench.refusal(&format!("-o {log} -- my-opt --irdl-file=~/lib.mlir ~/in.mlir"));
        assert_eq!(refusal, format!("-o would overwrite {log}, which the command reads"));
    }
}

fn endings_are_told_apart(bench: &Bench) {
    for (script, ending) in [
        ("echo result", Ending::Exited(0)),
        ("exit 1", Ending::Exited(1)),
        ("kill -s SEGV $$", Ending::Killed("SIGSEGV".into())),
        ("exit 134", Ending::Killed("SIGABRT".into())),
        ("exit 248", Ending::Killed("SIGFPE".into())),
    ] {
        let script = format!("echo $(ulimit -c) $LLVM_DISABLE_SYMBOLIZATION >&2; {script}");
        let reply = run(&mut *bench.script("", &script, "~/in.mlir"), None, None);
        assert_eq!((reply.ending, &*reply.messages), (ending, "0 1\n"));
    }
    let mut compiler = bench.script("--timeout 0.2", "exec sleep 600", "~/in.mlir");
    assert_eq!(run(&mut *compiler, None, None).ending, Ending::TimedOut(0.2));
}

fn a_program_that_cannot_start_is_named(bench: &Bench) {
    bench.write("plain", "");
    fs::set_permissions(format!("{}/plain", bench.0), fs::Permissions::from_mode(0o644)).unwrap();
    for (program, why) in [
        ("no-such-opt", "there is no such program on PATH"),
        ("~/absent", "there is no such file"),
        ("~/plain", "it is not an executable file"),
    ] {
        let mut compiler = bench.open(&format!("-- {program} ~/in.mlir"));
        let error = compiler.run(&Job { command: compiler.command().to_vec(), input: None, action_log: None }).err();
        assert_eq!(error.unwrap().replace(&bench.0, "~"), format!("cannot run {program}: {why}"));
    }
}

fn nothing_outlives_a_run(bench: &Bench) {
    let mut compiler = bench.script("", "sleep 600 & echo $! $TMPDIR >&2", "~/in.mlir");
    let reply = run(&mut *compiler, None, None);
    let (child, folder) = reply.messages.trim().split_once(' ').unwrap();
    assert_eq!(reply.ending, Ending::Exited(0));
    assert!(has_ended(child));
    let folder = Path::new(folder).parent().unwrap();
    assert_eq!(folder.metadata().unwrap().permissions().mode() & 0o777, 0o700);
    drop(compiler);
    assert!(!folder.exists());

    // GNU's `timeout` starts a process group of its own.
    let wrapper = if cfg!(target_os = "linux") { "timeout 600" } else { "" };
    let script = format!("{OPEN_LOG} {wrapper} sh -c 'echo $$ >&3; exec sleep 600'; exit");
    let log = ActionLog { most_lines: 1, is_unbuffered: false };
    assert!(has_ended(run(&mut *bench.script("", &script, "~/in.mlir"), None, Some(log)).action_log.trim()));
}

fn the_action_log_is_read_up_to_its_limit(bench: &Bench) {
    for is_unbuffered in [false, true] {
        let logged = |script: &str| {
            let mut compiler = bench.script("", script, "~/in.mlir");
            let reply = run(&mut *compiler, None, Some(ActionLog { most_lines: 3, is_unbuffered }));
            (reply.ending, reply.action_log)
        };
        let kind = if is_unbuffered { "terminal\nlast" } else { "last" };
        let dying = format!("{OPEN_LOG} [ -t 3 ] && echo terminal >&3; printf last >&3; kill -s SEGV $$");
        assert_eq!(logged(&dying), (Ending::Killed("SIGSEGV".into()), kind.into()));
        assert_eq!(logged(&format!("{OPEN_LOG} yes >&3")), (Ending::CutShort, "y\ny\ny\n".into()));
        assert_eq!(logged("exit 1"), (Ending::Exited(1), String::new()));
    }
}

fn endless_messages_are_cut(bench: &Bench) {
    let reply = run(&mut *bench.script("", "cat /dev/zero >&2", "~/in.mlir"), None, None);
    assert_eq!((reply.ending, reply.messages.len()), (Ending::CutShort, crease_core::api::INPUT_LIMIT));
}

fn answers_are_read_as_they_were_written(_: &Bench) {
    let dump = "// -----// IR Dump After A (a) //----- //\nmodule {}\r\n\n";
    let messages = format!("{dump}{dump}Stack dump:\n#0 0x00007f12ab34cd56 (/opt/lib/libMLIR.so+0x12)");
    let action_log = "[thread 4711] completed `apply-pattern`\n".into();
    let reply = scrubbed(Reply { ending: Ending::Killed("SIGFPE".into()), messages, action_log });
    let key = |input| Key::of(&Job { command: vec!["opt".into(), "a\nb".into()], input, action_log: None }, IR);
    let mut answers = Answers::default();
    answers.add(key(None), reply);
    let file = answers.write();
    assert_eq!(file.matches("IR Dump").count(), 1);

    let answers = Answers::read(&file).unwrap();
    let reply = answers.get(&key(None)).unwrap();
    assert_eq!(reply.ending, Ending::Killed("SIGFPE".into()));
    assert_eq!(reply.messages, format!("{dump}{dump}Stack dump:\n#0 0x0 (libMLIR.so+0x12)"));
    assert_eq!(reply.action_log, "[thread main] completed `apply-pattern`\n");
    assert!(answers.get(&key(Some(IR))).is_none());
}
