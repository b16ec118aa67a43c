//! Reading a text that is to be shrunk, and printing it again in the same style.

use crate::data::Settings;
use crate::define::{Guards, Releases};
use crate::input::plan::Plan;
use crate::input::reading::Input;
use crate::input::source::Source;
use crate::ir::Ir;
use crate::problem::Span;
use crate::syntax::{self, Module, Naming, ParseOptions, PrintOptions, Resources};
use crate::verify::{UnknownOps, Verifier, has_declared_form};

pub struct Program<'a> {
    pub ir: Ir,
    resources: Resources,
    naming: Naming<'a>,
    is_generic: bool,
}

fn parse(text: &str, options: ParseOptions) -> Option<Module> {
    syntax::parse(text, Span::new(0, text.len()), ParseOptions { allows_unregistered: true, ..options }).ok()
}

fn parse_generic(text: &str) -> Option<Module> {
    parse(text, ParseOptions { ignores_definitions: true, ..ParseOptions::default() })
}

impl<'a> Program<'a> {
    fn new(module: Module, source: &'a str, is_generic: bool) -> Program<'a> {
        let naming = Naming::Stable { source, input_values: module.ir.value_capacity() };
        Program { ir: module.ir, resources: module.resources, naming, is_generic }
    }

    pub fn of_input(source: &'a Source, plan: &Plan) -> Option<Program<'a>> {
        Some(Program::new(Input::module(source, plan)?, &source.text, false))
    }

    /// A text that is all in generic syntax is read without Crease's definitions.
    pub fn read(text: &'a str) -> Option<Program<'a>> {
        if let Some(module) = parse_generic(text) {
            return Some(Program::new(module, text, true));
        }
        let source = Source::new(text);
        let module = Input::module(&source, &Plan::new(&Settings::default(), &source).ok()?)?;
        Some(Program::new(module, text, false))
    }

    pub fn in_generic_syntax(self) -> Program<'a> {
        Program { is_generic: true, ..self }
    }

    /// For a tool that reads only MLIR 22's syntax.
    pub fn print_as_reference(&self) -> String {
        let options = PrintOptions { as_reference: true, resources: Some(&self.resources), ..PrintOptions::default() };
        syntax::print(&self.ir, self.ir.root, options)
    }

    pub fn op_count(&self) -> u32 {
        self.ir.pre_order(self.ir.root).len() as u32
    }

    /// With the user's names. `None` if an op is too malformed for its custom syntax.
    pub fn print(&self) -> Option<String> {
        let ir = &self.ir;
        let ops = ir.pre_order(ir.root);
        if !ops.iter().all(|&op| has_declared_form(ir, op)) {
            return None;
        }
        let options = PrintOptions {
            generic: self.is_generic,
            // A compiler may go wrong only where there is debug information.
            debug_info: self.is_generic && ops.iter().any(|&op| ir.location(op).is_some()),
            naming: self.naming,
            resources: Some(&self.resources),
            ..PrintOptions::default()
        };
        Some(syntax::print(ir, ir.root, options))
    }
}

/// Tells the candidates that are not worth a try, because they have a fault that the first text did not.
pub struct Sieve {
    /// Whether Crease can parse the first text with its own definitions.
    uses_definitions: bool,
    /// Those that the first text is from, if it tells. A candidate may have lost the op that showed that.
    releases: Releases,
    /// The codes of the first text's faults. Another release may well accept what Crease does not.
    tolerated: Vec<&'static str>,
}

impl Sieve {
    pub fn new(text: &str) -> Sieve {
        let origin = syntax::origin_of(text, Span::new(0, text.len()));
        let releases = if origin.is_reference() { Releases::empty() } else { origin.releases() };
        let mut sieve = Sieve { uses_definitions: true, releases, tolerated: Vec::new() };
        let faults = sieve.faults(text).or_else(|| {
            sieve.uses_definitions = false;
            sieve.faults(text)
        });
        Sieve { tolerated: faults.unwrap_or_default(), ..sieve }
    }

    fn faults(&self, text: &str) -> Option<Vec<&'static str>> {
        let lenient = ParseOptions { is_lenient: true, ..ParseOptions::default() };
        let Module { mut ir, .. } = if self.uses_definitions { parse(text, lenient) } else { parse_generic(text) }?;
        let findings = Verifier::new(Guards::None, UnknownOps::Trusted).problems_in_its_release(&mut ir, self.releases);
        // A guard may switch off the checks that look through a constant.
        Some(findings.iter().filter(|found| !found.is_nonlocal).map(|found| found.problem.code).collect())
    }

    pub fn passes(&self, text: &str) -> bool {
        self.faults(text).is_some_and(|faults| faults.iter().all(|code| self.tolerated.contains(code)))
    }
}
