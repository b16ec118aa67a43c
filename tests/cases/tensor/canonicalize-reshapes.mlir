// RUN: --canonicalize
// RULE: fold(tensor.reshape)
func.func @two_reshapes(%a: tensor<?xf32>, %s: tensor<2xindex>, %t: tensor<1xindex>) -> tensor<6xf32> {
  %b = tensor.reshape %a(%s) : (tensor<?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  %r = tensor.reshape %b(%t) : (tensor<?x?xf32>, tensor<1xindex>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}
// -----
func.func @reshape_to_own_sizes(%a: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %i = arith.constant 0 : index
  %m = arith.constant 3 : index
  %n = tensor.dim %a, %i : tensor<?x3xf32>
  %s = tensor.from_elements %n, %m : tensor<2xindex>
  %r = tensor.reshape %a(%s) : (tensor<?x3xf32>, tensor<2xindex>) -> tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}
// -----
// RULE: fold(tensor.expand_shape)
func.func @expanded_constant() -> tensor<2x1xf32> {
  %s = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %r = tensor.expand_shape %s [[0, 1]] output_shape [2, 1] : tensor<2xf32> into tensor<2x1xf32>
  return %r : tensor<2x1xf32>
}
// -----
// RULE: fold(tensor.collapse_shape)
func.func @there_and_back(%a: tensor<2xf32>) -> tensor<2xf32> {
  %s = tensor.expand_shape %a [[0, 1]] output_shape [2, 1] : tensor<2xf32> into tensor<2x1xf32>
  %r = tensor.collapse_shape %s [[0, 1]] : tensor<2x1xf32> into tensor<2xf32>
  return %r : tensor<2xf32>
}
// -----
// RULE: ComposeReassociativeReshapeOps<ExpandShapeOp, kExpand>
func.func @two_expansions(%a: tensor<8xf32>) -> tensor<2x2x2xf32> {
  %b = tensor.expand_shape %a [[0, 1]] output_shape [2, 4] : tensor<8xf32> into tensor<2x4xf32>
  %r = tensor.expand_shape %b [[0], [1, 2]] output_shape [2, 2, 2] : tensor<2x4xf32> into tensor<2x2x2xf32>
  return %r : tensor<2x2x2xf32>
}
// -----
// RULE: ComposeReassociativeReshapeOps<CollapseShapeOp, kCollapse>
func.func @two_collapses(%a: tensor<2x2x2xf32>) -> tensor<8xf32> {
  %b = tensor.collapse_shape %a [[0], [1, 2]] : tensor<2x2x2xf32> into tensor<2x4xf32>
  %r = tensor.collapse_shape %b [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}
// -----
// RULE: ComposeExpandOfCollapseOp<ExpandShapeOp, CollapseShapeOp>
func.func @expansion_of_collapse(%a: tensor<2x3x5xf32>) -> tensor<6x5xf32> {
  %b = tensor.collapse_shape %a [[0, 1, 2]] : tensor<2x3x5xf32> into tensor<30xf32>
  %r = tensor.expand_shape %b [[0, 1]] output_shape [6, 5] : tensor<30xf32> into tensor<6x5xf32>
  return %r : tensor<6x5xf32>
}
// -----
// RULE: ComposeCollapseOfExpandOp<CollapseShapeOp, ExpandShapeOp, CastOp, DimOp, RankedTensorType>
func.func @collapse_of_expansion(%a: tensor<?xf32>, %n: index) -> tensor<?x5xf32> {
  %b = tensor.expand_shape %a [[0, 1, 2]] output_shape [%n, 3, 5] : tensor<?xf32> into tensor<?x3x5xf32>
  %r = tensor.collapse_shape %b [[0, 1], [2]] : tensor<?x3x5xf32> into tensor<?x5xf32>
  return %r : tensor<?x5xf32>
}
// -----
// RULE: ConvertToStaticExpandShape
func.func @expansion_of_cast(%a: tensor<4xf32>) -> tensor<?x2xf32> {
  %n = arith.constant 2 : index
  %c = tensor.cast %a : tensor<4xf32> to tensor<?xf32>
  %r = tensor.expand_shape %c [[0, 1]] output_shape [%n, 2] : tensor<?xf32> into tensor<?x2xf32>
  return %r : tensor<?x2xf32>
}
// -----
// RULE: FoldCollapseOfCastOp
func.func @collapse_of_cast(%a: tensor<2x3xf32>) -> tensor<?xf32> {
  %c = tensor.cast %a : tensor<2x3xf32> to tensor<?x3xf32>
  %r = tensor.collapse_shape %c [[0, 1]] : tensor<?x3xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
// -----
// RULE: FoldReshapeWithSplat<ExpandShapeOp>
func.func @expanded_splat(%v: f32) -> tensor<2x1xf32> {
  %s = tensor.splat %v : tensor<2xf32>
  %r = tensor.expand_shape %s [[0, 1]] output_shape [2, 1] : tensor<2xf32> into tensor<2x1xf32>
  return %r : tensor<2x1xf32>
}
// -----
// RULE: FoldReshapeWithSplat<CollapseShapeOp>
func.func @collapsed_splat(%v: f32) -> tensor<2xf32> {
  %s = tensor.splat %v : tensor<2x1xf32>
  %r = tensor.collapse_shape %s [[0, 1]] : tensor<2x1xf32> into tensor<2xf32>
  return %r : tensor<2xf32>
}
// -----
// RULE: FoldReshapeWithFromElements<ExpandShapeOp>
func.func @expanded_elements(%v: f32, %w: f32) -> tensor<2x1xf32> {
  %s = tensor.from_elements %v, %w : tensor<2xf32>
  %r = tensor.expand_shape %s [[0, 1]] output_shape [2, 1] : tensor<2xf32> into tensor<2x1xf32>
  return %r : tensor<2x1xf32>
}
// -----
// RULE: FoldReshapeWithFromElements<CollapseShapeOp>
func.func @collapsed_elements(%v: f32, %w: f32) -> tensor<2xf32> {
  %s = tensor.from_elements %v, %w : tensor<2x1xf32>
  %r = tensor.collapse_shape %s [[0, 1]] : tensor<2x1xf32> into tensor<2xf32>
  return %r : tensor<2xf32>
}
// -----
// The fold always gets there before this pattern.
func.func @expanded_constant_splat() -> tensor<2x1xf32> {
  %s = arith.constant dense<1.0> : tensor<2xf32>
  %r = tensor.expand_shape %s [[0, 1]] output_shape [2, 1] : tensor<2xf32> into tensor<2x1xf32>
  return %r : tensor<2x1xf32>
}
// -----
// The fold always gets there before this pattern.
func.func @collapsed_constant_splat() -> tensor<2xf32> {
  %s = arith.constant dense<1.0> : tensor<2x1xf32>
  %r = tensor.collapse_shape %s [[0, 1]] : tensor<2x1xf32> into tensor<2xf32>
  return %r : tensor<2xf32>
}
