//! The types of the arguments and results that a harness can deal with, read from their text.

use crate::programs::Random;

const DYNAMIC_SIZE: &str = "2";

/// A scalar, or a vector, a ranked tensor or a memref of scalars with no layout.
#[derive(Clone)]
pub struct Type {
    pub kind: Option<String>,
    pub dims: Vec<String>,
    pub element: String,
}

impl Type {
    pub fn read(text: &str) -> Option<Type> {
        let shaped = text.strip_suffix('>').and_then(|text| text.split_once('<'));
        let (kind, mut rest) = shaped.map_or((None, text), |(kind, rest)| (Some(kind), rest));
        let mut dims = Vec::new();
        while let Some((dim, after)) =
            rest.split_once('x').filter(|(dim, _)| *dim == "?" || dim.trim_matches(['[', ']']).parse::<u16>().is_ok())
        {
            dims.push(dim.to_string());
            rest = after;
        }
        let ty = Type { kind: kind.map(String::from), dims, element: rest.into() };
        let is_number = ty.int_width().is_some() || ["f16", "bf16", "f32", "f64"].contains(&rest);
        (is_number && matches!(kind, None | Some("vector" | "tensor" | "memref"))).then_some(ty)
    }

    pub fn int_width(&self) -> Option<u32> {
        let width = if self.element == "index" { "64" } else { self.element.strip_prefix('i')? };
        width.parse().ok().filter(|width| (1..=64).contains(width))
    }

    pub fn is_memref(&self) -> bool {
        self.kind.as_deref() == Some("memref")
    }

    pub fn is_vector(&self) -> bool {
        self.kind.as_deref() == Some("vector")
    }

    pub fn spelled(&self, kind: &str, element: &str) -> String {
        format!("{kind}<{}{element}>", self.dims.iter().map(|dim| format!("{dim}x")).collect::<String>())
    }

    pub fn text(&self) -> String {
        self.kind.as_ref().map_or(self.element.clone(), |kind| self.spelled(kind, &self.element))
    }

    pub fn made_static(&self, vscale: u32) -> Type {
        let dims =
            self.dims.iter().map(|dim| if dim == "?" { DYNAMIC_SIZE.into() } else { with_fixed_sizes(dim, vscale) });
        Type { dims: dims.collect(), ..self.clone() }
    }

    pub fn literal(&self, dims: &[String], random: &mut Random) -> String {
        if let Some((first, rest)) = dims.split_first() {
            let items = Vec::from_iter((0..first.parse().unwrap()).map(|_: u16| self.literal(rest, random)));
            return format!("[{}]", items.join(", "));
        }
        match self.int_width() {
            None => format!("{:?}", random.between(-64, 64) as f64 / 16.0),
            Some(1) => random.one_in(2).to_string(),
            Some(_) if self.element == "index" => random.between(0, 2).to_string(),
            Some(width) => random.between(-1 << (width.min(16) - 1), (1 << (width.min(16) - 1)) - 1).to_string(),
        }
    }
}

/// Dimensions such as `2x[4]`, with the size that each scalable one has in a run.
pub fn with_fixed_sizes(dims: &str, vscale: u32) -> String {
    let fixed = |(index, piece): (usize, &str)| match piece.parse::<u32>() {
        Ok(size) if index % 2 == 1 => (size * vscale).to_string(),
        _ => piece.into(),
    };
    dims.split(['[', ']']).enumerate().map(fixed).collect()
}

/// The items of `(a, b)` or of `a`, and the text after them.
pub fn type_list(text: &str) -> (Vec<&str>, &str) {
    let (is_list, mut depth, mut items) = (text.starts_with('('), 0, Vec::new());
    let mut start = usize::from(is_list);
    for (at, letter) in text.char_indices().skip(start) {
        match letter {
            '<' | '(' | '[' => depth += 1,
            ',' | ')' if depth == 0 => {
                items.extend(Some(text[start..at].trim()).filter(|item| !item.is_empty()));
                start = at + 1;
                if letter == ')' || !is_list {
                    break;
                }
            }
            '>' if text[..at].ends_with('-') => {}
            '>' | ')' | ']' => depth -= 1,
            _ => {}
        }
    }
    (items, &text[start..])
}
