//! Running `iree-opt`, which stands for LLVM trunk.

use std::path::PathBuf;
use std::{env, fs};

use libtest_mimic::Failed;

use crate::support::run;

/// Some examples never end, or ask for all memory. The others take a fraction of a second.
const WITHIN_LIMITS: &str = r#"ulimit -c 0; ulimit -v 4000000; exec timeout 10 "$0" "$@""#;
const TIMED_OUT: i32 = 124;

pub struct Trunk {
    program: PathBuf,
    pub version: String,
    pub dialects: Vec<String>,
    /// The input, the flags and the outcome of each run.
    pub transcript: String,
}

pub enum Outcome {
    Printed(String),
    /// With what it wrote to standard error.
    Refused(String),
    Died,
    Hung,
}

impl Trunk {
    pub fn find() -> Result<Trunk, Failed> {
        let path = env::var_os("PATH").unwrap_or_default();
        let program = env::split_paths(&path).find_map(|folder| fs::canonicalize(folder.join("iree-opt")).ok());
        let program = program.ok_or("iree-opt is not on PATH; it comes with `pip install iree-base-compiler`")?;

        // iree-opt tells only LLVM's version, which stays the same for half a year.
        let about = run(&program.with_file_name("iree-compile").to_string_lossy(), &["--version"], "").stdout;
        let version_of = |name: &str| {
            let (_, rest) = about.split_once(&format!("{name} version "))?;
            rest.split_whitespace().next()
        };
        let iree = version_of("IREE compiler").ok_or("iree-compile does not tell its version")?;
        let llvm = version_of("LLVM").ok_or("iree-compile does not tell LLVM's version")?;

        let listed = run(&program.to_string_lossy(), &["--show-dialects"], "").stdout;
        let (_, names) = listed.split_once(':').ok_or("iree-opt does not list its dialects")?;
        let dialects = names.split(',').map(|name| name.trim().to_owned()).collect();
        Ok(Trunk { program, version: format!("iree-opt {iree} (LLVM {llvm})"), dialects, transcript: String::new() })
    }

    pub fn run(&mut self, flags: &[&str], input: &str) -> Outcome {
        let program = self.program.to_string_lossy();
        let ran = run("sh", &[&["-c", WITHIN_LIMITS, &program, "--mlir-disable-threading"], flags].concat(), input);
        self.transcript += &format!("\n$ iree-opt {}\n{input}\n=> {:?}\n", flags.join(" "), ran.status);
        self.transcript += &format!("{}{}", ran.stdout, ran.stderr);
        match ran.status {
            Some(0) => Outcome::Printed(ran.stdout),
            Some(1) => Outcome::Refused(ran.stderr),
            Some(TIMED_OUT) => Outcome::Hung,
            _ => Outcome::Died,
        }
    }

    /// Whether the text gets through the parser, whatever the verifier would say.
    pub fn parses(&mut self, text: &str) -> bool {
        let unverified =
            ["--mlir-very-unsafe-disable-verifier-on-parsing", "--verify-each=0", "--mlir-print-op-generic"];
        matches!(self.run(&unverified, text), Outcome::Printed(_))
    }
}
