//! What an elementwise op means, number by number. Folding and evaluation share it.

use crease_engine::ir::number::Rounding;
use smallvec::{SmallVec, smallvec};

use super::formula::Formula;
use super::leeway::Leeway;
use crate::arith::{NINF, NNAN};
use crate::prelude::*;

/// Why an op gives no number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Poison,
    /// Undefined behaviour, with a clause for users: "the divisor is zero".
    Undefined(&'static str),
    /// Crease cannot compute it, or the operands are not what the op takes.
    Unsupported,
}

pub type Computed<T> = Result<T, Fault>;

/// One for each operand or result, and two for a complex one.
pub type Numbers = SmallVec<[Scalar; 2]>;

/// What a kernel needs to know of its op, read once for all elements.
#[derive(Clone, Copy)]
pub struct Site {
    /// The element type of the first result.
    pub result: Type,
    /// The element type of the first operand.
    pub operand: Type,
    /// All attributes, for the few kernels that need one which has no field here.
    pub attrs: Attr,
    pub predicate: u64,
    pub rounding: Rounding,
    pub overflow: u64,
    pub is_exact: bool,
    pub fastmath: u64,
}

/// LLVM has the same fast-math flags as arith, but `reassoc` is its last and arith's first.
fn from_llvm_order(flags: u64) -> u64 {
    (flags & 63) << 1 | flags >> 6 & 1
}

impl Site {
    /// For an op without attributes.
    pub fn giving(result: Type) -> Site {
        let result = result.element();
        let rounding = Rounding::NearestEven;
        let operand = result;
        let attrs = Attr::dict(Vec::new());
        Site { result, operand, attrs, predicate: 0, rounding, overflow: 0, is_exact: false, fastmath: 0 }
    }

    pub fn of(ir: &Ir, op: Op) -> Site {
        use Rounding::*;
        // Each kind of op has only some of these attributes.
        let attrs = ir.probe(op);
        let modes = [NearestEven, TowardNegative, TowardPositive, TowardZero, NearestAway];
        Site {
            result: ir.result_type(op).element(),
            operand: ir.operand_type(op, 0).element(),
            attrs: ir.attrs(op),
            predicate: attrs.case("predicate") | attrs.case("pred"),
            rounding: modes[attrs.case("roundingmode").min(4) as usize],
            overflow: attrs.case("overflowFlags"),
            is_exact: attrs.flag("isExact"),
            fastmath: attrs.case("fastmath") | from_llvm_order(attrs.case("fastmathFlags")),
        }
    }

    /// Flags only make results poison, which any number may stand for. So folds leave them out.
    pub fn without_flags(self) -> Site {
        Site { overflow: 0, is_exact: false, fastmath: 0, ..self }
    }

    pub fn width(&self) -> Computed<u32> {
        self.result.width().ok_or(Fault::Unsupported)
    }

    pub fn format(&self) -> Computed<FloatFormat> {
        self.result.float_format().ok_or(Fault::Unsupported)
    }

    pub(super) fn rules_out(&self, number: &Scalar) -> bool {
        let has = |flag: u64| self.fastmath & flag != 0;
        number.as_float().is_some_and(|x| has(NNAN) && x.is_nan() || has(NINF) && x.is_infinite())
    }
}

/// An entry of an op's `interfaces`. A poison operand makes the results poison, unless the variant says otherwise.
pub enum Kernel {
    Int(fn(&Int) -> Int),
    Ints(fn(&Int, &Int) -> Int),
    PartialInts(fn(&Int, &Int, &Site) -> Computed<Int>),
    /// `None` is an overflow. That is undefined behaviour, and so is a divisor that is zero or poison.
    Division(fn(&Int, &Int) -> Option<Int>),
    Float(fn(Float) -> Float),
    Floats(fn(Float, Float) -> Float),
    FromInt(fn(&Int, &Site) -> Computed<Scalar>),
    FromFloat(fn(Float, &Site) -> Computed<Scalar>),
    /// Gives its second or third operand, whatever their type. Poison in the other one does not matter.
    Select,
    General(fn(&[Scalar], &Site) -> Computed<Numbers>),
    /// Computes as the other kernel does, but an equally right run may give another result.
    Loose(Leeway, &'static Kernel),
    /// Computes as the other kernel does. The formula says the same to the prover, and a test holds the two together.
    WithTerms(&'static Kernel, Formula),
}

impl Kernel {
    pub const fn with_terms(&'static self, formula: Formula) -> Kernel {
        Kernel::WithTerms(self, formula)
    }

    pub fn without_terms(&self) -> &Kernel {
        if let Kernel::WithTerms(kernel, _) = self { kernel } else { self }
    }

    pub fn is_division(&self) -> bool {
        matches!(self.without_terms(), Kernel::Division(_))
    }

    pub fn run(&self, operands: &[Scalar], site: &Site) -> Computed<Numbers> {
        let results = self.compute(operands, site)?;
        let is_ruled_out = site.fastmath != 0 && operands.iter().chain(&results).any(|number| site.rules_out(number));
        if is_ruled_out { Err(Fault::Poison) } else { Ok(results) }
    }

    /// The first result, if there is one.
    pub fn value(&self, operands: &[Scalar], site: &Site) -> Option<Scalar> {
        self.run(operands, site).ok()?.into_iter().next()
    }

    fn compute(&self, operands: &[Scalar], site: &Site) -> Computed<Numbers> {
        use Scalar::{Float as F, Int as I};
        let result = match (self, operands) {
            (Kernel::Int(compute), [I(a)]) => I(compute(a)),
            (Kernel::Ints(compute), [I(a), I(b)]) => I(compute(a, b)),
            (Kernel::PartialInts(compute), [I(a), I(b)]) => I(compute(a, b, site)?),
            (Kernel::Division(divide), [I(a), I(b)]) => I(checked_division(*divide, a, b, site)?),
            (Kernel::Float(compute), [F(a)]) => F(compute(*a)),
            (Kernel::Floats(compute), [F(a), F(b)]) => F(compute(*a, *b)),
            (Kernel::FromInt(compute), [I(a)]) => compute(a, site)?,
            (Kernel::FromFloat(compute), [F(a)]) => compute(*a, site)?,
            (Kernel::Select, [I(condition), choices @ ..]) => {
                let (if_true, if_false) = choices.split_at(choices.len() / 2);
                return Ok(if condition.is_zero() { if_false } else { if_true }.into());
            }
            (Kernel::General(compute), _) => return compute(operands, site),
            (Kernel::Loose(_, exact) | Kernel::WithTerms(exact, _), _) => return exact.compute(operands, site),
            _ => return Err(Fault::Unsupported),
        };
        Ok(smallvec![result])
    }
}

fn checked_division(divide: fn(&Int, &Int) -> Option<Int>, a: &Int, b: &Int, site: &Site) -> Computed<Int> {
    if b.is_zero() {
        return Err(Fault::Undefined("the divisor is zero"));
    }
    let quotient = divide(a, b).ok_or(Fault::Undefined("the quotient overflows"))?;
    if site.is_exact && quotient.mul(b) != *a { Err(Fault::Poison) } else { Ok(quotient) }
}

pub fn truth(holds: bool) -> Scalar {
    Scalar::Int(Int::from_bool(holds))
}

/// The operands of a [`Kernel::General`] that takes `N` integers.
pub fn int_operands<const N: usize>(operands: &[Scalar]) -> Computed<[&Int; N]> {
    let ints: SmallVec<[&Int; N]> = operands.iter().filter_map(Scalar::as_int).collect();
    ints.into_inner().map_err(|_| Fault::Unsupported)
}

/// The operands of a [`Kernel::General`] that takes `N` floats.
pub fn float_operands<const N: usize>(operands: &[Scalar]) -> Computed<[Float; N]> {
    let floats: SmallVec<[Float; N]> = operands.iter().filter_map(Scalar::as_float).collect();
    floats.into_inner().map_err(|_| Fault::Unsupported)
}
