// RUN: --split-input-file='//'' =====' --output-split-marker='// next' --canonicalize
// The quotes above keep the marker from standing in that line.
// Each part has symbols and aliases of its own.
#size = 2 : index
func.func @f() -> index {
  %0 = arith.constant #size
  %1 = arith.addi %0, %0 : index
  return %1 : index
}
// =====
#size = 3 : index
func.func private @f()
// -----
// A marker counts in the middle of a line, and what follows it is IR.
"a.first"() : () -> () // ===== "a.second"() : () -> ()
// -----
// An empty part is an empty module.
"a.first"() : () -> ()
// =====

// =====
// -----
// Near misses do not split.
"a.first"() : () -> ()
// ====
"a.second"() : () -> ()
// =====0
"a.third"() : () -> ()
// -----
// One more character is the start of the next part.
"a.first"() : () -> ()
// ======
"a.second"() : () -> ()
// -----
// Lines are those of the whole file.
"a.first"() : () -> ()
// =====
"a.second"(%missing) : (i32) -> ()
