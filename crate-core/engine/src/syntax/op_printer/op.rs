//! Printing ops, regions and blocks.

use super::{Line, OpPrinter};
use crate::define::{Syntax, Traits};
use crate::ir::{Attr, Block, Name, Op, PROPERTIES, Region, foreign};
use crate::order;
use crate::syntax::Format;
use crate::syntax::attr_printer::LocationOf;
use crate::syntax::verbatim::{Piece, pieces};

/// What of a region's entry block is shown.
#[derive(Clone, Copy)]
pub struct RegionStyle {
    /// Whether its label is printed if it has arguments.
    pub arguments: bool,
    pub terminator: bool,
    /// Whether its label is printed if it has no ops, which tells an empty block from an empty region.
    pub empty_block: bool,
}

impl RegionStyle {
    pub const FULL: RegionStyle = RegionStyle { arguments: true, terminator: true, empty_block: false };
    /// For an op whose own syntax names the arguments.
    pub const BODY: RegionStyle = RegionStyle { arguments: false, ..RegionStyle::FULL };

    pub const fn terminator(self, terminator: bool) -> RegionStyle {
        RegionStyle { terminator, ..self }
    }
}

impl OpPrinter<'_> {
    /// Starts a line at the op's own indentation.
    pub fn newline(&mut self) -> &mut Self {
        self.start_line(self.current);
        self
    }

    /// Prints with new lines indented one level more.
    pub fn indented(&mut self, print: &dyn Fn(&mut Self)) {
        self.indent += 1;
        print(self);
        self.indent -= 1;
    }

    fn start_line(&mut self, op: Op) {
        self.attr_printer.out.push('\n');
        if let Some(lines) = &mut self.lines {
            lines.push(Line { start: self.attr_printer.out.len(), op });
        }
        for _ in 0..self.indent {
            self.attr_printer.out.push_str("  ");
        }
    }

    pub(super) fn op(&mut self, op: Op) {
        let ir = self.ir;
        let outer = std::mem::replace(&mut self.current, op);
        let aliases_before = self.alias_mark();
        self.result_names(op);
        self.custom_or_generic_op(op);
        if self.options.debug_info {
            let aliases_after = self.alias_mark();
            let location = ir.location(op).unwrap_or_else(Attr::unknown_location);
            self.text(" ").trailing_location(location, LocationOf::Op);
            // MLIR numbers an op's location before all else in the op, although it is printed last.
            self.reorder_aliases(aliases_before, aliases_after);
        }
        self.current = outer;
    }

    /// An op within the line of another, without its results' names and its location.
    pub fn inline_op(&mut self, op: Op) -> &mut Self {
        let outer = std::mem::replace(&mut self.current, op);
        if self.options.debug_info {
            // MLIR defines an alias for the location all the same.
            let end = self.out.len();
            let location = self.ir.location(op).unwrap_or_else(Attr::unknown_location);
            self.trailing_location(location, LocationOf::Op);
            self.out.truncate(end);
        }
        self.custom_or_generic_op(op);
        self.current = outer;
        self
    }

    fn custom_or_generic_op(&mut self, op: Op) {
        let ir = self.ir;
        let is_generic = self.options.is_generic(op)
            || self.spelling(op).is_some_and(|spelling| spelling.is_generic)
            // Custom syntax has no place for a property that no definition declares.
            || ir.foreign_attr(op).is_some();
        match ir.def(op).syntax {
            _ if ir.has(op, Traits::VERBATIM) => self.verbatim_op(op),
            Syntax::Format(_) if !is_generic => Format::of(ir.def(op)).print(self.op_name(op), op),
            Syntax::Custom(_, print) if !is_generic => print(self.op_name(op), op),
            _ => self.generic_op(op),
        }
    }

    fn result_names(&mut self, op: Op) {
        let results = self.ir.results(op);
        for (index, &result) in results.iter().enumerate() {
            let member = self.names.member(result);
            if member.is_none_or(|number| number == 0) {
                self.text(if index == 0 { "" } else { ", " });
                self.names.write_label(result, &mut self.attr_printer.out);
            }
            let next_member = results.get(index + 1).and_then(|&next| self.names.member(next));
            if let Some(number) = member
                && next_member != Some(number + 1)
            {
                self.text(":").show(number + 1);
            }
        }
        if !results.is_empty() {
            self.text(" = ");
        }
    }

    fn op_name(&mut self, op: Op) -> &mut Self {
        let name = self.ir.name(op);
        let short = name.strip_prefix(self.default_dialect).and_then(|rest| rest.strip_prefix('.'));
        // MLIR drops the default dialect's prefix, unless the rest has a dot and would read as another dialect's op.
        match short {
            Some(short) if !short.contains('.') => self.text(short),
            _ => self.text(name),
        }
    }

    fn verbatim_op(&mut self, op: Op) {
        let ir = self.ir;
        self.text(ir.name(op));
        for piece in pieces(ir, op) {
            match piece {
                Piece::Text(text) => self.text(text.as_str().unwrap_or_default()),
                Piece::Operand(index) => self.value(ir.operand(op, index)),
                Piece::Successor(index) => self.successor(ir.successor(op, index)),
                Piece::Region(index) => self.region(ir.region(op, index), RegionStyle::FULL),
                Piece::Body(index) => self.region(ir.region(op, index), RegionStyle::BODY),
                Piece::Argument { region, index } => self.value(ir.arg(ir.body_at(op, region), index)),
                Piece::Attr(attr) => self.attr(attr),
                Piece::Type(ty) => self.ty(ty),
            };
        }
    }

    fn generic_op(&mut self, op: Op) {
        let ir = self.ir;
        self.string(ir.name(op).as_bytes());
        self.text("(").values(&ir.operands(op)).text(")");
        if ir.successor_count(op) > 0 {
            self.text("[").separated(ir.successors(op), |p, block| p.successor(block)).text("]");
        }
        let def = self.printed_def(op);
        // A text that shows no release may be from one that lacks a property, so that stays as the text has it.
        let may_be_older = !self.options.as_reference && ir.origin.is_reference();
        let unwritten = |name: &str| {
            if !may_be_older || ir.origin.unwritten_properties.is_empty() {
                return None;
            }
            def.attr_named(name).filter(|attr| ir.origin.unwritten_properties.contains(&(def, attr.name)))
        };
        let is_left_out = |name: &str, value| unwritten(name).is_some_and(|attr| attr.default_value() == Some(value));
        let is_inherent =
            |name: &str| def.is_inherent(name) && unwritten(name).is_none() || foreign::name(name).is_some();
        let as_written = |&(key, value): &(Name, Attr)| (foreign::name(key.as_str()).map_or(key, Name::from), value);
        let inherent = ir.attrs(op).entries().iter().filter(|(name, _)| is_inherent(name));
        let inherent: Vec<_> = inherent.map(as_written).collect();
        let before_properties = self.alias_mark();
        let unregistered_properties = ir.probe(op).attr(PROPERTIES);
        if let Some(properties) = unregistered_properties {
            self.text(" <").attr(properties).text(">");
        } else if !inherent.is_empty() {
            self.text(" <").attr(Attr::dict(inherent)).text(">");
        }
        let properties_have_aliases = self.forget_aliases(before_properties);
        if ir.region_count(op) > 0 {
            let style = RegionStyle { empty_block: true, ..RegionStyle::FULL };
            self.text(" (").separated(ir.regions(op), |p, region| p.region(region, style)).text(")");
        }
        let before_attrs = self.alias_mark();
        self.attrs_where(op, " ", &|name, value| name != PROPERTIES && !is_inherent(name) && !is_left_out(name, value));
        let before_types = self.alias_mark();
        self.text(" : ").functional_type(op);
        // MLIR numbers aliases going through the regions, then the types, then the attributes. The properties of a
        // registered op count among the attributes, in the order of their names. Those of an unregistered op get no
        // alias, but may use one that something else got.
        self.reorder_aliases(before_attrs, before_types);
        if properties_have_aliases && unregistered_properties.is_none() {
            let attrs_start = self.alias_mark() - (before_types - before_attrs);
            self.forget_aliases(attrs_start);
            // This only collects: the text is thrown away.
            self.dictionary(ir.attrs(op).entries());
        }
    }

    /// `{ … }`
    pub fn region(&mut self, region: Region, style: RegionStyle) -> &mut Self {
        let ir = self.ir;
        let outer = std::mem::replace(&mut self.default_dialect, ir.def(self.current).default_dialect);
        self.text("{");
        for (index, block) in ir.blocks(region).enumerate() {
            let is_labelled =
                style.arguments && ir.arg_count(block) > 0 || style.empty_block && ir.first_op(block).is_none();
            if index > 0 || is_labelled {
                self.block_header(block);
            }
            let hidden = match ir.last_op(block) {
                Some(last) if index == 0 && !style.terminator && ir.has(last, Traits::TERMINATOR) => Some(last),
                _ => None,
            };
            self.indent += 1;
            for op in ir.ops(block).filter(|&op| Some(op) != hidden) {
                self.start_line(op);
                if !self.options.left_blank.is_some_and(|is_blank| !ir.has_regions(op) && is_blank(op)) {
                    self.op(op);
                }
            }
            self.indent -= 1;
        }
        self.default_dialect = outer;
        self.newline().text("}")
    }

    fn block_header(&mut self, block: Block) {
        let ir = self.ir;
        self.newline().successor(block);
        if ir.arg_count(block) > 0 {
            self.text("(").separated(ir.args(block), |p, arg| p.argument(arg, None)).text(")");
        }
        self.text(":");
        // As in MLIR, a block is listed once for each edge: `// 2 preds: ^bb0, ^bb0`.
        let mut predecessors: Vec<_> = ir.predecessors(block).collect();
        order::sort_by_key(&mut predecessors, |&block| self.names.block_number(block));
        match predecessors.len() {
            0 if ir.is_entry(block) => return,
            0 => self.text("  // no predecessors"),
            1 => self.text("  // pred: "),
            count => self.text("  // ").show(count).text(" preds: "),
        };
        self.separated(predecessors, |p, block| p.successor(block));
    }
}
