// RUN: --canonicalize
// RULE: fold(shape.broadcast)
func.func @f(%s: !shape.shape) -> (!shape.shape, !shape.shape, !shape.shape) {
  %a = shape.const_shape [6, 1] : tensor<2xindex>
  %b = shape.const_shape [4, 1, 5] : !shape.shape
  %c = shape.const_shape [7] : !shape.shape
  %fits = shape.broadcast %a, %b : tensor<2xindex>, !shape.shape -> !shape.shape
  %clashes = shape.broadcast %b, %c : !shape.shape, !shape.shape -> !shape.shape
  %same = shape.broadcast %s : !shape.shape -> !shape.shape
  return %fits, %clashes, %same : !shape.shape, !shape.shape, !shape.shape
}

// -----
// RULE: BroadcastConcretizeResultTypePattern
// RULE: CanonicalizeCastExtentTensorOperandsPattern<BroadcastOp>
func.func @f(%a: tensor<1xindex>, %b: tensor<3xindex>) -> tensor<?xindex> {
  %c = tensor.cast %b : tensor<3xindex> to tensor<?xindex>
  %r = shape.broadcast %a, %c {error = "is dropped"} : tensor<1xindex>, tensor<?xindex> -> tensor<?xindex>
  return %r : tensor<?xindex>
}

// -----
// RULE: BroadcastFoldConstantOperandsPattern
func.func @f(%s: !shape.shape) -> !shape.shape {
  %a = shape.const_shape [6, 1] : !shape.shape
  %b = shape.const_shape [5] : !shape.shape
  %c = shape.const_shape [7] : !shape.shape
  %r = shape.broadcast %a, %s, %b, %c : !shape.shape, !shape.shape, !shape.shape, !shape.shape -> !shape.shape
  return %r : !shape.shape
}

// -----
// RULE: BroadcastForwardSingleOperandPattern
func.func @f(%t: tensor<?xindex>) -> (!shape.shape, tensor<2xindex>) {
  %a = shape.broadcast %t : tensor<?xindex> -> !shape.shape
  %b = shape.broadcast %t : tensor<?xindex> -> tensor<2xindex>
  return %a, %b : !shape.shape, tensor<2xindex>
}

// -----
// RULE: RemoveDuplicateOperandsPattern<BroadcastOp>
// RULE: RemoveEmptyShapeOperandsPattern<BroadcastOp>
func.func @f(%s: !shape.shape, %t: tensor<?xindex>, %e: tensor<0xindex>) -> (!shape.shape, !shape.shape) {
  %k = shape.const_shape [] : !shape.shape
  %a = shape.broadcast %s, %e, %t, %s {error = "is kept"} : !shape.shape, tensor<0xindex>, tensor<?xindex>, !shape.shape -> !shape.shape
  %b = shape.broadcast %e, %k : tensor<0xindex>, !shape.shape -> !shape.shape
  return %a, %b : !shape.shape, !shape.shape
}

// -----
// RULE: fold(shape.is_broadcastable)
// RULE: RemoveDuplicateOperandsPattern<IsBroadcastableOp>
func.func @f(%s: !shape.shape, %t: tensor<?xindex>) -> (i1, i1) {
  %a = shape.is_broadcastable %s, %s : !shape.shape, !shape.shape
  %b = shape.is_broadcastable %s, %t, %s : !shape.shape, tensor<?xindex>, !shape.shape
  return %a, %b : i1, i1
}

// -----
// RULE: fold(shape.cstr_broadcastable)
func.func @f(%s: !shape.shape, %x: tensor<?x1xf32>, %y: tensor<?xf32>) -> (!shape.witness, !shape.witness, !shape.witness) {
  %e = shape.const_shape [] : !shape.shape
  %k = shape.const_shape [5] : !shape.shape
  %sx = shape.shape_of %x : tensor<?x1xf32> -> tensor<2xindex>
  %sy = shape.shape_of %y : tensor<?xf32> -> tensor<1xindex>
  %a = shape.cstr_broadcastable %e, %s : !shape.shape, !shape.shape
  %b = shape.cstr_broadcastable %sx, %sy : tensor<2xindex>, tensor<1xindex>
  %c = shape.cstr_broadcastable %k, %sy : !shape.shape, tensor<1xindex>
  return %a, %b, %c : !shape.witness, !shape.witness, !shape.witness
}

// -----
// RULE: CstrBroadcastableEqOps
// RULE: CanonicalizeCastExtentTensorOperandsPattern<CstrBroadcastableOp>
func.func @f(%t: tensor<2xindex>) -> !shape.witness {
  %c = tensor.cast %t : tensor<2xindex> to tensor<?xindex>
  %w = shape.cstr_broadcastable %t, %c : tensor<2xindex>, tensor<?xindex>
  return %w : !shape.witness
}

// -----
// RULE: RemoveDuplicateOperandsPattern<CstrBroadcastableOp>
// RULE: RemoveEmptyShapeOperandsPattern<CstrBroadcastableOp>
func.func @f(%s: !shape.shape, %t: tensor<?xindex>, %e: tensor<0xindex>) -> (!shape.witness, !shape.witness) {
  %a = shape.cstr_broadcastable %s, %e, %t, %s : !shape.shape, tensor<0xindex>, tensor<?xindex>, !shape.shape
  %b = shape.cstr_broadcastable %s, %e : !shape.shape, tensor<0xindex>
  return %a, %b : !shape.witness, !shape.witness
}
