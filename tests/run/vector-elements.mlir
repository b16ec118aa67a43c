// ARG: dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi8>
// ARG: 1
// GIVES: dense<[[4, 5, 6], [4, 5, 2]]> : vector<2x3xi8>
func.func @f(%a: vector<2x3xi8>, %i: index) -> vector<2x3xi8> {
  %row = vector.extract %a[%i] : vector<3xi8> from vector<2x3xi8>
  %s = vector.extract %a[0, %i] : i8 from vector<2x3xi8>
  %b = vector.insert %row, %a[0] : vector<3xi8> into vector<2x3xi8>
  %r = vector.insert %s, %b[%i, 2] : i8 into vector<2x3xi8>
  return %r : vector<2x3xi8>
}

// -----
// ARG: dense<[1, 2]> : vector<2xi8>
// ARG: 2
// GIVES: #ub.poison
// GIVES: #ub.poison
// GIVES: #ub.poison
func.func @f(%a: vector<2xi8>, %i: index) -> (i8, i8, i8) {
  %x = vector.extract %a[%i] : i8 from vector<2xi8>
  %s = vector.shuffle %a, %a [-1, 0] : vector<2xi8>, vector<2xi8>
  %y = vector.extract %s[0] : i8 from vector<2xi8>
  %one = arith.constant 1 : i8
  %b = vector.insert %one, %a[%i] : i8 into vector<2xi8>
  %z = vector.extract %b[0] : i8 from vector<2xi8>
  return %x, %y, %z : i8, i8, i8
}

// -----
// ARG: dense<[[1, 2], [3, 4]]> : vector<2x2xi8>
// GIVES: dense<[[4, 1], [1, 2]]> : vector<2x2xi8>
// GIVES: dense<[[1, 4, 2, 1], [3, 1, 4, 2]]> : vector<2x4xi8>
// GIVES: dense<[[2], [4]]> : vector<2x1xi8>
func.func @f(%a: vector<2x2xi8>) -> (vector<2x2xi8>, vector<2x4xi8>, vector<2x1xi8>) {
  %e:4 = vector.to_elements %a : vector<2x2xi8>
  %row = vector.from_elements %e#3, %e#0 : vector<1x2xi8>
  %s = vector.shuffle %a, %row [2, 0] : vector<2x2xi8>, vector<1x2xi8>
  %both = vector.interleave %a, %s : vector<2x2xi8> -> vector<2x4xi8>
  %even, %odd = vector.deinterleave %a : vector<2x2xi8> -> vector<2x1xi8>
  return %s, %both, %odd : vector<2x2xi8>, vector<2x4xi8>, vector<2x1xi8>
}

// -----
// VSCALE: 3
// GIVES: 3 : index
// GIVES: dense<[4, 5]> : vector<2xindex>
// GIVES: dense<[3, 4, 4, 5, 4, 5]> : vector<6xindex>
// GIVES: #ub.poison
func.func @f() -> (index, vector<2xindex>, vector<6xindex>, index) {
  %n = vector.vscale
  %all = vector.step : vector<[2]xindex>
  %last = vector.scalable.extract %all[4] : vector<2xindex> from vector<[2]xindex>
  %half = vector.scalable.extract %all[1] : vector<[1]xindex> from vector<[2]xindex>
  %moved = vector.scalable.insert %half, %all[0] : vector<[1]xindex> into vector<[2]xindex>
  %b = vector.scalable.insert %last, %moved[2] : vector<2xindex> into vector<[2]xindex>
  %r = vector.scalable.extract %b[0] : vector<6xindex> from vector<[2]xindex>
  %past = vector.scalable.extract %all[6] : vector<2xindex> from vector<[2]xindex>
  %p = vector.extract %past[0] : index from vector<2xindex>
  return %n, %last, %r, %p : index, vector<2xindex>, vector<6xindex>, index
}
