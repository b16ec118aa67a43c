//! What the nodes of a rule stand for while it runs.

use std::ops::Range;

use super::miss::{Miss, Reason};
use super::program::{Form, Kind, Pick, Program, Var};
use crate::define::{Match, Why};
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

/// What is done about a variable that stands in two places of a match.
#[derive(Clone, Copy, PartialEq)]
pub enum Repeats {
    /// MLIR 22 forgets to compare the two if the variable is a type range or a named result.
    AsMlir,
    CompareAll,
}

#[derive(Clone)]
pub struct Bindings<'a> {
    pub program: &'a Program,
    /// What each node stands for, as far as that is known yet.
    pub items: Vec<Option<Item>>,
    pub repeats: Repeats,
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

    /// What a node gives, if it follows from others and changes nothing.
    pub fn evaluate(&self, ir: &Ir, var: Var) -> Result<Option<Item>, Miss> {
        let node = &self.program.nodes[var];
        let miss_for = |reason| Miss { at: var, reason, found: None };
        let miss = |why| miss_for(Reason::Other(why));
        Ok(Some(match &node.form {
            Form::Literal(item) => item.clone(),
            Form::Results(op, pick) => {
                let all = ir.results(self.op(*op).map_err(miss)?);
                let picked = match *pick {
                    Pick::All => &all[..],
                    Pick::One(index) => all.get(index..=index).ok_or(miss("the op has no such result"))?,
                    Pick::Group(index) => &all[unsized_group(index, all.len())],
                };
                if picked.len() != 1 && !node.kind.is_range() {
                    return Err(miss(NOT_ONE));
                }
                Item::Values(picked.into())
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
            _ => return Ok(None),
        }))
    }
}

fn within_limit(length: usize) -> Result<(), Reason> {
    if length <= crate::limits::RULE_RANGE { Ok(()) } else { Err(Reason::RangeTooLong) }
}
