llvm.func @weightless(%c: i1) {
  llvm.cond_br %c weights([0, 0]), ^end, ^end
^end:
  llvm.return
}
// -----
llvm.func @count_of_another_width(%a: i32) {
  %0 = "llvm.intr.ctlz"(%a) <{is_zero_poison = false}> : (i32) -> i64
  llvm.return
}
// -----
llvm.func @other_elements() {
  %0 = llvm.mlir.constant(dense<1.0> : vector<2xf32>) : vector<2xf64>
  llvm.return
}
// -----
llvm.func @other_count() {
  %0 = llvm.mlir.constant(dense<1> : vector<1xi32>) : vector<4xi32>
  llvm.return
}
// -----
llvm.func @list_of_numbers() {
  %0 = llvm.mlir.constant([1 : i32, 2 : i32]) : !llvm.array<2 x i32>
  llvm.return
}
// -----
llvm.func @other_scalar() {
  %0 = llvm.mlir.constant(1.0 : f32) : f64
  llvm.return
}
// -----
// GIVES: dense<[6.000000e+00, 7.500000e-01]> : vector<2xf32>
// TOOLS: mlir-opt-22 iree-opt
llvm.func @exponent_for_each_lane() -> vector<2xf32> {
  %numbers = llvm.mlir.constant(dense<3.0> : vector<2xf32>) : vector<2xf32>
  %exponents = llvm.mlir.constant(dense<[1, -2]> : vector<2xi32>) : vector<2xi32>
  %0 = llvm.intr.ldexp(%numbers, %exponents) : (vector<2xf32>, vector<2xi32>) -> vector<2xf32>
  llvm.return %0 : vector<2xf32>
}
