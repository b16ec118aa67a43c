//! An op in generic syntax: `"name"(operands)[successors] <{properties}> (regions) {attributes} : type`.

use super::OpParser;
use super::other_release::{Candidate, Parsed};
use crate::define::{OpDef, UNREGISTERED};
use crate::ir::{Attr, Draft, Name, PROPERTIES, SEGMENT_SIZES, foreign};
use crate::problem::{Fallible, require};
use crate::syntax::releases::{FormDef, fits};

/// The text of an op, before a definition says which of its attributes are inherent.
struct GenericOp {
    /// Without attributes.
    draft: Draft,
    properties: Option<Attr>,
    attrs: Vec<(Name, Attr)>,
}

impl GenericOp {
    /// A native property takes several spellings, of which a release prints only the one that it stores.
    fn is_stored_as_written(&self, draft: &Draft) -> bool {
        let properties = self.properties.map_or(&[][..], Attr::entries);
        properties.iter().all(|(name, value)| draft.get_any_attr(name).is_none_or(|stored| stored == *value))
    }
}

impl OpParser<'_> {
    pub(super) fn generic_op(&mut self) -> Fallible<Parsed> {
        let name = self.string()?;
        let name = String::from_utf8_lossy(&name);
        let forms = self.forms_named(&name);
        let draft = match self.draft_named(&name) {
            Ok(draft) => draft,
            Err(_) if !forms.is_empty() => forms[0].def.draft(),
            Err(_) if self.accepts_as_newer_op(&name) => Draft { name: Name::new(&name), ..UNREGISTERED.draft() },
            Err(problem) => return Err(problem),
        };
        let written = self.generic_parts(draft)?;
        let first = self.bind(&written, written.draft.def);
        let is_renamed = forms.first().is_some_and(|form| form.def == written.draft.def);
        let is_read = |draft: &Draft| fits(draft.def, draft) && written.is_stored_as_written(draft);
        let is_reference = |draft: &Draft| forms.is_empty() || is_read(draft) && !self.is_claimed(draft, &forms);
        if !is_renamed && first.as_ref().is_ok_and(is_reference) {
            self.note_unwritten_properties(&written, &forms);
            return first.map(Parsed::of_reference);
        }
        let as_form = |p: &mut Self, form: &'static FormDef| {
            let draft = p.bind(&written, form.def).ok()?;
            Some(Candidate { form: Some(form), draft, clauses: None, end: p.checkpoint() })
        };
        let mut candidates: Vec<_> = forms.iter().filter_map(|&form| as_form(self, form)).collect();
        if !is_renamed {
            candidates.retain(|one| is_read(&one.draft) || !one.fits() && one.is_told_by_operands());
        }
        if let Some(parsed) = self.choose(candidates) {
            return Ok(parsed);
        }
        match first {
            Err(problem) if !self.accepts_as_newer(&problem) => Err(problem),
            Err(_) => self.bind(&written, &UNREGISTERED).map(Parsed::of_reference),
            Ok(draft) => Ok(Parsed::of_reference(draft)),
        }
    }

    fn note_unwritten_properties(&mut self, written: &GenericOp, forms: &[&FormDef]) {
        let def = written.draft.def;
        let properties = written.properties.map_or(&[][..], Attr::entries);
        for attr in def.attrs {
            let is_lacking_somewhere = forms.iter().any(|form| !form.def.is_inherent(attr.name));
            let is_property = properties.iter().any(|(name, _)| **name == *attr.name);
            let has_value =
                attr.default_value().is_some() || written.attrs.iter().any(|(name, _)| **name == *attr.name);
            if is_lacking_somewhere && has_value && !is_property {
                self.origin.unwritten_properties.insert((def, attr.name));
            }
        }
    }

    /// All that follows the name.
    fn generic_parts(&mut self, mut draft: Draft) -> Fallible<GenericOp> {
        self.expect("(")?;
        let operands = self.operand_list()?;
        self.expect(")")?;
        if self.eat("[") {
            draft.successors = self.separated(Self::successor)?;
            self.expect("]")?;
        }
        let mut properties = None;
        if self.eat("<") {
            properties = Some(self.attr()?);
            self.expect(">")?;
        }
        if self.eat("(") {
            let in_properties = self.unknown_word;
            draft.regions = self.separated(|p| p.region(&[]))?;
            self.unknown_word = in_properties;
            self.expect(")")?;
        }
        let attrs = if self.at("{") { self.dictionary()? } else { Vec::new() };
        self.expect(":")?;
        let at = self.span();
        let signature = self.function_type()?;
        draft.operands = self.resolve_each(&operands, signature.inputs()).map_err(|problem| problem.or_at(at))?;
        Ok(GenericOp { draft: draft.results(signature.results()), properties, attrs })
    }

    fn bind(&mut self, written: &GenericOp, def: &'static OpDef) -> Fallible<Draft> {
        let mut draft = Draft { def, ..written.draft.clone() };
        match written.properties {
            Some(properties) if def == &UNREGISTERED => draft.set_attr(PROPERTIES, properties),
            Some(properties) => {
                let has_any = !def.attrs.is_empty() || def.has_segment_sizes() || self.presumes_newer;
                if !has_any {
                    let name = self.op_span;
                    self.meet_unknown_word(name, &mut std::iter::empty());
                }
                require!(has_any, "properties", "'{}' has no properties, so it takes no <{{…}}>", draft.name);
                require!(
                    properties.is_dict(),
                    "properties",
                    "properties must be a dictionary, but these are {properties}"
                );
                self.set_properties(def, &mut draft, properties.entries());
            }
            None => {}
        }
        let property_count = draft.attrs.len();
        Self::add_attrs(&mut draft, &written.attrs);
        check_attrs(self, &draft, property_count)?;
        Ok(draft)
    }

    /// What `<{…}>` holds.
    pub(super) fn set_properties(&self, def: &OpDef, draft: &mut Draft, properties: &[(Name, Attr)]) {
        for &(name, value) in properties {
            // MLIR still accepts the name that earlier releases printed.
            let name = if *name == *"operand_segment_sizes" { SEGMENT_SIZES.into() } else { name };
            if def.is_inherent(&name) {
                let convert = def.attr_named(&name).and_then(|attr| attr.native);
                draft.set_any_attr(name, Some(convert.map_or(value, |convert| convert(value))));
            } else if self.options.is_lenient {
                // MLIR 22 silently drops a property that the op does not declare, but another release may go by it.
                draft.set_any_attr(foreign::key(&name), Some(value));
            }
        }
    }
}

/// The faults in attributes that MLIR finds while parsing, ahead of all that its verifier finds. The first
/// `property_count` attributes came from `<{…}>`, and of those it checks only the kind.
fn check_attrs(p: &OpParser, draft: &Draft, property_count: usize) -> Fallible {
    for (index, &(name, value)) in draft.attrs.iter().enumerate() {
        let is_property = index < property_count;
        if is_property
            && *name == *SEGMENT_SIZES
            && let Some(sizes) = value.as_ints()
        {
            let needed = draft.def.operands.len();
            let given = sizes.len();
            require!(needed == given, "segments", "'{SEGMENT_SIZES}' needs {needed} sizes, but has {given}");
        }
        let Some(attr) = draft.def.attr_named(&name) else { continue };
        if !is_property || (attr.native.is_none() && !attr.rule.is_of_kind(value)) {
            p.check_entry(draft, attr, value)?;
        }
    }
    Ok(())
}
