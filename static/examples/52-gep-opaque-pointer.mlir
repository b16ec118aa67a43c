// title: A getelementptr with opaque pointers
// about: Valid, as a pointer no longer says what it points to. Hover over a struct for its offsets, and open the LLVM IR panel.

llvm.func @second(%base: !llvm.ptr) -> !llvm.struct<(i32, array<3 x i16>)> {
  %at = llvm.getelementptr %base[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, array<5 x i16>)>
  %v = llvm.load %at : !llvm.ptr -> !llvm.struct<(i32, array<3 x i16>)>
  llvm.return %v : !llvm.struct<(i32, array<3 x i16>)>
}
