//! Printing and parsing again must give the same IR, in either syntax.

use std::iter::zip;

use crease_core::api::{self, Behavior};

use crate::affine::{self, Overflow, Sampled};
use crate::properties::{Finding, Syntax, failure, first_error, opt, settings};

/// How often a text may be parsed and printed before it must stay as it is.
const MOST_ROUNDS: usize = 8;

const AFFINE_ALIASES: [&str; 2] = ["#map", "#set"];

/// How a text fails to read back.
struct Flaw {
    what: String,
    detail: String,
}

impl Flaw {
    fn new(what: &str, detail: String) -> Flaw {
        Flaw { what: what.into(), detail }
    }

    fn of(self, subject: &str) -> Finding {
        failure(format!("{subject} does not read back: {}", self.what), self.detail)
    }
}

pub fn check(text: &str, behavior: Behavior) -> Result<(), Finding> {
    fixed_point(text, behavior, Syntax::Custom).map_err(|flaw| flaw.of("custom syntax"))?;
    let generic = fixed_point(text, behavior, Syntax::Generic).map_err(|flaw| flaw.of("generic syntax"))?;
    // Generic syntax also spells out the maps that were written as subscripts or bounds.
    check_affine(&format!("{text}\n{}", generic.unwrap_or_default()), behavior)
}

/// Checks each affine map and set of the text on its own.
pub fn check_affine(text: &str, behavior: Behavior) -> Result<(), Finding> {
    for literal in affine::literals(text) {
        keeps_its_values(&literal, behavior).map_err(|flaw| flaw.of("an affine map or set"))?;
    }
    Ok(())
}

/// Parses and prints until the text stays as it is. `None` if mlir-opt could not read it back either.
fn fixed_point(text: &str, behavior: Behavior, syntax: Syntax) -> Result<Option<String>, Flaw> {
    let Some(mut printed) = reprint(text, behavior, syntax)? else { return Ok(None) };
    for _ in 1..MOST_ROUNDS {
        let Some(again) = reprint(&printed, behavior, syntax)? else { return Ok(None) };
        if again == printed {
            return Ok(Some(printed));
        }
        if !may_become(&printed, &again) {
            return Err(Flaw::new("it changes", printed + &again));
        }
        printed = again;
    }
    Err(Flaw::new("it does not settle", printed))
}

fn reprint(text: &str, behavior: Behavior, syntax: Syntax) -> Result<Option<String>, Flaw> {
    let ran = opt(text, &settings("", behavior), syntax);
    match first_error(&ran) {
        Some(error) if is_unreadable_in_mlir(text, error) => Ok(None),
        Some(error) => Err(Flaw::new(&error.code, format!("{}\n{text}", error.message))),
        None => Ok(Some(ran.output)),
    }
}

/// At its fixed point, a map or a set must have the values that it was written with. A map must have them as the
/// subscripts of an op, too.
fn keeps_its_values(literal: &str, behavior: Behavior) -> Result<(), Flaw> {
    let written = Sampled::of(literal, Overflow::Undefined)
        .ok_or_else(|| Flaw::new("the test cannot read it", literal.into()))?;
    let is_kept = |printed: Option<Sampled>| printed.is_some_and(|printed| written.is_kept_by(&printed));

    let holder = format!("\"test.hold\"() {{held = {literal}}} : () -> ()");
    if let Some(printed) = fixed_point(&holder, behavior, Syntax::Custom)?
        && !is_kept(affine::literals(&printed).first().and_then(|literal| Sampled::of(literal, Overflow::Wraps)))
    {
        return Err(Flaw::new("its values change", format!("{literal}\n{printed}")));
    }
    if literal.starts_with("affine_map")
        && let Some(printed) = fixed_point(&load_through(literal, &written), behavior, Syntax::Custom)?
        && !is_kept(printed.find('[').and_then(|start| written.of_subscripts(&printed[start..])))
    {
        return Err(Flaw::new("its values change in subscripts", format!("{literal}\n{printed}")));
    }
    Ok(())
}

/// A function whose first arguments are the inputs of the map.
fn load_through(literal: &str, map: &Sampled) -> String {
    let inputs = 0..map.dimensions + map.symbols;
    let arguments: String = inputs.clone().map(|index| format!("%arg{index}: index, ")).collect();
    let operands: String = inputs.clone().map(|index| format!(", %arg{index}")).collect();
    let types = ", index".repeat(inputs.len());
    let memref = format!("memref<{}f32>", "?x".repeat(map.item_count()));
    format!(
        "func.func @f({arguments}%memory: {memref}) {{
  %0 = \"affine.load\"(%memory{operands}) <{{map = {literal}}}> : ({memref}{types}) -> f32
  return
}}"
    )
}

/// Whether the error is at something that mlir-opt prints alike, and cannot read either.
fn is_unreadable_in_mlir(printed: &str, error: &api::Diagnostic) -> bool {
    let line = printed.lines().nth(error.place.line as usize - 1).unwrap_or_default().trim();
    let is_negative_case =
        line.split_once(": ^").is_some_and(|(case, _)| case.parse().is_ok_and(|it: u64| it >> 63 == 1));
    let is_least_bound = line.strip_suffix(" = affine_map<() -> (-9223372036854775808)>").is_some_and(|alias| {
        let uses = |before: &str| [",", "}"].map(|end| printed.matches(&format!("{before}{alias}{end}")).count());
        uses("BoundMap = ") == uses("")
    });
    // The indices of a sparse literal lose their count when all are equal.
    let has_splat_indices = error.code == "literal-shape"
        && line.split("sparse<").skip(1).any(|rest| rest.starts_with(|first: char| first.is_ascii_digit()));
    // A second parse may add up the constants of an affine expression to the least index.
    let has_least_term = error.message.ends_with("an affine expression cannot spell the least index");
    // The short form of a region does not say which result of its op is yielded.
    let has_short_region = error.code == "part-count" && line.contains("linalg.") && line.contains(" { ");
    // A bare print takes the next op's result for its operand.
    let follows_bare_print =
        printed.lines().take(error.place.line as usize - 1).last().map(str::trim) == Some("vector.print");
    is_negative_case
        || follows_bare_print
        || has_least_term
        || has_short_region
        || is_least_bound
        || has_splat_indices
        || printed.lines().any(is_emptied_shape_op)
        || has_empty_library(printed)
}

/// The syntax of these ops does not allow for an empty list of operands.
fn is_emptied_shape_op(line: &str) -> bool {
    line.contains("shape.") && (line.ends_with(" : ") || line.contains(" :  -> ")) || line.contains(", ) : ")
}

/// An empty block is printed as a region without one, which a `shape.function_library` must not have.
fn has_empty_library(printed: &str) -> bool {
    let mut neighbours = zip(printed.lines(), printed.lines().skip(1));
    neighbours.any(|(line, next)| line.contains("function_library") && next.trim_start().starts_with("} mapping"))
}

/// What may change on the way to the fixed point, as in MLIR: each parse may simplify an affine expression further,
/// and a decimal f80 or f128 is read by way of an f64.
fn may_become(printed: &str, again: &str) -> bool {
    // Two maps that become equal share an alias, so the later aliases get other numbers.
    let alias_count = |text: &str| text.lines().filter(|line| defines_affine_alias(line)).count();
    let have_merged = alias_count(again) < alias_count(printed);
    let [old, new] = [printed, again].map(|text| {
        let text = if have_merged { without_alias_numbers(text) } else { text.into() };
        text.lines().filter_map(without_affine_expressions).collect::<Vec<_>>()
    });
    old.len() == new.len() && zip(old, new).all(|(old, new)| old == new || differs_by_rounding(&old, &new))
}

fn defines_affine_alias(line: &str) -> bool {
    AFFINE_ALIASES.iter().any(|alias| line.starts_with(alias))
}

fn without_alias_numbers(text: &str) -> String {
    let mut kept = String::new();
    for c in text.chars() {
        let is_alias_number = c.is_ascii_digit() && AFFINE_ALIASES.iter().any(|alias| kept.ends_with(alias));
        if !is_alias_number {
            kept.push(c);
        }
    }
    kept
}

fn without_affine_expressions(line: &str) -> Option<String> {
    if defines_affine_alias(line) {
        return None;
    }
    if line.contains(" affine.")
        && let Some((before_types, _)) = line.rsplit_once(" : ")
        && let Some(start) = before_types.find('[')
        && let Some(end) = before_types.rfind(']')
    {
        return Some([&line[..start], &line[end..]].concat());
    }
    Some(line.into())
}

fn differs_by_rounding(old: &str, new: &str) -> bool {
    let is_wide = old.contains("f80") || old.contains("f128");
    let became_splat = old.contains("dense<[") && !new.contains("dense<[");
    let [mut old, new] = [old, new].map(|line| {
        Vec::from_iter(line.split([' ', ',', '<', '>', '[', ']', '(', ')']).filter(|word| !word.is_empty()))
    });
    // Elements that round to one value are printed as a splat.
    if became_splat {
        old.dedup_by(|one, other| one.parse().is_ok_and(|one: f64| other.parse() == Ok(one)));
    }
    let is_rounded = |(old, new): (&str, &str)| {
        let is_same_double = |old: f64| new.parse().map_or(new.starts_with("0x"), |new: f64| new == old);
        old == new || old.contains('.') && old.parse().is_ok_and(is_same_double)
    };
    is_wide && old.len() == new.len() && zip(old, new).all(is_rounded)
}
