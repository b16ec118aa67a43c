//! Compiling a format string into elements.

use super::{Clause, DictSyntax, Element, Format, Item, Part};
use crate::define::{Arity, OpDef, Spelling, Tie, Traits};

type Compiled<T> = Result<T, String>;

pub fn compile(def: &'static OpDef, text: &'static str) -> Compiled<Format> {
    let mut compiler = Compiler { def, rest: text, spelled: Vec::new(), wants_space: true, after_punctuation: false };
    let elements = compiler.sequence()?.elements;
    if !compiler.rest.is_empty() {
        return Err(format!("cannot go on at '{}'", compiler.rest));
    }
    let sole_type = sole_type(def, &compiler.spelled);
    Ok(Format { elements, spelled: compiler.spelled, sole_type })
}

/// The one type that the format spells, if the op's definition gives every operand and result that same type.
fn sole_type(def: &OpDef, spelled: &[Part]) -> Option<Part> {
    let mut types = spelled.iter().filter(|part| {
        matches!(part, Part::OperandType(_) | Part::ResultType(_) | Part::AllOperandTypes | Part::AllResultTypes)
    });
    let slots = || def.operands.iter().chain(def.results);
    let is_slot = |name: &&str| slots().any(|slot| slot.name == *name);
    let is_uniform = def.traits.contains(Traits::SAME_TYPE)
        && def.ties.iter().all(|tie| matches!(tie, Tie::Same(names) if names.iter().all(is_slot)))
        && slots().all(|slot| slot.arity == Arity::One)
        && !spelled.contains(&Part::AllOperands);
    if !is_uniform {
        return None;
    }
    match (types.next(), types.next()) {
        (Some(&only @ (Part::OperandType(_) | Part::ResultType(_))), None) => Some(only),
        _ => None,
    }
}

struct Compiler {
    def: &'static OpDef,
    /// The text that is still to be compiled.
    rest: &'static str,
    spelled: Vec<Part>,
    /// Whether the previous element allows a space after it.
    wants_space: bool,
    after_punctuation: bool,
}

/// The elements of a whole format, of a branch of an optional group, or of a clause.
struct Sequence {
    elements: Vec<Element>,
    /// The parts of the element that is marked with `^`.
    anchors: Vec<Part>,
}

/// What a name such as `$lhs` or `operands` stands for where it is written.
#[derive(Clone, Copy)]
enum Context {
    /// The operand, attribute, region or successor itself.
    Plain,
    /// Its type, as inside `type(…)` and `functional-type(…)`.
    Type,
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
        let Some(rest) = self.rest.strip_prefix(prefix) else { return false };
        self.rest = rest;
        true
    }

    fn expect(&mut self, prefix: &str) -> Compiled<()> {
        if self.eat(prefix) { Ok(()) } else { Err(format!("expected '{prefix}' at '{}'", self.rest)) }
    }

    fn take_until(&mut self, is_end: fn(char) -> bool) -> &'static str {
        let (taken, rest) = self.rest.split_at(self.rest.find(is_end).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    /// Compiles elements up to the end of the enclosing group or clause.
    fn sequence(&mut self) -> Compiled<Sequence> {
        let mut elements = Vec::new();
        let mut anchors = Vec::new();
        loop {
            self.rest = self.rest.trim_start();
            if self.rest.is_empty() || self.rest.starts_with([')', '|']) {
                return Ok(Sequence { elements, anchors });
            }
            let item = self.item()?;
            if self.eat("^") {
                anchors = parts_of(&item);
            }
            elements.push(Element { space_before: self.space_before(&item), item });
        }
    }

    /// The spacing of the printers that `mlir-tblgen` generates. It goes by the order in the format string, so a
    /// literal in an optional group affects the element after the group even where the group is not printed.
    fn space_before(&mut self, item: &Item) -> bool {
        let wants_space = self.wants_space;
        let after_punctuation = self.after_punctuation;
        match *item {
            Item::Literal(text) => {
                self.wants_space = !matches!(text, "<" | "(" | "{" | "[");
                self.after_punctuation = !text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
                // A closing bracket or a comma never has a space before it. An opening bracket has one only after
                // punctuation: `%a[%i]`, but `, [`.
                let unspaced = if after_punctuation { ">)}]," } else { "<>(){}[]," };
                return wants_space && (text.len() > 1 || !unspaced.contains(text));
            }
            Item::Whitespace("\n") | Item::Implied(_) | Item::Optional { .. } | Item::Clauses(_) => {}
            Item::Whitespace(text) => {
                self.wants_space = false;
                self.after_punctuation = text.is_empty();
            }
            // The dictionary prints its own space, because it may be empty.
            Item::AttrDict(_) => self.after_punctuation = false,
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
            Item::AttrDict(if self.eat("-with-keyword") { DictSyntax::WithKeyword } else { DictSyntax::Bare })
        } else if self.eat("functional-type(") {
            let inputs = self.part(Context::Type)?;
            self.expect(",")?;
            let results = self.part(Context::Type)?;
            self.expect(")")?;
            Item::FunctionalType(inputs, results)
        } else if self.eat("qualified(") {
            let part = self.part(Context::Plain)?;
            self.expect(")")?;
            if let Part::Attr(attr) = part { Item::Qualified(attr) } else { Item::Part(part) }
        } else if self.eat("custom<") {
            self.custom()?
        } else if self.eat("oilist") {
            self.clauses()?
        } else {
            match self.part(Context::Plain)? {
                Part::Attr(attr) if matches!(self.def.attrs[attr].rule.spelling, Spelling::Unit) => Item::Implied(attr),
                part => Item::Part(part),
            }
        })
    }

    fn optional_group(&mut self) -> Compiled<Item> {
        let Sequence { elements: then, anchors } = self.sequence()?;
        self.expect(")")?;
        let mut otherwise = Vec::new();
        if self.eat(":") {
            self.expect("(")?;
            otherwise = self.sequence()?.elements;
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
            let elements = self.sequence()?.elements;
            let parts = elements.iter().flat_map(|element| parts_of(&element.item)).collect();
            clauses.push(Clause { parts, elements });
        }
        self.expect(")")?;
        Ok(Item::Clauses(clauses))
    }

    fn custom(&mut self) -> Compiled<Item> {
        let name = self.take_until(|c| c == '>');
        let directive = self.def.directives.iter().find(|directive| directive.name == name);
        let directive = directive.ok_or(format!("'{name}' is not among its directives"))?;
        self.expect(">")?;
        self.expect("(")?;
        let mut parts = Vec::new();
        while !self.eat(")") {
            parts.push(if self.eat("attr-dict") { Part::AttrDict } else { self.part(Context::Plain)? });
            self.eat(",");
        }
        Ok(Item::Custom(directive, parts))
    }

    fn part(&mut self, context: Context) -> Compiled<Part> {
        let is_type = self.eat("type(");
        if is_type || self.eat("ref(") {
            let part = self.part(if is_type { Context::Type } else { Context::Plain })?;
            self.expect(")")?;
            return Ok(part);
        }
        let def = self.def;
        let is_variable = self.eat("$");
        let name = self.take_until(|c| !c.is_ascii_alphanumeric() && c != '_');
        let operand = def.operands.iter().position(|slot| slot.name == name);
        let part = match (context, name) {
            (Context::Type, _) if is_variable => {
                let result = def.results.iter().position(|slot| slot.name == name);
                operand.map(Part::OperandType).or(result.map(Part::ResultType))
            }
            (Context::Plain, _) if is_variable => {
                let attr = def.attrs.iter().position(|attr| attr.name == name).map(Part::Attr);
                let region = def.regions.iter().position(|region| region.name == name).map(Part::Region);
                let successor = def.successors.iter().position(|&(slot, _)| slot == name).map(Part::Successor);
                operand.map(Part::Operand).or(attr).or(region).or(successor)
            }
            (Context::Type, "operands") => Some(Part::AllOperandTypes),
            (Context::Type, "results") => Some(Part::AllResultTypes),
            (Context::Plain, "operands") => Some(Part::AllOperands),
            (Context::Plain, "regions") => Some(Part::AllRegions),
            (Context::Plain, "successors") => Some(Part::AllSuccessors),
            _ => None,
        };
        self.spelled.extend(part);
        part.ok_or(format!("'{name}' names nothing, before '{}'", self.rest))
    }
}
