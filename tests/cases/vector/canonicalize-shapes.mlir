// RUN: --canonicalize
// RULE: fold(vector.broadcast)
func.func @broadcast_to_same_type(%a: vector<3xi8>) -> vector<3xi8> {
  %x = vector.broadcast %a : vector<3xi8> to vector<3xi8>
  return %x : vector<3xi8>
}
// -----
// RULE: fold(vector.broadcast)
func.func @broadcast_of_number() -> vector<2x[3]xf32> {
  %a = arith.constant 2.5 : f32
  %x = vector.broadcast %a : f32 to vector<2x[3]xf32>
  return %x : vector<2x[3]xf32>
}
// -----
// RULE: fold(vector.broadcast)
func.func @broadcast_of_splat() -> vector<2x3xi8> {
  %a = arith.constant dense<7> : vector<3xi8>
  %x = vector.broadcast %a : vector<3xi8> to vector<2x3xi8>
  return %x : vector<2x3xi8>
}
// -----
func.func @broadcast_of_other_constant() -> vector<3x2xi8> {
  %a = arith.constant dense<[1, 2]> : vector<2xi8>
  %x = vector.broadcast %a : vector<2xi8> to vector<3x2xi8>
  return %x : vector<3x2xi8>
}
// -----
// RULE: fold(vector.broadcast)
func.func @broadcast_of_poison() -> vector<2x3xi8> {
  %a = ub.poison : vector<3xi8>
  %x = vector.broadcast %a : vector<3xi8> to vector<2x3xi8>
  return %x : vector<2x3xi8>
}
// -----
// RULE: fold(vector.broadcast)
func.func @broadcast_of_leading_units(%a: vector<3xi8>) -> vector<2x5x3xi8> {
  %x = vector.shape_cast %a : vector<3xi8> to vector<1x1x3xi8>
  %y = vector.broadcast %x : vector<1x1x3xi8> to vector<2x5x3xi8>
  return %y : vector<2x5x3xi8>
}
// -----
func.func @broadcast_of_trailing_unit(%a: vector<3xi8>) -> vector<3x3xi8> {
  %x = vector.shape_cast %a : vector<3xi8> to vector<3x1xi8>
  %y = vector.broadcast %x : vector<3x1xi8> to vector<3x3xi8>
  return %y : vector<3x3xi8>
}
// -----
// RULE: BroadcastFolder
func.func @two_broadcasts(%a: vector<1x3xi8>) -> vector<[5]x2x3xi8> {
  %x = vector.broadcast %a : vector<1x3xi8> to vector<2x3xi8>
  %y = vector.broadcast %x : vector<2x3xi8> to vector<[5]x2x3xi8>
  return %y : vector<[5]x2x3xi8>
}
// -----
// RULE: fold(vector.shape_cast)
func.func @cast_and_back(%a: vector<6xi8>) -> vector<6xi8> {
  %x = vector.shape_cast %a : vector<6xi8> to vector<2x3xi8>
  %y = vector.shape_cast %x : vector<2x3xi8> to vector<6xi8>
  return %y : vector<6xi8>
}
// -----
// RULE: fold(vector.shape_cast)
func.func @cast_of_unit_transpose(%a: vector<2x1x3xi8>) -> vector<6xi8> {
  %x = vector.transpose %a, [1, 0, 2] : vector<2x1x3xi8> to vector<1x2x3xi8>
  %y = vector.shape_cast %x : vector<1x2x3xi8> to vector<6xi8>
  return %y : vector<6xi8>
}
// -----
func.func @cast_of_scalable_unit_transpose(%a: vector<2x[1]xi8>) -> vector<[2]xi8> {
  %x = vector.transpose %a, [1, 0] : vector<2x[1]xi8> to vector<[1]x2xi8>
  %y = vector.shape_cast %x : vector<[1]x2xi8> to vector<[2]xi8>
  return %y : vector<[2]xi8>
}
// -----
// RULE: fold(vector.shape_cast)
func.func @cast_undoes_broadcast(%a: vector<3xi8>) -> vector<3xi8> {
  %x = vector.broadcast %a : vector<3xi8> to vector<1x3xi8>
  %y = vector.shape_cast %x : vector<1x3xi8> to vector<3xi8>
  return %y : vector<3xi8>
}
// -----
// RULE: fold(vector.shape_cast)
func.func @cast_of_constant() -> vector<2x2xi8> {
  %a = arith.constant dense<[1, 2, 3, 4]> : vector<4xi8>
  %x = vector.shape_cast %a : vector<4xi8> to vector<2x2xi8>
  return %x : vector<2x2xi8>
}
// -----
// RULE: fold(vector.shape_cast)
func.func @cast_of_poison() -> vector<2x2xi8> {
  %a = ub.poison : vector<4xi8>
  %x = vector.shape_cast %a : vector<4xi8> to vector<2x2xi8>
  return %x : vector<2x2xi8>
}
// -----
// RULE: ShapeCastCreateMaskFolderTrailingOneDim
func.func @cast_of_mask(%a: index) -> vector<[4]xi1> {
  %one = arith.constant 1 : index
  %m = vector.create_mask %a, %one, %one : vector<[4]x1x1xi1>
  %x = vector.shape_cast %m : vector<[4]x1x1xi1> to vector<[4]xi1>
  return %x : vector<[4]xi1>
}
// -----
func.func @cast_of_mask_with_unknown_bound(%a: index) -> vector<4xi1> {
  %m = vector.create_mask %a, %a : vector<4x1xi1>
  %x = vector.shape_cast %m : vector<4x1xi1> to vector<4xi1>
  return %x : vector<4xi1>
}
// -----
// RULE: ShapeCastCreateMaskFolderTrailingOneDim
func.func @cast_of_constant_mask() -> vector<4xi1> {
  %m = vector.constant_mask [3, 1] : vector<4x1xi1>
  %x = vector.shape_cast %m : vector<4x1xi1> to vector<4xi1>
  return %x : vector<4xi1>
}
// -----
// RULE: ShapeCastBroadcastFolder
func.func @cast_of_broadcast_that_repeats_nothing(%a: vector<6xi8>) -> vector<2x3xi8> {
  %x = vector.broadcast %a : vector<6xi8> to vector<1x6xi8>
  %y = vector.shape_cast %x : vector<1x6xi8> to vector<2x3xi8>
  return %y : vector<2x3xi8>
}
// -----
// RULE: ShapeCastBroadcastFolder
func.func @cast_of_repeated_rows(%a: vector<3xi8>) -> vector<2x2x3xi8> {
  %x = vector.broadcast %a : vector<3xi8> to vector<4x3xi8>
  %y = vector.shape_cast %x : vector<4x3xi8> to vector<2x2x3xi8>
  return %y : vector<2x2x3xi8>
}
// -----
func.func @cast_that_joins_repeated_rows(%a: vector<3xi8>) -> vector<12xi8> {
  %x = vector.broadcast %a : vector<3xi8> to vector<4x3xi8>
  %y = vector.shape_cast %x : vector<4x3xi8> to vector<12xi8>
  return %y : vector<12xi8>
}
// -----
// RULE: fold(vector.transpose)
func.func @transpose_of_constant_splat() -> vector<3x2xi8> {
  %a = arith.constant dense<7> : vector<2x3xi8>
  %x = vector.transpose %a, [1, 0] : vector<2x3xi8> to vector<3x2xi8>
  return %x : vector<3x2xi8>
}
// -----
// RULE: fold(vector.transpose)
func.func @transpose_of_poison() -> vector<3x2xi8> {
  %a = ub.poison : vector<2x3xi8>
  %x = vector.transpose %a, [1, 0] : vector<2x3xi8> to vector<3x2xi8>
  return %x : vector<3x2xi8>
}
// -----
// RULE: fold(vector.transpose)
func.func @transpose_of_units(%a: vector<1x3x1xi8>) -> vector<1x3x1xi8> {
  %x = vector.transpose %a, [2, 1, 0] : vector<1x3x1xi8> to vector<1x3x1xi8>
  return %x : vector<1x3x1xi8>
}
// -----
func.func @transpose_of_square(%a: vector<3x3xi8>) -> vector<3x3xi8> {
  %x = vector.transpose %a, [1, 0] : vector<3x3xi8> to vector<3x3xi8>
  return %x : vector<3x3xi8>
}
// -----
// RULE: FoldTransposeCreateMask
func.func @transpose_of_mask(%a: index, %b: index) -> vector<[3]x2xi1> {
  %m = vector.create_mask %a, %b : vector<2x[3]xi1>
  %x = vector.transpose %m, [1, 0] : vector<2x[3]xi1> to vector<[3]x2xi1>
  return %x : vector<[3]x2xi1>
}
// -----
// RULE: FoldTransposeCreateMask
func.func @transpose_of_constant_mask() -> vector<4x2x3xi1> {
  %m = vector.constant_mask [1, 2, 3] : vector<2x3x4xi1>
  %x = vector.transpose %m, [2, 0, 1] : vector<2x3x4xi1> to vector<4x2x3xi1>
  return %x : vector<4x2x3xi1>
}
// -----
// RULE: FoldTransposeShapeCast
func.func @transpose_of_cast(%a: vector<6xi8>) -> vector<2x1x3xi8> {
  %x = vector.shape_cast %a : vector<6xi8> to vector<2x3x1xi8>
  %y = vector.transpose %x, [0, 2, 1] : vector<2x3x1xi8> to vector<2x1x3xi8>
  return %y : vector<2x1x3xi8>
}
// -----
// RULE: TransposeFolder
func.func @two_transposes(%a: vector<2x3x4xi8>) -> vector<4x3x2xi8> {
  %x = vector.transpose %a, [1, 2, 0] : vector<2x3x4xi8> to vector<3x4x2xi8>
  %y = vector.transpose %x, [1, 0, 2] : vector<3x4x2xi8> to vector<4x3x2xi8>
  return %y : vector<4x3x2xi8>
}
// -----
// RULE: FoldTransposeSplat
func.func @transpose_of_splat(%a: f32) -> vector<3x2xf32> {
  %x = vector.broadcast %a : f32 to vector<2x3xf32>
  %y = vector.transpose %x, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  return %y : vector<3x2xf32>
}
// -----
// RULE: FoldTransposeFromElements
func.func @transpose_of_elements(%a: f32, %b: f32, %c: f32) -> vector<3x2xf32> {
  %x = vector.from_elements %a, %b, %c, %c, %a, %a : vector<2x3xf32>
  %y = vector.transpose %x, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  return %y : vector<3x2xf32>
}
// -----
// RULE: FoldTransposeBroadcast
func.func @transpose_of_repeated_dims(%a: vector<1x5xi8>) -> vector<3x2x5xi8> {
  %x = vector.broadcast %a : vector<1x5xi8> to vector<2x3x5xi8>
  %y = vector.transpose %x, [1, 0, 2] : vector<2x3x5xi8> to vector<3x2x5xi8>
  return %y : vector<3x2x5xi8>
}
// -----
func.func @transpose_across_a_kept_dim(%a: vector<5x1xi8>) -> vector<3x5x2xi8> {
  %x = vector.broadcast %a : vector<5x1xi8> to vector<2x5x3xi8>
  %y = vector.transpose %x, [2, 1, 0] : vector<2x5x3xi8> to vector<3x5x2xi8>
  return %y : vector<3x5x2xi8>
}
// -----
// RULE: fold(vector.bitcast)
func.func @bitcast_and_back(%a: vector<4xi8>) -> vector<4xi8> {
  %x = vector.bitcast %a : vector<4xi8> to vector<1xf32>
  %y = vector.bitcast %x : vector<1xf32> to vector<4xi8>
  return %y : vector<4xi8>
}
// -----
// RULE: fold(vector.bitcast)
func.func @two_bitcasts(%a: vector<4xi8>) -> vector<2xi16> {
  %x = vector.bitcast %a : vector<4xi8> to vector<1xf32>
  %y = vector.bitcast %x : vector<1xf32> to vector<2xi16>
  return %y : vector<2xi16>
}
// -----
// RULE: fold(vector.bitcast)
func.func @packed_integers() -> vector<[2]xi12> {
  %a = arith.constant dense<-3> : vector<[6]xi4>
  %x = vector.bitcast %a : vector<[6]xi4> to vector<[2]xi12>
  return %x : vector<[2]xi12>
}
// -----
// RULE: fold(vector.bitcast)
func.func @packed_halves() -> vector<2xf32> {
  %a = arith.constant dense<1.5> : vector<4xf16>
  %x = vector.bitcast %a : vector<4xf16> to vector<2xf32>
  return %x : vector<2xf32>
}
// -----
func.func @unpacked_integers() -> vector<4xi8> {
  %a = arith.constant dense<3> : vector<1xi32>
  %x = vector.bitcast %a : vector<1xi32> to vector<4xi8>
  return %x : vector<4xi8>
}
