func.func @negative_size() -> tensor<?xf32> {
  %n = arith.constant -2 : index
  %t = bufferization.alloc_tensor(%n) : tensor<?xf32> // WARNS: a size cannot be negative
  return %t : tensor<?xf32>
}

func.func @sizes_cross_the_border(%source: tensor<4xf32>) -> f32 {
  %three = arith.constant 3 : index
  %t = bufferization.alloc_tensor(%three) : tensor<?xf32>
  %m = bufferization.to_buffer %t : tensor<?xf32> to memref<?xf32>
  %clone = bufferization.clone %m : memref<?xf32> to memref<?xf32>
  %back = bufferization.to_tensor %clone : memref<?xf32> to tensor<?xf32>
  %x = tensor.extract %back[%three] : tensor<?xf32> // WARNS: outside dimension 0, of size 3
  return %x : f32
}

func.func @destination_too_small(%source: tensor<4xf32>) {
  %three = arith.constant 3 : index
  %m = memref.alloc(%three) : memref<?xf32>
  bufferization.materialize_in_destination %source in writable %m : (tensor<4xf32>, memref<?xf32>) -> () // WARNS: the shapes [4] and [3]
  return
}

func.func @too_few_scales(%x: tensor<3xf32>) {
  %any = tensor.cast %x : tensor<3xf32> to tensor<?xf32>
  %q = quant.qcast %any : tensor<?xf32> to tensor<?x!quant.uniform<i8:f32:0, {1.0, 2.0}>> // WARNS: the scales must have
  return
}
