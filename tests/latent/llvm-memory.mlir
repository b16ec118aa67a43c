// A pointer is no constant, even if all that it is made of is known.
llvm.mlir.global internal @counter(1 : i32) : i32

llvm.func @pointers_are_not_followed() -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %one, %slot : i32, !llvm.ptr
  %x = llvm.load %slot : !llvm.ptr -> i32
  %counter = llvm.mlir.addressof @counter : !llvm.ptr
  %y = llvm.load %counter : !llvm.ptr -> i32
  %sum = llvm.add %x, %y : i32
  llvm.return %sum : i32
}

func.func @constants_pass_through_a_cast() -> memref<?xf32> {
  %lowered = llvm.mlir.constant(-2 : i64) : i64
  %n = builtin.unrealized_conversion_cast %lowered : i64 to index
  %m = memref.alloc(%n) : memref<?xf32> // WARNS: a size cannot be negative
  return %m : memref<?xf32>
}
