//! What a comparison prints and saves.

use std::collections::{BTreeMap, BTreeSet};

use super::{Comparison, Input, MODES, work_folder, write_file};

const DIALECTS: &str =
    "affine arith bufferization cf complex index linalg llvm math memref quant scf shape tensor tosa ub vector";
const REQUIRED_PERCENT: f64 = 99.0;
const SHOWN_FOR_EACH_DIALECT: usize = 2;

pub struct Report {
    pub inputs: Vec<Input>,
    /// For each of `MODES`, a comparison for each input.
    pub comparisons: Vec<Vec<Comparison>>,
}

#[derive(Default)]
struct Tally {
    agreeing: usize,
    differing: usize,
    nondeterministic: usize,
    undefined: usize,
}

impl Tally {
    fn of<'a>(comparisons: impl Iterator<Item = &'a Comparison>) -> Tally {
        let mut tally = Tally::default();
        for comparison in comparisons {
            match comparison {
                Comparison::Agrees => tally.agreeing += 1,
                Comparison::Differs { .. } => tally.differing += 1,
                Comparison::Nondeterministic => tally.nondeterministic += 1,
                Comparison::Undefined => tally.undefined += 1,
            }
        }
        tally
    }

    /// Rounded down, so that 100 means all.
    fn percent(&self) -> f64 {
        (10_000 * self.agreeing).checked_div(self.agreeing + self.differing).unwrap_or(10_000) as f64 / 100.0
    }
}

/// An input counts for each dialect that it uses.
fn dialects(text: &str) -> Vec<&'static str> {
    let code = text.lines().filter_map(|line| line.split("//").next());
    let words = code.flat_map(|line| line.split([' ', '"', '{']));
    let prefixes: BTreeSet<_> = words.filter_map(|word| Some(word.split_once('.')?.0)).collect();
    DIALECTS.split(' ').filter(|dialect| prefixes.contains(dialect)).collect()
}

impl Input {
    fn title(&self) -> String {
        [&[self.origin.as_str()], &self.passes[..]].concat().join(", ")
    }
}

impl Report {
    /// The shortest inputs that differ, for each mode and dialect.
    pub fn print_differences(&self) {
        for (mode, comparisons) in MODES.iter().zip(&self.comparisons) {
            let mut pairs: Vec<_> = self.inputs.iter().zip(comparisons).collect();
            pairs.sort_by_key(|(input, _)| input.text.len());
            let mut shown = BTreeMap::<_, usize>::new();
            for (input, comparison) in pairs {
                let Comparison::Differs { ours, theirs } = comparison else { continue };
                let used = [dialects(&input.text), vec!["all"]].concat();
                for dialect in &used {
                    *shown.entry(*dialect).or_default() += 1;
                }
                if used.iter().any(|dialect| shown[dialect] <= SHOWN_FOR_EACH_DIALECT) {
                    println!("== {}: {}\n{}", mode.flags().join(" "), input.title(), input.text.trim());
                    let diff = similar::TextDiff::from_lines(theirs.text(), ours.text());
                    println!("{}", diff.unified_diff().header("mlir-opt", "crease"));
                }
            }
        }
    }

    /// Writes each input on which the two do not agree to a file of its own.
    pub fn save(&self) -> Result<(), String> {
        for (mode, comparisons) in MODES.iter().zip(&self.comparisons) {
            for (number, (input, comparison)) in self.inputs.iter().zip(comparisons).enumerate() {
                let kind = match comparison {
                    Comparison::Agrees => continue,
                    Comparison::Differs { .. } => "differs",
                    Comparison::Nondeterministic => "nondeterministic",
                    Comparison::Undefined => "undefined",
                };
                let text = format!("// RUN: {}\n// {}\n{}", mode.flags().join(" "), input.title(), input.text);
                write_file(&work_folder().join(format!("{kind}/{}-{number}.mlir", mode.name)), &text)?;
            }
        }
        Ok(())
    }

    /// Says whether the agreement is high enough in every row and mode.
    pub fn print_table(&self) -> bool {
        let used: Vec<_> = self.inputs.iter().map(|input| dialects(&input.text)).collect();
        let headings: String = MODES.iter().map(|mode| format!("{:>23}", mode.name)).collect();
        println!("{:13} {:>6}{headings}", "", "inputs");
        println!("{:20}{}", "", "     agree differ apart".repeat(MODES.len()));
        let mut is_enough = true;
        for dialect in DIALECTS.split(' ') {
            is_enough &= self.print_row(dialect, &|number| used[number].contains(&dialect));
        }
        is_enough &= self.print_row("original", &|number| self.inputs[number].passes.is_empty());
        is_enough &= self.print_row("after passes", &|number| !self.inputs[number].passes.is_empty());
        is_enough &= self.print_row("all", &|_| true);
        let Tally { differing, nondeterministic, undefined, .. } = Tally::of(self.comparisons.iter().flatten());
        println!(
            "{differing} runs differ. Counted apart are {nondeterministic} in which mlir-opt is nondeterministic,"
        );
        println!("and {undefined} in which it survived undefined behaviour, where Crease stops.");
        if differing + nondeterministic + undefined > 0 {
            println!("Their inputs are in {}.", work_folder().display());
        }
        if !is_enough {
            println!("Somewhere the agreement is below {REQUIRED_PERCENT}%.");
        }
        is_enough
    }

    /// `counts` says which inputs, by their number, belong to the row.
    fn print_row(&self, title: &str, counts: &dyn Fn(usize) -> bool) -> bool {
        let numbers: Vec<_> = (0..self.inputs.len()).filter(|&number| counts(number)).collect();
        let mut row = format!("{title:13} {:6}", numbers.len());
        let mut is_enough = true;
        for comparisons in &self.comparisons {
            let tally = Tally::of(numbers.iter().map(|&number| &comparisons[number]));
            let apart = tally.nondeterministic + tally.undefined;
            if !numbers.is_empty() {
                row += &format!("{:9.2}%{:7}{apart:6}", tally.percent(), tally.differing);
            }
            is_enough &= tally.percent() >= REQUIRED_PERCENT;
        }
        println!("{row}");
        is_enough
    }
}
