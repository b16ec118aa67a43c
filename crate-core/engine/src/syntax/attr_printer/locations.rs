//! Locations.

use super::AttrPrinter;
use super::aliases::{AliasPlace, Node};
use crate::ir::{Attr, AttrKind, Location};

#[derive(Clone, Copy)]
pub enum LocationOf {
    Op,
    Argument,
}

impl AttrPrinter {
    /// `loc(…)` after an op or a block argument. MLIR prints an op's as an alias, `loc(#loc1)`, which may be defined
    /// after the module. It spells out an argument's, and yet defines an alias for it before the module.
    pub fn trailing_location(&mut self, location: Attr, owner: LocationOf) -> &mut Self {
        let place = match owner {
            LocationOf::Op => AliasPlace::AfterModule,
            LocationOf::Argument => AliasPlace::BeforeModule,
        };
        self.text("loc(");
        if !self.aliases.collect_location(location, place) {
            match owner {
                LocationOf::Op => self.location(location),
                LocationOf::Argument => self.location_in_full(location),
            };
        }
        self.text(")")
    }

    fn location(&mut self, location: Attr) -> &mut Self {
        self.alias_or(Node::Attr(location), |p| p.location_in_full(location))
    }

    /// Without the `loc(…)` around it.
    pub(super) fn location_in_full(&mut self, location: Attr) -> &mut Self {
        let AttrKind::Location(location) = location.kind() else { return self.text("unknown") };
        match location {
            Location::Unknown => self.text("unknown"),
            Location::File { file, start, end } => {
                let (start_line, start_column) = start;
                self.string(file.as_bytes().unwrap_or_default());
                self.text(":").show(start_line).text(":").show(start_column);
                match end {
                    _ if end == start => self,
                    (line, column) if line == start_line => self.text(" to :").show(column),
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
                self.text("[").separated(parts, |p, &part| _ = p.location(part)).text("]")
            }
        }
    }
}
