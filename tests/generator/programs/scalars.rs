//! arith, math, complex and index, on numbers and on vectors and tensors of them.

use super::builder::{Builder, Value};
use super::integers;
use super::types::{self, COMPLEXES, FLOATS, INTS, Kind, Ty};

const INTEGER: &[&str] = &[
    "arith.`addi|subi` $T, $T `|||overflow<nsw>|overflow<nuw>` : @T",
    "arith.`addi|subi|muli` $T, $T : @T",
    "arith.`muli|shli` $T, $T `||overflow<nsw>|overflow<nuw>` : @T",
    "arith.`divsi|divui|ceildivsi|ceildivui|floordivsi|remsi|remui` $T, $T : @T",
    "arith.`andi|ori|xori` $T, $T : @T",
    "arith.`shrsi|shrui` $T, $T : @T",
    "arith.`maxsi|maxui|minsi|minui` $T, $T : @T",
    "arith.select $b, $T, $T : @T",
    "arith.select $B, $T, $T : @B, @T",
    "math.`absi|ctlz|cttz|ctpop` $T : @T",
    "math.ipowi $T, $T : @T",
];
const SIZED: &[&str] = &[
    "arith.`extsi|extui` $N : @N to @T",
    "arith.trunci $W `||overflow<nsw>|overflow<nuw>` : @W to @T",
    "arith.`index_cast|index_castui` $X : @X to @T",
    "arith.`fptosi|fptoui` $F : @F to @T",
];
const BOOLEAN: &[&str] = &[
    "arith.cmpi `eq|ne|slt|sle|sgt|sge|ult|ule|ugt|uge`, $I, $I : @I",
    "arith.cmpi `eq|ne|slt|sge|ult|uge`, $X, $X : @X",
    "arith.cmpf `false|oeq|ogt|oge|olt|ole|one|ord|ueq|ugt|uge|ult|ule|une|uno|true`, $F, $F : @F",
    "math.`isnan|isinf|isfinite|isnormal` $F : @F",
    "arith.trunci $W : @W to @T",
];
pub const INDEX: &[&str] = &[
    "index.`add|sub|mul` $i, $i",
    "index.`divs|divu|ceildivs|ceildivu|floordivs|rems|remu` $i, $i",
    "index.`maxs|maxu|mins|minu|and|or|xor|shl|shrs|shru` $i, $i",
    "index.`casts|castu` $I : @I to index",
];
const FLOAT: &[&str] = &[
    "arith.`addf|subf` $T, $T `|||fastmath<fast>|fastmath<nsz>` : @T",
    "arith.`mulf|divf|remf` $T, $T `|||fastmath<nnan,nsz>` : @T",
    "arith.`maximumf|minimumf|maxnumf|minnumf` $T, $T : @T",
    "arith.negf $T : @T",
    "arith.extf $N `|fastmath<contract>` : @N to @T",
    "arith.truncf $W `|||toward_zero|upward|fastmath<contract>` : @W to @T",
    "arith.`sitofp|uitofp` $I : @I to @T",
    "arith.select $B, $T, $T : @B, @T",
    "math.`absf|ceil|floor|round|roundeven|trunc|sqrt|rsqrt|cbrt` $T : @T",
    "math.`exp|exp2|expm1|log|log2|log10|log1p|erf|erfc` $T : @T",
    "math.`sin|cos|tan|asin|acos|atan|sinh|cosh|tanh|asinh|acosh|atanh` $T : @T",
    "math.`copysign|powf|atan2` $T, $T : @T",
    "math.fma $T, $T, $T : @T",
    "math.fpowi $T, $I : @T, @I",
];
const COMPLEX: &[&str] = &[
    "complex.`add|sub` $T, $T : @T",
    "complex.`mul|div` $T, $T : @T",
    "complex.`neg|conj` $T : @T",
    "complex.`exp|log` $T : @T",
    "complex.create $P, $P : @T",
];

pub fn any_type(b: &mut Builder) -> Ty {
    if b.has_only_integers {
        return integers::any_type(b);
    }
    let pool = b.random.favourite(&[INTS, INTS, INTS, &["i1"], &["index"], FLOATS, FLOATS, COMPLEXES]);
    let element = b.random.favourite(pool);
    match b.random.below(10) {
        _ if pool == COMPLEXES => Ty::scalar(element),
        0 => Ty::shaped(Kind::Vector, element, &mut b.random),
        1 | 2 => Ty::shaped(Kind::Tensor, element, &mut b.random).recast(&mut b.random),
        _ => Ty::scalar(element),
    }
}

pub fn program(b: &mut Builder) {
    let ty = any_type(b);
    let result = value(b, &ty);
    b.keep(result);
}

pub fn value(b: &mut Builder, ty: &Ty) -> Value {
    if b.has_only_integers {
        return integers::value(b, ty);
    }
    let (is_scalar, converts) = (ty.kind == Kind::Scalar, ty.is_ranked && b.random.one_in(3));
    let twin = [("i16", "f16"), ("i32", "f32"), ("i64", "f64"), ("i16", "bf16"), ("i8", "f8E5M2")]
        .into_iter()
        .find_map(|(int, float)| (ty.element == int).then_some(float).or((ty.element == float).then_some(int)));
    if let Some(twin) = twin.filter(|_| converts && b.random.one_in(5)) {
        return b.op_with("arith.bitcast $U : @U to @T", ty, &[&ty.of(twin)]);
    }
    let templates = match ty.element {
        element if COMPLEXES.contains(&element) && !is_scalar => return b.argument(ty),
        element if COMPLEXES.contains(&element) => COMPLEX,
        "f32" | "f64" if is_scalar && b.random.one_in(10) => &["complex.`re|im|abs` $C : @C"],
        element if types::is_float(element) => FLOAT,
        "i1" if is_scalar && b.random.one_in(8) => &["index.cmp `eq|ne|slt|sle|sgt|sge|ult|ule|ugt|uge`($i, $i)"],
        "i1" if b.random.one_in(2) => BOOLEAN,
        "index" if converts => &["arith.`index_cast|index_castui` $I : @I to @T"],
        "index" if is_scalar && b.random.one_in(2) => INDEX,
        _ if converts => SIZED,
        _ if b.random.one_in(12) => return extended(b, ty),
        _ => INTEGER,
    };
    let template = b.random.favourite(templates);
    b.op(template, ty)
}

pub fn extended(b: &mut Builder, ty: &Ty) -> Value {
    let (template, second) = match b.random.below(3) {
        0 => ("arith.addui_extended $T, $T : @T, @B", ty.of("i1")),
        _ => ("arith.`mulsi_extended|mului_extended` $T, $T : @T", ty.clone()),
    };
    let op = b.expand(template, ty, &[]);
    let mut results = b.results(&op, &[ty.clone(), second]);
    results.retain(|result| result.ty == *ty);
    b.random.pick(&results)
}
