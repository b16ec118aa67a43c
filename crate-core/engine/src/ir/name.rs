//! Interned strings.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::intern::intern_text;

/// A string that is free to copy.
#[derive(Clone, Copy, Eq, PartialOrd, Ord)]
pub struct Name(&'static str);

impl PartialEq for Name {
    #[inline(always)]
    fn eq(&self, other: &Name) -> bool {
        self.is(other.0)
    }
}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl Name {
    pub fn new(text: &str) -> Name {
        Name(intern_text(text))
    }

    /// Names mostly come from the same literal, or differ in length. Either spares comparing their bytes.
    #[inline(always)]
    pub fn is(self, text: &str) -> bool {
        self.0.len() == text.len() && (self.0.as_ptr() == text.as_ptr() || self.0 == text)
    }

    pub fn as_str(self) -> &'static str {
        self.0
    }
}

impl From<&'static str> for Name {
    fn from(text: &'static str) -> Name {
        Name(text)
    }
}

impl std::ops::Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        self.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
