//! What the dialect's `.td` files give to PDLL.

use crease_base::prelude::Accepted::*;
use crease_base::prelude::*;

use super::enums::{ELEMENTWISE_KIND, ITERATOR_TYPE, TYPE_FN, UNARY_FN};
use super::loops::Structured;
use super::winograd::FMR;

pub static TABLEGEN: TableGen = TableGen {
    op_file: |def| {
        if is_structured(def) {
            "LinalgStructuredOps.td"
        } else if is_relayout(def) {
            "LinalgRelayoutOps.td"
        } else {
            "LinalgOps.td"
        }
    },
    constraints: &[
        ("TensorOrMemref", TypesWhere(|ty| ty.is_ranked_tensor() || ty.is_ranked_memref())),
        ("IteratorTypeEnum", Attrs("iterator_type")),
        ("IteratorTypeArrayAttr", ArraysOf("iterator_type")),
        ("TypeFnAttr", Attrs("type_fn")),
        ("UnaryFnAttr", Attrs("unary_fn")),
        ("BinaryFnAttr", Attrs("binary_fn")),
        ("TernaryFnAttr", Attrs("ternary_fn")),
        ("ElementwiseKindAttr", Attrs("elementwise_kind")),
        ("IteratorType", Numbers(&ITERATOR_TYPE)),
        ("TypeFn", Numbers(&TYPE_FN)),
        ("UnaryFn", Numbers(&UNARY_FN)),
        ("ElementwiseKind", Numbers(&ELEMENTWISE_KIND)),
        ("WinogradConv2DFmr", Numbers(&FMR)),
        (
            "LinalgStructuredInterface IndexingMapOpInterface PartialReductionOpInterface \
             RuntimeVerifiableOpInterface BufferizableOpInterface ConditionallySpeculatable \
             ReifyRankedShapedTypeOpInterface",
            OpsWhere(is_structured),
        ),
        ("LinalgRelayoutOpInterface ConditionallySpeculatable ReifyRankedShapedTypeOpInterface", OpsWhere(is_relayout)),
        ("AggregatedOpInterface BufferizableOpInterface ReifyRankedShapedTypeOpInterface", Ops("softmax")),
        ("DestinationStyleOpInterface TilingInterface", AllOpsBut("index yield")),
        (
            "LinalgContractionOpInterface",
            Ops("contract dot matmul matvec vecmat mmt4d batch_matmul batch_matvec batch_vecmat batch_mmt4d \
                 batch_reduce_matmul"),
        ),
        ("LinalgConvolutionOpInterface", OpsWhere(|def| is_structured(def) && def.is_inherent("dilations"))),
        ("LinalgConvolutionOpInterface", Ops("conv_1d conv_2d conv_3d")),
        ("LinalgFillOpInterface", Ops("fill")),
        ("SubsetOpInterface SubsetInsertionOpInterface", Ops("copy")),
        ("ValueBoundsOpInterface", Ops("index")),
    ],
    attr_prefix: None,
};

fn is_structured(def: &OpDef) -> bool {
    def.interface::<Structured>().is_some()
}

fn is_relayout(def: &OpDef) -> bool {
    matches!(def.name, "linalg.pack" | "linalg.unpack")
}
