// RUN:
func.func @cast_sizes(%a: tensor<4xf32>) {
  %r = tensor.cast %a : tensor<4xf32> to tensor<5xf32>
  return
}
// -----
func.func @cast_elements(%a: tensor<4xf32>) {
  %r = tensor.cast %a : tensor<4xf32> to tensor<4xi32>
  return
}
// -----
func.func @bitcast_width(%a: tensor<4xf32>) {
  %r = tensor.bitcast %a : tensor<4xf32> to tensor<4xi16>
  return
}
// -----
func.func @bitcast_index(%a: tensor<4xf32>) {
  %r = tensor.bitcast %a : tensor<4xf32> to tensor<4xindex>
  return
}
// -----
func.func @dim_of_rank_zero(%a: tensor<f32>, %i: index) {
  %r = tensor.dim %a, %i : tensor<f32>
  return
}
// -----
func.func @empty_without_size() {
  %r = tensor.empty() : tensor<?xf32>
  return
}
// -----
func.func @splat_with_spare_size(%v: f32, %n: index) {
  %r = tensor.splat %v[%n] : tensor<2xf32>
  return
}
// -----
func.func @too_few_elements(%v: f32) {
  %r = tensor.from_elements %v : tensor<2xf32>
  return
}
// -----
func.func @generate_arguments(%v: f32) {
  %r = tensor.generate {
  ^bb0(%x: index, %y: index):
    tensor.yield %v : f32
  } : tensor<2xf32>
  return
}
// -----
func.func @generate_yield(%v: f32) {
  %r = tensor.generate {
  ^bb0(%x: index):
    tensor.yield %v : f32
  } : tensor<2xi32>
  return
}
// -----
func.func @index_count(%a: tensor<2x3xf32>, %i: index) {
  %r = tensor.extract %a[%i] : tensor<2x3xf32>
  return
}
// -----
func.func @concat_nothing() {
  %r = tensor.concat dim(0) : () -> tensor<0xf32>
  return
}
// -----
func.func @concat_axis(%a: tensor<4xf32>) {
  %r = tensor.concat dim(1) %a : (tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @concat_sizes(%a: tensor<2x3xf32>, %b: tensor<2x4xf32>) {
  %r = tensor.concat dim(0) %a, %b : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<4x?xf32>
  return
}
// -----
func.func @concat_result(%a: tensor<4xf32>) {
  %r = tensor.concat dim(0) %a, %a : (tensor<4xf32>, tensor<4xf32>) -> tensor<7xf32>
  return
}
// -----
func.func @slice_lists(%a: tensor<2x3xf32>) {
  %r = tensor.extract_slice %a[0][1, 1][1, 1] : tensor<2x3xf32> to tensor<1x1xf32>
  return
}
// -----
func.func @slice_negative_offset(%a: tensor<4xf32>) {
  %r = tensor.extract_slice %a[-1][1][1] : tensor<4xf32> to tensor<1xf32>
  return
}
// -----
func.func @slice_type(%a: tensor<2x3xf32>) {
  %r = tensor.extract_slice %a[0, 0][2, 3][1, 1] : tensor<2x3xf32> to tensor<3xf32>
  return
}
// -----
func.func @empty_slice_at_the_end(%a: tensor<4xf32>) {
  %r = tensor.extract_slice %a[4][0][1] : tensor<4xf32> to tensor<0xf32>
  return
}
// -----
func.func @insertion_past_the_end(%a: tensor<4xf32>, %b: tensor<2xf32>) {
  %r = tensor.insert_slice %b into %a[1][2][3] : tensor<2xf32> into tensor<4xf32>
  return
}
// -----
func.func @parallel_insertion_alone(%a: tensor<4xf32>) {
  tensor.parallel_insert_slice %a into %a[0][4][1] : tensor<4xf32> into tensor<4xf32>
  return
}
// -----
func.func @reshape_count(%a: tensor<4xf32>, %s: tensor<1xindex>) {
  %r = tensor.reshape %a(%s) : (tensor<4xf32>, tensor<1xindex>) -> tensor<5xf32>
  return
}
// -----
func.func @reshape_rank(%a: tensor<4xf32>, %s: tensor<?xindex>) {
  %r = tensor.reshape %a(%s) : (tensor<4xf32>, tensor<?xindex>) -> tensor<?xf32>
  return
}
// -----
func.func @expansion_product(%a: tensor<4xf32>) {
  %r = tensor.expand_shape %a [[0, 1]] output_shape [2, 3] : tensor<4xf32> into tensor<2x3xf32>
  return
}
// -----
func.func @collapse_order(%a: tensor<2x3xf32>) {
  %r = tensor.collapse_shape %a [[1, 0]] : tensor<2x3xf32> into tensor<6xf32>
  return
}
// -----
func.func @collapse_elements(%a: tensor<2x3xf32>) {
  %r = tensor.collapse_shape %a [[0, 1]] : tensor<2x3xf32> into tensor<6xi32>
  return
}
// -----
func.func @pad_size(%a: tensor<4xf32>, %v: f32) {
  %r = tensor.pad %a low[1] high[1] {
  ^bb0(%x: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<5xf32>
  return
}
// -----
func.func @pad_forgets_size(%a: tensor<4xf32>, %v: f32) {
  %r = tensor.pad %a low[1] high[1] {
  ^bb0(%x: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<?xf32>
  return
}
// -----
func.func @pad_lists(%a: tensor<4xf32>, %v: f32) {
  %r = tensor.pad %a low[1, 1] high[1] {
  ^bb0(%x: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<6xf32>
  return
}
// -----
func.func @gather_dimension(%a: tensor<2x3xf32>, %i: tensor<5x1xindex>) {
  %r = tensor.gather %a[%i] gather_dims([2]) : (tensor<2x3xf32>, tensor<5x1xindex>) -> tensor<5x2xf32>
  return
}
// -----
func.func @gather_coordinates(%a: tensor<2x3xf32>, %i: tensor<5x1xindex>) {
  %r = tensor.gather %a[%i] gather_dims([0, 1]) : (tensor<2x3xf32>, tensor<5x1xindex>) -> tensor<5xf32>
  return
}
// -----
func.func @gather_result(%a: tensor<2x3xf32>, %i: tensor<5x1xindex>) {
  %r = tensor.gather %a[%i] gather_dims([0]) : (tensor<2x3xf32>, tensor<5x1xindex>) -> tensor<5x2xf32>
  return
}
// -----
func.func @scatter_not_unique(%a: tensor<2x3xf32>, %i: tensor<5x1xindex>, %p: tensor<5x3xf32>) {
  %r = tensor.scatter %p into %a[%i] scatter_dims([0]) : (tensor<5x3xf32>, tensor<2x3xf32>, tensor<5x1xindex>) -> tensor<2x3xf32>
  return
}
