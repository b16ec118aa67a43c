// RUN: '--canonicalize=max-iterations=0 test-convergence'
func.func @f(%a: i32) -> i32 {
  %true = arith.constant true
  %r = scf.if %true -> i32 {
    %v = scf.execute_region -> i32 {
      %one = arith.constant 1 : i32
      %two = arith.addi %one, %one : i32
      %w = "some.value"(%two) : (i32) -> i32
      scf.yield %w : i32
    }
    scf.yield %v : i32
  } else {
    scf.yield %a : i32
  }
  cf.br ^head(%a : i32)
^head(%unused: i32):
  %c = "some.test"() : () -> i1
  cf.cond_br %c, ^head(%unused : i32), ^end
^end:
  return %r : i32
}
