//! The plain data that the engine takes and gives. It holds no handle into the engine, and `api` publishes it.

mod arguments;
pub mod coverage;
pub mod difference;
pub mod files;
pub mod fuel;
pub mod opt;
pub mod referral;
pub mod release;
pub mod report;
pub mod rule_proofs;
pub mod shell;
pub mod trunk;
pub mod views;

pub use arguments::Argument;
pub use difference::*;
pub use release::Release;
pub use report::*;
pub use rule_proofs::*;
pub use trunk::{OnTrunk, TrunkStatus};

#[macro_export]
macro_rules! plain_data {
    ($($item:item)*) => { $(#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)] $item)* };
}

pub use plain_data;
