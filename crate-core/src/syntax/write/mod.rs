//! Writing types, attributes and locations.

use std::fmt;

use super::Resources;
use crate::ir::{Attr, Name, Type};

#[derive(Clone, Copy, Default)]
pub struct WriteOptions {
    /// As `--mlir-elide-elementsattrs-if-larger`.
    pub elide_elements_above: Option<u64>,
    /// For views: long literals and strings are cut short, with a digest so that different ones still differ.
    pub abbreviates: bool,
}

#[derive(Default)]
pub struct Writer {
    pub out: String,
    pub options: WriteOptions,
}

impl Writer {
    #[inline]
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.out.push_str(text);
        self
    }

    pub fn show(&mut self, item: impl fmt::Display) -> &mut Self {
        let _ = fmt::Write::write_fmt(&mut self.out, format_args!("{item}"));
        self
    }

    /// Items with `, ` between them.
    pub fn separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T),
    ) -> &mut Self {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.text(", ");
            }
            write(self, item);
        }
        self
    }
}

// To be split into files.
impl Writer {
    pub fn ty(&mut self, ty: Type) -> &mut Self {
        todo!()
    }
    /// With `, ` between them.
    pub fn types(&mut self, types: &[Type]) -> &mut Self {
        todo!()
    }
    /// What follows `-> `: in parentheses, unless it is one type that is not a function type.
    pub fn result_types(&mut self, types: &[Type]) -> &mut Self {
        todo!()
    }
    /// `(a, b) -> c`
    pub fn signature(&mut self, inputs: &[Type], results: &[Type]) -> &mut Self {
        todo!()
    }
    pub fn attr(&mut self, attr: Attr) -> &mut Self {
        todo!()
    }
    pub fn attr_without_type(&mut self, attr: Attr) -> &mut Self {
        todo!()
    }
    /// `{a = 1 : i64, b}`
    pub fn dictionary(&mut self, entries: &[(Name, Attr)]) -> &mut Self {
        todo!()
    }
    /// An `array<…>` as `[1, 2]`.
    pub fn dense_list(&mut self, attr: Attr) -> &mut Self {
        todo!()
    }
    /// In quotes, escaped.
    pub fn string(&mut self, bytes: &[u8]) -> &mut Self {
        todo!()
    }
    /// Bare if it can be, else in quotes.
    pub fn word_or_string(&mut self, bytes: &[u8]) -> &mut Self {
        todo!()
    }
    /// `@name`
    pub fn symbol_name(&mut self, bytes: &[u8]) -> &mut Self {
        todo!()
    }
    /// `loc(…)` after an op or an argument. An op's may use an alias that is defined after the module.
    pub fn trailing_location(&mut self, location: Attr, may_use_alias: bool) -> &mut Self {
        todo!()
    }

    /// Until `assign_aliases`, everything is written in full, and what could have an alias is noted in order.
    pub fn start_collecting_aliases(&mut self) {
        todo!()
    }
    /// How many notes there are so far.
    pub fn alias_mark(&self) -> usize {
        todo!()
    }
    /// Moves the notes from `later` on in front of those from `earlier` on: MLIR does not visit in printing order.
    pub fn reorder_aliases(&mut self, earlier: usize, later: usize) {
        todo!()
    }
    /// Names the aliases. If there are none, what was written while collecting is already right.
    pub fn assign_aliases(&mut self) -> bool {
        todo!()
    }
    /// The `#a = …` lines that stand before the module, or the deferred locations that stand after it.
    pub fn alias_definitions(&mut self, deferred: bool) {
        todo!()
    }
    /// The `{-# … #-}` for the resources that were written, and any external ones.
    pub fn resources(&mut self, resources: &Resources) {
        todo!()
    }
}

macro_rules! display_by_writing {
    ($($type:ty: $write:ident),*) => {$(
        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let mut writer = Writer::default();
                writer.options.abbreviates = true;
                f.write_str(&writer.$write(*self).out)
            }
        }

        impl fmt::Debug for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }
    )*};
}

display_by_writing!(Type: ty, Attr: attr);
