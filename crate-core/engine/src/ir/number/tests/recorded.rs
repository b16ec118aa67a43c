//! Compares with what mlir-opt 22 printed, as kept in `recorded.txt`.

use crate::ir::number::{Float, FloatFormat, Int, Rounding, Status};

/// Computes one case: a format, a value's bits, an operation and its argument.
fn compute(case: &str) -> String {
    let [format, bits, operation, argument] = case.split(' ').collect::<Vec<_>>()[..] else {
        panic!("bad case: {case}")
    };
    let named = |name| FloatFormat::from_name(name).unwrap();
    let float = |bits| Float::from_bits(named(format), u128::from_str_radix(bits, 16).unwrap());
    let value = float(bits);
    let mut text = String::new();
    let result = match operation {
        "print" => value,
        "convert" => value.in_format(named(argument)),
        "exact" => match value.convert(named(argument), Rounding::NearestEven) {
            converted if converted.loses_info || converted.status != Status::OK => return "lossy".into(),
            converted => converted.value,
        },
        "sitofp" => {
            let integer = Int::from_le_bytes(64, &u64::from_str_radix(argument, 16).unwrap().to_le_bytes());
            Float::from_int(named(format), &integer, true, Rounding::NearestEven).0
        }
        "negf" => value.neg(),
        "addf" => value.add(float(argument)),
        "subf" => value.sub(float(argument)),
        "mulf" => value.mul(float(argument)),
        "divf" => value.div(float(argument)),
        "remf" => value.fmod(float(argument)).0,
        "minimumf" => value.minimum(float(argument)),
        "maximumf" => value.maximum(float(argument)),
        "minnumf" => value.minnum(float(argument)),
        "maxnumf" => value.maxnum(float(argument)),
        _ => panic!("bad case: {case}"),
    };
    assert_eq!(result.write_literal(&mut text), text.starts_with("0x"));
    text
}

#[test]
fn floats_match_mlir_opt() {
    let cases = include_str!("recorded.txt").lines().map(|line| line.split_once(" = ").unwrap());
    let wrong: Vec<_> = cases
        .map(|(case, expected)| (case, expected, compute(case)))
        .filter(|(_, expected, actual)| expected != actual)
        .map(|(case, expected, actual)| format!("{case} = {expected}, not {actual}"))
        .collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}
