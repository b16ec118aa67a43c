//! Inherent attributes as clauses, the way that releases after MLIR 22 print them.

use super::OpPrinter;
use crate::define::{AttrDef, ClauseStyle, OpDef, Spelling};
use crate::ir::{Attr, Name, Op};
use crate::syntax::releases::{OpSpelling, keywords};

impl OpPrinter<'_> {
    /// `None` for an op that is printed as in MLIR 22.
    pub(super) fn spelling(&self, op: Op) -> Option<OpSpelling> {
        if self.options.as_reference { None } else { self.ir.origin.spellings.get(&op).copied() }
    }

    /// The op's definition in the release that is being printed.
    pub(super) fn printed_def(&self, op: Op) -> &'static OpDef {
        let form = self.spelling(op).and_then(|spelling| spelling.form);
        form.map_or(self.ir.def(op), |form| form.def)
    }

    /// Prints those of the entries that the op has clauses for, and leaves the rest.
    pub(super) fn clauses(&mut self, op: Op, entries: &mut Vec<(Name, Attr)>) {
        let Some(style) = self.spelling(op).and_then(|spelling| spelling.clauses) else { return };
        let mut take = |attr: &'static AttrDef| {
            let index = entries.iter().position(|&(name, value)| name.is(attr.name) && attr.rule.accepts(value))?;
            Some((attr, entries.remove(index).1))
        };
        let (open, separator, close) = match style {
            ClauseStyle::Dictionary => return,
            ClauseStyle::Calls => (" ", " ", ""),
            ClauseStyle::Assignments => (" ", ", ", ""),
            ClauseStyle::PropertyList | ClauseStyle::PropertyDictionary => (" <", ", ", ">"),
        };
        let def = self.printed_def(op);
        for own in keywords(def).iter().filter(|own| own.style != style) {
            if let Some((attr, value)) = def.attr_named(own.attr).and_then(&mut take) {
                self.text(" ").clause(def, attr, value, own.style);
            }
        }
        let taken: Vec<_> = def.attrs.iter().filter_map(&mut take).collect();
        if taken.is_empty() {
            return;
        }
        self.text(open);
        if style == ClauseStyle::PropertyDictionary {
            self.attr(Attr::dict(taken.iter().map(|&(attr, value)| (attr.name.into(), value)).collect()));
        } else {
            for (index, (attr, value)) in taken.into_iter().enumerate() {
                self.text(if index > 0 { separator } else { "" }).clause(def, attr, value, style);
            }
        }
        self.text(close);
    }

    fn clause(&mut self, def: &OpDef, attr: &AttrDef, value: Attr, style: ClauseStyle) {
        let spelling = attr.rule.spelling;
        let own = keywords(def).iter().find(|own| own.attr == attr.name);
        self.text(own.map_or(attr.name, |own| own.keyword));
        match (spelling, style) {
            (Spelling::Unit, _) => self,
            (Spelling::Enum(def), ClauseStyle::Calls) => {
                self.text("<").text(&def.spell_quoted(value.as_case().unwrap_or(0))).text(">")
            }
            (_, ClauseStyle::Calls) => self.text("(").spelled_attr(value, spelling).text(")"),
            _ => self.text(" = ").spelled_attr(value, spelling),
        };
    }
}
