//! Lists of indices of which some are static: an `array<i64>` in which [`DYNAMIC`] stands for the next operand.

use crate::arith;
use crate::prelude::*;

/// `custom<DynamicIndexList>($operands, $static_attribute)`, spelt `[%a, 4]`.
pub static DYNAMIC_INDEX_LIST: Directive = Directive {
    name: "DynamicIndexList",
    parse: |p, out| {
        let (operands, statics) = parse_list(p, "[]")?;
        out.set_operands(0, &operands);
        out.set_attr(1, Attr::i64s(&statics));
        Ok(())
    },
    print: |p, args| {
        print_list(p, "[]", &merge(args.attr(1).and_then(Attr::as_ints).unwrap_or_default(), &args.values(0)));
    },
};

pub static POISON_MADE_STATIC: Defect = Defect::new(
    "poison-made-static",
    "the patterns that make offsets, sizes, strides and padding static",
    "A poison operand is taken for a constant number. mlir-opt reads whatever is in memory there, so its result can \
     differ from run to run. The guard keeps the operand.",
    "func.func @f(%a: tensor<?xf32>) -> tensor<2xf32> {
  %p = ub.poison : index
  %r = tensor.extract_slice %a[0] [2] [%p] : tensor<?xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}",
);

pub fn parse_list(p: &mut OpParser, brackets: &str) -> Fallible<(Vec<Operand>, Vec<i64>)> {
    let mut operands = Vec::new();
    let statics = p.delimited(brackets, |p| {
        if p.at_operand() {
            operands.push(p.operand()?);
            return Ok(DYNAMIC);
        }
        // MLIR reads the mark of a scalable size in any list, and forgets it.
        let is_marked = p.eat("[");
        let number = p.integer()?;
        if is_marked { p.expect("]").map(|()| number) } else { Ok(number) }
    })?;
    Ok((operands, statics))
}

pub fn print_list(p: &mut OpPrinter, brackets: &str, list: &[Mixed]) {
    let (open, close) = brackets.split_at(1);
    p.text(open).separated(list, |p, &item| match item {
        Mixed::Value(value) => p.value(value),
        Mixed::Attr(_) => p.integer(static_or_dynamic(item)),
    });
    p.text(close);
}

/// Puts the next value in the place of each [`DYNAMIC`].
pub fn merge(statics: &[i64], values: &[Value]) -> Vec<Mixed> {
    let mut values = values.iter().copied();
    let item = |&number: &i64| match number {
        DYNAMIC => values.next().unwrap_or(Value::MISSING).into(),
        _ => Mixed::index(number),
    };
    statics.iter().map(item).collect()
}

/// The list that an op keeps in an operand slot and an attribute.
pub fn list(ir: &Ir, op: Op, slot: &str, attr: &str) -> Vec<Mixed> {
    merge(ir.ints(op, attr), &ir.group(op, slot))
}

/// [`DYNAMIC`] for any value, even a constant one.
pub fn static_or_dynamic(item: Mixed) -> i64 {
    item.attr().and_then(Attr::as_i64).unwrap_or(DYNAMIC)
}

pub fn statics(list: &[Mixed]) -> Vec<i64> {
    list.iter().copied().map(static_or_dynamic).collect()
}

pub fn dynamics(list: &[Mixed]) -> Values {
    list.iter().filter_map(|item| item.value()).collect()
}

/// Like [`statics`], but looks through constant values.
pub fn constants(ir: &Ir, list: &[Mixed]) -> Vec<i64> {
    list.iter().map(|&item| ir.constant_int(item).unwrap_or(DYNAMIC)).collect()
}

pub trait DraftWithMixed {
    /// Fills the next operand slot with the list's values, and an attribute with the rest.
    fn mixed(self, attr: &'static str, list: &[Mixed]) -> Draft;
}

impl DraftWithMixed for Draft {
    fn mixed(self, attr: &'static str, list: &[Mixed]) -> Draft {
        self.group(&dynamics(list)).attr(attr, Attr::i64s(&statics(list)))
    }
}

/// The attribute of a constant value, or else the value.
pub fn of_value(ir: &Ir, value: Value) -> Mixed {
    ir.constant(value).map_or(value.into(), Mixed::Attr)
}

/// Inserts an index constant for a static item.
pub fn to_value(rw: &mut Rewriter, item: Mixed) -> Value {
    item.value().unwrap_or_else(|| rw.value(arith::index_constant(static_or_dynamic(item))))
}

/// Whether both are one value, or constants of one number.
pub fn are_equal(ir: &Ir, a: Mixed, b: Mixed) -> bool {
    a == b || ir.constant_int(a).is_some_and(|number| ir.constant_int(b) == Some(number))
}

pub fn lists_are_equal(ir: &Ir, a: &[Mixed], b: &[Mixed]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| are_equal(ir, a, b))
}

pub fn are_all(ir: &Ir, list: &[Mixed], number: i64) -> bool {
    list.iter().all(|&item| ir.constant_int(item) == Some(number))
}

/// Makes static each constant value that passes a test, and tells whether there was one.
pub fn make_static(ir: &Ir, list: &mut [Mixed], accepts: fn(i64) -> bool) -> bool {
    let mut has_changed = false;
    for item in list {
        if let Some(number) = item.value().and_then(|value| ir.constant_int(value)).filter(|&number| accepts(number)) {
            (*item, has_changed) = (Mixed::index(number), true);
        }
    }
    has_changed
}

/// For where MLIR takes any constant in a list for a number.
pub fn note_poison_read(rw: &mut Rewriter, list: &[Mixed]) {
    if dynamics(list).into_iter().any(|value| rw.constant(value).is_some_and(|constant| constant.as_int().is_none())) {
        rw.undefined(&POISON_MADE_STATIC, "it reads poison as a number, from memory that holds none");
    }
}

/// [`make_static`] as MLIR's `foldDynamicIndexList` does it.
pub fn fold_constants(rw: &mut Rewriter, list: &mut [Mixed], accepts: fn(i64) -> bool) -> bool {
    note_poison_read(rw, list);
    make_static(rw, list, accepts)
}

/// Checks that a list has `length` items, and an operand for each dynamic one. `noun` names one item.
pub fn verify_list(ir: &Ir, op: Op, slot: &str, attr: &str, noun: &str, length: usize) -> Fallible {
    let statics = ir.ints(op, attr);
    require!(statics.len() == length, "list-length", "expected {}, found {}", counted(length, noun), statics.len());
    let dynamic = statics.iter().filter(|&&item| item == DYNAMIC).count();
    let given = ir.group_range(op, slot).len();
    require!(
        dynamic == given,
        "dynamic-count",
        "'{attr}' calls for {}, but the op has {given}",
        counted(dynamic, &format!("dynamic {noun}"))
    );
    Ok(())
}
