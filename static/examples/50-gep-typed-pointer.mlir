// title: A getelementptr that claims another pointee
// about: MLIR 14 accepts this, and translation then fails at the return. Crease blames the getelementptr.

llvm.func @second(%base: !llvm.ptr<struct<(i32, array<5 x i16>)>>) -> !llvm.struct<(i32, array<3 x i16>)> {
  %one = llvm.mlir.constant(1 : i32) : i32
  %at = llvm.getelementptr %base[%one] : (!llvm.ptr<struct<(i32, array<5 x i16>)>>, i32) -> !llvm.ptr<struct<(i32, array<3 x i16>)>>
  %v = llvm.load %at : !llvm.ptr<struct<(i32, array<3 x i16>)>>
  llvm.return %v : !llvm.struct<(i32, array<3 x i16>)>
}
