//! The Winograd transforms until MLIR 20, which had `m(4) r(3)` for `fmr(F_4_3)`.

use crease_base::prelude::*;

use crate::winograd::{FILTER_TRANSFORM, FMR, INPUT_TRANSFORM, OUTPUT_TRANSFORM};

pub static FILTER: Form = with_sides(&[&FILTER_TRANSFORM]).format(
    "attr-dict `m` `(` $m `)` `r` `(` $r `)` `ins` `(` $filter `:` type($filter) `)` \
     `outs` `(` $output `:` type($output) `)` `->` type($result)",
);
pub static INPUT: Form = with_sides(&[&INPUT_TRANSFORM]).format(
    "attr-dict `m` `(` $m `)` `r` `(` $r `)` `ins` `(` $input `:` type($input) `)` \
     `outs` `(` $output `:` type($output) `)` `->` type($result)",
);
pub static OUTPUT: Form = with_sides(&[&OUTPUT_TRANSFORM]).format(
    "attr-dict `m` `(` $m `)` `r` `(` $r `)` `ins` `(` $value `:` type($value) `)` \
     `outs` `(` $output `:` type($output) `)` `->` type($result)",
);

static SIDES: [AttrDef; 2] = [attr("m", &I64_ATTR), attr("r", &I64_ATTR)];

const fn with_sides(ops: &'static [&'static OpDef]) -> Form {
    Form::of(ops, Releases::UNTIL_20).lacks(&["fmr"]).adds(&SIDES).converts(read, write)
}

fn read(c: &mut Conversion) -> Option<()> {
    let m = c.take_attr("m")?.as_i64()?;
    let r = c.take_attr("r")?.as_i64()?;
    c.set_attr("fmr", FMR.attr(FMR.case_named(&format!("F_{m}_{r}"))?));
    Some(())
}

fn write(c: &mut Conversion) -> Option<()> {
    let name = FMR.name_of(c.take_attr("fmr")?.as_case()?)?;
    let (m, r) = name.strip_prefix("F_")?.split_once('_')?;
    c.set_attr("m", Attr::i64(m.parse().ok()?));
    c.set_attr("r", Attr::i64(r.parse().ok()?));
    Some(())
}
