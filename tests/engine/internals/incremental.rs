//! Incremental verification, held to a full one.

use crease_engine::ir::{Ir, Op};
use crease_engine::verify::{Finding, IncrementalVerifier, Verifier};
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::parsed;

const BLOCKS: usize = 12;

/// A chain of blocks, in which each uses a value of an earlier one.
fn chain(random: &mut TestRng) -> Ir {
    let mut text = String::from("func.func @f(%v0: i1) {\n cf.br ^b1\n");
    for block in 1..BLOCKS {
        let used = random.random_range(block.saturating_sub(3)..block);
        let next = block + 1;
        text += &format!("^b{block}:\n %v{block} = arith.xori %v{used}, %v0 : i1\n");
        text += &format!(" cf.cond_br %v0, ^b{next}, ^b{next}\n");
    }
    text += &format!("^b{BLOCKS}:\n return\n}}");
    parsed(&text, Default::default())
}

fn sorted<'a>(findings: impl Iterator<Item = &'a Finding>) -> Vec<(Op, &'static str)> {
    let mut all: Vec<_> = findings.map(|found| (found.op, found.problem.code)).collect();
    all.sort();
    all
}

#[test]
fn it_follows_any_change_of_edges() {
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[3; 32]);
    let mut faulty_states = 0;
    for round in 0..150 {
        let mut ir = chain(&mut random);
        ir.start_journal();
        let blocks: Vec<_> = ir.child_blocks(ir.first_op(ir.body(ir.root)).unwrap()).collect();
        let mut incremental = IncrementalVerifier::default();
        let mut verifier = Verifier::default();
        for step in 0..20 {
            let mark = ir.mark();
            let edges: Vec<_> = blocks.iter().flat_map(|&block| ir.uses(ir.label(block))).collect();
            let edge = random.random_range(0..edges.len());
            let target = random.random_range(round % 2..blocks.len());
            ir.set_use(edges[edge], ir.label(blocks[target]));
            incremental.accept(incremental.review(&ir, &mut verifier, mark));
            let full = Verifier::default().problems(&ir, ir.root);
            assert_eq!(sorted(incremental.findings()), sorted(full.iter()), "round {round}, step {step}");
            faulty_states += usize::from(!full.is_empty());
        }
    }
    assert!((300..2700).contains(&faulty_states), "{faulty_states} of 3000 states were faulty");
}
