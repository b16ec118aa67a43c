//! Expressions as linear combinations, with a local variable standing for each term that is not linear.
//! This is what MLIR's `SimpleAffineExprFlattener` computes.

use super::expr::gcd;
use super::{AffineExpr, AffineKind, AffineOp, AffineVar};

/// A sum of scaled inputs, scaled locals and a constant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FlatExpr {
    pub dims: Vec<i64>,
    pub symbols: Vec<i64>,
    /// Every quotient and semi-affine term met on the way, with its coefficient, which may have cancelled to zero.
    pub locals: Vec<(AffineExpr, i64)>,
    pub constant: i64,
}

impl AffineExpr {
    /// Gives nothing if a constant divisor is below one, an input is out of range, or a local grows too large.
    pub fn flatten(&self, dims: u32, symbols: u32) -> Option<FlatExpr> {
        let mut flattener = Flattener { dims, symbols, locals: Vec::new() };
        let row = flattener.row(self)?;
        Some(flattener.expand(row))
    }
}

impl FlatExpr {
    /// Sums dims, symbols, locals and the constant, in that order. Gives nothing if the sum is too large.
    pub fn to_expr(&self) -> Option<AffineExpr> {
        let dims = nonzero(&self.dims).map(|(position, scale)| (AffineExpr::dim(position), scale));
        let symbols = nonzero(&self.symbols).map(|(position, scale)| (AffineExpr::symbol(position), scale));
        sum(&mut dims.chain(symbols).chain(self.locals.iter().cloned()), self.constant)
    }
}

/// The positions and values of the coefficients that count.
pub(super) fn nonzero(coefficients: &[i64]) -> impl Iterator<Item = (u32, i64)> {
    (0..).zip(coefficients.iter().copied()).filter(|(_, scale)| *scale != 0)
}

/// Adds up scaled terms from the left, and gives up once the sum is too large.
pub(super) fn sum(terms: &mut dyn Iterator<Item = (AffineExpr, i64)>, constant: i64) -> Option<AffineExpr> {
    let mut sum = AffineExpr::constant(0);
    for (term, scale) in terms.chain([(1.into(), constant)]) {
        if scale != 0 {
            sum = sum + term * scale;
            if sum.is_too_large() {
                return None;
            }
        }
    }
    Some(sum)
}

/// Coefficients of the constant, dims, symbols and locals, in that order. Those past the end are zero.
type Row = Vec<i64>;

struct Flattener {
    dims: u32,
    symbols: u32,
    locals: Vec<AffineExpr>,
}

impl Flattener {
    fn row(&mut self, expr: &AffineExpr) -> Option<Row> {
        match expr.kind() {
            AffineKind::Constant(value) => Some(vec![*value]),
            &AffineKind::Dim(position) if position < self.dims => Some(self.input(AffineVar::Dim(position))),
            &AffineKind::Symbol(position) if position < self.symbols => Some(self.input(AffineVar::Symbol(position))),
            AffineKind::Dim(_) | AffineKind::Symbol(_) => None,
            AffineKind::Binary(op, lhs, rhs) => {
                let left = self.row(lhs)?;
                let right = self.row(rhs)?;
                self.combine(*op, left, right, rhs.as_constant())
            }
        }
    }

    fn combine(&mut self, op: AffineOp, left: Row, right: Row, constant: Option<i64>) -> Option<Row> {
        match (op, constant) {
            (AffineOp::Add, _) => Some(add_scaled(left, &right, 1)),
            (_, None) => self.local(AffineExpr::binary(op, &self.rebuild(left)?, &self.rebuild(right)?)),
            (AffineOp::Mul, Some(scale)) => Some(add_scaled(Row::new(), &left, scale)),
            (_, Some(..=0)) => None,
            // `e mod c` is `e - (e floordiv c) * c`. It stays so unless the operators find the remainder again, which
            // is why MLIR simplifies `d0 mod 4 + d1` to `d0 + d1 - (d0 floordiv 4) * 4`.
            (AffineOp::Mod, Some(modulus)) => {
                let quotient = self.quotient(AffineOp::FloorDiv, &left, modulus)?;
                Some(add_scaled(left, &quotient, -modulus))
            }
            (_, Some(divisor)) => self.quotient(op, &left, divisor),
        }
    }

    /// Cancels the common factor first, so that equal quotients share one local.
    fn quotient(&mut self, op: AffineOp, dividend: &Row, divisor: i64) -> Option<Row> {
        let common = dividend.iter().map(|scale| scale.unsigned_abs()).fold(divisor as u64, gcd) as i64;
        let reduced = dividend.iter().map(|scale| scale / common).collect();
        if common == divisor {
            return Some(reduced);
        }
        self.local(AffineExpr::binary(op, &self.rebuild(reduced)?, &(divisor / common).into()))
    }

    fn input(&self, var: AffineVar) -> Row {
        unit(1 + var.operand_index(self.dims))
    }

    fn local(&mut self, expr: AffineExpr) -> Option<Row> {
        if expr.is_too_large() {
            return None;
        }
        let index = self.locals.iter().position(|local| *local == expr).unwrap_or_else(|| {
            self.locals.push(expr);
            self.locals.len() - 1
        });
        Some(unit(1 + self.dims as usize + self.symbols as usize + index))
    }

    fn rebuild(&self, row: Row) -> Option<AffineExpr> {
        self.expand(row).to_expr()
    }

    fn expand(&self, row: Row) -> FlatExpr {
        let mut columns = row.into_iter();
        let mut next = || columns.next().unwrap_or(0);
        FlatExpr {
            constant: next(),
            dims: (0..self.dims).map(|_| next()).collect(),
            symbols: (0..self.symbols).map(|_| next()).collect(),
            locals: self.locals.iter().map(|local| (local.clone(), next())).collect(),
        }
    }
}

fn unit(column: usize) -> Row {
    let mut row = vec![0; column + 1];
    row[column] = 1;
    row
}

fn add_scaled(mut row: Row, other: &Row, scale: i64) -> Row {
    row.resize(row.len().max(other.len()), 0);
    for (sum, addend) in row.iter_mut().zip(other) {
        *sum = sum.wrapping_add(addend.wrapping_mul(scale));
    }
    row
}
