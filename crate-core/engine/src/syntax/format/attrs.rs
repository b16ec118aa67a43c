//! Attributes as a format spells them. The op's definition says what kind to expect, so much can be left out: `eq`
//! stands for a predicate, `[1, 2]` for `array<i64: 1, 2>`, and `<nsw>` for `#arith.overflow<nsw>`.

use crate::define::{AttrRule, EnumDef, EnumStorage, Spelling};
use crate::ir::{Attr, Type, TypeKind};
use crate::problem::Fallible;
use crate::syntax::{OpParser, OpPrinter, TokenKind};

impl OpParser<'_> {
    pub(super) fn at_spelled_attr(&self, rule: &AttrRule) -> bool {
        match rule.spelling {
            Spelling::SymbolName => self.kind() == TokenKind::Symbol,
            Spelling::Quoted => self.kind() == TokenKind::Str,
            Spelling::List(_) => self.at("["),
            Spelling::Enum(def) if !matches!(def.storage, EnumStorage::Angled { .. }) => {
                def.case_named(self.spelling().trim_matches('"')).is_some()
            }
            Spelling::Enum(_) | Spelling::Class(_) => self.at("<") || self.kind() == TokenKind::Hash,
            // A brace starts the op's own dictionary.
            _ => self.at_attr() && !self.at("{"),
        }
    }

    /// An attribute as a format would spell it.
    pub fn spelled_attr(&mut self, rule: &AttrRule) -> Fallible<Attr> {
        match rule.spelling {
            // MLIR accepts an alias or the full `#dialect.mnemonic<…>` wherever the short form may stand.
            Spelling::Enum(_) | Spelling::Class(_) | Spelling::List(_) if self.kind() == TokenKind::Hash => self.attr(),
            Spelling::Full | Spelling::Unit => self.attr(),
            // A colon after the string belongs to the op.
            Spelling::Quoted => self.attr_of_type(Type::new(TypeKind::None)),
            Spelling::Untyped(ty) => self.attr_of_type(ty()),
            Spelling::List(element) => self.dense_list(element()),
            Spelling::SymbolName => self.symbol_name().map(Attr::string),
            Spelling::Class(class) => (class.parse)(self),
            Spelling::Enum(def) if matches!(def.storage, EnumStorage::Angled { .. }) => {
                self.expect("<")?;
                let case = self.case(def)?;
                self.expect(">").map(|()| def.attr(case))
            }
            Spelling::Enum(def) => Ok(def.attr(self.case(def)?)),
        }
    }
}

impl OpPrinter<'_> {
    /// An attribute as a format would spell it.
    pub fn spelled_attr(&mut self, value: Attr, spelling: Spelling) -> &mut Self {
        match spelling {
            Spelling::Full | Spelling::Unit => drop(self.attr(value)),
            Spelling::Quoted | Spelling::Untyped(_) => drop(self.attr_without_type(value)),
            Spelling::List(_) => drop(self.dense_list(value)),
            Spelling::SymbolName => drop(self.symbol_name(value.as_bytes().unwrap_or_default())),
            Spelling::Enum(def) => self.case(def, value.as_case().unwrap_or(0)),
            Spelling::Class(_) => drop(self.stripped_attr(value)),
        }
        self
    }

    fn case(&mut self, def: &EnumDef, case: u64) {
        let name = def.spell_quoted(case);
        match def.storage {
            EnumStorage::Angled { .. } => self.text("<").text(&name).text(">"),
            _ => self.text(&name),
        };
    }
}
