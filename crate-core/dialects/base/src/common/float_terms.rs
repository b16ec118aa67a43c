//! Kernels on floats. The prover computes them on constants, and else knows only that they are functions.

use crease_engine::prove::Signedness::Unsigned;
use crease_engine::prove::symbolic::Token;
use crease_engine::prove::{Encoded, Encoder, Lane, Side, Term, Unmodelled};

use super::bits::bits_of;
use super::encode::Application;
use super::formula::{Lanes, any_poison};
use super::kernel::{Fault, Kernel, Numbers};
use super::leeway::Leeway;
use crate::arith::{self, NINF, NNAN};
use crate::prelude::*;

fn constant(p: &Encoder, bits: Term, ty: Type) -> Option<Scalar> {
    let bits = p.t.as_constant(bits)?;
    Some(match ty.float_format() {
        Some(format) => Scalar::Float(Float::from_int_bits(format, &bits)),
        None => Scalar::Int(bits),
    })
}

impl Application<'_> {
    /// The results for one lane of each operand, where an operand or a result is a float.
    pub(super) fn to_floats(&self, p: &mut Encoder, operands: &[Lane]) -> Encoded<Lanes> {
        let t = p.t;
        let mut bits: Vec<_> = operands.iter().map(|operand| operand.bits).collect();
        let numbers: Option<Numbers> = bits.iter().zip(self.operands).map(|(&it, &ty)| constant(p, it, ty)).collect();
        if let [a, b] = bits[..]
            && self.commutes()
        {
            let [a, b] = [a.min(b), a.max(b)];
            bits = vec![t.min(Unsigned, a, b), t.max(Unsigned, a, b)];
        }
        // Flags and leeway leave a choice. The earlier function may make it as the kernel does, and so may the later
        // where the earlier had all of its choices.
        let name = self.name();
        let flags = self.site.fastmath & !(NNAN | NINF);
        let earlier = p.earlier_flags(&name, &bits, flags);
        let has_them = |earlier: &u64| flags & !earlier == 0;
        let may_choose = p.side == Side::Earlier || !earlier.is_empty() && earlier.iter().all(has_them);
        let is_settled = |results: &Numbers| may_choose || flags == 0 && !self.has_leeway(results);
        let computed = numbers.map(|numbers| self.kernel.run(&numbers, &self.site.without_flags()));
        let mut results = match (computed, self.kernel) {
            (Some(Ok(results)), _) if is_settled(&results) => {
                results.iter().map(|number| Lane::defined(t, t.constant(bits_of(number)))).collect()
            }
            (Some(Err(Fault::Poison)), _) => self.widths().map(|width| Lane::poison(t, width)).collect(),
            (Some(Err(Fault::Undefined(_))), _) => return Err(Unmodelled::new("an op on floats is undefined")),
            (_, Kernel::WithTerms(_, formula)) if may_choose || flags == 0 => formula.apply(p, self.site, operands)?,
            // An op that has lost flags stands for the one that had them.
            _ => self.uninterpreted(p, name, earlier.into_iter().filter(has_them).min().unwrap_or(flags), &bits),
        };
        let mut poison = any_poison(t, operands);
        for (lane, &ty) in operands.iter().zip(self.operands).chain(results.iter().zip(self.results)) {
            poison = t.or(poison, self.is_ruled_out(p, lane.bits, ty));
        }
        results.iter_mut().for_each(|result| result.poison = t.or(result.poison, poison));
        Ok(results)
    }

    fn widths(&self) -> impl Iterator<Item = u32> {
        self.results.iter().filter_map(|ty| ty.width())
    }

    /// The kernel and not the op, so that a lowering keeps the name. Its address only tells it from the others.
    fn name(&self) -> Vec<Token> {
        let numbers = [std::ptr::from_ref(self.kernel).addr() as u64, self.site.predicate, self.site.rounding as u64];
        let types = self.operands.iter().chain(self.results).copied().map(Token::Type);
        numbers.into_iter().map(Token::Number).chain(types).collect()
    }

    fn uninterpreted(&self, p: &Encoder, mut name: Vec<Token>, flags: u64, operands: &[Term]) -> Lanes {
        name.push(Token::Number(flags));
        let mut output = |width| {
            name.push(Token::Word("output"));
            p.world.uninterpreted(&name, operands, width)
        };
        let kernel = if let Kernel::Loose(_, exact) = self.kernel { exact } else { self.kernel };
        let is_total = matches!(kernel, Kernel::Float(_) | Kernel::Floats(_));
        let poison = if is_total { p.t.truth(false) } else { output(1) };
        self.widths().map(|width| Lane { bits: output(width), poison }).collect()
    }

    /// Which NaN or which zero these give may depend on the order, but that is left open anyway.
    fn commutes(&self) -> bool {
        let ops = [&arith::ADDF, &arith::MULF, &arith::MAXIMUMF, &arith::MINIMUMF, &arith::MAXNUMF, &arith::MINNUMF];
        ops.iter().any(|op| op.interface::<Kernel>().is_some_and(|kernel| std::ptr::eq(kernel, self.kernel)))
    }

    /// Whether an op without flags may give other results than these.
    fn has_leeway(&self, results: &[Scalar]) -> bool {
        let any = |test: fn(Float) -> bool| results.iter().filter_map(Scalar::as_float).any(test);
        match self.kernel {
            Kernel::Loose(Leeway::Approximate | Leeway::LooseMultiplyAdd | Leeway::LastUnit, _) => true,
            Kernel::Loose(Leeway::EitherZero, _) if any(Float::is_zero) => true,
            _ => any(Float::is_nan),
        }
    }

    /// Whether `nnan` or `ninf` makes poison of the op for this operand or result.
    fn is_ruled_out(&self, p: &Encoder, bits: Term, ty: Type) -> Term {
        let t = p.t;
        if let Some(number) = constant(p, bits, ty) {
            return t.truth(self.site.rules_out(&number));
        }
        let mut is_ruled_out = t.truth(false);
        for (flag, class) in [(NNAN, "NaN"), (NINF, "infinite")] {
            if ty.is_float() && self.site.fastmath & flag != 0 {
                let is_of_class = p.world.uninterpreted(&[Token::Word(class), Token::Type(ty)], &[bits], 1);
                is_ruled_out = t.or(is_ruled_out, is_of_class);
            }
        }
        is_ruled_out
    }
}
