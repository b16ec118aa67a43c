// RUN: --canonicalize
// RULE: fold(tensor.cast)
func.func @same_type(%a: tensor<4xf32>) -> tensor<4xf32> {
  %r = tensor.cast %a : tensor<4xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}
// -----
// RULE: fold(tensor.bitcast)
func.func @same_bits(%a: tensor<4xf32>) -> tensor<4xf32> {
  %r = tensor.bitcast %a : tensor<4xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}
// -----
// RULE: ChainedTensorBitcast
func.func @two_bitcasts(%a: tensor<4xf32>) -> tensor<4xui32> {
  %b = tensor.bitcast %a : tensor<4xf32> to tensor<4xi32>
  %r = tensor.bitcast %b : tensor<4xi32> to tensor<4xui32>
  return %r : tensor<4xui32>
}
// -----
// RULE: ChainedTensorCast
func.func @two_casts(%a: tensor<2x?xf32>) -> tensor<?x3xf32> {
  %b = tensor.cast %a : tensor<2x?xf32> to tensor<*xf32>
  %r = tensor.cast %b : tensor<*xf32> to tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}
// -----
func.func @cast_that_checks_a_size(%a: tensor<?xf32>) -> tensor<?xf32> {
  %b = tensor.cast %a : tensor<?xf32> to tensor<4xf32>
  %r = tensor.cast %b : tensor<4xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
// -----
// RULE: FoldEmptyTensorWithCastOp
func.func @cast_of_empty(%n: index) -> tensor<?x3xf32> {
  %e = tensor.empty(%n, %n) : tensor<?x?xf32>
  %r = tensor.cast %e : tensor<?x?xf32> to tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}
// -----
// RULE: ReplaceEmptyTensorStaticShapeDims
func.func @constant_empty() -> tensor<?x?xf32> {
  %m = arith.constant 3 : index
  %n = arith.constant -1 : index
  %r = tensor.empty(%m, %n) : tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// -----
// RULE: StaticTensorGenerate
func.func @constant_extent(%v: f32) -> tensor<?xf32> {
  %n = arith.constant 3 : index
  %r = tensor.generate %n {
  ^bb0(%x: index):
    tensor.yield %v : f32
  } : tensor<?xf32>
  return %r : tensor<?xf32>
}
// -----
// RULE: fold(tensor.from_elements)
func.func @constant_elements() -> tensor<2xindex> {
  %m = arith.constant 3 : index
  %n = arith.constant 5 : index
  %r = tensor.from_elements %m, %n : tensor<2xindex>
  return %r : tensor<2xindex>
}
// -----
// RULE: fold(tensor.splat)
func.func @constant_splat() -> tensor<2x2xf32> {
  %v = arith.constant 2.5 : f32
  %r = tensor.splat %v : tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// -----
// RULE: fold(tensor.rank)
func.func @rank(%a: tensor<2x3xf32>) -> index {
  %r = tensor.rank %a : tensor<2x3xf32>
  return %r : index
}
// -----
// RULE: fold(tensor.dim)
func.func @static_size(%a: tensor<2x3xf32>) -> index {
  %i = arith.constant 1 : index
  %r = tensor.dim %a, %i : tensor<2x3xf32>
  return %r : index
}
// -----
func.func @size_out_of_range(%a: tensor<2x3xf32>) -> index {
  %i = arith.constant 2 : index
  %r = tensor.dim %a, %i : tensor<2x3xf32>
  return %r : index
}
// -----
func.func @size_of_generated(%v: f32, %n: index) -> index {
  %i = arith.constant 1 : index
  %g = tensor.generate %n {
  ^bb0(%x: index, %y: index):
    tensor.yield %v : f32
  } : tensor<2x?xf32>
  %r = tensor.dim %g, %i : tensor<2x?xf32>
  return %r : index
}
// -----
func.func @size_of_slice(%a: tensor<4xf32>, %n: index) -> index {
  %i = arith.constant 0 : index
  %s = tensor.extract_slice %a[0][%n][1] : tensor<4xf32> to tensor<?xf32>
  %r = tensor.dim %s, %i : tensor<?xf32>
  return %r : index
}
// -----
// RULE: FoldEmptyTensorWithDimOp
func.func @size_of_empty(%n: index) -> index {
  %i = arith.constant 1 : index
  %e = tensor.empty(%n) : tensor<2x?xf32>
  %r = tensor.dim %e, %i : tensor<2x?xf32>
  return %r : index
}
// -----
// RULE: DimOfCastOp
func.func @size_of_cast(%a: tensor<4xf32>, %n: index) -> index {
  %c = tensor.cast %a : tensor<4xf32> to tensor<?xf32>
  %r = tensor.dim %c, %n : tensor<?xf32>
  return %r : index
}
// -----
// RULE: DimOfDestStyleOp
func.func @size_of_insertion(%a: tensor<?xf32>, %v: f32, %n: index) -> index {
  %b = tensor.insert %v into %a[%n] : tensor<?xf32>
  %r = tensor.dim %b, %n : tensor<?xf32>
  return %r : index
}
// -----
// RULE: DimOfReshapeOp
func.func @size_of_reshape(%a: tensor<?xf32>, %s: tensor<2xi32>, %n: index) -> index {
  %b = tensor.reshape %a(%s) : (tensor<?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  %r = tensor.dim %b, %n : tensor<?x?xf32>
  return %r : index
}
// -----
// RULE: fold(tensor.extract)
func.func @element_of_constant() -> i8 {
  %i = arith.constant 1 : index
  %j = arith.constant 0 : index
  %t = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>
  %r = tensor.extract %t[%i, %j] : tensor<2x2xi8>
  return %r : i8
}
// -----
func.func @element_out_of_bounds() -> i8 {
  %i = arith.constant 2 : index
  %t = arith.constant dense<[1, 2]> : tensor<2xi8>
  %r = tensor.extract %t[%i] : tensor<2xi8>
  return %r : i8
}
// -----
func.func @elements_of_sparse() -> tensor<2xi8> {
  %i = arith.constant 0 : index
  %j = arith.constant 2 : index
  %t = arith.constant sparse<[[0, 2]], [7]> : tensor<3x3xi8>
  %a = tensor.extract %t[%i, %j] : tensor<3x3xi8>
  %b = tensor.extract %t[%j, %i] : tensor<3x3xi8>
  %r = tensor.from_elements %a, %b : tensor<2xi8>
  return %r : tensor<2xi8>
}
// -----
func.func @listed_element(%v: f32, %w: f32) -> f32 {
  %i = arith.constant 1 : index
  %t = tensor.from_elements %v, %w : tensor<2xf32>
  %r = tensor.extract %t[%i] : tensor<2xf32>
  return %r : f32
}
// -----
func.func @inserted_element(%a: tensor<4xf32>, %v: f32) -> f32 {
  %i = arith.constant 1 : index
  %t = tensor.insert %v into %a[%i] : tensor<4xf32>
  %r = tensor.extract %t[%i] : tensor<4xf32>
  return %r : f32
}
// -----
// RULE: ExtractFromTensorGenerate
func.func @generated_element(%n: index) -> index {
  %g = tensor.generate {
  ^bb0(%x: index):
    %square = arith.muli %x, %x : index
    tensor.yield %square : index
  } : tensor<8xindex>
  %r = tensor.extract %g[%n] : tensor<8xindex>
  return %r : index
}
// -----
// RULE: ExtractElementFromIndexCast
func.func @element_of_index_cast(%a: tensor<4xi32>, %n: index) -> index {
  %c = arith.index_cast %a : tensor<4xi32> to tensor<4xindex>
  %r = tensor.extract %c[%n] : tensor<4xindex>
  return %r : index
}
// -----
// RULE: ExtractFromTensorCast
func.func @element_of_cast(%a: tensor<4xf32>, %n: index) -> f32 {
  %c = tensor.cast %a : tensor<4xf32> to tensor<?xf32>
  %r = tensor.extract %c[%n] : tensor<?xf32>
  return %r : f32
}
// -----
// RULE: fold(tensor.insert)
func.func @insertion_into_splat(%n: index) -> tensor<4xi8> {
  %v = arith.constant 7 : i8
  %t = arith.constant dense<7> : tensor<4xi8>
  %r = tensor.insert %v into %t[%n] : tensor<4xi8>
  return %r : tensor<4xi8>
}
// -----
// RULE: FoldTensorCastProducerOp
func.func @insertion_into_cast(%a: tensor<4xf32>, %v: f32, %n: index) -> tensor<?xf32> {
  %c = tensor.cast %a : tensor<4xf32> to tensor<?xf32>
  %r = tensor.insert %v into %c[%n] : tensor<?xf32>
  return %r : tensor<?xf32>
}
// -----
// RULE: fold(tensor.gather)
func.func @parts_of_splat(%i: tensor<5x1xindex>) -> tensor<5x3xi8> {
  %t = arith.constant dense<7> : tensor<2x3xi8>
  %r = tensor.gather %t[%i] gather_dims([0]) : (tensor<2x3xi8>, tensor<5x1xindex>) -> tensor<5x3xi8>
  return %r : tensor<5x3xi8>
}
// -----
// RULE: fold(tensor.concat)
func.func @one_input(%a: tensor<4xf32>) -> tensor<4xf32> {
  %r = tensor.concat dim(0) %a : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// -----
// RULE: SingleInputConcatOp
func.func @one_input_of_another_type(%a: tensor<4xf32>) -> tensor<?xf32> {
  %r = tensor.concat dim(0) %a : (tensor<4xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// -----
// RULE: InferConcatOperandTypes
func.func @input_sizes(%a: tensor<2x3xf32>, %b: tensor<?x?xf32>) -> tensor<?x3xf32> {
  %r = tensor.concat dim(0) %a, %b : (tensor<2x3xf32>, tensor<?x?xf32>) -> tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}
// -----
// RULE: InferConcatResultType
func.func @result_size(%a: tensor<4xf32>) -> tensor<?xf32> {
  %r = tensor.concat dim(0) %a, %a : (tensor<4xf32>, tensor<4xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
