//! `affine.parallel`. Each bound map holds the results for all indices, and a list of counts divides them.

use crease_engine::ir::affine::AffineMap;

use super::application::{Application, Inputs, map_attr, verify_input_count, verify_spelling};
use super::scope::verify_roles;
use super::{YIELD, defects, evaluate, preconditions, syntax};
use crate::arith::ATOMIC_RMW_KIND;
use crate::prelude::*;
use crate::scf::{STRUCTURED, parse_body};

static REDUCTIONS_ATTR: AttrRule =
    AttrRule::new("an array of reduction kinds", |attr| is_array_of(attr, |kind| ATOMIC_RMW_KIND.accepts(kind)));
static GROUPS_ATTR: AttrRule =
    AttrRule::new("a dense literal of i32", |attr| attr.as_dense().is_some_and(|dense| dense.ty().element().is_i(32)));
static STEPS_ATTR: AttrRule = AttrRule::new("an array of i64", |attr| {
    is_array_of(attr, |step| step.as_int().is_some() && step.ty() == Some(Type::i64()))
});

ops! {
    PARALLEL = STRUCTURED.named("affine.parallel", "Runs its body for all points of an affine box in any order, and reduces what it yields.")
        .traits(Traits::ANY_ORDER)
        .operands(&[variadic("mapOperands", &INDEX)])
        .attrs(&[
            attr("reductions", &REDUCTIONS_ATTR),
            attr(LOWER.map, &MAP_ATTR),
            attr(LOWER.groups, &GROUPS_ATTR),
            attr(UPPER.map, &MAP_ATTR),
            attr(UPPER.groups, &GROUPS_ATTR),
            attr("steps", &STEPS_ATTR),
        ])
        .regions(&[RegionDef::one_block("region")])
        .traits(Traits::ALLOCATION_SCOPE.union(Traits::VERIFIES_DISTANT_OPS))
        .implicit_terminator(&YIELD)
        .custom(parse, print)
        .verify(verify)
        .extra_checks(&[ExtraCheck::Gap(&defects::BOUND_OPERANDS, |ir, op| {
            let inputs = [LOWER, UPPER].map(|side| map_attr(ir, op, side.map).input_count());
            verify_input_count(inputs[0] + inputs[1], ir.operand_count(op))
        })])
        .fold("Pulls constants and affine.apply operands into the bounds, and simplifies them.", fold)
        .semantics(
            &Semantics::new(evaluate::parallel_loop)
                .precondition(preconditions::can_count)
                .deduction(preconditions::claim_counter),
        );
}

#[derive(Clone, Copy)]
struct Side {
    map: &'static str,
    groups: &'static str,
    /// How it chooses within a group.
    keyword: &'static str,
}

const LOWER: Side = Side { map: "lowerBoundsMap", groups: "lowerBoundsGroups", keyword: "max" };
const UPPER: Side = Side { map: "upperBoundsMap", groups: "upperBoundsGroups", keyword: "min" };

impl Side {
    fn group_sizes(self, ir: &Ir, op: Op) -> Vec<usize> {
        let sizes = ir.attr(op, self.groups).and_then(|groups| groups.as_dense()?.to_i64s());
        sizes.into_iter().flatten().map(|size| size as u32 as usize).collect()
    }

    fn operands(self, ir: &Ir, op: Op) -> Values {
        let operands = ir.operands(op);
        let (lower, upper) = operands.split_at(map_attr(ir, op, LOWER.map).input_count().min(operands.len()));
        if self.map == LOWER.map { lower } else { upper }.into()
    }

    fn parse(self, p: &mut OpParser, draft: &mut Draft) -> Fallible {
        let group = |p: &mut OpParser| {
            let brackets = p.eat(self.keyword).then_some("()");
            syntax::parse_inline(p, brackets)
        };
        let mut inputs = Inputs::default();
        let mut results = Vec::new();
        let mut sizes = Vec::new();
        for group in p.delimited("()", group)? {
            let exprs: Vec<_> = group.bindings().map(|(var, value)| inputs.shared(var, value)).collect();
            let (dims, symbols) = exprs.split_at(group.map.dims as usize);
            results.extend(group.map.replace_dims_and_symbols(dims, symbols, 0, 0).results);
            sizes.push(group.map.results.len() as i64);
        }
        let bounds = inputs.apply(results);
        draft.set_attr(self.map, bounds.attr());
        draft.set_attr(self.groups, Attr::dense_ints(Type::tensor(&[sizes.len() as i64], Type::i32()), &sizes));
        draft.operands.extend(bounds.operands);
        Ok(())
    }

    fn print(self, p: &mut OpPrinter, op: Op) {
        let map = map_attr(p.ir, op, self.map);
        let operands = self.operands(p.ir, op);
        let mut start = 0usize;
        let sizes = self.group_sizes(p.ir, op);
        p.text("(").separated(sizes, |p, size| {
            let (keyword, open, close) = if size == 1 { ("", "", "") } else { (self.keyword, "(", ")") };
            syntax::print_inline(p.text(keyword).text(open), &map.slice(start, size), &operands);
            start = start.saturating_add(size);
            p.text(close)
        });
        p.text(")");
    }

    fn verify(self, ir: &Ir, op: Op, indices: usize) -> Fallible {
        let sizes = self.group_sizes(ir, op);
        let map = map_attr(ir, op, self.map);
        let name = self.groups;
        let has = counted(indices, "step");
        let given = counted(sizes.len(), "bound");
        require!(sizes.len() == indices, "parallel-rank", "the loop has {has}, but '{name}' has {given}");
        require!(!sizes.contains(&0), "map-results", "a '{}' has nothing to choose from", self.keyword);
        let total = sizes.iter().map(|&size| size as u64).sum::<u64>();
        let results = map.results.len();
        require!(total == results as u64, "map-results", "'{name}' adds up to {total}, but the map has {results}");
        verify_spelling(&map)?;
        verify_roles(ir, op, &self.operands(ir, op), map.dims)
    }
}

pub(super) fn items(ir: &Ir, op: Op, name: &str) -> Vec<i64> {
    ir.attr(op, name).and_then(Attr::as_array).into_iter().flatten().filter_map(|item| item.as_i64()).collect()
}

fn kind_name(kind: i64) -> &'static str {
    ATOMIC_RMW_KIND.name_of(kind as u64).unwrap_or_default()
}

fn parse(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    let indices = p.delimited("()", OpParser::untyped_argument)?;
    p.expect("=")?;
    LOWER.parse(p, draft)?;
    p.expect("to")?;
    UPPER.parse(p, draft)?;
    let steps = match p.eat("step") {
        true => AffineMap::constant_results(&syntax::parse_inline(p, Some("()"))?.map),
        false => Some(vec![1; indices.len()]),
    };
    let steps = steps.ok_or_else(|| problem!("parallel-step", "each step must be a constant"))?;
    draft.set_attr("steps", Attr::array(steps.into_iter().map(Attr::i64)));
    let mut kinds = Vec::new();
    if p.eat("reduce") {
        p.expect("(")?;
        kinds = p.separated(|p| match p.kind() {
            TokenKind::Str => p.case(&ATOMIC_RMW_KIND),
            _ => Err(p.unexpected("a reduction in quotes, such as \"addf\"")),
        })?;
        p.expect(")")?;
    }
    draft.set_attr("reductions", Attr::array(kinds.into_iter().map(|kind| ATOMIC_RMW_KIND.attr(kind))));
    draft.results = p.arrow_types()?.into();
    parse_body(p, draft, &indices)?;
    p.attr_dict(draft)
}

fn print(p: &mut OpPrinter, op: Op) {
    let ir = p.ir;
    let steps = items(p.ir, op, "steps");
    let results = p.ir.result_types(op);
    LOWER.print(p.text(" (").values(&ir.args(ir.body(op))).text(") = "), op);
    UPPER.print(p.text(" to "), op);
    if steps.iter().any(|&step| step != 1) {
        p.text(" step ").text(&listed(&steps));
    }
    if !results.is_empty() {
        let kinds = items(ir, op, "reductions");
        p.text(" reduce (").separated(kinds, |p, kind| p.text("\"").text(kind_name(kind)).text("\""));
        p.text(") -> (").types(&results).text(")");
    }
    p.text(" ").region(ir.region(op, 0), RegionStyle::BODY.terminator(!results.is_empty()));
    p.attrs_where(op, " ", &|name, _| !PARALLEL.is_inherent(name));
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    let indices = items(ir, op, "steps").len();
    let taken = ir.arg_count(ir.body(op));
    let has = counted(indices, "step");
    let takes = counted(taken, "argument");
    require!(indices == taken, "parallel-rank", "the loop has {has}, but its body takes {takes}");
    let kinds = items(ir, op, "reductions");
    let results = ir.result_types(op);
    let has = counted(kinds.len(), "reduction");
    let gives = counted(results.len(), "result");
    require!(kinds.len() == results.len(), "reduction-count", "the loop has {has}, but {gives}");
    for (kind, ty) in kinds.into_iter().map(kind_name).zip(results) {
        require!(can_reduce(kind, ty), "reduction-type", "'affine.parallel' cannot reduce {ty} by \"{kind}\"");
    }
    LOWER.verify(ir, op, indices)?;
    UPPER.verify(ir, op, indices)
}

fn can_reduce(kind: &str, ty: Type) -> bool {
    match kind {
        "assign" => true,
        "addf" | "mulf" | "maximumf" | "minimumf" => ty.is_float(),
        "addi" | "muli" | "andi" | "ori" => ty.is_int(),
        "maxs" | "mins" => ty.is_int() && !ty.is_signless_int() && !ty.is_unsigned_int(),
        "maxu" | "minu" => ty.is_unsigned_int(),
        _ => false,
    }
}

fn fold(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let mut operands = Values::new();
    let mut maps = Vec::new();
    let mut has_changed = false;
    for side in [LOWER, UPPER] {
        let old = Application::new(&map_attr(rw, op, side.map), &side.operands(rw, op)).ok()?;
        let mut new = old.clone();
        new.compose(rw).ok()?;
        has_changed |= new != old;
        maps.push((side.map, new.attr()));
        operands.extend(new.operands);
    }
    has_changed.then(|| {
        rw.may_break(&defects::UNREADABLE_MAP);
        rw.set_operands(op, &operands);
        maps.into_iter().for_each(|(name, map)| rw.set_attr(op, name, map));
        Folded::InPlace
    })
}

/// For each dimension: its lower bounds, its upper bounds and its step.
pub(super) fn axes(ir: &Ir, op: Op) -> Vec<(Application, Application, i64)> {
    let [lower, upper] = [LOWER, UPPER].map(|side| {
        let map = map_attr(ir, op, side.map);
        let operands = side.operands(ir, op);
        let mut results = map.results.iter().cloned();
        let group = |size| Application::new(&map.with_results(results.by_ref().take(size).collect()), &operands);
        side.group_sizes(ir, op).into_iter().map(group).map(Result::unwrap_or_default).collect::<Vec<_>>()
    });
    lower
        .into_iter()
        .zip(upper)
        .zip(items(ir, op, "steps"))
        .map(|((lower, upper), step)| (lower, upper, step))
        .collect()
}
