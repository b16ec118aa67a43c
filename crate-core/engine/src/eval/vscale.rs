//! The factor by which scalable vectors are longer than their types say. It is part of the input of a run.

use super::Machine;
use crate::ir::{Ir, Op, Type};

/// Those that the meaning check tries.
pub const VSCALES: [i64; 3] = [1, 2, 4];

/// An op interface: the op's result is `vscale`.
pub struct GivesVscale;

/// The shape of a type, with each scalable dimension multiplied by `vscale`.
pub fn scaled_shape(ty: Type, vscale: i64) -> Vec<i64> {
    let mut sizes = ty.shape().to_vec();
    for (size, _) in sizes.iter_mut().zip(ty.scalable_dims()).filter(|&(_, &is_scalable)| is_scalable) {
        *size = size.saturating_mul(vscale);
    }
    sizes
}

/// Whether `vscale` can matter to any function of the IR.
pub fn depends_on_vscale(ir: &Ir) -> bool {
    let depends = |op: Op| {
        let mut types = ir.result_types(op).into_iter().chain(ir.types(&ir.args(ir.body(op))));
        ir.def(op).interface::<GivesVscale>().is_some()
            || types.any(|ty| ty.is_scalable() || ty.element().is_scalable())
    };
    ir.pre_order(ir.root).into_iter().any(depends)
}

impl Machine<'_> {
    /// Before the run.
    pub fn set_vscale(&mut self, vscale: i64) {
        self.vscale = vscale;
    }

    /// Notes that the run depends on it.
    pub fn vscale(&self) -> i64 {
        self.has_read_vscale.set(true);
        self.vscale
    }

    /// The `vscale` of the run, if anything so far has depended on it.
    pub fn used_vscale(&self) -> Option<i64> {
        self.has_read_vscale.get().then_some(self.vscale)
    }

    /// The shape of a type in this run.
    pub fn scaled_shape(&self, ty: Type) -> Vec<i64> {
        if ty.is_scalable() { scaled_shape(ty, self.vscale()) } else { ty.shape().to_vec() }
    }
}
