//! Debug information. It is read, held to its form and printed back; nothing looks at what it says.

use crease_base::prelude::*;

use super::enums::{bits, plain};
use super::record::Kind::{self, Bool, Case, Count, Dwarf, List, Nested, Operation};
use super::record::{Record, STRING, U32, U64, bare, keyed, may, needs, positional, records};
use super::releases::attrs as changes;

fn mnemonic(attr: Attr) -> &'static str {
    match attr.kind() {
        AttrKind::Dialect(class, _) if class.dialect == "llvm" => class.mnemonic,
        _ => "",
    }
}

fn is_node(attr: Attr) -> bool {
    mnemonic(attr).starts_with("di_") && !mnemonic(attr).ends_with("_expression")
}

fn is_scope(attr: Attr) -> bool {
    let scopes = [&COMMON_BLOCK, &COMPILE_UNIT, &COMPOSITE_TYPE, &DERIVED_TYPE, &SOURCE_FILE, &MODULE, &NAMESPACE];
    scopes.iter().chain(&[&SUBPROGRAM, &LEXICAL_BLOCK, &LEXICAL_BLOCK_FILE]).any(|scope| scope.is(attr))
}

pub const DISTINCT: Kind =
    Kind::Attr(&AttrRule::new("a distinct attribute", |attr| matches!(attr.kind(), AttrKind::Distinct(..))));
pub const NODE: Kind = Kind::Attr(&AttrRule::new("a node of debug information", is_node));
pub const SCOPE: Kind = Kind::Attr(&AttrRule::new("a scope of debug information", is_scope));
pub const TYPE: Kind = Kind::Attr(&AttrRule::new("a type of debug information", |attr| {
    is_node(attr) && mnemonic(attr).ends_with("_type")
}));
const VARIABLE: Kind =
    Kind::Attr(&AttrRule::new("a variable of debug information", |attr| mnemonic(attr).ends_with("_variable")));
const BOUND: Kind = Kind::Attr(&ANY_ATTR);
pub const FILE: Kind = Nested(&SOURCE_FILE);
const FORMULA: Kind = Nested(&EXPRESSION);
const TAG: Kind = Dwarf("DW_TAG_");
const ENCODING: Kind = Dwarf("DW_ATE_");
const EMISSION: Kind = Case(&plain("", &[("None", 0), ("Full", 1), ("LineTablesOnly", 2), ("DebugDirectivesOnly", 3)]));
const NAME_TABLE: Kind = Case(&plain("", &[("Default", 0), ("GNU", 1), ("None", 2), ("Apple", 3)]));

#[rustfmt::skip]
pub const FLAGS: Kind = Case(&bits("", "|", &[
    ("Zero", 0), ("Public", 3), ("Protected", 2), ("Private", 1), ("Bit0", 1), ("Bit1", 2), ("FwdDecl", 1 << 2),
    ("AppleBlock", 1 << 3), ("ReservedBit4", 1 << 4), ("Virtual", 1 << 5), ("Artificial", 1 << 6), ("Explicit", 1 << 7),
    ("Prototyped", 1 << 8), ("ObjcClassComplete", 1 << 9), ("ObjectPointer", 1 << 10), ("Vector", 1 << 11),
    ("StaticMember", 1 << 12), ("LValueReference", 1 << 13), ("RValueReference", 1 << 14), ("ExportSymbols", 1 << 15),
    // MLIR gives these three one bit, and prints them all.
    ("SingleInheritance|MultipleInheritance|VirtualInheritance", 1 << 16), ("SingleInheritance", 1 << 16),
    ("MultipleInheritance", 1 << 16), ("VirtualInheritance", 1 << 16),
    ("IntroducedVirtual", 1 << 18), ("BitField", 1 << 19), ("NoReturn", 1 << 20), ("TypePassByValue", 1 << 22),
    ("TypePassByReference", 1 << 23), ("EnumClass", 1 << 24), ("Thunk", 1 << 25), ("NonTrivial", 1 << 26),
    ("BigEndian", 1 << 27), ("LittleEndian", 1 << 28), ("AllCallsDescribed", 1 << 29),
]));

#[rustfmt::skip]
const SUBPROGRAM_FLAGS: Kind = Case(&bits("", "|", &[
    ("Virtual", 1), ("PureVirtual", 1 << 1), ("LocalToUnit", 1 << 2), ("Definition", 1 << 3), ("Optimized", 1 << 4),
    ("Pure", 1 << 5), ("Elemental", 1 << 6), ("Recursive", 1 << 7), ("MainSubprogram", 1 << 8), ("Deleted", 1 << 9),
    ("ObjCDirect", 1 << 11),
]));

records! {
    EXPRESSION = positional("di_expression", &["<", ">"], &[may("operations", Kind::Enclosed("[]", &Operation))]);
    SOURCE_FILE = positional("di_file", &["<", " in ", ">"], &[
        needs("name", STRING), needs("directory", STRING),
    ]).aliased();
    COMPILE_UNIT = keyed("di_compile_unit", &[
        needs("id", DISTINCT), needs("sourceLanguage", Dwarf("DW_LANG_")), needs("file", FILE), may("producer", STRING),
        needs("isOptimized", Bool), needs("emissionKind", EMISSION), may("nameTableKind", NAME_TABLE),
        may("splitDebugFilename", STRING),
    ]).aliased().changed(changes::COMPILE_UNIT);
    MODULE = keyed("di_module", &[
        may("file", FILE), may("scope", SCOPE), may("name", STRING), may("configMacros", STRING),
        may("includePath", STRING), may("apinotes", STRING), may("line", U32), may("isDecl", Bool),
    ]).aliased();
    NAMESPACE = keyed("di_namespace", &[
        may("name", STRING), may("scope", SCOPE), needs("exportSymbols", Bool),
    ]).aliased();
    SUBPROGRAM = keyed("di_subprogram", &[
        may("recId", DISTINCT), may("isRecSelf", Bool), may("id", DISTINCT), may("compileUnit", Nested(&COMPILE_UNIT)),
        may("scope", SCOPE), may("name", STRING), may("linkageName", STRING), may("file", FILE), may("line", U32),
        may("scopeLine", U32), may("subprogramFlags", SUBPROGRAM_FLAGS), may("type", Nested(&SUBROUTINE_TYPE)),
        may("retainedNodes", List(&NODE)), may("annotations", List(&NODE)),
    ]).aliased().changed(changes::SUBPROGRAM);
    LEXICAL_BLOCK = keyed("di_lexical_block", &[
        needs("scope", SCOPE), may("file", FILE), may("line", U32), may("column", U32),
    ]).aliased();
    LEXICAL_BLOCK_FILE = keyed("di_lexical_block_file", &[
        needs("scope", SCOPE), may("file", FILE), needs("discriminator", U32),
    ]).aliased();
    COMMON_BLOCK = keyed("di_common_block", &[
        needs("scope", SCOPE), may("decl", Nested(&GLOBAL_VARIABLE)), needs("name", STRING), may("file", FILE),
        may("line", U32),
    ]).aliased();

    NULL_TYPE = bare("di_null_type").aliased();
    BASIC_TYPE = keyed("di_basic_type", &[
        may("tag", TAG), needs("name", STRING), may("sizeInBits", U64), may("encoding", ENCODING),
    ]).aliased().changed(changes::BASIC_TYPE);
    COMPOSITE_TYPE = keyed("di_composite_type", &[
        may("recId", DISTINCT), may("isRecSelf", Bool), may("tag", TAG), may("name", STRING), may("file", FILE),
        may("line", U32), may("scope", SCOPE), may("baseType", TYPE), may("flags", FLAGS), may("sizeInBits", U64),
        may("alignInBits", U64), may("dataLocation", FORMULA), may("rank", FORMULA), may("allocated", FORMULA),
        may("associated", FORMULA), may("elements", List(&NODE)),
    ]).aliased().changed(changes::COMPOSITE_TYPE);
    DERIVED_TYPE = keyed("di_derived_type", &[
        may("tag", TAG), may("name", STRING), may("baseType", TYPE), may("sizeInBits", U64), may("alignInBits", U32),
        may("offsetInBits", U64), may("dwarfAddressSpace", Count(32)), may("extraData", NODE),
    ]).aliased().changed(changes::DERIVED_TYPE);
    STRING_TYPE = keyed("di_string_type", &[
        may("tag", TAG), needs("name", STRING), may("sizeInBits", U64), may("alignInBits", U32),
        may("stringLength", VARIABLE), may("stringLengthExp", FORMULA), may("stringLocationExp", FORMULA),
        may("encoding", ENCODING),
    ]).aliased().changed(changes::STRING_TYPE);
    SUBROUTINE_TYPE = keyed("di_subroutine_type", &[
        may("callingConvention", Dwarf("DW_CC_")), may("types", List(&TYPE)),
    ]).aliased();
    SUBRANGE = keyed("di_subrange", &[
        may("count", BOUND), may("lowerBound", BOUND), may("upperBound", BOUND), may("stride", BOUND),
    ]);
    GENERIC_SUBRANGE = keyed("di_generic_subrange", &[
        may("count", BOUND), needs("lowerBound", BOUND), may("upperBound", BOUND), needs("stride", BOUND),
    ]);

    LOCAL_VARIABLE = keyed("di_local_variable", &[
        needs("scope", SCOPE), may("name", STRING), may("file", FILE), may("line", U32), may("arg", U32),
        may("alignInBits", U32), may("type", TYPE), may("flags", FLAGS),
    ]).aliased();
    GLOBAL_VARIABLE = keyed("di_global_variable", &[
        may("scope", SCOPE), may("name", STRING), may("linkageName", STRING), needs("file", FILE), needs("line", U32),
        needs("type", TYPE), may("isLocalToUnit", Bool), may("isDefined", Bool), may("alignInBits", U32),
    ]).aliased();
    GLOBAL_EXPRESSION = keyed("di_global_variable_expression", &[
        needs("var", Nested(&GLOBAL_VARIABLE)), may("expr", FORMULA),
    ]).aliased();
    LABEL = keyed("di_label", &[
        needs("scope", SCOPE), may("name", STRING), may("file", FILE), may("line", U32),
    ]).aliased();
    IMPORTED_ENTITY = keyed("di_imported_entity", &[
        may("tag", TAG), needs("scope", SCOPE), needs("entity", NODE), may("file", FILE), may("line", U32),
        may("name", STRING), may("elements", List(&NODE)),
    ]).aliased();
    ANNOTATION = keyed("di_annotation", &[needs("name", STRING), needs("value", STRING)]);
}
