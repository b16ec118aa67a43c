// Rescaling in each mode, and tables.
func.func @f(%a: tensor<2x3xi32>, %bytes: tensor<2x3xi8>, %shorts: tensor<2x3xi16>, %table: tensor<256xi8>,
    %steps: tensor<513xi8>) -> (tensor<2x3xi8>, tensor<2x3xi32>, tensor<2x3xi8>, tensor<2x3xi32>, tensor<2x3xi32>,
    tensor<2x3xi8>, tensor<2x3xi8>, tensor<2x3xi16>, tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi8>,
    tensor<2x3xi32>) {
  %multipliers = "tosa.const"() <{values = dense<[1073741824, 1518500250, 2147483647]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %shifts = "tosa.const"() <{values = dense<[38, 32, 40]> : tensor<3xi8>}> : () -> tensor<3xi8>
  %multiplier = "tosa.const"() <{values = dense<1431655765> : tensor<1xi32>}> : () -> tensor<1xi32>
  %small = "tosa.const"() <{values = dense<21845> : tensor<1xi16>}> : () -> tensor<1xi16>
  %shift = "tosa.const"() <{values = dense<31> : tensor<1xi8>}> : () -> tensor<1xi8>
  %short_shift = "tosa.const"() <{values = dense<16> : tensor<1xi8>}> : () -> tensor<1xi8>
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %zero16 = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %zp = "tosa.const"() <{values = dense<-7> : tensor<1xi8>}> : () -> tensor<1xi8>
  %halves = "tosa.const"() <{values = dense<[[1, 3, -1], [-3, 5, -5]]> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %half = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
  %far = "tosa.const"() <{values = dense<32> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.rescale %a, %multipliers, %shifts, %zero, %zp {rounding_mode = SINGLE_ROUND, scale32 = true, per_channel = true,
    input_unsigned = false, output_unsigned = false}
    : (tensor<2x3xi32>, tensor<3xi32>, tensor<3xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2x3xi8>
  %1 = tosa.rescale %halves, %half, %far, %zero, %zero {rounding_mode = SINGLE_ROUND, scale32 = true, per_channel = false,
    input_unsigned = false, output_unsigned = false}
    : (tensor<2x3xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi32>) -> tensor<2x3xi32>
  %2 = tosa.rescale %a, %multipliers, %shifts, %zero, %zp {rounding_mode = DOUBLE_ROUND, scale32 = true, per_channel = true,
    input_unsigned = false, output_unsigned = false}
    : (tensor<2x3xi32>, tensor<3xi32>, tensor<3xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2x3xi8>
  %3 = tosa.rescale %halves, %half, %far, %zero, %zero {rounding_mode = DOUBLE_ROUND, scale32 = true, per_channel = false,
    input_unsigned = false, output_unsigned = false}
    : (tensor<2x3xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi32>) -> tensor<2x3xi32>
  %4 = tosa.rescale %bytes, %multiplier, %shift, %zp, %zero {rounding_mode = SINGLE_ROUND, scale32 = true, per_channel = false,
    input_unsigned = false, output_unsigned = false}
    : (tensor<2x3xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi32>) -> tensor<2x3xi32>
  %5 = tosa.rescale %bytes, %multiplier, %shift, %zp, %zp {rounding_mode = SINGLE_ROUND, scale32 = true, per_channel = false,
    input_unsigned = true, output_unsigned = false}
    : (tensor<2x3xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2x3xi8>
  %6 = tosa.rescale %bytes, %multiplier, %shift, %zp, %zp {rounding_mode = SINGLE_ROUND, scale32 = true, per_channel = false,
    input_unsigned = false, output_unsigned = true}
    : (tensor<2x3xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2x3xi8>
  %7 = tosa.rescale %shorts, %small, %short_shift, %zero16, %zero16 {rounding_mode = SINGLE_ROUND, scale32 = false, per_channel = false,
    input_unsigned = false, output_unsigned = false}
    : (tensor<2x3xi16>, tensor<1xi16>, tensor<1xi8>, tensor<1xi16>, tensor<1xi16>) -> tensor<2x3xi16>
  %factors = "tosa.const"() <{values = dense<1518500250> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %amounts = "tosa.const"() <{values = dense<[[20, 31, 32], [33, 40, 62]]> : tensor<2x3xi8>}> : () -> tensor<2x3xi8>
  %8 = tosa.apply_scale %a, %factors, %amounts {rounding_mode = SINGLE_ROUND}
    : (tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi8>) -> tensor<2x3xi32>
  %9 = tosa.apply_scale %a, %factors, %amounts {rounding_mode = DOUBLE_ROUND}
    : (tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi8>) -> tensor<2x3xi32>
  %10 = tosa.table %bytes, %table : (tensor<2x3xi8>, tensor<256xi8>) -> tensor<2x3xi8>
  %curve = tosa.cast %steps : (tensor<513xi8>) -> tensor<513xi16>
  %11 = tosa.table %shorts, %curve : (tensor<2x3xi16>, tensor<513xi16>) -> tensor<2x3xi32>
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11 : tensor<2x3xi8>, tensor<2x3xi32>, tensor<2x3xi8>,
    tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi8>, tensor<2x3xi8>, tensor<2x3xi16>, tensor<2x3xi32>,
    tensor<2x3xi32>, tensor<2x3xi8>, tensor<2x3xi32>
}
