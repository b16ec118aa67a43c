// RUN: --canonicalize
// RULE: ParallelOpSingleOrZeroIterationDimsFolder
func.func @f(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i, %j) = (%c0, %c0) to (%c1, %n) step (%c1, %c1) {
    "some.use"(%i, %j) : (index, index) -> ()
  }
  return
}
// -----
func.func @one_reduction_and_none(%a: f32, %b: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %once = scf.parallel (%i) = (%c0) to (%c1) step (%c1) init (%a) -> f32 {
    scf.reduce(%b : f32) {
    ^bb0(%x: f32, %y: f32):
      %sum = arith.addf %x, %y : f32
      scf.reduce.return %sum : f32
    }
  }
  %never = scf.parallel (%i) = (%c1) to (%c0) step (%c1) init (%once) -> f32 {
    scf.reduce(%b : f32) {
    ^bb0(%x: f32, %y: f32):
      scf.reduce.return %y : f32
    }
  }
  return %never : f32
}
// -----
// RULE: MergeNestedParallelLoops
func.func @f(%from: index, %to: index, %step: index) {
  scf.parallel (%i) = (%from) to (%to) step (%step) {
    scf.parallel (%j) = (%from) to (%to) step (%step) {
      "some.use"(%i, %j) : (index, index) -> ()
    }
  }
  return
}
// -----
// RULE: FoldTensorCastOfOutputIntoForallOp
func.func @f(%whole: tensor<4xf32>, %part: tensor<1xf32>) -> tensor<?xf32> {
  %out = tensor.cast %whole : tensor<4xf32> to tensor<?xf32>
  %r = scf.forall (%i) in (4) shared_outs(%o = %out) -> tensor<?xf32> {
    "some.use"(%o) : (tensor<?xf32>) -> ()
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %o[%i] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  }
  return %r : tensor<?xf32>
}
// -----
// RULE: ForallOpControlOperandsFolder
func.func @f(%n: index) {
  %c2 = arith.constant 2 : index
  scf.forall (%i) = (%c2) to (%n) step (%c2) {
    "some.use"(%i) : (index) -> ()
  }
  return
}
// -----
// RULE: ForallOpIterArgsFolder
func.func @f(%a: tensor<4xf32>, %b: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %r:2 = scf.forall (%i) in (4) shared_outs(%read = %a, %written = %b) -> (tensor<4xf32>, tensor<4xf32>) {
    %part = tensor.extract_slice %read[%i] [1] [1] : tensor<4xf32> to tensor<1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %written[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  } {note}
  return %r#0, %r#1 : tensor<4xf32>, tensor<4xf32>
}
// -----
// RULE: ForallOpSingleOrZeroIterationDimsFolder
func.func @f(%whole: tensor<4xf32>, %part: tensor<1xf32>) -> tensor<4xf32> {
  %r = scf.forall (%i) = (2) to (3) step (1) shared_outs(%o = %whole) -> tensor<4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %o[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  return %r : tensor<4xf32>
}
// -----
func.func @one_of_two_dimensions(%n: index) {
  scf.forall (%i, %j) in (1, %n) {
    "some.use"(%i, %j) : (index, index) -> ()
  } {note, mapping = []}
  scf.forall (%i, %j) in (0, %n) {
    "never.runs"() : () -> ()
  }
  return
}
// -----
// RULE: ForallOpReplaceConstantInductionVar
func.func @f() {
  scf.forall (%i) in (1) {
    "some.use"(%i) : (index) -> ()
  } {mapping = [#gpu.thread<x>]}
  return
}
// -----
// RULE: DimOfForallOp
func.func @f(%whole: tensor<?xf32>, %part: tensor<1xf32>, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %r = scf.forall (%i) in (%n) shared_outs(%o = %whole) -> tensor<?xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %o[%i] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  }
  %size = tensor.dim %r, %c0 : tensor<?xf32>
  return %size : index
}
// -----
func.func @a_static_and_a_dynamic_bound_tell_nothing(%n: index) {
  scf.forall (%i) = (5) to (%n) step (-1) {
    "some.use"(%i) : (index) -> ()
  }
  return
}
// -----
// The known defect forall-update-order: the updates swap destinations.
func.func @updates_out_of_order(%x: tensor<1xi32>, %a: tensor<3xi32>, %b: tensor<2xi32>) -> (tensor<?xi32>, tensor<2xi32>) {
  %c = tensor.cast %a : tensor<3xi32> to tensor<?xi32>
  %r:2 = scf.forall (%i) in (2) shared_outs(%p = %c, %q = %b) -> (tensor<?xi32>, tensor<2xi32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %q[0] [1] [1] : tensor<1xi32> into tensor<2xi32>
      tensor.parallel_insert_slice %x into %p[%i] [1] [1] : tensor<1xi32> into tensor<?xi32>
    }
  }
  return %r#0, %r#1 : tensor<?xi32>, tensor<2xi32>
}
