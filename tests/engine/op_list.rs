//! Crease has every op of its dialects that the reference has.
//!
//! tests/reference/ops.txt is what mlir-lsp-server-22 offers as completions. `CREASE_RECORD=ops` asks it again.

use std::collections::BTreeSet;
use std::fs;

use crease_core::api::page::Server;
use serde_json::{Value, json};

use crate::support::{ask, repository, run};

/// Each op that is missing on purpose, with the reason.
const LEFT_OUT: &[(&str, &str)] = &[];

fn reference_ops(dialect: &str) -> Vec<String> {
    let (uri, text) = ("test:///a.mlir", format!("func.func @f() {{\n{dialect}.\n}}"));
    let document = json!({ "uri": uri, "languageId": "mlir", "version": 1, "text": text });
    let position = json!({ "line": 1, "character": dialect.len() + 1 });
    let messages = [
        json!({ "jsonrpc": "2.0", "id": 0, "method": "initialize", "params": { "capabilities": {} } }),
        json!({ "jsonrpc": "2.0", "method": "textDocument/didOpen", "params": { "textDocument": document } }),
        json!({ "jsonrpc": "2.0", "id": 1, "method": "textDocument/completion",
                "params": { "textDocument": { "uri": uri }, "position": position } }),
    ];
    let input: String = messages.iter().map(|message| format!("{message}\n// -----\n")).collect();
    let output = run("mlir-lsp-server-22", &["--input-style=delimited"], input).stdout;
    let answer: Value = serde_json::from_str(output.rsplit("\r\n\r\n").next().unwrap()).unwrap();
    let items = answer["result"]["items"].as_array().unwrap();
    items.iter().map(|item| format!("{dialect}.{}", item["label"].as_str().unwrap())).collect()
}

#[test]
fn no_op_of_the_reference_is_missing_and_none_is_made_up() {
    let ours: BTreeSet<String> = ask!(Server::default(), Catalog).ops.into_iter().map(|op| op.name).collect();
    let path = repository().join("tests/reference/ops.txt");
    if std::env::var("CREASE_RECORD").is_ok_and(|what| what == "ops") {
        let dialects: BTreeSet<_> = ours.iter().filter_map(|op| op.split('.').next()).collect();
        let ops: BTreeSet<_> = dialects.into_iter().flat_map(reference_ops).map(|op| op + "\n").collect();
        fs::write(&path, String::from_iter(ops)).unwrap();
    }
    let mut wanted: BTreeSet<String> = fs::read_to_string(path).unwrap().lines().map(String::from).collect();
    for (op, reason) in LEFT_OUT {
        assert!(wanted.remove(*op) && !reason.is_empty(), "{op} is not an op of the reference");
    }
    let (missing, made_up): (Vec<_>, Vec<_>) = (wanted.difference(&ours).collect(), ours.difference(&wanted).collect());
    assert!(missing.is_empty() && made_up.is_empty(), "missing: {missing:?}\nnot in the reference: {made_up:?}");
}
