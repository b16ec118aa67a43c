//! Making MLIR 22's op of what another release wrote, and keeping what that shows of the release.

use super::OpParser;
use super::other_release::Parsed;
use crate::define::{ClauseStyle, Evidence, FormUsage, OpDef, Releases, Syntax, Traits};
use crate::ir::{Block, Draft, Op, foreign};
use crate::registry;
use crate::syntax::releases::{
    Conversion, FormDef, OpSpelling, Seen, Sign, WhyUnchecked, clause_style, fits, forms_of, has_its_operands,
    releases_without,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum OpSyntax {
    Custom,
    Generic,
}

/// An op that is ready to be made.
pub(super) struct Upgraded {
    pub draft: Draft,
    /// Set if this very op is to be printed as it was written.
    pub alias: Option<OpSpelling>,
}

/// Whether one release has custom syntax for the op, and another that may have written it has none.
fn may_lack_custom_syntax(draft: &Draft) -> bool {
    let differs = |form: &FormDef| {
        form.data.differs_in_custom_syntax
            && matches!(form.def.syntax, Syntax::GenericOnly) != matches!(draft.def.syntax, Syntax::GenericOnly)
    };
    forms_of(draft.def).iter().any(|form| differs(form) && form.def.name == draft.def.name && form.has_all_of(draft))
}

impl OpParser<'_> {
    /// Any constants that the op needs go at the end of `block`.
    pub(super) fn upgrade(&mut self, parsed: Parsed, syntax: OpSyntax, block: Block) -> Upgraded {
        let Parsed { draft, form, clauses, releases } = parsed;
        if !self.reads_other_releases {
            return Upgraded { draft, alias: None };
        }
        let span = self.op_span;
        let reference = form.map_or(draft.def, |form| form.reference);
        // A log has generic syntax only where the IR is invalid or a flag asked for it, and reads better without.
        let is_generic = syntax == OpSyntax::Generic && !self.is_dump;
        if !is_generic {
            self.origin.see_custom_syntax(reference);
        }
        let clauses = clauses.map(|clauses| clauses.style.unwrap_or_else(|| clause_style(reference, form)));
        let spelling = OpSpelling { form, clauses, is_generic };
        let is_alias = form.is_some_and(|form| form.data.usage != FormUsage::Always);
        let mut is_first = false;
        if releases.is_none() {
            self.see_reference(&draft, syntax, spelling);
            if syntax == OpSyntax::Generic && may_lack_custom_syntax(&draft) {
                // That is no sign of a release, since MLIR 22 reads it too. Printed as it was, it suits either.
                return Upgraded { draft, alias: Some(OpSpelling { is_generic: true, ..spelling }) };
            }
        } else if !is_alias {
            is_first = self.origin.see(reference, Seen::Other(spelling));
        }
        if let Some(releases) = releases
            && (is_first || self.origin.signs.iter().all(|sign| sign.releases != releases))
        {
            self.origin.signs.push(Sign { span, releases });
        }

        let draft = match form {
            Some(form) => self.read_form(draft, form, block),
            None => draft,
        };
        for name in draft.attrs.iter().filter_map(|(key, _)| foreign::name(key)) {
            self.note_foreign_attr(reference, name);
        }
        let is_converted = form.is_some_and(|form| form.def != draft.def);
        Upgraded { draft, alias: (is_alias && is_converted).then_some(spelling) }
    }

    fn read_form(&mut self, draft: Draft, form: &'static FormDef, block: Block) -> Draft {
        let span = self.op_span;
        let what = || format!("'{}'", form.def.name);
        if form.data.usage == FormUsage::Retired {
            let article = if registry::op(form.def.name).is_some() { "this kind of " } else { "" };
            self.note_unchecked(span, format!("{article}{}", what()), WhyUnchecked::Retired);
            return draft;
        }
        if !has_its_operands(form.def, &draft) {
            // The verifier then says what is amiss.
            return Draft { def: form.reference, name: form.reference.name.into(), ..draft };
        }
        let end = self.ir.end_of(block);
        let last = self.ir.last_op(block);
        let converted = Conversion::new(&mut self.ir, draft.clone(), end, span).read(form);
        let backwards = std::iter::successors(self.ir.last_op(block), |&op| self.ir.prev_op(op));
        let inserted: Vec<_> = backwards.take_while(|&op| Some(op) != last).collect();
        for op in inserted {
            match converted {
                Some(_) => _ = self.origin.implied.insert(op),
                None => self.ir.remove_op(op),
            }
        }
        converted.unwrap_or_else(|| {
            self.note_unchecked(span, what(), WhyUnchecked::Inexpressible);
            draft
        })
    }

    /// What an op that MLIR 22 reads as it stands tells of the other releases.
    fn see_reference(&mut self, draft: &Draft, syntax: OpSyntax, spelling: OpSpelling) {
        let def = draft.def;
        if def.traits.contains(Traits::UNCHECKED) {
            return;
        }
        let is_binding = |form: &&FormDef| matches!(form.data.usage, FormUsage::Always | FormUsage::Absent);
        let usual = || forms_of(def).iter().copied().filter(is_binding);
        let newer = usual().find(|form| form.data.releases.is_newer());
        if spelling.is_generic {
            self.origin.see(def, Seen::Other(spelling));
        } else if self.op_state.has_inherent_entry && clause_style(def, newer) != ClauseStyle::Dictionary {
            self.origin.see(def, Seen::InDictionary);
        } else if syntax == OpSyntax::Custom
            && newer.is_some_and(|form| form.data.syntax.is_some())
            && draft.attrs.iter().any(|(name, _)| def.attr_named(name).is_some())
        {
            self.origin.see(def, Seen::Reference);
        }

        let mut refusing = releases_without(def);
        let mut accepting = Releases::NEWER;
        for form in usual().filter(|form| syntax == OpSyntax::Generic || form.data.differs_in_custom_syntax) {
            if form.def.name == def.name && fits(form.def, draft) && self.evidence(form, draft) != Evidence::Against {
                accepting |= form.data.releases;
            } else if fits(def, draft) {
                refusing |= form.data.releases;
            }
        }
        self.origin.rule_out(refusing - accepting);
    }

    fn note_foreign_attr(&mut self, def: &'static OpDef, name: &str) {
        self.origin.has_foreign_attrs = true;
        let declaring = forms_of(def).iter().find(|form| form.def.is_inherent(name));
        let why = match declaring {
            Some(form) if form.data.releases.is_newer() => WhyUnchecked::Newer,
            Some(_) => WhyUnchecked::Lacking,
            None if self.origin.releases().intersects(Releases::UNTIL_21) => WhyUnchecked::Lacking,
            None => WhyUnchecked::MayBeNewer,
        };
        let span = self.op_span;
        self.note_unchecked(span, format!("the attribute '{name}' of '{}'", def.name), why);
    }

    /// An entry of `attr-dict` is discardable in MLIR 22, but inherent in a release that declares it. Which release
    /// that is shows only at the end.
    pub(super) fn find_foreign_entries(&mut self) {
        if self.origin.is_reference() {
            return;
        }
        let releases = self.origin.releases();
        for op in self.ir.pre_order(self.ir.root) {
            for form in forms_of(self.ir.def(op)) {
                if form.data.usage == FormUsage::Always && form.data.releases.intersects(releases) {
                    self.mark_entries(op, form);
                }
            }
        }
    }

    fn mark_entries(&mut self, op: Op, form: &FormDef) {
        for attr in form.data.adds {
            let value = self.ir.probe(op).attr(attr.name);
            let is_harmless = form.is_hint(attr.name) || form.reference.is_inherent(attr.name);
            if value.is_some() && value != attr.default_value() && !is_harmless {
                let others = self.ir.attrs(op).with_entry(attr.name.into(), None);
                self.ir.set_attrs(op, others.with_entry(foreign::key(attr.name), value));
                self.op_span = self.ir.span(op);
                self.note_foreign_attr(form.reference, attr.name);
            }
        }
    }
}
