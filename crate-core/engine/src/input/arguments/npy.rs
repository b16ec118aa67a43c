//! NumPy's `.npy` format, versions 1 to 3: a magic string, a header that is a Python dictionary, and the elements.

use super::dtype::Dtype;
use crate::eval::{self, row_major_strides};
use crate::ir::{Attr, Type, shape};
use crate::limits;
use crate::problem::counted;

const MAGIC: &[u8] = b"\x93NUMPY";
const CUT_HEADER: &str = "it is truncated in its header";

/// NumPy's own limit.
const MOST_DIMENSIONS: usize = 64;

pub struct Array<'a> {
    dtype: Dtype,
    shape: Vec<i64>,
    /// The first index runs fastest.
    is_fortran_order: bool,
    elements: &'a [u8],
}

/// Or is cut off within the magic string.
pub fn starts_array(bytes: &[u8]) -> bool {
    !bytes.is_empty() && bytes.iter().zip(MAGIC).all(|(byte, magic)| byte == magic)
}

/// There are several if `numpy.save` was called more than once on one open file.
pub fn arrays(mut bytes: &[u8]) -> Result<Vec<Array<'_>>, String> {
    if bytes.is_empty() {
        return Err("it is empty".into());
    }
    let mut arrays = Vec::new();
    while !bytes.is_empty() {
        if starts_array(bytes) {
            arrays.push(Array::take(&mut bytes)?);
        } else if arrays.is_empty() {
            return Err("it does not start as a .npy file does; write it with numpy.save, and copy it as binary".into());
        } else {
            return Err(format!("it has {} more than its shape and dtype account for", counted(bytes.len(), "byte")));
        }
    }
    Ok(arrays)
}

fn take_header<'a>(bytes: &mut &'a [u8]) -> Result<&'a [u8], String> {
    let (length, rest) = match *bytes.get(MAGIC.len()..).ok_or(CUT_HEADER)? {
        [1, _, a, b, ref rest @ ..] => (u32::from_le_bytes([a, b, 0, 0]), rest),
        [2 | 3, _, a, b, c, d, ref rest @ ..] => (u32::from_le_bytes([a, b, c, d]), rest),
        [major @ (0 | 4..), minor, ..] => {
            return Err(format!("it is of version {major}.{minor} of the .npy format, and Crease reads 1 to 3"));
        }
        _ => return Err(CUT_HEADER.into()),
    };
    let (header, rest) = rest.split_at_checked(length as usize).ok_or(CUT_HEADER)?;
    *bytes = rest;
    Ok(header)
}

/// What follows a key in the header, to the header's end.
fn value_of<'a>(header: &'a str, key: &str) -> Option<&'a str> {
    Some(header.split_once(&format!("'{key}'"))?.1.trim_start().strip_prefix(':')?.trim_start())
}

fn read_shape(tuple: &str) -> Option<Vec<i64>> {
    let (sizes, _) = tuple.strip_prefix('(')?.split_once(')')?;
    // Python 2 wrote a long integer as `3L`.
    let size = |size: &str| size.trim().trim_end_matches('L').parse().ok().filter(|&size| size >= 0);
    let shape: Vec<i64> = sizes.trim().split_terminator(',').map(size).collect::<Option<_>>()?;
    (shape.len() <= MOST_DIMENSIONS).then_some(shape)
}

/// As Python prints it.
fn tuple(shape: &[i64]) -> String {
    let sizes: Vec<_> = shape.iter().map(i64::to_string).collect();
    format!("({}{})", sizes.join(", "), if shape.len() == 1 { "," } else { "" })
}

impl<'a> Array<'a> {
    fn take(bytes: &mut &'a [u8]) -> Result<Array<'a>, String> {
        let header = String::from_utf8_lossy(take_header(bytes)?).replace('"', "'");
        let damaged = |key: &str| format!("its header has no sound '{key}'");
        let descr = value_of(&header, "descr").ok_or_else(|| damaged("descr"))?;
        if descr.starts_with('[') {
            return Err("its dtype is structured, and not one of numbers; save each field apart".into());
        }
        let dtype = Dtype::read(descr.split('\'').nth(1).ok_or_else(|| damaged("descr"))?)?;
        let shape = value_of(&header, "shape").and_then(read_shape).ok_or_else(|| damaged("shape"))?;
        let is_fortran_order = match value_of(&header, "fortran_order") {
            Some(value) if value.starts_with("True") => true,
            Some(value) if value.starts_with("False") => false,
            _ => return Err(damaged("fortran_order")),
        };

        let Some(count) = shape::element_count(&shape).filter(|&count| count as u64 <= limits::RUN_ELEMENTS) else {
            let limit = limits::RUN_ELEMENTS;
            return Err(format!("its shape {} is past the limit of {limit} elements in a run", tuple(&shape)));
        };
        let length = count as usize * dtype.size;
        let Some((elements, rest)) = bytes.split_at_checked(length) else {
            let wanted = format!("the shape {} of {} takes {}", tuple(&shape), dtype.name(), counted(length, "byte"));
            return Err(format!("it is truncated: {wanted}, but it has {}", bytes.len()));
        };
        *bytes = rest;
        Ok(Array { dtype, shape, is_fortran_order, elements })
    }

    /// What `eval::read_argument` would give for the same numbers.
    pub fn to_argument(&self, ty: Type, vscale: i64) -> Result<Attr, String> {
        let wanted = eval::literal_type(ty, vscale);
        let element = eval::held_as(wanted);
        if element.complex_part().unwrap_or(element).width().is_none() {
            return Err(format!("an array cannot stand for a value of type {ty}"));
        }
        let sizes = if wanted.is_shaped() { wanted.ranked_shape() } else { Some(&[][..]) };
        if sizes.is_some_and(|sizes| !shape::are_compatible(sizes, &self.shape)) {
            let scalar = if wanted.is_shaped() { "" } else { ", for which the shape is ()" };
            return Err(format!("the array's shape is {}, but the function takes {ty}{scalar}", tuple(&self.shape)));
        }
        let bytes = self.dtype.convert(self.in_row_major_order(), element);
        let bytes = bytes.map_err(|why| format!("the function takes {ty}, but {why}"))?;
        let literal = Attr::dense(Type::tensor(&self.shape, element), bytes);
        let scalar = if wanted.is_shaped() { None } else { literal.as_dense().and_then(|dense| dense.element(0)) };
        Ok(scalar.unwrap_or(literal))
    }

    fn in_row_major_order(&self) -> Vec<u8> {
        let mut ordered = self.elements.to_vec();
        if !self.is_fortran_order || ordered.is_empty() {
            return ordered;
        }
        let size = self.dtype.size;
        let strides = row_major_strides(&self.shape);
        for (position, element) in self.elements.chunks(size).enumerate() {
            let mut rest = position;
            let mut target = 0;
            for (&length, &stride) in self.shape.iter().zip(&strides) {
                target += rest % length as usize * stride as usize;
                rest /= length as usize;
            }
            ordered[target * size..][..size].copy_from_slice(element);
        }
        ordered
    }
}
