//! Reading `pdl.pattern` ops in their custom syntax, as mlir-pdll prints them.

use rustc_hash::FxHashMap;

use super::item::Item;
use super::program::{Form, Kind, OpForm, Pick, Program, TYPES, VALUES, Var};
use super::{Parsed, benefit, builtins};
use crate::ir::{Attr, Name};
use crate::problem::{Fallible, problem, require};
use crate::syntax::{Reader, TokenKind};

pub fn is_next(r: &Reader) -> bool {
    let starts_alias = matches!(r.kind(), TokenKind::Hash | TokenKind::Bang) && !r.at("#include");
    starts_alias
        || ["module", "builtin.module", "pdl.pattern", "\"builtin.module\"", "\"pdl.pattern\""].contains(&r.spelling())
}

pub fn read(mut r: Reader<'_>) -> Fallible<Vec<Parsed<'_>>> {
    let (mut patterns, mut open_modules) = (Vec::new(), 0);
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
            let body = Body { program: Program::default(), names: FxHashMap::default(), is_rewriting: false };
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
    is_rewriting: bool,
}

fn name(r: &mut Reader) -> Fallible<Name> {
    Ok(Name::new(&String::from_utf8_lossy(&r.string()?)))
}

/// The types after a list of values say nothing new.
fn skip_types(r: &mut Reader, sign: &str) -> Fallible<String> {
    Ok(if r.eat(sign) { r.separated(Reader::ty)?[0].to_string() } else { String::new() })
}

fn index(r: &mut Reader) -> Fallible<usize> {
    Ok(r.integer()?.clamp(0, i32::MAX.into()) as usize)
}

impl<'a> Body<'a> {
    fn read(mut self, r: &mut Reader<'a>) -> Fallible<Program> {
        r.expect("{")?;
        while !r.eat("rewrite") && !r.eat("pdl.rewrite") {
            self.statement(r)?;
        }
        let last_op = self.program.nodes.iter().rposition(|node| node.kind == Kind::Op);
        self.program.root = match last_op {
            Some(last) if r.kind() != TokenKind::Percent => last,
            _ => self.var(r, &[Kind::Op])?,
        };
        if r.at("with") {
            return Err(problem!("native", "this rewrite is native C++, which Crease cannot run").at(r.span()));
        }
        (self.program.rewrite_start, self.is_rewriting) = (self.program.nodes.len(), true);
        r.expect("{")?;
        while !r.eat("}") {
            self.statement(r)?;
        }
        r.trailing_location()?;
        r.expect("}")?;
        self.program.finish()
    }

    fn var(&self, r: &mut Reader, kinds: &[Kind]) -> Fallible<Var> {
        let span = r.span();
        let name = r.take(TokenKind::Percent).ok_or_else(|| r.unexpected("a value such as '%0'"))?;
        let var = self.names.get(name).ok_or_else(|| problem!("undefined", "'{name}' is not defined").at(span))?;
        self.program.check(*var, kinds, span)
    }

    /// `%a, %b : !pdl.value, !pdl.value`, or nothing.
    fn vars(&self, r: &mut Reader, kinds: &[Kind]) -> Fallible<Vec<Var>> {
        let vars = if r.kind() == TokenKind::Percent { r.separated(|r| self.var(r, kinds))? } else { Vec::new() };
        skip_types(r, ":").map(|_| vars)
    }

    fn bracketed(&self, r: &mut Reader, kinds: &[Kind]) -> Fallible<Vec<Var>> {
        if !r.eat("(") {
            return Ok(Vec::new());
        }
        let vars = self.vars(r, kinds)?;
        r.expect(")").map(|()| vars)
    }

    fn statement(&mut self, r: &mut Reader<'a>) -> Fallible {
        let result = r.take(TokenKind::Percent);
        result.map_or(Ok(()), |_| r.expect("="))?;
        let start = r.span();
        let var = self.op(r).map_err(|problem| problem.or_at(start))?;
        self.names.extend(result.map(|name| (name, var)));
        r.trailing_location().map(drop)
    }

    fn op(&mut self, r: &mut Reader) -> Fallible<Var> {
        let (start, unknown) = (r.span(), r.unexpected("an op of the pdl dialect"));
        let word = r.advance().trim_start_matches("pdl.");
        require!(
            self.is_rewriting || !["replace", "erase", "range"].contains(&word),
            "syntax",
            "'{word}' belongs in a rewrite"
        );
        let mut any = |kind, ty: Kind| Ok((Form::Any(r.eat(":").then(|| self.var(r, &[ty])).transpose()?), kind));
        let made: Fallible<_> = match word {
            "operand" => any(Kind::Value, Kind::Type),
            "operands" => any(Kind::ValueRange, Kind::TypeRange),
            "attribute" => match any(Kind::Attr, Kind::Type) {
                Ok(_) if r.eat("=") => Ok((Form::Literal(Item::Attr(r.attr()?)), Kind::Attr)),
                other => other,
            },
            "type" if r.eat(":") => Ok((Form::Literal(Item::of_type(r.ty()?)), Kind::Type)),
            "types" if r.eat(":") => {
                Ok((Form::Literal(Item::Types(r.delimited("[]", Reader::ty)?.into())), Kind::TypeRange))
            }
            "type" => Ok((Form::Any(None), Kind::Type)),
            "types" => Ok((Form::Any(None), Kind::TypeRange)),
            "result" | "results" => {
                let pick = match word {
                    "result" => Pick::One(index(r)?),
                    _ if r.at("of") => Pick::All,
                    _ => Pick::Group(index(r)?),
                };
                r.expect("of")?;
                let op = self.var(r, &[Kind::Op])?;
                let is_one = word == "result" || skip_types(r, "->")? == "!pdl.value";
                Ok((Form::Results(op, pick), if is_one { Kind::Value } else { Kind::ValueRange }))
            }
            "range" => {
                let parts = self.vars(r, &[VALUES, TYPES].concat())?;
                let of_types = match parts.first() {
                    Some(&first) => TYPES.contains(&self.program.kind(first)),
                    None => r.slice(r.span_from(start)).contains("<type>"),
                };
                Ok((Form::Range(parts), if of_types { Kind::TypeRange } else { Kind::ValueRange }))
            }
            "erase" => Ok((Form::Erase(self.var(r, &[Kind::Op])?), Kind::Op)),
            "replace" => {
                let op = self.var(r, &[Kind::Op])?;
                r.expect("with")?;
                let with = if r.at("(") { self.bracketed(r, VALUES)? } else { vec![self.var(r, &[Kind::Op])?] };
                Ok((Form::Replace(op, with), Kind::Op))
            }
            "operation" => {
                let form = self.operation(r)?;
                return self.program.add_op(form, self.is_rewriting, r.span_from(start));
            }
            "apply_native_constraint" | "apply_native_rewrite" => {
                let builtin = builtins::standing_in_for(&name(r)?, r.span_from(start))?;
                let args = self.bracketed(r, &Kind::ALL)?;
                skip_types(r, ":")?;
                let attrs = if r.at("{") { Attr::dict(r.dictionary()?) } else { Attr::unit() };
                let call = self.program.add_call(builtin, args, r.span_from(start))?;
                if attrs.get("isNegated").and_then(Attr::as_bool) == Some(true) {
                    self.program.negate(true, r.span_from(start))?;
                }
                return Ok(call);
            }
            _ => Err(unknown),
        };
        let (form, kind) = made?;
        self.program.add(form, kind, r.span_from(start))
    }

    fn operation(&self, r: &mut Reader) -> Fallible<OpForm> {
        let op_name = (r.kind() == TokenKind::Str).then(|| name(r)).transpose()?;
        let mut form = OpForm { name: op_name, operands: self.bracketed(r, VALUES)?, ..OpForm::default() };
        if r.at("{") {
            form.attrs =
                r.delimited("{}", |r| Ok((name(r)?, r.expect("=").and_then(|()| self.var(r, &[Kind::Attr]))?)))?;
        }
        if r.eat("->") {
            form.types = self.bracketed(r, TYPES)?;
        }
        Ok(form)
    }
}
