//! Matrix products before they had `indexing_maps`, when each way to transpose them was an op of its own.

use crease_base::prelude::*;

use crate::contractions::{BATCH_MATMUL, BATCH_REDUCE_MATMUL, MATMUL};
use crate::loops::{self, INDEXING_MAPS, LoopNest, Loops, MEMOIZED_MAPS, Structured};
use crate::named;

const A: &str = "mnK: Km Kn mn";
const B: &str = "mnK: mK nK mn";
const BATCH_A: &str = "bmnK: bKm bKn bmn";
const BATCH_B: &str = "bmnK: bmK bnK bmn";

static TRANSPOSED: Form = Form::of(&[&MATMUL], Releases::UNTIL_21).usage(FormUsage::Preferred).lacks(&[INDEXING_MAPS]);
static BATCH_TRANSPOSED: Form = Form { ops: &[&BATCH_MATMUL], ..TRANSPOSED.lacks(&[INDEXING_MAPS, "cast"]) };

pub static TRANSPOSED_A: Form =
    TRANSPOSED.named("linalg.matmul_transpose_a").converts(|c| state_maps(c, A), |c| imply_maps(c, A));
pub static TRANSPOSED_B: Form =
    TRANSPOSED.named("linalg.matmul_transpose_b").converts(|c| state_maps(c, B), |c| imply_maps(c, B));
pub static BATCH_TRANSPOSED_A: Form = BATCH_TRANSPOSED
    .named("linalg.batch_matmul_transpose_a")
    .converts(|c| state_maps(c, BATCH_A), |c| imply_maps(c, BATCH_A));
pub static BATCH_TRANSPOSED_B: Form = BATCH_TRANSPOSED
    .named("linalg.batch_matmul_transpose_b")
    .converts(|c| state_maps(c, BATCH_B), |c| imply_maps(c, BATCH_B));

/// MLIR 20 prints the maps last, though it reads them only where MLIR 22 has them.
pub static WITH_TRAILING_MAPS: Form =
    Form::of(&[&MATMUL], Releases::MLIR_20).usage(FormUsage::Alias).custom(parse_trailing_maps, named::print);

pub static WITHOUT_MAPS: Form = Form::of(&[&MATMUL], Releases::MLIR_19)
    .in_generic_syntax()
    .lacks(&[INDEXING_MAPS])
    .evidence(has_memoized_maps)
    .converts(|c| state_maps(c, default_notation(c)?), |c| imply_maps(c, default_notation(c)?));
pub static BATCH_WITHOUT_MAPS: Form = Form {
    ops: &[&BATCH_MATMUL, &BATCH_REDUCE_MATMUL],
    releases: Releases::UNTIL_20,
    ..WITHOUT_MAPS.lacks(&[INDEXING_MAPS, "cast"])
};

fn parse_trailing_maps(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    named::parse(p, draft)?;
    p.expect(INDEXING_MAPS)?;
    named::parse_maps(p, draft)
}

fn has_memoized_maps(op: &Written) -> Evidence {
    match (op.draft.get_any_attr(INDEXING_MAPS), op.draft.get_any_attr(MEMOIZED_MAPS)) {
        (Some(_), _) => Evidence::Against,
        (None, Some(_)) => Evidence::For,
        (None, None) => Evidence::Neutral,
    }
}

fn default_notation(c: &Conversion) -> Option<&'static str> {
    match c.draft.def.interface::<Structured>()?.loops {
        Loops::Notation(notation) => Some(notation),
        _ => None,
    }
}

fn maps_of(notation: &str) -> Attr {
    loops::maps_attr(LoopNest::from_notation(notation, &|_| None).maps)
}

fn state_maps(c: &mut Conversion, notation: &str) -> Option<()> {
    let memoized = c.take_attr(MEMOIZED_MAPS);
    c.set_attr(INDEXING_MAPS, memoized.unwrap_or_else(|| maps_of(notation)));
    Some(())
}

fn imply_maps(c: &mut Conversion, notation: &str) -> Option<()> {
    let maps = c.take_attr(INDEXING_MAPS).or_else(|| default_notation(c).map(maps_of))?;
    (maps == maps_of(notation)).then(|| c.set_attr(MEMOIZED_MAPS, maps))
}
