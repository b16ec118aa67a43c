//! What the attributes of a function promise about memory and about values. A `func.func` may have them too.

use crease_base::prelude::*;
use crease_engine::eval::external::{Access, Promises};
use crease_engine::prove::{Encoder, Symbolic};

use crate::attrs::MEMORY_EFFECTS;

/// Each is the name of an attribute after `llvm.`, or a word in `passthrough`.
const KEYWORDS: [(&str, Access); 3] =
    [("readnone", Access::NONE), ("readonly", Access::READ), ("writeonly", Access::WRITE)];

fn allowed_by(attrs: Attr) -> Access {
    let passed = attrs.get("passthrough").and_then(Attr::as_array).unwrap_or_default();
    let mut access = Access::ANY;
    for (word, most) in KEYWORDS {
        if attrs.get(&format!("llvm.{word}")).is_some() || passed.iter().any(|item| item.as_str() == Some(word)) {
            access.limit(most);
        }
    }
    // The callee gets a copy.
    if attrs.get("llvm.byval").is_some() {
        access.limit(Access::READ);
    }
    access
}

pub fn read(ir: &Ir, function: Op, promises: &mut Promises) {
    let attrs = ir.attrs(function);
    let mut arguments = allowed_by(attrs);
    promises.elsewhere.limit(arguments);
    if let Some(effects) = attrs.get("memory_effects").filter(|&effects| MEMORY_EFFECTS.is(effects)) {
        // The cases are bits: 1 reads, and 2 writes.
        let bits = |field| MEMORY_EFFECTS.get(effects, field).and_then(Attr::as_case).unwrap_or(3);
        let access = |bits: u64| Access { reads: bits & 1 != 0, writes: bits & 2 != 0 };
        arguments.limit(access(bits("argMem")));
        promises.elsewhere.limit(access(bits("other") | bits("inaccessibleMem")));
    }
    promises.arguments.iter_mut().for_each(|access| access.limit(arguments));
    promises.limit_arguments(ir, function, allowed_by);
}

/// LLVM makes poison undefined where `noundef` stands, but the interpreter goes on.
pub fn of_value(p: &mut Encoder, attrs: Attr, value: &Symbolic) {
    if attrs.get("llvm.noundef").is_some() {
        value.iter().for_each(|lane| p.break_promise_if(lane.poison));
    }
}
