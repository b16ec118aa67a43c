//! The two ways to spell a map's operands: `#map(%i)[%n]` and `[%i + symbol(%n)]`.

use super::application::Application;
use crate::dialects::prelude::*;
use crate::ir::affine::AffineMap;

/// An attribute that a rule accepts.
pub fn parse_attr(p: &mut Parser, rule: &AttrRule) -> Fallible<Attr> {
    let start = p.span();
    let attr = p.attr_of_type(Type::index())?;
    let wrong = || problem!("attribute-kind", "expected {}, found {attr}", rule.description).at(start);
    if rule.accepts(attr) { Ok(attr) } else { Err(wrong()) }
}

/// `(dims)[symbols]`, with the number of dims.
pub fn parse_operands(p: &mut Parser) -> Fallible<(Values, usize)> {
    let mut operands = p.delimited("()", Parser::operand)?;
    let dims = operands.len();
    if p.at("[") {
        operands.extend(p.delimited("[]", Parser::operand)?);
    }
    Ok((p.resolve_all(&operands, Type::index())?, dims))
}

/// `(dims)[symbols]`, as many of each as the map has.
pub fn parse_operands_of(p: &mut Parser, map: &AffineMap) -> Fallible<Values> {
    let (operands, dims) = parse_operands(p)?;
    let describe = |dims, symbols| format!("{} and {}", counted(dims, "dimension"), counted(symbols, "symbol"));
    require!(
        dims == map.dims as usize && operands.len() == map.input_count(),
        "map-operands",
        "expected {}, found {}",
        describe(map.dims as usize, map.symbols as usize),
        describe(dims, operands.len() - dims)
    );
    Ok(operands)
}

pub fn print_operands(p: &mut Printer, operands: &[Value], dims: u32) {
    let (dims, symbols) = operands.split_at(operands.len().min(dims as usize));
    p.text("(").values(dims).text(")");
    if !symbols.is_empty() {
        p.text("[").values(symbols).text("]");
    }
}

/// `#map(dims)[symbols]`
pub fn print_application(p: &mut Printer, application: &Application) {
    print_operands(p.attr(application.attr()), &application.operands, application.map.dims);
}
