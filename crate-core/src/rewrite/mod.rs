pub struct Rewriter;
pub static PASSES: &[&crate::define::Pass] = &[];
