//! Running a function on unknown inputs. All paths are taken, each under the condition that leads there.

mod attributes;
mod branches;
mod control;
mod encoder;
mod forms;
mod loops;
mod maps;
mod moves;
mod schedule;
mod uninterpreted;
mod value;
mod world;

pub use attributes::{Stated, module_attributes, stated_attributes};
pub use control::switch_conditions;
pub use encoder::{Behaviour, Encoded, Encoder, Encoding, Side, Symbolics, Unmodelled};
pub use forms::Token;
pub(super) use forms::{definitions, form_of, resources};
pub use loops::{Counting, points};
pub use maps::{Extreme, Overflow, Quantity};
pub(super) use uninterpreted::may_write;
pub use value::{Lane, Layout, Symbolic, take_datum};
pub use world::World;
