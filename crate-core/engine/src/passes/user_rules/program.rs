//! A rule as a list of nodes, one for each op of the `pdl` dialect. A node refers only to earlier ones.

use super::builtins::Builtin;
use super::included::Included;
use super::item::Item;
use crate::ir::Name;
use crate::problem::{Fallible, Problem, Span, counted, problem, suggestion};
use crate::{limits, registry};

/// A node's place in its program, and so what the node gives.
pub type Var = usize;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Attr,
    Op,
    Type,
    TypeRange,
    Value,
    ValueRange,
}

pub const VALUES: &[Kind] = &[Kind::Value, Kind::ValueRange];
pub const TYPES: &[Kind] = &[Kind::Type, Kind::TypeRange];

impl Kind {
    pub const ALL: [Kind; 6] = [Kind::Attr, Kind::Op, Kind::Type, Kind::TypeRange, Kind::Value, Kind::ValueRange];

    pub fn name(self) -> &'static str {
        ["Attr", "Op", "Type", "TypeRange", "Value", "ValueRange"][self as usize]
    }

    pub fn is_range(self) -> bool {
        matches!(self, Kind::TypeRange | Kind::ValueRange)
    }
}

#[derive(Default)]
pub struct OpForm {
    pub name: Option<Name>,
    pub operands: Vec<Var>,
    pub attrs: Vec<(Name, Var)>,
    pub types: Vec<Var>,
    /// Whether mlir-pdll may have had its definition, from a file that Crease has not read.
    pub has_unread_definition: bool,
}

/// Some of an op's results.
#[derive(Clone, Copy)]
pub enum Pick {
    All,
    One(usize),
    Group(usize),
    /// A group of an op whose definition is unread. It can be told only if the op has exactly one result.
    Unread,
}

pub enum Form {
    /// Anything of its kind, or anything of that type.
    Any(Option<Var>),
    Literal(Item),
    Op(OpForm),
    Results(Var, Pick),
    Range(Vec<Var>),
    Call {
        builtin: &'static Builtin,
        args: Vec<Var>,
        is_negated: bool,
    },
    Check {
        constraint: Included,
        arg: Var,
        is_negated: bool,
    },
    Replace(Var, Vec<Var>),
    Erase(Var),
}

pub struct Node {
    pub form: Form,
    pub kind: Kind,
    pub span: Span,
}

#[derive(Default)]
pub struct Program {
    pub nodes: Vec<Node>,
    pub root: Var,
    /// The nodes before this one match, and the others rewrite.
    pub rewrite_start: usize,
    pub joins: Vec<Join>,
}

/// An op that the root does not lead to. It is searched for among the users of one of its operands.
#[derive(Clone, Copy)]
pub struct Join {
    pub user: Var,
    pub operand: Var,
}

/// The half of a rule that something stands in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Section {
    Match,
    Rewrite,
}

pub fn cannot_negate(span: Span) -> Box<Problem> {
    problem!("negation", "only a built-in or included constraint without a result can be negated").at(span)
}

impl Program {
    pub fn kind(&self, var: Var) -> Kind {
        self.nodes[var].kind
    }

    pub fn op_form(&self, var: Var) -> Option<&OpForm> {
        if let Form::Op(form) = &self.nodes[var].form { Some(form) } else { None }
    }

    pub fn op_name(&self, var: Var) -> Option<Name> {
        self.op_form(var)?.name
    }

    pub fn add(&mut self, form: Form, kind: Kind, span: Span) -> Fallible<Var> {
        if self.nodes.len() >= limits::RULE_PARTS {
            return Err(problem!("limit", "a rule may have at most {} parts", limits::RULE_PARTS).at(span));
        }
        self.nodes.push(Node { form, kind, span });
        Ok(self.nodes.len() - 1)
    }

    pub fn add_op(&mut self, form: OpForm, section: Section, span: Span) -> Fallible<Var> {
        let name = form.name.map_or("", Name::as_str);
        if let Some((prefix, _)) = name.split_once('.')
            && let Some(dialect) = registry::dialect(prefix)
            && !dialect.allows_unknown_ops
            && registry::op(name).is_none()
        {
            let hint = suggestion(name, &mut registry::ops_of(dialect).map(|def| def.name));
            return Err(problem!("unknown-op", "the {} dialect has no op '{name}'{hint}", dialect.name).at(span));
        }
        if section == Section::Rewrite && name.is_empty() {
            return Err(problem!("op-name", "an op that a rewrite makes needs a name").at(span));
        }
        self.add(Form::Op(form), Kind::Op, span)
    }

    pub fn add_call(&mut self, builtin: &'static Builtin, args: Vec<Var>, span: Span) -> Fallible<Var> {
        if args.len() != builtin.takes.len() {
            return Err(
                problem!("arguments", "'{}' takes {}", builtin.name, counted(builtin.takes.len(), "argument")).at(span)
            );
        }
        for (&arg, kinds) in args.iter().zip(builtin.takes) {
            self.check(arg, kinds, span)?;
        }
        self.add(Form::Call { builtin, args, is_negated: false }, builtin.gives.unwrap_or(Kind::Attr), span)
    }

    pub fn add_check(&mut self, constraint: Included, args: &[Var], section: Section, span: Span) -> Fallible<Var> {
        let name = constraint.name;
        if section == Section::Rewrite {
            return Err(problem!("context", "'{name}' is a constraint, and belongs in a match").at(span));
        }
        let &[arg] = args else { return Err(problem!("arguments", "'{name}' takes 1 argument").at(span)) };
        let (wanted, found) = (constraint.kind(), self.kind(arg));
        if wanted != found {
            let hint = match (wanted, found) {
                (Kind::Type, Kind::Value | Kind::Attr) => {
                    format!("; for its type, write '{}<_: {name}>'", found.name())
                }
                _ => String::new(),
            };
            return Err(problem!("kind", "'{name}' expects {}, found {}{hint}", wanted.name(), found.name()).at(span));
        }
        self.add(Form::Check { constraint, arg, is_negated: false }, Kind::Attr, span)
    }

    /// Negates the call that was just added.
    pub fn negate(&mut self, span: Span) -> Fallible {
        let Some(node) = self.nodes.last_mut() else { return Err(cannot_negate(span)) };
        match &mut node.form {
            Form::Call { builtin, is_negated, .. } if builtin.gives.is_none() => *is_negated = true,
            Form::Check { is_negated, .. } => *is_negated = true,
            _ => return Err(cannot_negate(span)),
        }
        node.span = span;
        Ok(())
    }

    pub fn check(&self, var: Var, kinds: &[Kind], span: Span) -> Fallible<Var> {
        if kinds.contains(&self.kind(var)) {
            return Ok(var);
        }
        let names: Vec<_> = kinds.iter().map(|kind| kind.name()).collect();
        Err(problem!("kind", "expected {}, found {}", names.join(" or "), self.kind(var).name()).at(span))
    }

    /// Works out how each part of the match is reached from the root.
    pub fn finish(mut self) -> Fallible<Program> {
        let mut reached = vec![false; self.rewrite_start];
        self.reach(self.root, &mut reached);
        while let Some(join) = self.next_join(&reached) {
            self.joins.push(join);
            self.reach(join.user, &mut reached);
        }
        let is_loose = |&(node, reached): &(&Node, bool)| !reached && matches!(node.form, Form::Any(_) | Form::Op(_));
        match self.nodes.iter().zip(reached).rfind(is_loose) {
            Some((node, _)) => {
                let kind = node.kind.name();
                Err(problem!("unbound", "nothing ties this {kind} to the op that the rule rewrites").at(node.span))
            }
            None => Ok(self),
        }
    }

    /// Marks a node and all its parts. One sweep does it, as a node refers only to earlier ones.
    fn reach(&self, start: Var, reached: &mut [bool]) {
        reached[start] = true;
        for var in (0..=start).rev() {
            if reached[var] {
                for part in self.parts(var) {
                    reached[part] = true;
                }
            }
        }
    }

    /// The first op that is not reached yet, but has an operand that is known.
    fn next_join(&self, reached: &[bool]) -> Option<Join> {
        let is_known = |&var: &Var| reached[var] || matches!(self.nodes[var].form, Form::Results(op, _) if reached[op]);
        (0..reached.len()).find_map(|user| match &self.nodes[user].form {
            Form::Op(form) if !reached[user] => {
                Some(Join { user, operand: form.operands.iter().copied().find(is_known)? })
            }
            _ => None,
        })
    }

    /// What is known once a node is matched.
    fn parts(&self, var: Var) -> Vec<Var> {
        match &self.nodes[var].form {
            Form::Any(Some(part)) | Form::Results(part, _) => vec![*part],
            Form::Op(form) => {
                form.attrs.iter().map(|(_, var)| var).chain(&form.operands).chain(&form.types).copied().collect()
            }
            _ => Vec::new(),
        }
    }
}
