//! The `llvm.intr.…` ops, as calls.

use crease_base::prelude::*;

use super::templates::check_covered;
use super::{Form, Translator, is_among, refusal, refused_op, term, text};
use crate::intrinsics::math;
use crate::slots::case_name;
use crate::types;

/// The types that go into each one's name: `r` is the result, `a` and `b` are its fields, and a digit is an argument.
/// Arithmetic on one type goes without saying.
#[rustfmt::skip]
const OVERLOADS: &[(&str, &str)] = &[
    ("", "assume trap debugtrap ubsantrap"),
    ("0", "abs is.fpclass sincos prefetch lifetime.start lifetime.end stackrestore threadlocal.address is.constant \
        vastart vaend vacopy launder.invariant.group strip.invariant.group vector.deinterleave2"),
    ("1", "vector.reduce.fadd vector.reduce.fmul"),
    ("r", "stacksave vscale stepvector vector.interleave2"),
    ("01", "powi ldexp ptrmask vector.insert masked.store masked.scatter"),
    ("02", "memset memset.inline"),
    ("012", "memcpy memmove memcpy.inline"),
    ("r0", "lround llround lrint llrint scmp ucmp get.active.lane.mask vector.extract masked.load masked.gather"),
    ("ab", "frexp"),
];

/// The attributes that are arguments after the operands, in this order.
const IMMEDIATES: &str = "len isVolatile is_zero_poison is_int_min_poison bit rw hint cache prob pos failureKind";
const MODES: [(&str, &str); 2] = [("roundingmode", "round"), ("fpExceptionBehavior", "fpexcept")];
const COVERED: &str =
    "fastmathFlags arg_attrs res_attrs op_bundle_tags roundingmode fpExceptionBehavior alignment size";

fn overloads(def: &OpDef, name: &str) -> Option<&'static str> {
    let is_uniform = def.traits.contains(Traits::SAME_TYPE) && math::OPS.iter().any(|math| math.name == def.name);
    match OVERLOADS.iter().find(|row| is_among(name, row.1)) {
        Some(row) => Some(row.0),
        None if name.starts_with("experimental.constrained.") => Some("r0"),
        None => (is_uniform || name.starts_with("vector.reduce.") || name.ends_with(".with.overflow")).then_some("0"),
    }
}

fn mangled(ty: Type) -> Option<String> {
    if ty.is_vector() {
        let scale = if types::is_scalable(ty) { "nx" } else { "" };
        return Some(format!("{scale}v{}{}", ty.dim(0), mangled(ty.element())?));
    }
    types::address_space(ty).map(|space| format!("p{space}")).or_else(|| ty.width().map(|_| ty.to_string()))
}

impl Translator<'_> {
    /// `name` is the op's, without `llvm.intr.`.
    pub(super) fn intrinsic(&mut self, op: Op, name: &str) -> Fallible<String> {
        let ir = self.ir;
        let result = self.ir.result_type(op);
        let overloads = overloads(ir.def(op), name).ok_or_else(|| refused_op(ir, op))?;
        check_covered(ir, op, &format!("{COVERED} {IMMEDIATES}"))?;
        let own = |key: &str| ir.probe(op).attr(key).filter(|_| ir.def(op).is_inherent(key));
        let mut given = self.operands(&if name == "assume" { ir.group_at(op, 0) } else { ir.operands(op) })?;
        for value in IMMEDIATES.split(' ').filter_map(own) {
            given.push(self.literal(op, value, value.ty().unwrap_or(result))?);
        }
        if is_among(name, "masked.load masked.gather") && given.len() == 2 {
            given.push(term(result, Form::Poison));
        }
        let mut callee = format!("llvm.{}", name.strip_prefix("va").map_or(name.into(), |rest| format!("va_{rest}")));
        for code in overloads.bytes() {
            let ty = match code {
                b'r' => Some(result),
                b'a' | b'b' => types::member(result, (code - b'a').into()),
                _ => given.get(usize::from(code - b'0')).map(|argument| argument.ty),
            };
            callee += &format!(".{}", ty.and_then(mangled).ok_or_else(|| refusal("this intrinsic on such types"))?);
        }
        let mut arguments = self.arguments(op, &given)?;
        let mut inputs: Vec<_> = given.iter().map(|argument| self.ty(argument.ty)).collect();
        if let Some(bytes @ 1..) = own("alignment").and_then(Attr::as_i64) {
            let at = usize::from(ir.result_count(op) == 0);
            arguments[at].insert_str(inputs[at].len(), &format!(" align {bytes}"));
        }
        for (key, prefix) in MODES.into_iter().filter(|mode| own(mode.0).is_some()) {
            arguments.push(format!("metadata !\"{prefix}.{}\"", case_name(ir, op, key)));
            inputs.push("metadata".into());
        }
        let is_declared = ir.symbol_in(ir.root, callee.as_bytes()).is_some();
        let callee = text::name('@', callee.as_bytes());
        if !is_declared {
            let declaration = format!("\ndeclare {} {callee}{}\n", self.fill(op, "{result}")?, listed(&inputs));
            self.intrinsics.insert(callee.clone(), declaration);
        }
        let mode = if own("fpExceptionBehavior").is_some() { " strictfp" } else { "" };
        let call = self.fill(op, "call{fastmathFlags}{res_attrs} {result}")?;
        Ok(format!("{call} {callee}{}{mode}{}", listed(&arguments), self.attribute(op, "op_bundle_tags")?))
    }
}
