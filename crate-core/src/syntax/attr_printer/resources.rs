//! `dense_resource<…>`, and the file metadata `{-# … #-}` that holds its data.

use super::AttrPrinter;
use crate::ir::Name;
use crate::syntax::attr_parser::{Resource, Resources};

/// A dialect's or a tool's name, and its entries.
type Group<'a> = (&'a str, Vec<(&'a String, &'a Resource)>);

impl AttrPrinter {
    pub(super) fn dense_resource(&mut self, key: Name) -> &mut Self {
        self.used_resources.insert(key);
        self.text("dense_resource<").word_or_string(key.as_bytes()).text(">")
    }

    /// The `{-# … #-}` for the resources that were written, and any external ones. A blank line comes first.
    pub fn resources(&mut self, resources: &Resources) {
        let used = self.used_resources.iter().filter_map(|key| resources.blobs.get_key_value(key.as_str()));
        let external = resources.external.iter();
        let external = external.map(|(name, group)| (&**name, group.iter().map(|(key, value)| (key, value)).collect()));
        let sections: [(_, Vec<Group>); 2] =
            [("dialect", vec![("builtin", used.collect())]), ("external", external.collect())];
        let mut is_open = false;
        for (section, mut groups) in sections {
            groups.retain(|group| !group.1.is_empty());
            if !groups.is_empty() {
                self.text(if is_open { ",\n  " } else { "\n{-#\n  " }).text(section).text("_resources: {");
                for (index, group) in groups.iter().enumerate() {
                    self.text(if index > 0 { "," } else { "" }).resource_group(group);
                }
                self.text("\n  }");
                is_open = true;
            }
        }
        if is_open {
            self.text("\n#-}\n");
        }
    }

    fn resource_group(&mut self, (name, entries): &Group) {
        self.text("\n    ").text(name).text(": {");
        for (index, (key, value)) in entries.iter().enumerate() {
            self.text(if index > 0 { "," } else { "" }).text("\n      ").word_or_string(key.as_bytes()).text(": ");
            match value {
                Resource::Bool(value) => self.show(value),
                Resource::String(bytes) => self.string(bytes),
                Resource::Blob(bytes) if self.options.abbreviates && bytes.len() > super::SHORT / 2 => {
                    self.show(format_args!("\"0x… {} bytes\"", bytes.len()))
                }
                Resource::Blob(bytes) => self.hex_string(bytes),
            };
        }
        self.text("\n    }");
    }
}
