// TOOLS: mlir-opt-19
func.func @f(%x: tensor<2xf32>) {
  %0 = "quant.qcast"(%x) : (tensor<2xf32>) -> tensor<2x!quant.uniform<i8:f32, 0.5:3>>
  %1 = "quant.scast"(%0) : (tensor<2x!quant.uniform<i8:f32, 0.5:3>>) -> tensor<2xi8>
  %2 = "quant.dcast"(%0) : (tensor<2x!quant.uniform<i8:f32, 0.5:3>>) -> tensor<2xf32>
  %3 = tosa.tile %x {multiples = array<i64: 1>} : (tensor<2xf32>) -> tensor<2xf32>
  return
}
// IN MLIR 22:
func.func @f(%x: tensor<2xf32>) {
  %0 = quant.qcast %x : tensor<2xf32> to tensor<2x!quant.uniform<i8:f32, 0.5:3>>
  %1 = quant.scast %0 : tensor<2x!quant.uniform<i8:f32, 0.5:3>> to tensor<2xi8>
  %2 = quant.dcast %0 : tensor<2x!quant.uniform<i8:f32, 0.5:3>> to tensor<2xf32>
  %m = tosa.const_shape {values = dense<1> : tensor<1xindex>} : () -> !tosa.shape<1>
  %3 = tosa.tile %x, %m : (tensor<2xf32>, !tosa.shape<1>) -> tensor<2xf32>
  return
}

// -----

// TOOLS: iree-opt iree-opt-3.14 iree-opt-3.11
// UNCHECKED: 'f8E5M2' in this place is newer than MLIR 22
func.func @f(%x: f32) {
  %0 = quant.qcast %x : f32 to !quant.uniform<f8E5M2:f32, 0.5>
  return
}

// -----

// TOOLS: iree-opt iree-opt-3.14
// UNCHECKED: 'quantile' is newer than MLIR 22
func.func @f(%x: !quant.quantile<ui2:f16, {-1.0, 0.0, 0.5, 1.0}>) {
  return
}

// -----

// TOOLS: iree-opt iree-opt-3.14
// UNCHECKED: is newer than MLIR 22
func.func @f(%x: !quant.uniform<!quant.quantile<ui2:f16, {-1.0, 0.0, 0.5, 1.0}>:f32, 0.5>) {
  return
}
