//! Foreseeing that the constants of a map wrap around when it is multiplied out.

use crease_engine::ir::affine::{AffineExpr, AffineKind, AffineOp};

use super::application::Application;
use super::{APPLY, defects};
use crate::prelude::*;

/// What an expression comes to once it is multiplied out.
#[derive(Clone, Copy)]
struct Extent {
    /// Bounds on the constant term. A quotient may keep its constant inside, where it cancels nothing.
    least: i64,
    most: i64,
    /// No coefficient is larger. It is 0 for a constant.
    scale: i64,
}

impl Extent {
    fn constant(number: i64) -> Extent {
        Extent { least: number, most: number, scale: 0 }
    }

    fn of_value(ir: &Ir, value: Value) -> Extent {
        ir.constant_int(value).map_or(Extent { least: 0, most: 0, scale: 1 }, Extent::constant)
    }

    fn times(self, factor: i64) -> Option<Extent> {
        let a = self.least.checked_mul(factor)?;
        let b = self.most.checked_mul(factor)?;
        Some(Extent { least: a.min(b), most: a.max(b), scale: self.scale.checked_mul(factor)?.checked_abs()? })
    }

    /// `None` if a number would wrap.
    fn of(expr: &AffineExpr, dims: u32, inputs: &[Extent]) -> Option<Extent> {
        let AffineKind::Binary(op, lhs, rhs) = expr.kind() else {
            let constant = expr.as_constant().map(Extent::constant);
            return constant.or_else(|| inputs.get(expr.as_var()?.operand_index(dims)).copied());
        };
        let a = Extent::of(lhs, dims, inputs)?;
        let b = Extent::of(rhs, dims, inputs)?;
        let divisor = b.least.max(1);
        match op {
            // Constants that overflow among themselves do so in the map as it stands, too.
            _ if a.scale | b.scale == 0 => Some(Extent::constant(op.evaluate(a.least, b.least).unwrap_or(0))),
            AffineOp::Add => Some(Extent {
                least: a.least.checked_add(b.least)?,
                most: a.most.checked_add(b.most)?,
                scale: a.scale.checked_add(b.scale)?,
            }),
            AffineOp::Mul if b.scale == 0 => a.times(b.least),
            AffineOp::Mul if a.scale == 0 => b.times(a.least),
            _ if b.scale > 0 => Some(Extent { least: 0, most: 0, scale: a.scale.checked_mul(b.scale)?.max(1) }),
            // A remainder is flattened to the dividend less a multiple of the quotient.
            AffineOp::Mod => Some(Extent { least: a.least.min(0), most: a.most.max(0), scale: a.scale.max(divisor) }),
            _ => Some(Extent {
                least: (a.least / divisor).min(0),
                most: (a.most / divisor).max(0),
                scale: (a.scale / divisor).max(1),
            }),
        }
    }
}

impl Application {
    /// Under the guard, gives up if pulling in the constants and `affine.apply` ops among the operands could wrap.
    pub fn check_constants(&self, rw: &mut Rewriter) -> Match {
        let applied = |value: Value| {
            let Application { map, operands } = Application::trailing(rw, rw.made_by(value, &APPLY)?).ok()?;
            let inputs: Vec<_> = operands.into_iter().map(|operand| Extent::of_value(rw, operand)).collect();
            Some(Extent::of(map.results.first()?, map.dims, &inputs))
        };
        let input = |&value: &Value| applied(value).unwrap_or_else(|| Some(Extent::of_value(rw, value)));
        let fits = self.operands.iter().map(input).collect::<Option<Vec<_>>>().is_some_and(|inputs| {
            self.map.results.iter().all(|result| Extent::of(result, self.map.dims, &inputs).is_some())
        });
        ensure!(fits || !rw.avoids(&defects::WRAPPED_CONSTANT), "a constant of the map could overflow");
        Ok(())
    }
}
