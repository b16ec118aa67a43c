//! What the nodes of a rule stand for while it runs.

use std::ops::Range;

use super::miss::{Miss, Reason};
use super::program::{Form, Kind, Pick, Program, Var};
use crate::define::{Match, Why, ensure};
use crate::ir::{Attr, Ir, Op, Type, Types, Value, Values};
use crate::problem::listed;

/// A single value or type is a list of one.
#[derive(Clone, PartialEq, Hash)]
pub enum Item {
    Op(Op),
    Attr(Attr),
    Values(Values),
    Types(Types),
}

/// Cuts a text to a length that fits in a message.
pub fn shortened(mut text: String) -> String {
    if let Some((end, _)) = text.char_indices().nth(60) {
        text.replace_range(end.., "…");
    }
    text
}

impl Item {
    pub fn of_type(ty: Type) -> Item {
        Item::Types([ty][..].into())
    }

    pub fn values(&self, ir: &Ir) -> Values {
        match self {
            Item::Op(op) => ir.results(*op),
            Item::Values(values) => values.clone(),
            _ => Values::new(),
        }
    }

    pub fn value(&self, ir: &Ir) -> Match<Value> {
        if let [value] = self.values(ir)[..] { Ok(value) } else { Err("there is not exactly one value") }
    }

    pub fn types(&self, ir: &Ir) -> Types {
        match self {
            Item::Attr(attr) => attr.ty().into_iter().collect(),
            Item::Types(types) => types.clone(),
            _ => ir.types(&self.values(ir)),
        }
    }

    pub fn ty(&self, ir: &Ir) -> Match<Type> {
        if let [ty] = self.types(ir)[..] { Ok(ty) } else { Err("there is not exactly one type") }
    }

    /// An attribute, or what a value is a constant of.
    pub fn attr(&self, ir: &Ir) -> Match<Attr> {
        match self {
            Item::Attr(attr) => Ok(*attr),
            _ => ir.constant(self.value(ir)?).ok_or("the value is not a constant"),
        }
    }

    pub fn describe(&self, ir: &Ir) -> String {
        shortened(match self {
            Item::Op(op) => format!("'{}'", ir.name(*op)),
            Item::Attr(attr) => attr.to_string(),
            Item::Types(types) if types.len() == 1 => types[0].to_string(),
            Item::Types(types) => listed(types),
            Item::Values(values) => match values[..] {
                [value] => ir
                    .defining_op(value)
                    .map_or("a block argument".into(), |op| format!("a result of '{}'", ir.name(op))),
                _ => format!("{} values", values.len()),
            },
        })
    }
}

/// MLIR's PDL knows no declared slots: without segment sizes, a group is all that stands from its number on.
pub fn unsized_group(index: usize, count: usize) -> Range<usize> {
    index.min(count)..count
}

pub const NOT_ONE: Why = "PDL takes all values from this place on, and that is not exactly one";

/// MLIR 22 does not compare a type range or a named result that stands in two places of a match, and takes a group of
/// results to be all from its number on.
#[derive(Clone, Copy, PartialEq)]
pub enum Quirks {
    AsMlir,
    Fixed,
}

#[derive(Clone)]
pub struct Bindings<'a> {
    pub program: &'a Program,
    /// What each node stands for, as far as that is known yet.
    pub items: Vec<Option<Item>>,
    pub quirks: Quirks,
}

impl Bindings<'_> {
    pub fn get(&self, var: Var) -> Match<&Item> {
        self.items[var].as_ref().ok_or("something that it needs is not known yet")
    }

    pub fn op(&self, var: Var) -> Match<Op> {
        if let Item::Op(op) = self.get(var)? { Ok(*op) } else { Err("this is no op") }
    }

    pub fn values(&self, ir: &Ir, vars: &[Var]) -> Result<Values, Reason> {
        let mut all = Values::new();
        for &var in vars {
            all.extend(self.get(var)?.values(ir));
            within_limit(all.len())?;
        }
        Ok(all)
    }

    pub fn types(&self, ir: &Ir, vars: &[Var]) -> Result<Types, Reason> {
        let mut all = Types::new();
        for &var in vars {
            all.extend(self.get(var)?.types(ir));
            within_limit(all.len())?;
        }
        Ok(all)
    }

    fn results(&self, ir: &Ir, var: Var, pick: Pick) -> Result<Values, Reason> {
        let op = self.op(var)?;
        let name = ir.name(op);
        let all = ir.results(op);
        let was_to_infer =
            self.program.op_form(var).is_some_and(|form| form.has_unread_definition && form.types.is_empty());
        ensure!(
            !(was_to_infer && all.is_empty() && var >= self.program.rewrite_start),
            Reason::unknown(format!("the result types of a new '{name}'; give them with '-> (…)'"))
        );
        Ok(match pick {
            Pick::All => all,
            Pick::One(index) => all.get(index..=index).ok_or("the op has no such result")?.into(),
            Pick::Group(index) if self.quirks == Quirks::Fixed && index < ir.def(op).results.len() => {
                ir.result_group_at(op, index)
            }
            Pick::Group(index) => all[unsized_group(index, all.len())].into(),
            Pick::Unread if all.len() == 1 => all,
            Pick::Unread => {
                return Err(Reason::unknown(format!("which results of '{name}' are meant; pick them by number")));
            }
        })
    }

    /// What a node gives, if it follows from others and changes nothing.
    pub fn evaluate(&self, ir: &Ir, var: Var) -> Result<Option<Item>, Miss> {
        let node = &self.program.nodes[var];
        let miss_for = |reason| Miss { at: var, reason, found: None };
        let miss = |why| miss_for(Reason::Other(why));
        Ok(Some(match &node.form {
            Form::Literal(item) => item.clone(),
            Form::Results(op, pick) => {
                let picked = self.results(ir, *op, *pick).map_err(miss_for)?;
                if picked.len() != 1 && !node.kind.is_range() {
                    return Err(miss(NOT_ONE));
                }
                Item::Values(picked)
            }
            Form::Range(parts) if node.kind == Kind::TypeRange => Item::Types(self.types(ir, parts).map_err(miss_for)?),
            Form::Range(parts) => Item::Values(self.values(ir, parts).map_err(miss_for)?),
            Form::Call { builtin, args, is_negated } => {
                let args: Vec<_> = args.iter().map(|&arg| self.get(arg)).collect::<Match<_>>().map_err(miss)?;
                let outcome = match (builtin.run)(ir, &args) {
                    Ok(_) if *is_negated => Err("the constraint holds".into()),
                    // A constraint that stopped at a limit is not known to fail.
                    Err(reason) if *is_negated && reason.limit().is_none() => Ok(None),
                    outcome => outcome,
                };
                return outcome.map_err(|reason| Miss { at: var, reason, found: Some(args[0].clone()) });
            }
            Form::Check { constraint, arg, is_negated } => {
                let item = self.get(*arg).map_err(miss)?;
                let reason = match constraint.holds(ir, item) {
                    Ok(holds) if holds != *is_negated => return Ok(None),
                    Ok(true) => "the constraint holds".into(),
                    Ok(false) => "the constraint does not hold".into(),
                    Err(reason) => reason,
                };
                return Err(Miss { at: var, reason, found: Some(item.clone()) });
            }
            _ => return Ok(None),
        }))
    }
}

fn within_limit(length: usize) -> Result<(), Reason> {
    if length <= crate::limits::RULE_RANGE { Ok(()) } else { Err(Reason::RangeTooLong) }
}
