//! Inherent attributes as the releases after MLIR 22 write them: as clauses, just before `attr-dict`.
//!
//! Trunk keeps changing which op has which [`ClauseStyle`], so every style is read wherever any may stand.

use super::OpParser;
use crate::define::{AttrDef, ClauseStyle, EnumStorage, OpDef, Presence, Spelling};
use crate::ir::{Attr, Draft};
use crate::problem::Fallible;
use crate::syntax::TokenKind;
use crate::syntax::lexer::Token;
use crate::syntax::releases::keywords;

/// The clauses of the op that is being parsed.
#[derive(Clone, Copy)]
pub(super) struct Clauses {
    /// It declares the attributes.
    pub def: &'static OpDef,
    pub count: usize,
    /// A bare name and `name<case>` belong to several styles, and leave this open.
    pub style: Option<ClauseStyle>,
}

impl OpParser<'_> {
    /// Any that are next.
    pub(super) fn clauses(&mut self, draft: &mut Draft) -> Fallible {
        let Some(mut clauses) = self.op_state.clauses else { return Ok(()) };
        let def = clauses.def;
        let before = draft.attrs.len();
        let start = self.span();
        loop {
            let has_comma = self.span() != start && self.at(",");
            let name = if has_comma { self.token_after(self.token) } else { self.token };
            let style = if self.at("<") {
                Some(self.property_list(def, draft)?)
            } else if let Some(attr) = self.clause_at(name, def, draft) {
                self.reset(name.span.end);
                self.clause(attr, draft)?
            } else {
                break;
            };
            clauses.style = clauses.style.or(style);
            clauses.count += 1;
        }
        if self.kind() == TokenKind::Word && !self.is_on_later_line(self.previous, self.token) {
            let word = self.span();
            self.meet_unknown_word(word, &mut def.attrs.iter().map(|attr| attr.name));
        }
        // Trunk prints some attributes even where they are absent.
        let is_assumed = |name: &str, value| {
            def.attr_named(name).is_some_and(|attr| {
                matches!(attr.presence, Presence::Assumed(_)) && attr.default_value() == Some(value)
            })
        };
        let given = draft.attrs.split_off(before);
        draft.attrs.extend(given.into_iter().filter(|(name, value)| !is_assumed(name, *value)));
        self.op_state.clauses = Some(clauses);
        Ok(())
    }

    fn clause_at(&self, name: Token, def: &OpDef, draft: &Draft) -> Option<&'static AttrDef> {
        let word = self.spelling_of(name);
        let own = keywords(def).iter().find(|own| own.keyword == word);
        let attr = def.attr_named(own.map_or(word, |own| own.attr))?;
        // A bare word on a later line is the next op.
        let is_bare = matches!(attr.rule.spelling, Spelling::Unit);
        let is_next_op = is_bare && self.is_on_later_line(self.previous, name);
        (!is_next_op && draft.get_any_attr(attr.name).is_none()).then_some(attr)
    }

    /// What follows the attribute's name.
    fn clause(&mut self, attr: &'static AttrDef, draft: &mut Draft) -> Fallible<Option<ClauseStyle>> {
        let start = self.span();
        let mut style = None;
        let value = if self.eat("=") {
            style = Some(ClauseStyle::Assignments);
            self.clause_value(attr)?
        } else if matches!(attr.rule.spelling, Spelling::Unit) {
            Attr::unit()
        } else if let Spelling::Enum(def) = attr.rule.spelling
            && self.eat("<")
        {
            let case = self.case(def)?;
            self.expect(">").map(|()| def.attr(case))?
        } else {
            style = Some(ClauseStyle::Calls);
            self.expect("(")?;
            let value = self.clause_value(attr)?;
            self.expect(")").map(|()| value)?
        };
        attr.check(&draft.name, value).map_err(|problem| problem.at(self.span_from(start)))?;
        draft.attrs.push((attr.name.into(), value));
        Ok(style)
    }

    fn clause_value(&mut self, attr: &AttrDef) -> Fallible<Attr> {
        match attr.rule.spelling {
            Spelling::Enum(def)
                if self.kind() == TokenKind::Word && matches!(def.storage, EnumStorage::Angled { .. }) =>
            {
                Ok(def.attr(self.case(def)?))
            }
            Spelling::List(_) if self.at("array") => self.attr(),
            _ => self.spelled_attr(attr.rule),
        }
    }

    /// `<name = value, flag>` or `<{…}>`
    fn property_list(&mut self, def: &'static OpDef, draft: &mut Draft) -> Fallible<ClauseStyle> {
        self.expect("<")?;
        if self.at("{") {
            let properties = self.dictionary()?;
            self.set_properties(def, draft, &properties);
            return self.expect(">").map(|()| ClauseStyle::PropertyDictionary);
        }
        self.separated(|p| {
            let Some(attr) = def.attr_named(p.spelling()).filter(|attr| draft.get_any_attr(attr.name).is_none()) else {
                let word = p.span();
                p.meet_unknown_word(word, &mut def.attrs.iter().map(|attr| attr.name));
                return Err(p.unexpected(&format!("another property of '{}'", draft.name)));
            };
            p.advance();
            p.clause(attr, draft)
        })?;
        self.expect(">").map(|()| ClauseStyle::PropertyList)
    }
}
