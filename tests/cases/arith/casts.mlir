// RUN: --canonicalize
// RULE: fold(arith.trunci)
func.func @f(%a: i32) -> (i16, i32) {
  %x = arith.extsi %a : i32 to i64
  %r = arith.trunci %x : i64 to i16
  %s = arith.trunci %x : i64 to i32
  return %r, %s : i16, i32
}
// -----
// RULE: fold(arith.extf)
func.func @f() -> f32 {
  %c = arith.constant 0.1 : f16
  %r = arith.extf %c : f16 to f32
  return %r : f32
}
// -----
func.func @f(%a: f32) -> (f32, f32) {
  %x = arith.truncf %a fastmath<contract> : f32 to f16
  %r = arith.extf %x fastmath<contract> : f16 to f32
  %s = arith.extf %x : f16 to f32
  return %r, %s : f32, f32
}
// -----
// RULE: fold(arith.truncf)
func.func @f() -> (f16, f16) {
  %exact = arith.constant 0.5 : f32
  %inexact = arith.constant 0.1 : f32
  %r = arith.truncf %exact : f32 to f16
  %s = arith.truncf %inexact : f32 to f16
  return %r, %s : f16, f16
}
// -----
func.func @f(%a: f32) -> f16 {
  %x = arith.extf %a : f32 to f64
  %r = arith.truncf %x : f64 to f16
  return %r : f16
}
// -----
// RULE: fold(arith.bitcast)
func.func @f() -> i32 {
  %c = arith.constant 1.0 : f32
  %r = arith.bitcast %c : f32 to i32
  return %r : i32
}
// -----
// RULE: BitcastOfBitcast
func.func @f(%a: f16) -> bf16 {
  %x = arith.bitcast %a : f16 to i16
  %r = arith.bitcast %x : i16 to bf16
  return %r : bf16
}
// -----
// RULE: ExtSIOfExtUI
func.func @f(%a: i8) -> i32 {
  %x = arith.extui %a : i8 to i16
  %r = arith.extsi %x : i16 to i32
  return %r : i32
}
// -----
// RULE: TruncIShrSIToTrunciShrUI
func.func @f(%a: i32) -> i8 {
  %c = arith.constant 24 : i32
  %x = arith.shrsi %a, %c : i32
  %r = arith.trunci %x : i32 to i8
  return %r : i8
}
// -----
// RULE: fold(arith.extui)
func.func @f(%a: i8) -> i32 {
  %x = arith.extui %a : i8 to i16
  %r = arith.extui %x : i16 to i32
  return %r : i32
}
// -----
// RULE: TruncIExtUIToExtUI
func.func @f(%a: i8) -> i32 {
  %x = arith.extui %a : i8 to i64
  %r = arith.trunci %x : i64 to i32
  return %r : i32
}
// -----
// RULE: fold(arith.uitofp)
func.func @f() -> f32 {
  %c = arith.constant -3 : i8
  %r = arith.uitofp %c : i8 to f32
  return %r : f32
}
// -----
// RULE: fold(arith.fptoui)
func.func @f() -> (i8, i8) {
  %c = arith.constant 99.9 : f32
  %far = arith.constant 300.0 : f32
  %r = arith.fptoui %c : f32 to i8
  %s = arith.fptoui %far : f32 to i8
  return %r, %s : i8, i8
}
// -----
// RULE: TruncFUIToFPToUIToFP
func.func @f(%a: i32) -> f32 {
  %x = arith.uitofp %a : i32 to f64
  %r = arith.truncf %x : f64 to f32
  return %r : f32
}
// -----
// RULE: fold(arith.index_castui)
func.func @f() -> index {
  %c = arith.constant -3 : i8
  %r = arith.index_castui %c : i8 to index
  return %r : index
}
// -----
// RULE: IndexCastUIOfIndexCastUI
func.func @f(%a: i32) -> i32 {
  %x = arith.index_castui %a : i32 to index
  %r = arith.index_castui %x : index to i32
  return %r : i32
}
// -----
// RULE: IndexCastUIOfExtUI
func.func @f(%a: i8) -> index {
  %x = arith.extui %a : i8 to i32
  %r = arith.index_castui %x : i32 to index
  return %r : index
}
// -----
// RULE: fold(arith.extsi)
func.func @f(%a: i8) -> i32 {
  %x = arith.extsi %a : i8 to i16
  %r = arith.extsi %x : i16 to i32
  return %r : i32
}
// -----
// RULE: TruncIExtSIToExtSI
func.func @f(%a: i8) -> i32 {
  %x = arith.extsi %a : i8 to i64
  %r = arith.trunci %x : i64 to i32
  return %r : i32
}
// -----
// RULE: fold(arith.sitofp)
func.func @f() -> f32 {
  %c = arith.constant -3 : i8
  %r = arith.sitofp %c : i8 to f32
  return %r : f32
}
// -----
// RULE: fold(arith.fptosi)
func.func @f() -> (i8, i8) {
  %c = arith.constant 99.9 : f32
  %far = arith.constant 300.0 : f32
  %r = arith.fptosi %c : f32 to i8
  %s = arith.fptosi %far : f32 to i8
  return %r, %s : i8, i8
}
// -----
// RULE: TruncFSIToFPToSIToFP
func.func @f(%a: i32) -> f32 {
  %x = arith.sitofp %a : i32 to f64
  %r = arith.truncf %x : f64 to f32
  return %r : f32
}
// -----
// RULE: fold(arith.index_cast)
func.func @f() -> index {
  %c = arith.constant -3 : i8
  %r = arith.index_cast %c : i8 to index
  return %r : index
}
// -----
// RULE: IndexCastOfIndexCast
func.func @f(%a: i32) -> i32 {
  %x = arith.index_cast %a : i32 to index
  %r = arith.index_cast %x : index to i32
  return %r : i32
}
// -----
// RULE: IndexCastOfExtSI
func.func @f(%a: i8) -> index {
  %x = arith.extsi %a : i8 to i32
  %r = arith.index_cast %x : i32 to index
  return %r : index
}
// -----
func.func @f() -> (f4E2M1FN, f4E2M1FN, f4E2M1FN, f4E2M1FN, f4E2M1FN, f6E3M2FN, f6E2M3FN, f8E4M3FN, tensor<2xf4E2M1FN>) {
  %up = arith.constant 0x7F800000 : f32
  %down = arith.constant 0xFF800000 : f32
  %nan = arith.constant 0x7FC00000 : f32
  %marked = arith.constant 0x7FC00001 : f32
  %zero = arith.constant 0.0 : f32
  %both = arith.constant dense<[0xFF800000, 1.0]> : tensor<2xf32>
  %0 = arith.truncf %up : f32 to f4E2M1FN
  %1 = arith.truncf %down : f32 to f4E2M1FN
  %2 = arith.truncf %nan : f32 to f4E2M1FN
  %3 = arith.truncf %marked : f32 to f4E2M1FN
  %4 = arith.truncf %zero : f32 to f4E2M1FN
  %5 = arith.truncf %down : f32 to f6E3M2FN
  %6 = arith.truncf %up : f32 to f6E2M3FN
  %7 = arith.truncf %up : f32 to f8E4M3FN
  %8 = arith.truncf %both : tensor<2xf32> to tensor<2xf4E2M1FN>
  return %0, %1, %2, %3, %4, %5, %6, %7, %8
      : f4E2M1FN, f4E2M1FN, f4E2M1FN, f4E2M1FN, f4E2M1FN, f6E3M2FN, f6E2M3FN, f8E4M3FN, tensor<2xf4E2M1FN>
}
