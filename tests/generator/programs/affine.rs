//! Affine maps, and the ops that apply them.

use super::builder::{Builder, Value};
use super::types::{Dim, Kind, Ty, list};
use super::{control, memrefs};

fn index() -> Ty {
    Ty::scalar("index")
}

pub fn program(b: &mut Builder) {
    b.budget = b.budget.min(4);
    let result = computed(b, true);
    b.keep(result);
}

/// Outside all loops, an index may also be a symbol.
fn computed(b: &mut Builder, is_outermost: bool) -> Value {
    b.budget = b.budget.saturating_sub(1);
    let template = match b.random.favourite(&[0, 0, 0, 1, 2, 3, 4, 5, 6, 7]) {
        1 => format!("affine.`min|max` {}", application(b, 3, is_outermost)),
        2 => return regrouped(b, is_outermost),
        3 => linearize(b, &[], &[], is_outermost),
        4 if is_outermost => for_loop(b),
        5 if is_outermost => conditional(b),
        6 if is_outermost => load(b),
        7 if is_outermost => parallel(b),
        _ => format!("affine.apply {}", application(b, 1, is_outermost)),
    };
    b.op(&template, &index())
}

fn operand(b: &mut Builder, is_outermost: bool) -> Value {
    let known: Vec<_> = b.scope.iter().filter(|value| value.ty == index()).cloned().collect();
    match b.random.below(7) {
        0..3 if b.budget > 0 => computed(b, is_outermost),
        0..4 if !known.is_empty() => b.random.pick(&known),
        4 => b.constant(&index()),
        5 if is_outermost => b.index(2),
        _ => b.argument(&index()),
    }
}

fn expression(b: &mut Builder, depth: usize, dims: &[String], symbols: &[String]) -> String {
    let factor = |b: &mut Builder| match b.random.below(5) {
        0 if !symbols.is_empty() => b.random.pick(symbols),
        _ => {
            let usual = b.random.favourite(&[1, 2, 2, 3, 4, 4, 6, 8]);
            b.random.nearly(usual).max(-i64::MAX).to_string()
        }
    };
    let names = [dims, symbols].concat();
    if depth == 0 || b.random.one_in(5) {
        return if names.is_empty() || b.random.one_in(6) { factor(b) } else { b.random.pick(&names) };
    }
    let (left, sign) = (
        expression(b, depth - 1, dims, symbols),
        b.random.pick(&["+", "+", "-", "*", "*", "mod", "floordiv", "ceildiv"]),
    );
    let right = if matches!(sign, "+" | "-") { expression(b, depth - 1, dims, symbols) } else { factor(b) };
    format!("({left} {sign} {right})")
}

/// `(d0)[s0]`, up to `most` expressions in those names, and operands for them.
fn expressions(b: &mut Builder, most: usize, is_outermost: bool) -> (String, Vec<String>, String) {
    let [dims, symbols] =
        ["d", "s"].map(|kind| (0..b.random.below(3)).map(|at| format!("{kind}{at}")).collect::<Vec<_>>());
    let results = (0..1 + b.random.below(most)).map(|_| expression(b, 3, &dims, &symbols)).collect();
    let dim_operands = list(dims.iter().map(|_| operand(b, is_outermost)));
    let symbol_operands =
        list(symbols.iter().map(|_| if is_outermost { operand(b, true) } else { b.argument(&index()) }));
    (format!("({})[{}]", list(dims), list(symbols)), results, format!("({dim_operands})[{symbol_operands}]"))
}

fn application(b: &mut Builder, most: usize, is_outermost: bool) -> String {
    let (names, results, operands) = expressions(b, most, is_outermost);
    format!("affine_map<{names} -> ({})>{operands}", list(results))
}

fn size(b: &mut Builder) -> String {
    let size = b.random.favourite(&[1, 2, 3, 4, 5]);
    let size = b.dim(size);
    b.mixed(&[size])
}

/// Joins the coordinates with a few more.
fn linearize(b: &mut Builder, coordinates: &[Value], sizes: &[String], is_outermost: bool) -> String {
    let (mut coordinates, mut sizes) = (coordinates.to_vec(), sizes.to_vec());
    for _ in 0..b.random.below(2) + 2 * usize::from(coordinates.is_empty()) {
        let at = b.random.pick(&[0, coordinates.len()]);
        coordinates.insert(at, operand(b, is_outermost));
        sizes.insert(at, size(b));
    }
    format!(
        "affine.linearize_index `|disjoint` [{}] by ({}) : index",
        list(coordinates),
        list(&sizes[b.random.below(2)..])
    )
}

/// Splits an index, and may join some of the parts again.
fn regrouped(b: &mut Builder, is_outermost: bool) -> Value {
    let (whole, count) = (operand(b, is_outermost), 2 + b.random.below(2));
    let (sizes, types): (Vec<_>, _) = ((0..count).map(|_| size(b)).collect(), vec![index(); count]);
    let basis = list(&sizes[b.random.below(2)..]);
    let parts = b.results(&format!("affine.delinearize_index {whole} into ({basis}) : {}", list(&types)), &types);
    if b.random.one_in(2) {
        return b.random.pick(&parts);
    }
    let first = b.random.below(count - 1);
    let run = first..first + 2 + b.random.below(count - first - 1);
    let template = linearize(b, &parts[run.clone()], &sizes[run], is_outermost);
    b.op(&template, &index())
}

fn body(b: &mut Builder, arguments: &[Value]) -> String {
    b.block(arguments, |b| {
        let result = operand(b, false);
        b.line(&format!("affine.yield {}", result.typed()));
    })
}

fn for_loop(b: &mut Builder) -> String {
    let [from, to] = [("max", 1), ("min", 5)].map(|(keyword, most)| match b.random.below(3) {
        0 => format!("{keyword} {}", application(b, 2, true)),
        _ => {
            let usual = b.random.between(0, most);
            b.random.nearly(usual).to_string()
        }
    });
    let ((carried, initial), variable) = (control::carried(b, &[index()]), b.name(&index()));
    let body = body(b, &[carried[0].clone(), variable.clone()]);
    format!("affine.for {variable} = {from} to {to} step `1|1|2|3` iter_args({initial}) -> (index) {{\n{body}}}")
}

fn parallel(b: &mut Builder) -> String {
    let (variable, bound) = (b.name(&index()), operand(b, true));
    let body = body(b, std::slice::from_ref(&variable));
    format!(
        "affine.parallel ({variable}) = (`0|1|-2`) to (`1|3|symbol({bound})|min(4, {bound})`) reduce (\"addi\") -> index {{\n{body}}}"
    )
}

fn conditional(b: &mut Builder) -> String {
    let (names, results, operands) = expressions(b, 2, true);
    let conditions = list(results.iter().map(|result| format!("{result} `>=|>=|==` 0")));
    format!(
        "affine.if affine_set<{names} : ({conditions})>{operands} -> index {{\n{}}} else {{\n{}}}",
        body(b, &[]),
        body(b, &[])
    )
}

fn load(b: &mut Builder) -> String {
    let ty = Ty { kind: Kind::Memref, ..index() }.with_dims(vec![Dim::fixed(8)]);
    let buffer = memrefs::buffer(b, &ty);
    let (view, names) = (memrefs::cast(b, &buffer), [operand(b, true).name]);
    if b.random.one_in(2) {
        let subscript = expression(b, 1, &names, &[]);
        b.statement(&format!("affine.store $E, {view}[{subscript}] : @T"), &view.ty);
    }
    format!("affine.load {view}[{}] : {}", expression(b, 2, &names, &[]), view.ty)
}
