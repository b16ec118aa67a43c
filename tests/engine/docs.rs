//! The pages of docs/ that are made from the definitions. `CREASE_RECORD=docs` writes them anew.

use std::collections::BTreeMap;
use std::fs;

use crease_core::api::TrunkStatus;
use crease_core::api::page::{Catalog, Server};

use crate::case_files::case_files;
use crate::support::{ask, repository};

const NOTICE: &str = "<!-- Made from the definitions by `./x record docs`. -->\n";

fn cell(text: &str) -> String {
    text.replace('|', "\\|").replace('<', "&lt;").replace('*', "\\*")
}

fn dialect(op: &str) -> &str {
    op.split('.').next().unwrap()
}

fn sections(rows: BTreeMap<&str, String>, head: &str) -> String {
    rows.into_iter().map(|(dialect, rows)| format!("\n## {dialect}\n\n{head}\n{rows}")).collect()
}

fn ops(catalog: &Catalog) -> String {
    let reference = fs::read_to_string(repository().join("tests/reference/ops.txt")).unwrap();
    let mut rows = BTreeMap::<_, String>::new();
    for op in &catalog.ops {
        *rows.entry(dialect(&op.name)).or_default() +=
            &format!("| `{}` | `{}` | {} |\n", op.name, op.form, cell(&op.summary));
    }
    let coverage = rows.iter().map(|(name, rows)| {
        let total = reference.lines().filter(|op| dialect(op) == *name).count();
        let rules = catalog.rules.iter().filter(|rule| dialect(&rule.form) == *name);
        let (folds, patterns): (Vec<_>, Vec<_>) = rules.partition(|rule| rule.name.starts_with("fold("));
        format!("| [{name}](#{name}) | {} of {total} | {} | {} |\n", rows.lines().count(), folds.len(), patterns.len())
    });
    format!(
        "# Ops\n\nCrease parses, prints and verifies these ops. Any other is [unchecked](compatibility.md#unknown-dialects).\n\n\
         | Dialect | Ops, of MLIR 22's | Folds | Patterns |\n|---|---|---|---|\n{}\n\
         A form reads `(operands) {{attributes}} [regions] -> (results)`, with `?` for optional and `…` for any number.\n{}",
        coverage.collect::<String>(),
        sections(rows.clone(), "| Op | Form | What it does |\n|---|---|---|")
    )
}

fn rules(catalog: &Catalog) -> String {
    let files = case_files();
    let mut rows = BTreeMap::<_, String>::new();
    for rule in &catalog.rules {
        let file = files.iter().find(|file| file.cases.iter().any(|case| case.marked("RULE").contains(&&*rule.name)));
        let link =
            file.map(|file| format!("[example](../{})", file.path.strip_prefix(repository()).unwrap().display()));
        let row = format!("| `{}` | {} | {} |\n", rule.name, cell(&rule.summary), link.unwrap_or_default());
        *rows.entry(dialect(&rule.form)).or_default() += &row;
    }
    format!(
        "# Rules\n\nEvery fold and canonicalization pattern, under the name that steps carry and `disable-patterns` takes. \
         In the file behind\neach link, `// RULE:` marks a case that a test proves to trigger the rule.\n{}",
        sections(rows, "| Rule | What it does | |\n|---|---|---|")
    )
}

fn trunk_summary(catalog: &Catalog) -> String {
    let row = |status: TrunkStatus| {
        let count = catalog.defects.iter().filter(|defect| defect.trunk.status == status).count();
        format!("| {} | {count} |\n", status.label())
    };
    format!(
        "\nEach example was also run through {}.\n\
         That tells of one input and one build, so a defect whose example now goes right may still show on another input.\n\
         [Releases](releases.md#defects-on-trunk) says how each is judged.\n\n| On LLVM trunk | Defects |\n|---|---|\n{}",
        catalog.defects[0].trunk.compiler,
        TrunkStatus::ALL.map(row).concat()
    )
}

fn defects(catalog: &Catalog) -> String {
    let entries = catalog.defects.iter().map(|defect| {
        let run = if defect.pipeline.is_empty() {
            String::new()
        } else {
            format!("// RUN: mlir-opt --pass-pipeline='builtin.module({})'\n", defect.pipeline)
        };
        let example = if defect.example.is_empty() {
            String::new()
        } else {
            format!("\n```mlir\n{run}{}\n```\n", defect.example.trim_end())
        };
        let trunk = format!("**{}** {}", defect.trunk.headline(), defect.trunk.reason);
        format!("\n## {}\n\nIn: `{}`\n\n{}\n\n{trunk}\n{example}", defect.id, defect.rule, cell(&defect.explanation))
    });
    format!(
        "# Defects of MLIR 22\n\nBy default Crease does as mlir-opt 22.1.8 does in each of these {} cases, and says so. \
         `--fix=ID` switches on one guard,\nand `--behavior=fixed` all of them. A test holds each entry to its example.\n{}{}",
        catalog.defects.len(),
        trunk_summary(catalog),
        entries.collect::<String>()
    )
}

#[test]
fn generated_pages_are_up_to_date() {
    let catalog = ask!(Server::default(), Catalog);
    for (name, page) in [("ops", ops(&catalog)), ("rules", rules(&catalog)), ("defects", defects(&catalog))] {
        let (path, page) = (repository().join(format!("docs/{name}.md")), format!("{NOTICE}{page}"));
        if std::env::var("CREASE_RECORD").is_ok_and(|what| what == "docs") {
            fs::write(&path, &page).unwrap();
        }
        assert!(
            fs::read_to_string(path).is_ok_and(|stored| stored == page),
            "docs/{name}.md is stale: run ./x record docs"
        );
    }
}
