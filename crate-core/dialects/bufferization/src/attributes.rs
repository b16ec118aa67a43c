//! The discardable attributes with which IR steers the bufferization passes.

use crease_base::prelude::*;
use crease_engine::eval::calling::BufferHints;
use crease_engine::eval::external::{Access, Promises};
use crease_engine::rewrite::effects::own_effects;

static ACCESS_ATTR: AttrRule = AttrRule::new(r#""none", "read", "write" or "read-write""#, |attr| {
    matches!(attr.as_str(), Some("none" | "read" | "write" | "read-write"))
});

/// An attribute of an unknown dialect may be a layout too, but mlir-opt could not know that either.
static LAYOUT_ATTR: AttrRule =
    AttrRule::new("an affine map or a strided layout", |attr| attr.as_map().is_some() || attr.as_strided().is_some());

pub static BUFFER_HINTS: BufferHints = BufferHints(|attrs, parameter| {
    parameter.is_read_only = attrs.get("bufferization.writable").and_then(Attr::as_bool) == Some(false);
    parameter.buffer_layout = attrs.get("bufferization.buffer_layout");
});

/// `bufferization.access` tells what a function without a body does to the buffer of an argument.
pub fn promises(ir: &Ir, function: Op, promises: &mut Promises) {
    promises.limit_arguments(ir, function, |attrs| match attrs.get("bufferization.access").and_then(Attr::as_str) {
        Some("none") => Access::NONE,
        Some("read") => Access::READ,
        Some("write") => Access::WRITE,
        _ => Access::ANY,
    });
}

pub fn verify_on_op(ir: &Ir, op: Op, name: &str, _: Attr) -> Fallible {
    let is_known = name == "bufferization.manual_deallocation";
    require!(is_known, "dialect-attribute", "the bufferization dialect has no attribute '{name}' for ops");
    let effects = own_effects(ir, op).unwrap_or_default();
    let manages_memory = effects.iter().any(|effect| effect.kind.intersects(EffectKind::ALLOCATE | EffectKind::FREE));
    // An op that is kept as text may be one that mlir-opt knows, such as `gpu.alloc`.
    let may_manage_memory = manages_memory || ir.has(op, Traits::VERBATIM);
    require!(may_manage_memory, "dialect-attribute", "'{name}' is only for ops that allocate or free");
    Ok(())
}

pub fn verify_on_parameter(ir: &Ir, function: Op, _: Type, parameter: Parameter, name: &str, value: Attr) -> Fallible {
    // MLIR checks nothing on results.
    if parameter == Parameter::Result {
        return Ok(());
    }
    let rule = match name {
        "bufferization.access" => &ACCESS_ATTR,
        "bufferization.buffer_layout" => &LAYOUT_ATTR,
        "bufferization.writable" => {
            let has_body = ir.entry(ir.region(function, 0)).is_some();
            require!(has_body, "parameter-attribute", "'{name}' is only for functions that have a body");
            &BOOL_ATTR
        }
        _ => return Err(problem!("parameter-attribute", "the bufferization dialect has no '{name}' for arguments")),
    };
    require!(rule.accepts(value), "parameter-attribute", "'{name}' must be {}, but is {value}", rule.description);
    Ok(())
}
