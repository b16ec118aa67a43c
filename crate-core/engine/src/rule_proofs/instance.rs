//! Building the IR that a pattern matches, and applying the rule to it.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::context::OtherUses;
use super::skeleton::{AttrSource, MatchedOp, Skeleton};
use super::typing::Typing;
use crate::define::{Function, Guards, MODULE};
use crate::ir::{Attr, Draft, Ir, Op, SYMBOL_NAME, Type, Types, Value};
use crate::passes::user_rules::item::Item;
use crate::passes::user_rules::{RuleSet, match_and_rewrite};
use crate::problem::Span;
use crate::registry;
use crate::rewrite::{Halt, Journal, Rewriter, Trace};
use crate::syntax::{self, PrintOptions};
use crate::timeline::run::Recorder;
use crate::verify::{self, Finding, Verifier};

/// One of the user's rules.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub set: &'a Rc<RuleSet>,
    pub index: usize,
}

impl Subject<'_> {
    pub fn name(self) -> String {
        self.set.rules[self.index].rule.name("")
    }
}

/// A skeleton with all but its constants chosen.
pub struct Variant<'a> {
    pub subject: Subject<'a>,
    pub skeleton: &'a Skeleton<'a>,
    pub typing: &'a Typing,
    /// One for each of the skeleton's choices.
    pub attrs: Vec<Option<Attr>>,
    pub other_uses: &'a OtherUses,
}

/// A valid function that has the matched ops. The ids in it do not depend on the values of its constants.
pub struct Instance {
    pub ir: Ir,
    pub function: Op,
    /// One for each of the skeleton's ops.
    pub ops: Vec<Op>,
    /// By cell.
    pub values: Vec<Value>,
}

/// What came of applying the rule to an instance.
pub enum Rewritten {
    /// With the part of the rule that gave up, and why.
    Missed(String),
    /// MLIR would have undefined behaviour, in this way.
    Crashed(String),
    /// With at least one error.
    Invalid(Ir, Vec<Finding>),
    Valid(Applied),
}

pub struct Applied {
    pub after: Ir,
    /// What each node of the rule stood for.
    pub items: Vec<Option<Item>>,
}

/// Stands in for a constant where only its type matters.
pub fn placeholder(ty: Type) -> Option<Attr> {
    if ty.is_memref() { None } else { Attr::uniform_number(ty, 0) }
}

fn draft(op: &MatchedOp, typing: &Typing, operands: &[Value], attr: &dyn Fn(AttrSource) -> Option<Attr>) -> Draft {
    let mut draft = op.def.draft();
    let mut rest = operands;
    for &size in &op.segments {
        let group;
        (group, rest) = rest.split_at(size);
        draft.push_group(group);
    }
    draft.results = op.results.iter().map(|&cell| typing[cell]).collect();
    op.attrs.iter().for_each(|&(name, source)| draft.set_any_attr(name, attr(source)));
    draft
}

/// Whether an op is valid with these types and its plainest attributes.
pub fn is_valid_alone(scratch: &mut Ir, skeleton: &Skeleton, op: &MatchedOp, typing: &Typing) -> bool {
    let operands: Vec<_> = op.operands.iter().map(|&cell| scratch.new_placeholder(typing[cell])).collect();
    let draft = draft(op, typing, &operands, &|source| match source {
        AttrSource::Literal(attr) => Some(attr),
        AttrSource::Choice(index) => skeleton.choices[index].values[0],
        AttrSource::Constant(_) => placeholder(typing[op.results[0]]),
    });
    let op = scratch.create(draft, Span::default());
    verify::has_declared_form(scratch, op) && verify::passes_own_checks(scratch, op)
}

impl Variant<'_> {
    pub fn constant_types(&self) -> Vec<Type> {
        self.skeleton.constants.iter().map(|constant| self.typing[constant.cell]).collect()
    }

    /// The attribute of an open constant that is chosen to be poison.
    pub fn poison(&self, constant: usize) -> Option<Attr> {
        self.attrs[self.skeleton.constants[constant].poison?]
    }

    /// A constant op, if possible of the dialect that uses it.
    fn materialize(&self, input: usize, value: Attr) -> Option<Draft> {
        let user = self.skeleton.ops.iter().find(|op| op.operands.contains(&input))?;
        let mut dialects =
            registry::dialect(user.def.dialect_name()).into_iter().chain(registry::dialects().iter().copied());
        dialects.find_map(|dialect| (dialect.materialize)(value, self.typing[input]))
    }

    /// `None` if the IR would not be valid.
    pub fn build(&self, constants: &[Attr]) -> Option<Instance> {
        let Variant { skeleton, typing, .. } = *self;
        let mut ir = Ir::default();
        let body = ir.new_block();
        let append = |ir: &mut Ir, draft: Draft| {
            let op = ir.create(draft, Span::default());
            ir.place_op(op, ir.end_of(body));
            op
        };
        let mut values = vec![Value::MISSING; typing.len()];
        for &input in &skeleton.inputs {
            values[input] = match skeleton.constants.iter().position(|constant| constant.cell == input) {
                Some(index) => {
                    let op = append(&mut ir, self.materialize(input, self.poison(index).unwrap_or(constants[index]))?);
                    ir.complete_results(op).ok()?;
                    ir.result(op)
                }
                None => ir.add_args(body, &[typing[input]])[0],
            };
        }
        let mut ops = Vec::new();
        for matched in &skeleton.ops {
            let operands: Vec<_> = matched.operands.iter().map(|&cell| values[cell]).collect();
            let draft = draft(matched, typing, &operands, &|source| match source {
                AttrSource::Literal(attr) => Some(attr),
                AttrSource::Choice(index) => self.attrs[index],
                AttrSource::Constant(index) => Some(constants[index]),
            });
            let op = append(&mut ir, draft);
            matched.results.iter().zip(ir.results(op)).for_each(|(&cell, result)| values[cell] = result);
            ops.push(op);
        }

        let mut module = MODULE.draft();
        module.fill_in_regions(&mut ir);
        let top = ir.new_block();
        ir.place_block(top, module.regions[0], None);
        ir.root = ir.create(module, Span::default());
        let function = (registry::fragment_host().wrap)(&mut ir, body, top);
        let end = ir.terminator(body);
        let returned = values.iter().zip(self.other_uses).flat_map(|(&value, &uses)| std::iter::repeat_n(value, uses));
        ir.splice_operands(end, 0..ir.operand_count(end), &returned.collect::<Vec<_>>());
        Function::of(&ir, function)?.update_signature(&mut ir);
        ir.set_attrs(function, ir.attrs(function).with_entry(SYMBOL_NAME.into(), Some(Attr::string("f"))));
        if !Verifier::default().problems(&ir, ir.root).is_empty() {
            return None;
        }
        Some(Instance { ir, function, ops, values })
    }

    /// Applies the rule once, as any pass would.
    pub fn rewrite(&self, instance: &Instance) -> Rewritten {
        let Subject { set, index, .. } = self.subject;
        let program = self.skeleton.program;
        let root = self.skeleton.ops.iter().position(|op| op.var == program.root);
        let root = root.map_or(Op::MISSING, |position| instance.ops[position]);
        let mut rw = instance.rewriter(set, Vec::new(), Recorder::new(Journal::Kept, None));
        let mut items = Vec::new();
        let mut detail = None;
        let outcome = rw.step(set.rules[index].rule, root, &mut |rw| {
            let bindings = match_and_rewrite(rw, program, root).map_err(|miss| {
                detail = Some(set.describe(rw, program, &miss));
                miss.reason.why()
            })?;
            items = bindings.items;
            Ok(())
        });
        if let Some(Halt::Undefined(how)) = rw.trace.halt.take() {
            return Rewritten::Crashed(how);
        }
        if let Err(why) = outcome {
            return Rewritten::Missed(detail.unwrap_or_else(|| why.into()));
        }
        let errors = rw.problems(rw.root);
        let after = rw.copy_of_state();
        if errors.is_empty() { Rewritten::Valid(Applied { after, items }) } else { Rewritten::Invalid(after, errors) }
    }
}

impl Instance {
    pub fn argument_types(&self) -> Types {
        self.ir.types(&self.ir.args(self.ir.body(self.function)))
    }

    /// For a copy of the instance.
    pub fn rewriter(&self, set: &Rc<RuleSet>, disabled_rules: Vec<String>, recorder: Rc<Recorder>) -> Rewriter {
        let trace = Trace::new(Journal::Kept, recorder, Verifier::default(), None);
        Rewriter::new(self.ir.copy_of_state(), Guards::None, disabled_rules, set.clone(), trace)
    }

    /// The function, in its own state or a later one. Custom syntax might hide what is wrong with an op.
    pub fn print(&self, state: &Ir, errors: &[Finding]) -> String {
        let faulty: FxHashSet<_> = errors.iter().map(|error| error.op).collect();
        let options = PrintOptions { generic_ops: Some(&faulty), local_scope: true, ..PrintOptions::default() };
        syntax::print(state, self.function, options)
    }
}
