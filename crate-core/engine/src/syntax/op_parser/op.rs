//! One op: the names of its results, its own name, and the choice among custom, generic and verbatim syntax.

use smallvec::SmallVec;

use super::clauses::Clauses;
use super::other_release::Parsed;
use super::upgrade::OpSyntax;
use super::{Located, OpParser};
use crate::define::{MODULE, OpDef, Syntax, UNREGISTERED};
use crate::ir::{Block, Draft, Name, Op};
use crate::problem::{Fallible, Problem, Span, counted, problem, require, suggestion};
use crate::registry;
use crate::syntax::releases::{forms_named, is_newer_op};
use crate::syntax::{Format, TokenKind};

/// `%name` or `%name:2`, before the `=`.
#[derive(Clone, Copy)]
struct ResultGroup {
    name: Span,
    count: u32,
}

type ResultNames = SmallVec<[ResultGroup; 2]>;

fn named_count(names: &ResultNames) -> u64 {
    names.iter().map(|group| u64::from(group.count)).sum()
}

/// What the parser keeps of the op that it is in.
#[derive(Clone, Copy, Default)]
pub(super) struct OpState {
    /// Set while its syntax is tried with clauses.
    pub clauses: Option<Clauses>,
    /// From then on the op cannot be parsed again.
    pub has_entered_region: bool,
    /// Whether its `attr-dict` held an inherent attribute.
    pub has_inherent_entry: bool,
    pub names_results: bool,
}

#[cfg_attr(target_pointer_width = "64", expect(clippy::large_enum_variant, reason = "it is taken apart at once"))]
enum OpText {
    /// Its text is next, and is to be kept as it is.
    Unknown(Name),
    Known(Parsed, OpSyntax),
}

impl OpParser<'_> {
    pub(super) fn op(&mut self, block: Block) -> Fallible {
        let names = self.result_names()?;
        let span = self.span();
        let outer = std::mem::replace(&mut self.op_span, span);
        let outer_state = std::mem::take(&mut self.op_state);
        self.op_state.names_results = !names.is_empty();
        self.unknown_word = None;
        let mut location = None;
        let mut unresolved = Vec::new();
        let mut alias = None;
        // Only custom syntax may leave result types to inference.
        let mut may_infer = false;
        let default_dialect = self.default_dialect;
        if self.is_spliced_module(self.token) {
            self.default_dialect = MODULE.dialect_name();
        }
        let text = self.op_text();
        self.default_dialect = default_dialect;
        let mut draft = match text? {
            OpText::Unknown(name) => {
                let verbatim = self.verbatim_op(name, named_count(&names))?;
                location = verbatim.location;
                unresolved = verbatim.unresolved;
                verbatim.draft
            }
            OpText::Known(parsed, syntax) => {
                may_infer = syntax == OpSyntax::Custom;
                let upgraded = self.upgrade(parsed, syntax, block);
                alias = upgraded.alias;
                upgraded.draft
            }
        };
        self.complete_older(&mut draft);
        let op = self.ir.create(draft, span);
        self.ir.place_op(op, self.ir.end_of(block));
        if may_infer {
            self.ir.complete_results(op)?;
        }
        self.origin.spellings.extend(alias.map(|alias| (op, alias)));
        self.keep_unresolved(op, unresolved);
        if let Some(location) = self.trailing_location()?.or(location) {
            self.locations.push((Located::Op(op), location));
        }
        self.op_span = outer;
        self.op_state = outer_state;
        self.name_results(op, &names)
    }

    fn op_text(&mut self) -> Fallible<OpText> {
        match (self.kind(), self.verbatim_name()) {
            (_, Some(name)) => Ok(OpText::Unknown(name)),
            (TokenKind::Word, _) if !self.options.ignores_definitions => {
                let start = self.checkpoint();
                let dialect = self.default_dialect;
                let parsed = self.custom_op_of_any_release();
                self.default_dialect = dialect;
                let problem = match parsed {
                    Ok(parsed) => return Ok(OpText::Known(parsed, OpSyntax::Custom)),
                    Err(problem) if self.op_state.has_entered_region => return Err(problem),
                    Err(problem) => problem,
                };
                let name = self.slice(self.op_span);
                let def = self.custom_def(name);
                let is_newer = match def {
                    None if problem.code == "unknown-op" => self.accepts_as_newer_op(name),
                    _ => self.accepts_as_newer(&problem),
                };
                if !is_newer {
                    return Err(problem);
                }
                self.rewind(start);
                Ok(OpText::Unknown(def.map_or_else(|| Name::new(name), |def| def.name.into())))
            }
            (TokenKind::Str, _) => Ok(OpText::Known(self.generic_op()?, OpSyntax::Generic)),
            _ => Err(self.missing("an op")),
        }
    }

    pub(super) fn accepts_as_newer_op(&mut self, name: &str) -> bool {
        let span = self.op_span;
        self.options.is_lenient && self.accepts_as_newer_name(span, name)
    }

    fn result_names(&mut self) -> Fallible<ResultNames> {
        let mut names = ResultNames::new();
        if self.kind() != TokenKind::Percent {
            return Ok(names);
        }
        loop {
            let name = self.value_name()?;
            let mut count = 1;
            if self.eat(":") {
                let digits = self.take(TokenKind::Int).ok_or_else(|| self.missing("the number of results"))?;
                count = match digits.parse() {
                    Ok(count @ 1..) => count,
                    _ => return Err(problem!("result-count", "a name stands for 1 or more results").at(name)),
                };
            }
            names.push(ResultGroup { name, count });
            if !self.eat(",") {
                return self.expect("=").map(|()| names);
            }
        }
    }

    fn name_results(&mut self, op: Op, names: &ResultNames) -> Fallible {
        let Some(first) = names.first() else { return Ok(()) };
        let named = named_count(names);
        let results = self.ir.result_count(op);
        if named != results as u64 {
            let name = self.ir.name(op);
            let has = counted(results, "result");
            return Err(problem!("result-count", "'{name}' has {has}, but {named} would be named").at(first.name));
        }
        let mut next = 0;
        for &ResultGroup { name, count } in names {
            for number in 0..count {
                self.define(name, number, self.ir.result_at(op, next))?;
                next += 1;
            }
        }
        Ok(())
    }

    /// The op that a name stands for in custom syntax, where the default dialect's prefix may be left out.
    pub(super) fn custom_def(&self, name: &str) -> Option<&'static OpDef> {
        if let Some(def) = registry::op(name) {
            return Some(def);
        }
        if name.contains('.') {
            return None;
        }
        let within = |dialect: &str| registry::op(&[dialect, ".", name].concat());
        if let Some(def) = within(self.default_dialect) {
            return Some(def);
        }
        // A fragment was cut out of a function, so it may end in `return`.
        let may_be_fragment = self.options.is_lenient && self.depth == 0;
        if !may_be_fragment {
            return None;
        }
        let function = registry::fragment_host().function;
        within(function.default_dialect).filter(|&def| def != function)
    }

    /// The op whose name is next, in the syntax of that definition.
    pub(super) fn custom_op(&mut self, def: Option<&'static OpDef>) -> Fallible<Draft> {
        let name = self.advance();
        let def = def.ok_or_else(|| unknown_op(name))?;
        self.default_dialect = def.default_dialect;
        let mut draft = def.draft();
        match def.syntax {
            Syntax::Format(_) => Format::of(def).parse(self, &mut draft)?,
            Syntax::Custom(parse, _) => parse(self, &mut draft)?,
            Syntax::GenericOnly => {
                return Err(problem!("generic-only", "'{name}' has no custom syntax; write \"{name}\"(…) : (…) -> …"));
            }
        }
        draft.fill_in_regions(&mut self.ir);
        Ok(draft)
    }

    /// A draft of the op with that full name, which may be unregistered if such ops are allowed.
    pub fn draft_named(&self, name: &str) -> Fallible<Draft> {
        require!(!name.is_empty() && !name.contains('\0'), "op-name", "an op's name cannot be empty or hold a null");
        if self.options.ignores_definitions && name != MODULE.name {
            return Ok(Draft { name: Name::new(name), ..UNREGISTERED.draft() });
        }
        if let Some(def) = registry::op(name) {
            return Ok(def.draft());
        }
        let is_of_other_release = || self.options.is_lenient && (is_newer_op(name) || !forms_named(name).is_empty());
        if let Some((prefix, _)) = name.split_once('.')
            && let Some(dialect) = registry::dialect(prefix)
            && (!dialect.allows_unknown_ops || is_of_other_release())
        {
            return Err(unknown_op(name));
        }
        require!(
            self.options.allows_unregistered || name.split('.').next().and_then(registry::dialect).is_some(),
            "unknown-dialect",
            "'{name}' is of a dialect that Crease does not know; --allow-unregistered-dialect accepts it unchecked"
        );
        Ok(Draft { name: Name::new(name), ..UNREGISTERED.draft() })
    }
}

fn unknown_op(name: &str) -> Box<Problem> {
    let mut names = registry::all_ops().map(|def| def.name);
    match name.split_once('.') {
        Some((dialect, _)) if registry::dialect(dialect).is_some() => {
            problem!("unknown-op", "the {dialect} dialect has no op '{name}'{}", suggestion(name, &mut names))
        }
        Some((dialect, _)) => problem!(
            "unknown-dialect",
            "Crease does not know the {dialect} dialect, so it cannot read '{name}' in custom syntax{}",
            suggestion(name, &mut names)
        ),
        None => match names.find(|full| full.split_once('.').is_some_and(|(_, short)| short == name)) {
            Some(full) => problem!("unknown-op", "here '{name}' needs its dialect's prefix, as in '{full}'"),
            None => problem!("unknown-op", "'{name}' is not an op"),
        },
    }
}
