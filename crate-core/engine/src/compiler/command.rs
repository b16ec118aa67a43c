//! The user's command, and the flags that are taken out of it or added to it.

/// Of the flags that are ever taken out, those whose value may be the next word.
const WITH_VALUE: [&str; 8] = [
    "p",
    "pass-pipeline",
    "mlir-print-ir-after",
    "mlir-print-ir-before",
    "mlir-print-ir-tree-dir",
    "mlir-elide-elementsattrs-if-larger",
    "mlir-elide-resource-strings-if-larger",
    "output-split-marker",
];

/// How the names of flags start that would leave a dump or an error out of the log, or make it unreadable.
const HIDING: [&str; 8] = [
    "mlir-print-ir-",
    "mlir-elide-",
    "mlir-pretty-debuginfo",
    "mlir-print-skip-regions",
    "mlir-print-assume-verified",
    "mlir-print-op-on-diagnostic",
    "mlir-disable-threading",
    "verify-diagnostics",
];

#[derive(Clone, PartialEq)]
pub struct Command {
    /// The first is the program.
    pub words: Vec<String>,
}

/// The name of `--name=value` or `-name`.
fn flag_name(word: &str) -> Option<&str> {
    let flag = word.strip_prefix('-')?.trim_start_matches('-');
    flag.split('=').next().filter(|name| !name.is_empty())
}

impl Command {
    pub fn flag_names(&self) -> impl Iterator<Item = &str> {
        self.words.iter().filter_map(|word| flag_name(word))
    }

    /// What follows the `=` of a flag that is there. It is empty if nothing does.
    pub fn value_of(&self, name: &str) -> Option<&str> {
        let word = self.words.iter().rfind(|word| flag_name(word) == Some(name))?;
        Some(word.split_once('=').map_or("", |(_, value)| value))
    }

    pub fn with(&self, flags: &[&str]) -> Command {
        let added = flags.iter().map(|flag| flag.to_string());
        Command { words: self.words.iter().cloned().chain(added).collect() }
    }

    /// Without each flag whose name `is_dropped`, and its value.
    pub fn without(&self, is_dropped: &dyn Fn(&str) -> bool) -> Command {
        let mut kept = Vec::new();
        let mut words = self.words.iter();
        while let Some(word) = words.next() {
            match flag_name(word) {
                Some(name) if is_dropped(name) => {
                    if WITH_VALUE.contains(&name) && !word.contains('=') {
                        words.next();
                    }
                }
                _ => kept.push(word.clone()),
            }
        }
        Command { words: kept }
    }

    /// Without the flags that would get in the way of Crease's own for printing.
    pub fn unhidden(&self) -> Command {
        self.without(&|name| HIDING.iter().any(|start| name.starts_with(start)))
    }
}
