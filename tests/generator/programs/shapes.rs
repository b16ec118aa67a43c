//! The shape dialect, on its own types and on extent tensors.

use super::builder::{Builder, Value, type_list, typed};
use super::types::{Dim, Kind, Ty, list};

const SHAPE: &str = "!shape.shape";
const SIZE: &str = "!shape.size";
const WITNESS: &str = "!shape.witness";
const VALUE_SHAPE: &str = "!shape.value_shape";

/// Which types a program has its shapes and sizes in.
#[derive(Clone, Copy, PartialEq)]
enum Types {
    /// Only these can be lowered, and so be given to mlir-runner.
    Builtin,
    All,
}

struct Shapes<'a> {
    b: &'a mut Builder,
    types: Types,
}

pub fn program(b: &mut Builder) {
    let types = b.random.pick(&[Types::Builtin, Types::All, Types::All]);
    b.budget += 2;
    let mut shapes = Shapes { b, types };
    for _ in 0..=shapes.b.random.below(2) {
        let ty = shapes.any_type();
        let result = shapes.computed(&ty);
        shapes.b.keep(result);
    }
    if types == Types::All && b.random.one_in(12) {
        library(b);
    }
}

/// A module that names a library of one shape function.
fn library(b: &mut Builder) {
    let mut inner = Builder::new(super::Random::new(b.random.next()));
    let result = Shapes { b: &mut inner, types: Types::All }.computed(&Ty::scalar(SHAPE));
    inner.keep(result);
    let function = inner.finish().replace("func.func", b.random.pick(&["func", "func", "func private"]));
    let visibility = b.random.pick(&["", "", "attributes {sym_visibility = \"private\"} "]);
    let named = b.random.pick(&["@shapes", "[@shapes]"]);
    b.line(&format!("builtin.module attributes {{shape.lib = {named}}} {{"));
    b.line(&format!("shape.function_library @shapes {visibility}{{\n{function}}} mapping {{shop.twice = @f}}\n}}"));
}

fn extent_tensor(rank: Dim) -> Ty {
    Ty { kind: Kind::Tensor, dims: vec![rank], ..Ty::scalar("index") }
}

/// The rank that a shape of this type is meant to have, if the type remembers one.
fn rank_of(ty: &Ty) -> Option<i64> {
    ty.dims.first().map(|dim| dim.size)
}

/// Types.
impl Shapes<'_> {
    fn takes_errors(&mut self) -> bool {
        self.types == Types::All && self.b.random.one_in(2)
    }

    fn rank(&mut self) -> i64 {
        self.b.random.favourite(&[0, 1, 2, 2, 2, 3])
    }

    fn extent_type(&mut self, rank: i64) -> Ty {
        extent_tensor(self.b.dim(rank))
    }

    fn shape_type(&mut self) -> Ty {
        let rank = self.rank();
        if self.takes_errors() { Ty::scalar(SHAPE) } else { self.extent_type(rank) }
    }

    /// For an operand of an op whose result must be able to hold the operand's error.
    fn shape_type_within(&mut self, result: &Ty) -> Ty {
        if result.element.starts_with('!') {
            return self.shape_type();
        }
        let rank = rank_of(result).filter(|_| !self.b.random.one_in(5)).unwrap_or_else(|| self.rank());
        self.extent_type(rank)
    }

    fn size_type(&mut self) -> Ty {
        Ty::scalar(if self.takes_errors() { SIZE } else { "index" })
    }

    fn size_type_within(&mut self, result: &Ty) -> Ty {
        if result.element == SIZE { self.size_type() } else { result.clone() }
    }

    fn any_type(&mut self) -> Ty {
        match self.b.random.below(7) {
            0..3 => self.shape_type(),
            3..5 => self.size_type(),
            5 if self.types == Types::All => Ty::scalar(WITNESS),
            _ => Ty::scalar("i1"),
        }
    }

    fn shaped_type(&mut self, rank: i64) -> Ty {
        let kind =
            self.b.random.pick(&[Kind::Tensor, Kind::Tensor, Kind::Tensor, Kind::Tensor, Kind::Memref, Kind::Vector]);
        let kind = if self.types == Types::All { kind } else { Kind::Tensor };
        let dim = |_| {
            let size = self.extent().clamp(i64::from(kind == Kind::Vector), 4);
            self.b.dim(size)
        };
        let dims = (0..rank).map(dim).collect();
        Ty { kind, dims, is_ranked: kind == Kind::Vector || !self.b.random.one_in(8), ..Ty::scalar("f32") }
    }
}

/// Values.
impl Shapes<'_> {
    /// Few different ones, so that shapes often broadcast.
    fn extent(&mut self) -> i64 {
        let usual = self.b.random.pick(&[1, 1, 2, 2, 2, 3, 0]);
        self.b.random.nearly(usual)
    }

    fn value(&mut self, ty: &Ty) -> Value {
        let known: Vec<_> = self.b.scope.iter().filter(|value| value.ty == *ty).cloned().collect();
        if !known.is_empty() && self.b.random.one_in(3) {
            return self.b.random.pick(&known);
        }
        if self.b.budget > 0 && !self.b.random.one_in(3) {
            return self.computed(ty);
        }
        // mlir-opt reads poison as a number or a witness, and mostly survives that, so those prove less.
        let poison_odds = if ty.kind == Kind::Scalar && ty.element != SHAPE { 150 } else { 30 };
        if self.b.random.one_in(poison_odds) {
            return self.b.op("ub.poison : @T", ty);
        }
        if ty.element != VALUE_SHAPE && self.b.random.one_in(2) {
            return self.constant(ty);
        }
        let argument = self.b.argument(ty);
        self.b.scope.push(argument.clone());
        argument
    }

    fn constant(&mut self, ty: &Ty) -> Value {
        if !ty.is_static() {
            let known = self.constant(&extent_tensor(Dim::fixed(ty.dims[0].size)));
            return self.b.op(&format!("tensor.cast {} to @T", known.typed()), ty);
        }
        let rank = rank_of(ty).unwrap_or_else(|| self.rank());
        let extents = list((0..rank).map(|_| self.extent()));
        let number = self.extent();
        let op = match ty.element {
            SIZE => format!("shape.const_size {number}"),
            WITNESS => "shape.const_witness `true|true|true|false`".into(),
            "i1" => "arith.constant `true|true|true|false`".into(),
            "index" if ty.kind == Kind::Scalar => {
                format!("`arith.constant {number} : index|arith.constant {number} : index|index.constant {number}`")
            }
            "index" if rank > 0 && self.b.random.one_in(200) => {
                format!("arith.constant sparse<[[0]], [{number}]> : @T")
            }
            "index" if rank > 0 && self.b.random.one_in(4) => format!("arith.constant dense<[{extents}]> : @T"),
            _ => format!("shape.const_shape [{extents}] : @T"),
        };
        self.b.op(&op, ty)
    }

    fn values(&mut self, types: &[Ty]) -> Vec<Value> {
        types.iter().map(|ty| self.value(ty)).collect()
    }

    /// `name %a, %b : A, B`
    fn on(&mut self, name: &str, types: &[Ty]) -> String {
        format!("{name} {}", typed(&self.values(types)))
    }

    /// `name %a, %b : A, B -> T`
    fn giving(&mut self, name: &str, types: &[Ty]) -> String {
        self.on(name, types) + " -> @T"
    }

    fn several(&mut self, least: usize, result: &Ty) -> Vec<Ty> {
        let count = self.b.random.pick(&[least, 2, 2, 2, 3, 4]);
        (0..count).map(|_| self.shape_type_within(result)).collect()
    }

    fn computed(&mut self, ty: &Ty) -> Value {
        self.b.budget = self.b.budget.saturating_sub(1);
        if self.b.random.one_in(7) {
            return self.carried(ty);
        }
        let op = match ty.element {
            WITNESS => self.witness(),
            VALUE_SHAPE => self.pair(),
            "i1" => {
                let operands = self.several(1, &Ty::scalar(SHAPE));
                self.on("shape.`shape_eq|is_broadcastable`", &operands)
            }
            _ if self.types == Types::All && self.b.random.one_in(5) => self.combined(ty),
            SHAPE => return self.shape(ty),
            _ if ty.kind == Kind::Tensor => return self.shape(ty),
            _ => self.size(ty),
        };
        self.b.op(&op, ty)
    }

    /// The ops that take sizes and shapes alike.
    fn combined(&mut self, ty: &Ty) -> String {
        match self.b.random.below(4) {
            0 | 1 if ty.element.starts_with('!') => self.giving("shape.`max|min`", &[ty.clone(), ty.clone()]),
            2 if ty.element.starts_with('!') => format!("\"shape.debug_print\"({}) : (@T) -> @T", self.value(ty)),
            _ => self.giving("shape.meet", &[ty.clone(), ty.clone()]),
        }
    }

    fn size(&mut self, ty: &Ty) -> String {
        let shape = self.shape_type_within(ty);
        let [lhs, rhs] = [(); 2].map(|()| self.size_type_within(ty));
        let has_all = self.types == Types::All;
        match self.b.random.below(9) {
            0 | 1 => self.giving(if has_all { "shape.`add|mul|div`" } else { "shape.`add|mul`" }, &[lhs, rhs]),
            2 | 3 => self.giving("shape.`rank|num_elements`", &[shape]),
            4 => self.giving("shape.get_extent", &[shape, rhs]),
            5 => {
                let rank = self.rank();
                let position = self.size_type();
                format!("shape.dim {} -> @T", typed(&[self.shaped(rank), self.value(&position)]))
            }
            _ if ty.element == SIZE => format!("shape.index_to_size {}", self.value(&Ty::scalar("index"))),
            6 => format!("tensor.extract {}[{}] : {shape}", self.value(&shape), self.value(ty)),
            _ if has_all => self.on("shape.size_to_index", &[Ty::scalar(SIZE)]),
            _ => self.giving("shape.get_extent", &[shape, rhs]),
        }
    }

    fn shape(&mut self, ty: &Ty) -> Value {
        let rank = rank_of(ty).unwrap_or_else(|| self.rank());
        let has_all = self.types == Types::All;
        let op = match self.b.random.favourite(&[0, 0, 0, 1, 1, 1, 2, 3, 4, 5, 6, 7]) {
            0 => {
                let operands = self.several(1, ty);
                self.giving("shape.broadcast", &operands)
            }
            1 => self.shape_of(rank, ty),
            2 => return self.part(rank, ty),
            3 => {
                let operands = self.several(1, ty);
                self.giving("shape.any", &operands)
            }
            4 if has_all => {
                let head = self.b.random.between(0, rank);
                let operands = [head, rank - head].map(|rank| self.extent_type(rank));
                self.giving("shape.concat", &operands)
            }
            5 if has_all => {
                let holders = [Ty::scalar(VALUE_SHAPE), self.extent_type(rank)];
                let holder = self.b.random.pick(&holders);
                self.giving("shape.value_as_shape", &[holder])
            }
            _ => self.converted(rank, ty),
        };
        self.b.op(&op, ty)
    }

    fn converted(&mut self, rank: i64, ty: &Ty) -> String {
        let tensor = self.extent_type(rank);
        match self.b.random.below(3) {
            0 if ty.element == SHAPE => self.on("shape.from_extent_tensor", &[tensor]),
            _ if ty.element == SHAPE => {
                let extents: Vec<_> = (0..rank.max(1)).map(|_| self.size_type()).collect();
                self.on("shape.from_extents", &extents)
            }
            0 if self.b.random.one_in(6) => {
                let unranked = self.b.argument(&Ty { is_ranked: false, ..tensor });
                format!("tensor.cast {} to @T", unranked.typed())
            }
            0 => self.on("tensor.cast", &[tensor]) + " to @T",
            _ => {
                let source = if self.takes_errors() { Ty::scalar(SHAPE) } else { tensor };
                self.giving("shape.to_extent_tensor", &[source])
            }
        }
    }

    /// A tensor, a memref or a vector.
    fn shaped(&mut self, rank: i64) -> Value {
        let ty = self.shaped_type(rank);
        match self.b.random.below(8) {
            0 if ty.kind == Kind::Tensor => {
                let source = self.b.argument(&Ty { dims: vec![Dim::hidden(4)], is_ranked: true, ..ty.clone() });
                let extents = extent_tensor(Dim::fixed(rank));
                let extents =
                    if self.b.random.one_in(3) { self.b.argument(&extents.of("i32")) } else { self.value(&extents) };
                self.b.op(&format!("tensor.reshape {source}({extents}) : ({}, {}) -> @T", source.ty, extents.ty), &ty)
            }
            1 if self.types == Types::All => {
                let pair = self.value(&Ty::scalar(VALUE_SHAPE));
                self.b.op(&format!("shape.value_of {pair} : @T"), &ty)
            }
            _ => self.b.argument(&ty),
        }
    }

    fn shape_of(&mut self, rank: i64, ty: &Ty) -> String {
        let is_pair = ty.element == SHAPE && self.b.random.one_in(4);
        let value = if is_pair { self.value(&Ty::scalar(VALUE_SHAPE)) } else { self.shaped(rank) };
        format!("shape.shape_of {} -> @T", value.typed())
    }

    fn pair(&mut self) -> String {
        let rank = self.rank();
        let shape = self.shape_type();
        let operands = [self.shaped(rank), self.value(&shape)];
        format!("shape.with_shape {}", typed(&operands))
    }

    /// The head or the tail of a longer shape.
    fn part(&mut self, rank: i64, ty: &Ty) -> Value {
        let rest = self.b.random.between(0, 2);
        let whole = if self.takes_errors() { Ty::scalar(SHAPE) } else { self.extent_type(rank + rest) };
        let other = if ty.element == SHAPE { ty.clone() } else { self.extent_type(rest) };
        let wanted = self.b.random.below(2);
        let (types, usual) = if wanted == 0 { ([ty.clone(), other], rank) } else { ([other, ty.clone()], -rank) };
        let position = self.b.random.nearly(usual);
        let position = self.b.op(&format!("arith.constant {position} : index"), &Ty::scalar("index"));
        let operands = [self.value(&whole), position];
        let op = format!("\"shape.split_at\"({}) : ({}) -> ({})", list(&operands), type_list(&operands), list(&types));
        self.b.results(&op, &types).swap_remove(wanted)
    }

    fn witness(&mut self) -> String {
        let any_shape = Ty::scalar(SHAPE);
        match self.b.random.favourite(&[0, 0, 1, 1, 2, 3, 3]) {
            0 => {
                let operands = self.several(2, &any_shape);
                self.on("shape.cstr_broadcastable", &operands)
            }
            1 => {
                let operands = self.several(1, &any_shape);
                self.on("shape.cstr_eq", &operands)
            }
            2 => format!("shape.cstr_require {}, \"required\"", self.value(&Ty::scalar("i1"))),
            _ if self.b.random.one_in(2) => self.overlapping_constraints(),
            _ => {
                let count = self.b.random.pick(&[1, 2, 2, 3]);
                format!("shape.assuming_all {}", list(self.values(&vec![Ty::scalar(WITNESS); count])))
            }
        }
    }

    /// Constraints of one kind on the same few shapes, and an op that joins them.
    fn overlapping_constraints(&mut self) -> String {
        let types = [(); 3].map(|()| self.shape_type());
        let shapes = self.values(&types);
        let name = self.b.random.pick(&["cstr_broadcastable", "cstr_eq"]);
        let count = self.b.random.between(2, 3);
        let constraint = |_| {
            let order = self.b.random.permutation(3);
            let chosen: Vec<_> = order[self.b.random.below(2)..].iter().map(|&index| shapes[index].clone()).collect();
            self.b.op(&format!("shape.{name} {}", typed(&chosen)), &Ty::scalar(WITNESS))
        };
        format!("shape.assuming_all {}", list((0..count).map(constraint)))
    }
}

/// Ops with regions.
impl Shapes<'_> {
    fn yielding(&mut self, arguments: &[Value], terminator: &str, results: &[Ty]) -> String {
        let types = self.types;
        self.b.block(arguments, |b| {
            let line = Shapes { b, types }.on(terminator, results);
            b.line(&line);
        })
    }

    /// One result of an op with regions, which may have another that goes unused.
    fn carried(&mut self, ty: &Ty) -> Value {
        let mut types = vec![ty.clone()];
        if self.b.random.one_in(3) {
            types.push(self.any_type());
        }
        let op = match self.b.random.below(6) {
            0 => self.reduce(&types),
            1 => {
                let condition = self.value(&Ty::scalar("i1"));
                let [then, otherwise] = [(); 2].map(|()| self.yielding(&[], "scf.yield", &types));
                format!("scf.if {condition} -> ({}) {{\n{then}}} else {{\n{otherwise}}}", list(&types))
            }
            2 => self.for_loop(&types),
            _ => {
                let witness = if self.types == Types::All { self.value(&Ty::scalar(WITNESS)) } else { self.checked() };
                let body = self.yielding(&[], "shape.assuming_yield", &types);
                format!("shape.assuming {witness} -> ({}) {{\n{body}}}", list(&types))
            }
        };
        self.b.results(&op, &types).remove(0)
    }

    /// A witness that comes straight from a constraint.
    fn checked(&mut self) -> Value {
        let operands = self.several(2, &Ty::scalar(SHAPE));
        let op = self.on("shape.`cstr_broadcastable|cstr_eq`", &operands);
        self.b.op(&op, &Ty::scalar(WITNESS))
    }

    fn reduce(&mut self, types: &[Ty]) -> String {
        let shape = self.shape_type();
        let extent = Ty::scalar(if shape.element == SHAPE { SIZE } else { "index" });
        let operands = self.values(&[std::slice::from_ref(&shape), types].concat());
        let arguments: Vec<_> = [Ty::scalar("index"), extent].iter().chain(types).map(|ty| self.b.name(ty)).collect();
        let body = self.yielding(&arguments, "shape.yield", types);
        let header = list(arguments.iter().map(Value::typed));
        format!("shape.reduce({}) : {shape} -> ({}) {{\n^bb0({header}):\n{body}}}", list(operands), list(types))
    }

    fn for_loop(&mut self, types: &[Ty]) -> String {
        let index = Ty::scalar("index");
        let [from, to, step] =
            ["0", "`1|2|3`", "1"].map(|number| self.b.op(&format!("arith.constant {number} : index"), &index));
        let initial = self.values(types);
        let carried: Vec<_> = types.iter().map(|ty| self.b.name(ty)).collect();
        let assignments = list(carried.iter().zip(initial).map(|(argument, value)| format!("{argument} = {value}")));
        let counter = self.b.name(&index);
        let body = self.yielding(&carried, "scf.yield", types);
        format!(
            "scf.for {counter} = {from} to {to} step {step} iter_args({assignments}) -> ({}) {{\n{body}}}",
            list(types)
        )
    }
}
