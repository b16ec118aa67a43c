//! Reading, writing and copying many bytes or elements at once.

use std::ops::Range;

use super::encoding::Bytes;
use super::{Access, BYTES_PER_FUEL, pointer, word_size, words};
use crate::eval::compiled::{BOXED, Kind};
use crate::eval::machine::element_count;
use crate::eval::{Data, Datum, Evaluated, Machine, Packed, Tensor, View, each_index, fault};
use crate::ir::shape;

/// How many elements are turned into bytes, or back, for a unit of fuel.
const ELEMENTS_PER_FUEL: u64 = 4;

/// The bytes of a view, as runs of elements that stand side by side.
struct Runs<'a> {
    view: &'a View,
    /// How many leading dimensions choose the run.
    outer: usize,
    /// Of one run, in bytes.
    length: usize,
    /// The addresses of the elements.
    span: Range<i64>,
}

impl<'a> Runs<'a> {
    /// The view has elements, and their bytes are within the limit.
    fn of(view: &'a View) -> Runs<'a> {
        let mut outer = view.sizes.len();
        let mut count = 1;
        while outer > 0 && (view.sizes[outer - 1] == 1 || view.strides.get(outer - 1) == Some(&count)) {
            outer -= 1;
            count *= view.sizes[outer];
        }
        let mut span = view.offset..view.offset.saturating_add(count);
        for (&size, &stride) in view.sizes[..outer].iter().zip(&view.strides) {
            let end = if stride < 0 { &mut span.start } else { &mut span.end };
            *end = end.saturating_add(stride.saturating_mul(size - 1));
        }
        Runs { view, outer, length: (count * view.element_size) as usize, span }
    }

    fn count(&self) -> u64 {
        self.view.sizes[..self.outer].iter().product::<i64>() as u64
    }

    fn span_bytes(&self) -> u64 {
        if self.span.start == i64::MIN || self.span.end == i64::MAX {
            return u64::MAX;
        }
        self.span.end.abs_diff(self.span.start).saturating_mul(self.view.element_size as u64)
    }

    /// Visits the bytes of each run, counted from the start of the span, which is known to be inside a buffer.
    fn each(&self, visit: &mut dyn FnMut(Range<usize>)) {
        let first = self.view.offset.wrapping_sub(self.span.start);
        _ = each_index::<()>(&self.view.sizes[..self.outer], &mut |index| {
            let step = |sum: i64, (at, &stride): (&i64, &i64)| sum.wrapping_add(at.wrapping_mul(stride));
            let start = index.iter().zip(&self.view.strides).fold(first, step).wrapping_mul(self.view.element_size);
            visit(start as usize..start as usize + self.length);
            Ok(())
        });
    }
}

fn require_same_shape(from: &[i64], to: &[i64]) -> Evaluated<()> {
    if from == to {
        return Ok(());
    }
    let from = shape::describe(from);
    let to = shape::describe(to);
    Err(fault(format!("elements of the shape {from} do not fit the shape {to}")))
}

impl Machine<'_> {
    /// Copies bytes with their poison. The two ranges may overlap.
    pub fn move_bytes(&mut self, source: u64, target: u64, length: u64) -> Evaluated<()> {
        if length == 0 {
            return Ok(());
        }
        let (data, mask) = self.bytes(source, length, Access::Read)?;
        let bytes = Bytes::copied(data, mask);
        self.burn(length / BYTES_PER_FUEL)?;
        self.put_bytes(target, &bytes)
    }

    /// Sets bytes to one value, or to poison for `None`.
    pub fn fill_bytes(&mut self, target: u64, length: u64, byte: Option<u8>) -> Evaluated<()> {
        if length == 0 {
            return Ok(());
        }
        let (data, mask) = self.bytes(target, length, Access::Write)?;
        data.fill(byte.unwrap_or(0));
        mask.fill(if byte.is_some() { 0 } else { u8::MAX });
        self.burn(length / BYTES_PER_FUEL)
    }

    pub fn write_bytes(&mut self, target: u64, bytes: &[u8]) -> Evaluated<()> {
        let (data, mask) = self.bytes(target, bytes.len() as u64, Access::Write)?;
        data.copy_from_slice(bytes);
        mask.fill(0);
        self.burn(bytes.len() as u64 / BYTES_PER_FUEL)
    }

    /// Room for the bytes of a view's elements in row-major order.
    fn packed_room(&mut self, view: &View) -> Evaluated<Bytes> {
        let length = element_count(&view.sizes)?.saturating_mul(view.element_size as u64);
        self.reserve_bytes(length).map(Bytes::poison)
    }

    fn gather(&mut self, view: &View) -> Evaluated<Bytes> {
        let mut packed = self.packed_room(view)?;
        if packed.data.is_empty() {
            return Ok(packed);
        }
        let runs = Runs::of(view);
        self.burn(runs.count() / ELEMENTS_PER_FUEL)?;
        let (data, mask) = self.bytes(view.pointer(runs.span.start), runs.span_bytes(), Access::Read)?;
        let mut at = 0;
        runs.each(&mut |run| {
            packed.data[at..at + runs.length].copy_from_slice(&data[run.clone()]);
            packed.mask[at..at + runs.length].copy_from_slice(&mask[run]);
            at += runs.length;
        });
        Ok(packed)
    }

    fn scatter(&mut self, view: &View, packed: &Bytes) -> Evaluated<()> {
        if packed.data.is_empty() {
            return Ok(());
        }
        let runs = Runs::of(view);
        self.burn(runs.count() / ELEMENTS_PER_FUEL)?;
        let (data, mask) = self.bytes(view.pointer(runs.span.start), runs.span_bytes(), Access::Write)?;
        let mut at = 0;
        runs.each(&mut |run| {
            data[run.clone()].copy_from_slice(&packed.data[at..at + runs.length]);
            mask[run].copy_from_slice(&packed.mask[at..at + runs.length]);
            at += runs.length;
        });
        Ok(())
    }

    /// What a memref holds, as a tensor.
    pub fn load_all(&mut self, view: &View) -> Evaluated<Datum> {
        if self.regrouping(view).is_some() {
            return self.generate(&view.sizes, &mut |machine, index| machine.load(view, index));
        }
        let layout = self.layout(view.element)?;
        let count = element_count(&view.sizes)?;
        if let Some(tensor) = self.load_packed(view)? {
            return Ok(tensor.into());
        }
        self.require_room(count.saturating_mul(layout.parts))?;
        self.burn(count * layout.parts / ELEMENTS_PER_FUEL)?;
        let packed = self.gather(view)?;
        let mut elements = Vec::with_capacity(count as usize);
        for start in (0..count).map(|at| (at * layout.size) as usize) {
            elements.push(self.decode(&layout, &packed.data[start..], &packed.mask[start..])?);
        }
        Ok(Datum::tensor(view.sizes.clone(), elements))
    }

    pub fn store_all(&mut self, view: &View, tensor: &Tensor) -> Evaluated<()> {
        require_same_shape(&tensor.shape, &view.sizes)?;
        if let Some(packed) = tensor.packed()
            && let Some(size) = word_size(packed.kind)
            && packed.kind == Kind::of(view.element)
            && self.is_plain(view)
        {
            return self.store_packed(view, packed, size);
        }
        let mut elements = tensor.elements().iter();
        if self.regrouping(view).is_some() {
            let mut next = || elements.next().cloned().unwrap_or(Datum::Poison);
            return each_index(&view.sizes, &mut |index| self.store(view, index, next()));
        }
        let layout = self.layout(view.element)?;
        let count = element_count(&view.sizes)?;
        let mut packed = self.packed_room(view)?;
        self.burn(count.saturating_mul(layout.parts) / ELEMENTS_PER_FUEL)?;
        for (start, element) in (0..count).map(|at| (at * layout.size) as usize).zip(elements) {
            self.encode(&layout, element, &mut packed.data[start..], &mut packed.mask[start..])?;
        }
        self.scatter(view, &packed)
    }

    /// `None` unless all elements are numbers that words can hold.
    fn load_packed(&mut self, view: &View) -> Evaluated<Option<Tensor>> {
        let kind = Kind::of(view.element);
        let Some(size) = word_size(kind) else { return Ok(None) };
        let count = self.reserve_packed(&view.sizes)?;
        let Bytes { data, mask } = self.gather(view)?;
        let word = |position: usize| match words::decode(&data, &mask, position * usize::from(size), size) {
            Some(BOXED) => None,
            word => word.or(Some(BOXED)),
        };
        let words = (0..count).map(word).collect::<Option<Vec<_>>>();
        Ok(words.map(|words| Tensor::of_packed(view.sizes.clone(), Packed { kind, words: words.into() })))
    }

    fn store_packed(&mut self, view: &View, packed: &Packed, size: u8) -> Evaluated<()> {
        let mut bytes = self.packed_room(view)?;
        self.tick(packed.words.len() as u64)?;
        for (position, &word) in packed.words.iter().enumerate().filter(|(_, word)| **word != BOXED) {
            words::encode(&mut bytes.data, &mut bytes.mask, position * usize::from(size), size, word);
        }
        self.scatter(view, &bytes)
    }

    /// Whether a copy between two memrefs is one of a block of bytes to another that it partly overlaps.
    /// Lowering makes a `memcpy` of it, which must not do that.
    pub fn is_overlapping_block_copy(&mut self, source: &View, target: &View) -> Evaluated<bool> {
        let [from, to] = [source, target].map(|view| view.pointer(view.offset));
        if from == to || pointer::buffer(from) != pointer::buffer(to) || source.sizes != target.sizes {
            return Ok(false);
        }
        let length = self.reserve_bytes(element_count(&source.sizes)?.saturating_mul(source.element_size as u64))?;
        Ok(from.abs_diff(to) < length as u64 && [source, target].iter().all(|view| Runs::of(view).outer == 0))
    }

    /// Reads all before it writes any.
    pub fn copy(&mut self, source: &View, target: &View) -> Evaluated {
        let is_regrouped = self.regrouping(source).is_some() || self.regrouping(target).is_some();
        if !is_regrouped && source.element_size == target.element_size {
            let packed = self.gather(source)?;
            require_same_shape(&source.sizes, &target.sizes)?;
            self.scatter(target, &packed)?;
        } else if let Datum::Tensor(contents) = self.load_all(source)? {
            self.store_all(target, &contents)?;
        }
        Ok(Data::new())
    }
}
