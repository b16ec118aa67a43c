//! Gaps in address arithmetic and in accesses to memory.

use crease_base::prelude::*;

use super::VerifierGap;
use crate::gep::GETELEMENTPTR;
use crate::memory::LOAD;
use crate::slots::{ALIGNMENT, type_attr};
use crate::{atomics, types};

pub static GEP_ADDRESS_SPACE: VerifierGap = VerifierGap::new(
    Defect::new(
        "llvm-gep-address-space",
        "the verifier of llvm.getelementptr",
        "The result may claim another address space than the base has. Translation ignores the claim, and fails later, \
         where the result is used. The guard refuses the op.",
        "llvm.func @field(%shared: !llvm.ptr<3>) -> !llvm.ptr {
  %at = llvm.getelementptr %shared[0, 1] : (!llvm.ptr<3>) -> !llvm.ptr, !llvm.struct<(i64, f32)>
  llvm.return %at : !llvm.ptr
}",
    ),
    |ir, op| {
        let base = ir.operand_type(op, 0);
        let result = ir.result_type(op);
        if types::address_space(base.element()) == types::address_space(result.element()) {
            return Ok(());
        }
        let problem = problem!(
            "gep-address-space",
            "a getelementptr stays in the address space of its base, so this gives {}, not {result}; \
             'llvm.addrspacecast' changes the address space",
            result.with_element(base.element())
        );
        Err(problem.note(ir.value_span(ir.operand(op, 0)), format!("the base is a {base}")))
    },
);

pub static GEP_SHAPE: VerifierGap = VerifierGap::new(
    Defect::new(
        "llvm-gep-shape",
        "the verifier of llvm.getelementptr",
        "The result is a vector just when the base or an index is one, and all those vectors are equally long. MLIR \
         checks neither. The guard refuses the op.",
        "llvm.func @f(%base: !llvm.ptr, %offsets: vector<4xi32>) -> !llvm.ptr {
  %at = llvm.getelementptr %base[%offsets] : (!llvm.ptr, vector<4xi32>) -> !llvm.ptr, f32
  llvm.return %at : !llvm.ptr
}",
    ),
    |ir, op| {
        let operands = ir.operand_types(op);
        let result = ir.result_type(op);
        let mut vectors = operands.iter().copied().filter(|ty| ty.is_vector());
        let lanes = vectors.next().unwrap_or(result.element());
        if let Some(other) = vectors.find(|&other| !types::same_lanes(lanes, other)) {
            return Err(problem!("gep-shape", "{lanes} and {other} differ in their number of lanes"));
        }
        let expected = lanes.with_element(result.element());
        require!(expected == result, "gep-shape", "from {} this gives {expected}, not {result}", listed(&operands));
        Ok(())
    },
);

pub static UNSIZED_TYPE: VerifierGap = VerifierGap::new(
    Defect::new(
        "llvm-unsized-type",
        "the verifiers of llvm.alloca, llvm.getelementptr, llvm.load and llvm.store",
        "They accept a type that has no size, such as an opaque struct, or a struct that holds one. \
         The guard refuses the op.",
        "llvm.func @f(%base: !llvm.ptr) -> !llvm.ptr {
  %next = llvm.getelementptr %base[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<\"handle\", opaque>
  llvm.return %next : !llvm.ptr
}",
    ),
    |ir, op| {
        let ty = match ir.def(op).attr_named("elem_type") {
            Some(attr) => type_attr(ir, op, attr.name),
            None if ir.is(op, &LOAD) => ir.result_type(op),
            None => ir.operand_type(op, 0),
        };
        verify_sized(ty)?;
        let is_scalable_struct =
            types::as_struct(ty).is_some() && types::find_within(ty, &types::is_scalable).is_some();
        require!(!(is_scalable_struct && ir.is(op, &GETELEMENTPTR)), "unsized-type", "{ty} has no fixed offsets");
        Ok(())
    },
);

pub fn verify_sized(ty: Type) -> Fallible {
    use types::{FUNCTION, LABEL, METADATA, TOKEN, VOID};
    let lacks_size = |part: Type| match types::as_struct(part) {
        Some(found) => {
            let is_scalable = |field: &Type| types::find_within(*field, &types::is_scalable).is_some();
            let is_mixed =
                found.fields.iter().any(is_scalable) && found.fields.iter().any(|&field| field != found.fields[0]);
            found.is_opaque || is_mixed
        }
        None => {
            types::is_any_of(part, &[&VOID, &FUNCTION, &LABEL, &METADATA, &TOKEN])
                || types::as_target(part).is_some_and(|target| !target.fits_in_memory())
        }
    };
    // What a target's type is made of is not laid out in it.
    match types::find_within(ty, &|part| lacks_size(part) || types::as_target(part).is_some()) {
        Some(part) if lacks_size(part) => {
            Err(problem!("unsized-type", "{part} has no size, so it cannot lie in memory"))
        }
        _ => Ok(()),
    }
}

pub static BAD_ALIGNMENT: VerifierGap = VerifierGap::new(
    Defect::new(
        "llvm-alignment",
        "the verifiers of the llvm ops that have an alignment",
        "LLVM IR has only the powers of 2 up to 2^32 as alignments. MLIR accepts others, and translation then fails or \
         silently picks another. The guard refuses the op.",
        "llvm.func @f(%at: !llvm.ptr) -> i32 {
  %value = llvm.load %at {alignment = 12 : i64} : !llvm.ptr -> i32
  llvm.return %value : i32
}",
    ),
    |ir, op| verify_alignment_exists(ir.attr(op, ALIGNMENT.name)),
);

/// Translation takes 0 for no alignment.
pub fn verify_alignment_exists(alignment: Option<Attr>) -> Fallible {
    let bytes = alignment.and_then(Attr::as_i64).unwrap_or(0);
    let exists = bytes == 0 || ((bytes as u64).is_power_of_two() && bytes as u64 <= 1 << 32);
    require!(exists, "alignment", "an alignment must be a power of 2 up to 2^32, but is {bytes}");
    Ok(())
}

pub static ATOMIC_SIZE: VerifierGap = VerifierGap::new(
    Defect::new(
        "llvm-atomic-size",
        "the verifier of llvm.atomicrmw",
        "An atomic value has 8, 16, 32 or more bits, a power of 2. MLIR does not check that for arithmetic on floats. \
         The guard refuses the op.",
        "llvm.func @f(%at: !llvm.ptr, %step: vector<3xf32>) {
  %old = llvm.atomicrmw fadd %at, %step monotonic : !llvm.ptr, vector<3xf32>
  llvm.return
}",
    ),
    |ir, op| atomics::verify_size(ir.result_type(op)),
);
