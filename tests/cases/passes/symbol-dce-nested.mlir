// RUN: --pass-pipeline='builtin.module(builtin.module(symbol-dce))'
module {
  module @open {
    func.func nested @seen_from_outside()
    func.func private @unused()
  }
  module {
    func.func nested @unused()
  }
}
