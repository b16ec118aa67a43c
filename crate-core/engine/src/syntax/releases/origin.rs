//! What a text shows of the release that wrote it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::FormDef;
use crate::data::Release;
use crate::define::{ClauseStyle, Exemption, OpDef, Releases, Syntax};
use crate::ir::Op;
use crate::problem::{Problem, Span};

#[derive(Clone, Default)]
pub struct Origin {
    /// The first place of each kind where the text is not MLIR 22's.
    pub signs: Vec<Sign>,
    /// The older releases that could not have written some op of the text.
    pub ruled_out: Option<Releases>,
    /// The first place of each kind where the text has something that MLIR 22 lacks.
    pub unchecked: Vec<Unchecked>,
    pub has_foreign_attrs: bool,
    pub has_newer_types: bool,
    /// The dialects of which the text has an op in custom syntax.
    pub(in crate::syntax) in_custom_syntax: Vec<&'static str>,
    /// The properties that an op in generic syntax leaves out of `<{…}>`, and that some release would refuse there.
    pub(in crate::syntax) unwritten_properties: FxHashSet<(&'static OpDef, &'static str)>,
    /// Whether some op means one thing in MLIR 22 and another in an older release.
    pub(in crate::syntax) has_ambiguous_ops: bool,
    /// The ops that the text does not have, which stand for attributes of its forms. They are printed only if used.
    pub implied: FxHashSet<Op>,
    /// Each op that is valid only by the rules of another release.
    pub exempted: Vec<Exempted>,
    /// How the text writes each of MLIR 22's ops, where that tells anything.
    pub(in crate::syntax) seen: FxHashMap<&'static OpDef, Seen>,
    /// The ops that were read in an alias. In a [`Respelt`](super::Respelt) copy, all that differ from MLIR 22's.
    pub(in crate::syntax) spellings: FxHashMap<Op, OpSpelling>,
}

#[derive(Clone, Copy)]
pub struct Sign {
    /// An op's name, or the start of a type or an attribute.
    pub span: Span,
    /// Those that write it so.
    pub releases: Releases,
}

#[derive(Clone)]
pub struct Unchecked {
    pub span: Span,
    /// Such as `'arith.convertf'`, or `'nneg' of 'arith.extui'`.
    pub what: String,
    pub why: WhyUnchecked,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WhyUnchecked {
    Newer,
    /// Crease has never heard of it, and the rest of the text is newer than MLIR 22.
    MayBeNewer,
    /// An older release has it, or none that Crease knows.
    Lacking,
    /// MLIR 22 has the op, but cannot say the same with it.
    Inexpressible,
    /// An op that Crease verifies and runs, but for which MLIR 22 has no rules.
    Retired,
}

impl Unchecked {
    pub fn reason(&self) -> String {
        let why = match self.why {
            WhyUnchecked::Newer => "is newer than MLIR 22",
            WhyUnchecked::MayBeNewer => "is unknown to MLIR 22, and may be newer",
            WhyUnchecked::Lacking | WhyUnchecked::Retired => "is not in MLIR 22",
            WhyUnchecked::Inexpressible => "has a form here that MLIR 22 cannot express",
        };
        format!("{} {why}", self.what)
    }
}

#[derive(Clone)]
pub struct Exempted {
    pub op_name: &'static str,
    /// What MLIR 22 has against it.
    pub problem: Problem,
    pub exemption: Exemption,
    pub grounds: Grounds,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grounds {
    AcceptedBy(Releases),
    /// The same, where nothing else shows that the text is from one of those releases.
    Presumed(Releases),
    /// It has an attribute or a type that MLIR 22 lacks.
    ForeignPart,
}

impl Exempted {
    pub fn reason(&self) -> String {
        let op = self.op_name;
        match self.grounds {
            Grounds::AcceptedBy(releases) | Grounds::Presumed(releases) => {
                format!("this '{op}' is valid in {}, but not in MLIR 22", releases.name())
            }
            Grounds::ForeignPart => format!("this '{op}' has an attribute or a type that MLIR 22's verifier lacks"),
        }
    }
}

#[derive(Clone, Copy)]
pub(in crate::syntax) struct OpSpelling {
    pub form: Option<&'static FormDef>,
    pub clauses: Option<ClauseStyle>,
    pub is_generic: bool,
}

/// A commit of trunk may have changed one op and not yet the next, so the text counts for more than the release.
#[derive(Clone, Copy)]
pub(in crate::syntax) enum Seen {
    /// In MLIR 22's custom syntax, which a newer release may or may not print too.
    Reference,
    /// With an inherent attribute in `attr-dict`, where a newer release has clauses.
    InDictionary,
    Other(OpSpelling),
}

fn is_in_dialect_with_syntax(def: &OpDef, dialect: &str) -> bool {
    def.dialect_name() == dialect && !matches!(def.syntax, Syntax::GenericOnly)
}

impl Origin {
    /// The releases that the text seems to be from. Where signs contradict each other, the earlier counts.
    pub fn releases(&self) -> Releases {
        let Some(first) = self.signs.first() else { return Releases::MLIR_22 };
        let not_ruled_out = self.ruled_out.unwrap_or(Releases::empty()).complement();
        let narrow = |so_far: Releases, next: Releases| if so_far.intersects(next) { so_far & next } else { so_far };
        narrow(self.signs.iter().map(|sign| sign.releases).fold(first.releases, narrow), not_ruled_out)
    }

    pub fn reported(&self) -> Option<Release> {
        if self.is_reference() { None } else { Some(self.releases().reported()) }
    }

    /// Every release reads that syntax, so such a text seldom tells which one it is for.
    pub fn is_wholly_generic(&self) -> bool {
        self.in_custom_syntax.is_empty() && !self.seen.is_empty()
    }

    /// Whether the text has an op of this kind in generic syntax, or has its dialect in no other. A compiler prints a
    /// dialect so if it has not registered it.
    pub fn has_generic(&self, def: &'static OpDef) -> bool {
        let is_generic = |seen: &Seen| matches!(seen, Seen::Other(OpSpelling { is_generic: true, .. }));
        let dialect = def.dialect_name();
        match self.seen.get(def) {
            Some(seen) => is_generic(seen),
            None if self.in_custom_syntax.contains(&dialect) => false,
            None => self.seen.iter().any(|(other, seen)| is_generic(seen) && is_in_dialect_with_syntax(other, dialect)),
        }
    }

    pub(in crate::syntax) fn see_custom_syntax(&mut self, def: &'static OpDef) {
        let dialect = def.dialect_name();
        if !self.in_custom_syntax.contains(&dialect) {
            self.in_custom_syntax.push(dialect);
        }
    }

    /// The first sign that contradicts [`Origin::releases`].
    pub fn stray_sign(&self) -> Option<Sign> {
        let releases = self.releases();
        self.signs.iter().copied().find(|sign| !sign.releases.intersects(releases))
    }

    /// Whether the text has nothing that MLIR 22 would write otherwise.
    pub fn is_reference(&self) -> bool {
        self.signs.is_empty()
    }

    /// Why some op can be neither verified nor run.
    pub fn first_obstacle(&self) -> Option<String> {
        let unchecked = self.unchecked.iter().find(|unchecked| unchecked.why != WhyUnchecked::Retired);
        let exempted = self.exempted.iter().find(|exempted| exempted.exemption != Exemption::Runs);
        unchecked.map(Unchecked::reason).or(exempted.map(Exempted::reason))
    }

    /// What is valid only if the text is from a release of which it has no other sign.
    pub fn first_presumption(&self) -> Option<String> {
        self.exempted.iter().find(|exempted| matches!(exempted.grounds, Grounds::Presumed(_))).map(Exempted::reason)
    }

    /// Whether none of those releases can have written the text.
    pub fn rules_out(&self, releases: Releases) -> bool {
        let lacks_their_signs = !self.is_reference() && !self.releases().intersects(releases);
        lacks_their_signs || self.ruled_out.is_some_and(|ruled_out| ruled_out.contains(releases))
    }

    /// Makes this IR print as another does, even where it was written otherwise.
    pub fn give_way_to(&mut self, other: &Origin) {
        let own = Origin {
            signs: std::mem::take(&mut self.signs),
            seen: std::mem::take(&mut self.seen),
            ..Origin::default()
        };
        self.ruled_out = None;
        self.adopt(other);
        if !other.rules_out(own.releases()) {
            self.adopt(&own);
        }
    }

    /// Makes this IR print as another text of the same compiler does, as one dump of a log should like the next.
    pub fn adopt(&mut self, other: &Origin) {
        for sign in &other.signs {
            if self.signs.iter().all(|own| own.releases != sign.releases) {
                self.signs.push(*sign);
            }
        }
        self.rule_out(other.ruled_out.unwrap_or(Releases::empty()));
        for (&def, &seen) in &other.seen {
            self.see(def, seen);
        }
    }

    pub(in crate::syntax) fn rule_out(&mut self, releases: Releases) {
        self.ruled_out = Some(self.ruled_out.map_or(releases, |earlier| earlier | releases));
    }

    /// Keeps whichever tells more, and says whether that is this.
    pub(in crate::syntax) fn see(&mut self, def: &'static OpDef, seen: Seen) -> bool {
        let weight = |seen: &Seen| match seen {
            Seen::Reference => 0,
            Seen::InDictionary => 1,
            Seen::Other(OpSpelling { form: None, clauses: None, .. }) => 2,
            Seen::Other(OpSpelling { is_generic: true, .. }) => 3,
            Seen::Other(_) => 4,
        };
        let tells_more = self.seen.get(def).is_none_or(|earlier| weight(earlier) < weight(&seen));
        if tells_more {
            self.seen.insert(def, seen);
        }
        tells_more
    }
}
