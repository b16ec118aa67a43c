//! Printing ops, regions and values, as MLIR's `OpAsmPrinter` does. A dialect's custom syntax is written against
//! [`OpPrinter`].
//!
//! It needs an [`Ir`] and names for the values. Types and attributes need neither, and are left to the [`AttrPrinter`]
//! that it wraps. `op_parser` is the way back.

mod clauses;
mod names;
mod op;
mod parts;

use std::ops::{Deref, DerefMut};

use rustc_hash::FxHashSet;

use super::attr_printer::AliasPlace;
use super::releases::Respelt;
use super::{AttrPrintOptions, AttrPrinter, Resources};
use crate::define::{MODULE, Releases};
use crate::ir::{Ir, Op, Value};
pub use names::{NameCache, Names, Naming};
pub use op::RegionStyle;

#[derive(Clone, Copy, Default)]
pub struct PrintOptions<'a> {
    pub write: AttrPrintOptions,
    pub generic: bool,
    /// Ops to print in generic syntax all the same, because custom syntax would hide what is wrong with them.
    pub generic_ops: Option<&'a FxHashSet<Op>>,
    /// Ops whose line gets only its indentation, provided that they have no regions.
    pub left_blank: Option<&'a dyn Fn(Op) -> bool>,
    /// As `--mlir-print-debuginfo`. What has no `loc` is shown with an unknown one.
    pub debug_info: bool,
    /// As `--mlir-print-local-scope`: prints no aliases and no resources.
    pub local_scope: bool,
    pub naming: Naming<'a>,
    /// As `--mlir-use-nameloc-as-prefix`.
    pub names_from_locations: bool,
    /// As `--mlir-print-unique-ssa-ids`.
    pub unique_ids: bool,
    pub resources: Option<&'a Resources>,
    /// Prints MLIR 22's syntax, whichever release wrote the text of the IR.
    pub as_reference: bool,
}

impl PrintOptions<'_> {
    fn is_generic(&self, op: Op) -> bool {
        self.generic || self.generic_ops.is_some_and(|ops| ops.contains(&op))
    }
}

/// One line of printed IR.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    /// Its offset in the text.
    pub start: usize,
    /// The innermost op that it belongs to.
    pub op: Op,
}

pub struct OpPrinter<'a> {
    attr_printer: AttrPrinter,
    pub ir: &'a Ir,
    options: PrintOptions<'a>,
    names: &'a Names,
    indent: usize,
    default_dialect: &'static str,
    /// The op being printed.
    current: Op,
    lines: Option<Vec<Line>>,
}

impl Deref for OpPrinter<'_> {
    type Target = AttrPrinter;

    fn deref(&self) -> &AttrPrinter {
        &self.attr_printer
    }
}

impl DerefMut for OpPrinter<'_> {
    fn deref_mut(&mut self) -> &mut AttrPrinter {
        &mut self.attr_printer
    }
}

impl<'a> OpPrinter<'a> {
    fn new(ir: &'a Ir, op: Op, options: PrintOptions<'a>, names: &'a Names) -> OpPrinter<'a> {
        let release = if options.as_reference { Releases::MLIR_22 } else { ir.origin.releases().latest() };
        let attr_printer = AttrPrinter::new(AttrPrintOptions { release, ..options.write });
        let default_dialect = MODULE.default_dialect;
        OpPrinter { attr_printer, ir, options, names, indent: 0, default_dialect, current: op, lines: None }
    }
}

/// An op and all in it, as mlir-opt prints it, with a final newline.
pub fn print(ir: &Ir, op: Op, options: PrintOptions) -> String {
    let respelt = if options.as_reference { None } else { Respelt::of(ir, &|op| options.is_generic(op)) };
    let ir = respelt.as_ref().map_or(ir, |respelt| &respelt.ir);
    let names = Names::for_printing(&NameCache::default(), ir, op, options);
    let mut printer = OpPrinter::new(ir, op, options, &names);
    if options.local_scope {
        printer.op(op);
        printer.text("\n");
        return printer.attr_printer.out;
    }
    // A guess, which spares most of the copies that growing would take.
    printer.out.reserve(32 * ir.op_capacity());
    // Aliases are defined ahead of the op, but known only after it. So the op is printed twice, unless it has none.
    printer.start_collecting_aliases();
    printer.op(op);
    if printer.assign_aliases() {
        printer.out.clear();
        printer.alias_definitions(AliasPlace::BeforeModule);
        printer.op(op);
    }
    printer.text("\n");
    printer.alias_definitions(AliasPlace::AfterModule);
    printer.resources(options.resources.unwrap_or(&Resources::default()));
    if let Some(warning) = respelt.as_ref().and_then(Respelt::warning) {
        printer.out.insert_str(0, &warning);
    }
    printer.attr_printer.out
}

/// The text of an op as it stands in its parent, without aliases, and the op behind each of its lines. IR from
/// another release must have been [`Respelt`].
pub fn print_lines(ir: &Ir, op: Op, options: PrintOptions, names: &Names) -> (String, Vec<Line>) {
    let mut printer = OpPrinter::new(ir, op, options, names);
    printer.default_dialect = ir.def(ir.parent(op).unwrap_or(ir.root)).default_dialect;
    printer.lines = Some(vec![Line { start: 0, op }]);
    printer.op(op);
    (printer.attr_printer.out, printer.lines.unwrap_or_default())
}

/// Gives the printed name of each value of the present state.
pub fn value_names(ir: &Ir, naming: Naming) -> impl Fn(Value) -> Option<String> + use<> {
    let names = Names::new(ir, ir.root, naming, false);
    move |value| {
        if !names.has(value) {
            return None;
        }
        let mut name = String::new();
        names.write_label(value, &mut name);
        if let Some(number) = names.member(value) {
            name += &format!("#{number}");
        }
        Some(name)
    }
}
