//! Constraints on variables, and named constraints and rewrites.

use super::{Context, Expr, NOTHING, OpParser, Scope, Term};
use crate::ir::Name;
use crate::passes::user_rules::builtins;
use crate::passes::user_rules::builtins::Builtin;
use crate::passes::user_rules::program::{Form, Kind, OpForm, Var};
use crate::problem::{Fallible, Span, counted, problem};
use crate::syntax::TokenKind;

/// The fuel that a call costs, however short its body.
const SMALLEST_CALL: usize = 500;

#[derive(Clone, Copy)]
pub enum Callee<'a> {
    Builtin(&'static Builtin),
    Defined(Definition<'a>),
}

#[derive(Clone, Copy)]
pub struct Definition<'a> {
    name: &'a str,
    /// From its parameters to the end of its body.
    span: Span,
    scope: Scope,
    context: Context,
    parameters: usize,
    first_kind: Option<Kind>,
    is_native: bool,
}

#[derive(Clone, Copy)]
pub enum Constraint<'a> {
    /// `Value<type>`, `Op<name>` and the like.
    Core(Kind, Option<Var>, Option<Name>),
    Call(Callee<'a>),
}

impl Callee<'_> {
    pub fn is_native(self) -> bool {
        !matches!(self, Callee::Defined(Definition { is_native: false, .. }))
    }
}

impl<'a> OpParser<'a> {
    /// Reads a definition once on stand-ins, to find its errors and its end.
    pub(super) fn definition(&mut self, is_inline: bool) -> Fallible<Term<'a>> {
        let context = if self.r.advance() == "Rewrite" { Context::Rewrite } else { Context::Constraint };
        let span = self.r.span();
        let name = if is_inline && self.r.at("(") { "_" } else { self.name()? };
        let (scope, nodes) = (self.scope, self.program.nodes.len());
        let mut own =
            Definition { name, span: self.r.span(), scope, context, parameters: 0, first_kind: None, is_native: false };
        self.expand(&mut own, Vec::new(), span)?;
        own.span = self.r.span_from(own.span);
        self.program.nodes.truncate(nodes);
        if !is_inline && (self.r.at(";") || !self.r.slice(own.span).ends_with('}')) {
            self.expect(";")?;
        }
        let term = Term::Callee(Callee::Defined(own));
        self.define(name, term.clone(), span).map(|()| term)
    }

    pub(super) fn call(&mut self, callee: Callee<'a>, mut args: Vec<Expr<'a>>, span: Span) -> Fallible<Term<'a>> {
        let mut own = match callee {
            Callee::Defined(own) => own,
            Callee::Builtin(builtin) => {
                let args = args.into_iter().map(|arg| self.single(arg)).collect::<Fallible<_>>()?;
                let call = self.program.add_call(builtin, args, span)?;
                return Ok(builtin.gives.map_or(NOTHING, |_| Term::Var(call)));
            }
        };
        if (own.context == Context::Rewrite) != (self.context == Context::Rewrite) {
            return Err(problem!("context", "a Constraint belongs in a match, and a Rewrite in a rewrite").at(span));
        }
        if args.len() != own.parameters {
            return Err(problem!("arguments", "'{}' takes {}", own.name, counted(own.parameters, "argument")).at(span));
        }
        self.spend(own.span.range().len().max(SMALLEST_CALL), span)?;
        let resume = self.r.span_from(Span::default()).end;
        self.r.reset(own.span.start);
        let term = self.nested(&mut |p| p.expand(&mut own, std::mem::take(&mut args), span));
        self.r.reset(resume);
        term
    }

    /// Reads a signature and a body. Parameters without an argument get stand-ins.
    fn expand(&mut self, own: &mut Definition<'a>, args: Vec<Expr<'a>>, at: Span) -> Fallible<Term<'a>> {
        let (outer, mut args) = ((self.scope, self.context), args.into_iter());
        (self.scope, self.context) = (own.scope, own.context);
        let parameters = self.list("()", |p| {
            let (span, name) = (p.r.span(), p.name()?);
            let constraints = p.expect(":").and_then(|()| p.constraints())?;
            let term = p.constrained(&constraints, args.next(), span)?;
            p.define(name, term.clone(), span).map(|()| (term, span))
        })?;
        own.parameters = parameters.len();
        own.first_kind = if let [(Term::Var(var), _)] = parameters[..] { Some(self.program.kind(var)) } else { None };
        let result = |p: &mut Self| Ok((p.label(":"), p.constraints()?));
        let results = match self.r.eat("->") {
            true if self.r.at("(") => self.list("()", result)?,
            true => vec![result(self)?],
            false => Vec::new(),
        };
        own.is_native = self.r.at(";");
        let start = self.r.span();
        let term = match own.is_native {
            true => self.call(Callee::Builtin(builtins::standing_in_for(own.name, at)?), parameters, at)?,
            false => self.body()?,
        };
        let span = self.r.span_from(start);
        let term = match (&results[..], term) {
            ([], term) => term,
            ([(_, constraints)], term) => self.constrained(constraints, Some((term, span)), span)?,
            (_, Term::Tuple(elements)) if elements.len() == results.len() => {
                let mut named = Vec::new();
                for ((name, constraints), (_, var)) in results.iter().zip(elements) {
                    let term = self.constrained(constraints, Some((Term::Var(var), span)), span)?;
                    named.push((*name, self.single((term, span))?));
                }
                Term::Tuple(named)
            }
            _ => return Err(problem!("results", "this must return a tuple of {}", results.len()).at(span)),
        };
        (self.scope, self.context) = outer;
        Ok(term)
    }

    fn body(&mut self) -> Fallible<Term<'a>> {
        if self.r.at("[") || self.r.kind() == TokenKind::Str {
            let why = "Crease cannot run native C++; write the body in PDLL, with built-ins such as HasOneUse and Add";
            return Err(problem!("native", "{why}").at(self.r.span()));
        }
        if self.eat_arrow()? {
            return if self.at_rewrite() { self.rewrite() } else { Ok(self.expr()?.0) };
        }
        self.expect("{")?;
        while !self.r.eat("}") {
            if self.r.eat("return") {
                let (term, _) = self.expr()?;
                return self.expect(";").and_then(|()| self.expect("}")).map(|()| term);
            }
            self.statement()?;
        }
        Ok(NOTHING)
    }

    pub(super) fn constraints(&mut self) -> Fallible<Vec<Constraint<'a>>> {
        if self.r.at("[") { self.list("[]", Self::constraint) } else { Ok(vec![self.constraint()?]) }
    }

    fn constraint(&mut self) -> Fallible<Constraint<'a>> {
        let span = self.r.span();
        let Some(kind) = Kind::ALL.into_iter().find(|kind| self.r.eat(kind.name())) else {
            let term = match self.r.at("Constraint") {
                true => self.nested(&mut |p| p.definition(true)),
                false => self.name().and_then(|name| self.look_up(name, span)),
            };
            return match term {
                Ok(Term::Callee(callee)) => Ok(Constraint::Call(callee)),
                Err(problem) if problem.span != Some(span) || problem.message.ends_with('?') => Err(problem),
                _ => Err(problem!("syntax", "expected Value, ValueRange, Type, TypeRange, Attr, Op or a constraint")
                    .at(span)),
            };
        };
        Ok(match kind {
            Kind::Op if self.r.at("<") => Constraint::Core(kind, None, self.op_name()?),
            Kind::Attr | Kind::Value | Kind::ValueRange if self.r.eat("<") => {
                let wanted = if kind.is_range() { Kind::TypeRange } else { Kind::Type };
                let ty = self.expr().and_then(|ty| self.convert(ty, wanted))?;
                self.expect(">").map(|()| Constraint::Core(kind, Some(ty), None))?
            }
            _ => Constraint::Core(kind, None, None),
        })
    }

    /// Holds a value to constraints, or without one makes a variable that they describe.
    pub(super) fn constrained(
        &mut self,
        all: &[Constraint<'a>],
        value: Option<Expr<'a>>,
        start: Span,
    ) -> Fallible<Term<'a>> {
        let span = value.as_ref().map_or(self.r.span_from(start), |value| value.1);
        let core = all
            .iter()
            .find_map(|one| if let Constraint::Core(kind, ty, name) = *one { Some((kind, ty, name)) } else { None });
        let implied = all.iter().find_map(|one| match one {
            Constraint::Call(Callee::Defined(own)) => own.first_kind,
            Constraint::Call(Callee::Builtin(builtin)) => Some(builtin.takes[0][0]),
            Constraint::Core(..) => None,
        });
        let term = match (value, core) {
            (Some(value), None) => value.0,
            (Some(value), Some((kind, None, name))) => {
                let var = self.convert(value, kind)?;
                if let Some(name) = name.filter(|&name| self.program.op_name(var) != Some(name)) {
                    return Err(problem!("kind", "expected Op<{name}>").at(span));
                }
                Term::Var(var)
            }
            (Some(_), _) => {
                return Err(problem!("kind", "a variable that is given a value cannot ask for a type").at(span));
            }
            (None, _) => Term::Var(match core.or(implied.map(|kind| (kind, None, None))) {
                Some((Kind::Op, _, name)) => {
                    let (operands, types) =
                        (self.any_number(Kind::ValueRange, span)?, self.any_number(Kind::TypeRange, span)?);
                    self.program.add_op(OpForm { name, operands, attrs: Vec::new(), types }, false, span)?
                }
                Some((kind, ty, _)) => self.program.add(Form::Any(ty), kind, span)?,
                None => {
                    return Err(
                        problem!("kind", "say what this variable is, as in 'x: Value', or give it a value").at(span)
                    );
                }
            }),
        };
        for one in all {
            if let Constraint::Call(callee) = *one {
                self.call(callee, vec![(term.clone(), span)], span)?;
            }
        }
        Ok(term)
    }
}
