// ARG: dense<[1.3, -1.3, 50.0]> : tensor<3xf32>
// GIVES: dense<[3, -1, 7]> : tensor<3xi8>
// GIVES: dense<[1.000000e+00, -1.000000e+00, 3.000000e+00]> : tensor<3xf32>
!q = !quant.uniform<i8<-8:7>:f32, 0.5:1>
func.func @f(%x: tensor<3xf32>) -> (tensor<3xi8>, tensor<3xf32>) {
  %q = quant.qcast %x : tensor<3xf32> to tensor<3x!q>
  %stored = quant.scast %q : tensor<3x!q> to tensor<3xi8>
  %back = quant.dcast %q : tensor<3x!q> to tensor<3xf32>
  return %stored, %back : tensor<3xi8>, tensor<3xf32>
}

// -----
// ARG: dense<[[100.0, 4.0]]> : tensor<1x2xf32>
// GIVES: dense<[[-56, -126]]> : tensor<1x2xi8>
// GIVES: dense<[[1.000000e+02, 4.000000e+00]]> : tensor<1x2xf32>
!q = !quant.uniform<u8:f32:1, {0.5, 2.0:128}>
func.func @f(%x: tensor<1x2xf32>) -> (tensor<1x2xi8>, tensor<1x2xf32>) {
  %q = quant.qcast %x : tensor<1x2xf32> to tensor<1x2x!q>
  %stored = quant.scast %q : tensor<1x2x!q> to tensor<1x2xi8>
  %back = quant.dcast %q : tensor<1x2x!q> to tensor<1x2xf32>
  return %stored, %back : tensor<1x2xi8>, tensor<1x2xf32>
}

// -----
// ARG: dense<8.0> : tensor<4x1xf32>
// GIVES: dense<[[8], [8], [1], [1]]> : tensor<4x1xi8>
// GIVES: dense<8.000000e+00> : tensor<4x1xf32>
!q = !quant.uniform<i8:f32:{0:2}, {{1.0}, {4.0:-1}}>
func.func @f(%x: tensor<4x1xf32>) -> (tensor<4x1xi8>, tensor<4x1xf32>) {
  %q = quant.qcast %x : tensor<4x1xf32> to tensor<4x1x!q>
  %stored = quant.scast %q : tensor<4x1x!q> to tensor<4x1xi8>
  %back = quant.dcast %q : tensor<4x1x!q> to tensor<4x1xf32>
  return %stored, %back : tensor<4x1xi8>, tensor<4x1xf32>
}

// -----
// ARG: dense<8.0> : tensor<1x3xf32>
// FAULTS: the scales must have the shape [3]
!q = !quant.uniform<u8:f32:1, {0.5, 2.0:128}>
func.func @f(%x: tensor<1x?xf32>) -> (tensor<1x?xi8>, tensor<1x?xf32>) {
  %q = quant.qcast %x : tensor<1x?xf32> to tensor<1x?x!q>
  %stored = quant.scast %q : tensor<1x?x!q> to tensor<1x?xi8>
  %back = quant.dcast %q : tensor<1x?x!q> to tensor<1x?xf32>
  return %stored, %back : tensor<1x?xi8>, tensor<1x?xf32>
}
