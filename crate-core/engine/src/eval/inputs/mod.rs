//! Seeded inputs on which a function runs, and on which a wrong rewrite of it is likely to show.
//!
//! `exploration` learns from short runs which sizes and steering integers the function takes. `schedule` then gives each
//! input its sizes and its style of `numbers`, and `recipe` makes it. After the first round, more inputs are sought for
//! the blocks that were seldom entered.

mod exploration;
mod made_up;
mod numbers;
mod probe;
mod recipe;
mod schedule;
mod space;
mod survey;

use std::rc::Rc;

use self::exploration::{Explorer, PROBE_FUEL};
pub(super) use self::made_up::Source;
pub(crate) use self::numbers::Random;
use self::numbers::Style;
use self::probe::{Probe, Prober};
pub(super) use self::recipe::is_array;
use self::recipe::{Bound, Recipe, has_open_layout};
use self::schedule::{COUNT, Plan, ROUND};
use self::space::Space;
use self::survey::Survey;
use super::datum::runs_as;
use super::external::Script;
use super::{Adapter, Code, Data, Evaluated, Input, Machine, Origin, StopKind, VSCALES, depends_on_vscale};
use crate::ir::{DYNAMIC, Ir, Op, shape};

/// Those that an unranked argument is tried with.
const RANKS: [usize; 5] = [2, 1, 3, 0, 4];
/// A block that fewer inputs have entered is worth a search.
const ENOUGH_VISITS: u8 = 3;
const SEARCH_FUEL: u64 = 200_000;
const MOST_SEARCHED: usize = 600;
const MOST_FOUND: usize = 24;

/// The same function always gets the same sequence.
pub struct Inputs {
    prober: Prober,
    /// The shape of each argument as far as any state fixes it. `None` if it is unranked.
    shapes: Vec<Option<Vec<i64>>>,
    /// One for each rank that unranked arguments run with. Empty until the first input is asked for.
    spaces: Vec<Space>,
    /// How many inputs of the schedule were made so far.
    made: usize,
    /// How many inputs have entered each of the prober's blocks, up to [`ENOUGH_VISITS`].
    visits: Vec<u8>,
    /// Those that entered a block which few others had.
    explorers: Vec<Recipe>,
    /// Those that the search has found and that are yet to be handed out, last first.
    found: Vec<Recipe>,
    /// Of what the prober has burnt.
    reported: u64,
    /// That of the first input.
    first_script: Option<Rc<Script>>,
}

impl Inputs {
    /// Nothing is run yet.
    pub fn new(ir: &Ir, function: Op) -> Inputs {
        let origin = Rc::new(Origin::of(ir, function));
        let types = origin.types().into_iter().map(runs_as);
        let shapes = types.map(|ty| if is_array(ty) { ty.ranked_shape().map(<[_]>::to_vec) } else { Some(Vec::new()) });
        let blocks = survey::inner_blocks(ir, function);
        let mut survey = Survey::default();
        survey.add(ir, function);
        Inputs {
            shapes: shapes.collect(),
            spaces: Vec::new(),
            made: 0,
            visits: vec![0; blocks.len()],
            explorers: Vec::new(),
            found: Vec::new(),
            reported: 0,
            first_script: None,
            prober: Prober { function, origin, survey, blocks, code: Code::default(), burnt: 0 },
        }
    }

    pub fn origin(&self) -> &Rc<Origin> {
        &self.prober.origin
    }

    /// Lets the inputs that are yet to be made suit the function in a later state too: its constants, its tiles, and the
    /// shapes that its arguments were refined to.
    pub fn consider(&mut self, ir: &Ir, function: Op) {
        self.prober.survey.add(ir, function);
        let Ok(adapter) = Adapter::find(ir, function, &self.prober.origin) else { return };
        for ((shape, parameter), later) in
            self.shapes.iter_mut().zip(&self.prober.origin.parameters).zip(adapter.argument_types())
        {
            let Some(sizes) = later.ranked_shape() else { continue };
            let refined = match shape {
                _ if !is_array(later) || later.element() != parameter.ty.element() => continue,
                Some(own) if shape::are_compatible(own, sizes) => shape::most_static(own, sizes),
                Some(_) => continue,
                None => sizes.to_vec(),
            };
            if shape.as_ref() != Some(&refined) {
                *shape = Some(refined);
                self.spaces.clear();
            }
        }
    }

    /// The fuel that making inputs has taken since the last call.
    pub fn take_burnt(&mut self) -> u64 {
        self.prober.burnt - std::mem::replace(&mut self.reported, self.prober.burnt)
    }

    /// The next input, the most telling first; `None` after the last. `ir` is the state that [`Inputs::new`] had.
    pub fn next(&mut self, ir: &Ir) -> Option<Evaluated<Input>> {
        let count = match self.shapes.len() {
            0 if self.first_script.as_ref().is_some_and(|script| script.is_used()) => made_up::VARIANTS,
            0 if depends_on_vscale(ir) => VSCALES.len(),
            0 => 1,
            _ => COUNT,
        };
        let recipe = match self.found.pop() {
            Some(found) => found,
            None if self.made >= count => return None,
            None => self.next_scheduled(ir),
        };
        let mut made = self.prober.make(ir, &recipe);
        if let Ok(input) = &mut made {
            self.first_script.get_or_insert_with(|| input.script.clone());
            if input.arguments.is_empty() {
                input.variant = self.made as u32 - 1;
            }
        }
        Some(made)
    }

    fn next_scheduled(&mut self, ir: &Ir) -> Recipe {
        if self.spaces.is_empty() {
            self.explore(ir);
        }
        let number = self.made;
        self.made += 1;
        // The coverage of the first round tells where to search.
        let is_surveyed = number < ROUND && self.visits.iter().any(|&visits| visits < ENOUGH_VISITS);
        let (recipe, probe) = self.choose(ir, number, is_surveyed);
        if let Some(probe) = probe {
            self.note_coverage(&recipe, &probe);
        }
        if self.made == ROUND {
            self.search(ir);
        }
        recipe
    }

    fn shapes_with_rank(&self, rank: usize) -> Vec<Vec<i64>> {
        self.shapes.iter().map(|shape| shape.clone().unwrap_or_else(|| vec![DYNAMIC; rank])).collect()
    }

    fn explore(&mut self, ir: &Ir) {
        let ranks = if self.shapes.contains(&None) { &RANKS[..] } else { &RANKS[..1] };
        // Sizes that suit the longest vectors suit the others too.
        let vscales = if depends_on_vscale(ir) { &[VSCALES[VSCALES.len() - 1], 1][..] } else { &[1] };
        let has_open_layout = self.prober.origin.types().into_iter().any(has_open_layout);
        let mut rejected = None;
        for &rank in ranks {
            for &vscale in vscales {
                let shapes = self.shapes_with_rank(rank);
                let is_plain = shapes.is_empty() || self.prober.blocks.is_empty() && !has_open_layout;
                let explorer = Explorer::new(ir, &mut self.prober, shapes, vscale);
                let explored =
                    if is_plain && !explorer.has_knobs() { Ok(explorer.unexplored()) } else { explorer.explore() };
                match explored {
                    Ok(space) => {
                        self.spaces.push(space);
                        break;
                    }
                    Err(space) => _ = rejected.get_or_insert(space),
                }
            }
        }
        if self.spaces.is_empty() {
            self.spaces.extend(rejected);
        }
    }

    /// The first attempt at an input of the schedule that the function takes, with its run if it was tried.
    fn choose(&mut self, ir: &Ir, number: usize, is_surveyed: bool) -> (Recipe, Option<Probe>) {
        let origin = self.prober.origin.clone();
        let space = &self.spaces[(number + number / ROUND) % self.spaces.len()];
        let mut attempts = Plan { number, origin: &origin, space, tile: self.prober.survey.tile }.attempts();
        let has_choice =
            space.knobs.iter().any(|knob| !knob.is_free) || origin.types().into_iter().any(has_open_layout);
        let Some(cost) = space.cost.filter(|_| has_choice || is_surveyed) else {
            return (attempts.swap_remove(0), None);
        };
        attempts.truncate(if has_choice { usize::MAX } else { 1 });
        let last = attempts.len() - 1;
        for (at, attempt) in attempts.iter().enumerate() {
            let is_steered_freely =
                space.steering().any(|knob| attempt.ingredients[knob.argument].bound == Bound::Free);
            let fuel = if is_steered_freely { 1000 + 32 * cost } else { PROBE_FUEL.max(4 * cost) };
            let probe = self.prober.run(ir, attempt, fuel.min(2 * PROBE_FUEL));
            // A failed assertion must be kept, and an op that cannot be run must come to light.
            let is_taken = probe.has_ended()
                || probe.stopped_by(StopKind::Unsupported) && !is_steered_freely
                || probe.has_aborted() && number >= 3;
            if is_taken || at == last {
                return (attempts.swap_remove(at), Some(probe));
            }
        }
        (attempts.swap_remove(last), None)
    }

    /// Tells whether the run entered a block that few others have.
    fn note_coverage(&mut self, recipe: &Recipe, probe: &Probe) -> bool {
        if !probe.has_ended() && !probe.has_aborted() {
            return false;
        }
        let mut is_rare = false;
        for &block in &probe.entered {
            is_rare |= self.visits[block] < ENOUGH_VISITS;
            self.visits[block] = ENOUGH_VISITS.min(self.visits[block] + 1);
        }
        if is_rare || self.explorers.is_empty() {
            self.explorers.push(recipe.clone());
        }
        is_rare
    }

    /// Changes one or two arguments of an input that got somewhere, so that nested conditions are met one at a time.
    fn search(&mut self, ir: &Ir) {
        use Style::*;
        let deadline = self.prober.burnt + SEARCH_FUEL;
        let fuel = 1000 + 32 * self.spaces.iter().find_map(|space| space.cost).unwrap_or(0);
        let mut random = Random(0);
        for _ in 0..MOST_SEARCHED {
            let is_covered = self.visits.iter().all(|&visits| visits >= ENOUGH_VISITS);
            if is_covered || self.prober.burnt >= deadline || self.found.len() >= MOST_FOUND {
                break;
            }
            // The latest got the furthest.
            let among = if random.below(2) == 0 { ENOUGH_VISITS.into() } else { self.explorers.len() };
            let Some(mut recipe) =
                self.explorers.iter().rev().nth(random.below(among.min(self.explorers.len()))).cloned()
            else {
                break;
            };
            let style = random.pick(&[NearConstants, NearConstants, Whole, Ties, Mixed, Magnitudes]).unwrap_or(Mixed);
            for _ in 0..=random.below(2) {
                let at = random.below(recipe.ingredients.len());
                let ingredient = &mut recipe.ingredients[at];
                ingredient.style = style;
                ingredient.seed = random.next();
                ingredient.bound = Bound::Free;
            }
            let probe = self.prober.run(ir, &recipe, fuel.min(PROBE_FUEL));
            if self.note_coverage(&recipe, &probe) {
                self.found.push(recipe);
            }
        }
    }

    /// Small arguments for a person to start from. There are none if they would have more than `most` elements.
    pub fn example(ir: &Ir, function: Op, most: u64) -> Data {
        let mut inputs = Inputs::new(ir, function);
        let shapes = inputs.shapes_with_rank(1);
        let space = Explorer::new(ir, &mut inputs.prober, shapes, 1).unexplored();
        let mut recipe = space.recipe(&space.base());
        for (ingredient, ty) in recipe.ingredients.iter_mut().zip(inputs.origin().types()) {
            ingredient.style = Style::Whole;
            if !runs_as(ty).element().is_index() {
                ingredient.bound = Bound::Free;
            }
        }
        let input = recipe.make(inputs.origin(), &inputs.prober.survey, &mut Machine::new(ir, most));
        input.map(|input| input.arguments).unwrap_or_default()
    }
}
