//! Intrinsics on pointers and blocks of memory.

use crease_base::common::evaluate::{do_nothing, pass_on};
use crease_base::func::signature::{ARG_ATTRS, RES_ATTRS};
use crease_base::prelude::*;

use super::{ACTION, IS_VOLATILE, PURE, QUERY, int};
use crate::attrs::{ALIAS_SCOPE, INTEGER_ATTR};
use crate::memory::{access, address};
use crate::slots::*;
use crate::types;

static BYTE: Constraint = Constraint::new("i8", |ty| ty.is_i(8));
static PLAIN_PTR: Constraint = Constraint::new("!llvm.ptr", |ty| ty == types::pointer(0)).only(|| types::pointer(0));
static BIT_MASKS: Constraint = Constraint::new("an integer, or a 1-D vector of them", |ty| types::scalar(ty).is_int());

const TARGET: Slot = one("dst", &PTR).with(EffectKind::WRITE);
const SOURCE: Slot = one("src", &PTR).with(EffectKind::READ);
const LENGTH: Slot = one("len", &SIGNLESS_INT);
static SIZE: AttrDef = attr("size", &I64_ATTR);

static BLOCK: OpDef = ACTION.known_effects().attrs(with_aliasing![IS_VOLATILE, ARG_ATTRS, RES_ATTRS]);
static INLINE_BLOCK: OpDef = BLOCK.attrs(with_aliasing![attr("len", &INTEGER_ATTR), IS_VOLATILE, ARG_ATTRS, RES_ATTRS]);
static COPY: OpDef = BLOCK.operands(&[TARGET, SOURCE, LENGTH]);
static ON_POINTER: OpDef = ACTION.operands(&[one("ptr", &PTR)]).format("$ptr attr-dict `:` type($ptr)");
static SAME_POINTER: OpDef = ON_POINTER.results(&[one("res", &PTR)]).traits(Traits::SAME_TYPE);

static HINT: Semantics = Semantics::new(do_nothing);
static SAME_ADDRESS: Semantics = Semantics::new(pass_on);

static VARIADIC: Semantics = Semantics::not_run(NotRun::VariableArguments);
static ON_ARGUMENT_LIST: OpDef =
    ACTION.operands(&[one("arg_list", &PTR)]).format("$arg_list attr-dict `:` type($arg_list)").semantics(&VARIADIC);

pub static LIFETIME_START: OpDef = ON_POINTER
    .named("llvm.intr.lifetime.start", "Marks where a stack slot comes into use.")
    .semantics(&Semantics::new(access::mark_lifetime));
pub static LIFETIME_END: OpDef = ON_POINTER
    .named("llvm.intr.lifetime.end", "Marks where a stack slot goes out of use.")
    .semantics(&Semantics::new(access::mark_lifetime));

pub static OPS: &[&OpDef] = &[
    &COPY
        .named("llvm.intr.memcpy", "Copies bytes between blocks that do not overlap.")
        .semantics(&Semantics::new(access::copy)),
    &COPY
        .named("llvm.intr.memmove", "Copies bytes between blocks that may overlap.")
        .semantics(&Semantics::new(access::copy_overlapping)),
    &INLINE_BLOCK
        .named("llvm.intr.memcpy.inline", "Copies a fixed number of bytes, without calling a library.")
        .semantics(&Semantics::new(access::copy))
        .operands(&[TARGET, SOURCE]),
    &BLOCK
        .named("llvm.intr.memset", "Fills a block with one byte.")
        .semantics(&Semantics::new(access::fill))
        .operands(&[TARGET, one("val", &BYTE), LENGTH]),
    &INLINE_BLOCK
        .named("llvm.intr.memset.inline", "Fills a fixed number of bytes, without calling a library.")
        .semantics(&Semantics::new(access::fill))
        .operands(&[TARGET, one("val", &BYTE)]),
    &ACTION
        .named("llvm.intr.prefetch", "Hints that an address will soon be used.")
        .semantics(&HINT)
        .operands(&[one("addr", &PTR)])
        .attrs(&[int("rw"), int("hint"), int("cache")]),
    &PURE
        .named("llvm.intr.ptrmask", "Clears bits of a pointer's address.")
        .semantics(&Semantics::new(address::mask))
        .operands(&[one("ptr", &PTRS), one("mask", &BIT_MASKS)])
        .ties(&[Tie::Same(&["ptr", "res"])])
        .format("$ptr `,` $mask attr-dict `:` functional-type(operands, results)"),
    &PURE
        .named("llvm.intr.threadlocal.address", "Gives the address of this thread's copy of a global.")
        .semantics(&SAME_ADDRESS)
        .operands(&[one("global", &PTR)]),
    &LIFETIME_START,
    &LIFETIME_END,
    &ON_POINTER
        .named("llvm.intr.invariant.start", "Promises that some memory stays as it is from here on.")
        .semantics(&SAME_ADDRESS)
        .results(&[one("res", &PLAIN_PTR)])
        .attrs(&[SIZE])
        .format("$size `,` $ptr attr-dict `:` type($ptr)"),
    &ACTION
        .named("llvm.intr.invariant.end", "Ends the promise that some memory stays as it is.")
        .semantics(&HINT)
        .operands(&[one("start", &PLAIN_PTR), one("ptr", &PTR)])
        .attrs(&[SIZE])
        .format("$start `,` $size `,` $ptr attr-dict `:` type($ptr)"),
    &SAME_POINTER
        .named("llvm.intr.launder.invariant.group", "Gives the same address in a fresh invariant group.")
        .semantics(&SAME_ADDRESS),
    &SAME_POINTER
        .named("llvm.intr.strip.invariant.group", "Gives the same address in no invariant group.")
        .semantics(&SAME_ADDRESS),
    &ACTION
        .named("llvm.intr.experimental.noalias.scope.decl", "Marks where an alias scope begins.")
        .semantics(&HINT)
        .attrs(&[attr("scope", &AttrRule::of_class("an #llvm.alias_scope", &ALIAS_SCOPE.class))])
        .format("$scope attr-dict"),
    &QUERY
        .named("llvm.intr.stacksave", "Gives the current top of the stack.")
        .semantics(&Semantics::new(access::save_stack))
        .format("attr-dict `:` type($res)"),
    &ON_POINTER
        .named("llvm.intr.stackrestore", "Frees the stack down to a saved top.")
        .semantics(&Semantics::new(access::restore_stack)),
    &ON_ARGUMENT_LIST.named("llvm.intr.vastart", "Starts reading a function's variable arguments."),
    &ON_ARGUMENT_LIST.named("llvm.intr.vaend", "Ends reading a function's variable arguments."),
    &ACTION
        .named("llvm.intr.vacopy", "Copies a position among variable arguments.")
        .semantics(&VARIADIC)
        .operands(&[one("dest_list", &PTR), one("src_list", &PTR)])
        .format("$src_list `to` $dest_list attr-dict `:` type(operands)"),
];
