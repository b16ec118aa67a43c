//! Declared beside inferred result types, and where in the text an inferred type would have to be written.

use rustc_hash::FxHashMap;

use super::symbol::written_name;
use crate::data::views::TypeHint;
use crate::define::{Function, Traits};
use crate::infer::{self, Components, Infer};
use crate::ir::{Ir, Op, Type, Value};
use crate::order;
use crate::problem::Span;
use crate::syntax::{AttrParser, TokenKind};
use crate::timeline::StateView;
use crate::verify::has_declared_form;

/// How many inferred types the editor shows.
const MOST_NEWS: usize = 2000;

#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    /// The first results whose inferred types say more than the declared ones, or something else.
    News,
    /// Each result of which something can be inferred.
    All,
}

pub fn hints(&StateView { ir, source, .. }: &StateView, wanted: Wanted) -> Vec<TypeHint> {
    let ops = ir.pre_order(ir.root);
    let mut text = None;
    let mut hints = Vec::new();
    for &op in &ops {
        if ir.origin.implied.contains(&op) {
            continue;
        }
        let may_have_news = ir.def(op).infer.is_some() || ir.def(op).interface::<Infer>().is_some();
        if wanted == Wanted::News && !may_have_news || !has_declared_form(ir, op) {
            continue;
        }
        let Some(Ok(inferred)) = infer::components(ir, op) else { continue };
        for (result, mut components) in ir.results(op).into_iter().zip(inferred) {
            let declared = ir.ty(result);
            let offered = offer(ir, result, components.clone());
            let mut replaces = Vec::new();
            if offered.to_type().is_ok_and(|ty| ty != declared) {
                components = offered;
                let text = text.get_or_insert_with(|| Text::new(ir, source.code(), &ops));
                replaces = text.spellings(result).unwrap_or_default();
            } else if wanted == Wanted::News {
                continue;
            }
            hints.push(TypeHint {
                place: source.place(ir.span(op)),
                op: written_name(ir, source, op).into(),
                declared: declared.to_string(),
                inferred: components.to_string(),
                reasons: components.reasons(ir, op),
                replaces: replaces.into_iter().map(|span| source.place(span)).collect(),
            });
            if wanted == Wanted::News && hints.len() == MOST_NEWS {
                return hints;
            }
        }
    }
    hints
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
        Text { ir, code, extents: extents.filter(|(_, span)| span.start <= span.end).collect(), has_calls }
    }

    /// Every place that spells a result's type. `None` if a user might not take another type, or a place is unclear.
    fn spellings(&self, result: Value) -> Option<Vec<Span>> {
        let ir = self.ir;
        let ty = ir.ty(result);
        let signature = |op: Op| [ir.operand_types(op), ir.result_types(op)].concat();
        let op = ir.defining_op(result)?;
        let mut spans = vec![self.spelling(op, ty, &signature(op), ir.operand_count(op) + ir.position(result))?];
        for slot in ir.uses(result) {
            let user = ir.user(slot);
            let index = ir.use_index(slot);
            if ir.def(user).interface::<Infer>().is_none() {
                // The only return of a function may take another type, if the function's type changes with it.
                let function = Function::runnable(ir, ir.parent(user)?)?.op;
                let body = ir.body(function);
                if self.has_calls || !ir.has(user, Traits::RETURN_LIKE) || ir.next_block(body).is_some() {
                    return None;
                }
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
        let mut reader = AttrParser::new(self.code, *self.extents.get(&op)?, true);
        let mut spans = Vec::new();
        let mut depth = 0;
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
        if spans.len() != count(signature) {
            return None;
        }
        spans.get(count(signature.get(..index)?)).copied()
    }
}
