// RUN: --cse --canonicalize

func.func @forms(%v: vector<2x[4]xf32>, %zero_d: vector<i1>, %n: index, %u: ui8) {
  vector.print %v : vector<2x[4]xf32>
  vector.print %zero_d : vector<i1> punctuation <comma>
  vector.print %n : index punctuation <newline> {note}
  vector.print %u : ui8 punctuation #vector.punctuation<no_punctuation>
  vector.print punctuation <open>
  vector.print punctuation <newline> str "a \"word\"\0A"
  vector.print
  vector.print
  return
}

// -----

func.func @string_and_value(%n: index) {
  vector.print %n : index str "n"
  return
}

// -----

func.func @string_and_punctuation() {
  vector.print str "n" punctuation <comma>
  return
}

// -----

func.func @tensor(%t: tensor<2xf32>) {
  vector.print %t : tensor<2xf32>
  return
}
