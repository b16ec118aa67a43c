//! The syntax of named ops, which leaves out the region and the default indexing maps.

use crease_base::prelude::*;

use super::body::{self, Body};
use super::loops::{self, INDEXING_MAPS, LoopNest, Loops, MEMOIZED_MAPS, Structured};
use super::structured::{MAP_ARRAY_ATTR, VARIADIC};
use super::syntax;

pub const NAMED: OpDef = VARIADIC.custom(parse, print);

/// `{…} ins(…) outs(…) -> types`, after `indexing_maps = […]` for an op that can have its own.
pub fn parse(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    let spells_maps = draft.def.is_inherent(INDEXING_MAPS) && p.eat(INDEXING_MAPS);
    if spells_maps {
        parse_maps(p, draft)?;
    }
    let start = p.span();
    syntax::parse_operands(p, draft)?;
    syntax::parse_attrs(p, draft)?;
    draft.results = p.arrow_types()?.into();
    let expected = Body::of(draft).operand_count();
    let found = draft.operands.len();
    if expected != found {
        let name = draft.name;
        let expected = counted(expected.saturating_sub(1), "input");
        let found = counted(found, "operand");
        return Err(problem!("part-count", "'{name}' takes {expected} and 1 output, but has {found}").at(p.span()));
    }
    let name = loops::maps_attr_name(draft.def);
    if draft.get_any_attr(name).is_none() {
        let maps = default_maps(draft.def, &p.ir.types(&draft.operands), &|name| draft.get_any_attr(name));
        draft.set_any_attr(name.into(), maps);
    } else {
        require!(
            spells_maps || name == MEMOIZED_MAPS,
            "syntax",
            "write '{name} = […]' before the dictionary, not in it"
        );
    }
    body::imply(p, draft).map_err(|problem| problem.at(start))
}

/// What follows `indexing_maps`.
pub fn parse_maps(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    p.expect("=")?;
    let maps = p.attr()?;
    if !MAP_ARRAY_ATTR.accepts(maps) {
        return Err(problem!("attribute", "expected an array of affine maps, found {maps}").at(p.span()));
    }
    draft.set_attr(INDEXING_MAPS, maps);
    Ok(())
}

pub fn print(p: &mut OpPrinter, op: Op) {
    let ir = p.ir;
    let def = p.ir.def(op);
    let own = ir.probe(op).attr(INDEXING_MAPS).filter(|_| def.is_inherent(INDEXING_MAPS));
    if let Some(maps) = own.filter(|_| own != default_maps(def, &ir.operand_types(op), &|_| None)) {
        p.text(" indexing_maps = ").attr(maps);
    }
    let is_spelled = |name: &str| [INDEXING_MAPS, "kind"].contains(&name) && def.is_inherent(name);
    p.attrs_where(op, " ", &|name, _| {
        ![MEMOIZED_MAPS, crease_engine::ir::SEGMENT_SIZES].contains(&name) && !is_spelled(name)
    });
    syntax::print_operands(p, op);
    p.arrow_types(&ir.result_types(op));
}

/// The maps that MLIR stores in an op whose text gives none.
fn default_maps(def: &OpDef, operands: &[Type], attr: &dyn Fn(&str) -> Option<Attr>) -> Option<Attr> {
    match *def.interface::<Structured>()? {
        Structured { loops: Loops::Notation(text), .. } => {
            Some(loops::maps_attr(LoopNest::from_notation(text, attr).maps))
        }
        Structured { body: Body::ApplyKind, .. } => {
            let rank = operands.last()?.rank();
            Some(loops::maps_attr(vec![loops::projection(rank, 0..rank); operands.len()]))
        }
        _ => None,
    }
}
