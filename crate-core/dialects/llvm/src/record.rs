//! Attributes that are a list of fields, described as data. Nearly all of the dialect's metadata is of this kind.

use crease_base::prelude::*;
use crease_engine::problem::suggestion;

use super::type_syntax::parse_unsigned;

#[derive(Clone, Copy)]
pub enum Kind {
    Bool,
    /// Of this many bits.
    Unsigned(u32),
    /// Like `Unsigned`, but an optional 0 is not the same as nothing.
    Count(u32),
    Signed,
    Case(&'static EnumDef),
    /// A DWARF constant with this prefix. It is kept by name, and not looked up.
    Dwarf(&'static str),
    /// `DW_OP_…(arguments)`
    Operation,
    /// A string that a colon may follow.
    Text,
    Attr(&'static AttrRule),
    /// May go without `#llvm.mnemonic`.
    Nested(&'static Record),
    /// One or more, with commas between them.
    List(&'static Kind),
    /// A list in these brackets.
    Enclosed(&'static str, &'static Kind),
}

pub const STRING: Kind = Kind::Attr(&STRING_ATTR);
pub const U32: Kind = Kind::Unsigned(32);
pub const U64: Kind = Kind::Unsigned(64);

#[derive(Clone, Copy)]
pub struct Field {
    name: &'static str,
    kind: Kind,
    is_optional: bool,
}

pub const fn needs(name: &'static str, kind: Kind) -> Field {
    Field { name, kind, is_optional: false }
}

pub const fn may(name: &'static str, kind: Kind) -> Field {
    Field { name, kind, is_optional: true }
}

#[derive(Clone, Copy)]
enum Layout {
    /// `<name = value, …>` in any order.
    Keyed,
    /// Like `Keyed`, but without brackets when there is nothing in them.
    KeyedOrBare,
    /// The text before, between and after the fields.
    Positional(&'static [&'static str]),
}

/// An attribute's parameters are its fields in order, with a unit attribute for one that is not given.
pub struct Record {
    pub class: AttrClass,
    fields: &'static [Field],
    layout: Layout,
    check: fn(Attr) -> Fallible,
}

/// Declares `static` records, and lists their classes in `CLASSES`.
macro_rules! records {
    ($($name:ident = $record:expr;)*) => {
        $(pub static $name: Record = $record.reached_by(|r| $name.parse(r), |w, attr| $name.print(w, attr));)*
        pub const CLASSES: &[&AttrClass] = &[$(&$name.class),*];
    };
}

pub(super) use records;

pub const fn keyed(mnemonic: &'static str, fields: &'static [Field]) -> Record {
    let class = AttrClass::new("llvm", mnemonic, |_| Ok(Attr::unit()), |_, _| {});
    Record { class, fields, layout: Layout::Keyed, check: |_| Ok(()) }
}

pub const fn positional(mnemonic: &'static str, text: &'static [&'static str], fields: &'static [Field]) -> Record {
    Record { layout: Layout::Positional(text), ..keyed(mnemonic, fields) }
}

pub const fn bare(mnemonic: &'static str) -> Record {
    positional(mnemonic, &[], &[])
}

impl Record {
    pub const fn aliased(mut self) -> Record {
        self.class.has_alias = true;
        self
    }

    pub const fn meaning_poison(mut self) -> Record {
        self.class.is_poison = true;
        self
    }

    pub const fn or_bare(self) -> Record {
        Record { layout: Layout::KeyedOrBare, ..self }
    }

    pub const fn checked(self, check: fn(Attr) -> Fallible) -> Record {
        Record { check, ..self }
    }

    pub const fn reached_by(
        mut self,
        parse: fn(&mut AttrParser) -> Fallible<Attr>,
        print: fn(&mut AttrPrinter, Attr),
    ) -> Record {
        (self.class.parse, self.class.print) = (parse, print);
        self
    }

    pub fn of(&'static self, fields: &[Attr]) -> Attr {
        Attr::dialect(&self.class, fields)
    }

    pub fn is(&self, attr: Attr) -> bool {
        attr.params(&self.class).is_some()
    }

    /// Whether the attribute is an array of records of this kind.
    pub fn fills(&self, attr: Attr) -> bool {
        is_array_of(attr, |item| self.is(item))
    }

    pub fn get(&self, attr: Attr, name: &str) -> Option<Attr> {
        let index = self.fields.iter().position(|field| field.name == name)?;
        attr.params(&self.class)?.get(index).copied().filter(|value| !value.is_unit())
    }

    pub fn parse(&'static self, p: &mut AttrParser) -> Fallible<Attr> {
        let start = p.span();
        let mut values = vec![None; self.fields.len()];
        match self.layout {
            Layout::Positional(text) => self.parse_positional(p, text, &mut values)?,
            Layout::KeyedOrBare if !p.at("<") => {}
            _ => _ = p.delimited("<>", |p| self.parse_entry(p, &mut values))?,
        }
        let settle = |(field, value): (&Field, Option<Attr>)| match value {
            Some(value) if !field.is_optional || !field.kind.is_default(value) => Ok(value),
            _ if field.is_optional => Ok(Attr::unit()),
            _ => Err(problem!("missing-field", "#llvm.{} needs '{}'", self.class.mnemonic, field.name)
                .at(p.span_from(start))),
        };
        let attr = self.of(&self.fields.iter().zip(values).map(settle).collect::<Fallible<Vec<_>>>()?);
        (self.check)(attr).map(|()| attr).map_err(|problem| problem.at(p.span_from(start)))
    }

    fn parse_entry(&self, p: &mut AttrParser, values: &mut [Option<Attr>]) -> Fallible {
        let span = p.span();
        let name = p.word()?;
        let mnemonic = self.class.mnemonic;
        let Some(index) = self.fields.iter().position(|field| field.name == name) else {
            let hint = suggestion(name, &mut self.fields.iter().map(|field| -> &str { field.name }));
            return Err(problem!("unknown-field", "#llvm.{mnemonic} has no field '{name}'{hint}").at(span));
        };
        p.expect("=")?;
        match values[index].replace(self.fields[index].kind.parse(p)?) {
            Some(_) => Err(problem!("repeated-attribute", "'{name}' is given twice").at(span)),
            None => Ok(()),
        }
    }

    fn parse_positional(&self, p: &mut AttrParser, text: &[&str], values: &mut [Option<Attr>]) -> Fallible {
        for (index, piece) in text.iter().enumerate() {
            let mut tokens = piece.trim().split_inclusive(|c: char| c.is_ascii_punctuation());
            tokens.try_for_each(|token| p.expect(token))?;
            if let Some(field) = self.fields.get(index).filter(|field| !field.is_optional || !(p.at(">") || p.at("]")))
            {
                values[index] = Some(field.kind.parse(p)?);
            }
        }
        Ok(())
    }

    pub fn print(&self, p: &mut AttrPrinter, attr: Attr) {
        let values = attr.params(&self.class).unwrap_or_default();
        let given =
            |index: usize| Some((self.fields.get(index)?, *values.get(index).filter(|value| !value.is_unit())?));
        match self.layout {
            Layout::Positional(text) => {
                for (index, piece) in text.iter().enumerate() {
                    p.text(piece);
                    given(index).into_iter().for_each(|(field, value)| field.kind.print(p, value));
                }
            }
            Layout::KeyedOrBare if values.iter().all(|value| value.is_unit()) => {}
            _ => {
                let entries = (0..values.len()).filter_map(given);
                p.text("<")
                    .separated(entries, |p, (field, value)| field.kind.print(p.text(field.name).text(" = "), value));
                p.text(">");
            }
        }
    }
}

impl Kind {
    fn is_default(self, value: Attr) -> bool {
        matches!(self, Kind::Bool | Kind::Unsigned(_) | Kind::Case(_)) && value.as_i64() == Some(0)
    }

    fn parse(self, p: &mut AttrParser) -> Fallible<Attr> {
        match self {
            Kind::Bool if p.at("true") || p.at("false") => p.attr(),
            Kind::Bool => parse_unsigned(p, 1).map(|bit| Attr::bool(bit == 1)),
            Kind::Unsigned(bits) | Kind::Count(bits) => parse_unsigned(p, bits).map(|number| Attr::i64(number as i64)),
            Kind::Signed => p.integer().map(Attr::i64),
            Kind::Case(def) => parse_case(p, def).map(|case| Attr::i64(case as i64)),
            Kind::Dwarf(prefix) if p.spelling().starts_with(prefix) => Ok(Attr::string(p.advance())),
            Kind::Dwarf(prefix) => Err(p.unexpected(&format!("a name that starts with {prefix}"))),
            Kind::Operation => parse_operation(p),
            Kind::Text => p.string().map(Attr::string),
            Kind::Attr(rule) => attr_that(p, rule.description, &|attr| rule.accepts(attr)),
            Kind::Nested(record) if p.kind() != TokenKind::Hash => p.nested(record.class.parse),
            Kind::Nested(record) => {
                attr_that(p, &format!("an #llvm.{}", record.class.mnemonic), &|attr| record.is(attr))
            }
            Kind::List(item) => {
                let mut items = vec![item.parse(p)?];
                while p.at(",") && !at_next_field(p) {
                    p.advance();
                    items.push(item.parse(p)?);
                }
                Ok(Attr::array(items))
            }
            Kind::Enclosed(brackets, item) => {
                p.expect(&brackets[..1])?;
                let items = Kind::List(item).parse(p)?;
                p.expect(&brackets[1..]).map(|()| items)
            }
        }
    }

    fn print(self, p: &mut AttrPrinter, value: Attr) {
        let number = value.as_i64().unwrap_or(0);
        let items = value.as_array().unwrap_or_default();
        match self {
            Kind::Bool | Kind::Text | Kind::Attr(_) => p.attr(value),
            Kind::Unsigned(_) | Kind::Count(_) => p.show(number as u64),
            Kind::Signed => p.show(number),
            Kind::Case(def) => match def.spell(number as u64) {
                flags if flags.contains('|') => p.string(flags.as_bytes()),
                name => p.text(&name),
            },
            Kind::Dwarf(_) | Kind::Operation => p.text(value.as_str().unwrap_or_default()),
            Kind::Nested(_) => p.stripped_attr(value),
            Kind::List(kind) => p.separated(items, |p, &item| kind.print(p, item)),
            Kind::Enclosed(brackets, kind) => {
                Kind::List(kind).print(p.text(&brackets[..1]), value);
                p.text(&brackets[1..])
            }
        };
    }
}

fn attr_that(p: &mut AttrParser, description: &str, accepts: &dyn Fn(Attr) -> bool) -> Fallible<Attr> {
    let start = p.span();
    let attr = p.attr()?;
    if accepts(attr) {
        return Ok(attr);
    }
    Err(problem!("attribute", "expected {description}, found {attr}").at(p.span_from(start)))
}

/// Whether `name =` follows the comma.
fn at_next_field(p: &mut AttrParser) -> bool {
    let comma = p.span().start;
    p.advance();
    let found = p.take(TokenKind::Word).is_some() && p.at("=");
    p.reset(comma);
    found
}

/// Several flags stand in one string.
fn parse_case(p: &mut AttrParser, def: &EnumDef) -> Fallible<u64> {
    let mut names = p.spelling().trim_matches('"').split('|');
    match names.try_fold(0, |all, name| Some(all | def.case_named(name.trim())?)) {
        Some(flags) if def.separator.is_some() && p.take(TokenKind::Str).is_some() => Ok(flags),
        _ => p.case(def),
    }
}

/// Kept as its text.
fn parse_operation(p: &mut AttrParser) -> Fallible<Attr> {
    let name = Kind::Dwarf("DW_OP_").parse(p)?;
    if !p.at("(") {
        return Ok(name);
    }
    let arguments = p.delimited("()", |p| match p.spelling().starts_with("DW_ATE_") {
        true => Ok(p.advance().to_string()),
        false => parse_unsigned(p, 64).map(|number| number.to_string()),
    })?;
    Ok(Attr::string(format!("{}{}", name.as_str().unwrap_or_default(), listed(&arguments))))
}
