// RUN:
module @outer attributes {my.attr = 1 : i32} {
  module {
  }
  module @inner attributes {sym_visibility = "private"} {
    %b = unrealized_conversion_cast %a : i32 to f32
    %a = unrealized_conversion_cast to i32 {note}
    %c:2 = unrealized_conversion_cast %a, %b : i32, f32 to i1, i1
  }
}
