//! Seeded functions with nested regions, cycles of branches and chains of affine maps, held to the interpreter.

use std::fmt::Write;

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::encoding_cases::Case;
use super::encodings::check_case;
use super::pairs::{Outcome, differ_on, outcome_of};
use crate::support::fixed;

struct Writer {
    random: TestRng,
    text: String,
    names: usize,
    /// Those that dominate the place at hand.
    values: Vec<String>,
}

impl Writer {
    fn new(seed: u8, values: &[&str]) -> Writer {
        let random = TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]);
        Writer { random, text: String::new(), names: 0, values: values.iter().map(|&value| value.into()).collect() }
    }

    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.random.random_range(0..choices.len())]
    }

    /// Mostly a recent one.
    fn value(&mut self) -> String {
        let [first, second] = [0; 2].map(|_| self.random.random_range(0..self.values.len()));
        self.values[first.max(second)].clone()
    }

    fn name(&mut self) -> String {
        self.names += 1;
        format!("%v{}", self.names)
    }

    fn line(&mut self, line: &str) {
        writeln!(self.text, "{line}").unwrap();
    }

    fn define(&mut self, op: &str) -> String {
        let name = self.name();
        self.line(&format!("{name} = {op}"));
        name
    }

    fn condition(&mut self) -> String {
        let predicate = self.pick(&["slt", "uge", "ne"]);
        let [a, b] = [self.value(), self.value()];
        self.define(&format!("arith.cmpi {predicate}, {a}, {b} : i8"))
    }

    /// Some ops that may use more values, and a terminator in which `VALUE` stands for one of them.
    fn body(&mut self, depth: u32, arguments: &[&str], end: &str) {
        let outer = self.values.len();
        self.values.extend(arguments.iter().map(|&argument| argument.to_owned()));
        (0..self.random.random_range(1..4)).for_each(|_| self.statement(depth));
        let value = self.value();
        self.line(&end.replace("VALUE", &value));
        self.values.truncate(outer);
    }

    fn statement(&mut self, depth: u32) {
        let [a, b] = [self.value(), self.value()];
        let result = self.name();
        let [x, i] = [self.name(), self.name()];
        match if depth == 0 { 0 } else { self.random.random_range(0..9) } {
            1 => {
                let condition = self.condition();
                self.line(&format!("{result} = scf.if {condition} -> i8 {{"));
                self.body(depth - 1, &[], "scf.yield VALUE : i8 } else {");
                self.body(depth - 1, &[], "scf.yield VALUE : i8 }");
            }
            2 => {
                let low = self.define(&format!("arith.andi {a}, %c3 : i8"));
                let flag = self.define(&format!("arith.index_cast {low} : i8 to index"));
                self.line(&format!("{result} = scf.index_switch {flag} -> i8 case 1 {{"));
                self.body(depth - 1, &[], "scf.yield VALUE : i8 } case 2 {");
                self.body(depth - 1, &[], "scf.yield VALUE : i8 } default {");
                self.body(depth - 1, &[], "scf.yield VALUE : i8 }");
            }
            3 => {
                let end = self.define(&format!("arith.andi {a}, %c3 : i8"));
                let kind = self.pick(&["", "unsigned"]);
                let range = format!("{i} = %c0 to {} step %c1", self.pick(&[&end, "%c3"]));
                self.line(&format!("{result} = scf.for {kind} {range} iter_args({x} = {b}) -> i8 : i8 {{"));
                self.body(depth - 1, &[&i, &x], "scf.yield VALUE : i8 }");
            }
            4 => {
                let [first, second] = [self.condition(), self.condition()];
                let either = self.define(&format!("arith.ori {first}, {second} : i1"));
                return self.line(&format!("cf.assert {either}, \"either\""));
            }
            5 if depth == 2 => {
                self.line(&format!("{result} = scf.execute_region -> i8 {{"));
                self.graph("scf.yield");
                self.line("}");
            }
            6 => self.line(&format!("{result} = func.call @g({a}, {b}) : (i8, i8) -> i8")),
            _ => {
                let op = self.pick(&["addi", "subi", "xori", "muli", "addi", "xori", "maxsi", "remui"]);
                let flags = if op == "addi" { self.pick(&["", "", "overflow<nsw>"]) } else { "" };
                self.line(&format!("{result} = arith.{op} {a}, {b} {flags} : i8"));
            }
        }
        self.values.push(result);
    }

    /// Blocks with any branches between them, so that cycles nest, overlap and have several entries. Each branch that goes
    /// backwards uses up one of two credits, and without any the block leaves.
    fn graph(&mut self, leave: &str) {
        const BLOCKS: usize = 5;
        let targets = [0; BLOCKS].map(|_| [0; 2].map(|_| self.random.random_range(0..=BLOCKS)));
        let is_reached_without = |goal: usize, avoided: usize| {
            let mut reached: Vec<_> = [0].into_iter().filter(|&entry| entry != avoided).collect();
            for _ in 0..BLOCKS {
                let next = reached.iter().filter_map(|&block| targets.get(block)).flatten().copied();
                reached.extend(next.filter(|block| *block != avoided && !reached.contains(block)).collect::<Vec<_>>());
            }
            reached.contains(&goal)
        };
        let outer = self.values.clone();
        let label = format!("^b{}_", self.names);
        let first = self.value();
        self.line(&format!("cf.br {label}0(%c2, {first} : i8, i8)"));
        let mut defined: Vec<String> = Vec::new();
        for (block, [left, right]) in targets.into_iter().enumerate() {
            self.values = outer.clone();
            let dominators = (0..block).filter(|&other| !is_reached_without(block, other));
            self.values.extend(dominators.map(|other| defined[other].clone()));
            let [credit, x] = [self.name(), self.name()];
            self.line(&format!("{label}{block}({credit}: i8, {x}: i8):"));
            self.values.push(x);
            self.statement(0);
            defined.push(self.values.last().unwrap().clone());
            let condition = self.condition();
            let less = self.define(&format!("arith.subi {credit}, %c1 : i8"));
            if left.min(right) <= block {
                let is_spent = self.define(&format!("arith.cmpi sle, {credit}, %c0 : i8"));
                let value = self.value();
                self.line(&format!("cf.cond_br {is_spent}, {label}{BLOCKS}(%c0, {value} : i8, i8), {label}on{block}"));
                self.line(&format!("{label}on{block}:"));
            }
            let [left, right] = [left, right].map(|target| {
                format!("{label}{target}({}, {} : i8, i8)", if target <= block { &less } else { &credit }, self.value())
            });
            self.line(&format!("cf.cond_br {condition}, {left}, {right}"));
        }
        let [credit, x] = [self.name(), self.name()];
        self.line(&format!("{label}{BLOCKS}({credit}: i8, {x}: i8):\n{leave} {x} : i8"));
        self.values = outer;
    }

    fn expression(&mut self, depth: u32) -> String {
        if depth == 0 {
            return self.pick(&["d0", "d0", "d1", "s0"]).into();
        }
        let inner = self.expression(depth - 1);
        let number = self.pick(&["2", "3", "4", "6", "7", "12"]);
        match self.pick(&["+", "-", "*", "offset", "mod", "floordiv", "ceildiv"]) {
            op @ ("+" | "-") => format!("({inner} {op} {})", self.expression(depth - 1)),
            "offset" => format!("({inner} {} {number})", self.pick(&["+", "-"])),
            op => format!("({inner} {op} {})", self.pick(&[number, number, number, number, number, "s0"])),
        }
    }
}

fn seeded_regions(seed: u8) -> String {
    let mut writer = Writer::new(seed, &["%c1", "%a", "%b", "%c"]);
    writer.line("func.func @f(%a: i8, %b: i8, %c: i8) -> i8 {");
    (0..4).for_each(|number| writer.line(&format!("%c{number} = arith.constant {number} : i8")));
    if seed.is_multiple_of(2) {
        writer.graph("return");
    } else {
        writer.body(2, &[], "return VALUE : i8");
    }
    writer
        .line("}\nfunc.func @g(%a: i8, %b: i8) -> i8 {\n%r = arith.subi %a, %b overflow<nsw> : i8\nreturn %r : i8\n}");
    writer.text
}

fn seeded_maps(seed: u8) -> String {
    let mut writer = Writer::new(seed, &["%b", "%a"]);
    writer.line("func.func @f(%a: index, %b: index, %s: index) -> index {");
    for _ in 0..3 {
        let op = writer.pick(&["apply", "apply", "apply", "apply", "min", "max"]);
        let count = if op == "apply" { 1 } else { 2 };
        let results: Vec<_> = (0..count).map(|_| writer.expression(2)).collect();
        let operands = format!("({}, {})[%s]", writer.values.last().unwrap().clone(), writer.value());
        let result =
            writer.define(&format!("affine.{op} affine_map<(d0, d1)[s0] -> ({})>{operands}", results.join(", ")));
        writer.values.push(result);
    }
    format!("{}return {} : index\n}}", writer.text, writer.values.last().unwrap())
}

fn hold_to_the_interpreter(sources: impl Iterator<Item = String>, has_maps: bool) {
    let mut random = TestRng::from_seed(RngAlgorithm::XorShift, &[7; 16]);
    for source in sources {
        check_case(&mut random, &Case { source, is_uninterpreted: false, is_thorough: true, has_maps });
    }
}

#[test]
fn the_terms_of_seeded_control_flow_give_what_the_interpreter_gives() {
    hold_to_the_interpreter((0..40).map(seeded_regions), false);
}

#[test]
fn the_terms_of_seeded_maps_give_what_the_interpreter_gives() {
    hold_to_the_interpreter((0..20).map(seeded_maps), true);
}

fn canonicalized(source: &str) -> String {
    crease_core::api::opt(source, &fixed("canonicalize"), &Default::default()).unwrap().output
}

#[test]
fn the_canonical_forms_of_seeded_maps_are_proved() {
    let sources = (0..60).map(seeded_maps);
    let unproved: Vec<_> = sources.filter(|it| outcome_of(it, &canonicalized(it)) != Outcome::Proved).collect();
    assert_eq!(unproved, [""; 0]);
}

#[test]
fn a_seeded_map_is_not_proved_to_be_another() {
    let edits = [("floordiv", "ceildiv"), ("ceildiv", "floordiv"), ("mod 4", "mod 8"), (" + ", " - "), ("min", "max")];
    let inputs: Vec<_> = (0..40).map(|at| [at * 37 % 101 - 50, at * 11 % 23 - 9, at % 5 + 1]).collect();
    let mut differing = 0;
    for (source, (from, to)) in (0..60).map(seeded_maps).zip(edits.into_iter().cycle()) {
        let wrong = canonicalized(&source).replacen(from, to, 1);
        if differ_on(&source, &wrong, &inputs) {
            assert!(!super::pairs::is_proved_quickly(&source, &wrong), "{source}\n{wrong}");
            differing += 1;
        }
    }
    assert!(differing >= 12, "only {differing} edits made a difference");
}
