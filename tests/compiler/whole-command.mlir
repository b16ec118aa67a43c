// The passes are hidden in a wrapper, so the one at fault cannot be run alone.
// RUN: bisect -- sh -c 'exec mlir-opt-22 --arith-expand --canonicalize "$@"' wrapper %s

func.func @f(%x: i64, %y: i16) -> (i16, i16) {
  %0 = arith.trunci %x : i64 to i32
  %1 = arith.trunci %0 overflow<nuw> : i32 to i16
  %2 = arith.maxsi %y, %1 : i16
  %3 = arith.ori %y, %y : i16
  return %2, %3 : i16, i16
}
