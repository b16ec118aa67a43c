//! What reports and exports say of other releases: where a text is from, and whether trunk still has a defect.

use crease_core::api::page::{DefectEntry, Server};
use crease_core::api::{self, TrunkStatus};

use crate::support::{ask, crease, json_of, settings};

fn defect(id: &str) -> DefectEntry {
    ask!(Server::default(), Catalog).defects.into_iter().find(|defect| defect.id == id).unwrap()
}

#[test]
fn each_defect_has_its_own_status_on_trunk() {
    let expected = [
        ("pack-cast", TrunkStatus::Present, "Trunk makes invalid IR of the example."),
        ("dynamic-constant", TrunkStatus::NotReproduced, "Trunk does not rewrite the example."),
        ("index-cmp-difference", TrunkStatus::Unknown, "iree-opt lacks the index dialect."),
    ];
    for (id, status, reason) in expected {
        let defect = defect(id);
        let report = api::explain(&defect.example, &settings(&defect.pipeline)).unwrap();
        assert_eq!((defect.trunk.status, &*defect.trunk.reason), (status, reason));
        assert_eq!(report.breaks[0].trunk, Some(defect.trunk));
    }
}

#[test]
fn the_status_on_trunk_stands_wherever_a_defect_is_named() {
    let status = "On LLVM trunk: still there. Trunk makes invalid IR of the example. Recorded with iree-opt 3.";
    let example = defect("memref-cast-chain").example;
    for command in [&["explain"][..], &["reduce", "--format=lit"], &["reduce", "--format=markdown"]] {
        let ran = crease(&[command, &["--canonicalize"]].concat(), &example);
        assert!(ran.stdout.contains(status), "{}", ran.stdout);
    }
    let (_, report) = json_of(&["explain", "--canonicalize"], &example);
    assert_eq!(report["breaks"][0]["trunk"]["status"], "present");

    let gap = crease(&["check"], defect("tensor-output-shape").example).stderr;
    assert!(gap.contains("On LLVM trunk: the example no longer shows it. Trunk refuses the faulty op."), "{gap}");
    let without_break = crease(&["explain", "--canonicalize"], defect("shape-failed-witness").example).stderr;
    assert!(without_break.contains("On LLVM trunk: still there."), "{without_break}");
}
