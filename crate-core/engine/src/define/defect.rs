//! Known faults of mlir-opt 22, and which of them a run guards against.

use crate::ir::identity_by_address;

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
