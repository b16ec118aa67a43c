//! Defects in products, reductions and the ops that make masks.

use crease_engine::define::Defect;

pub static CONTRACT_ADD_KIND: Defect = Defect::new(
    "vector-contract-add-kind",
    "CanonicalizeContractAdd",
    "What is added to a contraction into zeros becomes its accumulator, whatever its kind. Under any kind but add, the \
     addition so turns into a maximum, a product or the like. The guard keeps the addition.",
    "func.func @f(%a: vector<2xi32>, %b: vector<2xi32>, %c: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %max = vector.contract {
    indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
    iterator_types = [\"reduction\"], kind = #vector.kind<maxsi>} %a, %b, %zero : vector<2xi32>, vector<2xi32> into i32
  %r = arith.addi %max, %c : i32
  return %r : i32
}",
);

pub static CONTRACT_ADD_FACTOR: Defect = Defect::new(
    "vector-contract-add-factor",
    "CanonicalizeContractAdd",
    "Where one constant of zeros is both the accumulator and a factor of a contraction, what is added to the result \
     replaces it in both places. The guard keeps the addition.",
    "func.func @f(%b: vector<2x2xi32>, %c: vector<2xi32>) -> vector<2xi32> {
  %zero = arith.constant dense<0> : vector<2xi32>
  %p = vector.contract {
    indexing_maps = [affine_map<(j, k) -> (k)>, affine_map<(j, k) -> (k, j)>, affine_map<(j, k) -> (j)>],
    iterator_types = [\"parallel\", \"reduction\"]} %zero, %b, %zero : vector<2xi32>, vector<2x2xi32> into vector<2xi32>
  %r = arith.addi %p, %c : vector<2xi32>
  return %r : vector<2xi32>
}",
);

pub static SCALABLE_UNIT_REDUCTION: Defect = Defect::new(
    "vector-reduction-scalable-unit",
    "ElideSingleElementReduction, ElideUnitDimsInMultiDimReduction",
    "A reduced dimension [1] is taken to have one element, although it has vscale. The others are left out of the \
     result, or the dimension is dropped by a shape_cast that does not verify. The guard keeps the reduction.",
    "func.func @f(%v: vector<[1]xi32>) -> i32 {
  %r = vector.reduction <add>, %v : vector<[1]xi32> into i32
  return %r : i32
}",
);

pub static MASKED_SINGLE_ELEMENT: Defect = Defect::new(
    "vector-reduction-drops-mask",
    "ElideSingleElementReduction",
    "A masked reduction of one element without an accumulator becomes that element, even where it is masked off and \
     the result is the neutral value. The guard keeps the reduction.",
    "func.func @f(%v: vector<1xi32>, %m: vector<1xi1>) -> i32 {
  %r = vector.mask %m { vector.reduction <add>, %v : vector<1xi32> into i32 } : vector<1xi1> -> i32
  return %r : i32
}",
);

pub static MASKED_UNIT_DIMS: Defect = Defect::new(
    "vector-multi-reduction-masked-source",
    "ElideUnitDimsInMultiDimReduction",
    "A masked reduction of unit dimensions becomes a select that gives the source, and not the accumulator, in lanes \
     that are masked off. The guard selects the accumulator.",
    "func.func @f(%v: vector<4x1xi32>, %acc: vector<4xi32>, %m: vector<4x1xi1>) -> vector<4xi32> {
  %r = vector.mask %m {
    vector.multi_reduction <add>, %v, %acc [1] : vector<4x1xi32> to vector<4xi32>
  } : vector<4x1xi1> -> vector<4xi32>
  return %r : vector<4xi32>
}",
);

pub static UNIT_REDUCTION_TYPE: Defect = Defect::new(
    "vector-reduction-arith-type",
    "ElideSingleElementReduction, ElideUnitDimsInMultiDimReduction",
    "A reduction of one element becomes an arith op that does not take its type: signed or unsigned integers, or, as \
     the verifier of multi_reduction does not check its kind, floats under an integer kind and the reverse. The guard \
     keeps the reduction.",
    "func.func @f(%v: vector<1xui8>, %acc: ui8) -> ui8 {
  %r = vector.reduction <add>, %v, %acc : vector<1xui8> into ui8
  return %r : ui8
}",
);

pub static NO_REDUCTION_DIMS: Defect = Defect::new(
    "vector-multi-reduction-drops-accumulator",
    "fold(vector.multi_reduction)",
    "A 1-d multi_reduction that reduces no dimension folds to its source, and the accumulator is lost. The guard \
     leaves it to the pattern that joins the two, as at any other rank.",
    "func.func @f(%v: vector<4xi32>, %acc: vector<4xi32>) -> vector<4xi32> {
  %r = vector.multi_reduction <add>, %v, %acc [] : vector<4xi32> to vector<4xi32>
  return %r : vector<4xi32>
}",
);

pub static REDUCTION_DIM_OUT_OF_RANGE: Defect = Defect::new(
    "vector-multi-reduction-dim-out-of-range",
    "fold(vector.multi_reduction), ElideUnitDimsInMultiDimReduction",
    "The verifier accepts a reduced dimension that the source does not have, and the rules then write at that index \
     of a list on the stack. The guard leaves the op alone.",
    "func.func @f(%v: vector<4x1xi32>, %acc: vector<4xi32>) -> vector<4xi32> {
  %r = vector.multi_reduction <add>, %v, %acc [1, 100000000000] : vector<4x1xi32> to vector<4xi32>
  return %r : vector<4xi32>
}",
);

pub static MASK_BOUND_OVERFLOWS: Defect = Defect::new(
    "vector-create-mask-vscale-overflow",
    "CreateMaskFolder",
    "A bound that is a large enough multiple of vscale is taken to set all lanes, even if the product wraps around to \
     zero or less and sets none. The guard keeps a mask whose bound overflows for some vscale up to 1024.",
    "func.func @f() -> vector<[4]xi1> {
  %huge = arith.constant 0x4000000000000000 : index
  %vscale = vector.vscale
  %bound = arith.muli %vscale, %huge : index
  %m = vector.create_mask %bound : vector<[4]xi1>
  return %m : vector<[4]xi1>
}",
);
