//! Which rewrites of ops on numbers are proved. `encodings.rs` holds the terms of each op to the interpreter.

use crease_engine::limits::PROOF_CONFLICTS;
use crease_engine::prove::{Budget, Proof, refines};

use super::encodings::parsed;

/// Each body makes `%r` of the arguments.
struct Signature {
    arguments: &'static str,
    result: &'static str,
}

impl Signature {
    fn is_proved(&self, earlier: &str, later: &str) -> bool {
        let Signature { arguments, result } = self;
        let states = [earlier, later]
            .map(|body| parsed(&format!("func.func @f({arguments}) -> {result} {{\n{body}\nreturn %r : {result}\n}}")));
        let [earlier, later] = states.each_ref().map(|ir| (ir, ir.first_op(ir.body(ir.root)).unwrap()));
        let proof: Proof<()> = refines(earlier, later, &mut Budget { conflicts: PROOF_CONFLICTS }, &mut |_| None);
        matches!(proof, Proof::Proved)
    }

    #[track_caller]
    fn both_ways(&self, a: &str, b: &str) {
        assert_eq!([self.is_proved(a, b), self.is_proved(b, a)], [true, true]);
    }

    #[track_caller]
    fn one_way(&self, earlier: &str, later: &str) {
        assert_eq!([self.is_proved(earlier, later), self.is_proved(later, earlier)], [true, false]);
    }

    #[track_caller]
    fn neither_way(&self, a: &str, b: &str) {
        assert_eq!([self.is_proved(a, b), self.is_proved(b, a)], [false, false]);
    }
}

const BYTES: Signature = Signature { arguments: "%a: i8, %b: i8", result: "i8" };
const FLOATS: Signature = Signature { arguments: "%a: f32, %b: f32", result: "f32" };

#[test]
fn a_flag_on_integers_may_be_dropped_but_not_added() {
    BYTES.one_way("%r = arith.addi %a, %b overflow<nsw> : i8", "%r = llvm.add %b, %a : i8");
    BYTES.one_way("%r = arith.shrui %a, %b exact : i8", "%r = llvm.lshr %a, %b : i8");
    BYTES.one_way("%r = llvm.or disjoint %a, %b : i8", "%r = arith.addi %a, %b : i8");
    BYTES.neither_way("%r = arith.muli %a, %b overflow<nsw> : i8", "%r = arith.muli %a, %b overflow<nuw> : i8");
}

#[test]
fn a_division_may_be_dropped_but_not_added() {
    let sum = "%r = arith.addi %a, %b : i8";
    BYTES.one_way(&format!("%q = arith.divui %a, %b : i8\n{sum}"), sum);
    BYTES.both_ways("%r = arith.remsi %a, %b : i8", "%r = llvm.srem %a, %b : i8");
}

#[test]
fn intrinsics_are_their_expansions() {
    BYTES.both_ways(
        "%r = llvm.intr.uadd.sat(%a, %b) : (i8, i8) -> i8",
        "%s, %c = arith.addui_extended %a, %b : i8, i1\n%m = arith.extsi %c : i1 to i8\n%r = arith.ori %s, %m : i8",
    );
    BYTES.one_way(
        r#"%r = "llvm.intr.ctlz"(%a) <{is_zero_poison = true}> : (i8) -> i8"#,
        "%v = llvm.intr.bitreverse(%a) : (i8) -> i8\n%r = math.cttz %v : i8",
    );
}

#[test]
fn a_select_stops_poison_and_logic_does_not() {
    let bits = Signature { arguments: "%a: i1, %b: i1", result: "i1" };
    bits.one_way("%r = arith.andi %a, %b : i1", "%no = arith.constant false\n%r = arith.select %a, %b, %no : i1");
}

#[test]
fn a_select_chooses_between_memrefs() {
    let memrefs = Signature { arguments: "%c: i1, %a: memref<?xf32>, %b: memref<?xf32>", result: "memref<?xf32>" };
    let choice = "%r = arith.select %c, %a, %b : memref<?xf32>";
    let swapped = "%r = arith.select %c, %b, %a : memref<?xf32>";
    let negated = "%t = arith.constant true\n%n = arith.xori %c, %t : i1\n%r = arith.select %n, %b, %a : memref<?xf32>";
    memrefs.both_ways(choice, negated);
    memrefs.neither_way(choice, swapped);
    memrefs.one_way("%r = ub.poison : memref<?xf32>", choice);
}

#[test]
fn a_freeze_is_neither_dropped_nor_repeated() {
    let once = "%x = llvm.freeze %a : i8\n%r = llvm.sub %x, %x : i8";
    let twice = "%x = llvm.freeze %a : i8\n%y = llvm.freeze %a : i8\n%r = llvm.sub %x, %y : i8";
    BYTES.both_ways(once, "%r = arith.constant 0 : i8");
    BYTES.both_ways(twice, twice);
    assert!(!BYTES.is_proved(once, twice));
    BYTES.one_way("%r = llvm.and %a, %a : i8", "%r = llvm.freeze %a : i8");
}

#[test]
fn undef_is_neither_poison_nor_one_number() {
    let undef = "%r = llvm.mlir.undef : i8";
    BYTES.both_ways(undef, undef);
    BYTES.one_way("%r = llvm.mlir.poison : i8", undef);
    let zero = "%r = llvm.mlir.zero : i8";
    assert!(!BYTES.is_proved(zero, "%u = llvm.mlir.undef : i8\n%r = llvm.xor %u, %u : i8"));
    let masked = "%u = llvm.mlir.undef : i8\n%z = llvm.mlir.zero : i8\n%r = llvm.and %u, %z : i8";
    assert!(!BYTES.is_proved(masked, "%r = arith.constant 5 : i8"));
}

#[test]
fn floats_stand_alike_by_what_they_compute() {
    FLOATS.both_ways("%r = arith.addf %a, %b : f32", "%r = llvm.fadd %b, %a : f32");
    FLOATS.both_ways("%r = arith.remf %a, %b : f32", "%r = llvm.frem %a, %b : f32");
    for name in ["exp", "log2", "sqrt", "tanh", "ceil", "roundeven"] {
        FLOATS.both_ways(&format!("%r = math.{name} %a : f32"), &format!("%r = llvm.intr.{name}(%a) : (f32) -> f32"));
    }
    let powers = Signature { arguments: "%a: f32, %n: i32", ..FLOATS };
    powers.both_ways("%r = math.fpowi %a, %n : f32, i32", "%r = llvm.intr.powi(%a, %n) : (f32, i32) -> f32");
    FLOATS.neither_way("%r = arith.subf %a, %b : f32", "%r = arith.subf %b, %a : f32");
    FLOATS.neither_way("%r = arith.maximumf %a, %b : f32", "%r = arith.maxnumf %a, %b : f32");
    FLOATS.neither_way("%r = math.floor %a : f32", "%r = math.ceil %a : f32");
    let tests = Signature { result: "i1", ..FLOATS };
    tests.both_ways("%r = arith.cmpf olt, %a, %b : f32", r#"%r = llvm.fcmp "olt" %a, %b : f32"#);
    tests.neither_way("%r = arith.cmpf olt, %a, %b : f32", "%r = arith.cmpf ult, %a, %b : f32");
    let narrowing = Signature { result: "f16", ..FLOATS };
    narrowing.neither_way("%r = arith.truncf %a upward : f32 to f16", "%r = arith.truncf %a : f32 to f16");
}

#[test]
fn a_fast_math_flag_may_be_dropped_but_not_added() {
    for flag in ["nnan", "ninf", "nsz", "reassoc", "arcp", "contract", "afn", "fast"] {
        for op in ["arith.mulf %a, %b", "arith.negf %a"] {
            FLOATS.one_way(&format!("%r = {op} fastmath<{flag}> : f32"), &format!("%r = {op} : f32"));
        }
    }
    let sum = |flags: &str| {
        format!(
            "%x = arith.negf %a fastmath<nsz> : f32\n%y = arith.negf %a {flags} : f32\n%r = arith.divf %x, %y : f32"
        )
    };
    assert!(!FLOATS.is_proved(&sum(""), &sum("fastmath<nsz>")));
}

#[test]
fn floats_that_are_constant_are_computed() {
    let on_two = |op: &str| format!("%c = arith.constant 2.0 : f32\n%r = {op} : f32");
    let four = "%r = arith.constant 4.0 : f32";
    FLOATS.both_ways(&on_two("arith.addf %c, %c"), four);
    FLOATS.neither_way(&on_two("arith.addf %c, %c"), "%r = arith.constant 5.0 : f32");
    for loose in ["math.exp2 %c", "arith.addf %c, %c fastmath<reassoc>"].map(on_two) {
        FLOATS.one_way(&loose, four);
        FLOATS.both_ways(&loose, &loose);
    }
}

#[test]
fn floats_are_followed_lane_by_lane() {
    let vectors = Signature { arguments: "%a: vector<2xf32>", result: "f32" };
    let first =
        |lane| format!("%s = math.sqrt %a : vector<2xf32>\n%r = vector.extract %s[{lane}] : f32 from vector<2xf32>");
    let last = "%x = vector.extract %a[1] : f32 from vector<2xf32>\n%r = math.sqrt %x : f32";
    vectors.both_ways(&first(1), last);
    vectors.neither_way(&first(0), last);
}

#[test]
fn an_op_on_floats_may_move_across_a_select() {
    let choice = Signature { arguments: "%c: i1, %a: f32, %b: f32", result: "f32" };
    let first = "%s = arith.select %c, %a, %b : f32\n%r = math.sqrt %s : f32";
    let last = "%x = math.sqrt %a : f32\n%y = math.sqrt %b : f32\n%r = arith.select %c, %x, %y : f32";
    choice.both_ways(first, last);
    choice.neither_way(first, &last.replace("%x, %y", "%y, %x"));
}

#[test]
fn a_position_out_of_bounds_is_poison_in_a_vector_and_a_fault_in_a_tensor() {
    let at_index = Signature { arguments: "%a: i8, %i: index", result: "i8" };
    let in_tensor = "%t = tensor.splat %a : tensor<4xi8>\n%r = tensor.extract %t[%i] : tensor<4xi8>";
    let in_vector = "%v = vector.broadcast %a : i8 to vector<4xi8>\n%r = vector.extract %v[%i] : i8 from vector<4xi8>";
    at_index.one_way(in_tensor, in_vector);
    at_index.one_way(in_vector, "%r = arith.andi %a, %a : i8");
}

#[test]
fn a_reduction_is_its_lowering() {
    let product = Signature { arguments: "%v: vector<8xi64>, %acc: i64", result: "i64" };
    let reduction = "%r = vector.reduction <mul>, %v, %acc : vector<8xi64> into i64";
    let lowered = "%p = \"llvm.intr.vector.reduce.mul\"(%v) : (vector<8xi64>) -> i64\n%r = llvm.mul %p, %acc : i64";
    product.both_ways(reduction, lowered);
}

#[test]
fn half_lowered_ir_is_proved() {
    let indices = Signature { arguments: "%a: index", result: "index" };
    let lowered = |ty: &str| {
        format!(
            "%x = builtin.unrealized_conversion_cast %a : index to {ty}\n%y = llvm.add %x, %x : {ty}\n\
             %r = builtin.unrealized_conversion_cast %y : {ty} to index"
        )
    };
    indices.both_ways("%r = index.add %a, %a", &lowered("i64"));
    indices.neither_way("%r = index.add %a, %a", &lowered("i32"));
}

#[test]
fn constants_are_equal_only_if_the_text_shows_it() {
    let large = Signature { arguments: "", result: "tensor<1000xi8>" };
    let splat = |number| format!("%r = arith.constant dense<{number}> : tensor<1000xi8>");
    large.both_ways(&splat(1), &format!("%unused = arith.constant dense<2> : tensor<1000xi8>\n{}", splat(1)));
    large.neither_way(&splat(1), &splat(2));
    let small = Signature { arguments: "", result: "tensor<1xi1>" };
    let elided = "%r = arith.constant dense_resource<__elided__> : tensor<1xi1>";
    for bit in [false, true] {
        small.neither_way(elided, &format!("%r = arith.constant dense<{bit}> : tensor<1xi1>"));
    }
}
