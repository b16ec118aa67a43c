// RUN: --mlir-print-debuginfo
#file = #llvm.di_file<"sum.c" in "/src">
#unit = #llvm.di_compile_unit<isOptimized = false, id = distinct[7]<>, sourceLanguage = DW_LANG_C11, file = #file, emissionKind = Full, nameTableKind = Default>
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#self = #llvm.di_composite_type<recId = distinct[3]<>, isRecSelf = true>
#next = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #self, offsetInBits = 0, dwarfAddressSpace = 0>
#list = #llvm.di_composite_type<recId = distinct[3]<>, tag = DW_TAG_structure_type, flags = "FwdDecl|Bit1", rank = <[DW_OP_deref]>,
  elements = #next, #llvm.di_subrange<count = 4>, #llvm.di_generic_subrange<lowerBound = 0, stride = #llvm.di_expression<>>>
#space = #llvm.di_namespace<scope = #llvm.di_module<name = "m", isDecl = true>, exportSymbols = false>
#sum = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, scope = #space, name = "sum", file = <"sum.h" in "">, line = 3,
  subprogramFlags = "Optimized|Definition", type = <callingConvention = DW_CC_normal, types = #llvm.di_null_type, #int>,
  annotations = #llvm.di_annotation<name = "a", value = "b">>
#block = #llvm.di_lexical_block_file<scope = #llvm.di_lexical_block<scope = #sum, column = 2>, discriminator = 0>
#n = #llvm.di_local_variable<scope = #block, name = "n", arg = 1, type = #list, flags = Artificial>
#total = #llvm.di_global_variable<scope = #llvm.di_common_block<scope = #sum, name = "c">, file = #file, line = 0, type = #llvm.di_string_type<name = "s", stringLength = #n>>
module attributes {a.import = #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #file, entity = #space>} {
  llvm.mlir.global @total() {dbg_exprs = [#llvm.di_global_variable_expression<var = #total, expr = <>>]} : i32 loc(unknown)
  llvm.func @sum(%p: !llvm.ptr loc(unknown)) {
    llvm.intr.dbg.declare #n = %p : !llvm.ptr loc(unknown)
    llvm.intr.dbg.value #n #llvm.di_expression<[DW_OP_LLVM_convert(0x10, DW_ATE_signed), DW_OP_stack_value]> = %p : !llvm.ptr loc(unknown)
    llvm.intr.dbg.label #llvm.di_label<scope = #sum, name = "out"> loc(unknown)
    llvm.return loc(unknown)
  } loc(fused<#sum>["sum.c":3:1])
} loc(unknown)
