//! Changes words and lines as well as bytes, so that more inputs get past the parser.

use std::hash::{DefaultHasher, Hash, Hasher};

const NUMBERS: &str = "0 1 2 3 -1 -2 7 63 64 65 128 255 256 65536 16777215 2147483647 2147483648 -2147483648 \
    4294967295 4294967296 4611686018427387904 9223372036854775807 -9223372036854775807 -9223372036854775808 \
    18446744073709551615 ? 0.0 1e400";
const TYPES: &str = "i0 i1 i8 i32 i64 i65 i4096 i16777215 ui8 si32 index f16 bf16 f32 f64 f80 f128 f4E2M1FN \
    f8E8M0FNU none complex<f32> complex<i1> vector<2xi32> vector<[2]xf32> tensor<*xf32> tensor<f32> tensor<0xi32> \
    memref<*xf32> memref<?xf32> tuple<> !llvm.ptr !a.b !quant.uniform<i8:f32,0.5>";

#[derive(PartialEq)]
enum Kind {
    Number,
    Type,
    Value,
    Dotted,
    Other,
}

fn kind(word: &str) -> Kind {
    match word.as_bytes() {
        [b'0'..=b'9' | b'?', ..] => Kind::Number,
        [b'i' | b'f', b'0'..=b'9', ..] | b"index" => Kind::Type,
        [b'%', ..] => Kind::Value,
        _ if word.contains('.') => Kind::Dotted,
        _ => Kind::Other,
    }
}

/// Cuts the whole text into words and single other characters. A shape falls into its sizes and its element type.
fn words(mut text: &str) -> Vec<&str> {
    let mut words = Vec::<&str>::new();
    while let Some(first) = text.chars().next() {
        let end = |belongs: fn(char) -> bool| text[1..].find(|c| !belongs(c)).map_or(text.len(), |at| at + 1);
        let length = match first {
            'x' if words.last().is_some_and(|last| kind(last) == Kind::Number) => 1,
            '0'..='9' => end(|c| c.is_ascii_digit()),
            'a'..='z' | 'A'..='Z' | '%' | '^' | '@' => end(|c| c.is_ascii_alphanumeric() || "_.".contains(c)),
            _ => first.len_utf8(),
        };
        words.extend(text.get(..length));
        text = &text[length..];
    }
    words
}

fn changed(text: &str, mut seed: u64) -> Option<String> {
    let mut below = |bound: usize| {
        let mut hasher = DefaultHasher::new();
        seed.hash(&mut hasher);
        seed = hasher.finish();
        seed as usize % bound.max(1)
    };
    if below(5) == 0 {
        let mut lines = Vec::from_iter(text.split_inclusive('\n'));
        let (from, to) = (below(lines.len()), below(lines.len()));
        let line = *lines.get(from)?;
        match below(3) {
            0 => lines[from] = "",
            1 => lines.swap(from, to),
            _ => lines.insert(to, line),
        }
        return Some(lines.concat());
    }
    let mut words = words(text);
    let wanted = [Kind::Number, Kind::Number, Kind::Type, Kind::Value, Kind::Dotted, Kind::Other];
    let wanted = &wanted[below(wanted.len())];
    let places = Vec::from_iter((0..words.len()).filter(|&at| kind(words[at]) == *wanted));
    let place = *places.get(below(places.len()))?;
    let choices = match wanted {
        Kind::Number => Vec::from_iter(NUMBERS.split(' ')),
        Kind::Type => Vec::from_iter(TYPES.split(' ')),
        _ => Vec::from_iter(places.iter().map(|&at| words[at])),
    };
    let (old, new) = (words[place], choices[below(choices.len())]);
    words[place] = new;
    // A type or a size has to agree with its other mentions.
    if below(2) == 0 {
        words.iter_mut().filter(|word| **word == old).for_each(|word| *word = new);
    }
    Some(words.concat())
}

pub fn mutate(bytes: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    let text = str::from_utf8(&bytes[..size]).ok().filter(|_| !seed.is_multiple_of(3));
    match text.and_then(|text| changed(text, seed.into())).filter(|text| text.len() <= most) {
        Some(text) => {
            bytes[..text.len()].copy_from_slice(text.as_bytes());
            text.len()
        }
        None => libfuzzer_sys::fuzzer_mutate(bytes, size, most),
    }
}
