// RUN:
module attributes {bare} {
}
// -----
module {
^bb0(%a: i32):
}
// -----
"builtin.module"() ({
^bb0:
^bb1:
}) : () -> ()
// -----
func.func @no_results(%a: i32) {
  "builtin.unrealized_conversion_cast"(%a) : (i32) -> ()
  return
}
