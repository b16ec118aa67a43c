// LOWER: --convert-elementwise-to-linalg --one-shot-bufferize=bufferize-function-boundaries
// LOWER: --convert-linalg-to-loops --convert-scf-to-cf --convert-func-to-llvm
// LOWER: --convert-to-llvm --reconcile-unrealized-casts --canonicalize --cse
memref.global @table : memref<3xi32>
func.func private @look(tensor<?xf32> {bufferization.access = "read"}, index) -> f32
func.func private @touch(tensor<3xf32>)
func.func private @give(i32, vector<2x2xf32>) -> (memref<?xi32>, complex<f32>)
func.func private @wrapped(memref<?xi32>, memref<*xi32>) -> (i8, memref<2xi32>) attributes {llvm.emit_c_interface}
func.func private @curve(f32) -> f32 attributes {llvm.readnone}
func.func @f(%x: tensor<3xf32>, %n: i32, %v: vector<2x2xf32>) -> (f32, i32, complex<f32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %w = arith.constant dense_resource<weights> : tensor<3xf32>
  %y = arith.mulf %x, %w : tensor<3xf32>
  %open = tensor.cast %y : tensor<3xf32> to tensor<?xf32>
  %seen = call @look(%open, %c1) : (tensor<?xf32>, index) -> f32
  call @touch(%y) : (tensor<3xf32>) -> ()
  %kept = tensor.extract %y[%c1] : tensor<3xf32>
  %less = arith.subf %seen, %kept : f32
  %bent = call @curve(%less) : (f32) -> f32
  %seven = arith.constant 7 : i32
  %ok = arith.cmpi ne, %n, %seven : i32
  cf.assert %ok, "not seven"
  %m, %z = call @give(%n, %v) : (i32, vector<2x2xf32>) -> (memref<?xi32>, complex<f32>)
  %table = memref.get_global @table : memref<3xi32>
  %any = memref.cast %table : memref<3xi32> to memref<*xi32>
  %byte, %pair = call @wrapped(%m, %any) : (memref<?xi32>, memref<*xi32>) -> (i8, memref<2xi32>)
  %a = memref.load %m[%c0] : memref<?xi32>
  %b = memref.load %pair[%c1] : memref<2xi32>
  %c = arith.extsi %byte : i8 to i32
  %d = arith.subi %a, %b : i32
  %e = arith.xori %d, %c : i32
  return %bent, %e, %z : f32, i32, complex<f32>
}
