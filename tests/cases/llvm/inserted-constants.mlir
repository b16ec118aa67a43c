// RUN: --canonicalize
!inner = !llvm.struct<(i32, i32)>
!outer = !llvm.struct<(!inner, i64)>
llvm.func @zero(%s: !outer) -> i32 {
  %z = llvm.mlir.zero : !inner
  %0 = llvm.insertvalue %z, %s[0] : !outer
  %2 = llvm.extractvalue %0[0, 1] : !outer
  llvm.return %2 : i32
}
llvm.func @arg(%s: !outer, %z: !inner) -> i32 {
  %0 = llvm.insertvalue %z, %s[0] : !outer
  %2 = llvm.extractvalue %0[0, 1] : !outer
  llvm.return %2 : i32
}
llvm.func @under(%s: !outer, %a: i32) -> i32 {
  %z = llvm.mlir.undef : !inner
  %y = llvm.insertvalue %a, %z[0] : !inner
  %0 = llvm.insertvalue %y, %s[0] : !outer
  %2 = llvm.extractvalue %0[0, 1] : !outer
  llvm.return %2 : i32
}
llvm.func @listed(%s: !outer) -> i32 {
  %pair = llvm.mlir.constant([3 : i32, 4 : i32]) : !inner
  %0 = llvm.insertvalue %pair, %s[0] : !outer
  %1 = llvm.extractvalue %0[0, 1] : !outer
  llvm.return %1 : i32
}
