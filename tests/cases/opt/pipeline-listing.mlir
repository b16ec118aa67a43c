// RUN: --dump-pass-pipeline --canonicalize --canonicalize='top-down=0 max-iterations=0x10 disable-patterns=AddIAddConstant,SubISubILHSRHSLHS' --tosa-layerwise-constant-fold --tosa-attach-target=profiles=pro_int,pro_fp --tosa-validate --tosa-to-arith=use-32-bit
func.func private @f()
