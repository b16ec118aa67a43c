//! The conversions as MLIR 20 and before spelt them: `to_memref`, and the memref's type alone.

use crease_base::prelude::*;

use super::conversions::{TO_BUFFER, TO_TENSOR};

pub static SYNTAX: OlderSyntax = OlderSyntax {
    releases: "MLIR 20 or before",
    upgrade: &UPGRADE,
    ops: &[(TO_TENSOR.name, &TO_TENSOR, parse), ("bufferization.to_memref", &TO_BUFFER, parse)],
    complete: |_, _| false,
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

fn parse(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    let operand = p.operand()?;
    for flag in draft.def.attrs {
        if p.eat(flag.name) {
            draft.set_attr(flag.name, Attr::unit());
        }
    }
    p.attr_dict(draft)?;
    let first = p.colon_type()?;
    let (from, to) = if p.eat("to") {
        (first, p.ty()?)
    } else if draft.def == &TO_TENSOR {
        (first, tensor_like(first))
    } else {
        (tensor_like(first), first)
    };
    draft.operands = p.resolve_all(&[operand], from)?;
    draft.results.push(to);
    Ok(())
}

fn tensor_like(memref: Type) -> Type {
    match memref.ranked_shape() {
        Some(shape) => Type::tensor(shape, memref.element()),
        None => Type::unranked_tensor(memref.element()),
    }
}
