// title: A getelementptr that claims another address space
// about: MLIR 22 accepts this, and translation then fails at the return. The fixed behaviour blames the getelementptr.
// behavior: fixed

llvm.func @step(%base: !llvm.ptr<1>) -> !llvm.ptr<3> {
  %at = llvm.getelementptr %base[2] : (!llvm.ptr<1>) -> !llvm.ptr<3>, i32
  llvm.return %at : !llvm.ptr<3>
}
