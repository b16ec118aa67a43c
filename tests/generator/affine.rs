//! The values of affine maps and sets, computed from their text alone.
//!
//! Each parse may simplify an expression, so its text cannot be compared with what was written. And a printer that
//! drops a term gives stable text all the same. So these are compared by value, with code that the engine has no part in.

use std::collections::BTreeSet;
use std::iter::zip;

/// The values of the dimensions and then the symbols, at each point that is tried. Each row repeats as needed.
const POINTS: [[i128; 7]; 4] = [
    [7, 3, 11, 5, 13, 2, 17],
    [1009, 101, 37, 19, 211, 53, 4],
    [-23, 6, -41, 9, 14, -8, 29],
    [64, -97, 12, 31, -5, 8, 1],
];

/// Every `affine_map<…>` and `affine_set<…>` outside comments and strings.
pub fn literals(text: &str) -> BTreeSet<String> {
    let code = without_comments_and_strings(text);
    let starts = ["affine_map<", "affine_set<"].into_iter().flat_map(|keyword| code.match_indices(keyword));
    starts.filter_map(|(start, _)| leading_literal(&code[start..])).map(String::from).collect()
}

fn without_comments_and_strings(text: &str) -> String {
    let mut code = String::new();
    for line in text.lines() {
        let unquoted: String = line.replace("\\\"", "").split('"').step_by(2).collect();
        code += unquoted.split("//").next().unwrap_or_default();
        code += " ";
    }
    code
}

fn leading_literal(text: &str) -> Option<&str> {
    let is_operator = |at: usize| text[..at].ends_with('-') || text[at + 1..].trim_start().starts_with('=');
    let (end, _) = text.match_indices('>').find(|&(at, _)| !is_operator(at))?;
    Some(&text[..=end])
}

#[derive(Clone, Copy, PartialEq)]
enum Relation {
    /// A result of a map.
    None,
    IsZero,
    IsNotNegative,
}

/// A result of a map or a constraint of a set, at one point.
#[derive(Clone, Copy)]
struct Item {
    relation: Relation,
    value: Value,
}

/// `None` where it is not defined: on overflow, or for a divisor that is not positive.
type Value = Option<i128>;

/// MLIR computes in 64 bits, and its parser lets the constants that it combines wrap around. So what it prints may
/// overflow on the way to a value that the text as written reaches without.
#[derive(Clone, Copy)]
pub enum Overflow {
    Undefined,
    Wraps,
}

/// A map or a set, evaluated at each of the points.
pub struct Sampled {
    pub dimensions: usize,
    pub symbols: usize,
    items: Vec<Vec<Item>>,
}

impl Sampled {
    /// `None` if the text is not a map or a set.
    pub fn of(literal: &str, overflow: Overflow) -> Option<Sampled> {
        let tokens = tokens(literal);
        let mut reader = Reader { tokens: &tokens, variables: &[], point: &[], overflow };
        let is_set = reader.next()? == "affine_set";
        reader.expect("<")?;
        let dimensions = reader.list("(", ")", Reader::next)?;
        let symbols = if reader.peek() == Some("[") { reader.list("[", "]", Reader::next)? } else { Vec::new() };
        let variables = [dimensions.as_slice(), symbols.as_slice()].concat();
        let mut items = Vec::new();
        for point in &POINTS {
            let mut reader = Reader { tokens: reader.tokens, variables: &variables, point, overflow };
            items.push(if is_set { reader.constraints()? } else { reader.results()? });
        }
        Some(Sampled { dimensions: dimensions.len(), symbols: symbols.len(), items })
    }

    /// The subscripts `[…]` that lead the text, where `%argN` stands for the Nth of this map's inputs.
    pub fn of_subscripts(&self, text: &str) -> Option<Sampled> {
        let names: Vec<_> = (0..self.dimensions + self.symbols).map(|index| format!("%arg{index}")).collect();
        let variables: Vec<_> = names.iter().map(String::as_str).collect();
        let tokens = tokens(text);
        let mut items = Vec::new();
        for point in &POINTS {
            items.push(Reader { tokens: &tokens, variables: &variables, point, overflow: Overflow::Wraps }.list(
                "[",
                "]",
                Reader::result,
            )?);
        }
        Some(Sampled { items, ..*self })
    }

    pub fn item_count(&self) -> usize {
        self.items[0].len()
    }

    /// Simplifying may give a value to what had none, but must keep every value that there was.
    pub fn is_kept_by(&self, printed: &Sampled) -> bool {
        let is_kept = |(old, new): (&Item, &Item)| {
            old.relation == new.relation && (old.value.is_none() || old.value == new.value)
        };
        self.dimensions == printed.dimensions
            && self.symbols == printed.symbols
            && self.item_count() == printed.item_count()
            && zip(self.items.iter().flatten(), printed.items.iter().flatten()).all(is_kept)
    }
}

/// Words, and single marks of punctuation.
fn tokens(text: &str) -> Vec<&str> {
    let is_in_word = |c: char| c.is_alphanumeric() || "_$.%".contains(c);
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let length =
            if is_in_word(first) { rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()) } else { first.len_utf8() };
        tokens.push(&rest[..length]);
        rest = rest[length..].trim_start();
    }
    tokens
}

/// Evaluates as it reads. Each method gives `None` for text that it cannot read.
struct Reader<'a> {
    tokens: &'a [&'a str],
    variables: &'a [&'a str],
    point: &'a [i128],
    overflow: Overflow,
}

impl<'a> Reader<'a> {
    fn peek(&self) -> Option<&'a str> {
        self.tokens.first().copied()
    }

    fn next(&mut self) -> Option<&'a str> {
        self.tokens.split_off_first().copied()
    }

    fn expect(&mut self, token: &str) -> Option<()> {
        (self.next()? == token).then_some(())
    }

    fn list<T>(&mut self, open: &str, close: &str, item: fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        self.expect(open)?;
        let mut items = Vec::new();
        while self.peek()? != close {
            if !items.is_empty() {
                self.expect(",")?;
            }
            items.push(item(self)?);
        }
        self.expect(close)?;
        Some(items)
    }

    fn results(&mut self) -> Option<Vec<Item>> {
        self.expect("-")?;
        self.expect(">")?;
        self.list("(", ")", Reader::result)
    }

    fn result(&mut self) -> Option<Item> {
        Some(Item { relation: Relation::None, value: self.sum()? })
    }

    fn constraints(&mut self) -> Option<Vec<Item>> {
        self.expect(":")?;
        let constraints = self.list("(", ")", Reader::constraint)?;
        // MLIR gives a set without constraints the constraint `0 == 0`.
        Some(if constraints.is_empty() {
            vec![Item { relation: Relation::IsZero, value: Some(0) }]
        } else {
            constraints
        })
    }

    fn constraint(&mut self) -> Option<Item> {
        let left = self.sum()?;
        let comparison = self.next()?;
        self.expect("=")?;
        let right = self.sum()?;
        match comparison {
            "=" => Some(Item { relation: Relation::IsZero, value: apply("-", left, right, self.overflow) }),
            ">" => Some(Item { relation: Relation::IsNotNegative, value: apply("-", left, right, self.overflow) }),
            "<" => Some(Item { relation: Relation::IsNotNegative, value: apply("-", right, left, self.overflow) }),
            _ => None,
        }
    }

    fn sum(&mut self) -> Option<Value> {
        self.chain(&["+", "-"], Reader::product)
    }

    fn product(&mut self) -> Option<Value> {
        self.chain(&["*", "floordiv", "ceildiv", "mod"], Reader::operand)
    }

    fn chain(&mut self, operators: &[&str], operand: fn(&mut Self) -> Option<Value>) -> Option<Value> {
        let mut value = operand(self)?;
        while operators.contains(&self.peek()?) {
            let operator = self.next()?;
            value = apply(operator, value, operand(self)?, self.overflow);
        }
        Some(value)
    }

    fn operand(&mut self) -> Option<Value> {
        let token = self.next()?;
        if let Some(index) = self.variables.iter().position(|&name| name == token) {
            return Some(Some(self.point[index % self.point.len()]));
        }
        match token {
            "-" => Some(apply("-", Some(0), self.operand()?, self.overflow)),
            "symbol" => self.operand(),
            "(" => {
                let value = self.sum()?;
                self.expect(")")?;
                Some(value)
            }
            _ => match token.strip_prefix("0x") {
                Some(digits) => i128::from_str_radix(digits, 16).ok().map(Some),
                None => token.parse().ok().map(Some),
            },
        }
    }
}

fn apply(operator: &str, left: Value, right: Value, overflow: Overflow) -> Value {
    let left = left?;
    let right = right?;
    let exact = match operator {
        "+" => left.checked_add(right),
        "-" => left.checked_sub(right),
        "*" => left.checked_mul(right),
        _ if right <= 0 => None,
        "floordiv" => Some(left.div_euclid(right)),
        "ceildiv" => Some(-(-left).div_euclid(right)),
        "mod" => Some(left.rem_euclid(right)),
        _ => unreachable!("'{operator}' is not an operator"),
    };
    match overflow {
        Overflow::Undefined => exact.filter(|&value| i64::try_from(value).is_ok()),
        Overflow::Wraps => exact.map(|value| i128::from(value as i64)),
    }
}
