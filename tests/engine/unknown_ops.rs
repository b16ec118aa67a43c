//! Unknown ops that stand alike in two states are events, so that logs of other compilers get a suspect step.

use crease_core::api::Verdict;

use crate::support::{
    DOUBLE, SHIFT, SQUARE, across, assert_agrees, assert_breaks, assert_no_suspect, assert_suspect, crease, edited,
    explained, function, log, through,
};

const TRITON: &str = r#"tt.func public @scale(%x: !tt.ptr<f32> {tt.divisibility = 16 : i32}, %out: !tt.ptr<f32>, %n: i32) attributes {noinline = false} {
  %c8 = arith.constant 8 : i32
  %two = arith.constant dense<2.000000e+00> : tensor<8xf32>
  %id = tt.get_program_id x : i32
  %start = arith.muli %id, %c8 : i32
  %lanes = tt.make_range {end = 8 : i32, start = 0 : i32} : tensor<8xi32>
  %starts = tt.splat %start : i32 -> tensor<8xi32>
  %offsets = arith.addi %starts, %lanes : tensor<8xi32>
  %ends = tt.splat %n : i32 -> tensor<8xi32>
  %mask = arith.cmpi slt, %offsets, %ends : tensor<8xi32>
  %xs = tt.splat %x : !tt.ptr<f32> -> tensor<8x!tt.ptr<f32>>
  %from = tt.addptr %xs, %offsets : tensor<8x!tt.ptr<f32>>, tensor<8xi32>
  %outs = tt.splat %out : !tt.ptr<f32> -> tensor<8x!tt.ptr<f32>>
  %to = tt.addptr %outs, %offsets : tensor<8x!tt.ptr<f32>>, tensor<8xi32>
  %v = tt.load %from, %mask : tensor<8x!tt.ptr<f32>>
  %doubled = arith.mulf %v, %two : tensor<8xf32>
  tt.store %to, %doubled, %mask : tensor<8x!tt.ptr<f32>>
  %again = tt.load %from : tensor<8x!tt.ptr<f32>>
  %sum = "tt.reduce"(%again) <{axis = 0 : i32}> ({
  ^bb0(%a: f32, %b: f32):
    %s = arith.addf %a, %b : f32
    tt.reduce.return %s : f32
  }) : (tensor<8xf32>) -> f32
  tt.store %out, %sum : !tt.ptr<f32>
  tt.return
}"#;

const IREE: &str = r#"util.global private @bias : tensor<4xf32>
util.func private @rectify(%t: tensor<4xf32>) -> (tensor<4xf32> {iree.abi.name = "a, b)"}) {
  %zero = arith.constant dense<0.000000e+00> : tensor<4xf32>
  %r = arith.maximumf %t, %zero : tensor<4xf32>
  util.return %r : tensor<4xf32>
}
util.func public @main(%arg0: !hal.buffer_view) -> !hal.buffer_view attributes {iree.abi.stub} {
  %bias = util.global.load immutable @bias : tensor<4xf32>
  %x = hal.tensor.import %arg0 "input0" : !hal.buffer_view -> tensor<4xf32>
  %y = flow.dispatch.region -> (tensor<4xf32>) {
    %s = arith.addf %x, %bias : tensor<4xf32>
    %t = arith.addf %s, %x : tensor<4xf32>
    flow.return %t : tensor<4xf32>
  }
  %z = util.call @rectify(%y) : (tensor<4xf32>) -> tensor<4xf32>
  %view = hal.tensor.export %z "output0" : tensor<4xf32> -> !hal.buffer_view
  util.return %view : !hal.buffer_view
}"#;

const DISPATCH: &str = r#"func.func @dispatch() {
  %c0 = arith.constant 0 : index
  %in = hal.interface.binding.subspan layout(<bindings = []>) binding(0) offset(%c0) : memref<4xi32>
  %out = hal.interface.binding.subspan layout(<bindings = []>) binding(1) offset(%c0) : memref<4xi32>
  affine.for %i = 0 to 4 {
    %x = affine.load %in[%i] : memref<4xi32>
    %y = arith.addi %x, %x : i32
    affine.store %y, %out[%i] : memref<4xi32>
  }
  return
}"#;

fn line<'a>(ir: &'a str, words: &str) -> &'a str {
    ir.lines().find(|line| line.contains(words)).unwrap()
}

fn swapped(ir: &str, first: &str, second: &str) -> String {
    let [first, second] = [first, second].map(|words| line(ir, words));
    ir.replace(first, "\0").replace(second, first).replace('\0', second)
}

#[test]
fn a_log_of_triton_names_its_suspect_step() {
    let sound = TRITON.replace("arith.mulf %v, %two", "arith.addf %v, %v");
    let wrong = sound.replace("cmpi slt", "cmpi sgt");
    let tidied = wrong.replace(line(TRITON, "%two ="), "");
    let dumps = [("Before A (a)", TRITON), ("After A (a)", &sound), ("After B (b)", &wrong), ("After C (c)", &tidied)];
    let report = explained(&log(&dumps));
    assert_suspect(&report, 3, "operand 1 of 'tt.load'");
    assert!(report.unchecked.len() == 1 && report.unchecked[0].difference.is_some(), "{report:?}");
    let told = crease(&["explain"], log(&dumps));
    assert!(told.status == Some(4) && told.stdout.starts_with("Suspect step 3: b"), "{}", told.stdout);
}

#[test]
fn each_operand_and_region_of_an_unknown_op_counts() {
    assert_suspect(&edited(TRITON, "mulf %v", "divf %v"), 2, "operand 1 of 'tt.store'");
    assert_suspect(&edited(TRITON, "tt.store %to", "tt.store %from"), 2, "operand 0 of 'tt.store'");
    assert_suspect(&edited(TRITON, "muli %id", "addi %id"), 2, "operand 0 of 'tt.splat'");
    assert_suspect(&edited(TRITON, "addf %a, %b", "mulf %a, %b"), 2, "operand 1 of 'tt.reduce'");
    assert_agrees(&edited(TRITON, "addf %a, %b", "addf %b, %a"));
}

#[test]
fn a_load_that_is_moved_above_a_store_is_a_suspect() {
    assert_suspect(&across(TRITON, &swapped(TRITON, "tt.store %to", "%again =")), 2, "'tt.reduce'");
}

#[test]
fn unknown_ops_that_move_or_change_leave_the_step_unchecked() {
    assert_no_suspect(&across(TRITON, &swapped(TRITON, "%lanes =", "%starts =")), "another order");
    assert_no_suspect(&edited(TRITON, "program_id x", "program_id y"), "'tt.get_program_id', and the step adds");
    assert_no_suspect(&edited(TRITON, line(TRITON, "tt.store %to"), ""), "'tt.store', and the step adds");
}

#[test]
fn a_log_of_iree_is_followed_through_calls_and_regions() {
    assert_agrees(&across(IREE, &IREE.replace("%x, %bias", "%x, %x").replace("%s, %x", "%s, %bias")));
    assert_suspect(&edited(IREE, "addf %s, %x", "subf %s, %x"), 2, "operand 0 of 'flow.dispatch.region'");
    assert_suspect(&edited(IREE, "maximumf", "minimumf"), 2, "operand 0 of 'hal.tensor.export'");
}

#[test]
fn a_buffer_that_an_unknown_op_gives_is_an_output() {
    assert_agrees(&edited(
        DISPATCH,
        "%y = arith.addi %x, %x",
        "%one = arith.constant 1 : i32\n%y = arith.shli %x, %one",
    ));
    assert_suspect(&edited(DISPATCH, "0 to 4", "0 to 3"), 2, "the buffer that 'hal.interface.binding.subspan' gave");
}

#[test]
fn a_difference_in_known_ops_alone_is_a_break_in_any_kind_of_function() {
    let body = "%r = arith.subi %a, %b : i32";
    let functions = [
        format!("util.func public @f(%a: i32, %b: i32) -> i32 {{\n{body}\nutil.return %r : i32\n}}"),
        format!("tt.func @f(%a: i32, %b: i32) -> (i32, i32) {{\n{body}\ntt.return %r, %a : i32, i32\n}}"),
        format!(
            "gpu.module @kernels {{\nmemref.global @g : memref<i32> = dense<0>\ngpu.func @f(%a: i32, %b: i32) kernel {{\n{body}
%g = memref.get_global @g : memref<i32>\nmemref.store %r, %g[] : memref<i32>\ngpu.return\n}}\n}}"
        ),
        format!(
            "\"my.routine\"() <{{function_type = (i32, i32) -> i32, sym_name = \"f\"}}> ({{\n^bb0(%a: i32, %b: i32):\n{body}
\"my.return\"(%r) : (i32) -> ()\n}}) : () -> ()"
        ),
    ];
    for function in &functions {
        assert_breaks(&edited(function, "%a, %b : i32", "%b, %a : i32"), 2, "what @f(");
        assert_agrees(&edited(function, body, &format!("{body}\n%dead = arith.addi %a, %b : i32")));
    }
    let ran = crease(&["run", "-", "--arg", "5", "--arg", "3"], &functions[0]);
    assert_eq!((ran.status, &*ran.stdout), (Some(0), "2 : i32\n"));
}

#[test]
fn a_private_unknown_function_may_be_fitted_to_its_callers() {
    let scaled = "util.func private @scale(%x: i32, %by: i32) -> i32 {
  %r = arith.muli %x, %by : i32
  util.return %r : i32
}
util.func public @f(%x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %r = util.call @scale(%x, %two) : (i32, i32) -> i32
  util.return %r : i32
}";
    assert_eq!(edited(scaled, "muli %x, %by", "addi %x, %x").verdict, Verdict::Ok);
    assert_breaks(&edited(scaled, "muli %x, %by", "addi %x, %by"), 2, "what @f(");
}

#[test]
fn an_unknown_op_that_branches_is_not_run() {
    let branching = "func.func @f(%x: i32) -> i32 {
  %y = arith.addi %x, %x : i32
  \"my.branch\"()[^next] : () -> ()
^next:
  return %y : i32
}";
    assert_no_suspect(&edited(branching, "addi", "muli"), "which way the op branches");
}

#[test]
fn a_function_is_followed_past_the_states_that_have_unknown_ops() {
    let doubled = function("f", DOUBLE);
    let foreign = |by: &str| {
        function("f", &format!("%by = arith.constant {by} : i32\n%0 = my.scale %arg0, %by : i32\nreturn %0 : i32"))
    };
    assert_agrees(&through(&[&doubled, &foreign("2"), &function("f", SHIFT)]));
    assert_breaks(&through(&[&doubled, &foreign("2"), &function("f", SQUARE)]), 3, "any of steps 2 to 3");
    assert_suspect(&through(&[&doubled, &foreign("2"), &foreign("3")]), 3, "operand 1 of 'my.scale'");
}
