//! Large constants last as long as a run needs them, and no longer.

use crease_core::api::{self, OptOptions, Settings};
use crease_engine::ir::{Attr, ConstantOwner, Type};

use super::parsed;
use crate::support::settings;

/// Whether nothing holds the constant of the chain below that starts with this byte. Equal bytes give the same attribute
/// only while someone does.
fn is_free(first: u8) -> bool {
    let made_and_dropped = || {
        let mut bytes = vec![0; 32768 * 8];
        bytes[0] = first;
        let attr = Attr::dense(Type::tensor(&[32768], Type::int(64)), bytes);
        drop(ConstantOwner::of_pending());
        attr
    };
    made_and_dropped() != made_and_dropped()
}

/// Each fold makes a new constant of 256 KiB, so the driver collects several times on its way.
#[test]
fn a_chain_of_folds_is_right_and_leaves_no_constant_behind() {
    let ty = "tensor<32768xi64>";
    let literal = |first: u8| format!("dense<\"0x{first:02X}{}\"> : {ty}", "00".repeat(32768 * 8 - 1));
    let mut text = format!("func.func @f() -> {ty} {{\n%0 = arith.constant {}\n", literal(1));
    for index in 1..=40 {
        text += &format!("%{index} = arith.addi %{}, %0 : {ty}\n", index - 1);
    }
    text += &format!("return %40 : {ty}\n}}");
    let mut settings = settings("canonicalize");
    settings.no_meaning = true;
    let held = parsed(&text, Default::default());
    assert!(!is_free(1));
    drop(held);
    assert!(api::opt(&text, &settings, &OptOptions::default()).unwrap().output.contains(&literal(41)));
    assert!((1..=41).all(is_free));
    assert_eq!(api::explain(&text, &settings).unwrap().verdict, api::Verdict::Ok);
    assert!((1..=41).all(is_free));
}

#[test]
fn a_users_rule_keeps_its_constant_while_other_rewrites_collect() {
    let literal = format!("dense<\"0x01{}\"> : tensor<2000xi8>", "00".repeat(1999));
    let rules = format!(
        "Pattern {{ let root = op<t.old>; rewrite root with {{ replace root with op<t.new> {{ value = attr<{literal:?}> }}; }}; }}"
    );
    let mut settings = Settings::default();
    settings.rules = rules;
    let mut options = OptOptions::default();
    options.allow_unregistered_dialect = true;
    options.split_input_file = true;
    let output =
        api::opt("\"t.other\"() : () -> ()\n// -----\n\"t.old\"() : () -> ()", &settings, &options).unwrap().output;
    assert!(output.contains(&literal), "{output}");
}
