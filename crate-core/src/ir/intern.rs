//! Interning of names, types and attributes.
//!
//! Handles are plain references into a per-thread pool, so `ty.shape()` and `{ty}` need no context, and borrow
//! nothing from the IR that a rule is changing. The pool is emptied when the thread's last [`Lease`] ends. Every
//! `Ir` holds one, handles are neither `Send` nor `Sync`, and `api` lets none out: so a handle must only never be
//! kept in a `thread_local!` or beyond its `Ir`.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::marker::PhantomData;
use std::thread::LocalKey;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{Attr, AttrKind, Hazard, Type, TypeKind};

/// Facts about an interned value's whole tree, worked out once.
#[derive(Clone, Copy, Default)]
pub struct Summary {
    pub depth: u32,
    /// Nodes with all sharing expanded; saturates.
    pub size: u32,
    /// The tree holds a type or attribute that no parser would accept.
    pub ill_formed: bool,
    /// The first in the tree.
    pub hazard: Option<Hazard>,
    /// Of the data of a literal or string, to tell apart those that are shown cut short.
    pub digest: u16,
}

impl Summary {
    pub(super) fn leaf(ill_formed: bool, hazard: Option<Hazard>) -> Summary {
        Summary { depth: 1, size: 1, ill_formed, hazard, digest: 0 }
    }

    pub(super) fn add_child(&mut self, child: Summary) {
        self.depth = self.depth.max(child.depth + 1);
        self.size = self.size.saturating_add(child.size);
        self.ill_formed |= child.ill_formed;
        self.hazard = self.hazard.or(child.hazard);
    }
}

pub(super) struct Entry<T> {
    /// Kept, so that growing a table does not read large constants again.
    hash: u64,
    pub value: T,
    pub summary: Cell<Summary>,
    /// The part of a recursive type that is filled in after the type is made.
    pub body: Cell<Option<Attr>>,
}

impl<T: PartialEq> PartialEq for Entry<T> {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash && self.value == other.value
    }
}

impl<T: Eq> Eq for Entry<T> {}

impl<T> Hash for Entry<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.hash.hash(state);
    }
}

pub(super) struct Table<T>(FxHashSet<Owned<T>>);

/// An entry that stays in place while handles point to it. A `Box` would claim to be its only pointer.
#[derive(PartialEq, Eq, Hash)]
struct Owned<T>(std::rc::Rc<Entry<T>>);

impl<T> std::borrow::Borrow<Entry<T>> for Owned<T> {
    fn borrow(&self) -> &Entry<T> {
        &self.0
    }
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Table(FxHashSet::default())
    }
}

#[derive(Default)]
pub(super) struct Pool {
    leases: usize,
    names: FxHashSet<std::rc::Rc<str>>,
    pub types: Table<TypeKind>,
    pub attrs: Table<AttrKind>,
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
    static POOL: RefCell<Pool> = RefCell::default();
    static TYPE_SHORTCUTS: Shortcuts<Type> = const { [const { Cell::new(None) }; SHORTCUTS] };
    static ATTR_SHORTCUTS: Shortcuts<Attr> = const { [const { Cell::new(None) }; SHORTCUTS] };
}

fn until_last_lease_ends<T: ?Sized>(pooled: &T) -> &'static T {
    // SAFETY: the pool keeps the allocation alive and in place until the last lease ends; see the module's comment.
    unsafe { &*std::ptr::from_ref(pooled) }
}

pub(super) fn intern<T: Hash + Eq + 'static>(
    value: T,
    table: fn(&mut Pool) -> &mut Table<T>,
    summarize: fn(&T) -> Summary,
) -> &'static Entry<T> {
    let hash = FxBuildHasher.hash_one(&value);
    let entry = Entry { hash, value, summary: Cell::default(), body: Cell::new(None) };
    let known = POOL.with_borrow_mut(|pool| table(pool).0.get(&entry).map(|found| until_last_lease_ends(&*found.0)));
    known.unwrap_or_else(|| {
        entry.summary.set(summarize(&entry.value));
        let owned = Owned(entry.into());
        let handle = until_last_lease_ends(&*owned.0);
        POOL.with_borrow_mut(|pool| table(pool).0.insert(owned));
        handle
    })
}

/// Keeps this thread's interned values alive.
pub struct Lease(PhantomData<*const ()>);

impl Default for Lease {
    fn default() -> Lease {
        POOL.with_borrow_mut(|pool| pool.leases += 1);
        Lease(PhantomData)
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        // At thread exit the pool may already be gone.
        let _ = POOL.try_with(|pool| {
            let mut pool = pool.borrow_mut();
            pool.leases -= 1;
            if pool.leases == 0 {
                TYPE_SHORTCUTS.with(|shortcuts| shortcuts.iter().for_each(|shortcut| shortcut.set(None)));
                ATTR_SHORTCUTS.with(|shortcuts| shortcuts.iter().for_each(|shortcut| shortcut.set(None)));
                *pool = Pool::default();
            }
        });
    }
}

/// A string that is free to copy.
#[derive(Clone, Copy, Eq, PartialOrd, Ord)]
pub struct Name(&'static str, PhantomData<*const ()>);

impl PartialEq for Name {
    #[inline(always)]
    fn eq(&self, other: &Name) -> bool {
        self.is(other.0)
    }
}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl Name {
    pub fn new(text: &str) -> Name {
        POOL.with_borrow_mut(|pool| {
            if let Some(known) = pool.names.get(text) {
                return Name::from(until_last_lease_ends(&**known));
            }
            let owned = std::rc::Rc::<str>::from(text);
            let name = Name::from(until_last_lease_ends(&*owned));
            pool.names.insert(owned);
            name
        })
    }

    /// Names mostly come from the same literal, or differ in length. Either spares comparing their bytes.
    #[inline(always)]
    pub fn is(self, text: &str) -> bool {
        self.0.len() == text.len() && (self.0.as_ptr() == text.as_ptr() || self.0 == text)
    }

    pub fn as_str(self) -> &'static str {
        self.0
    }
}

impl From<&'static str> for Name {
    fn from(text: &'static str) -> Name {
        Name(text, PhantomData)
    }
}

impl std::ops::Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        self.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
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
