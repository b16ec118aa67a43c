//! Attributes that are a list of fields, described as data. Nearly all of the dialect's metadata is of this kind.

use super::type_syntax::parse_unsigned;
use crate::dialects::prelude::*;
use crate::problem::suggestion;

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

    pub const fn or_bare(self) -> Record {
        Record { layout: Layout::KeyedOrBare, ..self }
    }

    pub const fn checked(self, check: fn(Attr) -> Fallible) -> Record {
        Record { check, ..self }
    }

    pub const fn reached_by(
        mut self,
        parse: fn(&mut Reader) -> Fallible<Attr>,
        print: fn(&mut Writer, Attr),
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

    pub fn parse(&'static self, r: &mut Reader) -> Fallible<Attr> {
        let (start, mut values) = (r.span(), vec![None; self.fields.len()]);
        match self.layout {
            Layout::Positional(text) => self.parse_positional(r, text, &mut values)?,
            Layout::KeyedOrBare if !r.at("<") => {}
            _ => _ = r.delimited("<>", |r| self.parse_entry(r, &mut values))?,
        }
        let settle = |(field, value): (&Field, Option<Attr>)| match value {
            Some(value) if !field.is_optional || !field.kind.is_default(value) => Ok(value),
            _ if field.is_optional => Ok(Attr::unit()),
            _ => Err(problem!("missing-field", "#llvm.{} needs '{}'", self.class.mnemonic, field.name)
                .at(r.span_from(start))),
        };
        let attr = self.of(&self.fields.iter().zip(values).map(settle).collect::<Fallible<Vec<_>>>()?);
        (self.check)(attr).map(|()| attr).map_err(|problem| problem.at(r.span_from(start)))
    }

    fn parse_entry(&self, r: &mut Reader, values: &mut [Option<Attr>]) -> Fallible {
        let (span, name, mnemonic) = (r.span(), r.word()?, self.class.mnemonic);
        let Some(index) = self.fields.iter().position(|field| field.name == name) else {
            let hint = suggestion(name, &mut self.fields.iter().map(|field| -> &str { field.name }));
            return Err(problem!("unknown-field", "#llvm.{mnemonic} has no field '{name}'{hint}").at(span));
        };
        r.expect("=")?;
        match values[index].replace(self.fields[index].kind.parse(r)?) {
            Some(_) => Err(problem!("repeated-attribute", "'{name}' is given twice").at(span)),
            None => Ok(()),
        }
    }

    fn parse_positional(&self, r: &mut Reader, text: &[&str], values: &mut [Option<Attr>]) -> Fallible {
        for (index, piece) in text.iter().enumerate() {
            let mut tokens = piece.trim().split_inclusive(|c: char| c.is_ascii_punctuation());
            tokens.try_for_each(|token| r.expect(token))?;
            if let Some(field) = self.fields.get(index).filter(|field| !field.is_optional || !(r.at(">") || r.at("]")))
            {
                values[index] = Some(field.kind.parse(r)?);
            }
        }
        Ok(())
    }

    pub fn print(&self, w: &mut Writer, attr: Attr) {
        let values = attr.params(&self.class).unwrap_or_default();
        let given =
            |index: usize| Some((self.fields.get(index)?, *values.get(index).filter(|value| !value.is_unit())?));
        match self.layout {
            Layout::Positional(text) => {
                for (index, piece) in text.iter().enumerate() {
                    w.text(piece);
                    given(index).into_iter().for_each(|(field, value)| field.kind.print(w, value));
                }
            }
            Layout::KeyedOrBare if values.iter().all(|value| value.is_unit()) => {}
            _ => {
                let entries = (0..values.len()).filter_map(given);
                w.text("<")
                    .separated(entries, |w, (field, value)| field.kind.print(w.text(field.name).text(" = "), value));
                w.text(">");
            }
        }
    }
}

impl Kind {
    fn is_default(self, value: Attr) -> bool {
        matches!(self, Kind::Bool | Kind::Unsigned(_) | Kind::Case(_)) && value.as_i64() == Some(0)
    }

    fn parse(self, r: &mut Reader) -> Fallible<Attr> {
        match self {
            Kind::Bool if r.at("true") || r.at("false") => r.attr(),
            Kind::Bool => parse_unsigned(r, 1).map(|bit| Attr::bool(bit == 1)),
            Kind::Unsigned(bits) | Kind::Count(bits) => parse_unsigned(r, bits).map(|number| Attr::i64(number as i64)),
            Kind::Signed => r.integer().map(Attr::i64),
            Kind::Case(def) => parse_case(r, def).map(|case| Attr::i64(case as i64)),
            Kind::Dwarf(prefix) if r.spelling().starts_with(prefix) => Ok(Attr::string(r.advance())),
            Kind::Dwarf(prefix) => Err(r.unexpected(&format!("a name that starts with {prefix}"))),
            Kind::Operation => parse_operation(r),
            Kind::Text => r.string().map(Attr::string),
            Kind::Attr(rule) => attr_that(r, rule.description, &|attr| rule.accepts(attr)),
            Kind::Nested(record) if r.kind() != TokenKind::Hash => r.nested(record.class.parse),
            Kind::Nested(record) => {
                attr_that(r, &format!("an #llvm.{}", record.class.mnemonic), &|attr| record.is(attr))
            }
            Kind::List(item) => {
                let mut items = vec![item.parse(r)?];
                while r.at(",") && !at_next_field(r) {
                    r.advance();
                    items.push(item.parse(r)?);
                }
                Ok(Attr::array(items))
            }
            Kind::Enclosed(brackets, item) => {
                r.expect(&brackets[..1])?;
                let items = Kind::List(item).parse(r)?;
                r.expect(&brackets[1..]).map(|()| items)
            }
        }
    }

    fn print(self, w: &mut Writer, value: Attr) {
        let (number, items) = (value.as_i64().unwrap_or(0), value.as_array().unwrap_or_default());
        match self {
            Kind::Bool | Kind::Text | Kind::Attr(_) => w.attr(value),
            Kind::Unsigned(_) | Kind::Count(_) => w.show(number as u64),
            Kind::Signed => w.show(number),
            Kind::Case(def) => match def.spell(number as u64) {
                flags if flags.contains('|') => w.string(flags.as_bytes()),
                name => w.text(&name),
            },
            Kind::Dwarf(_) | Kind::Operation => w.text(value.as_str().unwrap_or_default()),
            Kind::Nested(_) => w.stripped_attr(value),
            Kind::List(kind) => w.separated(items, |w, &item| kind.print(w, item)),
            Kind::Enclosed(brackets, kind) => {
                Kind::List(kind).print(w.text(&brackets[..1]), value);
                w.text(&brackets[1..])
            }
        };
    }
}

fn attr_that(r: &mut Reader, description: &str, accepts: &dyn Fn(Attr) -> bool) -> Fallible<Attr> {
    let (start, attr) = (r.span(), r.attr()?);
    if accepts(attr) {
        return Ok(attr);
    }
    Err(problem!("attribute", "expected {description}, found {attr}").at(r.span_from(start)))
}

/// Whether `name =` follows the comma.
fn at_next_field(r: &mut Reader) -> bool {
    let comma = r.span().start;
    r.advance();
    let found = r.take(TokenKind::Word).is_some() && r.at("=");
    r.reset(comma);
    found
}

/// Several flags stand in one string.
fn parse_case(r: &mut Reader, def: &EnumDef) -> Fallible<u64> {
    let mut names = r.spelling().trim_matches('"').split('|');
    match names.try_fold(0, |all, name| Some(all | def.case_named(name.trim())?)) {
        Some(flags) if def.separator.is_some() && r.take(TokenKind::Str).is_some() => Ok(flags),
        _ => r.case(def),
    }
}

/// Kept as its text.
fn parse_operation(r: &mut Reader) -> Fallible<Attr> {
    let name = Kind::Dwarf("DW_OP_").parse(r)?;
    if !r.at("(") {
        return Ok(name);
    }
    let arguments = r.delimited("()", |r| match r.spelling().starts_with("DW_ATE_") {
        true => Ok(r.advance().to_string()),
        false => parse_unsigned(r, 64).map(|number| number.to_string()),
    })?;
    Ok(Attr::string(format!("{}{}", name.as_str().unwrap_or_default(), listed(&arguments))))
}
