//! A map together with the values that it is applied to, and its canonical form.

use crease_engine::ir::affine::{AffineExpr, AffineMap, AffineVar};

use super::defects;
use super::scope::Scope;
use crate::prelude::*;

/// There is one operand for each input of the map: dims, then symbols.
#[derive(Clone, Default, PartialEq)]
pub struct Application {
    pub map: AffineMap,
    pub operands: Values,
}

/// Collects the inputs of a new map.
#[derive(Default)]
pub struct Inputs {
    dims: Values,
    symbols: Values,
}

impl Inputs {
    pub fn dim(&mut self, value: Value) -> AffineExpr {
        self.dims.push(value);
        AffineExpr::dim(self.dims.len() as u32 - 1)
    }

    pub fn symbol(&mut self, value: Value) -> AffineExpr {
        self.symbols.push(value);
        AffineExpr::symbol(self.symbols.len() as u32 - 1)
    }

    /// A new input of the same kind as `var`.
    pub fn like(&mut self, var: AffineVar, value: Value) -> AffineExpr {
        if matches!(var, AffineVar::Dim(_)) { self.dim(value) } else { self.symbol(value) }
    }

    /// The same, unless the value is such an input already.
    pub fn shared(&mut self, var: AffineVar, value: Value) -> AffineExpr {
        let (values, input): (_, fn(u32) -> AffineExpr) = match var {
            AffineVar::Dim(_) => (&self.dims, AffineExpr::dim),
            AffineVar::Symbol(_) => (&self.symbols, AffineExpr::symbol),
        };
        let known = values.iter().position(|&known| known == value);
        known.map_or_else(|| self.like(var, value), |position| input(position as u32))
    }

    /// Adds all inputs of an application, and gives its results in terms of them.
    pub fn absorb(&mut self, other: &Application) -> Vec<AffineExpr> {
        let map = other.map.shift_dims(self.dims.len() as u32, 0).shift_symbols(self.symbols.len() as u32, 0);
        other.bindings().for_each(|(var, value)| drop(self.like(var, value)));
        map.results
    }

    pub fn apply(mut self, results: Vec<AffineExpr>) -> Application {
        let map = AffineMap::new(self.dims.len() as u32, self.symbols.len() as u32, results);
        self.dims.extend(self.symbols);
        Application { map, operands: self.dims }
    }
}

impl Application {
    pub fn new(map: &AffineMap, operands: &[Value]) -> Match<Application> {
        ensure!(map.input_count() == operands.len(), "the operands do not fit the map");
        Ok(Application { map: map.clone(), operands: operands.into() })
    }

    /// An op's map attribute, applied to the operands of a slot.
    pub fn of(ir: &Ir, op: Op, attr: &str, slot: &str) -> Match<Application> {
        Application::new(&map_attr(ir, op, attr), &ir.group(op, slot))
    }

    /// Of an op that has just one map, whose operands come last.
    pub fn trailing(ir: &Ir, op: Op) -> Match<Application> {
        Application::new(&map_attr(ir, op, "map"), &ir.group_at(op, ir.def(op).operands.len().saturating_sub(1)))
    }

    pub fn attr(&self) -> Attr {
        Attr::map(self.map.clone())
    }

    pub fn bindings(&self) -> impl Iterator<Item = (AffineVar, Value)> + '_ {
        self.map.inputs().zip(self.operands.iter().copied())
    }

    /// The operand, if the expression is just a dim or a symbol.
    pub fn value_of(&self, expr: &AffineExpr) -> Option<Value> {
        self.operands.get(expr.as_var()?.operand_index(self.map.dims)).copied()
    }

    /// Moves to new inputs: `rebind` says what each old one becomes.
    pub fn rebind(&mut self, rebind: &mut dyn FnMut(&mut Inputs, AffineVar, Value) -> AffineExpr) {
        let mut inputs = Inputs::default();
        let exprs: Vec<_> = self.bindings().map(|(var, value)| rebind(&mut inputs, var, value)).collect();
        self.substitute(inputs, &exprs);
    }

    fn substitute(&mut self, inputs: Inputs, exprs: &[AffineExpr]) {
        let (dims, symbols) = exprs.split_at(exprs.len().min(self.map.dims as usize));
        *self = inputs.apply(self.map.replace_dims_and_symbols(dims, symbols, 0, 0).results);
    }

    /// Makes each operand a symbol if it can be one and a dim if it must, substitutes constants, and drops inputs that
    /// are unused or repeated.
    pub fn canonicalize(&mut self, rw: &mut Rewriter) {
        self.tidy_inputs(rw);
        self.misread_sums(rw);
    }

    /// Follows each substitution, which can bring together the parts of a sum that MLIR takes for a remainder.
    pub fn misread_sums(&mut self, rw: &mut Rewriter) {
        self.map = self.map.misread(&mut |defect| rw.avoids(defects::of_affine(defect)));
    }

    /// [`Application::canonicalize`], for a map that is not used as it is.
    pub fn tidy_inputs(&mut self, ir: &Ir) {
        self.promote_symbols(ir);
        self.rebind(&mut |inputs, var, value| match var {
            AffineVar::Symbol(_) if !Scope::of_value(ir, value).is_dim_only(value) => inputs.symbol(value),
            _ => inputs.dim(value),
        });
        let unused = [self.map.unused_dims(), self.map.unused_symbols()].concat();
        let dims = self.map.dims;
        self.rebind(&mut |inputs, var, value| match ir.constant_int(value) {
            _ if unused[var.operand_index(dims)] => 0.into(),
            Some(constant) if matches!(var, AffineVar::Symbol(_)) => constant.into(),
            _ => inputs.shared(var, value),
        });
    }

    /// The promoted dims go after the symbols that there are.
    fn promote_symbols(&mut self, ir: &Ir) {
        let mut inputs = Inputs::default();
        let (dims, symbols) = self.operands.split_at(self.operands.len().min(self.map.dims as usize));
        inputs.symbols.extend_from_slice(symbols);
        let promote = |&value: &Value| match Scope::of_value(ir, value).is_symbol(value) {
            true => inputs.symbol(value),
            false => inputs.dim(value),
        };
        let exprs: Vec<_> = dims.iter().map(promote).collect();
        self.substitute(inputs, &exprs);
    }
}

/// The empty map if the op has none.
pub fn map_attr(ir: &Ir, op: Op, name: &str) -> AffineMap {
    ir.probe(op).attr(name).and_then(Attr::as_map).cloned().unwrap_or_default()
}

pub fn verify_input_count(inputs: usize, operands: usize) -> Fallible {
    let counts = || (counted(inputs, "input"), counted(operands, "operand"));
    require!(inputs == operands, "map-operands", "the map has {}, but is given {}", counts().0, counts().1);
    Ok(())
}

/// Only `affine.for` has a way to spell the least index as a constant map.
pub fn verify_spelling(map: &AffineMap) -> Fallible {
    require!(
        map.single_constant() != Some(i64::MIN),
        "ill-formed",
        "an affine expression cannot spell the least index"
    );
    Ok(())
}
