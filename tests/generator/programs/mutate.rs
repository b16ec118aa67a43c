//! Small changes to the text of a test case. The cases reach every rule, so these reach the edges of each.

use std::ops::Range;

use super::random::Random;
use super::types::{self, FLOATS, INTS};

type Mutation = fn(&str, &mut Random) -> Option<String>;

const MUTATIONS: &[Mutation] = &[
    change_number,
    change_number,
    change_size,
    change_shape,
    change_shape,
    change_element,
    lift_to_tensors,
    poison_constant,
    define_argument,
    define_argument,
    cast_result,
    hide_number,
    change_operand,
];

const INTEGER_MUTATIONS: &[Mutation] = &[
    change_number,
    change_number,
    change_width,
    change_flags,
    change_flags,
    change_flags,
    change_kin,
    change_kin,
    lift_to_tensors,
    poison_constant,
    define_argument,
    hide_number,
    change_operand,
];

/// What a faulty pass might do.
const FAULTS: &[Mutation] =
    &[change_number, change_flags, change_kin, change_operand, change_operand, move_line, move_line, drop_line];

/// Words that may stand for each other.
const KIN: &[&[&str]] = &[
    &["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"],
    &["arith.addi", "arith.subi", "arith.muli", "arith.shli"],
    &["arith.andi", "arith.ori", "arith.xori", "arith.maxsi", "arith.maxui", "arith.minsi", "arith.minui"],
    &["arith.divsi", "arith.divui", "arith.remsi", "arith.remui", "arith.ceildivsi", "arith.floordivsi"],
    &["arith.shrsi", "arith.shrui"],
    &["arith.extsi", "arith.extui"],
    &["arith.index_cast", "arith.index_castui"],
    &["mod", "floordiv", "ceildiv"],
    &["^bb0", "^bb1", "^bb2", "^bb3"],
];

pub fn mutated(case: &str, cases: &[String], random: &mut Random) -> String {
    changed_by(MUTATIONS, case, cases, random)
}

pub fn with_other_integers(case: &str, cases: &[String], random: &mut Random) -> String {
    changed_by(INTEGER_MUTATIONS, case, cases, random)
}

/// The text with one change, which may or may not keep it valid, and may or may not keep what it does.
pub fn miscompiled(text: &str, random: &mut Random) -> Option<String> {
    random.pick(FAULTS)(text, random).filter(|changed| changed != text)
}

fn changed_by(mutations: &[Mutation], case: &str, cases: &[String], random: &mut Random) -> String {
    let (mut text, mut wanted) = (case.to_string(), random.pick(&[1, 1, 1, 2, 2, 3]));
    for _ in 0..20 {
        let changed =
            if random.one_in(12) { change_op(&text, cases, random) } else { random.pick(mutations)(&text, random) };
        if let Some(changed) = changed.filter(|changed| wanted > 0 && *changed != text) {
            (text, wanted) = (changed, wanted - 1);
        }
    }
    text
}

fn choose<T: Clone>(items: impl Iterator<Item = T>, random: &mut Random) -> Option<T> {
    let items: Vec<_> = items.collect();
    (!items.is_empty()).then(|| random.pick(&items))
}

fn spliced(text: &str, range: Range<usize>, new: &str) -> String {
    [&text[..range.start], new, &text[range.end..]].concat()
}

/// Names, numbers and keywords.
fn words(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric() && !"%_.-+#^@".contains(letter));
    words.filter(|word| !word.is_empty()).map(|word| (place(text, word), word))
}

fn place(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr() as usize - text.as_ptr() as usize;
    start..start + part.len()
}

/// Each tensor and memref type.
fn shaped_types(text: &str) -> impl Iterator<Item = &str> {
    let starts = text.match_indices("tensor<").chain(text.match_indices("memref<"));
    starts.filter_map(|(start, _)| {
        let mut depth = 0;
        let length = text[start..].find(|letter| {
            depth += i32::from(letter == '<') - i32::from(letter == '>');
            letter == '>' && depth == 0
        })?;
        Some(&text[start..=start + length])
    })
}

/// `tensor`, the sizes, and all after them.
fn split_type(ty: &str) -> (&str, Vec<String>, &str) {
    let (mut sizes, mut rest) = (Vec::new(), &ty["tensor<".len()..]);
    while let Some((size, after)) =
        rest.split_once('x').filter(|(size, _)| ["?", "*"].contains(size) || size.parse::<u64>().is_ok())
    {
        sizes.push(size.to_string());
        rest = after;
    }
    (&ty[.."tensor".len()], sizes, rest)
}

fn join_type(kind: &str, sizes: &[String], rest: &str) -> String {
    format!("{kind}<{}{rest}", sizes.iter().map(|size| format!("{size}x")).collect::<String>())
}

/// A type that `ty` can be cast to.
fn recast(ty: &str, random: &mut Random) -> String {
    let (kind, mut sizes, rest) = split_type(ty);
    if sizes == ["*"] {
        sizes = vec!["?".into(); random.below(3)];
    } else if random.one_in(6) && !rest.contains(',') {
        return format!("{kind}<*x{rest}");
    }
    let surely = random.below(sizes.len());
    for (axis, size) in sizes.iter_mut().enumerate() {
        if axis == surely || random.one_in(2) {
            *size = if size == "?" { random.size().to_string() } else { "?".into() };
        }
    }
    join_type(kind, &sizes, rest)
}

fn change_number(text: &str, random: &mut Random) -> Option<String> {
    let is_number = |word: &str| word.parse::<f64>().is_ok() || ["true", "false"].contains(&word);
    let (range, old) = choose(words(text).filter(|word| is_number(word.1)), random)?;
    let new = match old {
        "true" => "false".into(),
        "false" => "true".into(),
        _ if old.contains('.') => {
            let element = FLOATS.iter().filter_map(|float| Some((text[range.end..].find(float)?, *float))).min();
            types::number(element?.1, random)
        }
        _ => random.awkward().to_string(),
    };
    Some(spliced(text, range, &new))
}

/// Changes one size in every type.
fn change_size(text: &str, random: &mut Random) -> Option<String> {
    let old = choose(shaped_types(text).flat_map(|ty| split_type(ty).1), random)?;
    let new = random.pick(&["0", "1", "1", "?", "?", "3", "4294967296", "9223372036854775807"]);
    let changed = shaped_types(text).fold(text.to_string(), |changed, ty| {
        let (kind, sizes, rest) = split_type(ty);
        let sizes: Vec<_> = sizes.into_iter().map(|size| if size == old { new.into() } else { size }).collect();
        changed.replace(ty, &join_type(kind, &sizes, rest))
    });
    Some(if new != "?" && random.one_in(2) { replace_word(&changed, &old, new) } else { changed })
}

fn replace_word(text: &str, old: &str, new: &str) -> String {
    let ranges: Vec<_> = words(text).filter(|word| word.1 == old).map(|word| word.0).collect();
    ranges.into_iter().rev().fold(text.to_string(), |text, range| spliced(&text, range, new))
}

fn change_shape(text: &str, random: &mut Random) -> Option<String> {
    let old = choose(shaped_types(text), random)?;
    let (kind, sizes, rest) = split_type(old);
    let new = match random.below(8) {
        0 if !rest.contains(',') => join_type(kind, &sizes, &format!("{}, 1>", &rest[..rest.len() - 1])),
        _ => recast(old, random),
    };
    Some(text.replace(old, &new))
}

fn change_element(text: &str, random: &mut Random) -> Option<String> {
    let old = choose(INTS.iter().chain(FLOATS).filter(|element| text.contains(*element)), random)?;
    let new = match random.below(8) {
        0 => random.pick(&["ui8", "si32", "f32", "i32", "complex<f32>"]),
        _ => random.pick(if types::is_float(old) { FLOATS } else { INTS }),
    };
    Some(replace_word(&text.replace(&format!("x{old}"), &format!("x{new}")), old, new))
}

/// Has a case about numbers work on tensors or vectors of them.
fn lift_to_tensors(text: &str, random: &mut Random) -> Option<String> {
    if text.contains("tensor") || text.contains("memref") || !text.contains("arith.") {
        return None;
    }
    let has_constants = text.contains("arith.constant");
    let shapes: &[&str] =
        if has_constants { &["tensor<2x", "tensor<0x", "tensor<", "vector<[2]x"] } else { &["tensor<?x", "tensor<*x"] };
    let shape = random.pick(shapes);
    let lift_constant = |line: &str| match line.split_once("arith.constant ") {
        Some((name, value)) => {
            let (value, ty) = value.split_once(" : ").unwrap_or((value, "i1"));
            format!("{name}arith.constant dense<{value}> : {ty}\n")
        }
        None => format!("{line}\n"),
    };
    let text: String = text.lines().map(lift_constant).collect();
    let elements: Vec<_> = words(&text).filter(|word| INTS.contains(&word.1) || FLOATS.contains(&word.1)).collect();
    Some(
        elements
            .into_iter()
            .rev()
            .fold(text.clone(), |text, (range, element)| spliced(&text, range, &format!("{shape}{element}>"))),
    )
}

fn poison_constant(text: &str, random: &mut Random) -> Option<String> {
    let (start, _) = choose(text.match_indices("arith.constant "), random)?;
    let line = text[start..].lines().next()?;
    Some(spliced(
        text,
        place(text, line),
        &format!("ub.poison : {}", line.rsplit_once(" : ").map_or("i1", |parts| parts.1)),
    ))
}

fn header(text: &str) -> Option<&str> {
    text.lines().find(|line| line.contains("func.func") && line.ends_with('{'))
}

/// Writes ops at the start of the function.
fn with_prelude(text: &str, ops: &str) -> Option<String> {
    let end = place(text, header(text)?).end;
    Some(spliced(text, end..end, &format!("\n  {ops}")))
}

/// Turns an argument into the result of a cast, a constant, poison or a computed zero.
fn define_argument(text: &str, random: &mut Random) -> Option<String> {
    let header = header(text)?;
    let (_, name) = choose(words(header).filter(|word| word.1.starts_with('%')), random)?;
    let rest = text[place(text, name).end..].strip_prefix(": ")?;
    let shaped = shaped_types(rest).find(|ty| rest.starts_with(ty));
    let ty = shaped.or_else(|| rest.split([',', ')']).next())?;
    let element = shaped.map_or(ty, |ty| split_type(ty).2.trim_end_matches('>'));
    let literal = INTS.iter().chain(FLOATS).find(|known| **known == element).map(|known| types::number(known, random));
    let (mut given, dialect) = (ty.to_string(), ty.split('<').next()?);
    let op = match random.below(8) {
        0 => format!("ub.poison : {ty}"),
        1 if shaped.is_none() => format!("arith.subi {name}_, {name}_ : {ty}"),
        _ if shaped.is_none() => format!("arith.constant {} : {ty}", literal?),
        1 | 2 if dialect == "tensor" && !ty.contains(['?', '*']) => {
            format!("arith.constant dense<{}> : {ty}", literal?)
        }
        _ => {
            given = recast(ty, random);
            format!("{dialect}.cast {name}_ : {given} to {ty}")
        }
    };
    let text = spliced(text, place(text, name).start..place(text, ty).end, &format!("{name}_: {given}"));
    with_prelude(&text, &format!("{name} = {op}"))
}

fn cast_result(text: &str, random: &mut Random) -> Option<String> {
    let line = text.lines().map(str::trim).find(|line| line.starts_with("return %"))?;
    let (name, ty) = line["return ".len()..].split_once(" : ").filter(|parts| !parts.0.contains(','))?;
    let (new, header) = (recast(shaped_types(ty).find(|shaped| *shaped == ty)?, random), header(text)?);
    let cast =
        format!("%cast{0} = {1}.cast {name} : {ty} to {new}\n  return %cast{0} : {new}", text.len(), split_type(ty).0);
    Some(text.replacen(line, &cast, 1).replacen(header, &format!("{} -> {new} {{", header.rsplit_once(" -> ")?.0), 1))
}

/// Turns a number in a list into an operand.
fn hide_number(text: &str, random: &mut Random) -> Option<String> {
    let is_listed = |(range, word): &(Range<usize>, &str)| {
        let line = text[..range.start].rsplit('\n').next().unwrap_or_default();
        let takes_operands =
            ["_slice", "subview", "pad ", "reinterpret", "_index", "forall ("].iter().any(|op| line.contains(op));
        word.parse::<i64>().is_ok() && takes_operands && !line.contains(" : ")
    };
    let (range, old) = choose(words(text).filter(is_listed), random)?;
    let (name, new) =
        (format!("%number{}", text.len()), if random.one_in(2) { old.into() } else { random.awkward().to_string() });
    with_prelude(&spliced(text, range, &name), &format!("{name} = arith.constant {new} : index"))
}

fn change_operand(text: &str, random: &mut Random) -> Option<String> {
    let names = |text| words(text).filter(|word| word.1.starts_with('%'));
    let (range, _) = choose(names(text).filter(|(range, name)| text[..range.start].contains(name)), random)?;
    let (_, new) = choose(names(&text[..text[..range.start].rfind('\n')?]), random)?;
    Some(spliced(text, range, new))
}

/// Swaps an op for another of its dialect.
fn change_op(text: &str, cases: &[String], random: &mut Random) -> Option<String> {
    let is_op = |word: &str| {
        word.starts_with(char::is_lowercase)
            && word.contains('.')
            && !word.starts_with("func.")
            && !word.contains(".const")
    };
    let (range, old) = choose(words(text).filter(|word| is_op(word.1)), random)?;
    let dialect = &old[..=old.find('.')?];
    let other = choose(cases.iter().filter(|case| case.contains(dialect)), random)?;
    let (_, new) = choose(words(other).filter(|word| is_op(word.1) && word.1.starts_with(dialect)), random)?;
    Some(spliced(text, range, new))
}

fn change_width(text: &str, random: &mut Random) -> Option<String> {
    let old = choose(["i8", "i16", "i32", "i64"].into_iter().filter(|element| text.contains(element)), random)?;
    let new = random.pick(&["i1", "i2", "i4", "i8", "i8", "i16", "i32", "i64", "index"]);
    Some(replace_word(&text.replace(&format!("x{old}"), &format!("x{new}")), old, new))
}

/// Gives other flags to each op that can have some, or to one of them.
fn change_flags(text: &str, random: &mut Random) -> Option<String> {
    let overflow = [" overflow<nsw>", " overflow<nuw>", " overflow<nsw, nuw>", ""];
    let is_thorough = random.one_in(2);
    let usual = random.pick(&overflow);
    let flagged = |line: &str| {
        let has = |ops: &[&str]| ops.iter().any(|op| line.contains(&format!("arith.{op} ")));
        let flags = match () {
            () if !is_thorough && !random.one_in(3) => return None,
            () if has(&["addi", "subi", "muli", "shli", "trunci"]) => usual,
            () if has(&["divsi", "divui", "shrsi", "shrui"]) => " exact",
            () => return None,
        };
        let (op, types) = line.split_once(" : ")?;
        Some(format!("{}{flags} : {types}", op.split(" overflow<").next()?.trim_end_matches(" exact")))
    };
    Some(text.lines().map(flagged).zip(text.lines()).map(|(new, old)| new.unwrap_or(old.into()) + "\n").collect())
}

fn change_kin(text: &str, random: &mut Random) -> Option<String> {
    let kin_of = |word| KIN.iter().find(|kin| kin.contains(&word));
    let (range, old) = choose(words(text).filter(|word| kin_of(word.1).is_some()), random)?;
    Some(spliced(text, range, random.pick(kin_of(old)?)))
}

/// Moves an op past a few others, which may take it into a region or out of one.
fn move_line(text: &str, random: &mut Random) -> Option<String> {
    let mut lines: Vec<_> = text.split_inclusive('\n').collect();
    let from = random.below(lines.len());
    let line = lines.remove(from);
    lines.insert(from.saturating_add_signed(random.between(-3, 3) as isize).min(lines.len()), line);
    Some(lines.concat())
}

fn drop_line(text: &str, random: &mut Random) -> Option<String> {
    let line = choose(text.split_inclusive('\n').filter(|line| !line.contains(['=', '{', '}'])), random)?;
    Some(spliced(text, place(text, line), ""))
}
