//! The interpreter and the search for latent faults. They say what ops mean, and never call a fold or a pattern.
//! Each op's [`Semantics`](crate::define::Semantics) gives them its [`Evaluator`], [`Precondition`] and [`Deduction`].

pub mod calling;
mod compare;
pub mod compiled;
mod datum;
pub mod external;
mod fact;
mod fuel;
mod inputs;
mod known;
mod latent;
mod library;
mod machine;
mod memory;
mod perturbation;
mod printout;
mod spelling;
mod tensor;
mod trial;
mod twins;
mod vscale;

pub use calling::{Adapter, Callee, Input, Origin};
pub use compare::{Admits, Place, each_distance, magnitude};
pub use compiled::Code;
pub use datum::{Data, Datum, View, each_index, held_as, index_at, may_be_invalid, row_major_strides};
pub use fact::{ChosenRegion, Claim, Counter, Deduction, Fact};
pub use fuel::{FuelListener, TICKS_PER_FUEL};
pub use inputs::Inputs;
pub(crate) use inputs::Random;
pub use known::{Bounds, Known, Precondition, Static, describe_bounds, only};
pub use latent::{latent_faults, live_blocks};
pub use library::{Declaration, Routine};
pub(crate) use machine::only_yields;
pub use machine::{CONSTANT, Evaluated, Evaluator, Machine, Stop, StopKind, fault, unsupported};
pub use memory::{Address, Composite, GlobalVariable, HEAP_ALIGNMENT, Layout, Storage, byte_size, is_pointer, pointer};
pub use perturbation::{Order, Perturbation, Precision, Terms};
pub use printout::{Misprint, Notation, Printout, float_digits};
pub use spelling::{literal_type, read_argument, spell, spell_ones};
pub use tensor::{Packed, Tensor};
pub use trial::{Agreement, Observation, Output, adapter_for, observe};
pub use vscale::{GivesVscale, VSCALES, depends_on_vscale, scaled_shape};
