// TOOLS: iree-opt
#file = #llvm.di_file<"a.c" in "/">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file>
#label = #llvm.di_label<scope = #file, name = "end">
llvm.func @described() attributes {note = #llvm.di_subprogram<compileUnit = #unit, name = "f", retainedNodes = [#label]>}
// IN MLIR 22:
#file = #llvm.di_file<"a.c" in "/">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = false, emissionKind = None>
#label = #llvm.di_label<scope = #file, name = "end">
llvm.func @described() attributes {note = #llvm.di_subprogram<compileUnit = #unit, name = "f", retainedNodes = #label>}
// -----
// TOOLS: iree-opt
#file = #llvm.di_file<"a.c" in "/">
#itself = #llvm.di_compile_unit<recId = distinct[0]<>, isRecSelf = true>
#import = #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #itself, entity = #file>
#unit = #llvm.di_compile_unit<recId = distinct[0]<>, id = distinct[1]<>, sourceLanguage = #llvm.di_source_language_name<name = DW_LNAME_C, version = 11>, file = #file, isOptimized = true, emissionKind = Full, isDebugInfoForProfiling = true, nameTableKind = GNU, importedEntities = #import>
#nameless = #llvm.di_basic_type<tag = DW_TAG_base_type>
#member = #llvm.di_derived_type<tag = DW_TAG_member, file = #file, line = 2, scope = #unit, baseType = #nameless, flags = Public, extraData = 1 : i8>
#text = #llvm.di_string_type<tag = DW_TAG_string_type, charType = #nameless>
#variant = #llvm.di_composite_type<tag = DW_TAG_variant_part, identifier = "v", discriminator = #member, elements = #text>
#loop = #llvm.loop_annotation<id = distinct[2]<>, isVectorized = true, align = 16>
llvm.func @described() attributes {loop = #loop, type = #variant}
llvm.module_flags [#llvm.mlir.module_flag<append_unique, "isa", ["a", "b"]>]
// -----
// This commit has new fields, and still lists nodes without brackets.
// TOOLS: iree-opt-3.11
#file = #llvm.di_file<"a.c" in "/">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = false, emissionKind = None>
#member = #llvm.di_derived_type<tag = DW_TAG_member, line = 2, scope = #unit>
llvm.func @described() attributes {note = #llvm.di_subprogram<name = "f", retainedNodes = #member>}
// -----
// TOOLS: mlir-opt-19
#itself = #llvm.di_composite_type<tag = DW_TAG_null, recId = distinct[0]<>>
#list = #llvm.di_composite_type<tag = DW_TAG_structure_type, recId = distinct[0]<>, name = "list", elements = #itself>
llvm.func @described() attributes {type = #list}
