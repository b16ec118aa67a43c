//! Expressions that share no code with the prover. Each op has a value, a text in SMT-LIB, and a term.

use std::rc::Rc;

use crease_engine::ir::number::Int;
use crease_engine::prove::Signedness::{Signed, Unsigned};
use crease_engine::prove::terms::Binary::{Add, Mul, Sub};
use crease_engine::prove::{Term, Terms};

/// The first two operands as unsigned and as signed numbers, the third, and the width of the first.
struct Operands {
    a: u128,
    b: u128,
    c: u128,
    sa: i128,
    sb: i128,
    width: u32,
}

fn wrapped(number: u128, width: u32) -> u128 {
    number & u128::MAX >> (128 - width)
}

fn signed(number: u128, width: u32) -> i128 {
    (number << (128 - width)) as i128 >> (128 - width)
}

impl Operands {
    fn sdiv(&self) -> i128 {
        if self.b == 0 { if self.sa < 0 { 1 } else { -1 } } else { self.sa.wrapping_div(self.sb) }
    }

    fn srem(&self) -> i128 {
        if self.b == 0 { self.sa } else { self.sa.wrapping_rem(self.sb) }
    }

    fn udiv(&self) -> u128 {
        self.a.checked_div(self.b).unwrap_or(u128::MAX)
    }

    fn urem(&self) -> u128 {
        self.a.checked_rem(self.b).unwrap_or(self.a)
    }

    /// 1 if the division is not exact and its quotient has this sign.
    fn rounds(&self, sign: i128) -> i128 {
        i128::from(self.srem() != 0 && (self.sa ^ self.sb < 0) == (sign < 0))
    }

    fn leaves_signed(&self, exact: Option<i128>) -> u128 {
        exact.is_none_or(|exact| signed(exact as u128, self.width) != exact).into()
    }

    fn leaves_unsigned(&self, exact: Option<u128>) -> u128 {
        exact.is_none_or(|exact| wrapped(exact, self.width) != exact).into()
    }
}

/// What an op takes and gives.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Unary,
    Binary,
    Predicate,
    Select,
    Extension,
    Half,
    Join,
}

pub struct Op {
    pub name: &'static str,
    pub kind: Kind,
    /// Of the operands `a`, `b` and `c`. `W` is the width of `a`, and `H` half of it. `T` and `L` are 1 less than those.
    smt: &'static str,
    value: fn(&Operands) -> u128,
    term: fn(&Terms, &[Term]) -> Term,
}

const fn op(
    name: &'static str,
    kind: Kind,
    smt: &'static str,
    value: fn(&Operands) -> u128,
    term: fn(&Terms, &[Term]) -> Term,
) -> Op {
    Op { name, kind, smt, value, term }
}

#[rustfmt::skip]
pub static OPS: [Op; 36] = {
    use Kind::{Binary, Extension, Half, Join, Predicate, Select, Unary};
    [
        op("not", Unary, "(bvnot a)", |o| !o.a, |t, o| t.not(o[0])),
        op("neg", Unary, "(bvneg a)", |o| o.a.wrapping_neg(), |t, o| t.neg(o[0])),
        op("abs", Unary, "(ite (bvslt a (_ bv0 W)) (bvneg a) a)", |o| o.sa.unsigned_abs(), |t, o| t.select(t.is_negative(o[0]), t.neg(o[0]), o[0])),
        // It is uninterpreted, so its value is only one that it might have.
        op("f", Unary, "(fW a)", |o| o.a.wrapping_mul(o.a) ^ 5, |t, o| t.uninterpreted(o[0].width(), o, o[0].width())),
        op("and", Binary, "(bvand a b)", |o| o.a & o.b, |t, o| t.and(o[0], o[1])),
        op("or", Binary, "(bvor a b)", |o| o.a | o.b, |t, o| t.or(o[0], o[1])),
        op("xor", Binary, "(bvxor a b)", |o| o.a ^ o.b, |t, o| t.xor(o[0], o[1])),
        op("=>", Binary, "(bvor (bvnot a) b)", |o| !o.a | o.b, |t, o| t.or(t.not(o[0]), o[1])),
        op("add", Binary, "(bvadd a b)", |o| o.a.wrapping_add(o.b), |t, o| t.add(o[0], o[1])),
        op("sub", Binary, "(bvsub a b)", |o| o.a.wrapping_sub(o.b), |t, o| t.sub(o[0], o[1])),
        op("mul", Binary, "(bvmul a b)", |o| o.a.wrapping_mul(o.b), |t, o| t.mul(o[0], o[1])),
        op("udiv", Binary, "(bvudiv a b)", Operands::udiv, |t, o| t.div(Unsigned, o[0], o[1])),
        op("sdiv", Binary, "(bvsdiv a b)", |o| o.sdiv() as u128, |t, o| t.div(Signed, o[0], o[1])),
        op("urem", Binary, "(bvurem a b)", Operands::urem, |t, o| t.rem(Unsigned, o[0], o[1])),
        op("srem", Binary, "(bvsrem a b)", |o| o.srem() as u128, |t, o| t.rem(Signed, o[0], o[1])),
        op("floor", Binary, "(bvsub (bvsdiv a b) (ite (and (distinct (bvsrem a b) (_ bv0 W)) (bvslt (bvxor a b) (_ bv0 W))) (_ bv1 W) (_ bv0 W)))", |o| o.sdiv().wrapping_sub(o.rounds(-1)) as u128, |t, o| t.floor_div(o[0], o[1])),
        op("sceil", Binary, "(bvadd (bvsdiv a b) (ite (and (distinct (bvsrem a b) (_ bv0 W)) (bvsge (bvxor a b) (_ bv0 W))) (_ bv1 W) (_ bv0 W)))", |o| o.sdiv().wrapping_add(o.rounds(1)) as u128, |t, o| t.ceil_div(Signed, o[0], o[1])),
        op("uceil", Binary, "(bvadd (bvudiv a b) (ite (= (bvurem a b) (_ bv0 W)) (_ bv0 W) (_ bv1 W)))", |o| o.udiv().wrapping_add((o.urem() != 0).into()), |t, o| t.ceil_div(Unsigned, o[0], o[1])),
        op("shl", Binary, "(bvshl a b)", |o| if o.b < 128 { o.a << o.b } else { 0 }, |t, o| t.shift_left(o[0], o[1])),
        op("lshr", Binary, "(bvlshr a b)", |o| if o.b < 128 { o.a >> o.b } else { 0 }, |t, o| t.shift_right(Unsigned, o[0], o[1])),
        op("ashr", Binary, "(bvashr a b)", |o| (o.sa >> o.b.min(127)) as u128, |t, o| t.shift_right(Signed, o[0], o[1])),
        op("=", Predicate, "(= a b)", |o| (o.a == o.b).into(), |t, o| t.equal(o[0], o[1])),
        op("ult", Predicate, "(bvult a b)", |o| (o.a < o.b).into(), |t, o| t.less(Unsigned, o[0], o[1])),
        op("slt", Predicate, "(bvslt a b)", |o| (o.sa < o.sb).into(), |t, o| t.less(Signed, o[0], o[1])),
        op("uaddo", Predicate, "(distinct ((_ zero_extend 1) (bvadd a b)) (bvadd ((_ zero_extend 1) a) ((_ zero_extend 1) b)))", |o| o.leaves_unsigned(o.a.checked_add(o.b)), |t, o| t.overflows(Add, Unsigned, o[0], o[1])),
        op("saddo", Predicate, "(distinct ((_ sign_extend 1) (bvadd a b)) (bvadd ((_ sign_extend 1) a) ((_ sign_extend 1) b)))", |o| o.leaves_signed(o.sa.checked_add(o.sb)), |t, o| t.overflows(Add, Signed, o[0], o[1])),
        op("usubo", Predicate, "(distinct ((_ zero_extend 1) (bvsub a b)) (bvsub ((_ zero_extend 1) a) ((_ zero_extend 1) b)))", |o| o.leaves_unsigned(o.a.checked_sub(o.b)), |t, o| t.overflows(Sub, Unsigned, o[0], o[1])),
        op("ssubo", Predicate, "(distinct ((_ sign_extend 1) (bvsub a b)) (bvsub ((_ sign_extend 1) a) ((_ sign_extend 1) b)))", |o| o.leaves_signed(o.sa.checked_sub(o.sb)), |t, o| t.overflows(Sub, Signed, o[0], o[1])),
        op("umulo", Predicate, "(distinct ((_ zero_extend W) (bvmul a b)) (bvmul ((_ zero_extend W) a) ((_ zero_extend W) b)))", |o| o.leaves_unsigned(o.a.checked_mul(o.b)), |t, o| t.overflows(Mul, Unsigned, o[0], o[1])),
        op("smulo", Predicate, "(distinct ((_ sign_extend W) (bvmul a b)) (bvmul ((_ sign_extend W) a) ((_ sign_extend W) b)))", |o| o.leaves_signed(o.sa.checked_mul(o.sb)), |t, o| t.overflows(Mul, Signed, o[0], o[1])),
        op("if", Select, "(ite (= a #b1) b c)", |o| if o.a == 1 { o.b } else { o.c }, |t, o| t.select(o[0], o[1], o[2])),
        op("zext", Extension, "((_ zero_extend W) a)", |o| o.a, |t, o| t.resize(Unsigned, o[0], 2 * o[0].width())),
        op("sext", Extension, "((_ sign_extend W) a)", |o| o.sa as u128, |t, o| t.resize(Signed, o[0], 2 * o[0].width())),
        op("low", Half, "((_ extract L 0) a)", |o| o.a, |t, o| t.extract(o[0], 0, o[0].width() / 2)),
        op("high", Half, "((_ extract T H) a)", |o| o.a >> (o.width / 2), |t, o| t.extract(o[0], o[0].width() / 2, o[0].width() / 2)),
        op("join", Join, "(concat a b)", |o| o.a << o.width | o.b, |t, o| t.concat(o[0], o[1])),
    ]
};

impl Op {
    pub fn named(name: &str) -> &'static Op {
        OPS.iter().find(|op| op.name == name).unwrap_or_else(|| panic!("no op is named {name}"))
    }

    /// A condition is one bit. `width` is that of the first operand.
    pub fn smt(&self, operands: &[String], width: u32) -> String {
        let mut body = self.smt.to_string();
        for (letter, number) in [("W", width), ("T", width - 1), ("H", width / 2), ("L", (width / 2).max(1) - 1)] {
            body = body.replace(letter, &number.to_string());
        }
        if self.kind == Kind::Predicate {
            body = format!("(ite {body} #b1 #b0)");
        }
        let bindings = ["a", "b", "c"].iter().zip(operands).map(|(name, operand)| format!("({name} {operand})"));
        format!("(let ({}) {body})", bindings.collect::<String>())
    }
}

pub const VARIABLES: [&str; 3] = ["x", "y", "z"];

pub enum Form {
    Variable(usize),
    Constant(u128),
    Op(&'static Op, Vec<Rc<Tree>>),
}

pub struct Tree {
    pub form: Form,
    pub width: u32,
}

impl Tree {
    pub fn constant(number: i128, width: u32) -> Rc<Tree> {
        Rc::new(Tree { form: Form::Constant(wrapped(number as u128, width)), width })
    }

    pub fn apply(op: &'static Op, operands: Vec<Rc<Tree>>) -> Rc<Tree> {
        let last = operands[operands.len() - 1].width;
        let width = match op.kind {
            Kind::Unary | Kind::Binary | Kind::Select => last,
            Kind::Predicate => 1,
            Kind::Extension | Kind::Join => 2 * last,
            Kind::Half => last / 2,
        };
        Rc::new(Tree { form: Form::Op(op, operands), width })
    }

    pub fn value(&self, variables: &[u128]) -> u128 {
        match &self.form {
            Form::Variable(index) => variables[*index],
            Form::Constant(number) => *number,
            Form::Op(op, operands) => {
                let value = |index: usize| operands.get(index).map_or(0, |operand| operand.value(variables));
                let (a, b, c) = (value(0), value(1), value(2));
                let width = operands[0].width;
                let operands = Operands { a, b, c, sa: signed(a, width), sb: signed(b, width), width };
                wrapped((op.value)(&operands), self.width)
            }
        }
    }

    pub fn term(&self, t: &Terms, variables: &[Term]) -> Term {
        match &self.form {
            Form::Variable(index) => variables[*index],
            Form::Constant(number) => t.constant(Int::from_u128(self.width, *number)),
            Form::Op(op, operands) => (op.term)(t, &Vec::from_iter(operands.iter().map(|it| it.term(t, variables)))),
        }
    }

    pub fn smt(&self) -> String {
        match &self.form {
            Form::Variable(index) => VARIABLES[*index].into(),
            Form::Constant(number) => format!("(_ bv{number} {})", self.width),
            Form::Op(op, operands) => op.smt(&Vec::from_iter(operands.iter().map(|it| it.smt())), operands[0].width),
        }
    }

    /// In the notation of `claims.txt`.
    pub fn text(&self) -> String {
        match &self.form {
            Form::Variable(index) => VARIABLES[*index].into(),
            Form::Constant(number) => signed(*number, self.width).to_string(),
            Form::Op(op, operands) => {
                format!("({} {})", op.name, Vec::from_iter(operands.iter().map(|it| it.text())).join(" "))
            }
        }
    }
}
