//! Definitions of constraints and rewrites, and calls of them.

use super::constraints::{Constraint, Core};
use super::{Context, Element, Expr, NOTHING, Parser, Scope, Term};
use crate::passes::user_rules::builtins::{self, Builtin};
use crate::passes::user_rules::included::Included;
use crate::passes::user_rules::program::{Kind, Var};
use crate::problem::{Fallible, Problem, Span, counted, problem};
use crate::syntax::TokenKind;

/// The fuel that a call costs, however short its body.
const SMALLEST_CALL: usize = 500;

/// The codes of the problems that are not the rules' fault, but Crease's lack: it runs no C++, and reads no `.td` file.
/// A definition that has one is harmless until a pattern uses it.
const NATIVE: &str = "native";
pub const UNREAD: &str = "unread-include";

#[derive(Clone, Copy)]
pub enum Callee<'a> {
    Builtin(&'static Builtin),
    Included(Included),
    Defined(Definition<'a>),
    /// A definition that Crease cannot run, with the index of the reason.
    Refused(usize),
}

#[derive(Clone, Copy)]
pub struct Definition<'a> {
    name: &'a str,
    /// From its parameters to the end of its body.
    span: Span,
    scope: Scope,
    context: Context,
    parameters: usize,
    /// What its parameter is, if it has exactly one.
    only_parameter: Option<Core>,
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
    /// What a variable is if this is its only constraint.
    pub fn implied(self) -> Option<Core> {
        match self {
            Callee::Defined(definition) => definition.only_parameter,
            Callee::Builtin(builtin) => Some(Core::of(builtin.takes[0][0])),
            Callee::Included(constraint) => Some(Core::of(constraint.kind())),
            Callee::Refused(_) => None,
        }
    }

    pub fn is_native(self) -> bool {
        !matches!(self, Callee::Defined(Definition { is_native: false, .. }))
    }
}

fn has_code(name: &str) -> Box<Problem> {
    let advice = match builtins::named(name) {
        Some(_) => "leave out the code to use Crease's built-in of that name",
        None => "write the body in PDLL, with built-ins such as HasOneUse and Add",
    };
    let subject = if name == "_" { "this".into() } else { format!("'{name}'") };
    problem!(NATIVE, "{subject} is native C++, which Crease cannot run; {advice}")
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
            only_parameter: None,
            is_native: false,
        };
        let nodes = self.program.nodes.len();
        let callee = match self.expand(&mut definition, Vec::new(), span) {
            Ok(_) => Callee::Defined(Definition { span: self.r.span_from(definition.span), ..definition }),
            Err(problem) if [NATIVE, UNREAD].contains(&problem.code) => {
                self.skip_definition(definition.span)?;
                self.refusals.push(*problem);
                Callee::Refused(self.refusals.len() - 1)
            }
            Err(problem) => return Err(problem),
        };
        self.program.nodes.truncate(nodes);
        let text = self.r.slice(self.r.span_from(definition.span));
        if placement == Placement::TopLevel && (self.r.at(";") || !text.ends_with('}')) {
            self.expect(";")?;
        } else if text.ends_with([']', '"']) {
            // In mlir-pdll, C++ has a `;` of its own even here.
            self.r.eat(";");
        }
        self.define(name, Term::Callee(callee), span)?;
        Ok(Term::Callee(callee))
    }

    /// Goes from a definition's parameters to the end of its body, by its brackets alone.
    fn skip_definition(&mut self, parameters: Span) -> Fallible {
        self.r.reset(parameters.start);
        let mut depth = 0;
        let mut is_lambda = false;
        loop {
            self.spend(1, parameters)?;
            if self.r.kind() == TokenKind::End {
                return if depth == 0 { Ok(()) } else { Err(self.unexpected("a closing bracket")) };
            }
            if depth == 0 && [";", ",", ")", "]", "}"].contains(&self.r.spelling()) {
                return Ok(());
            }
            let is_string = self.at_string();
            let token = if is_string { self.raw_string()? } else { self.r.advance() };
            match token {
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" => depth -= 1,
                "=" if depth == 0 => is_lambda = true,
                _ => {}
            }
            if depth == 0 && !is_lambda && (is_string || token == "}") {
                return Ok(());
            }
        }
    }

    /// The error for using a definition that Crease cannot run.
    pub(super) fn refusal(&self, index: usize, at: Span) -> Box<Problem> {
        Box::new(self.refusals[index].clone()).or_at(at)
    }

    fn singles(&mut self, args: Vec<Expr<'a>>) -> Fallible<Vec<Var>> {
        args.into_iter().map(|arg| self.single(arg)).collect()
    }

    pub(super) fn call(&mut self, callee: Callee<'a>, mut args: Vec<Expr<'a>>, span: Span) -> Fallible<Term<'a>> {
        let mut definition = match callee {
            Callee::Defined(definition) => definition,
            Callee::Builtin(builtin) => {
                let args = self.singles(args)?;
                let call = self.program.add_call(builtin, args, span)?;
                return Ok(builtin.gives.map_or(NOTHING, |_| Term::Var(call)));
            }
            Callee::Included(constraint) => {
                let args = self.singles(args)?;
                return self.program.add_check(constraint, &args, self.context.section(), span).map(|_| NOTHING);
            }
            Callee::Refused(index) => return Err(self.refusal(index, span)),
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
        let outer_plain_ops = self.plain_ops.len();
        let term = self.signature_and_body(definition, args, at);
        self.scope = outer_scope;
        self.context = outer_context;
        self.plain_ops.truncate(outer_plain_ops);
        term
    }

    fn signature_and_body(
        &mut self,
        definition: &mut Definition<'a>,
        args: Vec<Expr<'a>>,
        at: Span,
    ) -> Fallible<Term<'a>> {
        let mut args = args.into_iter();
        let parameters = self.list("()", |p| p.parameter(args.next()))?;
        definition.parameters = parameters.len();
        definition.only_parameter = match parameters[..] {
            [Expr { term: Term::Var(var), .. }] => Some(Core::like(&self.program, var)),
            _ => None,
        };
        let results = self.declared_results()?;
        definition.is_native = self.r.at(";");
        let name = definition.name;
        let start = self.r.span();
        if definition.is_native {
            let builtin = builtins::for_native(name)?;
            let term = self.call(Callee::Builtin(builtin), parameters, at);
            return term.and_then(|term| self.returned(&results, term, start)).map_err(|problem| match problem.code {
                "limit" => problem,
                _ => problem!(
                    NATIVE,
                    "'{name}' is native C++, and is declared otherwise than Crease's built-in of that name: {}",
                    problem.message
                ),
            });
        }
        if self.at_string() {
            return Err(has_code(name));
        }
        let term = self.body()?;
        self.returned(&results, term, self.r.span_from(start))
    }

    /// Reads `name: constraints`, and binds the name to the argument.
    fn parameter(&mut self, argument: Option<Expr<'a>>) -> Fallible<Expr<'a>> {
        let span = self.r.span();
        let name = self.name()?;
        self.expect(":")?;
        let constraints = self.signature_constraints()?;
        let term = self.constrained(&constraints, argument, span)?;
        if let Term::Var(op) = term
            && self.program.kind(op) == Kind::Op
            && !constraints.iter().any(Constraint::names_an_op)
        {
            self.plain_ops.push(op);
        }
        self.define(name, term.clone(), span)?;
        Ok(Expr { term, span })
    }

    fn declared_results(&mut self) -> Fallible<Vec<DeclaredResult<'a>>> {
        if !self.r.eat("->") {
            return Ok(Vec::new());
        }
        let result = |p: &mut Self| Ok(DeclaredResult { name: p.label(":"), constraints: p.signature_constraints()? });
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
