//! The verifier of transfers.

use crease_base::memref::require_index_count;
use crease_base::prelude::*;

use super::{TRANSFER_READ, Transfer, mask_type};

pub fn require_base(base: Type) -> Fallible {
    let is_ranked = base.is_ranked_memref() || base.is_ranked_tensor();
    require!(is_ranked, "type-kind", "the base must be a ranked memref or tensor, but is {base}");
    Ok(())
}

pub fn require_scalar_elements(base: Type) -> Fallible {
    require!(!base.element().is_vector(), "mask-type", "the elements of {base} are vectors, so there can be no mask");
    Ok(())
}

pub fn transfer(ir: &Ir, op: Op) -> Fallible {
    let Ok(transfer) = Transfer::of(ir, op) else { return Ok(()) };
    let base = ir.ty(transfer.base);
    let vector = ir.ty(transfer.vector);
    require_base(base)?;
    require_index_count(base, transfer.indices.len())?;
    require!(ir.probe(op).attr("masked").is_none(), "attribute", "'masked' is obsolete; 'in_bounds' took its place");
    if let Some((row, unit)) = row_bits(vector).zip(row_bits(base.element()))
        && unit != 0
    {
        require!(
            row % unit == 0,
            "transfer-width",
            "a row of {vector} has {row} bits, which is no multiple of the {unit} bits that {base} is read in"
        );
    }
    verify_map(ir, &transfer)?;
    if let Some(mask) = transfer.mask {
        require_scalar_elements(base)?;
        let expected = mask_type(vector, transfer.map).unwrap_or_else(Type::unknown);
        require!(ir.ty(mask) == expected, "mask-type", "the mask must be {expected}, but is {}", ir.ty(mask));
    }
    let flags = transfer.in_bounds.len();
    require!(
        flags == transfer.rank(),
        "transfer-bounds",
        "'in_bounds' needs a flag for each of {}, but has {flags}",
        counted(transfer.rank(), "dimension")
    );
    if ir.is(op, &TRANSFER_READ) { verify_padding(ir.ty(ir.named(op, "padding")), base) } else { Ok(()) }
}

fn verify_map(ir: &Ir, transfer: &Transfer) -> Fallible {
    let base = ir.ty(transfer.base);
    let vector = ir.ty(transfer.vector);
    let map = transfer.map;
    let element_rank = if base.element().is_vector() { base.element().rank() } else { 0 };
    require!(element_rank <= vector.rank(), "transfer-map", "{vector} has a lower rank than the elements of {base}");
    let rank = vector.rank() - element_rank;
    require!(
        map.symbols == 0 && map.dims as usize == base.rank() && map.results.len() == rank,
        "transfer-map",
        "the permutation map must have {}, no symbols and {}, but is {}",
        counted(base.rank(), "dimension"),
        counted(rank, "result"),
        Attr::map(map.clone())
    );
    for (position, result) in map.results.iter().enumerate() {
        if result.as_constant() == Some(0) {
            require!(ir.is(transfer.op, &TRANSFER_READ), "transfer-map", "a write cannot broadcast a dimension");
            continue;
        }
        require!(
            result.as_dim().is_some() && !map.results[..position].contains(result),
            "transfer-map",
            "result {position} of the permutation map must be 0, or a dimension that no other result is"
        );
    }
    Ok(())
}

fn verify_padding(padding: Type, base: Type) -> Fallible {
    require!(padding == base.element(), "element-type", "the padding must be an element of {base}, but is {padding}");
    let is_lane = match padding.kind() {
        TypeKind::Dialect(class, _) => class.is_vector_element,
        _ => padding.width().is_some(),
    };
    require!(is_lane || padding.is_vector(), "element-type", "a vector cannot hold the padding, which is {padding}");
    Ok(())
}

/// The size in MLIR's default data layout, for the types that have one.
fn bits(ty: Type) -> Option<u32> {
    if let Some(part) = ty.complex_part() {
        // The imaginary part is aligned.
        let width = bits(part)?;
        return Some(width.next_multiple_of(8 * width.div_ceil(8).next_power_of_two()) + width);
    }
    match ty.kind() {
        // Those are pointers.
        TypeKind::Dialect(class, _) if class.is_vector_element => Some(64),
        _ => ty.width(),
    }
}

/// The size of a scalar, or of the last dimension of a vector. MLIR counts it in 32 bits.
fn row_bits(ty: Type) -> Option<u32> {
    if !ty.is_vector() {
        return bits(ty);
    }
    Some(bits(ty.element())?.wrapping_mul(ty.shape().last().map_or(1, |&size| size as u32)))
}

/// MLIR's verifier divides by the size of the base's elements.
pub fn elements_have_sizes(ir: &Ir, op: Op) -> Fallible {
    let element = ir.ty(ir.named(op, "base")).element();
    let is_rank_zero = element.is_vector() && element.rank() == 0;
    require!(!is_rank_zero, "transfer-width", "it asks for the last dimension of {element}");
    let size = row_bits(element).ok_or_else(|| problem!("transfer-width", "it knows no size for {element}"))?;
    require!(size != 0, "transfer-width", "it divides by the size of {element}, which it takes to be 0 bits");
    Ok(())
}
