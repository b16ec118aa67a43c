//! Constraints on variables, as in `x: [Value<type>, HasOneUse]`.

use super::definitions::{Callee, Placement};
use super::{Expr, Parser, Term};
use crate::ir::Name;
use crate::passes::user_rules::program::{Form, Kind, OpForm, Section, Var};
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
    fn of(kind: Kind) -> Core {
        Core { kind, ty: None, op_name: None }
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
            self.nested(&mut |p| p.definition(Placement::Inline))
        } else {
            self.name().and_then(|name| self.look_up(name, span))
        };
        match term {
            Ok(Term::Callee(callee)) => return Ok(callee),
            Ok(_) => {}
            // A list of what may stand here says more than an error about this word, unless the word is misspelt.
            Err(problem) => {
                let word = self.r.slice(span).split('.').next().unwrap_or_default();
                let is_misspelt = problem.code == "undefined" && self.spelling_hint(word).is_some();
                if is_misspelt || problem.span != Some(span) {
                    return Err(problem);
                }
            }
        }
        Err(problem!("syntax", "expected Value, ValueRange, Type, TypeRange, Attr, Op or a constraint").at(span))
    }

    /// Holds a value to constraints, or without one makes a variable that they describe.
    pub(super) fn constrained(
        &mut self,
        all: &[Constraint<'a>],
        value: Option<Expr<'a>>,
        start: Span,
    ) -> Fallible<Term<'a>> {
        let span = value.as_ref().map_or(self.r.span_from(start), |value| value.span);
        let core = all.iter().find_map(|one| if let Constraint::Core(core) = *one { Some(core) } else { None });
        let callees =
            all.iter().filter_map(|one| if let Constraint::Call(callee) = *one { Some(callee) } else { None });
        let term = match (value, core) {
            (Some(value), None) => value.term,
            (Some(value), Some(core)) => Term::Var(self.held_to(core, value)?),
            (None, Some(core)) => Term::Var(self.new_variable(core, span)?),
            (None, None) => {
                let Some(kind) = callees.clone().find_map(Callee::implied_kind) else {
                    return Err(
                        problem!("kind", "say what this variable is, as in 'x: Value', or give it a value").at(span)
                    );
                };
                Term::Var(self.new_variable(Core::of(kind), span)?)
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
        let form = OpForm { name: core.op_name, operands, attrs: Vec::new(), types };
        self.program.add_op(form, Section::Match, span)
    }
}
