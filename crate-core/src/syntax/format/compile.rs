//! From a format string to elements.

use super::{Element, Format, Item, Part};
use crate::define::{Arity, OpDef, Spelling, Tie, Traits};

type Compiled<T> = Result<T, String>;

pub fn compile(def: &'static OpDef, text: &'static str) -> Compiled<Format> {
    let mut compiler = Compiler { def, rest: text, spelled: Vec::new(), wants_space: true, after_punctuation: false };
    let (elements, _) = compiler.sequence()?;
    if !compiler.rest.is_empty() {
        return Err(format!("cannot go on at '{}'", compiler.rest));
    }
    let mut types = compiler.spelled.iter().filter(|part| {
        matches!(part, Part::OperandType(_) | Part::ResultType(_) | Part::AllOperandTypes | Part::AllResultTypes)
    });
    let slots = || def.operands.iter().chain(def.results);
    let is_slot = |name: &&str| slots().any(|slot| slot.name == *name);
    let is_uniform = def.traits.contains(Traits::SAME_TYPE)
        && def.ties.iter().all(|tie| matches!(tie, Tie::Same(names) if names.iter().all(is_slot)))
        && slots().all(|slot| slot.arity == Arity::One)
        && !compiler.spelled.contains(&Part::AllOperands);
    let sole_type = types.next().copied().filter(|part| {
        is_uniform && types.next().is_none() && matches!(part, Part::OperandType(_) | Part::ResultType(_))
    });
    Ok(Format { elements, spelled: compiler.spelled, sole_type })
}

struct Compiler {
    def: &'static OpDef,
    rest: &'static str,
    spelled: Vec<Part>,
    wants_space: bool,
    after_punctuation: bool,
}

fn parts_of(item: &Item) -> Vec<Part> {
    match item {
        Item::Part(part) | Item::FunctionalType(part, _) => vec![*part],
        Item::Qualified(attr) | Item::Implied(attr) => vec![Part::Attr(*attr)],
        Item::Custom(_, parts) | Item::Optional { anchors: parts, .. } => parts.clone(),
        _ => Vec::new(),
    }
}

impl Compiler {
    fn eat(&mut self, prefix: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, prefix: &str) -> Compiled<()> {
        if self.eat(prefix) { Ok(()) } else { Err(format!("expected '{prefix}' at '{}'", self.rest)) }
    }

    fn take_until(&mut self, is_end: fn(char) -> bool) -> &'static str {
        let (taken, rest) = self.rest.split_at(self.rest.find(is_end).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    /// Elements up to the end of a group, and the parts that are marked as its anchor.
    fn sequence(&mut self) -> Compiled<(Vec<Element>, Vec<Part>)> {
        let mut elements = Vec::new();
        let mut anchors = Vec::new();
        loop {
            self.rest = self.rest.trim_start();
            if self.rest.is_empty() || self.rest.starts_with([')', '|']) {
                return Ok((elements, anchors));
            }
            let item = self.item()?;
            if self.eat("^") {
                anchors = parts_of(&item);
            }
            elements.push(Element { space_before: self.space_before(&item), item });
        }
    }

    fn space_before(&mut self, item: &Item) -> bool {
        let wants_space = self.wants_space;
        let after_punctuation = self.after_punctuation;
        match *item {
            Item::Literal(text) => {
                self.wants_space = !matches!(text, "<" | "(" | "{" | "[");
                self.after_punctuation = !text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
                let hugs = if after_punctuation { ">)}]," } else { "<>(){}[]," };
                return wants_space && (text.len() > 1 || !hugs.contains(text));
            }
            Item::Whitespace("\n") | Item::Implied(_) | Item::Optional { .. } | Item::Clauses(_) => {}
            Item::Whitespace(text) => (self.wants_space, self.after_punctuation) = (false, text.is_empty()),
            Item::AttrDict { .. } => self.after_punctuation = false,
            _ => {
                self.wants_space = true;
                self.after_punctuation = false;
                return wants_space || !after_punctuation;
            }
        }
        false
    }

    fn item(&mut self) -> Compiled<Item> {
        Ok(if self.eat("`") {
            let text = self.take_until(|c| c == '`');
            self.expect("`")?;
            match text {
                "" | " " => Item::Whitespace(text),
                "\\n" | "\n" => Item::Whitespace("\n"),
                _ => Item::Literal(text),
            }
        } else if self.eat("(") {
            self.optional_group()?
        } else if self.eat("attr-dict") {
            Item::AttrDict { keyword: self.eat("-with-keyword") }
        } else if self.eat("functional-type(") {
            let inputs = self.part(true)?;
            self.expect(",")?;
            let results = self.part(true)?;
            self.expect(")")?;
            Item::FunctionalType(inputs, results)
        } else if self.eat("qualified(") {
            let part = self.part(false)?;
            self.expect(")")?;
            if let Part::Attr(attr) = part { Item::Qualified(attr) } else { Item::Part(part) }
        } else if self.eat("custom<") {
            self.custom()?
        } else if self.eat("oilist") {
            self.clauses()?
        } else {
            match self.part(false)? {
                Part::Attr(attr) if matches!(self.def.attrs[attr].rule.spelling, Spelling::Unit) => Item::Implied(attr),
                part => Item::Part(part),
            }
        })
    }

    fn optional_group(&mut self) -> Compiled<Item> {
        let (then, anchors) = self.sequence()?;
        self.expect(")")?;
        let mut otherwise = Vec::new();
        if self.eat(":") {
            self.expect("(")?;
            otherwise = self.sequence()?.0;
            self.expect(")")?;
        }
        self.expect("?")?;
        if anchors.is_empty() {
            return Err("an optional group needs an anchor in its first branch".into());
        }
        Ok(Item::Optional { anchors, then, otherwise })
    }

    fn clauses(&mut self) -> Compiled<Item> {
        self.expect("(")?;
        let mut clauses = Vec::new();
        while clauses.is_empty() || self.eat("|") {
            let (elements, _) = self.sequence()?;
            clauses.push((elements.iter().flat_map(|element| parts_of(&element.item)).collect(), elements));
        }
        self.expect(")").map(|()| Item::Clauses(clauses))
    }

    fn custom(&mut self) -> Compiled<Item> {
        let name = self.take_until(|c| c == '>');
        let directive = self.def.directives.iter().find(|directive| directive.name == name);
        let directive = directive.ok_or(format!("'{name}' is not among its directives"))?;
        self.expect(">")?;
        self.expect("(")?;
        let mut parts = Vec::new();
        while !self.eat(")") {
            parts.push(if self.eat("attr-dict") { Part::AttrDict } else { self.part(false)? });
            self.eat(",");
        }
        Ok(Item::Custom(directive, parts))
    }

    fn part(&mut self, wants_type: bool) -> Compiled<Part> {
        let is_type = self.eat("type(");
        if is_type || self.eat("ref(") {
            let part = self.part(is_type)?;
            return self.expect(")").map(|()| part);
        }
        let def = self.def;
        let is_variable = self.eat("$");
        let name = self.take_until(|c| !c.is_ascii_alphanumeric() && c != '_');
        let operand = def.operands.iter().position(|slot| slot.name == name);
        let part = match (is_variable, wants_type, name) {
            (true, true, _) => {
                let result = def.results.iter().position(|slot| slot.name == name);
                operand.map(Part::OperandType).or(result.map(Part::ResultType))
            }
            (true, false, _) => operand
                .map(Part::Operand)
                .or(def.attrs.iter().position(|attr| attr.name == name).map(Part::Attr))
                .or(def.regions.iter().position(|region| region.name == name).map(Part::Region))
                .or(def.successors.iter().position(|successor| successor.0 == name).map(Part::Successor)),
            (false, true, "operands") => Some(Part::AllOperandTypes),
            (false, true, "results") => Some(Part::AllResultTypes),
            (false, false, "operands") => Some(Part::AllOperands),
            (false, false, "regions") => Some(Part::AllRegions),
            (false, false, "successors") => Some(Part::AllSuccessors),
            _ => None,
        };
        self.spelled.extend(part);
        part.ok_or(format!("'{name}' names nothing, before '{}'", self.rest))
    }
}
