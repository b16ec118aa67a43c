//! The library functions that a program may declare: what they give and print, at each level of lowering.

use crease_core::api::Verdict;

use crate::run::{assert_gives, assert_stops, run};
use crate::support::{explained, log};

fn verdict(before: &str, after: &str) -> Verdict {
    let [before, after] = [before, after].map(|ops| format!("module {{\n{ops}\n}}"));
    explained(&log(&[("Before Lower (lower)", &before), ("After Lower (lower)", &after)])).verdict
}

/// Without the notes on what globals hold.
fn printed(source: &str) -> String {
    let ran = run(source, &[]);
    assert_eq!(ran.status, Some(0), "{}", ran.stderr);
    ran.stdout.split_inclusive('\n').filter(|line| !line.starts_with("//")).collect()
}

#[test]
fn libm_is_found_by_name_and_signature() {
    let call = |name: &str, ty: &str| {
        format!(
            "func.func private @{name}({ty}) -> {ty}
func.func @f(%a: {ty}) -> {ty} {{
  %r = call @{name}(%a) : ({ty}) -> {ty}
  return %r : {ty}
}}"
        )
    };
    assert_gives(&call("cbrt", "f64"), &["-27.0"], &["-3.000000e+00 : f64"]);
    assert_gives(&call("erff", "f32"), &["0.5"], &["0.520499885 : f32"]);
    assert_gives(
        &call("conjf", "complex<f32>"),
        &["[1.0 : f32, 2.0 : f32]"],
        &["[1.000000e+00 : f32, -2.000000e+00 : f32]"],
    );
    assert_ne!(run(&call("cbrt", "f32"), &["-27.0"]).stdout, "-3.000000e+00 : f32\n");
}

#[test]
fn a_complex_number_may_be_a_struct() {
    let source = "llvm.func @csqrt(!llvm.struct<(f64, f64)>) -> !llvm.struct<(f64, f64)>
llvm.func @f() -> f64 {
  %z = llvm.mlir.constant([-4.0, 0.0]) : !llvm.struct<(f64, f64)>
  %root = llvm.call @csqrt(%z) : (!llvm.struct<(f64, f64)>) -> !llvm.struct<(f64, f64)>
  %imaginary = llvm.extractvalue %root[1] : !llvm.struct<(f64, f64)>
  llvm.return %imaginary : f64
}";
    assert_gives(source, &[], &["2.000000e+00 : f64"]);
}

/// A call of `printf` with a format, and then with -42, 1234.5678 and the string "text".
fn printf(format: &str) -> String {
    format!(
        r#"llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.mlir.global private constant @format("{format}\0A\00")
llvm.mlir.global private constant @text("text\00")
llvm.func @f() {{
  %format = llvm.mlir.addressof @format : !llvm.ptr
  %text = llvm.mlir.addressof @text : !llvm.ptr
  %integer = llvm.mlir.constant(-42 : i32) : i32
  %float = llvm.mlir.constant(1234.5678) : f64
  %count = llvm.call @printf(%format, %integer, %float, %text) vararg(!llvm.func<i32 (ptr, ...)>)
    : (!llvm.ptr, i32, f64, !llvm.ptr) -> i32
  llvm.return
}}"#
    )
}

#[test]
fn printf_pads_and_rounds_as_in_c() {
    for (format, expected) in [
        ("%d %f %s 100%%", "-42 1234.567800 text 100%\n"),
        ("%06d|%+10.2e|%-6s|", "-00042| +1.23e+03|text  |\n"),
        ("%u %.3g %.2s", "4294967254 1.23e+03 te\n"),
        ("%hhX %G %5s", "D6 1234.57  text\n"),
    ] {
        assert_eq!(printed(&printf(format)), expected);
    }
    assert_stops(&printf("%f"), &[], 3, "an argument has the wrong type for %f");
    assert_stops(&printf("%d %f %s %d"), &[], 3, "the format needs more arguments");
    assert_stops(&printf("%p"), &[], 1, "the conversion with 'p'");
    assert_stops(&printf("%99999999999999999999d"), &[], 1, "is longer than 4096");
}

const VECTOR_PRINT: &str = "func.func @f() {
  %half = arith.constant dense<[1.1]> : vector<1xf16>
  %byte = arith.constant 1.5 : f8E4M3FN
  %index = arith.constant -1 : index
  vector.print %half : vector<1xf16> punctuation <comma>
  vector.print %byte : f8E4M3FN punctuation <comma>
  vector.print %index : index
  return
}";

const LOWERED_PRINT: &str = "llvm.func @printOpen()
llvm.func @printClose()
llvm.func @printComma()
llvm.func @printNewline()
llvm.func @printF16(i16)
llvm.func @printApFloat(i32, i64)
llvm.func @printU64(i64)
llvm.func @f() {
  %half = llvm.mlir.constant(1.1 : f16) : i16
  %semantics = llvm.mlir.constant(10 : i32) : i32
  %byte = llvm.mlir.constant(60) : i64
  %index = llvm.mlir.constant(-1 : index) : i64
  llvm.call @printOpen() : () -> ()
  llvm.call @printF16(%half) : (i16) -> ()
  llvm.call @printClose() : () -> ()
  llvm.call @printComma() : () -> ()
  llvm.call @printApFloat(%semantics, %byte) : (i32, i64) -> ()
  llvm.call @printComma() : () -> ()
  llvm.call @printU64(%index) : (i64) -> ()
  llvm.call @printNewline() : () -> ()
  llvm.return
}";

#[test]
fn vector_print_agrees_with_its_lowering() {
    assert_eq!(printed(LOWERED_PRINT), "( 1.09961 ), 1.5, 18446744073709551615\n");
    assert_eq!(verdict(VECTOR_PRINT, LOWERED_PRINT), Verdict::Ok);
    assert_eq!(verdict(VECTOR_PRINT, &LOWERED_PRINT.replace("printU64", "printI64")), Verdict::Broken);
}

#[test]
fn a_dump_may_have_results_after_a_print_without_an_operand() {
    let before = "func.func @f() {\n  vector.print\n  %a = arith.constant 1 : i8\n  vector.print %a : i8\n  return\n}";
    assert_eq!(verdict(before, &before.replace("1 : i8", "2 : i8")), Verdict::Broken);
}

const ON_TENSOR: &str = "func.func private @printMemrefI32(tensor<*xi32>)
func.func @f() {
  %part = arith.constant dense<[[2, 3], [5, 6]]> : tensor<2x2xi32>
  %unranked = tensor.cast %part : tensor<2x2xi32> to tensor<*xi32>
  call @printMemrefI32(%unranked) : (tensor<*xi32>) -> ()
  return
}";

const ON_MEMREF: &str = r#"func.func private @printMemrefI32(memref<*xi32>)
memref.global "private" constant @all : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>
func.func @f() {
  %all = memref.get_global @all : memref<2x3xi32>
  %part = memref.subview %all[0, 1] [2, 2] [1, 1] : memref<2x3xi32> to memref<2x2xi32, strided<[3, 1], offset: 1>>
  %unranked = memref.cast %part : memref<2x2xi32, strided<[3, 1], offset: 1>> to memref<*xi32>
  call @printMemrefI32(%unranked) : (memref<*xi32>) -> ()
  return
}"#;

/// `call` has the rank and the descriptor's address at hand, and the address of a struct of the two.
fn on_descriptor(declaration: &str, call: &str) -> String {
    format!(
        "llvm.func {declaration}
llvm.mlir.global private constant @all(dense<[1, 2, 3, 4, 5, 6]> : tensor<6xi32>) : !llvm.array<6 x i32>
llvm.func @f() {{
  %one = llvm.mlir.constant(1) : i64
  %rank = llvm.mlir.constant(2) : i64
  %all = llvm.mlir.addressof @all : !llvm.ptr
  %layout = llvm.mlir.constant(dense<[1, 2, 2, 3, 1]> : tensor<5xi64>) : !llvm.array<5 x i64>
  %0 = llvm.mlir.zero : !llvm.struct<(ptr, ptr, array<5 x i64>)>
  %1 = llvm.insertvalue %all, %0[1] : !llvm.struct<(ptr, ptr, array<5 x i64>)>
  %2 = llvm.insertvalue %layout, %1[2] : !llvm.struct<(ptr, ptr, array<5 x i64>)>
  %ranked = llvm.alloca %one x !llvm.array<7 x i64> : (i64) -> !llvm.ptr
  llvm.store %2, %ranked : !llvm.struct<(ptr, ptr, array<5 x i64>)>, !llvm.ptr
  %unranked = llvm.alloca %rank x i64 : (i64) -> !llvm.ptr
  %second = llvm.getelementptr %unranked[1] : (!llvm.ptr) -> !llvm.ptr, i64
  llvm.store %rank, %unranked : i64, !llvm.ptr
  llvm.store %ranked, %second : !llvm.ptr, !llvm.ptr
  llvm.call {call} -> ()
  llvm.return
}}"
    )
}

#[test]
fn a_memref_is_printed_alike_in_each_convention() {
    let shape = "Memref base@ = 0x0 rank = 2 offset = 1 sizes = [2, 2] strides = [3, 1]";
    let whole = format!("{shape} data = \n[[2,   3], \n [5,   6]]\n");
    assert_eq!(printed(ON_MEMREF), format!("Unranked {whole}"));
    let exploded =
        on_descriptor("@printMemrefI32(i64, !llvm.ptr)", "@printMemrefI32(%rank, %ranked) : (i64, !llvm.ptr)");
    assert_eq!(printed(&exploded), format!("Unranked {whole}"));
    for (name, argument, expected) in [
        ("printMemrefI32", "%unranked", format!("Unranked {whole}")),
        ("printMemrefShapeI32", "%unranked", format!("Unranked {shape}\n")),
        ("printMemref2dI32", "%ranked", whole.clone()),
    ] {
        let name = format!("@_mlir_ciface_{name}");
        let source = on_descriptor(&format!("{name}(!llvm.ptr)"), &format!("{name}({argument}) : (!llvm.ptr)"));
        assert_eq!(printed(&source), expected);
    }
    assert_eq!(verdict(ON_MEMREF, &exploded), Verdict::Ok);
}

#[test]
fn the_layout_of_a_printed_memref_may_change_but_not_its_elements() {
    assert_eq!(verdict(ON_TENSOR, ON_MEMREF), Verdict::Ok);
    let shifted = ON_MEMREF.replace("[0, 1]", "[0, 0]").replace("offset: 1", "offset: 0");
    assert_eq!(verdict(ON_TENSOR, &shifted), Verdict::Broken);
}

#[test]
fn verifying_counts_the_elements_that_are_not_close() {
    let source = "func.func private @verifyMemRefF32(tensor<*xf32>, tensor<*xf32>) -> i64
func.func @f(%a: tensor<?xf32>, %b: tensor<?xf32>) -> i64 {
  %actual = tensor.cast %a : tensor<?xf32> to tensor<*xf32>
  %expected = tensor.cast %b : tensor<?xf32> to tensor<*xf32>
  %errors = call @verifyMemRefF32(%actual, %expected) : (tensor<*xf32>, tensor<*xf32>) -> i64
  return %errors : i64
}";
    let ones = "dense<1.0> : tensor<3xf32>";
    assert_gives(source, &["dense<[1.0000005, 1.00001, 0x7FC00000]> : tensor<3xf32>", ones], &["2 : i64"]);
    assert_gives(source, &["dense<1.0> : tensor<2xf32>", ones], &["-1 : i64"]);
}

#[test]
fn a_remainder_that_lowering_makes_undefined_is_no_break() {
    let before = "func.func @f(%a: i8, %b: i8) -> i8 {\n  %r = arith.remsi %a, %b : i8\n  return %r : i8\n}";
    assert_eq!(verdict(before, &before.replace("arith.remsi", "llvm.srem")), Verdict::Ok);
    assert_eq!(verdict(before, &before.replace("arith.remsi", "llvm.urem")), Verdict::Broken);
}

#[test]
fn what_llvm_leaves_open_may_change() {
    let function = |body: &str| format!("llvm.func @f(%a: f32, %b: f32) -> f32 {{\n{body}\nllvm.return %r : f32\n}}");
    let unfused = function("%p = llvm.fmul %a, %b : f32\n%r = llvm.fadd %p, %a : f32");
    assert_ne!(
        verdict(&function("%r = llvm.intr.fmuladd(%a, %b, %a) : (f32, f32, f32) -> f32"), &unfused),
        Verdict::Broken
    );
    let frozen = function("%p = llvm.mlir.poison : f32\n%r = llvm.freeze %p : f32");
    assert_ne!(verdict(&frozen, &unfused), Verdict::Broken);
}

#[test]
fn exit_ends_a_run_with_a_status_that_may_not_change() {
    let source = "func.func private @exit(i32)
func.func @f(%fails: i1) -> i1 {
  %status = arith.constant 7 : i32
  scf.if %fails {
    func.call @exit(%status) : (i32) -> ()
  }
  return %fails : i1
}";
    assert_stops(source, &["true"], 3, "the program exits with status 7");
    assert_eq!(verdict(source, &source.replace("7 : i32", "0 : i32")), Verdict::Broken);
}
