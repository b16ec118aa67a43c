//! Making constants, of attributes and of their members, and taking them apart.

use crease_base::prelude::*;
use crease_engine::ir::Dense;
use crease_engine::ir::sparse::densified;

use super::{Form, Term, Translator, Typed, refusal, term};
use crate::constants::integer_value;
use crate::{attrs, types};

impl Typed {
    pub(super) fn int(&self) -> Option<&Int> {
        if let Form::Number(number) = &self.form { number.as_int() } else { None }
    }

    pub(super) fn is_constant(&self) -> bool {
        !matches!(self.form, Form::Local(_))
    }

    fn is_zero(&self) -> bool {
        match &self.form {
            Form::Number(Scalar::Float(number)) => number.is_positive_zero(),
            form => *form == Form::Zero || self.int().is_some_and(Int::is_zero),
        }
    }
}

/// How many members an aggregate or a vector has; a scalable vector, at least.
pub fn length(ty: Type) -> u64 {
    let fields = types::as_struct(ty).map(|found| found.fields.len() as u64);
    fields.or(types::as_array(ty).map(|array| array.0)).unwrap_or_else(|| ty.element_count().unwrap_or(0) as u64)
}

fn member_type(ty: Type, index: u64) -> Type {
    types::as_array(ty).map(|array| array.1).or_else(|| types::member(ty, index as i64)).unwrap_or(ty.element())
}

pub(super) fn repeated(ty: Type, member: Term) -> Term {
    let form = match member.form {
        Form::Poison => Form::Poison,
        Form::Undef => Form::Undef,
        _ if member.is_zero() => Form::Zero,
        _ => Form::Repeated(member),
    };
    term(ty, form)
}

pub(super) fn assembled(ty: Type, members: Vec<Term>) -> Term {
    let all = |form: Form| members.iter().all(|member| member.form == form).then_some(form);
    let form = match members.first() {
        _ if members.iter().all(|member| member.is_zero()) => Some(Form::Zero),
        Some(first) if ty.is_vector() && members.iter().all(|member| member == first) => {
            return repeated(ty, first.clone());
        }
        _ => all(Form::Poison).or_else(|| all(Form::Undef)),
    };
    term(ty, form.unwrap_or(Form::Members(members)))
}

impl Translator<'_> {
    pub(super) fn zero(&self, ty: Type) -> Term {
        let number = match (ty.float_format(), self.layout.bits(ty)) {
            (Some(format), _) => Scalar::Float(Float::zero(format, false)),
            (_, Some(bits)) if ty.is_int() || types::is_pointer(ty) => Scalar::Int(Int::zero(bits as u32)),
            _ => return term(ty, Form::Zero),
        };
        term(ty, Form::Number(number))
    }

    pub(super) fn member(&self, whole: &Term, index: u64) -> Option<Term> {
        let ty = member_type(whole.ty, index);
        match &whole.form {
            Form::Zero => Some(self.zero(ty)),
            Form::Undef => Some(term(ty, Form::Undef)),
            Form::Poison => Some(term(ty, Form::Poison)),
            Form::Repeated(member) => Some(member.clone()),
            Form::Members(members) => members.get(usize::try_from(index).ok()?).cloned(),
            _ => None,
        }
    }

    pub(super) fn members(&mut self, whole: &Term) -> Option<Vec<Term>> {
        let count = length(whole.ty);
        // Each insertion copies the list, so a copy must be cheap, but spelling out a long one must not be.
        let cost = if matches!(whole.form, Form::Members(_)) { count / 8 } else { count.saturating_mul(16) };
        (!types::is_scalable(whole.ty) && self.spend(cost)).then_some(())?;
        if types::as_struct(whole.ty).is_none() && !matches!(whole.form, Form::Members(_)) {
            return Some(vec![self.member(whole, 0)?; count as usize]);
        }
        (0..count).map(|index| self.member(whole, index)).collect()
    }

    /// The constant that an attribute of `op` stands for.
    pub(super) fn literal(&mut self, op: Op, value: Attr, ty: Type) -> Fallible<Term> {
        let found = self.try_literal(op, value, ty);
        found.ok_or_else(|| match value.kind() {
            AttrKind::DenseResource(..) => refusal("a 'dense_resource' without its data"),
            _ if self.budget == 0 => refusal("a constant of this size"),
            _ => refusal(&format!("this constant of type {ty}")),
        })
    }

    fn try_literal(&mut self, op: Op, value: Attr, ty: Type) -> Option<Term> {
        let form = match value.kind() {
            AttrKind::Int(..) if ty.is_int() => Form::Number(Scalar::Int(integer_value(value, ty.width()?)?)),
            AttrKind::Float(number) if ty.float_format() == Some(number.format()) => {
                Form::Number(Scalar::Float(*number))
            }
            AttrKind::Float(number) if ty.is_i(number.format().width()) => Form::Number(Scalar::Int(number.int_bits())),
            AttrKind::Symbol(_) => Form::Address { symbol: self.ir.resolve_symbol(op, value)?, offset: 0, flags: 0 },
            AttrKind::Str(bytes, _) if self.spend(bytes.len() as u64 * 8) => {
                let byte = |&byte: &u8| term(Type::int(8), Form::Number(Scalar::Int(Int::new(8, byte.into()))));
                return Some(assembled(ty, bytes.iter().map(byte).collect()));
            }
            AttrKind::Array(items) if items.len() as u64 == length(ty) => {
                let members = (0..).zip(items).map(|(at, &item)| self.try_literal(op, item, member_type(ty, at)));
                return Some(assembled(ty, members.collect::<Option<_>>()?));
            }
            _ if attrs::ZERO.is(value) => return Some(self.zero(ty)),
            _ if attrs::UNDEF.is(value) => Form::Undef,
            _ if attrs::POISON.is(value) => Form::Poison,
            _ => return self.elements(op, &densified(self.ir.resource_literal(value).unwrap_or(value))?, ty, &mut 0),
        };
        Some(term(ty, form))
    }

    /// Fills nested arrays and vectors with a literal's elements, from number `next` on.
    fn elements(&mut self, op: Op, dense: &Dense, ty: Type, next: &mut u64) -> Option<Term> {
        if !ty.is_vector() && types::as_array(ty).is_none() {
            *next += 1;
            return self.try_literal(op, dense.element(*next - 1)?, ty);
        }
        if dense.is_splat() {
            return Some(repeated(ty, self.elements(op, dense, member_type(ty, 0), &mut 0)?));
        }
        self.spend(length(ty).saturating_mul(8)).then_some(())?;
        let members = (0..length(ty)).map(|at| self.elements(op, dense, member_type(ty, at), next));
        Some(assembled(ty, members.collect::<Option<_>>()?))
    }
}
