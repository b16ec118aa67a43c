//! One line of IR, coloured and with its changes marked.

use yew::prelude::*;

use crate::host::Host;

/// A start and an end in UTF-16 code units, and a CSS class.
type Token = (u32, u32, String);

#[derive(Debug, PartialEq)]
struct Piece<'a> {
    text: &'a str,
    class: Option<&'a str>,
    marked: bool,
}

/// Cuts a line wherever its colour or its marking changes. Both lists are in order.
fn pieces<'a>(line: &'a str, mut tokens: &'a [Token], mut marks: &[(u32, u32)]) -> Vec<Piece<'a>> {
    let mut pieces: Vec<Piece> = Vec::new();
    let mut offset = 0;
    let mut start = 0;
    for (index, character) in line.char_indices() {
        tokens = &tokens[tokens.iter().take_while(|(_, end, _)| *end <= offset).count()..];
        marks = &marks[marks.iter().take_while(|(_, end)| *end <= offset).count()..];
        let class = tokens.first().filter(|(start, ..)| *start <= offset).map(|(.., class)| &**class);
        let marked = marks.first().is_some_and(|(start, _)| *start <= offset);
        if pieces.last().is_some_and(|last| (last.class, last.marked) == (class, marked)) {
            pieces.pop();
        } else {
            start = index;
        }
        pieces.push(Piece { text: &line[start..index + character.len_utf8()], class, marked });
        offset += character.len_utf16() as u32;
    }
    pieces
}

pub fn view(host: &Host, line: &str, marks: &[(u32, u32)]) -> Html {
    let tokens: Vec<Token> = serde_json::from_str(&host.highlight(line)).unwrap_or_default();
    let view = |Piece { text, class, marked }| match (class.map(String::from), marked) {
        (class, true) => html!(<mark {class}>{ text }</mark>),
        (None, false) => Html::from(text),
        (class, false) => html!(<span {class}>{ text }</span>),
    };
    pieces(line, &tokens, marks).into_iter().map(view).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offsets_count_utf16_and_a_mark_may_cut_a_token() {
        let tokens = [(0, 4, "string".to_string()), (5, 8, "type".to_string())];
        let cut = pieces("\"😀\" i32", &tokens, &[(6, 8)]);
        let cut: Vec<_> = cut.iter().map(|piece| (piece.text, piece.class, piece.marked)).collect();
        let expected = [
            ("\"😀\"", Some("string"), false),
            (" ", None, false),
            ("i", Some("type"), false),
            ("32", Some("type"), true),
        ];
        assert_eq!(cut, expected);
    }
}
