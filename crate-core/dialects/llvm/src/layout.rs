//! Sizes, alignments and offsets, as LLVM works them out from a data layout.

use crease_base::prelude::*;
use crease_engine::limits::NESTING;

use super::types;

/// What holds where the module's layout says nothing else.
const DEFAULT: &str = "p:64:64-i8:8-i16:16-i32:32-i64:32:64-f16:16-f32:32-f64:64-f128:128-v64:64-v128:128-a:0:64";

/// In bytes.
#[derive(Clone, Copy)]
pub struct Extent {
    /// With the padding that keeps the next value aligned.
    pub size: u64,
    pub alignment: u64,
    pub preferred: u64,
}

/// One part of a layout string: `i64:32:64` is for kind `i` and key 64. A pointer's key is its address space.
struct Part {
    kind: char,
    key: u64,
    bits: Vec<u64>,
}

pub struct Layout {
    /// Later ones override earlier ones.
    parts: Vec<Part>,
    pub stated: Option<&'static str>,
}

impl Layout {
    /// That of the nearest module that states one.
    pub fn at(ir: &Ir, op: Op) -> Layout {
        let stated =
            [op].into_iter().chain(ir.ancestors(op)).find_map(|op| ir.probe(op).attr("llvm.data_layout")?.as_str());
        let part = |text: &str| {
            let mut numbers =
                text.split(':').map(|piece| piece.trim_matches(|c: char| !c.is_ascii_digit()).parse().unwrap_or(0));
            Some(Part { kind: text.chars().next()?, key: numbers.next()?, bits: numbers.collect() })
        };
        Layout { parts: DEFAULT.split('-').chain(stated.unwrap_or("").split('-')).filter_map(part).collect(), stated }
    }

    fn part(&self, kind: char, key: u64) -> Option<&[u64]> {
        Some(&self.parts.iter().rfind(|part| (part.kind, part.key) == (kind, key))?.bits)
    }

    pub fn has_program_space(&self) -> bool {
        self.parts.iter().any(|part| part.kind == 'P' && part.key != 0)
    }

    fn pointer(&self, ty: Type) -> Option<&[u64]> {
        self.part('p', types::address_space(ty)?.into()).or(self.part('p', 0))
    }

    /// The bits of a number, a pointer, or a vector of fixed length.
    pub fn bits(&self, ty: Type) -> Option<u64> {
        let lane = match self.pointer(ty.element()) {
            Some(pointer) => *pointer.first()?,
            None => types::primitive_bits(ty.element())?,
        };
        lane.checked_mul(ty.element_count().unwrap_or(1) as u64).filter(|_| !types::is_scalable(ty))
    }

    /// `None` for a type without a fixed size.
    pub fn extent(&self, ty: Type) -> Option<Extent> {
        self.measure(ty, 0, &mut Vec::new())
    }

    /// Where each of a struct's fields starts.
    pub fn offsets(&self, ty: Type) -> Option<Vec<u64>> {
        let mut offsets = Vec::new();
        self.measure(ty, 0, &mut offsets).map(|_| offsets)
    }

    /// How far a getelementptr's indices lead: a fixed number of bytes, and the stride of each index that is unknown.
    pub fn offset(&self, mut ty: Type, indices: &[Option<i64>]) -> Option<(i64, Vec<(usize, u64)>)> {
        let mut fixed = 0i64;
        let mut strides = Vec::new();
        for (position, &index) in indices.iter().enumerate() {
            if position > 0 && types::as_struct(ty).is_some() {
                fixed = fixed.wrapping_add(*self.offsets(ty)?.get(usize::try_from(index?).ok()?)? as i64);
                ty = types::member(ty, index?)?;
                continue;
            }
            if position > 0 {
                ty = types::as_array(ty).map_or(ty.element(), |array| array.1);
            }
            let stride = self.extent(ty)?.size;
            match index {
                Some(index) => fixed = fixed.wrapping_add(index.wrapping_mul(stride as i64)),
                None => strides.push((position, stride)),
            }
        }
        Some((fixed, strides))
    }

    fn measure(&self, ty: Type, depth: u32, offsets: &mut Vec<u64>) -> Option<Extent> {
        // A struct may hold itself.
        let inner = |ty| if depth < NESTING { self.measure(ty, depth + 1, &mut Vec::new()) } else { None };
        let alignments = |bits: &[u64]| Some(((bits.first()? / 8).max(1), (bits.get(1).or(bits.first())? / 8).max(1)));
        if let Some((count, element)) = types::as_array(ty) {
            let element = inner(element)?;
            return Some(Extent { size: element.size.checked_mul(count)?, ..element });
        }
        let (size, (alignment, preferred)) = if let Some(found) = types::as_struct(ty) {
            let mut end = 0u64;
            let mut widest = 1;
            for &field in found.fields {
                let field = inner(field)?;
                let alignment = if found.is_packed { 1 } else { field.alignment };
                let start = end.checked_next_multiple_of(alignment)?;
                offsets.push(start);
                (end, widest) = (start.checked_add(field.size)?, widest.max(alignment));
            }
            let (least, preferred) = alignments(self.part('a', 0).filter(|_| !found.is_opaque)?)?;
            (end, (if found.is_packed { 1 } else { widest.max(least) }, widest.max(preferred)))
        } else {
            let bits = self.bits(ty)?;
            let stated = match self.pointer(ty) {
                Some(pointer) => pointer.get(1..),
                None if ty.is_int() => {
                    let widths = self.parts.iter().filter(|part| part.kind == 'i').map(|part| part.key);
                    self.part('i', widths.clone().filter(|&width| width >= bits).min().or(widths.max())?)
                }
                None => self.part(if ty.is_vector() { 'v' } else { 'f' }, bits),
            };
            let natural = bits.div_ceil(8).next_power_of_two();
            (bits.div_ceil(8), stated.and_then(alignments).unwrap_or((natural, natural)))
        };
        Some(Extent { size: size.checked_next_multiple_of(alignment)?, alignment, preferred })
    }
}
