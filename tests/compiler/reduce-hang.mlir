// RUN: reduce --timeout=1 --format=lit -- mlir-opt-22 --cse --canonicalize %s

%shape = memref.alloc() : memref<1xindex>
%m = memref.reshape %m(%shape) : (memref<2xf32>, memref<1xindex>) -> memref<2xf32>
%copy = bufferization.clone %m : memref<2xf32> to memref<2xf32>
memref.dealloc %copy : memref<2xf32>
