//! Expected text is what `mlir-opt` 22 prints.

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
