//! Valid, conforming and lowerable are apart, and a conversion blames the right step.

use crease_core::api::page::{Health, Overview, Server};
use crease_core::api::{self, BreakKind, Severity, Verdict};

use crate::support::{ask, example, fixed, listing, served, settings};

const FLOATS: &str = "tosa-attach-target{profiles=pro_fp extensions=controlflow}";

fn lane(run: &Overview) -> Vec<(u32, u32, Health)> {
    run.conformance
        .iter()
        .flat_map(|it| &it.lane)
        .map(|span| (span.first_state, span.last_state, span.health))
        .collect()
}

fn slice(input: &str, start: i64, size: i64, result: &str) -> String {
    format!(
        "func.func @f(%x: tensor<{input}>) -> tensor<{result}> {{
  %start = tosa.const_shape {{values = dense<{start}> : tensor<1xindex>}} : () -> !tosa.shape<1>
  %size = tosa.const_shape {{values = dense<{size}> : tensor<1xindex>}} : () -> !tosa.shape<1>
  %part = tosa.slice %x, %start, %size : (tensor<{input}>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<{result}>
  %one = \"tosa.const\"() <{{values = dense<1> : tensor<1xi8>}}> : () -> tensor<1xi8>
  %two = tosa.concat %one, %one {{axis = 0 : i32}} : (tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return %part : tensor<{result}>
}}"
    )
}

#[test]
fn minus_one_is_a_warning_until_its_guard_makes_validation_refuse_it() {
    let pipeline = "tosa-attach-target{level=none profiles=pro_fp},tosa-validate";
    for (source, advice) in [
        (example("23-reshape-minus-one"), "write 15"),
        (example("22-slice-minus-one"), "can still be lowered"),
        (slice("9xf32", 2, -1, "?xf32"), "write 7"),
        (slice("?xf32", 2, -1, "3xf32"), "write 3"),
        (slice("9xf32", -1, 1, "1xf32"), "counting from 0"),
        (slice("*xf32", 0, -1, "?xf32"), "needs ranked ones"),
    ] {
        let (checked, plain) =
            (api::check(&source, &fixed("")).unwrap(), api::explain(&source, &settings(pipeline)).unwrap());
        assert_eq!((checked.verdict, &plain.breaks[..]), (Verdict::Ok, &[][..]));
        assert_eq!(checked.diagnostics, plain.diagnostics);
        let [warning] = &plain.diagnostics[..] else { panic!("{plain:?}") };
        assert!(warning.severity == Severity::Warning && warning.message.ends_with(advice), "{warning:?}");
        let guarded = api::explain(&source, &fixed(pipeline)).unwrap();
        assert_eq!(guarded.verdict, Verdict::InvalidInput);
        assert!(
            guarded.diagnostics.iter().any(|one| one.severity == Severity::Error && one.message == warning.message)
        );
    }
}

#[test]
fn a_step_that_loses_conformance_is_a_break_in_its_own_lane() {
    let (_, run) = served(&example("24-lost-conformance"), settings(&format!("{FLOATS},canonicalize")));
    let [lapse] = &run.report.breaks[..] else { panic!("{:?}", run.report) };
    assert_eq!(
        (lapse.kind, lapse.step, &*lapse.op, lapse.healed_at),
        (BreakKind::Nonconforming, 2, "tosa.cond_if", None)
    );
    assert_eq!(run.report.verdict, Verdict::Broken);
    assert!(run.health.iter().all(|span| span.health == Health::Valid));
    assert_eq!(lane(&run), [(1, 1, Health::Valid), (2, 2, Health::Broken)]);
}

#[test]
fn such_a_break_heals_when_its_op_goes() {
    let source = example("24-lost-conformance").replace("func.func", "func.func private");
    let (_, run) = served(&source, settings(&format!("{FLOATS},canonicalize,symbol-dce")));
    assert_eq!((run.report.verdict, run.report.breaks[0].healed_at), (Verdict::Ok, Some(3)));
    assert_eq!(lane(&run).last(), Some(&(3, 3, Health::Healed)));
}

#[test]
fn only_a_module_that_conformed_can_stop() {
    for (pipeline, spans) in
        [("canonicalize", vec![]), ("tosa-attach-target,canonicalize", vec![(1, 2, Health::Broken)])]
    {
        let (_, run) = served(&example("24-lost-conformance"), settings(pipeline));
        assert_eq!((run.report.breaks.len(), lane(&run)), (0, spans));
    }
}

#[test]
fn under_its_guard_no_rule_writes_minus_one_for_a_target() {
    let source = "func.func @f(%x: tensor<?x1xf32>) -> tensor<1x?xf32> {
  %y = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<?x1xf32>) -> tensor<1x?xf32>
  return %y : tensor<1x?xf32>
}";
    let pipeline = "tosa-attach-target{level=none profiles=pro_fp},canonicalize";
    assert_eq!(api::explain(source, &settings(pipeline)).unwrap().diagnostics[0].code, "tosa-inferable-dims");
    assert_eq!(api::explain(source, &fixed(pipeline)).unwrap().steps, 1);
    assert!(api::explain(source, &fixed("canonicalize")).unwrap().steps > 0);
}

#[test]
fn every_choice_of_target_can_be_attached() {
    let source = example("23-reshape-minus-one");
    let (_, run) =
        served(&source, settings("cse,tosa-attach-target{specification_version=1.1.draft extensions=int64}"));
    let conformance = run.conformance.unwrap();
    let chosen = conformance.choices.iter().filter(|choice| choice.is_chosen).map(|choice| &*choice.value);
    assert_eq!(chosen.collect::<Vec<_>>(), ["1.1.draft", "8k", "int64"]);
    assert_eq!(conformance.without_target.as_deref(), Some("cse"));
    let untargeted = served(&source, settings("cse")).1.conformance.unwrap();
    for choice in conformance.choices.into_iter().chain(untargeted.choices) {
        let (_, run) = served(&source, settings(&choice.pipeline));
        assert_eq!((run.report.verdict, run.passes.len()), (Verdict::Ok, 2), "{}", choice.pipeline);
        let now = run.conformance.unwrap().choices.into_iter().find(|other| other.value == choice.value).unwrap();
        assert_eq!(now.is_chosen, !choice.is_chosen || ["Version", "Level"].contains(&&*choice.part));
    }
}

fn texts(server: &mut Server, steps: u32) -> Vec<String> {
    (0..=steps).map(|state| ask!(server, Text { state })).collect()
}

#[test]
fn trying_the_lowering_leaves_the_run_as_it_was() {
    let (mut server, run) = served(&slice("9xf32", 2, 3, "3xf32"), settings("canonicalize"));
    let before = texts(&mut server, run.report.steps);
    let lowering = ask!(server, Legality { state: 0 }).lowering.unwrap();
    assert_eq!((lowering.failure, lowering.lowered, lowering.left), (None, 5, vec![]));
    assert_eq!(texts(&mut server, run.report.steps), before);

    let (mut server, _) = served(&example("24-lost-conformance"), settings(""));
    let left = ask!(server, Legality { state: 0 }).lowering.unwrap().left;
    assert_eq!(left, [("tosa.add".into(), 1), ("tosa.cond_if".into(), 1), ("tosa.yield".into(), 2)]);
}

#[test]
fn valid_ir_need_not_lower() {
    for (result, why) in [("7xf32", "leaves an invalid 'tensor.extract_slice'"), ("*xf32", "cannot be lowered")] {
        let (mut server, _) = served(&slice("9xf32", 2, -1, result), settings(""));
        let legality = ask!(server, Legality { state: 0 });
        assert_eq!(legality.errors.total, 0);
        assert!(legality.lowering.unwrap().failure.unwrap().message.contains(why));
    }
}

#[test]
fn a_conversion_blames_the_step_that_made_the_invalid_op() {
    for source in [slice("9xf32", 2, -1, "7xf32"), slice("*xf32", 2, 1, "1xf32"), slice("9xui8", 2, 1, "1xui8")] {
        let (mut server, run) = served(&source, settings("tosa-to-tensor,tosa-to-arith"));
        let [found] = &run.report.breaks[..] else { panic!("{:?}", run.report) };
        assert_eq!((found.step, &*found.rule, found.place.line), (1, "SliceConverter", 4));
        assert!(found.defect.as_ref().is_some_and(|id| id.starts_with("tosa-lower-")), "{found:?}");
        assert!(run.report.steps >= 3);
        for to in 1..=run.report.steps {
            assert!(
                ask!(server, Diff { from: to - 1, to, unified: true, expanded: vec![], offset: 0, limit: 99 }).total
                    > 0
            );
        }
    }
}

#[test]
fn guards_mend_a_conversion_or_refuse_it() {
    for (source, verdict) in [
        (slice("9xf32", 2, -1, "7xf32"), Verdict::Ok),
        (slice("9xf32", 2, 3, "?xf32"), Verdict::Ok),
        (slice("9xui8", 2, 1, "1xui8"), Verdict::Ok),
        (slice("9xf32", 8, 2, "2xf32"), Verdict::InvalidInput),
        (slice("*xf32", 2, 1, "1xf32"), Verdict::InvalidInput),
    ] {
        let report = api::explain(&source, &fixed("tosa-to-tensor")).unwrap();
        assert_eq!((report.verdict, report.breaks), (verdict, vec![]), "{source}");
    }
}

#[test]
fn a_slice_to_the_end_lowers_to_a_subtraction() {
    let lowered = listing(&example("22-slice-minus-one"), "tosa-to-tensor");
    assert!(
        ["tensor.dim", "arith.subi", "%rest = tensor.extract_slice"].iter().all(|op| lowered.contains(op)),
        "{lowered}"
    );
    assert!(!lowered.contains("tosa."), "{lowered}");
}
