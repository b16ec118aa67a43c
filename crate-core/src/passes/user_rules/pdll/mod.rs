//! Reading PDLL. There is no syntax tree: each expression adds its nodes to the rule at once, and a call reads the
//! body of what it calls again.

mod definitions;
mod expressions;
mod ops;
mod tokens;

use super::program::{Form, Kind, Program, Var};
use super::{Parsed, benefit};
use crate::problem::{Fallible, Span, problem};
use crate::syntax::{AttrParser, TokenKind};
use definitions::Callee;

#[derive(Clone)]
enum Term<'a> {
    Var(Var),
    /// Each element may have a name. What gives nothing gives the empty tuple.
    Tuple(Vec<(&'a str, Var)>),
    Callee(Callee<'a>),
}

type Expr<'a> = (Term<'a>, Span);

const NOTHING: Term = Term::Tuple(Vec::new());

#[derive(Clone, Copy, PartialEq, Eq)]
enum Context {
    Pattern,
    Constraint,
    Rewrite,
}

/// The last of a chain of bindings.
type Scope = Option<usize>;

struct Binding<'a> {
    name: &'a str,
    term: Term<'a>,
    outer: Scope,
}

struct OpParser<'a> {
    r: AttrParser<'a>,
    program: Program,
    context: Context,
    bindings: Vec<Binding<'a>>,
    scope: Scope,
    /// Whether the rules include op definitions, which changes what `op.0` means.
    has_definitions: bool,
    depth: u32,
    fuel: usize,
}

pub fn read(r: AttrParser<'_>) -> Fallible<Vec<Parsed<'_>>> {
    let (program, bindings, fuel) = (Program::default(), Vec::new(), crate::limits::RULES_FUEL);
    let mut p = OpParser {
        r,
        program,
        context: Context::Pattern,
        bindings,
        scope: None,
        has_definitions: false,
        depth: 0,
        fuel,
    };
    let mut patterns = Vec::new();
    while p.r.kind() != TokenKind::End {
        match p.r.spelling() {
            "#include" => p.include()?,
            "Pattern" => patterns.push(p.pattern()?),
            "Constraint" | "Rewrite" => drop(p.definition(false)?),
            _ => return Err(p.unexpected("'Pattern', 'Constraint' or 'Rewrite'")),
        }
    }
    Ok(patterns)
}

impl<'a> OpParser<'a> {
    /// Crease knows its dialects' ops without their .td files.
    fn include(&mut self) -> Fallible {
        self.r.advance();
        let span = self.r.span();
        self.has_definitions = true;
        match self.string()?.ends_with(".td") {
            true => Ok(()),
            false => Err(problem!("include", "Crease reads no other file; paste its text here").at(span)),
        }
    }

    fn pattern(&mut self) -> Fallible<Parsed<'a>> {
        let (span, outer, mut own_benefit) = (self.r.span(), self.scope, 0);
        self.r.advance();
        let name = (self.r.kind() == TokenKind::Word && !self.r.at("with")).then(|| self.name()).transpose()?;
        let mut has_more = self.r.eat("with");
        while has_more {
            if self.r.eat("benefit") {
                self.expect("(")?;
                own_benefit = benefit(&mut self.r)?;
                self.expect(")")?;
            } else if !self.r.eat("recursion") {
                return Err(self.unexpected("'benefit' or 'recursion'"));
            }
            has_more = self.r.eat(",");
        }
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
        Ok(Parsed { span, name, benefit: own_benefit, program: std::mem::take(&mut self.program).finish()? })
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
        let (span, name) = (self.r.span(), self.name()?);
        let constraints = if self.r.eat(":") { self.constraints()? } else { Vec::new() };
        let value = self.r.eat("=").then(|| self.expr()).transpose()?;
        if value.is_none() && self.context == Context::Rewrite {
            return Err(self.unexpected("'=', as a variable in a rewrite needs a value"));
        }
        let term = self.constrained(&constraints, value, span)?;
        self.define(name, term, span)
    }

    /// `erase`, `replace` or `rewrite`. The first in a pattern names its root.
    fn rewrite(&mut self) -> Fallible<Term<'a>> {
        let (start, verb) = (self.r.span(), self.r.advance());
        if self.context == Context::Constraint {
            return Err(problem!("context", "a Constraint only matches, so it cannot {verb}").at(start));
        }
        let op = self.expr().and_then(|op| self.convert(op, Kind::Op))?;
        if std::mem::replace(&mut self.context, Context::Rewrite) == Context::Pattern {
            (self.program.root, self.program.rewrite_start) = (op, self.program.nodes.len());
        }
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
        for value in if self.r.at("(") { self.list("()", Self::expr)? } else { vec![self.expr()?] } {
            with.push(match value.0 {
                Term::Var(new) if self.program.kind(new) == Kind::Op => new,
                _ => self.convert(value, Kind::ValueRange)?,
            });
        }
        self.program.add(Form::Replace(op, with), Kind::Op, self.r.span_from(start)).map(|_| NOTHING)
    }
}
