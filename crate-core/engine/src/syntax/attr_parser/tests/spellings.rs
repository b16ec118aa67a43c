//! Single attributes. Printed forms are those of mlir-opt 22.

use super::{parse, parser, print};
use crate::syntax::AttrPrintOptions;

/// Each spelling, and after `=>` its printed form if that differs.
const VALID: &str = r#"
255 : i8 => -1 : i8
-1 : i1 => true
-1 : si1
0 : i0
9223372036854775808 => -9223372036854775808 : i64
1.0e400 : f32 => 0x7F800000 : f32
[1.0e999 : f4E2M1FN, -1.0e999 : f6E3M2FN] => [0x0 : f4E2M1FN, 0x20 : f6E3M2FN]
dense<1.0e999> : tensor<2xf4E2M1FN> => dense<0.000000e+00> : tensor<2xf4E2M1FN>
"a\n\"é\\" : none => "a\0A\22\C3\A9\\"
["a" : i32, 1, 1.0, 0x7ff0000000000000 : f64] => ["a" : i32, 1, 1.000000e+00, 0x7FF0000000000000 : f64]
{b = unit, "a b" = 1} => {"a b" = 1 : i64, b}
@a::@"b c"
[distinct[4]<unit>, distinct[2]<1>, distinct[4]<>] => [distinct[0]<>, distinct[1]<1 : i64>, distinct[0]<>]
strided<[0, -1, ?], offset: 0> => strided<[0, -1, ?]>
array<i0>
array<ui8: -1> => array<ui8: 255>
array<i128: -1, 18446744073709551616>
array<f80: 1.0> => array<f80: 1.000000e+00>
dense<> : tensor<3x0xcomplex<f64>>
dense<[[], []]> : tensor<2x0xi32> => dense<> : tensor<2x0xi32>
dense<0> : tensor<2xi0> => dense<[0, 0]> : tensor<2xi0>
dense<7> : tensor<1000000x1000000xi8>
dense<[[1], [2]]> : vector<[2]x1xindex>
dense<"0x01"> : tensor<2xi1> => dense<[true, false]> : tensor<2xi1>
dense<"0xFF"> : tensor<20xi1> => dense<true> : tensor<20xi1>
dense<"0x00FC01"> : tensor<2xtf32> => dense<1.000000e+00> : tensor<2xtf32>
dense<["a", "a"]> : tensor<2x!x.s> => dense<"a"> : tensor<2x!x.s>
sparse<[], []> : tensor<2xi32> => sparse<> : tensor<2xi32>
sparse<[[0], [1]], "0x0102"> : tensor<2xi8> => sparse<[[0], [1]], [1, 2]> : tensor<2xi8>
dense_resource<"a b"> : tensor<?xi32>
affine_set<(i) : ()> => affine_set<(d0) : (0 == 0)>
affine_set<(i)[n] : (i <= n, i == 3)> => affine_set<(d0)[s0] : (-d0 + s0 >= 0, d0 - 3 == 0)>
affine_map<(mod) -> (mod mod 2, - mod * 2)> => affine_map<(d0) -> (d0 mod 2, d0 * -2)>
tensor<0x0 x ? x f32, 1> => tensor<0x0x?xf32, 1 : i64>
memref<2xf32, affine_map<(d0) -> (d0)>, 1> => memref<2xf32, 1>
memref<*xf32, 0 : i32> => memref<*xf32>
(i1, tuple<>) -> (() -> si8)
!x<y<a -> ">">> => !x.y<a -> ">">
!x.y-z => !x<y-z>
#x<y z> : i32
loc("a":1) => loc("a":1:0)
loc(callsite("a"("b":1:2 to :5) at "c":1:2 to 3:4))
loc(fused["a", "a", unknown, fused["b", "c"]]) => loc(fused["a", "b", "c"])
loc(fused<1>[]) => loc(fused<1 : i64>[unknown])"#;

/// Each spelling, and after `=>` the code of its problem.
const REFUSED: &str = r#"
256 : i8 => integer-range
-0 : i32 => integer-range
1 : si1 => integer-range
-1 : ui8 => integer-range
9223372036854775808 : index => integer-range
1 : f32 => literal-type
1.0 : i32 => literal-type
-0x1 : f32 => literal-type
0x10000 : f16 => literal-type
{a, a} => repeated-attribute
[distinct[0]<1>, distinct[0]<2>] => distinct
array<i1: 1, 0> => literal-type
array<i4: 1> => element-type
dense<> : tensor<2xi32> => literal-shape
dense<[1]> : tensor<2xi32> => literal-shape
dense<[[1], 2]> : tensor<2x1xi32> => literal-shape
dense<1> : tensor<?xi32> => literal-type
dense<[(1, 2), (3, 4)]> : tensor<2xi32> => literal-type
dense<7> : tensor<3xcomplex<i16>> => literal-type
dense<"0x0101"> : tensor<2xi1> => literal-hex
dense<"0x0G"> : tensor<1xi8> => literal-hex
sparse<[[2]], [1]> : tensor<2xi8> => sparse-index
affine_map<(i, i) -> ()> => affine-name
affine_map<(i) -> (i * i)> => not-affine
affine_map<(i) -> (j)> => syntax
i16777216 => integer-width
complex<index> => element-type
tensor<2xtuple<>> => element-type
vector<[0]xf32> => vector-size
tensor<2xf32, array<i8>> => syntax
tensor<*xf32, 1> => tensor-encoding
memref<2xf32, strided<[1, 1]>> => memref-layout
memref<2xf32, 1, strided<[1]>> => memref-layout
memref<2xf32, [1]> => memory-space
!x.y<(> => syntax
#nowhere => undefined-alias"#;

fn rows(table: &str) -> impl Iterator<Item = (&str, &str)> {
    table.lines().skip(1).map(|row| row.split_once(" => ").unwrap_or((row, row)))
}

#[test]
fn valid_spellings_print_as_in_mlir() {
    for (text, printed) in rows(VALID) {
        assert_eq!(parse(text).map(|attr| print(attr, AttrPrintOptions::default())).as_deref(), Ok(printed));
    }
}

#[test]
fn invalid_spellings_are_refused() {
    for (text, code) in rows(REFUSED) {
        assert_eq!(parse(text).map_err(|problem| problem.code), Err(code), "{text}");
    }
}

#[test]
fn text_that_is_cut_off_gives_problems_with_a_place() {
    for (text, _) in rows(VALID) {
        for problem in text.char_indices().filter_map(|(end, _)| parse(&text[..end]).err()) {
            assert!(problem.span.is_some(), "{text}: {}", problem.message);
        }
    }
}

#[test]
fn unknown_dialects_need_the_flag() {
    let mut strict = parser("!x.y");
    strict.allows_unknown_dialects = false;
    assert!(strict.ty().unwrap_err().message.contains("--allow-unregistered-dialect"));
}

#[test]
fn deep_nesting_is_refused() {
    let openings = [
        ("", "["),
        ("", "{a = "),
        ("", "tensor<1xi1, "),
        ("", "memref<1x"),
        ("", "("),
        ("dense<", "["),
        ("loc(", "fused["),
        ("affine_map<() -> (", "("),
        ("affine_map<() -> (", "-"),
    ];
    for (start, opening) in openings {
        assert_eq!(parse(&format!("{start}{}", opening.repeat(10_000))).unwrap_err().code, "limit", "{opening}");
    }
}

#[test]
fn long_literals_are_elided_or_abbreviated() {
    let literal = |last: u8| parse(&format!("dense<[{}{last}]> : tensor<200xi8>", "1, ".repeat(199))).unwrap();
    let eliding = |limit| AttrPrintOptions { elide_elements_above: Some(limit), ..AttrPrintOptions::default() };
    assert_eq!(print(literal(2), eliding(199)), "dense_resource<__elided__> : tensor<200xi8>");
    assert_eq!(print(literal(2), eliding(200)), format!("dense<\"0x{}02\"> : tensor<200xi8>", "01".repeat(199)));
    assert_eq!(print(literal(1), eliding(0)), "dense<1> : tensor<200xi8>");
    assert!(literal(2).to_string().starts_with("dense<[1, 1, 1, … 200 elements #"));
    assert_ne!(literal(2).to_string(), literal(3).to_string());
}
