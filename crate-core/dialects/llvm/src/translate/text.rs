//! How LLVM IR spells names, types and values.

use crease_base::prelude::*;

use super::{Form, Term, Translator};
use crate::types;

pub fn quoted(bytes: &[u8]) -> String {
    let mut text = String::from('"');
    for &byte in bytes {
        match byte {
            b' '..=b'~' if !b"\"\\".contains(&byte) => text.push(byte.into()),
            _ => text += &format!("\\{byte:02X}"),
        }
    }
    text + "\""
}

pub fn name(sigil: char, bytes: &[u8]) -> String {
    let is_plain = bytes.first().is_some_and(|first| !first.is_ascii_digit())
        && bytes.iter().all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(byte));
    format!("{sigil}{}", if is_plain { String::from_utf8_lossy(bytes).into() } else { quoted(bytes) })
}

pub fn symbol(ir: &Ir, op: Op) -> String {
    name('@', ir.symbol_name(op).unwrap_or_default())
}

pub fn address_flags(flags: u64) -> String {
    [["", "", " nusw", " inbounds"][flags as usize & 3], if flags & 4 != 0 { " nuw" } else { "" }].concat()
}

fn braced(ty: Type, fields: &str) -> String {
    let inner = if fields.is_empty() { "{}".into() } else { format!("{{ {fields} }}") };
    if types::as_struct(ty).is_some_and(|found| found.is_packed) { format!("<{inner}>") } else { inner }
}

fn float(number: Float) -> String {
    let bits = number.bits();
    let wide = match number.format() {
        FloatFormat::F16 => return format!("0xH{bits:04X}"),
        FloatFormat::BF16 => return format!("0xR{bits:04X}"),
        FloatFormat::F80 => return format!("0xK{bits:020X}"),
        FloatFormat::F128 => return format!("0xL{:032X}", bits.rotate_left(64)),
        FloatFormat::F64 => number,
        // A conversion would make a signalling NaN quiet.
        _ if number.is_nan() => Float::from_bits(FloatFormat::F64, (bits >> 31) << 63 | 7 << 60 | (bits << 97) >> 68),
        _ => number.in_format(FloatFormat::F64),
    };
    let mut decimal = String::new();
    wide.write_literal(&mut decimal);
    let is_short = decimal.split_once('.').is_some_and(|parts| parts.1.find('e') == Some(6));
    if is_short { decimal } else { format!("0x{:016X}", wide.bits()) }
}

impl Translator<'_> {
    pub(super) fn types(&mut self, types: &[Type]) -> String {
        types.iter().map(|&ty| self.ty(ty)).collect::<Vec<_>>().join(", ")
    }

    pub(super) fn result_type(&mut self, results: &[Type]) -> String {
        self.ty(results.first().copied().unwrap_or_else(types::void))
    }

    pub(super) fn ty(&mut self, ty: Type) -> String {
        if !self.spend(8) {
            String::new()
        } else if let Some(space) = types::address_space(ty) {
            if space == 0 { "ptr".into() } else { format!("ptr addrspace({space})") }
        } else if let Some((count, element)) = types::as_array(ty) {
            format!("[{count} x {}]", self.ty(element))
        } else if ty.is_vector() {
            let scale = if types::is_scalable(ty) { "vscale x " } else { "" };
            format!("<{scale}{} x {}>", ty.dim(0), self.ty(ty.element()))
        } else if let Some(found) = types::as_struct(ty) {
            let Some(name) = found.name.filter(|name| !name.is_empty()).map(|bytes| name('%', bytes)) else {
                return braced(ty, &self.types(found.fields));
            };
            if !self.structs.contains_key(&name) {
                self.structs.insert(name.clone(), String::new());
                let body = if found.is_opaque { "opaque".into() } else { braced(ty, &self.types(found.fields)) };
                self.structs.insert(name.clone(), format!("{name} = type {body}\n"));
            }
            self.spend(name.len() as u64);
            name
        } else if let Some(found) = types::as_function(ty) {
            let rest = if found.inputs.is_empty() { "..." } else { ", ..." };
            let result = self.result_type(found.results);
            let inputs = self.types(found.inputs);
            format!("{result} ({inputs}{})", if found.is_variadic { rest } else { "" })
        } else if let Some(found) = types::as_target(ty) {
            let mut parts = vec![quoted(found.name)];
            parts.extend(found.types.iter().map(|&ty| self.ty(ty)).chain(found.numbers.iter().map(i64::to_string)));
            format!("target{}", listed(&parts))
        } else {
            match ty.float_format() {
                Some(FloatFormat::F16) => "half",
                Some(FloatFormat::BF16) => "bfloat",
                Some(FloatFormat::F32) => "float",
                Some(FloatFormat::F64) => "double",
                Some(FloatFormat::F80) => "x86_fp80",
                Some(FloatFormat::F128) => "fp128",
                _ => return ty.to_string().replace("!llvm.", ""),
            }
            .into()
        }
    }

    pub(super) fn typed(&mut self, term: &Term) -> String {
        format!("{} {}", self.ty(term.ty), self.value(term))
    }

    pub(super) fn all_typed(&mut self, terms: &[Term]) -> String {
        let mut text = String::new();
        for term in terms {
            text += if text.is_empty() { "" } else { ", " };
            text += &self.typed(term);
        }
        text
    }

    pub(super) fn value(&mut self, term: &Term) -> String {
        let ty = term.ty;
        let enclosed = |members: &str| match types::as_struct(ty) {
            Some(_) => braced(ty, members),
            None if ty.is_vector() => format!("<{members}>"),
            None => format!("[{members}]"),
        };
        let text = match &term.form {
            _ if self.budget == 0 => String::new(),
            Form::Number(Scalar::Float(number)) => float(*number),
            Form::Number(Scalar::Int(number)) => {
                let mut digits = String::new();
                number.write_decimal(true, &mut digits);
                match (types::is_pointer(ty), number.is_zero()) {
                    (true, true) => "null".into(),
                    (true, false) => format!("inttoptr (i{} {digits} to {})", number.width(), self.ty(ty)),
                    _ if ty.is_i(1) => (!number.is_zero()).to_string(),
                    _ => digits,
                }
            }
            Form::Zero => "zeroinitializer".into(),
            Form::Undef => "undef".into(),
            Form::Poison => "poison".into(),
            Form::Repeated(member) if ty.is_vector() => format!("splat ({})", self.typed(member)),
            Form::Repeated(member) => {
                let each = self.typed(member) + ", ";
                let count = types::as_array(ty).map_or(0, |array| array.0);
                let count = if self.spend(count.saturating_mul(each.len() as u64)) { count as usize } else { 0 };
                return enclosed(each.repeat(count).trim_end_matches(", "));
            }
            Form::Members(members) => {
                let byte = |member: &Term| member.int().filter(|_| member.ty.is_i(8)).map(|byte| byte.to_u64() as u8);
                match types::as_array(ty).and_then(|_| members.iter().map(byte).collect::<Option<Vec<_>>>()) {
                    Some(bytes) => format!("c{}", quoted(&bytes)),
                    None => return enclosed(&self.all_typed(members)),
                }
            }
            &Form::Address { symbol: op, offset: 0, .. } => symbol(self.ir, op),
            &Form::Address { symbol: op, offset, flags } => {
                let flags = address_flags(flags);
                let base = symbol(self.ir, op);
                let bits = self.layout.bits(ty);
                format!("getelementptr{flags} (i8, {} {base}, i{} {offset})", self.ty(ty), bits.unwrap_or(64))
            }
            Form::Expression(text) | Form::Local(text) => text.clone(),
        };
        self.spend(text.len() as u64);
        text
    }
}
