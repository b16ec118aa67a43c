//! The ways to make a program smaller. Each names its targets in a fixed order, and takes any stretch of them at once.

use std::ops::Range;

use super::removal::{Removal, StandIn, update_signature};
use super::roles::{self, is_definition, is_foreign, is_function, is_terminator, only_return, properties};
use crate::define::{FUNCTION_TYPE, Traits};
use crate::ir::number::Int;
use crate::ir::{Attr, Ir, Name, Op, PROPERTIES, SYMBOL_NAME, Scalar};

#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    /// All at once.
    Locations,
    Definitions,
    /// Those of a function that Crease does not know. They may count its arguments or results, and so pin them.
    FunctionProperties,
    /// What the ops leave unused becomes a result of the function.
    Ops(StandIn),
    Results,
    /// An op with regions gives way to the ops in them, and a function's blocks become one.
    Nesting,
    /// The unused ones of a function.
    Arguments,
    /// Those of an op that Crease does not know, which may take any number.
    Operands,
    /// The last op of a block, if Crease does not know whether the block needs it.
    Ends,
    Attributes,
    /// To a splat, or towards 0.
    Constants,
}

pub const WAYS: [Way; 12] = [
    Way::Locations,
    Way::Definitions,
    Way::FunctionProperties,
    Way::Ops(StandIn::Argument),
    Way::Results,
    Way::Arguments,
    Way::Ops(StandIn::Neighbour),
    Way::Nesting,
    Way::Operands,
    Way::Ends,
    Way::Attributes,
    Way::Constants,
];

#[derive(Clone, Copy)]
struct Target {
    op: Op,
    /// Which of its results, arguments, operands, attributes or smaller constants.
    index: usize,
}

/// The entries of a dictionary, but for those that make an op a symbol or a function.
fn optional_names(entries: &[(Name, Attr)]) -> Vec<Name> {
    let names = entries.iter().map(|&(name, _)| name);
    names.filter(|name| ![PROPERTIES, SYMBOL_NAME, FUNCTION_TYPE].contains(&name.as_str())).collect()
}

fn optional_attributes(ir: &Ir, op: Op) -> Vec<Name> {
    if ir.has(op, Traits::VERBATIM) { Vec::new() } else { optional_names(&ir.discardable_attrs(op)) }
}

fn optional_properties(ir: &Ir, op: Op) -> Vec<Name> {
    properties(ir, op).map_or(Vec::new(), |properties| optional_names(properties.entries()))
}

/// Changes the dictionary that holds the op's inherent attributes.
fn set_inherent(ir: &mut Ir, op: Op, name: Name, value: Option<Attr>) {
    let attrs = match properties(ir, op) {
        Some(old) => ir.attrs(op).with_entry(PROPERTIES.into(), Some(old.with_entry(name, value))),
        None => ir.attrs(op).with_entry(name, value),
    };
    ir.set_attrs(op, attrs);
}

/// The attribute that holds the value of a constant op.
fn constant(ir: &Ir, op: Op) -> Option<(Name, Attr)> {
    if !roles::is_constant(ir, op) {
        return None;
    }
    let entries = properties(ir, op).unwrap_or(ir.attrs(op)).entries();
    entries.iter().copied().find(|(_, value)| !smaller(*value).is_empty())
}

fn smaller(value: Attr) -> Vec<Attr> {
    let Some(ty) = value.ty() else { return Vec::new() };
    let candidates = match (value.as_uniform(), value.as_dense()) {
        (Some(Scalar::Int(number)), _) if !number.is_zero() && !number.is_one() && !number.is_all_ones() => {
            [Int::zero(number.width()), Int::one(number.width()), number.ashr(1)].map(Scalar::Int).into()
        }
        (None, Some(dense)) => Vec::from_iter(dense.scalar(0)),
        _ => Vec::new(),
    };
    candidates.into_iter().map(|number| Attr::uniform(ty, number)).collect()
}

impl Way {
    /// How many targets the op has.
    fn count_in(self, ir: &Ir, op: Op) -> usize {
        let is_root = op == ir.root;
        match self {
            Way::Locations => usize::from(is_root && ir.pre_order(op).iter().any(|&op| ir.location(op).is_some())),
            Way::Definitions => usize::from(is_definition(ir, op)),
            Way::FunctionProperties if is_foreign(ir, op) && is_function(ir, op) => optional_properties(ir, op).len(),
            Way::Ops(_) => usize::from(!is_root && !is_terminator(ir, op) && !is_definition(ir, op)),
            Way::Results => only_return(ir, op).map_or(0, |last| ir.operand_count(last)),
            Way::Nesting if is_function(ir, op) => usize::from(ir.child_blocks(op).nth(1).is_some()),
            Way::Nesting => usize::from(!is_root && ir.child_blocks(op).next().is_some()),
            Way::Arguments if is_function(ir, op) => ir.arg_count(ir.body(op)),
            Way::Operands if is_foreign(ir, op) && !is_return(ir, op) => ir.operand_count(op),
            Way::Ends => usize::from(is_foreign(ir, op) && is_terminator(ir, op) && !is_return(ir, op)),
            Way::Attributes => optional_attributes(ir, op).len(),
            Way::Constants => constant(ir, op).map_or(0, |(_, value)| smaller(value).len()),
            Way::FunctionProperties | Way::Arguments | Way::Operands => 0,
        }
    }

    fn targets(self, ir: &Ir) -> Vec<Target> {
        let mut ops = ir.pre_order(ir.root);
        if matches!(self, Way::Results | Way::Arguments) {
            let free = roles::free_functions(ir);
            ops.retain(|op| free.contains(op));
        }
        let of_op = |op| (0..self.count_in(ir, op)).map(move |index| Target { op, index });
        let mut targets: Vec<Target> = ops.into_iter().flat_map(of_op).collect();
        if self == Way::Arguments {
            targets.retain(|target| ir.is_unused(ir.arg(ir.body(target.op), target.index)));
        }
        targets
    }

    pub fn removes_ops(self) -> bool {
        matches!(self, Way::Definitions | Way::Ops(_) | Way::Nesting | Way::Ends)
    }

    pub fn count(self, ir: &Ir) -> usize {
        self.targets(ir).len()
    }

    /// The result need not be valid.
    pub fn apply(self, ir: &mut Ir, stretch: Range<usize>) {
        let targets = self.targets(ir);
        let targets = &targets[stretch.start.min(targets.len())..stretch.end.min(targets.len())];
        // From the back, so that the positions of the others hold, and users go before what they use.
        let targets = targets.iter().copied().rev();
        if !self.removes_ops() {
            return targets.for_each(|target| self.edit(ir, target));
        }
        let stand_in = if let Way::Ops(stand_in) = self { stand_in } else { StandIn::Argument };
        let mut removal = Removal::new(ir, stand_in);
        for Target { op, .. } in targets {
            if self == Way::Nesting { removal.flatten(op) } else { removal.remove(op) }
        }
        removal.finish();
    }

    fn edit(self, ir: &mut Ir, Target { op, index }: Target) {
        match self {
            Way::Locations => ir.pre_order(op).into_iter().for_each(|inner| ir.set_location(inner, None)),
            Way::FunctionProperties => set_inherent(ir, op, optional_properties(ir, op)[index], None),
            Way::Results => {
                ir.splice_operands(ir.terminator(ir.body(op)), index..index + 1, &[]);
                update_signature(ir, op);
            }
            Way::Arguments => {
                let mut args = ir.args(ir.body(op));
                args.remove(index);
                ir.set_args(ir.body(op), args);
                update_signature(ir, op);
            }
            Way::Operands => ir.splice_operands(op, index..index + 1, &[]),
            Way::Attributes => ir.set_attrs(op, ir.attrs(op).with_entry(optional_attributes(ir, op)[index], None)),
            Way::Constants => {
                if let Some((name, old)) = constant(ir, op)
                    && let Some(&new) = smaller(old).get(index)
                {
                    set_inherent(ir, op, name, Some(new));
                }
            }
            Way::Definitions | Way::Ops(_) | Way::Nesting | Way::Ends => {}
        }
    }
}

fn is_return(ir: &Ir, op: Op) -> bool {
    ir.parent(op).and_then(|parent| only_return(ir, parent)) == Some(op)
}
