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

/// Where an alias is defined.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AliasPlace {
    BeforeModule,
    /// MLIR calls such an alias deferred. Only an op's trailing `loc(…)` may use one, directly or not.
    AfterModule,
}

/// An outermost type or attribute that has an alias somewhere in it.
#[derive(Clone, Copy)]
pub(super) struct Root {
    node: Node,
    /// The latest place at which this use allows its aliases to be defined.
    place: AliasPlace,
}

/// The outermost type or attribute that is being printed.
pub(super) struct Outermost {
    node: Node,
    is_root: bool,
}

pub(super) struct Alias {
    name: String,
    place: AliasPlace,
}

#[derive(Default)]
pub(super) enum Aliases {
    #[default]
    Unused,
    Collecting {
        roots: Vec<Root>,
        outermost: Option<Outermost>,
        /// Whether roots were forgotten. The text has gaps for them, even if no root is left.
        has_forgotten: bool,
    },
    /// Lists the children of a node by printing it. Only its printer knows what a dialect's type or attribute shows.
    Listing(Vec<Node>),
    /// In the order of their definitions.
    Assigned(IndexMap<Node, Alias, FxBuildHasher>),
}

impl Aliases {
    /// Whether what is printed now will be thrown away.
    pub(super) fn discards_text(&self) -> bool {
        match self {
            Aliases::Collecting { roots, has_forgotten, .. } => !roots.is_empty() || *has_forgotten,
            other => matches!(other, Aliases::Listing(_)),
        }
    }

    /// Records an op's or argument's location if aliases are being collected, and says whether they are.
    pub(super) fn collect_location(&mut self, location: Attr, place: AliasPlace) -> bool {
        let Aliases::Collecting { roots, .. } = self else { return false };
        roots.push(Root { node: Node::Attr(location), place });
        true
    }
}

struct Visit {
    /// 0 if there is no alias in the node, else the height of its tree down to the lowest one.
    depth: u32,
    place: AliasPlace,
    children: Vec<Node>,
}

/// Every node under the roots, in the order in which they were first met.
#[derive(Default)]
struct Visits(IndexMap<Node, Visit, FxBuildHasher>);

impl Visits {
    /// Gives the node's depth.
    fn visit(&mut self, node: Node, place: AliasPlace) -> u32 {
        if let Some(&Visit { depth, .. }) = self.0.get(&node) {
            if place == AliasPlace::BeforeModule {
                self.forbid_deferring(node);
            }
            return depth;
        }
        let depth = node.alias_stem().is_some().into();
        let (index, _) = self.0.insert_full(node, Visit { depth, place, children: Vec::new() });
        let children = children_of(node);
        let below = children.iter().map(|&child| self.visit(child, place)).max().unwrap_or(0);
        let visit = &mut self.0[index];
        visit.depth = if below > 0 { below + 1 } else { depth };
        visit.children = children;
        visit.depth
    }

    fn forbid_deferring(&mut self, node: Node) {
        let visit = &mut self.0[&node];
        if visit.place == AliasPlace::AfterModule {
            visit.place = AliasPlace::BeforeModule;
            for child in std::mem::take(&mut visit.children) {
                self.forbid_deferring(child);
            }
        }
    }

    fn into_aliases(self) -> IndexMap<Node, Alias, FxBuildHasher> {
        let named = self.0.into_iter().filter_map(|(node, visit)| Some((node, node.alias_stem()?, visit)));
        let mut named: Vec<_> = named.collect();
        // MLIR's order, in which each alias is defined before those that use it: by depth, types first, then by name.
        order::sort_by_key(&mut named, |(node, stem, visit)| (visit.depth, matches!(node, Node::Attr(_)), *stem));
        let mut counts = FxHashMap::<&str, u32>::default();
        let name = |(node, stem, visit): (Node, &'static str, Visit)| {
            let sign = if matches!(node, Node::Attr(_)) { '#' } else { '!' };
            // A name that ends in a digit is kept apart from its number.
            let gap = if stem.ends_with(|c: char| c.is_ascii_digit()) { "_" } else { "" };
            let name = match *counts.entry(stem).and_modify(|count| *count += 1).or_default() {
                0 => format!("{sign}{stem}"),
                number => format!("{sign}{stem}{gap}{number}"),
            };
            (node, Alias { name, place: visit.place })
        };
        named.into_iter().map(name).collect()
    }
}

fn children_of(node: Node) -> Vec<Node> {
    let mut printer = AttrPrinter { aliases: Aliases::Listing(Vec::new()), ..AttrPrinter::default() };
    printer.node_in_full(node);
    if let Aliases::Listing(children) = printer.aliases { children } else { Vec::new() }
}

impl AttrPrinter {
    /// Prints the node's alias if it has one, or else calls `in_full`. Past the limit on output, it prints nothing.
    #[inline]
    pub(super) fn alias_or(&mut self, node: Node, in_full: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        let is_outermost = matches!(self.aliases, Aliases::Collecting { outermost: None, .. });
        if !self.try_alias(node) && self.out.len() <= limits::PRINTED_BYTES {
            in_full(self);
        }
        if is_outermost && let Aliases::Collecting { outermost, .. } = &mut self.aliases {
            *outermost = None;
        }
        self
    }

    /// Prints or collects the node's alias. Says whether that deals with the node, so that it need not be printed.
    fn try_alias(&mut self, node: Node) -> bool {
        match &mut self.aliases {
            Aliases::Unused => false,
            Aliases::Collecting { roots, outermost, .. } => {
                let outermost = outermost.get_or_insert(Outermost { node, is_root: false });
                if !outermost.is_root && node.alias_stem().is_some() {
                    roots.push(Root { node: outermost.node, place: AliasPlace::BeforeModule });
                    outermost.is_root = true;
                }
                outermost.is_root
            }
            Aliases::Listing(children) => {
                children.push(node);
                true
            }
            Aliases::Assigned(aliases) => {
                // Most nodes cannot have an alias, and are spared the lookup.
                if node.alias_stem().is_some()
                    && let Some(alias) = aliases.get(&node)
                {
                    self.out.push_str(&alias.name);
                    return true;
                }
                false
            }
        }
    }

    fn node_in_full(&mut self, node: Node) -> &mut Self {
        match node {
            Node::Type(ty) => self.type_in_full(ty),
            Node::Attr(attr) => self.attr_in_full(attr, Typing::Always),
        }
    }

    /// Until `assign_aliases`, what could have an alias is collected in order. From the first one on, the text has
    /// gaps.
    pub fn start_collecting_aliases(&mut self) {
        self.aliases = Aliases::Collecting { roots: Vec::new(), outermost: None, has_forgotten: false };
    }

    /// A position among the roots collected so far, for [`AttrPrinter::reorder_aliases`].
    pub fn alias_mark(&self) -> usize {
        if let Aliases::Collecting { roots, .. } = &self.aliases { roots.len() } else { 0 }
    }

    /// Moves the roots from `later` on in front of those from `earlier` on: MLIR does not visit in printing order.
    pub fn reorder_aliases(&mut self, earlier: usize, later: usize) {
        if let Aliases::Collecting { roots, .. } = &mut self.aliases {
            roots[earlier..].rotate_left(later - earlier);
        }
    }

    /// Drops the roots from `mark` on, and says whether there were any.
    pub fn forget_aliases(&mut self, mark: usize) -> bool {
        let Aliases::Collecting { roots, has_forgotten, .. } = &mut self.aliases else { return false };
        let had_any = roots.len() > mark;
        roots.truncate(mark);
        *has_forgotten |= had_any;
        had_any
    }

    /// Names the aliases, and says whether the text must be printed again. If not, it is already right.
    pub fn assign_aliases(&mut self) -> bool {
        let Aliases::Collecting { roots, has_forgotten, .. } = std::mem::take(&mut self.aliases) else { return false };
        if roots.is_empty() && !has_forgotten {
            return false;
        }
        let mut visits = Visits::default();
        for root in roots {
            visits.visit(root.node, root.place);
        }
        self.aliases = Aliases::Assigned(visits.into_aliases());
        self.distinct.clear();
        self.used_resources.clear();
        true
    }

    /// The `#a = …` lines that stand before the module, or the deferred locations that stand after it.
    pub fn alias_definitions(&mut self, place: AliasPlace) {
        let Aliases::Assigned(aliases) = &self.aliases else { return };
        let due = aliases.iter().filter(|(_, alias)| alias.place == place);
        for (node, name) in due.map(|(&node, alias)| (node, alias.name.clone())).collect::<Vec<_>>() {
            self.text(&name).text(" = ").node_in_full(node).text("\n");
        }
    }
}
