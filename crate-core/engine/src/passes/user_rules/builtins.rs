//! The constraints and rewrites that stand in for native C++.

use super::item::Item;
use super::miss::Reason;
use super::program::Kind;
use crate::define::{Match, Why, ensure};
use crate::ir::number::{Float, Int, Rounding};
use crate::ir::{Attr, Ir, Scalar, Type};
use crate::problem::{Fallible, problem, suggestion};
use crate::rewrite::Limit;

/// A constraint that holds gives `None`, and a rewrite gives its result.
type Outcome = Result<Option<Item>, Reason>;

pub struct Builtin {
    pub name: &'static str,
    /// The kinds that each argument may have.
    pub takes: &'static [&'static [Kind]],
    pub gives: Option<Kind>,
    pub sense: Sense,
    pub run: Run,
}

/// What a built-in does, for the prover, which has constants that it cannot run one on.
#[derive(Clone, Copy, PartialEq)]
pub enum Sense {
    /// It looks only at a type.
    OfType,
    SameType,
    Uses(usize),
    IsConstant,
    Copy,
    Equal,
    Is(i32),
    Less,
    /// It holds for a power of two.
    Log2,
    Add,
    Sub,
    Mul,
    Div,
    Neg,
    Cast,
}

impl Builtin {
    /// Those of a call's arguments that must be constants.
    pub fn constants<'a, T>(&self, args: &'a [T]) -> &'a [T] {
        match self.sense {
            Sense::OfType | Sense::SameType | Sense::Uses(_) => &[],
            Sense::Cast => &args[..1],
            _ => args,
        }
    }
}

const VALUE: &[Kind] = &[Kind::Value, Kind::Op, Kind::ValueRange];
/// A value stands for the constant that it is.
const CONSTANT: &[Kind] = &[Kind::Attr, Kind::Value, Kind::Op];
const TYPED: &[Kind] = &[Kind::Value, Kind::Op, Kind::ValueRange, Kind::Attr, Kind::Type, Kind::TypeRange];

type Run = fn(&Ir, &[&Item]) -> Outcome;

const fn test(name: &'static str, takes: &'static [&[Kind]], sense: Sense, run: Run) -> Builtin {
    Builtin { name, takes, gives: None, sense, run }
}

const fn attr(name: &'static str, takes: &'static [&[Kind]], sense: Sense, run: Run) -> Builtin {
    Builtin { name, takes, gives: Some(Kind::Attr), sense, run }
}

const TWO_CONSTANTS: &[&[Kind]] = &[CONSTANT, CONSTANT];

pub(super) static BUILTINS: &[Builtin] = &[
    test("IsConstant", &[VALUE], Sense::IsConstant, |ir, args| Ok(args[0].attr(ir).map(|_| None)?)),
    test("HasOneUse", &[VALUE], Sense::Uses(1), |ir, args| {
        holds(uses(ir, args[0]) == 1, "the value has not exactly one use")
    }),
    test("IsUnused", &[VALUE], Sense::Uses(0), |ir, args| holds(uses(ir, args[0]) == 0, "the value is used")),
    test("SameType", &[TYPED, TYPED], Sense::SameType, |ir, args| {
        holds(args[0].types(ir) == args[1].types(ir), "the types differ")
    }),
    test("HasStaticShape", &[TYPED], Sense::OfType, |ir, args| {
        holds(args[0].ty(ir)?.has_static_shape(), "there is no static shape")
    }),
    test("IsZero", &[CONSTANT], Sense::Is(0), |ir, args| is_number(args[0].attr(ir)?, 0)),
    test("IsOne", &[CONSTANT], Sense::Is(1), |ir, args| is_number(args[0].attr(ir)?, 1)),
    test("IsPowerOfTwo", &[CONSTANT], Sense::Log2, |ir, args| log2(args[0].attr(ir)?).map(|_| None)),
    test("IsEqual", TWO_CONSTANTS, Sense::Equal, |ir, args| {
        holds(args[0].attr(ir)? == args[1].attr(ir)?, "they differ")
    }),
    test("IsLess", TWO_CONSTANTS, Sense::Less, |ir, args| {
        let is_less = match numbers(ir, args)? {
            (ty, Scalar::Int(a), Scalar::Int(b)) => a.compare(&b, !ty.element().is_unsigned_int()).is_lt(),
            (_, a, b) => {
                a.as_float().zip(b.as_float()).and_then(|(a, b)| a.compare(b)).is_some_and(|order| order.is_lt())
            }
        };
        holds(is_less, "the first is not less than the second")
    }),
    attr("ConstantOf", &[VALUE], Sense::Copy, |ir, args| gives(args[0].attr(ir)?)),
    attr("Add", TWO_CONSTANTS, Sense::Add, |ir, args| compute(ir, args, |a, b, _| Some(a.add(b)), Float::add)),
    attr("Sub", TWO_CONSTANTS, Sense::Sub, |ir, args| compute(ir, args, |a, b, _| Some(a.sub(b)), Float::sub)),
    attr("Mul", TWO_CONSTANTS, Sense::Mul, |ir, args| compute(ir, args, |a, b, _| Some(a.mul(b)), Float::mul)),
    attr("Div", TWO_CONSTANTS, Sense::Div, |ir, args| {
        compute(ir, args, |a, b, ty| if ty.is_unsigned_int() { a.udiv(b) } else { a.sdiv(b) }, Float::div)
    }),
    attr("Neg", &[CONSTANT], Sense::Neg, |ir, args| {
        compute(ir, &[args[0], args[0]], |a, _, _| Some(a.neg()), |a, _| a.neg())
    }),
    attr("Log2", &[CONSTANT], Sense::Log2, |ir, args| log2(args[0].attr(ir)?)),
    attr("CastTo", &[CONSTANT, TYPED], Sense::Cast, cast),
    attr("Zero", &[TYPED], Sense::OfType, |ir, args| gives(number(args[0].ty(ir)?, 0)?)),
    attr("One", &[TYPED], Sense::OfType, |ir, args| gives(number(args[0].ty(ir)?, 1)?)),
    Builtin {
        name: "ElementType",
        takes: &[TYPED],
        gives: Some(Kind::Type),
        sense: Sense::OfType,
        run: |ir, args| Ok(Some(Item::of_type(args[0].ty(ir)?.element()))),
    },
];

pub fn names<'a>() -> impl Iterator<Item = &'a str> {
    BUILTINS.iter().map(|builtin| builtin.name)
}

pub fn named(name: &str) -> Option<&'static Builtin> {
    BUILTINS.iter().find(|builtin| builtin.name == name)
}

/// The built-in that stands in for a name that the rules declare to be native.
pub fn for_native(name: &str) -> Fallible<&'static Builtin> {
    named(name).ok_or_else(|| {
        let mut hint = suggestion(name, &mut names());
        if hint.is_empty() {
            hint = format!("; those are {}", names().collect::<Vec<_>>().join(", "));
        }
        problem!("native", "'{name}' is native C++, which Crease cannot run, and is none of its built-ins{hint}")
    })
}

fn holds(condition: bool, why_not: Why) -> Outcome {
    if condition { Ok(None) } else { Err(why_not.into()) }
}

fn gives(attr: Attr) -> Outcome {
    Ok(Some(Item::Attr(attr)))
}

/// Counts no further than two.
fn uses(ir: &Ir, item: &Item) -> usize {
    item.values(ir).iter().flat_map(|&value| ir.uses(value)).take(2).count()
}

fn number(ty: Type, value: i32) -> Match<Attr> {
    ensure!(!ty.is_memref(), "a memref has no constants");
    Attr::uniform_number(ty, value).ok_or("the type holds neither integers nor floats")
}

fn is_number(attr: Attr, value: i32) -> Outcome {
    holds(attr.ty().is_some_and(|ty| number(ty, value) == Ok(attr)), "it is not that number")
}

fn log2(attr: Attr) -> Outcome {
    const NO_POWER: Why = "it is no power of two";
    let ty = attr.ty().ok_or(NO_POWER)?;
    let power = attr.as_uniform_int().filter(Int::is_power_of_two).ok_or(NO_POWER)?;
    gives(number(ty, power.trailing_zeros() as i32)?)
}

fn cast(ir: &Ir, args: &[&Item]) -> Outcome {
    let (from, value, _) = numbers(ir, &[args[0], args[0]])?;
    let to = args[1].ty(ir)?;
    ensure!(Limit::of_width(to).is_none(), Reason::IntegersTooWide);
    let is_signed = !from.element().is_unsigned_int();
    let cast = match (value, number(to, 0)?.as_uniform()) {
        (Scalar::Int(value), Some(Scalar::Int(like))) => Scalar::Int(value.resize(like.width(), is_signed)),
        (Scalar::Int(value), Some(Scalar::Float(like))) => {
            Scalar::Float(Float::from_int(like.format(), &value, is_signed, Rounding::NearestEven).0)
        }
        (Scalar::Float(value), Some(Scalar::Float(like))) => Scalar::Float(value.in_format(like.format())),
        _ => return Err("the number cannot be cast to that type".into()),
    };
    gives(Attr::uniform(to, cast))
}

/// The common type of two arguments, and the number that each is.
fn numbers(ir: &Ir, args: &[&Item]) -> Result<(Type, Scalar, Scalar), Reason> {
    const NO_NUMBER: Why = "one is neither a number nor a splat";
    let a = args[0].attr(ir)?;
    let b = args[1].attr(ir)?;
    let ty = a.ty().filter(|&ty| b.ty() == Some(ty)).ok_or("the two have not the same type")?;
    ensure!(Limit::of_width(ty).is_none(), Reason::IntegersTooWide);
    Ok((ty, a.as_uniform().ok_or(NO_NUMBER)?, b.as_uniform().ok_or(NO_NUMBER)?))
}

/// Computes with two numbers or splats. `ints` is also given their element type.
fn compute(
    ir: &Ir,
    args: &[&Item],
    ints: fn(&Int, &Int, Type) -> Option<Int>,
    floats: fn(Float, Float) -> Float,
) -> Outcome {
    let (ty, a, b) = numbers(ir, args)?;
    let result = match (a, b) {
        (Scalar::Int(a), Scalar::Int(b)) => ints(&a, &b, ty.element()).map(Scalar::Int),
        (a, b) => a.as_float().zip(b.as_float()).map(|(a, b)| Scalar::Float(floats(a, b))),
    };
    gives(Attr::uniform(ty, result.ok_or("it would divide by zero")?))
}
