pub struct Arguments;
pub struct Directive;
pub struct Format;
pub struct Outputs;
