//! Reading an op as another release writes it, where MLIR 22's syntax or definition does not fit.

use super::OpParser;
use super::clauses::Clauses;
use crate::define::{ClauseStyle, Evidence, FormUsage, OpDef, Releases, Written};
use crate::ir::Draft;
use crate::problem::{Fallible, Problem};
use crate::registry;
use crate::syntax::attr_parser::Checkpoint;
use crate::syntax::releases::{self, FormDef, attr_fits, fits, has_its_operands};

/// An op as the text has it.
pub(super) struct Parsed {
    pub draft: Draft,
    pub form: Option<&'static FormDef>,
    pub clauses: Option<Clauses>,
    /// Those that write it so, unless MLIR 22 does.
    pub releases: Option<Releases>,
}

impl Parsed {
    pub fn of_reference(draft: Draft) -> Parsed {
        Parsed { draft, form: None, clauses: None, releases: None }
    }
}

/// One way to read an op.
pub(super) struct Candidate {
    /// `None` for MLIR 22's op with clauses.
    pub form: Option<&'static FormDef>,
    pub draft: Draft,
    pub clauses: Option<Clauses>,
    pub end: Checkpoint,
}

impl Candidate {
    pub fn fits(&self) -> bool {
        fits(self.draft.def, &self.draft)
    }

    /// Whether the op has the form's operands rather than MLIR 22's, and lacks nothing that the form adds. Whatever else
    /// is wrong with it, the verifier can then tell of the converted op.
    pub fn is_told_by_operands(&self) -> bool {
        let Some(form) = self.form else { return false };
        let draft = &self.draft;
        let has_added = form.data.adds.iter().all(|attr| attr_fits(attr, draft));
        has_added && has_its_operands(form.def, draft) && !has_its_operands(form.reference, draft)
    }

    fn discardable_count(&self) -> usize {
        self.draft.attrs.iter().filter(|(name, _)| !self.draft.def.is_inherent(name)).count()
    }

    fn releases(&self) -> Releases {
        self.form.map_or(Releases::NEWER, |form| form.data.releases)
    }
}

impl OpParser<'_> {
    /// The forms that an op of that name may be in.
    pub(super) fn forms_named(&self, name: &str) -> Vec<&'static FormDef> {
        if !self.reads_other_releases || self.options.ignores_definitions {
            return Vec::new();
        }
        let ruled_out = self.options.ruled_out.unwrap_or(Releases::empty());
        // Under a name that MLIR 22 has too, such a form would hide that the op is invalid.
        let is_possible = |form: &&FormDef| !ruled_out.contains(form.data.releases) || registry::op(name).is_none();
        releases::forms_named(name).iter().copied().filter(is_possible).collect()
    }

    /// Never [`Evidence::Ambiguous`].
    pub(super) fn evidence(&mut self, form: &FormDef, draft: &Draft) -> Evidence {
        let names_results = self.op_state.names_results;
        let spells_regions = self.op_state.has_entered_region;
        let evidence = (form.data.evidence)(&Written { ir: &self.ir, draft, names_results, spells_regions });
        if evidence != Evidence::Ambiguous {
            return evidence;
        }
        self.origin.has_ambiguous_ops = true;
        match self.options.written_by {
            Some(releases) if form.data.releases.contains(releases) => Evidence::For,
            _ => Evidence::Neutral,
        }
    }

    /// Whether what MLIR 22's parser read is in one of the forms all the same.
    pub(super) fn is_claimed(&mut self, draft: &Draft, forms: &[&FormDef]) -> bool {
        forms.iter().any(|form| self.evidence(form, draft) == Evidence::For)
    }

    /// An op in custom syntax. Where all readings fail, the one that got furthest gives the error.
    pub(super) fn custom_op_of_any_release(&mut self) -> Fallible<Parsed> {
        let start = self.checkpoint();
        let reference = self.custom_def(self.spelling());
        let first = self.custom_op(reference);
        if !self.reads_other_releases {
            return first.map(Parsed::of_reference);
        }
        let mut forms = self.forms_named(reference.map_or(self.slice(self.op_span), |def| def.name));
        forms.retain(|form| form.data.differs_in_custom_syntax);
        let is_whole = first.is_ok() && self.is_past_op();
        let end = self.checkpoint();
        if is_whole && let Ok(draft) = &first {
            let is_reference = forms.is_empty() || fits(draft.def, draft) && !self.is_claimed(draft, &forms);
            let alike = forms.iter().filter(|form| {
                let has_same_syntax = form.data.syntax.is_none() && form.reference == draft.def;
                has_same_syntax && (!is_reference || form.renames_entry_of(draft)) && fits(form.def, draft)
            });
            let as_form = |&form: &&'static FormDef| Candidate {
                form: Some(form),
                draft: Draft { def: form.def, ..draft.clone() },
                clauses: None,
                end,
            };
            if let Some(parsed) = self.choose(alike.map(as_form).collect()) {
                return Ok(parsed);
            }
            if is_reference {
                return first.map(Parsed::of_reference);
            }
        }

        let mut reached = self.span().start;
        let mut furthest = None;
        let mut candidates = Vec::new();
        let with_clauses = reference.filter(|&def| takes_clauses(def, None)).map(|_| None);
        for form in forms.into_iter().map(Some).chain(with_clauses) {
            // The values and blocks of a region cannot be taken back.
            if self.op_state.has_entered_region {
                break;
            }
            self.rewind(start);
            match self.candidate(reference, form) {
                Ok(candidate) => {
                    candidates.extend(candidate.filter(|one| !is_whole || one.fits() || one.is_told_by_operands()))
                }
                Err(problem) if self.span().start > reached || self.op_state.has_entered_region => {
                    reached = self.span().start;
                    furthest = Some(problem);
                }
                Err(_) => {}
            }
        }
        if let Some(parsed) = self.choose(candidates) {
            return Ok(parsed);
        }
        self.op_state.clauses = None;
        self.rewind(end);
        let problem: Box<Problem> = match (first, furthest) {
            (Ok(draft), None) if is_whole || !self.has_met_newer_word() => return Ok(Parsed::of_reference(draft)),
            (Ok(_), None) => self.unexpected("the end of the op"),
            (Err(problem), None) | (_, Some(problem)) => problem,
        };
        self.older_op(problem).map(Parsed::of_reference)
    }

    /// Whether nothing is left of the op that was just parsed.
    fn is_past_op(&self) -> bool {
        self.is_on_later_line(self.previous, self.token)
            || self.at("loc")
            || self.at_end_of_op(self.op_span)
            || self.spelling().contains('.')
            || self.custom_def(self.spelling()).is_some()
            || self.spelling().starts_with(['"', '^'])
    }

    /// `None` if the text has nothing of that form.
    fn candidate(
        &mut self,
        reference: Option<&'static OpDef>,
        form: Option<&'static FormDef>,
    ) -> Fallible<Option<Candidate>> {
        let Some(reference) = form.map(|form| form.reference).or(reference) else { return Ok(None) };
        let def = form.map_or(reference, |form| form.def);
        let clauses = Clauses { def, count: 0, style: None };
        self.op_state.clauses = takes_clauses(reference, form).then_some(clauses);
        let borrows = form.is_some_and(FormDef::borrows_custom_syntax);
        let parsed = self.custom_op(Some(if borrows { reference } else { def }));
        let clauses = self.op_state.clauses.take().filter(|clauses| clauses.count > 0);
        let parsed = parsed?;
        // A parser that has entered a region cannot leave the op to the next form, so it may name a retired one itself.
        let is_final = self.op_state.has_entered_region;
        let is_named = |other: &&FormDef| is_final && other.data.usage == FormUsage::Retired && other.def == parsed.def;
        let form = releases::forms_named(def.name).iter().copied().find(is_named).or(form);
        let def = form.map_or(def, |form| form.def);
        let draft = Draft { def, name: def.name.into(), ..parsed };
        let is_other = form.is_some() || clauses.is_some();
        Ok((is_other && self.is_past_op()).then(|| Candidate { form, draft, clauses, end: self.checkpoint() }))
    }

    /// The first that fits its definition, or else the first, so that the verifier says what is wrong with it.
    pub(super) fn choose(&mut self, mut candidates: Vec<Candidate>) -> Option<Parsed> {
        let mut has = |one: &Candidate, wanted| one.form.is_some_and(|form| self.evidence(form, &one.draft) == wanted);
        candidates.retain(|one| !has(one, Evidence::Against));
        if candidates.iter().any(|one| has(one, Evidence::For)) {
            candidates.retain(|one| has(one, Evidence::For));
        }
        if candidates.iter().any(Candidate::fits) {
            candidates.retain(Candidate::fits);
        }
        // Any form can carry another's attribute as a discardable one, but the text means the form that declares it.
        let fewest = candidates.iter().map(Candidate::discardable_count).min();
        candidates.retain(|candidate| Some(candidate.discardable_count()) == fewest);
        let releases = candidates.iter().map(Candidate::releases).reduce(Releases::union);
        let Candidate { form, draft, clauses, end } = candidates.into_iter().next()?;
        self.rewind(end);
        Some(Parsed { draft, form, clauses, releases })
    }
}

fn takes_clauses(reference: &'static OpDef, form: Option<&FormDef>) -> bool {
    let has_clauses = |style| style != ClauseStyle::Dictionary;
    let in_dialect = registry::info(reference).is_some_and(|info| has_clauses(info.dialect.releases.clauses));
    let Some(form) = form else { return in_dialect };
    let is_newer = form.data.releases.is_newer() && form.data.usage != FormUsage::Retired;
    form.data.clauses.is_some_and(has_clauses) || in_dialect && is_newer
}
