// RUN:
func.func @f(%i: index, %n: !shape.size) -> index {
  %a = shape.const_size 12
  %b = shape.const_size -1 {note}
  %c = shape.add %i, %n : index, !shape.size -> !shape.size
  %d = shape.mul %i, %i {note} : index, index -> index
  %e = shape.div %i, %i : index, index -> !shape.size
  %g = shape.max %a, %b : !shape.size, !shape.size -> !shape.size
  %h = shape.min %c, %e : !shape.size, !shape.size -> !shape.size
  %j = shape.meet %d, %n, error = "the sizes differ" : index, !shape.size -> index
  %k = shape.index_to_size %j
  %l = shape.size_to_index %k : !shape.size
  %m = "shape.debug_print"(%g) : (!shape.size) -> !shape.size
  return %l : index
}

// -----
func.func @f(%s: !shape.shape, %t: tensor<?xindex>, %i: index) -> !shape.shape {
  %a = shape.const_shape [] : !shape.shape
  %b = shape.const_shape {note} [7, 0, 5 : i8] : tensor<3xindex>
  %c = shape.from_extents %i, %i : index, index
  %d = shape.from_extent_tensor %b : tensor<3xindex>
  %e = shape.to_extent_tensor %s : !shape.shape -> tensor<*xindex>
  %g = shape.rank %t : tensor<?xindex> -> index
  %h = shape.num_elements %s : !shape.shape -> !shape.size
  %j = shape.get_extent %s, %i : !shape.shape, index -> !shape.size
  %k = shape.concat %s, %t : !shape.shape, tensor<?xindex> -> !shape.shape
  %l:2 = "shape.split_at"(%k, %h) : (!shape.shape, !shape.size) -> (!shape.shape, tensor<?xindex>)
  %m = shape.any %a, %t : !shape.shape, tensor<?xindex> -> tensor<2xindex>
  %n = shape.shape_eq %c, %d, %l#1 : !shape.shape, !shape.shape, tensor<?xindex>
  %o = shape.broadcast %t, %b {error = "no common shape"} : tensor<?xindex>, tensor<3xindex> -> tensor<?xindex>
  %p = shape.is_broadcastable %o, %s : tensor<?xindex>, !shape.shape
  %q = shape.meet %b, %t : tensor<3xindex>, tensor<?xindex> -> tensor<3xindex>
  return %l#0 : !shape.shape
}

// -----
func.func @f(%x: tensor<4x?xf32>, %m: memref<*xi8>, %v: !shape.value_shape, %e: tensor<2xui8>, %n: !shape.size) -> tensor<?x?xf32> {
  %a = shape.shape_of %x : tensor<4x?xf32> -> tensor<2xindex>
  %b = shape.shape_of %m : memref<*xi8> -> tensor<3xindex>
  %c = shape.shape_of %v : !shape.value_shape -> !shape.shape
  %d = shape.dim %m, %n : memref<*xi8>, !shape.size -> index
  %g = shape.value_as_shape %e : tensor<2xui8> -> !shape.shape
  %h = shape.with_shape %x, %g : tensor<4x?xf32>, !shape.shape
  %j = shape.value_of %h : tensor<?x?xf32>
  return %j : tensor<?x?xf32>
}

// -----
func.func @f(%s: !shape.shape, %t: tensor<?xindex>, %ok: i1) -> !shape.shape {
  %a = shape.const_witness true
  %b = shape.cstr_eq %s, %t : !shape.shape, tensor<?xindex>
  %c = shape.cstr_broadcastable %s, %t, %t : !shape.shape, tensor<?xindex>, tensor<?xindex>
  %d = shape.cstr_require %ok, "it is \"ok\"" {note}
  %e = shape.assuming_all %a, %b, %c, %d
  shape.assuming %e {
    "shape.not_yet_defined"() : () -> ()
  } {note}
  %r = shape.assuming %e -> !shape.shape {
    shape.assuming_yield %s : !shape.shape
  }
  return %r : !shape.shape
}

// -----
func.func @f(%s: !shape.shape, %t: tensor<?xindex>, %x: f32, %n: !shape.size) -> f32 {
  %a = shape.reduce(%s, %n) : !shape.shape -> !shape.size {
  ^bb0(%position: index, %extent: !shape.size, %sum: !shape.size):
    %next = shape.add %sum, %extent : !shape.size, !shape.size -> !shape.size
    shape.yield %next : !shape.size
  }
  %b:2 = shape.reduce(%t, %x, %a) : tensor<?xindex> -> (f32, !shape.size) {
  ^bb0(%position: index, %extent: index, %y: f32, %m: !shape.size):
    shape.yield %y, %m : f32, !shape.size
  } {note}
  return %b#0 : f32
}

// -----
module attributes {shape.lib = [@unary, @binary], shape.note} {
  shape.function_library @unary {
    func @same(%v: !shape.value_shape {shop.note}) -> !shape.shape attributes {note} {
      %s = shape_of %v : !shape.value_shape -> !shape.shape
      return %s : !shape.shape
    }
  } mapping {shop.twice = @same, "shop.half" = @same}
  shape.function_library @binary attributes {note} {
    shape.func private @joined(!shape.value_shape, !shape.value_shape) -> (!shape.shape {shop.note})
    func.func private @helper()
  } mapping {shop.sum = @joined}
}
