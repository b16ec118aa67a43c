//! The pieces of custom syntax that structured ops share.

use crease_base::common::destination;
use crease_base::prelude::*;

use super::structured;

/// Adds `{…}`, if it is next, and refuses a name that the op already has.
pub fn parse_attrs(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    let entries = if p.at("{") { p.dictionary()? } else { Vec::new() };
    for &(name, _) in &entries {
        require!(draft.get_any_attr(&name).is_none(), "repeated-attribute", "the attribute '{name}' is given twice");
    }
    draft.attrs.extend(entries);
    Ok(())
}

/// `<{…}> {…} ins(…) outs(…)`, each part optional. Fills the operands, and gives the outputs.
pub fn parse_operands(p: &mut OpParser, draft: &mut Draft) -> Fallible<Values> {
    if p.eat("<") {
        let entries = p.dictionary()?;
        draft.attrs.extend(entries.into_iter().filter(|entry| draft.def.is_inherent(&entry.0)));
        p.expect(">")?;
    }
    let attrs_span = p.span();
    parse_attrs(p, draft)?;
    let lists = [parse_list(p, "ins")?, parse_list(p, "outs")?];
    let mut values = Values::new();
    for (span, operands, types) in lists {
        values = p.resolve_each(&operands, &types).map_err(|problem| problem.or_at(span))?;
        draft.push_group(&values);
    }
    for &AttrDef { name, rule, .. } in draft.def.attrs {
        if let Some(value) = draft.get_attr(name).filter(|&value| !rule.accepts(value)) {
            return Err(problem!("attribute", "'{name}' must be {}, but is {value}", rule.description).at(attrs_span));
        }
    }
    Ok(values)
}

fn parse_list(p: &mut OpParser, keyword: &str) -> Fallible<(crease_engine::problem::Span, Vec<Operand>, Vec<Type>)> {
    if !p.eat(keyword) {
        return Ok((p.span(), Vec::new(), Vec::new()));
    }
    p.expect("(")?;
    let span = p.span();
    let operands = p.operand_list()?;
    p.expect(":")?;
    let types = p.type_list()?;
    p.expect(")").map(|()| (span, operands, types))
}

pub fn print_operands(p: &mut OpPrinter, op: Op) {
    for (keyword, values) in [(" ins(", destination::inputs(p.ir, op)), (" outs(", destination::inits(p.ir, op))] {
        if !values.is_empty() {
            p.text(keyword).typed_values(&values).text(")");
        }
    }
}

/// `ins(…) outs(…) name = [1, 0] {…}`, for ops whose result types go unsaid. The list is the op's attribute.
pub fn parse_with_implied_results(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    let outputs = parse_operands(p, draft)?;
    draft.results = structured::result_types(&p.ir, &outputs);
    if let Some(list) = draft.def.attrs.first() {
        p.expect(list.name)?;
        p.expect("=")?;
        draft.set_attr(list.name, Attr::i64s(&p.delimited("[]", |p| p.integer())?));
    }
    parse_attrs(p, draft)
}

pub fn print_with_implied_results(p: &mut OpPrinter, op: Op) {
    print_operands(p, op);
    let list = p.ir.def(op).attrs.first().map(|list| list.name);
    if let Some(name) = list {
        let numbers = p.ir.ints(op, name);
        p.text(" ").text(name).text(" = [").separated(numbers, |p, number| p.show(number)).text("] ");
    }
    p.attr_dict(op, list.as_slice());
}
