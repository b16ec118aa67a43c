//! What the dialect's `.td` files give to PDLL.

use super::casts::{FLOATS, QUANTIZED, QUANTIZED_OR_STORED, scalar_of};
use super::is_quantized;
use crate::prelude::Accepted::*;
use crate::prelude::*;

pub static TABLEGEN: TableGen = TableGen {
    op_file: |_| "QuantOps.td",
    constraints: &[
        ("quant_QuantizedType", TypesWhere(is_quantized)),
        ("quant_ScalarType", TypesWhere(|ty| ty.is_signless_int() || ty.is_float() || is_quantized(ty))),
        ("quant_IntegerOrQuantizedType", TypesWhere(|ty| ty.is_signless_int() || is_quantized(ty))),
        ("quant_FloatScalarOrTensor", TypesWhere(FLOATS.accepts)),
        ("quant_IntegerScalarOrTensor", TypesWhere(|ty| scalar_of(ty).is_signless_int())),
        ("quant_QuantizedScalarOrTensor", TypesWhere(QUANTIZED.accepts)),
        ("quant_IntegerOrQuantizedScalarOrTensor", TypesWhere(QUANTIZED_OR_STORED.accepts)),
    ],
    attr_prefix: None,
};
