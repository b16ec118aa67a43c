//! The regions that named ops imply.

use std::cmp::Ordering;

use crease_base::arith;
use crease_base::prelude::*;
use crease_engine::registry;
use crease_engine::syntax::Tolerated;

use super::enums::{self, CAST_UNSIGNED, ELEMENTWISE_KIND};
use super::fill::FILL;
use super::generic::{INDEX, YIELD};
use super::loops::{Structured, element_of};
use super::transpose::{BROADCAST, TRANSPOSE};

/// What a structured op's region computes. Functions go by their names in `#linalg.elementwise_kind`.
#[derive(Clone, Copy)]
pub enum Body {
    /// The op's syntax spells the region.
    Explicit,
    /// The input.
    Forward,
    /// The input, converted to the output's type.
    Convert,
    /// A function of the inputs.
    Apply(&'static str),
    /// The function in the attribute `kind`.
    ApplyKind,
    /// The function in the attribute `fun`, or else this one, of the inputs converted to the output's type.
    ApplyConverted(&'static str),
    /// The output plus the product of both inputs.
    MultiplyAdd,
    /// The same, once two further inputs, the zero points, are subtracted from the first two.
    QuantizedMultiplyAdd,
    /// A function of the output and the first input. The second input only gives the window its shape.
    Pool(&'static str),
    /// A number between the first two inputs that the third seeds.
    Random,
}

impl Body {
    /// The region that this op implies, with its function looked up.
    pub fn of(draft: &Draft) -> Body {
        match draft.def.interface::<Structured>().map_or(Body::Explicit, |structured| structured.body) {
            Body::ApplyKind => {
                let case = draft.get_attr("kind").and_then(Attr::as_case);
                case.and_then(|case| ELEMENTWISE_KIND.name_of(case)).map_or(Body::Explicit, Body::Apply)
            }
            Body::ApplyConverted(default) => {
                let case = draft.get_attr("fun").and_then(Attr::as_case);
                Body::ApplyConverted(case.and_then(|case| ELEMENTWISE_KIND.name_of(case)).unwrap_or(default))
            }
            body => body,
        }
    }

    pub fn operand_count(self) -> usize {
        match self {
            Body::Explicit | Body::ApplyKind => 0,
            Body::Forward | Body::Convert => 2,
            Body::Apply(function) | Body::ApplyConverted(function) => enums::arity(function) + 1,
            Body::MultiplyAdd | Body::Pool(_) => 3,
            Body::Random => 4,
            Body::QuantizedMultiplyAdd => 5,
        }
    }
}

fn argument_types(ir: &Ir, draft: &Draft) -> Types {
    ir.types(&draft.operands).into_iter().map(element_of).collect()
}

/// While parsing: gives the draft a region, with a block that takes an element of each operand.
pub fn add_block(p: &mut OpParser, draft: &mut Draft) -> Block {
    let region = p.ir.new_region();
    let types = argument_types(&p.ir, draft);
    let block = p.ensure_block(region);
    for arg in p.ir.add_args(block, &types) {
        p.ir.set_argument_location(arg, Some(Attr::unknown_location()));
    }
    draft.regions.push(region);
    block
}

/// While parsing: gives the draft the region that it implies.
pub fn imply(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    let block = add_block(p, draft);
    let types = argument_types(&p.ir, draft);
    let args = p.ir.args(block);
    let converts_fills = p.reads_other_releases;
    let mut emit = |inner: Draft| {
        let op = p.append(block, inner);
        p.ir.set_location(op, Some(Attr::unknown_location()));
        p.ir.result(op)
    };
    let tolerated = Builder { emit: &mut emit, converts_fills, tolerated: None }.body(draft, &args, &types)?;
    tolerated.map_or(Ok(()), |tolerated| p.tolerate(tolerated))
}

/// Inserts a named op with the region that it implies.
pub fn create(rw: &mut Rewriter, draft: Draft) -> Match<Op> {
    let outside = rw.insertion_point();
    let region = rw.new_region();
    let types = argument_types(rw, &draft);
    // MLIR locates the arguments of these two at their operands, and all in the regions of other ops nowhere.
    let is_located = [&TRANSPOSE, &BROADCAST].contains(&draft.def);
    let build = |rw: &mut Rewriter| {
        let block = rw.create_block(region, &types);
        let args = rw.args(block);
        if is_located {
            rw.locate_args_at(&args, &draft.operands);
        }
        let emit = &mut |inner| rw.value(inner);
        Builder { emit, converts_fills: false, tolerated: None }.body(&draft, &args, &types)
    };
    let built = if is_located { build(rw) } else { rw.without_location(build) };
    rw.insert_at(outside);
    ensure!(matches!(built, Ok(None)), "the new op's region cannot be built for these operands");
    Ok(rw.create(Draft { regions: vec![region], ..draft }))
}

/// Replaces an op by a new named one.
pub fn replace_with(rw: &mut Rewriter, op: Op, draft: Draft) -> Match {
    let new = create(rw, draft)?;
    rw.replace(op, &rw.results(new));
    Ok(())
}

/// The op behind each binary function, for complex numbers, floats, `i1` and other integers.
static BINARY_OPS: &[(&str, [&str; 4])] = &[
    ("add", ["complex.add", "arith.addf", "arith.ori", "arith.addi"]),
    ("sub", ["complex.sub", "arith.subf", "", "arith.subi"]),
    ("mul", ["complex.mul", "arith.mulf", "arith.andi", "arith.muli"]),
    ("div", ["complex.div", "arith.divf", "", "arith.divsi"]),
    ("div_unsigned", ["", "", "", "arith.divui"]),
    ("max_signed", ["", "arith.maximumf", "arith.maxsi", "arith.maxsi"]),
    ("min_signed", ["", "arith.minimumf", "arith.minsi", "arith.minsi"]),
    ("max_unsigned", ["", "", "", "arith.maxui"]),
    ("min_unsigned", ["", "", "", "arith.minui"]),
    ("powf", ["", "math.powf", "", ""]),
];

#[derive(Clone, Copy)]
struct Number {
    value: Value,
    ty: Type,
}

struct Builder<'a> {
    emit: &'a mut dyn FnMut(Draft) -> Value,
    /// Until MLIR 21 a fill converts its value. The verifier decides whether this one may.
    converts_fills: bool,
    /// Set once the region is one that only older releases would build.
    tolerated: Option<Tolerated>,
}

impl Builder<'_> {
    fn body(mut self, draft: &Draft, args: &[Value], types: &[Type]) -> Fallible<Option<Tolerated>> {
        let args: Vec<_> = args.iter().zip(types).map(|(&value, &ty)| Number { value, ty }).collect();
        let unsigned = draft.get_any_attr("cast").and_then(Attr::as_case) == Some(CAST_UNSIGNED);
        let result = match (Body::of(draft), &args[..]) {
            (Body::Forward, &[input, out]) if draft.def == &FILL && self.converts_fills => {
                self.convert(input, out.ty, false)?
            }
            (Body::Forward, &[input, ..]) => input,
            (Body::Convert, &[input, out]) => self.convert(input, out.ty, unsigned)?,
            (Body::Apply(function), &[input, _]) => self.unary(function, input)?,
            (Body::Apply(function), &[lhs, rhs, _]) => self.binary(function, lhs, rhs)?,
            (Body::Apply(_), &[test, lhs, rhs, _]) => self.op("arith.select", &[test, lhs, rhs], lhs.ty)?,
            (Body::ApplyConverted(function), &[input, out]) => {
                let input = self.convert(input, out.ty, unsigned)?;
                self.unary(function, input)?
            }
            (Body::ApplyConverted(function), &[lhs, rhs, out]) => {
                let lhs = self.convert(lhs, out.ty, unsigned)?;
                let rhs = self.convert(rhs, out.ty, unsigned)?;
                self.binary(function, lhs, rhs)?
            }
            (Body::MultiplyAdd, &[lhs, rhs, out]) => {
                let lhs = self.convert(lhs, out.ty, unsigned)?;
                let rhs = self.convert(rhs, out.ty, unsigned)?;
                self.multiply_add(lhs, rhs, out)?
            }
            (Body::QuantizedMultiplyAdd, &[lhs, rhs, lhs_zero, rhs_zero, out]) => {
                let lhs = self.centered(lhs, lhs_zero, out.ty)?;
                let rhs = self.centered(rhs, rhs_zero, out.ty)?;
                self.multiply_add(lhs, rhs, out)?
            }
            (Body::Pool(function), &[input, _, out]) => {
                let input = self.convert(input, out.ty, function.ends_with("unsigned"))?;
                self.binary(function, out, input)?
            }
            (Body::Random, &[min, max, seed, out]) => self.random(min, max, seed, out.ty)?,
            _ => return Err(problem!("part-count", "'{}' cannot take {}", draft.name, counted(args.len(), "operand"))),
        };
        (self.emit)(YIELD.draft().operand(result.value));
        Ok(self.tolerated)
    }

    fn insert(&mut self, draft: Draft, ty: Type) -> Number {
        Number { value: (self.emit)(draft.result(ty)), ty }
    }

    fn op(&mut self, name: &str, operands: &[Number], ty: Type) -> Fallible<Number> {
        let def = registry::op(name).ok_or_else(|| problem!("unknown-op", "'{name}' is not an op"))?;
        Ok(self.insert(def.draft().operands(operands.iter().map(|operand| operand.value)), ty))
    }

    fn constant(&mut self, ty: Type, value: Scalar) -> Number {
        self.insert(arith::constant(value.to_attr(ty)), ty)
    }

    fn unary(&mut self, function: &str, x: Number) -> Fallible<Number> {
        let Some(format) = x.ty.float_format() else {
            return Err(problem!("element-type", "'{function}' takes floats, but the input's elements are {}", x.ty));
        };
        match function {
            "reciprocal" => {
                let one = self.constant(x.ty, Scalar::Float(Float::one(format)));
                self.binary("div", one, x)
            }
            "square" => self.binary("mul", x, x),
            "negf" => self.op("arith.negf", &[x], x.ty),
            "abs" => self.op("math.absf", &[x], x.ty),
            _ => self.op(&format!("math.{function}"), &[x], x.ty),
        }
    }

    fn binary(&mut self, function: &str, lhs: Number, rhs: Number) -> Fallible<Number> {
        let kinds: [fn(Type) -> bool; 4] =
            [|ty| ty.complex_part().is_some(), Type::is_float, |ty| ty.is_int() && ty.width() == Some(1), Type::is_int];
        let kind = kinds.iter().position(|is_kind| is_kind(lhs.ty) && is_kind(rhs.ty));
        let ops = BINARY_OPS.iter().find(|row| row.0 == function).map_or([""; 4], |row| row.1);
        let name = kind.map_or("", |kind| ops[kind]);
        if !name.is_empty() {
            return self.op(name, &[lhs, rhs], lhs.ty);
        }
        let problem = problem!("element-type", "'{function}' is not defined for {} and {}", lhs.ty, rhs.ty);
        let (name, releases) = match (function, ops) {
            _ if lhs.ty != rhs.ty => return Err(problem),
            ("max_unsigned", _) if lhs.ty.is_float() => ("arith.maximumf", Releases::UNTIL_21),
            ("min_unsigned", _) if lhs.ty.is_float() => ("arith.minimumf", Releases::UNTIL_21),
            (_, [.., of_integers]) if lhs.ty == Type::index() && !of_integers.is_empty() => {
                (of_integers, Releases::UNTIL_20)
            }
            _ => return Err(problem),
        };
        self.tolerated.get_or_insert(Tolerated { releases, problem });
        self.op(name, &[lhs, rhs], lhs.ty)
    }

    fn multiply_add(&mut self, lhs: Number, rhs: Number, sum: Number) -> Fallible<Number> {
        let product = self.binary("mul", lhs, rhs)?;
        self.binary("add", sum, product)
    }

    fn centered(&mut self, x: Number, zero_point: Number, ty: Type) -> Fallible<Number> {
        let x = self.convert(x, ty, false)?;
        let zero_point = self.convert(zero_point, ty, false)?;
        self.binary("sub", x, zero_point)
    }

    /// A number that no op can convert stays as it is, and the verifier finds the mismatch.
    fn convert(&mut self, x: Number, to: Type, unsigned: bool) -> Fallible<Number> {
        let by_sign = |signed_op, unsigned_op| if unsigned { unsigned_op } else { signed_op };
        let name = match (x.ty.kind(), to.kind(), x.ty.width().cmp(&to.width())) {
            _ if x.ty == to => return Ok(x),
            (TypeKind::Float(_), TypeKind::Int(..), _) => by_sign("arith.fptosi", "arith.fptoui"),
            (TypeKind::Index, TypeKind::Int(..), _) => "arith.index_cast",
            (TypeKind::Int(..), TypeKind::Int(..), Ordering::Less) => by_sign("arith.extsi", "arith.extui"),
            (TypeKind::Int(..), TypeKind::Int(..), Ordering::Greater) => "arith.trunci",
            (TypeKind::Int(..), TypeKind::Float(_), _) => by_sign("arith.sitofp", "arith.uitofp"),
            (TypeKind::Float(_), TypeKind::Float(_), Ordering::Less) => "arith.extf",
            (TypeKind::Float(_), TypeKind::Float(_), Ordering::Greater) => "arith.truncf",
            (_, &TypeKind::Complex(part), _) => return self.convert_to_complex(x, part, unsigned),
            _ => return Ok(x),
        };
        self.op(name, &[x], to)
    }

    fn convert_to_complex(&mut self, x: Number, part: Type, unsigned: bool) -> Fallible<Number> {
        let parts = match (x.ty.kind(), part.float_format()) {
            (&TypeKind::Complex(from), Some(_)) if from.is_float() => {
                let real = self.op("complex.re", &[x], from)?;
                let imaginary = self.op("complex.im", &[x], from)?;
                [self.convert(real, part, false)?, self.convert(imaginary, part, false)?]
            }
            (TypeKind::Int(..) | TypeKind::Float(_), Some(format)) => {
                [self.convert(x, part, unsigned)?, self.constant(part, Scalar::Float(Float::zero(format, false)))]
            }
            _ => return Ok(x),
        };
        self.op("complex.create", &parts, Type::complex(part))
    }

    fn whole_number(&mut self, number: i64, ty: Type) -> Fallible<Number> {
        let wide = self.constant(Type::i64(), Scalar::Int(Int::new(64, number)));
        self.convert(wide, ty, false)
    }

    fn loop_index(&mut self, dim: i64) -> Fallible<Number> {
        let index = self.insert(INDEX.draft().attr("dim", Attr::i64(dim)), Type::index());
        self.convert(index, Type::i32(), false)
    }

    /// One round of a linear congruential generator for each index.
    fn random(&mut self, min: Number, max: Number, seed: Number, ty: Type) -> Fallible<Number> {
        let double = Type::float(FloatFormat::F64);
        let offset = self.whole_number(i32::MAX.into(), double)?;
        let column = self.loop_index(1)?;
        let row = self.loop_index(0)?;
        let mut state = seed;
        for index in [row, column] {
            state = self.binary("add", index, state)?;
            for (function, number) in [("mul", 1_103_515_245), ("add", 12_345)] {
                let number = self.whole_number(number, Type::i32())?;
                state = self.binary(function, state, number)?;
            }
        }
        let state = self.convert(state, double, false)?;
        let positive = self.binary("add", offset, state)?;
        let range = self.binary("sub", max, min)?;
        let unit = self.constant(double, Scalar::Float(Float::from_f64(FloatFormat::F64, 2.3283064e-10)));
        let step = self.binary("mul", range, unit)?;
        let scaled = self.binary("mul", positive, step)?;
        let shifted = self.binary("add", scaled, min)?;
        self.convert(shifted, ty, false)
    }
}
