//! What is known of an interned type or attribute without walking it.

use super::Hazard;

/// Facts about an interned value's whole tree, worked out once.
#[derive(Clone, Copy, Default)]
pub struct Summary {
    pub depth: u32,
    /// Nodes with all sharing expanded; saturates.
    pub size: u32,
    /// The tree holds a type or attribute that no parser would accept.
    pub ill_formed: bool,
    /// The first in the tree.
    pub hazard: Option<Hazard>,
    /// The tree holds a constant whose bytes need an owner.
    pub has_large_constant: bool,
    /// Of the data of a literal or string, to tell apart those that are shown cut short.
    pub digest: u16,
}

impl Summary {
    pub(super) fn leaf(ill_formed: bool, hazard: Option<Hazard>) -> Summary {
        Summary { depth: 1, size: 1, ill_formed, hazard, has_large_constant: false, digest: 0 }
    }

    pub(super) fn add_child(&mut self, child: Summary) {
        self.depth = self.depth.max(child.depth + 1);
        self.size = self.size.saturating_add(child.size);
        self.ill_formed |= child.ill_formed;
        self.has_large_constant |= child.has_large_constant;
        self.hazard = self.hazard.or(child.hazard);
    }
}
