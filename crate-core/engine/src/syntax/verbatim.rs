//! How an op of an unknown dialect in custom syntax is stored: as its text, with holes for what a pass may change.

use crate::ir::{Attr, Ir, Op, Type};

/// The attribute that holds the pieces. No input can spell this name in custom syntax.
pub const PIECES: &str = "crease pieces";

#[derive(Clone, Copy)]
pub enum Piece {
    /// A string attribute.
    Text(Attr),
    Operand(usize),
    Successor(usize),
    Region(usize),
    /// The name that the op's syntax gives to an argument of a region.
    Argument {
        region: usize,
        index: usize,
    },
    /// A region whose arguments the op's syntax names.
    Body(usize),
    /// An alias, a symbol or a literal, which is printed anew.
    Attr(Attr),
    Type(Type),
}

impl Piece {
    /// Pieces are stored as attributes, so that cloning, comparing and undoing an op need not know about them.
    pub fn encode(self) -> Attr {
        let hole = |kind, first: usize, second: usize| Attr::i64s(&[kind, first as i64, second as i64]);
        match self {
            Piece::Text(text) => text,
            Piece::Operand(index) => hole(0, index, 0),
            Piece::Successor(index) => hole(1, index, 0),
            Piece::Region(index) => hole(2, index, 0),
            Piece::Body(index) => hole(3, index, 0),
            Piece::Argument { region, index } => hole(4, region, index),
            Piece::Attr(attr) => Attr::array([attr]),
            Piece::Type(ty) => Attr::of_type(ty),
        }
    }

    fn decode(attr: Attr) -> Piece {
        match (attr.as_ints(), attr.as_array(), attr.as_type()) {
            (Some(&[0, index, _]), ..) => Piece::Operand(index as usize),
            (Some(&[1, index, _]), ..) => Piece::Successor(index as usize),
            (Some(&[2, index, _]), ..) => Piece::Region(index as usize),
            (Some(&[3, index, _]), ..) => Piece::Body(index as usize),
            (Some(&[_, region, index]), ..) => Piece::Argument { region: region as usize, index: index as usize },
            (_, Some(&[attr]), _) => Piece::Attr(attr),
            (.., Some(ty)) => Piece::Type(ty),
            _ => Piece::Text(attr),
        }
    }
}

pub fn pieces(ir: &Ir, op: Op) -> impl Iterator<Item = Piece> + use<> {
    ir.probe(op).attr(PIECES).and_then(Attr::as_array).unwrap_or_default().iter().copied().map(Piece::decode)
}
