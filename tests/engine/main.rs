//! The engine and the command line, tested from outside in one binary.

mod cases;
mod cli;
mod conformance;
mod defects;
mod docs;
mod foreign;
mod latent;
mod logs;
mod meaning;
mod op_list;
mod page;
mod pasted;
mod reduce;
mod rules;
mod run;
mod run_tosa;
mod support;
mod translate;
mod user_rules;
