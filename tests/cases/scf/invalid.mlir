// RUN:
func.func @for_yields_too_few(%n: index, %a: f32) {
  %r = scf.for %i = %n to %n step %n iter_args(%x = %a) -> f32 {
    scf.yield
  }
  return
}
// -----
func.func @for_type_count(%n: index, %a: f32) {
  %r:2 = scf.for %i = %n to %n step %n iter_args(%x = %a) -> (f32, f32) {
    scf.yield %x, %x : f32, f32
  }
  return
}
// -----
func.func @for_counter_type(%n: index) {
  "scf.for"(%n, %n, %n) ({
  ^bb0(%i: i32):
    scf.yield
  }) : (index, index, index) -> ()
  return
}
// -----
func.func @for_float_bounds(%a: f32) {
  scf.for %i = %a to %a step %a : f32 {
  }
  return
}
// -----
func.func @if_without_else(%c: i1) {
  %r = scf.if %c -> i1 {
    scf.yield %c : i1
  }
  return
}
// -----
func.func @if_yields_another_type(%c: i1, %a: f32) {
  %r = scf.if %c -> i1 {
    scf.yield %c : i1
  } else {
    scf.yield %a : f32
  }
  return
}
// -----
func.func @yield_outside() {
  scf.yield
}
// -----
func.func @duplicate_case(%n: index) {
  scf.index_switch %n
  case 1 {
    scf.yield
  }
  case 1 {
    scf.yield
  }
  default {
  }
  return
}
// -----
func.func @empty_case(%n: index) {
  scf.index_switch %n
  case 1 {
  }
  default {
  }
  return
}
// -----
func.func @execute_with_arguments() {
  scf.execute_region {
  ^bb0(%x: i32):
    scf.yield
  }
  return
}
// -----
func.func @execute_nothing() {
  scf.execute_region {
  }
  return
}
// -----
func.func @while_without_condition() {
  scf.while : () -> () {
    scf.yield
  } do {
    scf.yield
  }
  return
}
// -----
func.func @while_body_arguments(%c: i1) {
  %r = scf.while : () -> i1 {
    scf.condition(%c) %c : i1
  } do {
    scf.yield
  }
  return
}
// -----
func.func @while_type_count(%c: i1) {
  scf.while (%x = %c)
      : () -> () {
    scf.condition(%c)
  } do {
    scf.yield
  }
  return
}
// -----
func.func @parallel_bound_count(%n: index) {
  scf.parallel (%i, %j) = (%n, %n)
      to (%n) step (%n, %n) {
  }
  return
}
// -----
func.func @parallel_zero_step(%n: index) {
  %c0 = arith.constant 0 : index
  scf.parallel (%i) = (%n) to (%n) step (%c0) {
  }
  return
}
// -----
func.func @parallel_without_reduction(%n: index) {
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
  }
  return
}
// -----
func.func @reduce_another_type(%n: index, %a: f32) {
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
    scf.reduce(%a : f32) {
    ^bb0(%x: f32, %y: f32):
      scf.reduce.return %x : f32
    }
  }
  return
}
// -----
func.func @reduction_arguments(%n: index) {
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
    scf.reduce(%i : index) {
    ^bb0(%x: index):
      scf.reduce.return %x : index
    }
  }
  return
}
// -----
func.func @reduction_gives_another_type(%n: index, %a: f32) {
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
    scf.reduce(%i : index) {
    ^bb0(%x: index, %y: index):
      scf.reduce.return %a : f32
    }
  }
  return
}
// -----
func.func @forall_bound_count(%n: index) {
  scf.forall (%i, %j) in (%n) {
  }
  return
}
// -----
func.func @forall_mapping_count(%n: index) {
  scf.forall (%i, %j) in (%n, %n) {
  } {mapping = [#gpu.thread<x>]}
  return
}
// -----
func.func @forall_other_destination(%t: tensor<4xf32>, %part: tensor<1xf32>) {
  %r = scf.forall (%i) in (4) shared_outs(%o = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %t[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  return
}
// -----
func.func @forall_other_op() {
  scf.forall (%i) in (4) {
    scf.forall.in_parallel {
      %c = arith.constant 1 : i32
    }
  }
  return
}
// -----
// The body's error comes before that of a bound.
func.func @f(%n: i8, %x: f32) {
  scf.for %i = %n to %n step %n {
    %y = arith.addf %x, %x : f64
  }
  return
}
