//! Declared beside inferred result types, and where in the text an inferred type would have to be written.

use rustc_hash::FxHashMap;

use crate::data::views::TypeHint;
use crate::define::Traits;
use crate::infer::{self, Components, Infer};
use crate::input::source::Source;
use crate::ir::{Ir, Op, Type, Value};
use crate::problem::Span;
use crate::syntax::{AttrParser, TokenKind};
use crate::verify::has_declared_form;
use crate::{order, registry};

/// One for each result of which something can be inferred. Without `all`, only where that is news.
pub fn hints(ir: &Ir, source: &Source, all: bool, most: usize) -> Vec<TypeHint> {
    let ops = ir.pre_order(ir.root);
    let may_have_news = |op: &Op| ir.def(*op).infer.is_some() || ir.def(*op).interface::<Infer>().is_some();
    let candidates = ops.iter().copied().filter(|op| (all || may_have_news(op)) && has_declared_form(ir, *op));
    let inferred = candidates.filter_map(|op| Some(ir.results(op).into_iter().zip(infer::components(ir, op)?.ok()?)));
    let is_news = |(result, components): &(Value, Components)| {
        offer(ir, *result, components.clone()).to_type().is_ok_and(|ty| ty != ir.ty(*result))
    };
    let mut text = None;
    let hint = |found: (Value, Components)| {
        let (is_news, (result, components)) = (is_news(&found), found);
        let (op, declared) = (ir.defining_op(result).unwrap_or(Op::MISSING), ir.ty(result));
        let shown = if is_news { offer(ir, result, components) } else { components };
        let spellings =
            is_news.then(|| text.get_or_insert_with(|| Text::new(ir, source.code(), &ops)).spellings(result));
        TypeHint {
            place: source.place(ir.span(op)),
            op: ir.name(op).into(),
            declared: declared.to_string(),
            inferred: shown.to_string(),
            reasons: shown.reasons(ir, op),
            replaces: spellings.flatten().into_iter().flatten().map(|span| source.place(span)).collect(),
        }
    };
    inferred.flatten().filter(|found| all || is_news(found)).take(most).map(hint).collect()
}

/// The type to write for a result.
fn offer(ir: &Ir, result: Value, inferred: Components) -> Components {
    let verifies = |op| ir.def(op).verify.is_none_or(|verify| verify(ir, op).is_ok());
    let declared = ir.ty(result);
    if ir.defining_op(result).is_some_and(verifies) {
        inferred.refining(declared)
    } else {
        inferred.completed_by(declared)
    }
}

struct Text<'a> {
    ir: &'a Ir,
    code: &'a str,
    /// From each op's name to the next one's.
    extents: FxHashMap<Op, Span>,
    has_calls: bool,
}

impl<'a> Text<'a> {
    fn new(ir: &'a Ir, code: &'a str, ops: &[Op]) -> Text<'a> {
        let ends = ops.iter().skip(1).map(|&next| ir.span(next).start).chain([code.len() as u32]);
        let extents = ops.iter().zip(ends).map(|(&op, end)| (op, Span { start: ir.span(op).end, end }));
        let has_calls = ops.iter().any(|&op| ir.def(op).verify_symbols.is_some());
        Text { ir, code, extents: extents.filter(|extent| extent.1.start <= extent.1.end).collect(), has_calls }
    }

    /// Every place that spells a result's type. `None` if a user might not take another type, or a place is unclear.
    fn spellings(&self, result: Value) -> Option<Vec<Span>> {
        let (ir, ty) = (self.ir, self.ir.ty(result));
        let signature = |op: Op| [ir.operand_types(op), ir.result_types(op)].concat();
        let op = ir.defining_op(result)?;
        let mut spans = vec![self.spelling(op, ty, &signature(op), ir.operand_count(op) + ir.position(result))?];
        for slot in ir.uses(result) {
            let (user, index) = (ir.user(slot), ir.use_index(slot));
            if ir.def(user).interface::<Infer>().is_none() {
                let function =
                    ir.parent(user).filter(|&parent| ir.is(parent, registry::FUNCTION) && !self.has_calls)?;
                let body = Some(ir.body(function))
                    .filter(|&body| ir.has(user, Traits::RETURN_LIKE) && ir.next_block(body).is_none())?;
                let header = [ir.types(&ir.args(body)), ir.operand_types(user)].concat();
                spans.push(self.spelling(function, ty, &header, ir.arg_count(body) + index)?);
            }
            spans.push(self.spelling(user, ty, &signature(user), index)?);
        }
        order::sort_by(&mut spans, Ord::cmp);
        Some(spans)
    }

    /// Where an op spells entry `index` of its signature, provided that it spells each entry of that type, in order.
    fn spelling(&self, op: Op, ty: Type, signature: &[Type], index: usize) -> Option<Span> {
        let (mut reader, mut spans, mut depth) =
            (AttrParser::new(self.code, *self.extents.get(&op)?, true), Vec::new(), 0);
        while reader.kind() != TokenKind::End {
            let start = reader.span();
            depth += i32::from(reader.at("{")) - i32::from(reader.at("}"));
            if depth != 0 || !reader.at("tensor") {
                reader.advance();
            } else if reader.ty().ok()? == ty {
                spans.push(reader.span_from(start));
            }
        }
        let count = |types: &[Type]| types.iter().filter(|&&other| other == ty).count();
        spans.get(count(signature.get(..index)?)).copied().filter(|_| spans.len() == count(signature))
    }
}
