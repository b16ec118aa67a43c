//! Expected text is what `mlir-opt` 22 prints, except in the tests of what it gets wrong.

use super::*;

/// Builds an expression from postfix text, so that the order of construction is explicit.
fn postfix(text: &str) -> AffineExpr {
    let mut stack: Vec<AffineExpr> = Vec::new();
    for word in text.split_whitespace() {
        let mut apply = |op: fn(AffineExpr, AffineExpr) -> AffineExpr| {
            let rhs = stack.pop().unwrap();
            op(stack.pop().unwrap(), rhs)
        };
        let expr = match (word, word.split_at(1)) {
            ("+", _) => apply(|a, b| a + b),
            ("-", _) => apply(|a, b| a - b),
            ("*", _) => apply(|a, b| a * b),
            ("mod", _) => apply(|a, b| a.modulo(b)),
            ("floordiv", _) => apply(|a, b| a.floor_div(b)),
            ("ceildiv", _) => apply(|a, b| a.ceil_div(b)),
            (_, ("d", position)) => AffineExpr::dim(position.parse().unwrap()),
            (_, ("s", position)) => AffineExpr::symbol(position.parse().unwrap()),
            _ => AffineExpr::constant(word.parse().unwrap()),
        };
        stack.push(expr);
    }
    stack.pop().unwrap()
}

fn map(dims: u32, symbols: u32, results: &str) -> AffineMap {
    AffineMap::new(dims, symbols, results.split(',').map(postfix).collect())
}

#[test]
fn builds_and_simplifies() {
    let cases = [
        ("s0 d1 + d0 +", "d1 + s0 + d0", "d0 + d1 + s0"),
        ("d1 d0 +", "d0 + d1", "d0 + d1"),
        ("4 d0 + d1 + 5 -", "d0 + d1 - 1", "d0 + d1 - 1"),
        ("d0 2 * d0 3 * +", "d0 * 5", "d0 * 5"),
        ("d0 2 * s0 *", "(d0 * s0) * 2", "(d0 * s0) * 2"),
        ("d0 d1 s0 + -", "d0 - (d1 + s0)", "d0 - d1 - s0"),
        ("d0 d1 3 * -", "d0 - d1 * 3", "d0 - d1 * 3"),
        ("d0 d1 + -1 *", "-(d0 + d1)", "-d0 - d1"),
        ("d0 d0 4 floordiv 4 * -", "d0 mod 4", "d0 mod 4"),
        ("d0 d0 s0 floordiv s0 * -", "d0 mod s0", "d0 mod s0"),
        ("d0 d1 + d1 4 floordiv 4 * -", "d0 + d1 mod 4", "d0 + d1 mod 4"),
        ("d0 8 * d1 + 4 floordiv", "d0 * 2 + d1 floordiv 4", "d0 * 2 + d1 floordiv 4"),
        ("d0 8 * d1 + 4 ceildiv", "(d0 * 8 + d1) ceildiv 4", "(d0 * 8 + d1) ceildiv 4"),
        ("d0 8 * d1 + 4 mod", "d1 mod 4", "d1 mod 4"),
        ("d0 8 mod 4 mod", "d0 mod 4", "d0 mod 4"),
        ("-7 2 floordiv", "-4", "-4"),
        ("-7 -2 ceildiv", "4", "4"),
        ("-7 2 mod", "1", "1"),
        ("7 0 floordiv", "7 floordiv 0", "7 floordiv 0"),
        ("7 -2 mod", "7 mod -2", "7 mod -2"),
        ("9223372036854775807 1 +", "9223372036854775807 + 1", "-9223372036854775808"),
        ("9223372036854775807 2 *", "9223372036854775807 * 2", "-2"),
        ("d0 9223372036854775807 + 2 +", "d0 - 9223372036854775807", "d0 - 9223372036854775807"),
        (
            "-9223372036854775807 1 - -1 floordiv",
            "-9223372036854775808 floordiv -1",
            "-9223372036854775808 floordiv -1",
        ),
        ("d0 d1 + 2 * d0 -", "(d0 + d1) * 2 - d0", "d0 + d1 * 2"),
        ("d0 2 * 4 + 6 floordiv", "(d0 * 2 + 4) floordiv 6", "(d0 + 2) floordiv 3"),
        ("d0 4 mod d0 4 floordiv 4 * +", "d0 mod 4 + (d0 floordiv 4) * 4", "d0"),
        ("d0 4 mod d1 +", "d0 mod 4 + d1", "d0 + d1 - (d0 floordiv 4) * 4"),
        ("d0 d1 + d0 - -2 floordiv", "(d0 + d1 - d0) floordiv -2", "(d0 + d1 - d0) floordiv -2"),
        ("d0 s0 * s0 + s0 floordiv", "(d0 * s0 + s0) floordiv s0", "d0 + 1"),
        ("d0 s0 * s0 mod", "(d0 * s0) mod s0", "0"),
        ("d0 d0 s0 mod - s0 mod", "(d0 - d0 mod s0) mod s0", "0"),
        ("d0 d0 s0 mod - s0 floordiv", "(d0 - d0 mod s0) floordiv s0", "0"),
        ("d1 s1 * s0 + d1 + d0 2 floordiv +", "d1 * s1 + s0 + d1 + d0 floordiv 2", "d0 floordiv 2 + s0 + d1 + d1 * s1"),
        ("d0 s0 * d0 s0 mod + d1 +", "d0 * s0 + d0 mod s0 + d1", "(d0 * s0) * 2 + d1"),
    ];
    for (text, built, simplified) in cases {
        let expr = postfix(text);
        assert_eq!((&*expr.to_string(), &*expr.simplify(3, 3).to_string()), (built, simplified), "{text}");
    }
}

#[test]
fn bounds_follow_the_inputs() {
    let bounds = |text| postfix(text).bounds(1, 0, &[Some(3)], &[Some(5)], &mut |_| false);
    assert_eq!(bounds("d0 -2 * 1 +"), (Some(-9), Some(-5)));
    assert_eq!(bounds("d0 2 ceildiv"), (Some(2), Some(3)));
    assert_eq!(bounds("d0 8 mod"), (Some(3), Some(5)));
    assert_eq!(bounds("d0 4 mod"), (Some(3), Some(3)));
    assert_eq!(bounds("d0 2 floordiv 1 +"), (None, None));
}

#[test]
fn avoided_slips_keep_the_value() {
    let simplified = |text| map(2, 1, text).simplify(&mut |_| true).map.results[0].to_string();
    assert_eq!(simplified("d0 d0 s0 mod - s0 floordiv"), "(d0 - d0 mod s0) floordiv s0");
    assert_eq!(simplified("d0 s0 * d0 s0 mod + d1 +"), "d0 * s0 + d0 mod s0 + d1");
    assert_eq!(postfix("d0 4 mod").bounds(1, 0, &[Some(3)], &[Some(5)], &mut |_| true), (Some(0), Some(3)));
}

#[test]
fn subtracting_one_is_no_negation() {
    assert_eq!(postfix("d0 d0 s0 floordiv s0 * 1 - +").to_string(), "d0 + (d0 floordiv s0) * s0 - 1");
}

#[test]
fn composition_puts_the_outer_symbols_first() {
    let composed = map(2, 1, "d0 s0 +, d1 2 *").compose(&map(1, 1, "d0 1 +, s0"));
    assert_eq!(composed.to_string(), "(d0)[s0, s1] -> (d0 + s0 + 1, s1 * 2)");
    assert_eq!(map(2, 0, "d0 d1 +, d1").apply(&[3, 4]), Some(vec![7, 4]));
}

#[test]
fn permutations_are_recognized() {
    assert!(map(3, 0, "d1, d2, d0").is_permutation() && !map(2, 0, "d0, d0").is_permutation());
    assert!(map(3, 0, "d2, 0").is_projected_permutation(true) && !map(3, 0, "d2, 0").is_projected_permutation(false));
    assert!(map(1, 1, "d0").is_identity() && !map(2, 0, "d0").is_identity());
}

#[test]
fn inputs_are_removed_and_renumbered() {
    let sparse = map(3, 2, "d2 s1 +, d0");
    assert_eq!(sparse.substitute_constants(&[Some(7), None, None, None, Some(2)]), map(2, 1, "d1 2 +, 7"));
}

#[test]
fn sets_and_named_inputs_print() {
    let set = IntegerSet { dims: 1, symbols: 1, constraints: vec![(postfix("d0 s0 -"), false), (postfix("d0"), true)] };
    assert_eq!(set.to_string(), "(d0)[s0] : (d0 - s0 >= 0, d0 == 0)");
    assert_eq!(IntegerSet::empty(0, 0).to_string(), "() : (1 == 0)");
    let mut text = String::new();
    let names = ["%i", "symbol(%n)"];
    postfix("s0 d0 +").write_with(&mut text, &mut |out, var| out.write_str(names[var.operand_index(1)])).unwrap();
    assert_eq!(text, "%i + symbol(%n)");
}

#[test]
fn growth_is_bounded() {
    let mut deep = AffineExpr::dim(0);
    while deep.depth() < AffineExpr::MAX_DEPTH {
        deep = deep.floor_div(AffineExpr::symbol(0));
    }
    assert!(!deep.is_too_large() && deep.ceil_div(2).is_too_large());
    assert_eq!(deep.simplify(1, 1).to_string(), deep.to_string());

    // Flattening repeats the dividend of each remainder, which doubles the size at every level.
    let remainders = (0..100).fold(AffineExpr::dim(0), |expr, level| (expr + AffineExpr::dim(1)).modulo(1000 - level));
    assert_eq!(remainders.simplify(2, 0), remainders);
}
