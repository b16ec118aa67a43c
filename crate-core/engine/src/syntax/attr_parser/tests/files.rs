//! Aliases and resources.

use super::{parse, parse_with, parser};
use crate::syntax::AttrPrinter;
use crate::syntax::attr_printer::{AliasPlace, LocationOf};

/// Prints in two passes, as the op printer does.
fn with_aliases(body: &dyn Fn(&mut AttrPrinter)) -> AttrPrinter {
    let mut printer = AttrPrinter::default();
    printer.start_collecting_aliases();
    body(&mut printer);
    if printer.assign_aliases() {
        printer.out.clear();
        printer.alias_definitions(AliasPlace::BeforeModule);
        body(&mut printer);
        printer.alias_definitions(AliasPlace::AfterModule);
    }
    printer
}

#[test]
fn aliases_are_ordered_by_depth_then_name() {
    let attr = parse("[distinct[5]<>, distinct[6]<affine_map<() -> (1)>>, affine_set<() : ()>, affine_map<() -> (2)>]");
    let attr = attr.unwrap();
    let expected = "#map = affine_map<() -> (1)>
#map1 = affine_map<() -> (2)>
#set = affine_set<() : (0 == 0)>
#distinct = distinct[0]<#map>
[distinct[1]<>, #distinct, #set, #map1]";
    assert_eq!(with_aliases(&|p| _ = p.attr(attr)).out, expected);
}

#[test]
fn only_locations_of_ops_are_deferred() {
    let op = parse(r#"loc(fused["a", "b"])"#).unwrap();
    let argument = parse(r#"loc("b")"#).unwrap();
    let printer = with_aliases(&|p| {
        _ = p.trailing_location(op, LocationOf::Op).trailing_location(argument, LocationOf::Argument).text("\n")
    });
    let expected = r#"#loc1 = loc("b")
loc(#loc2)loc("b")
#loc = loc("a")
#loc2 = loc(fused[#loc, #loc1])
"#;
    assert_eq!(printer.out, expected);
}

#[test]
fn aliases_cannot_get_around_the_limits() {
    for (levels, uses) in [(300, 1), (30, 2)] {
        let define = |level| format!("#a{} = [{}]\n", level + 1, vec![format!("#a{level}"); uses].join(", "));
        let text = format!("#a0 = 1\n{}#a{levels}", (0..levels).map(define).collect::<String>());
        assert_eq!(parse(&text).unwrap_err().code, "limit");
    }
}

#[test]
fn used_and_external_resources_are_written_back() {
    let mut parser = parser(
        r#"dense_resource<b> : tensor<1xi8>
        {-# external_resources: {mlir_reproducer: {pipeline: "any(cse)", verify_each: true}, empty: {}},
            dialect_resources: {builtin: {a: "0x0100000001", b: "0x04000000ab"}} #-}"#,
    );
    let attr = parse_with(&mut parser).unwrap();
    let reproducer = parser.resources.clone().take_external("mlir_reproducer");
    assert_eq!(reproducer[0], ("pipeline".into(), crate::syntax::Resource::String(b"any(cse)".into())));
    let mut printer = with_aliases(&|p| _ = p.attr(attr));
    printer.resources(&parser.resources);
    let expected = r#"dense_resource<b> : tensor<1xi8>
{-#
  dialect_resources: {
    builtin: {
      b: "0x04000000AB"
    }
  },
  external_resources: {
    mlir_reproducer: {
      pipeline: "any(cse)",
      verify_each: true
    }
  }
#-}
"#;
    assert_eq!(printer.out, expected);
}
