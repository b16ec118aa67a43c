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
// -----
// A loop of blocks, a switch and a call.
// ARG: 5
// GIVES: 143 : i32
llvm.func @weight(%i: i32) -> i32 {
  %low = llvm.mlir.constant(1 : i32) : i32
  %middle = llvm.mlir.constant(40 : i32) : i32
  %high = llvm.mlir.constant(100 : i32) : i32
  llvm.switch %i : i32, ^done(%low : i32) [1: ^done(%middle : i32), 3: ^done(%high : i32)]
^done(%weight: i32):
  llvm.return %weight : i32
}
llvm.func @f(%n: i32) -> i32 {
  %zero = llvm.mlir.zero : i32
  %one = llvm.mlir.constant(1 : index) : i32
  llvm.br ^head(%zero, %zero : i32, i32)
^head(%i: i32, %sum: i32):
  %goes_on = llvm.icmp "slt" %i, %n : i32
  llvm.cond_br %goes_on, ^body, ^end
^body:
  %weight = llvm.call @weight(%i) : (i32) -> i32
  %more = llvm.add %sum, %weight : i32
  %next = llvm.add %i, %one : i32
  llvm.br ^head(%next, %more : i32, i32)
^end:
  llvm.return %sum : i32
}
// -----
// FAULTS: control reaches it
llvm.func @f() {
  llvm.unreachable
}
// -----
// FAULTS: it depends on poison
llvm.func @f() {
  %undef = llvm.mlir.undef : i1
  llvm.cond_br %undef, ^end, ^end
^end:
  llvm.return
}
// -----
// FAULTS: the callee has another type than the call
llvm.func @g(%a: i32) {
  llvm.return
}
llvm.func @f() {
  %g = llvm.mlir.addressof @g : !llvm.ptr
  llvm.call %g() : !llvm.ptr, () -> ()
  llvm.return
}
// -----
// ARG: -128
// ARG: -1
// FAULTS: the quotient overflows
llvm.func @f(%a: i8, %b: i8) -> i8 {
  %r = llvm.srem %a, %b : i8
  llvm.return %r : i8
}
// -----
// Each flag spoils only the lane that violates it.
// ARG: dense<[4, 127]> : vector<2xi8>
// ARG: dense<[2, 2]> : vector<2xi8>
// GIVES: [6, #ub.poison] : vector<2xi8>
// GIVES: [6, #ub.poison] : vector<2xi8>
// GIVES: [2, #ub.poison] : vector<2xi8>
// GIVES: [6, #ub.poison] : vector<2xi16>
// GIVES: dense<[6, 129]> : vector<2xi16>
func.func @f(%a: vector<2xi8>, %b: vector<2xi8>) -> (vector<2xi8>, vector<2xi8>, vector<2xi8>, vector<2xi16>, vector<2xi16>) {
  %sum = llvm.add %a, %b overflow<nsw> : vector<2xi8>
  %either = llvm.or disjoint %a, %b : vector<2xi8>
  %half = llvm.udiv exact %a, %b : vector<2xi8>
  %wrapped = llvm.add %a, %b : vector<2xi8>
  %promised = llvm.zext nneg %wrapped : vector<2xi8> to vector<2xi16>
  %wide = llvm.zext %wrapped : vector<2xi8> to vector<2xi16>
  return %sum, %either, %half, %promised, %wide : vector<2xi8>, vector<2xi8>, vector<2xi8>, vector<2xi16>, vector<2xi16>
}
// -----
// The fast-math flags of llvm have other bits than those of arith.
// ARG: 0x7F800000
// GIVES: 0x7F800000 : f32
// GIVES: #ub.poison
// GIVES: #ub.poison
func.func @f(%infinity: f32) -> (f32, f32, f32) {
  %sum = llvm.fadd %infinity, %infinity {fastmathFlags = #llvm.fastmath<nnan, nsz, reassoc>} : f32
  %finite = llvm.fadd %infinity, %infinity {fastmathFlags = #llvm.fastmath<ninf>} : f32
  %number = llvm.fsub %infinity, %infinity {fastmathFlags = #llvm.fastmath<nnan>} : f32
  return %sum, %finite, %number : f32, f32, f32
}
// -----
// Undef spoils nothing that is inserted into it or selected past it.
// ARG: 7
// GIVES: {#ub.poison, {#ub.poison, 7 : i32}}
// GIVES: 7 : i32
// GIVES: {0.000000e+00 : f32, {0 : i32, 7 : i32}}
!pair = !llvm.struct<(f32, array<2 x i32>)>
func.func @f(%a: i32) -> (!pair, i32, !pair) {
  %undef = llvm.mlir.undef : !pair
  %true = llvm.mlir.constant(true) : i1
  %partial = llvm.insertvalue %a, %undef[1, 1] : !pair
  %chosen = llvm.select %true, %partial, %undef : i1, !pair
  %member = llvm.extractvalue %chosen[1, 1] : !pair
  %frozen = llvm.freeze %partial : !pair
  return %partial, %member, %frozen : !pair, i32, !pair
}
// -----
// GIVES: {dense<[1, 2]> : vector<2xi8>, dense<[3, 4]> : vector<2xi8>}
// GIVES: {104 : i8, 105 : i8}
// GIVES: {{3 : i32, 1 : i32}, {3 : i32, 1 : i32}}
// GIVES: {1.500000e+00 : f32, 2 : i8}
!rows = !llvm.array<2 x vector<2xi8>>
!pairs = !llvm.array<2 x struct<(i32, i32)>>
func.func @f() -> (!rows, !llvm.array<2 x i8>, !pairs, !llvm.struct<(f32, i8)>) {
  %rows = llvm.mlir.constant(dense<[[1, 2], [3, 4]]> : vector<2x2xi8>) : !rows
  %text = llvm.mlir.constant("hi") : !llvm.array<2 x i8>
  %pairs = llvm.mlir.constant(dense<(3, 1)> : tensor<2xcomplex<i32>>) : !pairs
  %mixed = llvm.mlir.constant([1.5 : f32, 2 : i8]) : !llvm.struct<(f32, i8)>
  return %rows, %text, %pairs, %mixed : !rows, !llvm.array<2 x i8>, !pairs, !llvm.struct<(f32, i8)>
}
// -----
// ARG: 1.0
// GIVES: dense<[0, 16256]> : vector<2xi16>
// GIVES: 1065353216 : i32
// GIVES: 3 : i3
func.func @f(%a: f32) -> (vector<2xi16>, i32, i3) {
  %halves = llvm.bitcast %a : f32 to vector<2xi16>
  %whole = llvm.bitcast %halves : vector<2xi16> to i32
  %mask = llvm.mlir.constant(dense<[true, true, false]> : vector<3xi1>) : vector<3xi1>
  %bits = llvm.bitcast %mask : vector<3xi1> to i3
  return %halves, %whole, %bits : vector<2xi16>, i32, i3
}
