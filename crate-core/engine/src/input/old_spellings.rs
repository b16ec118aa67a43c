//! How earlier releases of MLIR spelt things, and how they are spelt today.
//!
//! Those of MLIR 19 to 21 are read. They are here for `opt`, and for a text that mixes them with today's.

pub struct OldSpelling {
    pub op: &'static str,
    /// An attribute that gives the old form away. It is `None` if the op's name does.
    pub attr: Option<&'static str>,
    /// Completes "…; today".
    pub today: &'static str,
}

const fn renamed(op: &'static str, today: &'static str) -> OldSpelling {
    OldSpelling { op, attr: None, today }
}

const fn changed(op: &'static str, attr: &'static str, today: &'static str) -> OldSpelling {
    OldSpelling { op, attr: Some(attr), today }
}

pub static OLD_SPELLINGS: &[OldSpelling] = &[
    renamed("func", "it is 'func.func'"),
    renamed("builtin.func", "it is 'func.func'"),
    renamed("br", "it is 'cf.br'"),
    renamed("cond_br", "it is 'cf.cond_br'"),
    renamed("std.return", "it is 'func.return'"),
    renamed("arith.maxf", "it is 'arith.maximumf' or 'arith.maxnumf'"),
    renamed("arith.minf", "it is 'arith.minimumf' or 'arith.minnumf'"),
    renamed("math.abs", "it is 'math.absf'"),
    renamed("scf.foreach_thread", "it is 'scf.forall'"),
    renamed("tensor.pack", "it is 'linalg.pack'"),
    renamed("tensor.unpack", "it is 'linalg.unpack'"),
    renamed("memref.tensor_load", "it is 'bufferization.to_tensor'"),
    renamed("memref.buffer_cast", "it is 'bufferization.to_buffer'"),
    renamed("memref.tensor_store", "it is 'bufferization.materialize_in_destination'"),
    renamed("bufferization.to_memref", "it is 'bufferization.to_buffer'"),
    renamed("linalg.init_tensor", "it is 'tensor.empty'"),
    renamed("linalg.pad_tensor", "it is 'tensor.pad'"),
    renamed("linalg.tensor_expand_shape", "it is 'tensor.expand_shape'"),
    renamed("linalg.tensor_collapse_shape", "it is 'tensor.collapse_shape'"),
    renamed("linalg.elemwise_unary", "it is 'linalg.elementwise'"),
    renamed("linalg.elemwise_binary", "it is 'linalg.elementwise'"),
    renamed("linalg.matmul_transpose_a", "it is 'linalg.matmul' with 'indexing_maps'"),
    renamed("linalg.matmul_transpose_b", "it is 'linalg.matmul' with 'indexing_maps'"),
    renamed("linalg.batch_matmul_transpose_a", "it is 'linalg.batch_matmul' with 'indexing_maps'"),
    renamed("linalg.batch_matmul_transpose_b", "it is 'linalg.batch_matmul' with 'indexing_maps'"),
    renamed("llvm.mlir.null", "it is 'llvm.mlir.zero'"),
    renamed("tosa.div", "it is 'tosa.intdiv'"),
    renamed("tosa.int_div", "it is 'tosa.intdiv'"),
    renamed("tosa.fully_connected", "it is written as a 'tosa.conv2d' with a 1x1 kernel"),
    changed("tosa.const", "value", "the attribute is 'values'"),
    changed("tosa.const_shape", "value", "the attribute is 'values'"),
    changed("tosa.reshape", "new_shape", "the shape is a second operand, made by 'tosa.const_shape'"),
    changed("tosa.slice", "start", "start and size are operands, made by 'tosa.const_shape'"),
    changed("tosa.slice", "size", "start and size are operands, made by 'tosa.const_shape'"),
    changed("tosa.tile", "multiples", "the multiples are a second operand, made by 'tosa.const_shape'"),
    changed("tosa.resize", "scale", "scale, offset and border are operands, made by 'tosa.const_shape'"),
    changed("tosa.mul", "shift", "the shift is a third operand, of type tensor<1xi8>"),
    changed("tosa.clamp", "min_int", "the bounds are 'min_val' and 'max_val'"),
    changed("tosa.clamp", "max_fp", "the bounds are 'min_val' and 'max_val'"),
    changed("tosa.rescale", "multiplier", "multiplier, shift and zero points are operands"),
    changed("tosa.conv2d", "quantization_info", "the zero points are operands"),
    changed("tosa.depthwise_conv2d", "quantization_info", "the zero points are operands"),
    changed("tosa.avg_pool2d", "quantization_info", "the zero points are operands"),
    changed("tosa.matmul", "quantization_info", "the zero points are operands"),
];
