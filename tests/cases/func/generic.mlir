// RUN: --mlir-print-op-generic
func.func private @declared(i32 {my.attr}) -> (i32 {my.attr})
func.func @f(%a: i32) -> i32 attributes {note} {
  %f = constant @declared : (i32) -> i32
  %b = call_indirect %f(%a) : (i32) -> i32
  %c = call @declared(%b) : (i32) -> i32
  return %c : i32
}
