func.func @named(%z: complex<f32>, %s: tensor<?xindex>, %a: i32, %b: i32) -> (complex<f32>, index, i32, i32, i32, i1) {
  %re = complex.re %z : complex<f32>
  %im = complex.im %z : complex<f32>
  %0 = "my.pair"(%re, %im) : (f32, f32) -> complex<f32>
  %1 = "my.rank"(%s) : (tensor<?xindex>) -> index
  %2:2 = "my.wide"(%a, %b) : (i32, i32) -> (i32, i32)
  %sum, %overflow = arith.addui_extended %a, %b : i32, i1
  %3 = "my.sum"(%sum) : (i32) -> i32
  %4 = "my.carry"(%overflow) : (i1) -> i1
  return %0, %1, %2#0, %2#1, %3, %4 : complex<f32>, index, i32, i32, i32, i1
}
func.func private @two() -> (i32, f32)
func.func @groups(%m: index, %n: index, %x: f32, %t: tensor<2xf32>) {
  %0:2 = scf.for %i = %m to %n step %n iter_args(%p = %x, %q = %x) -> (f32, f32) {
    %next = "my.next"(%p) : (f32) -> f32
    scf.yield %q, %next : f32, f32
  }
  "my.all"(%0#0, %0#1) : (f32, f32) -> ()
  "my.all"(%0#0) : (f32) -> ()
  %1:2 = call @two() : () -> (i32, f32)
  "my.called"(%1#0, %1#1) : (i32, f32) -> ()
  %2 = linalg.fill ins(%x : f32) outs(%t : tensor<2xf32>) -> tensor<2xf32>
  "my.filled"(%2) : (tensor<2xf32>) -> ()
  return
}
func.func @inferred(%a: tensor<2x3xf32>, %b: tensor<1x3xf32>, %v: vector<4xi8>) {
  "my.same"(%a, %b) : (tensor<2x3xf32>, tensor<1x3xf32>) -> ()
  "my.odd"(%v) : (vector<4xi8>) -> ()
  return
}
func.func @toy(%x: tensor<2x2xf64>) -> tensor<2x2xf64> {
  %zero = "toy.zero"() : () -> tensor<2x2xf64>
  %0 = "toy.add"(%zero, %x) : (tensor<2x2xf64>, tensor<2x2xf64>) -> tensor<2x2xf64>
  %1 = "toy.transpose"(%0) : (tensor<2x2xf64>) -> tensor<2x2xf64>
  %2 = "toy.transpose"(%1) : (tensor<2x2xf64>) -> tensor<2x2xf64>
  return %2 : tensor<2x2xf64>
}
// mlir-opt makes ops only of the dialects that the IR has loaded.
func.func @loaded(%t: tensor<?xf32>, %x: f32) -> (tensor<1xindex>, tensor<?xf32>, vector<2xf32>) {
  %0 = shape.shape_of %t : tensor<?xf32> -> tensor<1xindex>
  %1 = tosa.exp %t : (tensor<?xf32>) -> tensor<?xf32>
  %2 = vector.broadcast %x : f32 to vector<2xf32>
  return %0, %1, %2 : tensor<1xindex>, tensor<?xf32>, vector<2xf32>
}
