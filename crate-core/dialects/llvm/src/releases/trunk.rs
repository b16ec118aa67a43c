//! The ops after MLIR 22, where the rule for clauses does not cover them.

use crease_base::prelude::*;
use crease_engine::ir::foreign;

use super::attrs::ENTRY_COUNT;
use super::globals::{self, TLS_MODE};
use crate::arithmetic::FCMP;
use crate::atomics::ATOMICRMW;
use crate::attrs::CONSTANT_RANGE;
use crate::calls::{CALL, INLINE_ASM, INVOKE};
use crate::casts::{FPEXT, FPTRUNC};
use crate::enums;
use crate::function::FUNC;
use crate::gep::GETELEMENTPTR;
use crate::globals::{ALIAS, GLOBAL, IFUNC};
use crate::intrinsics::{AS_CALL, math, runtime, vector};
use crate::linking::{COMDAT, COMDAT_SELECTOR};
use crate::memory::LOAD;
use crate::slots::*;

const fn form(ops: &'static [&'static OpDef]) -> Form {
    Form::of(ops, Releases::TRUNK)
}

static RANGE_ATTR: AttrRule = AttrRule::of_class("an #llvm.constant_range", &CONSTANT_RANGE);
static DICTIONARY_ATTR: AttrRule = AttrRule::new("a dictionary", Attr::is_dict);
static ENTRY_COUNT_ATTR: AttrRule = AttrRule::of_class("an #llvm.function_entry_count", &ENTRY_COUNT.class);
static FAILURE_KIND_ATTR: AttrRule = I32_ATTR.narrowed("an i8", |_| true).spelled(Spelling::Untyped(|| Type::int(8)));
static NEWER_OPERATION: EnumDef = enums::plain("21 or 22", &[("fmaximumnum", 21), ("fminimumnum", 22)]);

static SYM_VISIBILITY: AttrDef = text("sym_visibility");
static DEFAULT_ATTRS: AttrDef = attr("default_func_attrs", &DICTIONARY_ATTR).optional();
static UNIFORM_SIZE: AttrDef = flag("uniform_work_group_size");

/// An op's own new attributes, and then those that both functions and calls have gained.
macro_rules! with_callee_attrs {
    ($($own:expr),* $(,)?) => {
        &[
            $($own,)* DEFAULT_ATTRS, UNIFORM_SIZE, flag("noreturn"), flag("returns_twice"), flag("hot"), flag("cold"),
            flag("noduplicate"), flag("no_caller_saved_registers"), flag("nocallback"), text("modular_format"),
            attr("nobuiltins", &ARRAY_ATTR).optional(), attr("allocsize", &I32_LIST_ATTR).optional(), flag("optsize"),
            flag("minsize"), flag("save_reg_params"), text("zero_call_used_regs"),
        ]
    };
}

static FUNCTION_ATTRS: &[AttrDef] = with_callee_attrs![
    attr("function_entry_count", &ENTRY_COUNT_ATTR).optional(),
    attr("denormal_fpenv", &ANY_ATTR).optional(),
    attr("function_metadata", &ARRAY_ATTR).optional(),
    attr("use_sample_profile", &BOOL_ATTR).optional(),
    attr("disable_tail_calls", &BOOL_ATTR).optional(),
    text("sample_profile_suffix_elision_policy"),
];

static FUNCTION: Form =
    form(&[&FUNC]).undeclared(&["no_infs_fp_math", "no_nans_fp_math", "denormal_fp_math", "denormal_fp_math_f32"]);

static MASKED_ATTRS: &[AttrDef] = with_aliasing![ALIGNMENT, flag("nontemporal")];
static MASKED: Form = form(&[]).adds(MASKED_ATTRS).converts(read_alignment, write_alignment);
static MASKED_READS: &[&OpDef] = &[&vector::MASKED_LOAD, &vector::MASKED_GATHER];

#[rustfmt::skip]
pub static FORMS: &[Form] = &[
    form(&[&FCMP]).clauses(ClauseStyle::Calls),
    form(&[
        &FPEXT, &FPTRUNC, &math::CONSTRAINED_FPEXT, &math::CONSTRAINED_FPTRUNC,
        &math::CONSTRAINED_SITOFP, &math::CONSTRAINED_UITOFP,
    ]).adds(&[FASTMATH]),
    form(&[&vector::REDUCE_FADD, &vector::REDUCE_FMUL]).format(AS_CALL),

    form(&[&LOAD]).adds(&[flag("noundef"), attr("range", &RANGE_ATTR).optional()]).format(
        "(`volatile` $volatile_^)? $addr (`atomic` (`syncscope` `(` $syncscope^ `)`)? $ordering^)? \
         (`invariant` $invariant^)? (`invariant_group` $invariantGroup^)? (`dereferenceable` `` $dereferenceable^)? \
         (`noundef` $noundef^)? (`range` `` $range^)? attr-dict `:` type($addr) `->` type($res)",
    ),
    form(&[&GETELEMENTPTR]).adds(&[attr("inrange", &RANGE_ATTR).optional()]).format(
        "($noWrapFlags^)? (`inrange` $inrange^)? $base `[` custom<Indices>($dynamicIndices, $rawConstantIndices) `]` \
         attr-dict `:` functional-type(operands, results) `,` $elem_type",
    ),
    form(&[&ATOMICRMW]).adds(&[flag("ignore_denormal_mode")]).format(
        "(`volatile` $volatile_^)? (`ignore_denormal_mode` $ignore_denormal_mode^)? $bin_op $ptr `,` $val \
         (`syncscope` `(` $syncscope^ `)`)? $ordering attr-dict `:` type($ptr) `,` type($val)",
    ),
    // Generic syntax has the operation's number, which no list of newer words can match.
    form(&[&ATOMICRMW])
        .adds(&[attr("bin_op", &AttrRule::of_enum(&NEWER_OPERATION)), flag("ignore_denormal_mode")])
        .generic_only()
        .usage(FormUsage::Alias)
        .converts(|_| None, |_| None),

    Form { ops: MASKED_READS, ..MASKED }.format(
        "`(` operands `)` (`,` `alignment` `(` $alignment^ `)`)? attr-dict `:` functional-type(operands, results)",
    ),
    Form { ops: &[&vector::MASKED_SCATTER], ..MASKED }.format(
        "`(` $value `,` $ptrs `,` $mask `)` (`,` `alignment` `(` $alignment^ `)`)? attr-dict \
         `:` type($value) `,` type($mask) `into` type($ptrs)",
    ),
    Form { ops: &[&vector::MASKED_STORE], ..MASKED }.format(
        "`(` $value `,` $data `,` $mask `)` (`,` `alignment` `(` $alignment^ `)`)? attr-dict \
         `:` type($value) `,` type($mask) `into` type($data)",
    ),
    // Earlier commits have the new attributes in MLIR 22's syntax.
    Form { ops: MASKED_READS, ..MASKED }.clauses(ClauseStyle::Dictionary),
    Form { ops: &[&vector::MASKED_STORE, &vector::MASKED_SCATTER], ..MASKED }.clauses(ClauseStyle::Dictionary),

    form(&[&vector::MATRIX_LOAD]).format(
        "$data `,` `<` `stride` `=` $stride `>` `,` `is_volatile` `=` $isVolatile `,` `rows` `=` $rows `,` \
         `columns` `=` $columns attr-dict `:` type($res) `from` type($data) `stride` type($stride)",
    ),
    form(&[&vector::MATRIX_STORE]).format(
        "$matrix `,` $data `,` `<` `stride` `=` $stride `>` `,` `is_volatile` `=` $isVolatile `,` `rows` `=` $rows `,` \
         `columns` `=` $columns attr-dict `:` type($matrix) `to` type($data) `stride` type($stride)",
    ),
    form(&[&vector::MATRIX_MULTIPLY]).format(
        "$lhs `,` $rhs `,` `lhs_rows` `=` $lhs_rows `,` `lhs_columns` `=` $lhs_columns `,` \
         `rhs_columns` `=` $rhs_columns attr-dict `:` functional-type(operands, results)",
    ),
    form(&[&vector::MATRIX_TRANSPOSE]).format(
        "$matrix `,` `rows` `=` $rows `,` `columns` `=` $columns attr-dict `:` type($matrix) `into` type($res)",
    ),
    form(&[&runtime::UBSANTRAP])
        .adds(&[attr("failureKind", &FAILURE_KIND_ATTR)])
        .format("attr-dict")
        .clauses(ClauseStyle::Assignments),

    form(&[&CALL]).adds(with_callee_attrs![flag("builtin"), flag("nobuiltin"), text("trap_func_name")]),
    form(&[&INVOKE]).adds(&[DEFAULT_ATTRS, UNIFORM_SIZE]),
    form(&[&INLINE_ASM]).adds(&[flag("convergent")]).format(
        "(`has_side_effects` $has_side_effects^)? (`is_align_stack` $is_align_stack^)? \
         (`tail_call_kind` `=` $tail_call_kind^)? (`convergent` $convergent^)? (`asm_dialect` `=` $asm_dialect^)? \
         (`operand_attrs` `=` $operand_attrs^)? attr-dict $asm_string `,` $constraints \
         operands `:` functional-type(operands, results)",
    ),
    // Earlier commits still have a plain number as the entry count, so only one that was read otherwise is converted.
    FUNCTION.adds(FUNCTION_ATTRS.split_at(1).1),
    FUNCTION.adds(FUNCTION_ATTRS).usage(FormUsage::Alias).converts(read_entry_count, write_entry_count),

    form(&[&GLOBAL])
        .lacks(&["thread_local_"])
        .adds(&[
            TLS_MODE, SYM_VISIBILITY, attr("associated", &FLAT_SYMBOL_ATTR).optional(),
            attr("absolute_symbol", &ARRAY_ATTR).optional(),
        ])
        .custom(globals::parse_with_mode, globals::print_with_mode)
        .converts(globals::read_mode, globals::write_mode),
    form(&[&ALIAS])
        .lacks(&["thread_local_"])
        .adds(&[TLS_MODE, SYM_VISIBILITY])
        .custom(globals::parse_with_mode, globals::print_with_mode)
        .converts(globals::read_mode, globals::write_mode),
    form(&[&IFUNC]).adds(&[SYM_VISIBILITY]).clauses(ClauseStyle::Assignments).format(
        "($sym_visibility^)? custom<Linkage>($linkage) ($visibility_^)? ($unnamed_addr^)? $sym_name \
         `:` $i_func_type `,` $resolver_type $resolver attr-dict",
    ),
    form(&[&COMDAT]).adds(&[SYM_VISIBILITY]).format("($sym_visibility^)? $sym_name $body attr-dict"),
    form(&[&COMDAT_SELECTOR]).adds(&[SYM_VISIBILITY]).format("($sym_visibility^)? $sym_name $comdat attr-dict"),
];

/// MLIR 22 needs an alignment, so 0 stands for none.
fn read_alignment(op: &mut Conversion) -> Option<()> {
    let bytes = op.attr(ALIGNMENT.name).map_or(Some(0), Attr::as_i64)?;
    op.set_attr(ALIGNMENT.name, Attr::i32(u32::try_from(bytes).ok()?.into()));
    Some(())
}

fn write_alignment(op: &mut Conversion) -> Option<()> {
    let bytes = op.attr(ALIGNMENT.name)?.as_i64()? as u32;
    op.set_attr(ALIGNMENT.name, (bytes != 0).then(|| Attr::i64(bytes.into())));
    Some(())
}

const COUNT: &str = "function_entry_count";

/// MLIR 22 has only the number.
fn read_entry_count(op: &mut Conversion) -> Option<()> {
    let Some(given) = op.take_attr(COUNT) else { return Some(()) };
    let count = ENTRY_COUNT.get(given, "entry_count")?;
    if given == plain_entry_count(count) {
        op.set_attr(COUNT, count);
    } else {
        op.draft.set_any_attr(foreign::key(COUNT), Some(given));
    }
    Some(())
}

fn write_entry_count(op: &mut Conversion) -> Option<()> {
    if let Some(count) = op.attr(COUNT).filter(|count| count.as_int().is_some()) {
        op.set_attr(COUNT, plain_entry_count(count));
    }
    Some(())
}

fn plain_entry_count(count: Attr) -> Attr {
    ENTRY_COUNT.of(&[count, Attr::unit(), Attr::unit()])
}
