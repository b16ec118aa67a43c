//! One input, many signatures. An [`Input`] is made for a function's [`Origin`], its earliest signature. An [`Adapter`]
//! hands that input to the function in any later state, and takes the results back.

mod adapter;
mod callee;
mod convention;
mod globals;
mod matching;
mod origin;
mod values;
mod written;

pub use crate::data::StoredIn;
pub use adapter::{Adapter, Guess, Returned};
pub use callee::{Callee, Definition, definitions};
pub use convention::{Call, Convention, Conventions, Entry, Passed, Raised};
pub use globals::{Globals, global_as, used_globals};
pub use origin::{BufferHints, Input, Origin, Parameter};
pub use written::ReadInput;
