//! Reading `pdl.pattern` ops in their custom syntax, as mlir-pdll prints them.

use rustc_hash::FxHashMap;

use super::item::Item;
use super::program::{Form, Kind, OpForm, Pick, Program, Section, TYPES, VALUES, Var};
use super::{Parsed, benefit, builtins, included};
use crate::ir::{Attr, Name};
use crate::problem::{Fallible, problem, require};
use crate::syntax::{AttrParser, TokenKind};

/// Whether the text ahead is MLIR, and so not PDLL.
pub fn is_next(p: &AttrParser) -> bool {
    let starts_alias = matches!(p.kind(), TokenKind::Hash | TokenKind::Bang) && !p.at("#include");
    starts_alias
        || ["module", "builtin.module", "pdl.pattern", "\"builtin.module\"", "\"pdl.pattern\""].contains(&p.spelling())
}

pub fn read(mut r: AttrParser<'_>) -> Fallible<Vec<Parsed<'_>>> {
    let mut patterns = Vec::new();
    let mut open_modules = 0;
    while r.kind() != TokenKind::End || open_modules > 0 {
        let span = r.span();
        if r.eat("module") || r.eat("builtin.module") {
            r.take(TokenKind::Symbol);
            r.expect("{")?;
            open_modules += 1;
        } else if open_modules > 0 && r.eat("}") {
            open_modules -= 1;
        } else if r.eat("pdl.pattern") {
            let name = r.take(TokenKind::Symbol).map(|name| name[1..].trim_matches('"'));
            [":", "benefit", "("].into_iter().try_for_each(|token| r.expect(token))?;
            let benefit = benefit(&mut r)?;
            r.expect(")")?;
            let body = Body { program: Program::default(), names: FxHashMap::default(), section: Section::Match };
            patterns.push(Parsed { span, name, benefit, program: body.read(&mut r)? });
        } else if r.kind() == TokenKind::Str {
            let advice = "Crease reads pdl ops in their custom syntax; 'mlir-opt FILE' prints these in it";
            return Err(problem!("syntax", "{advice}").at(span));
        } else if !r.top_level_definition()? {
            return Err(r.unexpected("'pdl.pattern'"));
        }
        r.trailing_location()?;
    }
    Ok(patterns)
}

struct Body<'a> {
    program: Program,
    names: FxHashMap<&'a str, Var>,
    section: Section,
}

fn name(p: &mut AttrParser) -> Fallible<Name> {
    Ok(Name::new(&String::from_utf8_lossy(&p.string()?)))
}

/// Skips the types after `sign`, which mostly say nothing new. Gives the first one's spelling.
fn skip_types(p: &mut AttrParser, sign: &str) -> Fallible<String> {
    Ok(if p.eat(sign) { p.separated(AttrParser::ty)?[0].to_string() } else { String::new() })
}

fn index(p: &mut AttrParser) -> Fallible<usize> {
    Ok(p.integer()?.clamp(0, i32::MAX.into()) as usize)
}

impl<'a> Body<'a> {
    fn read(mut self, p: &mut AttrParser<'a>) -> Fallible<Program> {
        p.expect("{")?;
        while !p.eat("rewrite") && !p.eat("pdl.rewrite") {
            self.statement(p)?;
        }
        // A rewrite that names no root is for the last op of the match.
        let last_op = self.program.nodes.iter().rposition(|node| node.kind == Kind::Op);
        self.program.root = match last_op {
            Some(last) if p.kind() != TokenKind::Percent => last,
            _ => self.var(p, &[Kind::Op])?,
        };
        if p.at("with") {
            return Err(problem!("native", "this rewrite is native C++, which Crease cannot run").at(p.span()));
        }
        self.program.rewrite_start = self.program.nodes.len();
        self.section = Section::Rewrite;
        p.expect("{")?;
        while !p.eat("}") {
            self.statement(p)?;
        }
        p.trailing_location()?;
        p.expect("}")?;
        self.program.finish()
    }

    fn var(&self, p: &mut AttrParser, kinds: &[Kind]) -> Fallible<Var> {
        let span = p.span();
        let name = p.take(TokenKind::Percent).ok_or_else(|| p.unexpected("a value such as '%0'"))?;
        let var = self.names.get(name).ok_or_else(|| problem!("undefined", "'{name}' is not defined").at(span))?;
        self.program.check(*var, kinds, span)
    }

    /// `%a, %b : !pdl.value, !pdl.value`, or nothing.
    fn vars(&self, p: &mut AttrParser, kinds: &[Kind]) -> Fallible<Vec<Var>> {
        let vars = if p.kind() == TokenKind::Percent { p.separated(|p| self.var(p, kinds))? } else { Vec::new() };
        skip_types(p, ":")?;
        Ok(vars)
    }

    fn bracketed(&self, p: &mut AttrParser, kinds: &[Kind]) -> Fallible<Vec<Var>> {
        if !p.eat("(") {
            return Ok(Vec::new());
        }
        let vars = self.vars(p, kinds)?;
        p.expect(")")?;
        Ok(vars)
    }

    fn statement(&mut self, p: &mut AttrParser<'a>) -> Fallible {
        let result = p.take(TokenKind::Percent);
        if result.is_some() {
            p.expect("=")?;
        }
        let start = p.span();
        let var = self.op(p).map_err(|problem| problem.or_at(start))?;
        if let Some(name) = result {
            self.names.insert(name, var);
        }
        p.trailing_location().map(drop)
    }

    fn op(&mut self, p: &mut AttrParser) -> Fallible<Var> {
        let start = p.span();
        let unknown = p.unexpected("an op of the pdl dialect");
        let word = p.advance().trim_start_matches("pdl.");
        require!(
            self.section == Section::Rewrite || !["replace", "erase", "range"].contains(&word),
            "syntax",
            "'{word}' belongs in a rewrite"
        );
        let (form, kind) = match word {
            "operand" => (self.any(p, Kind::Type)?, Kind::Value),
            "operands" => (self.any(p, Kind::TypeRange)?, Kind::ValueRange),
            "attribute" => {
                let any = self.any(p, Kind::Type)?;
                let form = if p.eat("=") { Form::Literal(Item::Attr(p.attr()?)) } else { any };
                (form, Kind::Attr)
            }
            "type" if p.eat(":") => (Form::Literal(Item::of_type(p.ty()?)), Kind::Type),
            "types" if p.eat(":") => {
                (Form::Literal(Item::Types(p.delimited("[]", AttrParser::ty)?.into())), Kind::TypeRange)
            }
            "type" => (Form::Any(None), Kind::Type),
            "types" => (Form::Any(None), Kind::TypeRange),
            "result" | "results" => {
                let pick = match word {
                    "result" => Pick::One(index(p)?),
                    _ if p.at("of") => Pick::All,
                    _ => Pick::Group(index(p)?),
                };
                p.expect("of")?;
                let op = self.var(p, &[Kind::Op])?;
                let is_one = word == "result" || skip_types(p, "->")? == "!pdl.value";
                (Form::Results(op, pick), if is_one { Kind::Value } else { Kind::ValueRange })
            }
            "range" => {
                let parts = self.vars(p, &[VALUES, TYPES].concat())?;
                let of_types = match parts.first() {
                    Some(&first) => TYPES.contains(&self.program.kind(first)),
                    None => p.slice(p.span_from(start)).contains("<type>"),
                };
                (Form::Range(parts), if of_types { Kind::TypeRange } else { Kind::ValueRange })
            }
            "erase" => (Form::Erase(self.var(p, &[Kind::Op])?), Kind::Op),
            "replace" => {
                let op = self.var(p, &[Kind::Op])?;
                p.expect("with")?;
                let with = if p.at("(") { self.bracketed(p, VALUES)? } else { vec![self.var(p, &[Kind::Op])?] };
                (Form::Replace(op, with), Kind::Op)
            }
            "operation" => {
                let form = self.operation(p)?;
                return self.program.add_op(form, self.section, p.span_from(start));
            }
            "apply_native_constraint" | "apply_native_rewrite" => {
                let name = name(p)?;
                let name_span = p.span_from(start);
                let args = self.bracketed(p, &Kind::ALL)?;
                skip_types(p, ":")?;
                let attrs = if p.at("{") { Attr::dict(p.dictionary()?) } else { Attr::unit() };
                let span = p.span_from(start);
                let call = match included::named(&name) {
                    Some(constraint) => self.program.add_check(constraint, &args, self.section, span)?,
                    None => {
                        let builtin = builtins::for_native(&name).map_err(|problem| problem.at(name_span))?;
                        self.program.add_call(builtin, args, span)?
                    }
                };
                if attrs.get("isNegated").and_then(Attr::as_bool) == Some(true) {
                    self.program.negate(span)?;
                }
                return Ok(call);
            }
            _ => return Err(unknown),
        };
        self.program.add(form, kind, p.span_from(start))
    }

    /// Anything of its kind, which `: %type` may hold to a type.
    fn any(&self, p: &mut AttrParser, type_kind: Kind) -> Fallible<Form> {
        let ty = if p.eat(":") { Some(self.var(p, &[type_kind])?) } else { None };
        Ok(Form::Any(ty))
    }

    fn operation(&self, p: &mut AttrParser) -> Fallible<OpForm> {
        let op_name = if p.kind() == TokenKind::Str { Some(name(p)?) } else { None };
        let mut form = OpForm { name: op_name, operands: self.bracketed(p, VALUES)?, ..OpForm::default() };
        if p.at("{") {
            form.attrs = p.delimited("{}", |p| {
                let name = name(p)?;
                p.expect("=")?;
                Ok((name, self.var(p, &[Kind::Attr])?))
            })?;
        }
        if p.eat("->") {
            form.types = self.bracketed(p, TYPES)?;
        }
        Ok(form)
    }
}
