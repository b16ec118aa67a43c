//! The llvm dialect: LLVM IR as MLIR ops.
#![forbid(unsafe_code)]

mod aggregates;
mod arithmetic;
mod atomics;
mod attrs;
mod call_syntax;
mod calls;
mod casts;
mod constants;
mod control;
mod convention;
mod data_layout;
mod debug_info;
mod defects;
mod describe;
mod encode;
mod enums;
mod function;
mod gep;
mod globals;
mod intrinsics;
mod layout;
mod library;
mod linking;
mod literals;
mod memory;
mod parameters;
mod promises;
mod record;
mod relaxations;
mod releases;
mod run;
mod slots;
mod tablegen;
mod translate;
mod type_syntax;
mod typed;
mod types;
mod verifier_gaps;

use crease_base::prelude::*;

pub static DIALECT: Dialect = Dialect {
    ops: &[
        constants::OPS,
        arithmetic::OPS,
        casts::OPS,
        aggregates::OPS,
        memory::OPS,
        gep::OPS,
        atomics::OPS,
        control::OPS,
        calls::OPS,
        function::OPS,
        globals::OPS,
        linking::OPS,
        intrinsics::math::OPS,
        intrinsics::memory::OPS,
        intrinsics::vector::OPS,
        intrinsics::predicated::OPS,
        intrinsics::runtime::OPS,
    ],
    types: types::CLASSES,
    attrs: &attrs::ALL,
    enums: enums::NAMED,
    materialize: constants::materialize,
    verify_attr: data_layout::verify_attr,
    verify_parameter_attr: parameters::verify,
    translate: Some(translate::translate),
    library: library::find,
    describe: describe::describe,
    releases: &releases::SYNTAX,
    older_syntax: Some(&typed::OLDER_SYNTAX),
    passes: &[&typed::OPAQUE_POINTERS],
    defects: defects::ALL,
    has_changed_its_rules: true,
    promises: promises::read,
    value_promises: promises::of_value,
    tablegen: &tablegen::TABLEGEN,
    ..Dialect::named("llvm")
};

/// Several lists as one of `N` items.
const fn joined<T: Copy, const N: usize>(mut lists: &[&[T]]) -> [T; N] {
    let mut all = [lists[0][0]; N];
    let mut rest: &mut [T] = &mut all;
    while let [list, later @ ..] = lists {
        let (filled, unfilled) = rest.split_at_mut(list.len());
        filled.copy_from_slice(list);
        rest = unfilled;
        lists = later;
    }
    all
}
