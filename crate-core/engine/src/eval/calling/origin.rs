//! A function's earliest signature, and an input that is made for it. Neither borrows the IR.

use std::cell::OnceCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Conventions, Entry};
use crate::data::StoredIn;
use crate::define::{ARGUMENT_ATTRS, Function};
use crate::eval::external::Script;
use crate::eval::{Data, Datum, Machine, Output};
use crate::ir::strided::Strided;
use crate::ir::{Attr, Ir, Op, Type, Value};

/// An op interface of a function: reads what the attributes of a tensor argument say of its future buffer.
pub struct BufferHints(pub fn(attrs: Attr, &mut Parameter));

#[derive(Clone, Copy)]
pub struct Parameter {
    pub ty: Type,
    /// The first of the function's own arguments that stand for it, in the state that the origin was taken from.
    pub value: Option<Value>,
    /// For a tensor: the layout that its memref has once it is bufferized, if that is known not to be the identity.
    pub buffer_layout: Option<Attr>,
    /// For a tensor: bufferization must not write its buffer in place.
    pub is_read_only: bool,
    /// For a memref: the function takes only a pointer, and the type is Crease's way to describe what that points to.
    pub is_pointer: bool,
    /// Set if that pointer is no argument of the function, but lies in the buffer of an earlier parameter.
    pub stored_in: Option<StoredIn>,
}

impl Parameter {
    pub fn new(ty: Type) -> Parameter {
        Parameter { ty, value: None, buffer_layout: None, is_read_only: false, is_pointer: false, stored_in: None }
    }

    pub fn of(ir: &Ir, value: Value) -> Parameter {
        Parameter { value: Some(value), ..Parameter::new(ir.ty(value)) }
    }

    /// Whether what it holds after a call counts as an output.
    pub fn is_output(&self) -> bool {
        self.ty.is_memref() || self.is_read_only
    }

    /// The memref that holds it, as far as the origin tells. Any other type stands for itself.
    pub fn buffer_type(&self) -> Type {
        if self.ty.is_tensor() {
            return Type::memref(self.ty.ranked_shape(), self.ty.element(), self.buffer_layout, None);
        }
        self.ty
    }
}

/// The signature that inputs are made for, and in whose terms outputs are named and shaped.
#[derive(Clone)]
pub struct Origin {
    pub parameters: Vec<Parameter>,
    pub results: Vec<Type>,
    /// Why the outputs may differ between two states that do the same, if they may.
    pub guess: Option<&'static str>,
}

impl Origin {
    /// The function's signature in plain types. In a lowered function, descriptors and pointers become memrefs.
    pub fn of(ir: &Ir, function: Op) -> Origin {
        match ir.def(function).interface::<Conventions>() {
            Some(conventions) => (conventions.origin)(ir, function),
            None => Origin::declared(ir, function),
        }
    }

    /// The function's signature as it stands.
    pub fn declared(ir: &Ir, function: Op) -> Origin {
        let mut parameters: Vec<_> = ir.args(ir.body(function)).into_iter().map(|arg| Parameter::of(ir, arg)).collect();
        if let Some(BufferHints(read)) = ir.def(function).interface() {
            let attrs = ir.attr(function, ARGUMENT_ATTRS).and_then(Attr::as_array).unwrap_or_default();
            for (parameter, &attrs) in parameters.iter_mut().zip(attrs) {
                if parameter.ty.is_tensor() {
                    read(attrs, parameter);
                }
            }
        }
        let signature = Function::of(ir, function).and_then(|function| function.signature(ir));
        Origin { parameters, results: signature.unwrap_or_default().results.to_vec(), guess: None }
    }

    pub fn types(&self) -> Vec<Type> {
        self.parameters.iter().map(|parameter| parameter.ty).collect()
    }
}

/// All that a run depends on, as plain tensors and scalars. Cloning it copies no elements.
#[derive(Clone)]
pub struct Input {
    pub origin: Rc<Origin>,
    /// One for each parameter of the origin. A memref is given as a tensor of what it holds.
    pub arguments: Data,
    /// For each argument, where its elements lie in its buffer. `None` is as tightly as the memref's type allows.
    pub layouts: Vec<Option<Strided>>,
    pub vscale: i64,
    pub entry: Entry,
    /// Tells apart inputs that differ only in what is made up during a run.
    pub variant: u32,
    pub(in crate::eval) script: Rc<Script>,
    /// The results of the first run on it that came to its end. They give the sizes of out-parameters.
    first_results: OnceCell<Data>,
    /// The name and the type of each global that that run used.
    first_globals: OnceCell<FxHashMap<String, Type>>,
}

impl Input {
    /// With no gaps in its memrefs, and a `vscale` of 1.
    pub fn new(origin: Rc<Origin>, arguments: Data) -> Input {
        let layouts = vec![None; arguments.len()];
        Input {
            origin,
            arguments,
            layouts,
            vscale: 1,
            entry: Entry::Function,
            variant: 0,
            script: Rc::default(),
            first_results: OnceCell::new(),
            first_globals: OnceCell::new(),
        }
    }

    /// A machine for a run on it.
    pub fn machine<'a>(&self, ir: &'a Ir, fuel: u64) -> Machine<'a> {
        let mut machine = Machine::new(ir, fuel);
        machine.set_vscale(self.vscale);
        machine
    }

    /// Each argument with its type in the origin.
    pub fn typed_arguments(&self) -> impl Iterator<Item = (&Datum, Type)> {
        self.arguments.iter().zip(self.origin.parameters.iter().map(|parameter| parameter.ty))
    }

    /// Whether the length of an argument depends on `vscale`.
    pub fn is_scalable(&self) -> bool {
        self.typed_arguments().any(|(_, ty)| ty.is_scalable() || ty.element().is_scalable())
    }

    pub(super) fn has_run(&self) -> bool {
        self.first_results.get().is_some()
    }

    pub(super) fn first_result(&self, index: usize) -> Option<&Datum> {
        self.first_results.get()?.get(index)
    }

    pub(super) fn has_global_types(&self) -> bool {
        self.first_globals.get().is_some()
    }

    pub(super) fn first_global_type(&self, name: &str) -> Option<Type> {
        self.first_globals.get()?.get(name).copied()
    }

    pub(super) fn first_global_types(&self) -> impl Iterator<Item = (&str, Type)> {
        self.first_globals.get().into_iter().flatten().map(|(name, &ty)| (name.as_str(), ty))
    }

    pub(super) fn note_global_types(&self, globals: &[Output]) {
        self.first_globals.get_or_init(|| globals.iter().map(|global| (global.name.clone(), global.ty)).collect());
    }

    pub(super) fn note_results(&self, results: &[Datum]) {
        self.first_results.get_or_init(|| results.into());
    }
}
