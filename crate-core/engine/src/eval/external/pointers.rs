//! Pointers that go to and come from the outside, when no earlier state tells what they point to.

use std::rc::Rc;

use super::digest::Digest;
use crate::eval::inputs::Source;
use crate::eval::{Datum, Evaluated, Machine, View, pointer};
use crate::ir::Type;
use crate::ir::number::{FloatFormat, Int};

/// An unranked descriptor points to a ranked one, and that to the elements.
const DEEPEST: usize = 3;
/// How many words stand behind a pointer that is made up.
const WORDS: i64 = 256;

impl Machine<'_> {
    /// The rest of the allocation that a pointer points into, and what the pointers in that reach. Addresses differ from
    /// state to state, so none is kept. Each buffer without a pointer in it is added to `reached`.
    pub(super) fn behind_pointer(&mut self, datum: &Datum, reached: &mut Vec<Rc<View>>) -> Evaluated<Datum> {
        match datum.as_int().filter(|number| number.width() == 64) {
            Some(address) if self.points_somewhere(address.to_u64()) => self.follow(address.to_u64(), DEEPEST, reached),
            _ => Ok(datum.clone()),
        }
    }

    fn points_somewhere(&self, address: u64) -> bool {
        self.extent(address).is_some_and(|extent| (extent.start..=extent.end).contains(&address))
    }

    fn follow(&mut self, address: u64, depth: usize, reached: &mut Vec<Rc<View>>) -> Evaluated<Datum> {
        if let Ok(function) = self.function_at(address) {
            return Ok(Datum::Opaque(Digest::EMPTY.bytes(self.ir.symbol_name(function).unwrap_or_default()).0 as u32));
        }
        if depth == 0 || self.is_freed(address) {
            return Ok(Datum::Poison);
        }
        // A float that is rounded otherwise moves by a little as a word, but by any amount as bytes.
        let length = self.extent(address).map_or(0, |extent| extent.end - address) as i64;
        let size = if length % 4 == 0 { 4 } else { 1 };
        let view = self.view_at(address, Type::int(8 * size as u32), vec![length / size])?;
        let contents = self.load_all(&view)?;
        let mut words = contents.elements().to_vec();
        let mut targets = Vec::new();
        for pair in words.chunks_exact_mut(2).filter(|_| size == 4) {
            let [low, high] = [&pair[0], &pair[1]].map(|half| half.as_int().map_or(0, Int::to_u64));
            if self.points_somewhere(high << 32 | low) {
                pair.fill(Datum::Poison);
                targets.push(self.follow(high << 32 | low, depth - 1, reached)?);
            }
        }
        if targets.is_empty() {
            reached.push(Rc::new(view));
            return Ok(contents);
        }
        targets.insert(0, Datum::tensor(view.sizes, words));
        Ok(Datum::Aggregate(targets.into()))
    }

    /// A pointer to a fresh buffer on the heap. It holds floats or integers, as it may be read as either.
    pub(super) fn made_up_pointer(&mut self, seed: Digest) -> Evaluated<Datum> {
        let holds_floats = self.input_seed().is_multiple_of(2);
        let element = if holds_floats { Type::float(FloatFormat::F32) } else { Type::i32() };
        let ty = Type::memref(Some(&[WORDS]), element, None, None);
        let contents = self.made_up(ty, None, seed, Source::Callee)?;
        match self.import(ty, &contents)? {
            Datum::View(view) => Ok(pointer::datum(view.base)),
            _ => Ok(Datum::Poison),
        }
    }
}
