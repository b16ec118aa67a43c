//! Several files as one input: an input and its log, versions, and folders.

use crease_core::api::Verdict;
use crease_core::api::files::{self, File, Order};
use serde_json::Value;

use crate::support::{DOUBLE, SHIFT, SQUARE, breaks, crease, explained, function, gaps, log, scratch};

const INPUT: &str = "// RUN: my-opt %s\n#map = affine_map<(i) -> (i)>\nfunc.func @g(\n    %x: index)\n    -> index {\n  \
                     %y = affine.apply #map(%x)\n  return %y : index\n}\n\nfunc.func @f(%a: i32) -> i32 {\n  \
                     %twice = arith.addi %a, %a : i32\n  return %twice : i32\n}\n";
const G: &str = "func.func @g(%arg0: index) -> index {\n  return %arg0 : index\n}";

#[test]
fn the_input_above_a_log_is_the_state_before_its_first_dump() {
    let by_function = |body| log(&[("After A (a)", G), ("After A (a)", &function("f", body))]);
    let by_module = |body| log(&[("After A (a)", &format!("module {{\n{G}\n{}\n}}", function("f", body)))]);
    for input in [
        INPUT.to_string(),
        INPUT.replace("func.func @g", "module {\nfunc.func @g") + "}\n",
        format!("```\n{INPUT}```\n"),
    ] {
        assert_eq!(explained(&format!("{input}{}", by_function(SHIFT))).verdict, Verdict::Ok, "{input}");
        assert_eq!(explained(&format!("{input}{}", by_module(SHIFT))).verdict, Verdict::Ok, "{input}");
        assert_eq!(breaks(&explained(&format!("{input}{}", by_function(SQUARE)))), [(2, "meaning", None)]);
        assert_eq!(breaks(&explained(&format!("{input}{}", by_module(SQUARE)))), [(1, "meaning", None)]);
    }
    assert_eq!(explained(&format!("input.mlir is:\n{INPUT}{}", by_module(SHIFT))).verdict, Verdict::Ok);
    assert!(gaps(&explained(&format!("{INPUT}// -----\n{INPUT}{}", by_module(SHIFT))))[0].1.contains("several parts"));
    let invalid = INPUT.replace("addi", "addf");
    assert_eq!(gaps(&explained(&(invalid + &by_module(SHIFT)))), [(1, "Crease cannot read the state before it")]);
}

#[test]
fn a_result_above_a_log_is_not_taken_for_its_input() {
    let [double, square] = [DOUBLE, SQUARE].map(|body| function("f", body));
    let report = explained(&format!("{square}\n{}", log(&[("After A", &double), ("After B", &square)])));
    assert_eq!(breaks(&report), [(2, "meaning", None)]);
}

#[test]
fn the_command_line_takes_an_input_and_its_log_in_either_order() {
    let dumps = log(&[("After A (a)", &function("f", SQUARE))]);
    let logs = [
        ("passes.log", &*dumps),
        ("empty.log", ""),
        ("died.log", "Stack dump:\n"),
        ("error.log", "a.mlir:1:1: error: no\n"),
    ];
    let folder = scratch("input-and-log", &[&[("input.mlir", INPUT)], &logs[..]].concat());
    let explain = |first, second| crease(&["explain", &format!("{folder}/{first}"), &format!("{folder}/{second}")], "");
    for ran in [explain("input.mlir", "passes.log"), explain("passes.log", "input.mlir")] {
        assert!(ran.status == Some(3) && ran.stdout.contains("passes.log:2:1: error: this changes"), "{}", ran.stdout);
    }
    let statuses = ["empty.log", "died.log", "error.log"].map(|log| explain("input.mlir", log).status);
    assert_eq!(statuses, [4, 3, 3].map(Some));
}

#[test]
fn a_place_in_a_folder_names_its_file() {
    let [double, square] = [DOUBLE, SQUARE].map(|body| function("f", body));
    let last = format!("// ünit\n{square}");
    let folder = scratch("phases", &[("m.1.input.mlir", &double), ("m.10.x.mlir", &last), ("m.9.y.mlir", &double)]);
    let report: Value = serde_json::from_str(&crease(&["explain", "--json", &folder], "").stdout).unwrap();
    let found = &report["breaks"][0];
    assert_eq!([&found["step"], &found["line"], &found["from"]], [3, 2, 8]);
    assert_eq!(
        (found["file"].as_str().unwrap(), &report["unchecked"]),
        (&*format!("{folder}/m.10.x.mlir"), &Value::Array(vec![]))
    );
    assert!(crease(&["explain", &folder], "").stdout.contains("m.10.x.mlir:2:1: error: "));
}

#[test]
fn files_are_put_only_in_an_order_that_their_names_give() {
    let ordered = |names: &[&str]| {
        let mut all: Vec<_> = names.iter().map(|name| File { path: name.to_string(), text: String::new() }).collect();
        (files::put_in_order(&mut all), Vec::from_iter(all.into_iter().map(|file| file.path)))
    };
    for names in [
        &["old.mlir", "new.mlir"][..],
        &["before.mlir", "after.mlir"],
        &["net.mlir", "net.opt.mlir"],
        &["input.mlir", "output.mlir"],
        &["v2.mlir", "v10.mlir"],
        &["net50.1.input.mlir", "net50.9.abi.mlir", "net50.10.hal.mlir"],
        &["0_cse.mlir", "0_0_cse.mlir", "2_dce.mlir", "10_dce.mlir"],
    ] {
        let backwards: Vec<_> = names.iter().copied().rev().collect();
        assert_eq!(ordered(&backwards), (Order::ByName, Vec::from_iter(names.iter().map(|name| name.to_string()))));
    }
    assert_eq!(ordered(&["pear.mlir", "fig.mlir"]), (Order::AsGiven, vec!["pear.mlir".into(), "fig.mlir".into()]));
    let ran =
        crease(&["explain", "--together", &scratch("unordered", &[("pear.mlir", INPUT), ("fig.mlir", INPUT)])], "");
    assert!(ran.status == Some(1) && ran.stderr.contains("do not tell their order"), "{}", ran.stderr);
}

#[test]
fn every_function_of_two_files_is_compared() {
    let later = INPUT.replace("addi", "muli");
    let rules = "Pattern Square => replace op<arith.addi>(a: Value, a) with op<arith.muli>(a, a);";
    let folder = scratch("versions", &[("a.mlir", INPUT), ("b.mlir", &later), ("r.pdll", rules)]);
    let status = |second| crease(&["explain", &format!("{folder}/a.mlir"), &format!("{folder}/{second}")], "").status;
    assert_eq!(["a.mlir", "b.mlir", "r.pdll"].map(status), [0, 3, 3].map(Some));
}
