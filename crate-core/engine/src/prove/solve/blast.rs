//! Turning terms into gates. A word is its bits, with the lowest first.

use super::gates::{Bit, Circuit, FALSE, TRUE};
use crate::prove::terms::{Binary, Node, Signedness, Term};

pub type Word = Vec<Bit>;

fn inverted(word: &[Bit]) -> Word {
    word.iter().map(|&bit| !bit).collect()
}

fn sign(word: &[Bit]) -> Bit {
    word[word.len() - 1]
}

/// What an extension or a shift to the right fills in.
fn filling(signedness: Signedness, word: &[Bit]) -> Bit {
    if signedness == Signedness::Signed { sign(word) } else { FALSE }
}

impl Circuit {
    fn zip(&mut self, a: &[Bit], b: &[Bit], gate: &dyn Fn(&mut Circuit, Bit, Bit) -> Bit) -> Word {
        a.iter().zip(b).map(|(&a, &b)| gate(self, a, b)).collect()
    }

    fn choose(&mut self, condition: Bit, if_true: &[Bit], if_false: &[Bit]) -> Word {
        self.zip(if_true, if_false, &|this, a, b| this.select(condition, a, b))
    }

    /// Adds to `sum`, and gives the carry.
    fn add_to(&mut self, sum: &mut [Bit], addend: &[Bit], mut carry: Bit) -> Bit {
        for (bit, &other) in sum.iter_mut().zip(addend) {
            let half = self.xor(*bit, other);
            (*bit, carry) = (self.xor(half, carry), self.majority([*bit, other, carry]));
        }
        carry
    }

    fn multiply(&mut self, a: &[Bit], b: &[Bit]) -> Word {
        let rows = |word: &[Bit]| word.iter().filter(|&&bit| bit != FALSE).count();
        let is_constant = |word: &[Bit]| word.iter().all(|&bit| bit <= TRUE);
        let swaps = is_constant(a) || (!is_constant(b) && rows(a) < rows(b));
        let (a, b) = if swaps { (b, a) } else { (a, b) };
        let mut product = vec![FALSE; a.len()];
        // A run of ones in a constant is one subtraction and one addition, which starts with this carry.
        let mut carries = false;
        for (shift, &bit) in b.iter().enumerate() {
            if !is_constant(b) {
                let row: Word = a[..a.len() - shift].iter().map(|&other| self.and(other, bit)).collect();
                self.add_to(&mut product[shift..], &row, FALSE);
            } else if (bit == TRUE) != carries {
                carries = b.get(shift + 1) == Some(&TRUE) && (carries || b.get(shift + 2) == Some(&TRUE));
                let row: Word = a.iter().map(|other| other.negated_if(carries)).collect();
                self.add_to(&mut product[shift..], &row, FALSE.negated_if(carries));
            }
        }
        product
    }

    /// The quotient and the remainder of unsigned numbers, by long division.
    fn divide(&mut self, a: &[Bit], b: &[Bit]) -> [Word; 2] {
        let significant = b.iter().rposition(|&bit| bit != FALSE).map_or(0, |top| top + 1);
        // The remainder is less than the divisor, unless that is zero.
        let kept = if b.contains(&TRUE) { significant } else { b.len() };
        let mut quotient = vec![FALSE; a.len()];
        let mut remainder = Word::new();
        for place in (0..a.len()).rev() {
            remainder.insert(0, a[place]);
            let (low, high) = b.split_at(remainder.len());
            let mut difference = remainder.clone();
            let fits = self.add_to(&mut difference, &inverted(low), TRUE);
            let is_short = high.iter().rev().fold(TRUE, |all, &bit| self.and(all, !bit));
            quotient[place] = self.and(fits, is_short);
            remainder = self.choose(quotient[place], &difference, &remainder);
            remainder.truncate(kept);
        }
        remainder.resize(a.len(), FALSE);
        [quotient, remainder]
    }

    /// Either the highest bits are too high, or the product needs at most one more bit.
    fn product_overflows(&mut self, signedness: Signedness, a: &[Bit], b: &[Bit]) -> Bit {
        let width = a.len();
        let [a_sign, b_sign] = [a, b].map(|word| filling(signedness, word));
        let digits = width - usize::from(signedness == Signedness::Signed);
        let mut is_high = FALSE;
        let mut overflows = FALSE;
        for place in 1..digits {
            let a_digit = self.xor(a[digits - place], a_sign);
            let b_digit = self.xor(b[place], b_sign);
            is_high = self.or(is_high, a_digit);
            let are_high = self.and(is_high, b_digit);
            overflows = self.or(overflows, are_high);
        }
        let product = self.multiply(&[a, &[a_sign]].concat(), &[b, &[b_sign]].concat());
        let spills = self.xor(product[width], filling(signedness, &product[..width]));
        self.or(overflows, spills)
    }

    fn shift_right(&mut self, mut word: Word, amount: &[Bit], fill: Bit) -> Word {
        let width = word.len();
        let stages = (width.next_power_of_two().trailing_zeros() as usize).min(width);
        for (stage, &bit) in amount[..stages].iter().enumerate() {
            let mut shifted = word[1 << stage..].to_vec();
            shifted.resize(width, fill);
            word = self.choose(bit, &shifted, &word);
        }
        let is_too_far = amount[stages..].iter().fold(FALSE, |any, &bit| self.or(any, bit));
        self.choose(is_too_far, &vec![fill; width], &word)
    }

    pub fn equal(&mut self, a: &[Bit], b: &[Bit]) -> Bit {
        let differences = self.zip(a, b, &Circuit::xor);
        differences.into_iter().rev().fold(TRUE, |all, differs| self.and(all, !differs))
    }

    fn less(&mut self, signedness: Signedness, a: &[Bit], b: &[Bit]) -> Bit {
        let mut is_less = FALSE;
        for place in 0..a.len() {
            let is_sign = signedness == Signedness::Signed && place == a.len() - 1;
            is_less = self.majority([a[place].negated_if(!is_sign), b[place].negated_if(is_sign), is_less]);
        }
        is_less
    }

    fn binary(&mut self, op: Binary, a: &[Bit], b: &[Bit]) -> Word {
        let mut result = a.to_vec();
        match op {
            Binary::And => result = self.zip(a, b, &Circuit::and),
            Binary::Or => result = self.zip(a, b, &Circuit::or),
            Binary::Xor => result = self.zip(a, b, &Circuit::xor),
            Binary::Add => _ = self.add_to(&mut result, b, FALSE),
            Binary::Sub => _ = self.add_to(&mut result, &inverted(b), TRUE),
            Binary::Mul => result = self.multiply(a, b),
            Binary::Div(Signedness::Unsigned) => [result, _] = self.divide(a, b),
            Binary::Rem(Signedness::Unsigned) => [_, result] = self.divide(a, b),
            Binary::Div(_) | Binary::Rem(_) => unreachable!("a signed division is expanded first"),
            Binary::MulOverflows(signedness) => result = vec![self.product_overflows(signedness, a, b)],
            Binary::ShiftLeft => {
                result.reverse();
                result = self.shift_right(result, b, FALSE);
                result.reverse();
            }
            Binary::ShiftRight(signedness) => result = self.shift_right(result, b, filling(signedness, a)),
            Binary::Equal => result = vec![self.equal(a, b)],
            Binary::Less(signedness) => result = vec![self.less(signedness, a, b)],
        }
        result
    }

    pub fn inputs(&mut self, width: u32) -> Word {
        (0..width).map(|_| self.input()).collect()
    }

    /// `words` has the word of each operand, at its index.
    pub fn blast(&mut self, node: &Node, width: u32, words: &[Word]) -> Word {
        let word = |term: Term| &words[term.index()][..];
        match *node {
            Node::Constant(ref number) => (0..width).map(|place| FALSE.negated_if(number.bit(place))).collect(),
            Node::Variable(_) | Node::Uninterpreted { .. } => self.inputs(width),
            Node::Not(a) => inverted(word(a)),
            Node::Binary(op, a, b) => self.binary(op, word(a), word(b)),
            Node::Select { condition, if_true, if_false } => {
                self.choose(word(condition)[0], word(if_true), word(if_false))
            }
            Node::Extract { source, low } => word(source)[low as usize..][..width as usize].to_vec(),
            Node::Concat { high, low } => [word(low), word(high)].concat(),
            Node::Extend(signedness, a) => {
                let mut extended = word(a).to_vec();
                extended.resize(width as usize, filling(signedness, word(a)));
                extended
            }
        }
    }
}
