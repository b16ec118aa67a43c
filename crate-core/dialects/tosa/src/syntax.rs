//! The two spellings that nearly all TOSA ops share.

use crease_base::prelude::*;
use crease_engine::ir::Name;

use super::attrs::{BLOCK_SIZES, NAN_MODE, NAN_MODES, RESIZE_MODES, ROUNDING_MODES};
use super::types::NUMBERS;

pub const FORMAT: &str = "operands attr-dict `:` functional-type(operands, results)";

/// A pure op with one tensor result.
pub static OPERATOR: OpDef = OpDef::FAMILY.results(&[one("output", &NUMBERS)]).pure().format(FORMAT);

/// Spells the case of an enum bare: `{nan_mode = IGNORE}`.
pub const fn with_bare_enums(def: OpDef) -> OpDef {
    def.custom(parse, print)
}

fn parse(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    let operands = p.operand_list()?;
    if p.eat("{") {
        while !p.eat("}") {
            parse_entry(p, draft)?;
            if !p.at("}") {
                p.expect(",")?;
            }
        }
    }
    p.note_entries(draft.def, &draft.attrs);
    p.expect(":")?;
    let signature = p.function_type()?;
    draft.operands = p.resolve_each(&operands, signature.inputs())?;
    draft.results = signature.results().into();
    Ok(())
}

fn parse_entry(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    let name = match p.kind() {
        TokenKind::Str => Name::new(&String::from_utf8_lossy(&p.string()?)),
        _ => Name::new(p.word()?),
    };
    require!(!name.is_empty(), "syntax", "an attribute's name cannot be empty");
    require!(draft.get_any_attr(&name).is_none(), "repeated-attribute", "'{name}' is given twice");
    p.expect("=")?;
    let value = match draft.def.attr_named(&name).map(|attr| attr.rule.spelling) {
        Some(Spelling::Enum(def)) if p.kind() == TokenKind::Word => def.attr(p.case(def)?),
        _ => p.attr()?,
    };
    draft.attrs.push((name, value));
    Ok(())
}

fn print(p: &mut OpPrinter, op: Op) {
    let ir = p.ir;
    p.text(" ").values(&ir.operands(op));
    let is_default =
        |(name, value): &&(Name, Attr)| **name == *NAN_MODE.name && Some(*value) == NAN_MODE.default_value();
    let shown: Vec<_> = ir.attrs(op).entries().iter().filter(|entry| !is_default(entry)).collect();
    if !shown.is_empty() {
        p.text(" {").separated(shown, |p, &(name, value)| {
            p.word_or_string(name.as_bytes()).text(" = ");
            match *value.kind() {
                AttrKind::Enum(def, case)
                    if [&NAN_MODES, &RESIZE_MODES, &ROUNDING_MODES, &BLOCK_SIZES].contains(&def) =>
                {
                    p.text(&def.spell(case))
                }
                _ => p.attr(value),
            }
        });
        p.text("}");
    }
    p.text(" : ").functional_type(op);
}
