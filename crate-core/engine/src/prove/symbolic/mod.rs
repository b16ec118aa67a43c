//! Running a function on unknown inputs. All paths are taken, each under the condition that leads there.

mod control;
mod encoder;
mod forms;
mod moves;
mod uninterpreted;
mod value;
mod world;

pub use encoder::{Behaviour, Encoded, Encoder, Encoding, Side, Symbolics, Unmodelled};
pub use forms::Token;
pub use value::{Lane, Layout, Symbolic};
pub use world::World;
