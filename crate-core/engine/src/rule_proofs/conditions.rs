//! What a rule asks of its open constants, and what it computes from them, as terms.

use super::instance::{Instance, Variant, placeholder};
use super::skeleton::AttrSource;
use crate::ir::{Attr, Ir, Value};
use crate::passes::user_rules::builtins::{Builtin, Sense};
use crate::passes::user_rules::item::{Bindings, Item, Quirks};
use crate::passes::user_rules::miss::Miss;
use crate::passes::user_rules::program::{Form, Var};
use crate::passes::user_rules::terms::{self, Computed, Number};
use crate::prove::{Term, World};
use crate::timeline::Answer;

pub struct Conditions<'a> {
    world: &'a World,
    /// Where a node's attribute has terms, it has a placeholder of the right type here.
    bindings: Bindings<'a>,
    /// One for each of the skeleton's open constants.
    pub open: Vec<Number>,
    /// The condition under which the rule applies.
    pub holds: Term,
    /// By node, the attributes that depend on open constants.
    attrs: Vec<Option<Number>>,
    /// The results of the constant ops that have such attributes.
    pub constants: Vec<(Value, Number)>,
    /// For each open constant, what it must be equal to, if anything.
    pins: Vec<Option<Number>>,
    /// The open constants that must be powers of two.
    pub powers: Vec<usize>,
}

impl<'a> Conditions<'a> {
    /// Follows the rule as far as that needs no new op. It fails if no constants at all make it apply to the instance.
    ///
    /// A constant that must equal something else becomes that, which the solver would have to find out slowly.
    pub fn of(
        world: &'a World,
        variant: &Variant<'a>,
        instance: &Instance,
        mut open: Vec<Number>,
    ) -> Result<Self, Miss> {
        let mut rounds = open.len();
        loop {
            let conditions = Conditions::once(world, variant, instance, open)?;
            if rounds == 0 || conditions.pins.iter().all(Option::is_none) {
                return Ok(conditions);
            }
            rounds -= 1;
            open = conditions.pins.into_iter().zip(conditions.open).map(|(pin, old)| pin.unwrap_or(old)).collect();
        }
    }

    fn once(world: &'a World, variant: &Variant<'a>, instance: &Instance, open: Vec<Number>) -> Result<Self, Miss> {
        let skeleton = variant.skeleton;
        let program = skeleton.program;
        let ir = &instance.ir;
        let mut this = Conditions {
            world,
            bindings: Bindings { program, items: vec![None; program.nodes.len()], quirks: Quirks::AsMlir },
            holds: world.terms.truth(true),
            attrs: vec![None; program.nodes.len()],
            constants: Vec::new(),
            pins: vec![None; open.len()],
            powers: Vec::new(),
            open,
        };
        for (index, constant) in skeleton.constants.iter().enumerate() {
            if let Some(var) = constant.attr {
                this.attrs[var] = Some(this.open[index].clone());
            }
            if skeleton.inputs.contains(&constant.cell) && variant.poison(index).is_none() {
                this.constants.push((instance.values[constant.cell], this.open[index].clone()));
            }
        }
        for (matched, &op) in skeleton.ops.iter().zip(&instance.ops) {
            if matched.var == program.root || program.joins.iter().any(|join| join.user == matched.var) {
                this.bindings.bind(ir, matched.var, Item::Op(op))?;
            }
            for &(_, source) in &matched.attrs {
                if let AttrSource::Constant(index) = source {
                    this.constants.push((ir.result(op), this.open[index].clone()));
                }
            }
        }
        for (var, node) in program.nodes.iter().enumerate() {
            let is_known = |&arg: &Var| this.bindings.items[arg].is_some();
            match &node.form {
                _ if var < program.rewrite_start => this.follow(ir, var)?,
                Form::Call { args, .. } if args.iter().all(is_known) => this.follow(ir, var)?,
                Form::Call { .. } => {}
                _ => this.bindings.items[var] = this.bindings.evaluate(ir, var).ok().flatten(),
            }
        }
        Ok(this)
    }

    /// Follows the rest, in the state that the rule has made. `items` are what its nodes stood for.
    pub fn follow_rewrite(&mut self, ir: &Ir, items: &[Option<Item>]) -> Answer<()> {
        let program = self.bindings.program;
        self.bindings.items = items.into();
        for (var, node) in program.nodes.iter().enumerate().skip(program.rewrite_start) {
            match &node.form {
                Form::Call { builtin, args, .. } if self.reads_open(ir, builtin, args) => {
                    self.attrs[var] = None;
                    self.follow(ir, var).map_err(|miss| miss.reason.why())?;
                }
                Form::Op(form) => {
                    let op = self.bindings.op(var)?;
                    for &(name, attr) in &form.attrs {
                        let Some(number) = self.attrs[attr].clone() else { continue };
                        if number.known(&self.world.terms).is_some() {
                            continue;
                        }
                        let def = ir.def(op);
                        if def.constant.is_none() || !def.is_inherent(&name) || ir.result_type(op) != number.ty {
                            return Err(format!("'{name}' of a new '{}' depends on an open constant", ir.name(op)));
                        }
                        self.constants.push((ir.result(op), number));
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn require(&mut self, condition: Term, is_negated: bool) {
        let t = &self.world.terms;
        self.holds = t.and(self.holds, if is_negated { t.not(condition) } else { condition });
    }

    /// The terms of a node, if it depends on an open constant.
    fn terms_of(&self, ir: &Ir, var: Var) -> Option<Number> {
        if self.attrs[var].is_some() {
            return self.attrs[var].clone();
        }
        let value = self.bindings.get(var).ok()?.value(ir).ok()?;
        self.constants.iter().find(|(own, _)| *own == value).map(|(_, number)| number.clone())
    }

    /// `None` if the node is no number.
    fn number_of(&self, ir: &Ir, var: Var) -> Option<Number> {
        self.terms_of(ir, var).or_else(|| Number::of(&self.world.terms, self.bindings.get(var).ok()?.attr(ir).ok()?))
    }

    fn reads_open(&self, ir: &Ir, builtin: &Builtin, args: &[Var]) -> bool {
        builtin.constants(args).iter().any(|&arg| self.terms_of(ir, arg).is_some())
    }

    /// Which open constant it is, unless its value is known.
    fn position(&self, number: &Number) -> Option<usize> {
        if number.known(&self.world.terms).is_some() { None } else { self.open.iter().position(|open| open == number) }
    }

    fn pin(&mut self, a: &Number, b: &Number) {
        let (later, other) = if self.position(a) > self.position(b) { (a, b) } else { (b, a) };
        if let Some(index) = self.position(later)
            && later.ty == other.ty
            && later != other
            && (self.pins[index].is_none() || other.known(&self.world.terms).is_some())
        {
            self.pins[index] = Some(other.clone());
        }
    }

    /// For a node that follows from others, and also stands where the match has found an attribute.
    fn require_equal(&mut self, found: Option<Number>, computed: Option<Number>) {
        let t = &self.world.terms;
        let Some((found, computed)) = found.zip(computed) else { return self.require(t.truth(false), false) };
        self.require(found.equals(t, &computed), false);
        self.pin(&found, &computed);
    }

    fn follow(&mut self, ir: &Ir, var: Var) -> Result<(), Miss> {
        let t = &self.world.terms;
        let program = self.bindings.program;
        match &program.nodes[var].form {
            Form::Call { builtin, args, is_negated } if self.reads_open(ir, builtin, args) => {
                let Computed { holds, result } = self.call(ir, builtin, args, *is_negated);
                self.require(holds, *is_negated);
                if builtin.gives.is_none() {
                    return Ok(());
                }
                let result = result.ok_or(Miss { at: var, reason: "it has no result".into(), found: None })?;
                if var < program.rewrite_start && self.bindings.items[var].is_some() {
                    self.require_equal(self.number_of(ir, var), Some(result));
                } else {
                    self.bindings.items[var] = placeholder(result.ty).map(Item::Attr);
                    self.attrs[var] = Some(result);
                }
            }
            &Form::Check { constraint, arg, is_negated } => match self.attrs[arg].clone().zip(constraint.numbers()) {
                Some((number, accepted)) => {
                    let is_it = |attr: &Attr| Some(number.equals(t, &Number::of(t, *attr)?));
                    self.require(t.any(&accepted.iter().filter_map(is_it).collect::<Vec<_>>()), is_negated);
                }
                None => self.bindings.check_derived(ir, var)?,
            },
            Form::Call { .. } if self.attrs[var].is_some() => {
                let computed = self.bindings.evaluate(ir, var)?.and_then(|item| Number::of(t, item.attr(ir).ok()?));
                self.require_equal(self.attrs[var].clone(), computed);
            }
            _ => self.bindings.check_derived(ir, var)?,
        }
        Ok(())
    }

    fn call(&mut self, ir: &Ir, builtin: &Builtin, args: &[Var], is_negated: bool) -> Computed {
        let t = &self.world.terms;
        let numbers: Option<Vec<_>> = builtin.constants(args).iter().map(|&arg| self.number_of(ir, arg)).collect();
        let last_type = args.last().and_then(|&arg| self.bindings.get(arg).ok()?.ty(ir).ok());
        let Some((numbers, last_type)) = numbers.zip(last_type) else {
            return Computed { holds: t.truth(false), result: None };
        };
        // Floats have no terms, so the built-in itself is run where it can be.
        if let Some(mut items) =
            numbers.iter().map(|number| number.known(t).map(Item::Attr)).collect::<Option<Vec<_>>>()
        {
            items.resize(args.len(), Item::of_type(last_type));
            let outcome = (builtin.run)(ir, &items.iter().collect::<Vec<_>>());
            let holds = t.truth(outcome.is_ok());
            return Computed {
                holds,
                result: outcome.ok().flatten().and_then(|item| Number::of(t, item.attr(ir).ok()?)),
            };
        }
        match builtin.sense {
            _ if is_negated => {}
            Sense::Equal => self.pin(&numbers[0], &numbers[1]),
            Sense::Is(value) => {
                if let Some(wanted) = Attr::uniform_number(last_type, value).and_then(|attr| Number::of(t, attr)) {
                    self.pin(&numbers[0], &wanted);
                }
            }
            Sense::Log2 => self.powers.extend(self.position(&numbers[0])),
            _ => {}
        }
        terms::compute(self.world, builtin, &numbers, last_type)
    }
}
