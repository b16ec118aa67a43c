//! Text. [`AttrParser`] and [`AttrPrinter`] handle types and attributes; [`OpParser`] and [`OpPrinter`] add ops on top of them.

mod attr_parser;
mod attr_printer;
mod format;
pub mod lexer;
mod op_parser;
mod op_printer;
pub mod verbatim;

pub use attr_parser::{AttrParser, Resources};
pub use attr_printer::{AttrPrintOptions, AttrPrinter};
pub use format::{Arguments, Directive, Format, Outputs};
pub use lexer::TokenKind;
pub use op_parser::{Argument, Module, OpParser, Operand, ParseOptions, parse, parse_dump};
pub use op_printer::{
    Line, Names, Naming, OpPrinter, PrintOptions, RegionStyle, Vocabulary, print, print_lines, value_names,
};
