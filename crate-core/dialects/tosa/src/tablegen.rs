//! What the dialect's `.td` files give to PDLL.

use crease_base::prelude::Accepted::*;
use crease_base::prelude::*;

use crease_base::quant;

use super::attrs::ACC_TYPE;
use super::types::*;

pub static TABLEGEN: TableGen = TableGen {
    op_file: |_| "TosaOps.td",
    constraints: &[
        // Elements.
        ("Tosa_Int4", TypesWhere(|ty| ty.is_i(4))),
        ("Tosa_Int8", TypesWhere(|ty| ty.is_i(8))),
        ("Tosa_Int16 Tosa_Int16Or32", TypesWhere(|ty| ty.is_i(16))),
        ("Tosa_Int32 Tosa_Int16Or32 Tosa_Int32Or64", TypesWhere(|ty| ty.is_i(32))),
        ("Tosa_Int64 Tosa_Int32Or64", TypesWhere(|ty| ty.is_i(64))),
        ("Tosa_Int", TypesWhere(is_int)),
        ("Tosa_QuantizedInt", TypesWhere(|ty| quant::storage_type(ty).is_some() && is_number(ty))),
        ("Tosa_AnyNumber", TypesWhere(is_number)),
        ("Tosa_ElementType", TypesWhere(|ty| is_number(ty) && ty.params(&MXINT8_CLASS).is_none())),
        ("Tosa_AccType", TypesWhere(|ty| ACC_TYPE.rule.accepts(Attr::of_type(ty)))),
        ("Tosa_MXInt8", Types("mxint8")),
        ("Tosa_MXFPNumber", TypesWhere(is_block_data)),
        ("Tosa_MXFPScaleNumber", TypesWhere(is_block_scale)),
        // Tensors.
        ("Tosa_Tensor", TypesWhere(NUMBERS.accepts)),
        ("Tosa_RankedTensor", TypesWhere(|ty| ty.is_ranked() && is_tensor(ty, .., is_number))),
        ("Tosa_UnrankedTensor", TypesWhere(|ty| !ty.is_ranked() && is_tensor(ty, .., is_number))),
        ("Tosa_Rank0Tensor", TypesWhere(|ty| ty.is_ranked() && is_tensor(ty, 0..=0, is_number))),
        ("Tosa_Tensor1D", TypesWhere(NUMBERS_1D.accepts)),
        ("Tosa_Tensor2D", TypesWhere(|ty| is_tensor(ty, 2..=2, is_number))),
        ("Tosa_Tensor3D", TypesWhere(NUMBERS_3D.accepts)),
        ("Tosa_Tensor4D", TypesWhere(NUMBERS_4D.accepts)),
        ("Tosa_Tensor5D", TypesWhere(NUMBERS_5D.accepts)),
        ("Tosa_TensorUpto4D", TypesWhere(|ty| is_tensor(ty, 0..=4, is_number))),
        ("Tosa_Tensor1Dto4D", TypesWhere(|ty| is_tensor(ty, 1..=4, is_number))),
        ("Tosa_Tensor1Dto6D", TypesWhere(|ty| is_tensor(ty, 1..=6, is_number))),
        ("Tosa_TensorAtLeast1D", TypesWhere(NUMBERS_WITH_AXIS.accepts)),
        ("Tosa_I1Tensor", TypesWhere(BOOLS.accepts)),
        ("Tosa_Int32Tensor", TypesWhere(|ty| is_tensor(ty, .., |ty| ty.is_i(32)))),
        ("Tosa_Int32Or64Tensor", TypesWhere(WIDE_INTS.accepts)),
        ("Tosa_FloatTensor", TypesWhere(FLOATS.accepts)),
        ("Tosa_IndexTensor2D", TypesWhere(INDICES.accepts)),
        ("Tosa_1DInt8Tensor", TypesWhere(SHIFTS.accepts)),
        ("Tosa_1DInt16Or32Tensor", TypesWhere(MULTIPLIERS.accepts)),
        ("Tosa_ScalarTensor", TypesWhere(ONE_NUMBER.accepts)),
        ("Tosa_ScalarInt8Tensor", TypesWhere(ONE_I8.accepts)),
        ("Tosa_ScalarInt32Tensor", TypesWhere(ONE_I32.accepts)),
        ("Tosa_ScalarIntOrFloatTensor", TypesWhere(ZERO_POINT.accepts)),
        ("Tosa_MXFPDataTensorAtLeast1D", TypesWhere(BLOCK_DATA.accepts)),
        ("Tosa_MXFPDataTensor3D", TypesWhere(BLOCK_DATA_3D.accepts)),
        ("Tosa_MXFPScaleTensorAtLeast1D", TypesWhere(BLOCK_SCALES.accepts)),
        ("Tosa_MXFPScaleTensor3D", TypesWhere(BLOCK_SCALES_3D.accepts)),
        // Other types.
        ("Tosa_Buffer", TypesWhere(|ty| ty.is_ranked_memref() && is_number(ty.element()))),
        ("Tosa_Shape", Types("shape")),
        ("Rank1TosaShape", TypesWhere(|ty| shape_length(ty) == 1)),
        ("Rank2TosaShape", TypesWhere(SHAPE_2.accepts)),
        ("Rank4TosaShape", TypesWhere(SHAPE_4.accepts)),
        // Attributes.
        ("Tosa_IntegerAttr Tosa_IntOrFloatAttr", AttrsWhere(|attr| attr.as_int().is_some())),
        ("Tosa_FloatAttr Tosa_IntOrFloatAttr", AttrsWhere(|attr| attr.as_float().is_some())),
        ("Tosa_TensorTypeAttr", AttrsWhere(|attr| attr.as_type().is_some_and(Type::is_tensor))),
        ("Tosa_IntArrayAttr2", AttrsWhere(|attr| is_sizes(attr, 2, 2))),
        ("Tosa_IntArrayAttr3", AttrsWhere(|attr| is_sizes(attr, 3, 3))),
        ("Tosa_IntArrayAttr4", AttrsWhere(|attr| is_sizes(attr, 4, 4))),
        ("Tosa_IntArrayAttr5", AttrsWhere(|attr| is_sizes(attr, 5, 5))),
        ("Tosa_IntArrayAttr6", AttrsWhere(|attr| is_sizes(attr, 6, 6))),
        ("Tosa_IntArrayAttrUpto2", AttrsWhere(|attr| is_sizes(attr, 0, 2))),
        ("Tosa_IntArrayAttrUpto4", AttrsWhere(|attr| is_sizes(attr, 0, 4))),
        ("Tosa_IntArrayAttrUpto5", AttrsWhere(|attr| is_sizes(attr, 0, 5))),
        ("Tosa_NanPropagationModeAttr", Attrs("nan_mode")),
        ("Tosa_ResizeModeAttr", Attrs("resize_mode")),
        ("Tosa_RoundingModeAttr", Attrs("rounding_mode")),
        ("Tosa_BlockSizeAttr", Attrs("block_size")),
        ("Tosa_TargetEnv", Attrs("target_env")),
        ("Tosa_SpecificationVersion", Attrs("specification_version")),
        ("Tosa_LevelAttr", Attrs("level")),
        ("Tosa_ProfileAttr", Attrs("prof")),
        ("Tosa_ProfileArrayAttr", ArraysOf("prof")),
        ("Tosa_ExtensionAttr", Attrs("ext")),
        ("Tosa_ExtensionArrayAttr", ArraysOf("ext")),
        ("Tosa_UnaryOpQuantizationAttr", Attrs("unary_quant")),
        ("Tosa_ConvOpQuantizationAttr", Attrs("conv_quant")),
        ("Tosa_MatMulOpQuantizationAttr", Attrs("matmul_quant")),
        ("Tosa_PadOpQuantizationAttr", Attrs("pad_quant")),
        // Ops.
        ("TosaOpInterface QueryProfileInterface QueryExtensionInterface", AllOpsBut("")),
        ("InferShapedTypeOpInterface", OpsWhere(infers_shapes)),
        (
            "InferTypeOpInterface",
            Ops("equal concat reshape reduce_all reduce_any reduce_max reduce_min reduce_product reduce_sum"),
        ),
        ("ReifyRankedShapedTypeOpInterface", Ops("transpose")),
        ("LoopLikeOpInterface", Ops("while_loop")),
        ("SymbolUserOpInterface", NotOps("variable_read variable_write")),
        ("VectorUnrollOpInterface", Ops("apply_scale")),
    ],
    attr_prefix: None,
};

fn is_sizes(attr: Attr, fewest: usize, most: usize) -> bool {
    I64_LIST_ATTR.accepts(attr) && attr.as_ints().is_some_and(|sizes| (fewest..=most).contains(&sizes.len()))
}

fn infers_shapes(def: &OpDef) -> bool {
    let lacking = ["apply_scale", "const", "custom", "dim", "variable", "variable_read", "variable_write", "yield"];
    def.name.strip_prefix("tosa.").is_some_and(|name| !name.ends_with("_shape") && !lacking.contains(&name))
}
