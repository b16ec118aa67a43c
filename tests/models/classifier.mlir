// A convolution with padding, a ReLU6, a pool, a dense layer and a softmax.
// ARG: dense<[[[[1.0, 2.0], [0.5, -1.0], [0.25, 3.0], [1.0, 1.0]], [[0.0, 2.0], [1.5, -1.0], [2.25, 3.0], [1.0, -1.0]], [[1.0, 0.5], [0.5, 1.0], [-0.25, 1.0], [2.0, 1.0]], [[1.0, 2.0], [0.5, -1.0], [0.25, 0.0], [1.0, 1.5]]]]> : tensor<1x4x4x2xf32>
// GIVES: dense<[[0.667055845, 0.312642783, 0.020301329]]> : tensor<1x3xf32>
//
// IREE would make a public function an entry point of its runtime, which takes no arguments of its own.
// LOWER: linalg = mlir-opt-22 --mlir-print-op-generic | iree-opt --iree-tosa-input-transformation-pipeline | sed /func.func/s/@main/private\x20@main/
// LOWER: loops = linalg | iree-opt --one-shot-bufferize=bufferize-function-boundaries --convert-linalg-to-loops --canonicalize
// LOWER: llvm = loops | iree-opt --expand-strided-metadata --lower-affine --convert-scf-to-cf --iree-convert-to-llvm --canonicalize --cse
// LOWER: vectors = linalg | iree-opt --linalg-generalize-named-ops | iree-opt --pass-pipeline=builtin.module(func.func(iree-codegen-generic-vectorization,canonicalize,cse))
// LOWER: vectors-llvm = vectors | iree-opt --empty-tensor-to-alloc-tensor --one-shot-bufferize=bufferize-function-boundaries --convert-linalg-to-loops | iree-opt --pass-pipeline=builtin.module(func.func(iree-codegen-llvmcpu-vector-lowering-pipeline,iree-codegen-math-transform,canonicalize)) | iree-opt --expand-strided-metadata --lower-affine --convert-scf-to-cf --iree-convert-to-llvm --canonicalize --cse
// LOWER: llvm-19 = mlir-opt-22 --pass-pipeline=builtin.module(func.func(tosa-to-linalg-named,tosa-to-linalg,tosa-to-arith,tosa-to-tensor,canonicalize)) | mlir-opt-19 --one-shot-bufferize=bufferize-function-boundaries --convert-linalg-to-loops --expand-strided-metadata --lower-affine --convert-scf-to-cf --convert-math-to-llvm --convert-to-llvm --reconcile-unrealized-casts --canonicalize --cse --mlir-print-op-generic

// Without these, IREE would call each through a table that only its runtime has.
llvm.func @malloc(i64) -> !llvm.ptr attributes {hal.import.static}
llvm.func @free(!llvm.ptr) attributes {hal.import.static}
llvm.func @memrefCopy(i64, !llvm.ptr, !llvm.ptr) attributes {hal.import.static}

func.func @main(%image: tensor<1x4x4x2xf32>) -> tensor<1x3xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %filter = "tosa.const"() <{values = dense<[[[[0.5, -1.0], [0.25, 2.0]], [[-0.75, 1.0], [1.5, -0.5]]], [[[1.0, 0.5], [-2.0, 0.25]], [[0.75, -1.5], [0.5, 1.0]]]]> : tensor<2x2x2x2xf32>}> : () -> tensor<2x2x2x2xf32>
  %bias = "tosa.const"() <{values = dense<[0.125, -0.25]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %weights = "tosa.const"() <{values = dense<[[[0.5, -0.25, 0.125], [0.25, 0.5, -0.5], [-0.125, 0.25, 0.5], [0.5, 0.125, -0.25], [-0.5, 0.25, 0.25], [0.125, -0.5, 0.5], [0.25, 0.25, -0.125], [-0.25, 0.5, 0.125]]]> : tensor<1x8x3xf32>}> : () -> tensor<1x8x3xf32>
  %row = tosa.const_shape {values = dense<[1, 1, 8]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %flat = tosa.const_shape {values = dense<[1, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.conv2d %image, %filter, %bias, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 1, 0, 1>, stride = array<i64: 1, 1>} : (tensor<1x4x4x2xf32>, tensor<2x2x2x2xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x2xf32>
  %1 = tosa.clamp %0 {min_val = 0.0 : f32, max_val = 6.0 : f32} : (tensor<1x4x4x2xf32>) -> tensor<1x4x4x2xf32>
  %2 = tosa.max_pool2d %1 {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x4x4x2xf32>) -> tensor<1x2x2x2xf32>
  %3 = tosa.reshape %2, %row : (tensor<1x2x2x2xf32>, !tosa.shape<3>) -> tensor<1x1x8xf32>
  %4 = tosa.matmul %3, %weights, %zero, %zero : (tensor<1x1x8xf32>, tensor<1x8x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x3xf32>
  %5 = tosa.reshape %4, %flat : (tensor<1x1x3xf32>, !tosa.shape<2>) -> tensor<1x3xf32>
  %6 = tosa.exp %5 : (tensor<1x3xf32>) -> tensor<1x3xf32>
  %7 = tosa.reduce_sum %6 {axis = 1 : i32} : (tensor<1x3xf32>) -> tensor<1x1xf32>
  %8 = tosa.reciprocal %7 : (tensor<1x1xf32>) -> tensor<1x1xf32>
  %9 = tosa.mul %6, %8, %shift : (tensor<1x3xf32>, tensor<1x1xf32>, tensor<1xi8>) -> tensor<1x3xf32>
  return %9 : tensor<1x3xf32>
}
