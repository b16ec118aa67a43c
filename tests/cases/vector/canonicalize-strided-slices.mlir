// RUN: --canonicalize
// RULE: fold(vector.extract_strided_slice)
func.func @whole(%a: vector<3x4xi8>) -> vector<3x4xi8> {
  %x = vector.extract_strided_slice %a {offsets = [0], sizes = [3], strides = [1]} : vector<3x4xi8> to vector<3x4xi8>
  return %x : vector<3x4xi8>
}
// -----
// RULE: fold(vector.extract_strided_slice)
func.func @of_splat_constant() -> vector<2x[4]xi8> {
  %a = arith.constant dense<7> : vector<3x[4]xi8>
  %x = vector.extract_strided_slice %a {offsets = [1], sizes = [2], strides = [1]} : vector<3x[4]xi8> to vector<2x[4]xi8>
  return %x : vector<2x[4]xi8>
}
// -----
// RULE: fold(vector.extract_strided_slice)
func.func @of_constant() -> vector<2x2xi8> {
  %a = arith.constant dense<[[1, 2, 3], [4, 5, 6], [7, 8, 9]]> : vector<3x3xi8>
  %x = vector.extract_strided_slice %a {offsets = [1, 1], sizes = [2, 2], strides = [1, 1]} : vector<3x3xi8> to vector<2x2xi8>
  return %x : vector<2x2xi8>
}
// -----
// RULE: fold(vector.extract_strided_slice)
func.func @of_earlier_insert(%a: vector<8xi8>, %b: vector<4xi8>, %c: vector<2xi8>) -> vector<2xi8> {
  %x = vector.insert_strided_slice %b, %a {offsets = [1], strides = [1]} : vector<4xi8> into vector<8xi8>
  %y = vector.insert_strided_slice %c, %x {offsets = [6], strides = [1]} : vector<2xi8> into vector<8xi8>
  %z = vector.extract_strided_slice %y {offsets = [2], sizes = [2], strides = [1]} : vector<8xi8> to vector<2xi8>
  return %z : vector<2xi8>
}
// -----
func.func @past_the_insert(%a: vector<8xi8>, %b: vector<4xi8>) -> vector<3xi8> {
  %x = vector.insert_strided_slice %b, %a {offsets = [1], strides = [1]} : vector<4xi8> into vector<8xi8>
  %y = vector.extract_strided_slice %x {offsets = [3], sizes = [3], strides = [1]} : vector<8xi8> to vector<3xi8>
  return %y : vector<3xi8>
}
// -----
func.func @of_insert_of_lower_rank(%a: vector<2x8xi8>, %b: vector<4xi8>) -> vector<1x2xi8> {
  %x = vector.insert_strided_slice %b, %a {offsets = [0, 0], strides = [1]} : vector<4xi8> into vector<2x8xi8>
  %y = vector.extract_strided_slice %x {offsets = [0, 0], sizes = [1, 2], strides = [1, 1]} : vector<2x8xi8> to vector<1x2xi8>
  return %y : vector<1x2xi8>
}
// -----
// RULE: StridedSliceCreateMaskFolder
func.func @of_mask(%a: index, %b: index) -> vector<3x4xi1> {
  %m = vector.create_mask %a, %b : vector<5x4xi1>
  %x = vector.extract_strided_slice %m {offsets = [2], sizes = [3], strides = [1]} : vector<5x4xi1> to vector<3x4xi1>
  return %x : vector<3x4xi1>
}
// -----
// RULE: StridedSliceConstantMaskFolder
func.func @of_constant_mask() -> vector<3x4xi1> {
  %m = vector.constant_mask [3, 2] : vector<5x4xi1>
  %x = vector.extract_strided_slice %m {offsets = [2], sizes = [3], strides = [1]} : vector<5x4xi1> to vector<3x4xi1>
  return %x : vector<3x4xi1>
}
// -----
// RULE: StridedSliceConstantMaskFolder
func.func @outside_constant_mask() -> vector<2x2xi1> {
  %m = vector.constant_mask [3, 2] : vector<5x4xi1>
  %x = vector.extract_strided_slice %m {offsets = [0, 2], sizes = [2, 2], strides = [1, 1]} : vector<5x4xi1> to vector<2x2xi1>
  return %x : vector<2x2xi1>
}
// -----
// RULE: StridedSliceBroadcast
func.func @of_repeated_dims(%a: vector<1x4xi8>) -> vector<2x2x4xi8> {
  %x = vector.broadcast %a : vector<1x4xi8> to vector<3x5x4xi8>
  %y = vector.extract_strided_slice %x {offsets = [1, 2], sizes = [2, 2], strides = [1, 1]} : vector<3x5x4xi8> to vector<2x2x4xi8>
  return %y : vector<2x2x4xi8>
}
// -----
// RULE: StridedSliceBroadcast
func.func @of_kept_dims(%a: vector<1x4xi8>) -> vector<2x2x3xi8> {
  %x = vector.broadcast %a : vector<1x4xi8> to vector<3x5x4xi8>
  %y = vector.extract_strided_slice %x {offsets = [1, 2, 1], sizes = [2, 2, 3], strides = [1, 1, 1]} : vector<3x5x4xi8> to vector<2x2x3xi8>
  return %y : vector<2x2x3xi8>
}
// -----
// RULE: ContiguousExtractStridedSliceToExtract
func.func @one_subvector(%a: vector<3x1x2x4xi8>) -> vector<1x1x2x4xi8> {
  %x = vector.extract_strided_slice %a {offsets = [2, 0, 0], sizes = [1, 1, 2], strides = [1, 1, 1]} : vector<3x1x2x4xi8> to vector<1x1x2x4xi8>
  return %x : vector<1x1x2x4xi8>
}
// -----
func.func @two_subvectors(%a: vector<3x4xi8>) -> vector<2x4xi8> {
  %x = vector.extract_strided_slice %a {offsets = [1], sizes = [2], strides = [1]} : vector<3x4xi8> to vector<2x4xi8>
  return %x : vector<2x4xi8>
}
// -----
// RULE: fold(vector.insert_strided_slice)
func.func @insert_whole(%a: vector<4xi8>, %b: vector<4xi8>) -> vector<4xi8> {
  %x = vector.insert_strided_slice %a, %b {offsets = [0], strides = [1]} : vector<4xi8> into vector<4xi8>
  return %x : vector<4xi8>
}
// -----
// RULE: FoldInsertStridedSliceSplat
func.func @insert_same_splat(%a: f32) -> vector<3x4xf32> {
  %x = vector.broadcast %a : f32 to vector<2xf32>
  %y = vector.broadcast %a : f32 to vector<3x4xf32>
  %z = vector.insert_strided_slice %x, %y {offsets = [1, 1], strides = [1]} : vector<2xf32> into vector<3x4xf32>
  return %z : vector<3x4xf32>
}
// -----
// RULE: FoldInsertStridedSliceOfExtract
func.func @insert_own_slice(%a: vector<5xi8>) -> vector<5xi8> {
  %x = vector.extract_strided_slice %a {offsets = [1], sizes = [2], strides = [1]} : vector<5xi8> to vector<2xi8>
  %y = vector.insert_strided_slice %x, %a {offsets = [1], strides = [1]} : vector<2xi8> into vector<5xi8>
  return %y : vector<5xi8>
}
// -----
func.func @insert_own_slice_elsewhere(%a: vector<5xi8>) -> vector<5xi8> {
  %x = vector.extract_strided_slice %a {offsets = [1], sizes = [2], strides = [1]} : vector<5xi8> to vector<2xi8>
  %y = vector.insert_strided_slice %x, %a {offsets = [2], strides = [1]} : vector<2xi8> into vector<5xi8>
  return %y : vector<5xi8>
}
// -----
// RULE: InsertStridedSliceConstantFolder
func.func @insert_constant() -> vector<2x3xi8> {
  %a = arith.constant dense<[1, 2]> : vector<2xi8>
  %b = arith.constant dense<0> : vector<2x3xi8>
  %x = vector.insert_strided_slice %a, %b {offsets = [1, 1], strides = [1]} : vector<2xi8> into vector<2x3xi8>
  return %x : vector<2x3xi8>
}
// -----
func.func @insert_into_poison() -> vector<3xi8> {
  %a = arith.constant dense<[1, 2]> : vector<2xi8>
  %b = ub.poison : vector<3xi8>
  %x = vector.insert_strided_slice %a, %b {offsets = [1], strides = [1]} : vector<2xi8> into vector<3xi8>
  return %x : vector<3xi8>
}
// -----
func.func @insert_into_large_shared_constant() -> vector<257xi8> {
  %a = arith.constant dense<[1, 2]> : vector<2xi8>
  %b = arith.constant dense<0> : vector<257xi8>
  %x = vector.insert_strided_slice %a, %b {offsets = [1], strides = [1]} : vector<2xi8> into vector<257xi8>
  %y = vector.insert_strided_slice %a, %b {offsets = [5], strides = [1]} : vector<2xi8> into vector<257xi8>
  %z = arith.muli %x, %y : vector<257xi8>
  return %z : vector<257xi8>
}
