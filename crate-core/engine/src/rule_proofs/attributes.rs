//! The attributes that a pattern leaves open. A constant becomes a term, and each value of any other is tried in turn.

use super::context;
use super::skeleton::{AttrSource, MatchedOp, OpenConstant, Skeleton};
use crate::define::{AttrDef, OpDef, Presence, Spelling, Traits};
use crate::eval::{Datum, read_argument, spell};
use crate::ir::{Attr, Name, Type};
use crate::passes::user_rules::builtins::Sense;
use crate::passes::user_rules::item::Item;
use crate::passes::user_rules::program::{Form, Kind, OpForm, Var};
use crate::timeline::Answer;

/// The values that an attribute may have, the plainest first. `None` is to be absent.
pub struct Choice {
    /// The node that it is matched with, if one is.
    pub var: Option<Var>,
    pub values: Vec<Option<Attr>>,
}

/// `None` if they are too many to try.
fn values_of(def: &OpDef, attr: &AttrDef) -> Option<Vec<Option<Attr>>> {
    let mut values = match attr.rule.spelling {
        Spelling::Enum(cases) => cases.values().into_iter().map(|case| cases.attr(case)).collect(),
        Spelling::Unit => vec![Attr::unit()],
        Spelling::Untyped(ty) if ty().is_i(1) => vec![Attr::bool(false), Attr::bool(true)],
        // That is poison, all of whose attributes mean the same.
        _ if def.constant.is_some() => vec![attr.default_value()?],
        _ => return None,
    };
    values.retain(|&value| attr.rule.accepts(value));
    if values.is_empty() { None } else { Some(values.into_iter().map(Some).collect()) }
}

fn too_many(def: &OpDef, name: &str) -> String {
    format!("it leaves '{name}' of '{}' open, whose values Crease cannot list", def.name)
}

fn holds_constant(def: &OpDef, attr: &AttrDef) -> bool {
    def.constant.is_some() && def.attrs.len() == 1 && matches!(attr.presence, Presence::Required)
}

fn open_constant(skeleton: &mut Skeleton, op: &MatchedOp, attr: Option<Var>) -> AttrSource {
    let known = skeleton.constants.iter().position(|constant| attr.is_some() && constant.attr == attr);
    AttrSource::Constant(known.unwrap_or_else(|| {
        skeleton.constants.push(OpenConstant { cell: op.results[0], attr, poison: None });
        skeleton.constants.len() - 1
    }))
}

fn open_choice(skeleton: &mut Skeleton, choice: Choice) -> usize {
    let known = skeleton.choices.iter().position(|other| choice.var.is_some() && other.var == choice.var);
    known.unwrap_or_else(|| {
        skeleton.choices.push(choice);
        skeleton.choices.len() - 1
    })
}

/// Gives an op the attributes that the pattern names, and its value if it is a constant.
pub fn match_mentioned(skeleton: &mut Skeleton, op: &mut MatchedOp, form: &OpForm) -> Answer<()> {
    let def = op.def;
    for &(name, var) in &form.attrs {
        let declared = def.attr_named(&name);
        let is_constant = declared.is_some_and(|attr| holds_constant(def, attr));
        if is_constant {
            skeleton.match_types(var, &op.results);
        }
        let source = match skeleton.program.nodes[var].form {
            Form::Literal(Item::Attr(attr)) => AttrSource::Literal(attr),
            _ if is_constant => open_constant(skeleton, op, Some(var)),
            _ => {
                let values = declared.and_then(|attr| values_of(def, attr)).ok_or_else(|| too_many(def, &name))?;
                AttrSource::Choice(open_choice(skeleton, Choice { var: Some(var), values }))
            }
        };
        op.attrs.push((name, source));
    }
    if let [attr] = def.attrs
        && holds_constant(def, attr)
        && !is_mentioned(op, attr)
    {
        let source = open_constant(skeleton, op, None);
        op.attrs.push((attr.name.into(), source));
    }
    Ok(())
}

fn is_mentioned(op: &MatchedOp, attr: &AttrDef) -> bool {
    op.attrs.iter().any(|(name, _)| name.is(attr.name))
}

/// Makes an input a constant, as a built-in reads it as one.
pub fn require_constant(skeleton: &mut Skeleton, var: Var, reader: Sense) {
    let &[cell] = skeleton.cells_of(var) else { return };
    // An attribute that is computed from the type of an input has that input's cell.
    if skeleton.program.kind(var) == Kind::Attr || !skeleton.inputs.contains(&cell) {
        return;
    }
    let index = skeleton.constants.iter().position(|constant| constant.cell == cell).unwrap_or_else(|| {
        let poison = read_argument(&spell(&Datum::Poison, Type::i1(), None), Type::i1(), 1).ok();
        let poison = Some(open_choice(skeleton, Choice { var: None, values: vec![None, poison] }));
        skeleton.constants.push(OpenConstant { cell, attr: None, poison });
        skeleton.constants.len() - 1
    });
    let takes_poison = matches!(reader, Sense::IsConstant | Sense::Copy | Sense::Equal);
    if !takes_poison && let Some(choice) = skeleton.constants[index].poison.take() {
        skeleton.choices[choice].values.truncate(1);
    }
}

/// Whether it is like `nsw`, `exact` or `nnan`, so that the op without it refines the op with it.
fn is_flag(def: &OpDef, attr: &AttrDef) -> bool {
    let is_set_of_flags = matches!(attr.rule.spelling, Spelling::Enum(cases) if cases.separator.is_some());
    def.traits.contains(Traits::ELEMENTWISE) && (is_set_of_flags || matches!(attr.rule.spelling, Spelling::Unit))
}

/// An attribute that the pattern does not name may have any value.
pub fn open_unmentioned(skeleton: &mut Skeleton) -> Answer<()> {
    let kept = context::kept_ops(skeleton);
    for (index, is_kept) in kept.into_iter().enumerate() {
        let def = skeleton.ops[index].def;
        for attr in def.attrs {
            // Flags on an op that the new IR does not use only allow it more, so having none is the hardest case.
            if is_mentioned(&skeleton.ops[index], attr) || !is_kept && is_flag(def, attr) {
                continue;
            }
            let mut values = match (values_of(def, attr), attr.presence) {
                (Some(values), _) => values,
                (None, Presence::Required) => return Err(too_many(def, attr.name)),
                (None, _) => {
                    skeleton.warn(too_many(def, attr.name));
                    continue;
                }
            };
            if matches!(attr.presence, Presence::Optional) {
                values.insert(0, None);
            }
            let choice = open_choice(skeleton, Choice { var: None, values });
            skeleton.ops[index].attrs.push((Name::from(attr.name), AttrSource::Choice(choice)));
        }
    }
    Ok(())
}
