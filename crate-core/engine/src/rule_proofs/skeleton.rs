//! The most general IR that a pattern matches, with its types, constants and flags still open.

use super::attributes::{self, Choice};
use crate::define::{Arity, Constraint, OpDef, Tie, Traits};
use crate::ir::{Attr, Name, Type};
use crate::passes::user_rules::builtins::Sense;
use crate::passes::user_rules::included::Included;
use crate::passes::user_rules::item::{Item, unsized_group};
use crate::passes::user_rules::program::{Form, Kind, OpForm, Pick, Program, Var};
use crate::registry;
use crate::timeline::Answer;

/// Something that has one type: a value, an attribute, or a type variable.
pub type Cell = usize;

/// What the pattern, or an op's definition, asks of a cell's type.
#[derive(Clone, Copy)]
pub enum Demand {
    Is(Type),
    SameAs(Cell),
    Slot(&'static Constraint),
    Check { constraint: Included, is_negated: bool },
}

/// Where a matched op gets an attribute from.
#[derive(Clone, Copy)]
pub enum AttrSource {
    Literal(Attr),
    /// One of [`Skeleton::choices`].
    Choice(usize),
    /// One of [`Skeleton::constants`].
    Constant(usize),
}

pub struct MatchedOp {
    pub var: Var,
    pub def: &'static OpDef,
    pub operands: Vec<Cell>,
    /// How many operands each declared slot has.
    pub segments: Vec<usize>,
    pub results: Vec<Cell>,
    pub attrs: Vec<(Name, AttrSource)>,
}

/// A constant whose value the pattern leaves open.
pub struct OpenConstant {
    pub cell: Cell,
    /// The node that its attribute is matched with, if one is.
    pub attr: Option<Var>,
    /// The choice of whether it is poison, if the pattern takes a poison constant too.
    pub poison: Option<usize>,
}

pub struct Skeleton<'a> {
    pub program: &'a Program,
    /// Each comes after those whose results it uses, and the root comes before any other user.
    pub ops: Vec<MatchedOp>,
    /// The values that no matched op defines.
    pub inputs: Vec<Cell>,
    pub constants: Vec<OpenConstant>,
    pub choices: Vec<Choice>,
    /// What each node stands for, as far as its types go. `None` for most nodes of the rewrite.
    pub cells: Vec<Option<Vec<Cell>>>,
    /// By cell.
    pub demands: Vec<Vec<Demand>>,
    /// Why the pattern also matches IR that is not like this, so that it can be refuted but not proved.
    pub caveat: Option<String>,
}

const OVERLAP: &str = "its operands do not fit those that the op takes";

impl<'a> Skeleton<'a> {
    /// The error completes "not decided, as …".
    pub fn of(program: &'a Program) -> Answer<Skeleton<'a>> {
        let mut skeleton = Skeleton {
            program,
            ops: Vec::new(),
            inputs: Vec::new(),
            constants: Vec::new(),
            choices: Vec::new(),
            cells: vec![None; program.nodes.len()],
            demands: Vec::new(),
            caveat: None,
        };
        skeleton.match_op(program.root)?;
        for join in &program.joins {
            skeleton.warn("it matches the users of a value, which may stand anywhere".into());
            // The matcher compares this one anew.
            if matches!(program.nodes[join.operand].form, Form::Results(..)) {
                skeleton.cells[join.operand] = None;
            }
            skeleton.match_op(join.user)?;
        }
        (0..program.nodes.len()).for_each(|var| skeleton.derive(var));
        attributes::open_unmentioned(&mut skeleton)?;
        Ok(skeleton)
    }

    pub fn warn(&mut self, caveat: String) {
        self.caveat.get_or_insert(caveat);
    }

    pub fn new_cell(&mut self) -> Cell {
        self.demands.push(Vec::new());
        self.demands.len() - 1
    }

    pub fn cells_of(&self, var: Var) -> &[Cell] {
        self.cells[var].as_deref().unwrap_or_default()
    }

    fn tie(&mut self, cells: &[Cell], others: &[Cell]) {
        for (&cell, &other) in cells.iter().zip(others) {
            self.demands[cell].push(Demand::SameAs(other));
        }
    }

    /// Matches a node of types, or an attribute's, with the types of some cells.
    pub fn match_types(&mut self, var: Var, cells: &[Cell]) {
        match self.cells[var].clone() {
            // MLIR does not compare a type range where it stands a second time.
            Some(_) if self.program.kind(var) == Kind::TypeRange => {}
            Some(earlier) => self.tie(cells, &earlier),
            None => {
                self.cells[var] = Some(cells.into());
                if let Form::Any(Some(ty)) = self.program.nodes[var].form {
                    self.match_types(ty, cells);
                }
            }
        }
    }

    /// Visits the parts of an op in the matcher's order, which decides where a node stands first.
    fn match_op(&mut self, var: Var) -> Answer<()> {
        let program = self.program;
        let (Some(form), None) = (program.op_form(var), &self.cells[var]) else { return Ok(()) };
        let def = definition(form)?;
        let result_sizes = self.sizes(def, def.results.iter().map(|slot| slot.arity).collect(), &form.types);
        let results: Vec<_> = (0..result_sizes.iter().sum()).map(|_| self.new_cell()).collect();
        self.cells[var] = Some(results.clone());

        let segments = self.sizes(def, def.operands.iter().map(|slot| slot.arity).collect(), &form.operands);
        let mut operands = vec![None; segments.iter().sum()];
        let is_by_slot = def.has_segment_sizes() && form.operands.len() > 1;
        for (index, &operand) in form.operands.iter().enumerate() {
            let mut range = unsized_group(index, operands.len());
            if is_by_slot || !program.kind(operand).is_range() {
                range.end = range.end.min(index + 1);
            }
            self.match_values(operand, &mut operands[range])?;
        }
        let operands = operands.into_iter().collect::<Option<_>>().ok_or(OVERLAP)?;

        let mut op = MatchedOp { var, def, operands, segments, results, attrs: Vec::new() };
        attributes::match_mentioned(self, &mut op, form)?;
        for (index, &ty) in form.types.iter().enumerate() {
            let share = &op.results[unsized_group(index, op.results.len())];
            self.match_types(ty, if program.kind(ty).is_range() { share } else { &share[..share.len().min(1)] });
        }
        self.follow_definition(&op, &result_sizes);
        self.ops.push(op);
        Ok(())
    }

    /// How many values each of an op's slots gets, if the pattern lists `vars` for them.
    fn sizes(&mut self, def: &OpDef, arities: Vec<Arity>, vars: &[Var]) -> Vec<usize> {
        let mut sizes: Vec<_> = arities.iter().map(|&arity| usize::from(arity == Arity::One)).collect();
        let Some(open) = arities.iter().position(|&arity| arity != Arity::One) else { return sizes };
        let has_range = vars.iter().any(|&var| self.program.kind(var).is_range());
        if has_range || def.has_segment_sizes() {
            self.warn(format!("'{}' may have other numbers of operands or results than were tried", def.name));
        }
        if def.has_segment_sizes() && vars.len() == arities.len() {
            return vec![1; vars.len()];
        }
        let least = usize::from(has_range && arities[open] == Arity::Variadic);
        sizes[open] = vars.len().saturating_sub(sizes.iter().sum()).max(least);
        sizes
    }

    /// Fills in some operands of an op, and makes inputs of those that the pattern leaves open.
    fn match_values(&mut self, var: Var, operands: &mut [Option<Cell>]) -> Answer<()> {
        let form = &self.program.nodes[var].form;
        let is_first = self.cells[var].is_none();
        let known = match *form {
            Form::Results(op, pick) if is_first => {
                self.match_op(op)?;
                Some(self.picked(op, pick))
            }
            // MLIR does not compare a result where it stands a second time.
            Form::Results(..) => None,
            _ => self.cells[var].clone(),
        };
        let cells =
            known.unwrap_or_else(|| operands.iter().map(|cell| cell.unwrap_or_else(|| self.new_input())).collect());
        let fits = |(operand, &cell): (&mut Option<Cell>, &Cell)| *operand.get_or_insert(cell) == cell;
        if cells.len() > operands.len() && matches!(form, Form::Results(_, Pick::Group(_))) {
            return Err("it never matches: PDL takes a result to be all results from that one on".into());
        }
        if cells.len() != operands.len() || !operands.iter_mut().zip(&cells).all(fits) {
            return Err(OVERLAP.into());
        }
        if is_first {
            self.match_types(var, &cells);
        }
        Ok(())
    }

    fn new_input(&mut self) -> Cell {
        let cell = self.new_cell();
        self.inputs.push(cell);
        cell
    }

    fn picked(&self, op: Var, pick: Pick) -> Vec<Cell> {
        let all = self.cells_of(op);
        match pick {
            Pick::All | Pick::Unread => all.into(),
            Pick::One(index) => all.get(index..=index).unwrap_or_default().into(),
            Pick::Group(index) => all[unsized_group(index, all.len())].into(),
        }
    }

    /// Notes what an op's definition says of types. That only narrows the search, as the verifier has the last word.
    fn follow_definition(&mut self, op: &MatchedOp, result_sizes: &[usize]) {
        let def = op.def;
        let slots = def.operands.iter().zip(&op.segments).chain(def.results.iter().zip(result_sizes));
        let slots = slots.flat_map(|(slot, &size)| std::iter::repeat_n(slot, size));
        let all: Vec<_> = slots.zip(op.operands.iter().chain(&op.results).copied()).collect();
        for (position, &(slot, cell)) in all.iter().enumerate() {
            self.demands[cell].push(Demand::Slot(slot.constraint));
            self.demands[cell].extend(slot.constraint.only.map(|only| Demand::Is(only())));
            let by_trait = def.traits.contains(Traits::SAME_TYPE)
                || def.traits.contains(Traits::SAME_OPERAND_TYPES) && position < op.operands.len();
            for &(earlier, other) in &all[..position] {
                let ties_both = |tie: &Tie| matches!(tie, Tie::Same(names) if names.contains(&slot.name) && names.contains(&earlier.name));
                if by_trait || def.ties.iter().any(ties_both) {
                    self.tie(&[cell], &[other]);
                }
            }
        }
    }

    /// Notes what a node that follows from others says of types, and of which inputs are constants.
    fn derive(&mut self, var: Var) {
        match &self.program.nodes[var].form {
            Form::Results(op, pick) if self.cells[*op].is_some() => self.cells[var] = Some(self.picked(*op, *pick)),
            Form::Literal(item) => {
                let types = match item {
                    Item::Types(types) => types.to_vec(),
                    Item::Attr(attr) => attr.ty().into_iter().collect(),
                    _ => Vec::new(),
                };
                if self.cells[var].is_none() {
                    self.cells[var] = Some(types.iter().map(|_| self.new_cell()).collect());
                }
                for (cell, ty) in self.cells_of(var).to_vec().into_iter().zip(types) {
                    self.demands[cell].push(Demand::Is(ty));
                }
            }
            &Form::Check { constraint, arg, is_negated } if constraint.kind() == Kind::Type => {
                if let &[cell] = self.cells_of(arg) {
                    self.demands[cell].push(Demand::Check { constraint, is_negated });
                }
            }
            Form::Call { builtin, args, is_negated: false } => {
                let [first, last] = [args[0], args[args.len() - 1]].map(|arg| self.cells_of(arg).to_vec());
                if builtin.sense != Sense::Cast {
                    self.tie(&first, &last);
                }
                if builtin.gives == Some(Kind::Attr) && !last.is_empty() {
                    self.match_types(var, &last);
                }
                for &arg in builtin.constants(args) {
                    attributes::require_constant(self, arg, builtin.sense);
                }
            }
            _ => {}
        }
    }
}

fn definition(form: &OpForm) -> Answer<&'static OpDef> {
    let name = form.name.ok_or("it matches an op of any name")?;
    let def = registry::op(&name).ok_or_else(|| format!("Crease does not know what '{name}' does"))?;
    if !def.regions.is_empty() || def.traits.contains(Traits::TERMINATOR) {
        return Err(format!("it matches '{name}', which has regions or ends a block"));
    }
    Ok(def)
}
