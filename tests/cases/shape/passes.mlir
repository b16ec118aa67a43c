// RUN: --sccp --cse
func.func @f(%w: !shape.witness, %s: !shape.shape, %t: !shape.shape) -> (!shape.size, !shape.shape, !shape.shape, i1, i1) {
  %k = shape.const_shape [5, 7] : !shape.shape
  %r = shape.assuming %w -> !shape.shape {
    shape.assuming_yield %k : !shape.shape
  }
  %n = shape.num_elements %r : !shape.shape -> !shape.size
  %a = shape.broadcast %s, %t : !shape.shape, !shape.shape -> !shape.shape
  %b = shape.broadcast %t, %s : !shape.shape, !shape.shape -> !shape.shape
  %c = shape.is_broadcastable %s, %t : !shape.shape, !shape.shape
  %d = shape.is_broadcastable %s, %t : !shape.shape, !shape.shape
  return %n, %a, %b, %c, %d : !shape.size, !shape.shape, !shape.shape, i1, i1
}

// -----
func.func @f(%v: !shape.witness, %w: !shape.witness) -> (!shape.witness, !shape.witness) {
  %true = shape.const_witness true
  %a = shape.assuming_all %v, %w, %true
  %b = shape.assuming_all %true, %v, %true
  return %a, %b : !shape.witness, !shape.witness
}
