//! Each value may differ by what the ops that it came through allow, and by no more.

use crease_core::api::Verdict::{self, Broken, Inconclusive, Ok};

use crate::support::{explained, fixed, log};

/// A pass that Crease does not know, and one that it knows to be exact.
const UNKNOWN: &str = "Mine (mine)";
const EXACT: &str = "CSE (cse)";

/// The bodies of a function give `%r`. In them and in the signature, `$` stands for the type.
#[track_caller]
fn assert_across(pass: &str, signature: &str, ty: &str, [before, after]: [&str; 2], expected: Verdict) {
    let result = signature.rsplit_once("-> ").unwrap().1;
    let function = |body| format!("func.func @f{signature} {{\n{body}\nreturn %r : {result}\n}}").replace('$', ty);
    let [opening, closing] = ["Before", "After"].map(|when| format!("{when} {pass}"));
    let report = explained(&log(&[(&opening, &function(before)), (&closing, &function(after))]));
    assert!(report.breaks.iter().all(|found| found.code == "meaning"), "{report:?}");
    assert_eq!(report.verdict, expected, "{ty}\n{before}\nbecomes\n{after}\n{report:?}");
}

#[track_caller]
fn assert_scalar(pass: &str, ty: &str, bodies: [&str; 2], expected: Verdict) {
    assert_across(pass, "(%x: $, %y: $, %z: $) -> $", ty, bodies, expected);
}

fn chain(op: &str, [a, b, c]: [&str; 3], flags: &str) -> String {
    format!("%s = arith.{op} %{a}, %{b} {flags} : $\n%r = arith.{op} %s, %{c} {flags} : $")
}

#[test]
fn a_chain_may_be_regrouped_by_an_unknown_pass_or_under_a_flag() {
    for op in ["addf", "mulf"] {
        let both = |flags| [chain(op, ["x", "y", "z"], flags), chain(op, ["z", "y", "x"], flags)];
        let [before, after] = both("");
        for ty in ["bf16", "f16", "f32", "f64", "f128"] {
            assert_scalar(UNKNOWN, ty, [&before, &after], Ok);
        }
        assert_scalar(EXACT, "f32", [&before, &after], Broken);
        let [before, after] = both("fastmath<reassoc>");
        assert_scalar(EXACT, "f32", [&before, &after], Ok);
    }
}

#[test]
fn what_no_order_explains_is_a_break() {
    let sum = "%s = arith.addf %x, %y : $\n%t = arith.addf %s, %z : $\n";
    let scaled = |by| format!("%c = arith.constant {by} : $\n%r = arith.mulf %t, %c : $");
    let compared = |how| format!("%c = arith.cmpf {how}, %t, %x : $\n%r = arith.select %c, %y, %z : $");
    let pairs = [
        ["%r = math.floor %t : $".into(), "%r = math.ceil %t : $".into()],
        [scaled("1.0e-5"), scaled("0.0")],
        [scaled("1.0e-30"), scaled("0.0")],
        [scaled("1.0"), scaled("1.0001")],
        [compared("ogt"), compared("oge")],
        [compared("ogt"), compared("ugt")],
        ["%r = arith.maximumf %t, %y : $".into(), "%r = arith.maxnumf %t, %y : $".into()],
        ["%n = arith.truncf %t : $ to f16\n%r = arith.extf %n : f16 to $".into(), scaled("1.0")],
        ["%r = arith.negf %t : $".into(), "%o = arith.constant 0.0 : $\n%r = arith.subf %o, %t : $".into()],
    ];
    for [before, after] in pairs {
        assert_scalar(UNKNOWN, "f32", [&format!("{sum}{before}"), &format!("{sum}{after}")], Broken);
    }
}

#[test]
fn a_lone_op_has_no_order_to_change() {
    let scaled = |by| format!("%c = arith.constant {by} : $\n%r = arith.mulf %x, %c : $");
    assert_scalar(UNKNOWN, "f32", [&scaled("0.1"), &scaled("0.10000001")], Broken);
}

#[test]
fn leeway_passes_through_memory_casts_and_branches() {
    let using = |order| {
        chain("addf", order, "").replace("%r", "%t")
            + "
%m = memref.alloca() : memref<$>
memref.store %t, %m[] : memref<$>
%l = memref.load %m[] : memref<$>
%c = arith.cmpf ogt, %l, %y : $
%r = scf.if %c -> $ {
  %n = arith.truncf %l : $ to bf16
  %w = arith.extf %n : bf16 to $
  scf.yield %w : $
} else {
  %f = math.floor %l : $
  scf.yield %f : $
}"
    };
    assert_scalar(UNKNOWN, "f32", [&using(["x", "y", "z"]), &using(["x", "z", "y"])], Ok);
}

#[test]
fn an_approximation_may_be_a_little_off_but_is_no_other_function() {
    let one = "%one = arith.constant 1.0 : $\n";
    let by_exp = format!("{one}%e = math.exp %x : $\n%r = arith.subf %e, %one : $");
    for ty in ["bf16", "f32", "f64"] {
        assert_scalar(UNKNOWN, ty, ["%r = math.expm1 %x : $", &by_exp], Ok);
        for other in ["sin", "erf"] {
            assert_scalar(UNKNOWN, ty, ["%r = math.tanh %x : $", &format!("%r = math.{other} %x : $")], Broken);
        }
    }
}

#[test]
fn a_flag_gives_leeway_to_its_own_op_only() {
    let by_reciprocal = "%one = arith.constant 1.0 : $\n%i = arith.divf %one, %y : $\n%r = arith.mulf %x, %i : $";
    assert_scalar(EXACT, "f32", ["%r = arith.divf %x, %y fastmath<arcp> : $", by_reciprocal], Ok);
    let elsewhere = "%u = arith.divf %z, %y fastmath<fast> : $\n%r = arith.divf %x, %y : $";
    assert_scalar(EXACT, "f32", [elsewhere, by_reciprocal], Broken);

    let plus_zero = |flags| format!("%o = arith.constant 0.0 : $\n%r = arith.addf %x, %o {flags} : $");
    let itself = "%r = arith.maximumf %x, %x : $";
    assert_scalar(UNKNOWN, "f32", [&plus_zero("fastmath<nsz>"), itself], Ok);
    assert_scalar(UNKNOWN, "f32", [&plus_zero(""), itself], Broken);
}

#[test]
fn only_maxnumf_may_give_either_zero() {
    let zeros = "%a = arith.constant 0.0 : $\n%b = arith.constant -0.0 : $\n";
    for (op, expected) in [("maxnumf", Ok), ("maximumf", Broken)] {
        let before = format!("{zeros}%r = arith.{op} %a, %b : $");
        assert_scalar(UNKNOWN, "f32", [&before, "%r = arith.constant -0.0 : $"], expected);
    }
}

#[test]
fn tosa_leaves_the_order_of_its_sums_open_but_not_their_terms() {
    let signature = "(%a: tensor<1x4x16x$>, %b: tensor<1x16x4x$>) -> tensor<1x4x4x$>";
    let product = |left, right| {
        format!(
            "%z = \"tosa.const\"() <{{values = dense<0.0> : tensor<1x$>}}> : () -> tensor<1x$>
%c = tosa.reverse %a {{axis = 2 : i32}} : (tensor<1x4x16x$>) -> tensor<1x4x16x$>
%d = tosa.reverse %b {{axis = 1 : i32}} : (tensor<1x16x4x$>) -> tensor<1x16x4x$>
%r = tosa.matmul %{left}, %{right}, %z, %z
  : (tensor<1x4x16x$>, tensor<1x16x4x$>, tensor<1x$>, tensor<1x$>) -> tensor<1x4x4x$>"
        )
    };
    let in_order = "%o = arith.constant dense<0.0> : tensor<1x4x4x$>
%r = linalg.batch_matmul ins(%a, %b : tensor<1x4x16x$>, tensor<1x16x4x$>) outs(%o : tensor<1x4x4x$>)
  -> tensor<1x4x4x$>";
    for ty in ["f16", "f32"] {
        assert_across(EXACT, signature, ty, [&product("c", "d"), in_order], Ok);
        assert_across(EXACT, signature, ty, [&product("c", "b"), in_order], Broken);
    }
}

#[test]
fn a_value_whose_leeway_shows_nothing_is_no_evidence() {
    let cancelled = "%big = arith.constant 1.0e20 : $\n%c = arith.constant 0.3 : $
%s = arith.addf %big, %c : $\n%r = arith.subf %s, %big : $";
    assert_across(UNKNOWN, "() -> $", "f32", [cancelled, "%r = arith.constant 7.0 : $"], Inconclusive);
}

#[test]
fn poison_may_become_a_value_but_not_a_fault() {
    let shifted = "%r = arith.shrui %x, %y : $";
    let dividing = |amount: &str| {
        format!("%one = arith.constant 1 : $\n{amount}\n%d = arith.shli %one, %n : $\n%r = arith.divui %x, %d : $")
    };
    let masked =
        |amount: &str| dividing(&format!("{amount}\n%mask = arith.constant 31 : $\n%n = arith.andi %a, %mask : $"));
    assert_scalar(UNKNOWN, "i32", [shifted, &masked("%a = llvm.freeze %y : $")], Ok);
    // An amount that is poison itself makes the divisor poison.
    assert_scalar(UNKNOWN, "i32", [shifted, &masked("%a = arith.ori %y, %y : $")], Broken);
    assert_scalar(UNKNOWN, "i32", [shifted, &dividing("%n = arith.ori %y, %y : $")], Broken);
}

#[test]
fn an_overflow_of_an_index_proves_nothing_but_a_large_index_does() {
    let two = "%two = arith.constant 2 : $\n";
    let there_and_back = format!("{two}%d = arith.muli %x, %two : $\n%r = arith.divsi %d, %two : $");
    let itself = "%r = arith.ori %x, %x : $";
    assert_scalar(UNKNOWN, "index", [&there_and_back, itself], Ok);
    assert_scalar(UNKNOWN, "i64", [&there_and_back, itself], Broken);
    assert_scalar(EXACT, "index", [&there_and_back, itself], Broken);
    let narrowed = "%n = arith.index_cast %x : $ to i32\n%r = arith.index_cast %n : i32 to $";
    assert_scalar(UNKNOWN, "index", [&there_and_back, narrowed], Broken);
}

#[test]
fn a_linalg_loop_that_is_made_parallel_must_give_the_same_backwards() {
    let folding = |iterator, step| {
        format!(
            "%r = linalg.generic {{indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
  iterator_types = [\"{iterator}\"]}} ins(%a : tensor<8x$>) outs(%o : tensor<$>) {{
^bb0(%next: $, %total: $):
  %t = arith.{step} %next, %total : $
  linalg.yield %t : $
}} -> tensor<$>"
        )
    };
    for (step, expected) in [("addf", Ok), ("subf", Broken)] {
        let bodies = [&*folding("reduction", step), &*folding("parallel", step)];
        assert_across(UNKNOWN, "(%a: tensor<8x$>, %o: tensor<$>) -> tensor<$>", "f32", bodies, expected);
    }
}

#[test]
fn a_parallel_reduction_may_round_otherwise_under_any_pass() {
    let summing = |index| {
        format!(
            "%r = affine.parallel (%i) = (0) to (40) reduce (\"addf\") -> $ {{
  %v = affine.load %m[{index}] : memref<40x$>
  affine.yield %v : $
}}"
        )
    };
    let signature = "(%m: memref<40x$>) -> $";
    assert_across(EXACT, signature, "f32", [&summing("%i"), &summing("39 - %i")], Ok);
    assert_across(EXACT, signature, "f32", [&summing("%i"), &summing("%i floordiv 2")], Broken);
}

#[test]
fn what_is_added_to_a_contraction_may_become_its_accumulator() {
    let contraction = |acc| {
        format!(
            "vector.contract {{indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
  iterator_types = [\"reduction\"]}} %a, %b, %{acc} : vector<24x$>, vector<24x$> into $"
        )
    };
    let added = format!("%o = arith.constant 0.0 : $\n%p = {}\n%r = arith.addf %p, %c : $", contraction("o"));
    let signature = "(%a: vector<24x$>, %b: vector<24x$>, %c: $, %d: $) -> $";
    assert_across(EXACT, signature, "f32", [&added, &format!("%r = {}", contraction("c"))], Ok);
    assert_across(EXACT, signature, "f32", [&added, &format!("%r = {}", contraction("d"))], Broken);
}

#[test]
fn a_stride_that_enters_no_address_hides_no_other_difference() {
    let reading = |column| {
        format!(
            "%base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m
  : memref<1x4x$, strided<[?, 1]>> -> memref<$>, index, index, index, index, index
%view = memref.reinterpret_cast %base to offset: [0], sizes: [1, 4], strides: [%strides#0, 1]
  : memref<$> to memref<1x4x$, strided<[?, 1]>>
%r = affine.load %view[0, {column}] : memref<1x4x$, strided<[?, 1]>>"
        )
    };
    assert_across(UNKNOWN, "(%m: memref<1x4x$, strided<[?, 1]>>) -> $", "i32", [&reading(1), &reading(2)], Broken);
}

#[test]
fn a_long_sum_in_a_narrow_type_may_not_lose_a_term() {
    let sum_to = |end: u32| {
        format!(
            "%zero = arith.constant 0.0 : $
%r = affine.for %i = 0 to {end} iter_args(%sum = %zero) -> $ {{
  %x = affine.load %terms[%i] : memref<512x$>
  %more = arith.addf %sum, %x : $
  affine.yield %more : $
}}"
        )
    };
    for ty in ["bf16", "f16"] {
        assert_across(UNKNOWN, "(%terms: memref<512x$>) -> $", ty, [&sum_to(512), &sum_to(511)], Broken);
    }
}

#[test]
fn terms_that_are_not_finite_may_cancel_under_reassoc() {
    let source = "func.func @f(%a: complex<f80>, %b: complex<f80>) -> complex<f80> {
  %x = complex.sub %a, %b : complex<f80>
  %r = complex.add %b, %x fastmath<reassoc> : complex<f80>
  return %r : complex<f80>
}";
    let report = crease_core::api::explain(source, &fixed("canonicalize")).unwrap();
    assert!(report.steps > 0 && report.breaks.is_empty(), "{report:?}");
}
