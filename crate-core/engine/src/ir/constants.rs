//! Who owns the bytes of large constants.
//!
//! An [`Attr`] lives for ever, so for a large constant it holds only a weak reference. The strong ones are in a
//! [`ConstantOwner`], such as the one in which each [`Ir`] holds what is put on its ops. A constant that no owner has
//! taken is *pending*. It lasts until an owner is dropped, or until [`Ir::collect_constants`].
//!
//! To read a constant after it was freed is a bug in Crease. It panics, and never gives other bytes. When the same
//! bytes come again, they get a new `Attr`.

use std::cell::RefCell;
use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Deref;
use std::sync::{Arc, Weak};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{Attr, AttrKind, Ir};

/// A constant of up to this many bytes is interned like any other attribute.
const LARGEST_INTERNED: usize = 1024;

/// How many more bytes than after its last collection an IR may hold before its ops are searched again, at least.
const COLLECTION_SLACK: usize = 4 << 20;

/// The box keeps the bytes out of the `Arc`'s own allocation, which weak references keep for ever.
type Blob = Box<[u8]>;

thread_local! {
    /// By the hash of their bytes, so that equal constants share one blob while it lives.
    static BLOBS: RefCell<FxHashMap<u64, Vec<Weak<Blob>>>> = RefCell::default();
    static PENDING: RefCell<Vec<Arc<Blob>>> = const { RefCell::new(Vec::new()) };
}

/// The bytes of a constant, as an attribute stores them.
#[derive(Clone)]
pub struct StoredBytes(Storage);

#[derive(Clone)]
enum Storage {
    Interned(Box<[u8]>),
    /// Its address is its identity: the weak reference keeps the allocator from using that again.
    Owned(Weak<Blob>),
}

/// The bytes of a constant, which stay for as long as this does.
#[derive(Clone)]
pub enum Bytes<'a> {
    Interned(&'a [u8]),
    Owned(Arc<Blob>),
}

impl StoredBytes {
    pub(super) fn new(bytes: Box<[u8]>) -> StoredBytes {
        if bytes.len() <= LARGEST_INTERNED {
            return StoredBytes(Storage::Interned(bytes));
        }
        let blob = shared_blob(bytes);
        let stored = StoredBytes(Storage::Owned(Arc::downgrade(&blob)));
        PENDING.with_borrow_mut(|pending| pending.push(blob));
        stored
    }

    pub(super) fn needs_owner(&self) -> bool {
        matches!(self.0, Storage::Owned(_))
    }

    pub(super) fn read(&self) -> Bytes<'_> {
        match &self.0 {
            Storage::Interned(bytes) => Bytes::Interned(bytes),
            Storage::Owned(blob) => {
                Bytes::Owned(blob.upgrade().expect("a constant was read after its owner let it go"))
            }
        }
    }
}

fn shared_blob(bytes: Box<[u8]>) -> Arc<Blob> {
    BLOBS.with_borrow_mut(|blobs| {
        let candidates = blobs.entry(FxBuildHasher.hash_one(&bytes)).or_default();
        candidates.retain(|blob| blob.strong_count() > 0);
        if let Some(known) = candidates.iter().filter_map(Weak::upgrade).find(|known| **known == bytes) {
            return known;
        }
        let blob = Arc::new(bytes);
        candidates.push(Arc::downgrade(&blob));
        blob
    })
}

impl PartialEq for StoredBytes {
    fn eq(&self, other: &StoredBytes) -> bool {
        match (&self.0, &other.0) {
            (Storage::Interned(first), Storage::Interned(second)) => first == second,
            (Storage::Owned(first), Storage::Owned(second)) => first.ptr_eq(second),
            _ => false,
        }
    }
}

impl Eq for StoredBytes {}

impl Hash for StoredBytes {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match &self.0 {
            Storage::Interned(bytes) => bytes.hash(state),
            Storage::Owned(blob) => blob.as_ptr().addr().hash(state),
        }
    }
}

impl Deref for Bytes<'_> {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        match self {
            Bytes::Interned(bytes) => bytes,
            Bytes::Owned(blob) => blob,
        }
    }
}

/// Keeps large constants alive.
#[derive(Clone, Default)]
pub struct ConstantOwner {
    blobs: Vec<Arc<Blob>>,
    /// The attributes whose constants are all among them.
    searched: FxHashSet<Attr>,
    bytes: usize,
    bytes_after_collection: usize,
}

impl ConstantOwner {
    /// Takes all pending constants, for one who has just parsed attributes and keeps them outside any IR.
    pub fn of_pending() -> ConstantOwner {
        let mut owner = ConstantOwner::default();
        owner.blobs = PENDING.take();
        owner
    }

    /// Takes a share in each large constant in the attribute.
    #[inline(always)]
    pub fn hold(&mut self, attr: Attr) {
        if attr.summary().has_large_constant {
            self.search(attr);
        }
    }

    #[cold]
    fn search(&mut self, attr: Attr) {
        if !self.searched.insert(attr) {
            return;
        }
        match attr.kind() {
            AttrKind::Dense(_, stored) => {
                if let Bytes::Owned(blob) = stored.read() {
                    self.bytes += blob.len();
                    self.blobs.push(blob);
                }
            }
            AttrKind::Sparse { indices, values, .. } => {
                self.hold(*indices);
                self.hold(*values);
            }
            kind => kind.for_each_child(&mut |_| {}, &mut |child| self.hold(child)),
        }
    }
}

impl Drop for ConstantOwner {
    fn drop(&mut self) {
        release_pending();
    }
}

fn release_pending() {
    // A program may keep an engine in a thread-local of its own, which can outlast this one.
    _ = PENDING.try_with(|pending| pending.borrow_mut().clear());
}

/// For an attribute that is part of a type. Types live for ever, and have no owner.
pub(super) fn keep_for_ever(attr: Attr) {
    if attr.summary().has_large_constant {
        let mut owner = ConstantOwner::default();
        owner.hold(attr);
        std::mem::forget(owner);
    }
}

impl Ir {
    /// Frees the large constants that no state can reach: the pending ones and, where earlier states are forgotten,
    /// those of ops that are gone. Call it only between steps, with no attribute at hand that is on no live op.
    pub fn collect_constants(&mut self) {
        release_pending();
        let ConstantOwner { bytes, bytes_after_collection, .. } = self.constants;
        // Waiting until the bytes have doubled keeps the searches linear in all.
        let is_worth_it = bytes > 2 * bytes_after_collection + COLLECTION_SLACK;
        if !is_worth_it || !self.has_only_present_state() {
            return;
        }
        let mut owner = ConstantOwner::default();
        for op in self.pre_order(self.root) {
            owner.hold(self[op].attrs);
            if let Some(location) = self[op].location {
                owner.hold(location);
            }
        }
        for &location in self.argument_locations.values() {
            owner.hold(location);
        }
        owner.bytes_after_collection = owner.bytes;
        self.constants = owner;
    }
}

#[cfg(test)]
mod tests;
