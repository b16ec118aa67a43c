//! Parsing ops, regions and values, as MLIR's `OpAsmParser` does. A dialect's custom syntax is written against
//! [`OpParser`].
//!
//! It builds an [`Ir`] and keeps the names of values and blocks. Tokens, types and attributes need neither, and are
//! left to the [`AttrParser`] that it wraps. `op_printer` is the way back.

mod dump;
mod extent;
mod fragment;
mod generic;
mod older;
mod op;
mod parts;
mod region;
mod scope;
mod verbatim;

use std::ops::{Deref, DerefMut};

use super::attr_parser::TrailingLocation;
use super::{AttrParser, Resources, TokenKind};
use crate::define::{MODULE, OlderSyntax};
use crate::ir::{Attr, Ir, Name, Op, Type, Value};
use crate::problem::{Fallible, Span};
pub use dump::parse_dump;
use scope::{BlockScope, ValueScope};

#[derive(Clone, Copy, Default)]
pub struct ParseOptions {
    /// As `--allow-unregistered-dialect`.
    pub allows_unregistered: bool,
    /// Keeps ops of unknown dialects in custom syntax as text, and puts a fragment in a function.
    pub is_lenient: bool,
    /// Reads the syntax of earlier releases, as a lenient parser does anyway.
    pub reads_older: bool,
    /// Reads generic syntax without Crease's definitions, so that it prints as it came, whichever release wrote it. Every
    /// op but the module is unregistered then.
    pub ignores_definitions: bool,
}

/// A parsed file.
pub struct Module {
    pub ir: Ir,
    pub resources: Resources,
    /// Each place where the input uses a value, if the parser was asked to keep them.
    pub mentions: Vec<(Span, Value)>,
    /// The function that the parser made for a fragment.
    pub wrapper: Option<Op>,
    /// Where the syntax of an earlier release first stands.
    pub older: Option<(Span, &'static OlderSyntax)>,
}

/// `%name` or `%name#2`, before its type is known.
#[derive(Clone, Copy, Debug)]
pub struct Operand {
    pub name: Span,
    pub number: u32,
}

/// An argument of a region that is yet to be parsed.
#[derive(Clone, Copy)]
pub struct Argument {
    pub name: Span,
    pub ty: Type,
    /// A dictionary.
    pub attrs: Option<Attr>,
    pub location: Option<TrailingLocation>,
}

impl Argument {
    pub fn new(name: Span, ty: Type) -> Argument {
        Argument { name, ty, attrs: None, location: None }
    }
}

/// What a trailing location belongs to. Locations are set last, because their aliases may be defined after the module.
enum Located {
    Op(Op),
    Argument(Value),
}

pub struct OpParser<'a> {
    attr_parser: AttrParser<'a>,
    pub ir: Ir,
    options: ParseOptions,
    values: ValueScope<'a>,
    blocks: Vec<BlockScope<'a>>,
    default_dialect: &'static str,
    /// The name of the op being parsed.
    op_span: Span,
    locations: Vec<(Located, TrailingLocation)>,
    mentions: Vec<(Span, Value)>,
    unresolved_uses: Vec<verbatim::UnresolvedUse>,
    /// The names, as the input spells them, of ops that are to be treated as unknown ones.
    kept_as_text: Vec<Name>,
}

impl<'a> Deref for OpParser<'a> {
    type Target = AttrParser<'a>;

    fn deref(&self) -> &AttrParser<'a> {
        &self.attr_parser
    }
}

impl DerefMut for OpParser<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.attr_parser
    }
}

/// Parses one part of the input. It stops at the first error.
pub fn parse(source: &str, part: Span, options: ParseOptions) -> Fallible<Module> {
    let mut parser = OpParser::new(source, part, options);
    let wrapper = parser.file().map_err(|problem| problem.or_at(parser.op_span))?;
    Ok(parser.into_module(wrapper))
}

impl<'a> OpParser<'a> {
    fn new(source: &'a str, part: Span, options: ParseOptions) -> OpParser<'a> {
        let mut parser = OpParser {
            ir: Ir::default(),
            attr_parser: AttrParser::new(source, part, options.allows_unregistered),
            options,
            values: ValueScope::default(),
            blocks: vec![BlockScope::default()],
            default_dialect: MODULE.default_dialect,
            op_span: Span { start: part.start, end: part.start },
            locations: Vec::new(),
            mentions: Vec::new(),
            unresolved_uses: Vec::new(),
            kept_as_text: Vec::new(),
        };
        parser.ir.reserve_for(memchr::memchr_iter(b'\n', parser.slice(part).as_bytes()).count());
        if options.is_lenient {
            parser.opaque_spellings = Some(Default::default());
        }
        parser.reads_older = options.is_lenient || options.reads_older;
        parser.ignores_definitions = options.ignores_definitions;
        parser.is_dump = options.ignores_definitions;
        parser
    }

    fn into_module(mut self, wrapper: Option<Op>) -> Module {
        self.ir.blobs.extend(self.attr_parser.resources.named_blobs());
        let OpParser { ir, attr_parser, mentions, .. } = self;
        Module { ir, resources: attr_parser.resources, mentions, wrapper, older: attr_parser.older }
    }

    /// Parses the whole input, and gives the function that it made if the input is a fragment.
    fn file(&mut self) -> Fallible<Option<Op>> {
        let start = self.op_span;
        let block = self.ir.new_block();
        while self.kind() != TokenKind::End {
            if !self.top_level_definition()? {
                self.op(block)?;
            }
        }
        self.resolve_late_uses(0);
        let wrapper = if self.options.is_lenient { self.wrap_fragment(block)? } else { None };
        self.values.check_all_defined(&self.attr_parser)?;
        self.leave_block_scope()?;
        for (target, location) in std::mem::take(&mut self.locations) {
            let location = self.resolve_location(location)?;
            match target {
                Located::Op(op) => self.ir.set_location(op, Some(location)),
                Located::Argument(arg) => self.ir.set_argument_location(arg, Some(location)),
            }
        }
        // MLIR puts the top-level ops in a new module, unless they are exactly one module.
        if let Some(module) = self.ir.first_op(block)
            && self.ir.has_one_op(block)
            && self.ir.is(module, &MODULE)
        {
            self.ir.remove_op(module);
            self.ir.root = module;
        } else {
            let mut module = MODULE.draft();
            module.fill_in_regions(&mut self.ir);
            self.ir.place_block(block, module.regions[0], None);
            self.ir.root = self.ir.create(module, start);
        }
        Ok(wrapper)
    }
}
