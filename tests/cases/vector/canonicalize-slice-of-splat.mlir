// RUN: --canonicalize='disable-patterns={(anonymous namespace)::StridedSliceBroadcast}'
// StridedSliceBroadcast comes first, and takes each such slice unless it is turned off.
// RULE: StridedSliceSplat
func.func @of_splat(%a: f32) -> vector<2xf32> {
  %x = vector.broadcast %a : f32 to vector<5xf32>
  %y = vector.extract_strided_slice %x {offsets = [1], sizes = [2], strides = [1]} : vector<5xf32> to vector<2xf32>
  return %y : vector<2xf32>
}
