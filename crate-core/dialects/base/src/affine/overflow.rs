//! Foreseeing that the constants of a map wrap around when it is multiplied out.

use crease_engine::ir::affine::{AffineExpr, AffineKind, AffineOp};

use super::application::Application;
use super::{APPLY, defects};
use crate::prelude::*;

/// What an expression comes to once it is multiplied out.
#[derive(Clone, Copy)]
struct Extent {
    constant: i64,
    /// No coefficient is larger. It is 0 for a constant.
    scale: i64,
}

impl Extent {
    fn of_value(ir: &Ir, value: Value) -> Extent {
        ir.constant_int(value).map_or(Extent { constant: 0, scale: 1 }, |constant| Extent { constant, scale: 0 })
    }

    /// `None` if a number would wrap.
    fn of(expr: &AffineExpr, dims: u32, inputs: &[Extent]) -> Option<Extent> {
        let AffineKind::Binary(op, lhs, rhs) = expr.kind() else {
            let constant = expr.as_constant().map(|constant| Extent { constant, scale: 0 });
            return constant.or_else(|| inputs.get(expr.as_var()?.operand_index(dims)).copied());
        };
        let a = Extent::of(lhs, dims, inputs)?;
        let b = Extent::of(rhs, dims, inputs)?;
        let times = |scale: i64, constant: i64| scale.checked_mul(constant)?.checked_abs();
        let (constant, scale) = match op {
            // Constants that overflow among themselves do so in the map as it stands, too.
            _ if a.scale | b.scale == 0 => (op.evaluate(a.constant, b.constant).unwrap_or(0), 0),
            AffineOp::Add => (a.constant.checked_add(b.constant)?, a.scale.checked_add(b.scale)?),
            _ if b.scale > 0 && (a.scale > 0 || *op != AffineOp::Mul) => (0, a.scale.checked_mul(b.scale)?.max(1)),
            AffineOp::Mul => {
                (a.constant.checked_mul(b.constant)?, times(a.scale, b.constant)? | times(b.scale, a.constant)?)
            }
            // A remainder is flattened to the dividend less a multiple of the quotient.
            AffineOp::Mod => (a.constant, a.scale.max(b.constant)),
            _ => (a.constant / b.constant.max(1), (a.scale / b.constant.max(1)).max(1)),
        };
        Some(Extent { constant, scale })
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
