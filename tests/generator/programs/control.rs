//! scf and cf.

use super::builder::{Builder, Value, type_list, typed};
use super::scalars;
use super::types::{Dim, Ty, list};

pub fn program(b: &mut Builder) {
    b.control_odds = 3;
    let ty = scalars::any_type(b);
    let result = value(b, &ty);
    b.keep(result);
}

/// One result of an op with regions, which may have others that go unused.
pub fn value(b: &mut Builder, ty: &Ty) -> Value {
    let mut types = vec![ty.clone(); 1 + b.random.below(2)];
    types.extend(b.random.one_in(3).then(|| Ty::scalar("i1")));
    let writers: &[fn(&mut Builder, &[Ty]) -> String] =
        &[conditional, conditional, for_loop, for_loop, while_loop, switch, execute_region, parallel];
    let op = b.random.favourite(writers)(b, &types);
    let mut results = b.results(&op, &types);
    results.retain(|result| result.ty == *ty);
    b.random.pick(&results)
}

fn conditional(b: &mut Builder, types: &[Ty]) -> String {
    let condition = b.value(&Ty::scalar("i1"));
    let [then, otherwise] = [(); 2].map(|()| b.yielding(std::slice::from_ref(&condition), "scf.yield", types));
    format!("scf.if {condition} -> ({}) {{\n{then}}} else {{\n{otherwise}}}", list(types))
}

/// The block arguments that carry values around a loop, and `%argument = %initial, …`.
pub fn carried(b: &mut Builder, types: &[Ty]) -> (Vec<Value>, String) {
    let arguments: Vec<_> = types.iter().map(|ty| b.name(ty)).collect();
    let initial = list(arguments.iter().map(|argument| format!("{argument} = {}", b.value(&argument.ty))));
    (arguments, initial)
}

fn for_loop(b: &mut Builder, types: &[Ty]) -> String {
    let counter = Ty::scalar(b.random.pick(&["index", "index", "i8", "i32", "i2"]));
    let [from, to, step] = [(0, 2), (0, 4), (1, 3)].map(|(least, most)| {
        let usual = b.random.between(least, most);
        if counter.element == "index" { b.index(usual) } else { b.value(&counter) }
    });
    let ((mut arguments, initial), variable) = (carried(b, types), b.name(&counter));
    arguments.push(variable.clone());
    let (body, sign) = (b.yielding(&arguments, "scf.yield", types), b.random.pick(&["", "", "unsigned "]));
    let types = list(types);
    format!(
        "scf.for {sign}{variable} = {from} to {to} step {step} iter_args({initial}) -> ({types}) : {counter} {{\n{body}}}"
    )
}

fn while_loop(b: &mut Builder, types: &[Ty]) -> String {
    let (arguments, initial) = carried(b, types);
    let before = b.block(&arguments, |b| {
        let condition = b.value(&Ty::scalar("i1"));
        let passed: Vec<_> = types.iter().map(|ty| b.value(ty)).collect();
        b.line(&format!("scf.condition({condition}) {}", typed(&passed)));
    });
    let arguments: Vec<_> = types.iter().map(|ty| b.name(ty)).collect();
    let (after, types) = (b.yielding(&arguments, "scf.yield", types), list(types));
    let arguments = list(arguments.iter().map(Value::typed));
    format!("scf.while ({initial}) : ({types}) -> ({types}) {{\n{before}}} do {{\n^bb0({arguments}):\n{after}}}")
}

fn switch(b: &mut Builder, types: &[Ty]) -> String {
    let (flag, other) = (b.index(7), b.random.awkward());
    let labels = ["case 7".into(), format!("case {other}"), "default".into()];
    let cases = labels.map(|label| format!("{label} {{\n{}}}", b.yielding(&[], "scf.yield", types)));
    format!("scf.index_switch {flag} -> {}\n{}", list(types), cases.join("\n"))
}

fn execute_region(b: &mut Builder, types: &[Ty]) -> String {
    format!("scf.execute_region -> ({}) {{\n{}}}", list(types), b.yielding(&[], "scf.yield", types))
}

fn parallel(b: &mut Builder, types: &[Ty]) -> String {
    let variables: Vec<_> = (0..1 + b.random.below(2)).map(|_| b.name(&Ty::scalar("index"))).collect();
    let [from, to, step] = [(0, 1), (0, 3), (1, 2)].map(|(least, most)| {
        let bounds: Vec<_> = variables.iter().map(|_| Dim::hidden(b.random.between(least, most))).collect();
        b.mixed(&bounds)
    });
    let initial = list(types.iter().map(|ty| b.value(ty)));
    let body = b.block(&variables, |b| {
        let values: Vec<_> = types.iter().map(|ty| b.value(ty)).collect();
        let reducer = |ty: &Ty| {
            let sides = [b.name(ty), b.name(ty)];
            format!(
                "{{\n^bb0({}):\n{}}}",
                list(sides.iter().map(Value::typed)),
                b.yielding(&sides, "scf.reduce.return", std::slice::from_ref(ty))
            )
        };
        let reducers = list(types.iter().map(reducer));
        b.line(&format!("scf.reduce({}) {reducers}", typed(&values)));
    });
    format!(
        "scf.parallel ({}) = ({from}) to ({to}) step ({step}) init ({initial}) -> ({}) {{\n{body}}}",
        list(variables),
        list(types)
    )
}

/// Blocks that branch among each other, mostly forward. The last one returns.
pub fn branches(b: &mut Builder) {
    let (ty, count) = (scalars::any_type(b), 2 + b.random.below(4));
    let arguments_of =
        |block| (0..if block + 1 == count { 1 } else { b.random.below(3) }).map(|_| b.name(&ty)).collect();
    let blocks: Vec<Vec<_>> = (0..count).map(arguments_of).collect();
    b.value(&ty);
    branch(b, &blocks, 0);
    for (number, arguments) in blocks.iter().enumerate() {
        b.line(&format!("^bb{number}({}):", list(arguments.iter().map(Value::typed))));
        if number + 1 < count {
            let body = b.block(arguments, |b| branch(b, &blocks, number + 1));
            b.line(&body);
        } else {
            b.keep(arguments[0].clone());
        }
    }
}

fn branch(b: &mut Builder, blocks: &[Vec<Value>], next: usize) {
    let target = |b: &mut Builder| {
        let least = if b.random.one_in(8) { 0 } else { next };
        let number = least + b.random.below(blocks.len() - least);
        let values: Vec<_> = blocks[number].iter().map(|argument| b.value(&argument.ty)).collect();
        if values.is_empty() {
            format!("^bb{number}")
        } else {
            format!("^bb{number}({} : {})", list(&values), type_list(&values))
        }
    };
    if b.random.one_in(10) {
        b.statement("cf.assert $b, \"holds\"", &Ty::scalar("i1"));
    }
    let template = match b.random.below(5) {
        0 | 1 => format!("cf.br {}", target(b)),
        2 | 3 => format!("cf.cond_br $b, {}, {}", target(b), target(b)),
        _ => format!("cf.switch $T : @T, [default: {}, `0|1`: {}, `1|2|-1`: {}]", target(b), target(b), target(b)),
    };
    b.statement(&template, &Ty::scalar("i8"));
}
