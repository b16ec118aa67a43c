//! Parsing ops, regions and values, as MLIR's `OpAsmParser` does. A dialect's custom syntax is written against
//! [`OpParser`].
//!
//! It builds an [`Ir`] and keeps the names of values and blocks. Tokens, types and attributes need neither, and are
//! left to the [`AttrParser`] that it wraps. `op_printer` is the way back.

mod clauses;
mod dump;
mod extent;
mod fragment;
mod generic;
mod older;
mod op;
mod other_release;
mod parts;
mod region;
mod scope;
mod tolerated;
mod upgrade;
mod verbatim;

use std::ops::{Deref, DerefMut};

use super::attr_parser::TrailingLocation;
use super::releases::Origin;
use super::{AttrParser, Resources, TokenKind};
use crate::define::{MODULE, OlderSyntax, Releases};
use crate::ir::{Attr, Ir, Name, Op, Type, Value};
use crate::problem::{Fallible, Problem, Span, problem};
pub use dump::parse_dump;
use scope::{BlockScope, ValueScope};
pub use tolerated::Tolerated;

#[derive(Clone, Copy, Default)]
pub struct ParseOptions {
    /// As `--allow-unregistered-dialect`.
    pub allows_unregistered: bool,
    /// Keeps ops of unknown dialects in custom syntax as text, and puts a fragment in a function.
    pub is_lenient: bool,
    /// Reads the syntax of other releases, as a lenient parser does anyway, but the IR then prints as MLIR 22's.
    pub upgrades: bool,
    /// Older releases that are known not to have written the text.
    pub ruled_out: Option<Releases>,
    /// Whether the text is known to be newer than MLIR 22.
    pub is_newer: bool,
    /// The older releases of which one is known to have written the text.
    pub written_by: Option<Releases>,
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
    /// Where the syntax of a release before MLIR 19 first stands.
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
    op_state: op::OpState,
    locations: Vec<(Located, TrailingLocation)>,
    mentions: Vec<(Span, Value)>,
    unresolved_uses: Vec<verbatim::UnresolvedUse>,
    /// The names, as the input spells them, of ops that are to be treated as unknown ones.
    kept_as_text: Vec<Name>,
    /// Each with the name of its op.
    tolerated: Vec<(Span, Tolerated)>,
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
    parse_as_its_release(options, &|options| OpParser::new(source, part, options)).map_err(|failure| failure.problem)
}

/// What a text shows of its release, up to any error.
pub fn origin_of(source: &str, part: Span) -> Origin {
    let options = ParseOptions { allows_unregistered: true, is_lenient: true, ..ParseOptions::default() };
    match parse_as_its_release(options, &|options| OpParser::new(source, part, options)) {
        Ok(module) => module.ir.origin,
        Err(failure) => *failure.origin,
    }
}

struct Failure {
    origin: Box<Origin>,
    problem: Box<Problem>,
    /// The name of the op that was being parsed.
    op_span: Span,
    /// Whether it may come of a name that is newer than MLIR 22.
    met_unknown_word: bool,
}

/// How an op is read can depend on a sign of the release that comes after it. The text is then parsed again.
fn parse_as_its_release<'a>(
    mut options: ParseOptions,
    new_parser: &dyn Fn(ParseOptions) -> OpParser<'a>,
) -> Result<Module, Failure> {
    let module = match new_parser(options).module() {
        Err(failure) if failure.met_unknown_word && options.is_lenient && !options.is_newer => {
            let mut parser = new_parser(ParseOptions { is_newer: true, ..options });
            let wrapper = parser.file();
            if !parser.origin.releases().is_newer() {
                return Err(failure);
            }
            return parser.finish(wrapper);
        }
        other => other?,
    };
    let origin = &module.ir.origin;
    if origin.has_ambiguous_ops && options.written_by.is_none() && Releases::UNTIL_21.contains(origin.releases()) {
        return parse_as_its_release(ParseOptions { written_by: Some(origin.releases()), ..options }, new_parser);
    }
    let ruled_out = origin.ruled_out.unwrap_or(Releases::empty()) | options.ruled_out.unwrap_or(Releases::empty());
    if Some(ruled_out) == options.ruled_out || origin.signs.iter().all(|sign| !ruled_out.contains(sign.releases)) {
        return Ok(module);
    }
    options.ruled_out = Some(ruled_out);
    new_parser(options).module()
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
            op_state: op::OpState::default(),
            tolerated: Vec::new(),
            locations: Vec::new(),
            mentions: Vec::new(),
            unresolved_uses: Vec::new(),
            kept_as_text: Vec::new(),
        };
        parser.ir.reserve_for(memchr::memchr_iter(b'\n', parser.slice(part).as_bytes()).count());
        if options.is_lenient {
            parser.opaque_spellings = Some(Default::default());
        }
        parser.reads_other_releases = options.is_lenient || options.upgrades;
        parser.presumes_newer = options.is_lenient && options.is_newer;
        parser.ignores_definitions = options.ignores_definitions;
        parser.is_dump = options.ignores_definitions;
        parser
    }

    fn module(mut self) -> Result<Module, Failure> {
        let wrapper = self.file();
        self.finish(wrapper)
    }

    fn finish(mut self, wrapper: Fallible<Option<Op>>) -> Result<Module, Failure> {
        let op_span = self.op_span;
        let met_unknown_word = self.unknown_word.is_some();
        let failure = |problem: Box<Problem>, origin: &Origin| Failure {
            problem: problem.or_at(op_span),
            origin: Box::new(origin.clone()),
            op_span,
            met_unknown_word,
        };
        let wrapper = wrapper.map_err(|problem| failure(problem, &self.origin))?;
        self.judge_tolerated().map_err(|problem| failure(problem, &self.origin))?;
        self.find_foreign_entries();
        let OpParser { mut ir, attr_parser, mentions, options, .. } = self;
        ir.blobs.extend(attr_parser.resources.named_blobs());
        if options.is_lenient {
            ir.origin = attr_parser.origin;
        } else if let Some(lacking) = attr_parser.origin.unchecked.first() {
            let problem = problem!("other-release", "{}, so this cannot be upgraded", lacking.reason());
            return Err(failure(problem.at(lacking.span), &attr_parser.origin));
        }
        Ok(Module { ir, resources: attr_parser.resources, mentions, wrapper, older: attr_parser.older })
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
