// RUN: --mlir-print-op-generic
// What custom syntax leaves out: defaults, segment sizes and flags as plain bits.
llvm.mlir.global @text("a")
llvm.func @personality(...) -> i32
llvm.func @f(%p: !llvm.ptr, %i: i32) attributes {personality = @personality} {
  %0 = llvm.add %i, %i overflow<nuw> {overflowFlags = "discardable"} : i32
  %1 = llvm.getelementptr inbounds %p[%i, 2] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.array<4 x i8>
  %2 = llvm.load %p : !llvm.ptr -> f32
  %3 = llvm.fcmp "une" %2, %2 : f32
  llvm.call %p(%i) ["tag"(%i : i32)] : !llvm.ptr, (i32 {llvm.signext}) -> ()
  llvm.switch %i : i32, ^call [-1: ^end(%i : i32)]
^call:
  llvm.invoke %p() to ^end(%i : i32) unwind ^caught : !llvm.ptr, () -> ()
^caught:
  %4 = llvm.landingpad cleanup : i32
  llvm.indirectbr %p : !llvm.ptr, [^end(%4 : i32), ^call]
^end(%unused: i32):
  llvm.return
}
