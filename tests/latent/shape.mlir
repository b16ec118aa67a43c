func.func @broadcasts(%x: tensor<?x3xf32>, %y: tensor<4xf32>, %z: tensor<?xf32>) -> (tensor<?xindex>, !shape.shape) {
  %a = shape.shape_of %x : tensor<?x3xf32> -> tensor<?xindex>
  %b = shape.shape_of %y : tensor<4xf32> -> tensor<?xindex>
  %c = shape.shape_of %z : tensor<?xf32> -> tensor<?xindex>
  %may_fit = shape.cstr_broadcastable %a, %c : tensor<?xindex>, tensor<?xindex>
  %error = shape.broadcast %a, %b : tensor<?xindex>, tensor<?xindex> -> !shape.shape
  %r = shape.broadcast %a, %b : tensor<?xindex>, tensor<?xindex> -> tensor<?xindex> // WARNS: [?, 3] and [4] do not broadcast
  return %r, %error : tensor<?xindex>, !shape.shape
}

func.func @constraints(%a: tensor<2xindex>, %b: tensor<3xindex>, %x: tensor<2xf32>, %y: tensor<5xf32>) {
  %ranks = shape.cstr_eq %a, %b : tensor<2xindex>, tensor<3xindex> // WARNS: [?, ?] and [?, ?, ?] differ
  %s = shape.shape_of %x : tensor<2xf32> -> tensor<1xindex>
  %t = shape.shape_of %y : tensor<5xf32> -> tensor<1xindex>
  %fits = shape.is_broadcastable %s, %t : tensor<1xindex>, tensor<1xindex>
  %w = shape.cstr_require %fits, "they fit" // WARNS: the assertion "they fit" fails
  return
}

func.func @witnesses(%w: !shape.witness) {
  %false = shape.const_witness false
  %both = shape.assuming_all %w, %false
  shape.assuming %both { // WARNS: the witness that the region relies on fails
  }
  return
}

func.func @positions(%t: tensor<2xindex>, %i: index) -> (!shape.size, index, tensor<?xindex>, index) {
  %rank = shape.rank %t : tensor<2xindex> -> index
  %error = shape.get_extent %t, %rank : tensor<2xindex>, index -> !shape.size
  %a = shape.get_extent %t, %rank : tensor<2xindex>, index -> index // WARNS: the index is 2
  %three = arith.constant 3 : index
  %b:2 = "shape.split_at"(%t, %three) : (tensor<2xindex>, index) -> (tensor<?xindex>, tensor<?xindex>) // WARNS: outside a shape of rank 2
  %zero = arith.constant 0 : index
  %c = shape.div %i, %zero : index, index -> index // WARNS: the divisor is zero
  return %error, %a, %b#0, %c : !shape.size, index, tensor<?xindex>, index
}

func.func @errors() -> index {
  %a = shape.const_shape [2] : !shape.shape
  %b = shape.const_shape [3] : !shape.shape
  %error = shape.broadcast %a, %b : !shape.shape, !shape.shape -> !shape.shape
  %n = shape.num_elements %error : !shape.shape -> !shape.size
  %r = shape.size_to_index %n : !shape.size // WARNS: cannot hold an error
  return %r : index
}
