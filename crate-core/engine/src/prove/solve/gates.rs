//! A circuit of gates. Equal gates are one gate, and constants are folded as it is built.

use std::ops::Not;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// The output of a gate, or its negation. The lowest bit tells which.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bit(u32);

pub const FALSE: Bit = Bit(0);
pub const TRUE: Bit = Bit(1);

impl Bit {
    pub fn gate(self) -> usize {
        (self.0 >> 1) as usize
    }

    pub fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn negated_if(self, condition: bool) -> Bit {
        Bit(self.0 ^ u32::from(condition))
    }

    fn plain(self) -> Bit {
        Bit(self.0 & !1)
    }
}

impl Not for Bit {
    type Output = Bit;

    fn not(self) -> Bit {
        self.negated_if(true)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    False,
    Input,
    And,
    Xor,
    Select,
    Majority,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Gate {
    pub kind: Kind,
    /// Those that the kind has no use for are [`FALSE`]. An input holds a number here that tells it from the others.
    operands: [Bit; 3],
}

impl Gate {
    pub fn operands(self) -> [Bit; 3] {
        if self.kind == Kind::Input { [FALSE; 3] } else { self.operands }
    }
}

pub struct Circuit {
    /// The operands of a gate come before it.
    gates: IndexSet<Gate, FxBuildHasher>,
}

fn sorted([a, b, c]: [Bit; 3]) -> [Bit; 3] {
    [a.min(b).min(c), a.max(b).min(a.min(b).max(c)), a.max(b).max(c)]
}

impl Circuit {
    pub fn new() -> Circuit {
        let mut circuit = Circuit { gates: IndexSet::default() };
        circuit.intern(Kind::False, [FALSE; 3]);
        circuit
    }

    pub fn size(&self) -> usize {
        self.gates.len()
    }

    pub fn gate(&self, index: usize) -> Gate {
        self.gates[index]
    }

    fn intern(&mut self, kind: Kind, operands: [Bit; 3]) -> Bit {
        Bit((self.gates.insert_full(Gate { kind, operands }).0 as u32) << 1)
    }

    pub fn input(&mut self) -> Bit {
        self.intern(Kind::Input, [Bit(self.size() as u32); 3])
    }

    pub fn and(&mut self, a: Bit, b: Bit) -> Bit {
        match (a.min(b), a.max(b)) {
            (FALSE, _) => FALSE,
            (TRUE, other) => other,
            _ if a == b => a,
            _ if a == !b => FALSE,
            (a, b) => self.intern(Kind::And, [a, b, FALSE]),
        }
    }

    pub fn or(&mut self, a: Bit, b: Bit) -> Bit {
        !self.and(!a, !b)
    }

    pub fn xor(&mut self, a: Bit, b: Bit) -> Bit {
        let plain = match (a.min(b).plain(), a.max(b).plain()) {
            (FALSE, other) => other,
            (a, b) if a == b => FALSE,
            (a, b) => self.intern(Kind::Xor, [a, b, FALSE]),
        };
        plain.negated_if(a.is_negated() != b.is_negated())
    }

    pub fn select(&mut self, condition: Bit, if_true: Bit, if_false: Bit) -> Bit {
        if condition.is_negated() {
            self.select(!condition, if_false, if_true)
        } else if condition == FALSE || if_true == if_false {
            if_false
        } else if if_true == !if_false {
            self.xor(condition, if_false)
        } else if if_true == TRUE || if_true == condition {
            self.or(condition, if_false)
        } else if if_true == FALSE || if_true == !condition {
            self.and(!condition, if_false)
        } else if if_false == TRUE || if_false == !condition {
            self.or(!condition, if_true)
        } else if if_false == FALSE || if_false == condition {
            self.and(condition, if_true)
        } else {
            let flips = if_true.is_negated();
            self.intern(Kind::Select, [condition, if_true.plain(), if_false.negated_if(flips)]).negated_if(flips)
        }
    }

    /// Whether two or more hold, which is the carry of their sum.
    pub fn majority(&mut self, operands: [Bit; 3]) -> Bit {
        match sorted(operands) {
            [a, b, c] if a == b || b == c => b,
            [a, b, c] if a == !b => c,
            [a, b, c] if b == !c => a,
            [FALSE, b, c] => self.and(b, c),
            [TRUE, b, c] => self.or(b, c),
            operands => {
                let flips = operands[0].is_negated();
                self.intern(Kind::Majority, operands.map(|bit| bit.negated_if(flips))).negated_if(flips)
            }
        }
    }

    /// The value of each gate, given those of the inputs.
    pub fn run(&self, input: &dyn Fn(usize) -> bool) -> Vec<bool> {
        let mut values = vec![false; self.size()];
        for (index, gate) in self.gates.iter().enumerate() {
            let [a, b, c] = gate.operands().map(|bit| values[bit.gate()] != bit.is_negated());
            values[index] = match gate.kind {
                Kind::False => false,
                Kind::Input => input(index),
                Kind::And => a && b,
                Kind::Xor => a != b,
                Kind::Select => (a && b) || (!a && c),
                Kind::Majority => (a && b) || (c && (a || b)),
            };
        }
        values
    }
}
