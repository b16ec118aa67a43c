//! Compiled instructions and tight loops, held to the evaluators that they stand for.

use crease_engine::define::Function;
use crease_engine::eval::compiled::Mode;
use crease_engine::eval::{self, Code, Datum, Inputs, Machine, StopKind};
use crease_engine::ir::number::{Float, Int};
use crease_engine::ir::{Ir, Op, Type};
use crease_engine::problem::Span;
use crease_engine::syntax;
use crease_engine::verify::Verifier;

use super::{parsed, register_dialects};
use crate::case_files::cases_in;
use crate::support::mlir_files;

const FUEL: u64 = 20_000;

fn only_function(ir: &Ir) -> Op {
    ir.first_op(ir.body(ir.root)).unwrap()
}

fn machine<'a>(ir: &'a Ir, code: &Code, fuel: u64) -> Machine<'a> {
    let mut machine = Machine::new(ir, fuel);
    machine.share_code(code);
    machine
}

fn edge_values(ty: Type) -> Vec<Datum> {
    let mut values = vec![Datum::Poison];
    if let Some(format) = ty.float_format() {
        let numbers =
            [0.0, -0.0, 1.0, -1.5, 0.1, -0.7, 127.5, 128.0, -129.0, 255.9, 3e9, 1e19, 1e300, f64::NEG_INFINITY];
        let special = [Float::nan(format, true), Float::largest(format, false), Float::smallest(format, true)];
        values
            .extend(numbers.map(|number| Float::from_f64(format, number)).into_iter().chain(special).map(Datum::from));
    } else {
        let width = ty.width().unwrap();
        let numbers = [0, 1, -1, 2, -3, 7, 8, 63, 64, 100, -100, (1 << 24) + 1, (1 << 53) + 1, eval::compiled::BOXED];
        let special = [Int::signed_min(width), Int::signed_max(width)];
        values.extend(numbers.map(|number| Int::new(width, number)).into_iter().chain(special).map(Datum::from));
    }
    values
}

/// `op` gives a value of type `result` from `%a` and `%b`.
fn check_on_edges(op: &str, operand: &str, result: &str) {
    let source =
        format!("func.func @f(%a: {operand}, %b: {operand}) -> {result} {{\n%r = {op}\nreturn %r : {result}\n}}");
    let ir = parsed(&source, Default::default());
    let function = only_function(&ir);
    let values = edge_values(ir.ty(ir.arg(ir.body(function), 0)));
    let codes = [Mode::Fast, Mode::EvaluatorsOnly].map(Code::new);
    let seconds = if op.contains("%b") { &values[..] } else { &values[..1] };
    for a in &values {
        for b in seconds {
            let [fast, plain] = codes
                .each_ref()
                .map(|code| machine(&ir, code, FUEL).call(function, &[a.clone(), b.clone()]).map_err(|stop| stop.why));
            assert_eq!(fast, plain, "{op} on {a:?} and {b:?}");
        }
    }
}

#[test]
fn integer_instructions_agree_with_their_evaluators() {
    let plain = "andi ori xori shrsi shrui minsi maxsi minui maxui divsi divui remsi remui floordivsi ceildivsi";
    for ty in ["i1", "i8", "i33", "i64"] {
        for name in plain.split(' ') {
            check_on_edges(&format!("arith.{name} %a, %b : {ty}"), ty, ty);
        }
        for name in ["addi", "subi", "muli", "shli"] {
            for flags in ["none", "nsw", "nuw"] {
                check_on_edges(&format!("arith.{name} %a, %b overflow<{flags}> : {ty}"), ty, ty);
            }
        }
        for predicate in "eq ne slt sle sgt sge ult ule ugt uge".split(' ') {
            check_on_edges(&format!("arith.cmpi {predicate}, %a, %b : {ty}"), ty, "i1");
        }
    }
    for expr in ["d0 * 3 + d1", "d0 floordiv 4", "d0 ceildiv 4 - d1", "(d0 + d1) mod 7", "5"] {
        check_on_edges(&format!("affine.apply affine_map<(d0, d1) -> ({expr})>(%a, %b)"), "index", "index");
        check_on_edges(&format!("affine.min affine_map<(d0, d1) -> ({expr}, d0)>(%a, %b)"), "index", "index");
    }
}

#[test]
fn float_instructions_agree_with_their_evaluators() {
    for ty in ["f8E4M3FN", "f4E2M1FN", "bf16", "f16", "f32", "f64"] {
        for name in "addf subf mulf divf minimumf maximumf minnumf maxnumf".split(' ') {
            check_on_edges(&format!("arith.{name} %a, %b : {ty}"), ty, ty);
        }
    }
    check_on_edges("arith.mulf %a, %b fastmath<fast> : f32", "f32", "f32");
    check_on_edges("arith.divf %a, %b fastmath<ninf> : f32", "f32", "f32");
    for predicate in "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true".split(' ') {
        check_on_edges(&format!("arith.cmpf {predicate}, %a, %b : f32"), "f32", "i1");
    }
}

#[test]
fn casts_agree_with_their_evaluators() {
    let cast =
        |name: &str, from: &str, to: &str| check_on_edges(&format!("arith.{name} %a : {from} to {to}"), from, to);
    let ints = ["i1", "i8", "i32", "i33", "i64"];
    let floats = ["f8E8M0FNU", "f16", "f32", "f64"];
    for (position, narrow) in ints.iter().enumerate() {
        for wide in &ints[position + 1..] {
            cast("extsi", narrow, wide);
            cast("extui", narrow, wide);
            cast("trunci", wide, narrow);
        }
        for float in floats {
            cast("sitofp", narrow, float);
            cast("uitofp", narrow, float);
            cast("fptosi", float, narrow);
            cast("fptoui", float, narrow);
        }
    }
    for (position, narrow) in floats.iter().enumerate() {
        for wide in &floats[position + 1..] {
            cast("extf", narrow, wide);
            cast("truncf", wide, narrow);
        }
    }
    for (from, to) in [("f32", "i32"), ("i32", "f32"), ("f64", "i64"), ("i64", "f64"), ("f16", "bf16")] {
        cast("bitcast", from, to);
    }
}

/// How many runs of the module's functions came to an end in all modes.
fn compare_functions(ir: &Ir, place: &str) -> usize {
    let codes = [Mode::EvaluatorsOnly, Mode::Fast, Mode::KeepingValues].map(Code::new);
    let has_body = |&op: &Op| Function::runnable(ir, op).is_some() && ir.children(op).next().is_some();
    let mut compared = 0;
    for function in ir.children(ir.root).filter(has_body) {
        let mut inputs = Inputs::new(ir, function);
        for input in std::iter::from_fn(|| inputs.next(ir)).take(3).flatten() {
            let outcomes = codes.each_ref().map(|code| {
                let mut machine = input.machine(ir, FUEL);
                machine.share_code(code);
                match eval::observe(&mut machine, function, &input) {
                    Ok(seen) => Some(Ok(Vec::from_iter(seen.outputs.into_iter().map(|output| output.datum)))),
                    Err(stop) if stop.kind == StopKind::OutOfFuel => None,
                    Err(stop) => Some(Err((stop.why, stop.op.map(|(op, _)| op)))),
                }
            });
            if let [Some(plain), Some(fast), Some(keeping)] = outcomes {
                assert_eq!(fast, plain, "{place}");
                assert_eq!(keeping, plain, "{place}");
                compared += 1;
            }
        }
    }
    compared
}

#[test]
fn the_functions_of_the_cases_do_the_same_in_each_mode() {
    register_dialects();
    let folders = ["run", "cases/scf", "cases/cf", "cases/affine", "cases/linalg", "cases/memref", "cases/tensor"];
    let mut compared = 0;
    for path in folders.iter().flat_map(|folder| mlir_files(format!("tests/{folder}"))) {
        for case in cases_in(&path) {
            let Ok(module) = syntax::parse(&case.text, Span::new(0, case.text.len()), Default::default()) else {
                continue;
            };
            if Verifier::default().problems(&module.ir, module.ir.root).is_empty() {
                compared += compare_functions(&module.ir, &format!("{}:{}", path.display(), case.line));
            }
        }
    }
    assert!(compared > 1000, "{compared}");
}

#[test]
fn poison_and_nans_spread_through_a_loop_without_evaluators() {
    for first in ["memref.load %buffer[] : memref<f32>", "arith.constant 0x7FC00000 : f32"] {
        let source = format!(
            "func.func @f() {{
  %buffer = memref.alloca() : memref<f32>
  %first = {first}
  affine.for %i = 0 to 1000 {{
    %old = memref.load %buffer[] : memref<f32>
    %new = arith.mulf %first, %first : f32
    memref.store %new, %buffer[] : memref<f32>
  }}
  return
}}"
        );
        assert!(fuel_of(&source) < 2000, "{}", fuel_of(&source));
    }
}

fn fuel_of(source: &str) -> u64 {
    let ir = parsed(source, Default::default());
    let mut machine = Machine::new(&ir, u64::from(u32::MAX));
    machine.call(only_function(&ir), &[]).unwrap();
    u64::from(u32::MAX) - machine.fuel()
}

#[test]
fn a_loop_updates_the_tensor_that_it_carries_in_place() {
    let source = "func.func @f() -> tensor<2000xindex> {
  %empty = tensor.empty() : tensor<2000xindex>
  %full = affine.for %i = 0 to 2000 iter_args(%t = %empty) -> tensor<2000xindex> {
    %next = tensor.insert %i into %t[%i] : tensor<2000xindex>
    affine.yield %next : tensor<2000xindex>
  }
  return %full : tensor<2000xindex>
}";
    assert!(fuel_of(source) < 20_000, "{}", fuel_of(source));
}

#[test]
fn a_function_holds_only_the_tensors_that_it_still_needs() {
    // Together they are more than a run may hold.
    let empties: String =
        (0..16).map(|number| format!("%t{number} = tensor.empty() : tensor<4000000xf32>\n")).collect();
    assert!(fuel_of(&format!("func.func @f() {{\n{empties}return\n}}")) > 0);
}

#[test]
fn a_product_of_matrices_costs_a_few_ticks_for_each_term() {
    let source = "func.func @f() -> tensor<32x32xf32> {
  %a = arith.constant dense<0.5> : tensor<32x32xf32>
  %m = linalg.matmul ins(%a, %a : tensor<32x32xf32>, tensor<32x32xf32>) outs(%a : tensor<32x32xf32>) -> tensor<32x32xf32>
  return %m : tensor<32x32xf32>
}";
    assert!(fuel_of(source) * eval::TICKS_PER_FUEL < 4 * 32 * 32 * 32, "{}", fuel_of(source));
}

#[test]
fn a_loop_at_llvm_level_needs_no_evaluator() {
    let source = "llvm.func @f() -> f32 {
  %zero = llvm.mlir.constant(0 : index) : i64
  %one = llvm.mlir.constant(1 : index) : i64
  %count = llvm.mlir.constant(1000 : index) : i64
  %half = llvm.mlir.constant(0.5 : f32) : f32
  %buffer = llvm.alloca %count x f32 : (i64) -> !llvm.ptr
  %nothing = llvm.mlir.poison : !llvm.struct<(ptr, i64)>
  %descriptor = llvm.insertvalue %buffer, %nothing[0] : !llvm.struct<(ptr, i64)>
  llvm.br ^loop(%zero, %half, %descriptor : i64, f32, !llvm.struct<(ptr, i64)>)
^loop(%i: i64, %sum: f32, %passed: !llvm.struct<(ptr, i64)>):
  %base = llvm.extractvalue %descriptor[0] : !llvm.struct<(ptr, i64)>
  %same = llvm.extractvalue %passed[0] : !llvm.struct<(ptr, i64)>
  %to = llvm.getelementptr inbounds|nuw %base[%i] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  %from = llvm.getelementptr %same[%i] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  %number = llvm.sitofp %i : i64 to f32
  llvm.store %number, %to : f32, !llvm.ptr
  %loaded = llvm.load %from : !llvm.ptr -> f32
  %product = llvm.fmul %loaded, %half {fastmathFlags = #llvm.fastmath<contract>} : f32
  %greater = llvm.intr.maximum(%product, %half) : (f32, f32) -> f32
  %more = llvm.fadd %sum, %greater : f32
  %next = llvm.add %i, %one overflow<nsw, nuw> : i64
  %goes_on = llvm.icmp \"slt\" %next, %count : i64
  llvm.cond_br %goes_on, ^loop(%next, %more, %passed : i64, f32, !llvm.struct<(ptr, i64)>), ^end
^end:
  llvm.return %more : f32
}";
    // One evaluator in each iteration would take 4,000.
    assert!(fuel_of(source) < 2000, "{}", fuel_of(source));
}
