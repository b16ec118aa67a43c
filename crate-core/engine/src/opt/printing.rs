//! Printing under the flags of mlir-opt.

use crate::data::opt::OptOptions;
use crate::ir::{Ir, Op};
use crate::problem::Fallible;
use crate::syntax::{self, AttrPrintOptions, PrintOptions, Resources};
use crate::timeline::run::within_print_limit;

/// mlir-opt prints IR that does not verify in generic syntax.
#[derive(Clone, Copy, PartialEq)]
pub enum Validity {
    Valid,
    Invalid,
}

pub fn print_options<'a>(options: &OptOptions, resources: &'a Resources) -> PrintOptions<'a> {
    let hex_above = |limit: i64| if limit == -1 { u64::MAX } else { limit.max(0) as u64 };
    PrintOptions {
        write: AttrPrintOptions {
            elide_elements_above: options.elide_elementsattrs_if_larger,
            elide_resources_above: options.elide_resource_strings_if_larger,
            hex_above: options.print_elementsattrs_with_hex_if_larger.map(hex_above),
            abbreviates: false,
            ..AttrPrintOptions::default()
        },
        generic: options.print_op_generic,
        debug_info: options.print_debuginfo,
        local_scope: options.print_local_scope,
        names_from_locations: options.use_nameloc_as_prefix,
        unique_ids: options.print_unique_ssa_ids,
        resources: Some(resources),
        ..PrintOptions::default()
    }
}

/// As mlir-opt writes an op to a stream, with a newline of its own after it.
pub fn print(ir: &Ir, op: Op, mut options: PrintOptions, validity: Validity) -> Fallible<String> {
    options.generic |= validity == Validity::Invalid;
    options.local_scope |= op != ir.root;
    let mut text = within_print_limit(syntax::print(ir, op, options))?;
    if !options.local_scope {
        text.push('\n');
    }
    Ok(text)
}
