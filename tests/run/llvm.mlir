// ARG: dense<[4, 7]> : vector<2xi8>
// GIVES: dense<[7, 4, 7]> : vector<3xi8>
// GIVES: #ub.poison
func.func @f(%v: vector<2xi8>) -> (vector<3xi8>, i8) {
  %poison = llvm.mlir.poison : vector<2xi8>
  %one = llvm.mlir.constant(1 : i32) : i32
  %two = llvm.mlir.constant(2 : i32) : i32
  %last = llvm.extractelement %v[%one : i32] : vector<2xi8>
  %past = llvm.extractelement %v[%two : i32] : vector<2xi8>
  %half = llvm.insertelement %last, %poison[%one : i32] : vector<2xi8>
  %mixed = llvm.shufflevector %half, %v [1, 2, 1] : vector<2xi8>
  return %mixed, %past : vector<3xi8>, i8
}
// -----
// GIVES: 1 : i8
// GIVES: 15360 : i16
// GIVES: dense<[-1, 2]> : vector<2xi32>
func.func @f() -> (i8, i16, vector<2xi32>) {
  %flag = llvm.mlir.constant(true) : i8
  %bits = llvm.mlir.constant(1.0 : f16) : i16
  %wide = llvm.mlir.constant(dense<[-1, 2]> : vector<2xi8>) : vector<2xi32>
  return %flag, %bits, %wide : i8, i16, vector<2xi32>
}
