//! `--llvm-opaque-pointers`.

use crease_base::func::signature::{ARG_ATTRS, RES_ATTRS};
use crease_base::prelude::*;
use crease_engine::ir::Name;
use crease_engine::rewrite::{Action, Rule};

use super::holds_typed_pointer;
use crate::calls::{self, CALL, INVOKE, VARIADIC_TYPE};
use crate::casts::BITCAST;
use crate::function::{self, FUNC};
use crate::{parameters, types};

pub static OPAQUE_POINTERS: Pass = Pass {
    name: "llvm-opaque-pointers",
    title: "LLVMOpaquePointers",
    summary: "Upgrades the typed pointers of MLIR 13 to 16 to today's opaque ones.",
    traits: PassTraits::CREASE_ONLY,
    anchor: None,
    options: &[],
    run: |rw, root, _| {
        rw.verified_as_one(&mut |rw| {
            // What the pointees imply is read before any of them goes.
            let plan: Vec<_> = rw.pre_order(root).into_iter().map(|op| (op, spelled_out(rw, op))).collect();
            for (op, attrs) in plan {
                let _ = rw.step(Rule::Action(&DROP_POINTEES), op, &mut |rw| upgrade(rw, op, attrs));
            }
            Ok(())
        })
    },
};

static DROP_POINTEES: Action = Action {
    name: "opaque-pointers",
    summary: "Drops the pointees from an op's types, and erases a bitcast that only changed a pointee.",
};

fn opaque(ty: Type) -> Type {
    if let Some(space) = types::address_space(ty) {
        return types::pointer(space);
    }
    let all = |types: &[Type]| types.iter().map(|&ty| opaque(ty)).collect::<Types>();
    match (ty.kind(), ty.body()) {
        (TypeKind::Function { inputs, results }, _) => Type::function(&all(inputs), &all(results)),
        (TypeKind::Vector { element, .. }, _) => ty.with_element(opaque(*element)),
        (TypeKind::Dialect(class, params), None) => {
            Type::dialect(class, &params.iter().map(|&param| opaque_attr(param)).collect::<Vec<_>>())
        }
        // A named struct keeps its name, but the earlier steps still need its old fields.
        (TypeKind::Dialect(class, params), Some(body)) if holds_typed_pointer(ty) => {
            let upgraded = Type::dialect(class, &[params, &[Attr::unit()][..]].concat());
            upgraded.define_body(|| opaque_attr(body));
            upgraded
        }
        _ => ty,
    }
}

fn opaque_attr(attr: Attr) -> Attr {
    match attr.kind() {
        AttrKind::Type(ty) => Attr::of_type(opaque(*ty)),
        AttrKind::Array(items) => Attr::array(items.iter().map(|&item| opaque_attr(item))),
        AttrKind::Dict(entries) => Attr::dict(entries.iter().map(|&(name, item)| (name, opaque_attr(item))).collect()),
        _ => attr,
    }
}

/// The op's attributes, with what went without saying while pointers had pointees.
fn spelled_out(ir: &Ir, op: Op) -> Attr {
    let mut attrs = ir.attrs(op);
    if ir.is(op, &FUNC) {
        let signature = function::signature(ir, op);
        for (name, types) in [(ARG_ATTRS.name, signature.inputs), (RES_ATTRS.name, signature.results)] {
            let Some(lists) = attrs.get(name).and_then(Attr::as_array) else { continue };
            let list = |(list, &ty): (&Attr, &Type)| {
                let entry = |&(name, value): &(Name, Attr)| (name, parameters::spelled_out(ty, &name, value));
                Attr::dict(list.entries().iter().map(entry).collect())
            };
            attrs = attrs.with_entry(Name::new(name), Some(Attr::array(lists.iter().zip(types).map(list))));
        }
    } else if ir.is(op, &CALL) || ir.is(op, &INVOKE) {
        let variadic = calls::variadic_type(ir, op).map(Attr::of_type);
        attrs = attrs.with_entry(Name::new(VARIADIC_TYPE.name), variadic);
    }
    attrs
}

fn upgrade(rw: &mut Rewriter, op: Op, attrs: Attr) -> Match {
    let ty = rw.result_type(op);
    if rw.is(op, &BITCAST) && opaque(ty) != ty && opaque(ty) == opaque(rw.operand_type(op, 0)) {
        // Its users are upgraded too, so this is no replacement by a value of another type.
        rw.set_type(rw.result(op), rw.operand_type(op, 0));
        rw.replace(op, &[rw.operand(op, 0)]);
        return Ok(());
    }
    let attrs = opaque_attr(attrs);
    let mut outcome = Err("it has no typed pointer");
    for &(name, value) in attrs.entries() {
        if rw.probe(op).attr(&name) != Some(value) {
            rw.set_any_attr(op, name.as_str(), Some(value));
            outcome = Ok(());
        }
    }
    let mut values = rw.results(op);
    values.extend(rw.child_blocks(op).flat_map(|block| rw.args(block)));
    for value in values {
        let upgraded = opaque(rw.ty(value));
        if upgraded != rw.ty(value) {
            rw.set_type(value, upgraded);
            outcome = Ok(());
        }
    }
    outcome
}
