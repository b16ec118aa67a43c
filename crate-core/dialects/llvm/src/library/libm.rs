//! The functions of libm. Each computes what an op does, on `f64`, or on `f32` if an `f` ends its name.

use crease_base::common::evaluate::apply_in_run;
use crease_base::common::kernel::Site;
use crease_base::prelude::*;
use crease_base::{arith, complex, math};
use crease_engine::eval::{Datum, Declaration, Evaluated, Machine, Routine, unsupported};

use crate::intrinsics::math::EXP10;
use crate::run::intrinsic::kernel_of;
use crate::run::single;
use crate::types;

#[rustfmt::skip]
static FUNCTIONS: &[(&str, &OpDef)] = &[
    ("fabs", &math::ABSF), ("copysign", &math::COPYSIGN), ("fma", &math::FMA), ("fmod", &arith::REMF),
    ("fmax", &arith::MAXNUMF), ("fmin", &arith::MINNUMF),
    ("ceil", &math::CEIL), ("floor", &math::FLOOR), ("trunc", &math::TRUNC), ("round", &math::ROUND),
    ("roundeven", &math::ROUNDEVEN), ("rint", &math::ROUNDEVEN), ("nearbyint", &math::ROUNDEVEN),
    ("sqrt", &math::SQRT), ("rsqrt", &math::RSQRT), ("cbrt", &math::CBRT), ("pow", &math::POWF),
    ("exp", &math::EXP), ("exp2", &math::EXP2), ("exp10", &EXP10), ("expm1", &math::EXPM1),
    ("log", &math::LOG), ("log2", &math::LOG2), ("log10", &math::LOG10), ("log1p", &math::LOG1P),
    ("sin", &math::SIN), ("cos", &math::COS), ("tan", &math::TAN),
    ("asin", &math::ASIN), ("acos", &math::ACOS), ("atan", &math::ATAN), ("atan2", &math::ATAN2),
    ("sinh", &math::SINH), ("cosh", &math::COSH), ("tanh", &math::TANH),
    ("asinh", &math::ASINH), ("acosh", &math::ACOSH), ("atanh", &math::ATANH),
    ("erf", &math::ERF), ("erfc", &math::ERFC),
    ("cabs", &complex::ABS), ("carg", &complex::ANGLE), ("conj", &complex::CONJ), ("cpow", &complex::POW),
    ("csqrt", &complex::SQRT), ("cexp", &complex::EXP), ("clog", &complex::LOG),
    ("csin", &complex::SIN), ("ccos", &complex::COS), ("ctan", &complex::TAN), ("ctanh", &complex::TANH),
];

/// The op that a function of this name stands for, and the type of its floats.
fn named(name: &str) -> Option<(&'static OpDef, Type)> {
    FUNCTIONS.iter().find_map(|&(stem, def)| match name.strip_prefix(stem)? {
        "" => Some((def, Type::float(FloatFormat::F64))),
        "f" => Some((def, Type::float(FloatFormat::F32))),
        _ => None,
    })
}

/// A complex number is lowered to a struct of its parts.
fn before_lowering(ty: Type) -> Type {
    match types::as_struct(ty).map(|found| found.fields) {
        Some(&[real, imaginary]) if real == imaginary && real.is_float() => Type::complex(real),
        _ => ty,
    }
}

pub fn find(declaration: &Declaration) -> Option<Routine> {
    let (def, float) = named(declaration.name)?;
    let are_for = |types: &[Type], slots: &[Slot]| {
        let fits = |(&ty, slot): (&Type, &Slot)| {
            let ty = before_lowering(ty);
            ty.complex_part().unwrap_or(ty) == float && (slot.constraint.accepts)(ty)
        };
        types.len() == slots.len() && types.iter().zip(slots).all(fits)
    };
    let Signature { inputs, results, .. } = declaration.signature;
    (are_for(inputs, def.operands) && are_for(results, def.results)).then_some(call)
}

fn call(m: &mut Machine, declaration: &Declaration, arguments: &[Datum]) -> Evaluated {
    let (Some((def, _)), &[declared]) = (named(declaration.name), declaration.signature.results) else {
        return Err(unsupported("it is no function of libm"));
    };
    let joined = |argument: &Datum| match argument {
        Datum::Aggregate(parts) => match &parts[..] {
            [Datum::Number(real), Datum::Number(imaginary)] => Datum::of_numbers(&[real.clone(), imaginary.clone()]),
            _ => Datum::Poison,
        },
        whole => whole.clone(),
    };
    let operands: Vec<_> = arguments.iter().map(joined).collect();
    let ty = before_lowering(declared);
    let mut results = apply_in_run(m, kernel_of(def)?, &Site::giving(ty), &Vec::from_iter(&operands), &[ty])?;
    match results.pop().unwrap_or(Datum::Poison) {
        Datum::Complex(parts) if ty != declared => {
            single(Datum::Aggregate(parts.iter().cloned().map(Datum::Number).collect()))
        }
        result => single(result),
    }
}
