func.func @branches(%x: i32, %c: i1) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %is_safe = arith.cmpi ne, %zero, %zero : i32
  scf.if %is_safe {
    %never = arith.divui %x, %zero : i32
  }
  %both = scf.if %c -> i32 {
    scf.yield %zero : i32
  } else {
    %none = arith.subi %x, %x : i32
    scf.yield %none : i32
  }
  %a = arith.divui %x, %both : i32 // WARNS: the divisor is zero
  cf.cond_br %is_safe, ^next(%one : i32), ^next(%zero : i32)
^next(%taken: i32):
  %b = arith.divui %x, %taken : i32 // WARNS: the divisor is zero
  cf.cond_br %c, ^either(%one : i32), ^either(%zero : i32)
^either(%open: i32):
  %d = arith.divui %x, %open : i32
  cf.br ^loop(%zero, %zero : i32, i32)
^loop(%count: i32, %kept: i32):
  %more = arith.addi %count, %one : i32
  cf.cond_br %c, ^loop(%more, %kept : i32, i32), ^done
^done:
  %e = arith.divui %x, %count : i32
  %f = arith.divui %x, %kept : i32 // WARNS: the divisor is zero
  return
}

func.func @counters(%m: memref<8xf32>, %n: index, %c: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %c9 = arith.constant 9 : index
  scf.for %i = %c8 to %n step %c1 {
    %a = memref.load %m[%i] : memref<8xf32> // WARNS: if it is reached: the index is from 8
  }
  scf.for %i = %c0 to %c9 step %c1 {
    %a = memref.load %m[%i] : memref<8xf32> // WARNS: in the last iteration: the index is 8
    %inside = arith.cmpi slt, %i, %c8 : index
    scf.if %inside {
      %b = memref.load %m[%i] : memref<8xf32>
    }
    scf.if %c {
      %b = memref.load %m[%i] : memref<8xf32>
    }
    scf.for %j = %i to %n step %c1 {
      %b = memref.load %m[%i] : memref<8xf32>
    }
  }
  scf.for %i = %c1 to %c9 step %c2 {
    %a = memref.load %m[%i] : memref<8xf32>
  }
  scf.for %i = %c8 to %c8 step %c1 {
    %a = memref.load %m[%i] : memref<8xf32>
  }
  affine.for %i = 0 to %n {
    %a = affine.load %m[%i - 1] : memref<8xf32> // WARNS: in the first iteration: the index is -1
    affine.if affine_set<(i) : (i - 1 >= 0)>(%i) {
      %b = affine.load %m[%i - 1] : memref<8xf32>
    }
  }
  return
}

func.func @carried(%t: tensor<2xf32>, %n: index, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %open = tensor.cast %t : tensor<2xf32> to tensor<?xf32>
  %r:3 = scf.for %i = %c0 to %n step %c1 iter_args(%same = %open, %growing = %open, %last = %c0)
      -> (tensor<?xf32>, tensor<?xf32>, index) {
    %updated = tensor.insert %x into %same[%c0] : tensor<?xf32>
    %longer = tensor.concat dim(0) %growing, %same : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    scf.yield %updated, %longer, %i : tensor<?xf32>, tensor<?xf32>, index
  }
  %a = tensor.extract %r#0[%c3] : tensor<?xf32> // WARNS: outside dimension 0, of size 2
  %b = tensor.extract %r#1[%c3] : tensor<?xf32>
  %q = index.divu %n, %r#2
  return
}

func.func private @difference(%a: i32, %b: i32) -> i32 {
  %r = arith.subi %a, %b : i32
  return %r : i32
}

func.func private @quotient(%a: i32, %b: i32) -> i32 {
  %r = arith.divsi %a, %b : i32 // WARNS: in one call, 'arith.divsi' is sure to fault
  return %r : i32
}

func.func @calls(%x: i32, %y: i32) -> i32 {
  %zero = call @difference(%x, %x) : (i32, i32) -> i32
  %open = call @difference(%x, %y) : (i32, i32) -> i32
  %a = arith.divsi %x, %open : i32
  %b = call @quotient(%x, %zero) : (i32, i32) -> i32
  %again = call @calls(%zero, %zero) : (i32, i32) -> i32
  return %again : i32
}
