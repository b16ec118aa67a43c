//! How other releases write the bufferization dialect.

use crease_base::prelude::*;

use super::conversions::{TO_BUFFER, TO_TENSOR};
use super::tensors::ALLOC_TENSOR;

const TO_MEMREF: &str = "bufferization.to_memref";

pub static SYNTAX: ReleaseSyntax = ReleaseSyntax {
    forms: &[
        Form::of(&[&ALLOC_TENSOR], Releases::TRUNK).clauses(ClauseStyle::PropertyDictionary),
        Form::of(&[&TO_BUFFER], Releases::MLIR_20).named(TO_MEMREF),
        // MLIR 19 states only the memref's type.
        Form::of(&[&TO_BUFFER], Releases::MLIR_19)
            .named(TO_MEMREF)
            .ties(&[Tie::derived("tensor", "buffer", tensor_like)])
            .format("$tensor (`read_only` $read_only^)? attr-dict `:` type($buffer)")
            .converts(|_| Some(()), |c| require_implied(c.ir.ty(c.operand("tensor")?), c.result_type())),
        Form::of(&[&TO_TENSOR], Releases::MLIR_19)
            .ties(&[Tie::derived("result", "buffer", tensor_like)])
            .format("$buffer (`restrict` $restrict^)? (`writable` $writable^)? attr-dict `:` type($buffer)")
            .converts(|_| Some(()), |c| require_implied(c.result_type(), c.ir.ty(c.operand("buffer")?))),
    ],
    upgrade: Some(&UPGRADE),
    relaxations: super::relaxations::ALL,
    ..ReleaseSyntax::SAME
};

/// The parser makes today's ops, so to ask for the pass is all that it takes.
pub static UPGRADE: Pass = Pass {
    name: "bufferization-upgrade-syntax",
    title: "BufferizationUpgradeSyntax",
    summary: "Reads 'to_memref' and 'to_tensor' as MLIR 20 and before spelt them, and prints today's ops.",
    traits: PassTraits::CREASE_ONLY,
    anchor: None,
    options: &[],
    run: |_, _, _| Ok(()),
};

/// A tensor with an encoding, for one, would lose it.
fn require_implied(tensor: Type, memref: Type) -> Option<()> {
    (tensor == tensor_like(memref)).then_some(())
}

fn tensor_like(memref: Type) -> Type {
    match memref.ranked_shape() {
        Some(shape) => Type::tensor(shape, memref.element()),
        None => Type::unranked_tensor(memref.element()),
    }
}
