//! Seeded arguments for a function: edge values, the program's own constants, random values and several sizes.

use std::rc::Rc;

use super::calling::Entry;
use super::datum::runs_as;
use super::machine::require_narrow;
use super::{Data, Datum, Evaluated, Input, Machine, Origin, VSCALES, held_as, may_be_invalid, unsupported};
use crate::ir::number::{Float, FloatFormat, Int};
use crate::ir::{DYNAMIC, Ir, Op, Scalar, Type};

/// How many edge values a type has. The first sets each give all arguments the same one.
const EDGES: usize = PLAIN_EDGES + PRECISIONS.len();
const PLAIN_EDGES: usize = 16;
/// The bits of precision of some float types. A number just past a tie of one shows whether it is rounded twice.
const PRECISIONS: [u32; 4] = [4, 8, 11, 24];
const MOST_CONSTANTS: usize = 64;
/// Dynamic sizes are no larger, whatever sizes the program mentions.
const LARGEST_SIZE: i64 = 64;

pub struct Inputs {
    origin: Rc<Origin>,
    /// How many were made so far.
    made: usize,
    /// The fuel that making them took, since it was last asked for.
    burnt: u64,
    ints: Vec<i64>,
    floats: Vec<f64>,
    sizes: Vec<i64>,
}

/// How the numbers of one set are chosen.
#[derive(Clone, Copy, PartialEq)]
enum Style {
    Edge(usize),
    /// Small whole numbers, which make sound sizes and indices, and which floats compute with exactly.
    Tame,
    /// Anything, but for indices.
    TameIndices,
    Wild,
}

struct Set<'a> {
    inputs: &'a Inputs,
    style: Style,
    /// The size that most dynamic dimensions have, so that they agree with each other.
    size: i64,
    /// Dynamic sizes grow from the last dimension outwards, so that one cannot pass for another.
    is_oblong: bool,
    state: u64,
}

impl Inputs {
    pub fn new(ir: &Ir, function: Op) -> Inputs {
        let mut ints = Vec::new();
        let mut floats = Vec::new();
        let mut sizes = vec![2, 3, 1, 4, 6, 0];
        for op in ir.pre_order(function) {
            let own = ir.attrs(op).entries().iter().filter_map(|(_, attr)| attr.as_uniform());
            own.for_each(|number| match number {
                Scalar::Int(number) => ints.push(number.to_i64()),
                Scalar::Float(number) => floats.push(number.to_f64()),
            });
            ints.extend(ir.attrs(op).entries().iter().filter_map(|(_, attr)| attr.as_ints()).flatten().take(8));
            for &size in ir.result_type(op).shape() {
                if (0..=LARGEST_SIZE).contains(&size) && !sizes.contains(&size) {
                    sizes.push(size);
                }
            }
        }
        ints.truncate(MOST_CONSTANTS);
        floats.truncate(MOST_CONSTANTS);
        Inputs { origin: Rc::new(Origin::of(ir, function)), made: 0, burnt: 0, ints, floats, sizes }
    }

    pub fn origin(&self) -> &Rc<Origin> {
        &self.origin
    }

    /// Lets the inputs that are yet to be made suit the function in a later state too.
    pub fn consider(&mut self, ir: &Ir, function: Op) {
        let later = Inputs::new(ir, function);
        self.ints.extend(later.ints);
        self.floats.extend(later.floats);
    }

    /// The fuel that making inputs has taken since the last call.
    pub fn take_burnt(&mut self) -> u64 {
        std::mem::take(&mut self.burnt)
    }

    fn style(number: usize) -> Style {
        [Style::Tame, Style::Edge(number / 6), Style::Wild, Style::TameIndices, Style::Wild, Style::Tame][number % 6]
    }

    /// The next input, the most telling first; `None` after the last. `ir` is the state that [`Inputs::new`] had. The
    /// sequence is the same each time.
    pub fn next(&mut self, ir: &Ir) -> Option<Evaluated<Input>> {
        let number = self.made;
        let count = match self.origin.parameters.len() {
            0 if super::depends_on_vscale(ir) => VSCALES.len(),
            0 => 1,
            _ => 6 * EDGES,
        };
        if number == count {
            return None;
        }
        self.made += 1;
        let mut machine = Machine::new(ir, crate::limits::RUN_ELEMENTS);
        let vscale = VSCALES[(number + number / 6 * 2) % VSCALES.len()];
        machine.set_vscale(vscale);
        let size = self.sizes[(number / 6 + number % 6) % self.sizes.len()];
        let mut set =
            Set { inputs: self, style: Inputs::style(number), size, is_oblong: number % 12 == 5, state: number as u64 };
        let arguments: Evaluated<Data> =
            self.origin.types().into_iter().map(|ty| set.datum(ty, &mut machine)).collect();
        self.burnt += crate::limits::RUN_ELEMENTS - machine.fuel();
        Some(arguments.map(|arguments| {
            let mut input = Input::new(self.origin.clone(), arguments);
            input.vscale = vscale;
            input.entry = [Entry::Wrapper, Entry::Function][number % 2];
            input
        }))
    }

    /// Small arguments for a person to start from. There are none if they would have more than `most` elements.
    pub fn example(ir: &Ir, function: Op, most: u64) -> Data {
        let inputs = Inputs::new(ir, function);
        let mut machine = Machine::new(ir, most);
        let mut set = Set { inputs: &inputs, style: Style::Tame, size: 2, is_oblong: false, state: 0 };
        let arguments: Evaluated = inputs.origin.types().into_iter().map(|ty| set.datum(ty, &mut machine)).collect();
        arguments.unwrap_or_default()
    }

    pub fn is_tame(number: usize) -> bool {
        Inputs::style(number) == Style::Tame
    }
}

impl Set<'_> {
    /// SplitMix64.
    fn random(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ self.state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    fn below(&mut self, end: usize) -> usize {
        (self.random() % end.max(1) as u64) as usize
    }

    fn size(&mut self) -> i64 {
        let may_differ = self.style == Style::TameIndices && self.below(2) == 0;
        if may_differ { self.inputs.sizes[self.below(self.inputs.sizes.len())] } else { self.size }
    }

    fn datum(&mut self, ty: Type, machine: &mut Machine) -> Evaluated<Datum> {
        if may_be_invalid(ty) && self.style == Style::Wild && self.below(4) == 0 {
            return Ok(Datum::Invalid);
        }
        let ty = runs_as(ty);
        if let Some(part) = ty.complex_part() {
            let parts = [self.datum(part, machine)?, self.datum(part, machine)?];
            return Ok(Datum::of_numbers(&[parts[0].numbers(), parts[1].numbers()].concat()));
        }
        if ty.is_shaped() {
            let mut sizes = if ty.is_ranked() { machine.scaled_shape(ty) } else { vec![DYNAMIC; self.below(4)] };
            let rank = sizes.len();
            for (axis, size) in sizes.iter_mut().enumerate().filter(|(_, size)| **size == DYNAMIC) {
                *size = self.size() + if self.is_oblong { (rank - 1 - axis) as i64 } else { 0 };
            }
            return machine.generate(&sizes, &mut |machine, _| self.datum(ty.element(), machine));
        }
        let ty = held_as(ty);
        require_narrow(ty)?;
        match (ty.float_format(), ty.width()) {
            (Some(format), _) => Ok(self.float(format).into()),
            (_, Some(width)) => Ok(self.int(width, ty.is_index()).into()),
            _ => Err(unsupported(format!("Crease cannot make up an argument of type {ty}"))),
        }
    }

    fn int(&mut self, width: u32, is_index: bool) -> Int {
        // The table has a placeholder where an arm before it works the number out.
        let edge = |which: usize| match which {
            3 => Int::signed_min(width),
            4 => Int::signed_max(width),
            PLAIN_EDGES.. => {
                let top = Int::signed_max(width).lshr(1).add(&Int::one(width));
                top.or(&top.lshr(PRECISIONS[which - PLAIN_EDGES])).or(&Int::one(width))
            }
            _ => Int::new(
                width,
                [0, 1, -1, 0, 0, 2, -2, 127, 128, -129, 255, 300, 1 << 15, 70_000, 1 << 31, (1 << 32) + 5][which],
            ),
        };
        match (self.style, self.below(4)) {
            (Style::Edge(which), _) => edge(which),
            (Style::Tame | Style::TameIndices, 0) if is_index => Int::new(width, self.size()),
            (Style::Tame | Style::TameIndices, _) if is_index => Int::new(width, self.below(3) as i64),
            (Style::Tame, _) => Int::new(width, self.below(9) as i64 - 3),
            (_, 0) if !self.inputs.ints.is_empty() => {
                let constant = self.inputs.ints[self.below(self.inputs.ints.len())];
                Int::new(width, constant.wrapping_add([0, 0, 1, -1][self.below(4)]))
            }
            (_, 0 | 1) => edge(self.below(EDGES)),
            (_, 2) => Int::new(width, self.below(41) as i64 - 20),
            _ => Int::new(width, self.random() as i64),
        }
    }

    fn float(&mut self, format: FloatFormat) -> Float {
        let number = |value: f64| Float::from_f64(format, value);
        let edge = |which: usize| match which {
            7 | 8 => Float::largest(format, which == 8),
            9 => Float::smallest(format, false),
            PLAIN_EDGES.. => {
                let tie = number(1.0 + 1.0 / f64::from(1 << PRECISIONS[which - PLAIN_EDGES]));
                Float::from_bits(format, tie.bits() | 1)
            }
            _ => number(
                [
                    0.0,
                    -0.0,
                    1.0,
                    -1.0,
                    f64::NAN,
                    f64::INFINITY,
                    f64::NEG_INFINITY,
                    0.0,
                    0.0,
                    0.0,
                    0.5,
                    0.1,
                    -2.5,
                    300.0,
                    70_000.0,
                    1e20,
                ][which],
            ),
        };
        match (self.style, self.below(4)) {
            (Style::Edge(which), _) => edge(which),
            (Style::Tame, _) => number(self.below(9) as f64 - 3.0),
            (_, 0) if !self.inputs.floats.is_empty() => {
                number(self.inputs.floats[self.below(self.inputs.floats.len())])
            }
            (_, 0 | 1) => edge(self.below(EDGES)),
            _ => number((self.below(2_000_001) as f64 - 1e6) / 7e4),
        }
    }
}
