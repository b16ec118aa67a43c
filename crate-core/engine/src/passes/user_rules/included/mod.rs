//! The constraints that PDLL gets from MLIR's `.td` files: those on types and on attributes, and interfaces. The general
//! ones are here, and each dialect lists its own in a [`TableGen`](crate::define::TableGen).

mod attrs;
mod families;
mod interfaces;
mod types;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::item::Item;
use super::miss::Reason;
use super::program::Kind;
use crate::define::{Accepted, EnumDef, EnumStorage, OpDef, Traits, is_array_of};
use crate::ir::{Attr, AttrKind, Ir, Name, Type, TypeKind};
use crate::registry;
use families::Family;

#[derive(Clone, Copy)]
pub struct Included {
    pub name: Name,
    test: Test,
}

#[derive(Clone, Copy)]
enum Test {
    Entries(&'static [Entry]),
    Entry(Entry),
    Family(Family),
    Exactly(Attr),
}

#[derive(Clone, Copy)]
struct Entry {
    /// The dialect that lists it. It is empty for a general one.
    dialect: &'static str,
    accepted: Accepted,
}

static BY_NAME: LazyLock<FxHashMap<&str, Vec<Entry>>> = LazyLock::new(|| {
    let general = [types::CONSTRAINTS, attrs::CONSTRAINTS, interfaces::CONSTRAINTS].map(|table| ("", table));
    let of_dialects = registry::dialects().iter().map(|dialect| (dialect.name, dialect.tablegen.constraints));
    let mut all = FxHashMap::<_, Vec<_>>::default();
    for (dialect, table) in general.into_iter().chain(of_dialects) {
        for &(names, accepted) in table.iter().filter(|(_, accepted)| !matches!(accepted, Accepted::EachCase(_))) {
            for name in names.split_whitespace() {
                all.entry(name).or_default().push(Entry { dialect, accepted });
            }
        }
    }
    all
});

/// The names that are listed, as opposed to those that follow a rule.
pub fn names<'a>() -> impl Iterator<Item = &'a str> {
    BY_NAME.keys().copied()
}

pub fn named(name: &str) -> Option<Included> {
    let test = match BY_NAME.get(name) {
        Some(entries) => Test::Entries(entries),
        None => Family::named(name).map(Test::Family).or_else(|| by_rule_of_dialect(name))?,
    };
    Some(Included { name: Name::new(name), test })
}

fn by_rule_of_dialect(name: &str) -> Option<Test> {
    for dialect in registry::dialects() {
        let mnemonic = dialect.tablegen.attr_prefix.and_then(|prefix| name.strip_prefix(prefix)?.strip_suffix("Attr"));
        if let Some(mnemonic) = mnemonic
            && let Some(class) = dialect.attrs.iter().find(|class| are_alike(class.mnemonic, mnemonic))
        {
            return Some(Test::Entry(Entry { dialect: dialect.name, accepted: Accepted::Attrs(class.mnemonic) }));
        }
        for &(prefix, accepted) in dialect.tablegen.constraints {
            if let Accepted::EachCase(def) = accepted
                && let Some(case) = name.strip_prefix(prefix)
                && let Some(&(_, number)) = def.cases.iter().find(|(own, _)| are_alike(own, case))
            {
                return Some(Test::Exactly(Attr::int(Type::int(width_of(def)), number as i64)));
            }
        }
    }
    None
}

/// Whether two names differ only in capitals and underscores.
fn are_alike(a: &str, b: &str) -> bool {
    a.replace('_', "").eq_ignore_ascii_case(&b.replace('_', ""))
}

fn width_of(def: &EnumDef) -> u32 {
    if let EnumStorage::Int(width) = def.storage { width } else { 32 }
}

impl Included {
    /// What it constrains.
    pub fn kind(self) -> Kind {
        match self.test {
            Test::Entries(entries) => entries[0].kind(),
            Test::Entry(entry) => entry.kind(),
            Test::Family(family) => family.kind(),
            Test::Exactly(_) => Kind::Attr,
        }
    }

    pub fn holds(self, ir: &Ir, item: &Item) -> Result<bool, Reason> {
        let subject = match *item {
            Item::Op(op) => Subject::Op(ir.def(op)),
            Item::Attr(attr) => Subject::Attr(attr),
            _ => Subject::Type(item.ty(ir)?),
        };
        // Only a definition tells which interfaces something has.
        let is_interface = self.kind() == Kind::Op || self.name.ends_with("Interface");
        if is_interface && let Some(unknown) = describe_unknown(ir, item) {
            return Err(Reason::unknown(format!("whether {unknown} has {}", self.name)));
        }
        Ok(self.accepts(subject))
    }

    /// All the numbers that it accepts, if it tells numbers of one type apart. The others go only by the type.
    pub fn numbers(self) -> Option<Vec<Attr>> {
        let cases = |entry: &Entry| {
            let Accepted::Numbers(def) = entry.accepted else { return None };
            Some(def.values().into_iter().map(|case| Attr::int(Type::int(width_of(def)), case as i64)).collect())
        };
        match self.test {
            Test::Entries(entries) => entries.iter().find_map(cases),
            Test::Exactly(attr) => Some(vec![attr]),
            Test::Entry(_) | Test::Family(_) => None,
        }
    }

    fn accepts(self, subject: Subject) -> bool {
        match self.test {
            Test::Entries(entries) => {
                let is_exception = entries.iter().any(|entry| entry.excepts(subject));
                !is_exception && entries.iter().any(|entry| entry.accepts(subject))
            }
            Test::Entry(entry) => entry.accepts(subject),
            Test::Family(family) => family.accepts(subject),
            Test::Exactly(attr) => matches!(subject, Subject::Attr(own) if own == attr),
        }
    }
}

/// Describes an op, a type or an attribute that Crease has no definition of.
fn describe_unknown(ir: &Ir, item: &Item) -> Option<String> {
    match *item {
        Item::Op(op) if ir.has(op, Traits::UNCHECKED) => {
            let name = ir.name(op);
            let dialect = name.split('.').next()?;
            Some(if registry::has_ops(dialect) { format!("'{name}'") } else { format!("an op of '{dialect}'") })
        }
        Item::Op(_) => None,
        Item::Attr(attr) => match attr.kind() {
            AttrKind::Opaque { dialect, .. } => Some(format!("an attribute of '{dialect}'")),
            _ => None,
        },
        _ => match item.ty(ir).ok()?.kind() {
            TypeKind::Opaque { dialect, .. } => Some(format!("a type of '{dialect}'")),
            _ => None,
        },
    }
}

/// What a constraint is asked about.
#[derive(Clone, Copy)]
enum Subject {
    Type(Type),
    Attr(Attr),
    Op(&'static OpDef),
}

impl Entry {
    fn kind(self) -> Kind {
        use Accepted::*;
        match self.accepted {
            TypesWhere(_) | Types(_) => Kind::Type,
            AttrsWhere(_) | Attrs(_) | ArraysOf(_) | Numbers(_) | EachCase(_) => Kind::Attr,
            OpsWhere(_) | Ops(_) | AllOpsBut(_) | NotOps(_) => Kind::Op,
        }
    }

    fn accepts(self, subject: Subject) -> bool {
        use Accepted::*;
        match (self.accepted, subject) {
            (TypesWhere(accepts), Subject::Type(ty)) => accepts(ty),
            (Types(list), Subject::Type(ty)) => {
                matches!(ty.kind(), TypeKind::Dialect(class, _) if self.lists(list, class.dialect, class.mnemonic))
            }
            (AttrsWhere(accepts), Subject::Attr(attr)) => accepts(attr),
            (Attrs(list), Subject::Attr(attr)) => self.lists_attr(list, attr),
            (ArraysOf(list), Subject::Attr(attr)) => is_array_of(attr, |item| self.lists_attr(list, item)),
            (Numbers(def), Subject::Attr(attr)) => {
                EnumDef { storage: EnumStorage::Int(width_of(def)), ..*def }.accepts(attr)
            }
            (OpsWhere(accepts), Subject::Op(def)) => accepts(def),
            (Ops(list), Subject::Op(def)) => self.lists_op(list, def),
            (AllOpsBut(list), Subject::Op(def)) => def.dialect_name() == self.dialect && !self.lists_op(list, def),
            _ => false,
        }
    }

    fn excepts(self, subject: Subject) -> bool {
        matches!((self.accepted, subject), (Accepted::NotOps(list), Subject::Op(def)) if self.lists_op(list, def))
    }

    fn lists(self, list: &str, dialect: &str, name: &str) -> bool {
        dialect == self.dialect && list.split_whitespace().any(|listed| listed == name)
    }

    fn lists_op(self, list: &str, def: &OpDef) -> bool {
        def.name.split_once('.').is_some_and(|(dialect, name)| self.lists(list, dialect, name))
    }

    fn lists_attr(self, list: &str, attr: Attr) -> bool {
        let full_name = match attr.kind() {
            AttrKind::Dialect(class, _) => Some((class.dialect, class.mnemonic)),
            AttrKind::Enum(def, _) => def.full_name(),
            _ => None,
        };
        full_name.is_some_and(|(dialect, mnemonic)| self.lists(list, dialect, mnemonic))
    }
}
