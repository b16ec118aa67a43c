//! Whether one result may stand for another, and how far apart they are.

use super::Datum;
use crate::ir::Scalar;

/// The distance between the two zeros. It is the least that there is.
const BETWEEN_ZEROS: f64 = f64::from_bits(1);

/// Where in what a run does a value stands.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Place {
    /// By the name of an [`Output`](super::Output).
    Output(String),
    /// Among the printed numbers, from 0.
    Printed(usize),
}

/// Decides whether the value at a place of an earlier run may have become that of a later one.
pub type Admits<'a> = &'a mut dyn FnMut(Place, &Datum, &Datum) -> bool;

/// Visits each number of `before`, with its distance from that of `after`, until `visit` gives false. The result is
/// false then, and also if the two differ in more than numbers. Anything may stand for poison.
pub fn each_distance(before: &Datum, after: &Datum, visit: &mut dyn FnMut(&Scalar, f64) -> bool) -> bool {
    let mut each_member = |old: &[Datum], new: &[Datum]| {
        old.iter().enumerate().all(|(index, old)| each_distance(old, new.get(index).unwrap_or(&Datum::Poison), visit))
    };
    match (before, after) {
        (Datum::Poison, _) => true,
        (Datum::Tensor(old), Datum::Tensor(new)) => {
            old.shape == new.shape && each_member(before.elements(), after.elements())
        }
        (Datum::Tensor(_), Datum::Poison) => each_member(before.elements(), &[]),
        (Datum::Aggregate(old), Datum::Aggregate(new)) => old.len() == new.len() && each_member(old, new),
        (Datum::Aggregate(old), Datum::Poison) => each_member(old, &[]),
        (Datum::Number(_) | Datum::Complex(_), Datum::Poison) => {
            before.numbers().iter().all(|old| visit(old, f64::INFINITY))
        }
        (Datum::Number(_), Datum::Number(_)) | (Datum::Complex(_), Datum::Complex(_)) => {
            before.numbers().iter().zip(after.numbers()).all(|(old, new)| visit(old, distance(old, new)))
        }
        _ => before == after,
    }
}

/// 0 for the same number or for two NaNs. It is infinite unless both are finite numbers of one kind.
fn distance(old: &Scalar, new: &Scalar) -> f64 {
    match (old, new) {
        _ if old == new => 0.0,
        (Scalar::Int(old), Scalar::Int(new)) if old.width() == new.width() => magnitude(&Scalar::Int(old.sub(new))),
        (Scalar::Float(old), Scalar::Float(new)) if old.is_nan() && new.is_nan() => 0.0,
        (Scalar::Float(old), Scalar::Float(new)) if old.is_finite() && new.is_finite() => {
            let is_wide = old.format().width() > 64 && old.format() == new.format();
            let difference = if is_wide { old.sub(*new).to_f64() } else { old.to_f64() - new.to_f64() };
            // A printed number may have been widened on the way.
            let is_same = difference == 0.0 && old.is_negative() == new.is_negative() && !is_wide;
            if is_same { 0.0 } else { difference.abs().max(BETWEEN_ZEROS) }
        }
        (Scalar::Float(old), Scalar::Float(new)) if old.to_f64() == new.to_f64() && old.format() != new.format() => 0.0,
        _ => f64::INFINITY,
    }
}

/// The absolute value, roughly. An integer is taken as signed.
pub fn magnitude(number: &Scalar) -> f64 {
    match number {
        Scalar::Float(number) => number.to_f64().abs(),
        Scalar::Int(number) => {
            let number = number.abs();
            let dropped = number.active_bits().saturating_sub(64);
            number.lshr(dropped).to_u64() as f64 * 2f64.powi(dropped as i32)
        }
    }
}
