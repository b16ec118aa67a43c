//! The module, and what stands directly in it.

use crease_base::prelude::*;

use super::attributes::KEYED;
use super::blocks::numbered;
use super::constants::assembled;
use super::templates::check_covered;
use super::text::{self, quoted};
use super::{Term, Translator, is_translated, refusal, refused_op, short_name};
use crate::calls::has_subprogram;
use crate::function::{self, has_body};
use crate::slots::{case_name, type_attr};
use crate::{attrs, types};

const HEAD: &str = "{linkage}{dso_local}{visibility_}";
const DATA: &str = "{thread_local_}{tls_mode}{unnamed_addr}{addr_space}{externally_initialized}";
const FUNCTION: &str = "{convergent}{no_unwind}{will_return}{no_inline}{always_inline}{inline_hint}{optimize_none}\
    {memory_effects}{uwtable_kind}{passthrough}\
    {cold}{hot}{minsize}{optsize}{nocallback}{noduplicate}{noreturn}{returns_twice}";

/// In the order in which LLVM prints them.
const KINDS: [&str; 7] =
    ["comdat", "mlir.global", "mlir.global_ctors", "mlir.global_dtors", "mlir.alias", "mlir.ifunc", "func"];

impl Translator<'_> {
    pub(super) fn module(&mut self) -> Fallible<String> {
        let ir = self.ir;
        let root = self.ir.root;
        check_covered(ir, root, "sym_name llvm.data_layout llvm.target_triple")?;
        if self.layout.has_program_space() {
            return Err(refusal("a data layout that gives functions an address space"));
        }
        let mut sections = KINDS.map(|_| String::new());
        for op in ir.children(root) {
            let kind = KINDS.iter().position(|&kind| kind == short_name(ir, op));
            let Some(kind) = kind else {
                // A constant may stand here, as it makes no instruction.
                if is_translated(ir, op) && self.within(op, Self::instruction)?.is_empty() {
                    continue;
                }
                return Err(match is_translated(ir, op) {
                    true => refusal(&format!("'{}' outside a function", ir.name(op))),
                    false => refused_op(ir, op),
                }
                .at(ir.span(op)));
            };
            if (2..4).contains(&kind) && !sections[kind].is_empty() {
                return Err(refusal(&format!("a second '{}'", ir.name(op))).at(ir.span(op)));
            }
            sections[kind] += &self.within(op, Self::symbol)?;
        }
        let mut text = String::from("source_filename = \"LLVMDialectModule\"\n");
        for (key, word) in [("llvm.data_layout", "datalayout"), ("llvm.target_triple", "triple")] {
            if let Some(value) = ir.probe(root).attr(key).and_then(Attr::as_bytes) {
                text += &format!("target {word} = {}\n", quoted(value));
            }
        }
        let [comdats, data @ .., functions] = sections;
        for section in [self.structs.values().map(String::as_str).collect(), comdats, data.concat()] {
            text += &if section.is_empty() { section } else { format!("\n{section}") };
        }
        text += &functions;
        text.extend(self.intrinsics.values().map(String::as_str));
        Ok(text + "\n!llvm.module.flags = !{!0}\n\n!0 = !{i32 2, !\"Debug Info Version\", i32 3}\n")
    }

    fn symbol(&mut self, op: Op) -> Fallible<String> {
        let ir = self.ir;
        if ir.symbol_name(op).is_some_and(|name| name.is_empty() || name.contains(&0)) {
            return Err(refusal("a name that is empty or holds a null"));
        }
        let (template, value, rest) = match short_name(ir, op) {
            "func" => return self.function(op),
            "comdat" => {
                let selector = |selector| {
                    let name = text::name('$', ir.symbol_name(selector).unwrap_or_default());
                    format!("{name} = comdat {}\n", case_name(ir, selector, "comdat"))
                };
                return Ok(ir.children(op).map(selector).collect());
            }
            "mlir.global" => {
                let kind = if ir.flag(op, "constant") { "constant" } else { "global" };
                let value = self.initial(op)?;
                let external = if value.is_none() && ir.case(op, "linkage") == 0 { " external" } else { "" };
                let value = value.map_or(String::new(), |value| format!(" {}", self.value(&value)));
                (format!("{external}{HEAD}{DATA} {kind} {{global_type}}"), value, "{section}{comdat}{alignment}")
            }
            "mlir.alias" => (
                format!("{HEAD}{DATA} alias {{alias_type}}, "),
                self.initializer(op).map(|value| self.typed(&value))?,
                "",
            ),
            "mlir.ifunc" => {
                (format!("{HEAD}{DATA} ifunc {{i_func_type}}, {{resolver_type}} {{resolver}}"), String::new(), "")
            }
            name => return self.function_list(op, name.trim_start_matches("mlir.global_")),
        };
        check_covered(ir, op, &format!("sym_name constant value address_space {template}{rest}"))?;
        Ok(format!("{} ={}{value}{}\n", text::symbol(ir, op), self.fill(op, &template)?, self.fill(op, rest)?))
    }

    /// What a global starts as; `None` if it is defined elsewhere.
    fn initial(&mut self, op: Op) -> Fallible<Option<Term>> {
        let ir = self.ir;
        let linkage = case_name(self.ir, op, "linkage");
        let value = match ir.attr(op, "value") {
            _ if linkage == "extern_weak" => return Ok(None),
            Some(value) => value,
            None if has_body(ir, op) => return self.initializer(op).map(Some),
            None if linkage == "external" => return Ok(None),
            None => attrs::UNDEF.of(&[]),
        };
        self.literal(op, value, type_attr(ir, op, "global_type")).map(Some)
    }

    fn initializer(&mut self, op: Op) -> Fallible<Term> {
        let ir = self.ir;
        let block = self.ir.body(op);
        for inner in ir.ops(block).filter(|&inner| inner != ir.terminator(block)) {
            if !self.within(inner, Self::instruction)?.is_empty() {
                return Err(refusal(&format!("this '{}' as a constant", ir.name(inner))).at(ir.span(inner)));
            }
        }
        self.term(ir.operand(ir.terminator(block), 0))
    }

    /// `kind` is `ctors` or `dtors`.
    fn function_list(&mut self, op: Op, kind: &str) -> Fallible<String> {
        let lists =
            ["priorities", kind, "data"].map(|key| self.ir.attr(op, key).and_then(Attr::as_array).unwrap_or(&[]));
        let entry = types::literal_struct(&[Type::i32(), types::pointer(0), types::pointer(0)], false);
        let mut entries = Vec::new();
        for index in 0..lists[0].len() {
            entries.push(self.literal(
                op,
                Attr::array(lists.iter().filter_map(|list| list.get(index).copied())),
                entry,
            )?);
        }
        let list = assembled(types::array(entries.len() as u64, entry), entries);
        Ok(format!("@llvm.global_{kind} = appending global {}\n", self.typed(&list)))
    }

    fn function(&mut self, op: Op) -> Fallible<String> {
        let ir = self.ir;
        let signature = function::signature(self.ir, op);
        let is_defined = has_body(self.ir, op);
        let head = format!("{HEAD}{{CConv}}{{res_attrs}}");
        let tail = format!("{{unnamed_addr}}{FUNCTION}{KEYED}");
        let placement = "{section}{comdat}{alignment}{garbageCollector}{personality}";
        check_covered(ir, op, &format!("sym_name function_type arg_attrs {head}{tail}{placement}"))?;
        if ir.location(op).is_some_and(has_subprogram) {
            return Err(refusal("debug information (#llvm.di_subprogram)"));
        }
        let mut parameters = Vec::new();
        for (index, &ty) in signature.inputs.iter().enumerate() {
            let name = if is_defined { format!(" {}", self.define(ir.arg(ir.body(op), index))) } else { String::new() };
            parameters.push(format!("{}{}{name}", self.ty(ty), self.parameter_attributes(op, "arg_attrs", index, ty)?));
        }
        parameters.extend(signature.is_variadic.then(|| "...".into()));
        let head = self.fill(op, &head)?;
        let result = self.result_type(signature.results);
        let tail = self.fill(op, &(tail + placement))?;
        let header = format!("{head} {result} {}{}{tail}", text::symbol(ir, op), listed(&parameters));
        Ok(if is_defined {
            numbered(&format!("\ndefine{header} {{\n{}}}\n", self.body(op)?))
        } else {
            format!("\ndeclare{header}\n")
        })
    }
}
