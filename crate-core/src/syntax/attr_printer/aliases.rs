//! Choosing, numbering and defining `#map`, `#loc` and their like, in MLIR's order.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::AttrPrinter;
use super::attributes::Typing;
use crate::ir::{Attr, AttrKind, Type, TypeKind};
use crate::{limits, order};

/// Tuples with more members than this get an alias.
const LONG_TUPLE: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Node {
    Type(Type),
    Attr(Attr),
}

impl Node {
    pub fn alias_stem(self) -> Option<&'static str> {
        match self {
            Node::Type(ty) => {
                matches!(ty.kind(), TypeKind::Tuple(types) if types.len() > LONG_TUPLE).then_some("tuple")
            }
            Node::Attr(attr) => match attr.kind() {
                AttrKind::Map(_) => Some("map"),
                AttrKind::Set(_) => Some("set"),
                AttrKind::Location(_) => Some("loc"),
                AttrKind::Distinct(_, referent) if !referent.is_unit() => Some("distinct"),
                AttrKind::Dialect(class, _) if class.has_alias => Some(class.mnemonic),
                _ => None,
            },
        }
    }
}

/// An outermost type or attribute that has an alias somewhere in it.
#[derive(Clone, Copy)]
pub(super) struct Note {
    node: Node,
    may_defer: bool,
}

pub(super) struct Alias {
    name: String,
    is_deferred: bool,
}

#[derive(Default)]
pub(super) enum Aliases {
    #[default]
    Unused,
    Collecting {
        notes: Vec<Note>,
        /// The outermost node that is being written, and whether it has been noted.
        outermost: Option<(Node, bool)>,
    },
    /// Lists the nodes that a node's text mentions, which for a dialect's only its printer knows.
    Listing(Vec<Node>),
    /// In the order of their definitions.
    Assigned(IndexMap<Node, Alias, FxBuildHasher>),
}

impl Aliases {
    /// Whether what is written now will be thrown away.
    pub(super) fn discards_text(&self) -> bool {
        match self {
            Aliases::Collecting { notes, .. } => !notes.is_empty(),
            other => matches!(other, Aliases::Listing(_)),
        }
    }

    /// Notes an op's or argument's location if aliases are being collected, and says whether they are.
    pub(super) fn note_location(&mut self, location: Attr, may_defer: bool) -> bool {
        let Aliases::Collecting { notes, .. } = self else { return false };
        notes.push(Note { node: Node::Attr(location), may_defer });
        true
    }
}

struct Visit {
    /// 0 if there is no alias in the node, else the height of its tree down to the lowest one.
    depth: u32,
    may_defer: bool,
    children: Vec<Node>,
}

/// Every node under the notes, in the order in which they were first met.
#[derive(Default)]
struct Visits(IndexMap<Node, Visit, FxBuildHasher>);

impl Visits {
    /// Gives the node's depth.
    fn visit(&mut self, node: Node, may_defer: bool) -> u32 {
        if let Some(&Visit { depth, .. }) = self.0.get(&node) {
            if !may_defer {
                self.forbid_deferring(node);
            }
            return depth;
        }
        let depth = node.alias_stem().is_some().into();
        let index = self.0.insert_full(node, Visit { depth, may_defer, children: Vec::new() }).0;
        let children = children_of(node);
        let below = children.iter().map(|&child| self.visit(child, may_defer)).max().unwrap_or(0);
        let visit = &mut self.0[index];
        visit.depth = if below > 0 { below + 1 } else { depth };
        visit.children = children;
        visit.depth
    }

    fn forbid_deferring(&mut self, node: Node) {
        let visit = &mut self.0[&node];
        if std::mem::take(&mut visit.may_defer) {
            std::mem::take(&mut visit.children).into_iter().for_each(|child| self.forbid_deferring(child));
        }
    }

    fn into_aliases(self) -> IndexMap<Node, Alias, FxBuildHasher> {
        let named = self.0.into_iter().filter_map(|(node, visit)| Some((node, node.alias_stem()?, visit)));
        let mut named: Vec<_> = named.collect();
        order::sort_by_key(&mut named, |(node, stem, visit)| (visit.depth, matches!(node, Node::Attr(_)), *stem));
        let mut counts = FxHashMap::<&str, u32>::default();
        let name = |(node, stem, visit): (Node, &'static str, Visit)| {
            let sign = if matches!(node, Node::Attr(_)) { '#' } else { '!' };
            let gap = if stem.ends_with(|c: char| c.is_ascii_digit()) { "_" } else { "" };
            let name = match *counts.entry(stem).and_modify(|count| *count += 1).or_default() {
                0 => format!("{sign}{stem}"),
                number => format!("{sign}{stem}{gap}{number}"),
            };
            (node, Alias { name, is_deferred: visit.may_defer })
        };
        named.into_iter().map(name).collect()
    }
}

fn children_of(node: Node) -> Vec<Node> {
    let mut writer = AttrPrinter { aliases: Aliases::Listing(Vec::new()), ..AttrPrinter::default() };
    writer.node_in_full(node);
    if let Aliases::Listing(children) = writer.aliases { children } else { Vec::new() }
}

impl AttrPrinter {
    /// Writes the node's alias if it has one, or else calls `in_full`. Past the limit on printing, it writes nothing.
    #[inline]
    pub(super) fn alias_or(&mut self, node: Node, in_full: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        let is_outermost = matches!(self.aliases, Aliases::Collecting { outermost: None, .. });
        if !self.take_over(node) && self.out.len() <= limits::PRINTED_BYTES {
            in_full(self);
        }
        if let (true, Aliases::Collecting { outermost, .. }) = (is_outermost, &mut self.aliases) {
            *outermost = None;
        }
        self
    }

    /// Says whether the node needs no more writing.
    fn take_over(&mut self, node: Node) -> bool {
        match &mut self.aliases {
            Aliases::Unused => false,
            Aliases::Collecting { notes, outermost } => {
                let (outermost, is_noted) = outermost.get_or_insert((node, false));
                if !*is_noted && node.alias_stem().is_some() {
                    notes.push(Note { node: *outermost, may_defer: false });
                    *is_noted = true;
                }
                *is_noted
            }
            Aliases::Listing(children) => {
                children.push(node);
                true
            }
            Aliases::Assigned(aliases) => {
                node.alias_stem().and_then(|_| aliases.get(&node)).map(|alias| self.out.push_str(&alias.name)).is_some()
            }
        }
    }

    fn node_in_full(&mut self, node: Node) -> &mut Self {
        match node {
            Node::Type(ty) => self.type_in_full(ty),
            Node::Attr(attr) => self.attr_in_full(attr, Typing::Always),
        }
    }

    /// Until `assign_aliases`, what could have an alias is noted in order. From the first note on, the text has gaps.
    pub fn start_collecting_aliases(&mut self) {
        self.aliases = Aliases::Collecting { notes: Vec::new(), outermost: None };
    }

    /// How many notes there are so far.
    pub fn alias_mark(&self) -> usize {
        if let Aliases::Collecting { notes, .. } = &self.aliases { notes.len() } else { 0 }
    }

    /// Moves the notes from `later` on in front of those from `earlier` on: MLIR does not visit in printing order.
    pub fn reorder_aliases(&mut self, earlier: usize, later: usize) {
        if let Aliases::Collecting { notes, .. } = &mut self.aliases {
            notes[earlier..].rotate_left(later - earlier);
        }
    }

    /// Names the aliases. If there are none, what was written while collecting is already right.
    pub fn assign_aliases(&mut self) -> bool {
        let Aliases::Collecting { notes, .. } = std::mem::take(&mut self.aliases) else { return false };
        if notes.is_empty() {
            return false;
        }
        let mut visits = Visits::default();
        for note in notes {
            visits.visit(note.node, note.may_defer);
        }
        self.aliases = Aliases::Assigned(visits.into_aliases());
        self.distinct.clear();
        self.used_resources.clear();
        true
    }

    /// The `#a = …` lines that stand before the module, or the deferred locations that stand after it.
    pub fn alias_definitions(&mut self, deferred: bool) {
        let Aliases::Assigned(aliases) = &self.aliases else { return };
        let due = aliases.iter().filter(|(_, alias)| alias.is_deferred == deferred);
        for (node, name) in due.map(|(&node, alias)| (node, alias.name.clone())).collect::<Vec<_>>() {
            self.text(&name).text(" = ").node_in_full(node).text("\n");
        }
    }
}
