//! How a message names an input, and what differs on it.

use super::functions;
use super::judging::Baseline;
use crate::eval::{self, Misprint, Output};
use crate::ir::{Ir, Op};

const SHOWN_ELEMENTS: usize = 12;
const SHOWN_LETTERS: usize = 200;

/// Such as `@f(3 : i32)`, or `@f() with vscale 2`.
pub fn call(ir: &Ir, function: Op, baseline: &Baseline, vscale: Option<i64>) -> String {
    let arguments = baseline.input.typed_arguments();
    let arguments: Vec<_> = arguments.map(|(datum, ty)| eval::spell(datum, ty, Some(SHOWN_ELEMENTS))).collect();
    let name = functions::name(ir, function);
    let vscale = vscale.map(|vscale| format!(" with vscale {vscale}")).unwrap_or_default();
    format!("@{name}({}){vscale}", arguments.join(", "))
}

pub fn contrast_lines(Misprint { line, old, new, .. }: &Misprint) -> String {
    let shown = |text: &Option<String>| match text.as_deref() {
        Some(text) => match text.strip_suffix('\n') {
            Some(text) => format!("'{text:.SHOWN_LETTERS$}'"),
            None => format!("'{text:.SHOWN_LETTERS$}' without a newline"),
        },
        None => "absent".into(),
    };
    format!("printed line {line} was {}, but is now {}", shown(old), shown(new))
}

/// `element` is the first one that differs.
pub fn contrast(old: &Output, new: &Output, element: Option<usize>) -> String {
    let shown = |datum, ty| eval::spell(datum, ty, Some(SHOWN_ELEMENTS));
    match element {
        Some(index @ SHOWN_ELEMENTS..) => {
            let [was, is] = [old, new].map(|output| &output.datum.elements()[index]);
            format!("element {index} of {} was {}, but is now {}", old.name, shown(was, old.ty), shown(is, new.ty))
        }
        _ => format!("{} was {}, but is now {}", old.name, shown(&old.datum, old.ty), shown(&new.datum, new.ty)),
    }
}
