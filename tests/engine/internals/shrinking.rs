//! The loop that shrinks any module while a predicate holds.

use std::collections::HashSet;

use crease_engine::reduce::{Shrunk, shrink};

use super::register_dialects;

/// Shrinks while the text has all the words.
fn keeping(text: &str, words: &[&str]) -> Shrunk {
    register_dialects();
    let mut asked = HashSet::new();
    let mut is_kept = |text: &str| {
        assert!(asked.insert(text.to_string()), "asked twice about {text}");
        Ok(words.iter().all(|word| text.contains(word)))
    };
    shrink(text, 1000, &mut is_kept).unwrap()
}

fn unknown_chain(length: usize) -> String {
    let link = |index| format!("%{} = \"my.step{index}\"(%{index}, %0) : (!my.t, !my.t) -> !my.t\n", index + 1);
    let links: String = (0..length).map(link).collect();
    format!(
        r#""builtin.module"() ({{
"my.func"() <{{function_type = (!my.t) -> !my.t, sym_name = "f", tied = [-1]}}> ({{
^bb0(%0: !my.t):
{links}"my.return"(%{length}) : (!my.t) -> ()
}}) : () -> ()
}}) : () -> ()"#
    )
}

#[test]
fn an_unknown_function_shrinks_in_few_tries() {
    let shrunk = keeping(&unknown_chain(1000), &["step617\"", "my.return"]);
    assert_eq!((shrunk.ops_before, shrunk.ops, shrunk.is_finished), (1003, 4, true), "{}", shrunk.text);
    assert!(shrunk.text.contains("function_type = () -> (), sym_name"), "{}", shrunk.text);
    assert!(shrunk.tries < 50, "{}", shrunk.tries);
}

#[test]
fn what_another_release_wrote_stays_as_it_is() {
    let kept = [
        "\"arith.addi\"(%a, %a) <{carry = #arith.novel<x>}>",
        "\"arith.novel\"",
        "#arith.overflow<nsw,nuw>",
        "!llvm.ptr<i8>",
        "#my.layout<affine_map<(d0) -> (d0)>>",
    ];
    let text = r#"#map = affine_map<(d0) -> (d0)>
"func.func"() <{function_type = (i32) -> i32, sym_name = "f"}> ({
^bb0(%a: i32):
  %0 = "arith.addi"(%a, %a) <{carry = #arith.novel<x>}> : (i32, i32) -> i32
  %1 = "arith.muli"(%0, %a) : (i32, i32) -> i32
  %2 = "arith.novel"(%1) <{flags = #arith.overflow<nsw,nuw>, layout = #my.layout<#map>}> : (i32) -> !llvm.ptr<i8>
  "func.return"(%1) : (i32) -> ()
}) : () -> ()"#;
    let shrunk = keeping(text, &kept);
    assert_eq!(shrunk.ops, 5, "{}", shrunk.text);
    assert!(!shrunk.text.contains("overflowFlags") && shrunk.text.contains("\"func.return\""), "{}", shrunk.text);
}

#[test]
fn ops_go_from_a_region_that_must_stay_and_from_a_function_that_is_called() {
    let text = r#"
func.func private @callee(%a: i32) -> i32 {
  %0 = arith.muli %a, %a : i32
  %1 = arith.xori %0, %a : i32
  %2 = arith.muli %1, %0 : i32
  return %2 : i32
}
func.func @caller(%a: i32) -> i32 {
  %0 = "my.isolated"(%a) ({
  ^bb0(%b: i32):
    %1 = arith.muli %b, %b : i32
    %2 = func.call @callee(%1) : (i32) -> i32
    %3 = arith.muli %2, %1 : i32
    "my.yield"(%3) : (i32) -> ()
  }) : (i32) -> i32
  return %0 : i32
}"#;
    let shrunk = keeping(text, &["xori", "call @callee", "my.isolated", "my.yield"]);
    assert!(!shrunk.text.contains("muli"), "{}", shrunk.text);
}

#[test]
fn the_limit_and_an_error_end_the_search() {
    register_dialects();
    let shrunk = shrink(&unknown_chain(100), 3, &mut |_| Ok(false)).unwrap();
    assert_eq!((shrunk.tries, shrunk.is_finished, shrunk.text), (3, false, unknown_chain(100)));
    let stopped = shrink(&unknown_chain(100), 3, &mut |_| Err("interrupted".into()));
    assert_eq!(stopped.err().as_deref(), Some("interrupted"));
}

#[test]
fn a_region_that_custom_syntax_hides_does_not_keep_the_reducer_going() {
    let source = "func.func @f(%a: tensor<4xi8>, %b: tensor<4xi32>) -> tensor<4xi32> {
  %r = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%a : tensor<4xi8>) outs(%b : tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}";
    let shrunk = keeping(source, &["linalg.copy"]);
    assert!(shrunk.is_finished && shrunk.tries < 20, "{}", shrunk.text);
}
