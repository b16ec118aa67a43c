//! Definitions of constraints and rewrites, and calls of them.

use super::constraints::Constraint;
use super::{Context, Element, Expr, NOTHING, Parser, Scope, Term};
use crate::passes::user_rules::builtins::{self, Builtin};
use crate::passes::user_rules::program::Kind;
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
    /// The kind of its parameter, if it has exactly one.
    only_kind: Option<Kind>,
    is_native: bool,
}

/// Where a definition stands.
#[derive(Clone, Copy, PartialEq)]
pub enum Placement {
    TopLevel,
    /// In an expression or among constraints, where it needs neither a name nor a `;`.
    Inline,
}

/// One result in a signature.
struct DeclaredResult<'a> {
    name: &'a str,
    constraints: Vec<Constraint<'a>>,
}

impl Callee<'_> {
    /// The kind that a variable has if this is its only constraint.
    pub fn implied_kind(self) -> Option<Kind> {
        match self {
            Callee::Defined(definition) => definition.only_kind,
            Callee::Builtin(builtin) => Some(builtin.takes[0][0]),
        }
    }

    pub fn is_native(self) -> bool {
        !matches!(self, Callee::Defined(Definition { is_native: false, .. }))
    }
}

impl<'a> Parser<'a> {
    /// Reads a definition once with placeholders for its arguments, to find its errors and its end.
    pub(super) fn definition(&mut self, placement: Placement) -> Fallible<Term<'a>> {
        let context = if self.r.advance() == "Rewrite" { Context::Rewrite } else { Context::Constraint };
        let span = self.r.span();
        let name = if placement == Placement::Inline && self.r.at("(") { "_" } else { self.name()? };
        let mut definition = Definition {
            name,
            span: self.r.span(),
            scope: self.scope,
            context,
            parameters: 0,
            only_kind: None,
            is_native: false,
        };
        let nodes = self.program.nodes.len();
        self.expand(&mut definition, Vec::new(), span)?;
        self.program.nodes.truncate(nodes);
        definition.span = self.r.span_from(definition.span);
        if placement == Placement::TopLevel && (self.r.at(";") || !self.r.slice(definition.span).ends_with('}')) {
            self.expect(";")?;
        }
        let term = Term::Callee(Callee::Defined(definition));
        self.define(name, term.clone(), span)?;
        Ok(term)
    }

    pub(super) fn call(&mut self, callee: Callee<'a>, mut args: Vec<Expr<'a>>, span: Span) -> Fallible<Term<'a>> {
        let mut definition = match callee {
            Callee::Defined(definition) => definition,
            Callee::Builtin(builtin) => {
                let args = args.into_iter().map(|arg| self.single(arg)).collect::<Fallible<_>>()?;
                let call = self.program.add_call(builtin, args, span)?;
                return Ok(builtin.gives.map_or(NOTHING, |_| Term::Var(call)));
            }
        };
        if definition.context.section() != self.context.section() {
            return Err(problem!("context", "a Constraint belongs in a match, and a Rewrite in a rewrite").at(span));
        }
        if args.len() != definition.parameters {
            return Err(problem!(
                "arguments",
                "'{}' takes {}",
                definition.name,
                counted(definition.parameters, "argument")
            )
            .at(span));
        }
        self.spend(definition.span.range().len().max(SMALLEST_CALL), span)?;
        let resume = self.r.span_from(Span::default()).end;
        self.r.reset(definition.span.start);
        let term = self.nested(&mut |p| p.expand(&mut definition, std::mem::take(&mut args), span));
        self.r.reset(resume);
        term
    }

    /// Reads a signature and a body. Parameters without an argument get placeholders.
    fn expand(&mut self, definition: &mut Definition<'a>, args: Vec<Expr<'a>>, at: Span) -> Fallible<Term<'a>> {
        let outer_scope = std::mem::replace(&mut self.scope, definition.scope);
        let outer_context = std::mem::replace(&mut self.context, definition.context);
        let mut args = args.into_iter();
        let parameters = self.list("()", |p| p.parameter(args.next()))?;
        definition.parameters = parameters.len();
        definition.only_kind = match parameters[..] {
            [Expr { term: Term::Var(var), .. }] => Some(self.program.kind(var)),
            _ => None,
        };
        let results = self.declared_results()?;
        definition.is_native = self.r.at(";");
        let start = self.r.span();
        let term = if definition.is_native {
            self.call(Callee::Builtin(builtins::for_native(definition.name, at)?), parameters, at)?
        } else {
            self.body()?
        };
        let term = self.returned(&results, term, self.r.span_from(start))?;
        self.scope = outer_scope;
        self.context = outer_context;
        Ok(term)
    }

    /// Reads `name: constraints`, and binds the name to the argument.
    fn parameter(&mut self, argument: Option<Expr<'a>>) -> Fallible<Expr<'a>> {
        let span = self.r.span();
        let name = self.name()?;
        self.expect(":")?;
        let constraints = self.constraints()?;
        let term = self.constrained(&constraints, argument, span)?;
        self.define(name, term.clone(), span)?;
        Ok(Expr { term, span })
    }

    fn declared_results(&mut self) -> Fallible<Vec<DeclaredResult<'a>>> {
        if !self.r.eat("->") {
            return Ok(Vec::new());
        }
        let result = |p: &mut Self| Ok(DeclaredResult { name: p.label(":"), constraints: p.constraints()? });
        if self.r.at("(") { self.list("()", result) } else { Ok(vec![result(self)?]) }
    }

    /// Holds what a body gave to the declared results, and gives a tuple their names.
    fn returned(&mut self, results: &[DeclaredResult<'a>], term: Term<'a>, span: Span) -> Fallible<Term<'a>> {
        match (results, term) {
            ([], term) => Ok(term),
            ([only], term) => self.constrained(&only.constraints, Some(Expr { term, span }), span),
            (_, Term::Tuple(elements)) if elements.len() == results.len() => {
                let mut named = Vec::new();
                for (result, element) in results.iter().zip(elements) {
                    let value = Expr { term: Term::Var(element.var), span };
                    let term = self.constrained(&result.constraints, Some(value), span)?;
                    named.push(Element { name: result.name, var: self.single(Expr { term, span })? });
                }
                Ok(Term::Tuple(named))
            }
            _ => Err(problem!("results", "this must return a tuple of {}", results.len()).at(span)),
        }
    }

    fn body(&mut self) -> Fallible<Term<'a>> {
        if self.r.at("[") || self.r.kind() == TokenKind::Str {
            let why = "Crease cannot run native C++; write the body in PDLL, with built-ins such as HasOneUse and Add";
            return Err(problem!("native", "{why}").at(self.r.span()));
        }
        if self.eat_arrow()? {
            return if self.at_rewrite() { self.rewrite() } else { Ok(self.expr()?.term) };
        }
        self.expect("{")?;
        while !self.r.eat("}") {
            if self.r.eat("return") {
                let term = self.expr()?.term;
                self.expect(";")?;
                self.expect("}")?;
                return Ok(term);
            }
            self.statement()?;
        }
        Ok(NOTHING)
    }
}
