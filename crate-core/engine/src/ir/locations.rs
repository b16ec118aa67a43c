//! The `loc` of ops and of block arguments.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Attr, AttrKind, Ir, Location, Value};
use crate::problem::Span;

impl Attr {
    /// Like MLIR's `FusedLoc::get`, drops repeated and unknown parts, and flattens fused ones that have the same metadata.
    pub fn fused_location(locations: &[Attr], metadata: Option<Attr>) -> Attr {
        let mut parts = IndexSet::<Attr, FxBuildHasher>::default();
        for &location in locations {
            match location.kind() {
                AttrKind::Location(Location::Fused { parts: inner, metadata: own }) if *own == metadata => {
                    parts.extend(inner);
                }
                AttrKind::Location(Location::Unknown) => {}
                _ => _ = parts.insert(location),
            }
        }
        if parts.is_empty() {
            parts.insert(Attr::unknown_location());
        }
        if parts.len() == 1 && metadata.is_none() {
            return parts[0];
        }
        Attr::new(AttrKind::Location(Location::Fused { parts: parts.into_iter().collect(), metadata }))
    }

    /// That of the first name location in this one, in pre-order.
    pub fn location_name(self) -> Option<&'static [u8]> {
        let AttrKind::Location(location) = self.kind() else { return None };
        match location {
            Location::Named { name, .. } => name.as_bytes(),
            Location::CallSite { callee, caller } => callee.location_name().or_else(|| caller.location_name()),
            Location::Fused { parts, metadata } => parts.iter().chain(metadata).find_map(|part| part.location_name()),
            Location::Unknown | Location::File { .. } => None,
        }
    }
}

impl Ir {
    /// Gives each op and argument that was written without a `loc` the one of its place in the input, as MLIR's parser
    /// does. Only a run that prints locations pays for that.
    pub fn locate_all(&mut self, locate: &dyn Fn(Span) -> Attr) {
        self.has_all_locations = true;
        for op in self.pre_order(self.root) {
            if self.location(op).is_none() {
                self.set_location(op, Some(locate(self.span(op))));
            }
            for arg in self.child_blocks(op).flat_map(|block| self.args(block)).collect::<Vec<_>>() {
                if self.value_location(arg).is_none() {
                    self.set_argument_location(arg, Some(locate(self.value_span(arg))));
                }
            }
        }
    }

    /// Whether [`Ir::locate_all`] was called.
    pub fn has_all_locations(&self) -> bool {
        self.has_all_locations
    }

    /// That of a block argument, or of the op that defines a result.
    pub fn value_location(&self, value: Value) -> Option<Attr> {
        match self.defining_op(value) {
            Some(op) => self.location(op),
            None => self.argument_locations.get(&value).copied(),
        }
    }

    /// Only for an argument that the present step made: undoing does not restore it.
    pub fn set_argument_location(&mut self, arg: Value, location: Option<Attr>) {
        if let Some(location) = location {
            self.constants.hold(location);
            self.argument_locations.insert(arg, location);
        }
    }
}
