//! `dense_resource<…>`, and the file metadata `{-# … #-}` that holds its data.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::AttrParser;
use super::numbers::hex_bytes;
use crate::ir::{Attr, AttrKind, Name, Type};
use crate::problem::{Fallible, problem};
use crate::syntax::TokenKind;

#[derive(Clone, Debug, PartialEq)]
pub enum Resource {
    Bool(bool),
    String(Vec<u8>),
    /// Four bytes of alignment, then the data.
    Blob(Rc<[u8]>),
}

pub type ResourceGroup = Vec<(String, Resource)>;

/// What a file's `{-# … #-}` holds.
#[derive(Clone, Default)]
pub struct Resources {
    /// The resources of the builtin dialect, which `dense_resource` names.
    pub(in crate::syntax) blobs: IndexMap<String, Resource, FxBuildHasher>,
    pub(in crate::syntax) external: IndexMap<String, ResourceGroup, FxBuildHasher>,
}

impl Resources {
    /// Each blob that `dense_resource` can name.
    pub(in crate::syntax) fn named_blobs(&self) -> impl Iterator<Item = (Name, Rc<[u8]>)> {
        self.blobs.iter().filter_map(|(key, resource)| match resource {
            Resource::Blob(bytes) => Some((Name::new(key), bytes.clone())),
            _ => None,
        })
    }

    /// Takes out a group of the `external_resources`, such as `mlir_reproducer`.
    pub fn take_external(&mut self, group: &str) -> ResourceGroup {
        self.external.shift_remove(group).unwrap_or_default()
    }

    pub fn without_external(&self) -> Resources {
        Resources { blobs: self.blobs.clone(), ..Resources::default() }
    }
}

impl AttrParser<'_> {
    pub(super) fn dense_resource_attr(&mut self, known: Option<Type>) -> Fallible<Attr> {
        self.open_angle()?;
        let key = self.word_or_string("the name of a resource")?;
        self.expect(">")?;
        Ok(Attr::new(AttrKind::DenseResource(self.shaped_type(known)?, key)))
    }

    pub(super) fn file_metadata(&mut self) -> Fallible {
        self.advance();
        if !self.at("#-}") {
            self.separated(|p| {
                let parse_group = match p.eat_one_of(&["dialect_resources", "external_resources"]) {
                    Some("dialect_resources") => Self::dialect_resources,
                    Some(_) => Self::external_resources,
                    None => return Err(p.unexpected("'dialect_resources' or 'external_resources'")),
                };
                p.expect(":")?;
                p.delimited("{}", parse_group).map(drop)
            })?;
        }
        self.expect("#-}")
    }

    fn dialect_resources(&mut self) -> Fallible {
        if !self.eat("builtin") {
            return Err(self.unexpected("'builtin', the only dialect with resources"));
        }
        let entries = self.resource_group(Self::blob)?;
        self.resources.blobs.extend(entries);
        Ok(())
    }

    fn external_resources(&mut self) -> Fallible {
        let name = self.word()?;
        let entries = self.resource_group(|p| match p.spelling() {
            "true" | "false" => Ok(Resource::Bool(p.advance() == "true")),
            text if text.starts_with("\"0x") => p.blob(),
            _ => p.string().map(Resource::String),
        })?;
        self.resources.external.entry(name.into()).or_default().extend(entries);
        Ok(())
    }

    fn resource_group(&mut self, value: fn(&mut Self) -> Fallible<Resource>) -> Fallible<ResourceGroup> {
        self.expect(":")?;
        self.delimited("{}", |p| {
            if !matches!(p.kind(), TokenKind::Word | TokenKind::Str) {
                return Err(p.unexpected("the name of a resource"));
            }
            let key = p.word_or_string("")?;
            p.expect(":")?;
            Ok((key.to_string(), value(p)?))
        })
    }

    fn blob(&mut self) -> Fallible<Resource> {
        let bytes = if self.kind() == TokenKind::Str { hex_bytes(self.spelling()) } else { None };
        let bytes = bytes.ok_or_else(|| self.unexpected("a string with pairs of hex digits after 0x"))?;
        let alignment = bytes.first_chunk().map(|&first| u32::from_le_bytes(first));
        if !alignment.is_some_and(|alignment| alignment == 0 || alignment.is_power_of_two()) {
            let problem =
                problem!("resource", "a resource starts with four bytes that give its alignment, a power of two");
            return Err(problem.at(self.span()));
        }
        self.advance();
        Ok(Resource::Blob(bytes.into()))
    }
}
