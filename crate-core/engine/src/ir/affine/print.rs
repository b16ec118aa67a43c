//! The textual form of expressions, maps and sets.

use std::fmt::{self, Debug, Display, Formatter, Write};

use super::{AffineExpr, AffineKind, AffineMap, AffineOp, AffineVar, IntegerSet};

type WriteName<'a> = dyn FnMut(&mut dyn Write, AffineVar) -> fmt::Result + 'a;

impl AffineExpr {
    /// Prints the expression, leaving each dim and symbol to `name`.
    pub fn write_with(&self, out: &mut dyn Write, name: &mut WriteName<'_>) -> fmt::Result {
        ExprPrinter { out, name }.bare(self)
    }
}

struct ExprPrinter<'a, 'b> {
    out: &'a mut dyn Write,
    name: &'a mut WriteName<'b>,
}

impl ExprPrinter<'_, '_> {
    fn bare(&mut self, expr: &AffineExpr) -> fmt::Result {
        match expr.kind() {
            AffineKind::Constant(value) => write!(self.out, "{value}"),
            AffineKind::Dim(position) => (self.name)(self.out, AffineVar::Dim(*position)),
            AffineKind::Symbol(position) => (self.name)(self.out, AffineVar::Symbol(*position)),
            AffineKind::Binary(AffineOp::Add, lhs, rhs) => {
                self.bare(lhs)?;
                self.addend(rhs)
            }
            AffineKind::Binary(AffineOp::Mul, lhs, rhs) if rhs.as_constant() == Some(-1) => {
                self.out.write_char('-')?;
                self.grouped(lhs)
            }
            AffineKind::Binary(op, lhs, rhs) => {
                self.grouped(lhs)?;
                write!(self.out, " {op} ")?;
                self.grouped(rhs)
            }
        }
    }

    /// An operand of a product or division. MLIR puts any binary one in parentheses, needed or not: `(d0 * s0) * 2`.
    fn grouped(&mut self, expr: &AffineExpr) -> fmt::Result {
        if !matches!(expr.kind(), AffineKind::Binary(..)) {
            return self.bare(expr);
        }
        self.out.write_char('(')?;
        self.bare(expr)?;
        self.out.write_char(')')
    }

    /// The right side of a sum with its sign: a negative one reads as a subtraction.
    fn addend(&mut self, expr: &AffineExpr) -> fmt::Result {
        if let Some(value @ ..0) = expr.as_constant() {
            return write!(self.out, " - {}", value.wrapping_neg());
        }
        let Some((term, scale @ ..0)) = expr.as_binary_with_constant(AffineOp::Mul) else {
            self.out.write_str(" + ")?;
            return self.bare(expr);
        };
        self.out.write_str(" - ")?;
        match scale {
            -1 if term.as_binary(AffineOp::Add).is_some() => self.grouped(term),
            -1 => self.bare(term),
            _ => {
                self.grouped(term)?;
                write!(self.out, " * {}", scale.wrapping_neg())
            }
        }
    }
}

impl Display for AffineOp {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Add => "+",
            Self::Mul => "*",
            Self::Mod => "mod",
            Self::FloorDiv => "floordiv",
            Self::CeilDiv => "ceildiv",
        })
    }
}

impl Display for AffineVar {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dim(position) => write!(f, "d{position}"),
            Self::Symbol(position) => write!(f, "s{position}"),
        }
    }
}

impl Display for AffineExpr {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write_with(f, &mut |out, var| write!(out, "{var}"))
    }
}

impl Debug for AffineExpr {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl Display for AffineMap {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_inputs(f, self.dims, self.symbols)?;
        write!(f, " -> ({})", comma_separated(&mut self.results.iter().map(AffineExpr::to_string)))
    }
}

impl Display for IntegerSet {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_inputs(f, self.dims, self.symbols)?;
        let mut constraints = self
            .constraints
            .iter()
            .map(|(expr, is_equality)| format!("{expr} {} 0", if *is_equality { "==" } else { ">=" }));
        write!(f, " : ({})", comma_separated(&mut constraints))
    }
}

fn write_inputs(f: &mut Formatter<'_>, dims: u32, symbols: u32) -> fmt::Result {
    let names = |count, var: fn(u32) -> AffineVar| comma_separated(&mut (0..count).map(|i| var(i).to_string()));
    write!(f, "({})", names(dims, AffineVar::Dim))?;
    if symbols == 0 { Ok(()) } else { write!(f, "[{}]", names(symbols, AffineVar::Symbol)) }
}

fn comma_separated(items: &mut dyn Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}
