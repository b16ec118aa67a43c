//! What all structured ops are: a nest of loops, in which a map gives each operand's element to the region.

use crease_base::common::destination;
use crease_base::prelude::*;
use crease_engine::ir::affine::{AffineExpr, AffineMap};

use super::body::Body;

pub const INDEXING_MAPS: &str = "indexing_maps";

/// Where MLIR caches a named op's maps. Generic syntax shows the cache, and MLIR trusts one that it is given.
pub const MEMOIZED_MAPS: &str = "linalg.memoized_indexing_maps";

/// The op interface of structured ops.
pub struct Structured {
    pub loops: Loops,
    pub body: Body,
}

#[derive(Clone, Copy)]
pub enum Loops {
    /// A parallel loop for each dimension of the output. An operand of rank 0 is the same in all iterations.
    Pointwise,
    /// The loops, then each operand's indices, as in `mnK: mK Kn mn`. Capitals are reductions, `-` is a scalar, and
    /// `(wW)` is a window: `w` times its stride plus `W` times its dilation.
    Notation(&'static str),
    /// `None` if the op's attributes are malformed.
    Computed(fn(&Ir, Op) -> Option<LoopNest>),
}

/// The loops of any structured op. In each iteration, the op's one block gets from every operand the element at the
/// operand's map, or the operand itself if that is a scalar, and yields the new elements of the inits.
pub struct LoopNest {
    /// From the loop indices to the indices of each operand.
    pub maps: Vec<AffineMap>,
    /// For each loop, whether it is a reduction rather than parallel.
    pub reductions: Vec<bool>,
}

impl LoopNest {
    /// `None` if the op is not structured, or its attributes are malformed.
    pub fn of(ir: &Ir, op: Op) -> Option<LoopNest> {
        let def = ir.def(op);
        let (mut nest, stored) = match def.interface::<Structured>()?.loops {
            Loops::Computed(compute) => return compute(ir, op),
            Loops::Pointwise => (LoopNest::pointwise(ir, op), None),
            Loops::Notation(text) => {
                let stored = ir.probe(op).attr(maps_attr_name(def)).filter(|maps| maps.as_array().is_some());
                (LoopNest::from_notation(text, &|name| ir.probe(op).attr(name)), stored)
            }
        };
        if let Some(stored) = stored {
            nest.maps = maps_in(stored)?;
        }
        Some(nest)
    }

    pub(super) fn parallel(maps: Vec<AffineMap>, loops: usize) -> LoopNest {
        LoopNest { maps, reductions: vec![false; loops] }
    }

    fn pointwise(ir: &Ir, op: Op) -> LoopNest {
        let loops = output_rank(ir, op);
        LoopNest::parallel(pointwise_maps(&ir.operand_types(op), loops), loops)
    }

    /// `attr` finds the strides and dilations.
    pub(super) fn from_notation(text: &str, attr: &dyn Fn(&str) -> Option<Attr>) -> LoopNest {
        let (loops, operands) = text.split_once(": ").unwrap_or_default();
        let dim = |letter: Option<char>| AffineExpr::dim(letter.and_then(|it| loops.find(it)).unwrap_or(0) as u32);
        let factor = |name, window: u64| {
            let element = attr(name).and_then(|list| list.as_dense()?.scalar(window));
            element.and_then(|element| Some(element.as_int()?.to_i64())).unwrap_or(1)
        };
        let map = |operand: &str| {
            let mut letters = operand.chars();
            let mut results = Vec::new();
            let mut windows = 0;
            while let Some(letter) = letters.next() {
                match letter {
                    '-' | ')' => {}
                    '(' => {
                        let start = dim(letters.next()) * factor("strides", windows);
                        let index = start + dim(letters.next()) * factor("dilations", windows);
                        results.push(index.simplify(loops.len() as u32, 0));
                        windows += 1;
                    }
                    _ => results.push(dim(Some(letter))),
                }
            }
            AffineMap::new(loops.len() as u32, 0, results)
        };
        let reductions = loops.chars().map(|letter| letter.is_ascii_uppercase()).collect();
        LoopNest { maps: operands.split(' ').map(map).collect(), reductions }
    }

    /// For each loop, the operand and the dimension whose size is its trip count: the first that the loop alone
    /// indexes. `None` if a loop has none.
    pub fn bound_sources(&self) -> Option<Vec<(usize, usize)>> {
        let mut sources = vec![None; self.reductions.len()];
        for (operand, map) in self.maps.iter().enumerate() {
            for (dim, index) in map.results.iter().enumerate() {
                if let Some(source) = index.as_dim().and_then(|position| sources.get_mut(position as usize)) {
                    source.get_or_insert((operand, dim));
                }
            }
        }
        sources.into_iter().collect()
    }

    /// The trip counts as the operands' types give them.
    pub fn static_bounds(&self, ir: &Ir, op: Op) -> Option<Vec<i64>> {
        let size = |(operand, dim): (usize, usize)| indexed_shape(ir.operand_type(op, operand)).get(dim).copied();
        self.bound_sources()?.into_iter().map(size).collect()
    }
}

pub fn is_structured(def: &OpDef) -> bool {
    def.interface::<Structured>().is_some()
}

/// The attribute in which an op with a [`Loops::Notation`] keeps its maps.
pub fn maps_attr_name(def: &OpDef) -> &'static str {
    if def.is_inherent(INDEXING_MAPS) { INDEXING_MAPS } else { MEMOIZED_MAPS }
}

pub fn maps_in(array: Attr) -> Option<Vec<AffineMap>> {
    array.as_array()?.iter().map(|map| map.as_map().cloned()).collect()
}

/// The identity for each operand, but that one of rank 0 is repeated.
pub fn pointwise_maps(operands: &[Type], loops: usize) -> Vec<AffineMap> {
    operands.iter().map(|&ty| projection(loops, 0..if indexed_shape(ty).is_empty() { 0 } else { loops })).collect()
}

pub fn maps_attr(maps: Vec<AffineMap>) -> Attr {
    Attr::array(maps.into_iter().map(Attr::map))
}

pub fn projection(loops: usize, dims: impl IntoIterator<Item = usize>) -> AffineMap {
    AffineMap::new(loops as u32, 0, dims.into_iter().map(|dim| AffineExpr::dim(dim as u32)).collect())
}

/// The sizes that an operand's map indexes. A vector is one element.
pub fn indexed_shape(ty: Type) -> &'static [i64] {
    if ty.is_vector() { &[] } else { ty.shape() }
}

/// What the region sees of an operand.
pub fn element_of(ty: Type) -> Type {
    if ty.is_ranked_tensor() || ty.is_ranked_memref() { ty.element() } else { ty }
}

pub fn elements_of(mut types: Types) -> Types {
    types.iter_mut().for_each(|ty| *ty = element_of(*ty));
    types
}

/// Whether the op is pointwise on tensors that agree in shape, so that its loops are right without being built.
pub fn has_matching_operands(ir: &Ir, op: Op) -> bool {
    let is_pointwise = matches!(ir.def(op).interface(), Some(Structured { loops: Loops::Pointwise, .. }));
    let types = ir.operand_types(op);
    let Some(sizes) = types.last().filter(|last| is_pointwise && last.is_ranked_tensor()).map(|last| last.shape())
    else {
        return false;
    };
    let fits = |ty: &Type| !ty.is_shaped() || ty.is_ranked_tensor() && ty.shape() == sizes;
    // A rule may have made a size negative, which the loops' own check refuses.
    let is_sound = sizes.iter().all(|&size| size >= 0 || size == DYNAMIC);
    is_sound && destination::init_range(ir, op).start + 1 == types.len() && types.iter().all(fits)
}

pub fn output_rank(ir: &Ir, op: Op) -> usize {
    destination::inits(ir, op).first().map_or(0, |&init| indexed_shape(ir.ty(init)).len())
}
