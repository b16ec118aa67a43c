//! The syntax of other releases, which dialects describe with [`ReleaseSyntax`](crate::define::ReleaseSyntax).
//!
//! `op_parser/other_release.rs` reads it, and keeps what it learns of the text in an [`Origin`]. [`Respelt`] is the way
//! back.

mod conversion;
mod forms;
mod origin;
mod respelt;

pub use conversion::Conversion;
pub(super) use conversion::has_its_operands;
pub use forms::{FormDef, all_forms, forms_named, forms_of, is_newer_op, is_newer_word, releases_without};
pub(super) use forms::{attr_fits, clause_style, fits, keywords};
pub use origin::{Exempted, Grounds, Origin, Sign, Unchecked, WhyUnchecked};
pub(super) use origin::{OpSpelling, Seen};
pub use respelt::Respelt;
