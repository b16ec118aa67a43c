//! What the user's rules get from `.td` files, and what they may declare though Crease cannot run it.

use crease_core::api::page::Server;
use crease_core::api::{self, Behavior, BreakKind, Verdict};

use crate::support::ask;
use crate::user_rules::{output, with_rules};

const ARITH: &str = "#include \"mlir/Dialect/Arith/IR/ArithOps.td\"\n";
const TOY: &str = "#include \"toy/Ops.td\"\n";

/// Whether the rules erase the one `t.probe` of the source.
fn erases(source: &str, rules: &str) -> bool {
    !output(source, &with_rules("", rules)).contains("t.probe")
}

/// Why the run is unchecked.
fn gaps(source: &str, rules: &str) -> Vec<String> {
    let report = api::explain(source, &with_rules("", rules)).unwrap();
    assert_eq!(report.breaks, []);
    report.unchecked.into_iter().map(|gap| gap.reason).filter(|reason| reason.contains("does not know")).collect()
}

#[test]
fn a_constraint_on_types_holds_as_in_mlir() {
    for (name, accepted, refused) in [
        ("I32", "i32", "si32"),
        ("SI8", "si8", "ui8"),
        ("AnyI16", "ui16", "i8"),
        ("F8E4M3FN", "f8E4M3FN", "f8E4M3"),
        ("Builtin_BFloat16", "bf16", "f16"),
        ("IndexTensor", "tensor<*xindex>", "vector<2xindex>"),
        ("F32MemRef", "memref<?xf32>", "memref<*xf32>"),
        ("FloatLike", "vector<2xf16>", "memref<2xf16>"),
        ("AnyStridedMemRef", "memref<4xi8, strided<[2]>>", "memref<4xi8, affine_map<(i) -> (i mod 2)>>"),
        ("AnyNon0RankedOrUnrankedTensor", "tensor<*xi8>", "tensor<i8>"),
        ("AnyFixedVectorOfNonZeroRank", "vector<2xi8>", "vector<[2]xi8>"),
        ("DestructurableTypeInterface", "!llvm.array<2 x i8>", "!llvm.ptr"),
        ("Tosa_Tensor1Dto4D", "tensor<?x2xf32>", "tensor<0x2xf32>"),
        ("Shape_ShapeOrSizeType", "!shape.size", "index"),
        ("quant_QuantizedType", "!quant.uniform<i8:f32, 2.0>", "i8"),
    ] {
        let rules = format!("{ARITH}Pattern => erase op<t.probe> -> (_: {name});");
        let holds = |ty| erases(&format!("%x = \"t.probe\"() : () -> {ty}"), &rules);
        assert_eq!([holds(accepted), holds(refused)], [true, false], "{name}");
    }
}

#[test]
fn a_constraint_on_attributes_holds_as_in_mlir() {
    for (name, accepted, refused) in [
        ("BoolAttr", "true", "1 : i8"),
        ("F32Attr", "1.0 : f32", "1.0"),
        ("IndexAttr", "1 : index", "1"),
        ("I32ElementsAttr", "dense<1> : tensor<2xi32>", "dense_resource<blob> : tensor<2xi32>"),
        ("ElementsAttr", "dense_resource<blob> : tensor<2xi32>", "array<i32: 1>"),
        ("DenseBoolArrayAttr", "array<i1: true>", "[true]"),
        ("StrArrayAttr", "[]", "[\"a\", 1]"),
        ("FlatSymbolRefAttr", "@a", "@a::@b"),
        ("TypedAttrInterface", "\"a\"", "[1]"),
        ("Arith_CmpIPredicateAttr", "9", "10"),
        ("FastMathFlags", "3 : i32", "128 : i32"),
        ("ICmpPredicateSLT", "2", "3"),
        ("IteratorTypeArrayAttr", "[#linalg.iterator_type<parallel>]", "[#vector.iterator_type<parallel>]"),
        ("LLVM_PoisonAttr", "#llvm.poison", "#ub.poison"),
    ] {
        let rules = format!("{ARITH}Pattern => erase op<t.probe> {{value = _: {name}}};");
        let holds = |attr| erases(&format!("\"t.probe\"() {{value = {attr}}} : () -> ()"), &rules);
        assert_eq!([holds(accepted), holds(refused)], [true, false], "{name}");
    }
}

#[test]
fn an_op_has_the_interfaces_that_it_has_in_mlir() {
    for (name, op, has_it) in [
        ("CastOpInterface", "index.casts %i : index to i8", true),
        ("CastOpInterface", "complex.bitcast %z : complex<f32> to i64", false),
        ("InferTypeOpInterface", "arith.muli %i, %i : index", true),
        ("InferTypeOpInterface", "arith.index_cast %i : index to i8", false),
        ("ArithFastMathInterface", "complex.abs %z : complex<f32>", true),
        ("InferIntRangeInterface", "index.mul %i, %i", true),
        ("ViewLikeOpInterface", "memref.cast %m : memref<2xi8> to memref<?xi8>", true),
        ("ViewLikeOpInterface", "memref.load %m[%i] : memref<2xi8>", false),
        ("MemoryEffectsOpInterface", "memref.load %m[%i] : memref<2xi8>", true),
    ] {
        let ty = match op.rsplit_once(" to ") {
            Some((_, to)) => to,
            None if op.starts_with("memref") => "i8",
            None if op.starts_with("complex") => "f32",
            None => "index",
        };
        let source = format!(
            "func.func @f(%i: index, %z: complex<f32>, %m: memref<2xi8>) {{\n%x = {op}\n\"t.probe\"(%x) : ({ty}) -> ()\nreturn\n}}"
        );
        assert_eq!(
            erases(&source, &format!("{ARITH}Pattern => erase op<t.probe>(_: {name});")),
            has_it,
            "{name}: {op}"
        );
    }
}

#[test]
fn what_needs_a_missing_definition_leaves_the_run_unchecked() {
    let source = "%x:2 = \"toy.split\"() : () -> (!toy.t, i8)\n\"t.probe\"(%x#0) : (!toy.t) -> ()";
    for (pattern, unknown) in [
        ("erase op<t.probe>((o: CastOpInterface).0.0)", "whether an op of 'toy' has CastOpInterface"),
        ("erase op<t.probe>(_: Value<_: ShapedTypeInterface>)", "whether a type of 'toy' has ShapedTypeInterface"),
        ("erase op<t.probe>(op<toy.split>.left)", "which results of 'toy.split' are meant"),
        ("replace op<t.probe> with op<t.sink>(op<toy.new>)", "the result types of a new 'toy.new'"),
    ] {
        let rules = format!("{TOY}Pattern P => {pattern};");
        let found = gaps(source, &rules);
        let expected = format!("P was not applied, as Crease does not know {unknown}");
        assert!(matches!(&found[..], [one] if one.contains(&expected)), "{pattern}: {found:?}");
        assert_eq!(api::explain(source, &with_rules("", &rules)).unwrap().verdict, Verdict::Inconclusive);
    }
    let negated = "Pattern { let o = op<t.probe>; not CastOpInterface(o); erase o; }";
    assert_eq!(gaps(source, negated).len(), 1);
    let fails_anyway = "Pattern => erase op<t.probe>(_: Value<_: [ShapedTypeInterface, I32]>);";
    assert_eq!(gaps(source, fails_anyway), [""; 0]);
}

#[test]
fn an_op_from_an_unread_file_has_its_operand_segments() {
    let source = "%a = \"t.a\"() : () -> i8\n%b = \"t.b\"() : () -> f32
        \"toy.launch\"(%a, %a, %b) <{operandSegmentSizes = array<i32: 2, 1>}> : (i8, i8, f32) -> ()";
    let pattern = "Pattern => replace op<toy.launch>(sizes: ValueRange, _: ValueRange) with op<t.grid>(sizes);";
    let rewritten = output(source, &with_rules("", &format!("{TOY}{pattern}")));
    assert!(rewritten.contains("\"t.grid\"(%0, %0) : (i8, i8)"), "{rewritten}");
}

#[test]
fn an_only_result_may_always_be_called_result() {
    let source =
        "func.func @f(%z: complex<f32>) {\n%x = complex.re %z : complex<f32>\n\"t.probe\"(%x) : (f32) -> ()\nreturn\n}";
    assert!(erases(source, "Pattern => erase op<t.probe>(op<complex.re>.result);"));
}

#[test]
fn only_the_fixed_behaviour_takes_the_first_of_two_results_by_name() {
    let source = "func.func @f(%a: i8, %b: i8) -> i8 {\n%r = \"t.probe\"(%a, %b) : (i8, i8) -> i8\nreturn %r : i8\n}";
    let rule = "Pattern => replace op<t.probe>(a: Value, b: Value) with (op<arith.mulsi_extended>(a, b).low);";
    let mut settings = with_rules("", &format!("{ARITH}{rule}"));
    assert_eq!(api::explain(source, &settings).unwrap().breaks[0].kind, BreakKind::Crash);
    settings.behavior = Behavior::Fixed;
    assert!(output(source, &settings).contains("return %low : i8"));
}

#[test]
fn definitions_that_crease_cannot_run_are_harmless_until_used() {
    let unused = "Constraint Native(v: Value) -> (Attr, Type);
        Constraint IsZero(a: Attr, b: Attr);
        Rewrite Coded(o: Op) -> Value [{ return {\"}\"}; }];
        Constraint Indirect(v: Value) => op<t.x>(v) {a = Native(v).0} -> (_: Type);
        Constraint OfToy(t: Toy_StructType) { Toy_Check(t); }
        Constraint I32(t: Type) {}
        Pattern { Constraint Local(o: Op) [{ x }];; erase op<t.probe> -> (_: I32); }";
    let source = "%x = \"t.probe\"() : () -> f32";
    assert!(erases(source, &format!("{TOY}{unused}")));
    for (pattern, at, message) in [
        ("erase op<a.b>(_: Native)", "Native", "'Native' is native C++"),
        ("replace o: Op with Coded(o)", "Coded(o)", "'Coded' is native C++"),
        ("erase op<a.b>(Indirect(_: Value))", "Native(v)", "'Native' is native C++"),
        ("erase op<a.b> {a = _: IsZero}", "IsZero", "declared otherwise than Crease's built-in"),
        ("erase op<a.b> -> (_: OfToy)", "Toy_StructType", "Crease does not read 'toy/Ops.td'"),
    ] {
        assert_error(&format!("{TOY}{unused} Pattern => {pattern};"), at, message);
    }
}

#[test]
fn a_mistake_with_an_include_or_a_block_is_at_its_place() {
    for (rules, at, message) in [
        ("Pattern => erase op<a.b> {a = _: FASTMATH_FAST};", "FASTMATH_FAST", "nor among the constraints"),
        ("Pattern => erase _: CastOpInterfase;", "CastOpInterfase", "did you mean 'CastOpInterface'?"),
        ("Pattern => erase op<a.b>(x: [Value, I32]);", "x: [Value, I32]", "write 'Value<_: I32>'"),
        ("Pattern => erase op<a.b>(x: Value<I32>);", "I32", "as in '_: I32'"),
        ("Pattern => rewrite op<a.b> -> (t: Type) with { I32(t); };", "I32(t)", "belongs in a match"),
        ("Pattern => erase op<a.b>(op<complex.re>.part);", "op<complex.re>.part", "'complex.re' are (real)"),
        ("Pattern => erase op<a.b>(op<a.c>.result);", "op<a.c>.result", "write a number"),
        ("Pattern => erase op<a.b> {a = attr<[{[1,}]>};", "[{[1,}]", "in this literal"),
        ("Pattern => erase op<a.b> {a = attr<[{\"\\é\"}]>};", "[{\"\\é\"}]", "an escape other than"),
        ("Constraint C(o: Op) [{ return success();", "[", "no '}]' closes"),
        ("Constraint HasOneUse(o: Op) [{}]; Pattern => erase _: HasOneUse;", "HasOneUse", "leave out the code"),
    ] {
        assert_error(&format!("{ARITH}{rules}"), at, message);
    }
}

fn assert_error(rules: &str, at: &str, message: &str) {
    let error = ask!(Server::default(), UserRules { text: rules.into() }).unwrap_err();
    let units: Vec<_> = rules.encode_utf16().collect();
    let place = String::from_utf16_lossy(&units[error.place.from as usize..error.place.to as usize]);
    assert!(error.message.contains(message) && place == at, "{place}: {error:?}");
}

#[test]
fn no_cut_in_rules_with_includes_panics() {
    let text = include_str!("../user_rules/constraints.pdll");
    let is_read = |end: &usize| ask!(Server::default(), UserRules { text: text[..*end].into() }).is_ok();
    assert!((0..text.len()).step_by(5).filter(is_read).count() > 0);
}
