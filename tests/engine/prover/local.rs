//! Proofs of a step on the few ops that it touched. tests/generator holds them to the interpreter on seeded programs.

use std::rc::Rc;

use crease_engine::input::source::Source;
use crease_engine::ir::Ir;
use crease_engine::limits::PROOF_CONFLICTS;
use crease_engine::prove::{Budget, refines_locally};
use crease_engine::timeline::Timeline;

use super::pairs::{function, versions};
use crate::support::{crease, fixed};

fn refines(earlier: &Ir, later: &Ir) -> bool {
    refines_locally(function(earlier), function(later), &mut Budget { conflicts: PROOF_CONFLICTS })
}

/// In the text, `«old¦new»` is a part that the step changes.
fn is_proved(text: &str) -> bool {
    let [earlier, later] = versions(text);
    refines(&earlier, &later)
}

fn without_meaning(pipeline: &str) -> crease_core::api::Settings {
    let mut settings = fixed(pipeline);
    settings.no_meaning = true;
    settings
}

/// The rules of the steps that are not proved, and how many steps there are.
fn unproved_steps(source: &str, pipeline: &str) -> (Vec<String>, usize) {
    crease_core::api::passes();
    let mut timeline = Timeline::of_run(Source::new(source), &without_meaning(pipeline), Rc::new(drop)).unwrap();
    let recording = timeline.run().unwrap().1.recording().unwrap();
    let mut unproved = Vec::new();
    for step in 1..=recording.steps.len() {
        recording.seek_state(step - 1);
        let earlier = recording.copy_of_state();
        recording.seek_state(step);
        if !refines(&earlier, recording) {
            unproved.push(recording.rule_name(step));
        }
    }
    (unproved, recording.steps.len())
}

/// A loop that cannot be unrolled, around ops that take `%x` from memory and give `%r` back to it.
fn in_loop(body: &str) -> String {
    format!(
        "func.func @f(%m: memref<?xi32>, %n: index, %y: i32, %b: i1) {{
           %i0 = arith.constant 0 : index
           %i1 = arith.constant 1 : index
           %c0 = arith.constant 0 : i32
           %c1 = arith.constant 1 : i32
           %c2 = arith.constant 2 : i32
           %true = arith.constant true
           scf.for %i = %i0 to %n step %i1 {{
             %x = memref.load %m[%i] : memref<?xi32>
             {body}
             memref.store %r, %m[%i] : memref<?xi32>
           }}
           return
         }}"
    )
}

#[track_caller]
fn assert_in_loop(expected: bool, bodies: &[&str]) {
    let others: Vec<_> = bodies.iter().filter(|body| is_proved(&in_loop(body)) != expected).collect();
    assert!(others.is_empty(), "{others:#?}");
}

#[test]
fn right_rewrites_in_a_loop_are_proved() {
    assert_in_loop(
        true,
        &[
            "%r = «arith.muli %x, %c2¦arith.shli %x, %c1» : i32",
            "%r = arith.addi %x, %y «overflow<nsw>¦» : i32",
            "%s = arith.addi %x, %y : i32 \n %r = «arith.subi %s, %y¦arith.addi %x, %c0» : i32",
            "%r = «arith.divsi %x, %x¦arith.constant 1» : i32",
            "%r = «ub.poison¦arith.muli %x, %y» : i32",
            "%s = arith.divui %x, %y : i32 «\n %t = arith.divui %x, %y : i32¦» \n %r = arith.xori %s, «%t¦%s» : i32",
            "«%t = memref.load %m[%i] : memref<?xi32>¦» \n %r = arith.muli %x, «%t¦%x» : i32",
            "«%dead = memref.alloc(%n) : memref<?xi32>¦» \n %r = arith.muli %x, %x : i32",
            "«cf.assert %true, \"holds\"¦» \n %r = arith.divsi %x, %y : i32",
            "«scf.if %true {¦» memref.store %y, %m[%i0] : memref<?xi32> «}¦» \n %r = arith.muli %x, %x : i32",
            "%r = «scf.if %b -> i32 { scf.yield %x : i32 } else { scf.yield %y : i32 }¦arith.select %b, %x, %y : i32»",
            "«%d = arith.divsi %x, %y : i32¦»
             %r = scf.if %b -> i32 { «¦%d = arith.divsi %x, %y : i32» \n scf.yield %d : i32 } else { scf.yield %y : i32 }",
            "%f = arith.sitofp «%x¦%x» : i32 to f32 \n %g = math.exp %f : f32 \n %h = arith.fptosi %g : f32 to i32
             %s = \"test.op\"(%h) : (i32) -> i32 \n %r = «arith.addi %s, %s¦arith.muli %s, %c2» : i32",
        ],
    );
}

#[test]
fn wrong_rewrites_in_a_loop_are_not() {
    assert_in_loop(
        false,
        &[
            "%r = «arith.divsi %x, %c2¦arith.shrsi %x, %c1» : i32",
            "%r = arith.addi %x, %y «¦overflow<nsw>» : i32",
            "%r = arith.subi «%x, %y¦%y, %x» : i32",
            "%r = «arith.constant 0¦arith.subi %y, %y» : i32",
            "%k = arith.constant «1234567¦1234568» : i32 \n %e = arith.cmpi eq, %x, %k : i32 \n %r = arith.select %e, %y, %x : i32",
            "«¦%dead = arith.divui %x, %y : i32» \n %r = arith.addi %x, %y : i32",
            "«¦%dead = memref.load %m[%n] : memref<?xi32>» \n %r = arith.addi %x, %y : i32",
            "«memref.store %y, %m[%i0] : memref<?xi32>¦» \n %r = arith.addi %x, %y : i32",
            "«cf.assert %b, \"holds\"¦» \n %r = arith.addi %x, %y : i32",
            "memref.store %y, %m[%i0] : memref<?xi32> \n «%t = memref.load %m[%i] : memref<?xi32>¦»
             %r = arith.addi «%t¦%x», %y : i32",
            "vector.print «%x¦%y» : i32 \n vector.print «%y¦%x» : i32 \n %r = arith.addi %x, %y : i32",
            "«¦%r = arith.divui %x, %y : i32» \n cf.assert %b, \"holds\" \n «%r = arith.divui %x, %y : i32¦»",
            "«¦%d = arith.divsi %x, %y : i32»
             %r = scf.if %b -> i32 { «%d = arith.divsi %x, %y : i32¦» \n scf.yield %d : i32 } else { scf.yield %y : i32 }",
            "%s = \"test.op\"() : () -> i32 \n «%t = \"test.op\"() : () -> i32¦» \n %r = arith.addi %s, «%t¦%s» : i32",
            "%s = llvm.freeze %y : i32 \n «¦%t = llvm.freeze %y : i32» \n %r = arith.subi %s, «%s¦%t» : i32",
            "«%t = tensor.generate %n { ^bb0(%j: index): vector.print %x : i32 \n tensor.yield %x : i32 } : tensor<?xi32>¦»
             %r = arith.addi %x, %y : i32",
        ],
    );
}

#[test]
fn a_frozen_value_is_not_chosen_anew_in_each_iteration() {
    assert!(!is_proved(
        "func.func @f(%n: index, %y: i32) {
           «%r = llvm.freeze %y : i32¦»
           affine.for %i = 0 to %n { «¦%r = llvm.freeze %y : i32» \n vector.print %r : i32 }
           return
         }"
    ));
}

#[test]
fn the_condition_of_a_branch_holds_only_inside_it() {
    let looped = "affine.for %j = 0 to %n { vector.print «%b¦%true» : i1 }";
    let structured = |then: &str, otherwise: &str| {
        format!(
            "func.func @f(%b: i1, %n: index) {{ %true = arith.constant true
               scf.if %b {{ {then} }} else {{ {otherwise} }}
               return }}"
        )
    };
    assert!(is_proved(&structured(looped, "")));
    assert!(!is_proved(&structured("", looped)));
    let branching = |successors: &str, other: &str| {
        format!(
            "func.func @f(%b: i1, %n: index) {{ %true = arith.constant true
               cf.cond_br %b, {successors}
             ^one: {looped} \n return
             ^other: vector.print %n : index \n {other} }}"
        )
    };
    assert!(is_proved(&branching("^one, ^other", "return")));
    assert!(!is_proved(&branching("^other, ^one", "return")));
    assert!(!is_proved(&branching("^one, ^other", "cf.br ^one")));
}

#[test]
fn callees_globals_and_resources_count() {
    let calling = |callee: &str| {
        format!(
            "func.func @f(%a: i32) -> i32 {{ %r = call @g(%a) : (i32) -> i32 \n return %r : i32 }}
             func.func @g(%a: i32) -> i32 {{ %two = arith.constant 2 : i32 \n %s = {callee} : i32
               %r = call @f(%s) : (i32) -> i32 \n return %r : i32 }}"
        )
    };
    assert!(is_proved(&calling("«arith.muli %a, %two¦arith.addi %a, %a»")));
    assert!(!is_proved(&calling("«arith.muli %a, %two¦arith.muli %a, %a»")));
    let reading = |number: &str| {
        format!(
            "memref.global constant @g : memref<i32> = dense<{number}>
             func.func @f() -> i32 {{ %m = memref.get_global @g : memref<i32>
               %r = memref.load %m[] : memref<i32> \n return %r : i32 }}"
        )
    };
    assert!(is_proved(&reading("1")));
    assert!(!is_proved(&reading("«1¦2»")));
    let holding = |name: &str, byte: &str| {
        format!(
            "func.func @f() -> tensor<1xi8> {{ %r = arith.constant dense_resource<{name}> : tensor<1xi8>
               return %r : tensor<1xi8> }}
             {{-# dialect_resources: {{ builtin: {{ blob: \"0x01000000{byte}\" }} }} #-}}"
        )
    };
    assert!(is_proved(&holding("blob", "07")));
    assert!(!is_proved(&holding("blob", "«07¦08»")));
    assert!(!is_proved(&holding("__elided__", "07")));
}

#[test]
fn the_regions_of_unknown_and_masking_ops_must_stay_as_they_are() {
    let unknown = |inside: &str| {
        format!(
            "func.func @f(%a: i32) {{ %zero = arith.constant 0 : i32 \n «%b = arith.addi %a, %zero : i32¦»
               \"test.launch\"() ({{ {inside} \n \"test.use\"(%c) : (i32) -> () }}) : () -> ()
               return }}"
        )
    };
    assert!(is_proved(&unknown("%c = arith.muli «%b¦%a», %zero : i32")));
    assert!(!is_proved(&unknown("%c = arith.muli «%a, %zero¦%zero, %a» : i32")));
    assert!(!is_proved(
        "func.func @f(%v: vector<4xi32>, %m: vector<4xi1>) -> i32 {
           %all = vector.reduction <add>, %v : vector<4xi32> into i32
           %r = vector.mask %m { «%s = vector.reduction <add>, %v : vector<4xi32> into i32¦» \n vector.yield «%s¦%all» : i32 }
             : vector<4xi1> -> i32
           return %r : i32
         }"
    ));
}

#[test]
fn the_index_of_one_linalg_op_is_not_that_of_another() {
    let nested = |printed: &str| {
        let generic = "linalg.generic {indexing_maps = [affine_map<(d) -> (d)>], iterator_types = [\"parallel\"]}
                       outs(%m : memref<?xindex>)";
        format!(
            "func.func @f(%m: memref<?xindex>) {{
               {generic} {{ ^bb0(%a: index): %outer = linalg.index 0 : index
                 {generic} {{ ^bb0(%b: index): %inner = linalg.index 0 : index \n %again = linalg.index 0 : index
                   linalg.yield {printed} : index }}
                 linalg.yield %a : index }}
               return }}"
        )
    };
    assert!(is_proved(&nested("«%again¦%inner»")));
    assert!(!is_proved(&nested("«%outer¦%inner»")));
}

#[test]
fn nor_is_the_index_of_one_dimension_that_of_another() {
    assert!(!is_proved(
        "func.func @f(%m: memref<?x?xindex>) {
           linalg.generic {indexing_maps = [affine_map<(d, e) -> (d, e)>], iterator_types = [\"parallel\", \"parallel\"]}
             outs(%m : memref<?x?xindex>) {
           ^bb0(%a: index): %i = linalg.index «0¦1» : index \n linalg.yield %i : index }
           return
         }"
    ));
}

const CYCLE: &str = "func.func @f(%n: i32, %m: memref<i32>) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %true = arith.constant true
  cf.br ^head(%zero, %n, %one : i32, i32, i32)
^head(%i: i32, %sum: i32, %unused: i32):
  %goes_on = arith.cmpi slt, %i, %n : i32
  cf.cond_br %goes_on, ^body, ^pass(%sum : i32)
^body:
  %same = arith.muli %i, %one : i32
  cf.cond_br %true, ^more(%same : i32), ^exit(%zero : i32)
^more(%j: i32):
  memref.store %j, %m[] : memref<i32>
  %next = arith.addi %j, %one : i32
  %total = arith.addi %sum, %j : i32
  cf.br ^head(%next, %total, %i : i32, i32, i32)
^pass(%passed: i32):
  cf.br ^exit(%passed : i32)
^exit(%result: i32):
  return %result : i32
}";

#[test]
fn steps_that_change_the_blocks_of_a_cycle_are_proved() {
    let (unproved, steps) = unproved_steps(CYCLE, "--canonicalize");
    assert!(unproved.is_empty() && steps >= 5, "{unproved:?} of {steps}");
    for (right, wrong) in [
        ("^head(%next, %total,", "^head(%total, %next,"),
        ("^body, ^pass(%sum : i32)", "^pass(%sum : i32), ^body"),
        ("^pass(%sum :", "^pass(%i :"),
        ("cond_br %true", "cond_br %goes_on, ^exit(%one : i32), ^on\n^on: cf.cond_br %true"),
        ("constant true", "constant false"),
    ] {
        assert!(!is_proved(&CYCLE.replace(right, &format!("«{right}¦{wrong}»"))), "{wrong}");
    }
}

const CARRYING: &str = "func.func @f(%n: index, %x: i32, %y: i32) -> (i32, i32, i32) {
  %i0 = arith.constant 0 : index
  %i1 = arith.constant 1 : index
  %r:4 = scf.for %i = %i0 to %n step %i1 iter_args(%same = %y, %unused = %x, %a = %x, %b = %x) -> (i32, i32, i32, i32) {
    %product = arith.muli %a, %same : i32
    %next = arith.addi %product, %b : i32
    vector.print %next : i32
    scf.yield %same, %product, %next, %next : i32, i32, i32, i32
  }
  return %r#0, %r#2, %r#3 : i32, i32, i32
}";

#[test]
fn a_loop_may_carry_fewer_values() {
    let (unproved, steps) = unproved_steps(CARRYING, "--canonicalize");
    assert!(unproved.is_empty() && steps >= 3, "{unproved:?} of {steps}");
    let result = crease(&["opt", "--canonicalize"], CARRYING).stdout;
    assert!(result.contains("-> (i32) {") && is_proved(&format!("«{CARRYING}¦{result}»")), "{result}");
    for (right, wrong) in [("%b = %x", "%b = %y"), ("yield %same", "yield %a"), ("%next, %next :", "%next, %product :")]
    {
        assert!(!is_proved(&format!("«{}¦{result}»", CARRYING.replace(right, wrong))), "{wrong}");
    }
}

/// Each link of the chain gives the canonicalizer and `cse` something to do.
fn large(links: usize) -> String {
    let mut body = String::from("%v0 = arith.addi %x, %y : i32\n");
    for link in 0..links {
        let next = link + 1;
        body += &format!(
            "%k{link} = arith.constant {next} : i32
             %a{link} = arith.addi %v{link}, %k{link} : i32
             %b{link} = arith.addi %a{link}, %c1 : i32
             %d{link} = arith.muli %b{link}, %y : i32
             %e{link} = arith.muli %b{link}, %y : i32
             %f{link} = arith.muli %e{link}, %c1 : i32
             %g{link} = arith.divui %f{link}, %x : i32
             %v{next} = arith.xori %d{link}, %g{link} : i32\n"
        );
    }
    in_loop(&format!("{body}%r = arith.addi %v{links}, %x : i32"))
}

#[test]
fn each_step_of_a_large_function_is_proved() {
    let links = 20;
    let (unproved, steps) = unproved_steps(&large(links), "--canonicalize --cse");
    assert!(unproved.is_empty() && steps > 4 * links, "{unproved:?} of {steps}");
}

#[test]
fn so_is_a_whole_pass_on_it_unless_one_op_is_wrong() {
    let source = large(100);
    let result = crease(&["opt", "--canonicalize", "--cse"], &source).stdout;
    assert!(is_proved(&format!("«{source}¦{result}»")));
    assert!(result.contains("constant 51 :"));
    assert!(!is_proved(&format!("«{source}¦{}»", result.replace("constant 51 :", "constant 50 :"))));
}
