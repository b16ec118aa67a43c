//! How other releases write the affine dialect.

use super::access::{LOAD, STORE, VECTOR_LOAD, VECTOR_STORE};
use super::dma::{DMA_START, DMA_WAIT};
use crate::memref::ALIGNMENT;
use crate::prelude::*;

const SOURCE_MAP: AttrDef = attr("src_map", &MAP_ATTR);
const DESTINATION_MAP: AttrDef = attr("dst_map", &MAP_ATTR);
const TAG_MAP: AttrDef = attr("tag_map", &MAP_ATTR);

pub static SYNTAX: ReleaseSyntax = ReleaseSyntax {
    forms: &[
        Form::of(&[&LOAD, &STORE, &VECTOR_LOAD, &VECTOR_STORE], Releases::TRUNK).adds(&[ALIGNMENT]),
        Form::of(&[&DMA_START], Releases::TRUNK).adds(&[SOURCE_MAP, DESTINATION_MAP, TAG_MAP]),
        Form::of(&[&DMA_WAIT], Releases::TRUNK).adds(&[TAG_MAP]),
    ],
    // MLIR 22 has the maps too, but does not declare them.
    hints: &[ALIGNMENT.name, SOURCE_MAP.name, DESTINATION_MAP.name, TAG_MAP.name],
    ..ReleaseSyntax::SAME
};
