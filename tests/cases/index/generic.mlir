// RUN: --mlir-print-op-generic
func.func @f(%a: si16) -> (i1, i1) {
  %bits = index.sizeof
  %c = index.constant -2
  %x = index.casts %a : si16 to index
  %y = index.shl %x, %bits {note}
  %r = index.cmp uge(%y, %c)
  %s = index.bool.constant true
  return %r, %s : i1, i1
}
