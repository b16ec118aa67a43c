//! The elements of a tensor, a vector or a shape.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use super::compiled::{BOXED, Kind, Word};
use super::datum::outside;
use super::{Datum, Evaluated};

/// A datum takes as much memory as this many words.
pub(super) const WORDS_PER_DATUM: u64 = 6;

thread_local! {
    static LIVE_WORDS: Cell<u64> = const { Cell::new(0) };
}

/// Numbers of one kind, side by side. [`BOXED`] stands for poison.
#[derive(Clone, Debug, PartialEq)]
pub struct Packed {
    pub kind: Kind,
    pub words: Rc<Vec<Word>>,
}

impl Packed {
    pub fn datum(&self, position: usize) -> Datum {
        match self.words[position] {
            BOXED => Datum::Poison,
            word => self.kind.datum(word),
        }
    }
}

/// Elements in row-major order. Ask [`super::Machine::reserve`] before making them.
///
/// Constants, buffers and tight loops give packed elements, which become data only if an evaluator asks for those.
#[derive(Debug)]
pub struct Tensor {
    pub shape: Vec<i64>,
    packed: Option<Packed>,
    data: OnceCell<Box<[Datum]>>,
}

fn hold(words: u64) {
    LIVE_WORDS.set(LIVE_WORDS.get() + words);
}

fn release(words: u64) {
    LIVE_WORDS.set(LIVE_WORDS.get() - words);
}

impl Tensor {
    pub fn new(shape: Vec<i64>, elements: Vec<Datum>) -> Tensor {
        hold(elements.len() as u64 * WORDS_PER_DATUM);
        Tensor { shape, packed: None, data: elements.into_boxed_slice().into() }
    }

    pub fn of_packed(shape: Vec<i64>, packed: Packed) -> Tensor {
        hold(packed.words.len() as u64);
        Tensor { shape, packed: Some(packed), data: OnceCell::new() }
    }

    /// The memory of all tensors of this thread, as a number of data.
    pub(super) fn live_elements() -> u64 {
        LIVE_WORDS.get() / WORDS_PER_DATUM
    }

    pub fn count(&self) -> usize {
        self.packed.as_ref().map_or_else(|| self.elements().len(), |packed| packed.words.len())
    }

    pub fn elements(&self) -> &[Datum] {
        self.data.get_or_init(|| {
            let Some(packed) = &self.packed else { return Box::default() };
            hold(packed.words.len() as u64 * WORDS_PER_DATUM);
            (0..packed.words.len()).map(|position| packed.datum(position)).collect()
        })
    }

    pub fn elements_mut(&mut self) -> &mut [Datum] {
        self.elements();
        release(self.packed.take().map_or(0, |packed| packed.words.len() as u64));
        self.data.get_mut().map_or(&mut [], |data| data)
    }

    /// The elements, if they are kept as words.
    pub fn packed(&self) -> Option<&Packed> {
        self.packed.as_ref()
    }

    /// `None` unless each element is poison, or a number of this kind that a word can hold.
    pub fn to_packed(&self, kind: Kind) -> Option<Packed> {
        if let Some(packed) = &self.packed {
            return (packed.kind == kind).then(|| packed.clone());
        }
        let word = |element: &Datum| match kind.word(element) {
            BOXED if *element != Datum::Poison => None,
            word => Some(word),
        };
        Some(Packed { kind, words: Rc::new(self.elements().iter().map(word).collect::<Option<_>>()?) })
    }

    /// The word of one element, or [`BOXED`].
    #[inline]
    pub(super) fn word(&self, position: usize, kind: Kind) -> Word {
        match &self.packed {
            Some(packed) if packed.kind == kind => packed.words[position],
            _ => kind.word(&self.elements()[position]),
        }
    }

    pub fn has_poison(&self) -> bool {
        match &self.packed {
            Some(packed) => packed.words.contains(&BOXED),
            None => self.elements().contains(&Datum::Poison),
        }
    }

    /// The same elements in a shape that holds as many.
    pub fn reshaped(&self, shape: Vec<i64>) -> Tensor {
        match &self.packed {
            Some(packed) => Tensor::of_packed(shape, packed.clone()),
            None => Tensor::new(shape, self.elements().to_vec()),
        }
    }

    /// Where an element stands among them; `None` if the index is out of bounds.
    pub fn position(&self, index: &[i64]) -> Option<usize> {
        let step = |flat: i64, (&at, &size): (&i64, &i64)| {
            (0..size).contains(&at).then(|| flat.wrapping_mul(size).wrapping_add(at))
        };
        if index.len() != self.shape.len() {
            return None;
        }
        let flat = index.iter().zip(&self.shape).try_fold(0, step)?;
        usize::try_from(flat).ok().filter(|&flat| flat < self.count())
    }

    /// Like [`Tensor::position`], where an index out of bounds is a fault.
    pub fn locate(&self, index: &[i64]) -> Evaluated<usize> {
        self.position(index).ok_or_else(|| outside(index, &self.shape))
    }

    pub fn at(&self, index: &[i64]) -> Evaluated<&Datum> {
        self.locate(index).map(|position| &self.elements()[position])
    }

    pub fn at_mut(&mut self, index: &[i64]) -> Evaluated<&mut Datum> {
        self.locate(index).map(|position| &mut self.elements_mut()[position])
    }
}

impl PartialEq for Tensor {
    fn eq(&self, other: &Tensor) -> bool {
        self.shape == other.shape
            && match (&self.packed, &other.packed) {
                (Some(own), Some(other)) if own.kind == other.kind => own == other,
                _ => self.elements() == other.elements(),
            }
    }
}

impl Clone for Tensor {
    fn clone(&self) -> Tensor {
        self.reshaped(self.shape.clone())
    }
}

impl Drop for Tensor {
    fn drop(&mut self) {
        release(self.packed.as_ref().map_or(0, |packed| packed.words.len() as u64));
        release(self.data.get().map_or(0, |data| data.len() as u64 * WORDS_PER_DATUM));
    }
}
