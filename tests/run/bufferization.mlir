// ARG: dense<[1, 2]> : tensor<2xi32>
// GIVES: dense<[1, 2]> : tensor<2xi32>
// GIVES: dense<9> : tensor<2xi32>
func.func @f(%t: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %m = bufferization.to_buffer %t : tensor<2xi32> to memref<2xi32>
  %before = bufferization.to_tensor %m : memref<2xi32> to tensor<2xi32>
  %nine = arith.constant 9 : i32
  linalg.fill ins(%nine : i32) outs(%m : memref<2xi32>)
  %after = bufferization.to_tensor %m : memref<2xi32> to tensor<2xi32>
  return %before, %after : tensor<2xi32>, tensor<2xi32>
}

// -----
// ARG: dense<[1, 2]> : tensor<2xi32>
// FAULTS: the buffer is constant
func.func @f(%t: tensor<2xi32>) {
  %m = bufferization.to_buffer %t read_only : tensor<2xi32> to memref<2xi32>
  %nine = arith.constant 9 : i32
  linalg.fill ins(%nine : i32) outs(%m : memref<2xi32>)
  return
}

// -----
// ARG: dense<[1, 2]> : tensor<2xi32>
// FAULTS: puts different elements in one place
func.func @f(%t: tensor<2xi32>) {
  %m = bufferization.to_buffer %t : tensor<2xi32> to memref<2xi32, strided<[0]>>
  return
}

// -----
// ARG: dense<[1, 2]> : tensor<2xi32>
// GIVES: dense<[1, 2]> : tensor<2xi32>
func.func @f(%t: tensor<2xi32>) -> memref<2xi32> {
  %two = arith.constant 2 : index
  %new = bufferization.alloc_tensor(%two) : tensor<?xi32>
  %placed = bufferization.materialize_in_destination %t in %new : (tensor<2xi32>, tensor<?xi32>) -> tensor<?xi32>
  %copy = bufferization.alloc_tensor() copy(%placed) : tensor<?xi32>
  %m = memref.alloc() : memref<2xi32>
  bufferization.materialize_in_destination %copy in writable %m : (tensor<?xi32>, memref<2xi32>) -> ()
  bufferization.dealloc_tensor %copy : tensor<?xi32>
  %r = bufferization.clone %m : memref<2xi32> to memref<2xi32>
  memref.dealloc %m : memref<2xi32>
  return %r : memref<2xi32>
}

// -----
// ARG: dense<[1, 2]> : tensor<2xi32>
// ARG: 3
// FAULTS: the operands have the shapes
func.func @f(%t: tensor<?xi32>, %n: index) -> tensor<?xi32> {
  %new = bufferization.alloc_tensor(%n) : tensor<?xi32>
  %r = bufferization.materialize_in_destination %t in %new : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// -----
// ARG: true
// GIVES: true
// GIVES: false
func.func @f(%c: i1) -> (i1, i1) {
  %no = arith.constant false
  %a = memref.alloc() : memref<2xi32>
  %b = memref.alloc() : memref<2xi32>
  %alias = memref.cast %a : memref<2xi32> to memref<?xi32>
  %r:2 = bufferization.dealloc (%a, %b : memref<2xi32>, memref<2xi32>) if (%c, %no) retain (%alias, %b : memref<?xi32>, memref<2xi32>)
  bufferization.dealloc (%a, %alias, %b : memref<2xi32>, memref<?xi32>, memref<2xi32>) if (%c, %c, %c)
  return %r#0, %r#1 : i1, i1
}

// -----
// ARG: true
// FAULTS: already freed
func.func @f(%c: i1) -> i32 {
  %m = memref.alloc() : memref<i32>
  bufferization.dealloc (%m : memref<i32>) if (%c)
  %r = memref.load %m[] : memref<i32>
  return %r : i32
}
