//! Parsing an op of an unknown dialect in custom syntax. Its text is kept; its values, successors and regions are
//! picked out of it.

use super::{Argument, OpParser, Operand};
use crate::define::VERBATIM;
use crate::ir::{Attr, Draft, Name, Op, Type};
use crate::limits::UNCHECKED_RESULTS;
use crate::problem::{Fallible, Span, require};
use crate::registry;
use crate::syntax::TokenKind;
use crate::syntax::attr_parser::TrailingLocation;
use crate::syntax::lexer::Token;
use crate::syntax::verbatim::{PIECES, Piece, pieces};

/// A name that was not defined where an unknown op mentions it. It stays text unless a definition turns up.
pub struct UnresolvedUse {
    pub op: Op,
    piece: usize,
    operand: Operand,
}

/// Such a name while its op is being parsed. It is taken for an argument of the op's next region, if one follows.
pub(super) struct UnresolvedName {
    piece: usize,
    operand: Operand,
    /// The type, if the name is declared as in a signature: `(%name: type`.
    ty: Option<Type>,
}

pub(super) struct Verbatim {
    pub draft: Draft,
    pub location: Option<TrailingLocation>,
    pub unresolved: Vec<UnresolvedName>,
}

struct OpenBracket {
    closer: &'static str,
    span: Span,
}

/// What has been scanned of one op.
struct Scan {
    draft: Draft,
    pieces: Vec<Piece>,
    /// The text since the last piece.
    text: String,
    brackets: Vec<OpenBracket>,
    unresolved: Vec<UnresolvedName>,
    /// The arguments of the latest region, which the next may share.
    arguments: Vec<Argument>,
    /// Where the latest `%name: type` ended.
    signature_end: u32,
}

impl Scan {
    fn new(draft: Draft) -> Scan {
        Scan {
            draft,
            pieces: Vec::new(),
            text: String::new(),
            brackets: Vec::new(),
            unresolved: Vec::new(),
            arguments: Vec::new(),
            signature_end: 0,
        }
    }

    /// Closes the innermost bracket if it is a `<`, and says whether it was.
    fn close_angle(&mut self) -> bool {
        self.brackets.pop_if(|bracket| bracket.closer == ">").is_some()
    }

    fn push(&mut self, piece: Piece) {
        self.flush();
        self.pieces.push(piece);
    }

    fn flush(&mut self) {
        if !self.text.is_empty() {
            self.pieces.push(Piece::Text(Attr::string(std::mem::take(&mut self.text))));
        }
    }
}

impl<'a> OpParser<'a> {
    pub(super) fn unknown_default_dialect(&self) -> Option<&'static str> {
        Some(self.default_dialect).filter(|name| !name.is_empty() && !registry::has_ops(name))
    }

    /// The full name of the op that the next word names, if it is to be kept as text.
    pub(super) fn verbatim_name(&self) -> Option<Name> {
        if let Some(&name) = self.kept_as_text.iter().find(|name| name.as_str() == self.spelling().trim_matches('"')) {
            return Some(self.custom_def(&name).map_or(name, |def| def.name.into()));
        }
        if !self.options.is_lenient || self.kind() != TokenKind::Word {
            return None;
        }
        let word = self.spelling();
        match word.split_once('.') {
            Some((dialect, _)) if registry::has_ops(dialect) => None,
            Some(_) => Some(Name::new(word)),
            None => self.unknown_default_dialect().map(|dialect| Name::new(&format!("{dialect}.{word}"))),
        }
    }

    pub(super) fn verbatim_op(&mut self, name: Name, results: u64) -> Fallible<Verbatim> {
        let start = self.span();
        require!(results <= UNCHECKED_RESULTS, "limit", "an unknown op may have {UNCHECKED_RESULTS} results at most");
        self.advance();
        let draft = Draft { name, ..VERBATIM.draft() }.results(&vec![Type::unknown(); results as usize]);
        let mut scan = Scan::new(draft);
        let mut location = None;
        while !(scan.brackets.is_empty() && self.at_end_of_op(start)) {
            let is_location = self.at("loc") && self.spelling_of(self.token_after(self.token)) == "(";
            location = if is_location { self.attempt(|p| p.trailing_location()).flatten() } else { None };
            if location.is_none() {
                self.piece(&mut scan)?;
            }
        }
        scan.flush();
        scan.unresolved.retain(|name| name.ty.is_none());
        let draft = scan.draft.attr(PIECES, Attr::array(scan.pieces.into_iter().map(Piece::encode)));
        Ok(Verbatim { draft, location, unresolved: scan.unresolved })
    }

    /// Parses something if that succeeds, and else takes no token.
    fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Fallible<T>) -> Option<T> {
        let checkpoint = self.checkpoint();
        let parsed = parse(self).ok();
        if parsed.is_none() {
            self.rewind(checkpoint);
        }
        parsed
    }

    fn piece(&mut self, scan: &mut Scan) -> Fallible {
        if self.previous.end < self.span().start {
            scan.text.push(' ');
        }
        let is_alias = !self.spelling().contains('.') && !self.has_body();
        let piece = match self.kind() {
            TokenKind::Percent => return self.value_piece(scan),
            TokenKind::Punctuation if self.at("{") && self.at_region() => return self.region_piece(scan),
            TokenKind::Caret => {
                scan.draft.successors.push(self.successor()?);
                Some(Piece::Successor(scan.draft.successors.len() - 1))
            }
            TokenKind::Symbol => self.attempt(|p| p.attr()).map(Piece::Attr),
            TokenKind::Hash if is_alias => self.attempt(|p| p.attr()).map(Piece::Attr),
            TokenKind::Bang if is_alias => self.attempt(|p| p.ty()).map(Piece::Type),
            TokenKind::Word if self.at("dense") || self.at("dense_resource") => {
                self.attempt(|p| p.attr()).map(Piece::Attr)
            }
            // A type in a dump is parsed, so that the verifier finds it if it is ill-formed.
            TokenKind::Word if self.is_dump && self.has_body() && self.at_type() => {
                self.attempt(|p| p.ty()).map(Piece::Type)
            }
            _ => None,
        };
        match piece {
            Some(piece) => scan.push(piece),
            None => {
                self.follow_brackets(scan)?;
                scan.text += self.advance();
            }
        }
        Ok(())
    }

    fn follow_brackets(&self, scan: &mut Scan) -> Fallible {
        let spelling = self.spelling();
        let next = self.token_after(self.token);
        let closer = match spelling {
            "(" => ")",
            "[" => "]",
            "{" => "}",
            // Otherwise it compares, or starts an arrow.
            "<" if !["=", "-"].contains(&self.spelling_of(next))
                && (self.previous.end == self.span().start || next.span.start == self.span().end) =>
            {
                ">"
            }
            ">" => {
                scan.close_angle();
                return Ok(());
            }
            ")" | "]" | "}" | "" => {
                // A `<` that is still open was a comparison after all.
                while scan.close_angle() {}
                return match scan.brackets.pop() {
                    Some(OpenBracket { closer, .. }) if closer == spelling => Ok(()),
                    Some(OpenBracket { closer, span: opened }) => {
                        Err(self.unexpected(&format!("'{closer}'")).note(opened, "the bracket opens here"))
                    }
                    None => Err(self.unexpected("the rest of an op")),
                };
            }
            _ if matches!(self.kind(), TokenKind::Bad(_)) && !spelling.is_ascii() => return Err(self.unexpected("")),
            _ => return Ok(()),
        };
        scan.brackets.push(OpenBracket { closer, span: self.span() });
        Ok(())
    }

    fn value_piece(&mut self, scan: &mut Scan) -> Fallible {
        let start = self.span();
        let before = self.previous;
        let name = self.value_name()?;
        let number = self.spelling().strip_prefix('#').and_then(|digits| digits.parse().ok());
        if number.is_some() {
            self.advance();
        }
        let operand = Operand { name, number: number.unwrap_or(0) };
        if let Some(value) = self.look_up(operand) {
            scan.push(Piece::Operand(scan.draft.operands.len()));
            scan.draft.operands.push(value);
            return Ok(());
        }
        let starts_entry = self.slice(before) == "(" || self.slice(before) == "," && before.start == scan.signature_end;
        let declared = if starts_entry { self.declared_type() } else { None };
        scan.signature_end = declared.map_or(0, |(_, next)| next.span.start);
        scan.push(Piece::Text(Attr::string(self.slice(self.span_from(start)))));
        let ty = declared.map(|(ty, _)| ty);
        scan.unresolved.push(UnresolvedName { piece: scan.pieces.len() - 1, operand, ty });
        Ok(())
    }

    /// Looks past `%name` for the `: type` of an entry in a signature, and gives the token after it.
    fn declared_type(&mut self) -> Option<(Type, Token)> {
        let checkpoint = self.checkpoint();
        let ty = self.attempt(|p| {
            let ty = p.colon_type()?;
            p.trailing_location().map(|_| ty)
        });
        let ends_entry =
            self.at(")") || self.at("{") || self.at(",") && self.token_after(self.token).kind == TokenKind::Percent;
        let after = self.token;
        self.rewind(checkpoint);
        if ends_entry { Some((ty?, after)) } else { None }
    }

    fn region_piece(&mut self, scan: &mut Scan) -> Fallible {
        let index = scan.draft.regions.len();
        if self.token_after(self.token).kind == TokenKind::Caret {
            scan.arguments.clear();
        } else if !scan.unresolved.is_empty() {
            scan.arguments.clear();
            let mut positions = rustc_hash::FxHashMap::default();
            for UnresolvedName { piece, operand, ty } in std::mem::take(&mut scan.unresolved) {
                let position = *positions.entry(self.slice(operand.name)).or_insert_with(|| {
                    scan.arguments.push(Argument::new(operand.name, ty.unwrap_or_else(Type::unknown)));
                    scan.arguments.len() - 1
                });
                scan.pieces[piece] = Piece::Argument { region: index, index: position };
            }
        }
        let dialect = scan.draft.name.as_str().split('.').next().unwrap_or_default();
        let outer = std::mem::replace(&mut self.default_dialect, dialect);
        scan.draft.regions.push(self.region(&scan.arguments)?);
        self.default_dialect = outer;
        scan.push(if scan.arguments.is_empty() { Piece::Region(index) } else { Piece::Body(index) });
        Ok(())
    }

    pub(super) fn keep_unresolved(&mut self, op: Op, names: Vec<UnresolvedName>) {
        for UnresolvedName { piece, operand, .. } in names {
            self.unresolved_uses.push(UnresolvedUse { op, piece, operand });
        }
    }

    /// Makes an operand of each unresolved use, from `first` on, whose definition has turned up.
    pub(super) fn resolve_late_uses(&mut self, first: usize) {
        for unresolved in self.unresolved_uses.split_off(first) {
            let Some(value) = self.look_up(unresolved.operand) else {
                self.unresolved_uses.push(unresolved);
                continue;
            };
            let op = unresolved.op;
            let count = self.ir.operand_count(op);
            let resolved = |(index, piece)| if index == unresolved.piece { Piece::Operand(count) } else { piece };
            let pieces = Attr::array(pieces(&self.ir, op).enumerate().map(resolved).map(Piece::encode));
            self.ir.set_attrs(op, self.ir.attrs(op).with_entry(PIECES.into(), Some(pieces)));
            self.ir.splice_operands(op, count..count, &[value]);
        }
    }
}
