// RUN: reduce --format=lit -- mlir-opt-22 --allow-unregistered-dialect --cse --canonicalize

"tt.func"() <{function_type = (!tt.ptr<f32>, tensor<?xi32>) -> (), sym_name = "k"}> ({
^bb0(%p: !tt.ptr<f32>, %t: tensor<?xi32>):
  %0 = "tt.load"(%p) {cache = #tt.cache<ca>} : (!tt.ptr<f32>) -> tensor<?xi32>
  %1 = "tt.reduce"(%0, %t) ({
  ^bb0(%a: tensor<?xi32>, %b: tensor<?xi32>):
    %2 = arith.addi %a, %b : tensor<?xi32>
    %3 = arith.xori %2, %2 : tensor<?xi32>
    "tt.reduce.return"(%3) : (tensor<?xi32>) -> ()
  }) : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  "tt.store"(%p, %1) : (!tt.ptr<f32>, tensor<?xi32>) -> ()
  "tt.return"() : () -> ()
}) : () -> ()
