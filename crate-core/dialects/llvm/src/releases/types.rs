//! The types that only older releases have.

use crease_base::prelude::*;

use crate::type_syntax::{older, parse_inner, parse_unsigned, print_inner};
use crate::types::{self, PPC_FP128};

/// It is read as a builtin vector.
pub static VECTOR: TypeClass = TypeClass::new("llvm", "vec", parse_vector, |_, _| {});

/// Until MLIR 20, a builtin vector cannot hold one of the dialect's types.
pub const AS_OWN_VECTOR: OwnVector =
    OwnVector { releases: Releases::UNTIL_20, print: |p, ty| print_vector(p.text("!llvm."), ty) };

pub static X86_MMX: TypeClass = TypeClass::new("llvm", "x86_mmx", parse_mmx, |_, _| {});

fn parse_mmx(p: &mut AttrParser) -> Fallible<Type> {
    if !p.accept_release(p.span(), Releases::MLIR_19) {
        return Err(problem!("older-syntax", "'!llvm.x86_mmx' is a type of MLIR 19 and before").at(p.span()));
    }
    Ok(Type::dialect(&X86_MMX, &[]))
}

/// `<4 x ptr>` or `<? x 4 x i32>`
fn parse_vector(p: &mut AttrParser) -> Fallible<Type> {
    let opening = p.span();
    if !p.reads_other_releases {
        older(p, "'!llvm.vec'", "today it is 'vector'")?;
    }
    p.expect("<")?;
    let is_scalable = p.eat("?") && p.expect("x").map(|()| true)?;
    let start = p.span();
    let count = parse_unsigned(p, 32)? as i64;
    p.expect("x")?;
    let element = parse_inner(p)?;
    let ty = Type::new(TypeKind::Vector { shape: [count].into(), scalable: [is_scalable].into(), element });
    if count == 0 || !(types::is_vector(ty) || types::is(element, &PPC_FP128)) {
        return Err(problem!("type-kind", "LLVM IR has no such vector").at(p.span_from(start)));
    }
    // A typed pointer has already shown that the text is older still.
    if types::pointee(element).is_none() {
        p.accept_release(opening, Releases::UNTIL_20);
    }
    p.expect(">").map(|()| ty)
}

/// `vec<4 x ptr>`
pub fn print_vector(p: &mut AttrPrinter, ty: Type) {
    p.text(if types::is_scalable(ty) { "vec<? x " } else { "vec<" }).show(ty.dim(0)).text(" x ");
    print_inner(p, ty.element());
    p.text(">");
}
