//! Which release of MLIR a text seems to be from.

use serde::{Deserialize, Serialize};

/// The releases that could have written a text which MLIR 22 would write otherwise.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Release {
    /// Such as `LLVM trunk` or `MLIR 19 or 20`.
    pub name: String,
    /// Oldest first, each as `19` or `trunk`.
    pub candidates: Vec<String>,
}

impl Release {
    /// For a text of several parts. The first counts, unless a later one narrows it down.
    #[doc(hidden)]
    pub fn of_both(first: Option<Release>, later: Option<Release>) -> Option<Release> {
        match (first, later) {
            (Some(first), Some(later)) if later.candidates.iter().all(|one| first.candidates.contains(one)) => {
                Some(later)
            }
            (first, later) => first.or(later),
        }
    }
}
