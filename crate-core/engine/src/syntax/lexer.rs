//! Splitting text into tokens, on demand.

use crate::problem::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    End,
    /// Text that is not a token, with the reason.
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

const DIGIT: u8 = 1;
const HEX_DIGIT: u8 = 2;
const IN_WORD: u8 = 4;
/// May stand in the name of a value, block or alias.
const IN_NAME: u8 = 8;
const IN_LINE: u8 = 16;

/// For each byte, the set of the classes above that it belongs to.
static CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut index = 0;
    while index < classes.len() {
        classes[index] = match index as u8 {
            b'0'..=b'9' => IN_LINE | IN_NAME | IN_WORD | HEX_DIGIT | DIGIT,
            b'a'..=b'f' | b'A'..=b'F' => IN_LINE | IN_NAME | IN_WORD | HEX_DIGIT,
            b'g'..=b'z' | b'G'..=b'Z' | b'_' | b'$' | b'.' => IN_LINE | IN_NAME | IN_WORD,
            b'-' => IN_LINE | IN_NAME,
            b'\n' | b'\r' => 0,
            _ => IN_LINE,
        };
        index += 1;
    }
    classes
};

pub fn is_word_byte(byte: u8) -> bool {
    CLASSES[usize::from(byte)] & IN_WORD != 0
}

pub fn is_word(text: &[u8]) -> bool {
    text.first().is_some_and(|&first| is_word_start(first)) && text.iter().all(|&byte| is_word_byte(byte))
}

/// Spaces that web pages and editors slip into text. MLIR has no use for them outside strings.
fn is_exotic_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}')
}

#[inline(always)]
fn skip_blank(text: &str, mut at: usize) -> usize {
    let bytes = text.as_bytes();
    loop {
        match bytes.get(at) {
            // MLIR's lexer takes a null byte for a space.
            Some(b' ' | b'\n' | b'\t' | b'\r' | 0) => at += 1,
            Some(b'/') if bytes.get(at + 1) == Some(&b'/') => at = skip(bytes, at, IN_LINE),
            Some(0x80..) => match text.get(at..).and_then(|rest| rest.chars().next()) {
                Some(c) if is_exotic_space(c) => at += c.len_utf8(),
                _ => return at,
            },
            _ => return at,
        }
    }
}

fn skip(bytes: &[u8], mut at: usize, class: u8) -> usize {
    while at < bytes.len() && CLASSES[bytes[at] as usize] & class != 0 {
        at += 1;
    }
    at
}

/// The first token at or after an offset.
pub fn token_at(text: &str, offset: usize) -> Token {
    use TokenKind::{Bad, Bang, Caret, End, Hash, Percent, Punctuation, Symbol, Word};
    let bytes = text.as_bytes();
    let start = skip_blank(text, offset.min(text.len()));
    let (kind, end) = match bytes[start..] {
        [] => (End, start),
        [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => (Word, skip(bytes, start, IN_WORD)),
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
        [b'@', first, ..] if is_word_start(first) => (Symbol, skip(bytes, start + 1, IN_WORD)),
        [b'@', ..] => (Bad("a symbol name starts with a letter or '_', or stands in quotes"), start + 1),
        [b':' | b',' | b'(' | b')' | b'{' | b'}' | b'[' | b']' | b'<' | b'>', ..]
        | [b'=' | b'+' | b'*' | b'-' | b'?' | b'|' | b'/', ..] => (Punctuation, start + 1),
        _ => unexpected_character(text, start),
    };
    Token { kind, span: Span::new(start, end) }
}

fn unexpected_character(text: &str, start: usize) -> (TokenKind, usize) {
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

/// The name after `%`, `#`, `^` or `!`. As in MLIR, one that starts with a digit has only digits: `%0a` is `%0`, `a`.
fn prefixed(kind: TokenKind, bytes: &[u8], from: usize) -> (TokenKind, usize) {
    let end = match bytes.get(from) {
        Some(b'0'..=b'9') => skip(bytes, from, DIGIT),
        _ => skip(bytes, from, IN_NAME),
    };
    if end == from {
        return (TokenKind::Bad("a name must follow this sign"), end);
    }
    (kind, end)
}

fn number(bytes: &[u8], start: usize) -> (TokenKind, usize) {
    let digits = |from| skip(bytes, from, DIGIT);
    if matches!(bytes[start..], [b'0', b'x', digit, ..] if digit.is_ascii_hexdigit()) {
        return (TokenKind::Int, skip(bytes, start + 2, HEX_DIGIT));
    }
    let whole = digits(start);
    // MLIR's floats need a point: `1e5` is the integer `1` and the word `e5`.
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
    loop {
        // MLIR also ends a string at a vertical tab or a form feed. Hex constants run to megabytes, so this uses
        // `memchr`, and twice, because one search takes only three bytes.
        let end = memchr::memchr3(b'"', b'\\', b'\n', &bytes[at..]).map_or(bytes.len(), |length| at + length);
        at = memchr::memchr2(0x0b, 0x0c, &bytes[at..end]).map_or(end, |length| at + length);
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
