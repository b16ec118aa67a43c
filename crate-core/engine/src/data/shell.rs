//! Commands for the user to paste into a shell.

/// As one word of a POSIX shell. Of a flag, only the value is put in quotes.
pub fn quoted(word: &str) -> String {
    let is_plain = |text: &str| text.chars().all(|c| c.is_ascii_alphanumeric() || "+,-./:=@_".contains(c));
    if !word.is_empty() && is_plain(word) {
        return word.into();
    }
    let (flag, value) = match word.find('=') {
        Some(at) if word.starts_with('-') && is_plain(&word[..at]) => word.split_at(at + 1),
        _ => ("", word),
    };
    let mut text = format!("{flag}'");
    for c in value.chars() {
        match c {
            '\'' => text += r"'\''",
            // It must not reach the terminal as it is.
            _ if c.is_control() => {
                for byte in c.encode_utf8(&mut [0; 4]).bytes() {
                    text += &format!(r"'$'\x{byte:02x}''");
                }
            }
            _ => text.push(c),
        }
    }
    text + "'"
}
