//! What is inferred of a result, and why.

use crease_engine::infer::{Missing, components};
use crease_engine::syntax::ParseOptions;

use super::parsed;

/// What is inferred of one result, as text.
struct Inferred {
    shown: String,
    sizes: Option<Vec<i64>>,
    ty: Result<String, Missing>,
    reasons: Vec<String>,
}

/// The first result of `op`, in a function with these arguments.
fn infer(arguments: &str, op: &str) -> Option<Inferred> {
    let source = format!("func.func @f({arguments}) {{\n  %r = {op}\n  return\n}}");
    let ir = parsed(&source, ParseOptions::default());
    let op = ir.pre_order(ir.root).into_iter().find(|&op| ir.result_count(op) > 0).unwrap();
    let first = components(&ir, op)?.unwrap().remove(0);
    let ty = first.to_type().map(|ty| ty.to_string());
    Some(Inferred { shown: first.to_string(), sizes: first.sizes(), ty, reasons: first.reasons(&ir, op) })
}

fn inferred_type(arguments: &str, op: &str) -> String {
    infer(arguments, op).unwrap().ty.unwrap()
}

#[test]
fn a_cast_has_a_shape_but_no_type() {
    let cast = infer("%a: tensor<2x3xf32>", "tosa.cast %a : (tensor<2x3xf32>) -> tensor<*xi8>").unwrap();
    assert_eq!(cast.sizes, Some(vec![2, 3]));
    assert_eq!(cast.shown, "tensor<2x3x_>");
    assert_eq!(cast.ty.unwrap_err().to_string(), "the element type is missing");
}

#[test]
fn an_unranked_input_leaves_the_rank_missing() {
    let missing = |op| infer("%a: tensor<*xf32>", op).unwrap().ty.unwrap_err();
    assert_eq!(missing("tosa.exp %a : (tensor<*xf32>) -> tensor<2xf32>"), Missing::Rank);
    assert_eq!(missing("tosa.cast %a : (tensor<*xf32>) -> tensor<2xi8>"), Missing::RankAndElementType);
}

#[test]
fn a_transpose_says_where_each_part_came_from() {
    let op = "tosa.transpose %a {perms = array<i32: 1, 0>} : (tensor<?x3xf16>) -> tensor<*xf16>";
    let expected = [
        "Dimension 0 is 3: it is dimension 1 of 'input1'.",
        "Dimension 1 is unknown: it is dimension 0 of 'input1'.",
        "The element type is f16: the op keeps that of its input.",
    ];
    assert_eq!(infer("%a: tensor<?x3xf16>", op).unwrap().reasons, expected);
    assert_eq!(inferred_type("%a: tensor<?x3xf16>", op), "tensor<3x?xf16>");
}

#[test]
fn element_types_follow_the_specification() {
    let comparison = "tosa.greater %a, %b : (tensor<?xf32>, tensor<4xf32>) -> tensor<*xi1>";
    assert_eq!(inferred_type("%a: tensor<?xf32>, %b: tensor<4xf32>", comparison), "tensor<4xi1>");
    let product = |element: &str| {
        let matrix = format!("tensor<1x2x2x{element}>");
        let zp = format!("tensor<1x{element}>");
        let op = format!("tosa.matmul %a, %a, %zp, %zp : ({matrix}, {matrix}, {zp}, {zp}) -> tensor<*xf32>");
        infer(&format!("%a: {matrix}, %zp: {zp}"), &op).unwrap().shown
    };
    let expected = ["tensor<1x2x2xi32>", "tensor<1x2x2xi48>", "tensor<1x2x2xf32>", "tensor<1x2x2x_>"];
    assert_eq!(["i8", "i16", "bf16", "f16"].map(product), expected);
}

#[test]
fn other_ops_give_a_whole_type_or_nothing() {
    assert_eq!(inferred_type("%a: vector<2xi8>", "arith.cmpi eq, %a, %a : vector<2xi8>"), "vector<2xi1>");
    assert!(infer("%a: i8", "arith.extsi %a : i8 to i32").is_none());
}
