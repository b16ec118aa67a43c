//! Lowers a program with mlir-opt, and runs it with mlir-runner.

use std::io::Write;
use std::process::{Command, Stdio};

use super::harness::PRINTER;

/// Affine ops are lowered first too, because `convert-linalg-to-loops` would fold them, defects and all.
const LOWERING: &str = "builtin.module(
    func.func(tosa-optional-decompositions, tosa-to-scf, tosa-to-linalg-named, tosa-to-linalg),
    func.func(tosa-to-tensor, tosa-to-arith{include-apply-rescale}),
    func.func(shape-to-shape-lowering), convert-shape-to-std, convert-shape-constraints, func.func(lower-vector-mask),
    convert-elementwise-to-linalg,
    one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops},
    convert-bufferization-to-memref, lower-affine, convert-linalg-to-loops, scf-forall-to-for,
    func.func(lower-vector-multi-reduction, test-vector-scan-lowering, convert-vector-to-scf{full-unroll}),
    convert-vector-to-scf, expand-strided-metadata, lower-affine, convert-scf-to-cf, arith-expand, convert-complex-to-standard,
    convert-math-to-llvm, convert-math-to-libm, convert-vector-to-llvm, convert-to-llvm, reconcile-unrealized-casts)";
const PATIENCE_IN_SECONDS: &str = "300";

fn setting(name: &str, usual: &str) -> String {
    std::env::var(name).unwrap_or(usual.into())
}

/// The output, or the first line of the error.
fn filter(program: &str, arguments: &[&str], input: &str) -> Result<String, String> {
    let mut command = Command::new("timeout");
    command.args([PATIENCE_IN_SECONDS, program]).args(arguments).env("LLVM_DISABLE_SYMBOLIZATION", "1");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // A program that cannot start does not read, and its error says why.
    child.stdin.take().unwrap().write_all(input.as_bytes()).ok();
    let output = child.wait_with_output().unwrap();
    match output.status.success() {
        true => Ok(String::from_utf8_lossy(&output.stdout).into()),
        false => {
            Err(format!("{program}: {}", String::from_utf8_lossy(&output.stderr).lines().next().unwrap_or("it dies")))
        }
    }
}

pub struct Ran {
    /// What `vector.print` wrote.
    pub printed: String,
    /// The sizes and the elements of each tensor that the program prints after that.
    pub tensors: Vec<[Vec<i64>; 2]>,
}

pub fn run(source: &str) -> Result<Ran, String> {
    let pipeline = format!("--pass-pipeline={}", LOWERING.replace("\n    ", "").replace(", ", ","));
    let lowered = filter(&setting("MLIR_OPT", "mlir-opt-22"), &[&pipeline, "--mlir-disable-threading"], source)?;
    let folder = setting("MLIR_LIB", "/usr/lib/llvm-22/lib");
    let libraries = format!("--shared-libs={folder}/libmlir_runner_utils.so,{folder}/libmlir_c_runner_utils.so");
    let arguments = ["-e", PRINTER, "--entry-point-result=void", &libraries];
    let printed = filter(&setting("MLIR_RUNNER", "mlir-runner-22"), &arguments, &lowered)?;
    let numbers = |text: &str| text.split(['[', ']', ',', ' ', '\n']).filter_map(|word| word.parse().ok()).collect();
    let tensor = |text: &str| {
        let (sizes, rest) = text.split_once("sizes = ")?.1.split_once("strides")?;
        let (sizes, elements): (Vec<i64>, _) = (numbers(sizes), numbers(rest.split_once("data =")?.1));
        // The printer shows a first row even of a tensor that has none.
        let elements = if sizes.contains(&0) { Vec::new() } else { elements };
        Some([sizes, elements])
    };
    let mut parts = printed.split("Unranked Memref");
    Ok(Ran { printed: parts.next().unwrap_or_default().into(), tensors: parts.filter_map(tensor).collect() })
}
