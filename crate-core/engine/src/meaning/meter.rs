//! Counting the fuel of the meaning check.

use crate::limits;

/// Parsing or printing this many bytes takes about as long as burning one unit of fuel.
const BYTES_PER_FUEL: usize = 4;

pub struct Meter {
    /// What is left for running functions in their earlier states. It bounds the check, and so shapes what it finds.
    pub budget: u64,
    /// An estimate of all that the present slice has done. It decides only where the slice ends.
    pub work: u64,
}

impl Default for Meter {
    fn default() -> Meter {
        Meter { budget: limits::CHECK_FUEL, work: 0 }
    }
}

impl Meter {
    pub fn count_text(&mut self, bytes: usize) {
        self.work += (bytes / BYTES_PER_FUEL) as u64;
    }
}

/// The fuel for the baselines of each of several functions.
pub fn share_of(fuel: u64, functions: usize) -> u64 {
    (fuel / functions.max(1) as u64).clamp(limits::TRIAL_FUEL / 16, limits::TRIAL_FUEL * 8)
}
