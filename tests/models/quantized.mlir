// The argument and the result are only copied, so no load or store tells that they hold bytes.
// ARG: dense<[[1, -2], [3, 100]]> : tensor<2x2xi8>
// GIVES: dense<[[0, 0, 0], [0, 1, -2], [0, 3, 100], [0, 0, 0], [0, 3, -6], [0, 9, 127]]> : tensor<6x3xi8>
//
// LOWER: loops = iree-opt --one-shot-bufferize=bufferize-function-boundaries --convert-linalg-to-loops --canonicalize
// LOWER: llvm = loops | iree-opt --expand-strided-metadata --lower-affine --convert-scf-to-cf --iree-convert-to-llvm --canonicalize --cse

llvm.func @malloc(i64) -> !llvm.ptr attributes {hal.import.static}
llvm.func @free(!llvm.ptr) attributes {hal.import.static}
llvm.func @memrefCopy(i64, !llvm.ptr, !llvm.ptr) attributes {hal.import.static}

// IREE would make a public function an entry point of its runtime, which takes no arguments of its own.
func.func private @main(%input: tensor<2x2xi8>) -> tensor<6x3xi8> {
  %zeros = arith.constant dense<0> : tensor<3x3xi8>
  %three = arith.constant 3 : i32
  %most = arith.constant 127 : i32
  %padded = tensor.insert_slice %input into %zeros[1, 1] [2, 2] [1, 1] : tensor<2x2xi8> into tensor<3x3xi8>
  %empty = tensor.empty() : tensor<3x3xi8>
  %scaled = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%padded : tensor<3x3xi8>) outs(%empty : tensor<3x3xi8>) {
  ^bb0(%in: i8, %out: i8):
    %0 = arith.extsi %in : i8 to i32
    %1 = arith.muli %0, %three : i32
    %2 = arith.minsi %1, %most : i32
    %3 = arith.trunci %2 : i32 to i8
    linalg.yield %3 : i8
  } -> tensor<3x3xi8>
  %both = tensor.concat dim(0) %padded, %scaled : (tensor<3x3xi8>, tensor<3x3xi8>) -> tensor<6x3xi8>
  return %both : tensor<6x3xi8>
}
