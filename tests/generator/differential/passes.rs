//! Takes each program through a random series of mlir-opt's passes, as a compiler would, and keeps every state.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::reference::{self, Outcome};
use super::{Input, in_batches, work_folder, write_file};
use crate::programs::Random;
use Action::*;

struct Pass {
    name: &'static str,
    /// It is tried on a program that has one of these words,
    wants: &'static str,
    /// and none of these.
    shuns: &'static str,
    action: Action,
}

enum Action {
    /// A pipeline for the module.
    Pipeline(&'static str),
    /// Ops of the transform dialect, each of which is tried on each linalg op, `%op`. They fail silently.
    OnLinalg(&'static [&'static str]),
    /// Ops of the transform dialect, which work on `%root`.
    Script(&'static str),
}

const fn pass(name: &'static str, wants: &'static str, action: Action) -> Pass {
    Pass { name, wants, shuns: "", action }
}

/// For a pass that comes after bufferization.
const fn on_buffers(name: &'static str, wants: &'static str, pipeline: &'static str) -> Pass {
    Pass { name, wants, shuns: "tensor<", action: Pipeline(pipeline) }
}

const BUFFERIZABLE: &str = "tensor. linalg. bufferization. vector.transfer";

#[rustfmt::skip]
static PASSES: &[Pass] = &[
    // Tiling
    pass("tile", "linalg.", OnLinalg(&[
        "%r:2 = transform.structured.tile_using_for %op tile_sizes [2] : (!op) -> (!op, !op)",
    ])),
    pass("tile-2d", "linalg.", OnLinalg(&[
        "%r:3 = transform.structured.tile_using_for %op tile_sizes [4, 3] : (!op) -> (!op, !op, !op)",
    ])),
    pass("tile-forall", "linalg.", OnLinalg(&[
        "%r:2 = transform.structured.tile_using_forall %op tile_sizes [2] : (!op) -> (!op, !op)",
    ])),
    pass("tile-affine", "affine.for", Pipeline("func.func(affine-loop-tile{tile-size=2})")),
    pass("tile-parallel", "scf.parallel", Pipeline("scf-parallel-loop-tiling{parallel-loop-tile-sizes=2,3}")),

    // Unrolling
    pass("unroll", "scf.for", Script(
        r#"%loops = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
        %inner, %others = transform.split_handle %loops {overflow_result = 1, fail_on_payload_too_small = false}
          : (!op) -> (!op, !op)
        transform.loop.unroll %inner {factor = 2} : !op"#,
    )),
    pass("peel", "scf.for", Pipeline("scf-for-loop-peeling")),
    pass("unroll-affine", "affine.for", Pipeline("func.func(affine-loop-unroll{unroll-factor=2})")),

    // Vectorization
    pass("vectorize", "linalg.", OnLinalg(&["transform.structured.vectorize %op : !op"])),
    pass("vectorize-masked", "linalg.", OnLinalg(&[
        "transform.structured.vectorize %op vector_sizes [[8]] : !op",
        "transform.structured.vectorize %op vector_sizes [4, 8] : !op",
        "transform.structured.vectorize %op vector_sizes [4, 4, 8] : !op",
    ])),
    pass("vectorize-function", "linalg. tensor.pad", Script(
        r#"%functions = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
        transform.structured.vectorize_children_and_apply_patterns %functions {vectorize_padding} : (!op) -> !op"#,
    )),
    pass("vectorize-affine", "affine.for", Pipeline("func.func(affine-super-vectorize{virtual-vector-size=4})")),

    // Bufferization
    Pass { shuns: "tosa.", ..pass("bufferize", BUFFERIZABLE, Pipeline(
        "empty-tensor-to-alloc-tensor,one-shot-bufferize{allow-unknown-ops allow-return-allocs-from-loops}",
    )) },
    Pass { shuns: "tosa.", ..pass("bufferize-functions", "tensor<", Pipeline(
        "convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops}",
    )) },
    on_buffers("deallocate", "memref.alloc", "ownership-based-buffer-deallocation"),

    // Lowering
    pass("lower-tosa", "tosa.", Pipeline(
        "func.func(tosa-to-scf,tosa-to-linalg-named,tosa-to-linalg,tosa-to-tensor,tosa-to-arith)",
    )),
    pass("lower-shape", "shape.", Pipeline("func.func(shape-to-shape-lowering),convert-shape-to-std")),
    pass("lower-constraints", "shape.cstr_", Pipeline("convert-shape-constraints")),
    pass("lower-quant", "quant.qcast quant.dcast", Pipeline("func.func(lower-quant-ops)")),
    pass("generalize", "linalg.", Pipeline("linalg-generalize-named-ops")),
    on_buffers("to-loops", "linalg.", "convert-linalg-to-loops"),
    on_buffers("to-affine-loops", "linalg.", "convert-linalg-to-affine-loops"),
    on_buffers("to-parallel-loops", "linalg.", "convert-linalg-to-parallel-loops"),
    on_buffers("lower-forall", "scf.forall", "scf-forall-to-parallel"),
    on_buffers("lower-bufferization", "bufferization.", "convert-bufferization-to-memref"),
    pass("lower-transfers", "vector.transfer", Pipeline("func.func(lower-vector-mask),convert-vector-to-scf")),
    pass("lower-vectors", "vector.contract vector.multi_reduction vector.transpose vector.broadcast", Script(
        r#"%functions = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
        transform.apply_patterns to %functions {
          transform.apply_patterns.vector.lower_contraction lowering_strategy = "outerproduct"
          transform.apply_patterns.vector.lower_multi_reduction lowering_strategy = "innerreduction"
          transform.apply_patterns.vector.lower_transpose
          transform.apply_patterns.vector.lower_broadcast
        } : !op"#,
    )),
    pass("lower-views", "memref.subview memref.expand_shape memref.collapse_shape", Pipeline("expand-strided-metadata")),
    pass("lower-affine", "affine.", Pipeline("lower-affine")),
    pass("expand", "complex. arith.ceildiv arith.floordiv", Pipeline("convert-complex-to-standard,arith-expand")),
    on_buffers("to-cf", "scf.", "convert-scf-to-cf"),
    Pass { shuns: "tensor< linalg. llvm.func", ..pass("to-llvm", "func.func", Pipeline(
        "expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,\
         reconcile-unrealized-casts",
    )) },
];

impl Pass {
    /// A pass is not tried twice in a row.
    fn suits(&self, input: &Input) -> bool {
        let has_any = |words: &str| words.split_whitespace().any(|word| input.text.contains(word));
        has_any(self.wants) && !has_any(self.shuns) && input.passes.last() != Some(&self.name)
    }

    fn flag(&self) -> Result<String, String> {
        let pipeline = match self.action {
            Pipeline(pipeline) => pipeline.into(),
            OnLinalg(ops) => self.interpreting(&ops.iter().enumerate().map(on_each_linalg_op).collect::<String>())?,
            Script(ops) => self.interpreting(ops)?,
        };
        Ok(format!("--pass-pipeline=builtin.module({pipeline})"))
    }

    /// Writes a transform script, and gives the pipeline that runs it.
    fn interpreting(&self, ops: &str) -> Result<String, String> {
        let script = format!(
            "!op = !transform.any_op
            module attributes {{transform.with_named_sequence}} {{
              transform.named_sequence @__transform_main(%root: !op) {{
                {ops}
                transform.yield
              }}
            }}"
        );
        let path = work_folder().join(format!("scripts/{}.mlir", self.name));
        write_file(&path, &script)?;
        Ok(format!("transform-preload-library{{transform-library-paths='{}'}},transform-interpreter", path.display()))
    }
}

fn on_each_linalg_op((number, op): (usize, &&str)) -> String {
    format!(
        "%ops{number} = transform.structured.match interface{{LinalgOp}} in %root : (!op) -> !op
        transform.foreach %ops{number} : !op {{
        ^bb0(%each: !op):
          transform.sequence %each : !op failures(suppress) {{
          ^bb0(%op: !op):
            {op}
          }}
        }}\n"
    )
}

/// The same for a program in every run, whichever others there are.
fn choose_pass(input: &Input, round: u64) -> Option<&'static Pass> {
    let mut hasher = DefaultHasher::new();
    (&input.text, round).hash(&mut hasher);
    let suitable: Vec<_> = PASSES.iter().filter(|pass| pass.suits(input)).collect();
    suitable.get(Random::new(hasher.finish()).below(suitable.len())).copied()
}

/// In each round, tries one pass on each program's latest state. Gives the states that are new.
pub fn transform(originals: &[Input], rounds: u64) -> Result<Vec<Input>, String> {
    if rounds == 0 {
        return Ok(Vec::new());
    }
    // Only a program as mlir-opt prints it shows whether a pass has changed it.
    let printed = in_batches(originals, &|batch| reference::run_on(&[], batch));
    let as_printed = |(input, outcome): (&Input, Outcome)| match outcome {
        Outcome::Prints(text) => Some(Input { text, ..input.clone() }),
        _ => None,
    };
    let mut latest: Vec<_> = originals.iter().zip(printed).filter_map(as_printed).collect();
    let mut states = Vec::new();
    for round in 0..rounds {
        let chosen: Vec<_> = latest.iter().map(|input| choose_pass(input, round).map(|pass| pass.name)).collect();
        for pass in PASSES {
            let numbers: Vec<_> = (0..latest.len()).filter(|&number| chosen[number] == Some(pass.name)).collect();
            let inputs: Vec<_> = numbers.iter().map(|&number| latest[number].clone()).collect();
            let flag = pass.flag()?;
            let outcomes = in_batches(&inputs, &|batch| reference::run_on(&[&flag], batch));
            for (number, outcome) in numbers.into_iter().zip(outcomes) {
                let state = &mut latest[number];
                if let Outcome::Prints(text) = outcome
                    && text != state.text
                {
                    state.text = text;
                    state.passes.push(pass.name);
                    states.push(state.clone());
                }
            }
        }
    }
    // A pass that never succeeds has most likely been misspelt.
    let count = |pass: &Pass| states.iter().filter(|state| state.passes.last() == Some(&pass.name)).count();
    let counts: Vec<_> = PASSES.iter().map(|pass| format!("{} {}", pass.name, count(pass))).collect();
    println!("Programs from each pass: {}.", counts.join(", "));
    Ok(states)
}
