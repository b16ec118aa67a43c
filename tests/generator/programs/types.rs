//! Types that remember the sizes which they hide, and literals of them.

use std::fmt::{self, Display};

use super::random::Random;

pub const INTS: &[&str] = &["i1", "i8", "i32", "i32", "i64", "index", "i1", "i2", "i7", "i16", "i33", "i128", "i0"];
pub const FLOATS: &[&str] = &["f32", "f32", "f32", "f64", "f16", "bf16", "f8E5M2", "f8E4M3FN", "f80", "f128"];
pub const COMPLEXES: &[&str] = &["complex<f32>", "complex<f64>", "complex<f16>"];

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Scalar,
    Vector,
    Tensor,
    Memref,
}

/// A size, stride or offset, which a type may hide as `?`. A vector hides a multiple of its size, as `[4]`.
#[derive(Clone, Copy, PartialEq)]
pub struct Dim {
    pub size: i64,
    pub is_static: bool,
}

impl Dim {
    pub fn fixed(size: i64) -> Dim {
        Dim { size, is_static: true }
    }

    pub fn hidden(size: i64) -> Dim {
        Dim { size, is_static: false }
    }

    pub fn times(self, other: Dim) -> Dim {
        Dim { size: self.size.wrapping_mul(other.size), is_static: self.is_static && other.is_static }
    }

    pub fn plus(self, other: Dim) -> Dim {
        Dim { size: self.size.wrapping_add(other.size), is_static: self.is_static && other.is_static }
    }

    pub fn product(dims: &[Dim]) -> Dim {
        dims.iter().copied().fold(Dim::fixed(1), Dim::times)
    }

    /// May reveal another size than the one that was hidden.
    pub fn recast(self, random: &mut Random) -> Dim {
        let size = if !self.is_static && random.one_in(10) { random.size() } else { self.size };
        Dim { size, is_static: !random.one_in(if self.is_static { 2 } else { 4 }) }
    }
}

impl Display for Dim {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.is_static { self.size.fmt(f) } else { f.write_str("?") }
    }
}

#[derive(Clone, PartialEq)]
pub struct Ty {
    pub kind: Kind,
    pub element: &'static str,
    pub dims: Vec<Dim>,
    pub is_ranked: bool,
    /// The strides and the offset.
    pub layout: Option<(Vec<Dim>, Dim)>,
    pub memory_space: u8,
}

impl Ty {
    pub fn scalar(element: &'static str) -> Ty {
        Ty { kind: Kind::Scalar, element, dims: Vec::new(), is_ranked: true, layout: None, memory_space: 0 }
    }

    pub fn shaped(kind: Kind, element: &'static str, random: &mut Random) -> Ty {
        let rank = random.pick(&[0, 1, 1, 1, 2, 2, 2, 2, 3]);
        let dim = |_| match kind {
            Kind::Vector => Dim::fixed(random.between(1, 3)),
            _ => Dim { size: random.size(), is_static: !random.one_in(3) },
        };
        Ty { kind, dims: (0..rank).map(dim).collect(), ..Ty::scalar(element) }
    }

    pub fn of(&self, element: &'static str) -> Ty {
        Ty { element, ..self.clone() }
    }

    pub fn with_dims(&self, dims: Vec<Dim>) -> Ty {
        Ty { dims, is_ranked: true, layout: None, ..self.clone() }
    }

    pub fn is_static(&self) -> bool {
        self.is_ranked && self.dims.iter().all(|dim| dim.is_static)
    }

    /// A type that this one can be cast to and from.
    pub fn recast(&self, random: &mut Random) -> Ty {
        let dims = self.dims.iter().map(|dim| dim.recast(random)).collect();
        Ty { dims, is_ranked: !self.is_ranked || !random.one_in(10), ..self.clone() }
    }

    pub fn literal(&self, random: &mut Random) -> String {
        if self.kind == Kind::Scalar {
            return number(self.element, random).replace('(', "[").replace(')', "]");
        }
        let is_splat = random.one_in(2) || !self.is_static() || !(1..=24).contains(&Dim::product(&self.dims).size);
        format!("dense<{}>", self.elements(if is_splat { &[] } else { &self.dims }, random))
    }

    fn elements(&self, dims: &[Dim], random: &mut Random) -> String {
        let Some((outer, inner)) = dims.split_first() else { return number(self.element, random) };
        format!("[{}]", list((0..outer.size).map(|_| self.elements(inner, random))))
    }
}

impl Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let kind = match self.kind {
            Kind::Scalar => return f.write_str(self.element),
            Kind::Vector => "vector",
            Kind::Tensor => "tensor",
            Kind::Memref => "memref",
        };
        let has_space = self.kind == Kind::Memref && self.memory_space != 0;
        let space = if has_space { format!(", {}", self.memory_space) } else { String::new() };
        if !self.is_ranked {
            return write!(f, "{kind}<*x{}{space}>", self.element);
        }
        let is_scalable = |dim: &Dim| self.kind == Kind::Vector && !dim.is_static;
        let spell = |dim| if is_scalable(dim) { format!("[{}]x", dim.size) } else { format!("{dim}x") };
        let dims: String = self.dims.iter().map(spell).collect();
        let layout = self.layout.as_ref();
        let layout = layout.map(|(strides, offset)| format!(", strided<[{}], offset: {offset}>", list(strides)));
        write!(f, "{kind}<{dims}{}{}{space}>", self.element, layout.unwrap_or_default())
    }
}

pub fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

pub fn width(element: &str) -> u32 {
    let digits = element.split(|letter: char| !letter.is_ascii_digit()).find(|digits| !digits.is_empty());
    digits.map_or(64, |digits| digits.parse().unwrap())
}

pub fn is_float(element: &str) -> bool {
    FLOATS.contains(&element)
}

pub fn part_of(complex: &'static str) -> &'static str {
    complex.trim_start_matches("complex<").trim_end_matches('>')
}

pub fn any_element(random: &mut Random) -> &'static str {
    random.favourite(&["f32", "f32", "i32", "i8", "i1", "index", "f16", "i64", "complex<f32>"])
}

pub fn number(element: &'static str, random: &mut Random) -> String {
    if COMPLEXES.contains(&element) {
        return format!("({}, {})", number(part_of(element), random), number(part_of(element), random));
    }
    if is_float(element) {
        return float(element, random).into();
    }
    let unused = 128 - width(element).max(1);
    let value = match random.below(12) {
        _ if width(element) == 0 => 0,
        0 => i128::MIN >> unused,
        1 => i128::MAX >> unused,
        _ => i128::from(random.awkward()) << unused >> unused,
    };
    if element == "i1" || element.starts_with('u') {
        ((value as u128) << unused >> unused).to_string()
    } else {
        value.to_string()
    }
}

fn float(element: &str, random: &mut Random) -> &'static str {
    // NaN, both infinities, the largest number and the smallest.
    let special: &[&str] = match element {
        "f32" => &["0x7FC00000", "0x7F800000", "0xFF800000", "0x7F7FFFFF", "0x00000001"],
        "f64" => &["0x7FF8000000000000", "0x7FF0000000000000", "0xFFF0000000000000", "1.7e308", "4.9e-324"],
        "f16" => &["0x7E00", "0x7C00", "0xFC00", "0x7BFF", "0x0001"],
        "bf16" => &["0x7FC0", "0x7F80", "0xFF80", "0x7F7F", "0x0001"],
        _ => &["0x7F", "1.0e9", "-1.0e9"],
    };
    let usual = &["0.0", "0.0", "-0.0", "-0.0", "1.0", "1.0", "-1.0", "2.0", "0.5", "0.1", "-2.5", "127.5", "256.0"];
    let pool = if random.one_in(4) { special } else { usual };
    random.pick(pool)
}
