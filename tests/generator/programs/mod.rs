//! Seeded programs with awkward values, as text. Nothing here knows the engine, so a few of them are not valid.

mod affine;
mod bufferization;
mod builder;
mod control;
mod integers;
mod linalg;
mod memrefs;
mod mutate;
mod random;
mod scalars;
mod shapes;
mod tensors;
mod tosa;
mod types;
mod vectors;

use std::path::{Path, PathBuf};

use builder::Builder;
pub use mutate::miscompiled;
pub use random::Random;

const LONG_CASE_BYTES: usize = 1200;
const PIPELINES: &[&str] = &[
    "--canonicalize='top-down=0 region-simplify=aggressive'",
    "--cse --canonicalize",
    "--sccp --canonicalize",
    "--canonicalize --cse --symbol-dce --canonicalize",
];
const TOSA_PIPELINES: &[&str] =
    &["--tosa-infer-shapes --canonicalize", "--tosa-layerwise-constant-fold --canonicalize"];

pub struct Program {
    pub text: String,
    /// As mlir-opt's flags.
    pub pipeline: &'static str,
}

/// Builds programs afresh, and mutates the project's test cases.
pub struct Generator {
    cases: Vec<String>,
    /// Those that have only integers.
    integer_cases: Vec<String>,
}

impl Generator {
    /// Mutates `examples` too.
    pub fn new(examples: Vec<String>) -> Generator {
        let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests");
        let files = ["cases", "defects"].into_iter().flat_map(|folder| mlir_files(&tests.join(folder)).unwrap());
        let valid = files.filter(|path| !path.ends_with("invalid.mlir") && !path.ends_with("generic.mlir"));
        let cases = valid.flat_map(|path| parts(&std::fs::read_to_string(path).unwrap())).chain(examples);
        let code = |case: String| {
            let lines = case.split_inclusive('\n');
            lines.filter(|line| !line.trim_start().starts_with("//")).collect::<String>().trim().to_string() + "\n"
        };
        let cases: Vec<_> = cases.map(code).flat_map(functions).filter(|case| case.contains('%')).collect();
        let integer_cases =
            cases.iter().flat_map(|case| each_function(case)).filter(|it| integers::is_about_integers(it));
        Generator { integer_cases: integer_cases.collect(), cases }
    }

    /// An even seed gives a new program, and an odd one a mutated case.
    pub fn program(&self, seed: u64) -> Program {
        let mut random = Random::new(seed);
        let text = if seed.is_multiple_of(2) {
            written(Random::new(random.next()), fresh)
        } else {
            let case = &self.cases[random.below(self.cases.len())];
            mutate::mutated(case, &self.cases, &mut random)
        };
        let pipeline = match random.below(8) {
            0 => random.pick(PIPELINES),
            1 | 2 if text.contains("tosa.") => random.pick(TOSA_PIPELINES),
            _ => "--canonicalize",
        };
        Program { text, pipeline }
    }

    /// Like [`Generator::program`], with integers only.
    pub fn integer_program(&self, seed: u64) -> Program {
        let mut random = Random::new(seed);
        let text = loop {
            if !seed.is_multiple_of(2) {
                let case = &self.integer_cases[random.below(self.integer_cases.len())];
                break mutate::with_other_integers(case, &self.integer_cases, &mut random);
            }
            let text = written(Random::new(random.next()), integers::program);
            if integers::is_about_integers(&text) {
                break text;
            }
        };
        Program { text, pipeline: if random.one_in(4) { random.pick(PIPELINES) } else { "--canonicalize" } }
    }
}

/// A change to a long case would leave most of it as it was, so that is taken apart.
fn functions(case: String) -> Vec<String> {
    if case.len() < LONG_CASE_BYTES {
        return vec![case];
    }
    each_function(&case)
}

fn each_function(case: &str) -> Vec<String> {
    case.replace("\nfunc.func", "\n\0func.func").split('\0').map(String::from).collect()
}

fn written(random: Random, theme: fn(&mut Builder)) -> String {
    let mut b = Builder::new(random);
    theme(&mut b);
    b.finish()
}

/// A function with loops, memory and events, or with a cycle of branches.
pub fn kernel(seed: u64) -> String {
    written(Random::new(seed), |b| {
        b.has_only_integers = true;
        if b.random.one_in(4) { control::branches(b) } else { integers::kernel(b) }
    })
}

fn fresh(b: &mut Builder) {
    let themes: &[fn(&mut Builder)] = &[
        scalars::program,
        scalars::program,
        control::program,
        control::branches,
        tensors::program,
        tensors::program,
        memrefs::program,
        affine::program,
        linalg::program,
        shapes::program,
        tosa::program,
        bufferization::program,
        vectors::program,
        vectors::program,
        vectors::program,
    ];
    b.random.pick(themes)(b);
}

/// `CREASE_SEEDS=FIRST..END`, if it is set.
pub fn chosen_seeds() -> Result<Option<std::ops::Range<u64>>, &'static str> {
    let range =
        |text: String| text.split_once("..").and_then(|(first, end)| Some(first.parse().ok()?..end.parse().ok()?));
    std::env::var("CREASE_SEEDS").ok().map(|text| range(text).ok_or("CREASE_SEEDS must be FIRST..END")).transpose()
}

/// The .mlir files in and below a folder, sorted.
pub fn mlir_files(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in std::fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            files.extend(mlir_files(&entry.path())?);
        } else if entry.path().extension().is_some_and(|extension| extension == "mlir") {
            files.push(entry.path());
        }
    }
    files.sort();
    Ok(files)
}

/// Splits at each `// -----`, as mlir-opt does.
pub fn parts(text: &str) -> Vec<String> {
    text.split("// -----").map(|part| part.trim_start_matches('-').into()).collect()
}
