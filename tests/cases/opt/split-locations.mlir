// RUN: --split-input-file='//'' CUT' --output-split-marker= --mlir-print-debuginfo --mlir-print-local-scope
"a.first"() : () -> ()
  // CUT
"a.second"() : () -> () // CUT "a.third"() : () -> ()
