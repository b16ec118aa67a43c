func.func @f(%a: f32, %b: f32, %n: index, %s: index) -> (f32, f32, f32, f32, f32, memref<?xf32, strided<[1], offset: ?>>) {
  %neg = "toy.neg"(%b) : (f32) -> f32
  %0 = "toy.add"(%a, %neg) : (f32, f32) -> f32
  "toy.sink"(%a) {narrow} : (f32) -> ()
  "toy.sink"(%b) : (f32) -> ()
  %1 = "toy.copy"(%a) : (f32) -> f32
  %2 = "toy.copy"(%b) : (f32) -> f32
  %p:2 = "toy.pair"(%a) : (f32) -> (f16, f16)
  %3 = "toy.merge"(%p#0, %p#1) : (f16, f16) -> f32
  %4 = "toy.merge"(%p#1, %p#0) : (f16, f16) -> f32
  %q = "toy.quiet"() : () -> i1
  "toy.log"(%q) : (i1) -> ()
  "toy.log"(%a) : (f32) -> ()
  %m = memref.alloc(%n)[%s] : memref<?xf32, strided<[1], offset: ?>>
  return %0, %1, %2, %3, %4, %m : f32, f32, f32, f32, f32, memref<?xf32, strided<[1], offset: ?>>
}
