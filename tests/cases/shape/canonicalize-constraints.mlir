// RUN: --canonicalize
// RULE: fold(shape.cstr_eq)
// RULE: CstrEqEqOps
// RULE: fold(shape.cstr_require)
func.func @f(%s: !shape.shape) -> (!shape.witness, !shape.witness, !shape.witness, !shape.witness) {
  %k = shape.const_shape [5] : !shape.shape
  %l = shape.const_shape [5] : tensor<1xindex>
  %m = shape.const_shape [6] : tensor<1xindex>
  %true = arith.constant true
  %a = shape.cstr_eq %k, %l : !shape.shape, tensor<1xindex>
  %b = shape.cstr_eq %k, %m : !shape.shape, tensor<1xindex>
  %c = shape.cstr_eq %s, %s : !shape.shape, !shape.shape
  %d = shape.cstr_require %true, "holds"
  return %a, %b, %c, %d : !shape.witness, !shape.witness, !shape.witness, !shape.witness
}

// -----
// RULE: fold(shape.assuming_all)
// RULE: AssumingAllOneOp
func.func @f(%v: !shape.witness, %w: !shape.witness) -> (!shape.witness, !shape.witness, !shape.witness, !shape.witness) {
  %true = shape.const_witness true
  %false = shape.const_witness false
  %a = shape.assuming_all %true, %v, %w
  %b = shape.assuming_all %v, %true
  %c = shape.assuming_all %false, %v
  %d = shape.assuming_all %true, %true
  return %a, %b, %c, %d : !shape.witness, !shape.witness, !shape.witness, !shape.witness
}

// -----
// RULE: MergeAssumingAllOps
// RULE: RemoveDuplicateOperandsPattern<AssumingAllOp>
func.func @f(%u: !shape.witness, %v: !shape.witness, %w: !shape.witness) -> !shape.witness {
  %a = shape.assuming_all %u, %v
  %b = shape.assuming_all %w, %a, %u
  return %b : !shape.witness
}

// -----
// RULE: AssumingAllOfCstrBroadcastable
// Of the two implied constraints, only the one at the end of the list is erased.
func.func @f(%a: tensor<?xindex>, %b: tensor<?xindex>, %c: tensor<?xindex>, %d: tensor<?xindex>) -> !shape.witness {
  %ab = shape.cstr_broadcastable %a, %b : tensor<?xindex>, tensor<?xindex>
  %cd = shape.cstr_broadcastable %c, %d : tensor<?xindex>, tensor<?xindex>
  %abc = shape.cstr_broadcastable %a, %b, %c : tensor<?xindex>, tensor<?xindex>, tensor<?xindex>
  %bc = shape.cstr_broadcastable %b, %c : tensor<?xindex>, tensor<?xindex>
  %r = shape.assuming_all %ab, %cd, %abc, %bc
  return %r : !shape.witness
}

// -----
// RULE: AssumingAllToCstrEqCanonicalization
func.func @f(%a: !shape.shape, %b: !shape.shape, %c: !shape.shape, %d: !shape.shape) -> (!shape.witness, !shape.witness) {
  %ab = shape.cstr_eq %a, %b : !shape.shape, !shape.shape
  %bc = shape.cstr_eq %b, %c : !shape.shape, !shape.shape
  %cd = shape.cstr_eq %c, %d : !shape.shape, !shape.shape
  %linked = shape.assuming_all %ab, %bc, %cd
  %apart = shape.assuming_all %ab, %cd, %bc
  return %linked, %apart : !shape.witness, !shape.witness
}

// -----
// RULE: AssumingOpRemoveUnusedResults
func.func @f(%w: !shape.witness, %i: index) -> index {
  %r:3 = shape.assuming %w -> (index, index, index) {
    %a = shape.add %i, %i : index, index -> index
    %b = shape.mul %i, %i : index, index -> index
    shape.assuming_yield %a, %b, %i : index, index, index
  } {note}
  shape.assuming %w {
  }
  return %r#1 : index
}

// -----
// RULE: AssumingWithTrue
func.func @f(%s: !shape.shape, %i: index) -> index {
  %w = shape.cstr_eq %s, %s : !shape.shape, !shape.shape
  %r = shape.assuming %w -> index {
    %zero = arith.constant 0 : index
    %inner = shape.assuming %w -> index {
      "shop.effect"() : () -> ()
      shape.assuming_yield %zero : index
    }
    shape.assuming_yield %inner : index
  }
  %sum = shape.add %i, %r : index, index -> index
  return %sum : index
}

// -----
// RULE: SelectI1ToNot
// The pattern of arith takes the witnesses for booleans, and leaves an i1 in their place.
func.func @f(%c: i1) -> !shape.witness {
  %true = shape.const_witness true
  %false = shape.const_witness false
  %w = arith.select %c, %false, %true : !shape.witness
  return %w : !shape.witness
}
