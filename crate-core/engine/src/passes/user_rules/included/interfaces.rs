//! The general op interfaces that follow from an op's definition. The dialects list the exceptions, and the ops that
//! have other interfaces.

use crate::define::Accepted::{self, Ops, OpsWhere};
use crate::define::{Arity, Call, Callable, ImplicitRegionFlow, OpDef, RegionFlow, Slot, Traits};
use crate::ir::Type;

pub static CONSTRAINTS: &[(&str, Accepted)] = &[
    ("CastOpInterface", OpsWhere(|def| def.traits.contains(Traits::CAST))),
    ("MemoryEffectsOpInterface", OpsWhere(|def| def.traits.contains(Traits::KNOWN_EFFECTS))),
    ("ConditionallySpeculatable", OpsWhere(|def| def.traits.contains(Traits::SPECULATABLE))),
    ("InferTypeOpInterface", OpsWhere(infers_types)),
    (
        "OpAsmOpInterface",
        OpsWhere(|def| !def.result_names.is_empty() || def.name_value.is_some() || !def.default_dialect.is_empty()),
    ),
    ("OffsetSizeAndStrideOpInterface", OpsWhere(|def| def.is_inherent("static_offsets"))),
    // Symbols and calls.
    ("Symbol", OpsWhere(|def| def.traits.contains(Traits::SYMBOL))),
    ("SymbolUserOpInterface", OpsWhere(|def| def.verify_symbols.is_some())),
    ("CallOpInterface", OpsWhere(|def| def.interface::<Call>().is_some())),
    ("CallableOpInterface FunctionOpInterface", OpsWhere(|def| def.interface::<Callable>().is_some())),
    ("ArgAndResultAttrsOpInterface", OpsWhere(|def| def.is_inherent("arg_attrs"))),
    // Control flow.
    ("BranchOpInterface", OpsWhere(|def| def.forwards.is_some())),
    ("WeightedBranchOpInterface", OpsWhere(|def| def.is_inherent("branch_weights"))),
    ("RegionBranchOpInterface", OpsWhere(has_region_flow)),
    ("RegionBranchTerminatorOpInterface", OpsWhere(|def| def.traits.contains(Traits::RETURN_LIKE))),
    ("RegionKindInterface", OpsWhere(|def| def.traits.contains(Traits::GRAPH_REGIONS))),
    // Only ops of dialects that Crease lacks have these.
    ("DataLayoutOpInterface DerivedAttributeOpInterface WeightedRegionBranchOpInterface", Ops("")),
];

fn has_region_flow(def: &OpDef) -> bool {
    def.interface::<RegionFlow>().is_some() || def.interface::<ImplicitRegionFlow>().is_some()
}

/// Whether the result types follow from the operands and attributes.
fn infers_types(def: &OpDef) -> bool {
    let is_given = |name: &str| def.is_inherent(name) || def.operands.iter().any(|operand| operand.name == name);
    // It is only asked whether a type follows, so any will do for those that are given.
    let given_type = |name: &str| if is_given(name) { Some(Type::i32()) } else { None };
    let is_implied = |result: &Slot| result.arity == Arity::One && def.implied_type(result, &given_type).is_some();
    def.infer.is_some() || (!def.results.is_empty() && def.results.iter().all(is_implied))
}
