//! What Crease says of mlir-opt is true: its own limits are no breaks, and undefined behaviour is no sure death.

use crease_core::api::{self, Break, BreakKind, OptOptions, Settings, Severity};

use crate::support::{crease, fixed, settings};

fn breaks(source: &str, settings: &Settings) -> Vec<Break> {
    api::explain(source, settings).unwrap().breaks
}

/// The messages of `opt` that have this severity.
fn said(source: &str, settings: &Settings, severity: Severity) -> String {
    let diagnostics = api::opt(source, settings, &OptOptions::default()).unwrap().diagnostics;
    diagnostics.into_iter().filter(|one| one.severity == severity).map(|one| one.message + "\n").collect()
}

fn returning(ty: &str, body: &str) -> String {
    format!("func.func @f(%x: index, %t: tensor<1xf32>) -> {ty} {{\n{body}\nreturn %r : {ty}\n}}")
}

/// Each concatenation takes the one before, and what `second` gives for it.
fn concatenations(count: usize, second: fn(&str, usize) -> (String, usize)) -> String {
    let (mut body, mut last, mut size) = (String::new(), "%t".to_string(), 1);
    for index in 1..=count {
        let name = if index == count { "%r".into() } else { format!("%v{index}") };
        let (other, added) = second(&last, size);
        let types = format!("(tensor<{size}xf32>, tensor<{added}xf32>) -> tensor<{}xf32>", size + added);
        body += &format!("{name} = tosa.concat {last}, {other} {{axis = 0 : i32}} : {types}\n");
        (last, size) = (name, size + added);
    }
    returning(&format!("tensor<{size}xf32>"), &body)
}

fn with_rules(pipeline: &str, rules: &str) -> Settings {
    let mut settings = settings(pipeline);
    settings.rules = rules.into();
    settings
}

const SUBTRACTION: &str = "func.func @f(%a: i8, %b: i8) -> i8 {\n%r = arith.subi %a, %b : i8\nreturn %r : i8\n}";

#[test]
fn a_long_chain_of_concatenations_finishes() {
    let source = concatenations(2000, |_, _| ("%t".into(), 1));
    let ran = crease(&["explain", "--canonicalize", "--no-meaning"], source);
    assert_eq!(ran.status, Some(0), "{}", ran.stdout);
}

#[test]
fn rules_that_outlast_the_steps_are_no_loop() {
    let growing =
        "Pattern Grow => replace op<arith.subi>(x: Value, y: Value) with op<arith.subi>(op<arith.muli>(x, x), y);";
    let mut settings = with_rules("apply-rules", growing);
    settings.no_meaning = true;
    assert_eq!(breaks(SUBTRACTION, &settings), []);
    let error = said(SUBTRACTION, &settings, Severity::Error);
    assert!(error.contains("Crease's limit of 20300 steps for this pass, while applying Grow"), "{error}");
}

#[test]
fn a_cycle_is_a_loop_unless_an_option_ends_it() {
    let swap = "Pattern Swap => replace op<arith.subi>(x: Value, y: Value) with op<arith.subi>(y, x);";
    let loops =
        |pipeline| breaks(SUBTRACTION, &with_rules(pipeline, swap)).iter().any(|one| one.kind == BreakKind::Loop);
    assert!(loops("canonicalize"));
    assert!(!loops("canonicalize{max-num-rewrites=500 max-iterations=2}"));
    assert!(!loops("canonicalize{max-num-rewrites=2 max-iterations=500}"));
    assert!(loops("canonicalize{max-num-rewrites=2 max-iterations=-1}"));
}

#[test]
fn a_limit_that_holds_a_rule_back_is_named() {
    let on_constant = |op: &str, literal: &str, ty: &str| {
        returning(ty, &format!("%c = arith.constant {literal} : {ty}\n%r = {op} %c, %c : {ty}"))
    };
    let doubling = "affine.apply affine_map<(d) -> (d floordiv 3 + d ceildiv 5)>";
    let chain: String = (0..14).map(|at| format!("%v{} = {doubling}(%v{at})\n", at + 1)).collect();
    let chain = chain.replace("%v0", "%x").replace("%v14", "%r");
    for (source, limit) in [
        (on_constant("arith.addi", "sparse<[[0, 0]], [1]>", "tensor<99999x99999xi32>"), "256 MiB for a constant"),
        (on_constant("arith.muli", "3", "i70000"), "65536 bits for an integer"),
        (on_constant("math.ipowi", "3", "i2000"), "1024 bits for an integer"),
        (concatenations(17, |last, size| (last.into(), size)), "65536 operands for an op"),
        (returning("index", &chain), "10000 nodes or 512 levels for an affine expression"),
    ] {
        for settings in [settings("canonicalize"), fixed("canonicalize")] {
            let warnings = said(&source, &settings, Severity::Warning);
            assert!(warnings.contains(&format!("Crease's limit of {limit}")), "{limit}: {warnings}");
            assert_eq!(said(&source, &settings, Severity::Error), "");
        }
    }
    let splat = on_constant("arith.divui", "dense<0>", "tensor<99999x99999xi32>");
    assert_eq!(said(&splat, &settings("canonicalize"), Severity::Warning), "");
}

#[test]
fn a_fault_that_is_not_reproduced_is_named() {
    let layout = "memref<8xf32, affine_map<(d) -> (d + (d floordiv 4 * 4 - 1))>>";
    for (ty, body, fault) in [
        ("tensor<i0>", "%r = tensor.empty() : tensor<i0>".into(), "i0"),
        ("tensor<complex<i1>>", "%r = arith.constant dense<(true, true)> : tensor<complex<i1>>".into(), "complex<i1>"),
        (layout, format!("%r = memref.alloc() : {layout}"), "'e mod q'"),
    ] {
        let source = returning(ty, &body);
        assert!(said(&source, &settings("cse"), Severity::Warning).contains(fault), "{fault}");
        assert_eq!(said(&source, &fixed("cse"), Severity::Warning), "");
    }
}

#[test]
fn only_a_sure_death_is_called_one() {
    let poisoned = |ty, body: &str| returning(ty, &format!("%p = ub.poison : index\n{body}"));
    let survived = poisoned("tensor<1xindex>", "%r = tensor.from_elements %p : tensor<1xindex>");
    let [found] = &breaks(&survived, &settings("canonicalize"))[..] else { panic!() };
    assert_eq!((found.kind, &*found.code), (BreakKind::Crash, "undefined-behaviour"));
    assert!(!found.message.contains("would die"), "{found:?}");

    let fatal = poisoned("i1", "%s, %r = arith.addui_extended %p, %x : index, i1");
    let [found] = &breaks(&fatal, &settings("canonicalize"))[..] else { panic!() };
    assert_eq!((found.kind, &*found.code), (BreakKind::Crash, "crash"));
    assert!(found.message.contains("would die"), "{found:?}");
}

#[test]
fn a_sum_that_the_parser_misreads_is_blamed_on_reading() {
    let source = returning("index", "%r = affine.apply affine_map<(d) -> (d + (d floordiv 4 * 4 - 1))>(%x)");
    let source = source.replace(", %t: tensor<1xf32>", "");
    let [found] = &breaks(&source, &settings("func.func(cse)"))[..] else { panic!() };
    assert_eq!((found.step, found.kind, &*found.rule), (1, BreakKind::Meaning, "read(affine.apply)"));
    assert_eq!(found.defect.as_deref(), Some("affine-sum-as-remainder"));

    let mut guarded = settings("canonicalize");
    guarded.fixes.push("affine-sum-as-remainder".into());
    assert_eq!(breaks(&source, &guarded), []);
    assert_eq!(said(&source, &guarded, Severity::Warning), "");
}
