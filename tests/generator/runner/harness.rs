//! Wraps a program's function in one without arguments, which both Crease and mlir-runner can run.
//!
//! The arguments are constants of the wrapper, so that no lowering can fold the function's ops. The function's own
//! tensor constants, such as a model's weights, move to the wrapper too.

use std::fmt::Write;

use crease_core::api::Behavior;

use super::types::{Type, type_list, with_fixed_sizes};
use crate::programs::Random;
use crate::properties::{Syntax, opt, settings};

/// Gives each result, and what each memref argument holds afterwards, as a tensor of i64.
pub const ANSWERS: &str = "runner_answers";
/// Prints the answers.
pub const PRINTER: &str = "runner_main";

/// The attributes of these ops count the lanes of a scalable vector as if `vscale` were 1.
const COUNTING_OPS: [&str; 2] = ["vector.constant_mask", "vector.extract_strided_slice"];

pub struct Harness {
    /// The program's text, up to the end of its module.
    program: String,
    wrapper: String,
    /// The type of each answer, and the element type that it had. Floats are given as the bits of an f64.
    pub answers: Vec<(String, String)>,
    /// How many constants became arguments.
    pub lifted: usize,
    pub vscale: u32,
}

struct Constant<'a> {
    name: &'a str,
    op: &'a str,
    ty: &'a str,
}

impl Constant<'_> {
    /// For a line at the top of a function. TOSA's lowerings need zero points and shifts to stay constants.
    fn read(line: &str) -> Option<Constant<'_>> {
        let (name, op) = line.strip_prefix("    ").filter(|line| line.starts_with('%'))?.split_once(" = ")?;
        let ty = &op[op.rfind(" tensor<")? + 1..];
        let is_constant = op.starts_with("\"tosa.const\"") || op.starts_with("arith.constant dense");
        (is_constant && Type::read(ty)?.dims != ["1"]).then_some(Constant { name, op, ty })
    }
}

/// The printed program, in which the tensor constants of a function have become its first arguments.
fn without_constants<'a>(program: &'a str, function: &str) -> (String, Vec<Constant<'a>>) {
    let opening = format!("@{function}(");
    // A function that is called keeps its signature.
    let header =
        program.lines().position(|line| line.contains(&opening)).filter(|_| program.matches(&opening).count() == 1);
    let (mut kept, mut constants, mut is_inside) = (Vec::new(), Vec::new(), false);
    for (number, line) in program.lines().enumerate() {
        is_inside = Some(number) == header || is_inside && line != "  }";
        match Constant::read(line).filter(|_| is_inside) {
            Some(constant) => constants.push(constant),
            None => kept.push(line),
        }
    }
    let added: String = constants.iter().map(|Constant { name, ty, .. }| format!("{name}: {ty}, ")).collect();
    (kept.join("\n").replacen(&opening, &(opening.clone() + &added), 1).replacen(", )", ")", 1), constants)
}

#[derive(Default)]
struct Writer {
    globals: String,
    body: String,
    names: usize,
    vscale: u32,
}

impl Writer {
    fn op(&mut self, text: String) -> String {
        self.names += 1;
        writeln!(self.body, "  %{} = {text}", self.names).unwrap();
        format!("%{}", self.names)
    }

    /// With its static type, and with its own.
    fn argument(&mut self, ty: &Type, random: &mut Random) -> [String; 2] {
        let known = ty.made_static(self.vscale);
        if ty.is_vector() {
            let vector = self.vector(ty, &ty.literal(&known.dims, random));
            return [vector.clone(), vector];
        }
        let (literal, spelled) = (ty.literal(&known.dims, random), known.text());
        let made = match &ty.kind {
            None if ty.element == "i1" => self.op(format!("arith.constant {literal}")),
            None => self.op(format!("arith.constant {literal} : {spelled}")),
            Some(_) if ty.is_memref() => {
                writeln!(self.globals, "memref.global @runner{} : {spelled} = dense<{literal}>", self.names).unwrap();
                self.op(format!("memref.get_global @runner{} : {spelled}", self.names))
            }
            Some(_) => self.op(format!("arith.constant dense<{literal}> : {spelled}")),
        };
        let cast = ty.kind.as_ref().map(|kind| self.op(format!("{kind}.cast {made} : {spelled} to {}", ty.text())));
        [made.clone(), cast.unwrap_or(made)]
    }

    /// The indices at which a vector starts in a tensor of its shape.
    fn origin(&mut self, ty: &Type) -> String {
        vec![self.op("arith.constant 0 : index".into()); ty.dims.len()].join(", ")
    }

    fn vector(&mut self, ty: &Type, literal: &str) -> String {
        let known = ty.made_static(self.vscale);
        if known.dims == ty.dims {
            return self.op(format!("arith.constant dense<{literal}> : {}", ty.text()));
        }
        // A scalable constant can only be a splat, so it is read from a tensor. LLVM would pack a tensor of i1.
        let is_mask = ty.element == "i1";
        let element = if is_mask { "i8" } else { &ty.element };
        let literal = literal.replace("true", "1").replace("false", "0");
        let tensor = known.spelled("tensor", element);
        let vector = ty.spelled("vector", element);
        let source = self.op(format!("arith.constant dense<{literal}> : {tensor}"));
        let origin = self.origin(ty);
        let padding = self.op(format!("ub.poison : {element}"));
        let read = self.op(format!("vector.transfer_read {source}[{origin}], {padding} : {tensor}, {vector}"));
        if is_mask { self.op(format!("arith.trunci {read} : {vector} to {}", ty.text())) } else { read }
    }

    /// A memref must have a static shape.
    fn answer(&mut self, mut value: String, ty: &Type) -> String {
        let shaped = |element: &str| ty.spelled(if ty.is_vector() { "vector" } else { "tensor" }, element);
        let element = &ty.element;
        let own = shaped(element);
        if ty.kind.is_none() {
            value = self.op(format!("tensor.from_elements {value} : {own}"));
        } else if ty.is_memref() {
            let indices = Vec::from_iter((0..ty.dims.len()).map(|dim| format!("%i{dim}")));
            let arguments = Vec::from_iter(indices.iter().map(|index| format!("{index}: index"))).join(", ");
            let load = format!("%x = memref.load {value}[{}] : {}", indices.join(", "), ty.text());
            value =
                self.op(format!("tensor.generate {{ ^bb0({arguments}): {load} tensor.yield %x : {element} }} : {own}"));
        }
        let mut convert = |op: &str, from: &str, to: &str| {
            if from != to {
                value = self.op(format!("arith.{op} {value} : {} to {}", shaped(from), shaped(to)));
            }
        };
        match ty.int_width() {
            Some(1) => convert("extui", element, "i64"),
            Some(_) => convert(if element == "index" { "index_cast" } else { "extsi" }, element, "i64"),
            None => {
                convert("extf", element, "f64");
                convert("bitcast", "f64", "i64");
            }
        }
        if ty.is_vector() {
            let tensor = ty.made_static(self.vscale).spelled("tensor", "i64");
            let empty = self.op(format!("tensor.empty() : {tensor}"));
            let origin = self.origin(ty);
            value = self.op(format!("vector.transfer_write {value}, {empty}[{origin}] : {}, {tensor}", shaped("i64")));
        }
        value
    }
}

impl Harness {
    /// For the function `@f` or `@main`. `None` unless it has arguments that can be made up, and something to show.
    pub fn new(source: &str, seed: u64) -> Option<Harness> {
        let generic = opt(source, &settings("", Behavior::Mlir22), Syntax::Generic).output;
        let header =
            |name| Some((name, generic.lines().find(|line| line.contains(&format!("sym_name = \"{name}\"")))?));
        let (name, header) = ["f", "main"].into_iter().find_map(header)?;
        let (inputs, rest) = type_list(header.split_once("function_type = ")?.1);
        let results = type_list(rest.strip_prefix(" -> ")?).0;
        let vscale = if COUNTING_OPS.iter().any(|op| source.contains(op)) { 1 } else { 2 };
        let mut writer = Writer { vscale, ..Writer::default() };
        let mut random = Random::new(seed);
        let types = inputs.iter().map(|ty| Type::read(ty)).collect::<Option<Vec<_>>>()?;
        let arguments = Vec::from_iter(types.iter().map(|ty| writer.argument(ty, &mut random)));
        let printed = opt(source, &settings("", Behavior::Mlir22), Syntax::Custom).output;
        let (program, constants) = without_constants(printed.trim_end().strip_suffix("\n}")?, name);
        let lifted = Vec::from_iter(constants.iter().map(|constant| writer.op(constant.op.into())));
        let passed = lifted.iter().chain(arguments.iter().map(|argument| &argument[1]));
        let passed = Vec::from_iter(passed.map(String::as_str)).join(", ");
        let inputs = Vec::from_iter(constants.iter().map(|constant| constant.ty).chain(inputs));
        let names = if results.is_empty() { String::new() } else { format!("%r:{} = ", results.len()) };
        writeln!(
            writer.body,
            "  {names}func.call @{name}({passed}) : ({}) -> ({})",
            inputs.join(", "),
            results.join(", ")
        )
        .unwrap();
        let results = (0..).zip(results).filter_map(|(index, ty)| Some((format!("%r#{index}"), Type::read(ty)?)));
        let memrefs = arguments.iter().zip(&types).filter(|entry| entry.1.is_memref());
        let shown = results.chain(memrefs.map(|(argument, ty)| (argument[0].clone(), ty.made_static(vscale))));
        let shown = Vec::from_iter(shown.filter(|(_, ty)| !ty.is_memref() || !ty.dims.contains(&"?".into())));
        let values = Vec::from_iter(shown.iter().map(|(value, ty)| writer.answer(value.clone(), ty))).join(", ");
        let answer = |ty: Type| (with_fixed_sizes(&ty.spelled("tensor", "i64"), vscale), ty.element);
        let answers = Vec::from_iter(shown.into_iter().map(|(_, ty)| answer(ty)));
        let (Writer { globals, body, .. }, types) = (writer, type_text(&answers));
        let wrapper =
            format!("{globals}func.func @{ANSWERS}() -> ({types}) {{\n{body}  return {values} : {types}\n}}\n");
        (!answers.is_empty()).then_some(Harness { program, wrapper, answers, lifted: lifted.len(), vscale })
    }

    pub fn for_crease(&self) -> String {
        format!("{}\n{}}}\n", self.program, self.wrapper)
    }

    pub fn for_runner(&self) -> String {
        let mut body =
            format!("  %r:{} = call @{ANSWERS}() : () -> ({})\n", self.answers.len(), type_text(&self.answers));
        for (index, (ty, _)) in self.answers.iter().enumerate() {
            writeln!(body, "  %any{index} = tensor.cast %r#{index} : {ty} to tensor<*xi64>").unwrap();
            writeln!(body, "  call @printMemrefI64(%any{index}) : (tensor<*xi64>) -> ()").unwrap();
        }
        let declaration = "func.func private @printMemrefI64(tensor<*xi64> {bufferization.access = \"read\"})";
        let program = without_scalable_vectors(&format!("{}\n{}", self.program, self.wrapper), self.vscale);
        format!("{program}{declaration}\nfunc.func @{PRINTER}() {{\n{body}  return\n}}\n}}\n")
    }
}

/// Few processors have scalable vectors, so the reference runs the same program on vectors of the sizes that they have.
fn without_scalable_vectors(program: &str, vscale: u32) -> String {
    let fixed = |after_keyword: &str| match after_keyword.split_once('>') {
        Some((dims, rest)) => format!("vector<{}>{rest}", with_fixed_sizes(dims, vscale)),
        None => after_keyword.into(),
    };
    let mut pieces = program.split("vector<");
    let start = pieces.next().unwrap_or_default().to_string();
    (start + &pieces.map(fixed).collect::<String>())
        .replace("vector.vscale", &format!("arith.constant {vscale} : index"))
}

fn type_text(answers: &[(String, String)]) -> String {
    Vec::from_iter(answers.iter().map(|answer| answer.0.as_str())).join(", ")
}
