//! What a report says is proved.

use crease_core::api::{MeaningCheck, Report};

use crate::support::assert_agrees;

pub fn functions(report: &Report) -> &[MeaningCheck] {
    report.meaning.as_deref().unwrap()
}

pub fn proved_functions(report: &Report) -> Vec<&str> {
    functions(report).iter().filter(|check| check.proved).map(|check| &*check.function).collect()
}

pub fn proved_steps(report: &Report) -> Vec<u32> {
    report.proved.iter().flat_map(|row| row.step..=row.last_step).collect()
}

/// Of two versions of one function.
#[track_caller]
pub fn assert_proved(report: &Report, message: &str) {
    assert_agrees(report);
    assert_eq!((functions(report)[0].proved, &*functions(report)[0].message), (true, message));
    assert_eq!(proved_steps(report), [2]);
}

/// No break, and nothing is proved.
#[track_caller]
pub fn assert_only_tested(report: &Report) {
    assert_agrees(report);
    assert_eq!((proved_functions(report), proved_steps(report)), (vec![], vec![]), "{report:?}");
}
