//! The `--mlir-print-ir-…` flags: which dumps they ask for, and the line above each.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use crate::data::UsageError;
use crate::data::opt::OptOptions;
use crate::define::Pass;
use crate::ir::{Attr, Ir, Op};
use crate::problem::suggestion;
use crate::registry;

#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    Before,
    After,
    Failed,
}

pub fn check_pass_names(options: &OptOptions) -> Result<(), UsageError> {
    let names = || registry::passes().map(|pass| pass.name);
    for name in options.print_ir_before.iter().chain(&options.print_ir_after) {
        if names().all(|known| known != name) {
            let hint = suggestion(name, &mut names());
            return Err(format!("Crease has no pass '{name}' to print the IR before or after{hint}").into());
        }
    }
    Ok(())
}

/// `print_ir_after_change` may still leave the dump out.
pub fn is_wanted(options: &OptOptions, pass: &Pass, occasion: Occasion) -> bool {
    let is_among = |names: &[String]| names.iter().any(|name| name == pass.name);
    match occasion {
        Occasion::Before => options.print_ir_before_all || is_among(&options.print_ir_before),
        // This flag counts for all passes, whichever the others name.
        _ if options.print_ir_after_failure => occasion == Occasion::Failed,
        _ => options.print_ir_after_all || is_among(&options.print_ir_after),
    }
}

pub fn header(options: &OptOptions, ir: &Ir, pass: &Pass, op: Op, occasion: Occasion) -> String {
    let when = if occasion == Occasion::Before { "Before" } else { "After" };
    let failed = if occasion == Occasion::Failed { " Failed" } else { "" };
    let mut scope = String::new();
    if options.print_ir_module_scope {
        let symbol = ir.probe(op).attr("sym_name").and_then(Attr::as_bytes);
        let symbol = symbol.map(|name| format!(": @{}", String::from_utf8_lossy(name))).unwrap_or_default();
        scope = format!(" ('{}' operation{symbol})", ir.name(op)).replace(char::is_control, "\u{fffd}");
    }
    format!("// -----// IR Dump {when} {}{failed} ({}){scope} //----- //\n", pass.title, pass.name)
}

/// Like MLIR's `OperationFingerPrint`, it goes by identity: a new op in place of an equal one is a change.
pub fn fingerprint(ir: &Ir, root: Op) -> u64 {
    let mut hasher = FxHasher::default();
    for op in ir.pre_order(root) {
        (op, ir.parent(op), ir.attrs(op), ir.location(op)).hash(&mut hasher);
        (ir.operands(op), ir.successors(op), ir.result_types(op)).hash(&mut hasher);
        for block in ir.child_blocks(op) {
            (block, ir.args(block)).hash(&mut hasher);
        }
    }
    hasher.finish()
}
