//! `explain` and `check` on many files: which reading is taken, and the summary.

use serde_json::{Value, json};

use crate::support::{ADDS_ZERO, BREAKS, DOUBLE, INVALID, SQUARE, crease, function, json_of, log, scratch};

fn test(flags: &str, ir: &str) -> String {
    format!("// RUN: mlir-opt %s {flags} | FileCheck %s\n{ir}")
}

fn verdicts(report: &Value) -> Vec<&str> {
    report["files"].as_array().unwrap().iter().map(|file| file["verdict"].as_str().unwrap()).collect()
}

/// A file of each verdict, in the order of their names.
fn mixed(name: &str) -> String {
    let files = [
        ("a-binary.mlir", "\u{7f}ELF\0\0\0".into()),
        ("b-broken.mlir", test("--canonicalize", BREAKS)),
        ("c-invalid.mlir", test("--cse", INVALID)),
        ("d-ok.mlir", test("--canonicalize", ADDS_ZERO)),
        ("e-refused.mlir", test("--inline", ADDS_ZERO)),
        ("f-unknown.mlir", test("--cse", "\"acme.op\"() : () -> ()")),
        ("notes.txt", "not IR".into()),
        (".hidden.mlir", "not IR".into()),
    ];
    scratch(name, &files.each_ref().map(|(name, text): &(_, String)| (*name, &**text)))
}

#[test]
fn no_file_stops_the_rest_and_each_has_its_verdict() {
    let folder = mixed("mixed-json");
    let (status, report) = json_of(&["explain", &folder, "no-such.mlir"], "");
    let expected = ["invalid-input", "broken", "invalid-input", "ok", "refused", "inconclusive", "invalid-input"];
    assert_eq!((status, &report["verdict"], verdicts(&report)), (3, &json!("broken"), expected.into()));
    let counts = json!({"files": 7, "broken": 1, "invalid-input": 3, "refused": 1, "inconclusive": 1, "ok": 1});
    assert_eq!(report["summary"], counts);
    assert_eq!(report["files"][1]["breaks"][0]["line"], 3);
    assert!(report["files"][4]["commands"][0].as_str().unwrap().starts_with("crease bisect -- mlir-opt --inline "));
    assert!(report["files"][6]["error"].as_str().unwrap().starts_with("cannot read no-such.mlir"));
}

#[test]
fn the_summary_names_the_files_that_are_not_ok() {
    let folder = mixed("mixed-text");
    let ran = crease(&["explain", &folder], "");
    let told = ran.stdout.replace(&format!("{folder}/"), "");
    for line in [
        "==> b-broken.mlir <==\n",
        "\nbroken        b-broken.mlir: step 1, fold(arith.xori), line 3: ",
        "\ninvalid       c-invalid.mlir: line 2: ",
        "\nrefused       e-refused.mlir: cannot follow the RUN line at line 1: Crease has no pass 'inline'\n",
        "\ninconclusive  f-unknown.mlir: ",
        "\n  canonicalize (2 files)\n",
    ] {
        assert!(told.contains(line), "no {line:?} in\n{told}");
    }
    assert!(
        told.ends_with("\n6 files: 1 broken, 2 invalid, 1 refused, 1 inconclusive, 1 ok.\n") && !told.contains("d-ok")
    );
    assert!(ran.stderr.contains("c-invalid.mlir:2:25: error: "), "{}", ran.stderr);
}

#[test]
fn the_gravest_status_wins() {
    let folder = mixed("gravest");
    let gravest_first = [("b-broken", 3), ("c-invalid", 1), ("e-refused", 2), ("f-unknown", 4), ("d-ok", 0)];
    for (index, (graver, status)) in gravest_first.into_iter().enumerate() {
        for (other, _) in &gravest_first[index..] {
            let [graver, other] = [graver, other].map(|name| format!("{folder}/{name}.mlir"));
            assert_eq!(crease(&["explain", &other, &graver], "").status, Some(status), "{graver} {other}");
        }
    }
}

#[test]
fn check_takes_files_folders_and_standard_input() {
    let folder = mixed("checked");
    let (status, report) = json_of(&["check", &folder, "-"], INVALID);
    assert_eq!(verdicts(&report), ["invalid-input", "ok", "invalid-input", "ok", "ok", "ok", "invalid-input"]);
    assert_eq!((status, &report["files"][6]["file"]), (1, &json!("<stdin>")));
    let ran = crease(&["check", &format!("{folder}/d-ok.mlir"), &format!("{folder}/f-unknown.mlir")], "");
    assert!(
        ran.stdout.starts_with("1 ok file had ops that went unchecked") && ran.stdout.ends_with("2 files: 2 ok.\n")
    );
    assert_eq!(ran.status, Some(0));
    let empty = crease(&["check", &scratch("no-files", &[])], "");
    assert!(empty.status == Some(1) && empty.stdout.contains("the folder has no .mlir file"));
}

#[test]
#[cfg(unix)]
fn a_link_in_a_folder_is_read_and_a_broken_one_is_not_fine() {
    let folder = scratch("links", &[("target.txt", INVALID)]);
    for (link, target) in [("a.mlir", "target.txt"), ("b.mlir", "nothing"), ("circle", ".")] {
        std::os::unix::fs::symlink(target, format!("{folder}/{link}")).unwrap();
    }
    let (_, report) = json_of(&["check", &folder], "");
    assert_eq!(verdicts(&report), ["invalid-input"; 2]);
    assert_eq!(report["files"][0]["diagnostics"][0]["line"], 1);
}

/// The status and the reading, for a folder and for the same files named one by one.
fn readings(flags: &[&str], files: &[(&str, &str)]) -> [(i32, String); 2] {
    let folder = scratch(&format!("reading-{}{}", files[0].0, flags.concat()), files);
    let paths: Vec<_> = files.iter().map(|(name, _)| format!("{folder}/{name}")).collect();
    [vec![&*folder], paths.iter().map(String::as_str).collect()].map(|names| {
        let (status, report) = json_of(&[&["explain"], flags, &names[..]].concat(), "");
        (status, report["reading"].as_str().unwrap().into())
    })
}

fn each(status: i32) -> (i32, String) {
    (status, "each".into())
}

fn compared() -> (i32, String) {
    (3, "together".into())
}

#[test]
fn files_are_versions_only_if_something_shows_it() {
    let [double, square] = [DOUBLE, SQUARE].map(|body| function("f", body));
    let pair = |first, second| [(first, &*double), (second, &*square)];
    for (first, second) in
        [("old.mlir", "new.mlir"), ("net.mlir", "net.opt.mlir"), ("v9.mlir", "v10.mlir"), ("0_input.mlir", "1_x.mlir")]
    {
        assert_eq!(readings(&[], &pair(first, second)), [compared(), compared()], "{first}");
    }
    // Two files that are named one by one are in order. Those of a folder may be, if they are numbered.
    assert_eq!(readings(&[], &pair("a.mlir", "b.mlir")), [each(0), compared()]);
    assert_eq!(readings(&[], &pair("fine.mlir", "bad.mlir")), [each(0), compared()]);
    assert_eq!(readings(&[], &pair("test1.mlir", "test2.mlir")), [each(4), compared()]);
    let [doubles, squares] = [&double, &square].map(|version| format!("{version}\n{version}"));
    assert_eq!(readings(&[], &[("p.mlir", &doubles), ("q.mlir", &squares)]), [each(0), each(0)]);
    let [first, second] = [&double, &square].map(|version| format!("module {{ {version} }}"));
    assert_eq!(readings(&[], &[("x.mlir", &first), ("y.mlir", &second)])[1].1, "together");
    let three = [("01-add.mlir", &*double), ("02-mul.mlir", &*square), ("03-add.mlir", &*double)];
    assert_eq!(readings(&[], &three), [each(4), each(4)]);
    assert_eq!(readings(&["--each"], &three), [each(0), each(0)]);
    assert_eq!(readings(&["--together"], &three[..2]), [compared(), compared()]);
    assert_eq!(readings(&["--cse"], &pair("old.mlir", "new.mlir")), [each(0), each(0)]);
    assert_eq!(readings(&[], &[("f.mlir", &double), ("g.mlir", &function("g", SQUARE))]), [each(0), each(0)]);
    let tests = [test("--cse", &double), test("--cse", &square)];
    assert_eq!(readings(&[], &[("good.mlir", &tests[0]), ("bad.mlir", &tests[1])]), [each(0), each(0)]);
    assert_eq!(readings(&[], &[("input.mlir", &tests[0]), ("output.mlir", &square)]), [compared(), compared()]);
}

#[test]
fn dumps_are_one_run_only_if_they_are_of_one_tree() {
    let [double, square] = [DOUBLE, SQUARE].map(|body| log(&[("After A (a)", &function("f", body))]));
    // The shell would name them in this order.
    let tree = [("10_a.mlir", &*square), ("8_a.mlir", &*double), ("9_a.mlir", &*double)];
    assert_eq!(readings(&[], &tree), [compared(), compared()]);
    assert_eq!(readings(&["--cse"], &tree), [compared(), compared()]);

    let folder = scratch("two-trees", &[("a.log", &double), ("b.log", &square)]);
    for (tree, dump) in [("a", &double), ("b", &square)] {
        let root = format!("{folder}/{tree}/builtin_module_no-symbol-name");
        std::fs::create_dir_all(&root).unwrap();
        std::fs::write(format!("{root}/0_a.mlir"), dump).unwrap();
    }
    assert_eq!(verdicts(&json_of(&["explain", &folder], "").1), ["inconclusive"; 2]);
    let logs = json_of(&["explain", &format!("{folder}/a.log"), &format!("{folder}/b.log")], "").1;
    assert_eq!(verdicts(&logs), ["inconclusive"; 2]);
}

#[test]
fn the_output_says_which_reading_was_taken() {
    let folder = scratch("said", &[("a.mlir", ADDS_ZERO), ("b.mlir", ADDS_ZERO)]);
    let [a, b] = ["a", "b"].map(|name| format!("{folder}/{name}.mlir"));
    let told = |args: &[&str]| crease(&[&["explain"], args].concat(), "").stdout;
    assert!(told(&[&b, &a]).contains("\nRead as versions of one program: b.mlir, a.mlir. --each "));
    assert!(told(&["--cse", &a, &b]).starts_with("Each file was taken on its own, as passes were given."));
    assert!(
        told(&[&a, &b, &a]).contains("Inconclusive: the files may be versions of one program, but were not compared.")
    );
    assert!(told(&["--each", &folder]).starts_with("2 ok files had no pass to run"));
}

#[test]
fn wrong_usage_is_told_once() {
    let folder = mixed("usage");
    for flag in ["--fix=nothing", "--step=1", "--inline"] {
        let ran = crease(&["explain", flag, &folder], "");
        assert_eq!((ran.status, &*ran.stdout, ran.stderr.matches("error:").count()), (Some(2), "", 1), "{flag}");
    }
}

#[test]
fn a_replay_command_names_only_its_own_file() {
    let rules = "Pattern Square => replace op<arith.addi>(a: Value, a) with op<arith.muli>(a, a);";
    let double = function("f", DOUBLE);
    let folder = scratch("replayed", &[("a.mlir", &double), ("b.mlir", &double), ("r.pdll", rules)]);
    let told = crease(&["explain", "--each", &folder, &format!("{folder}/r.pdll")], "").stdout;
    let command = told.lines().rfind(|line| line.contains("crease run")).unwrap();
    assert_eq!(command.replace(&format!("{folder}/"), ""), "  crease run --replay=1 --step=1 r.pdll b.mlir");
}

#[test]
fn thousands_of_errors_give_a_screenful_or_two() {
    let many = |ir: &str, count| (0..count).map(|index| ir.replace('@', &format!("@n{index}"))).collect::<String>();
    let source = many(INVALID, 2000);
    for verb in ["check", "explain", "opt", "infer", "run", "reduce", "translate"] {
        let ran = crease(&[verb], &source);
        assert_eq!((ran.status, ran.stderr.matches(": error: ").count()), (Some(1), 20), "{verb}");
        assert!(ran.stderr.ends_with("crease: 1980 more errors not shown; --max-errors=0 shows all\n"), "{verb}");
    }
    assert_eq!(json_of(&["check"], &source).1["diagnostics"].as_array().unwrap().len(), 2000);
    for (flag, shown) in [("--max-errors=0", 2000), ("--max-errors=3", 3)] {
        assert_eq!(crease(&["check", flag], &source).stderr.matches(": error: ").count(), shown);
    }
    let expected =
        many(&format!("// expected-error @+1 {{{{x}}}}\n{INVALID}").replace("@+1", "\0"), 50).replace('\0', "@+1");
    assert_eq!(crease(&["opt", "--verify-diagnostics"], &expected).status, Some(0));
    assert_eq!(crease(&["opt", "--verify-diagnostics"], expected + INVALID).status, Some(1));

    let told = crease(&["explain", "--canonicalize", "--no-meaning"], many(BREAKS, 200)).stdout;
    let shown = told.matches(": error: ").count();
    assert!(told.lines().count() < 140 && told.contains(&format!("Not shown: {} more steps", 200 - shown)), "{told}");

    let names: Vec<_> = (0..200).map(|index| format!("{index}.mlir")).collect();
    let some = many(INVALID, 10);
    let ran = crease(&["check", &scratch("flood", &Vec::from_iter(names.iter().map(|name| (&**name, &*some))))], "");
    assert!(ran.stdout.lines().count() + ran.stderr.lines().count() < 200, "{}{}", ran.stderr, ran.stdout);
    assert!(ran.stdout.contains("140 more files") && ran.stdout.ends_with("200 files: 200 invalid.\n"));
}

#[test]
#[cfg(unix)]
fn the_errors_of_the_users_compiler_are_capped_too() {
    let compiler = "i=0; while [ $i -lt 500 ]; do i=$((i+1)); echo \"in.mlir:$i:1: error: no\" >&2; done; exit 1";
    let folder = scratch("loud-compiler", &[("compiler.sh", compiler), ("in.mlir", ADDS_ZERO)]);
    for verb in ["bisect", "reduce"] {
        let ran = crease(&[verb, "--", "sh", &format!("{folder}/compiler.sh"), &format!("{folder}/in.mlir")], "");
        assert!(ran.stderr.contains("in.mlir:20:1: error: no\ncrease: 480 more errors not shown\n"), "{}", ran.stderr);
    }
}
