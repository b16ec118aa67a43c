//! Interning of names, types and attributes.
//!
//! What is interned is never freed. So a handle is a plain `&'static`, which needs no context and borrows nothing from
//! the IR that a rule is changing, and its address is an identity that nothing else will ever have. Only the bytes of
//! large constants are freed; [`super::constants`] sees to that.
//!
//! Each thread has a pool of its own, so that interning takes no lock. Handles of two threads must not be compared.

use std::cell::{Cell, RefCell};
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::{Mutex, PoisonError};
use std::thread::LocalKey;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::types::Body;
use super::{Attr, AttrKind, Summary, Type, TypeKind};

pub(super) struct Entry<T, B = ()> {
    /// Kept, so that growing a table does not walk each value again.
    hash: u64,
    pub value: T,
    pub summary: Summary,
    /// What is filled in after the value is made, and is no part of its identity.
    pub body: B,
}

impl<T: PartialEq, B> PartialEq for Entry<T, B> {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash && self.value == other.value
    }
}

impl<T: Eq, B> Eq for Entry<T, B> {}

impl<T, B> Hash for Entry<T, B> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.hash.hash(state);
    }
}

pub(super) type Table<T, B = ()> = FxHashSet<&'static Entry<T, B>>;

#[derive(Default)]
pub(super) struct Pool {
    names: FxHashSet<&'static str>,
    pub types: Table<TypeKind, Body>,
    pub attrs: Table<AttrKind>,
}

/// The pools of threads that have ended. Were they not used again, each new thread would leak its own `i32`.
static SPARE_POOLS: Mutex<Vec<Pool>> = Mutex::new(Vec::new());

struct ThreadPool(RefCell<Pool>);

impl ThreadPool {
    fn adopt() -> ThreadPool {
        let spare = SPARE_POOLS.lock().unwrap_or_else(PoisonError::into_inner).pop();
        ThreadPool(RefCell::new(spare.unwrap_or_default()))
    }
}

impl Drop for ThreadPool {
    fn drop(&mut self) {
        SPARE_POOLS.lock().unwrap_or_else(PoisonError::into_inner).push(self.0.take());
    }
}

fn with_pool<T>(visit: impl FnOnce(&mut Pool) -> T) -> T {
    POOL.with(|pool| visit(&mut pool.0.borrow_mut()))
}

const SHORTCUTS: usize = 1024;

/// The value last asked for under each of a few cheap keys, which is found without building and hashing it.
type Shortcuts<T> = [Cell<Option<T>>; SHORTCUTS];

#[inline(always)]
fn by_shortcut<T: Copy>(
    shortcuts: &'static LocalKey<Shortcuts<T>>,
    key: usize,
    is_it: impl FnOnce(T) -> bool,
) -> Option<T> {
    shortcuts.with(|shortcuts| shortcuts[key % SHORTCUTS].get()).filter(|&found| is_it(found))
}

impl Type {
    #[inline(always)]
    pub(super) fn by_shortcut(key: usize, is_it: impl FnOnce(Type) -> bool) -> Option<Type> {
        by_shortcut(&TYPE_SHORTCUTS, key, is_it)
    }

    pub(super) fn with_shortcut(self, key: usize) -> Type {
        TYPE_SHORTCUTS.with(|shortcuts| shortcuts[key % SHORTCUTS].set(Some(self)));
        self
    }
}

impl Attr {
    #[inline(always)]
    pub(super) fn by_shortcut(key: usize, is_it: impl FnOnce(Attr) -> bool) -> Option<Attr> {
        by_shortcut(&ATTR_SHORTCUTS, key, is_it)
    }

    pub(super) fn with_shortcut(self, key: usize) -> Attr {
        ATTR_SHORTCUTS.with(|shortcuts| shortcuts[key % SHORTCUTS].set(Some(self)));
        self
    }
}

thread_local! {
    static POOL: ThreadPool = ThreadPool::adopt();
    static TYPE_SHORTCUTS: Shortcuts<Type> = const { [const { Cell::new(None) }; SHORTCUTS] };
    static ATTR_SHORTCUTS: Shortcuts<Attr> = const { [const { Cell::new(None) }; SHORTCUTS] };
}

/// `summarize` is called once for each distinct value, and may intern others.
pub(super) fn intern<T: Hash + Eq, B: Default>(
    value: T,
    table: fn(&mut Pool) -> &mut Table<T, B>,
    summarize: fn(&T) -> Summary,
) -> &'static Entry<T, B> {
    let hash = FxBuildHasher.hash_one(&value);
    let mut entry = Entry { hash, value, summary: Summary::default(), body: B::default() };
    if let Some(known) = with_pool(|pool| table(pool).get(&entry).copied()) {
        return known;
    }
    entry.summary = summarize(&entry.value);
    let entry: &Entry<T, B> = Box::leak(Box::new(entry));
    with_pool(|pool| table(pool).insert(entry));
    entry
}

pub(super) fn intern_text(text: &str) -> &'static str {
    with_pool(|pool| {
        if let Some(&known) = pool.names.get(text) {
            return known;
        }
        let text: &str = Box::leak(text.into());
        pool.names.insert(text);
        text
    })
}

/// Equality and hashing by address, for interned handles and for static definitions.
macro_rules! identity_by_address {
    ($type:ty, |$this:ident| $address:expr) => {
        impl $type {
            #[inline(always)]
            pub fn address(&self) -> usize {
                let $this = self;
                std::ptr::from_ref($address).addr()
            }
        }

        impl PartialEq for $type {
            #[inline(always)]
            fn eq(&self, other: &Self) -> bool {
                self.address() == other.address()
            }
        }

        impl Eq for $type {}

        impl std::hash::Hash for $type {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                self.address().hash(state);
            }
        }
    };
}

pub(crate) use identity_by_address;

#[cfg(test)]
mod tests {
    use super::*;

    /// Other tests' threads take pools too, so there may be a few.
    #[test]
    fn threads_that_follow_each_other_share_their_types() {
        let in_new_thread = |_| std::thread::spawn(|| Type::i32().address()).join().unwrap();
        let addresses: FxHashSet<_> = (0..1000).map(in_new_thread).collect();
        assert!(addresses.len() < 500, "{} threads each made their own i32", addresses.len());
    }
}
