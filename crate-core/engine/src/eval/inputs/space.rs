//! The sizes, and the integers that steer, with which a function runs.
//!
//! Each of them is a *knob*. A space has one setting of all knobs that runs, its *base*, and *directions*: sets of knobs
//! that can grow together. For `C += A * B` these are the rows of A and C, the columns of B and C, and the rest of A and B.

use super::numbers::Style;
use super::recipe::{Bound, Ingredient, Packing, Recipe};
use crate::eval::calling::Entry;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Knob {
    pub argument: usize,
    /// `None` if it is the value of the argument's integers, and not one of its sizes.
    pub axis: Option<usize>,
    /// Its setting in the base.
    pub base: i64,
    /// It is an integer with which the function runs whatever it is.
    pub is_free: bool,
}

pub(super) struct Direction {
    /// Positions among the knobs.
    pub knobs: Vec<usize>,
    /// The first grows by multiples of this.
    pub step: i64,
    /// The others grow so many times as fast, as the input of a convolution does by its stride.
    pub ratio: i64,
    pub most_steps: i64,
}

impl Direction {
    pub fn advance(&self, settings: &mut [i64], steps: i64) {
        for (at, &knob) in self.knobs.iter().enumerate() {
            let step = if at == 0 { self.step } else { self.step * self.ratio };
            settings[knob] = (settings[knob] + steps * step).max(0);
        }
    }
}

pub(super) struct Space {
    /// Of each argument that is a tensor or a memref, with the sizes that are knobs left dynamic.
    pub shapes: Vec<Vec<i64>>,
    pub knobs: Vec<Knob>,
    pub directions: Vec<Direction>,
    /// One with which the base runs.
    pub vscale: i64,
    /// The fuel that a run on the base takes. `None` if it is too dear to try, or does not end.
    pub cost: Option<u64>,
}

impl Space {
    pub fn base(&self) -> Vec<i64> {
        self.knobs.iter().map(|knob| knob.base).collect()
    }

    /// The integers that must be chosen with care.
    pub fn steering(&self) -> impl Iterator<Item = &Knob> {
        self.knobs.iter().filter(|knob| knob.axis.is_none() && !knob.is_free)
    }

    /// The settings after so many steps in each direction.
    pub fn grown(&self, steps: &[i64]) -> Vec<i64> {
        let mut settings = self.base();
        for (direction, &steps) in self.directions.iter().zip(steps) {
            direction.advance(&mut settings, steps.min(direction.most_steps));
        }
        settings
    }

    /// How many steps bring the first knob of a direction to this size, or just past it.
    pub fn steps_to(&self, direction: &Direction, size: i64) -> i64 {
        let distance = size - self.knobs[direction.knobs[0]].base;
        (distance + direction.step - 1).div_euclid(direction.step)
    }

    /// Its numbers are those that are likeliest to run.
    pub fn recipe(&self, settings: &[i64]) -> Recipe {
        let ingredient = |(seed, sizes): (u64, &Vec<i64>)| Ingredient {
            sizes: sizes.clone(),
            style: Style::Positive,
            seed,
            bound: Bound::Free,
        };
        let mut ingredients: Vec<_> = (0..).zip(&self.shapes).map(ingredient).collect();
        for (knob, &setting) in self.knobs.iter().zip(settings) {
            let ingredient = &mut ingredients[knob.argument];
            match knob.axis {
                Some(axis) => ingredient.sizes[axis] = setting,
                None => ingredient.bound = Bound::Exactly(setting),
            }
        }
        Recipe { ingredients, packing: Packing::Tight, vscale: self.vscale, entry: Entry::Function }
    }
}
