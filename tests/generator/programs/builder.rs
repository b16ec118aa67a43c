//! Writes one function. An op asks for its operands by type, and they are made on demand.
//!
//! Ops are templates. `$T` stands for a value and `@T` for its type; backticks hold alternatives, divided by `|`.
//! `T` is the result type and `E` its element. `i` is index and `b` is i1. The other letters keep `T`'s shape, with
//! these elements: `B` i1, `X` index, `I` any integer, `F` any float, `N` narrower, `W` wider, `C` complex, `P` a
//! complex number's part. `U` and `V` are the caller's to bind.

use std::fmt::{self, Display};

use super::random::Random;
use super::types::{self, COMPLEXES, Dim, FLOATS, INTS, Kind, Ty, list};
use super::{control, scalars, tensors, vectors};

#[derive(Clone)]
pub struct Value {
    pub name: String,
    pub ty: Ty,
}

impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl Value {
    /// `%name : type`
    pub fn typed(&self) -> String {
        format!("{self} : {}", self.ty)
    }
}

/// `%a, %b : type, type`, or nothing.
pub fn typed(values: &[Value]) -> String {
    if values.is_empty() { String::new() } else { format!("{} : {}", list(values), type_list(values)) }
}

pub fn type_list(values: &[Value]) -> String {
    list(values.iter().map(|value| &value.ty))
}

pub struct Builder {
    pub random: Random,
    /// How many more operands may be computed rather than given.
    pub budget: usize,
    /// How often an operand is a region's result: once in so many.
    pub control_odds: usize,
    /// It keeps floats out of its arithmetic, and prefers narrow integers.
    pub has_only_integers: bool,
    pub scope: Vec<Value>,
    arguments: Vec<Value>,
    results: Vec<Value>,
    text: String,
    names: usize,
}

impl Builder {
    pub fn new(mut random: Random) -> Builder {
        let (budget, (scope, arguments, results, text)) = (2 + random.below(6), Default::default());
        Builder {
            random,
            budget,
            control_odds: 25,
            has_only_integers: false,
            scope,
            arguments,
            results,
            text,
            names: 0,
        }
    }

    pub fn finish(self) -> String {
        let arguments = list(self.arguments.iter().map(Value::typed));
        let (types, results) = (type_list(&self.results), typed(&self.results));
        format!("func.func @f({arguments}) -> ({types}) {{\n{}  return {results}\n}}\n", self.text)
    }

    /// Makes a value one of the function's results.
    pub fn keep(&mut self, value: Value) {
        self.results.push(value);
    }

    /// Writes a line as it is.
    pub fn line(&mut self, line: &str) {
        line.lines().for_each(|line| self.text += &format!("  {line}\n"));
    }

    /// A new name, which is not yet in scope.
    pub fn name(&mut self, ty: &Ty) -> Value {
        self.names += 1;
        Value { name: format!("%v{}", self.names), ty: ty.clone() }
    }

    pub fn argument(&mut self, ty: &Ty) -> Value {
        let value = self.name(ty);
        self.arguments.push(value.clone());
        value
    }

    /// Writes an op as it is, and names its results.
    pub fn results(&mut self, op: &str, types: &[Ty]) -> Vec<Value> {
        let results: Vec<_> = types.iter().map(|ty| self.name(ty)).collect();
        self.line(&if results.is_empty() { op.into() } else { format!("{} = {op}", list(&results)) });
        self.scope.extend(results.clone());
        results
    }

    pub fn op(&mut self, template: &str, ty: &Ty) -> Value {
        self.op_with(template, ty, &[])
    }

    /// `others` are the types `U` and `V`.
    pub fn op_with(&mut self, template: &str, ty: &Ty, others: &[&Ty]) -> Value {
        let op = self.expand(template, ty, others);
        self.results(&op, std::slice::from_ref(ty)).remove(0)
    }

    /// An op without results.
    pub fn statement(&mut self, template: &str, ty: &Ty) {
        let op = self.expand(template, ty, &[]);
        self.line(&op);
    }

    pub fn expand(&mut self, template: &str, ty: &Ty, others: &[&Ty]) -> String {
        let choose = |(index, piece): (usize, &str)| match index % 2 {
            0 => piece.to_string(),
            _ => self.random.pick(&piece.split('|').collect::<Vec<_>>()).to_string(),
        };
        let chosen: String = template.split('`').enumerate().map(choose).collect();
        let mut bound: Vec<_> = "UV".chars().zip(others.iter().map(|&ty| ty.clone())).collect();
        let (mut text, mut letters) = (String::new(), chosen.chars());
        while let Some(sign) = letters.next() {
            let Some(letter) = "$@".contains(sign).then(|| letters.next()).flatten() else {
                text.push(sign);
                continue;
            };
            let known = bound.iter().find(|binding| binding.0 == letter).map(|binding| binding.1.clone());
            let related = known.unwrap_or_else(|| self.related(letter, ty));
            text += &if sign == '$' { self.value(&related).name } else { related.to_string() };
            bound.push((letter, related));
        }
        text
    }

    fn related(&mut self, letter: char, ty: &Ty) -> Ty {
        let kin = if types::is_float(ty.element) { FLOATS } else { INTS };
        let mut among = |pool: &[&'static str], fits: &dyn Fn(u32) -> bool| {
            let pool: Vec<_> = pool.iter().copied().filter(|&one| one != "index" && fits(types::width(one))).collect();
            if pool.is_empty() { ty.clone() } else { ty.of(self.random.favourite(&pool)) }
        };
        let own = types::width(ty.element);
        match letter {
            'T' => ty.clone(),
            'E' => Ty::scalar(ty.element),
            'i' => Ty::scalar("index"),
            'b' => Ty::scalar("i1"),
            'B' => ty.of("i1"),
            'X' => ty.of("index"),
            'P' => ty.of(types::part_of(ty.element)),
            'I' => among(INTS, &|_| true),
            'F' => among(FLOATS, &|_| true),
            'N' => among(kin, &|width| width < own),
            'W' => among(kin, &|width| width > own),
            'C' => among(COMPLEXES, &|width| width == own),
            _ => panic!("no template may use '{letter}' here"),
        }
    }

    pub fn value(&mut self, ty: &Ty) -> Value {
        if self.budget > 0 && !self.random.one_in(3) {
            return self.computed(ty);
        }
        let known: Vec<_> = self.arguments.iter().chain(&self.scope).filter(|one| one.ty == *ty).cloned().collect();
        match self.random.below(30) {
            0 => self.op("ub.poison : @T", ty),
            1..12 if ty.kind != Kind::Memref => self.constant(ty),
            12..26 if !known.is_empty() => self.random.pick(&known),
            _ => self.argument(ty),
        }
    }

    pub fn computed(&mut self, ty: &Ty) -> Value {
        self.budget = self.budget.saturating_sub(1);
        match ty.kind {
            _ if self.random.one_in(self.control_odds) => control::value(self, ty),
            Kind::Memref => self.argument(ty),
            Kind::Tensor if self.random.favourite(&[true, true, true, false]) => tensors::value(self, ty),
            Kind::Vector if self.random.favourite(&[true, true, true, false]) => vectors::value(self, ty),
            _ => scalars::value(self, ty),
        }
    }

    /// A tensor without a static shape gets one through a cast.
    pub fn constant(&mut self, ty: &Ty) -> Value {
        if !ty.is_static() && ty.kind != Kind::Vector {
            let known =
                self.constant(&ty.with_dims(ty.dims.iter().map(|dim| Dim::fixed(dim.size.clamp(0, 64))).collect()));
            return self.op(&format!("tensor.cast {} to @T", known.typed()), ty);
        }
        let literal = ty.literal(&mut self.random);
        if ty.kind == Kind::Scalar && COMPLEXES.contains(&ty.element) {
            return self
                .op(&format!("complex.constant {} : @T", literal.replace(',', " : @P,").replace(']', " : @P]")), ty);
        }
        self.op(&format!("arith.constant {literal} : @T"), ty)
    }

    /// An index that is mostly `usual`, though that may take a fold to see.
    pub fn index(&mut self, usual: i64) -> Value {
        let (ty, number) = (Ty::scalar("index"), self.random.nearly(usual));
        match self.random.below(30) {
            0 => self.op("ub.poison : index", &ty),
            1..5 => self.value(&ty),
            5..8 => {
                let any = self.argument(&ty);
                let zero = self.op(&format!("arith.subi {any}, {any} : index"), &ty);
                let known = self.op(&format!("arith.constant {number} : index"), &ty);
                self.op(&format!("arith.addi {zero}, {known} : index"), &ty)
            }
            _ => self.op(&format!("arith.constant {number} : index"), &ty),
        }
    }

    /// A number or an operand for each.
    pub fn mixed(&mut self, dims: &[Dim]) -> String {
        list(dims.iter().map(|dim| if dim.is_static { dim.to_string() } else { self.index(dim.size).name }))
    }

    pub fn dynamic_sizes(&mut self, ty: &Ty) -> String {
        self.mixed(&ty.dims.iter().copied().filter(|dim| !dim.is_static).collect::<Vec<_>>())
    }

    /// Subscripts that are mostly within the type.
    pub fn subscripts(&mut self, ty: &Ty) -> String {
        let inside = ty.dims.iter().map(|dim| Dim::hidden(self.random.between(0, dim.size.clamp(1, 64) - 1)));
        let inside: Vec<_> = inside.collect();
        self.mixed(&inside)
    }

    /// A size that is static or not, at random.
    pub fn dim(&mut self, size: i64) -> Dim {
        Dim { size, is_static: !self.random.one_in(3) }
    }

    /// The text of the ops that `body` writes, with `arguments` in scope.
    pub fn block(&mut self, arguments: &[Value], body: impl FnOnce(&mut Builder)) -> String {
        let (outer, depth) = (std::mem::take(&mut self.text), self.scope.len());
        // More than once, so that they are picked more often.
        (0..3).for_each(|_| self.scope.extend_from_slice(arguments));
        body(self);
        self.scope.truncate(depth);
        std::mem::replace(&mut self.text, outer)
    }

    /// A block that ends by passing values of these types to a terminator.
    pub fn yielding(&mut self, arguments: &[Value], terminator: &str, types: &[Ty]) -> String {
        self.block(arguments, |b| {
            let values: Vec<_> = types.iter().map(|ty| b.value(ty)).collect();
            b.line(&format!("{terminator} {}", typed(&values)));
        })
    }
}
