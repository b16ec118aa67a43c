// RUN: --canonicalize
// RULE: fold(shape.add)
// RULE: fold(shape.mul)
// RULE: fold(shape.div)
func.func @f() -> (!shape.size, index, index) {
  %a = shape.const_size 17
  %b = arith.constant 5 : index
  %c = arith.constant -17 : index
  %sum = shape.add %a, %b : !shape.size, index -> !shape.size
  %product = shape.mul %b, %c : index, index -> index
  %quotient = shape.div %c, %b : index, index -> index
  return %sum, %product, %quotient : !shape.size, index, index
}

// -----
// RULE: fold(shape.add)
// Only a zero of type index is dropped, and a division by zero stays.
func.func @f(%n: !shape.size) -> (!shape.size, !shape.size, !shape.size) {
  %index = arith.constant 0 : index
  %size = shape.const_size 0
  %a = shape.add %index, %n : index, !shape.size -> !shape.size
  %b = shape.add %size, %n : !shape.size, !shape.size -> !shape.size
  %c = shape.div %size, %size : !shape.size, !shape.size -> !shape.size
  return %a, %b, %c : !shape.size, !shape.size, !shape.size
}

// -----
// RULE: fold(shape.add)
func.func @f(%n: !shape.size) -> (!shape.size, !shape.size) {
  %p = ub.poison : index
  %a = shape.add %n, %p : !shape.size, index -> !shape.size
  %b = shape.mul %p, %n : index, !shape.size -> !shape.size
  return %a, %b : !shape.size, !shape.size
}

// -----
// RULE: fold(shape.max)
// RULE: fold(shape.min)
// RULE: fold(shape.meet)
func.func @f(%n: !shape.size, %s: !shape.shape) -> (!shape.size, !shape.shape, !shape.size) {
  %k = shape.const_size 3
  %a = shape.max %n, %n : !shape.size, !shape.size -> !shape.size
  %b = shape.min %s, %s : !shape.shape, !shape.shape -> !shape.shape
  %c = shape.meet %k, %n : !shape.size, !shape.size -> !shape.size
  return %a, %b, %c : !shape.size, !shape.shape, !shape.size
}

// -----
// RULE: fold(shape.index_to_size)
// RULE: fold(shape.size_to_index)
func.func @f(%i: index) -> (!shape.size, index, index) {
  %k = arith.constant 9 : index
  %n = shape.const_size 8
  %a = shape.index_to_size %k
  %b = shape.size_to_index %n : !shape.size
  %c = shape.size_to_index %i : index
  return %a, %b, %c : !shape.size, index, index
}

// -----
// RULE: IndexToSizeToIndexCanonicalization
// RULE: SizeToIndexToSizeCanonicalization
func.func @f(%i: index, %n: !shape.size) -> (index, !shape.size) {
  %a = shape.index_to_size %i
  %b = shape.size_to_index %a : !shape.size
  %c = shape.size_to_index %n : !shape.size
  %d = shape.index_to_size %c
  return %b, %d : index, !shape.size
}
