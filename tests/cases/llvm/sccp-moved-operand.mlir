// RUN: --sccp
// The fold skips the insertion and then says that it failed, so sccp keeps the change.
!pair = !llvm.struct<(i64, i64)>
llvm.func @g() -> !pair
llvm.func @f(%a: i64) -> i64 {
  %s = llvm.call @g() : () -> !pair
  %0 = llvm.insertvalue %a, %s[0] : !pair
  %2 = llvm.extractvalue %0[1] : !pair
  llvm.return %2 : i64
}
