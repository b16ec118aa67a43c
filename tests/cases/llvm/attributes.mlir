// RUN:
#group = #llvm.access_group<id = distinct[0]<>>
#scope = #llvm.alias_scope<id = "a", domain = <id = distinct[1]<>, description = "all">>
#char = #llvm.tbaa_type_desc<id = "char", members = {<#llvm.tbaa_root<id = "C">, 0>, <#llvm.tbaa_root, -8>}>
#tag = #llvm.tbaa_tag<offset = 0, base_type = #char, access_type = #char, constant = false>
#again = #llvm.loop_annotation<mustProgress = false>
#loop = #llvm.loop_annotation<vectorize = <width = 4 : i32, followupAll = #again>, interleave = <count = 2>, unroll = <full = true>,
  unrollAndJam = <disable = true>, licm = <>, distribute = <followupFallback = <>>, pipeline = <initiationinterval = 1>,
  peeled = <count = 1>, unswitch = <partialDisable = true>, startLoc = loc(fused<"m">["a":1:1]), parallelAccesses = #group, #group>
llvm.func @accesses(%p: !llvm.ptr) {
  llvm.intr.experimental.noalias.scope.decl #scope
  %0 = llvm.load %p {access_groups = [#group], alias_scopes = [#scope], tbaa = [#tag], llvm.mmra = #llvm.mmra_tag<"a":"b">} : !llvm.ptr -> i8
  llvm.br ^end {loop_annotation = #loop}
^end:
  llvm.return
}
// -----
llvm.func @described(i8 {llvm.range = #llvm.constant_range<i8, 1, 200>},
    !llvm.ptr<3> {llvm.workgroup_attribution = #llvm.mlir.workgroup_attribution<16, f32>}) attributes {
  memory_effects = #llvm.memory_effects<argMem = read, other = none, inaccessibleMem = write, errnoMem = readwrite, targetMem0 = none, targetMem1 = none>,
  target_features = #llvm.target_features<["+sve", "-neon"]>, vec_type_hint = #llvm.vec_type_hint<hint = i32, is_signed = true>,
  a.target = #llvm.target<triple = "x86_64", chip = "", features = <[]>>, a.space = #llvm.address_space<3>,
  a.libraries = #llvm.dependent_libraries<"m", "c">, a.comdat = #llvm<comdat any>,
  a.local = #llvm<dso_local_equivalent @described>, a.poison = #llvm.poison
}
// -----
llvm.module_flags [#llvm.mlir.module_flag<error, "wchar_size", 4 : i32>,
  #llvm.mlir.module_flag<append, "CG Profile", [#llvm.cgprofile_entry<from = @a, count = 2>]>,
  #llvm.mlir.module_flag<max, "ProfileSummary", #llvm.profile_summary<format = InstrProf, total_count = 9, max_count = 5,
    max_internal_count = 0, max_function_count = 5, num_counts = 2, num_functions = 1, is_partial_profile = 0,
    detailed_summary = <cut_off = 1, min_count = 5, num_counts = 1>, <cut_off = 2, min_count = 4, num_counts = 2>>>]
