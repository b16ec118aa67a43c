//! Attributes that name one of a few cases, or a set of flags.

use crate::ir::{Attr, AttrKind, Type, identity_by_address};

#[derive(Clone, Copy)]
pub enum EnumStorage {
    /// A signless integer of this width. Formats spell it as the bare case.
    Int(u32),
    /// `#dialect.mnemonic<case>`. Formats spell it `<case>`.
    Angled { dialect: &'static str, mnemonic: &'static str },
    /// `#dialect<mnemonic case>`. Formats spell it as the bare case.
    Spaced { dialect: &'static str, mnemonic: &'static str },
}

pub struct EnumDef {
    /// Completes "must be …".
    pub description: &'static str,
    /// Among flags, a name for several must come before the names of its parts.
    pub cases: &'static [(&'static str, u64)],
    /// Set for flags: what is printed between them.
    pub separator: Option<&'static str>,
    pub storage: EnumStorage,
}

identity_by_address!(EnumDef, |this| this);

impl EnumDef {
    pub fn attr(&'static self, case: u64) -> Attr {
        match self.storage {
            EnumStorage::Int(width) => Attr::int(Type::int(width), case as i64),
            _ => Attr::new(AttrKind::Enum(self, case)),
        }
    }

    pub fn accepts(&self, attr: Attr) -> bool {
        match (self.storage, attr.kind()) {
            (EnumStorage::Int(width), AttrKind::Int(ty, case)) if ty.is_i(width) => match self.separator {
                Some(_) => self.cases.iter().fold(case.to_u64(), |rest, flag| rest & !flag.1) == 0,
                None => self.name_of(case.to_u64()).is_some(),
            },
            (_, AttrKind::Enum(def, _)) => *def == self,
            _ => false,
        }
    }

    /// Each case, or each set of flags, starting with the empty one and those that have a name.
    pub fn values(&self) -> Vec<u64> {
        let mut values = if self.separator.is_some() { vec![0] } else { Vec::new() };
        let mut add = |value: u64| {
            if !values.contains(&value) {
                values.push(value);
            }
        };
        self.cases.iter().for_each(|&(_, case)| add(case));
        if self.separator.is_some() {
            let all = self.cases.iter().fold(0, |all, &(_, flag)| all | flag);
            (1..=all).filter(|set| set & !all == 0).for_each(add);
        }
        values
    }

    pub fn case_named(&self, name: &str) -> Option<u64> {
        self.cases.iter().find(|case| case.0 == name).map(|case| case.1)
    }

    pub fn name_of(&self, case: u64) -> Option<&'static str> {
        self.cases.iter().find(|&&(_, number)| number == case).map(|&(name, _)| name)
    }

    /// A case's name, or a set of flags.
    pub fn spell(&self, case: u64) -> String {
        let separator = match self.separator {
            Some(separator) if case != 0 => separator,
            _ => return self.name_of(case).unwrap_or_default().to_string(),
        };
        let mut names = Vec::new();
        let mut rest = case;
        for &(name, bits) in self.cases {
            if bits != 0 && rest & bits == bits {
                names.push(name);
                rest &= !bits;
            }
        }
        names.join(separator)
    }

    /// Like [`EnumDef::spell`], in quotes if it is one case that is not a word.
    pub fn spell_quoted(&self, case: u64) -> String {
        let name = self.spell(case);
        let is_word = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "_.$".contains(c));
        if is_word || self.separator.is_some() { name } else { format!("\"{name}\"") }
    }

    /// The dialect and the mnemonic of an enum that is a dialect attribute.
    pub fn full_name(&self) -> Option<(&'static str, &'static str)> {
        match self.storage {
            EnumStorage::Int(_) => None,
            EnumStorage::Angled { dialect, mnemonic } | EnumStorage::Spaced { dialect, mnemonic } => {
                Some((dialect, mnemonic))
            }
        }
    }
}
