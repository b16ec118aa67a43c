//! What the user is working on, and the text form in which links and drafts keep it.

use std::borrow::Cow;
use std::rc::Rc;

use crease_core::api::page::Request;
use crease_core::api::{Behavior, Settings, fuel};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    pub source: Rc<str>,
    pub settings: Settings,
    /// The step to open at. `None` is the first break.
    pub step: Option<u32>,
}

/// The stored form's first line. It is apart from [`Settings`], which is free to change while this is not.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Header {
    passes: String,
    behavior: Behavior,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    fixes: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    disabled: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    part: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<u32>,
    #[serde(skip_serializing_if = "String::is_empty")]
    rules: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    fuel: Option<u64>,
}

/// An editor counts a line break as one character, and the engine's offsets must agree with it.
pub fn with_plain_breaks(text: &str) -> Cow<'_, str> {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() }
}

impl Document {
    pub fn new(source: &str) -> Document {
        let mut settings = Settings::default();
        settings.pipeline = "canonicalize".into();
        Document { source: with_plain_breaks(source).into(), settings, step: None }
    }

    /// Applies an embed's attribute or a line of an example's heading. Other names are ignored.
    pub fn configure(&mut self, name: &str, value: &str) -> Result<(), String> {
        match (name, value) {
            ("passes", _) => self.settings.pipeline = value.into(),
            ("rules", _) => self.settings.rules = with_plain_breaks(value).into(),
            ("fixes", _) => self.settings.fixes = value.split_whitespace().map(String::from).collect(),
            ("behavior", "mlir-22") => self.settings.behavior = Behavior::Mlir22,
            ("behavior", "fixed") => self.settings.behavior = Behavior::Fixed,
            ("behavior", _) => return Err(format!("The behavior must be mlir-22 or fixed, not “{value}”.")),
            ("fuel", _) => self.settings.fuel = Some(fuel::read(value).map_err(|why| format!("The {why}."))?),
            ("step", "break") => self.step = None,
            ("step", "last") => self.step = Some(u32::MAX),
            ("step", _) => {
                let refusal = |_| format!("The step must be a number, break or last, not “{value}”.");
                self.step = Some(value.parse().map_err(refusal)?);
            }
            _ => {}
        }
        Ok(())
    }

    pub fn run_request(&self) -> Request {
        Request::Run { source: self.source.to_string(), settings: self.settings.clone() }
    }

    /// The first line of the stored form.
    pub fn header(&self) -> String {
        let Settings { pipeline, behavior, fixes, disabled_rules, part, rules, fuel, .. } = self.settings.clone();
        let header =
            Header { passes: pipeline, behavior, fixes, disabled: disabled_rules, part, step: self.step, rules, fuel };
        crate::host::json(&header)
    }

    pub fn to_stored(&self) -> String {
        format!("{}\n{}", self.header(), self.source)
    }

    pub fn from_stored(stored: &str) -> Option<Document> {
        let (header, source) = stored.split_once('\n')?;
        let header: Header = serde_json::from_str(header).ok()?;
        let mut document = Document::new(source);
        let settings = &mut document.settings;
        settings.pipeline = header.passes;
        settings.behavior = header.behavior;
        settings.fixes = header.fixes;
        settings.disabled_rules = header.disabled;
        settings.part = header.part;
        settings.fuel = header.fuel.map(|amount| amount.clamp(1, fuel::MOST_FUEL));
        settings.rules = with_plain_breaks(&header.rules).into();
        document.step = header.step;
        Some(document)
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    /// What the files in tests/fixtures hold.
    pub fn fixture() -> Document {
        let mut document = Document::new(
            "// Größe\nfunc.func @f(%x: i32) -> i32 {\n  %0 = arith.subi %x, %x : i32\n  \
             %1 = arith.addi %0, %x : i32\n  return %1 : i32\n}\n",
        );
        document.settings.pipeline = "canonicalize,cse".into();
        document.settings.behavior = Behavior::Fixed;
        document.settings.fixes = vec!["nonlocal-verifiers".into()];
        document.settings.disabled_rules = vec!["fold(arith.muli)".into()];
        document.settings.part = Some(0);
        document.settings.rules = "Pattern =>\n  erase op<my.note>;".into();
        document.step = Some(2);
        document
    }

    #[test]
    fn fields_of_a_later_release_are_ignored() {
        let document = Document::from_stored("{\"passes\":\"cse\",\"later\":\"…\"}\na\r\nb").unwrap();
        assert_eq!((&*document.settings.pipeline, &*document.source), ("cse", "a\nb"));
    }

    #[test]
    fn the_fuel_is_stored_and_the_users_data_is_not() {
        let mut document = fixture();
        document.configure("fuel", "2G").unwrap();
        assert_eq!(document.settings.fuel, Some(2_000_000_000));
        let without_data = document.clone();
        document.settings.input = vec!["1".into()];
        assert_eq!(Document::from_stored(&document.to_stored()), Some(without_data));
    }

    #[test]
    fn a_wrong_attribute_is_named() {
        let mut document = Document::new("");
        assert!(document.configure("step", "-1").unwrap_err().contains("“-1”"));
        assert!(document.configure("behavior", "mlir-21").unwrap_err().contains("“mlir-21”"));
        assert_eq!(document, Document::new(""));
    }
}
