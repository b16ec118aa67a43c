// RUN:
// Where the printer must keep parentheses and signs.
"test.hold"() {
  minus_product = affine_map<(d0, d1) -> (d0 - d1 * 3)>,
  minus_quotient = affine_map<(d0, d1) -> (d0 - d1 floordiv 3)>,
  minus_scaled_sum = affine_map<(d0, d1, d2) -> (d0 - (d1 + d2) * 3)>,
  minus_sum = affine_map<(d0, d1, d2) -> (d0 - (d1 + d2))>,
  negated_quotient = affine_map<(d0) -> (-(d0 floordiv 3))>,
  negated_sum = affine_map<(d0, d1) -> (-(d0 + d1))>,
  quotient_of_negation = affine_map<(d0) -> ((-d0) ceildiv 3)>,
  sum_as_divisor = affine_map<(d0)[s0, s1] -> (d0 mod (s0 + s1))>,
  with_comparisons = affine_set<(d0, d1)[s0] : (d0 <= d1 + s0, d0 == d1 - 2, d1 >= -d0)>
} : () -> ()
