//! How other releases say that a global or an alias is thread-local.

use crease_base::prelude::*;

use crate::enums;
use crate::globals::{self, Storage, THREAD_LOCAL, parse_thread_local, print_thread_local};
use crate::linking::UNNAMED_ADDR;
use crate::slots::{case_name, parse_keywords, print_keywords};

pub static MODES: EnumDef = enums::plain(
    "an i64 from 0 to 4",
    &[("", 0), ("generaldynamic", 1), ("localdynamic", 2), ("initialexec", 3), ("localexec", 4)],
);

/// What `thread_local` alone stands for.
const GENERAL: u64 = 1;

pub static TLS_MODE: AttrDef = attr("tls_mode", &AttrRule::of_enum(&MODES)).default_case(0);

/// `thread_local(initialexec) unnamed_addr`
static WITH_MODE: Storage = Storage {
    parse: |p, draft| {
        if p.eat("thread_local") {
            let mut mode = GENERAL;
            if p.eat("(") {
                mode = p.case(&MODES)?;
                p.expect(")")?;
            }
            draft.set_attr(TLS_MODE.name, MODES.attr(mode));
        }
        parse_keywords(p, draft, &[UNNAMED_ADDR]);
        Ok(())
    },
    print: |p, op| {
        let ir = p.ir;
        match ir.case(op, TLS_MODE.name) {
            0 => p.text(""),
            GENERAL => p.text(" thread_local"),
            _ => p.text(" thread_local(").text(case_name(ir, op, TLS_MODE.name)).text(")"),
        };
        print_keywords(p, op, &[UNNAMED_ADDR]);
    },
    attr: TLS_MODE.name,
};

/// `unnamed_addr thread_local`. These releases print MLIR 22's order, but read only this one.
static UNTIL_20: Storage = Storage {
    parse: |p, draft| {
        parse_keywords(p, draft, &[UNNAMED_ADDR]);
        parse_thread_local(p, draft);
        Ok(())
    },
    print: |p, op| {
        print_keywords(p, op, &[UNNAMED_ADDR]);
        print_thread_local(p, op);
    },
    attr: THREAD_LOCAL.name,
};

pub fn parse_with_mode(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    globals::parse(p, draft, &WITH_MODE)
}

pub fn print_with_mode(p: &mut OpPrinter, op: Op) {
    globals::print(p, op, &WITH_MODE);
}

pub fn parse_until_20(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    globals::parse(p, draft, &UNTIL_20)
}

pub fn print_until_20(p: &mut OpPrinter, op: Op) {
    globals::print(p, op, &UNTIL_20);
}

/// Any mode but the general one stays, as a hint.
pub fn read_mode(op: &mut Conversion) -> Option<()> {
    let mode = op.attr(TLS_MODE.name).and_then(Attr::as_case).unwrap_or(0);
    if mode != 0 {
        op.set_attr(THREAD_LOCAL.name, Attr::unit());
    }
    if mode <= GENERAL {
        op.take_attr(TLS_MODE.name);
    }
    Some(())
}

pub fn write_mode(op: &mut Conversion) -> Option<()> {
    if op.take_attr(THREAD_LOCAL.name).is_some() && op.attr(TLS_MODE.name).is_none() {
        op.set_attr(TLS_MODE.name, MODES.attr(GENERAL));
    }
    Some(())
}
