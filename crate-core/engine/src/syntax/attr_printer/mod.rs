//! Printing types, attributes and locations, as MLIR's `AsmPrinter` does. A dialect's types and attributes are printed
//! against [`AttrPrinter`].
//!
//! It owns the output and the aliases, and needs no IR, so it also serves `Display`. `op_printer` wraps it to print
//! ops, and `attr_parser` is the way back.

mod aliases;
mod attributes;
mod literals;
mod locations;
mod resources;
mod strings;
mod types;

use std::fmt;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::define::Releases;
use crate::ir::{Attr, Name, Type};

pub(super) use aliases::{AliasPlace, Node};
pub(super) use locations::LocationOf;

/// How many characters of a literal or string an abbreviating printer shows in full.
const SHORT: usize = 80;

#[derive(Clone, Copy, Default)]
pub struct AttrPrintOptions {
    /// As `--mlir-elide-elementsattrs-if-larger`.
    pub elide_elements_above: Option<u64>,
    /// For views: long literals and strings are cut short, with a digest so that different ones still differ.
    pub abbreviates: bool,
    /// As `--mlir-print-elementsattrs-with-hex-if-larger`, in place of the usual limit.
    pub hex_above: Option<u64>,
    /// As `--mlir-elide-resource-strings-if-larger`.
    pub elide_resources_above: Option<u64>,
    /// The one release whose syntax is printed.
    pub release: Releases,
}

#[derive(Default)]
pub struct AttrPrinter {
    pub out: String,
    pub options: AttrPrintOptions,
    aliases: aliases::Aliases,
    /// `distinct` attributes are numbered in the order in which they are printed.
    distinct: IndexSet<Attr, FxBuildHasher>,
    used_resources: IndexSet<Name, FxBuildHasher>,
    /// The recursive types whose bodies are being printed.
    pub open_types: Vec<Type>,
}

impl AttrPrinter {
    pub fn new(options: AttrPrintOptions) -> AttrPrinter {
        AttrPrinter { options, ..AttrPrinter::default() }
    }

    #[inline]
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.out.push_str(text);
        self
    }

    pub fn show(&mut self, item: impl fmt::Display) -> &mut Self {
        let _ = fmt::Write::write_fmt(&mut self.out, format_args!("{item}"));
        self
    }

    /// Several times as fast as [`AttrPrinter::show`].
    pub fn integer(&mut self, number: i64) -> &mut Self {
        self.text(itoa::Buffer::new().format(number))
    }

    /// Items with `, ` between them.
    pub fn separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T),
    ) -> &mut Self {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.text(", ");
            }
            print(self, item);
        }
        self
    }
}

macro_rules! display_by_printing {
    ($($type:ty: $print:ident),*) => {$(
        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let options = AttrPrintOptions { abbreviates: true, ..AttrPrintOptions::default() };
                f.write_str(&AttrPrinter::new(options).$print(*self).out)
            }
        }

        impl fmt::Debug for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }
    )*};
}

display_by_printing!(Type: ty, Attr: attr);
