// The break comes with a sound pattern, which joins the two truncations. The fold that follows is at fault.
// RUN: bisect -- mlir-opt-22 --canonicalize %s

func.func @f(%x: i64) -> i16 {
  %wide = arith.extui %x : i64 to i128
  %true = arith.constant true
  %0 = arith.trunci %x : i64 to i32
  %1 = scf.if %true -> i32 {
    scf.yield %0 : i32
  } else {
    %other = arith.trunci %wide : i128 to i32
    scf.yield %other : i32
  }
  %2 = arith.trunci %1 overflow<nuw> : i32 to i16
  return %2 : i16
}
