//! Reading PDLL. There is no syntax tree: each expression adds its nodes to the rule at once, and a call reads the
//! body of what it calls again.

mod constraints;
mod definitions;
mod expressions;
mod includes;
mod ops;
mod tokens;

use super::program::{Form, Kind, Program, Section, Var};
use super::{Parsed, benefit};
use crate::problem::{Fallible, Problem, Span, problem};
use crate::syntax::{AttrParser, TokenKind};
use definitions::{Callee, Placement};
use includes::Includes;

#[derive(Clone)]
enum Term<'a> {
    Var(Var),
    /// What gives nothing gives the empty tuple.
    Tuple(Vec<Element<'a>>),
    Callee(Callee<'a>),
}

/// An element of a tuple.
#[derive(Clone, Copy)]
struct Element<'a> {
    /// It is empty if the element has no name.
    name: &'a str,
    var: Var,
}

/// A term, with where it is written.
#[derive(Clone)]
struct Expr<'a> {
    term: Term<'a>,
    span: Span,
}

const NOTHING: Term = Term::Tuple(Vec::new());

#[derive(Clone, Copy, PartialEq, Eq)]
enum Context {
    Pattern,
    Constraint,
    Rewrite,
}

impl Context {
    fn section(self) -> Section {
        if self == Context::Rewrite { Section::Rewrite } else { Section::Match }
    }
}

/// The last of a chain of bindings.
type Scope = Option<usize>;

struct Binding<'a> {
    name: &'a str,
    term: Term<'a>,
    outer: Scope,
}

struct Parser<'a> {
    text: &'a str,
    r: AttrParser<'a>,
    program: Program,
    context: Context,
    bindings: Vec<Binding<'a>>,
    scope: Scope,
    includes: Includes,
    /// The ops that the calls being read take as a plain `Op`. Within those calls, mlir-pdll has no definition of them.
    plain_ops: Vec<Var>,
    /// Why each [`Callee::Refused`] cannot be called.
    refusals: Vec<Problem>,
    depth: u32,
    /// How much more work the reading may do.
    fuel: usize,
}

pub fn read<'a>(text: &'a str, r: AttrParser<'a>) -> Fallible<Vec<Parsed<'a>>> {
    let mut p = Parser {
        text,
        r,
        program: Program::default(),
        context: Context::Pattern,
        bindings: Vec::new(),
        scope: None,
        includes: Includes::default(),
        plain_ops: Vec::new(),
        refusals: Vec::new(),
        depth: 0,
        fuel: crate::limits::RULES_FUEL,
    };
    let mut patterns = Vec::new();
    while p.r.kind() != TokenKind::End {
        match p.r.spelling() {
            "#include" => p.include()?,
            "Pattern" => patterns.push(p.pattern()?),
            "Constraint" | "Rewrite" => drop(p.definition(Placement::TopLevel)?),
            _ => return Err(p.unexpected("'Pattern', 'Constraint' or 'Rewrite'")),
        }
    }
    Ok(patterns)
}

impl<'a> Parser<'a> {
    fn pattern(&mut self) -> Fallible<Parsed<'a>> {
        let span = self.r.span();
        let outer = self.scope;
        self.r.advance();
        let name = if self.r.kind() == TokenKind::Word && !self.r.at("with") { Some(self.name()?) } else { None };
        let benefit = self.metadata()?;
        let is_lambda = self.eat_arrow()?;
        if !is_lambda {
            self.expect("{")?;
        }
        self.context = Context::Pattern;
        while self.context == Context::Pattern {
            if self.r.at("}") || (is_lambda && !self.at_rewrite()) {
                return Err(self.unexpected("'replace', 'erase' or 'rewrite', which ends a pattern"));
            }
            self.statement()?;
        }
        if !is_lambda && !self.r.eat("}") {
            return Err(self
                .unexpected("'}', as a pattern ends with its rewrite ('rewrite … with { … }' makes several changes)"));
        }
        self.scope = outer;
        Ok(Parsed { span, name, benefit, program: std::mem::take(&mut self.program).finish()? })
    }

    /// Reads `with benefit(2), recursion`, if that is next, and gives the benefit.
    fn metadata(&mut self) -> Fallible<u16> {
        let mut given = 0;
        let mut has_more = self.r.eat("with");
        while has_more {
            if self.r.eat("benefit") {
                self.expect("(")?;
                given = benefit(&mut self.r)?;
                self.expect(")")?;
            } else if !self.r.eat("recursion") {
                return Err(self.unexpected("'benefit' or 'recursion'"));
            }
            has_more = self.r.eat(",");
        }
        Ok(given)
    }

    fn at_rewrite(&self) -> bool {
        ["replace", "erase", "rewrite"].contains(&self.r.spelling())
    }

    fn statement(&mut self) -> Fallible {
        if self.r.eat("let") {
            self.variable()?;
        } else if self.at_rewrite() {
            self.nested(&mut Self::rewrite)?;
        } else {
            self.expr()?;
        }
        self.expect(";")
    }

    fn variable(&mut self) -> Fallible {
        let span = self.r.span();
        let name = self.name()?;
        let constraints = if self.r.eat(":") { self.constraints()? } else { Vec::new() };
        let value = if self.r.eat("=") { Some(self.expr()?) } else { None };
        if value.is_none() && self.context == Context::Rewrite {
            return Err(self.unexpected("'=', as a variable in a rewrite needs a value"));
        }
        let term = self.constrained(&constraints, value, span)?;
        self.define(name, term, span)
    }

    /// `erase`, `replace` or `rewrite`. The first in a pattern names its root.
    fn rewrite(&mut self) -> Fallible<Term<'a>> {
        let start = self.r.span();
        let verb = self.r.advance();
        if self.context == Context::Constraint {
            return Err(problem!("context", "a Constraint only matches, so it cannot {verb}").at(start));
        }
        let op = self.expr_as(Kind::Op)?;
        if self.context == Context::Pattern {
            self.program.root = op;
            self.program.rewrite_start = self.program.nodes.len();
        }
        self.context = Context::Rewrite;
        if verb == "erase" {
            return self.program.add(Form::Erase(op), Kind::Op, self.r.span_from(start)).map(|_| NOTHING);
        }
        self.expect("with")?;
        if verb == "rewrite" {
            let outer = self.scope;
            self.expect("{")?;
            while !self.r.eat("}") {
                self.statement()?;
            }
            self.scope = outer;
            return Ok(NOTHING);
        }
        let mut with = Vec::new();
        let values = if self.r.at("(") { self.list("()", Self::expr)? } else { vec![self.expr()?] };
        for value in values {
            with.push(match value.term {
                Term::Var(new) if self.program.kind(new) == Kind::Op => new,
                _ => self.convert(value, Kind::ValueRange)?,
            });
        }
        self.program.add(Form::Replace(op, with), Kind::Op, self.r.span_from(start)).map(|_| NOTHING)
    }
}
