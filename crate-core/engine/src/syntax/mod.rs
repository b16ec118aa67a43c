//! MLIR's textual form, in both directions.
//!
//! |          | Types, attributes, locations | Ops, regions, values |
//! |----------|------------------------------|----------------------|
//! | Parsing  | [`AttrParser`]               | [`OpParser`]         |
//! | Printing | [`AttrPrinter`]              | [`OpPrinter`]        |
//!
//! Each type on the right wraps the one to its left and dereferences to it. `format` interprets declarative assembly
//! formats with the two on the right, and `verbatim` stores the text of ops whose syntax Crease does not know.
//! `releases` converts between MLIR 22's ops and those of other releases.

mod attr_parser;
mod attr_printer;
mod format;
pub mod lexer;
mod op_parser;
mod op_printer;
pub mod releases;
pub mod verbatim;
pub mod verbatim_types;

pub use attr_parser::{AttrParser, NEWER_HERE, NEWER_TYPES, Resource, Resources};
pub use attr_printer::{AttrPrintOptions, AttrPrinter};
pub use format::{Arguments, Directive, Format, Outputs};
pub use lexer::TokenKind;
pub use op_parser::{Argument, Module, OpParser, Operand, ParseOptions, Tolerated, origin_of, parse, parse_dump};
pub use op_printer::{
    Line, NameCache, Names, Naming, OpPrinter, PrintOptions, RegionStyle, print, print_lines, value_names,
};
pub use releases::Conversion;
