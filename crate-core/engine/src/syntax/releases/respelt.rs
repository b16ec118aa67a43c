//! Converting IR back to the spelling of the release that wrote its text.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Conversion, FormDef, OpSpelling, Seen, clause_style, fits, forms_of, releases_without};
use crate::define::{ClauseStyle, FormUsage, Releases};
use crate::ir::{Block, Draft, Ir, Op, Position, foreign};
use crate::verify::has_declared_form;

/// A copy of a state that serves only to be printed. The ops and values of the state have the same ids in it.
pub struct Respelt {
    pub ir: Ir,
    /// Each constant that a form needs in place of an attribute, with the op of the state that needs it.
    pub added: FxHashMap<Op, Op>,
    /// The first op that the release cannot express, and that is therefore left as MLIR 22 has it.
    pub inexpressible: Option<Op>,
}

struct Respeller<'a> {
    respelt: Respelt,
    release: Releases,
    is_mixed: bool,
    /// The dialects in which the text has inherent attributes in `attr-dict`, and no clauses.
    with_dictionaries: FxHashSet<&'static str>,
    is_generic: &'a dyn Fn(Op) -> bool,
}

impl Respelt {
    /// `None` if the state prints as MLIR 22's.
    pub fn of(ir: &Ir, is_generic: &dyn Fn(Op) -> bool) -> Option<Respelt> {
        if ir.origin.is_reference() {
            return None;
        }
        let respeller = Respeller {
            respelt: Respelt { ir: ir.copy_of_state(), added: FxHashMap::default(), inexpressible: None },
            release: ir.origin.releases().latest(),
            is_mixed: ir.origin.stray_sign().is_some(),
            with_dictionaries: dialects_with_dictionaries(ir),
            is_generic,
        };
        Some(respeller.run())
    }

    /// A line for the top of the text, if the release will refuse it.
    pub fn warning(&self) -> Option<String> {
        let name = self.ir.name(self.inexpressible?);
        let release = self.ir.origin.releases().latest().name();
        Some(format!("// {release} cannot express one '{name}' below, so that is written as in MLIR 22.\n"))
    }
}

fn dialects_with_dictionaries(ir: &Ir) -> FxHashSet<&'static str> {
    let mut dialects = FxHashSet::default();
    for (def, seen) in &ir.origin.seen {
        if matches!(seen, Seen::InDictionary) {
            dialects.insert(def.dialect_name());
        }
    }
    for (def, seen) in &ir.origin.seen {
        if matches!(seen, Seen::Other(OpSpelling { clauses: Some(_), .. })) {
            dialects.remove(def.dialect_name());
        }
    }
    dialects
}

impl Respeller<'_> {
    fn run(mut self) -> Respelt {
        for op in self.respelt.ir.pre_order(self.respelt.ir.root) {
            self.expand_if_absent(op);
        }
        let ir = &self.respelt.ir;
        let mut pending = ir.pre_order(ir.root);
        let constants: Vec<_> = pending.iter().copied().filter(|&op| ir.def(op).constant.is_some()).collect();
        let is_used = |ir: &Ir, op| ir.users(ir.result_at(op, 0)).next().is_some();
        let were_used: FxHashSet<_> = constants.iter().copied().filter(|&op| is_used(ir, op)).collect();

        // A form's hook reads other ops, such as constants, so none changes until all hooks have run.
        let mut converted = Vec::new();
        let mut inexpressible = FxHashSet::default();
        while let Some(op) = pending.pop() {
            let first_new = self.respelt.ir.op_capacity();
            match self.convert(op) {
                Converted::To(draft) => converted.push((op, draft)),
                Converted::Inexpressible => drop(inexpressible.insert(op)),
                Converted::Same => {}
            }
            let Respelt { ir, added, .. } = &mut self.respelt;
            let user = added.get(&op).copied().unwrap_or(op);
            for new in (first_new..ir.op_capacity()).filter_map(|index| ir.op_at(index)) {
                added.insert(new, user);
                pending.push(new);
            }
        }
        let Respelt { ir, added, .. } = &mut self.respelt;
        for (op, draft) in converted {
            ir.redefine(op, draft);
        }
        for op in ir.pre_order(ir.root).into_iter().rev() {
            if ir.origin.implied.contains(&op) && !is_used(ir, op) {
                ir.remove_op(op);
            }
        }
        let is_implied = |op: &Op| were_used.contains(op) || inexpressible.contains(op);
        for op in constants.into_iter().filter(is_implied).chain(added.keys().copied()) {
            if ir.block(op).is_some() && !is_used(ir, op) {
                ir.remove_op(op);
            }
        }
        self.respelt.inexpressible = ir.pre_order(ir.root).into_iter().find(|op| inexpressible.contains(op));
        self.respelt
    }

    fn expand_if_absent(&mut self, op: Op) -> Option<()> {
        let Respelt { ir, added, .. } = &mut self.respelt;
        // The other ops suit every release, so it is enough that the text may be from one that lacks this.
        let releases = ir.origin.releases();
        let is_absent =
            |form: &&&FormDef| form.data.usage == FormUsage::Absent && form.data.releases.intersects(releases);
        let form = forms_of(ir.def(op)).iter().find(is_absent)?;
        let first_new = ir.op_capacity();
        write(ir, op, form, false)?;
        added.extend((first_new..ir.op_capacity()).filter_map(|index| ir.op_at(index)).map(|new| (new, op)));
        ir.remove_op(op);
        Some(())
    }

    fn convert(&mut self, op: Op) -> Converted {
        let ir = &mut self.respelt.ir;
        let def = ir.def(op);
        let own = ir.origin.spellings.remove(&op);
        let seen = ir.origin.seen.get(def).copied();
        let like = match seen {
            Some(Seen::Other(spelling)) => Some(spelling),
            _ => None,
        };
        let is_generic = own.or(like).is_some_and(|spelling| spelling.is_generic) || (self.is_generic)(op);
        let follows_22 = self.release.is_newer()
            && match seen {
                Some(Seen::Reference) => !is_generic,
                Some(Seen::InDictionary) => true,
                // In generic syntax, the text had just what MLIR 22 has.
                Some(Seen::Other(spelling)) => spelling.form.is_none() && spelling.clauses.is_none(),
                None => self.with_dictionaries.contains(def.dialect_name()),
            };

        let is_of_release = |form: &&FormDef| form.data.releases.contains(self.release);
        let mut forms = Vec::from_iter(own.and_then(|spelling| spelling.form));
        forms.extend(like.and_then(|spelling| spelling.form).filter(|form| self.is_mixed || is_of_release(form)));
        if !follows_22 {
            let is_usual = |form: &&FormDef| matches!(form.data.usage, FormUsage::Always | FormUsage::Preferred);
            forms.extend(forms_of(def).iter().copied().filter(is_usual).filter(is_of_release));
        }
        // A retired op may have the name of one of MLIR 22's.
        forms.retain(|form| form.reference == def && (is_generic || form.data.differs_in_custom_syntax));
        let written = forms.iter().find_map(|&form| Some((form, write(ir, op, form, is_generic)?)));
        let form = written.as_ref().map(|&(form, _)| form);

        let clauses = match like.and_then(|spelling| spelling.clauses) {
            Some(style) => style,
            None if self.release.is_newer() && !follows_22 => clause_style(def, form),
            None => form.and_then(|form| form.data.clauses).unwrap_or(ClauseStyle::Dictionary),
        };
        if form.is_some() || is_generic || clauses != ClauseStyle::Dictionary {
            ir.origin.spellings.insert(op, OpSpelling { form, clauses: Some(clauses), is_generic });
        }
        let needs_form = forms.iter().any(|form| form.data.usage == FormUsage::Always) && has_declared_form(ir, op);
        match written {
            Some((_, draft)) => Converted::To(draft),
            None if needs_form || releases_without(def).contains(self.release) => Converted::Inexpressible,
            None => Converted::Same,
        }
    }
}

enum Converted {
    Same,
    To(Draft),
    Inexpressible,
}

fn write(ir: &mut Ir, op: Op, form: &'static FormDef, is_generic: bool) -> Option<Draft> {
    let mut original = ir.draft_of(op);
    original.regions = ir.regions(op).to_vec();
    let mut without_foreign = original.clone();
    without_foreign.attrs.retain(|(key, _)| foreign::name(key).is_none());
    if !fits(form.reference, &without_foreign) {
        return None;
    }
    let keeps_definition = form.borrows_custom_syntax() && !is_generic;
    if keeps_definition && form.data.operands.is_some() {
        // MLIR 22's printer needs its own slots.
        return Some(Draft { name: form.def.name.into(), ..original });
    }
    // The root is in no block, and needs no constants.
    let position = Position { block: ir.block(op).unwrap_or(Block::MISSING), before: Some(op) };
    let span = ir.span(op);
    let draft = Conversion::new(ir, original, position, span).write(form)?;
    Some(if keeps_definition { Draft { def: form.reference, ..draft } } else { draft })
}
