//! `!tosa.shape`, `!tosa.mxint8`, and the tensors that TOSA ops take.

use std::ops::RangeBounds;

use crease_base::prelude::*;
use crease_base::quant;

pub static SHAPE_CLASS: TypeClass = TypeClass::new("tosa", "shape", parse_shape, |w, ty| {
    w.text("<").show(shape_length(ty)).text(">");
});

pub static MXINT8_CLASS: TypeClass = TypeClass {
    storage_type: |_| Some(Type::int(8)),
    ..TypeClass::new("tosa", "mxint8", |_| Ok(Type::dialect(&MXINT8_CLASS, &[])), |_, _| {})
};

fn parse_shape(p: &mut AttrParser) -> Fallible<Type> {
    p.expect("<")?;
    let length = p.integer()?;
    p.expect(">")?;
    require!((0..=i32::MAX.into()).contains(&length), "shape-rank", "a shape cannot have {length} entries");
    Ok(shape_type(length as usize))
}

pub fn shape_type(length: usize) -> Type {
    Type::dialect(&SHAPE_CLASS, &[Attr::i64(length as i64)])
}

pub fn is_shape(ty: Type) -> bool {
    ty.params(&SHAPE_CLASS).is_some()
}

/// The `N` of `!tosa.shape<N>`; 0 for other types.
pub fn shape_length(ty: Type) -> usize {
    ty.params(&SHAPE_CLASS).and_then(|params| params.first()?.as_i64()).unwrap_or(0) as usize
}

/// The element type, or the integer that stores it if it is quantized.
pub fn stored_element(ty: Type) -> Type {
    quant::storage_type(ty.element()).unwrap_or(ty.element())
}

/// Of any signedness.
pub fn is_int_of(ty: Type, width: u32) -> bool {
    ty.is_int() && ty.width() == Some(width)
}

/// An integer, index or float, as opposed to a type of a dialect.
pub fn is_builtin_number(ty: Type) -> bool {
    ty.width().is_some()
}

pub fn is_int(ty: Type) -> bool {
    ty.is_signless_int() || ty.is_unsigned_int()
}

fn is_int_or_float(ty: Type) -> bool {
    is_int(ty) || ty.is_float()
}

fn is_i32_or_i64(ty: Type) -> bool {
    ty.is_i(32) || ty.is_i(64)
}

pub fn is_number(ty: Type) -> bool {
    let is_quantized = matches!(quant::storage_type(ty).and_then(Type::width), Some(4 | 8 | 16 | 32));
    is_int_or_float(ty) || is_quantized || ty.params(&MXINT8_CLASS).is_some()
}

pub fn is_block_data(ty: Type) -> bool {
    use FloatFormat::*;
    let is_small_float = matches!(ty.float_format(), Some(F8E4M3FN | F8E5M2 | F4E2M1FN | F6E2M3FN | F6E3M2FN));
    is_small_float || ty.params(&MXINT8_CLASS).is_some()
}

pub fn is_block_scale(ty: Type) -> bool {
    ty.float_format() == Some(FloatFormat::F8E8M0FNU)
}

/// An unranked tensor has any rank.
pub fn is_tensor(ty: Type, ranks: impl RangeBounds<usize>, accepts: fn(Type) -> bool) -> bool {
    let fits = |shape: &[i64]| ranks.contains(&shape.len()) && !shape.contains(&0);
    ty.is_tensor() && accepts(ty.element()) && ty.ranked_shape().is_none_or(fits)
}

fn is_scalar(ty: Type, accepts: fn(Type) -> bool) -> bool {
    ty.is_tensor() && accepts(ty.element()) && ty.ranked_shape().is_none_or(|shape| shape == [1])
}

fn is_list(ty: Type) -> bool {
    ty.is_ranked_tensor() && ty.rank() == 1
}

fn is_like(ty: Type, accepts: fn(Type) -> bool) -> bool {
    accepts(ty) || ty.is_vector() && ty.rank() > 0 && accepts(ty.element()) || is_tensor(ty, .., accepts)
}

macro_rules! constraints {
    ($($name:ident = $description:literal, $accepts:expr;)*) => {
        $(pub static $name: Constraint = Constraint::new($description, $accepts);)*
    };
}

constraints! {
    NUMBERS = "a tensor of numbers with no size 0", |ty| is_tensor(ty, .., is_number);
    NUMBERS_1D = "a rank-1 tensor of numbers with no size 0", |ty| is_tensor(ty, 1..=1, is_number);
    NUMBERS_2D = "a rank-2 tensor of numbers with no size 0", |ty| is_tensor(ty, 2..=2, is_number);
    NUMBERS_3D = "a rank-3 tensor of numbers with no size 0", |ty| is_tensor(ty, 3..=3, is_number);
    NUMBERS_4D = "a rank-4 tensor of numbers with no size 0", |ty| is_tensor(ty, 4..=4, is_number);
    NUMBERS_5D = "a rank-5 tensor of numbers with no size 0", |ty| is_tensor(ty, 5..=5, is_number);
    NUMBERS_WITH_AXIS = "a tensor of numbers, of rank 1 or more and with no size 0", |ty| is_tensor(ty, 1.., is_number);
    BOOLS = "a tensor of i1 with no size 0", |ty| is_tensor(ty, .., |ty| ty.is_i(1));
    FLOATS = "a tensor of floats with no size 0", |ty| is_tensor(ty, .., Type::is_float);
    WIDE_INTS = "a tensor of i32 or i64 with no size 0", |ty| is_tensor(ty, .., is_i32_or_i64);
    INDICES = "a rank-2 tensor of i32 or i64 with no size 0", |ty| {
        is_tensor(ty, 2..=2, if ty.is_ranked() { is_i32_or_i64 } else { is_number })
    };
    ZERO_POINT = "a tensor of shape [1] that holds an integer or a float", |ty| is_scalar(ty, is_int_or_float);
    ONE_NUMBER = "a tensor of shape [1] that holds a number", |ty| {
        is_scalar(ty, if ty.is_ranked() { is_number } else { is_int_or_float })
    };
    ONE_I8 = "tensor<1xi8>", |ty| is_scalar(ty, |ty| ty.is_i(8));
    ONE_I32 = "tensor<1xi32>", |ty| is_scalar(ty, |ty| ty.is_i(32));
    MULTIPLIERS = "a rank-1 tensor of i16 or i32", |ty| is_list(ty) && (ty.element().is_i(16) || ty.element().is_i(32));
    SHIFTS = "a rank-1 tensor of i8", |ty| is_list(ty) && ty.element().is_i(8);
    BLOCK_DATA = "a tensor of a block-scaled format, of rank 1 or more", |ty| is_tensor(ty, 1.., is_block_data);
    BLOCK_DATA_3D = "a rank-3 tensor of a block-scaled format", |ty| is_tensor(ty, 3..=3, is_block_data);
    BLOCK_SCALES = "a tensor of f8E8M0FNU, of rank 1 or more", |ty| is_tensor(ty, 1.., is_block_scale);
    BLOCK_SCALES_3D = "a rank-3 tensor of f8E8M0FNU", |ty| is_tensor(ty, 3..=3, is_block_scale);
    INT_LIKE = "a signless or unsigned integer, or a vector or tensor of them", |ty| is_like(ty, is_int);
    I8_LIKE = "i8, or a vector or tensor of it", |ty| is_like(ty, |ty| ty.is_i(8));
    SHAPE = "a !tosa.shape", is_shape;
    SHAPE_2 = "!tosa.shape<2>", |ty| shape_length(ty) == 2;
    SHAPE_4 = "!tosa.shape<4>", |ty| shape_length(ty) == 4;
}
