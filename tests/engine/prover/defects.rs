//! Defects of mlir-opt that show only on inputs which no test tries, and their guards.

use crease_core::api::{self, Report, Verdict};

use crate::support::{fixed, settings};

/// The reports under mlir-22 and under fixed.
fn reports(source: &str) -> [Report; 2] {
    [settings("--canonicalize"), fixed("--canonicalize")].map(|settings| api::explain(source, &settings).unwrap())
}

fn nested_ifs(inner: &str) -> String {
    format!(
        "func.func @f(%a: i32, %b: i32) {{
           %ten = arith.constant 10 : i32
           %outer = arith.cmpi ne, %a, %ten : i32
           %inner = arith.cmpi slt, {inner}, %ten : i32
           scf.if %outer {{ scf.if %inner {{ vector.print %a : i32 }} }}
           return
         }}"
    )
}

#[test]
fn nested_conditionals_stay_apart_where_only_the_inner_condition_may_be_poison() {
    let [plain, guarded] = reports(&nested_ifs("%b"));
    assert_eq!(plain.breaks[0].defect.as_deref(), Some("nested-if-poison"), "{plain:?}");
    assert_eq!((guarded.verdict, guarded.steps), (Verdict::Ok, 0));
    for report in reports(&nested_ifs("%a")) {
        assert_eq!((report.verdict, report.steps, report.diagnostics.len()), (Verdict::Ok, 1, 0), "{report:?}");
    }
}
