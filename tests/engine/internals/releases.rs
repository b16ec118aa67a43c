//! Each release's spelling of an op gives the same IR as MLIR 22's, and the lists of differences are sound.
//!
//! tests/recorded/releases.rs holds those spellings to what the releases really print.

use std::collections::{BTreeSet, HashMap};
use std::fmt::Write;

use crease_engine::define::{AttrDef, FormUsage, Guards, Releases, Spelling, Syntax};
use crease_engine::ir::{Attr, Ir, Op, Value};
use crease_engine::problem::Span;
use crease_engine::registry;
use crease_engine::syntax::releases::{Origin, Respelt, Sign, all_forms, is_newer_op};
use crease_engine::syntax::{self, Format, ParseOptions, PrintOptions};
use crease_engine::verify::{UnknownOps, Verifier};
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::case_files::{case_files, cases_in};
use crate::support::mlir_files;

fn parse(text: &str, is_lenient: bool) -> Result<Ir, String> {
    let options = ParseOptions { allows_unregistered: true, is_lenient, ..ParseOptions::default() };
    let module = syntax::parse(text, Span::new(0, text.len()), options).map_err(|problem| problem.message)?;
    Ok(module.ir)
}

fn is_valid(ir: &Ir) -> bool {
    Verifier::new(Guards::None, UnknownOps::AsInMlir).problems(ir, ir.root).is_empty()
}

/// The IR with each constant written where it is used. One release has an attribute where another has a constant op, so
/// only that can be the same.
fn content(ir: &Ir) -> String {
    let mut numbers = HashMap::<Value, usize>::new();
    let mut name = |value| match ir.literal(value) {
        Some(constant) => format!("{constant} as {}", ir.ty(value)),
        None => {
            let next = numbers.len();
            format!("%{}: {}", numbers.entry(value).or_insert(next), ir.ty(value))
        }
    };
    let mut text = String::new();
    for op in ir.pre_order(ir.root).into_iter().filter(|&op| ir.def(op).constant.is_none()) {
        let arguments = ir.child_blocks(op).flat_map(|block| ir.args(block));
        let defined: Vec<_> = ir.results(op).into_iter().chain(arguments).map(&mut name).collect();
        let operands: Vec<_> = ir.operands(op).into_iter().map(&mut name).collect();
        let is_default =
            |key: &str, value| ir.def(op).attr_named(key).is_some_and(|attr| attr.default_value() == Some(value));
        let attrs: Vec<_> = ir.attrs(op).entries().iter().filter(|(key, value)| !is_default(key, *value)).collect();
        writeln!(text, "{defined:?} = {} {operands:?} {attrs:?}", ir.name(op)).unwrap();
    }
    text
}

fn random_value(attr: &AttrDef, rng: &mut TestRng) -> Option<Attr> {
    let value = match attr.rule.spelling {
        Spelling::Unit => Attr::unit(),
        Spelling::Enum(def) => def.attr(def.cases[rng.random_range(0..def.cases.len())].1),
        Spelling::Untyped(ty) if ty().is_i(1) => Attr::bool(rng.random()),
        Spelling::Untyped(ty) if !ty().is_float() => Attr::int(ty(), 1 << rng.random_range(0..7)),
        Spelling::Quoted => Attr::string("a \"word\""),
        _ => return None,
    };
    attr.rule.accepts(value).then_some(value)
}

/// The cases set few of an op's optional attributes, and those are what most releases write otherwise.
fn set_random_attrs(ir: &mut Ir, op: Op, rng: &mut TestRng) {
    let mut verifier = Verifier::new(Guards::None, UnknownOps::AsInMlir);
    for attr in ir.def(op).attrs {
        if ir.attr(op, attr.name).is_none_or(|value| Some(value) == attr.default_value())
            && rng.random_bool(0.3)
            && let Some(value) = random_value(attr, rng)
        {
            let before = ir.attrs(op);
            ir.set_attrs(op, before.with_entry(attr.name.into(), Some(value)));
            if !verifier.problems(ir, op).is_empty() {
                ir.set_attrs(op, before);
            }
        }
    }
}

fn printed(ir: &Ir, generic: bool) -> String {
    syntax::print(ir, ir.root, PrintOptions { generic, ..PrintOptions::default() })
}

/// What some releases cannot say with the same ops and attributes. Such a program changes once on its way through their
/// spelling, and is held to staying the same from then on.
const RESTATED: [(Releases, &str); 4] = [
    // Static sizes become operands.
    (Releases::MLIR_19, "affine.delinearize_index"),
    // The value to pad with has rank 0, so one that is no constant is reshaped.
    (Releases::UNTIL_20, "tosa.pad"),
    // It becomes a `vector.extract` for each element.
    (Releases::UNTIL_20, "vector.to_elements"),
    // They do not tell this memory from the rest.
    (Releases::UNTIL_21, "errnoMem"),
];

fn pretend(ir: &mut Ir, release: Releases) {
    ir.origin = Origin::default();
    ir.origin.signs.push(Sign { span: Span::default(), releases: release });
}

/// The IR after it was printed as its release writes it, and read again.
fn through_spelling(ir: &Ir, generic: bool) -> Result<Ir, String> {
    let text = printed(ir, generic);
    parse(&text, true).map_err(|message| format!("{message}\n{text}"))
}

/// `in_22` is the same IR, as read from MLIR 22's spelling.
fn reads_alike(ir: &Ir, in_22: &Ir, generic: bool) -> Result<(), String> {
    let release = ir.origin.releases();
    let mut expected = content(in_22);
    let mut found = through_spelling(ir, generic)?;
    let is_restated = RESTATED.iter().any(|(releases, word)| releases.contains(release) && expected.contains(word));
    if is_restated && content(&found) != expected {
        expected = content(&found);
        found = through_spelling(&found, generic)?;
    }
    let found = content(&found);
    if found == expected {
        return Ok(());
    }
    let (was, is) = expected.lines().zip(found.lines()).find(|(was, is)| was != is).unwrap_or_default();
    Err(format!("\n- {was}\n+ {is}"))
}

#[test]
fn both_spellings_of_an_op_give_the_same_ir() {
    super::register_dialects();
    let mut rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let cases = case_files().into_iter().flat_map(|file| file.cases);
    let twins = mlir_files("tests/releases").into_iter().flat_map(|path| cases_in(&path));
    let mut respelt = [0; 8];
    let mut failures = BTreeSet::new();
    for case in cases.chain(twins) {
        let Ok(mut ir) = parse(case.text.rsplit("// IN MLIR 22:").next().unwrap(), false) else { continue };
        for op in ir.pre_order(ir.root).into_iter().filter(|&op| ir.region_count(op) == 0).collect::<Vec<_>>() {
            set_random_attrs(&mut ir, op, &mut rng);
        }
        if !is_valid(&ir) {
            continue;
        }
        let generic = rng.random_bool(0.3);
        let in_22 = printed(&ir, generic);
        // MLIR 22's own syntax loses a few things, such as an attribute that it does not print.
        let Ok(reference) = parse(&in_22, false) else { continue };
        for (index, release) in (Releases::all() - Releases::MLIR_22).iter().enumerate() {
            pretend(&mut ir, release);
            let can_express = Respelt::of(&ir, &|_| generic).unwrap().inexpressible.is_none();
            if can_express && printed(&ir, generic) != in_22 {
                respelt[index] += 1;
                let failure = reads_alike(&ir, &reference, generic).err();
                failures.extend(failure.map(|failure| format!("{}: {failure}", release.name())));
            }
        }
    }
    assert!(failures.is_empty(), "{}", Vec::from_iter(failures).join("\n"));
    for (release, count) in (Releases::all() - Releases::MLIR_22).iter().zip(respelt) {
        println!("{} spells {count} of the programs otherwise", release.name());
        assert!(count >= 50, "{} spells only {count} of the programs otherwise", release.name());
    }
}

#[test]
fn each_form_has_a_sound_format_and_names_only_what_its_ops_have() {
    super::register_dialects();
    for form in all_forms() {
        let name = form.def.name;
        if let Syntax::Format(_) = form.def.syntax {
            Format::of(form.def);
        }
        assert!(!form.data.releases.contains(Releases::MLIR_22), "{name}");
        let is_retired = form.data.usage == FormUsage::Retired;
        assert_eq!(registry::op(form.reference.name) != Some(form.reference), is_retired, "{name}");
        for attr in form.data.lacks.iter().chain(form.data.undeclared) {
            assert!(form.data.ops.iter().any(|def| def.is_inherent(attr)), "'{attr}' of {name}");
        }
    }
}

#[test]
fn no_op_of_mlir_22_is_listed_as_newer() {
    super::register_dialects();
    let listed: Vec<_> = registry::all_ops().map(|def| def.name).filter(|name| is_newer_op(name)).collect();
    assert_eq!(listed, [""; 0]);
}
