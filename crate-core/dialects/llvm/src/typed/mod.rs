//! The typed pointers of MLIR 13 to 16. Ops on them are today's ops, with what the pointee implies filled in.

mod checks;
mod syntax;
mod upgrade;

pub use checks::{verify_address, verify_pointee};
pub use syntax::OLDER_SYNTAX;
pub use upgrade::OPAQUE_POINTERS;

use crease_engine::ir::Type;

use super::types;

pub fn holds_typed_pointer(ty: Type) -> bool {
    types::find_within(ty, &|part| types::pointee(part).is_some()).is_some()
}
