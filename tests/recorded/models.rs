//! Holds each lowering of a model in tests/models to the results of the model itself, in `crease run`.
//!
//! A model has an `// ARG:` line for each argument of `@main`, and a `// GIVES:` line for each result. A line
//! `// LOWER: NAME = STAGE | STAGE` makes the file `MODEL.NAME.lowered`. A stage is a program with its flags, or the
//! name of an earlier lowering to go on from.

use std::fs;
use std::path::{Path, PathBuf};

use libtest_mimic::Trial;

use crate::case_files::{Case, cases_in};
use crate::harness::{Checked, crease, ensure, is_to_be_recorded, name_of, test};
use crate::support::{mlir_files, run};

pub fn tests() -> Vec<Trial> {
    let mut tests = Vec::new();
    for path in mlir_files("tests/models") {
        let model = cases_in(&path).remove(0);
        let mut files = vec![path.clone()];
        for lowering in model.marked("LOWER") {
            let (name, stages) = lowering.split_once(" = ").expect("a lowering is NAME = STAGES");
            if is_to_be_recorded(&path) {
                fs::write(lowered_file(&path, name), lower(&path, stages)).unwrap();
            }
            files.push(lowered_file(&path, name));
        }
        for file in files {
            let model = cases_in(&path).remove(0);
            tests.push(test(name_of(&file), move || gives_the_results(&model, &file)));
        }
    }
    tests
}

fn lowered_file(model: &Path, name: &str) -> PathBuf {
    model.with_extension(format!("{name}.lowered"))
}

fn lower(model: &Path, stages: &str) -> String {
    let mut text = fs::read_to_string(model).unwrap();
    for stage in stages.split(" | ") {
        text = match stage.split_once(' ') {
            None => fs::read_to_string(lowered_file(model, stage)).unwrap(),
            Some((tool, flags)) => {
                let ran = run(tool, &Vec::from_iter(flags.split(' ')), &text);
                assert_eq!(ran.status, Some(0), "{stage}\n{}", ran.stderr);
                ran.stdout
            }
        };
    }
    text
}

fn gives_the_results(model: &Case, file: &Path) -> Checked {
    let text = fs::read_to_string(file)?;
    let checked = crease(&["check", "--json"], &text)?;
    ensure!(checked.stdout.contains("\"unchecked_ops\":0"), "{}", checked.stderr);

    let mut arguments = vec!["run", "--entry", "main"];
    for argument in model.marked("ARG") {
        arguments.extend(["--arg", argument]);
    }
    let ran = crease(&arguments, &text)?;
    let results: Vec<_> = ran.stdout.lines().filter(|line| !line.starts_with("//")).collect();
    ensure!(ran.status == Some(0) && results == model.marked("GIVES"), "{}{}", ran.stdout, ran.stderr);
    Ok(())
}
