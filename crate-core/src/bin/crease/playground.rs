//! Links that open a log in the playground. Crease has no host of its own, so a link leads to the user's copy.

use std::env;
use std::path::Path;

use crease_core::api::{Settings, link};

/// Fifty lines of a narrow terminal. Past that, opening the log's file is easier.
const LONGEST_FRAGMENT: usize = 4000;

/// Where `./x serve` listens.
const SERVED: &str = "http://127.0.0.1:8000/";

/// The offline file, from the folder above the program's: as the wheel installs it, and as `./x build` writes it.
const OFFLINE_FILES: [&str; 2] = ["share/crease/crease.html", "../dist/crease.html"];

/// The default one is that of `./x serve`.
#[derive(Default)]
pub struct Playground {
    address: Option<String>,
}

impl Playground {
    pub fn find() -> Playground {
        let address = match env::var("CREASE_PLAYGROUND") {
            Ok(given) if given.contains("://") => {
                given.split('#').next().map(|base| escaped(base.as_bytes(), b"%?&=[]@"))
            }
            Ok(given) if !given.is_empty() => std::path::absolute(given).ok().map(|file| file_address(&file)),
            _ => offline_file(),
        };
        Playground { address }
    }

    /// The lines that offer a link to this log. A link cannot carry the user's own arguments for a function, without
    /// which the playground might miss the break.
    pub fn offer(&self, log: &str, settings: &Settings) -> Option<String> {
        if log.len() > link::LARGEST_SOURCE || !settings.input.is_empty() {
            return None;
        }
        let header = serde_json::json!({ "fuel": settings.fuel });
        let fragment = link::pack(&format!("{header}\n{log}"));
        if fragment.len() > LONGEST_FRAGMENT {
            return None;
        }
        Some(match &self.address {
            Some(address) => format!("Open it in the playground:\n{address}{fragment}\n"),
            None => format!(
                "Open it in the playground of './x serve' (CREASE_PLAYGROUND names another):\n{SERVED}{fragment}\n"
            ),
        })
    }
}

fn offline_file() -> Option<String> {
    let program = env::current_exe().and_then(|program| program.canonicalize()).ok()?;
    let prefix = program.parent()?.parent()?;
    OFFLINE_FILES.iter().find_map(|file| prefix.join(file).canonicalize().ok()).map(|file| file_address(&file))
}

fn file_address(file: &Path) -> String {
    format!("file://{}", escaped(file.as_os_str().as_encoded_bytes(), b""))
}

/// Percent-encodes all but the plain characters of a path and those in `kept`.
fn escaped(bytes: &[u8], kept: &[u8]) -> String {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"/:-._~".contains(byte) || kept.contains(byte);
    bytes.iter().map(|byte| if is_plain(byte) { char::from(*byte).into() } else { format!("%{byte:02X}") }).collect()
}
