//! Records whose fields differ in other releases.
//!
//! After MLIR 22's fields, such a record has one parameter for each [`Change`], which holds the field that it brings.

use crease_base::prelude::*;

use super::{Field, Kind, Record};

pub struct Change {
    pub releases: Releases,
    pub what: Difference,
}

pub enum Difference {
    /// A further field. It is printed before the one of that name, or last if there is none.
    Adds { field: Field, before: &'static str },
    /// A field of MLIR 22 has another kind of value too, which `is_next` tells by its first token.
    Respells { field: Field, is_next: fn(&AttrParser) -> bool },
    /// A field that MLIR 22 needs may be left out. It then stands for the text in `means`, if that is not empty.
    Omits { name: &'static str, means: &'static str },
    /// A field does not exist, since another covers it too.
    Lacks { name: &'static str, covered_by: &'static str },
}

/// One `name = value` to print.
pub(super) struct Entry {
    pub name: &'static str,
    pub kind: Kind,
    pub value: Attr,
}

impl Record {
    /// The parameter and the kind of a field that only other releases have so. Its value is next.
    pub(super) fn changed_field(&self, p: &mut AttrParser, name: &str) -> Option<(usize, Kind)> {
        for (index, change) in self.changes.iter().enumerate() {
            let kind = match change.what {
                Difference::Adds { field, .. } if field.name == name => field.kind,
                Difference::Respells { field, is_next } if field.name == name && is_next(p) => field.kind,
                _ => continue,
            };
            return p.accept_release(p.span(), change.releases).then_some((self.fields.len() + index, kind));
        }
        None
    }

    /// What stands for a field that MLIR 22 needs and the text does not give, if another release allows that.
    pub(super) fn in_place_of(&self, p: &mut AttrParser, missing: &str, values: &[Option<Attr>]) -> Option<Attr> {
        let given = |name| values[self.index_of(name)?];
        let gives_lacked =
            |change: &Change| matches!(change.what, Difference::Lacks { name, .. } if given(name).is_some());
        for (change, brought) in self.changes.iter().zip(&values[self.fields.len()..]) {
            let value = match change.what {
                Difference::Respells { field, .. } if field.name == missing && brought.is_some() => Attr::unit(),
                Difference::Omits { name, .. } if name == missing => Attr::unit(),
                Difference::Lacks { name, covered_by } if name == missing && !self.changes.iter().any(gives_lacked) => {
                    given(covered_by)?
                }
                _ => continue,
            };
            return p.accept_release(p.span(), change.releases).then_some(value);
        }
        None
    }

    /// The fields as a release prints them.
    pub(super) fn entries(&self, values: &[Attr], release: Releases) -> Vec<Entry> {
        let given = |index: usize| values.get(index).copied().filter(|value| !value.is_unit());
        let brought = |index: usize| given(self.fields.len() + index);
        let added_before = |next: &'static str| {
            self.changes.iter().enumerate().filter_map(move |(index, change)| match change.what {
                Difference::Adds { field, before } if before == next => {
                    Some(Entry { name: field.name, kind: field.kind, value: brought(index)? })
                }
                _ => None,
            })
        };
        let mut entries = Vec::new();
        for (index, &Field { name, mut kind, .. }) in self.fields.iter().enumerate() {
            let mut value = given(index);
            for (index, change) in self.changes.iter().enumerate() {
                let applies = change.releases.intersects(release);
                match change.what {
                    Difference::Respells { field, .. } if field.name == name && brought(index).is_some() => {
                        value = brought(index);
                        // Any release can say a list in its own way.
                        if applies || !matches!(kind, Kind::List(_)) {
                            kind = field.kind;
                        }
                    }
                    Difference::Omits { name: omitted, means } if omitted == name && value.is_none() && !applies => {
                        // This kind prints its text as it is.
                        kind = Kind::Dwarf("");
                        value = (!means.is_empty()).then(|| Attr::string(means));
                    }
                    Difference::Lacks { name: lacked, .. } if lacked == name && applies => value = None,
                    _ => {}
                }
            }
            entries.extend(added_before(name));
            entries.extend(value.map(|value| Entry { name, kind, value }));
        }
        entries.extend(added_before(""));
        entries
    }
}
