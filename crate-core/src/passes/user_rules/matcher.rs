//! Matching a rule: from its root down through operands, then up to users, then the constraints.

use std::ops::Range;

use super::item::{Bindings, Item, Miss, NOT_ONE, rest};
use super::program::{Form, Kind, OpForm, Program, Var};
use crate::define::{Match, Traits, Why, ensure};
use crate::ir::{Ir, Op, PROPERTIES};
use crate::limits;

pub const TOO_MANY_USERS: Why = "there are too many users to try";

pub fn find<'a>(ir: &Ir, program: &'a Program, root: Op, compares_all: bool) -> Result<Bindings<'a>, Miss> {
    let mut bindings = Bindings { program, items: vec![None; program.nodes.len()], compares_all };
    bindings.bind(ir, program.root, Item::Op(root))?;
    bindings.join(ir, &program.joins, &mut { limits::RULE_USERS })
}

/// Of an op kept as text, Crease cannot tell which operands and attributes it has.
fn is_readable(ir: &Ir, op: Op) -> bool {
    let mut types = ir.operand_types(op).into_iter().chain(ir.result_types(op));
    !ir.has(op, Traits::VERBATIM) && types.all(|ty| !ty.is_unknown())
}

impl<'a> Bindings<'a> {
    /// Tries each user for the first of the joins, until the whole rule matches.
    fn join(mut self, ir: &Ir, joins: &[(Var, Var)], tries: &mut usize) -> Result<Bindings<'a>, Miss> {
        let Some((&(user, operand), later)) = joins.split_first() else {
            for var in 0..self.program.rewrite_start {
                self.settle(ir, var)?;
            }
            return Ok(self);
        };
        // A result is matched anew at its user, which has it compared there.
        let shared = match self.program.nodes[operand].form {
            Form::Results(..) => self.items[operand].take().or(self.evaluate(ir, operand)?),
            _ => self.items[operand].clone(),
        };
        let mut miss = Miss { at: user, why: "no op uses the value", found: None };
        let values = shared.map(|item| item.values(ir)).unwrap_or_default();
        for candidate in values.first().into_iter().flat_map(|&value| ir.users(value)) {
            *tries = tries.checked_sub(1).ok_or(Miss { at: user, why: TOO_MANY_USERS, found: None })?;
            let mut attempt = self.clone();
            match attempt.bind(ir, user, Item::Op(candidate)).and_then(|()| attempt.join(ir, later, tries)) {
                Ok(bindings) => return Ok(bindings),
                // A user of another name says least about what is wrong.
                Err(other) if other.why == OTHER_OP && miss.found.is_some() => {}
                Err(other) => miss = other,
            }
        }
        Err(miss)
    }

    /// Works out a node that follows from others, and holds it to what it was matched with.
    fn settle(&mut self, ir: &Ir, var: Var) -> Result<(), Miss> {
        match (self.evaluate(ir, var)?, &self.items[var]) {
            (Some(item), None) => self.items[var] = Some(item),
            (Some(item), Some(found)) if item != *found => {
                let is_range = self.program.kind(var).is_range() && matches!(item, Item::Values(_));
                let why = if is_range { OTHER_RANGE } else { "something else stands there" };
                return Err(Miss { at: var, why, found: Some(found.clone()) });
            }
            _ => {}
        }
        Ok(())
    }

    pub fn bind(&mut self, ir: &Ir, var: Var, item: Item) -> Result<(), Miss> {
        let miss = |why| Miss { at: var, why, found: Some(item.clone()) };
        let node = &self.program.nodes[var];
        if let Some(known) = &self.items[var] {
            let is_skipped =
                !self.compares_all && (node.kind == Kind::TypeRange || matches!(node.form, Form::Results(..)));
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
                let maker = values.first().and_then(|&value| ir.defining_op(value));
                self.bind(ir, *op, Item::Op(maker.ok_or_else(|| miss("no op makes the operand"))?))
            }
            (Form::Op(form), &Item::Op(op)) => {
                for (part, item) in self.parts(ir, form, op).map_err(miss)? {
                    self.bind(ir, part, item)?;
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// What each variable of an op's form meets in an op.
    fn parts(&self, ir: &Ir, form: &OpForm, op: Op) -> Match<Vec<(Var, Item)>> {
        ensure!(form.name.is_none_or(|name| *name == *ir.name(op)), OTHER_OP);
        ensure!(
            is_readable(ir, op),
            "the op, or one that feeds it, is in a syntax that Crease cannot read; use generic form"
        );
        let (operands, types) = (ir.operands(op), ir.result_types(op));
        let group = |index| match ir.def(op).has_segment_sizes() && form.operands.len() > 1 {
            true => ir.group_range_at(op, index),
            false => rest(index, operands.len()),
        };
        let mut parts = Vec::new();
        for (var, range) in
            self.share_out(&form.operands, operands.len(), &group, "the op has another number of operands")?
        {
            parts.push((var, Item::Values(operands.get(range).unwrap_or_default().into())));
        }
        for &(name, var) in &form.attrs {
            let attr = ir.attr(op, PROPERTIES).and_then(|properties| properties.get(&name)).or(ir.attr(op, &name));
            parts.push((var, Item::Attr(attr.ok_or("the op lacks one of these attributes")?)));
        }
        let group = |index| rest(index, types.len());
        for (var, range) in self.share_out(&form.types, types.len(), &group, "the op has another number of results")? {
            parts.push((var, Item::Types(types[range].into())));
        }
        Ok(parts)
    }

    /// Variables go by position up to the first range, and by group from there on.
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

const OTHER_OP: &str = "the op has another name";
const OTHER_RANGE: &str = "all of the op's results would have to be all operands from this place on; '.0' picks one";
