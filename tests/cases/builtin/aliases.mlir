// RUN: --mlir-print-op-generic
// Properties are numbered among the other attributes, by name.
%0 = affine.apply affine_map<() -> (1)>() {a = affine_map<() -> (2)>, z = affine_map<() -> (3)>}

// -----

// Regions come first, then types.
"func.func"() <{function_type = (memref<f32, affine_map<() -> (1)>>) -> (), sym_name = "f"}> ({
^bb0(%m: memref<f32, affine_map<() -> (1)>>):
  %0 = "my.op"() ({
    "my.inner"() {a = affine_map<() -> (2)>} : () -> ()
  }) {a = affine_map<() -> (3)>} : () -> memref<f32, affine_map<() -> (4)>>
  "func.return"() : () -> ()
}) {a = affine_map<() -> (5)>} : () -> ()

// -----

// The properties of an unregistered op get no alias.
"my.op"() <{d = distinct[0]<1>, m = affine_map<() -> (1)>, v = dense<[1, 2]> : tensor<2xi8>}> : () -> ()

// -----

// They use an alias that something else got.
"my.op"() <{p = affine_map<() -> (1)>, q = affine_map<() -> (2)>}> {a = affine_map<() -> (2)>} : () -> ()
