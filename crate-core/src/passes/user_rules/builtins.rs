//! The constraints and rewrites that stand in for native C++.

use super::item::Item;
use super::program::Kind;
use crate::define::{Match, Why, ensure};
use crate::ir::number::{Float, Int};
use crate::ir::{Attr, Ir, Scalar, Type};
use crate::problem::{Fallible, Span, problem, suggestion};
use crate::rewrite::Limit;

type Outcome = Match<Option<Item>>;

pub struct Builtin {
    pub name: &'static str,
    /// The kinds that each argument may have.
    pub takes: &'static [&'static [Kind]],
    pub gives: Option<Kind>,
    pub run: fn(&Ir, &[&Item]) -> Outcome,
}

const VALUE: &[Kind] = &[Kind::Value, Kind::Op, Kind::ValueRange];
/// A value stands for the constant that it is.
const CONSTANT: &[Kind] = &[Kind::Attr, Kind::Value, Kind::Op];
const TYPED: &[Kind] = &[Kind::Value, Kind::Op, Kind::ValueRange, Kind::Attr, Kind::Type, Kind::TypeRange];

const fn test(name: &'static str, takes: &'static [&[Kind]], run: fn(&Ir, &[&Item]) -> Outcome) -> Builtin {
    Builtin { name, takes, gives: None, run }
}

const fn attr(name: &'static str, takes: &'static [&[Kind]], run: fn(&Ir, &[&Item]) -> Outcome) -> Builtin {
    Builtin { name, takes, gives: Some(Kind::Attr), run }
}

static BUILTINS: &[Builtin] = &[
    test("IsConstant", &[VALUE], |ir, args| args[0].attr(ir).map(|_| None)),
    test("HasOneUse", &[VALUE], |ir, args| holds(uses(ir, args[0]) == 1, "the value has not exactly one use")),
    test("IsUnused", &[VALUE], |ir, args| holds(uses(ir, args[0]) == 0, "the value is used")),
    test("SameType", &[TYPED, TYPED], |ir, args| holds(args[0].types(ir) == args[1].types(ir), "the types differ")),
    test("HasStaticShape", &[TYPED], |ir, args| holds(args[0].ty(ir)?.has_static_shape(), "there is no static shape")),
    test("IsZero", &[CONSTANT], |ir, args| is_number(args[0].attr(ir)?, 0)),
    test("IsOne", &[CONSTANT], |ir, args| is_number(args[0].attr(ir)?, 1)),
    test("IsPowerOfTwo", &[CONSTANT], |ir, args| log2(args[0].attr(ir)?).map(|_| None)),
    test("IsEqual", &[CONSTANT, CONSTANT], |ir, args| holds(args[0].attr(ir)? == args[1].attr(ir)?, "they differ")),
    test("IsLess", &[CONSTANT, CONSTANT], |ir, args| {
        let is_less = match numbers(ir, args)? {
            (ty, Scalar::Int(a), Scalar::Int(b)) => a.compare(&b, !ty.element().is_unsigned_int()).is_lt(),
            (_, a, b) => {
                a.as_float().zip(b.as_float()).and_then(|(a, b)| a.compare(b)).is_some_and(|order| order.is_lt())
            }
        };
        holds(is_less, "the first is not less than the second")
    }),
    attr("ConstantOf", &[VALUE], |ir, args| Ok(Some(Item::Attr(args[0].attr(ir)?)))),
    attr("Add", &[CONSTANT, CONSTANT], |ir, args| compute(ir, args, |a, b, _| Some(a.add(b)), Float::add)),
    attr("Sub", &[CONSTANT, CONSTANT], |ir, args| compute(ir, args, |a, b, _| Some(a.sub(b)), Float::sub)),
    attr("Mul", &[CONSTANT, CONSTANT], |ir, args| compute(ir, args, |a, b, _| Some(a.mul(b)), Float::mul)),
    attr("Div", &[CONSTANT, CONSTANT], |ir, args| {
        compute(ir, args, |a, b, is_unsigned| if is_unsigned { a.udiv(b) } else { a.sdiv(b) }, Float::div)
    }),
    attr("Neg", &[CONSTANT], |ir, args| compute(ir, &[args[0], args[0]], |a, _, _| Some(a.neg()), |a, _| a.neg())),
    attr("Log2", &[CONSTANT], |ir, args| log2(args[0].attr(ir)?)),
    attr("Zero", &[TYPED], |ir, args| number(args[0].ty(ir)?, 0).map(|zero| Some(Item::Attr(zero)))),
    attr("One", &[TYPED], |ir, args| number(args[0].ty(ir)?, 1).map(|one| Some(Item::Attr(one)))),
    Builtin {
        name: "ElementType",
        takes: &[TYPED],
        gives: Some(Kind::Type),
        run: |ir, args| Ok(Some(Item::of_type(args[0].ty(ir)?.element()))),
    },
];

pub fn names<'a>() -> impl Iterator<Item = &'a str> {
    BUILTINS.iter().map(|builtin| builtin.name)
}

pub fn named(name: &str) -> Option<&'static Builtin> {
    BUILTINS.iter().find(|builtin| builtin.name == name)
}

/// For a name that the rules declare to be native.
pub fn standing_in_for(name: &str, span: Span) -> Fallible<&'static Builtin> {
    named(name).ok_or_else(|| {
        let hint = Some(suggestion(name, &mut names())).filter(|hint| !hint.is_empty());
        let hint = hint.unwrap_or_else(|| format!("; those are {}", names().collect::<Vec<_>>().join(", ")));
        problem!("native", "'{name}' is native C++, which Crease cannot run, and is none of its built-ins{hint}")
            .at(span)
    })
}

fn holds(condition: bool, why_not: Why) -> Outcome {
    if condition { Ok(None) } else { Err(why_not) }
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
    let (ty, power) =
        attr.ty().zip(attr.as_uniform_int().filter(Int::is_power_of_two)).ok_or("it is no power of two")?;
    number(ty, power.trailing_zeros() as i32).map(|exponent| Some(Item::Attr(exponent)))
}

pub const TOO_WIDE: Why = "the integers are too wide";

fn numbers(ir: &Ir, args: &[&Item]) -> Match<(Type, Scalar, Scalar)> {
    let (a, b) = (args[0].attr(ir)?, args[1].attr(ir)?);
    let ty = a.ty().filter(|_| a.ty() == b.ty()).ok_or("the two have not the same type")?;
    ensure!(Limit::of_width(ty).is_none(), TOO_WIDE);
    a.as_uniform().zip(b.as_uniform()).map(|(a, b)| (ty, a, b)).ok_or("one is neither a number nor a splat")
}

fn compute(
    ir: &Ir,
    args: &[&Item],
    ints: fn(&Int, &Int, bool) -> Option<Int>,
    floats: fn(Float, Float) -> Float,
) -> Outcome {
    let (ty, a, b) = numbers(ir, args)?;
    let result = match (a, b) {
        (Scalar::Int(a), Scalar::Int(b)) => ints(&a, &b, ty.element().is_unsigned_int()).map(Scalar::Int),
        (a, b) => a.as_float().zip(b.as_float()).map(|(a, b)| Scalar::Float(floats(a, b))),
    };
    Ok(Some(Item::Attr(Attr::uniform(ty, result.ok_or("it would divide by zero")?))))
}
