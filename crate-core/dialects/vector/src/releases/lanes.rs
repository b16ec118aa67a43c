//! `vector.extractelement` and `vector.insertelement`, which MLIR 21 was the last to have.
//!
//! Their position may be any integer. Where it is an `index`, they are `vector.extract` and `vector.insert`.

use crease_base::prelude::*;
use crease_engine::eval::{Datum, Evaluated, Machine, Tensor};
use smallvec::smallvec;

use crate::constraints::VECTOR;
use crate::extract::EXTRACT;
use crate::insert::INSERT;

const POSITION: Slot = optional("dynamic_position", &SIGNLESS_INT_OR_INDEX);
const EXTRACT_FORMAT: &str =
    "$source `[` ($dynamic_position^ `:` type($dynamic_position))? `]` attr-dict `:` type($source)";
const INSERT_FORMAT: &str =
    "$valueToStore `,` $dest `[` ($dynamic_position^ `:` type($dynamic_position))? `]` attr-dict `:` type($dest)";

static EXTRACT_ELEMENT: OpDef = OpDef::new("vector.extractelement", "Reads one element of a vector of rank 0 or 1.")
    .operands(&[one("source", &VECTOR), POSITION])
    .results(&[one("result", &ANY)])
    .ties(&[Tie::derived("result", "source", Type::element)])
    .pure()
    .format(EXTRACT_FORMAT)
    .verify(|ir, op| verify_position(ir, op, ir.operand_type(op, 0)))
    .semantics(&Semantics::new(extract).encoding(crate::encode::extract));

static INSERT_ELEMENT: OpDef = OpDef::new("vector.insertelement", "Replaces one element of a vector of rank 0 or 1.")
    .operands(&[one("valueToStore", &ANY), one("dest", &VECTOR), POSITION])
    .results(&[one("result", &VECTOR)])
    .ties(&[Tie::Same(&["dest", "result"]), Tie::derived("valueToStore", "dest", Type::element)])
    .pure()
    .format(INSERT_FORMAT)
    .verify(|ir, op| verify_position(ir, op, ir.result_type(op)))
    .semantics(&Semantics::new(insert).encoding(crate::encode::insert));

pub static EXTRACT_AT_INDEX: Form = alias(&[&EXTRACT], &EXTRACT_ELEMENT).format(EXTRACT_FORMAT);
pub static INSERT_AT_INDEX: Form = alias(&[&INSERT], &INSERT_ELEMENT).format(INSERT_FORMAT);
pub static AT_INTEGER: Form = Form::of(&[&EXTRACT_ELEMENT, &INSERT_ELEMENT], Releases::UNTIL_21)
    .usage(FormUsage::Retired)
    .evidence(|op| Evidence::for_if(!has_index_for_each_dimension(op)));

const fn alias(ops: &'static [&'static OpDef], older: &OpDef) -> Form {
    Form::of(ops, Releases::UNTIL_21)
        .usage(FormUsage::Alias)
        .named(older.name)
        .operands(older.operands)
        .ties(older.ties)
        .lacks(&["static_position"])
        .evidence(|op| Evidence::for_if(has_index_for_each_dimension(op)))
        .converts(add_static_position, drop_static_position)
}

fn has_index_for_each_dimension(op: &Written) -> bool {
    let types = op.ir.types(&op.draft.operands);
    match types.get(op.draft.def.operands.len() - 2..) {
        Some([vector]) => vector.is_vector() && vector.rank() == 0,
        Some([vector, position]) => vector.is_vector() && vector.rank() == 1 && position.is_index(),
        _ => false,
    }
}

fn add_static_position(c: &mut Conversion) -> Option<()> {
    let rank = usize::from(c.operand(POSITION.name).is_some());
    c.set_attr("static_position", Attr::i64s(&vec![DYNAMIC; rank]));
    Some(())
}

fn drop_static_position(c: &mut Conversion) -> Option<()> {
    let rank = c.ir.ty(c.operand("source").or(c.operand("dest"))?).rank();
    let position = c.take_attr("static_position")?.as_ints()?;
    (rank <= 1 && *position == vec![DYNAMIC; rank]).then_some(())
}

fn verify_position(ir: &Ir, op: Op, vector: Type) -> Fallible {
    let count = ir.group(op, POSITION.name).len();
    require!(vector.rank() <= 1, "vector-rank", "'{}' takes a vector of rank 0 or 1, not {vector}", ir.name(op));
    require!(count == vector.rank(), "position-count", "{vector} needs {}", counted(vector.rank(), "position"));
    Ok(())
}

/// `None` if the position, which counts as unsigned, is poison or past the end.
fn lane(m: &Machine, op: Op, vector: &Tensor) -> Evaluated<Option<usize>> {
    let Some(position) = m.ir.optional(op, POSITION.name) else { return Ok(Some(0)) };
    let position = m.get(position)?.as_int().and_then(|bits| bits.zext(bits.width().max(64)).try_i64());
    Ok(position.and_then(|position| vector.position(&[position])))
}

fn extract(m: &mut Machine, op: Op) -> Evaluated {
    let source = m.tensor(m.ir.operand(op, 0))?;
    Ok(smallvec![lane(m, op, &source)?.map_or(Datum::Poison, |lane| source.elements()[lane].clone())])
}

fn insert(m: &mut Machine, op: Op) -> Evaluated {
    let mut dest = m.copy_of(m.ir.operand(op, 1))?;
    match lane(m, op, &dest)? {
        Some(lane) => dest.elements_mut()[lane] = m.get(m.ir.operand(op, 0))?,
        None => dest.elements_mut().fill(Datum::Poison),
    }
    Ok(smallvec![dest.into()])
}
