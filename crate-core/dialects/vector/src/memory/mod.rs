//! Loads and stores.

pub mod base;
mod evaluate;
mod patterns;
mod verify;

use crease_base::memref::{ABSORBS_CASTS, ALIGNMENT, NONTEMPORAL, fold_operand_casts};
use crease_base::prelude::*;

use crate::constraints::{VECTOR, VECTOR_WITH_DIMENSIONS};
use crate::defects::memory::{LANE_COUNTS, SCATTER_RESULT};
use crate::maskable::{MASK_VECTOR, Maskable};

static FIXED_MASK: Constraint = Constraint::new("a vector of i1 that has rank 1 or more and is not scalable", |ty| {
    (MASK_VECTOR.accepts)(ty) && !ty.is_scalable()
})
.within(Type::is_vector);
static INDEX_VECTOR: Constraint = Constraint::new("a vector of integers or indices, of rank 1 or more", |ty| {
    (VECTOR_WITH_DIMENSIONS.accepts)(ty) && ty.element().is_int_or_index()
})
.within(Type::is_vector);
static TENSOR_OR_MEMREF: Constraint =
    Constraint::new("a tensor or a ranked memref", |ty| ty.is_tensor() || ty.is_ranked_memref())
        .within(Type::is_shaped);
static STATIC_MEMREF: Constraint =
    Constraint::new("a memref of static shape", |ty| ty.is_memref() && ty.has_static_shape())
        .within(Type::is_ranked_memref);

const READ_BASE: Slot = one("base", &RANKED_MEMREF).with(EffectKind::READ);
const WRITTEN_BASE: Slot = one("base", &RANKED_MEMREF).with(EffectKind::WRITE);
const INDICES: Slot = variadic("indices", &INDEX);
const PASS_THRU: Slot = one("pass_thru", &VECTOR_WITH_DIMENSIONS);
const STORED: Slot = one("valueToStore", &VECTOR_WITH_DIMENSIONS);

static PLAIN: OpDef =
    OpDef::FAMILY.attrs(&[NONTEMPORAL, ALIGNMENT]).known_effects().fold(ABSORBS_CASTS, fold_operand_casts);

static MASKED: OpDef = OpDef::FAMILY
    .attrs(&[ALIGNMENT])
    .known_effects()
    .verify(verify::masked)
    .extra_checks(&[ExtraCheck::Gap(&LANE_COUNTS, verify::has_one_lane_count)]);

static MASKED_LOAD: OpDef = MASKED
    .results(&[one("result", &VECTOR_WITH_DIMENSIONS)])
    .format(
        "$base `[` $indices `]` `,` $mask `,` $pass_thru attr-dict `:` type($base) `,` type($mask) `,` \
         type($pass_thru) `into` type($result)",
    )
    .semantics(&Semantics::new(evaluate::load));

static MASKED_STORE: OpDef = MASKED
    .format(
        "$base `[` $indices `]` `,` $mask `,` $valueToStore attr-dict `:` type($base) `,` type($mask) `,` \
         type($valueToStore)",
    )
    .semantics(&Semantics::new(evaluate::store));

const UNMASKS_LOAD: &str = "Makes a plain load of one whose mask is all true, and drops one whose mask is all false.";
const UNMASKS_STORE: &str = "Makes a plain store of one whose mask is all true, and drops one whose mask is all false.";

ops! {
    LOAD = PLAIN
        .named("vector.load", "Reads a slice of a memref as a vector.")
        .operands(&[READ_BASE, INDICES])
        .results(&[one("result", &VECTOR)])
        .format("$base `[` $indices `]` attr-dict `:` type($base) `,` type($result)")
        .verify(verify::plain)
        .semantics(&Semantics::new(evaluate::load));

    STORE = PLAIN
        .named("vector.store", "Writes a vector to a slice of a memref.")
        .operands(&[one("valueToStore", &VECTOR), WRITTEN_BASE, INDICES])
        .format("$valueToStore `,` $base `[` $indices `]` attr-dict `:` type($base) `,` type($valueToStore)")
        .verify(verify::plain)
        .semantics(&Semantics::new(evaluate::store).precondition(evaluate::store_stays_in_bounds));

    MASKEDLOAD = MASKED_LOAD
        .named("vector.maskedload", "Reads the lanes that a mask picks, and takes the others from a vector.")
        .operands(&[READ_BASE, INDICES, one("mask", &MASK_VECTOR), PASS_THRU])
        .fold(ABSORBS_CASTS, fold_operand_casts)
        .patterns(&[Pattern::new("MaskedLoadFolder", UNMASKS_LOAD, patterns::unmask_load)]);

    MASKEDSTORE = MASKED_STORE
        .named("vector.maskedstore", "Writes the lanes that a mask picks.")
        .operands(&[WRITTEN_BASE, INDICES, one("mask", &MASK_VECTOR), STORED])
        .fold(ABSORBS_CASTS, fold_operand_casts)
        .patterns(&[Pattern::new("MaskedStoreFolder", UNMASKS_STORE, patterns::unmask_store)]);

    EXPANDLOAD = MASKED_LOAD
        .named("vector.expandload", "Reads consecutive elements into the lanes that a mask picks.")
        .operands(&[READ_BASE, INDICES, one("mask", &FIXED_MASK), PASS_THRU])
        .patterns(&[Pattern::new("ExpandLoadFolder", UNMASKS_LOAD, patterns::unmask_load)]);

    COMPRESSSTORE = MASKED_STORE
        .named("vector.compressstore", "Writes the lanes that a mask picks to consecutive elements.")
        .operands(&[WRITTEN_BASE, INDICES, one("mask", &FIXED_MASK), STORED])
        .patterns(&[Pattern::new("CompressStoreFolder", UNMASKS_STORE, patterns::unmask_store)]);

    GATHER = MASKED_LOAD
        .named("vector.gather", "Reads each lane that a mask picks from an index of its own.")
        .operands(&[
            one("base", &TENSOR_OR_MEMREF).with(EffectKind::READ),
            variadic("offsets", &INDEX),
            one("indices", &INDEX_VECTOR),
            one("mask", &MASK_VECTOR),
            PASS_THRU,
        ])
        .format(
            "$base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $pass_thru attr-dict `:` type($base) `,` \
             type($indices) `,` type($mask) `,` type($pass_thru) `into` type($result)",
        )
        .patterns(&[
            Pattern::new("GatherFolder", "Drops a gather whose mask is all false.", patterns::drop_idle_gather),
            Pattern::new(
                "FoldContiguousGather",
                "Makes a masked load of a gather from the indices 0, 1, 2 and so on.",
                patterns::gather_as_load,
            ),
        ])
        .interfaces(&[&Maskable {
            expected_mask: |ir, op| bool_like(ir.ty(ir.named(op, "indices"))),
            supports_passthru: false,
        }]);

    SCATTER = MASKED
        .named("vector.scatter", "Writes each lane that a mask picks to an index of its own.")
        // MLIR declares the effect for a tensor too, so an unused scatter stays.
        .operands(&[
            one("base", &TENSOR_OR_MEMREF).with(EffectKind::WRITE),
            variadic("offsets", &INDEX),
            one("indices", &INDEX_VECTOR),
            one("mask", &MASK_VECTOR),
            STORED,
        ])
        .results(&[optional("result", &RANKED_TENSOR)])
        .format(
            "$base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $valueToStore attr-dict `:` type($base) `,` \
             type($indices) `,` type($mask) `,` type($valueToStore) (`->` type($result)^)?",
        )
        .extra_checks(&[
            ExtraCheck::Gap(&LANE_COUNTS, verify::has_one_lane_count),
            ExtraCheck::Gap(&SCATTER_RESULT, verify::gives_its_base),
        ])
        .patterns(&[
            Pattern::new("ScatterFolder", "Drops a scatter whose mask is all false.", patterns::drop_idle_scatter),
            Pattern::new(
                "FoldContiguousScatter",
                "Makes a masked store of a scatter to the indices 0, 1, 2 and so on.",
                patterns::scatter_as_store,
            ),
        ])
        .semantics(&Semantics::new(evaluate::store).deduction(base::claim_base_shape));

    TYPE_CAST = OpDef::new("vector.type_cast", "Views the scalars of a memref as grouped into other vectors.")
        .operands(&[one("memref", &STATIC_MEMREF)])
        .results(&[one("result", &RANKED_MEMREF)])
        .pure()
        .format("$memref attr-dict `:` type($memref) `to` type($result)")
        .verify(verify::type_cast)
        .semantics(&Semantics::new(evaluate::type_cast));
}

/// The operands of any load or store.
struct Access {
    base: Value,
    /// An index for each dimension of the base.
    start: Values,
    /// The vector that is loaded or stored.
    vector: Value,
    mask: Option<Value>,
    pass_thru: Option<Value>,
    /// Of a gather or scatter: what each lane adds to the last index.
    lane_indices: Option<Value>,
    /// Whether the lanes that the mask picks lie side by side in memory.
    is_packed: bool,
}

impl Access {
    fn of(ir: &Ir, op: Op) -> Access {
        let slots = ir.probe(op);
        let is_indexed = ir.is(op, &GATHER) || ir.is(op, &SCATTER);
        Access {
            base: ir.named(op, "base"),
            start: ir.group(op, if is_indexed { "offsets" } else { "indices" }),
            vector: slots.optional("valueToStore").unwrap_or(ir.result(op)),
            mask: slots.optional("mask"),
            pass_thru: slots.optional("pass_thru"),
            lane_indices: is_indexed.then(|| ir.named(op, "indices")),
            is_packed: ir.is(op, &EXPANDLOAD) || ir.is(op, &COMPRESSSTORE),
        }
    }
}
