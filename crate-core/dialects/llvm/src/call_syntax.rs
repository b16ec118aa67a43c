//! The syntax that `llvm.call`, `llvm.invoke` and `llvm.call_intrinsic` share, and operand bundles.

use crease_base::func::signature::{self, ARG_ATTRS, RES_ATTRS};
use crease_base::prelude::*;

use super::calls::{
    self, BUNDLE_OPERANDS, BUNDLE_SIZES, BUNDLE_TAGS, CALL_INTRINSIC, CALLEE, INVOKE, TAIL_CALL, VARIADIC_TYPE,
};
use super::slots::{CCONV, parse_keywords, print_attrs, print_keywords};
use super::typed::OLDER_SYNTAX;
use super::types;

/// `["tag"(%a : i32), …]`
pub static BUNDLES: Directive = Directive {
    name: "Bundles",
    parse: |p, out| {
        let (operands, types) = parse_bundles(p, out.draft)?;
        out.set_operands(0, &operands);
        out.set_types(1, &types);
        Ok(())
    },
    print: |p, args| print_bundles(p, args.op),
};

/// Sets the tags and sizes on the draft, and gives the operands of all bundles.
fn parse_bundles(p: &mut OpParser, draft: &mut Draft) -> Fallible<(Vec<Operand>, Vec<Type>)> {
    let mut operands = Vec::new();
    let mut types = Vec::new();
    let mut sizes = Vec::new();
    let bundle = |p: &mut OpParser| {
        let tag = Attr::string(p.string()?);
        p.expect("(")?;
        let own = p.operand_list()?;
        if !own.is_empty() {
            p.expect(":")?;
            types.extend(p.type_list()?);
        }
        sizes.push(own.len() as i64);
        operands.extend(own);
        require!(operands.len() == types.len(), "operand-types", "the bundle {tag} needs one type for each operand");
        p.expect(")").map(|()| tag)
    };
    let tags = if p.at("[") { p.delimited("[]", bundle)? } else { Vec::new() };
    draft.set_attr(BUNDLE_TAGS.name, (!tags.is_empty()).then(|| Attr::array(tags)));
    draft.set_attr(BUNDLE_SIZES.name, Attr::i32s(&sizes));
    Ok((operands, types))
}

fn print_bundles(p: &mut OpPrinter, op: Op) {
    let ir = p.ir;
    let tags = ir.attr(op, BUNDLE_TAGS.name).and_then(Attr::as_array).unwrap_or_default();
    let mut operands = ir.group(op, BUNDLE_OPERANDS.name).into_iter();
    p.text("[").separated(tags.iter().zip(ir.ints(op, BUNDLE_SIZES.name)), |p, (&tag, &size)| {
        let own: Values = operands.by_ref().take(size as usize).collect();
        p.attr(tag).text("(");
        (if own.is_empty() { p } else { p.typed_values(&own) }).text(")")
    });
    p.text("]");
}

/// Gives the pointer of an indirect call.
fn parse_callee(p: &mut OpParser, draft: &mut Draft) -> Fallible<Option<Operand>> {
    if draft.def == &CALL_INTRINSIC {
        draft.set_attr("intrin", Attr::string(p.string()?));
        return Ok(None);
    }
    parse_keywords(p, draft, &[CCONV, TAIL_CALL]);
    if p.at_operand() {
        return p.operand().map(Some);
    }
    draft.set_attr(CALLEE.name, p.attr()?);
    Ok(None)
}

pub fn parse(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    let pointer = parse_callee(p, draft)?;
    let operands: Vec<_> = pointer.into_iter().chain(p.delimited("()", OpParser::operand)?).collect();
    let mut forwarded = Vec::new();
    for keyword in if draft.def == &INVOKE { &["to", "unwind"][..] } else { &[] } {
        p.expect(keyword)?;
        let (block, operands, types) = p.successor_with_operands()?;
        draft.successors.push(block);
        forwarded.push(p.resolve_each(&operands, &types)?);
    }
    if draft.def != &CALL_INTRINSIC && p.eat("vararg") {
        p.expect("(")?;
        draft.set_attr(VARIADIC_TYPE.name, Attr::of_type(p.ty()?));
        p.expect(")")?;
    }
    let (bundled, bundled_types) = parse_bundles(p, draft)?;
    p.attr_dict(draft)?;
    p.expect(":")?;
    let types = parse_types(p, draft, pointer.is_some())?;
    draft.push_group(&p.resolve_each(&operands, &types)?);
    forwarded.iter().for_each(|values| draft.push_group(values));
    draft.push_group(&p.resolve_each(&bundled, &bundled_types)?);
    Ok(())
}

/// Sets the result's type on the draft, and gives those of the pointer and the arguments.
fn parse_types(p: &mut OpParser, draft: &mut Draft, is_indirect: bool) -> Fallible<Vec<Type>> {
    let mut inputs = Vec::new();
    let implies_pointer = is_indirect && p.at("(") && {
        let at = p.span();
        p.accept_older(at, &OLDER_SYNTAX)
    };
    if is_indirect && !implies_pointer {
        inputs.push(p.ty()?);
        require!(p.eat(","), "callee-type", "an indirect call needs the pointer's type, and then a function type");
    }
    let start = p.span();
    let in_dictionary = [ARG_ATTRS, RES_ATTRS].map(|attrs| (attrs.name, draft.get_attr(attrs.name)));
    let signature = signature::parse(p, draft, false)?;
    in_dictionary.into_iter().for_each(|(name, given)| draft.set_attr(name, draft.get_attr(name).or(given)));
    let fault = match signature.results[..] {
        _ if !signature.arguments.is_empty() => "a call's type does not name its arguments",
        [_, _, ..] => "a call gives at most one result",
        [result] if types::is(result, &types::VOID) => "a call that gives nothing has the result type '()'",
        _ => {
            if implies_pointer {
                let result = signature.results.first().copied().unwrap_or_else(types::void);
                inputs.push(types::typed_pointer(types::function(&signature.inputs, result, false), 0));
            }
            draft.results = signature.results.into();
            inputs.extend(signature.inputs);
            return Ok(inputs);
        }
    };
    Err(problem!("callee-type", "{fault}").at(p.span_from(start)))
}

static SPELLED: &[&str] = &[
    CALLEE.name,
    CCONV.name,
    TAIL_CALL.name,
    "intrin",
    VARIADIC_TYPE.name,
    BUNDLE_SIZES.name,
    BUNDLE_TAGS.name,
    ARG_ATTRS.name,
    RES_ATTRS.name,
];

pub fn print(p: &mut OpPrinter, op: Op) {
    let ir = p.ir;
    let (pointer, arguments) = calls::pointer_and_arguments(ir, op);
    let spelled: Vec<_> = SPELLED.iter().copied().filter(|name| ir.def(op).is_inherent(name)).collect();
    let own = |name| ir.probe(op).attr(name).filter(|_| spelled.contains(&name));
    print_keywords(p, op, &[CCONV, TAIL_CALL]);
    match own("intrin").or(own(CALLEE.name)) {
        Some(name) => p.text(" ").attr(name),
        None => p.text(" ").values(pointer.as_slice()),
    };
    p.text("(").values(&arguments).text(")");
    for (index, (keyword, block)) in [" to ", " unwind "].into_iter().zip(ir.successors(op)).enumerate() {
        p.text(keyword).successor_with_operands(block, &ir.forwarded_values(op, index));
    }
    if let Some(ty) = own(VARIADIC_TYPE.name) {
        p.text(" vararg(").attr(ty).text(")");
    }
    if !ir.ints(op, BUNDLE_SIZES.name).is_empty() {
        print_bundles(p.text(" "), op);
    }
    print_attrs(p, op, &spelled);
    p.text(" : ");
    if let Some(pointer) = pointer {
        p.type_of(pointer).text(", ");
    }
    signature::print(p, op, &ir.types(&arguments), false, &ir.result_types(op));
    if ir.result_count(op) == 0 {
        p.text(" -> ()");
    }
}
