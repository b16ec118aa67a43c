// ARG: -7
// ARG: 2
// GIVES: -5 : index
// GIVES: -14 : index
// GIVES: -4 : index
// GIVES: 2 : index
func.func @f(%a: index, %b: index) -> (index, index, index, !shape.size) {
  %sum = shape.add %a, %b : index, index -> index
  %product = shape.mul %a, %b : index, index -> index
  %quotient = shape.div %a, %b : index, index -> index
  %size = shape.index_to_size %b
  return %sum, %product, %quotient, %size : index, index, index, !shape.size
}

// -----
// ARG: dense<[6, 1]> : tensor<2xindex>
// ARG: dense<[4, 1, 5]> : tensor<3xindex>
// GIVES: dense<[4, 6, 5]> : tensor<3xindex>
// GIVES: true
// GIVES: false
// GIVES: dense<[6, 1, 4, 1]> : tensor<4xindex>
// GIVES: dense<5> : tensor<1xindex>
// GIVES: 120 : index
// GIVES: 3 : index
func.func @f(%a: !shape.shape, %b: tensor<?xindex>) -> (!shape.shape, i1, i1, !shape.shape, tensor<?xindex>, !shape.size, !shape.size) {
  %r = shape.broadcast %a, %b : !shape.shape, tensor<?xindex> -> !shape.shape
  %fits = shape.is_broadcastable %a, %b : !shape.shape, tensor<?xindex>
  %same = shape.shape_eq %a, %b : !shape.shape, tensor<?xindex>
  %joined = shape.concat %a, %b : !shape.shape, tensor<?xindex> -> !shape.shape
  %last = arith.constant -1 : index
  %part:2 = "shape.split_at"(%joined, %last) : (!shape.shape, index) -> (!shape.shape, tensor<?xindex>)
  %count = shape.num_elements %r : !shape.shape -> !shape.size
  %rank = shape.rank %r : !shape.shape -> !shape.size
  return %r, %fits, %same, %part#0, %part#1, %count, %rank : !shape.shape, i1, i1, !shape.shape, tensor<?xindex>, !shape.size, !shape.size
}

// -----
// ARG: dense<[2, 9]> : tensor<2xindex>
// ARG: dense<[3, 8]> : tensor<2xindex>
// GIVES: dense<[3, 9]> : tensor<2xindex>
// GIVES: dense<[2, 8]> : tensor<2xindex>
// GIVES: "invalid"
// GIVES: dense<[2, 9]> : tensor<2xindex>
// GIVES: #ub.poison
func.func @f(%a: !shape.shape, %b: !shape.shape) -> (!shape.shape, !shape.shape, !shape.shape, !shape.shape, !shape.shape) {
  %max = shape.max %a, %b : !shape.shape, !shape.shape -> !shape.shape
  %min = shape.min %a, %b : !shape.shape, !shape.shape -> !shape.shape
  %meet = shape.meet %a, %b : !shape.shape, !shape.shape -> !shape.shape
  %agreed = shape.any %a, %a : !shape.shape, !shape.shape -> !shape.shape
  %open = shape.any %a, %b : !shape.shape, !shape.shape -> !shape.shape
  return %max, %min, %meet, %agreed, %open : !shape.shape, !shape.shape, !shape.shape, !shape.shape, !shape.shape
}

// -----
// An error passes from op to op, and is equal to itself.
// ARG: "invalid"
// ARG: dense<[2, 3]> : tensor<2xindex>
// ARG: 2
// GIVES: "invalid"
// GIVES: "invalid"
// GIVES: "invalid"
// GIVES: true
func.func @f(%bad: !shape.shape, %s: !shape.shape, %i: index) -> (!shape.shape, !shape.size, !shape.shape, i1) {
  %a = shape.broadcast %bad, %s : !shape.shape, !shape.shape -> !shape.shape
  %outside = shape.get_extent %s, %i : !shape.shape, index -> !shape.size
  %b = shape.add %outside, %i : !shape.size, index -> !shape.size
  %c = shape.from_extents %b : !shape.size
  %same = shape.shape_eq %a, %c : !shape.shape, !shape.shape
  return %a, %b, %c, %same : !shape.shape, !shape.size, !shape.shape, i1
}

// -----
// ARG: "invalid"
// FAULTS: cannot hold an error
func.func @f(%s: !shape.shape) -> tensor<?xindex> {
  %r = shape.to_extent_tensor %s : !shape.shape -> tensor<?xindex>
  return %r : tensor<?xindex>
}

// -----
// ARG: dense<[2, 3]> : tensor<2xindex>
// ARG: dense<[4]> : tensor<1xindex>
// FAULTS: [2, 3] and [4] do not broadcast
func.func @f(%a: tensor<?xindex>, %b: tensor<?xindex>) -> tensor<?xindex> {
  %r = shape.broadcast %a, %b : tensor<?xindex>, tensor<?xindex> -> tensor<?xindex>
  return %r : tensor<?xindex>
}

// -----
// ARG: -1
// FAULTS: a size cannot be negative
func.func @f(%i: index) -> !shape.size {
  %r = shape.index_to_size %i
  return %r : !shape.size
}

// -----
// ARG: dense<1.5> : tensor<1x2xf32>
// ARG: dense<[1, 2]> : tensor<2xi8>
// ARG: dense<[1, -2]> : tensor<2xi8>
// GIVES: dense<1.500000e+00> : tensor<1x2xf32>
// GIVES: dense<[1, 2]> : tensor<2xindex>
// GIVES: 2 : index
// GIVES: "invalid"
// GIVES: "invalid"
func.func @f(%x: tensor<?x?xf32>, %right: tensor<2xi8>, %wrong: tensor<2xi8>) -> (tensor<?x2xf32>, !shape.shape, index, !shape.shape, !shape.value_shape) {
  %s = shape.value_as_shape %right : tensor<2xi8> -> !shape.shape
  %pair = shape.with_shape %x, %s : tensor<?x?xf32>, !shape.shape
  %y = shape.value_of %pair : tensor<?x2xf32>
  %t = shape.shape_of %pair : !shape.value_shape -> !shape.shape
  %one = shape.const_size 1
  %columns = shape.dim %y, %one : tensor<?x2xf32>, !shape.size -> index
  %negative = shape.value_as_shape %wrong : tensor<2xi8> -> !shape.shape
  %other = shape.const_shape [2, 1] : !shape.shape
  %mismatch = shape.with_shape %x, %other : tensor<?x?xf32>, !shape.shape
  return %y, %t, %columns, %negative, %mismatch : tensor<?x2xf32>, !shape.shape, index, !shape.shape, !shape.value_shape
}

// -----
// ARG: dense<[5, 7, 2]> : tensor<3xindex>
// ARG: true
// GIVES: 11 : index
func.func @f(%s: !shape.shape, %ok: i1) -> !shape.size {
  %one = shape.const_shape [1] : !shape.shape
  %fits = shape.cstr_broadcastable %s, %one : !shape.shape, !shape.shape
  %given = shape.cstr_require %ok, "it is ok"
  %both = shape.assuming_all %fits, %given
  %r = shape.assuming %both -> !shape.size {
    %zero = shape.const_size 0
    %weighted = shape.reduce(%s, %zero) : !shape.shape -> !shape.size {
    ^bb0(%position: index, %extent: !shape.size, %sum: !shape.size):
      %term = shape.mul %position, %extent : index, !shape.size -> !shape.size
      %next = shape.add %sum, %term : !shape.size, !shape.size -> !shape.size
      shape.yield %next : !shape.size
    }
    shape.assuming_yield %weighted : !shape.size
  }
  return %r : !shape.size
}

// -----
// ARG: dense<[2]> : tensor<1xindex>
// ARG: dense<[2, 1]> : tensor<2xindex>
// FAULTS: [2] and [2, 1] differ
func.func @f(%a: !shape.shape, %b: !shape.shape) {
  %unused = shape.cstr_eq %a, %b : !shape.shape, !shape.shape
  return
}

// -----
// ARG: false
// FAULTS: the witness that the region relies on fails
func.func @f(%w: !shape.witness) {
  shape.assuming %w {
  }
  return
}

// -----
// ARG: dense<0> : tensor<3x4xindex>
// GIVES: dense<[3, 4]> : tensor<2xindex>
shape.func @f(%v: !shape.value_shape) -> !shape.shape {
  %s = shape_of %v : !shape.value_shape -> !shape.shape
  return %s : !shape.shape
}

// -----
// Poison could be an error, which an extent tensor cannot hold.
// ARG: #ub.poison
// FAULTS: it depends on poison
func.func @f(%s: !shape.shape) -> tensor<?xindex> {
  %joined = shape.concat %s, %s : !shape.shape, !shape.shape -> !shape.shape
  %r = shape.to_extent_tensor %joined : !shape.shape -> tensor<?xindex>
  return %r : tensor<?xindex>
}
