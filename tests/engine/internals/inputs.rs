//! The seeded inputs of the meaning check: they run, and they are those that bring faults out.

use crease_engine::eval::{self, Datum, Input, Inputs};
use crease_engine::ir::{Ir, Op};

use super::parsed;

const FUEL: u64 = 2_000_000;

struct Seeded {
    ir: Ir,
    function: Op,
    inputs: Vec<Input>,
}

fn last_function(ir: &Ir) -> Op {
    ir.last_op(ir.body(ir.root)).unwrap()
}

/// The first `count` inputs of the last function.
fn seeded(source: &str, count: usize) -> Seeded {
    let ir = parsed(source, Default::default());
    let function = last_function(&ir);
    let mut inputs = Inputs::new(&ir, function);
    let inputs = std::iter::from_fn(|| inputs.next(&ir)).take(count).map(Result::unwrap).collect();
    Seeded { ir, function, inputs }
}

impl Seeded {
    #[track_caller]
    fn assert_all_run(&self) {
        for (number, input) in self.inputs.iter().enumerate() {
            let outcome = eval::observe(&mut input.machine(&self.ir, FUEL), self.function, input);
            assert!(outcome.is_ok(), "input {number} of {:?}: {}", shapes(input), outcome.err().unwrap().why);
        }
    }

    fn any(&self, holds: impl Fn(&Input) -> bool) -> bool {
        self.inputs.iter().any(holds)
    }
}

fn shapes(input: &Input) -> Vec<Vec<i64>> {
    input.arguments.iter().map(|datum| datum.shape().unwrap_or_default().to_vec()).collect()
}

fn int(input: &Input, argument: usize) -> i64 {
    input.arguments[argument].as_int().unwrap().to_i64()
}

fn floats(datum: &Datum) -> Vec<f64> {
    datum.elements().iter().map(|element| element.as_float().unwrap().to_f64()).collect()
}

const MATMUL: &str = "func.func @f(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}";

#[test]
fn the_sizes_of_a_matmul_agree_where_they_must_and_differ_elsewhere() {
    let seeded = seeded(MATMUL, 30);
    seeded.assert_all_run();
    assert_eq!(shapes(&seeded.inputs[0]), [[5, 7], [7, 9], [5, 9]]);
    for (argument, axis) in [(0, 0), (0, 1), (1, 1)] {
        assert!(seeded.any(|input| shapes(input)[argument][axis] > 64));
        assert!(seeded.any(|input| shapes(input)[argument][axis] == 1));
    }
}

#[test]
fn sizes_pass_the_tiles_of_a_later_state() {
    let ir = parsed(MATMUL, Default::default());
    let tiled = parsed(&MATMUL.replace("  %0 =", "  %step = arith.constant 128 : index\n  %0 ="), Default::default());
    let mut inputs = Inputs::new(&ir, last_function(&ir));
    inputs.consider(&tiled, last_function(&tiled));
    let mut first = std::iter::from_fn(|| inputs.next(&ir)).take(3);
    assert!(first.any(|input| shapes(&input.unwrap())[0][0] == 2 * 128 + 3));
}

#[test]
fn sizes_are_found_that_are_sums_multiples_or_fixed() {
    let sum = seeded(
        "func.func @f(%a: tensor<?xi32>, %b: tensor<?xi32>, %c: tensor<?xi32>) -> tensor<?xi32> {
           %0 = tensor.concat dim(0) %a, %b : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
           %1 = arith.addi %0, %c : tensor<?xi32>
           return %1 : tensor<?xi32>
         }",
        20,
    );
    sum.assert_all_run();
    assert!(sum.any(|input| shapes(input)[0][0] > 2 && shapes(input)[1][0] > shapes(input)[0][0]));

    let multiple = seeded(
        "func.func @f(%a: tensor<?xi32>) -> tensor<?x4xi32> {
           %c0 = arith.constant 0 : index
           %c4 = arith.constant 4 : index
           %n = tensor.dim %a, %c0 : tensor<?xi32>
           %m = arith.divui %n, %c4 : index
           %0 = tensor.expand_shape %a [[0, 1]] output_shape [%m, 4] : tensor<?xi32> into tensor<?x4xi32>
           return %0 : tensor<?x4xi32>
         }",
        20,
    );
    multiple.assert_all_run();
    assert!(multiple.any(|input| shapes(input)[0][0] > 8));

    let fixed = seeded(
        "func.func @f(%a: tensor<?x?x?xi32>) -> tensor<?x11x13xi32> {
           %0 = tensor.cast %a : tensor<?x?x?xi32> to tensor<?x11x13xi32>
           return %0 : tensor<?x11x13xi32>
         }",
        20,
    );
    fixed.assert_all_run();
    assert_eq!(shapes(&fixed.inputs[0]), [[5, 11, 13]]);
}

#[test]
fn a_count_fits_its_memref_and_is_large_at_times() {
    let seeded = seeded(
        "func.func @f(%n: i32, %m: memref<?xi32>, %x: i32) {
           %c0 = arith.constant 0 : index
           %c1 = arith.constant 1 : index
           %end = arith.index_cast %n : i32 to index
           scf.for %i = %c0 to %end step %c1 { memref.store %x, %m[%i] : memref<?xi32> }
           return
         }",
        60,
    );
    seeded.assert_all_run();
    assert!(int(&seeded.inputs[0], 0) > 2);
    assert!(seeded.any(|input| int(input, 0) > 64) && seeded.any(|input| int(input, 0) < 0));
    assert!(seeded.any(|input| int(input, 2) == i64::from(i32::MAX)));
}

#[test]
fn indices_in_a_tensor_stay_within_their_table() {
    let seeded = seeded(
        "func.func @f(%table: tensor<10xf32>, %ids: tensor<6xi64>) -> tensor<6xf32> {
           %0 = tensor.generate {
           ^bb0(%i: index):
             %id = tensor.extract %ids[%i] : tensor<6xi64>
             %at = arith.index_cast %id : i64 to index
             %x = tensor.extract %table[%at] : tensor<10xf32>
             tensor.yield %x : f32
           } : tensor<6xf32>
           return %0 : tensor<6xf32>
         }",
        40,
    );
    seeded.assert_all_run();
    assert!(seeded.any(|input| input.arguments[1].as_indices().unwrap().contains(&9)));
}

#[test]
fn the_first_input_has_distinct_elements_of_both_signs() {
    let seeded = seeded("func.func @f(%a: tensor<100xf32>, %b: tensor<256xi8>, %c: tensor<50xi32>) { return }", 1);
    let [fractions, bytes, words] = &seeded.inputs[0].arguments[..] else { panic!() };
    let mut fractions = floats(fractions);
    assert!(fractions.iter().all(|number| number.fract() != 0.0));
    assert!(fractions.iter().any(|&number| number < -1.0) && fractions.iter().any(|&number| number > 1.0));
    fractions.sort_by(f64::total_cmp);
    fractions.dedup();
    assert_eq!(fractions.len(), 100);

    let distinct = |datum: &Datum| datum.as_indices().unwrap().into_iter().collect::<std::collections::BTreeSet<_>>();
    assert!(
        distinct(bytes).len() > 128 && distinct(bytes).first() < Some(&-120) && distinct(bytes).last() > Some(&120)
    );
    assert!(distinct(words).len() == 50 && !distinct(words).contains(&0));
}

#[test]
fn floats_cover_ties_extremes_and_both_zeros_within_one_tensor() {
    let seeded = seeded("func.func @f(%a: tensor<64xf32>) { return }", 12);
    let has = |is: &dyn Fn(f64) -> bool| {
        seeded.any(|input| {
            let numbers = floats(&input.arguments[0]);
            numbers.iter().any(|&number| is(number)) && !numbers.iter().all(|&number| is(number))
        })
    };
    assert!(has(&f64::is_nan) && has(&f64::is_infinite));
    assert!(has(&|number| number.to_bits() == (-0f64).to_bits()) && has(&|number| number.to_bits() == 0));
    assert!(has(&|number| number.abs() == 2.5));
    assert!(has(&|number| number != 0.0 && number.abs() < 1e-20) && has(&|number| number.is_finite() && number > 1e20));
}

#[test]
fn integers_meet_the_constants_of_callees_and_each_other() {
    let seeded = seeded(
        "func.func private @g() -> i32 { %c = arith.constant 7001 : i32 return %c : i32 }
         func.func @f(%a: i32, %b: i32) -> i32 { %0 = call @g() : () -> i32 return %0 : i32 }",
        usize::MAX,
    );
    for near in [7000, 7001, 7002] {
        assert!(seeded.any(|input| int(input, 0) == near || int(input, 1) == near), "{near}");
    }
    assert!(seeded.any(|input| int(input, 0) == int(input, 1) && (3..100).contains(&int(input, 0).abs())));
    assert!(seeded.any(|input| int(input, 0) == i64::from(i32::MIN) && int(input, 1) == -1));
}

#[test]
fn inputs_are_sought_for_nested_conditions() {
    let seeded = seeded(
        "func.func @f(%a: i32, %b: i32, %c: i32, %m: memref<i32>) {
           %x = arith.constant 1234 : i32
           %y = arith.constant -77 : i32
           %z = arith.constant 90001 : i32
           %p = arith.cmpi eq, %a, %x : i32
           %q = arith.cmpi eq, %b, %y : i32
           %r = arith.cmpi eq, %c, %z : i32
           scf.if %p { scf.if %q { scf.if %r { memref.store %a, %m[] : memref<i32> } } }
           return
         }",
        36,
    );
    assert!(seeded.any(|input| [0, 1, 2].map(|at| int(input, at)) == [1234, -77, 90001]));
}

#[test]
fn a_dear_function_gets_a_batch_of_one() {
    let seeded = seeded(
        "func.func @f(%a: tensor<?x600x600xf32>) -> tensor<?x600x600xf32> {
           %0 = arith.addf %a, %a : tensor<?x600x600xf32>
           return %0 : tensor<?x600x600xf32>
         }",
        2,
    );
    assert!(seeded.inputs.iter().all(|input| shapes(input) == [[1, 600, 600]]));
}

#[test]
fn only_a_memref_whose_layout_is_open_has_gaps() {
    let seeded =
        seeded("func.func @f(%a: memref<2x3xi32, strided<[?, 1], offset: ?>>, %b: memref<2x3xi32>) { return }", 2);
    let [Some(layout), None] = &seeded.inputs[0].layouts[..] else { panic!() };
    assert_eq!((layout.offset, &layout.strides[..]), (1, &[4, 1][..]));
    assert!(seeded.inputs[1].layouts.iter().all(Option::is_none));
}

#[test]
fn the_output_of_a_strided_convolution_grows_too() {
    let seeded = seeded(
        "func.func @f(%a: tensor<1x?x1xi32>, %b: tensor<?x1x1xi32>, %c: tensor<1x?x1xi32>) -> tensor<1x?x1xi32> {
           %0 = linalg.conv_1d_nwc_wcf {dilations = dense<1> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>}
             ins(%a, %b : tensor<1x?x1xi32>, tensor<?x1x1xi32>) outs(%c : tensor<1x?x1xi32>) -> tensor<1x?x1xi32>
           return %0 : tensor<1x?x1xi32>
         }",
        20,
    );
    seeded.assert_all_run();
    let first = shapes(&seeded.inputs[0]);
    assert!(first[1][0] > 2 && first[2][1] > 2, "{first:?}");
}

#[test]
fn the_size_and_the_stride_of_a_slice_both_grow() {
    let seeded = seeded(
        "func.func @f(%a: tensor<?xi32>, %size: index, %stride: index) -> tensor<?xi32> {
           %0 = tensor.extract_slice %a[0][%size][%stride] : tensor<?xi32> to tensor<?xi32>
           return %0 : tensor<?xi32>
         }",
        20,
    );
    seeded.assert_all_run();
    assert!(seeded.any(|input| int(input, 1) > 1 && int(input, 2) > 1));
}

#[test]
fn a_dynamic_size_is_broadcast_at_times() {
    let seeded = seeded(
        "func.func @f(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
           %0 = tosa.add %a, %b : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
           return %0 : tensor<?xf32>
         }",
        12,
    );
    seeded.assert_all_run();
    for (one, other) in [(0, 1), (1, 0)] {
        assert!(seeded.any(|input| shapes(input)[one] == [1] && shapes(input)[other][0] > 1));
    }
}
