//! The gallery's entries: the files in static/examples, and the defects that have a title.

use crease_core::api::page::DefectEntry;

use crate::document::Document;

pub struct Example {
    pub title: String,
    pub about: String,
    pub document: Document,
}

impl Example {
    /// Reads a heading of `// name: value` lines, a blank line, the IR, and maybe rules below `//--- rules`.
    pub fn parse(file: &str) -> Option<Example> {
        let (heading, source) = file.split_once("\n\n")?;
        let (source, rules) = source.split_once("//--- rules\n").unwrap_or((source, ""));
        let mut example = Example { title: String::new(), about: String::new(), document: Document::new(source) };
        example.document.settings.rules = rules.into();
        for line in heading.lines() {
            match line.strip_prefix("// ")?.split_once(": ")? {
                ("title", title) => example.title = title.into(),
                ("about", about) => example.about = about.into(),
                (name, value) => example.document.configure(name, value).ok()?,
            }
        }
        Some(example)
    }

    pub fn of_defect(defect: &DefectEntry) -> Option<Example> {
        let mut document = Document::new(&defect.example);
        document.settings.pipeline = defect.pipeline.clone();
        let about = format!("{} {}", defect.explanation, defect.trunk.headline());
        Some(Example { title: defect.title.clone()?, about, document })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_example_file_has_a_title_and_an_explanation() {
        for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../static/examples")).unwrap() {
            let path = file.unwrap().path();
            let example = Example::parse(&std::fs::read_to_string(&path).unwrap());
            assert!(
                example.is_some_and(|example| !example.title.is_empty() && !example.about.is_empty()),
                "{}",
                path.display()
            );
        }
    }
}
