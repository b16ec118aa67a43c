//! What the dialect's `.td` files give to PDLL.

use crease_base::prelude::Accepted::*;
use crease_base::prelude::*;

use super::types::{is_extent_tensor, is_shape_or_extents, is_size_or_index};

pub static TABLEGEN: TableGen = TableGen {
    op_file: |_| "ShapeOps.td",
    constraints: &[
        ("Shape_ShapeType Shape_ShapeOrSizeType", Types("shape")),
        ("Shape_SizeType Shape_ShapeOrSizeType", Types("size")),
        ("Shape_ValueShapeType", Types("value_shape")),
        ("Shape_WitnessType", Types("witness")),
        ("Shape_ExtentTensorType", TypesWhere(is_extent_tensor)),
        ("Shape_ShapeOrExtentTensorType Shape_AnyShapeOrSizeType", TypesWhere(is_shape_or_extents)),
        ("Shape_SizeOrIndexType Shape_AnyShapeOrSizeType", TypesWhere(is_size_or_index)),
        ("BufferizableOpInterface", Ops("assuming assuming_yield")),
    ],
    attr_prefix: None,
};
