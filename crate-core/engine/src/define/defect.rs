//! Known faults of mlir-opt 22, and which of them a run guards against.

use crate::data::views::DefectEntry;
use crate::data::{OnTrunk, TrunkStatus};
use crate::ir::identity_by_address;
use crate::registry;

pub struct Defect {
    /// Kebab-case, for `--fix`.
    pub id: &'static str,
    /// The rule or verifier at fault.
    pub rule: &'static str,
    /// What mlir-opt does wrong, and what the guard does instead.
    pub explanation: &'static str,
    /// Shows the defect when `pipeline` runs on it. Tests hold the catalogue to that. To spare the download, wasm
    /// has only those of the gallery.
    pub example: &'static str,
    pub pipeline: &'static str,
    /// Puts the defect in the gallery.
    pub title: Option<&'static str>,
    /// Whether it can make later rules go on for ever.
    pub hangs: bool,
}

identity_by_address!(Defect, |this| this);

impl Defect {
    pub const fn new(id: &'static str, rule: &'static str, explanation: &'static str, example: &'static str) -> Defect {
        let example = if cfg!(target_arch = "wasm32") { "" } else { example };
        Defect { id, rule, explanation, example, pipeline: "canonicalize", title: None, hangs: false }
    }

    /// Empty for a gap in a verifier.
    pub const fn pipeline(self, pipeline: &'static str) -> Defect {
        Defect { pipeline, ..self }
    }

    pub const fn hanging(self) -> Defect {
        Defect { hangs: true, ..self }
    }

    pub const fn in_gallery(
        title: &'static str,
        id: &'static str,
        rule: &'static str,
        explanation: &'static str,
        example: &'static str,
    ) -> Defect {
        Defect { title: Some(title), example, ..Defect::new(id, rule, explanation, example) }
    }

    /// Looks the defect up in the record. That has a paragraph which ends with the compiler's version, and then one for
    /// each finding: a line `STATUS: REASON`, and the ids below it.
    pub fn on_trunk(&self) -> OnTrunk {
        let mut paragraphs = registry::trunk_record().split("\n\n");
        let compiler = paragraphs.next().and_then(|heading| heading.lines().last()).unwrap_or_default();
        for (finding, ids) in paragraphs.filter_map(|paragraph| paragraph.split_once('\n')) {
            if ids.lines().any(|id| id == self.id)
                && let Some((label, reason)) = finding.split_once(": ")
                && let Some(status) = TrunkStatus::ALL.into_iter().find(|status| status.label() == label)
            {
                return OnTrunk { status, reason: reason.into(), compiler: compiler.into() };
            }
        }
        OnTrunk {
            status: TrunkStatus::Unknown,
            reason: "The example has not been run.".into(),
            compiler: String::new(),
        }
    }

    pub fn entry(&self) -> DefectEntry {
        DefectEntry {
            id: self.id.into(),
            rule: self.rule.into(),
            explanation: self.explanation.into(),
            pipeline: self.pipeline.into(),
            example: self.example.into(),
            title: self.title.map(String::from),
            trunk: self.on_trunk(),
        }
    }
}

#[derive(Clone, Default)]
pub enum Guards {
    #[default]
    None,
    Some(Vec<&'static Defect>),
    All,
}

impl Guards {
    pub fn cover(&self, defect: &Defect) -> bool {
        match self {
            Guards::None => false,
            Guards::Some(defects) => defects.contains(&defect),
            Guards::All => true,
        }
    }
}
