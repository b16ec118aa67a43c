//! Where the vector dialect of mlir-opt 22 goes wrong.

pub mod arithmetic;
pub mod elements;
pub mod layout;
pub mod memory;

use crease_engine::define::Defect;

pub static ALL: &[&Defect] = &[
    // elements
    &elements::LATE_POISON_INDEX,
    &elements::SCCP_KEEPS_GUESSED_INDEX,
    &elements::UNIT_VECTOR_FOR_SCALAR,
    &elements::EXTRACT_IGNORES_VSCALE,
    &elements::EXTRACT_OF_SCALABLE_MASK,
    &elements::EXTRACT_OF_RANK_ZERO_SHUFFLE,
    &elements::EXTRACT_FROM_CYCLE,
    &elements::INSERTED_VALUE_UNCHECKED,
    &elements::INSERT_IGNORES_VSCALE,
    &elements::ELEMENT_NOT_A_NUMBER,
    &elements::HUGE_VECTOR_LISTED,
    &elements::ROW_AT_DYNAMIC_INDEX,
    &elements::ELEMENTS_OF_SCALABLE_ROW,
    &elements::SCALABLE_TO_ELEMENTS,
    &elements::STEP_IGNORES_VSCALE,
    // layout
    &layout::CAST_OF_BROADCAST_ORDER,
    &layout::CAST_OF_SCALABLE_BROADCAST,
    &layout::BROADCAST_OF_SCALABLE_CAST,
    &layout::TRANSPOSE_OF_SCALABLE_BROADCAST,
    &layout::TRANSPOSE_SCALABILITY,
    &layout::BITCAST_SCALABILITY,
    &layout::BITCAST_OF_INDEX_SPLAT,
    &layout::SLICE_SKIPS_OVERLAP,
    &layout::SLICE_OF_NARROWER_INSERT,
    &layout::SLICE_OF_HIGH_RANK_BROADCAST,
    &layout::SLICE_OF_MASK_WRAPS,
    &layout::INSERTED_SLICE_NOT_DENSE,
    &layout::LITERAL_OF_OTHER_WIDTH,
    &memory::IN_BOUNDS_SCALABLE,
    &memory::IN_BOUNDS_OVERFLOW,
    &memory::OVERLAPPING_TRANSFERS,
    &memory::MASKED_READ,
    &memory::MASKED_COPY,
    &memory::MASKED_OVERWRITE,
    &memory::READ_AS_BROADCAST,
    &memory::SCALABLE_READ_AS_BROADCAST,
    &memory::READ_OF_VECTORS,
    &memory::SWAPPED_RANK_REDUCTION,
    &memory::TRANSFER_ELEMENT_SIZE,
    &memory::UNMASKED_ACCESS,
    &memory::CONTIGUOUS_IN_MASK,
    &memory::NARROW_INDICES,
    &memory::LANE_COUNTS,
    &memory::SCATTER_RESULT,
    &memory::EMPTY_MASK_SELECT,
    &memory::FULL_MASK_OF_NOTHING,
    &memory::MASKED_OP_REUSED,
    &arithmetic::CONTRACT_ADD_KIND,
    &arithmetic::CONTRACT_ADD_FACTOR,
    &arithmetic::SCALABLE_UNIT_REDUCTION,
    &arithmetic::MASKED_SINGLE_ELEMENT,
    &arithmetic::MASKED_UNIT_DIMS,
    &arithmetic::UNIT_REDUCTION_TYPE,
    &arithmetic::NO_REDUCTION_DIMS,
    &arithmetic::REDUCTION_DIM_OUT_OF_RANGE,
    &arithmetic::MASK_BOUND_OVERFLOWS,
];
