// RUN: --mlir-print-op-generic
func.func @f(%c: i1, %a: i32) {
  cf.assert %c, "must hold"
  cf.cond_br %c weights([3, 1]), ^one(%a : i32), ^two
^one(%x: i32):
  cf.switch %x : i32, [default: ^two, 1: ^one(%a : i32), 2: ^two]
^two:
  cf.switch %a : i32, [default: ^end]
^end:
  cf.br ^two
}
