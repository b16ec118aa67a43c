//! Matching a rule: from its root down through operands, then up to users, then the constraints.

use std::ops::Range;

use super::item::{Bindings, Item, NOT_ONE, Quirks, unsized_group};
use super::miss::{Miss, Reason};
use super::program::{Form, Join, Kind, OpForm, Program, Var};
use crate::define::{Match, Traits, Why, ensure};
use crate::ir::{Attr, Ir, Op, PROPERTIES, SEGMENT_SIZES, segment};
use crate::limits;

const OTHER_RANGE: Why = "all of the op's results would have to be all operands from this place on; '.0' picks one";
const UNREADABLE: Why = "the op, or one that feeds it, is in a syntax that Crease cannot read; use generic form";

pub fn find<'a>(ir: &Ir, program: &'a Program, root: Op, quirks: Quirks) -> Result<Bindings<'a>, Miss> {
    let mut bindings = Bindings { program, items: vec![None; program.nodes.len()], quirks };
    bindings.bind(ir, program.root, Item::Op(root))?;
    let mut tries = limits::RULE_USERS;
    bindings.join(ir, &program.joins, &mut tries)
}

/// Of an op kept as text, Crease cannot tell which operands and attributes it has.
fn is_readable(ir: &Ir, op: Op) -> bool {
    let mut types = ir.operand_types(op).into_iter().chain(ir.result_types(op));
    !ir.has(op, Traits::VERBATIM) && types.all(|ty| !ty.is_unknown())
}

fn attribute(ir: &Ir, op: Op, name: &str) -> Option<Attr> {
    ir.probe(op).attr(PROPERTIES).and_then(|properties| properties.get(name)).or(ir.probe(op).attr(name))
}

impl<'a> Bindings<'a> {
    /// Tries each user for the first of the joins, until the whole rule matches.
    fn join(mut self, ir: &Ir, joins: &[Join], tries: &mut usize) -> Result<Bindings<'a>, Miss> {
        let Some((&Join { user, operand }, later)) = joins.split_first() else {
            self.check_all_derived(ir)?;
            return Ok(self);
        };
        // A result is matched anew at its user, which has it compared there.
        let shared = match self.program.nodes[operand].form {
            Form::Results(..) => self.items[operand].take().or(self.evaluate(ir, operand)?),
            _ => self.items[operand].clone(),
        };
        let mut miss = Miss { at: user, reason: "no op uses the value".into(), found: None };
        let values = shared.map(|item| item.values(ir)).unwrap_or_default();
        for candidate in values.first().into_iter().flat_map(|&value| ir.users(value)) {
            *tries = tries.checked_sub(1).ok_or(Miss { at: user, reason: Reason::TooManyUsers, found: None })?;
            let mut attempt = self.clone();
            match attempt.bind(ir, user, Item::Op(candidate)).and_then(|()| attempt.join(ir, later, tries)) {
                Ok(bindings) => return Ok(bindings),
                Err(_) if matches!(miss.reason, Reason::Unknown(_)) => {}
                // A user of another name says least about what is wrong.
                Err(Miss { reason: Reason::OtherOp, .. }) if miss.found.is_some() => {}
                Err(other) => miss = other,
            }
        }
        Err(miss)
    }

    /// A constraint that cannot be decided matters only if all the others hold.
    fn check_all_derived(&mut self, ir: &Ir) -> Result<(), Miss> {
        let mut undecided = Ok(());
        for var in 0..self.program.rewrite_start {
            let is_check = matches!(self.program.nodes[var].form, Form::Check { .. });
            match self.check_derived(ir, var) {
                Err(miss @ Miss { reason: Reason::Unknown(_), .. }) if is_check => undecided = Err(miss),
                outcome => outcome?,
            }
        }
        undecided
    }

    /// Works out a node that follows from others, and holds it to what it was matched with.
    pub fn check_derived(&mut self, ir: &Ir, var: Var) -> Result<(), Miss> {
        match (self.evaluate(ir, var)?, &self.items[var]) {
            (Some(item), None) => self.items[var] = Some(item),
            (Some(item), Some(found)) if item != *found => {
                let is_range = self.program.kind(var).is_range() && matches!(item, Item::Values(_));
                let why = if is_range { OTHER_RANGE } else { "something else stands there" };
                return Err(Miss { at: var, reason: why.into(), found: Some(found.clone()) });
            }
            _ => {}
        }
        Ok(())
    }

    /// Matches a node with an item, and its parts with the item's parts.
    pub fn bind(&mut self, ir: &Ir, var: Var, item: Item) -> Result<(), Miss> {
        let miss_for = |reason| Miss { at: var, reason, found: Some(item.clone()) };
        let miss = |why| miss_for(Reason::Other(why));
        let node = &self.program.nodes[var];
        if let Some(known) = &self.items[var] {
            let mlir_skips = node.kind == Kind::TypeRange || matches!(node.form, Form::Results(..));
            let is_skipped = mlir_skips && self.quirks == Quirks::AsMlir;
            return if is_skipped || *known == item {
                Ok(())
            } else {
                Err(miss("two different things would have to be the same"))
            };
        }
        self.items[var] = Some(item.clone());
        match (&node.form, &item) {
            (Form::Any(Some(_)), Item::Attr(attr)) if attr.ty().is_none() => Err(miss("the attribute has no type")),
            (Form::Any(Some(ty)), _) => self.bind(ir, *ty, Item::Types(item.types(ir))),
            (Form::Results(op, _), Item::Values(values)) => {
                let definition = values.first().and_then(|&value| ir.defining_op(value));
                self.bind(ir, *op, Item::Op(definition.ok_or_else(|| miss("no op makes the operand"))?))
            }
            (Form::Op(form), &Item::Op(op)) => {
                for (part, item) in self.parts(ir, form, op).map_err(miss_for)? {
                    self.bind(ir, part, item)?;
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// What each variable of an op's form meets in an op.
    fn parts(&self, ir: &Ir, form: &OpForm, op: Op) -> Result<Vec<(Var, Item)>, Reason> {
        ensure!(form.name.is_none_or(|name| *name == *ir.name(op)), Reason::OtherOp);
        ensure!(is_readable(ir, op), Reason::Other(UNREADABLE));
        let mut parts = Vec::new();

        let operands = ir.operands(op);
        let has_segments = ir.def(op).has_segment_sizes() || form.has_unread_definition;
        // A lone range stands for all operands, whatever their segments.
        let sizes = if has_segments && form.operands.len() > 1 { attribute(ir, op, SEGMENT_SIZES) } else { None };
        let group = |index| match sizes.and_then(Attr::as_ints) {
            Some(sizes) => segment(sizes, index, operands.len()),
            None => unsized_group(index, operands.len()),
        };
        let shares = self.share_out(&form.operands, operands.len(), &group, "the op has another number of operands")?;
        for (var, range) in shares {
            parts.push((var, Item::Values(operands.get(range).unwrap_or_default().into())));
        }

        for &(name, var) in &form.attrs {
            parts.push((var, Item::Attr(attribute(ir, op, &name).ok_or("the op lacks one of these attributes")?)));
        }

        let types = ir.result_types(op);
        let group = |index| unsized_group(index, types.len());
        for (var, range) in self.share_out(&form.types, types.len(), &group, "the op has another number of results")? {
            parts.push((var, Item::Types(types[range].into())));
        }
        Ok(parts)
    }

    /// Shares out `count` operands or results. Variables go by position up to the first range, and then by group.
    fn share_out(
        &self,
        vars: &[Var],
        count: usize,
        group: &dyn Fn(usize) -> Range<usize>,
        wrong_count: &'static str,
    ) -> Match<Vec<(Var, Range<usize>)>> {
        let is_range = |var: &Var| self.program.kind(*var).is_range();
        let singles = vars.iter().filter(|var| !is_range(var)).count();
        ensure!(count == singles || (count > singles && singles < vars.len()), wrong_count);
        let first_range = vars.iter().position(is_range).unwrap_or(vars.len());
        let share = |(index, var): (usize, &Var)| {
            let range = if index < first_range { index..index + 1 } else { group(index) };
            if is_range(var) || range.len() == 1 { Ok((*var, range)) } else { Err(NOT_ONE) }
        };
        vars.iter().enumerate().map(share).collect()
    }
}
