//! Gaps in a function's signature and in what its attributes promise.

use crease_base::func::signature::{ARG_ATTRS, RES_ATTRS};
use crease_base::prelude::*;

use super::{VerifierGap, verify_alignment_exists, verify_sized, verify_translatable};
use crate::attrs::CONSTANT_RANGE;
use crate::function::{self, FUNC, has_body};
use crate::globals;
use crate::slots::{CCONV, case_name};
use crate::types::{self, FUNCTION, METADATA, TOKEN, VOID, X86_AMX};

pub static FUNCTION_SIGNATURE: VerifierGap = VerifierGap::new(
    Defect::new(
        "llvm-function-signature",
        "the verifier of llvm.func",
        "A function may take types that only intrinsics can, have a type that its calling convention forbids, or name \
         a personality that does not exist. The guard refuses the op.",
        "llvm.func fastcc @print(!llvm.ptr, ...)",
    ),
    |ir, op| {
        let signature = function::signature(ir, op);
        let is_intrinsic = is_intrinsic(ir, op);
        require!(!(is_intrinsic && has_body(ir, op)), "function-signature", "only intrinsics have names in 'llvm.'");
        for &ty in signature.inputs.iter().chain(signature.results) {
            let is_special = types::is_any_of(ty, &[&METADATA, &TOKEN, &X86_AMX]) && !is_intrinsic;
            require!(!is_special, "function-signature", "only an intrinsic can take or give {ty}");
        }
        for (index, &ty) in signature.inputs.iter().chain(signature.results).enumerate() {
            let is_opaque = index < signature.inputs.len() && types::as_struct(ty).is_some_and(|found| found.is_opaque);
            require!(
                !is_opaque && !types::is_any_of(ty, &[&VOID, &FUNCTION]),
                "function-signature",
                "no value has type {ty}"
            );
        }
        if ir.flag(op, "personality") && has_body(ir, op) && ir.nearest_symbol_table(op).is_some() {
            globals::referenced(ir, op, "personality", &[&FUNC])?;
        }
        verify_convention(case_name(ir, op, CCONV.name), signature)?;
        function::verify_inlining(ir, op)
    },
);

fn is_intrinsic(ir: &Ir, function: Op) -> bool {
    ir.symbol_name(function).is_some_and(|name| name.starts_with(b"llvm."))
}

/// Conventions of functions that the host or the hardware starts.
pub fn is_entry_point(convention: &str) -> bool {
    convention.ends_with("_kernelcc") || (convention.starts_with("amdgpu_") && convention != "amdgpu_gfxcc")
}

fn verify_convention(convention: &str, signature: Signature) -> Fallible {
    let is_fixed =
        is_entry_point(convention) || matches!(convention, "fastcc" | "coldcc" | "intel_ocl_bicc" | "ptx_devicecc");
    require!(
        !(is_fixed && signature.is_variadic),
        "function-signature",
        "a '{convention}' function cannot be variadic"
    );
    let is_void = matches!(convention, "spir_kernelcc" | "amdgpu_kernelcc");
    require!(
        !is_void || signature.results.is_empty(),
        "function-signature",
        "a '{convention}' function gives no result"
    );
    Ok(())
}

pub static PARAMETER_ATTRIBUTES: VerifierGap = VerifierGap::new(
    Defect::new(
        "llvm-parameter-attributes",
        "the verifier of llvm.func",
        "The attributes of arguments and results may contradict each other, their position or their type. The guard \
         refuses the op.",
        "llvm.func @f(i8 {llvm.signext, llvm.zeroext})",
    ),
    |ir, op| {
        let signature = function::signature(ir, op);
        let dictionaries = |which: AttrDef| ir.attr(op, which.name).and_then(Attr::as_array).unwrap_or_default();
        let arguments = dictionaries(ARG_ATTRS);
        for (&attrs, &ty) in
            arguments.iter().zip(signature.inputs).chain(dictionaries(RES_ATTRS).iter().zip(signature.results))
        {
            let is_for_intrinsics = attrs.get("llvm.elementtype").is_some() && !is_intrinsic(ir, op);
            require!(!is_for_intrinsics, "parameter-attribute", "'llvm.elementtype' is only for intrinsics");
            verify_parameter(attrs, ty)?;
        }
        verify_positions(arguments, signature)
    },
);

/// Of each group, a parameter can have one.
const EXCLUSIVE: [&[&str]; 5] = [
    &["llvm.signext", "llvm.zeroext"],
    &["llvm.readnone", "llvm.readonly", "llvm.writeonly"],
    &["llvm.byval", "llvm.byref", "llvm.inalloca", "llvm.preallocated", "llvm.nest", "llvm.sret"],
    &["llvm.byval", "llvm.byref", "llvm.inalloca", "llvm.preallocated", "llvm.nest", "llvm.inreg"],
    &["llvm.inalloca", "llvm.readonly"],
];

fn verify_parameter(attrs: Attr, ty: Type) -> Fallible {
    for group in EXCLUSIVE {
        let mut given = group.iter().filter(|name| attrs.get(name).is_some());
        if let (Some(first), Some(second)) = (given.next(), given.next()) {
            return Err(problem!("parameter-attribute", "'{first}' and '{second}' exclude each other"));
        }
    }
    let bound = attrs.get("llvm.range").and_then(|range| range.params(&CONSTANT_RANGE)?.first()?.ty());
    let fitting = [
        ("llvm.range", bound == Some(ty.element())),
        ("llvm.allocalign", ty.is_int()),
        ("llvm.allocptr", types::is_pointer(ty)),
    ];
    for (name, fits) in fitting {
        require!(fits || attrs.get(name).is_none(), "parameter-attribute", "this '{name}' cannot describe {ty}");
    }
    verify_alignment_exists(attrs.get("llvm.align"))?;
    let mut pointees = ["llvm.byval", "llvm.byref", "llvm.inalloca", "llvm.preallocated"]
        .into_iter()
        .filter_map(|name| attrs.get(name)?.as_type());
    pointees.try_for_each(|pointee| verify_translatable(pointee).and(verify_sized(pointee)))
}

fn verify_positions(arguments: &[Attr], signature: Signature) -> Fallible {
    let marked = |name| (0..arguments.len()).filter(move |&index| arguments[index].get(name).is_some());
    let is_returned = |index: usize| signature.inputs.get(index).is_some_and(|&ty| signature.results == [ty]);
    let rules: [(_, &dyn Fn(usize) -> bool, _); 4] = [
        (
            "llvm.sret",
            &|index| index < 2 && signature.results.is_empty(),
            "the first or second argument, without a result",
        ),
        ("llvm.inalloca", &|index| index + 1 == arguments.len(), "the last argument"),
        (
            "llvm.returned",
            &|index| signature.results.is_empty() || is_returned(index),
            "an argument of the result's type",
        ),
        ("llvm.nest", &|_| true, ""),
    ];
    for (name, fits, place) in rules {
        require!(marked(name).count() <= 1, "parameter-attribute", "only one argument can be '{name}'");
        require!(marked(name).all(fits), "parameter-attribute", "'{name}' is for {place}");
    }
    Ok(())
}
