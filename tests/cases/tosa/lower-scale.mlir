// RUN: --tosa-to-arith=include-apply-rescale
// RULE: ApplyScaleGenericOpConverter
func.func @double(%x: i32, %m: i32, %s: i8) -> i32 {
  %r = tosa.apply_scale %x, %m, %s {rounding_mode = DOUBLE_ROUND} : (i32, i32, i8) -> i32
  return %r : i32
}
// -----
func.func @single(%x: vector<2xi48>, %m: vector<2xi16>, %s: vector<2xi8>) -> vector<2xi32> {
  %r = tosa.apply_scale %x, %m, %s {rounding_mode = SINGLE_ROUND} : (vector<2xi48>, vector<2xi16>, vector<2xi8>) -> vector<2xi32>
  return %r : vector<2xi32>
}
// -----
func.func @i64(%x: i64, %m: i32, %s: i8) -> i32 {
  %r = tosa.apply_scale %x, %m, %s {rounding_mode = INEXACT_ROUND} : (i64, i32, i8) -> i32
  return %r : i32
}
// -----
func.func @i16(%x: i16, %m: i16, %s: i8) -> i16 {
  %r = tosa.apply_scale %x, %m, %s {rounding_mode = SINGLE_ROUND} : (i16, i16, i8) -> i16
  return %r : i16
}
// -----
func.func @i64(%x: i64, %m: i32, %s: i8) -> i32 {
  %r = tosa.apply_scale %x, %m, %s {rounding_mode = SINGLE_ROUND} : (i64, i32, i8) -> i32
  return %r : i32
}
