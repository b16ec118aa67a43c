//! Moving slices between vectors and tensors or memrefs.

mod evaluate;
mod folds;
mod patterns;
mod syntax;
mod verify;

use crease_base::common::destination::{self, DestinationStyle};
use crease_base::prelude::*;
use crease_engine::ir::affine::AffineMap;
pub use patterns::FOR_INSERT_SLICE;

use crate::constraints::VECTOR;
use crate::defects::memory::TRANSFER_ELEMENT_SIZE;
use crate::dims::{Dim, Dims, dims, vector_of};
use crate::maskable::{MASK_VECTOR, Maskable};
use crate::memory::base::claim_base_shape;

static BOOL_ARRAY_ATTR: AttrRule =
    AttrRule::new("an array of booleans", |attr| is_array_of(attr, |item| BOOL_ATTR.accepts(item)));

static TRANSFER: OpDef = OpDef::FAMILY
    .attrs(&[attr("permutation_map", &MAP_ATTR), attr("in_bounds", &BOOL_ARRAY_ATTR)])
    .verify(verify::transfer)
    .extra_checks(&[ExtraCheck::Fatal(&TRANSFER_ELEMENT_SIZE, verify::elements_have_sizes)]);

ops! {
    TRANSFER_READ = TRANSFER
        .named("vector.transfer_read", "Reads a slice as a vector, with padding where it is masked or out of bounds.")
        .operands(&[
            one("base", &SHAPED),
            variadic("indices", &INDEX),
            one("padding", &ANY),
            optional("mask", &MASK_VECTOR),
        ])
        .results(&[one("vector", &VECTOR)])
        .effects(|ir, op| effect_on_memref(ir, op, EffectKind::READ))
        .custom(syntax::parse_read, syntax::print_read)
        .fold(
            "Gives the vector that was just written there, marks dimensions as in bounds, and drops a full mask or a cast.",
            folds::fold_read,
        )
        .patterns(&[Pattern::new(
            "TransferReadAfterWriteToBroadcast",
            "Broadcasts and transposes the vector that was just written, rather than reading it back.",
            patterns::read_as_broadcast,
        )])
        .semantics(&Semantics::new(evaluate::read).precondition(evaluate::stays_in_bounds))
        .interfaces(&[&Maskable { expected_mask, supports_passthru: true }]);

    TRANSFER_WRITE = TRANSFER
        .named("vector.transfer_write", "Writes a vector to a slice, but for lanes that are masked or out of bounds.")
        .operands(&[
            one("valueToStore", &VECTOR),
            one("base", &SHAPED),
            variadic("indices", &INDEX),
            optional("mask", &MASK_VECTOR),
        ])
        .results(&[optional("result", &RANKED_TENSOR)])
        .effects(|ir, op| effect_on_memref(ir, op, EffectKind::WRITE))
        .custom(syntax::parse_write, syntax::print_write)
        .verify_regions(destination::verify)
        .fold(
            "Gives the tensor that the vector was read from, marks dimensions as in bounds, and drops a full mask or a cast.",
            folds::fold_write,
        )
        .patterns(&[Pattern::new("FoldWaw", "Skips an earlier write to the same slice.", patterns::skip_overwritten)])
        .semantics(&Semantics::new(evaluate::write).precondition(evaluate::stays_in_bounds).deduction(claim_base_shape))
        .interfaces(&[
            &Maskable { expected_mask, supports_passthru: false },
            &DestinationStyle { inits: "base", absorbs_casts: true },
        ]);
}

/// What a read and a write have in common: MLIR's `VectorTransferOpInterface`.
struct Transfer {
    op: Op,
    base: Value,
    indices: Values,
    /// From the dimensions of the base to those of the vector. The constant 0 stands for a broadcast.
    map: &'static AffineMap,
    in_bounds: Vec<bool>,
    /// The operand, not the mask of a `vector.mask` around the op.
    mask: Option<Value>,
    /// The vector that is read or written.
    vector: Value,
}

impl Transfer {
    fn of(ir: &Ir, op: Op) -> Match<Transfer> {
        let flags = ir.attr(op, "in_bounds").and_then(Attr::as_array).unwrap_or_default();
        Ok(Transfer {
            op,
            base: ir.named(op, "base"),
            indices: ir.group(op, "indices"),
            map: ir.attr(op, "permutation_map").and_then(Attr::as_map).ok_or("it has no permutation map")?,
            in_bounds: flags.iter().map(|flag| flag.as_bool() == Some(true)).collect(),
            mask: ir.optional(op, "mask"),
            vector: if ir.is(op, &TRANSFER_READ) { ir.result(op) } else { ir.operand(op, 0) },
        })
    }

    /// The transfer of that kind which gives a value.
    fn that_gives(ir: &Ir, value: Value, def: &OpDef) -> Option<Transfer> {
        Transfer::of(ir, ir.made_by(value, def)?).ok()
    }

    /// The vector's rank, less that of the base's elements.
    fn rank(&self) -> usize {
        self.map.results.len()
    }

    fn is_in_bounds(&self) -> bool {
        !self.in_bounds.contains(&false)
    }

    /// The dimension of the base along which one of the vector's runs; `None` for a broadcast.
    fn base_dim(&self, vector_dim: usize) -> Option<usize> {
        self.map.results.get(vector_dim)?.as_dim().map(|dim| dim as usize)
    }

    /// How far the transfer reaches in each dimension of the base.
    fn extents(&self, ir: &Ir) -> Dims {
        let mut extents = Dims::from_elem(Dim::UNIT, self.indices.len());
        for (vector_dim, size) in dims(ir.ty(self.vector)).into_iter().enumerate() {
            if let Some(extent) = self.base_dim(vector_dim).and_then(|dim| extents.get_mut(dim)) {
                *extent = size;
            }
        }
        extents
    }

    /// Whether both have the same indices, map and vector type.
    fn has_slice_of(&self, ir: &Ir, other: &Transfer) -> bool {
        self.indices == other.indices && self.map == other.map && ir.ty(self.vector) == ir.ty(other.vector)
    }
}

fn effect_on_memref(ir: &Ir, op: Op, kind: EffectKind) -> Vec<Effect> {
    let base = ir.named(op, "base");
    if ir.ty(base).is_memref() { vec![Effect { kind, on: Some(base) }] } else { Vec::new() }
}

/// Whether the map picks the last dimensions in order, which custom syntax leaves unsaid.
fn is_minor_identity(map: &AffineMap) -> bool {
    let Some(first) = map.dims.checked_sub(map.results.len() as u32) else { return false };
    map.symbols == 0 && map.results.iter().map(|result| result.as_dim()).eq((first..map.dims).map(Some))
}

/// For each dimension of a mask, that of the vector. A mask is laid out as the base is, and has no broadcasts.
fn mask_dims(map: &AffineMap) -> Vec<usize> {
    (0..map.dims).filter_map(|dim| map.results.iter().position(|result| result.as_dim() == Some(dim))).collect()
}

/// `None` if the map does not suit the vector.
fn mask_type(vector: Type, map: &AffineMap) -> Option<Type> {
    if map.results.iter().any(|result| result.as_dim().is_none() && result.as_constant().is_none()) {
        return None;
    }
    let sizes = dims(vector);
    let mask: Dims = mask_dims(map).into_iter().map(|dim| sizes.get(dim).copied()).collect::<Option<_>>()?;
    // A mask cannot have rank 0.
    Some(vector_of(if mask.is_empty() { &[Dim::UNIT] } else { &mask }, Type::i1()))
}

fn expected_mask(ir: &Ir, op: Op) -> Type {
    let transfer = Transfer::of(ir, op).ok();
    transfer.and_then(|transfer| mask_type(ir.ty(transfer.vector), transfer.map)).unwrap_or_else(Type::unknown)
}

fn in_bounds_attr(flags: &[bool]) -> Attr {
    Attr::array(flags.iter().map(|&flag| Attr::bool(flag)))
}
