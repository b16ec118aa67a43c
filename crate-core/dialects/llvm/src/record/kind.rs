//! The kinds of value that a field of a record can have.

use crease_base::prelude::*;

use super::Record;
use crate::type_syntax::parse_unsigned;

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

impl Kind {
    pub(super) fn is_default(self, value: Attr) -> bool {
        matches!(self, Kind::Bool | Kind::Unsigned(_) | Kind::Case(_)) && value.as_i64() == Some(0)
    }

    pub(super) fn parse(self, p: &mut AttrParser) -> Fallible<Attr> {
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

    pub(super) fn print(self, p: &mut AttrPrinter, value: Attr) {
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
