//! Whether a run of the compiler gives the break that is wanted, and not another.

use super::{Case, Dumps, Observer, is_alike};
use crate::data::{Break, BreakKind, Settings};
use crate::timeline::Answer;

/// LLVM prints at most 256 frames. A trace this long is that of an endless recursion, which may end anywhere.
const FRAMES_OF_AN_OVERFLOW: usize = 250;

/// A run that gives the break.
pub struct Witness {
    pub case: Case,
    pub dumps: Dumps,
    pub found: Break,
    /// The seeded inputs do not show it.
    pub needs_arguments: bool,
}

pub struct Wanted {
    found: Break,
    /// Empty if it is not known.
    crash_site: Vec<String>,
    /// With arguments that show the break. They are given up as soon as the seeded inputs show it, so that whoever gets
    /// the result sees it too.
    with_arguments: Option<Settings>,
    /// Only a proof finds the break. That too is given up as soon as the seeded inputs show it.
    needs_proofs: bool,
}

/// The two innermost frames of the compiler's own code in a stack trace, each as its file and its offset in a page.
/// The rest of an address differs from run to run.
fn crash_site(log: &str) -> Vec<String> {
    let Some((_, trace)) = log.rsplit_once("Stack dump") else { return Vec::new() };
    let frame = |line: &str| {
        let mut words = line.split_whitespace();
        words.next()?.parse::<u32>().ok()?;
        let file = words.next()?;
        let address = words.next()?.strip_prefix("0x")?;
        Some(format!("{file} {}", address.get(address.len().saturating_sub(3)..)?))
    };
    let frames: Vec<String> = trace.lines().filter_map(frame).collect();
    if frames.len() >= FRAMES_OF_AN_OVERFLOW {
        return Vec::new();
    }
    let is_of_system =
        |frame: &String| ["libc.", "libc-", "libpthread", "libsystem"].iter().any(|it| frame.starts_with(it));
    // The frames of the signal's handler come first.
    frames.into_iter().skip_while(|frame| !is_of_system(frame)).filter(|frame| !is_of_system(frame)).take(2).collect()
}

impl Wanted {
    pub fn new(observer: &Observer, first: &Witness) -> Wanted {
        let found = first.found.clone();
        let with_arguments = found.difference.is_some().then(|| observer.settings_for(&found));
        let mut wanted =
            Wanted { found, crash_site: crash_site(&first.dumps.text), with_arguments, needs_proofs: false };
        // The user's own arguments find the break again at less cost.
        if wanted.found.kind == BreakKind::Meaning && !observer.settings.no_proofs && !first.needs_arguments {
            let shows = |settings| wanted.find(observer, &first.dumps, &settings).is_some();
            let seeded = wanted.seeded(observer);
            wanted.needs_proofs = !shows(seeded.clone()) && shows(Settings { no_proofs: false, ..seeded });
        }
        wanted
    }

    /// For the tests on the seeded inputs alone.
    fn seeded(&self, observer: &Observer) -> Settings {
        let no_meaning = self.found.kind != BreakKind::Meaning;
        Settings { no_meaning, no_proofs: true, fuel: observer.settings.fuel, ..Settings::default() }
    }

    /// For a crash that moves from run to run, as after a use of freed memory. Says whether that changes anything.
    pub fn forget_crash_site(&mut self) -> bool {
        !std::mem::take(&mut self.crash_site).is_empty()
    }

    fn find(&self, observer: &Observer, dumps: &Dumps, settings: &Settings) -> Option<Break> {
        // An error means that the arguments no longer fit.
        let breaks = observer.judge(&dumps.text, settings).ok()?.breaks;
        let is_same =
            |one: &Break| one.healed_at.is_none() && one.pass == self.found.pass && is_alike(one, &self.found);
        breaks.into_iter().find(is_same)
    }

    pub fn shown_by(&mut self, observer: &mut Observer, case: Case) -> Answer<Option<Witness>> {
        let dumps = observer.dumps(&case, &[])?;
        if !self.crash_site.is_empty() && crash_site(&dumps.text) != self.crash_site {
            return Ok(None);
        }
        let seeded = self.seeded(observer);
        let mut found = self.find(observer, &dumps, &seeded);
        if found.is_some() {
            self.with_arguments = None;
            self.needs_proofs = false;
        } else if self.needs_proofs {
            self.with_arguments = None;
            found = self.find(observer, &dumps, &Settings { no_proofs: false, ..seeded });
        } else if let Some(settings) = &self.with_arguments {
            found = self.find(observer, &dumps, settings);
        }
        Ok(found.map(|found| Witness { case, dumps, found, needs_arguments: self.with_arguments.is_some() }))
    }
}
