//! Intrinsics for coroutines, traps, hints, annotations and debug information.

use crease_base::prelude::*;

use super::{ACTION, PURE, QUERY, WITH_SIGNATURE};
use crate::calls::{BUNDLE_OPERANDS, BUNDLE_SIZES, BUNDLE_TAGS, verify_bundles};
use crate::run::hints;
use crate::slots::*;
use crate::{call_syntax, debug_info};

static BYTE_ATTR: AttrRule = AttrRule::new("an i8", |attr| attr.as_int().is_some() && attr.ty() == Some(Type::int(8)));

/// `<{failureKind = 1 : i8}>`
static FAILURE_KIND: Directive = Directive {
    name: "FailureKind",
    parse: |p, out| {
        p.expect("<")?;
        out.set_attr(0, Attr::dict(p.dictionary()?).get("failureKind"));
        p.expect(">")
    },
    print: |p, args| _ = p.text("<{failureKind = ").separated(args.attr(0), OpPrinter::attr).text("}>"),
};

const HANDLE: Slot = one("handle", &PTR);
static UNWINDS: Semantics = Semantics::not_run(NotRun::Unwinds);
static COROUTINE: OpDef = QUERY.format(WITH_SIGNATURE).semantics(&UNWINDS);
static FRAME_FACT: OpDef = COROUTINE.format("attr-dict `:` type($res)");
static TRAP: OpDef = ACTION.format("attr-dict").interfaces(&[&hints::TRAP]);

const NOTE: Slot = one("annotation", &PTR);
const FILE: Slot = one("fileName", &PTR);
const LINE: Slot = one("line", &I32);
const SAME_STRINGS: Tie = Tie::Same(&["annotation", "fileName", "attr"]);

static VARIABLE: OpDef = ACTION
    .interfaces(&[&hints::NOTHING])
    .attrs(&[
        attr("varInfo", &AttrRule::of_class("an #llvm.di_local_variable", &debug_info::LOCAL_VARIABLE.class)),
        attr("locationExpr", &AttrRule::of_class("an #llvm.di_expression", &debug_info::EXPRESSION.class))
            .default(|| debug_info::EXPRESSION.of(&[Attr::unit()])),
    ])
    .format("qualified($varInfo) (qualified($locationExpr)^)? `=` operands `:` type(operands) attr-dict");

pub static PLAIN_TRAP: OpDef = TRAP.named("llvm.intr.trap", "Stops the program.");
pub static DEBUGTRAP: OpDef = TRAP.named("llvm.intr.debugtrap", "Hands control to the debugger.");
pub static UBSANTRAP: OpDef = ACTION
    .named("llvm.intr.ubsantrap", "Stops the program, with the kind of check that failed.")
    .interfaces(&[&hints::TRAP])
    .attrs(&[attr("failureKind", &BYTE_ATTR)])
    .directives(&[&FAILURE_KIND])
    .format("custom<FailureKind>($failureKind) attr-dict");
pub static ASSUME: OpDef = ACTION
    .named("llvm.intr.assume", "Lets the optimizer take a condition to be true.")
    .interfaces(&[&hints::ASSUME])
    .operands(&[one("cond", &I1), BUNDLE_OPERANDS])
    .attrs(&[BUNDLE_SIZES, BUNDLE_TAGS])
    .directives(&[&call_syntax::BUNDLES])
    .format(
        "$cond (custom<Bundles>($op_bundle_operands, type($op_bundle_operands), $op_bundle_tags)^)? \
             `:` type($cond) attr-dict",
    )
    .verify(verify_bundles);

pub static OPS: &[&OpDef] = &[
    &COROUTINE.named("llvm.intr.coro.id", "Gives the token that identifies a coroutine.").operands(&[
        one("align", &I32),
        one("promise", &PTR),
        one("coroaddr", &PTR),
        one("fnaddrs", &PTR),
    ]),
    &COROUTINE
        .named("llvm.intr.coro.begin", "Sets up a coroutine's frame, and gives its handle.")
        .operands(&[one("token", &TOKEN), one("mem", &PTR)]),
    &FRAME_FACT.named("llvm.intr.coro.size", "Gives the size of the coroutine's frame."),
    &FRAME_FACT.named("llvm.intr.coro.align", "Gives the alignment of the coroutine's frame."),
    &COROUTINE.named("llvm.intr.coro.save", "Makes a coroutine ready to be suspended.").operands(&[HANDLE]),
    &COROUTINE
        .named("llvm.intr.coro.suspend", "Suspends a coroutine, and says how it goes on.")
        .operands(&[one("save", &TOKEN), one("final", &I1)])
        .format("$save `,` $final attr-dict `:` type($res)"),
    &COROUTINE.named("llvm.intr.coro.end", "Marks where a coroutine's work ends.").operands(&[
        HANDLE,
        one("unwind", &I1),
        one("retvals", &TOKEN),
    ]),
    &COROUTINE
        .named("llvm.intr.coro.free", "Gives the memory of a coroutine's frame that needs freeing.")
        .operands(&[one("id", &TOKEN), HANDLE]),
    &ACTION
        .named("llvm.intr.coro.resume", "Resumes a suspended coroutine.")
        .semantics(&UNWINDS)
        .operands(&[HANDLE])
        .format("$handle attr-dict `:` type($handle)"),
    &COROUTINE
        .named("llvm.intr.coro.promise", "Goes from a coroutine's handle to its promise, or back.")
        .operands(&[HANDLE, one("align", &I32), one("from", &I1)])
        .results(&[one("res", &PTR)]),
    &QUERY
        .named("llvm.intr.eh.typeid.for", "Gives the number by which a landing pad reports a type of exception.")
        .semantics(&UNWINDS)
        .operands(&[one("type_info", &PTR)])
        .format(WITH_SIGNATURE),
    &PLAIN_TRAP,
    &DEBUGTRAP,
    &UBSANTRAP,
    &ASSUME,
    &PURE
        .named("llvm.intr.ssa.copy", "Gives its operand under a new name.")
        .interfaces(&[&hints::PASS_ON])
        .operands(&[one("operand", &ANY)])
        .traits(Traits::SAME_TYPE)
        .format("$operand attr-dict `:` type($operand)"),
    &PURE
        .named("llvm.intr.is.constant", "Says whether the optimizer finds a value to be constant.")
        .interfaces(&[&hints::IS_CONSTANT])
        .operands(&[one("val", &VALUE)])
        .results(&[one("res", &I1)]),
    &ACTION
        .named("llvm.intr.var.annotation", "Attaches a note to a local variable.")
        .interfaces(&[&hints::NOTHING])
        .operands(&[one("val", &PTR), NOTE, FILE, LINE, one("attr", &PTR)])
        .ties(&[SAME_STRINGS]),
    &QUERY
        .named("llvm.intr.ptr.annotation", "Passes a pointer on, with a note attached.")
        .interfaces(&[&hints::PASS_ON])
        .operands(&[one("ptr", &PTR), NOTE, FILE, LINE, one("attr", &PTR)])
        .ties(&[SAME_STRINGS, Tie::Same(&["ptr", "res"])]),
    &QUERY
        .named("llvm.intr.annotation", "Passes an integer on, with a note attached.")
        .interfaces(&[&hints::PASS_ON])
        .operands(&[one("integer", &SIGNLESS_INT), NOTE, FILE, LINE])
        .ties(&[Tie::Same(&["annotation", "fileName"]), Tie::Same(&["integer", "res"])]),
    &VARIABLE.named("llvm.intr.dbg.declare", "Tells the debugger a variable's address.").operands(&[one("addr", &PTR)]),
    &VARIABLE.named("llvm.intr.dbg.value", "Tells the debugger a variable's value.").operands(&[one("value", &VALUE)]),
    &ACTION
        .named("llvm.intr.dbg.label", "Tells the debugger where a label is.")
        .interfaces(&[&hints::NOTHING])
        .attrs(&[attr("label", &AttrRule::of_class("an #llvm.di_label", &debug_info::LABEL.class))])
        .format("$label attr-dict"),
];
