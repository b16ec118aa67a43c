//! Checks that LLVM IR makes and MLIR's verifiers lack, so that a fault shows at its op and not after translation.
//!
//! Each is a gap of its own, which ops list among their extra checks.

mod addresses;
mod flow;
mod intrinsics;
mod parameters;
mod symbols;
mod values;

pub use addresses::*;
pub use flow::*;
pub use intrinsics::*;
pub use parameters::*;
pub use symbols::*;
pub use values::*;

use crease_base::prelude::*;

pub struct VerifierGap {
    pub defect: Defect,
    check: Check,
}

impl VerifierGap {
    const fn new(defect: Defect, check: Check) -> VerifierGap {
        VerifierGap { defect: defect.pipeline(""), check }
    }

    pub const fn check(&'static self) -> ExtraCheck {
        ExtraCheck::Gap(&self.defect, self.check)
    }
}
