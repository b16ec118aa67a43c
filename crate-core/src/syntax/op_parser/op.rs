//! One op, in generic or custom syntax.

use smallvec::SmallVec;

use super::{Located, OpParser};
use crate::define::{AttrDef, OpDef, Syntax, UNREGISTERED};
use crate::ir::{Block, Draft, Name, Op, PROPERTIES, SEGMENT_SIZES};
use crate::problem::{Fallible, Problem, Span, counted, problem, require, suggestion};
use crate::registry;
use crate::syntax::{Format, TokenKind};

/// The names before `=`, each with how many results it stands for.
type ResultNames = SmallVec<[(Span, u32); 2]>;

impl OpParser<'_> {
    pub(super) fn op(&mut self, block: Block) -> Fallible {
        let names = self.result_names()?;
        let span = self.span();
        let outer = std::mem::replace(&mut self.op_span, span);
        let (mut location, mut loose) = Default::default();
        let (mut draft, may_infer) = match (self.kind(), self.verbatim_name()) {
            (_, Some(name)) => {
                let verbatim = self.verbatim_op(name, names.iter().map(|name| u64::from(name.1)).sum())?;
                location = verbatim.location;
                loose = verbatim.loose;
                (verbatim.draft, false)
            }
            (TokenKind::Word, _) => {
                let dialect = self.default_dialect;
                let draft = self.custom_op().or_else(|problem| self.older_op(problem))?;
                self.default_dialect = dialect;
                (draft, true)
            }
            (TokenKind::Str, _) => (self.generic_op()?, false),
            _ => return Err(self.missing("an op")),
        };
        self.complete_older(&mut draft);
        let op = self.ir.create(draft, span);
        self.ir.place_op(op, self.ir.end_of(block));
        if may_infer {
            self.ir.complete_results(op)?;
        }
        self.keep_loose(op, loose);
        if let Some(location) = self.trailing_location()?.or(location) {
            self.locations.push((Located::Op(op), location));
        }
        self.op_span = outer;
        self.name_results(op, &names)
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
                let number = digits.parse().ok().filter(|&count| count > 0);
                count =
                    number.ok_or_else(|| problem!("result-count", "a name stands for 1 or more results").at(name))?;
            }
            names.push((name, count));
            if !self.eat(",") {
                return self.expect("=").map(|()| names);
            }
        }
    }

    fn name_results(&mut self, op: Op, names: &ResultNames) -> Fallible {
        let Some(&(first, _)) = names.first() else { return Ok(()) };
        let named = names.iter().map(|name| u64::from(name.1)).sum::<u64>();
        let results = self.ir.result_count(op);
        if named != results as u64 {
            let name = self.ir.name(op);
            let has = counted(results, "result");
            return Err(problem!("result-count", "'{name}' has {has}, but {named} would be named").at(first));
        }
        let mut next = 0;
        for &(name, count) in names {
            for number in 0..count {
                self.define(name, number, self.ir.result_at(op, next))?;
                next += 1;
            }
        }
        Ok(())
    }

    pub(super) fn custom_def(&self, name: &str) -> Option<&'static OpDef> {
        if let Some(def) = registry::op(name) {
            return Some(def);
        }
        let within = |dialect: &str| registry::op(&[dialect, ".", name].concat()).filter(|_| !name.contains('.'));
        // A fragment may end in `return`.
        let may_be_fragment = self.options.is_lenient && self.depth == 0;
        let in_function = || within(registry::FUNCTION.default_dialect).filter(|&def| def != registry::FUNCTION);
        within(self.default_dialect).or_else(|| in_function().filter(|_| may_be_fragment))
    }

    fn custom_op(&mut self) -> Fallible<Draft> {
        let name = self.advance();
        let def = self.custom_def(name).ok_or_else(|| unknown_op(name))?;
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

    fn generic_name(&mut self) -> Fallible<Draft> {
        let name = String::from_utf8_lossy(&self.string()?).into_owned();
        self.draft_named(&name)
    }

    /// A draft of the op with that full name, which may be unregistered if such ops are allowed.
    pub fn draft_named(&self, name: &str) -> Fallible<Draft> {
        require!(!name.is_empty() && !name.contains('\0'), "op-name", "an op's name cannot be empty or hold a null");
        if let Some(def) = registry::op(name) {
            return Ok(def.draft());
        }
        if name
            .split_once('.')
            .and_then(|parts| registry::dialect(parts.0))
            .is_some_and(|dialect| !dialect.allows_unknown_ops)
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

    fn generic_op(&mut self) -> Fallible<Draft> {
        let mut draft = self.generic_name()?;
        self.expect("(")?;
        let operands = self.operand_list()?;
        self.expect(")")?;
        if self.eat("[") {
            draft.successors = self.separated(Self::successor)?;
            self.expect("]")?;
        }
        if self.eat("<") {
            self.properties(&mut draft)?;
        }
        if self.eat("(") {
            draft.regions = self.separated(|p| p.region(&[]))?;
            self.expect(")")?;
        }
        let properties = draft.attrs.len();
        self.attr_dict(&mut draft)?;
        self.expect(":")?;
        let at = self.span();
        let signature = self.function_type()?;
        draft.operands = self.resolve_each(&operands, signature.inputs()).map_err(|problem| problem.or_at(at))?;
        check_attrs(&draft, properties)?;
        Ok(draft.results(signature.results()))
    }

    fn properties(&mut self, draft: &mut Draft) -> Fallible {
        let properties = self.attr()?;
        self.expect(">")?;
        if draft.def == &UNREGISTERED {
            draft.set_attr(PROPERTIES, properties);
            return Ok(());
        }
        let has_any = !draft.def.attrs.is_empty() || draft.def.has_segment_sizes();
        require!(has_any, "properties", "'{}' has no properties, so it takes no <{{…}}>", draft.name);
        require!(properties.is_dict(), "properties", "properties must be a dictionary, but these are {properties}");
        for &(name, value) in properties.entries() {
            let name = if *name == *"operand_segment_sizes" { SEGMENT_SIZES } else { name.as_str() };
            // MLIR drops the properties that an op does not have.
            if draft.def.is_inherent(name) {
                let convert = draft.def.attr_named(name).and_then(|attr| attr.native);
                draft.set_attr(name, convert.map_or(value, |convert| convert(value)));
            }
        }
        Ok(())
    }
}

/// The faults in attributes that MLIR finds while parsing, ahead of all that its verifier finds. Of the first
/// `properties`, which came from `<{…}>`, it checks only the kind.
fn check_attrs(draft: &Draft, properties: usize) -> Fallible {
    for (index, &(name, value)) in draft.attrs.iter().enumerate() {
        if let Some(sizes) = value.as_ints().filter(|_| *name == *SEGMENT_SIZES && index < properties) {
            let needed = draft.def.operands.len();
            let given = sizes.len();
            require!(needed == given, "segments", "'{SEGMENT_SIZES}' needs {needed} sizes, but has {given}");
        }
        let is_due = |attr: &&AttrDef| index >= properties || (attr.native.is_none() && !attr.rule.is_of_kind(value));
        draft.def.attr_named(&name).filter(is_due).map_or(Ok(()), |attr| attr.check(&draft.name, value))?;
    }
    Ok(())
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
        None => match names.find(|full| full.split_once('.').is_some_and(|parts| parts.1 == name)) {
            Some(full) => problem!("unknown-op", "here '{name}' needs its dialect's prefix, as in '{full}'"),
            None => problem!("unknown-op", "'{name}' is not an op"),
        },
    }
}
