pub struct Argument;
pub struct Module;
pub struct Operand;
pub struct ParseOptions;
pub struct Parser;
pub fn parse() {}
