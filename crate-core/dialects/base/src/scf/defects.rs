//! Where mlir-opt 22 goes wrong on scf.

use crease_engine::define::Defect;

pub static ALL: &[&Defect] = &[
    &TRIP_COUNT_OVERFLOW,
    &LOOP_CAST_SHAPE,
    &NESTED_IF_POISON,
    &MERGED_STEP,
    &PARALLEL_OPERANDS,
    &WHILE_IF_RESULT_TWICE,
    &WHILE_IF_LOCAL_VALUE,
    &FORALL_STATIC_BOUND,
    &FORALL_CAST_BOUNDS,
    &FORALL_UPDATE_ORDER,
    &FORALL_SOURCE_AS_DESTINATION,
    &FORALL_CONSTANT_OUTPUT,
];

pub static TRIP_COUNT_OVERFLOW: Defect = Defect::in_gallery(
    "A loop vanishes when its range overflows",
    "trip-count-overflow",
    "SimplifyTrivialLoops",
    "When the distance between a loop's bounds, or the step of an unsigned loop, has its top bit set, mlir-opt takes \
     it to be negative and deletes the loop. It also reads only 64 bits of the count. The guard counts exactly.",
    "func.func @f(%a: i32) -> i32 {
  %from = arith.constant -90 : i8
  %to = arith.constant 90 : i8
  %by = arith.constant 60 : i8
  %r = scf.for %i = %from to %to step %by iter_args(%x = %a) -> (i32) : i8 {
    %twice = arith.addi %x, %x : i32
    scf.yield %twice : i32
  }
  return %r : i32
}",
);

pub static LOOP_CAST_SHAPE: Defect = Defect::new(
    "loop-cast-shape",
    "ForOpTensorCastFolder",
    "The loop is made to carry the static shape of its initial tensor, though the body may yield another shape, and \
     then the new cast faults. The guard leaves the loop alone unless the shape is sure to stay.",
    "func.func @f(%a: tensor<2xi32>, %n: index) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %start = tensor.cast %a : tensor<2xi32> to tensor<?xi32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%t = %start) -> (tensor<?xi32>) {
    %first = tensor.extract %t[%c0] : tensor<?xi32>
    %longer = tensor.splat %first : tensor<3xi32>
    %next = tensor.cast %longer : tensor<3xi32> to tensor<?xi32>
    scf.yield %next : tensor<?xi32>
  }
  return %r : tensor<?xi32>
}",
);

pub static NESTED_IF_POISON: Defect = Defect::new(
    "nested-if-poison",
    "CombineNestedIfs",
    "The merged conditional branches on the inner condition even when the outer one is false, which is undefined if \
     the inner one is poison. An argument may be, so the guard keeps the two apart unless the inner condition only \
     compares and combines constants, loop counters and what the outer one does.",
    "func.func @f(%c: i1, %m: memref<i1>) {
  %poison = ub.poison : i1
  scf.if %c {
    scf.if %poison {
      memref.store %c, %m[] : memref<i1>
    }
  }
  return
}",
);

pub static MERGED_STEP: Defect = Defect::new(
    "parallel-merged-step",
    "MergeNestedParallelLoops",
    "The inner step has to be positive only if the outer loop runs, but in the merged loop always. The guard keeps the \
     two apart where that can matter.",
    "func.func @f(%n: index, %m: memref<index>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    scf.parallel (%j) = (%c0) to (%n) step (%n) {
      memref.store %n, %m[] : memref<index>
    }
  }
  return
}",
);

pub static PARALLEL_OPERANDS: Defect = Defect::new(
    "parallel-operands",
    "the verifier of scf.parallel",
    "In generic syntax, a parallel loop is accepted though its bounds and steps differ in number, or its initial values \
     and results in type. The guard refuses it.",
    r#"func.func @f(%n: index) {
  "scf.parallel"(%n, %n) <{operandSegmentSizes = array<i32: 0, 1, 1, 0>}> ({
  ^bb0(%i: index):
    scf.reduce
  }) : (index, index) -> ()
  return
}"#,
)
.pipeline("");

pub static WHILE_IF_RESULT_TWICE: Defect = Defect::new(
    "while-if-result-twice",
    "WhileMoveIfDown",
    "When 'scf.condition' passes one result of the 'scf.if' twice, the body's second argument gets the else value. \
     The guard gives the then value to each.",
    "func.func @f(%limit: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c4 = arith.constant 4 : i32
  %c99 = arith.constant 99 : i32
  %r:3 = scf.while (%x = %c0) : (i32) -> (i32, i32, i32) {
    %goes_on = arith.cmpi ult, %x, %limit : i32
    %next = scf.if %goes_on -> i32 {
      %sum = arith.addi %x, %c4 : i32
      scf.yield %sum : i32
    } else {
      scf.yield %c99 : i32
    }
    scf.condition(%goes_on) %x, %next, %next : i32, i32, i32
  } do {
  ^bb0(%old: i32, %first: i32, %second: i32):
    scf.yield %second : i32
  }
  return %r#0 : i32
}",
);

pub static WHILE_IF_LOCAL_VALUE: Defect = Defect::in_gallery(
    "A value leaks from one region into another",
    "while-if-local-value",
    "WhileMoveIfDown",
    "When the 'scf.if' yields a value of the loop's first region, the body ends up using that value, which is out of \
     scope there. The guard leaves the loop alone.",
    "func.func @f(%start: i32, %limit: i32) -> i32 {
  %r = scf.while (%x = %start) : (i32) -> i32 {
    %goes_on = arith.cmpi ult, %x, %limit : i32
    %square = arith.muli %x, %x : i32
    %v = scf.if %goes_on -> i32 {
      scf.yield %square : i32
    } else {
      scf.yield %x : i32
    }
    scf.condition(%goes_on) %v : i32
  } do {
  ^bb0(%y: i32):
    %twice = arith.addi %y, %y : i32
    scf.yield %twice : i32
  }
  return %r : i32
}",
);

pub static FORALL_STATIC_BOUND: Defect = Defect::new(
    "forall-static-bound",
    "ForallOpControlOperandsFolder",
    "A bound or step that is the smallest 64-bit integer is made static, but that number marks a dynamic entry. The \
     guard keeps it as an operand.",
    "func.func private @use(index)
func.func @f(%n: index) {
  %min = arith.constant -9223372036854775808 : index
  scf.forall (%i) = (%min) to (%n) step (1) {
    func.call @use(%i) : (index) -> ()
  }
  return
}",
);

pub static FORALL_CAST_BOUNDS: Defect = Defect::new(
    "forall-cast-bounds",
    "FoldTensorCastOfOutputIntoForallOp",
    "Absorbing a cast gives a shared tensor static sizes that one of its updates does not fit in. The guard keeps the \
     cast.",
    "func.func @f(%part: tensor<8xf32>, %whole: tensor<4xf32>, %n: index) -> tensor<?xf32> {
  %out = tensor.cast %whole : tensor<4xf32> to tensor<?xf32>
  %r = scf.forall (%i) in (%n) shared_outs(%o = %out) -> (tensor<?xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %o[0] [8] [1] : tensor<8xf32> into tensor<?xf32>
    }
  }
  return %r : tensor<?xf32>
}",
);

pub static FORALL_UPDATE_ORDER: Defect = Defect::new(
    "forall-update-order",
    "ForallOpSingleOrZeroIterationDimsFolder",
    "When it inlines an 'scf.forall' or absorbs a cast into it, mlir-opt takes the n-th update to be the only one of \
     the n-th shared tensor, so results are swapped or updates lost. The guard follows each update's destination.",
    "func.func @f(%x: tensor<1xi32>, %y: tensor<1xi32>, %whole: tensor<2xi32>) -> tensor<2xi32> {
  %r = scf.forall (%i) in (1) shared_outs(%o = %whole) -> (tensor<2xi32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %o[0] [1] [1] : tensor<1xi32> into tensor<2xi32>
      tensor.parallel_insert_slice %y into %o[1] [1] [1] : tensor<1xi32> into tensor<2xi32>
    }
  }
  return %r : tensor<2xi32>
}",
);

pub static FORALL_SOURCE_AS_DESTINATION: Defect = Defect::new(
    "forall-source-as-destination",
    "ForallOpIterArgsFolder",
    "Dropping a shared tensor whose result is unused also erases the updates that only read from it. The guard keeps \
     them.",
    "func.func @f(%part: tensor<1xi32>, %whole: tensor<2xi32>) -> tensor<2xi32> {
  %r:2 = scf.forall (%i) in (2) shared_outs(%p = %part, %o = %whole) -> (tensor<1xi32>, tensor<2xi32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %p into %o[%i] [1] [1] : tensor<1xi32> into tensor<2xi32>
    }
  }
  return %r#1 : tensor<2xi32>
}",
);

pub static FORALL_CONSTANT_OUTPUT: Defect = Defect::new(
    "forall-constant-output",
    "propagate-constant",
    "sccp replaces a shared tensor that starts as a constant by that constant, even as the destination of an update. \
     The guard leaves the loop's arguments alone.",
    "func.func @f(%part: tensor<1xi32>) -> tensor<2xi32> {
  %zeros = arith.constant dense<0> : tensor<2xi32>
  %r = scf.forall (%i) in (2) shared_outs(%o = %zeros) -> tensor<2xi32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %o[%i] [1] [1] : tensor<1xi32> into tensor<2xi32>
    }
  }
  return %r : tensor<2xi32>
}",
)
.pipeline("sccp");
