//! The memory that symbols stand for: the buffers of globals, and the addresses of functions.

use std::rc::Rc;

use super::{Contents, Storage, pointer};
use crate::eval::{Datum, Evaluated, Machine, View, fault, unsupported};
use crate::ir::{Attr, Dense, Ir, Op, Type};

/// An op interface: the op defines a global that lives in memory.
pub struct GlobalVariable {
    /// The type of a memref of all that it holds. Lowering the global changes only the elements.
    pub ty: fn(&Ir, Op) -> Type,
    /// Whether other modules can name it.
    pub is_exported: fn(&Ir, Op) -> bool,
    /// Gives a fresh buffer what the global holds when the program starts.
    pub initialize: fn(&mut Machine, Op, &View) -> Evaluated<()>,
}

/// Whether other modules can name a global of any kind.
pub(in crate::eval) fn is_exported(ir: &Ir, global: Op) -> bool {
    variable(ir, global).map_or(ir.is_public_symbol(global), |variable| (variable.is_exported)(ir, global))
}

fn variable(ir: &Ir, global: Op) -> Evaluated<&'static GlobalVariable> {
    ir.def(global).interface().ok_or_else(|| unsupported("the global is not declared here"))
}

impl Machine<'_> {
    /// The memref of a global, which is made when it is first used.
    pub fn global(&mut self, global: Op) -> Evaluated<Rc<View>> {
        if let Some(view) = self.globals.get(&global) {
            return Ok(view.clone());
        }
        let variable = variable(self.ir, global)?;
        let ty = (variable.ty)(self.ir, global);
        let view = Rc::new(self.allocate_in(Storage::Global, ty, ty.shape())?);
        // An initializer may take the address of its own global.
        self.globals.insert(global, view.clone());
        (variable.initialize)(self, global, &view).inspect_err(|_| _ = self.globals.remove(&global))?;
        if self.ir.probe(global).flag("constant") {
            self.make_read_only(view.base);
        }
        Ok(view)
    }

    /// Fills a fresh row-major buffer with a literal of its shape. Mostly that takes no more than a copy of the bytes.
    pub fn store_literal(&mut self, view: &View, literal: Attr, ty: Type) -> Evaluated<()> {
        let plain = self.ir.resource_literal(literal).unwrap_or(literal).as_dense().filter(|dense| {
            let ty = dense.ty();
            ty.shape() == view.sizes && Dense::element_size(ty) as i64 == view.element_size && view.is_row_major()
        });
        match plain {
            Some(dense) if dense.is_splat() => {
                self.write_bytes(view.base, dense.bytes())?;
                self.repeat_first_element(view)
            }
            Some(dense) => self.write_bytes(view.base, dense.bytes()),
            None => match self.constant(literal, ty)? {
                Datum::Tensor(contents) => self.store_all(view, &contents),
                _ => Ok(()),
            },
        }
    }

    /// The address of a function, which is the same all through a run.
    pub fn address_of_function(&mut self, function: Op) -> Evaluated<u64> {
        if let Some(&address) = self.memory.functions.get(&function) {
            return Ok(address);
        }
        let address = self.add_buffer(Contents::Code(function), Storage::Global, 0, pointer::ORIGIN)?;
        self.memory.functions.insert(function, address);
        Ok(address)
    }

    /// The function that a pointer points to.
    pub fn function_at(&self, pointer: u64) -> Evaluated<Op> {
        let buffer = &self.memory.buffers[self.buffer_at(pointer)?];
        match buffer.contents {
            Contents::Code(function) if pointer as u32 == buffer.start => Ok(function),
            _ => Err(fault("the pointer does not point to a function")),
        }
    }
}
