//! Attributes, other than literals and locations.

use super::AttrPrinter;
use super::aliases::Node;
use crate::define::{EnumDef, EnumStorage};
use crate::ir::number::FloatFormat;
use crate::ir::{Attr, AttrKind, Name, TypeKind};

/// When a typed attribute is followed by its type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Typing {
    Always,
    /// Not for the `i64` and `f64` that a bare number has. MLIR does this in arrays and memref types: `[1, 2 : i32]`.
    UnlessDefault,
    Never,
}

impl AttrPrinter {
    pub fn attr(&mut self, attr: Attr) -> &mut Self {
        self.attr_with(attr, Typing::Always)
    }

    pub fn attr_without_type(&mut self, attr: Attr) -> &mut Self {
        self.attr_with(attr, Typing::Never)
    }

    pub(super) fn attr_with(&mut self, attr: Attr, typing: Typing) -> &mut Self {
        self.alias_or(Node::Attr(attr), |p| p.attr_in_full(attr, typing))
    }

    /// A dialect's attribute by its alias, or else without `#dialect.mnemonic`.
    pub fn stripped_attr(&mut self, attr: Attr) -> &mut Self {
        let AttrKind::Dialect(class, _) = attr.kind() else { return self.attr(attr) };
        self.alias_or(Node::Attr(attr), |p| {
            (class.print)(p, attr);
            p
        })
    }

    /// `{a = 1 : i64, b}`
    pub fn dictionary(&mut self, entries: &[(Name, Attr)]) -> &mut Self {
        self.text("{").separated(entries, |p, &(name, value)| {
            p.word_or_string(name.as_bytes());
            if !value.is_unit() {
                p.text(" = ").attr(value);
            }
        });
        self.text("}")
    }

    pub(super) fn attr_in_full(&mut self, attr: Attr, typing: Typing) -> &mut Self {
        let mut has_default_type = false;
        match attr.kind() {
            AttrKind::Unit => self.text("unit"),
            // Only a signless `i1` is `true` or `false`. MLIR prints `1 : ui1` as it is.
            AttrKind::Int(ty, value) if ty.is_i(1) => return self.show(!value.is_zero()),
            AttrKind::Int(ty, value) => {
                value.write_decimal(!ty.is_unsigned_int(), &mut self.out);
                has_default_type = ty.is_i(64);
                &mut *self
            }
            AttrKind::Float(value) => {
                // A float in hex keeps its type, without which it would read back as an integer.
                let is_hex = value.write_literal(&mut self.out);
                has_default_type = !is_hex && value.format() == FloatFormat::F64;
                &mut *self
            }
            AttrKind::Str(bytes, _) => self.long_string(bytes, attr.summary().digest),
            AttrKind::Type(ty) => self.ty(*ty),
            AttrKind::Array(items) => {
                self.text("[").separated(items, |p, &item| _ = p.attr_with(item, Typing::UnlessDefault)).text("]")
            }
            AttrKind::Dict(entries) => self.dictionary(entries),
            AttrKind::Symbol(path) => self.symbol_path(path),
            AttrKind::DenseArray(element, _) => self.dense_array(attr, *element),
            AttrKind::Dense(..) | AttrKind::DenseStrings(..) => self.dense(attr),
            AttrKind::Sparse { indices, values, .. } => self.sparse(*indices, *values),
            AttrKind::DenseResource(_, key) => self.dense_resource(*key),
            AttrKind::Map(map) => self.text("affine_map<").show(map).text(">"),
            AttrKind::Set(set) => self.text("affine_set<").show(set).text(">"),
            AttrKind::Strided { strides, offset } => self.strided(strides, *offset),
            AttrKind::Distinct(_, referent) => self.distinct(attr, *referent),
            AttrKind::Location(_) => self.text("loc(").location_in_full(attr).text(")"),
            AttrKind::Enum(def, case) => self.enum_case(def, *case),
            AttrKind::Dialect(class, _) => {
                self.dialect_symbol("#", class.dialect, &|p| (class.print)(p.text(class.mnemonic), attr))
            }
            AttrKind::Opaque { dialect, text, .. } if dialect.is_empty() => self.text(text),
            AttrKind::Opaque { dialect, text, .. } => self.dialect_symbol("#", dialect, &|p| _ = p.text(text)),
        };
        if typing == Typing::Never || (typing == Typing::UnlessDefault && has_default_type) {
            return self;
        }
        match attr.ty() {
            Some(ty) if *ty.kind() != TypeKind::None => self.text(" : ").ty(ty),
            _ => self,
        }
    }

    fn symbol_path(&mut self, path: &[Name]) -> &mut Self {
        for (index, name) in path.iter().enumerate() {
            self.text(if index > 0 { "::" } else { "" }).symbol_name(name.as_bytes());
        }
        self
    }

    fn strided(&mut self, strides: &[i64], offset: i64) -> &mut Self {
        self.text("strided<[").separated(strides, |p, &stride| _ = p.size(stride)).text("]");
        if offset != 0 {
            self.text(", offset: ").size(offset);
        }
        self.text(">")
    }

    fn distinct(&mut self, attr: Attr, referent: Attr) -> &mut Self {
        let (number, _) = self.distinct.insert_full(attr);
        self.text("distinct[").show(number).text("]<");
        if !referent.is_unit() {
            self.attr(referent);
        }
        self.text(">")
    }

    fn enum_case(&mut self, def: &EnumDef, case: u64) -> &mut Self {
        let case = def.spell_quoted(case);
        match def.storage {
            EnumStorage::Angled { dialect, mnemonic } => self.show(format_args!("#{dialect}.{mnemonic}<{case}>")),
            EnumStorage::Spaced { dialect, mnemonic } => self.show(format_args!("#{dialect}<{mnemonic} {case}>")),
            EnumStorage::Int(_) => self.text(&case),
        }
    }
}
