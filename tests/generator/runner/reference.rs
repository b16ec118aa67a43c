//! Lowers a program with mlir-opt, and runs it with mlir-runner.

use std::io::Write;
use std::process::{Command, Stdio};

use super::harness::PRINTER;

/// Affine ops are lowered first too, because `convert-linalg-to-loops` would fold them, defects and all.
const PREPARATION: &str = "
    func.func(tosa-optional-decompositions, tosa-to-scf, tosa-to-linalg-named, tosa-to-linalg),
    func.func(tosa-to-tensor, tosa-to-arith{include-apply-rescale}),
    func.func(shape-to-shape-lowering), convert-shape-to-std, convert-shape-constraints, func.func(lower-vector-mask),
    convert-elementwise-to-linalg,
    one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops},
    convert-bufferization-to-memref, lower-affine, convert-linalg-to-loops, scf-forall-to-for,
    func.func(lower-vector-multi-reduction, test-vector-scan-lowering, convert-vector-to-scf{full-unroll}),
    convert-vector-to-scf, expand-strided-metadata, lower-affine, convert-scf-to-cf, arith-expand, convert-complex-to-standard,
    convert-math-to-llvm, convert-math-to-libm, convert-vector-to-llvm";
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

/// The sizes and the elements of a tensor. Only Crease prints poison, which is `None`.
pub struct Printed {
    pub sizes: Vec<i64>,
    pub elements: Vec<Option<i64>>,
}

pub struct Ran {
    /// What `vector.print` wrote.
    pub printed: String,
    /// Those that the program prints after that.
    pub tensors: Vec<Printed>,
}

impl Ran {
    pub fn read(output: &str) -> Ran {
        let numbers = |text: &str| -> Vec<Option<i64>> {
            let words = text.split(['[', ']', ',', ' ', '\n']).filter(|word| !word.is_empty());
            words.map(|word| word.parse().ok()).collect()
        };
        let tensor = |text: &str| {
            let (sizes, rest) = text.split_once("sizes = ")?.1.split_once("strides")?;
            let sizes: Vec<_> = numbers(sizes).into_iter().flatten().collect();
            // The printer shows a first row even of a tensor that has none.
            let elements = if sizes.contains(&0) { Vec::new() } else { numbers(rest.split_once("data =")?.1) };
            Some(Printed { sizes, elements })
        };
        let mut parts = output.split("Unranked Memref");
        Ran { printed: parts.next().unwrap_or_default().into(), tensors: parts.filter_map(tensor).collect() }
    }
}

fn apply(passes: &str, source: &str) -> Result<String, String> {
    let pipeline = format!("--pass-pipeline=builtin.module({})", passes.replace("\n    ", "").replace(", ", ","));
    filter(&setting("MLIR_OPT", "mlir-opt-22"), &[&pipeline, "--mlir-disable-threading"], source)
}

pub struct Lowered {
    /// With casts between memrefs and descriptors, and between other types and LLVM's.
    pub half: String,
    /// In the llvm dialect alone.
    pub whole: String,
}

pub fn lower(source: &str) -> Result<Lowered, String> {
    let prepared = apply(PREPARATION, source)?;
    Ok(Lowered {
        half: apply("finalize-memref-to-llvm", &prepared)?,
        whole: apply("convert-to-llvm, reconcile-unrealized-casts", &prepared)?,
    })
}

pub fn run(lowered: &Lowered) -> Result<Ran, String> {
    let folder = setting("MLIR_LIB", "/usr/lib/llvm-22/lib");
    let libraries = format!("--shared-libs={folder}/libmlir_runner_utils.so,{folder}/libmlir_c_runner_utils.so");
    let arguments = ["-e", PRINTER, "--entry-point-result=void", &libraries];
    filter(&setting("MLIR_RUNNER", "mlir-runner-22"), &arguments, &lowered.whole).map(|output| Ran::read(&output))
}
