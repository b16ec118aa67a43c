//! Which sizes and which style of numbers each input gets. The most telling inputs come first, as a dear function may
//! get only one or two.

use super::numbers::{PAIRS, Random, Style};
use super::recipe::{Bound, Packing, Recipe, is_array};
use super::space::Space;
use crate::eval::calling::Entry;
use crate::eval::datum::runs_as;
use crate::eval::{Origin, VSCALES};

/// A round has one input of each style.
pub(super) const ROUND: usize = 12;
const PAIRS_OF_A_ROUND: usize = 3;
pub(super) const COUNT: usize = ROUND * PAIRS.len() / PAIRS_OF_A_ROUND;

/// Those of the first input. They differ, and leave a remainder after vectors of 2 and 4.
const FIRST_SIZES: [i64; 8] = [5, 7, 9, 3, 11, 6, 13, 10];
/// Whatever the program says, some sizes pass this, as a later pass may tile by it.
const USUAL_TILE: i64 = 32;

/// The input at one position of the sequence.
pub(super) struct Plan<'a> {
    pub number: usize,
    pub origin: &'a Origin,
    pub space: &'a Space,
    /// See [`super::survey::Survey::tile`].
    pub tile: i64,
}

impl Plan<'_> {
    /// From the boldest to the likeliest to run.
    pub fn attempts(&self) -> Vec<Recipe> {
        if self.space.cost.is_none() {
            return vec![self.dear_recipe()];
        }
        let mut steps = self.steps();
        let first = self.recipe(&self.space.grown(&steps));
        let mut attempts = Vec::from_iter(self.with_free_integers(&first));
        attempts.extend(self.with_one_odd_size(&first));
        attempts.push(first);
        for _ in 0..3 {
            if steps.iter().any(|&steps| steps != 0) {
                steps.iter_mut().for_each(|steps| *steps /= 2);
                attempts.push(self.recipe(&self.space.grown(&steps)));
            }
        }
        let base = self.space.recipe(&self.space.base());
        let mut safest = Recipe { packing: base.packing, vscale: base.vscale, ..self.recipe(&self.space.base()) };
        for (ingredient, tame) in safest.ingredients.iter_mut().zip(base.ingredients) {
            ingredient.bound = tame.bound;
        }
        attempts.push(safest);
        attempts
    }

    /// A run that is not tried first must be light and likely to end.
    fn dear_recipe(&self) -> Recipe {
        let turn = self.number % 6;
        let knobs = self.space.knobs.iter();
        let settings: Vec<_> = knobs
            .map(|knob| match knob.axis {
                // More room behind a pointer adds no work.
                Some(_) if self.origin.parameters[knob.argument].is_pointer => {
                    knob.base.max(1 << [12, 16, 18][turn % 3])
                }
                Some(0) => knob.base.saturating_mul([1, 1, 1, 2, 1, 3][turn]),
                Some(_) => knob.base.saturating_mul([1, 1, 2, 2, 4, 3][turn]),
                // An integer may be a count, or an index into a dimension of size 1.
                None if turn == 1 => 0,
                None => knob.base.saturating_add(turn as i64),
            })
            .collect();
        let recipe = self.recipe(&settings);
        if self.number == 1 { Recipe { packing: Packing::Tight, ..recipe } } else { recipe }
    }

    fn random(&self, salt: u64) -> Random {
        Random(Random(self.number as u64).next() ^ salt)
    }

    /// In each direction.
    fn steps(&self) -> Vec<i64> {
        let Plan { number, space, .. } = *self;
        let mut random = self.random(1);
        let tile = self.tile.max(USUAL_TILE);
        let count = space.directions.len();
        let is_singled_out = |at: usize| at == number / 5 % count;
        // A lone integer is likely to be where a loop starts, or its step. If that is small, the loop goes on for longer.
        let is_lone = |at: usize| matches!(space.directions[at].knobs[..], [knob] if space.knobs[knob].axis.is_none());
        let mut size = |at: usize| match number % 5 {
            _ if number < 2 && is_lone(at) && !(0..count).all(is_lone) => 2 + number as i64,
            _ if number == 0 => FIRST_SIZES[at % FIRST_SIZES.len()],
            // Main loops and remainders both run, in all directions at once.
            _ if number == 1 => self.tile.clamp(8, 2 * USUAL_TILE) + FIRST_SIZES[(count - at) % FIRST_SIZES.len()],
            2 if is_singled_out(at) && number < COUNT / 2 => 2 * tile + 3,
            3 if is_singled_out(at) => [1, 8, 0, 16, 4, tile][number / 5 / count % 6],
            4 if number.is_multiple_of(3) => 4,
            _ if is_lone(at) && random.below(2) == 0 => random.between(0, 2),
            _ => random.between(1, 9),
        };
        space.directions.iter().enumerate().map(|(at, direction)| space.steps_to(direction, size(at))).collect()
    }

    fn style(&self, argument: usize) -> Style {
        let round = self.number / ROUND;
        let pair = |which: usize| Style::Edge(PAIRS[(round * PAIRS_OF_A_ROUND + which) % PAIRS.len()][argument % 2]);
        match self.number % ROUND {
            0 => Style::Spread([2.0, 0.01, 10.0, 1000.0][round % 4]),
            1 => Style::Positive,
            2 => Style::Spread([100.0, 1.0][round % 2]),
            3 => [Style::Whole, Style::Ties][round % 2],
            4 => Style::Mixed,
            5 => Style::NearConstants,
            6 => Style::Magnitudes,
            7 => pair(0),
            8 => [Style::Sprinkled, Style::Edges][round % 2],
            9 => pair(1),
            10 => [Style::Ties, Style::Mixed, Style::Whole][round % 3],
            _ => pair(2),
        }
    }

    fn recipe(&self, settings: &[i64]) -> Recipe {
        let number = self.number;
        let mut recipe = self.space.recipe(settings);
        for knob in self.space.knobs.iter().filter(|knob| knob.is_free) {
            recipe.ingredients[knob.argument].bound = Bound::Free;
        }
        let mut random = self.random(2);
        // Arguments of one type and one seed are equal, which shows a strict comparison that should not be.
        let shared_seed = (number % ROUND == 10 && number / ROUND % 4 != 3).then(|| random.next());
        for (at, (ingredient, parameter)) in recipe.ingredients.iter_mut().zip(&self.origin.parameters).enumerate() {
            let ty = runs_as(parameter.ty);
            ingredient.style = self.style(at);
            ingredient.seed = shared_seed.unwrap_or_else(|| random.next());
            match ingredient.bound {
                Bound::Exactly(most) if ty.is_shaped() => ingredient.bound = Bound::UpTo(most),
                // An index that can be anything still matters most where it is near the sizes, as that of a mask does.
                Bound::Free if ty.is_index() && number.is_multiple_of(ROUND) => ingredient.style = Style::Positive,
                _ => {}
            }
        }
        // Both shift from round to round, so that each style meets all of them.
        let turn = number + number / ROUND;
        recipe.packing = [Packing::Gaps(1), Packing::Tight, Packing::Gaps(2), Packing::Transposed][turn % 4];
        recipe.vscale = VSCALES[turn % VSCALES.len()];
        recipe.entry = [Entry::Wrapper, Entry::Function][turn % 2];
        recipe
    }

    /// Some inputs try another size in one argument alone: 1, which an op may broadcast, or one more, which only some
    /// paths may take.
    fn with_one_odd_size(&self, recipe: &Recipe) -> Option<Recipe> {
        let sizes: Vec<_> = self.space.knobs.iter().filter_map(|knob| Some((knob.argument, knob.axis?))).collect();
        let (argument, axis) = *sizes.get((self.number / 5).checked_rem(sizes.len())?)?;
        let mut recipe = recipe.clone();
        let size = &mut recipe.ingredients[argument].sizes[axis];
        match self.number % 5 {
            4 => *size = 1,
            1 if self.number > ROUND => *size += 1,
            _ => return None,
        }
        Some(recipe)
    }

    /// Some inputs try the integers that steer with the numbers of their style, which may be large or negative.
    fn with_free_integers(&self, recipe: &Recipe) -> Option<Recipe> {
        if self.number % ROUND < 3 {
            return None;
        }
        let mut random = self.random(3);
        let mut freed = None;
        let is_all = matches!(self.style(0), Style::Edge(_));
        for knob in self.space.steering() {
            let is_scalar = !is_array(self.origin.parameters[knob.argument].ty);
            if is_all || random.below(if is_scalar { 2 } else { 3 }) == 0 {
                freed.get_or_insert_with(|| recipe.clone()).ingredients[knob.argument].bound = Bound::Free;
            }
        }
        freed
    }
}
