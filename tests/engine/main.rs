//! The engine and the command line, tested from outside in one binary. tests/recorded runs the files of cases.

#[expect(dead_code, reason = "tests/recorded uses the rest")]
mod case_files;
mod claims;
mod cli;
mod conformance;
mod docs;
mod entry_points;
mod events;
mod files;
mod foreign;
mod imports;
mod internals;
mod latent;
mod leeway;
mod library;
mod log_failures;
mod logs;
mod made_up_constants;
mod meaning;
mod meaning_vectors;
mod memory;
mod op_list;
mod own_data;
mod page;
mod pasted;
mod reduce;
mod rules;
mod run;
mod run_tosa;
mod signatures;
mod support;
mod translate;
mod unknown_ops;
mod unused;
mod user_rules;
mod verdicts;
