//! Where mlir-opt 22 goes wrong in complex.

use crease_engine::define::Defect;

pub static ALL: &[&Defect] = &[&CANCELLED_SUM, &NEUTRAL_ZERO, &NEUTRAL_ONE, &LOG_OF_EXP, &MERGED_BITCASTS];

pub static CANCELLED_SUM: Defect = Defect::in_gallery(
    "A fold ignores rounding",
    "complex-cancelled-sum",
    "fold(complex.add), fold(complex.sub)",
    "(a - b) + b and (a + b) - b become a, although the first step rounds: a = 3 and b = 1e12 give 0 in f32. The \
     guard folds only under reassoc.",
    "func.func @f(%a: complex<f32>, %b: complex<f32>) -> complex<f32> {
  %x = complex.sub %a, %b : complex<f32>
  %r = complex.add %x, %b : complex<f32>
  return %r : complex<f32>
}",
);

pub static NEUTRAL_ZERO: Defect = Defect::new(
    "complex-signed-zero",
    "fold(complex.add), fold(complex.sub)",
    "Adding 0.0 or subtracting -0.0 is dropped, although it turns a part that is -0.0 into 0.0. The guard folds only \
     the other zero, or under nsz.",
    "func.func @f(%a: complex<f32>) -> complex<f32> {
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %r = complex.add %a, %zero : complex<f32>
  return %r : complex<f32>
}",
);

pub static NEUTRAL_ONE: Defect = Defect::new(
    "complex-times-one",
    "fold(complex.mul), fold(complex.div)",
    "Multiplying or dividing by 1 + 0i is dropped, although it spreads a NaN to the other part and can change the \
     sign of a zero. The guard folds only under nnan, ninf and nsz.",
    "func.func @f(%a: complex<f32>) -> complex<f32> {
  %one = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %r = complex.mul %a, %one : complex<f32>
  return %r : complex<f32>
}",
);

pub static LOG_OF_EXP: Defect = Defect::new(
    "complex-log-exp",
    "fold(complex.log), fold(complex.exp)",
    "log(exp(z)) and exp(log(z)) become z, although both steps round and the logarithm's imaginary part never exceeds \
     pi. The guard folds only exp(log(z)), and only under afn.",
    "func.func @f(%a: complex<f32>) -> complex<f32> {
  %x = complex.exp %a : complex<f32>
  %r = complex.log %x : complex<f32>
  return %r : complex<f32>
}",
);

pub static MERGED_BITCASTS: Defect = Defect::new(
    "complex-bitcast-chain",
    "MergeComplexBitcast, MergeArithBitcast",
    "Two bitcasts become one that no op can do, such as from one complex type to another. The guard keeps both.",
    "func.func @f(%a: complex<f32>) -> complex<i32> {
  %bits = complex.bitcast %a : complex<f32> to i64
  %r = complex.bitcast %bits : i64 to complex<i32>
  return %r : complex<i32>
}",
);
