//! The releases of MLIR whose IR Crease reads.

use crate::data::Release;

bitflags::bitflags! {
    /// A set of releases. A later release has a higher bit.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Releases: u8 {
        const MLIR_19 = 1;
        const MLIR_20 = 1 << 1;
        const MLIR_21 = 1 << 2;
        /// The reference.
        const MLIR_22 = 1 << 3;
        /// Any commit after MLIR 22. Such a compiler may have only some of the changes that are listed for it.
        const TRUNK = 1 << 4;
    }
}

const NAMES: [(Releases, &str); 5] = [
    (Releases::MLIR_19, "MLIR 19"),
    (Releases::MLIR_20, "MLIR 20"),
    (Releases::MLIR_21, "MLIR 21"),
    (Releases::MLIR_22, "MLIR 22"),
    (Releases::TRUNK, "LLVM trunk"),
];

impl Default for Releases {
    fn default() -> Releases {
        Releases::MLIR_22
    }
}

impl Releases {
    pub const UNTIL_20: Releases = Releases::MLIR_19.union(Releases::MLIR_20);
    pub const UNTIL_21: Releases = Releases::UNTIL_20.union(Releases::MLIR_21);
    /// All that came after the reference.
    pub const NEWER: Releases = Releases::UNTIL_21.union(Releases::MLIR_22).complement();

    /// The latest release of the set.
    pub fn latest(self) -> Releases {
        self.iter().last().unwrap_or_default()
    }

    pub fn is_newer(self) -> bool {
        !self.is_empty() && Releases::NEWER.contains(self)
    }

    /// The note on an error that is none in these releases.
    pub fn would_accept(self) -> String {
        format!("{} would accept this", self.name())
    }

    /// As reports have it.
    pub fn reported(self) -> Release {
        let names = NAMES.iter().filter(|(release, _)| self.contains(*release));
        let candidates = names.filter_map(|(_, name)| name.rsplit(' ').next()).map(String::from).collect();
        Release { name: self.name(), candidates }
    }

    /// Such as `MLIR 19 or 20`.
    pub fn name(self) -> String {
        let mut text = String::new();
        let mut left = self.iter().count();
        for (_, name) in NAMES.iter().filter(|(release, _)| self.contains(*release)) {
            text += if text.is_empty() { name } else { name.trim_start_matches("MLIR ") };
            left -= 1;
            text += match left {
                0 => "",
                1 => " or ",
                _ => ", ",
            };
        }
        text
    }
}
