//! The engine and the command line, tested from outside in one binary.

mod cases;
mod support;
