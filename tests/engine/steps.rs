//! `explain --steps` and `--step`.

use serde_json::{Value, json};

use crate::support::{ADDS_ZERO, BREAKS, DOUBLE, INVALID, SQUARE, crease, function, json_of, log, scratch};

fn two_parts() -> String {
    format!("{ADDS_ZERO}// -----\n{BREAKS}")
}

#[test]
fn the_steps_of_all_parts_are_listed() {
    let ran = crease(&["explain", "--canonicalize", "--steps"], two_parts());
    let expected = "\
Step  Rule                        Op              Line
   1  fold(arith.addi)            arith.addi      3     proved
   2  erase-dead(arith.constant)  arith.constant  2     proved
   3  fold(arith.xori)            arith.xori      8     breaks, unchecked

1 break in 3 steps, 0 healed.
";
    assert!(ran.status == Some(3) && ran.stdout.starts_with(expected), "{}", ran.stdout);
}

#[test]
fn each_dump_of_a_log_is_listed_with_what_it_did() {
    let [double, square] = [DOUBLE, SQUARE].map(|body| function("f", body));
    let dumps =
        [("After A (a)", &*double), ("After B (b)", &square), ("After C (c)", &square), ("After D (d)", &double)];
    let (_, report) = json_of(&["explain", "--steps"], &log(&dumps));
    let brief = |row: &Value| json!([row["rule"], row["breaks"], row["heals"], row["unchecked"], row["unchanged"]]);
    let rows: Vec<_> = report["step_list"].as_array().unwrap().iter().map(brief).collect();
    let expected = json!([
        ["a", false, [], true, false],
        ["b", true, [], false, false],
        ["c", false, [], false, true],
        ["d", false, [2], false, false]
    ]);
    assert_eq!((json!(rows), &report["steps"]), (expected, &json!(4)));
    let told = crease(&["explain", "--step=4"], log(&dumps)).stdout;
    assert!(told.contains("\n+     %0 = arith.addi") && told.contains("This step heals step 2."), "{told}");
    assert!(crease(&["explain", "--step=3"], log(&dumps)).stdout.contains("There is no change to show."));
    assert!(crease(&["explain", "--step=1"], log(&dumps)).stdout.contains("not checked: the log lacks its input"));
}

#[test]
fn a_step_of_several_files_names_its_own() {
    let folder = scratch("listed", &[("old.mlir", &function("f", DOUBLE)), ("new.mlir", &function("f", SQUARE))]);
    let row = &json_of(&["explain", "--steps", &folder], "").1["step_list"][1];
    assert_eq!([&row["file"], &row["line"]], [&json!(format!("{folder}/new.mlir")), &json!(1)]);
    assert!(crease(&["explain", "--steps", &folder], "").stdout.contains("  new.mlir:1  breaks\n"));
    let told = crease(&["explain", "--step", "2", &folder], "").stdout;
    assert!(told.contains(&format!("crease run --replay=2 --step=1 {folder}\n")), "{told}");
}

#[test]
fn one_step_is_shown_with_its_diff() {
    let told = |step| crease(&["explain", "--canonicalize", "--step", step], two_parts()).stdout;
    let second = told("2");
    assert!(second.starts_with("Step 2 in part 1: erase-dead(arith.constant) on 'arith.constant', line 2\n"));
    assert!(second.contains("\n-     %zero = arith.constant 0 : i32\n") && !second.contains("error: "), "{second}");
    let third = told("3");
    assert!(third.starts_with("Step 3 in part 2: fold(arith.xori)") && third.contains("\n<stdin>:8:8: error: "));
    let (status, report) = json_of(&["explain", "--canonicalize", "--step=3"], &two_parts());
    assert_eq!((status, &report["step"]["rule"]), (3, &json!("fold(arith.xori)")));
    assert!(report["step"]["diff"].as_str().unwrap().contains("\n+     %x = arith.constant dense<0>"));
}

#[test]
fn the_diff_of_a_chosen_step_is_not_cut_short() {
    let constants: String = (0..200).map(|n| format!("  %c{n} = arith.constant {n} : i32\n")).collect();
    let [before, after] = [constants + DOUBLE, DOUBLE.into()].map(|body| function("f", &body));
    let told = crease(&["explain", "--step=2"], log(&[("After A", &before), ("After B", &after)])).stdout;
    assert_eq!(told.lines().filter(|line| line.starts_with("- ") && line.contains("arith.constant")).count(), 200);
}

#[test]
fn a_step_that_does_not_exist_is_wrong_usage() {
    for step in ["--step=0", "--step=4", "--step=4294967295"] {
        let ran = crease(&["explain", "--canonicalize", "--json", step], two_parts());
        assert!(
            ran.status == Some(2) && ran.stdout.is_empty() && ran.stderr.contains("the steps are 1 to 3"),
            "{step}"
        );
    }
    assert_eq!(crease(&["explain", "--canonicalize", "--step=1"], INVALID).status, Some(1));
}

#[test]
fn breaks_that_healed_do_not_crowd_out_the_one_that_lasts() {
    let [double, square] = [DOUBLE, SQUARE].map(|body| function("f", body));
    let told = crease(&["explain"], log(&[("After A", &*double), ("After B", &*square)].repeat(20))).stdout;
    assert!(told.contains("\nStep 40 of 40: B") && told.contains("\nNot shown: "), "{told}");
}
