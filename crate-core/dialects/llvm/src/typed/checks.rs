//! What a pointee implies. The releases that had typed pointers left much of it to translation.

use crease_base::prelude::*;

use crate::describe::size;
use crate::layout::Layout;
use crate::types;

/// Both texts, with «…» around the words in which they differ.
fn marked(a: Type, b: Type) -> [String; 2] {
    let texts = [a.to_string(), b.to_string()];
    let [a, b] = texts.each_ref().map(|text| {
        let same_word = |a: &u8, b: &u8| [a, b].iter().all(|byte| byte.is_ascii_alphanumeric());
        text.as_bytes().chunk_by(same_word).collect::<Vec<_>>()
    });
    let start = a.iter().zip(&b).take_while(|(a, b)| a == b).count();
    let end = a[start..].iter().rev().zip(b[start..].iter().rev()).take_while(|(a, b)| a == b).count();
    let join = |words: &[&[u8]]| String::from_utf8_lossy(&words.concat()).into_owned();
    [a, b].map(|words| {
        let end = words.len() - end;
        format!("{}«{}»{}", join(&words[..start]), join(&words[start..end]), join(&words[end..]))
    })
}

/// Holds a typed pointer to what the op takes it to point to.
pub fn verify_pointee(ir: &Ir, op: Op, pointer: Type, expected: Type) -> Fallible {
    let Some(pointee) = types::pointee(pointer).filter(|&pointee| pointee != expected) else { return Ok(()) };
    let [pointee, expected] = marked(pointee, expected);
    let name = ir.name(op);
    Err(problem!(
        "pointee-type",
        "'{name}' needs a pointer to {expected}, but has one to {pointee}; 'llvm.bitcast' changes the pointee"
    ))
}

/// Holds the result of a getelementptr to the member that its indices lead to.
pub fn verify_address(ir: &Ir, op: Op, element: Type, member: Type) -> Fallible {
    let base = ir.operand_type(op, 0).element();
    let result = ir.result_type(op).element();
    verify_pointee(ir, op, base, element)?;
    let (Some(space), Some(claimed)) = (types::address_space(base), types::pointee(result)) else { return Ok(()) };
    let right = types::typed_pointer(member, space);
    if right == result {
        return Ok(());
    }
    let [gives, declared] = marked(right, result);
    let layout = Layout::at(ir, op);
    let at = ir.span(op);
    let cast = if types::address_space(result) == Some(space) { "bitcast" } else { "addrspacecast" };
    let found = size(&layout, member);
    let wanted = size(&layout, claimed);
    Err(problem!("gep-result-type", "from its base and indices this gives {gives}, but it is declared as {declared}")
        .note(at, format!("what it points to has {found}; what it is declared to point to has {wanted}"))
        .note(at, format!("a getelementptr does not cast: declare {right}, then 'llvm.{cast}' that to {result}")))
}
