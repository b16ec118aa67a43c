//! Loops over machine numbers, for the common operations on large constants. The compiler vectorizes them.

use crease_engine::ir::Dense;

use super::elementwise::ElementRule;
use crate::prelude::*;

/// An entry of an op's `interfaces`: a loop that gives the same bits as its kernel.
#[derive(Clone, Copy, Debug)]
pub enum Bulk {
    Add,
    Sub,
    Mul,
    Div,
    And,
    Or,
    Xor,
    /// Signed, or of floats.
    Min,
    Max,
    UnsignedMin,
    UnsignedMax,
}

/// Fills the first buffer from the other two, and tells whether any result is in doubt.
type Loop = fn(&mut [u8], &[u8], &[u8]) -> bool;

/// How many bytes a loop takes at a time. A splat is repeated to that length.
const STRIDE: usize = 4096;

macro_rules! lanes {
    ($number:ty, $compute:expr, $is_in_doubt:expr) => {
        |out, lhs, rhs| {
            let operands = lhs.as_chunks().0.iter().zip(rhs.as_chunks().0);
            out.as_chunks_mut().0.iter_mut().zip(operands).fold(false, |in_doubt, (out, (&a, &b))| {
                let result: $number = $compute(<$number>::from_le_bytes(a), <$number>::from_le_bytes(b));
                *out = result.to_le_bytes();
                in_doubt | $is_in_doubt(result)
            })
        }
    };
}

macro_rules! int_loop {
    ($bulk:expr, $signed:ty, $unsigned:ty) => {
        match $bulk {
            Bulk::Add => lanes!($signed, <$signed>::wrapping_add, |_| false),
            Bulk::Sub => lanes!($signed, <$signed>::wrapping_sub, |_| false),
            Bulk::Mul => lanes!($signed, <$signed>::wrapping_mul, |_| false),
            Bulk::Min => lanes!($signed, Ord::min, |_| false),
            Bulk::Max => lanes!($signed, Ord::max, |_| false),
            Bulk::UnsignedMin => lanes!($unsigned, Ord::min, |_| false),
            Bulk::UnsignedMax => lanes!($unsigned, Ord::max, |_| false),
            _ => return None,
        }
    };
}

/// A NaN is left to the kernel, as hosts disagree on its bits. So is the order of NaNs and of unlike zeros.
macro_rules! float_loop {
    ($bulk:expr, $float:ty) => {{
        fn lesser(a: $float, b: $float) -> $float {
            if a < b || a.to_bits() == b.to_bits() {
                a
            } else if b < a {
                b
            } else {
                <$float>::NAN
            }
        }
        match $bulk {
            Bulk::Add => lanes!($float, |a, b| a + b, <$float>::is_nan),
            Bulk::Sub => lanes!($float, |a, b| a - b, <$float>::is_nan),
            Bulk::Mul => lanes!($float, |a, b| a * b, <$float>::is_nan),
            Bulk::Div => lanes!($float, |a, b| a / b, <$float>::is_nan),
            Bulk::Min => lanes!($float, lesser, <$float>::is_nan),
            Bulk::Max => lanes!($float, |a: $float, b: $float| -lesser(-a, -b), <$float>::is_nan),
            _ => return None,
        }
    }};
}

impl Bulk {
    fn loop_for(self, element: Type) -> Option<Loop> {
        Some(match (element.float_format(), element.width()?, self) {
            (Some(FloatFormat::F32), ..) => float_loop!(self, f32),
            (Some(FloatFormat::F64), ..) => float_loop!(self, f64),
            (Some(_), ..) => return None,
            (_, 1..=64, Bulk::And) => lanes!(u8, |a, b| a & b, |_| false),
            (_, 1..=64, Bulk::Or) => lanes!(u8, |a, b| a | b, |_| false),
            (_, 1..=64, Bulk::Xor) => lanes!(u8, |a, b| a ^ b, |_| false),
            (_, 8, _) => int_loop!(self, i8, u8),
            (_, 16, _) => int_loop!(self, i16, u16),
            (_, 32, _) => int_loop!(self, i32, u32),
            (_, 64, _) => int_loop!(self, i64, u64),
            _ => return None,
        })
    }

    /// `None` unless both operands are dense literals of type `ty`, not both splats, and there is a loop for them.
    pub(super) fn apply(self, ty: Type, operands: &[Attr], kernel: ElementRule) -> Option<Attr> {
        let [lhs, rhs] = operands else { return None };
        let lhs = lhs.as_dense()?;
        let rhs = rhs.as_dense()?;
        let size = Dense::element_size(ty);
        if lhs.ty() != ty || rhs.ty() != ty || (lhs.is_splat() && rhs.is_splat()) {
            return None;
        }
        let run = self.loop_for(ty.element())?;
        let stride = STRIDE / size * size;
        let repeated = |literal: &Dense| literal.is_splat().then(|| literal.bytes().repeat(stride / size));
        let lhs_repeated = repeated(&lhs);
        let rhs_repeated = repeated(&rhs);
        let mut bytes = vec![0; ty.element_count()? as usize * size];
        for (index, out) in bytes.chunks_mut(stride).enumerate() {
            let a = lhs_repeated.as_deref().or(lhs.bytes().get(index * stride..))?;
            let b = rhs_repeated.as_deref().or(rhs.bytes().get(index * stride..))?;
            if run(out, a, b) {
                redo_nans(ty, out, a, b, kernel)?;
            }
        }
        Some(Attr::dense(ty, bytes))
    }
}

fn redo_nans(ty: Type, out: &mut [u8], lhs: &[u8], rhs: &[u8], kernel: ElementRule) -> Option<()> {
    let size = Dense::element_size(ty);
    let read = |bytes: &[u8]| Scalar::from_le_bytes(ty.element(), bytes);
    for (out, (a, b)) in out.chunks_mut(size).zip(lhs.chunks(size).zip(rhs.chunks(size))) {
        if read(out).as_float()?.is_nan() {
            out.copy_from_slice(&kernel(&[read(a), read(b)])?.as_float()?.bits().to_le_bytes()[..size]);
        }
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::{Rng, RngExt};
    use proptest::test_runner::{RngAlgorithm, TestRng};

    use super::*;
    use crate::common::elementwise::map_elements;
    use crate::common::kernel::{Kernel, Site};

    /// Random bits, of which many make zeros, extremes, denormals, infinities and NaNs.
    fn awkward_literal(random: &mut TestRng, ty: Type, count: usize) -> Attr {
        let width = ty.element().width().unwrap();
        let mut element = || {
            let top = [0, 0x8000, 0x7fff, 0xffff, 0x7f80, 0xff80, 0x7ff0, 0xfff0, 0x3f80, random.next_u64() >> 48];
            let low = [0, 1, u64::MAX, random.next_u64()][random.random_range(0..4)] >> 16;
            let bits = top[random.random_range(0..top.len())] << 48 | low;
            Scalar::Int(Int::from_u64(width, if random.random() { bits >> (64 - width) } else { random.next_u64() }))
        };
        Attr::dense_scalars(ty, (0..count).map(|_| element()))
    }

    #[test]
    fn loops_give_the_bits_of_the_kernels() {
        const COUNT: usize = 1100;
        crate::register_for_tests();
        let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[7; 32]);
        let floats = [FloatFormat::F32, FloatFormat::F64].map(Type::float);
        let mut compared = 0;
        for def in crease_engine::registry::all_ops() {
            let (Some(bulk), Some(kernel)) = (def.interface::<Bulk>(), def.interface::<Kernel>()) else { continue };
            let elements = [1, 8, 16, 24, 32, 64].map(Type::int).into_iter().chain(floats);
            for element in
                elements.filter(|&ty| (def.operands[0].constraint.accepts)(ty) && bulk.loop_for(ty).is_some())
            {
                let ty = Type::tensor(&[COUNT as i64], element);
                let site = Site::giving(element);
                for counts in [[COUNT, COUNT], [1, COUNT], [COUNT, 1]] {
                    let operands = counts.map(|count| awkward_literal(&mut random, ty, count));
                    let mut rule = |numbers: &[Scalar]| kernel.value(numbers, &site);
                    let expected = map_elements(ty, &operands, &mut rule).unwrap();
                    assert!(bulk.apply(ty, &operands, &mut rule) == Some(expected), "{} on {ty}", def.name);
                    compared += 1;
                }
            }
        }
        assert!(compared > 150, "only {compared} were compared");
    }
}
