//! The two ways to spell a map's operands: `#map(%i)[%n]` and `[%i + symbol(%n)]`.

use crease_engine::ir::affine::{AffineExpr, AffineMap, AffineVar};
use indexmap::IndexMap;

use super::application::{Application, Inputs};
use crate::prelude::*;

/// An attribute that a rule accepts.
pub fn parse_attr(p: &mut OpParser, rule: &AttrRule) -> Fallible<Attr> {
    let start = p.span();
    let attr = p.attr_of_type(Type::index())?;
    let wrong = || problem!("attribute-kind", "expected {}, found {attr}", rule.description).at(start);
    if rule.accepts(attr) { Ok(attr) } else { Err(wrong()) }
}

/// `(dims)[symbols]`, with the number of dims.
pub fn parse_operands(p: &mut OpParser) -> Fallible<(Values, usize)> {
    let mut operands = p.delimited("()", OpParser::operand)?;
    let dims = operands.len();
    if p.at("[") {
        operands.extend(p.delimited("[]", OpParser::operand)?);
    }
    Ok((p.resolve_all(&operands, Type::index())?, dims))
}

/// `(dims)[symbols]`, as many of each as the map has.
pub fn parse_operands_of(p: &mut OpParser, map: &AffineMap) -> Fallible<Values> {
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

pub fn print_operands(p: &mut OpPrinter, operands: &[Value], dims: u32) {
    let (dims, symbols) = operands.split_at(operands.len().min(dims as usize));
    p.text("(").values(dims).text(")");
    if !symbols.is_empty() {
        p.text("[").values(symbols).text("]");
    }
}

/// `#map(dims)[symbols]`
pub fn print_application(p: &mut OpPrinter, application: &Application) {
    print_operands(p.attr(application.attr()), &application.operands, application.map.dims);
}

/// Expressions over values: a list between brackets, or else just one.
pub fn parse_inline(p: &mut OpParser, brackets: Option<&str>) -> Fallible<Application> {
    let mut names = Names::default();
    let mut expr = |p: &mut OpParser<'_>| p.affine_expr(&mut |r| names.read(r));
    let results = match brackets {
        Some(brackets) => p.delimited(brackets, expr)?,
        None => vec![expr(p)?],
    };
    let mut inputs = Inputs::default();
    for (operand, var) in names.known.into_values() {
        inputs.like(var, p.resolve(operand, Type::index())?);
    }
    Ok(inputs.apply(results))
}

/// The values met so far. One that is named again stays the dim or symbol that it first was.
#[derive(Default)]
struct Names {
    known: IndexMap<(String, u32), (Operand, AffineVar), rustc_hash::FxBuildHasher>,
    dims: u32,
    symbols: u32,
}

impl Names {
    fn read(&mut self, p: &mut AttrParser) -> Fallible<Option<AffineExpr>> {
        let is_symbol = p.eat("symbol");
        if is_symbol {
            p.expect("(")?;
        } else if p.kind() != TokenKind::Percent {
            return Ok(None);
        }
        let operand = p.operand()?;
        if is_symbol {
            p.expect(")")?;
        }
        let (count, var): (_, fn(u32) -> AffineVar) =
            if is_symbol { (&mut self.symbols, AffineVar::Symbol) } else { (&mut self.dims, AffineVar::Dim) };
        let entry = self.known.entry((p.slice(operand.name).to_string(), operand.number)).or_insert_with(|| {
            *count += 1;
            (operand, var(*count - 1))
        });
        Ok(Some(entry.1.into()))
    }
}

/// The results with commas between them, and with the operands in the place of the inputs.
pub fn print_inline(p: &mut OpPrinter, map: &AffineMap, operands: &[Value]) {
    let names: Vec<_> = operands.iter().map(|&value| p.value_text(value)).collect();
    p.separated(&map.results, |p, result| {
        let mut text = String::new();
        let _ = result.write_with(&mut text, &mut |out, var| {
            let name = names.get(var.operand_index(map.dims)).map_or("<<UNKNOWN SSA VALUE>>", String::as_str);
            if matches!(var, AffineVar::Dim(_)) { out.write_str(name) } else { write!(out, "symbol({name})") }
        });
        p.text(&text)
    });
}

/// `%memref[subscripts]`, which fills two operand slots and a map attribute once the memref's type is known.
pub struct Subscripted {
    memref: Operand,
    pub subscripts: Application,
}

impl Subscripted {
    pub fn parse(p: &mut OpParser) -> Fallible<Subscripted> {
        Ok(Subscripted { memref: p.operand()?, subscripts: parse_inline(p, Some("[]"))? })
    }

    /// Reads the memref's type, and gives it.
    pub fn finish(self, p: &mut OpParser, draft: &mut Draft, attr: &'static str) -> Fallible<Type> {
        let ty = p.type_that("a ranked memref", Type::is_ranked_memref)?;
        draft.operands.push(p.resolve(self.memref, ty)?);
        draft.operands.extend_from_slice(&self.subscripts.operands);
        draft.set_any_attr(attr.into(), Some(self.subscripts.attr()));
        Ok(ty)
    }

    pub fn print(p: &mut OpPrinter, memref: Value, map: &AffineMap, operands: &[Value]) {
        print_inline(p.value(memref).text("["), map, operands);
        p.text("]");
    }
}
