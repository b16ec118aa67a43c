// GIVES: ( ( 1.5, -0 ), ( nan, 1e+20 ) )
// GIVES: ( -3 )
// GIVES: ( 1, 0 ), 18446744073709551615
// GIVES: sum: ( 1.23457e+06 )
// GIVES: -1 : index
func.func @f() -> index {
  %floats = arith.constant dense<[[1.5, -0.0], [0x7FC00000, 1.0e20]]> : vector<2x2xf32>
  %zero_d = arith.constant dense<-3> : vector<i8>
  %bits = arith.constant dense<[true, false]> : vector<2xi1>
  %index = arith.constant -1 : index
  %large = arith.constant 1234567.0 : f64
  vector.print %floats : vector<2x2xf32>
  vector.print %zero_d : vector<i8>
  vector.print %bits : vector<2xi1> punctuation <comma>
  vector.print %index : index
  vector.print str "sum: "
  vector.print punctuation <open>
  vector.print %large : f64 punctuation <close>
  return %index : index
}

// -----
// VSCALE: 2
// ARG: dense<[1, 2, 3, 4]> : vector<4xi32>
// ARG: dense<10> : vector<[2]xi32>
// GIVES: ( 11, 12, 13, 14 )
// GIVES: dense<[11, 12, 13, 14]> : vector<4xi32>
func.func @f(%a: vector<[2]xi32>, %b: vector<[2]xi32>) -> vector<[2]xi32> {
  %sum = arith.addi %a, %b : vector<[2]xi32>
  vector.print %sum : vector<[2]xi32>
  return %sum : vector<[2]xi32>
}

// -----
// ARG: dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
// GIVES: ( 3, 4 )
// GIVES: dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
func.func @f(%rows: memref<2xvector<2xi32>>) -> memref<2xvector<2xi32>> {
  %one = arith.constant 1 : index
  %row = memref.load %rows[%one] : memref<2xvector<2xi32>>
  vector.print %row : vector<2xi32>
  return %rows : memref<2xvector<2xi32>>
}
