//! Amounts of fuel as people read and write them.

/// More than a year's work. Any amount up to it is exact as a number of JavaScript.
pub const MOST_FUEL: u64 = 1_000_000_000_000_000;

const UNITS: [(char, usize); 4] = [('T', 12), ('G', 9), ('M', 6), ('k', 3)];

/// Reads `250000`, `250_000`, `250,000`, `2.5e5` or `250k`. `M`, `G` and `T` are the larger units.
pub fn read(text: &str) -> Result<u64, String> {
    let fuel = whole_number(&text.trim().to_ascii_lowercase().replace(['_', ','], ""));
    let refusal = || format!("fuel must be a whole number from 1 to 1000T, such as 500M or 2e9, but is '{text}'");
    fuel.filter(|fuel| (1..=MOST_FUEL).contains(fuel)).ok_or_else(refusal)
}

fn whole_number(text: &str) -> Option<u64> {
    let with_unit =
        UNITS.iter().find_map(|&(unit, zeros)| Some((text.strip_suffix(unit.to_ascii_lowercase())?, zeros)));
    let (number, zeros) = match text.split_once('e') {
        Some((number, exponent)) => (number, exponent.parse::<u8>().ok()?.into()),
        None => with_unit.unwrap_or((text, 0)),
    };
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let fraction = fraction.trim_end_matches('0');
    let padding = "0".repeat(zeros.checked_sub(fraction.len())?);
    format!("{whole}{fraction}{padding}").parse().ok()
}

/// In the largest unit that leaves it exact, so that [`read`] gives it back.
pub fn spell(fuel: u64) -> String {
    let exact = UNITS.iter().find(|&&(_, zeros)| fuel > 0 && fuel.is_multiple_of(10_u64.pow(zeros as u32)));
    match exact {
        Some(&(unit, zeros)) => format!("{}{unit}", fuel / 10_u64.pow(zeros as u32)),
        None => fuel.to_string(),
    }
}

/// What to offer when `fuel` was too little.
pub fn raised(fuel: u64) -> u64 {
    fuel.saturating_mul(10).min(MOST_FUEL)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_amount_is_read_in_each_notation() {
        for text in ["2500000", "2_500_000", "2,500,000", "2.5e6", "2.5M", " 2500K ", "0.0025g", "2500000.0"] {
            assert_eq!(read(text), Ok(2_500_000), "{text}");
        }
    }

    #[test]
    fn anything_else_is_refused() {
        for text in ["", "0", "M", "-5", "1.5", "1e-3", "1e200", "1001T", "1kM", "lots", "99999999999999999999"] {
            assert!(read(text).unwrap_err().ends_with(&format!("but is '{text}'")), "{text}");
        }
    }

    #[test]
    fn what_is_spelled_is_read_back() {
        let amounts = [1, 999, 1000, 1001, 400_000_000, MOST_FUEL];
        assert_eq!(amounts.map(spell), ["1", "999", "1k", "1001", "400M", "1000T"]);
        assert_eq!(amounts.map(|fuel| read(&spell(fuel))), amounts.map(Ok));
    }
}
