//! Queries that deny a claim of `claims.txt`, with other expressions for its variables and often with a small mistake.

use std::rc::Rc;

use crease_engine::prove::{Answer, Terms};

use super::Random;
use super::tree::{Form, Kind, OPS, Op, Tree, VARIABLES};
use super::{Query, decide};

pub fn claims() -> Vec<&'static str> {
    include_str!("claims.txt").lines().filter(|line| !line.starts_with('#')).collect()
}

fn variable(index: usize, width: u32) -> Rc<Tree> {
    Rc::new(Tree { form: Form::Variable(index), width })
}

fn constant(random: &mut Random, width: u32) -> Rc<Tree> {
    let number = if random.one_in(4) { random.next() as i64 >> random.below(64) } else { random.awkward() };
    Tree::constant(number.into(), width)
}

fn op_of(random: &mut Random, kind: Kind) -> &'static Op {
    random.pick(&Vec::from_iter(OPS.iter().filter(|op| op.kind == kind)))
}

fn expression(random: &mut Random, width: u32, depth: usize) -> Rc<Tree> {
    if depth == 0 {
        return if random.one_in(3) { constant(random, width) } else { variable(random.below(3), width) };
    }
    let operands = [0; 3].map(|_| {
        let depth = random.below(depth);
        expression(random, width, depth)
    });
    let [a, b, c] = operands;
    let choice = random.below(8);
    let mut apply = |kind, operands| Tree::apply(op_of(random, kind), operands);
    match choice {
        0 => apply(Kind::Unary, vec![a]),
        1 => {
            let condition = apply(Kind::Predicate, vec![a.clone(), b]);
            apply(Kind::Select, vec![condition, a, c])
        }
        2 => {
            let wide = vec![apply(Kind::Extension, vec![a]), apply(Kind::Extension, vec![b])];
            let result = apply(Kind::Binary, wide);
            apply(Kind::Half, vec![result])
        }
        _ => apply(Kind::Binary, vec![a, b]),
    }
}

struct Reader<'a> {
    words: std::vec::IntoIter<&'a str>,
    width: u32,
    /// For `x`, `y`, `z`, `a` and `b`.
    holes: [Rc<Tree>; 5],
    random: &'a mut Random,
    /// After how many more words a mistake is made.
    mistake: Option<usize>,
}

impl Reader<'_> {
    /// `None` at a closing bracket.
    fn read(&mut self) -> Option<Rc<Tree>> {
        let word = self.words.next().filter(|&word| word != ")")?;
        let errs = self.mistake == Some(0);
        self.mistake = self.mistake.and_then(|words| words.checked_sub(1));
        let width = self.width;
        if let Some(name) = word.strip_prefix('(') {
            let op = Op::named(name);
            let op = if errs { op_of(self.random, op.kind) } else { op };
            return Some(Tree::apply(op, std::iter::from_fn(|| self.read()).collect()));
        }
        Some(match (word, ["x", "y", "z", "a", "b"].iter().position(|&name| name == word)) {
            _ if errs => expression(self.random, width, 0),
            (_, Some(hole)) => self.holes[hole].clone(),
            ("min", _) => Tree::constant(1 << (width - 1), width),
            ("top", _) => Tree::constant((width - 1).into(), width),
            ("width", _) => Tree::constant(width.into(), width),
            _ => Tree::constant(word.parse().unwrap(), width),
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Reading {
    AsWritten,
    Varied,
}

fn denial(claim: &str, width: u32, reading: Reading, random: &mut Random) -> Rc<Tree> {
    let is_varied = reading == Reading::Varied;
    let holes = [0, 1, 2, 3, 4].map(|hole| match random.below(8) {
        _ if hole >= VARIABLES.len() => constant(random, width),
        depth @ 0..=2 if is_varied => expression(random, width, depth),
        _ => variable(hole, width),
    });
    let spaced = claim.trim_start_matches('?').replace(')', " )");
    let words: Vec<_> = spaced.split_whitespace().collect();
    let mistake = is_varied.then(|| random.below(words.len() * 3 / 2));
    let mut reader = Reader { words: words.into_iter(), width, holes, random, mistake };
    Tree::apply(Op::named("not"), vec![reader.read().unwrap()])
}

/// Whether some input makes the tree true, of those that differ in the variables that it has.
fn has_model(tree: &Tree, text: &str, width: u32) -> bool {
    let is_used = |name| text.split([' ', ')']).any(|word| word == name);
    let [xs, ys, zs] = VARIABLES.map(|name| if is_used(name) { 1 << width } else { 1 });
    (0..xs).any(|x| (0..ys).any(|y| (0..zs).any(|z| tree.value(&[x, y, z]) == 1)))
}

pub fn query(claim: &str, width: u32, reading: Reading, random: &mut Random) -> Query {
    let tree = denial(claim, width, reading, random);
    let text = format!("at {width} bits, {}", tree.text());
    let t = Terms::default();
    let variables = VARIABLES.map(|_| t.variable(width));
    let answer = decide(&t, tree.term(&t, &variables));
    let is_uninterpreted = text.contains("(f ");
    if let Answer::Holds(model) = &answer {
        let input = variables.map(|variable| model.value(variable).to_u128());
        assert!(is_uninterpreted || tree.value(&input) == 1, "{input:?} is no model: {text}");
    }
    // That one function gives no model says nothing of the others.
    let by_trying = (width <= 4).then(|| has_model(&tree, &text, width)).filter(|&found| found || !is_uninterpreted);
    let mut smt = VARIABLES.map(|name| format!("(declare-const {name} (_ BitVec {width}))")).concat();
    for width in std::collections::BTreeSet::from([1, width, 2 * width]) {
        smt += &format!("(declare-fun f{width} ((_ BitVec {width})) (_ BitVec {width}))");
    }
    smt += &format!("(assert (= #b1 {}))", tree.smt());
    Query { text, smt, answer, by_trying }
}
