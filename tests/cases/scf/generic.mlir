// RUN: --mlir-print-op-generic
func.func @f(%c: i1, %n: index, %t: tensor<?xf32>) {
  scf.for unsigned %i = %n to %n step %n {
    scf.if %c {
    }
  }
  scf.index_switch %n
  case 2 {
    scf.yield
  }
  default {
  }
  scf.execute_region no_inline {
    scf.yield
  }
  scf.parallel (%i) = (%n) to (%n) step (%n) {
  }
  %r = scf.forall (%i, %j) in (4, %n) shared_outs(%o = %t) -> tensor<?xf32> {
  }
  return
}
