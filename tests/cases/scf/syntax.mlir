// RUN:
func.func @loops(%n: index, %k: i16, %a: f32) -> f32 {
  scf.for %i = %n to %n step %n {
  } {note}
  scf.for unsigned %i = %k to %k step %k : i16 {
    scf.yield
  }
  %r:2 = scf.for %i = %n to %n step %n iter_args(%x = %a, %y = %k) -> (f32, i16) {
    scf.yield %x, %y : f32, i16
  }
  return %r#0 : f32
}
// -----
func.func @conditionals(%c: i1, %n: index, %a: f32) {
  scf.if %c {
  }
  scf.if %c {
  } else {
  } {note}
  %r = scf.if %c -> f32 {
    scf.yield %a : f32
  } else {
    scf.yield %a : f32
  }
  scf.index_switch %n {note}
  case -3 {
    scf.yield
  }
  default {
  }
  %s:2 = scf.index_switch %n -> f32, i1
  case 1 {
    scf.yield %a, %c : f32, i1
  }
  default {
    scf.yield %r, %c : f32, i1
  }
  %t = scf.execute_region -> f32 no_inline {
    cf.br ^next
  ^next:
    scf.yield %a : f32
  } {note}
  return
}
// -----
func.func @whiles(%c: i1, %a: f32, %k: i16) {
  scf.while : () -> () {
    scf.condition(%c)
  } do {
    scf.yield
  }
  %r = scf.while (%x = %a) : (f32) -> i16 {
    scf.condition(%c) {note} %k : i16
  } do {
  ^bb0(%y: i16):
    scf.yield %a : f32
  } attributes {note}
  return
}
// -----
func.func @parallels(%n: index, %a: f32) {
  scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) {
  } {note}
  %r:2 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%a, %n) -> (f32, index) {
    scf.reduce(%a, %i : f32, index) {
    ^bb0(%x: f32, %y: f32):
      scf.reduce.return %x : f32
    }, {
    ^bb0(%x: index, %y: index):
      scf.reduce.return %y : index
    }
  }
  return
}
// -----
func.func @foralls(%n: index, %t: tensor<?xf32>, %part: tensor<1xf32>) {
  %c0 = arith.constant 0 : index
  scf.forall (%i, %j) in (4, %n) {
  } {note}
  scf.forall (%i) = (%c0) to (8) step (1) {
  }
  %r = scf.forall (%i) = (2) to (%n) step (%n) shared_outs(%o = %t) -> tensor<?xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %o[%i] [1] [1] : tensor<1xf32> into tensor<?xf32>
    } {note}
  } {mapping = [#gpu.thread<x>]}
  return
}
