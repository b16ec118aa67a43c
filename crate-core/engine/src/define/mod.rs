//! The vocabulary in which dialects describe themselves. Ops are data: one static [`OpDef`] each.

mod attr_rules;
mod classes;
pub mod constraints;
mod defect;
mod dialect;
mod enums;
mod flow;
mod function;
mod module;
mod op;
mod pass;
mod pattern;
mod relaxation;
mod release_set;
mod releases;
mod semantics;
mod slots;
mod tablegen;
mod traits;

pub use attr_rules::*;
pub use classes::{AttrClass, OwnVector, TypeClass};
pub use constraints::Constraint;
pub use defect::{Defect, Guards};
pub use dialect::{
    Dialect, ExternalModel, ExternalPatterns, FragmentHost, OlderSyntax, Parameter, Standard, TargetVariant,
};
pub use enums::{EnumDef, EnumStorage};
pub use flow::{
    BlockLabel, Call, Callable, Constants, Edge, ImplicitRegionFlow, NamedByTable, Predicating, RegionFlow,
    SymbolDeclaration, TakenSuccessor,
};
pub use function::{ARGUMENT_ATTRS, FUNCTION_TYPE, Function, FunctionLike, RESULT_ATTRS, Signature};
pub use module::MODULE;
pub use op::ops;
pub use op::{Check, ExtraCheck, Forwarded, OpDef, Syntax, UNREGISTERED, VERBATIM};
pub use pass::{OptionKind, Pass, PassOption, PassOptions, PassTraits};
pub use pattern::ensure;
pub use pattern::{Fold, Folded, Match, Pattern, ShedsOperands, Why};
pub use relaxation::{Exemption, Relaxation};
pub use release_set::Releases;
pub use releases::{AddedOps, ClauseStyle, Evidence, Form, FormUsage, Keyword, ReleaseSyntax, Renamed, Written};
pub use semantics::{NotRun, Semantics};
pub use slots::{Arity, Effect, EffectKind, RegionDef, Slot, Tie, one, optional, variadic};
pub use tablegen::{Accepted, TableGen};
pub use traits::Traits;
