//! The pieces that custom syntax is made of. Each gives the printer back, so that calls chain.

use super::OpPrinter;
use crate::define::DISCARDABLE_SUFFIX;
use crate::ir::{Attr, Block, Name, Op, SEGMENT_SIZES, Type, Value};
use crate::syntax::attr_printer::LocationOf;

/// Repeats methods of the `AttrPrinter`, so that a chain can go on with values and regions.
macro_rules! chained {
    ($($name:ident($($param:ident: $type:ty),*);)*) => {$(
        pub fn $name(&mut self, $($param: $type),*) -> &mut Self {
            self.attr_printer.$name($($param),*);
            self
        }
    )*};
}

impl OpPrinter<'_> {
    chained! {
        text(text: &str);
        show(item: impl std::fmt::Display);
        integer(number: i64);
        ty(ty: Type);
        types(types: &[Type]);
        result_types(types: &[Type]);
        attr(attr: Attr);
        symbol_name(bytes: &[u8]);
    }

    /// Items with `, ` between them.
    pub fn separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        for (index, item) in items.into_iter().enumerate() {
            print(self.text(if index > 0 { ", " } else { "" }), item);
        }
        self
    }

    pub fn value(&mut self, value: Value) -> &mut Self {
        self.names.write_label(value, &mut self.attr_printer.out);
        match self.names.member(value) {
            Some(number) => self.text("#").show(number),
            None => self,
        }
    }

    /// What [`OpPrinter::value`] would print.
    pub fn value_text(&mut self, value: Value) -> String {
        let start = self.attr_printer.out.len();
        self.value(value).attr_printer.out.split_off(start)
    }

    pub fn values(&mut self, values: &[Value]) -> &mut Self {
        self.separated(values, |p, &value| p.value(value))
    }

    pub fn type_of(&mut self, value: Value) -> &mut Self {
        self.ty(self.ir.ty(value))
    }

    pub fn types_of(&mut self, values: &[Value]) -> &mut Self {
        self.separated(values, |p, &value| p.type_of(value))
    }

    /// `%a, %b : i32, f32`
    pub fn typed_values(&mut self, values: &[Value]) -> &mut Self {
        self.values(values).text(" : ").types_of(values)
    }

    /// `%arg0: i32`, with a dictionary of attributes, and its location if those are printed.
    pub fn argument(&mut self, arg: Value, attrs: Option<Attr>) -> &mut Self {
        self.value(arg).text(": ").type_of(arg);
        if let Some(entries) = attrs.map(Attr::entries).filter(|entries| !entries.is_empty()) {
            // MLIR gives an argument's attributes no alias, though they may use one that something else got.
            let before = self.alias_mark();
            self.text(" ").dictionary(entries);
            self.forget_aliases(before);
        }
        self.argument_location(arg)
    }

    /// `%arg0`, with its location if those are printed.
    pub fn untyped_argument(&mut self, arg: Value) -> &mut Self {
        self.value(arg).argument_location(arg)
    }

    fn argument_location(&mut self, arg: Value) -> &mut Self {
        if self.options.debug_info {
            let location = self.ir.value_location(arg).unwrap_or_else(Attr::unknown_location);
            self.text(" ").trailing_location(location, LocationOf::Argument);
        }
        self
    }

    /// `(%argument = %operand, …)`
    pub fn assignments(&mut self, args: &[Value], operands: &[Value]) -> &mut Self {
        let pairs = args.iter().zip(operands);
        self.text("(").separated(pairs, |p, (&arg, &operand)| p.value(arg).text(" = ").value(operand)).text(")")
    }

    /// `(operand types) -> result types`
    pub fn functional_type(&mut self, op: Op) -> &mut Self {
        self.attr_printer.signature(&self.ir.operand_types(op), &self.ir.result_types(op));
        self
    }

    /// ` -> types`, unless there are none.
    pub fn arrow_types(&mut self, types: &[Type]) -> &mut Self {
        if types.is_empty() { self } else { self.text(" -> ").result_types(types) }
    }

    pub fn successor(&mut self, block: Block) -> &mut Self {
        let number = self.names.block_number(block);
        self.text("^bb").show(number)
    }

    /// `^bb1` or `^bb1(%a, %b : i32, f32)`
    pub fn successor_with_operands(&mut self, block: Block, operands: &[Value]) -> &mut Self {
        self.successor(block);
        if operands.is_empty() { self } else { self.text("(").typed_values(operands).text(")") }
    }

    /// ` {…}` with the op's attributes but for `elided` and the segment sizes, unless none is left.
    pub fn attr_dict(&mut self, op: Op, elided: &[&str]) -> &mut Self {
        self.attrs_where(op, " ", &|name, _| name != SEGMENT_SIZES && !elided.contains(&name))
    }

    /// Like [`OpPrinter::attr_dict`], after ` attributes`.
    pub fn attr_dict_with_keyword(&mut self, op: Op, elided: &[&str]) -> &mut Self {
        self.attrs_where(op, " attributes ", &|name, _| name != SEGMENT_SIZES && !elided.contains(&name))
    }

    /// `prefix` and a dictionary of the attributes that pass a test, unless none does.
    pub fn attrs_where(&mut self, op: Op, prefix: &str, is_shown: &dyn Fn(&str, Attr) -> bool) -> &mut Self {
        let entries = self.ir.attrs(op).entries().iter().copied();
        let def = self.ir.def(op);
        let is_native = |name: &str| def.attr_named(name).is_some_and(|attr| attr.native.is_some());
        // A discardable attribute that shares its name with a native property is stored with a suffix.
        let as_written = |name: Name| {
            name.as_str().strip_suffix(DISCARDABLE_SUFFIX).filter(|name| is_native(name)).map_or(name, Name::from)
        };
        let shown = entries.filter(|(name, value)| is_shown(name, *value));
        let mut shown: Vec<_> = shown.collect();
        self.clauses(op, &mut shown);
        shown.iter_mut().for_each(|(name, _)| *name = as_written(*name));
        if !shown.is_empty() {
            self.text(prefix).dictionary(&shown);
        }
        self
    }
}
