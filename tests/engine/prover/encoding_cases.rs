//! Reading the cases in `tests/encodings`, whose README describes them.

use crate::support::repository;

/// Each width up to that of a word, and one that takes two.
fn widths() -> impl Iterator<Item = u32> {
    (1..=64).chain([67])
}

/// At these widths a case is tried on all pairs of edge values.
const THOROUGH_WIDTHS: [u32; 3] = [1, 4, 64];

pub struct Case {
    /// A module whose first op is the function to run.
    pub source: String,
    /// Some of its terms are uninterpreted functions, so that they have no value to compare.
    pub is_uninterpreted: bool,
    pub is_thorough: bool,
    /// It is also run as a later state, with exact maps. A result that is left open is poison.
    pub has_maps: bool,
}

/// The names of the files, without their extension.
pub fn files() -> Vec<String> {
    let names = std::fs::read_dir(repository().join("tests/encodings")).unwrap();
    let names = names.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.filter_map(|name| Some(name.strip_suffix(".cases")?.to_owned())).collect()
}

pub fn cases_in(file: &str) -> Vec<Case> {
    let text = std::fs::read_to_string(repository().join(format!("tests/encodings/{file}.cases"))).unwrap();
    let mut cases = Vec::new();
    for paragraph in text.split("\n\n") {
        let is_uninterpreted = paragraph.contains("// UNINTERPRETED");
        let has_maps = paragraph.contains("// MAPS");
        let lines: Vec<_> = paragraph.lines().filter(|line| !line.starts_with("//")).collect();
        let templates = match lines.first() {
            Some(first) if !first.starts_with('(') => vec![lines.join("\n")],
            _ => lines.join("\n").replace("\n  ", " ").lines().map(str::to_owned).collect(),
        };
        for text in templates.iter().flat_map(|template| alternatives(template)) {
            let source = if text.starts_with('(') { function_around(&text) } else { text };
            if !source.contains('$') {
                cases.push(Case { source, is_uninterpreted, has_maps, is_thorough: true });
                continue;
            }
            for width in widths() {
                let source = source.replace("$T", &format!("i{width}")).replace("$W", &format!("i{}", width + 5));
                cases.push(Case { source, is_uninterpreted, has_maps, is_thorough: THOROUGH_WIDTHS.contains(&width) });
            }
        }
    }
    cases
}

/// Lists that are written alike take their alternatives in step.
fn alternatives(template: &str) -> Vec<String> {
    let Some((_, rest)) = template.split_once("«") else { return vec![template.into()] };
    let list = rest.split_once("»").unwrap().0;
    let choices = list.split('|').map(|choice| template.replace(&format!("«{list}»"), choice.trim()));
    choices.flat_map(|text| alternatives(&text)).collect()
}

/// Of `(types) -> (types) = op`.
fn function_around(line: &str) -> String {
    let (signature, op) = line.split_once(") = ").unwrap();
    let (inputs, results) = signature[1..].split_once(") -> (").unwrap();
    let arguments: Vec<_> = ('a'..).zip(split_types(inputs)).map(|(name, ty)| format!("%{name}: {ty}")).collect();
    let arguments = arguments.join(", ");
    let values: Vec<_> = (0..split_types(results).len()).map(|position| format!("%r{position}")).collect();
    let values = values.join(", ");
    if values.is_empty() {
        return format!("func.func @f({arguments}) {{\n{op}\nreturn\n}}");
    }
    format!("func.func @f({arguments}) -> ({results}) {{\n{values} = {op}\nreturn {values} : {results}\n}}")
}

fn split_types(list: &str) -> Vec<&str> {
    let mut depth = 0;
    let is_separator = |c: char| {
        depth += i32::from(c == '<') - i32::from(c == '>');
        c == ',' && depth == 0
    };
    list.split(is_separator).filter(|ty| !ty.is_empty()).collect()
}
