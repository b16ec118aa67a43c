//! Seeded values for what comes from outside the IR in the middle of a run.

use super::numbers::Style;
use super::recipe::{Bound, Ingredient, is_array};
use super::survey::Survey;
use crate::eval::{Datum, Evaluated, Machine};
use crate::ir::{DYNAMIC, Type};

/// Any value is fair for a callee. The first styles are tame, since a pass may know more of an unknown op.
const STYLES: [Style; 8] = [
    Style::Spread(2.0),
    Style::Positive,
    Style::Whole,
    Style::Spread(16.0),
    Style::Ties,
    Style::Edges,
    Style::Mixed,
    Style::Magnitudes,
];
const TAME_STYLES: usize = 5;
/// A function without arguments that takes values from outside is run with this many sets of them.
pub(super) const VARIANTS: usize = 2 * STYLES.len();

/// What gives the value.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::eval) enum Source {
    Callee,
    UnknownOp,
}

impl Source {
    /// `run` is the same all through a run, and chooses the style and the dynamic sizes. `sizes` take the place of the
    /// type's own. A memref is a tensor of what it holds.
    pub fn make_up(self, m: &mut Machine, ty: Type, sizes: Option<&[i64]>, run: u64, seed: u64) -> Evaluated<Datum> {
        let style_count = if self == Source::Callee { STYLES.len() } else { TAME_STYLES };
        let extent = 2 + (run % 3) as i64;
        let own_sizes =
            || ty.ranked_shape().unwrap_or(&[DYNAMIC]).iter().map(|&size| if size == DYNAMIC { extent } else { size });
        let sizes = match sizes {
            Some(sizes) => sizes.to_vec(),
            None if is_array(ty) => own_sizes().collect(),
            None => Vec::new(),
        };
        // An index is likely the size of something else that is made up, or a position in it.
        let bound = match run % 4 {
            _ if ty.is_int() && !ty.is_i(1) && self == Source::UnknownOp => Bound::UpTo(2 * extent),
            0 if ty.is_index() => Bound::Exactly(extent),
            1 if ty.is_index() => Bound::UpTo(1),
            _ if ty.is_index() => Bound::UpTo(extent),
            _ => Bound::Free,
        };
        let style = STYLES[(run % style_count as u64) as usize];
        Ingredient { sizes, style, seed, bound }.make(m, &Survey::default(), ty)
    }
}
