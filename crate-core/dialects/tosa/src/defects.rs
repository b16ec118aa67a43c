//! What mlir-opt 22 gets wrong about TOSA.

use crease_engine::define::Defect;

const INFER_SHAPES: &str = "tosa-infer-shapes";

macro_rules! defects {
    ($($name:ident = $defect:expr;)*) => {
        $(pub static $name: Defect = $defect;)*
        pub static ALL: &[&Defect] = &[$(&$name),*];
    };
}

defects! {
    LOST_BROADCAST = Defect::new(
        "tosa-lost-broadcast",
        "fold(tosa.add), fold(tosa.sub) and fold(tosa.mul)",
        "Adding 0 or multiplying by 1 is dropped even where the constant would broadcast a dynamic size of 1 to its \
         own, so the result has another shape. The guard leaves the op alone.",
        r#"func.func @f(%row: tensor<?x2xi32>) -> tensor<?x2xi32> {
  %zeros = "tosa.const"() <{values = dense<0> : tensor<3x2xi32>}> : () -> tensor<3x2xi32>
  %rows = tosa.sub %row, %zeros : (tensor<?x2xi32>, tensor<3x2xi32>) -> tensor<?x2xi32>
  return %rows : tensor<?x2xi32>
}"#,
    );

    FLOAT_ZERO = Defect::new(
        "tosa-float-zero",
        "fold(tosa.add), fold(tosa.sub) and fold(tosa.mul)",
        "A float zero is treated like an integer one: x * 0.0 becomes 0.0 although x may be NaN, infinite or negative, \
         and x + 0.0 becomes x although -0.0 + 0.0 is 0.0. The guard leaves the op alone.",
        r#"func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %product = tosa.mul %x, %zero, %shift : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  return %product : tensor<2xf32>
}"#,
    );

    NARROW_PRODUCT = Defect::new(
        "tosa-narrow-product",
        "fold(tosa.mul)",
        "Constants are multiplied in their own width, and only then widened to the result's, without their sign: \
         20 * 20 in i8 gives 144 in i32. The guard widens them first.",
        r#"func.func @f() -> tensor<2xi32> {
  %x = "tosa.const"() <{values = dense<20> : tensor<2xi8>}> : () -> tensor<2xi8>
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %square = tosa.mul %x, %x, %shift : (tensor<2xi8>, tensor<2xi8>, tensor<1xi8>) -> tensor<2xi32>
  return %square : tensor<2xi32>
}"#,
    );

    NEGATE_SATURATES = Defect::new(
        "tosa-negate-saturates",
        "fold(tosa.negate)",
        "Two negations are cancelled, but on narrow integers each saturates: -128 in i8 comes back as -127. \
         The guard leaves the ops alone.",
        r#"func.func @f(%x: tensor<2xi8>) -> tensor<2xi8> {
  %zp = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %once = tosa.negate %x, %zp, %zp : (tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  %twice = tosa.negate %once, %zp, %zp : (tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return %twice : tensor<2xi8>
}"#,
    );

    SIGNED_ORDER = Defect::new(
        "tosa-signed-order",
        "fold(tosa.greater), fold(tosa.greater_equal) and ReduceConstantOptimization",
        "Unsigned constants are ordered as if they were signed, so 255 counts as less than 1 in ui8. \
         The guard orders them as unsigned.",
        r#"func.func @f() -> tensor<2xi1> {
  %big = "tosa.const"() <{values = dense<255> : tensor<2xui8>}> : () -> tensor<2xui8>
  %one = "tosa.const"() <{values = dense<1> : tensor<2xui8>}> : () -> tensor<2xui8>
  %holds = tosa.greater_equal %big, %one : (tensor<2xui8>, tensor<2xui8>) -> tensor<2xi1>
  return %holds : tensor<2xi1>
}"#,
    );

    BOOL_CAST = Defect::in_gallery(
        "A cast turns true into -1.0",
        "tosa-bool-cast",
        "fold(tosa.cast)",
        "Between floats and i1, the i1 is taken for a signed number: true becomes -1.0, and 1.0 becomes false. \
         The guard gives 1.0, and true for any float but zero.",
        r#"func.func @f() -> tensor<2xf16> {
  %mask = "tosa.const"() <{values = dense<true> : tensor<2xi1>}> : () -> tensor<2xi1>
  %weights = tosa.cast %mask : (tensor<2xi1>) -> tensor<2xf16>
  return %weights : tensor<2xf16>
}"#,
    );

    CLAMP_NOT_NOOP = Defect::new(
        "tosa-clamp-not-noop",
        "ClampIsNoOp",
        "A clamp is dropped although it changes values: its bounds are compared as signed 64-bit numbers, which \
         misjudges ui64 and wider types, and an unbounded one with nan_mode = IGNORE still replaces NaNs. \
         The guard leaves the op alone.",
        "func.func @f(%x: tensor<2xui64>) -> tensor<2xui64> {
  %digit = tosa.clamp %x {min_val = 0 : ui64, max_val = 9 : ui64} : (tensor<2xui64>) -> tensor<2xui64>
  return %digit : tensor<2xui64>
}",
    );

    CLAMP_PER_AXIS = Defect::new(
        "tosa-clamp-per-axis",
        "the verifier of tosa.clamp",
        "A quantized type without a single scale is taken for a float, and mlir-opt dies before any pass runs. \
         The guard accepts the op.",
        "!channels = tensor<2x!quant.uniform<i8:f32:0, {0.5, 0.25}>>
func.func @f(%x: !channels) -> !channels {
  %relu = tosa.clamp %x {min_val = 0 : i8, max_val = 127 : i8} : (!channels) -> !channels
  return %relu : !channels
}",
    );

    ARGMAX_NO_BITS = Defect::new(
        "tosa-argmax-no-bits",
        "fold(tosa.argmax)",
        "The position in a single element becomes a constant even of type tensor<i0>, and mlir-opt dies when it \
         prints that. The guard leaves the op alone.",
        "func.func @f(%x: tensor<1xf32>) -> tensor<i0> {
  %first = tosa.argmax %x {axis = 0 : i32} : (tensor<1xf32>) -> tensor<i0>
  return %first : tensor<i0>
}",
    );

    POOL_PAD_LOWEST = Defect::new(
        "tosa-pool-pad-lowest",
        "FoldPadToTensorOp<MaxPool2dOp, PoolPadFoldAdaptor<MaxPool2dOp>>",
        "A padding with the lowest finite float is left to the pooling, which skips its own padding. By the \
         specification, a window whose pixels are all -infinity then gives that instead of the finite number. \
         The guard leaves the ops alone.",
        r#"func.func @f(%x: tensor<1x1x2x1xf32>) -> tensor<1x1x2x1xf32> {
  %sides = tosa.const_shape {values = dense<[0, 0, 0, 0, 1, 0, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %lowest = "tosa.const"() <{values = dense<-3.40282347E+38> : tensor<1xf32>}> : () -> tensor<1xf32>
  %wide = tosa.pad %x, %sides, %lowest : (tensor<1x1x2x1xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x1x3x1xf32>
  %pooled = tosa.max_pool2d %wide {kernel = array<i64: 1, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>}
    : (tensor<1x1x3x1xf32>) -> tensor<1x1x2x1xf32>
  return %pooled : tensor<1x1x2x1xf32>
}"#,
    );

    LOW_64_BITS = Defect::new(
        "tosa-low-64-bits",
        "fold(tosa.mul) and ClampClampOptimization",
        "Of a wider integer only the low 64 bits are read, so 2^64 + 1 counts as a factor of 1, and the bounds of \
         clamps change. The guard reads all bits.",
        r#"func.func @f(%x: tensor<2xi128>) -> tensor<2xi128> {
  %wide = "tosa.const"() <{values = dense<18446744073709551617> : tensor<2xi128>}> : () -> tensor<2xi128>
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %product = tosa.mul %x, %wide, %shift : (tensor<2xi128>, tensor<2xi128>, tensor<1xi8>) -> tensor<2xi128>
  return %product : tensor<2xi128>
}"#,
    );

    OPAQUE_ELEMENTS = Defect::new(
        "tosa-opaque-elements",
        "fold(tosa.slice) and ReduceConstantOptimization",
        "A constant that is a resource, or that is quantized and reduced, is taken for plain numbers, and mlir-opt \
         dies. The guard leaves the op alone.",
        r#"func.func @f() -> tensor<1xi8> {
  %weights = "tosa.const"() <{values = dense_resource<__elided__> : tensor<2xi8>}> : () -> tensor<2xi8>
  %one = tosa.const_shape {values = dense<1> : tensor<1xindex>} : () -> !tosa.shape<1>
  %last = tosa.slice %weights, %one, %one : (tensor<2xi8>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<1xi8>
  return %last : tensor<1xi8>
}"#,
    );

    SLICE_TO_END = Defect::new(
        "tosa-slice-to-end",
        "ConcatSliceOptimization and PadSliceOptimization",
        "A size of -1 reaches to the end of the input, but is added to the start as a number. The slice then loses \
         the later operands of a concatenation, or the padding at the end. The guard leaves the op alone.",
        "func.func @f(%head: tensor<3xi32>, %tail: tensor<2xi32>) -> tensor<?xi32> {
  %all = tosa.concat %head, %tail {axis = 0 : i32} : (tensor<3xi32>, tensor<2xi32>) -> tensor<5xi32>
  %start = tosa.const_shape {values = dense<2> : tensor<1xindex>} : () -> !tosa.shape<1>
  %size = tosa.const_shape {values = dense<-1> : tensor<1xindex>} : () -> !tosa.shape<1>
  %rest = tosa.slice %all, %start, %size : (tensor<5xi32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<?xi32>
  return %rest : tensor<?xi32>
}",
    );

    SLICE_BOUNDS = Defect::new(
        "tosa-slice-bounds",
        "the verifier of tosa.slice",
        "A constant start and size are accepted although they leave the input, or contradict the result's type. The \
         guard rejects them.",
        "func.func @f(%x: tensor<4xf32>) -> tensor<3xf32> {
  %start = tosa.const_shape {values = dense<2> : tensor<1xindex>} : () -> !tosa.shape<1>
  %size = tosa.const_shape {values = dense<3> : tensor<1xindex>} : () -> !tosa.shape<1>
  %past = tosa.slice %x, %start, %size : (tensor<4xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<3xf32>
  return %past : tensor<3xf32>
}",
    )
    .pipeline("");

    SLICE_READS_PAST = Defect::new(
        "tosa-slice-reads-past",
        "fold(tosa.slice)",
        "One element is sliced from a constant without a look at the bounds, so mlir-opt prints whatever is in its \
         memory, or dies. The guard leaves the op alone.",
        r#"func.func @f() -> tensor<1xi32> {
  %pair = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %start = tosa.const_shape {values = dense<1000000000000> : tensor<1xindex>} : () -> !tosa.shape<1>
  %size = tosa.const_shape {values = dense<1> : tensor<1xindex>} : () -> !tosa.shape<1>
  %far = tosa.slice %pair, %start, %size : (tensor<2xi32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<1xi32>
  return %far : tensor<1xi32>
}"#,
    );

    SLICE_OF_POISON = Defect::new(
        "tosa-slice-of-poison",
        "fold(tosa.slice)",
        "The fold takes any constant input for a literal, so mlir-opt dies on poison. The guard leaves the op alone.",
        "func.func @f() -> tensor<2xf32> {
  %unset = ub.poison : tensor<6xf32>
  %two = tosa.const_shape {values = dense<2> : tensor<1xindex>} : () -> !tosa.shape<1>
  %part = tosa.slice %unset, %two, %two : (tensor<6xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xf32>
  return %part : tensor<2xf32>
}",
    );

    RESHAPE_CONSTANT = Defect::new(
        "tosa-reshape-constant",
        "fold(tosa.reshape)",
        "A constant is reshaped to the shape operand as it is written, -1 included, and mlir-opt dies when it \
         prints that. The guard leaves the op alone.",
        r#"func.func @f() -> tensor<2x1xi32> {
  %pair = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %shape = tosa.const_shape {values = dense<[-1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %column = tosa.reshape %pair, %shape : (tensor<2xi32>, !tosa.shape<2>) -> tensor<2x1xi32>
  return %column : tensor<2x1xi32>
}"#,
    );

    RESHAPE_ZERO = Defect::new(
        "tosa-reshape-zero",
        "the verifier of tosa.reshape",
        "A shape with both 0 and -1 is accepted, and once the input's shape is static, mlir-opt divides by 0 and dies. \
         The guard rejects the shape.",
        "func.func @f(%x: tensor<?xf32>) -> tensor<?x?xf32> {
  %shape = tosa.const_shape {values = dense<[-1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %empty = tosa.reshape %x, %shape : (tensor<?xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  return %empty : tensor<?x?xf32>
}",
    )
    .pipeline("");

    UNRANKED_FOLD = Defect::new(
        "tosa-unranked-fold",
        "folds of comparisons, ClampIsNoOp, SliceDynamicSizeCanonicalization and TosaFoldConstantTranspose",
        "The rule takes an unranked tensor to be ranked, and mlir-opt dies. The guard leaves the op alone.",
        "func.func @f(%x: tensor<*xf32>) -> tensor<*xf32> {
  %relu6 = tosa.clamp %x {min_val = 0.0 : f32, max_val = 6.0 : f32} : (tensor<*xf32>) -> tensor<*xf32>
  return %relu6 : tensor<*xf32>
}",
    );

    CONSTANT_TYPE = Defect::new(
        "tosa-constant-type",
        "fold(tosa.reverse) and fold(tosa.intdiv)",
        "The op folds to its constant input, whose literal does not have the result's type. \
         The guard leaves the op alone.",
        r#"func.func @f() -> tensor<?xi32> {
  %ones = "tosa.const"() <{values = dense<1> : tensor<3xi32>}> : () -> tensor<3xi32>
  %same = tosa.reverse %ones {axis = 0 : i32} : (tensor<3xi32>) -> tensor<?xi32>
  return %same : tensor<?xi32>
}"#,
    );

    BYPASS_CONFLICT = Defect::new(
        "tosa-bypass-conflict",
        "any TOSA rule that skips the op in between",
        "An op is made to use the input of the op before it, whose dynamic type hid sizes or a padding that it does \
         not accept. The guard leaves the ops alone.",
        "func.func @f(%x: tensor<2x3x4xf32>) -> tensor<5x5x5xf32> {
  %once = tosa.transpose %x {perms = array<i32: 1, 2, 0>} : (tensor<2x3x4xf32>) -> tensor<?x?x?xf32>
  %twice = tosa.transpose %once {perms = array<i32: 1, 2, 0>} : (tensor<?x?x?xf32>) -> tensor<5x5x5xf32>
  return %twice : tensor<5x5x5xf32>
}",
    );

    INFER_CONFLICT = Defect::in_gallery(
        "Shape inference uncovers a conflict",
        "tosa-infer-conflict",
        "tosa-infer-shapes",
        "A refined type contradicts a user, which had accepted the dynamic one. The guard keeps the dynamic type.",
        "func.func @f(%x: tensor<2xf32>, %y: tensor<4xf32>) -> tensor<?xf32> {
  %e = tosa.exp %x : (tensor<2xf32>) -> tensor<?xf32>
  %difference = tosa.sub %e, %y : (tensor<?xf32>, tensor<4xf32>) -> tensor<?xf32>
  return %difference : tensor<?xf32>
}",
    )
    .pipeline(INFER_SHAPES);

    INFER_EMPTY = Defect::new(
        "tosa-infer-empty",
        "tosa-infer-shapes",
        "A size is inferred to be 0 or negative, which no TOSA tensor may have. The guard keeps the declared type.",
        "func.func @f(%x: tensor<1x2x2x1xf32>) -> tensor<1x?x?x1xf32> {
  %pooled = tosa.max_pool2d %x {kernel = array<i64: 3, 3>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>}
    : (tensor<1x2x2x1xf32>) -> tensor<1x?x?x1xf32>
  return %pooled : tensor<1x?x?x1xf32>
}",
    )
    .pipeline(INFER_SHAPES);

    INFER_FOREIGN_USER = Defect::new(
        "tosa-infer-foreign-user",
        "tosa-infer-shapes",
        "An op of another dialect that infers its result type gets a refined operand and no cast, but its own result \
         is never refined to match. The guard keeps the declared type.",
        "func.func @f(%x: tensor<2xf32>) -> tensor<?xf32> {
  %e = tosa.exp %x : (tensor<2xf32>) -> tensor<?xf32>
  %negated = arith.negf %e : tensor<?xf32>
  return %negated : tensor<?xf32>
}",
    )
    .pipeline(INFER_SHAPES);

    INFER_ARGUMENT_CAST = Defect::new(
        "tosa-infer-argument-cast",
        "tosa-infer-shapes",
        "A refined argument of a graph needs a cast for an op of another dialect. mlir-opt puts it after the op that \
         defines the argument, of which there is none, and dies. The guard keeps the declared type.",
        "func.func @f(%x: tensor<2xf32>, %c: tensor<i1>) -> tensor<*xf32> {
  %r = tosa.cond_if %c (%a = %x) : tensor<i1> (tensor<2xf32>) -> tensor<*xf32> {
  ^bb0(%a: tensor<?xf32>):
    %any = tensor.cast %a : tensor<?xf32> to tensor<*xf32>
    tosa.yield %any : tensor<*xf32>
  } else {
  ^bb0(%a: tensor<?xf32>):
    tosa.yield %a : tensor<?xf32>
  }
  return %r : tensor<*xf32>
}",
    )
    .pipeline(INFER_SHAPES);

    INFER_UNRANKED_POOL = Defect::new(
        "tosa-infer-unranked-pool",
        "tosa-infer-shapes",
        "The inference of a pooling op reads the sizes of an unranked input, and mlir-opt dies. \
         The guard keeps the declared type.",
        "func.func @f(%x: tensor<*xf32>) -> tensor<*xf32> {
  %pooled = tosa.max_pool2d %x {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>}
    : (tensor<*xf32>) -> tensor<*xf32>
  return %pooled : tensor<*xf32>
}",
    )
    .pipeline(INFER_SHAPES);

    INFER_BIAS = Defect::new(
        "tosa-infer-bias",
        "tosa-infer-shapes",
        "A bias of one element serves any number of channels, but a convolution with dynamic weights is inferred to \
         have one channel. The guard leaves that size dynamic.",
        "func.func @f(%x: tensor<1x1x1x1xf32>, %w: tensor<?x1x1x1xf32>, %zero: tensor<1xf32>) -> tensor<1x1x1x?xf32> {
  %y = tosa.conv2d %x, %w, %zero, %zero, %zero
    {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>}
    : (tensor<1x1x1x1xf32>, tensor<?x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x?xf32>
  return %y : tensor<1x1x1x?xf32>
}",
    )
    .pipeline(INFER_SHAPES);

    INFER_BATCH_AS_CHANNELS = Defect::new(
        "tosa-infer-batch-as-channels",
        "tosa-infer-shapes",
        "Where its weights do not give the number of channels, a transposed convolution is inferred to have as many as \
         its batch size: mlir-opt reads the input instead of the bias. The guard reads the bias.",
        "func.func @f(%x: tensor<2x1x1x1xf32>, %w: tensor<?x1x1x1xf32>, %b: tensor<?xf32>, %zp: tensor<1xf32>)
    -> tensor<2x1x1x?xf32> {
  %y = tosa.transpose_conv2d %x, %w, %b, %zp, %zp
    {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}
    : (tensor<2x1x1x1xf32>, tensor<?x1x1x1xf32>, tensor<?xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x1x1x?xf32>
  return %y : tensor<2x1x1x?xf32>
}",
    )
    .pipeline(INFER_SHAPES);

    INFER_LOOP = Defect::new(
        "tosa-infer-loop",
        "tosa-infer-shapes",
        "A loop's results are given the shapes that its body yields, although a body that never runs leaves the \
         inputs as they are. The guard infers only what holds for both.",
        r#"func.func @f(%x: tensor<?xf32>, %next: tensor<2xf32>) -> tensor<?xf32> {
  %last = tosa.while_loop (%a = %x) : (tensor<?xf32>) -> tensor<?xf32> {
    %never = "tosa.const"() <{values = dense<false> : tensor<i1>}> : () -> tensor<i1>
    tosa.yield %never : tensor<i1>
  } do {
  ^bb0(%a: tensor<?xf32>):
    tosa.yield %next : tensor<2xf32>
  }
  return %last : tensor<?xf32>
}"#,
    )
    .pipeline(INFER_SHAPES);

    INFERABLE_DIMS = Defect::new(
        "tosa-inferable-dims",
        "tosa-validate",
        "Validation accepts -1 in the shape of a reshape and in the start or size of a slice, which the TOSA \
         specification does not. The guard has validation reject it, as later releases of MLIR do; the verifier \
         still accepts it.",
        "func.func @f(%x: tensor<6xf32>) -> tensor<4xf32> {
  %start = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %size = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %part = tosa.slice %x, %start, %size : (tensor<6xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<4xf32>
  return %part : tensor<4xf32>
}",
    )
    .pipeline("tosa-validate");

    LEVEL_WRAPS = Defect::new(
        "tosa-level-wraps",
        "tosa-validate",
        "Kernels, strides, padding and scales are cut to 32 bits before they are held to the level's limits, so a \
         stride of 2^32 passes. The guard compares the whole number.",
        "func.func @f(%x: tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32> {
  %y = tosa.max_pool2d %x {kernel = array<i64: 1, 1>, stride = array<i64: 4294967296, 1>, pad = array<i64: 0, 0, 0, 0>}
    : (tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
  return %y : tensor<1x1x1x1xf32>
}",
    )
    .pipeline("tosa-validate");

    LOWER_SLICE_TYPE = Defect::new(
        "tosa-lower-slice-type",
        "SliceConverter",
        "The tensor.extract_slice gets the declared result type, although that is static where the size is -1, or \
         dynamic where the size is given. The guard takes the size from the type, or casts the result.",
        "func.func @f(%x: tensor<6xf32>) -> tensor<4xf32> {
  %start = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %size = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %part = tosa.slice %x, %start, %size : (tensor<6xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<4xf32>
  return %part : tensor<4xf32>
}",
    )
    .pipeline("tosa-to-tensor");

    LOWER_UNSIGNED = Defect::new(
        "tosa-lower-unsigned",
        "SliceConverter and ConcatConverter",
        "Unsigned inputs are made signless, but the result is not, so the new ops mix the two. The guard keeps both \
         unsigned.",
        "func.func @f(%a: tensor<2xui8>, %b: tensor<3xui8>) -> tensor<5xui8> {
  %both = tosa.concat %a, %b {axis = 0 : i32} : (tensor<2xui8>, tensor<3xui8>) -> tensor<5xui8>
  return %both : tensor<5xui8>
}",
    )
    .pipeline("tosa-to-tensor");

    LOWER_UNRANKED = Defect::new(
        "tosa-lower-unranked",
        "tosa-to-tensor",
        "The converters take every tensor to be ranked. On an unranked one they die, or build a tensor op that needs \
         a rank. The guard has the pass refuse the op.",
        "func.func @f(%a: tensor<2xf32>, %b: tensor<3xf32>) -> tensor<*xf32> {
  %both = tosa.concat %a, %b {axis = 0 : i32} : (tensor<2xf32>, tensor<3xf32>) -> tensor<*xf32>
  return %both : tensor<*xf32>
}",
    )
    .pipeline("tosa-to-tensor");

    LOWER_OUT_OF_RANGE = Defect::new(
        "tosa-lower-out-of-range",
        "tosa-to-tensor",
        "TOSA's verifiers accept slices that leave their input, and reshapes and concats whose sizes cannot fit. The \
         tensor ops that they become do not verify. The guard has the pass refuse the op.",
        "func.func @f(%x: tensor<6xf32>) -> tensor<2xf32> {
  %start = tosa.const_shape {values = dense<[5]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %size = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %part = tosa.slice %x, %start, %size : (tensor<6xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xf32>
  return %part : tensor<2xf32>
}",
    )
    .pipeline("tosa-to-tensor");

    LOWER_SCALE_WIDTH = Defect::new(
        "tosa-lower-scale-width",
        "ApplyScale32BitOpConverter and ApplyScaleGenericOpConverter",
        "The lowering of apply_scale takes for granted widths that the op does not promise, and mixes integer types \
         on others. The guard has the pass try the 64-bit lowering, and else refuse the op.",
        "func.func @f(%x: i16, %multiplier: i16, %shift: i8) -> i32 {
  %scaled = tosa.apply_scale %x, %multiplier, %shift {rounding_mode = SINGLE_ROUND} : (i16, i16, i8) -> i32
  return %scaled : i32
}",
    )
    .pipeline("tosa-to-arith{include-apply-rescale use-32-bit}");
}
