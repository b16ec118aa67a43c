//! Reading an op of an unknown dialect in custom syntax. Its text is kept; its values, successors and regions are
//! picked out of it.

use super::{Argument, OpParser, Operand};
use crate::define::VERBATIM;
use crate::ir::{Attr, Draft, Name, Op, Type};
use crate::problem::{Fallible, Span, problem};
use crate::registry;
use crate::syntax::TokenKind;
use crate::syntax::attr_parser::TrailingLocation;
use crate::syntax::lexer::Token;
use crate::syntax::verbatim::{PIECES, Piece, pieces};

/// A name that was not defined where an unknown op mentions it. It stays text unless a definition turns up.
pub struct LooseUse {
    pub op: Op,
    piece: usize,
    pub operand: Operand,
}

/// Such a name while its op is being read. It is taken for an argument of the op's next region.
struct Pending {
    piece: usize,
    operand: Operand,
    ty: Option<Type>,
}

pub(super) struct Verbatim {
    pub draft: Draft,
    pub location: Option<TrailingLocation>,
    /// The pieces that are names with no definition so far.
    pub loose: Vec<(usize, Operand)>,
}

struct Scan {
    draft: Draft,
    pieces: Vec<Piece>,
    text: String,
    /// The closing bracket for each open one.
    closers: Vec<(&'static str, Span)>,
    pending: Vec<Pending>,
    /// Those of the latest region, which the next may share.
    arguments: Vec<Argument>,
    /// Where the latest `%name: type` ended.
    signature_end: u32,
}

impl Scan {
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
        let word = Some(self.spelling()).filter(|_| self.options.is_lenient && self.kind() == TokenKind::Word)?;
        match word.split_once('.') {
            Some((dialect, _)) => (!registry::has_ops(dialect)).then(|| Name::new(word)),
            None => self.unknown_default_dialect().map(|dialect| Name::new(&format!("{dialect}.{word}"))),
        }
    }

    pub(super) fn verbatim_op(&mut self, name: Name, results: u64) -> Fallible<Verbatim> {
        let start = self.span();
        if results > crate::limits::UNCHECKED_RESULTS {
            return Err(problem!(
                "limit",
                "an unknown op may have {} results at most",
                crate::limits::UNCHECKED_RESULTS
            ));
        }
        self.advance();
        let draft = Draft { name, ..VERBATIM.draft() }.results(&vec![Type::unknown(); results as usize]);
        let (pieces, text, closers, pending, arguments) = Default::default();
        let mut scan = Scan { draft, pieces, text, closers, pending, arguments, signature_end: 0 };
        let mut location = None;
        while !(scan.closers.is_empty() && self.at_end_of_op(start)) {
            let is_location = self.at("loc") && self.spelt(self.token_after(self.token)) == "(";
            location = if is_location { self.attempt(|p| p.trailing_location()).flatten() } else { None };
            if location.is_none() {
                self.piece(&mut scan)?;
            }
        }
        scan.flush();
        let loose =
            scan.pending.iter().filter(|name| name.ty.is_none()).map(|name| (name.piece, name.operand)).collect();
        let draft = scan.draft.attr(PIECES, Attr::array(scan.pieces.into_iter().map(Piece::encode)));
        Ok(Verbatim { draft, location, loose })
    }

    /// Reads something if that succeeds, and else nothing.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Fallible<T>) -> Option<T> {
        let before = (self.token, self.previous);
        read(self).inspect_err(|_| (self.token, self.previous) = before).ok()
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
            // So that an ill-formed one is found.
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
            "<" if !["=", "-"].contains(&self.spelt(next))
                && (self.previous.end == self.span().start || next.span.start == self.span().end) =>
            {
                ">"
            }
            ">" => {
                scan.closers.pop_if(|closer| closer.0 == ">");
                return Ok(());
            }
            ")" | "]" | "}" | "" => {
                while scan.closers.pop_if(|closer| closer.0 == ">").is_some() {}
                return match scan.closers.pop() {
                    Some((closer, _)) if closer == spelling => Ok(()),
                    Some((closer, opened)) => {
                        Err(self.unexpected(&format!("'{closer}'")).note(opened, "the bracket opens here"))
                    }
                    None => Err(self.unexpected("the rest of an op")),
                };
            }
            _ if matches!(self.kind(), TokenKind::Bad(_)) && !spelling.is_ascii() => return Err(self.unexpected("")),
            _ => return Ok(()),
        };
        scan.closers.push((closer, self.span()));
        Ok(())
    }

    fn value_piece(&mut self, scan: &mut Scan) -> Fallible {
        let start = self.span();
        let before = self.previous;
        let name = self.value_name()?;
        let number = self.spelling().strip_prefix('#').and_then(|digits| digits.parse().ok());
        number.map(|_| self.advance());
        let operand = Operand { name, number: number.unwrap_or(0) };
        if let Some(value) = self.look_up(operand) {
            scan.push(Piece::Operand(scan.draft.operands.len()));
            scan.draft.operands.push(value);
            return Ok(());
        }
        let starts_entry = self.slice(before) == "(" || self.slice(before) == "," && before.start == scan.signature_end;
        let declared = if starts_entry { self.declared_type() } else { None };
        scan.signature_end = declared.map_or(0, |declared| declared.1.span.start);
        scan.push(Piece::Text(Attr::string(self.slice(self.span_from(start)))));
        scan.pending.push(Pending { piece: scan.pieces.len() - 1, operand, ty: declared.map(|declared| declared.0) });
        Ok(())
    }

    /// Looks past `%name` for the `: type` of an entry in a signature, and gives the token after it.
    fn declared_type(&mut self) -> Option<(Type, Token)> {
        let before = (self.token, self.previous);
        let ty = self.attempt(|p| {
            let ty = p.colon_type()?;
            p.trailing_location().map(|_| ty)
        });
        let ends_entry =
            self.at(")") || self.at("{") || self.at(",") && self.token_after(self.token).kind == TokenKind::Percent;
        let after = self.token;
        (self.token, self.previous) = before;
        ty.filter(|_| ends_entry).map(|ty| (ty, after))
    }

    fn region_piece(&mut self, scan: &mut Scan) -> Fallible {
        let index = scan.draft.regions.len();
        if self.token_after(self.token).kind == TokenKind::Caret {
            scan.arguments.clear();
        } else if !scan.pending.is_empty() {
            scan.arguments.clear();
            let mut positions = rustc_hash::FxHashMap::default();
            for Pending { piece, operand, ty } in std::mem::take(&mut scan.pending) {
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

    pub(super) fn keep_loose(&mut self, op: Op, loose: Vec<(usize, Operand)>) {
        self.loose_uses.extend(loose.into_iter().map(|(piece, operand)| LooseUse { op, piece, operand }));
    }

    /// Makes operands of the loose uses from `first` on whose definitions have turned up.
    pub(super) fn tie_loose_uses(&mut self, first: usize) {
        for loose in self.loose_uses.split_off(first) {
            let Some(value) = self.look_up(loose.operand) else {
                self.loose_uses.push(loose);
                continue;
            };
            let op = loose.op;
            let count = self.ir.operand_count(loose.op);
            let tied = |(index, piece)| if index == loose.piece { Piece::Operand(count) } else { piece };
            let pieces = Attr::array(pieces(&self.ir, op).enumerate().map(tied).map(Piece::encode));
            self.ir.set_attrs(op, self.ir.attrs(op).with_entry(PIECES.into(), Some(pieces)));
            self.ir.splice_operands(op, count..count, &[value]);
        }
    }
}
