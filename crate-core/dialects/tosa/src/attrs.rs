//! The attributes that TOSA ops declare.

use crease_base::prelude::*;

pub const PROPAGATE: u64 = 1;
pub const IGNORE: u64 = 2;
pub const BILINEAR: u64 = 2;
pub const SINGLE_ROUND: u64 = 1;
pub const INEXACT_ROUND: u64 = 2;
pub const DOUBLE_ROUND: u64 = 3;

pub const fn cases(
    mnemonic: &'static str,
    description: &'static str,
    cases: &'static [(&'static str, u64)],
) -> EnumDef {
    EnumDef { description, cases, separator: None, storage: EnumStorage::Angled { dialect: "tosa", mnemonic } }
}

pub static NAN_MODES: EnumDef =
    cases("nan_mode", "PROPAGATE or IGNORE", &[("PROPAGATE", PROPAGATE), ("IGNORE", IGNORE)]);
pub static RESIZE_MODES: EnumDef =
    cases("resize_mode", "NEAREST_NEIGHBOR or BILINEAR", &[("NEAREST_NEIGHBOR", 1), ("BILINEAR", BILINEAR)]);
pub static ROUNDING_MODES: EnumDef = cases(
    "rounding_mode",
    "SINGLE_ROUND, INEXACT_ROUND or DOUBLE_ROUND",
    &[("SINGLE_ROUND", SINGLE_ROUND), ("INEXACT_ROUND", INEXACT_ROUND), ("DOUBLE_ROUND", DOUBLE_ROUND)],
);
/// The number of a case is its size.
pub static BLOCK_SIZES: EnumDef = cases("block_size", "BLOCK_SIZE_32", &[("BLOCK_SIZE_32", 32)]);

static NAN_MODE_ATTR: AttrRule = AttrRule::of_enum(&NAN_MODES);
static ROUNDING_MODE_ATTR: AttrRule = AttrRule::of_enum(&ROUNDING_MODES);
static BLOCK_SIZE_ATTR: AttrRule = AttrRule::of_enum(&BLOCK_SIZES);
static ACCUMULATOR_ATTR: AttrRule = AttrRule::new("one of the types i32, i48, f16 and f32", |attr| {
    let is_float = |ty: Type| matches!(ty.float_format(), Some(FloatFormat::F16 | FloatFormat::F32));
    attr.as_type().is_some_and(|ty| ty.is_i(32) || ty.is_i(48) || is_float(ty))
});

pub static RESIZE_MODE_ATTR: AttrRule = AttrRule::of_enum(&RESIZE_MODES);
pub static NUMBER_ATTR: AttrRule = AttrRule::new("an integer or a float", |attr| attr.as_scalar().is_some());
pub static INDICES_ATTR: AttrRule = AttrRule::new("a dense literal of index elements", |attr| {
    attr.as_dense().is_some_and(|dense| dense.ty().element().is_index())
});
pub static TWO_SIZES: AttrRule = I64_LIST_ATTR.narrowed("an array<i64> of 2 numbers", |attr| length(attr) == 2);
pub static THREE_SIZES: AttrRule = I64_LIST_ATTR.narrowed("an array<i64> of 3 numbers", |attr| length(attr) == 3);
pub static FOUR_SIZES: AttrRule = I64_LIST_ATTR.narrowed("an array<i64> of 4 numbers", |attr| length(attr) == 4);
pub static SIX_SIZES: AttrRule = I64_LIST_ATTR.narrowed("an array<i64> of 6 numbers", |attr| length(attr) == 6);

pub const AXIS: AttrDef = attr("axis", &I32_ATTR);
pub const NAN_MODE: AttrDef = attr("nan_mode", &NAN_MODE_ATTR).default_case(PROPAGATE);
pub const ROUNDING_MODE: AttrDef = attr("rounding_mode", &ROUNDING_MODE_ATTR);
pub const BLOCK_SIZE: AttrDef = attr("block_size", &BLOCK_SIZE_ATTR);
pub const ACC_TYPE: AttrDef = attr("acc_type", &ACCUMULATOR_ATTR);
pub const LOCAL_BOUND: AttrDef = attr("local_bound", &BOOL_ATTR).default(|| Attr::bool(false)).assumed();

fn length(attr: Attr) -> usize {
    attr.as_ints().map_or(0, <[i64]>::len)
}

/// `#tosa.mnemonic<name = 1, …>`, with the names in any order. No op of MLIR 22 declares one.
macro_rules! zero_point_classes {
    ($($class:ident = $mnemonic:literal, $names:expr;)*) => {$(
        pub static $class: AttrClass = AttrClass::new(
            "tosa",
            $mnemonic,
            |r| Ok(Attr::dialect(&$class, &parse_fields(r, $names)?)),
            |w, attr| print_fields(w, $names, attr.params(&$class).unwrap_or_default()),
        );
    )*};
}

zero_point_classes! {
    UNARY_QUANT = "unary_quant", &["input_zp", "output_zp"];
    CONV_QUANT = "conv_quant", &["input_zp", "weight_zp"];
    MATMUL_QUANT = "matmul_quant", &["a_zp", "b_zp"];
    PAD_QUANT = "pad_quant", &["input_zp"];
}

fn parse_fields(p: &mut AttrParser, names: &[&'static str]) -> Fallible<Vec<Attr>> {
    let mut values = vec![None; names.len()];
    for before in ["<"].into_iter().chain(std::iter::repeat(",")).take(names.len()) {
        p.expect(before)?;
        let field = (0..names.len()).find(|&field| values[field].is_none() && p.eat(names[field]));
        let field = field.ok_or_else(|| p.unexpected(&format!("each of {} once", listed(names))))?;
        p.expect("=")?;
        values[field] = Some(Attr::i64(p.integer()?));
    }
    p.expect(">")?;
    Ok(values.into_iter().flatten().collect())
}

fn print_fields(p: &mut AttrPrinter, names: &[&str], values: &[Attr]) {
    let fields = names.iter().zip(values);
    p.text("<").separated(fields, |p, (name, &value)| _ = p.text(name).text(" = ").attr_without_type(value)).text(">");
}
