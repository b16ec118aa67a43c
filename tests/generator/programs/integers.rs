//! Programs that the prover can see through: integers, and small static vectors and tensors of them.

use super::builder::{Builder, Value};
use super::types::{Dim, Kind, Ty, list};
use super::{affine, control, scalars, tensors, vectors};

/// The narrow ones come most often, as the solver is quick on them.
const ELEMENTS: &[&str] =
    &["i1", "i1", "i2", "i4", "i4", "i7", "i8", "i8", "i8", "i16", "i32", "i64", "index", "index"];

const ARITHMETIC: &[&str] = &[
    "arith.`addi|subi` $T, $T `||overflow<nsw>|overflow<nuw>|overflow<nsw, nuw>` : @T",
    "arith.`addi|subi` $T, $T `|overflow<nsw>|overflow<nuw>` : @T",
    "arith.`addi|subi|muli|shli` $T, $T `||overflow<nsw>|overflow<nuw>|overflow<nsw, nuw>` : @T",
    "arith.`divsi|divui|shrsi|shrui` $T, $T `||exact` : @T",
    "arith.`ceildivsi|ceildivui|floordivsi|remsi|remui` $T, $T : @T",
    "arith.`andi|ori|xori` $T, $T : @T",
    "arith.`maxsi|maxui|minsi|minui` $T, $T : @T",
    "arith.select $b, $T, $T : @T",
    "arith.select $B, $T, $T : @B, @T",
    "math.`absi|ctlz|cttz|ctpop` $T : @T",
];
const CASTS: &[&str] = &[
    "arith.`extsi|extui` $N : @N to @T",
    "arith.trunci $W `||overflow<nsw>|overflow<nuw>|overflow<nsw, nuw>` : @W to @T",
    "arith.`index_cast|index_castui` $X : @X to @T",
];
const LLVM: &[&str] = &[
    "llvm.`add|sub|mul|shl` $T, $T `||overflow<nsw>|overflow<nuw>` : @T",
    "llvm.`udiv|sdiv|lshr|ashr` `||exact` $T, $T : @T",
    "llvm.`and|or|or disjoint|xor|urem|srem` $T, $T : @T",
    "llvm.select $b, $T, $T : i1, @T",
    "llvm.`zext|sext|zext nneg` $N : @N to @T",
    "llvm.trunc $W `|overflow<nsw>|overflow<nuw>` : @W to @T",
    "llvm.`freeze $T : @T|bitcast $T : @T to @T`",
];
const COMPARISONS: &[&str] = &[
    "arith.cmpi `eq|ne|slt|sle|sgt|sge|ult|ule|ugt|uge`, $I, $I : @I",
    "arith.cmpi `eq|ne|slt|sle|sgt|sge|ult|ule|ugt|uge`, $X, $X : @X",
    "arith.cmpi `eq|ne|slt|sle|sgt|sge|ult|ule|ugt|uge`, $B, $B : @B",
];
const SCALAR_COMPARISONS: &[&str] = &[
    "index.cmp `eq|ne|slt|sle|sgt|sge|ult|ule|ugt|uge`($i, $i)",
    "llvm.icmp \"`eq|ne|slt|sle|sgt|sge|ult|ule|ugt|uge`\" $I, $I : @I",
];

pub fn any_type(b: &mut Builder) -> Ty {
    let scalar = Ty::scalar(b.random.favourite(ELEMENTS));
    match b.random.below(12) {
        0 => Ty::shaped(Kind::Vector, scalar.element, &mut b.random),
        1 => Ty { kind: Kind::Tensor, dims: vec![Dim::fixed(b.random.between(1, 3))], ..scalar },
        _ => scalar,
    }
}

pub fn program(b: &mut Builder) {
    b.has_only_integers = true;
    let themes: &[fn(&mut Builder)] = &[
        scalars::program,
        scalars::program,
        scalars::program,
        scalars::program,
        control::program,
        control::program,
        control::branches,
        affine::program,
        affine::program,
        vectors::program,
        vectors::program,
        tensors::program,
    ];
    b.random.pick(themes)(b);
}

pub fn value(b: &mut Builder, ty: &Ty) -> Value {
    let is_scalar = ty.kind == Kind::Scalar;
    let templates = match ty.element {
        "i1" if is_scalar && b.random.one_in(6) => SCALAR_COMPARISONS,
        "i1" if b.random.one_in(2) => COMPARISONS,
        "index" if b.random.one_in(4) => &["arith.`index_cast|index_castui` $I : @I to @T"],
        "index" if is_scalar && b.random.one_in(2) => scalars::INDEX,
        "index" => ARITHMETIC,
        _ if is_scalar && b.random.favourite(&[true, false, false, false, false, false]) => LLVM,
        "i2" | "i4" | "i8" if b.random.one_in(20) => &["math.ipowi $T, $T : @T"],
        _ if b.random.one_in(4) => CASTS,
        _ if b.random.one_in(12) => return scalars::extended(b, ty),
        _ => ARITHMETIC,
    };
    let template = b.random.favourite(templates);
    b.op(template, ty)
}

/// Arithmetic among what the prover does not model: memory, events and loops without constant bounds.
pub fn kernel(b: &mut Builder) {
    let ty = Ty::scalar(b.random.pick(&["i4", "i8", "i32"]));
    let buffer = b.argument(&Ty { kind: Kind::Memref, dims: vec![Dim::fixed(4)], ..ty.clone() });
    statements(b, &ty, &buffer, 2);
    let result = b.value(&ty);
    b.keep(result);
}

fn statements(b: &mut Builder, ty: &Ty, buffer: &Value, depth: usize) {
    for _ in 0..2 + b.random.below(3) {
        b.budget = 1 + b.random.below(3);
        let cell = format!("{buffer}[`0|1`] : {}", buffer.ty);
        let nested =
            |b: &mut Builder, arguments: &[Value]| b.block(arguments, |b| statements(b, ty, buffer, depth - 1));
        match b.random.below(if depth == 0 { 6 } else { 11 }) {
            0 | 1 => _ = b.op(&format!("affine.load {cell}"), ty),
            2 | 3 => b.statement(&format!("affine.store $T, {cell}"), ty),
            4 => b.statement("`vector.print $T : @T|cf.assert $b, \"holds\"`", ty),
            5 => _ = b.computed(ty),
            6 | 7 => {
                let condition = b.value(&Ty::scalar("i1"));
                let [then, otherwise] = [(); 2].map(|()| nested(b, std::slice::from_ref(&condition)));
                b.line(&format!("scf.if {condition} {{\n{then}}} else {{\n{otherwise}}}"));
            }
            8 => carrying_loop(b, ty),
            _ => {
                let bound = b.argument(&Ty::scalar("index"));
                let counter = b.name(&bound.ty);
                let body = nested(b, std::slice::from_ref(&counter));
                b.line(&format!(
                    "affine.for {counter} = 0 to min affine_map<()[s0] -> (s0, 3)>()[{bound}] {{\n{body}}}"
                ));
            }
        }
    }
}

fn carrying_loop(b: &mut Builder, ty: &Ty) {
    let types = vec![ty.clone(); 1 + b.random.below(3)];
    let (arguments, initial) = control::carried(b, &types);
    let index = Ty::scalar("index");
    let [zero, one, most] = [0, 1, 3].map(|number| b.op(&format!("arith.constant {number} : index"), &index));
    let wanted = b.argument(&index);
    let bound = b.op(&format!("arith.minui {wanted}, {most} : index"), &index);
    let counter = b.name(&bound.ty);
    let body = b.yielding(&arguments, "scf.yield", &types);
    let header = format!("scf.for {counter} = {zero} to {bound} step {one} iter_args({initial}) -> ({})", list(&types));
    b.results(&format!("{header} {{\n{body}}}"), &types);
}

/// Whether a text has none of the types that the prover does not look into.
pub fn is_about_integers(text: &str) -> bool {
    let others = ["f4E", "f6E", "f8E", "f16", "f32", "f64", "f80", "f128", "?", "*x", "<[", "!shape", "!quant"];
    let has_other_type = |line: &str| others.iter().any(|other| line.replace("dense<[", "").contains(other));
    // Memory is let in for the sake of the rules of control flow, which need effects to keep.
    let has_fitting_memory = !text.contains("memref") || text.contains("cf.") || text.contains("affine.for");
    text.contains("func") && has_fitting_memory && !text.lines().any(has_other_type)
}
