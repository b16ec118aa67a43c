// RUN: --canonicalize
// RULE: fold(tensor.pad)
func.func @same_static_type(%a: tensor<4xf32>, %v: f32, %n: index) -> tensor<4xf32> {
  %r = tensor.pad %a low[%n] high[%n] {
  ^bb0(%x: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}
// -----
func.func @nofold(%a: tensor<4xf32>, %v: f32) -> tensor<4xf32> {
  %r = tensor.pad %a nofold low[0] high[0] {
  ^bb0(%x: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}
// -----
// RULE: FoldStaticZeroPadding
func.func @by_nothing(%a: tensor<?xf32>, %v: f32) -> tensor<4xf32> {
  %r = tensor.pad %a low[0] high[0] {
  ^bb0(%x: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}
// -----
// RULE: FoldSourceTensorCast
func.func @pad_of_cast(%a: tensor<4xf32>, %v: f32) -> tensor<?xf32> {
  %c = tensor.cast %a : tensor<4xf32> to tensor<?xf32>
  %r = tensor.pad %c low[1] high[2] {
  ^bb0(%x: index):
    tensor.yield %v : f32
  } {note} : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
// -----
// RULE: FoldTargetTensorCast
func.func @cast_of_pad(%a: tensor<4xf32>, %v: f32, %n: index) -> tensor<8xf32> {
  %p = tensor.pad %a low[1] high[%n] {
  ^bb0(%x: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<?xf32>
  %r = tensor.cast %p : tensor<?xf32> to tensor<8xf32>
  return %r : tensor<8xf32>
}
// -----
// RULE: FoldStaticPadding
func.func @constant_padding(%a: tensor<4xf32>, %v: f32) -> tensor<?xf32> {
  %n = arith.constant 3 : index
  %r = tensor.pad %a low[1] high[%n] {
  ^bb0(%x: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
// -----
// RULE: FoldConsecutiveConstantPadding
func.func @two_pads(%a: tensor<4xf32>, %v: f32, %n: index) -> tensor<?xf32> {
  %p = tensor.pad %a low[1] high[%n] {
  ^bb0(%x: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<?xf32>
  %r = tensor.pad %p low[2] high[5] {
  ^bb0(%x: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
// -----
// RULE: FoldOrthogonalPaddings
func.func @rows_then_columns(%a: tensor<20x30xf32>, %m: index, %n: index, %k: index) -> tensor<5x6xf32> {
  %v = arith.constant 0.0 : f32
  %s = tensor.extract_slice %a[3, 0][%m, 30][1, 1] : tensor<20x30xf32> to tensor<?x30xf32>
  %p = tensor.pad %s low[0, 0] high[%k, 0] {
  ^bb0(%x: index, %y: index):
    tensor.yield %v : f32
  } : tensor<?x30xf32> to tensor<5x30xf32>
  %t = tensor.extract_slice %p[0, 7][5, %n][1, 1] : tensor<5x30xf32> to tensor<5x?xf32>
  %r = tensor.pad %t low[0, 0] high[0, %k] {
  ^bb0(%x: index, %y: index):
    tensor.yield %v : f32
  } : tensor<5x?xf32> to tensor<5x6xf32>
  return %r : tensor<5x6xf32>
}
