//! Splitting text into tokens, on demand.

use crate::problem::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    End,
    /// Something that is no token, with the reason.
    Bad(&'static str),
    /// A bare identifier or a keyword.
    Word,
    /// `@name` or `@"name"`
    Symbol,
    /// `#name`
    Hash,
    /// `%name`
    Percent,
    /// `^name`
    Caret,
    /// `!name`
    Bang,
    Int,
    Float,
    Str,
    Punctuation,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
}

pub fn is_word_start(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'_'
}

pub fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'.')
}

pub fn is_word(text: &[u8]) -> bool {
    text.first().is_some_and(|&first| is_word_start(first)) && text.iter().all(|&byte| is_word_byte(byte))
}

/// Spaces that web pages and editors slip into text. MLIR has no use for them outside strings.
fn is_exotic_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}')
}

fn skip_blank(text: &str, mut at: usize) -> usize {
    let bytes = text.as_bytes();
    loop {
        match bytes.get(at) {
            Some(b' ' | b'\n' | b'\t' | b'\r' | 0) => at += 1,
            Some(b'/') if bytes.get(at + 1) == Some(&b'/') => {
                at = skip(bytes, at, |byte| byte != b'\n' && byte != b'\r')
            }
            Some(0x80..) => match text.get(at..).and_then(|rest| rest.chars().next()) {
                Some(c) if is_exotic_space(c) => at += c.len_utf8(),
                _ => return at,
            },
            _ => return at,
        }
    }
}

fn skip(bytes: &[u8], from: usize, accepts: impl Fn(u8) -> bool) -> usize {
    from + bytes[from..].iter().position(|&byte| !accepts(byte)).unwrap_or(bytes.len() - from)
}

/// The first token at or after an offset.
pub fn token_at(text: &str, offset: usize) -> Token {
    use TokenKind::{Bad, Bang, Caret, End, Hash, Percent, Punctuation, Symbol, Word};
    let (bytes, start) = (text.as_bytes(), skip_blank(text, offset.min(text.len())));
    let (kind, end) = match bytes[start..] {
        [] => (End, start),
        [first, ..] if is_word_start(first) => (Word, skip(bytes, start, is_word_byte)),
        [b'%', ..] => prefixed(Percent, bytes, start + 1),
        [b'0'..=b'9', ..] => number(bytes, start),
        [b'"', ..] => string(bytes, start + 1),
        [b'-', b'>', ..] => (Punctuation, start + 2),
        [b'.', b'.', b'.', ..] | [b'{', b'-', b'#', ..] | [b'#', b'-', b'}', ..] => (Punctuation, start + 3),
        [b'#', ..] => prefixed(Hash, bytes, start + 1),
        [b'^', ..] => prefixed(Caret, bytes, start + 1),
        [b'!', ..] => prefixed(Bang, bytes, start + 1),
        [b'@', b'"', ..] => match string(bytes, start + 2) {
            (TokenKind::Str, end) => (Symbol, end),
            bad => bad,
        },
        [b'@', first, ..] if is_word_start(first) => (Symbol, skip(bytes, start + 1, is_word_byte)),
        [b'@', ..] => (Bad("a symbol name starts with a letter or '_', or stands in quotes"), start + 1),
        [first, ..] if b":,(){}[]<>=+*-?|/".contains(&first) => (Punctuation, start + 1),
        _ => stray(text, start),
    };
    Token { kind, span: Span::new(start, end) }
}

fn stray(text: &str, start: usize) -> (TokenKind, usize) {
    let c = text.get(start..).and_then(|rest| rest.chars().next()).unwrap_or(' ');
    let reason = match c {
        '“' | '”' | '„' | '‘' | '’' => {
            "this is a curly quote, as word processors and chat programs write; MLIR needs \""
        }
        '`' => "this is Markdown; 'crease check' and 'crease explain' read a fenced block, but 'opt' needs bare IR",
        '\x1b' => "this is a terminal's colour code; save the text without colours",
        '…' => "'…' stands where a part of the IR was left out; put that part back",
        '–' | '—' | '−' => "this is a typographic dash; MLIR needs '-'",
        _ => "this character has no meaning in MLIR",
    };
    (TokenKind::Bad(reason), start + c.len_utf8())
}

fn prefixed(kind: TokenKind, bytes: &[u8], from: usize) -> (TokenKind, usize) {
    let end = match bytes.get(from) {
        Some(b'0'..=b'9') => skip(bytes, from, |byte| byte.is_ascii_digit()),
        _ => skip(bytes, from, |byte| is_word_byte(byte) || byte == b'-'),
    };
    (if end == from { TokenKind::Bad("a name must follow this sign") } else { kind }, end)
}

fn number(bytes: &[u8], start: usize) -> (TokenKind, usize) {
    let digits = |from| skip(bytes, from, |byte| byte.is_ascii_digit());
    if matches!(bytes[start..], [b'0', b'x', digit, ..] if digit.is_ascii_hexdigit()) {
        return (TokenKind::Int, skip(bytes, start + 2, |byte| byte.is_ascii_hexdigit()));
    }
    let whole = digits(start);
    if bytes.get(whole) != Some(&b'.') {
        return (TokenKind::Int, whole);
    }
    let fraction = digits(whole + 1);
    let end = match bytes[fraction..] {
        [b'e' | b'E', b'0'..=b'9', ..] | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => digits(fraction + 2),
        _ => fraction,
    };
    (TokenKind::Float, end)
}

fn string(bytes: &[u8], mut at: usize) -> (TokenKind, usize) {
    let is_special = |byte: u8| byte == b'"' || byte == b'\\' || (0x0a..=0x0c).contains(&byte);
    loop {
        // Hex constants run to megabytes: test whole chunks without branching, which vectorizes.
        let is_plain = |chunk: &&[u8]| !chunk.iter().fold(false, |found, &byte| found | is_special(byte));
        at += 32 * bytes[at..].chunks_exact(32).take_while(is_plain).count();
        at = skip(bytes, at, |byte| !is_special(byte));
        match bytes[at..] {
            [b'"', ..] => return (TokenKind::Str, at + 1),
            [b'\\', b'"' | b'\\' | b'n' | b't', ..] => at += 2,
            [b'\\', high, low, ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => at += 3,
            [b'\\', ..] => {
                return (TokenKind::Bad("this string has an escape other than \\n, \\t, \\\", \\\\ or \\XX"), at);
            }
            _ => return (TokenKind::Bad("this string is not closed on its line"), at),
        }
    }
}

/// The bytes that a string token stands for.
pub fn unescape(token: &str) -> Vec<u8> {
    let mut rest = &token.as_bytes()[1..token.len() - 1];
    let mut bytes = Vec::with_capacity(rest.len());
    let digit = |byte: u8| (byte as char).to_digit(16).unwrap_or(0) as u8;
    loop {
        let (byte, length) = match *rest {
            [] => return bytes,
            [b'\\', b'n', ..] => (b'\n', 2),
            [b'\\', b't', ..] => (b'\t', 2),
            [b'\\', byte @ (b'"' | b'\\'), ..] => (byte, 2),
            [b'\\', high, low, ..] => (digit(high) << 4 | digit(low), 3),
            [byte, ..] => (byte, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
}
