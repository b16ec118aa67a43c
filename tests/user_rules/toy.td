// A dialect that Crease does not have, for results.pdll.
include "mlir/IR/OpBase.td"

def Toy_Dialect : Dialect { let name = "toy"; }

def Toy_ZeroOp : Op<Toy_Dialect, "zero"> { let results = (outs AnyType:$value); }

def Toy_AddOp : Op<Toy_Dialect, "add"> {
  let arguments = (ins AnyType:$lhs, AnyType:$rhs);
  let results = (outs AnyType:$sum);
}

def Toy_TransposeOp : Op<Toy_Dialect, "transpose"> {
  let arguments = (ins AnyType:$input);
  let results = (outs AnyType:$output);
}
