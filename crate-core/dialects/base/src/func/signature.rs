//! The signature of any function-like op: `(%a: i32 {attrs}, ...) -> (f32 {attrs})`.

use crate::prelude::*;

pub const ARG_ATTRS: AttrDef = attr(ARGUMENT_ATTRS, &DICT_ARRAY_ATTR).optional();
pub const RES_ATTRS: AttrDef = attr(RESULT_ATTRS, &DICT_ARRAY_ATTR).optional();

#[derive(Default)]
pub struct ParsedSignature {
    /// Empty if the arguments have no names.
    pub arguments: Vec<Argument>,
    pub inputs: Vec<Type>,
    pub results: Vec<Type>,
    pub is_variadic: bool,
}

fn type_with_attrs(p: &mut OpParser) -> Fallible<(Type, Option<Attr>)> {
    Ok((p.ty()?, if p.at("{") { Some(Attr::dict(p.dictionary()?)) } else { None }))
}

/// `None` if all are empty.
fn dictionaries(attrs: Vec<Option<Attr>>) -> Option<Attr> {
    let any = attrs.iter().flatten().any(|dictionary| !dictionary.entries().is_empty());
    any.then(|| Attr::array(attrs.into_iter().map(|dictionary| dictionary.unwrap_or_else(|| Attr::dict(Vec::new())))))
}

/// Sets `arg_attrs` and `res_attrs` on the draft.
pub fn parse(p: &mut OpParser, draft: &mut Draft, allows_variadic: bool) -> Fallible<ParsedSignature> {
    let mut signature = ParsedSignature::default();
    let mut input_attrs = Vec::new();
    p.delimited("()", |p| {
        if signature.is_variadic {
            return Err(p.unexpected("')' after '...'"));
        }
        if allows_variadic && p.eat("...") {
            signature.is_variadic = true;
            return Ok(());
        }
        let is_named = if signature.inputs.is_empty() { p.at_operand() } else { !signature.arguments.is_empty() };
        let (ty, attrs) = if is_named {
            let argument = p.typed_argument(true)?;
            signature.arguments.push(argument);
            (argument.ty, argument.attrs)
        } else {
            let unnamed = type_with_attrs(p)?;
            p.trailing_location().map(|_| unnamed)?
        };
        signature.inputs.push(ty);
        input_attrs.push(attrs);
        Ok(())
    })?;
    let results = match p.eat("->") {
        true if p.at("(") => p.delimited("()", type_with_attrs)?,
        true => vec![(p.ty()?, None)],
        false => Vec::new(),
    };
    let result_attrs;
    (signature.results, result_attrs) = results.into_iter().unzip();
    draft.set_attr(ARG_ATTRS.name, dictionaries(input_attrs));
    draft.set_attr(RES_ATTRS.name, dictionaries(result_attrs));
    Ok(signature)
}

fn attrs_at(ir: &Ir, op: Op, which: AttrDef, index: usize) -> Option<Attr> {
    ir.attr(op, which.name)?.as_array()?.get(index).copied().filter(|dictionary| !dictionary.entries().is_empty())
}

fn print_type<'p, 'a>(p: &'p mut OpPrinter<'a>, ty: Type, attrs: Option<Attr>) -> &'p mut OpPrinter<'a> {
    p.ty(ty);
    if let Some(attrs) = attrs {
        p.text(" ").dictionary(attrs.entries());
    }
    p
}

/// The arguments are named if the op has a body.
pub fn print(p: &mut OpPrinter, op: Op, inputs: &[Type], is_variadic: bool, results: &[Type]) {
    let ir = p.ir;
    p.text("(").separated(inputs.iter().enumerate(), |p, (index, &ty)| match ir.entry(ir.region(op, 0)) {
        Some(body) => p.argument(ir.arg(body, index), attrs_at(ir, op, ARG_ATTRS, index)),
        None => print_type(p, ty, attrs_at(ir, op, ARG_ATTRS, index)),
    });
    if is_variadic {
        p.text(if inputs.is_empty() { "..." } else { ", ..." });
    }
    p.text(")");
    if results.len() <= 1 && attrs_at(ir, op, RES_ATTRS, 0).is_none() {
        p.arrow_types(results);
    } else {
        let result = |index| attrs_at(ir, op, RES_ATTRS, index);
        p.text(" -> (")
            .separated(results.iter().enumerate(), |p, (index, &ty)| print_type(p, ty, result(index)))
            .text(")");
    }
}

/// Holds the attributes of arguments and results, and the entry block, to the function's type.
pub fn verify(ir: &Ir, op: Op, inputs: &[Type], results: &[Type]) -> Fallible {
    for (which, types, noun) in [(ARG_ATTRS, inputs, "argument"), (RES_ATTRS, results, "result")] {
        let Some(all) = ir.attr(op, which.name).and_then(Attr::as_array) else { continue };
        let has = counted(types.len(), noun);
        require!(
            all.len() == types.len(),
            "signature-attributes",
            "'{}' has {} entries for {has}",
            which.name,
            all.len()
        );
        for (dictionary, &ty) in all.iter().zip(types) {
            for &(name, value) in dictionary.entries() {
                let Some((prefix, _)) = name.split_once('.') else {
                    let message = format!("{noun} attributes need a dialect prefix, which '{name}' lacks");
                    return Err(problem!("signature-attributes", "{message}"));
                };
                if let Some(dialect) = crease_engine::registry::dialect(prefix) {
                    let parameter = if which.name == RES_ATTRS.name { Parameter::Result } else { Parameter::Argument };
                    (dialect.verify_parameter_attr)(ir, op, ty, parameter, &name, value)?;
                }
            }
        }
    }
    let Some(body) = ir.entry(ir.region(op, 0)) else { return Ok(()) };
    let taken = ir.types(&ir.args(body));
    require!(
        *taken == *inputs,
        "entry-arguments",
        "the function takes {}, but its entry block {}",
        listed(inputs),
        listed(&taken)
    );
    Ok(())
}
