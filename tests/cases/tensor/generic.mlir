// RUN: --mlir-print-op-generic
func.func @casts(%a: tensor<2x?xf32>, %i: index) {
  %b = tensor.bitcast %a : tensor<2x?xf32> to tensor<?x3xui32>
  %c = tensor.cast %a {note} : tensor<2x?xf32> to tensor<*xf32>
  %d = tensor.dim {note} %c, %i : tensor<*xf32>
  %k = tensor.rank %c : tensor<*xf32>
  return
}
// -----
func.func @makers(%v: f32, %n: index) {
  %a = tensor.empty() : tensor<f32>
  %b = tensor.empty(%n, %n) : tensor<?x2x?xf32, "tiled">
  %c = tensor.from_elements %v, %v : tensor<2x1xf32>
  %d = tensor.from_elements : tensor<0xf32>
  %e = tensor.splat %v : tensor<3xf32>
  %f = tensor.splat %v[%n] : tensor<?xf32>
  %g = tensor.generate %n {
  ^bb0(%x: index, %y: index):
    tensor.yield %v : f32
  } : tensor<?x2xf32>
  %h = tensor.generate {
  ^bb0(%x: index):
    tensor.yield %v : f32
  } {note} : tensor<2xf32>
  return
}
// -----
func.func @elements(%a: tensor<2x?xf32>, %s: tensor<f32>, %i: index) -> tensor<2x?xf32> {
  %v = tensor.extract %s[] : tensor<f32>
  %r = tensor.insert %v into %a[%i, %i] : tensor<2x?xf32>
  return %r : tensor<2x?xf32>
}
// -----
func.func @slices(%a: tensor<8x?x4xf32>, %n: index) -> tensor<8x?x4xf32> {
  %s = tensor.extract_slice %a[7, %n, 3][1, %n, 2][1, %n, -2] : tensor<8x?x4xf32> to tensor<?x2xf32>
  %r = tensor.insert_slice %s into %a[0, 0, 0][1, %n, 2][1, 1, 3] : tensor<?x2xf32> into tensor<8x?x4xf32>
  return %r : tensor<8x?x4xf32>
}
// -----
func.func @parallel(%a: tensor<2xf32>, %d: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %r = scf.forall (%t) in (%n) shared_outs(%o = %d) -> tensor<?xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %a into %o[%t][2][1] : tensor<2xf32> into tensor<?xf32>
    }
  }
  return %r : tensor<?xf32>
}
// -----
func.func @reshapes(%a: tensor<?x6xf32>, %u: tensor<1x1xf32>, %s: tensor<2xi32>, %any: tensor<?xindex>, %n: index) {
  %b = tensor.expand_shape %a [[0, 1], [2]] output_shape [%n, 2, 6] : tensor<?x6xf32> into tensor<?x2x6xf32>
  %c = tensor.collapse_shape %b [[0], [1, 2]] : tensor<?x2x6xf32> into tensor<?x12xf32>
  %d = tensor.collapse_shape %u [] : tensor<1x1xf32> into tensor<f32>
  %e = tensor.reshape %a(%s) : (tensor<?x6xf32>, tensor<2xi32>) -> tensor<3x?xf32>
  %f = tensor.reshape %a(%any) : (tensor<?x6xf32>, tensor<?xindex>) -> tensor<*xf32>
  return
}
// -----
func.func @concat_and_pad(%a: tensor<2x?xf32>, %v: f32, %n: index) -> tensor<7x9xf32> {
  %c = tensor.concat dim(0) %a, %a : (tensor<2x?xf32>, tensor<2x?xf32>) -> tensor<4x?xf32>
  %r = tensor.pad %c nofold low[1, %n] high[2, 0] {
  ^bb0(%x: index, %y: index):
    tensor.yield %v : f32
  } {note} : tensor<4x?xf32> to tensor<7x9xf32>
  return %r : tensor<7x9xf32>
}
// -----
func.func @coordinates(%a: tensor<4x5x6xf32>, %i: tensor<7x2xi32>) -> tensor<4x5x6xf32> {
  %g = tensor.gather %a[%i] gather_dims([0, 2]) : (tensor<4x5x6xf32>, tensor<7x2xi32>) -> tensor<7x1x5x1xf32>
  %h = tensor.gather %a[%i] gather_dims([0, 2]) unique : (tensor<4x5x6xf32>, tensor<7x2xi32>) -> tensor<7x5xf32>
  %r = tensor.scatter %h into %a[%i] scatter_dims([0, 2]) unique : (tensor<7x5xf32>, tensor<4x5x6xf32>, tensor<7x2xi32>) -> tensor<4x5x6xf32>
  return %r : tensor<4x5x6xf32>
}
