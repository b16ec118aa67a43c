//! One view of `func.func`, `llvm.func` and unknown function ops.

use crease_engine::define::Function;
use crease_engine::ir::{Ir, Op};
use crease_engine::syntax::ParseOptions;

use super::parsed;

/// The IR, and the first op in its module.
fn first_op(source: &str) -> (Ir, Op) {
    let options = ParseOptions { is_lenient: true, allows_unregistered: true, ..ParseOptions::default() };
    let ir = parsed(source, options);
    let op = ir.children(ir.root).next().unwrap();
    (ir, op)
}

const FUNC: &str = "func.func @f(%a: i32, %b: i64 {shop.tag}) -> i32 { return %a : i32 }";
const LLVM: &str = "llvm.func @f(%a: i32, %b: i64 {llvm.noundef}, ...) -> i32 { llvm.return %a : i32 }";
const WITH_ATTRIBUTE: &str = r#""shop.routine"() ({
^entry(%a: i32, %b: i64):
  "shop.return"(%a) : (i32) -> ()
}) {function_type = (i32, i64) -> i32, arg_attrs = [{}, {shop.tag}]} : () -> ()"#;
const WITH_PROPERTY: &str = r#""shop.func"() <{function_type = (i32, i64) -> i32, arg_attrs = [{}, {shop.tag}]}> ({
^entry(%a: i32, %b: i64):
  "shop.return"(%a) : (i32) -> ()
}) : () -> ()"#;
const AS_TEXT: &str = "util.func @f(%a: i32, %b: i64) -> i32 {\n  util.return %a : i32\n}";

fn without_last_argument(ir: &mut Ir, function: Function) {
    let body = function.body(ir).unwrap();
    ir.set_args(body, ir.args(body)[..1].into());
    function.update_signature(ir);
}

#[test]
fn functions_of_all_kinds_have_a_signature_and_a_body() {
    for source in [FUNC, LLVM, WITH_ATTRIBUTE, WITH_PROPERTY] {
        let (ir, op) = first_op(source);
        let function = Function::of(&ir, op).unwrap();
        let signature = function.signature(&ir).unwrap();
        assert_eq!(crease_engine::problem::listed(signature.inputs), "(i32, i64)", "{source}");
        assert!(matches!(signature.results, [result] if result.is_i(32)), "{source}");
        assert_eq!(signature.is_variadic, source == LLVM);
        assert_eq!(ir.arg_count(function.body(&ir).unwrap()), 2);
        assert_eq!(Function::runnable(&ir, op).is_some(), source == FUNC || source == LLVM);
    }
}

#[test]
fn a_function_that_is_kept_as_text_can_be_run_but_not_retyped() {
    let (mut ir, op) = first_op(AS_TEXT);
    let function = Function::of(&ir, op).unwrap();
    assert_eq!(function.signature(&ir).unwrap().inputs.len(), 2);
    assert!(function.ty(&ir).is_unknown() && Function::runnable(&ir, op).is_some());
    let attrs = ir.attrs(op);
    function.update_signature(&mut ir);
    assert!(ir.attrs(op) == attrs);
}

#[test]
fn a_declaration_has_no_body_and_other_ops_are_no_functions() {
    let (ir, op) = first_op("func.func private @f(i32)");
    assert!(Function::of(&ir, op).unwrap().body(&ir).is_none());
    for source in ["memref.global @g : memref<i32>", r#""shop.loop"() ({}) : () -> ()"#] {
        let (ir, op) = first_op(source);
        assert!(Function::of(&ir, op).is_none(), "{source}");
    }
}

#[test]
fn a_signature_follows_the_arguments_and_drops_their_attributes() {
    let builtin = "(i32) -> i32";
    let cases =
        [(FUNC, builtin), (LLVM, "!llvm.func<i32 (i32, ...)>"), (WITH_ATTRIBUTE, builtin), (WITH_PROPERTY, builtin)];
    for (source, expected) in cases {
        let (mut ir, op) = first_op(source);
        let function = Function::of(&ir, op).unwrap();
        function.update_signature(&mut ir);
        assert!(ir.attrs(op).to_string().contains("arg_attrs"), "{source}");
        without_last_argument(&mut ir, function);
        assert_eq!(function.ty(&ir).to_string(), expected);
        assert!(!ir.attrs(op).to_string().contains("arg_attrs"), "{source}");
    }
}

#[test]
fn a_signature_follows_what_a_known_function_returns() {
    for (source, expected) in [(FUNC, "(i32, i64) -> ()"), (LLVM, "!llvm.func<void (i32, i64, ...)>")] {
        let (mut ir, op) = first_op(source);
        let function = Function::of(&ir, op).unwrap();
        ir.splice_operands(ir.terminator(ir.body(op)), 0..1, &[]);
        function.update_signature(&mut ir);
        assert_eq!(function.ty(&ir).to_string(), expected);
    }
}
