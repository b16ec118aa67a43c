//! Locations.

use super::AttrPrinter;
use super::aliases::Node;
use crate::ir::{Attr, AttrKind, Location};

impl AttrPrinter {
    /// `loc(…)` after an op or an argument. An op's may use an alias that is defined after the module.
    pub fn trailing_location(&mut self, location: Attr, may_use_alias: bool) -> &mut Self {
        self.text("loc(");
        if !self.aliases.note_location(location, may_use_alias) {
            if may_use_alias {
                self.location(location)
            } else {
                self.location_in_full(location)
            };
        }
        self.text(")")
    }

    fn location(&mut self, location: Attr) -> &mut Self {
        self.alias_or(Node::Attr(location), |w| w.location_in_full(location))
    }

    /// Without the `loc(…)` around it.
    pub(super) fn location_in_full(&mut self, location: Attr) -> &mut Self {
        let AttrKind::Location(location) = location.kind() else { return self.text("unknown") };
        match location {
            Location::Unknown => self.text("unknown"),
            Location::File { file, start, end } => {
                self.string(file.as_bytes().unwrap_or_default()).text(":").show(start.0).text(":").show(start.1);
                match end {
                    _ if end == start => self,
                    (line, column) if *line == start.0 => self.text(" to :").show(column),
                    (line, column) => self.text(" to ").show(line).text(":").show(column),
                }
            }
            Location::Named { name, child } => {
                self.string(name.as_bytes().unwrap_or_default());
                if *child == Attr::unknown_location() { self } else { self.text("(").location(*child).text(")") }
            }
            Location::CallSite { callee, caller } => {
                self.text("callsite(").location(*callee).text(" at ").location(*caller).text(")")
            }
            Location::Fused { parts, metadata } => {
                self.text("fused");
                if let Some(metadata) = metadata {
                    self.text("<").attr(*metadata).text(">");
                }
                self.text("[").separated(parts, |w, &part| _ = w.location(part)).text("]")
            }
        }
    }
}
