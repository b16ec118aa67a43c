//! The dialect's enums.

use crease_base::prelude::*;

type Cases = &'static [(&'static str, u64)];

/// Stored as an `i64`.
pub const fn plain(description: &'static str, cases: Cases) -> EnumDef {
    EnumDef { description, cases, separator: None, storage: EnumStorage::Int(64) }
}

/// Stored as an `i32`.
pub const fn bits(description: &'static str, separator: &'static str, cases: Cases) -> EnumDef {
    EnumDef { description, cases, separator: Some(separator), storage: EnumStorage::Int(32) }
}

const fn named(mnemonic: &'static str, def: EnumDef) -> EnumDef {
    EnumDef { storage: EnumStorage::Angled { dialect: "llvm", mnemonic }, ..def }
}

/// Those that are attributes of the dialect.
pub static NAMED: &[&EnumDef] =
    &[&FASTMATH, &CCONV, &LINKAGE, &TAIL_CALL, &OVERFLOW, &FRAME_POINTER, &UNWIND_TABLE, &COMDAT];

#[rustfmt::skip]
pub static FASTMATH: EnumDef = named("fastmath", bits("an #llvm.fastmath", ", ", &[
    ("none", 0), ("fast", 127), ("nnan", 1), ("ninf", 2), ("nsz", 4), ("arcp", 8), ("contract", 16), ("afn", 32),
    ("reassoc", 64),
]));

pub static OVERFLOW_BITS: EnumDef = bits("a set of nsw (1) and nuw (2)", ", ", &[("none", 0), ("nsw", 1), ("nuw", 2)]);
pub static OVERFLOW: EnumDef = named("overflow", bits("an #llvm.overflow", ", ", OVERFLOW_BITS.cases));

pub static GEP_FLAGS: EnumDef = bits(
    "a set of inbounds (3), nusw (2) and nuw (4)",
    "|",
    &[("none", 0), ("inbounds", 3), ("inbounds_flag", 1), ("nusw", 2), ("nuw", 4)],
);

#[rustfmt::skip]
pub static INT_PREDICATE: EnumDef = plain("an i64 from 0 to 9", &[
    ("eq", 0), ("ne", 1), ("slt", 2), ("sle", 3), ("sgt", 4), ("sge", 5), ("ult", 6), ("ule", 7), ("ugt", 8),
    ("uge", 9),
]);

#[rustfmt::skip]
pub static FLOAT_PREDICATE: EnumDef = plain("an i64 from 0 to 15", &[
    ("_false", 0), ("oeq", 1), ("ogt", 2), ("oge", 3), ("olt", 4), ("ole", 5), ("one", 6), ("ord", 7), ("ueq", 8),
    ("ugt", 9), ("uge", 10), ("ult", 11), ("ule", 12), ("une", 13), ("uno", 14), ("_true", 15),
]);

#[rustfmt::skip]
pub static ORDERING: EnumDef = plain("an i64 from 0 to 7, other than 3", &[
    ("not_atomic", 0), ("unordered", 1), ("monotonic", 2), ("acquire", 4), ("release", 5), ("acq_rel", 6),
    ("seq_cst", 7),
]);

#[rustfmt::skip]
pub static ATOMIC_OPERATION: EnumDef = plain("an i64 from 0 to 20", &[
    ("xchg", 0), ("add", 1), ("sub", 2), ("_and", 3), ("nand", 4), ("_or", 5), ("_xor", 6), ("max", 7), ("min", 8),
    ("umax", 9), ("umin", 10), ("fadd", 11), ("fsub", 12), ("fmax", 13), ("fmin", 14), ("uinc_wrap", 15),
    ("udec_wrap", 16), ("usub_cond", 17), ("usub_sat", 18), ("fmaximum", 19), ("fminimum", 20),
]);

#[rustfmt::skip]
pub static CCONV: EnumDef = named("cconv", plain("an #llvm.cconv", &[
    ("ccc", 0), ("fastcc", 8), ("coldcc", 9), ("cc_10", 10), ("cc_11", 11), ("anyregcc", 13), ("preserve_mostcc", 14),
    ("preserve_allcc", 15), ("swiftcc", 16), ("cxx_fast_tlscc", 17), ("tailcc", 18), ("cfguard_checkcc", 19),
    ("swifttailcc", 20), ("x86_stdcallcc", 64), ("x86_fastcallcc", 65), ("arm_apcscc", 66), ("arm_aapcscc", 67),
    ("arm_aapcs_vfpcc", 68), ("msp430_intrcc", 69), ("x86_thiscallcc", 70), ("ptx_kernelcc", 71), ("ptx_devicecc", 72),
    ("spir_funccc", 75), ("spir_kernelcc", 76), ("intel_ocl_bicc", 77), ("x86_64_sysvcc", 78), ("win64cc", 79),
    ("x86_vectorcallcc", 80), ("hhvmcc", 81), ("hhvm_ccc", 82), ("x86_intrcc", 83), ("avr_intrcc", 84),
    ("avr_builtincc", 86), ("amdgpu_vscc", 87), ("amdgpu_gscc", 88), ("amdgpu_cscc", 90), ("amdgpu_kernelcc", 91),
    ("x86_regcallcc", 92), ("amdgpu_hscc", 93), ("msp430_builtincc", 94), ("amdgpu_lscc", 95), ("amdgpu_escc", 96),
    ("aarch64_vectorcallcc", 97), ("aarch64_sve_vectorcallcc", 98), ("wasm_emscripten_invokecc", 99),
    ("amdgpu_gfxcc", 100), ("m68k_intrcc", 101),
]));

pub static TAIL_CALL: EnumDef =
    named("tailcallkind", plain("an #llvm.tailcallkind", &[("none", 0), ("tail", 1), ("musttail", 2), ("notail", 3)]));

#[rustfmt::skip]
pub static LINKAGE: EnumDef = named("linkage", plain("an #llvm.linkage", &[
    ("external", 0), ("available_externally", 1), ("linkonce", 2), ("linkonce_odr", 3), ("weak", 4), ("weak_odr", 5),
    ("appending", 6), ("internal", 7), ("private", 8), ("extern_weak", 9), ("common", 10),
]));

pub static VISIBILITY: EnumDef = plain("an i64 from 0 to 2", &[("", 0), ("hidden", 1), ("protected", 2)]);
pub static UNNAMED_ADDR: EnumDef =
    plain("an i64 from 0 to 2", &[("", 0), ("local_unnamed_addr", 1), ("unnamed_addr", 2)]);

pub static COMDAT_KIND: EnumDef = plain(
    "an i64 from 0 to 4",
    &[("any", 0), ("exactmatch", 1), ("largest", 2), ("nodeduplicate", 3), ("samesize", 4)],
);
static COMDAT: EnumDef = EnumDef {
    storage: EnumStorage::Spaced { dialect: "llvm", mnemonic: "comdat" },
    ..plain("an #llvm<comdat>", COMDAT_KIND.cases)
};

#[rustfmt::skip]
pub static FRAME_POINTER: EnumDef = named("framePointerKind", plain("an #llvm.framePointerKind", &[
    ("none", 0), ("non-leaf", 1), ("all", 2), ("reserved", 3), ("non-leaf-no-reserve", 4),
]));

pub static UNWIND_TABLE: EnumDef =
    named("uwtableKind", plain("an #llvm.uwtableKind", &[("none", 0), ("sync", 1), ("async", 2)]));

pub static ASM_DIALECT: EnumDef = plain("an i64, 0 or 1", &[("att", 0), ("intel", 1)]);

pub static ROUNDING: EnumDef = plain(
    "an i64 from 0 to 4, or 7",
    &[("towardzero", 0), ("tonearest", 1), ("upward", 2), ("downward", 3), ("tonearestaway", 4), ("dynamic", 7)],
);
pub static FLOAT_EXCEPTIONS: EnumDef = plain("an i64 from 0 to 2", &[("ignore", 0), ("maytrap", 1), ("strict", 2)]);
