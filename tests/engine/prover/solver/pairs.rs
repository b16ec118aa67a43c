//! Queries that ask whether a generated function is refined by one that differs in an op.

use crease_engine::eval::{Datum, Machine, StopKind};
use crease_engine::ir::number::Int;
use crease_engine::ir::{Ir, Op};
use crease_engine::prove::Signedness::{Signed, Unsigned};
use crease_engine::prove::terms::{Binary, Node};
use crease_engine::prove::{Answer, Comparison, Term, Terms, World};

use super::super::encodings::parsed;
use super::Random;
use super::{Query, decide, tree};

const WRAPPING: &[&str] = &["", "overflow<nsw>", "overflow<nuw>", "overflow<nsw, nuw>"];
const EXACT: &[&str] = &["", "exact"];

/// Ops of arith that are easily taken for each other, with their flags.
const FAMILIES: [(&[&str], &[&str]); 7] = [
    (&["addi", "subi"], WRAPPING),
    (&["muli", "shli"], WRAPPING),
    (&["divui", "divsi", "shrui", "shrsi"], EXACT),
    (&["remui", "remsi"], &[""]),
    (&["floordivsi", "ceildivsi", "ceildivui"], &[""]),
    (&["andi", "ori", "xori"], &[""]),
    (&["minsi", "minui", "maxsi", "maxui"], &[""]),
];

/// Two arguments and two constants come before the results of the lines.
const GIVEN: usize = 4;

#[derive(Clone)]
struct Line {
    family: usize,
    name: &'static str,
    flags: &'static str,
    operands: [usize; 2],
}

fn function(lines: &[Line], constants: [i64; 2], width: u32) -> String {
    let ty = format!("i{width}");
    let mut text = format!("func.func @f(%v0: {ty}, %v1: {ty}) -> {ty} {{\n");
    for (index, number) in constants.into_iter().enumerate() {
        text += &format!("%v{} = arith.constant {} : {ty}\n", index + 2, Int::new(width, number).to_u64());
    }
    for (index, Line { name, flags, operands: [a, b], .. }) in lines.iter().enumerate() {
        text += &format!("%v{} = arith.{name} %v{a}, %v{b} {flags} : {ty}\n", index + GIVEN);
    }
    text + &format!("return %v{} : {ty}\n}}\n", lines.len() + GIVEN - 1)
}

fn pair(random: &mut Random, width: u32) -> [String; 2] {
    let mut earlier = Vec::new();
    for index in 0..1 + random.below(4) {
        let family = random.below(FAMILIES.len());
        let operands = [if index == 0 { 0 } else { GIVEN + index - 1 }, random.below(GIVEN + index)];
        let (names, flags) = FAMILIES[family];
        earlier.push(Line { family, name: random.pick(names), flags: random.pick(flags), operands });
    }
    let mut later = earlier.clone();
    let line = &mut later[random.below(earlier.len())];
    match random.below(4) {
        0 => line.operands.reverse(),
        1 => line.operands[1] = random.below(GIVEN),
        2 => line.flags = random.pick(FAMILIES[line.family].1),
        _ => line.name = random.pick(FAMILIES[line.family].0),
    }
    let constants = [random.awkward(), random.awkward()];
    [earlier, later].map(|lines| function(&lines, constants, width))
}

fn name_of(op: Binary) -> &'static str {
    match op {
        Binary::And => "and",
        Binary::Or => "or",
        Binary::Xor => "xor",
        Binary::Add => "add",
        Binary::Sub => "sub",
        Binary::Mul => "mul",
        Binary::Div(Unsigned) => "udiv",
        Binary::Div(Signed) => "sdiv",
        Binary::Rem(Unsigned) => "urem",
        Binary::Rem(Signed) => "srem",
        Binary::ShiftLeft => "shl",
        Binary::ShiftRight(Unsigned) => "lshr",
        Binary::ShiftRight(Signed) => "ashr",
        Binary::Equal => "=",
        Binary::Less(Unsigned) => "ult",
        Binary::Less(Signed) => "slt",
        Binary::MulOverflows(Unsigned) => "umulo",
        Binary::MulOverflows(Signed) => "smulo",
    }
}

/// The terms as they were built, before the solver simplifies them.
fn smt(t: &Terms, condition: Term) -> String {
    let name = |term: Term| format!("t{}", term.index());
    let mut text = String::new();
    for term in t.parts(&[condition]) {
        let width = term.width();
        let operands = t.node(term).operands();
        let names: Vec<_> = operands.iter().copied().map(name).collect();
        let apply = |op| tree::Op::named(op).smt(&names, operands[0].width());
        let definition = match t.node(term) {
            Node::Variable(_) => {
                text += &format!("(declare-const {} (_ BitVec {width}))", name(term));
                continue;
            }
            Node::Constant(number) => format!("(_ bv{} {width})", number.to_u128()),
            Node::Not(_) => apply("not"),
            Node::Binary(op, ..) => apply(name_of(op)),
            Node::Select { .. } => apply("if"),
            Node::Concat { .. } => apply("join"),
            Node::Extract { low, .. } => format!("((_ extract {} {low}) {})", low + width - 1, names[0]),
            Node::Extend(Signed, a) => format!("((_ sign_extend {}) {})", width - a.width(), names[0]),
            Node::Extend(Unsigned, a) => format!("((_ zero_extend {}) {})", width - a.width(), names[0]),
            Node::Uninterpreted { .. } => panic!("an op of arith has no terms"),
        };
        text += &format!("(define-fun {} () (_ BitVec {width}) {definition})", name(term));
    }
    text + &format!("(assert (= #b1 {}))", name(condition))
}

/// Whether the interpreter finds the later function wrong on an input.
fn breaks(functions: [(&Ir, Op); 2], input: &[Datum]) -> bool {
    let results = functions.map(|(ir, function)| {
        let mut machine = Machine::new(ir, 1000);
        match machine.call(function, input) {
            Ok(_) if machine.has_broken_promise => None,
            Ok(results) => Some(results[0].clone()),
            Err(stop) if stop.kind == StopKind::Fault => None,
            Err(_) => panic!("the interpreter does not run a function on {input:?}"),
        }
    });
    match results {
        [None, _] | [Some(Datum::Poison), Some(_)] => false,
        [earlier, later] => earlier != later,
    }
}

pub fn query(random: &mut Random, width: u32) -> Query {
    let sources = pair(random, width);
    let text = sources.concat();
    let states = sources.each_ref().map(|source| parsed(source));
    let functions = states.each_ref().map(|ir| (ir, ir.first_op(ir.body(ir.root)).unwrap()));
    let world = World::new(Terms::default());
    let comparison = Comparison::of(&world, functions[0], functions[1]).unwrap();
    let violation = comparison.is_violated();
    let answer = decide(&world.terms, violation);
    if let Answer::Holds(model) = &answer {
        let (ir, function) = functions[0];
        let ty = ir.ty(ir.args(ir.body(function))[0]);
        let input: Vec<_> = comparison.arguments.iter().filter_map(|argument| argument.datum_in(model, ty)).collect();
        assert!(breaks(functions, &input), "{input:?} is no counterexample:\n{text}");
    }
    let by_trying = (width <= 4).then(|| {
        let values: Vec<_> =
            (0..1 << width).map(|it| Datum::from(Int::new(width, it))).chain([Datum::Poison]).collect();
        values.iter().any(|a| values.iter().any(|b| breaks(functions, &[a.clone(), b.clone()])))
    });
    Query { text, smt: smt(&world.terms, violation), answer, by_trying }
}
