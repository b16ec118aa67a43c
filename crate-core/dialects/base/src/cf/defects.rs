//! Where mlir-opt 22 goes wrong on cf.

use crease_engine::define::Defect;

pub static ALL: &[&Defect] = &[&UNREACHABLE_LOOP, &DUPLICATE_CASE];

pub static UNREACHABLE_LOOP: Defect = Defect::in_gallery(
    "A dead loop hangs the canonicalizer",
    "unreachable-loop",
    "canonicalize(cf.br)",
    "Once a loop has become unreachable, its head is joined to its last block, so an op can end up using its own result. \
     Patterns may then rewrite that op for ever. The guard leaves the blocks to be erased.",
    "func.func private @use(i32)
func.func @f(%a: i32) {
  %false = arith.constant false
  %c1 = arith.constant 1 : i32
  cf.cond_br %false, ^head(%a : i32), ^end
^latch:
  %next = arith.addi %i, %c1 : i32
  cf.br ^head(%next : i32)
^head(%i: i32):
  func.call @use(%i) : (i32) -> ()
  cf.br ^latch
^end:
  return
}",
)
.hanging();

pub static DUPLICATE_CASE: Defect = Defect::new(
    "switch-duplicate-case",
    "dropSwitchCasesThatMatchDefault",
    "Dropping a case that matches the default uncovers a later case of the same value, which then takes over. The guard \
     drops that one too.",
    "func.func @f(%a: i32, %b: i32) -> i32 {
  cf.switch %a : i32, [default: ^end(%a : i32), 1: ^end(%a : i32), 1: ^end(%b : i32)]
^end(%r: i32):
  return %r : i32
}",
);
