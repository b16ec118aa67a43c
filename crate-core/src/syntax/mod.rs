//! Text. [`Reader`] and [`Writer`] handle types and attributes; [`Parser`] and [`Printer`] add ops on top of them.

mod format;
pub mod lexer;
mod parse;
mod print;
mod read;
pub mod verbatim;
mod write;

pub use format::{Arguments, Directive, Format, Outputs};
pub use lexer::TokenKind;
pub use parse::{Argument, Module, Operand, ParseOptions, Parser, parse, parse_dump};
pub use print::{Line, Names, Naming, PrintOptions, Printer, RegionStyle, Vocabulary, print, print_lines, value_names};
pub use read::{Reader, Resources};
pub use write::{WriteOptions, Writer};
