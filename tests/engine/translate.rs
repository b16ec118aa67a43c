//! LLVM IR, typed pointers, and the sizes that a hover shows.

use crease_core::api::Verdict;

use crate::support::{Ran, ask, crease, example, served, settings};

/// The body starts on line 2.
fn function(arguments: &str, body: &str) -> String {
    format!("llvm.func @f({arguments}) {{\n{body}\nllvm.return\n}}")
}

#[track_caller]
fn assert_refused(args: &[&str], source: &str, line: u32, words: &str) {
    let ran = crease(args, source);
    let first = ran.stderr.lines().find(|line| line.contains(": error: ")).unwrap_or_default();
    let is_there = first.split(':').nth(1) == Some(&line.to_string());
    assert!(ran.status == Some(1) && is_there && ran.stderr.contains(words), "{source}\n{}", ran.stderr);
    assert_eq!(ran.stdout, "");
}

#[test]
fn what_is_not_translated_is_refused_by_name() {
    for (body, words) in [
        ("%0 = arith.addi %a, %a : i32", "'arith.addi' is not of the llvm dialect"),
        ("\"acme.send\"(%a) : (i32) -> ()", "'acme.send'"),
        ("%0 = llvm.intr.coro.size : i32", "'llvm.intr.coro.size'"),
        ("llvm.call_intrinsic \"llvm.donothing\"() : () -> ()", "'llvm.call_intrinsic'"),
        (
            "llvm.store %a, %p {access_groups = [#llvm.access_group<id = distinct[0]<>>]} : i32, !llvm.ptr",
            "'access_groups'",
        ),
        ("%0 = llvm.add %a, %a {nvvm.mark} : i32", "'nvvm.mark'"),
        ("%0 = llvm.bitcast %a : i32 to f64", "a bitcast needs numbers of one size"),
    ] {
        assert_refused(&["translate"], &function("%a: i32, %p: !llvm.ptr", body), 2, words);
    }
    for (source, words) in [
        ("llvm.func @f() attributes {passthrough = [\"sanitize_type\"]}", "\"sanitize_type\""),
        ("llvm.func @f() attributes {arm_streaming}", "'arm_streaming'"),
        ("llvm.func @f(i32 {llvm.range = #llvm.constant_range<i32, 0, 4>})", "'llvm.range'"),
        ("llvm.func @f() { llvm.return ^dead(%i: index): llvm.return }", "LLVM IR has no index"),
        ("module { module {} }", "'builtin.module'"),
        ("llvm.mlir.global @g(dense<1> : tensor<4000000000xi8>) : !llvm.array<4000000000 x i8>", "64 MiB"),
    ] {
        assert_refused(&["translate"], source, 1, words);
    }
}

#[test]
fn a_getelementptr_is_blamed_for_the_type_that_it_claims() {
    let (typed, space) = (example("50-gep-typed-pointer"), example("51-gep-address-space"));
    for words in ["array<«5» x i16>", "array<«3» x i16>", "16 bytes", "12 bytes", "'llvm.bitcast'"] {
        assert_refused(&["check"], &typed, 3, words);
    }
    assert_refused(&["opt"], &typed, 1, "a typed pointer is the syntax of an older MLIR");
    assert_refused(&["check", "--behavior=fixed"], &space, 2, "addrspacecast");
    assert_refused(&["translate"], &space, 2, "addrspacecast");
    let ran = crease(&["translate"], example("52-gep-opaque-pointer"));
    assert!(ran.stdout.contains("  %2 = getelementptr { i32, [5 x i16] }, ptr %0, i32 1\n"), "{}", ran.stderr);
}

#[test]
fn ops_must_agree_with_the_pointee() {
    for (body, words) in [
        ("%0 = llvm.load %p : !llvm.ptr<f32> -> i32", "a pointer to «i32», but has one to «f32»"),
        ("llvm.store %a, %p : i32, !llvm.ptr<f32>", "a pointer to «i32»"),
        ("llvm.store %a, %p : !llvm.ptr<f32>", "%a has type i32"),
        ("%0 = llvm.atomicrmw add %p, %a monotonic : !llvm.ptr<f32>, i32", "a pointer to «i32»"),
        ("%0 = llvm.alloca %a x i8 : (i32) -> !llvm.ptr<i16>", "a pointer to «i8»"),
        ("%0 = llvm.mlir.addressof @f : !llvm.ptr<i8>", "has one to «i8»"),
        ("llvm.call %p(%a) : !llvm.ptr<f32>, (i32) -> ()", "f32 is not an !llvm.func type"),
        ("%0 = llvm.getelementptr %p[%a] : (!llvm.ptr<f32>, i32) -> !llvm.ptr<f32, 3>", "'llvm.addrspacecast'"),
        ("%0 = llvm.getelementptr %p[%a, 1] : (!llvm.ptr<f32>, i32) -> !llvm.ptr<f32>", "has no members"),
    ] {
        assert_refused(&["check"], &function("%a: i32, %p: !llvm.ptr<f32>", body), 2, words);
    }
}

const TYPED: &str = r#"!node = !llvm.struct<"node", (i32, ptr<struct<"node">>)>
llvm.func @printf(!llvm.ptr<i8>, ...) -> i32
llvm.func @f(%list: !llvm.ptr<!node> {llvm.byval}, %next: !llvm.ptr<func<i32 (i32)>>, %v: !llvm.vec<2 x ptr<f32, 1>>) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %no = llvm.mlir.constant(false) : i1
  %link = llvm.getelementptr %list[%one, %one] : (!llvm.ptr<!node>, i32, i32) -> !llvm.ptr<ptr<!node>>
  %head = llvm.getelementptr inbounds %list[0, 0] : (!llvm.ptr<!node>) -> !llvm.ptr<i32>
  %null = llvm.mlir.null : !llvm.ptr<!node>
  llvm.store %null, %link : !llvm.ptr<ptr<!node>>
  %old = llvm.load volatile %head : !llvm.ptr<i32>
  %new = llvm.call %next(%old) : (i32) -> i32
  %sum = llvm.atomicrmw add %head, %new monotonic : i32
  %pair = llvm.cmpxchg %head, %old, %sum acq_rel monotonic : i32
  %seen = llvm.extractvalue %pair[0 : i32] : !llvm.struct<(i32, i1)>
  %again = llvm.insertvalue %seen, %pair[0 : i32] : !llvm.struct<(i32, i1)>
  %swapped = llvm.shufflevector %v, %v [1 : i32, 0 : i32] : !llvm.vec<2 x ptr<f32, 1>>, !llvm.vec<2 x ptr<f32, 1>>
  %bytes = llvm.bitcast %head : !llvm.ptr<i32> to !llvm.ptr<i8>
  "llvm.intr.memcpy"(%bytes, %bytes, %one, %no) : (!llvm.ptr<i8>, !llvm.ptr<i8>, i32, i1) -> ()
  %count = llvm.call @printf(%bytes, %seen) : (!llvm.ptr<i8>, i32) -> i32
  llvm.return
}"#;

#[test]
fn typed_pointers_are_upgraded_step_by_step_to_ir_that_translates_alike() {
    let (_, run) = served(TYPED, settings("llvm-opaque-pointers"));
    assert!(run.report.verdict == Verdict::Ok && run.report.breaks.is_empty(), "{:?}", run.report);
    assert_eq!((run.report.steps, run.report.diagnostics[0].code.as_str()), (8, "older-syntax"));
    assert_eq!(run.command_omits, ["the pass llvm-opaque-pointers"]);
    let Ran { stdout: upgraded, stderr, .. } = crease(&["opt", "--llvm-opaque-pointers"], TYPED);
    assert_eq!(stderr, "");
    assert_eq!(crease(&["opt", "--llvm-opaque-pointers", "--behavior=fixed"], TYPED).stdout, upgraded);
    assert!(upgraded.contains(r#"{llvm.byval = !llvm.struct<"node", (i32, ptr)>}"#) && !upgraded.contains("bitcast"));
    assert_eq!(crease(&["opt"], &upgraded).stdout, upgraded);
    let translated = crease(&["translate"], TYPED).stdout;
    assert!(translated.contains("call i32 (ptr, ...) @printf(ptr %5, i32 %10)"), "{translated}");
    assert_eq!(crease(&["translate"], &upgraded).stdout, translated);
}

#[test]
fn a_hover_shows_sizes_and_offsets() {
    let body =
        "%at = llvm.getelementptr %p[%i, 1, 2] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8, array<3 x i64>)>";
    let hover = |layout: &str, word: &str| {
        let source = format!("module {layout} {{ {} }}", function("%p: !llvm.ptr, %i: i32", body));
        let offset = source.find(word).unwrap() as u32 + 1;
        ask!(served(&source, settings("")).0, Symbol { offset }).unwrap().summary
    };
    assert!(hover("", "getelementptr").contains("Byte offset from the base: 20 + 28 × index 0."));
    assert!(hover("", "%at").contains("Points to i64, 8 bytes."));
    assert_eq!(
        hover("attributes {llvm.data_layout = \"i64:64\"}", "array<3"),
        "Takes 32 bytes, aligned to 8.\nField 0 at offset 0: i8, 1 byte, then 7 bytes of padding\n\
         Field 1 at offset 8: !llvm.array<3 x i64>, 24 bytes\nBy the module's llvm.data_layout."
    );
}

#[test]
fn the_hints_of_another_release_are_translated_and_its_other_attributes_refused() {
    let source = "llvm.mlir.global internal thread_local(initialexec) @count(0 : i32) : i32
    llvm.func @f(%p: !llvm.ptr) -> f64 attributes {cold} {
      %0 = llvm.load %p noundef <alignment = 2> : !llvm.ptr -> f32
      %1 = llvm.fpext %0 fastmath<nnan> : f32 to f64
      llvm.return %1 : f64
    }";
    let ran = crease(&["translate"], source);
    for words in ["internal thread_local(initialexec) global", "(ptr %0) cold {", "align 2, !noundef !{}", "fpext nnan"]
    {
        assert!(ran.stdout.contains(words), "{words}\n{}{}", ran.stdout, ran.stderr);
    }
    let ranged = function("%p: !llvm.ptr", "%0 = llvm.load %p range<i32, 0, 4> : !llvm.ptr -> i32");
    assert_refused(&["translate"], &ranged, 2, "the attribute 'range' of 'llvm.load'");

    // To MLIR 22 it is a discardable attribute.
    assert!(!crease(&["translate"], "llvm.func @f() attributes {cold}").stdout.contains("cold"));
}

#[test]
fn an_error_within_a_function_is_not_taken_for_another_release_s_function() {
    assert_refused(&["check"], &function("%a: i32", "%0 = llvm.add %a : i32"), 2, "expected ','");
}
