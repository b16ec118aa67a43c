// RUN: --canonicalize
// RULE: canonicalize(func.call_indirect)
func.func private @callee(i32) -> i32
func.func @f(%a: i32) -> i32 {
  %f = constant @callee : (i32) -> i32
  %r = call_indirect %f(%a) : (i32) -> i32
  return %r : i32
}
