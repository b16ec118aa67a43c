//! A key that an op does not declare panics in a debug build.
#![cfg(debug_assertions)]

use crease_engine::ir::{Attr, Ir, Op};
use crease_engine::syntax::ParseOptions;

use super::parsed;

/// The IR, and its `linalg.pack`.
fn pack() -> (Ir, Op) {
    let source = "func.func @f(%a: tensor<7xf32>, %b: tensor<2x4xf32>, %pad: f32) {
        %p = linalg.pack %a padding_value(%pad : f32) inner_dims_pos = [0] inner_tiles = [4] into %b {shop.tag}
            : tensor<7xf32> -> tensor<2x4xf32>
        return
    }";
    let ir = parsed(source, ParseOptions::default());
    let op = ir.pre_order(ir.root).into_iter().find(|&op| ir.name(op) == "linalg.pack").unwrap();
    (ir, op)
}

#[test]
fn declared_keys_answer_and_a_probe_takes_any() {
    let (ir, op) = pack();
    assert!(ir.optional(op, "padding_value") == Some(ir.operand(op, 2)));
    assert_eq!(ir.ints(op, "inner_dims_pos"), [0]);
    assert!(ir.probe(op).flag("shop.tag"));
    assert!(ir.probe(op).optional("pading_value").is_none());
    assert!(ir.attr(Op::MISSING, "anything").is_none());
}

#[test]
#[should_panic(expected = "'linalg.pack' declares no operand 'pading_value'")]
fn a_misspelt_operand_panics() {
    let (ir, op) = pack();
    ir.optional(op, "pading_value");
}

#[test]
#[should_panic(expected = "'linalg.pack' declares no attribute 'inner_dim_pos'")]
fn a_misspelt_attribute_panics() {
    let (ir, op) = pack();
    ir.ints(op, "inner_dim_pos");
}

#[test]
#[should_panic(expected = "'linalg.pack' declares no attribute 'outer_dim_perm'")]
fn a_misspelt_attribute_of_a_draft_panics() {
    let (ir, op) = pack();
    ir.draft_of(op).attr("outer_dim_perm", Attr::i64s(&[0]));
}
