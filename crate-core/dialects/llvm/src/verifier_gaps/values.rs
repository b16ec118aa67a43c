//! Gaps in the ops that make values of other values.

use crease_base::prelude::*;

use super::VerifierGap;
use crate::casts::verify_lanes;
use crate::{attrs, literals, types};

pub static FOREIGN_TYPE: VerifierGap = VerifierGap::new(
    Defect::new(
        "llvm-foreign-type",
        "the verifiers of the llvm ops that bring in a type",
        "They look only at the outside of a type, or not at all, so a type that LLVM IR lacks gets through, such as \
         index, or a struct that holds itself. Translation then dies. The guard refuses the op.",
        "llvm.func @f(%count: i32) -> !llvm.ptr {
  %slot = llvm.alloca %count x index : (i32) -> !llvm.ptr
  llvm.return %slot : !llvm.ptr
}",
    ),
    |ir, op| {
        let declared = ir.def(op).attrs.iter().filter_map(|attr| ir.attr(op, attr.name)?.as_type());
        declared.chain(ir.result_types(op)).try_for_each(verify_translatable)
    },
);

pub fn verify_translatable(ty: Type) -> Fallible {
    match types::find_within(ty, &|part| !types::is_outwardly_compatible(part) || holds_itself(part)) {
        Some(part) => Err(problem!("foreign-type", "LLVM IR has no {part}")),
        None => Ok(()),
    }
}

fn holds_itself(ty: Type) -> bool {
    let inside = types::as_struct(ty).filter(|found| found.name.is_some());
    inside.is_some_and(|found| {
        types::find_within(types::literal_struct(found.fields, false), &|part| part == ty).is_some()
    })
}

pub static CAST_TYPES: VerifierGap = VerifierGap::new(
    Defect::new(
        "llvm-cast-types",
        "the verifiers of the llvm casts",
        "Most casts may change the number of lanes, a truncation may widen, an extension may narrow, and a bitcast may \
         change the size. LLVM IR allows none of that. The guard refuses the op.",
        "llvm.func @f(%value: f32) -> i64 {
  %bits = llvm.bitcast %value : f32 to i64
  llvm.return %bits : i64
}",
    ),
    |ir, op| {
        // Translation drops a cast to the same type.
        let from = ir.operand_type(op, 0);
        let to = ir.result_type(op);
        if from == to { Ok(()) } else { verify_cast(ir.name(op), from, to) }
    },
);

/// For the op of that name, or for an intrinsic that ends like it.
pub fn verify_cast(name: &str, from: Type, to: Type) -> Fallible {
    let kind = name.rsplit('.').next().unwrap_or(name);
    if kind == "bitcast" && !types::is_pointer(from.element()) {
        let size = |ty| types::primitive_bits(ty).map(|bits| (bits, types::is_scalable(ty)));
        let fits = size(from).is_some() && size(from) == size(to);
        require!(fits, "cast-width", "a bitcast needs numbers of one size, but goes from {from} to {to}");
        return Ok(());
    }
    verify_lanes(from, to)?;
    let before = types::primitive_bits(from);
    let after = types::primitive_bits(to);
    let (fits, verb) = match kind {
        "trunc" | "fptrunc" => (after < before, "narrow"),
        "sext" | "zext" | "fpext" => (after > before, "widen"),
        _ => return Ok(()),
    };
    require!(fits, "cast-width", "'{name}' must {verb}, but goes from {from} to {to}");
    Ok(())
}

pub static SELECT_SHAPE: VerifierGap = VerifierGap::new(
    Defect::new(
        "llvm-select-shape",
        "the verifier of llvm.select",
        "A vector of conditions needs values with as many lanes. MLIR does not compare them. The guard refuses the op.",
        "llvm.func @f(%which: vector<4xi1>, %a: i32, %b: i32) -> i32 {
  %chosen = llvm.select %which, %a, %b : vector<4xi1>, i32
  llvm.return %chosen : i32
}",
    ),
    |ir, op| {
        let condition = ir.operand_type(op, 0);
        let ty = ir.result_type(op);
        let fits = !condition.is_vector() || types::same_lanes(condition, ty);
        require!(fits, "select-shape", "{condition} has not one condition for each lane of {ty}");
        require!(!types::is(ty, &types::TOKEN), "select-shape", "a token cannot be selected");
        Ok(())
    },
);

pub static SHUFFLE_MASK: VerifierGap = VerifierGap::new(
    Defect::new(
        "llvm-shuffle-mask",
        "the verifier of llvm.shufflevector",
        "The mask may pick lanes that the operands do not have, and in generic syntax the result may have any vector \
         type. The guard refuses the op.",
        "llvm.func @f(%a: vector<2xi32>) -> vector<2xi32> {
  %mixed = llvm.shufflevector %a, %a [0, 4] : vector<2xi32>
  llvm.return %mixed : vector<2xi32>
}",
    ),
    |ir, op| {
        let source = ir.operand_type(op, 0);
        let result = ir.result_type(op);
        let mask = ir.ints(op, "mask");
        let lanes = source.dim(0).saturating_mul(2);
        if let Some(lane) = mask.iter().find(|&&lane| lane >= lanes) {
            return Err(problem!("shuffle-mask", "the mask picks lane {lane}, but the operands have {lanes} together"));
        }
        let expected = source.with_shape(&[mask.len() as i64]);
        require!(expected == result, "shuffle-mask", "with this mask the shuffle gives {expected}, not {result}");
        Ok(())
    },
);

pub static EMPTY_POSITION: VerifierGap = VerifierGap::new(
    Defect::new(
        "llvm-empty-position",
        "the verifiers of llvm.extractvalue and llvm.insertvalue",
        "The position may be empty, which LLVM IR cannot express. The guard refuses the op.",
        "llvm.func @f(%pair: !llvm.array<2 x i32>) -> !llvm.array<2 x i32> {
  %same = llvm.extractvalue %pair[] : !llvm.array<2 x i32>
  llvm.return %same : !llvm.array<2 x i32>
}",
    ),
    |ir, op| {
        require!(!ir.ints(op, "position").is_empty(), "member-position", "the position needs at least one index");
        Ok(())
    },
);

pub static INITIAL_VALUE: VerifierGap = VerifierGap::new(
    Defect::new(
        "llvm-initial-value",
        "the verifiers of llvm.mlir.global and llvm.mlir.constant",
        "A global's value is not held to its type at all, and a float may be the value of a pointer or a vector. The \
         guard refuses the op.",
        "llvm.mlir.global internal @table(dense<[1, 2, 3]> : tensor<3xi32>) : !llvm.array<4 x i32>",
    ),
    |ir, op| {
        let ty = ir.probe(op).attr("global_type").and_then(Attr::as_type).unwrap_or_else(|| ir.result_type(op));
        ir.attr(op, "value").map_or(Ok(()), |value| verify_initial_value(value, ty))
    },
);

fn verify_initial_value(value: Attr, ty: Type) -> Fallible {
    let Some(given) = value.ty().filter(|_| value.as_scalar().is_some() || value.is_elements()) else {
        let fits = match value.kind() {
            AttrKind::Symbol(_) => types::is_pointer(ty),
            AttrKind::Array(_) | AttrKind::Str(..) => types::is_aggregate(ty),
            _ => attrs::ZERO.is(value) || attrs::UNDEF.is(value),
        };
        require!(fits, "constant-type", "{value} cannot be the value of {ty}");
        return Ok(());
    };
    let leaf = literals::leaves(ty).0;
    let fits = match given.element() {
        element if element.complex_part().is_some() => true,
        element if element.is_float() => {
            leaf.is_float() || (leaf.is_int() && !(ty.is_vector() && types::is_float(element)))
        }
        _ => leaf.is_int(),
    };
    require!(fits && (given.is_shaped() || leaf == ty), "constant-type", "a value of {given} cannot stand for {ty}");
    // Translation stretches a splat to any length.
    let is_stretched = leaf == given.element() && leaf != ty && value.as_dense().is_some_and(|dense| dense.is_splat());
    if is_stretched { Ok(()) } else { literals::verify(value, ty) }
}
