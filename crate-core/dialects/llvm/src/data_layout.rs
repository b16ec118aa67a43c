//! Checking the string in `llvm.data_layout`.

use crease_base::prelude::*;

pub fn verify_attr(_: &Ir, _: Op, name: &str, value: Attr) -> Fallible {
    if name != "llvm.data_layout" {
        return Ok(());
    }
    let layout = value.as_str().ok_or_else(|| problem!("data-layout", "'{name}' must be a string, but is {value}"))?;
    match layout.split('-').find(|part| is_sound(part) != Some(true)).filter(|_| !layout.is_empty()) {
        Some(part) => Err(problem!("data-layout", "LLVM's data layouts have no part like '{part}'")),
        None => Ok(()),
    }
}

/// Whether a module around the op states a layout, so that LLVM's default one may not hold.
pub fn has_layout(ir: &Ir, op: Op) -> bool {
    ir.ancestors(op).any(|outer| ir.probe(outer).flag("llvm.data_layout") || ir.probe(outer).flag("dlti.dl_spec"))
}

fn number(text: &str) -> Option<u32> {
    text.parse().ok().filter(|&number| number < 1 << 24 && !text.starts_with('+'))
}

/// In bits: a power of two of bytes.
fn is_alignment(bits: u32) -> bool {
    (8..1 << 16).contains(&bits) && bits.is_power_of_two()
}

/// The least alignment, and perhaps a preferred one.
fn are_alignments(given: &[u32]) -> bool {
    matches!(given.len(), 1 | 2) && given.is_sorted() && given.iter().all(|&bits| is_alignment(bits))
}

fn is_sound(part: &str) -> Option<bool> {
    if let Some(mangling) = part.strip_prefix("m:") {
        return Some(mangling.len() == 1 && "elomxwa".contains(mangling));
    }
    let mut pieces = part.split(':');
    let (kind, first) = pieces.next()?.split_at_checked(1)?;
    let rest: Vec<u32> = pieces.map(number).collect::<Option<_>>()?;
    Some(match (kind, &rest[..]) {
        ("e" | "E", []) => first.is_empty(),
        ("P" | "G" | "A", []) => number(first).is_some(),
        ("S", []) => first == "0" || is_alignment(number(first)?),
        ("F", []) => is_alignment(number(first.strip_prefix(['i', 'n'])?)?),
        ("n", _) => !rest.contains(&0) && if first == "i" { !rest.is_empty() } else { number(first)? > 0 },
        ("i" | "f" | "v", _) => {
            number(first)? > 0 && are_alignments(&rest) && (part.split(':').next() != Some("i8") || rest[0] == 8)
        }
        ("a", _) => {
            matches!(first, "" | "0")
                && are_alignments(&rest.iter().map(|&bits| if bits == 0 { 8 } else { bits }).collect::<Vec<_>>())
        }
        ("p", &[size @ (1..), ref rest @ ..]) => {
            let space = first.trim_start_matches(['u', 'e']).split('(').next()?;
            let (alignments, index) = rest.split_at(rest.len().min(2));
            let index_fits = index.len() <= 1 && index.iter().all(|bits| (1..=size).contains(bits));
            (space.is_empty() || number(space).is_some()) && are_alignments(alignments) && index_fits
        }
        _ => false,
    })
}
