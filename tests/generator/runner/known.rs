//! Where MLIR's own lowering changes what a program gives, so that mlir-runner is no reference for it.

use crease_core::api::{self, Behavior, BreakKind};

use crate::properties::settings;

struct Fault {
    what: &'static str,
    /// Whether a line of the program can bring it about.
    is_in: fn(&str) -> bool,
}

const FAULTS: &[Fault] = &[
    Fault {
        what: "LLVM packs a vector of i1 into bits, in a memref that has a byte for each",
        is_in: |line| line.contains("vector<") && (holds_bits(line, "memref<") || holds_bits(line, "tensor<")),
    },
    Fault {
        what: "lowering drops the accumulator of a multi_reduction over no dimension",
        is_in: |line| line.contains("vector.multi_reduction") && line.contains(" [] :"),
    },
    Fault {
        what: "bufferization takes a masked transfer_write to overwrite its whole tensor",
        is_in: |line| {
            let is_masked = line.contains("vector.mask") || line.contains("], %");
            line.contains("vector.transfer_write") && line.contains("tensor<") && is_masked
        },
    },
];

fn holds_bits(line: &str, kind: &str) -> bool {
    line.split(kind).skip(1).any(|rest| rest.split(['>', ',']).next().is_some_and(|ty| ty.ends_with("i1")))
}

/// What may explain that mlir-runner gives other answers for a program. `harnessed` is the program with its caller.
pub fn fault_of_reference(source: &str, harnessed: &str) -> Option<&'static str> {
    if let Some(fault) = FAULTS.iter().find(|fault| source.lines().any(fault.is_in)) {
        return Some(fault.what);
    }
    let breaks = api::explain(harnessed, &settings("canonicalize", Behavior::Mlir22)).ok()?.breaks;
    // mlir-opt may survive what Crease calls a crash, and go on with a wrong constant.
    let can_change_result = |kind| matches!(kind, BreakKind::Meaning | BreakKind::Crash);
    let meets_defect = breaks.iter().any(|found| can_change_result(found.kind) && found.defect.is_some());
    meets_defect.then_some("lowering folds too, and a fold has a catalogued defect")
}
