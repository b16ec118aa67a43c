//! Each entry point works as the first call of a program, when no other has registered the dialects yet.

use std::process::Command;

use crease_core::api::page::{Request, Response, Server};
use crease_core::api::{self, OptOptions, Settings};

const FIRST_CALL: &str = "CREASE_FIRST_CALL";
const SOURCE: &str = "func.func @f() { return }";

type Works = fn() -> bool;

const CALLS: &[(&str, Works)] = &[
    ("check", || api::check(SOURCE, &Settings::default()).unwrap().unchecked_ops == 0),
    ("explain", || api::explain(SOURCE, &Settings::default()).unwrap().unchecked_ops == 0),
    ("opt", || api::opt(SOURCE, &Settings::default(), &OptOptions::default()).unwrap().output.contains("@f")),
    ("passes", || api::passes().iter().any(|&(name, _)| name == "tosa-infer-shapes")),
    ("server", || matches!(Server::default().answer(Request::Catalog, drop), Response::Catalog(_))),
];

/// It runs itself again for each call, in a new process.
#[test]
fn each_can_be_the_first_call() {
    if let Ok(chosen) = std::env::var(FIRST_CALL) {
        let (_, works) = CALLS.iter().find(|&&(name, _)| name == chosen).unwrap();
        return assert!(works());
    }
    for (name, _) in CALLS {
        let mut again = Command::new(std::env::current_exe().unwrap());
        let output = again.arg("each_can_be_the_first_call").env(FIRST_CALL, name).output().unwrap();
        let said = String::from_utf8_lossy(&output.stdout);
        assert!(said.contains("ok. 1 passed"), "{name}: {said}");
    }
}
