//! Running and rewriting the TOSA of other releases. tests/releases has its syntax.

use crease_core::api::Verdict;

use crate::run::{assert_gives, assert_stops};
use crate::support::{ask, crease, served, settings};

/// A function of `%x` that returns `%r`. The types are those of tensors, without `tensor<>`.
fn of_x(input: &str, result: &str, body: &str) -> String {
    format!("func.func @f(%x: tensor<{input}>) -> tensor<{result}> {{\n{body}\nreturn %r : tensor<{result}>\n}}")
}

/// As MLIR 19 and 20 write it.
fn constant(name: &str, values: &str, ty: &str) -> String {
    format!("%{name} = \"tosa.const\"() <{{value = dense<{values}> : tensor<{ty}>}}> : () -> tensor<{ty}>\n")
}

/// What Copy gives after each step of `--canonicalize`, which must all be sound.
fn states(source: &str) -> Vec<String> {
    let (mut server, run) = served(source, settings("canonicalize"));
    assert_eq!(run.report.verdict, Verdict::Ok);
    (1..=run.report.steps).map(|state| ask!(server, Text { state })).collect()
}

fn assert_refused(source: &str, words: &str) {
    let ran = crease(&["check"], source);
    assert!(ran.status == Some(1) && ran.stderr.contains(words), "{}", ran.stderr);
}

#[test]
fn a_lower_rank_broadcasts_only_in_mlir_19() {
    let difference = "%r = tosa.sub %c, %x : (tensor<2x1xi32>, tensor<3xi32>) -> tensor<2x3xi32>";
    let source = of_x("3xi32", "2x3xi32", &(constant("c", "[[10], [20]]", "2x1xi32") + difference));
    assert_gives(
        &source,
        &["dense<[1, 2, 3]> : tensor<3xi32>"],
        &["dense<[[9, 8, 7], [19, 18, 17]]> : tensor<2x3xi32>"],
    );
    assert_refused(&source.replace("2x3xi32", "3x2xi32"), "the operands broadcast to");
    assert_refused(&source.replace("value =", "values ="), "must have the same rank");
}

#[test]
fn an_old_convolution_has_zero_points_and_drops_a_window_that_does_not_fit() {
    let conv = "%r = tosa.conv2d %x, %w, %b {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 2>, \
        dilation = array<i64: 1, 1>, quantization_info = #tosa.conv_quant<input_zp = 1, weight_zp = -2>} \
        : (tensor<1x1x5x1xi8>, tensor<1x1x2x1xi8>, tensor<1xi32>) -> tensor<1x1x2x1xi32>";
    let body = constant("w", "[[[[1], [2]]]]", "1x1x2x1xi8") + &constant("b", "100", "1xi32") + conv;
    let source = of_x("1x1x5x1xi8", "1x1x2x1xi32", &body);
    let input = "dense<[[[[2], [3], [4], [5], [6]]]]> : tensor<1x1x5x1xi8>";
    assert_gives(&source, &[input], &["dense<[[[[111], [125]]]]> : tensor<1x1x2x1xi32>"]);
    // MLIR 19 does not verify the result's size.
    let too_wide = crease(&["check"], source.replace("1x1x2x1xi32", "1x1x3x1xi32")).stderr;
    assert!(too_wide.contains("so it is unchecked: in dimension 2 the window has 2 positions"), "{too_wide}");
    assert_refused(&source.replace("stride = array<i64: 1, 2>,", ""), "needs the attribute 'stride'");
}

#[test]
fn a_fully_connected_layer_runs() {
    let info = "{quantization_info = #tosa.conv_quant<input_zp = 1, weight_zp = 2>}";
    let layer = format!(
        "%r = tosa.fully_connected %x, %w, %b {info} : (tensor<1x3xi8>, tensor<2x3xi8>, tensor<2xi32>) -> tensor<1x2xi32>"
    );
    let body = constant("w", "[[3, 2, 1], [4, 5, 6]]", "2x3xi8") + &constant("b", "[10, 20]", "2xi32") + &layer;
    let source = of_x("1x3xi8", "1x2xi32", &body);
    assert_gives(&source, &["dense<[[2, 3, 5]]> : tensor<1x3xi8>"], &["dense<[[7, 44]]> : tensor<1x2xi32>"]);
    assert_refused(&source.replace(info, ""), "'quantization_info' must be given for integers");
}

#[test]
fn an_old_rescale_reads_an_unsigned_type_as_unsigned() {
    let rescale = "%r = tosa.rescale %x {input_zp = 128 : i32, output_zp = 1 : i32, multiplier = array<i32: 1073741824>, \
        shift = array<i8: 31>, scale32 = true, double_round = false, per_channel = false} \
        : (tensor<2xui8>) -> tensor<2xi8>";
    assert_gives(
        &of_x("2xui8", "2xi8", rescale),
        &["dense<[0, 228]> : tensor<2xui8>"],
        &["dense<[-63, 51]> : tensor<2xi8>"],
    );
}

#[test]
fn an_old_pad_fills_with_its_zero_point() {
    let pad = "%r = tosa.pad %x, %p {quantization_info = #tosa.pad_quant<input_zp = -5>} \
        : (tensor<1xi8>, tensor<1x2xi32>) -> tensor<4xi8>";
    let source = of_x("1xi8", "4xi8", &(constant("p", "[[1, 2]]", "1x2xi32") + pad));
    assert_gives(&source, &["dense<9> : tensor<1xi8>"], &["dense<[-5, 9, -5, -5]> : tensor<4xi8>"]);
}

#[test]
fn a_cond_if_whose_inputs_were_not_printed_is_verified_and_not_run() {
    let branch = "{\n%0 = tosa.abs %arg2 : (tensor<2xf32>) -> tensor<2xf32>\ntosa.yield %0 : tensor<2xf32>\n}";
    let source = of_x("i1", "2xf32", &format!("%r = tosa.cond_if %x -> (tensor<2xf32>) {branch} else {branch}"));
    assert_eq!(crease(&["check"], &source).status, Some(0));
    assert_stops(&source, &["dense<true> : tensor<i1>"], 1, "leaves out its inputs");
    assert_refused(
        &source.replace("tosa.yield %0 : tensor<2xf32>", "tosa.yield %x : tensor<i1>"),
        "'then_graph' gives",
    );
    assert_refused(&source.replace("%arg2", "%typo"), "%typo is not defined");
}

#[test]
fn what_a_rule_makes_of_old_ops_is_printed_in_their_syntax() {
    let transposes = "%t = tosa.transpose %x, %p : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<3x4x2xf32>
        %r = tosa.transpose %t, %p : (tensor<3x4x2xf32>, tensor<3xi32>) -> tensor<4x2x3xf32>";
    let merged = states(&of_x("2x3x4xf32", "4x2x3xf32", &(constant("p", "[1, 2, 0]", "3xi32") + transposes)));
    let last = merged.last().unwrap();
    assert!(
        last.contains("<{value = dense<[2, 0, 1]> : tensor<3xi32>}>") && last.contains("tosa.transpose %arg0, %0"),
        "{last}"
    );

    let slice = "%c = tosa.concat %x, %x {axis = 0 : i32} : (tensor<3xf32>, tensor<3xf32>) -> tensor<6xf32>
        %r = tosa.slice %c {start = array<i64: 4>, size = array<i64: 2>} : (tensor<6xf32>) -> tensor<2xf32>";
    let sliced = states(&of_x("3xf32", "2xf32", slice));
    assert!(sliced.last().unwrap().contains("tosa.slice %arg0 {size = array<i64: 2>, start = array<i64: 1>}"));
    assert!(sliced.iter().all(|state| !state.contains("const_shape")), "{sliced:?}");

    let clamps = "%c = tosa.clamp %x {min_int = -9, max_int = 5, min_fp = 0.0 : f32, max_fp = 0.0 : f32} \
        : (tensor<2xi8>) -> tensor<2xi8>
        %r = tosa.clamp %c {min_int = 0, max_int = 999, min_fp = 0.0 : f32, max_fp = 0.0 : f32} \
        : (tensor<2xi8>) -> tensor<2xi8>";
    let last = states(&of_x("2xi8", "2xi8", clamps)).pop().unwrap();
    assert!(last.contains("tosa.clamp %arg0 {max_fp = 0.000000e+00 : f32, max_int = 5 : i64,"), "{last}");
    assert!(last.contains("min_int = 0 : i64}"), "{last}");
}

#[test]
fn a_commit_of_trunk_gets_clauses_only_if_its_text_has_them() {
    let folded = |axis: &str| {
        let argmax = format!("%r = tosa.argmax %x {axis} : (tensor<1xf32>) -> tensor<i32>");
        let source = of_x("1xf32", "i32", &format!("%m = memref.alloc() alignment = 8 : memref<f32>\n{argmax}"));
        states(&source).pop().unwrap()
    };
    assert!(folded("axis(0)").contains("tosa.const  values(dense<0> : tensor<i32>)"));
    assert!(folded("{axis = 0 : i32}").contains("\"tosa.const\"() <{values = dense<0> : tensor<i32>}>"));
}

#[test]
fn todays_spelling_is_given_only_where_the_old_one_is_what_is_wrong() {
    let reshape = "%r = tosa.reshape %x {new_shape = array<i64: 2>} : (tensor<2xi8>) -> tensor<2xi8>";
    let advice = "the shape is a second operand, made by 'tosa.const_shape'";
    let strict = crease(&["opt"], of_x("2xi8", "2xi8", reshape)).stderr;
    assert!(strict.contains("MLIR 19 or 20") && strict.contains(advice), "{strict}");
    let of_today = constant("c", "1", "i8").replace("value", "values");
    assert_refused(&of_x("2xi8", "2xi8", &(of_today + reshape)), advice);
    assert_refused(&of_x("2xi8", "2xi8", &reshape.replace("i64: 2", "i64: 3")), "the shape is (3)");
}
