//! Buffers that are apart in a run, though a compiler is free to make one buffer of them.
//!
//! A clone may be its source, and the buffer of a tensor may be any buffer that holds that tensor. Once one such twin is
//! changed the others are *stale*: what they hold depends on that choice, so a run that uses them proves nothing.

use std::rc::{Rc, Weak};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Datum, Evaluated, Machine, Tensor, View, fault};
use crate::ir::Type;
use crate::ir::strided::Strided;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Change {
    Write,
    Free,
}

/// A buffer that a tensor was read from, or was put into.
struct Holder {
    tensor: Weak<Tensor>,
    view: View,
}

#[derive(Default)]
pub(super) struct Twins {
    groups: Vec<Vec<usize>>,
    group_of: FxHashMap<usize, usize>,
    holders: Vec<Holder>,
    /// The buffers that were made for tensors. Unlike clones, they do not outlive their twins.
    borrowed: FxHashSet<usize>,
    /// Those of them that no longer hold their tensor.
    overwritten: FxHashSet<usize>,
    /// For each group, a member whose address the program has seen.
    exposed: FxHashMap<usize, usize>,
}

impl Twins {
    fn group(&mut self, buffer: usize) -> usize {
        *self.group_of.entry(buffer).or_insert_with(|| {
            self.groups.push(vec![buffer]);
            self.groups.len() - 1
        })
    }

    fn join(&mut self, old: usize, new: usize) {
        let kept = self.group(old);
        let merged = self.group(new);
        for member in std::mem::take(&mut self.groups[merged]) {
            self.group_of.insert(member, kept);
            self.groups[kept].push(member);
        }
    }

    /// Gives the twins that the change makes stale.
    fn change(&mut self, buffer: usize, change: Change) -> Vec<usize> {
        let is_borrowed = self.borrowed.contains(&buffer);
        if is_borrowed {
            self.overwritten.insert(buffer);
        }
        let Some(&group) = self.group_of.get(&buffer) else { return Vec::new() };
        // A freed buffer still leads to its twins, as a tensor that was read from it may yet get one of them.
        if change == Change::Write {
            self.group_of.remove(&buffer);
        }
        let others = std::mem::take(&mut self.groups[group]).into_iter().filter(|&other| other != buffer);
        let is_hit = |other: &usize| change == Change::Write || is_borrowed || self.borrowed.contains(other);
        let (hit, spared): (Vec<_>, Vec<_>) = others.partition(is_hit);
        self.groups[group] = spared;
        for &other in &hit {
            self.group_of.remove(&other);
        }
        hit
    }
}

impl Machine<'_> {
    /// What a memref holds, as a tensor whose buffer may later be that memref again.
    pub fn tensor_of_buffer(&mut self, view: &View) -> Evaluated<Datum> {
        let contents = self.load_all(view)?;
        if let Datum::Tensor(tensor) = &contents {
            self.add_holder(tensor, view)?;
        }
        Ok(contents)
    }

    /// A new buffer that holds the tensor. It is a twin of those that hold an equal one, as rewrites may find that out.
    pub fn buffer_of_tensor(&mut self, tensor: &Rc<Tensor>, ty: Type) -> Evaluated<View> {
        let view = self.filled_buffer(tensor, ty)?;
        let is_equal = |holder: &&Holder| holder.tensor.upgrade().is_some_and(|held| held == *tensor);
        let twins: Vec<View> = self.twins.holders.iter().filter(is_equal).map(|holder| holder.view.clone()).collect();
        let buffer = self.owner(&view);
        for twin in twins {
            self.make_twins(&twin, &view, ty);
            if self.twins.overwritten.contains(&self.owner(&twin)) {
                self.memory.buffers[buffer].is_stale = true;
            }
        }
        self.twins.borrowed.insert(buffer);
        self.memory.buffers[buffer].is_twin = true;
        self.add_holder(tensor, &view)?;
        Ok(view)
    }

    /// A new buffer that holds what the source does, and is its twin.
    pub fn clone_buffer(&mut self, source: &View, ty: Type) -> Evaluated<View> {
        let Datum::Tensor(contents) = self.load_all(source)? else { return Err(fault("the source has no elements")) };
        let view = self.filled_buffer(&contents, ty)?;
        self.make_twins(source, &view, ty);
        Ok(view)
    }

    /// Whether two memrefs are views of one allocation. For twins either answer may be right.
    pub fn are_aliases(&mut self, a: &View, b: &View) -> bool {
        let a = self.owner(a);
        let b = self.owner(b);
        let group = self.twins.group_of.get(&a);
        if a != b && group.is_some() && group == self.twins.group_of.get(&b) {
            self.has_broken_promise = true;
        }
        self.note_use(a);
        self.note_use(b);
        a == b
    }

    /// The addresses of twins may be equal or not.
    pub(super) fn note_exposure(&mut self, buffer: usize) {
        self.note_use(buffer);
        if let Some(&group) = self.twins.group_of.get(&buffer)
            && let Some(other) = self.twins.exposed.insert(group, buffer)
            && other != buffer
            && self.twins.group_of.get(&other) == Some(&group)
        {
            self.has_broken_promise = true;
        }
    }

    pub(super) fn note_use(&mut self, buffer: usize) {
        if self.memory.buffers.get(buffer).is_some_and(|buffer| buffer.is_stale) {
            self.has_broken_promise = true;
        }
    }

    pub(super) fn note_change(&mut self, buffer: usize, change: Change) {
        let hit = self.twins.change(buffer, change);
        let buffers = &mut self.memory.buffers;
        buffers[buffer].is_twin = false;
        hit.iter().for_each(|&twin| buffers[twin].is_stale = true);
        // Had the buffer been its constant twin, the change would have been a fault.
        if self.twins.borrowed.contains(&buffer) && hit.into_iter().any(|twin| buffers[twin].is_read_only) {
            self.has_broken_promise = true;
        }
    }

    fn add_holder(&mut self, tensor: &Rc<Tensor>, view: &View) -> Evaluated<()> {
        self.twins.holders.retain(|holder| holder.tensor.strong_count() > 0);
        self.twins.holders.push(Holder { tensor: Rc::downgrade(tensor), view: view.clone() });
        self.burn(self.twins.holders.len() as u64)
    }

    fn filled_buffer(&mut self, tensor: &Tensor, ty: Type) -> Evaluated<View> {
        if ty.is_ranked() && ty.rank() != tensor.shape.len() {
            return Err(fault(format!("elements of rank {} do not fit {ty}", tensor.shape.len())));
        }
        let view = self.allocate(ty, &tensor.shape)?;
        self.store_all(&view, tensor)?;
        if !ty.has_identity_layout() && self.load_all(&view)?.elements() != tensor.elements() {
            return Err(fault(format!("the layout of {ty} puts different elements in one place")));
        }
        Ok(view)
    }

    /// `ty` is the type of the new one.
    fn make_twins(&mut self, old: &View, new: &View, ty: Type) {
        let pair = [self.owner(old), self.owner(new)];
        // An empty memref need not have a buffer.
        if pair[0] < self.memory.buffers.len() {
            self.twins.join(pair[0], pair[1]);
            pair.into_iter().for_each(|buffer| self.memory.buffers[buffer].is_twin = true);
        }
        // Where the type leaves the layout open it may be the old one's, which later ops can tell.
        let is_open = !ty.is_ranked() || ty.layout().is_some() && Strided::of(ty).is_some_and(|it| it.is_dynamic());
        if is_open && (old.offset != new.offset || old.strides != new.strides) {
            self.has_broken_promise = true;
        }
    }
}
