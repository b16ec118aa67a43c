//! Constraints on variables, as in `x: [Value<type>, HasOneUse]`.

use super::definitions::{Callee, Placement};
use super::{Context, Expr, Parser, Term};
use crate::ir::Name;
use crate::passes::user_rules::program::{Form, Kind, OpForm, Program, Section, Var};
use crate::problem::{Fallible, Span, problem};

#[derive(Clone, Copy)]
pub enum Constraint<'a> {
    Core(Core),
    Call(Callee<'a>),
}

/// One of the constraints that the language itself has: `Value<type>`, `Op<name>` and the like.
#[derive(Clone, Copy)]
pub struct Core {
    kind: Kind,
    ty: Option<Var>,
    op_name: Option<Name>,
}

impl Core {
    pub fn of(kind: Kind) -> Core {
        Core { kind, ty: None, op_name: None }
    }

    /// What a variable is, apart from its type.
    pub fn like(program: &Program, var: Var) -> Core {
        Core { op_name: program.op_name(var), ..Core::of(program.kind(var)) }
    }

    /// Adds what the other asks, if that is of the same kind.
    fn refined(self, other: Core) -> Core {
        if other.kind != self.kind {
            return self;
        }
        Core { ty: self.ty.or(other.ty), op_name: self.op_name.or(other.op_name), ..self }
    }
}

impl Constraint<'_> {
    fn core(&self) -> Option<Core> {
        if let Constraint::Core(core) = *self { Some(core) } else { None }
    }

    /// What a variable is if nothing else is said of it.
    fn implied(&self) -> Option<Core> {
        match *self {
            Constraint::Core(core) => Some(core),
            Constraint::Call(callee) => callee.implied(),
        }
    }

    pub fn names_an_op(&self) -> bool {
        self.implied().is_some_and(|core| core.op_name.is_some())
    }
}

impl<'a> Parser<'a> {
    pub(super) fn constraints(&mut self) -> Fallible<Vec<Constraint<'a>>> {
        if self.r.at("[") { self.list("[]", Self::constraint) } else { Ok(vec![self.constraint()?]) }
    }

    fn constraint(&mut self) -> Fallible<Constraint<'a>> {
        let Some(kind) = Kind::ALL.into_iter().find(|kind| self.r.eat(kind.name())) else {
            return self.called_constraint().map(Constraint::Call);
        };
        let mut core = Core::of(kind);
        match kind {
            Kind::Op if self.r.at("<") => core.op_name = self.op_name()?,
            Kind::Attr | Kind::Value | Kind::ValueRange if self.r.eat("<") => {
                core.ty = Some(self.expr_as(if kind.is_range() { Kind::TypeRange } else { Kind::Type })?);
                self.expect(">")?;
            }
            _ => {}
        }
        Ok(Constraint::Core(core))
    }

    /// A constraint that is named here, or defined here.
    fn called_constraint(&mut self) -> Fallible<Callee<'a>> {
        let span = self.r.span();
        let term = if self.r.at("Constraint") {
            Some(self.nested(&mut |p| p.definition(Placement::Inline))?)
        } else if let Ok(name) = self.name() {
            let span = self.r.span_from(span);
            let term = self.look_up(name, span)?;
            // A list of what may stand here says more than an error about this word, unless more is known of the word.
            if term.is_none() && (!self.includes.is_empty() || self.spelling_hint(name).is_some()) {
                return Err(self.undefined_callee(name).at(span));
            }
            term
        } else {
            None
        };
        match term {
            Some(Term::Callee(Callee::Refused(index))) => Err(self.refusal(index, self.r.span_from(span))),
            Some(Term::Callee(callee)) => Ok(callee),
            _ => {
                Err(problem!("syntax", "expected Value, ValueRange, Type, TypeRange, Attr, Op or a constraint")
                    .at(span))
            }
        }
    }

    /// Reads the constraints on a parameter or a result. Those of a `Rewrite` only say what it is, and are not checked.
    pub(super) fn signature_constraints(&mut self) -> Fallible<Vec<Constraint<'a>>> {
        let mut all = self.constraints()?;
        if self.context == Context::Rewrite {
            for constraint in &mut all {
                if let Constraint::Call(callee @ (Callee::Included(_) | Callee::Defined(_))) = *constraint
                    && let Some(core) = callee.implied()
                {
                    *constraint = Constraint::Core(core);
                }
            }
        }
        Ok(all)
    }

    /// Holds a value to constraints, or without one makes a variable that they describe.
    pub(super) fn constrained(
        &mut self,
        all: &[Constraint<'a>],
        value: Option<Expr<'a>>,
        start: Span,
    ) -> Fallible<Term<'a>> {
        let span = value.as_ref().map_or(self.r.span_from(start), |value| value.span);
        let core = all.iter().filter_map(Constraint::core).reduce(Core::refined);
        let callees =
            all.iter().filter_map(|one| if let Constraint::Call(callee) = *one { Some(callee) } else { None });
        let term = match (value, core) {
            (Some(value), None) => value.term,
            (Some(value), Some(core)) => Term::Var(self.held_to(core, value)?),
            (None, _) => {
                let Some(core) =
                    core.into_iter().chain(all.iter().filter_map(Constraint::implied)).reduce(Core::refined)
                else {
                    return Err(
                        problem!("kind", "say what this variable is, as in 'x: Value', or give it a value").at(span)
                    );
                };
                Term::Var(self.new_variable(core, span)?)
            }
        };
        for callee in callees {
            self.call(callee, vec![Expr { term: term.clone(), span }], span)?;
        }
        Ok(term)
    }

    fn held_to(&mut self, core: Core, value: Expr<'a>) -> Fallible<Var> {
        let span = value.span;
        if core.ty.is_some() {
            return Err(problem!("kind", "a variable that is given a value cannot ask for a type").at(span));
        }
        let var = self.convert(value, core.kind)?;
        if let Some(name) = core.op_name
            && self.program.op_name(var) != Some(name)
        {
            return Err(problem!("kind", "expected Op<{name}>").at(span));
        }
        Ok(var)
    }

    fn new_variable(&mut self, core: Core, span: Span) -> Fallible<Var> {
        if core.kind != Kind::Op {
            return self.program.add(Form::Any(core.ty), core.kind, span);
        }
        let operands = self.any_number(Kind::ValueRange, span)?;
        let types = self.any_number(Kind::TypeRange, span)?;
        let has_unread_definition = self.includes.may_define(core.op_name);
        let form = OpForm { name: core.op_name, operands, attrs: Vec::new(), types, has_unread_definition };
        self.program.add_op(form, Section::Match, span)
    }
}
