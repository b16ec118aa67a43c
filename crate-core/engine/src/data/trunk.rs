//! Whether LLVM trunk still has a defect of MLIR 22.

use serde::{Deserialize, Serialize};

/// What a build of LLVM trunk did with the catalogue's example of a defect.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OnTrunk {
    pub status: TrunkStatus,
    /// What was seen, or what stood in the way, as a sentence.
    pub reason: String,
    /// The build, with its version. Empty if none has run the example.
    pub compiler: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum TrunkStatus {
    /// The example still goes wrong.
    Present,
    /// The example goes right. Another input may still meet the defect.
    NotReproduced,
    Unknown,
}

impl TrunkStatus {
    pub const ALL: [TrunkStatus; 3] = [TrunkStatus::Present, TrunkStatus::NotReproduced, TrunkStatus::Unknown];

    pub fn label(self) -> &'static str {
        match self {
            TrunkStatus::Present => "still there",
            TrunkStatus::NotReproduced => "the example no longer shows it",
            TrunkStatus::Unknown => "not known",
        }
    }
}

impl OnTrunk {
    /// Such as `On LLVM trunk: still there.`
    pub fn headline(&self) -> String {
        format!("On LLVM trunk: {}.", self.status.label())
    }

    /// The reason, and which compiler it is about.
    pub fn evidence(&self) -> String {
        if self.compiler.is_empty() {
            return self.reason.clone();
        }
        format!("{} Recorded with {}.", self.reason, self.compiler)
    }
}

impl std::fmt::Display for OnTrunk {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.headline(), self.evidence())
    }
}
