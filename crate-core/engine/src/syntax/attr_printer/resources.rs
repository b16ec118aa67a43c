//! `dense_resource<…>`, and the file metadata `{-# … #-}` that holds its data.

use super::AttrPrinter;
use crate::ir::Name;
use crate::syntax::attr_parser::{Resource, Resources};

/// The resources of one dialect or tool.
struct Group<'a> {
    owner: &'a str,
    entries: Vec<(&'a String, &'a Resource)>,
}

impl AttrPrinter {
    pub(super) fn dense_resource(&mut self, key: Name) -> &mut Self {
        self.used_resources.insert(key);
        self.text("dense_resource<").word_or_string(key.as_bytes()).text(">")
    }

    /// Prints a blank line and the `{-# … #-}`. As in MLIR, a blob that no printed attribute names is dropped, while
    /// external resources always stay.
    pub fn resources(&mut self, resources: &Resources) {
        let used = self.used_resources.iter().filter_map(|key| resources.blobs.get_key_value(key.as_str()));
        let builtin = Group { owner: "builtin", entries: used.collect() };
        let external = resources.external.iter().map(|(owner, entries)| {
            let entries = entries.iter().map(|(key, value)| (key, value)).collect();
            Group { owner, entries }
        });
        let sections = [("dialect", vec![builtin]), ("external", external.collect())];
        // The brackets stay even if all in them is elided.
        if sections.iter().flat_map(|(_, groups)| groups).all(|group| group.entries.is_empty()) {
            return;
        }
        self.text("\n{-#\n");
        let mut separator = "";
        for (section, mut groups) in sections {
            if let Some(limit) = self.options.elide_resources_above {
                for group in &mut groups {
                    group.entries.retain(|(_, value)| printed_length(value) <= limit);
                }
            }
            groups.retain(|group| !group.entries.is_empty());
            if !groups.is_empty() {
                self.text(separator).text("  ").text(section).text("_resources: {");
                for (index, group) in groups.iter().enumerate() {
                    self.text(if index > 0 { "," } else { "" }).resource_group(group);
                }
                self.text("\n  }");
                separator = ",\n";
            }
        }
        self.text("\n#-}\n");
    }

    fn resource_group(&mut self, group: &Group) {
        self.text("\n    ").text(group.owner).text(": {");
        for (index, (key, value)) in group.entries.iter().enumerate() {
            self.text(if index > 0 { "," } else { "" }).text("\n      ").word_or_string(key.as_bytes()).text(": ");
            self.resource(value);
        }
        self.text("\n    }");
    }

    fn resource(&mut self, value: &Resource) -> &mut Self {
        match value {
            Resource::Bool(value) => self.show(value),
            Resource::String(bytes) => self.string(bytes),
            Resource::Blob(bytes) if self.options.abbreviates && bytes.len() > super::SHORT / 2 => {
                self.show(format_args!("\"0x… {} bytes\"", bytes.len()))
            }
            Resource::Blob(bytes) => self.hex_string(bytes),
        }
    }
}

/// With its quotes.
fn printed_length(value: &Resource) -> u64 {
    AttrPrinter::default().resource(value).out.len() as u64
}
