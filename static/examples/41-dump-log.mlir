// title: A dump log, in which a pass changes a result
// about: Paste what --mlir-print-ir-after-all prints, from any compiler, and each dump is a step. Step inside this one to find the pattern.

// -----// IR Dump After SCCP (sccp) //----- //
func.func @low_byte(%arg0: i64) -> index {
  %0 = arith.index_castui %arg0 : i64 to index
  %1 = arith.index_castui %0 : index to i8
  %2 = arith.index_castui %1 : i8 to index
  %3 = arith.index_castui %1 : i8 to index
  return %2 : index
}

// -----// IR Dump After CSE (cse) //----- //
func.func @low_byte(%arg0: i64) -> index {
  %0 = arith.index_castui %arg0 : i64 to index
  %1 = arith.index_castui %0 : index to i8
  %2 = arith.index_castui %1 : i8 to index
  return %2 : index
}

// -----// IR Dump After Canonicalizer (canonicalize) //----- //
func.func @low_byte(%arg0: i64) -> index {
  %0 = arith.index_castui %arg0 : i64 to index
  return %0 : index
}

// -----// IR Dump After ArithExpandOpsPass (arith-expand) //----- //
func.func @low_byte(%arg0: i64) -> index {
  %0 = arith.index_castui %arg0 : i64 to index
  return %0 : index
}
