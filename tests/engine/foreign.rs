//! Ops of dialects that Crease does not know, in custom syntax.

use crease_core::api::{self, CheckReport, Settings, Verdict};

use crate::support::{ask, crease, listing, served, settings};

fn check(source: &str) -> CheckReport {
    api::check(source, &Settings::default()).unwrap()
}

fn first_error(source: &str) -> (u32, String) {
    let report = check(source);
    assert_eq!(report.verdict, Verdict::InvalidInput);
    (report.diagnostics[0].place.line, report.diagnostics[0].message.clone())
}

fn in_function(body: &str) -> String {
    format!("func.func @f(%a: i32, %n: index) {{\n{body}\n  return\n}}\n")
}

#[test]
fn known_ops_fold_around_and_inside_an_unknown_one() {
    let source = in_function(
        "  %zero = arith.constant 0 : i32
  %same = arith.addi %a, %zero : i32
  %r:2 = shop.repeat times(%n) with(%i = %same)
      {unroll, tag = \"}\"} : i32 {
    %next = arith.muli %i, %zero : i32
    yield %next, %i : i32, i32
  } otherwise {
    shop.log %i, %a {%n}
  }
  %dead = arith.addi %r#1, %a : i32",
    );
    let expected = "module {
  func.func @f(%a: i32, %n: index) {
    %zero = arith.constant 0 : i32
    %r:2 = shop.repeat times(%n) with(%i = %a) {unroll, tag = \"}\"} : i32 {
      shop.yield %zero, %i : i32, i32
    } otherwise {
      shop.log %i, %a {%n}
    }
    return
  }
}
";
    assert_eq!(listing(&source, "canonicalize"), expected);
    assert_eq!((check(&source).ops, check(&source).unchecked_ops), (10, 3));
}

#[test]
fn an_unknown_op_is_neither_erased_nor_merged() {
    let source = in_function("  %x = shop.roll %a : i32\n  %y = shop.roll %a : i32");
    assert_eq!(listing(&source, "canonicalize,cse").matches("shop.roll").count(), 2);
}

#[test]
fn a_known_op_inside_is_still_verified() {
    assert_eq!(first_error(&in_function("  shop.once {\n    %x = arith.addf %a, %a : i32\n  }")).0, 3);
    let (line, message) = first_error("shop.func @g(%x: i32, %y: f32) {\n  %z = arith.addi %x, %y : i32\n  return\n}");
    assert_eq!((line, &*message), (2, "%y has type f32, but is used here as i32"));
}

#[test]
fn a_known_op_is_not_faulted_for_what_an_unknown_one_hides() {
    for source in [
        "shop.func @g(%x: i32) -> i32 {\n  func.return %x : i32\n}",
        "shop.module @m {\n  func.func private @g()\n  shop.func @h() {\n    func.call @elsewhere() : () -> ()\n  }\n}",
        "shop.func private @declared(%x: i32)\nfunc.func @f(%x: f32) {\n  shop.stop\n}",
        "func.func @f(%t: !shop.box<1,2>) -> !shop.box<1, 2> {\n  return %t : !shop.box<1,2>\n}",
        "func.func @f() {\n  shop.jump ^next\n^next:\n  shop.tile (%u) <- (%v)\n  return\n}",
    ] {
        assert_eq!(check(source).diagnostics, [], "{source}");
    }
}

#[test]
fn a_value_from_a_later_block_stays_alive() {
    let source = "func.func @f(%a: i32) {
  cf.br ^second
^first:
  shop.log %x
  return
^second:
  %x = arith.muli %a, %a : i32
  shop.jump ^first
}";
    let after = listing(source, "canonicalize");
    assert!(after.contains("%x = arith.muli") && after.contains("shop.log %x"), "{after}");
}

#[test]
fn the_printed_text_reads_back_with_its_aliases() {
    let source = "#swap = affine_map<(i, j) -> (j, i)>\n!box = tensor<2xf32>\n".to_string()
        + &in_function("  %x = shop.turn %a by #swap : !box loc(#there)")
        + "#there = loc(\"a.py\":1:2)";
    let text = ask!(served(&source, settings("")).0, Text { state: 0 });
    assert!(text.starts_with("#map = affine_map<(d0, d1) -> (d1, d0)>"), "{text}");
    assert!(text.contains("%0 = shop.turn %arg0 by #map : tensor<2xf32>\n"), "{text}");
    assert_eq!(ask!(served(&text, settings("")).0, Text { state: 0 }), text);
}

#[test]
fn a_misspelt_op_of_a_known_dialect_is_an_error() {
    let (line, message) = first_error(&in_function("  %x = arith.mulli %a, %a : i32"));
    assert_eq!((line, &*message), (2, "the arith dialect has no op 'arith.mulli'; did you mean 'arith.muli'?"));
}

#[test]
fn an_unclosed_bracket_is_an_error() {
    assert_eq!(first_error(&in_function("  shop.log(%a")).1, "expected ')', found '}'");
}

#[test]
fn opt_stays_strict() {
    assert_eq!(crease(&["opt", "--allow-unregistered-dialect"], in_function("  shop.log %a")).status, Some(1));
}

#[test]
fn an_unknown_op_may_be_the_scope_that_makes_a_value_a_symbol() {
    let source = in_function(
        "  %m = memref.alloc() : memref<9xi32>
  affine.for %i = 0 to %n {
    shop.scope {
      %next = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%i]
      affine.store %a, %m[symbol(%i)] : memref<9xi32>
    }
  }",
    );
    assert_eq!(check(&source).verdict, Verdict::Ok);
    assert_eq!(first_error(&source.replace("shop.scope", "memref.alloca_scope")).0, 5);
}

#[test]
fn the_conversions_of_earlier_releases_are_read_and_upgraded() {
    let with_ops = |ops: &str| format!("func.func @f(%m: memref<?xi8, 1>) {{\n{ops}\n  return\n}}\n");
    let older = with_ops(
        "%t = bufferization.to_tensor %m restrict : memref<?xi8, 1>
         %a = bufferization.to_memref %t read_only : memref<?xi8>
         %b = bufferization.to_memref %t : tensor<?xi8> to memref<?xi8>",
    );
    let today = with_ops(
        "%t = bufferization.to_tensor %m restrict : memref<?xi8, 1> to tensor<?xi8>
         %a = bufferization.to_buffer %t read_only : tensor<?xi8> to memref<?xi8>
         %b = bufferization.to_buffer %t : tensor<?xi8> to memref<?xi8>",
    );
    let report = check(&older);
    assert_eq!((report.unchecked_ops, report.diagnostics[0].code.as_str()), (0, "release"));
    let upgraded = crease(&["opt", "--bufferization-upgrade-syntax"], &older);
    assert_eq!((upgraded.status, upgraded.stdout), (Some(0), crease(&["opt"], &today).stdout));
}
