//! A wrong lemma need not change an answer, as a guess may find a model first. So each is tried here by itself.

use super::*;
use crate::eval::Random;

/// Fails unless each lemma on the terms holds for all values of the variables. Gives how many lemmas there are.
fn check(simplifier: &Simplifier, roots: &[Term]) -> usize {
    let t = &simplifier.terms;
    let parts = t.parts(roots);
    let mut lemmas = Lemmas::new(simplifier, &parts);
    let mut all = Vec::new();
    for &part in &parts {
        if let node @ Node::Binary(Mul | MulOverflows(_) | Div(_) | Rem(_) | ShiftLeft | ShiftRight(_), ..) =
            t.node(part)
        {
            all.extend(expansion(t, &node).map(|expanded| t.equal(part, expanded)));
            lemmas.note(part);
        }
    }
    lemmas.state_new();
    all.extend(lemmas.groups.concat());
    let nodes: Vec<_> = t.parts(&all).into_iter().map(|part| (part, t.node(part))).collect();
    let bits: u32 = nodes.iter().filter(|(_, node)| matches!(node, Node::Variable(_))).map(|(it, _)| it.width()).sum();
    let mut values = vec![Int::zero(1); t.count()];
    for input in 0..1_u64 << bits {
        let mut rest = input;
        for (part, node) in &nodes {
            let value = node.evaluate(part.width(), &mut |operand| Some(values[operand.index()].clone()));
            values[part.index()] = value.unwrap_or_else(|| {
                let value = Int::from_u64(part.width(), rest);
                rest >>= part.width();
                value
            });
        }
        let broken = all.iter().position(|lemma| values[lemma.index()].is_zero());
        assert_eq!(broken, None, "on {input:#b}, of {:?}", Vec::from_iter(parts.iter().map(|&it| t.node(it))));
    }
    all.len()
}

#[test]
fn each_lemma_holds_on_every_input() {
    let mut count = 0;
    for seed in 0..150 {
        let mut random = Random(seed);
        let simplifier = Simplifier::default();
        let t = &simplifier.terms;
        let width = 1 + random.below(4) as u32;
        let signedness = [Signed, Unsigned][random.below(2)];
        let mut pool = vec![t.int(width, random.next() as i64), t.variable(width), t.variable(width)];
        pool.push(if width < 4 { t.variable(width) } else { t.int(width, random.next() as i64) });
        let mut roots = Vec::new();
        for _ in 0..3 {
            let a = pool[if random.below(2) == 0 { pool.len() - 1 } else { random.below(pool.len()) }];
            let b = pool[random.below(4)];
            let wider = width + 1 + random.below(width as usize) as u32;
            let [wide_a, wide_b] = [a, b].map(|term| t.resize(signedness, term, wider));
            let op = [Mul, Mul, Div(signedness), Div(signedness), Rem(signedness), ShiftLeft, ShiftRight(signedness)];
            let op = op[random.below(op.len())];
            pool.push(match random.below(8) {
                0 => t.extract(t.binary(op, wide_a, wide_b), 0, width),
                1 => t.binary(op, pool[1], t.min(signedness, a, b)),
                2 => simplifier.binary(Add, simplifier.binary(op, a, b), pool[3]),
                _ => simplifier.binary(op, a, b),
            });
            if op == Mul {
                roots.extend([t.overflows(Mul, signedness, a, b), t.overflows(Mul, signedness, wide_a, wide_b)]);
            }
        }
        count += check(&simplifier, &[roots, pool].concat());
    }
    assert!(count > 2000, "{count}");
}

#[test]
fn a_product_with_a_reciprocal_is_a_quotient() {
    for signedness in [Signed, Unsigned] {
        let simplifier = Simplifier::default();
        let t = &simplifier.terms;
        let x = t.resize(signedness, t.variable(5), 11);
        let products = (0..128).map(|factor| t.mul(x, t.int(11, factor)));
        let shifted: Vec<_> = products.flat_map(|it| (0..11).map(move |low| t.extract(it, low, 1))).collect();
        assert!(Lemmas::new(&simplifier, &t.parts(&shifted)).groups.len() > 20);
        shifted.chunks(11).for_each(|roots| _ = check(&simplifier, roots));
    }
}
