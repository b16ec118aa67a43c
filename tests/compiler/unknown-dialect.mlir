// The diff keeps to custom syntax, though the IR after the pattern does not verify.
// RUN: bisect -- iree-opt --pass-pipeline=builtin.module(util.func(canonicalize)) %s

util.func public @f(%x: tensor<4xi32>) -> tensor<5xf32> {
  %hidden = util.optimization_barrier %x : tensor<4xi32>
  %0 = tensor.bitcast %hidden : tensor<4xi32> to tensor<?xui32>
  %1 = tensor.bitcast %0 : tensor<?xui32> to tensor<5xf32>
  util.return %1 : tensor<5xf32>
}
