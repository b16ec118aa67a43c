//! Strings, names and hex data.

use super::AttrPrinter;
use crate::syntax::lexer::is_word;

fn hex_digits(byte: u8) -> [u8; 2] {
    [byte >> 4, byte & 15].map(|digit| digit + if digit < 10 { b'0' } else { b'A' - 10 })
}

impl AttrPrinter {
    /// In quotes. Of the escapes that it parses, MLIR prints only `\\` and hex ones: a quote is `\22`, a newline `\0A`.
    pub fn string(&mut self, bytes: &[u8]) -> &mut Self {
        self.out.push('"');
        for &byte in bytes {
            match byte {
                b'\\' => self.out.push_str("\\\\"),
                b' '..=b'~' if byte != b'"' => self.out.push(byte.into()),
                _ => {
                    self.out.push('\\');
                    self.out.extend(hex_digits(byte).map(char::from));
                }
            }
        }
        self.text("\"")
    }

    /// Bare if it can be, else in quotes.
    pub fn word_or_string(&mut self, bytes: &[u8]) -> &mut Self {
        match std::str::from_utf8(bytes) {
            Ok(word) if is_word(bytes) => self.text(word),
            _ => self.string(bytes),
        }
    }

    /// `@name`. MLIR parses `@""`, but prints a placeholder for it that it cannot parse.
    pub fn symbol_name(&mut self, bytes: &[u8]) -> &mut Self {
        if bytes.is_empty() { self.text("@<<INVALID EMPTY SYMBOL>>") } else { self.text("@").word_or_string(bytes) }
    }

    /// A string that an abbreviating printer cuts short.
    pub(super) fn long_string(&mut self, bytes: &[u8], digest: u16) -> &mut Self {
        if !self.options.abbreviates || bytes.len() <= super::SHORT {
            return self.string(bytes);
        }
        self.string(&bytes[..super::SHORT / 2]).out.pop();
        self.show(format_args!("… {} bytes #{digest:04x}\"", bytes.len()))
    }

    /// `"0x…"`
    pub(super) fn hex_string(&mut self, bytes: &[u8]) -> &mut Self {
        self.out.reserve(2 * bytes.len() + 4);
        self.text("\"0x");
        hex_simd::encode_append(bytes, &mut self.out, hex_simd::AsciiCase::Upper);
        self.text("\"")
    }
}
