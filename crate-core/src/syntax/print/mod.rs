pub struct Line;
pub struct Naming;
pub struct PrintOptions;
pub struct Printer;
pub struct RegionStyle;
pub fn print() {}
pub fn print_lines() {}
