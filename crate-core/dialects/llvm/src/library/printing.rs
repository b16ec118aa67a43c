//! The helpers of MLIR's runtime that `vector.print` is lowered to, and its clocks.

use crease_base::prelude::*;
use crease_engine::eval::{Data, Datum, Evaluated, Machine, fault};

use super::memory::numbers;
use super::stdio::c_string;
use super::{Entry, entry};
use crate::run::single;

pub static ENTRIES: &[Entry] = &[
    entry("printI64", "int", |m, _, arguments| print(m, arguments.first(), Type::i64())),
    entry("printU64", "int", |m, _, arguments| print(m, arguments.first(), Type::index())),
    entry("printF32", "f32", |m, _, arguments| print(m, arguments.first(), Type::float(FloatFormat::F32))),
    entry("printF64", "f64", |m, _, arguments| print(m, arguments.first(), Type::float(FloatFormat::F64))),
    entry("printF16", "i16", |m, _, arguments| print_bits(m, arguments.first(), FloatFormat::F16)),
    entry("printBF16", "i16", |m, _, arguments| print_bits(m, arguments.first(), FloatFormat::BF16)),
    entry("printApFloat", "i32 i64", |m, _, arguments| {
        let [semantics] = numbers(arguments)?;
        let name = usize::try_from(semantics).ok().and_then(|at| SEMANTICS.split(' ').nth(at));
        let format = name.and_then(FloatFormat::from_name).ok_or_else(|| fault("no float has those semantics"))?;
        print_bits(m, arguments.get(1), format)
    }),
    entry("printOpen", "", |m, _, _| print_text(m, "( ")),
    entry("printClose", "", |m, _, _| print_text(m, " )")),
    entry("printComma", "", |m, _, _| print_text(m, ", ")),
    entry("printNewline", "", |m, _, _| print_text(m, "\n")),
    entry("printString", "ptr", |m, _, arguments| {
        let text = c_string(m, arguments.first())?;
        print_text(m, &text)
    }),
    // It writes to standard error, which a run does not keep.
    entry("printFlops", "f64", |_, _, _| Ok(Data::new())),
    // The clocks stand still, so that two runs can be compared.
    entry("rtclock", ": f64", |_, _, _| single(Float::zero(FloatFormat::F64, false))),
    entry("nanoTime", ": i64", |_, _, _| single(Int::zero(64))),
];

/// The formats in the order in which LLVM's `APFloat` numbers them. `-` stands for one that does not fit in 64 bits.
const SEMANTICS: &str = "f16 bf16 f32 f64 - - - f8E5M2 f8E5M2FNUZ f8E4M3 f8E4M3FN f8E4M3FNUZ f8E4M3B11FNUZ f8E3M4 tf32 \
                         f8E8M0FNU f6E3M2FN f6E2M3FN f4E2M1FN";

fn print_text(m: &mut Machine, text: &str) -> Evaluated {
    m.print_text(text).map(|()| Data::new())
}

fn print(m: &mut Machine, number: Option<&Datum>, ty: Type) -> Evaluated {
    m.print_number(number.unwrap_or(&Datum::Poison), ty).map(|()| Data::new())
}

/// Prints the float that has the low bits of an integer.
fn print_bits(m: &mut Machine, bits: Option<&Datum>, format: FloatFormat) -> Evaluated {
    let number = bits.and_then(Datum::as_int).map(|bits| Float::from_int_bits(format, &bits.zext(format.width())));
    print(m, number.map(Datum::from).as_ref(), Type::float(format))
}
