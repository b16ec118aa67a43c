//! Printing a literal and reading it back gives the same literal.

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::{parse, print};
use crate::ir::number::{Float, FloatFormat};
use crate::ir::{Attr, AttrKind, Dense, Scalar, Signedness, Type, TypeKind};
use crate::syntax::AttrPrintOptions;

/// Empty, single, nested, and long enough for hex.
const SHAPES: [&[i64]; 6] = [&[2, 0], &[], &[5], &[2, 1, 3], &[101], &[8, 16]];

fn seeded() -> TestRng {
    TestRng::deterministic_rng(RngAlgorithm::ChaCha)
}

fn random_bytes(rng: &mut TestRng, count: usize) -> Vec<u8> {
    let mut bytes = vec![0; count];
    rng.fill_bytes(&mut bytes);
    bytes
}

fn random_scalar(rng: &mut TestRng, ty: Type) -> Scalar {
    match ty.float_format() {
        // As in MLIR, decimals are read as f64, so wider values survive only in hex.
        Some(format) if format.width() > 64 => Scalar::Float(Float::from_f64(format, f64::from_bits(rng.next_u64()))),
        _ => Scalar::from_le_bytes(ty, &random_bytes(rng, Dense::element_size(ty))),
    }
}

fn assert_survives(attr: Attr) {
    let text = print(attr, AttrPrintOptions::default());
    assert_eq!(parse(&text), Ok(attr), "{text}");
}

fn number_types() -> impl Iterator<Item = Type> {
    let signs = [Signedness::Signless, Signedness::Signed, Signedness::Unsigned];
    let ints =
        (0..=66).chain([127, 128, 129, 1000]).flat_map(move |width| signs.map(|sign| TypeKind::Int(width, sign)));
    ints.map(Type::new).chain(FloatFormat::all().map(Type::float)).chain([Type::index()])
}

#[test]
fn numbers_survive_in_every_form() {
    let mut rng = seeded();
    for part in number_types() {
        assert_survives(random_scalar(&mut rng, part).to_attr(part));
        let mut elements = vec![(part, 1)];
        if !part.is_index() {
            elements.push((Type::complex(part), 2));
        }
        for (element, parts) in elements {
            let mut literal = |shape: &[i64], stored: i64| {
                let scalars = (0..stored * parts).map(|_| random_scalar(&mut rng, part));
                Attr::dense_scalars(Type::tensor(shape, element), scalars)
            };
            for shape in SHAPES {
                assert_survives(literal(shape, 1));
                assert_survives(literal(shape, shape.iter().product()));
            }
            let indices = Attr::dense_ints(Type::tensor(&[2, 2], Type::i64()), &[0, 1, 2, 3]);
            let ty = Type::tensor(&[3, 4], element);
            let values = literal(&[2], 2);
            assert_survives(Attr::new(AttrKind::Sparse { ty, indices, values }));
        }
    }
}

#[test]
fn arrays_survive() {
    let mut rng = seeded();
    for ty in number_types().filter(|ty| !ty.is_index() && ty.width().is_some_and(|width| width % 8 == 0)) {
        let mut values = Vec::new();
        for _ in 0..5 {
            let scalar = print(random_scalar(&mut rng, ty).to_attr(ty), AttrPrintOptions::default());
            values.push(scalar.replace(&format!(" : {ty}"), ""));
        }
        let text = format!("array<{ty}: {}>", values.join(", "));
        assert_eq!(print(parse(&text).unwrap(), AttrPrintOptions::default()), text);
    }
}

#[test]
fn strings_survive_in_every_form() {
    let mut rng = seeded();
    let element = parse("!x.string").unwrap().as_type().unwrap();
    assert_survives(Attr::string((0..=255).collect::<Vec<u8>>()));
    for shape in SHAPES {
        for stored in [1, shape.iter().product()] {
            let strings = (0..stored as usize).map(|index| random_bytes(&mut rng, index % 7).into()).collect();
            assert_survives(Attr::new(AttrKind::DenseStrings(Type::tensor(shape, element), strings)));
        }
    }
}
