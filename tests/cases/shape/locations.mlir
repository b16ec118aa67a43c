// RUN: --canonicalize --mlir-print-debuginfo --mlir-print-local-scope
func.func @f(%x: tensor<?xf32> loc("x"), %i: index loc("i")) -> (index, tensor<2xindex>) {
  %s = shape.shape_of %x : tensor<?xf32> -> tensor<1xindex> loc("shape_of")
  %size = tensor.extract %s[%i] : tensor<1xindex> loc("extract")
  %k = shape.const_shape [5, 7] : !shape.shape loc("constant")
  %t = shape.to_extent_tensor %k : !shape.shape -> tensor<?xindex> loc("to_tensor")
  %c = tensor.cast %t : tensor<?xindex> to tensor<2xindex> loc("cast")
  return %size, %c : index, tensor<2xindex> loc("return")
} loc("f")
