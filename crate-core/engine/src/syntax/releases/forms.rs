//! The definition that each form of an op amounts to, and finding forms.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::has_its_operands;
use crate::define::{
    AttrDef, ClauseStyle, Dialect, Form, FormUsage, Keyword, OpDef, Presence, Releases, Syntax, Traits,
};
use crate::ir::{Draft, foreign};
use crate::registry;

/// One op in one [`Form`].
pub struct FormDef {
    pub data: &'static Form,
    pub dialect: &'static Dialect,
    /// The op in MLIR 22. A retired op stands for itself.
    pub reference: &'static OpDef,
    /// The op in the form's releases. It serves to parse and print, and an op that keeps it is unchecked.
    pub def: &'static OpDef,
}

impl FormDef {
    pub fn is_hint(&self, attr: &str) -> bool {
        self.dialect.releases.hints.contains(&attr)
    }

    /// Whether a draft of MLIR 22's op could stand in this form just as it is.
    pub(in crate::syntax) fn has_all_of(&self, draft: &Draft) -> bool {
        fits(self.def, draft) && self.data.lacks.iter().all(|name| draft.get_any_attr(name).is_none())
    }

    /// Whether what MLIR 22 takes for a discardable attribute of the draft is an inherent one under this form's name.
    pub(in crate::syntax) fn renames_entry_of(&self, draft: &Draft) -> bool {
        let has = |name| draft.get_any_attr(name).is_some();
        let is_entry = |name| has(name) && !self.reference.is_inherent(name);
        self.data.renames.iter().any(|renamed| is_entry(renamed.in_form) && !has(renamed.in_22))
    }

    /// Whether MLIR 22's own functions parse and print it. They tell ops apart by their definitions, so they get 22's.
    pub(in crate::syntax) fn borrows_custom_syntax(&self) -> bool {
        self.data.syntax.is_none() && matches!(self.reference.syntax, Syntax::Custom(..))
    }
}

fn derive(form: &Form, reference: &'static OpDef) -> &'static OpDef {
    if form.usage == FormUsage::Retired {
        return reference;
    }
    let is_kept = |attr: &&AttrDef| {
        !form.lacks.contains(&attr.name)
            && !form.undeclared.contains(&attr.name)
            && form.adds.iter().all(|added| added.name != attr.name)
    };
    let as_named = |attr: &AttrDef| match form.renames.iter().find(|renamed| renamed.in_22 == attr.name) {
        Some(renamed) => AttrDef { name: renamed.in_form, ..*attr },
        None => *attr,
    };
    let attrs = reference.attrs.iter().filter(is_kept).map(as_named).chain(form.adds.iter().copied());
    let mut def = OpDef {
        name: form.name.unwrap_or(reference.name),
        attrs: Vec::from_iter(attrs).leak(),
        ties: form.ties.unwrap_or(reference.ties),
        syntax: form.syntax.unwrap_or(reference.syntax),
        directives: form.directives.unwrap_or(reference.directives),
        constant: None,
        effects: None,
        fold: None,
        patterns: &[],
        ..reference.without(Traits::KNOWN_EFFECTS.union(Traits::SPECULATABLE)).traits(Traits::UNCHECKED)
    };
    if let Some(operands) = form.operands {
        def = def.without(Traits::SEGMENT_SIZES).operands(operands);
    }
    Box::leak(Box::new(def))
}

static FORMS: LazyLock<Vec<FormDef>> = LazyLock::new(|| {
    let mut all = Vec::new();
    for &dialect in registry::dialects() {
        for data in dialect.releases.forms {
            for &reference in data.ops {
                all.push(FormDef { data, dialect, reference, def: derive(data, reference) });
            }
        }
    }
    all
});

type Index = FxHashMap<&'static str, Vec<&'static FormDef>>;

fn index_by(name: fn(&FormDef) -> &'static str) -> Index {
    let mut index = Index::default();
    for form in all_forms() {
        index.entry(name(form)).or_default().push(form);
    }
    index
}

pub fn all_forms() -> &'static [FormDef] {
    &FORMS
}

/// The forms that have this name in their releases.
pub fn forms_named(name: &str) -> &'static [&'static FormDef] {
    static INDEX: LazyLock<Index> = LazyLock::new(|| index_by(|form| form.def.name));
    INDEX.get(name).map_or(&[], Vec::as_slice)
}

/// The forms of one of MLIR 22's ops.
pub fn forms_of(def: &OpDef) -> &'static [&'static FormDef] {
    static INDEX: LazyLock<Index> = LazyLock::new(|| index_by(|form| form.reference.name));
    INDEX.get(def.name).map_or(&[], Vec::as_slice)
}

fn is_listed(name: &str, list: &[&str]) -> bool {
    list.iter().any(|listed| listed.strip_suffix('*').map_or(*listed == name, |start| name.starts_with(start)))
}

pub fn is_newer_op(name: &str) -> bool {
    registry::dialects().iter().any(|dialect| is_listed(name, dialect.releases.newer_ops))
}

/// The older releases that have nothing like one of MLIR 22's ops.
pub fn releases_without(def: &'static OpDef) -> Releases {
    let lists = registry::info(def).map_or(&[][..], |info| info.dialect.releases.added_ops);
    lists.iter().find(|added| is_listed(def.name, added.names)).map_or(Releases::empty(), |added| added.lacked_by)
}

pub fn is_newer_word(word: &str) -> bool {
    registry::dialects().iter().any(|dialect| dialect.releases.newer_words.contains(&word))
}

/// How an op of a release after MLIR 22 prints the inherent attributes that its syntax does not spell.
pub fn clause_style(def: &'static OpDef, form: Option<&FormDef>) -> ClauseStyle {
    if let Some(style) = form.and_then(|form| form.data.clauses) {
        return style;
    }
    match (form.map_or(def, |form| form.def).syntax, registry::info(def)) {
        (Syntax::Format(_), Some(info)) => info.dialect.releases.clauses,
        _ => ClauseStyle::Dictionary,
    }
}

/// The clauses of the op's dialect that do not go by their attributes' names.
pub fn keywords(def: &OpDef) -> &'static [Keyword] {
    registry::dialect(def.dialect_name()).map_or(&[], |dialect| dialect.releases.keywords)
}

/// Whether the draft has the operands and the inherent attributes that a definition asks for, and no other properties.
pub fn fits(def: &OpDef, draft: &Draft) -> bool {
    has_its_operands(def, draft)
        && def.attrs.iter().all(|attr| attr_fits(attr, draft))
        && draft.attrs.iter().all(|(key, _)| foreign::name(key).is_none())
}

pub fn attr_fits(attr: &AttrDef, draft: &Draft) -> bool {
    match draft.get_any_attr(attr.name) {
        Some(value) => attr.rule.accepts(value),
        None => !matches!(attr.presence, Presence::Required),
    }
}
