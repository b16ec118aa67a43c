//! Printing, which is how test programs show what they computed.

use crease_base::prelude::*;
use crease_engine::eval::{Data, Datum, Evaluated, Machine};

use crate::enums::{NEWLINE, PUNCTUATION, PUNCTUATION_RULE};

static PRINTABLE: Constraint = Constraint::new("a vector, an integer, an index or a float", |ty| {
    ty.is_vector() || ty.is_int_or_index() || ty.is_float()
});

ops! {
    PRINT = OpDef::new("vector.print", "Writes a number, a vector, a string or a punctuation mark to standard output.")
        .operands(&[optional("source", &PRINTABLE)])
        .attrs(&[
            attr("punctuation", &PUNCTUATION_RULE).default_case(NEWLINE),
            attr("stringLiteral", &STRING_ATTR).optional(),
        ])
        .effects(|_, _| vec![Effect { kind: EffectKind::WRITE, on: None }])
        .format("($source^ `:` type($source))? oilist(`str` $stringLiteral | `punctuation` $punctuation) attr-dict")
        .verify(verify)
        .semantics(&Semantics::new(print));
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    if ir.attr(op, "stringLiteral").is_some() {
        require!(ir.operand_count(op) == 0, "print-string", "it prints either a string or a value, but has both");
        require!(ir.case(op, "punctuation") == NEWLINE, "print-string", "a string takes no punctuation");
    }
    Ok(())
}

fn print(m: &mut Machine, op: Op) -> Evaluated {
    let ir = m.ir;
    // A string is printed as it is, although its op has the default punctuation.
    if let Some(text) = ir.attr(op, "stringLiteral").and_then(Attr::as_bytes) {
        // The runtime takes it as a C string.
        let text = text.split(|&byte| byte == 0).next().unwrap_or_default();
        return m.print_text(&String::from_utf8_lossy(text)).map(|()| Data::new());
    }
    for source in ir.operands(op) {
        let ty = ir.ty(source);
        match m.get(source)? {
            // A 0-d vector is printed as one of a single element.
            Datum::Tensor(vector) if vector.shape.is_empty() => print_rows(m, vector.elements(), &[1], ty.element())?,
            Datum::Tensor(vector) => print_rows(m, vector.elements(), &vector.shape, ty.element())?,
            number => m.print_number(&number, ty)?,
        }
    }
    let mark = match PUNCTUATION.name_of(ir.case(op, "punctuation")) {
        Some("newline") => "\n",
        Some("comma") => ", ",
        Some("open") => "( ",
        Some("close") => " )",
        _ => "",
    };
    m.print_text(mark).map(|()| Data::new())
}

/// Writes `( ( 1, 2 ), ( 3, 4 ) )`.
fn print_rows(m: &mut Machine, elements: &[Datum], sizes: &[i64], element: Type) -> Evaluated<()> {
    for (position, number) in elements.iter().enumerate() {
        if position > 0 {
            m.print_text(", ")?;
        }
        m.print_text(&"( ".repeat(rows_starting_at(position, sizes)))?;
        m.print_number(number, element)?;
        m.print_text(&" )".repeat(rows_starting_at(position + 1, sizes)))?;
    }
    Ok(())
}

/// In how many dimensions a row starts at an element.
fn rows_starting_at(position: usize, sizes: &[i64]) -> usize {
    let lengths = sizes.iter().rev().scan(1, |length, &size| {
        *length *= size as usize;
        Some(*length)
    });
    lengths.take_while(|&length| position.is_multiple_of(length)).count()
}
