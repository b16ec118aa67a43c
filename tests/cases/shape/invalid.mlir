// RUN:
func.func @f(%a: !shape.extent) {
  
  return
}

// -----
func.func @f() {
  %a = shape.const_shape [1, 2] : tensor<?xindex>
  return
}

// -----
func.func @f() {
  %a = shape.const_shape [1, 2] : tensor<3xindex>
  return
}

// -----
func.func @f() {
  %a = shape.const_shape {shape = 1} [1] : tensor<1xindex>
  return
}

// -----
func.func @f() {
  %a = "shape.const_shape"() <{shape = dense<1> : tensor<1xi64>}> : () -> !shape.shape
  return
}

// -----
func.func @f() {
  %a = "shape.const_size"() <{value = 1 : i64}> : () -> !shape.size
  return
}

// -----
func.func @f(%a: !shape.size, %i: index) {
  %r = shape.add %i, %a : index, !shape.size -> index
  return
}

// -----
func.func @f(%a: i64) {
  %r = shape.mul %a, %a : i64, i64 -> index
  return
}

// -----
func.func @f(%a: !shape.shape) {
  %r = shape.rank %a : !shape.shape -> index
  return
}

// -----
func.func @f(%a: tensor<?xindex>, %n: !shape.size) {
  %r = shape.get_extent %a, %n : tensor<?xindex>, !shape.size -> index
  return
}

// -----
func.func @f(%a: !shape.shape, %t: tensor<?xindex>) {
  %r = shape.broadcast %t, %a : tensor<?xindex>, !shape.shape -> tensor<?xindex>
  return
}

// -----
func.func @f(%a: tensor<2x2xindex>) {
  %r = shape.num_elements %a : tensor<2x2xindex> -> index
  return
}

// -----
func.func @f(%a: !shape.shape) {
  %r = shape.to_extent_tensor %a : !shape.shape -> tensor<?xi64>
  return
}

// -----
func.func @f(%a: !shape.value_shape) {
  %r = shape.shape_of %a : !shape.value_shape -> tensor<?xindex>
  return
}

// -----
func.func @f(%a: tensor<?xf32>) {
  %r = shape.shape_of %a : tensor<?xf32> -> tensor<2xindex>
  return
}

// -----
func.func @f(%a: tensor<2xf32>) {
  %r = shape.value_as_shape %a : tensor<2xf32> -> !shape.shape
  return
}

// -----
func.func @f(%a: !shape.shape, %n: !shape.size) {
  %r = shape.max %a, %n : !shape.shape, !shape.size -> !shape.shape
  return
}

// -----
func.func @f(%a: !shape.shape, %n: !shape.size) {
  %r = shape.meet %a, %n : !shape.shape, !shape.size -> !shape.shape
  return
}

// -----
func.func @f(%a: tensor<2xindex>, %b: tensor<3xindex>) {
  %r = shape.meet %a, %b : tensor<2xindex>, tensor<3xindex> -> tensor<?xindex>
  return
}

// -----
func.func @f(%a: tensor<2xindex>) {
  %r = shape.meet %a, %a : tensor<2xindex>, tensor<2xindex> -> tensor<3xindex>
  return
}

// -----
func.func @f(%a: tensor<?xindex>, %i: index) {
  %r = shape.meet %a, %i : tensor<?xindex>, index -> tensor<?xindex>
  return
}

// -----
func.func @f(%a: !shape.shape) {
  %r = shape.cstr_broadcastable %a : !shape.shape
  return
}

// -----
func.func @f() {
  %r = "shape.assuming_all"() : () -> !shape.witness
  return
}

// -----
func.func @f(%w: !shape.witness) {
  %r = shape.assuming %w -> index {
    shape.assuming_yield %w : !shape.witness
  }
  return
}

// -----
func.func @f(%w: !shape.witness) {
  %r = shape.assuming %w -> index {
  }
  return
}

// -----
func.func @f(%s: !shape.shape, %i: index) {
  %r = shape.reduce(%s, %i) : !shape.shape -> index {
  ^bb0(%p: index, %e: index, %c: index):
    shape.yield %c : index
  }
  return
}

// -----
func.func @f(%s: tensor<?xindex>, %i: index) {
  %r = shape.reduce(%s, %i) : tensor<?xindex> -> index {
  ^bb0(%p: index, %e: index):
    shape.yield %e : index
  }
  return
}

// -----
func.func @f(%s: tensor<?xindex>, %i: index) {
  %r = shape.reduce(%s, %i) : tensor<?xindex> -> index {
  ^bb0(%p: index, %e: index, %c: index):
    shape.yield
  }
  return
}

// -----
func.func @f(%s: tensor<?xindex>) {
  shape.reduce(%s) : tensor<?xindex> {
  ^bb0(%p: index, %e: index):
  }
  return
}

// -----
func.func @f() {
  shape.return
}

// -----
shape.func @declared(index)

// -----
shape.function_library @empty {
} mapping {}

// -----
func.func private @f() attributes {shape.lib = []}

// -----
module attributes {shape.lib = "name"} {
}

// -----
module attributes {shape.lib = [@missing]} {
}

// -----
module attributes {shape.lib = @f} {
  func.func private @f()
}

// -----
module attributes {shape.lib = [@a, @b]} {
  shape.function_library @a {
    func private @f()
  } mapping {shop.twice = @f}
  shape.function_library @b {
    func private @f()
  } mapping {shop.twice = @f}
}

// -----
// mlir-opt prints these in a form that it cannot parse.
func.func @f(%s: !shape.shape) {
  %a = "shape.from_extents"() : () -> !shape.shape
  shape.reduce(%s) : !shape.shape {
  ^bb0(%position: index, %extent: !shape.size):
    shape.yield
  }
  return
}

// -----
%none = shape.any : -> !shape.shape

// -----
shape.function_library @a attributes {sym_name = "b"} {
  func private @f()
} mapping {}
