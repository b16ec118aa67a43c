// RUN: --canonicalize
// RULE: fold(tensor.extract_slice)
func.func @whole_tensor(%a: tensor<4xf32>) -> tensor<4xf32> {
  %r = tensor.extract_slice %a[0][4][1] : tensor<4xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}
// -----
func.func @slice_of_splat(%n: index) -> tensor<2xi8> {
  %t = arith.constant dense<7> : tensor<8xi8>
  %r = tensor.extract_slice %t[%n][2][1] : tensor<8xi8> to tensor<2xi8>
  return %r : tensor<2xi8>
}
// -----
func.func @slice_just_inserted(%a: tensor<?xf32>, %d: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %b = tensor.insert_slice %a into %d[1][%n][2] : tensor<?xf32> into tensor<?xf32>
  %r = tensor.extract_slice %b[1][%n][2] : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
// -----
// RULE: OpWithOffsetSizesAndStridesConstantArgumentFolder<ExtractSliceOp, SliceReturnTypeCanonicalizer, SliceCanonicalizer>
func.func @constant_slice(%a: tensor<2x3xf32>) -> tensor<?xf32> {
  %i = arith.constant 1 : index
  %n = arith.constant 2 : index
  %r = tensor.extract_slice %a[%i, 0][1, %n][1, %i] : tensor<2x3xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
// -----
func.func @constant_slice_out_of_bounds(%a: tensor<4xf32>) -> tensor<?xf32> {
  %n = arith.constant 5 : index
  %r = tensor.extract_slice %a[0][%n][1] : tensor<4xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
// -----
func.func @bounds_ignore_constant_operands(%a: tensor<4xf32>) -> tensor<?xf32> {
  %i = arith.constant 1 : index
  %n = arith.constant 5 : index
  %r = tensor.extract_slice %a[%i][%n][1] : tensor<4xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
// -----
// RULE: ExtractSliceOpCastFolder
func.func @slice_of_cast(%a: tensor<4xf32>) -> tensor<2xf32> {
  %c = tensor.cast %a : tensor<4xf32> to tensor<?xf32>
  %r = tensor.extract_slice %c[1][2][1] : tensor<?xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}
// -----
// RULE: TensorCastExtractSlice
func.func @cast_of_slice(%a: tensor<2x3xf32>, %n: index) -> tensor<2xf32> {
  %s = tensor.extract_slice %a[0, 0][1, %n][1, 1] : tensor<2x3xf32> to tensor<?xf32>
  %r = tensor.cast %s : tensor<?xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}
// -----
// RULE: fold(tensor.insert_slice)
func.func @replaces_everything(%a: tensor<4xf32>, %d: tensor<4xf32>) -> tensor<4xf32> {
  %r = tensor.insert_slice %a into %d[0][4][1] : tensor<4xf32> into tensor<4xf32>
  return %r : tensor<4xf32>
}
// -----
func.func @overwritten(%a: tensor<?xf32>, %d: tensor<?xf32>, %n: index, %b: tensor<?xf32>) -> tensor<?xf32> {
  %e = tensor.insert_slice %a into %d[1][%n][1] : tensor<?xf32> into tensor<?xf32>
  %r = tensor.insert_slice %b into %e[1][%n][1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
// -----
func.func @put_back(%a: tensor<4xf32>) -> tensor<4xf32> {
  %s = tensor.extract_slice %a[1][2][1] : tensor<4xf32> to tensor<2xf32>
  %r = tensor.insert_slice %s into %a[1][2][1] : tensor<2xf32> into tensor<4xf32>
  return %r : tensor<4xf32>
}
// -----
func.func @inserts_nothing(%a: tensor<0xf32>, %d: tensor<4xf32>) -> tensor<4xf32> {
  %r = tensor.insert_slice %a into %d[1][0][1] : tensor<0xf32> into tensor<4xf32>
  return %r : tensor<4xf32>
}
// -----
// RULE: InsertSliceOpConstantArgumentFolder<InsertSliceOp>
func.func @constant_insertion(%a: tensor<?xf32>, %d: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %m = arith.constant 2 : index
  %r = tensor.insert_slice %a into %d[%n][%m][1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
// -----
// RULE: InsertSliceOpCastFolder<InsertSliceOp>
func.func @insertion_of_cast(%a: tensor<4xf32>, %d: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %c = tensor.cast %a : tensor<4xf32> to tensor<?xf32>
  %r = tensor.insert_slice %c into %d[1][%n][1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
// -----
func.func @static_size_after_a_dynamic_one(%a: tensor<?x3xf32>, %d: tensor<?x?xf32>, %n: index) -> tensor<?x?xf32> {
  %c = tensor.cast %a : tensor<?x3xf32> to tensor<?x?xf32>
  %r = tensor.insert_slice %c into %d[0, 0][%n, %n][1, 1] : tensor<?x?xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// -----
// Wherever this pattern applies, its result is invalid.
// RULE: InsertSliceOpSourceCastInserter<InsertSliceOp>
func.func @insertion_out_of_bounds(%a: tensor<?xf32>, %d: tensor<4xf32>) -> tensor<4xf32> {
  %m = arith.constant 6 : index
  %r = tensor.insert_slice %a into %d[0][%m][1] : tensor<?xf32> into tensor<4xf32>
  return %r : tensor<4xf32>
}
// -----
// RULE: InsertSliceOpConstantArgumentFolder<ParallelInsertSliceOp>
func.func @constant_parallel_insertion(%a: tensor<?xf32>, %d: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %m = arith.constant 2 : index
  %r = scf.forall (%t) in (%n) shared_outs(%o = %d) -> tensor<?xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %a into %o[%t][%m][1] : tensor<?xf32> into tensor<?xf32>
    }
  }
  return %r : tensor<?xf32>
}
// -----
// RULE: InsertSliceOpCastFolder<ParallelInsertSliceOp>
func.func @parallel_insertion_of_cast(%a: tensor<4xf32>, %d: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %c = tensor.cast %a : tensor<4xf32> to tensor<?xf32>
  %r = scf.forall (%t) in (%n) shared_outs(%o = %d) -> tensor<?xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %c into %o[%t][%n][1] : tensor<?xf32> into tensor<?xf32>
    }
  }
  return %r : tensor<?xf32>
}
// -----
// Wherever this pattern applies, its result is invalid.
// RULE: InsertSliceOpSourceCastInserter<ParallelInsertSliceOp>
func.func @parallel_insertion_out_of_bounds(%a: tensor<?xf32>, %d: tensor<4xf32>, %n: index) -> tensor<4xf32> {
  %m = arith.constant 6 : index
  %r = scf.forall (%t) in (%n) shared_outs(%o = %d) -> tensor<4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %a into %o[0][%m][1] : tensor<?xf32> into tensor<4xf32>
    }
  }
  return %r : tensor<4xf32>
}
