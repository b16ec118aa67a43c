//! Attributes that are a list of fields, described as data. Nearly all of the dialect's metadata is of this kind.

mod changes;
mod kind;

use crease_base::prelude::*;
use crease_engine::problem::suggestion;

pub use changes::{Change, Difference};
pub use kind::Kind;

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
    check: fn(&mut AttrParser, Attr) -> Fallible,
    changes: &'static [Change],
    /// Unless MLIR 22 has it, the releases that do.
    only_in: Option<Releases>,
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
    Record { class, fields, layout: Layout::Keyed, check: |_, _| Ok(()), changes: &[], only_in: None }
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

    pub const fn checked(self, check: fn(&mut AttrParser, Attr) -> Fallible) -> Record {
        Record { check, ..self }
    }

    pub const fn changed(self, changes: &'static [Change]) -> Record {
        Record { changes, ..self }
    }

    pub const fn only_in(self, releases: Releases) -> Record {
        Record { only_in: Some(releases), ..self }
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

    fn index_of(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|field| field.name == name)
    }

    pub fn get(&self, attr: Attr, name: &str) -> Option<Attr> {
        attr.params(&self.class)?.get(self.index_of(name)?).copied().filter(|value| !value.is_unit())
    }

    pub fn parse(&'static self, p: &mut AttrParser) -> Fallible<Attr> {
        let start = p.span();
        let mnemonic = self.class.mnemonic;
        if self.only_in.is_some_and(|releases| !p.accept_release(start, releases)) {
            return Err(problem!("unknown-mnemonic", "the dialect 'llvm' has no attribute '{mnemonic}'").at(start));
        }
        let mut values = vec![None; self.fields.len() + self.changes.len()];
        match self.layout {
            Layout::Positional(text) => self.parse_positional(p, text, &mut values)?,
            Layout::KeyedOrBare if !p.at("<") => {}
            _ => _ = p.delimited("<>", |p| self.parse_entry(p, &mut values))?,
        }
        let mut params = Vec::new();
        for (field, &value) in self.fields.iter().zip(&values) {
            params.push(match value {
                Some(value) if !field.is_optional || !field.kind.is_default(value) => value,
                _ if field.is_optional => Attr::unit(),
                _ => self.in_place_of(p, field.name, &values).ok_or_else(|| {
                    problem!("missing-field", "#llvm.{mnemonic} needs '{}'", field.name).at(p.span_from(start))
                })?,
            });
        }
        params.extend(values[self.fields.len()..].iter().map(|value| value.unwrap_or_else(Attr::unit)));
        let attr = self.of(&params);
        (self.check)(p, attr).map(|()| attr).map_err(|problem| problem.at(p.span_from(start)))
    }

    fn parse_entry(&self, p: &mut AttrParser, values: &mut [Option<Attr>]) -> Fallible {
        let span = p.span();
        let name = p.word()?;
        let equals = p.expect("=");
        let own = self.index_of(name).map(|index| (index, self.fields[index].kind));
        let Some((index, kind)) = self.changed_field(p, name).or(own) else {
            let mnemonic = self.class.mnemonic;
            let hint = suggestion(name, &mut self.fields.iter().map(|field| -> &str { field.name }));
            p.meet_unknown_word(span, &mut self.fields.iter().map(|field| field.name));
            return Err(problem!("unknown-field", "#llvm.{mnemonic} has no field '{name}'{hint}").at(span));
        };
        equals?;
        match values[index].replace(kind.parse(p)?) {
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
                let entries = self.entries(values, p.options.release);
                p.text("<")
                    .separated(entries, |p, entry| entry.kind.print(p.text(entry.name).text(" = "), entry.value));
                p.text(">");
            }
        }
    }
}
