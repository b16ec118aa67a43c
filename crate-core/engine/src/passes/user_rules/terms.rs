//! The built-in constraints and rewrites as terms, for constants that the prover leaves open.

use super::builtins::{Builtin, Sense};
use crate::ir::number::{Float, Int};
use crate::ir::{Attr, Scalar, Type};
use crate::prove::symbolic::Token;
use crate::prove::{Layout, Signedness, Term, Terms, World};

/// A constant whose elements are terms. A float is its bits.
#[derive(Clone, PartialEq)]
pub struct Number {
    pub ty: Type,
    /// One stands for a splat.
    pub lanes: Vec<Term>,
}

impl Number {
    /// Any constant of a type. `None` if the prover does not look into that type.
    pub fn unknown(t: &Terms, ty: Type) -> Option<Number> {
        let layout @ Layout::Lanes(_) = Layout::of(ty) else { return None };
        let lanes: Vec<_> = layout.widths().into_iter().map(|width| t.variable(width)).collect();
        if lanes.is_empty() { None } else { Some(Number { ty, lanes }) }
    }

    /// `None` if the attribute is neither a number nor a dense literal of numbers.
    pub fn of(t: &Terms, attr: Attr) -> Option<Number> {
        let scalars = match attr.as_uniform() {
            Some(scalar) => vec![scalar],
            None => attr.as_dense()?.stored_scalars().collect(),
        };
        let lane = |scalar| match scalar {
            Scalar::Int(number) => t.constant(number),
            Scalar::Float(number) => t.constant(number.int_bits()),
        };
        let ty = attr.ty().filter(|ty| !scalars.is_empty() && ty.element().width().is_some_and(|width| width > 0))?;
        Some(Number { ty, lanes: scalars.into_iter().map(lane).collect() })
    }

    /// `None` if `value_of` does not know a lane.
    pub fn to_attr(&self, value_of: &dyn Fn(Term) -> Option<Int>) -> Option<Attr> {
        let scalar = |&lane: &Term| {
            let bits = value_of(lane)?;
            Some(match self.ty.element().float_format() {
                Some(format) => Scalar::Float(Float::from_int_bits(format, &bits)),
                None => Scalar::Int(bits),
            })
        };
        let mut scalars: Vec<_> = self.lanes.iter().map(scalar).collect::<Option<_>>()?;
        if self.ty.is_shaped() {
            Some(Attr::dense_scalars(self.ty, scalars))
        } else {
            Some(scalars.pop()?.to_attr(self.ty))
        }
    }

    /// `None` unless all its lanes are known.
    pub fn known(&self, t: &Terms) -> Option<Attr> {
        self.to_attr(&|lane| t.as_constant(lane))
    }

    pub fn lane(&self, index: usize) -> Term {
        self.lanes[index % self.lanes.len()]
    }

    pub fn equals(&self, t: &Terms, other: &Number) -> Term {
        if self.ty != other.ty {
            return t.truth(false);
        }
        let indices = 0..self.lanes.len().max(other.lanes.len());
        t.all(&indices.map(|index| t.equal(self.lane(index), other.lane(index))).collect::<Vec<_>>())
    }

    fn is_splat(&self, t: &Terms) -> Term {
        self.equals(t, &Number { ty: self.ty, lanes: vec![self.lanes[0]] })
    }
}

/// What a call of a built-in comes to.
pub struct Computed {
    /// The condition under which a constraint holds, or a rewrite has a result.
    pub holds: Term,
    /// `None` if it never has one. For a constraint it means nothing.
    pub result: Option<Number>,
}

/// `numbers` are the call's [constants](Builtin::constants), and `last_type` is the type of its last argument.
/// Arithmetic on floats is uninterpreted.
pub fn compute(world: &World, builtin: &Builtin, numbers: &[Number], last_type: Type) -> Computed {
    let t = &world.terms;
    let never = Computed { holds: t.truth(false), result: None };
    let test = |holds| Computed { holds, result: None };
    let (Some(first), Some(last)) = (numbers.first(), numbers.last()) else { return never };
    match builtin.sense {
        Sense::IsConstant | Sense::Copy => return Computed { holds: t.truth(true), result: Some(first.clone()) },
        Sense::Equal => return test(first.equals(t, last)),
        Sense::Is(value) => {
            let wanted = Attr::uniform_number(first.ty, value).and_then(|attr| Number::of(t, attr));
            return wanted.map_or(never, |wanted| test(first.equals(t, &wanted)));
        }
        _ if first.ty != last.ty || last_type.is_memref() => return never,
        _ => {}
    }

    let are_splats = t.and(first.is_splat(t), last.is_splat(t));
    let [a, b] = [first.lanes[0], last.lanes[0]];
    let [from, to] = [first.ty.element(), last_type.element()];
    let Some(width) = to.width().filter(|&width| width > 0) else { return never };
    let signedness = if from.is_unsigned_int() { Signedness::Unsigned } else { Signedness::Signed };
    let name = [Token::Word(builtin.name), Token::Type(from), Token::Type(to)];
    let mut holds = t.truth(true);
    let result = match builtin.sense {
        Sense::Less if to.is_float() => return test(t.and(are_splats, world.uninterpreted(&name, &[a, b], 1))),
        Sense::Less => return test(t.and(are_splats, t.less(signedness, a, b))),
        Sense::Cast if from.is_float() && !to.is_float() => return never,
        Sense::Log2 if to.is_float() => return never,
        _ if to.is_float() => world.uninterpreted(&name, &[a, b], width),
        Sense::Log2 => {
            holds = t.and(t.not(t.is(a, 0)), t.is(t.and(a, t.sub(a, t.int(width, 1))), 0));
            let exponent = |lower, bit| t.select(t.extract(a, bit, 1), t.int(width, bit.into()), lower);
            (1..width).fold(t.int(width, 0), exponent)
        }
        Sense::Add => t.add(a, b),
        Sense::Sub => t.sub(a, b),
        Sense::Mul => t.mul(a, b),
        Sense::Div => {
            holds = t.not(t.is(b, 0));
            t.div(signedness, a, b)
        }
        Sense::Neg => t.neg(a),
        Sense::Cast => t.resize(signedness, a, width),
        _ => return never,
    };
    Computed { holds: t.and(are_splats, holds), result: Some(Number { ty: last_type, lanes: vec![result] }) }
}

#[cfg(test)]
mod tests {
    use super::super::builtins::BUILTINS;
    use super::super::item::Item;
    use super::*;
    use crate::ir::number::FloatFormat;
    use crate::ir::{Ir, Signedness, TypeKind};

    struct Seeded(u64);

    impl Seeded {
        fn next(&mut self) -> u64 {
            self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            self.0.rotate_left(24)
        }

        fn ty(&mut self) -> Type {
            let unsigned = Type::new(TypeKind::Int(8, Signedness::Unsigned));
            let others = [Type::index(), unsigned, Type::float(FloatFormat::F32)];
            let scalars = [&[1, 3, 8, 32, 64].map(Type::int)[..], &others].concat();
            let scalar = scalars[self.next() as usize % scalars.len()];
            if self.next().is_multiple_of(4) { Type::vector(&[2], scalar) } else { scalar }
        }

        fn constant(&mut self, t: &Terms, ty: Type) -> Attr {
            let width = ty.element().width().unwrap();
            let mut lane = || match self.next() % 4 {
                0 => t.int(width, self.next() as i64 % 2),
                1 => t.constant(Int::one_bit(width, self.next() as u32 % width)),
                2 => t.constant(Int::signed_min(width)),
                _ => t.int(width, self.next() as i64),
            };
            let mut lanes = vec![lane(), lane()];
            if !ty.is_shaped() || self.next().is_multiple_of(2) {
                lanes.pop();
            }
            Number { ty, lanes }.known(t).unwrap()
        }
    }

    #[test]
    fn each_built_in_has_terms_that_agree_with_running_it() {
        let ir = Ir::default();
        let mut seeded = Seeded(21);
        for builtin in BUILTINS.iter().filter(|builtin| !builtin.constants(builtin.takes).is_empty()) {
            let mut held = 0;
            for _ in 0..600 {
                let world = World::new(Terms::default());
                let t = &world.terms;
                let ty = seeded.ty();
                let is_mixed = builtin.sense == Sense::Cast || seeded.next().is_multiple_of(8);
                let types = [ty, if is_mixed { seeded.ty() } else { ty }];
                let types = &types[..builtin.takes.len()];
                let attrs: Vec<_> = types.iter().map(|&ty| seeded.constant(t, ty)).collect();
                let numbers: Vec<_> = attrs.iter().map(|&attr| Number::of(t, attr).unwrap()).collect();
                let computed = compute(&world, builtin, builtin.constants(&numbers), types[types.len() - 1]);

                let items: Vec<_> = attrs.iter().map(|&attr| Item::Attr(attr)).collect();
                let outcome = (builtin.run)(&ir, &items.iter().collect::<Vec<_>>());
                let call = format!("{}{}", builtin.name, crate::problem::listed(&attrs));
                if world.has_uninterpreted() {
                    assert!(outcome.is_err() || !t.is_false(computed.holds), "{call}");
                    continue;
                }
                assert_eq!(t.as_constant(computed.holds), Some(Int::from_bool(outcome.is_ok())), "{call}");
                held += usize::from(outcome.is_ok());
                if let Ok(Some(Item::Attr(expected))) = outcome {
                    assert!(computed.result.unwrap().known(t) == Some(expected), "{call}");
                }
            }
            assert!(held > 10, "{} held only {held} times", builtin.name);
        }
    }
}
