//! Convolutions and poolings.

use crease_base::prelude::*;
use crease_engine::ir::affine::{AffineExpr, AffineOp};

use super::body::Body;
use super::contractions::{product, quantized};
use super::loops::{LoopNest, Loops, Structured};
use super::named::NAMED;
use super::structured::{self, OUTPUTS};

fn has_i64s(list: Attr, count: i64) -> bool {
    list.as_dense().is_some_and(|list| list.ty().element().is_i(64) && list.ty().shape() == [count])
}

static ONE_I64: AttrRule = AttrRule::new("a dense literal of 1 i64", |list| has_i64s(list, 1));
static TWO_I64S: AttrRule = AttrRule::new("a dense literal of 2 i64s", |list| has_i64s(list, 2));
static THREE_I64S: AttrRule = AttrRule::new("a dense literal of 3 i64s", |list| has_i64s(list, 3));

const fn window_attrs(rule: &'static AttrRule) -> [AttrDef; 2] {
    [attr("strides", rule).optional(), attr("dilations", rule).optional()]
}

const CONVOLUTION: OpDef = NAMED.verify(verify);
static WINDOWS_1D: OpDef = CONVOLUTION.attrs(&window_attrs(&ONE_I64));
static WINDOWS_2D: OpDef = CONVOLUTION.attrs(&window_attrs(&TWO_I64S));
static WINDOWS_3D: OpDef = CONVOLUTION.attrs(&window_attrs(&THREE_I64S));

const NWC: &str = "nwcW: n(wW)c W nwc";
const NCW: &str = "ncwW: nc(wW) W ncw";
const NHWC: &str = "nhwcHW: n(hH)(wW)c HW nhwc";
const NCHW: &str = "nchwHW: nc(hH)(wW) HW nchw";
const NDHWC: &str = "ndhwcDHW: n(dD)(hH)(wW)c DHW ndhwc";

const fn pool(notation: &'static str, function: &'static str) -> Structured {
    Structured { loops: Loops::Notation(notation), body: Body::Pool(function) }
}

ops! {
    CONV_1D = CONVOLUTION.named("linalg.conv_1d", "Convolves a vector.")
        .interfaces(&[&OUTPUTS, &product("wW: (wW) W w")]);
    CONV_2D = CONVOLUTION.named("linalg.conv_2d", "Convolves a matrix.")
        .interfaces(&[&OUTPUTS, &product("hwHW: (hH)(wW) HW hw")]);
    CONV_3D = CONVOLUTION.named("linalg.conv_3d", "Convolves a volume.")
        .interfaces(&[&OUTPUTS, &product("dhwDHW: (dD)(hH)(wW) DHW dhw")]);
    CONV_1D_NWC_WCF = WINDOWS_1D.named("linalg.conv_1d_nwc_wcf", "Convolves in 1-D, channels last.")
        .interfaces(&[&OUTPUTS, &product("nwfWC: n(wW)C WCf nwf")]);
    CONV_1D_NCW_FCW = WINDOWS_1D.named("linalg.conv_1d_ncw_fcw", "Convolves in 1-D, channels first.")
        .interfaces(&[&OUTPUTS, &product("nfwCW: nC(wW) fCW nfw")]);
    CONV_2D_NHWC_HWCF = WINDOWS_2D.named("linalg.conv_2d_nhwc_hwcf", "Convolves in 2-D, channels and filters last.")
        .interfaces(&[&OUTPUTS, &product("nhwfHWC: n(hH)(wW)C HWCf nhwf")]);
    CONV_2D_NHWC_HWCF_Q = WINDOWS_2D
        .named("linalg.conv_2d_nhwc_hwcf_q", "Does linalg.conv_2d_nhwc_hwcf with zero points.")
        .interfaces(&[&OUTPUTS, &quantized("nhwfHWC: n(hH)(wW)C HWCf - - nhwf")]);
    CONV_2D_NHWC_FHWC = WINDOWS_2D
        .named("linalg.conv_2d_nhwc_fhwc", "Convolves in 2-D, channels last and filters first.")
        .interfaces(&[&OUTPUTS, &product("nhwfHWC: n(hH)(wW)C fHWC nhwf")]);
    CONV_2D_NHWC_FHWC_Q = WINDOWS_2D
        .named("linalg.conv_2d_nhwc_fhwc_q", "Does linalg.conv_2d_nhwc_fhwc with zero points.")
        .interfaces(&[&OUTPUTS, &quantized("nhwfHWC: n(hH)(wW)C fHWC - - nhwf")]);
    CONV_2D_NCHW_FCHW = WINDOWS_2D.named("linalg.conv_2d_nchw_fchw", "Convolves in 2-D, channels first.")
        .interfaces(&[&OUTPUTS, &product("nfhwCHW: nC(hH)(wW) fCHW nfhw")]);
    CONV_2D_NCHW_FCHW_Q = WINDOWS_2D
        .named("linalg.conv_2d_nchw_fchw_q", "Does linalg.conv_2d_nchw_fchw with zero points.")
        .interfaces(&[&OUTPUTS, &quantized("nfhwCHW: nC(hH)(wW) fCHW - - nfhw")]);
    CONV_2D_NGCHW_FGCHW = WINDOWS_2D.named("linalg.conv_2d_ngchw_fgchw", "Convolves groups in 2-D, filters first.")
        .interfaces(&[&OUTPUTS, &product("ngfhwCHW: ngC(hH)(wW) fgCHW ngfhw")]);
    CONV_2D_NGCHW_GFCHW = WINDOWS_2D.named("linalg.conv_2d_ngchw_gfchw", "Convolves groups in 2-D, channels first.")
        .interfaces(&[&OUTPUTS, &product("ngfhwCHW: ngC(hH)(wW) gfCHW ngfhw")]);
    CONV_2D_NGCHW_GFCHW_Q = WINDOWS_2D
        .named("linalg.conv_2d_ngchw_gfchw_q", "Does linalg.conv_2d_ngchw_gfchw with zero points.")
        .interfaces(&[&OUTPUTS, &quantized("ngfhwCHW: ngC(hH)(wW) gfCHW - - ngfhw")]);
    CONV_2D_NHWGC_GFHWC = WINDOWS_2D.named("linalg.conv_2d_nhwgc_gfhwc", "Convolves groups in 2-D, channels last.")
        .interfaces(&[&OUTPUTS, &product("nhwgfHWC: n(hH)(wW)gC gfHWC nhwgf")]);
    CONV_2D_NHWGC_GFHWC_Q = WINDOWS_2D
        .named("linalg.conv_2d_nhwgc_gfhwc_q", "Does linalg.conv_2d_nhwgc_gfhwc with zero points.")
        .interfaces(&[&OUTPUTS, &quantized("nhwgfHWC: n(hH)(wW)gC gfHWC - - nhwgf")]);
    CONV_3D_NDHWC_DHWCF = WINDOWS_3D.named("linalg.conv_3d_ndhwc_dhwcf", "Convolves in 3-D, channels last.")
        .interfaces(&[&OUTPUTS, &product("ndhwfDHWC: n(dD)(hH)(wW)C DHWCf ndhwf")]);
    CONV_3D_NDHWC_DHWCF_Q = WINDOWS_3D
        .named("linalg.conv_3d_ndhwc_dhwcf_q", "Does linalg.conv_3d_ndhwc_dhwcf with zero points.")
        .interfaces(&[&OUTPUTS, &quantized("ndhwfDHWC: n(dD)(hH)(wW)C DHWCf - - ndhwf")]);
    CONV_3D_NCDHW_FCDHW = WINDOWS_3D.named("linalg.conv_3d_ncdhw_fcdhw", "Convolves in 3-D, channels first.")
        .interfaces(&[&OUTPUTS, &product("nfdhwCDHW: nC(dD)(hH)(wW) fCDHW nfdhw")]);
    DEPTHWISE_CONV_1D_NWC_WC = WINDOWS_1D
        .named("linalg.depthwise_conv_1d_nwc_wc", "Convolves each channel in 1-D, channels last.")
        .interfaces(&[&OUTPUTS, &product("nwcW: n(wW)c Wc nwc")]);
    DEPTHWISE_CONV_1D_NCW_CW = WINDOWS_1D
        .named("linalg.depthwise_conv_1d_ncw_cw", "Convolves each channel in 1-D, channels first.")
        .interfaces(&[&OUTPUTS, &product("nwcW: nc(wW) cW ncw")]);
    DEPTHWISE_CONV_1D_NWC_WCM = WINDOWS_1D
        .named("linalg.depthwise_conv_1d_nwc_wcm", "Convolves each channel in 1-D by several filters.")
        .interfaces(&[&OUTPUTS, &product("nwcmW: n(wW)c Wcm nwcm")]);
    DEPTHWISE_CONV_2D_NHWC_HWC = WINDOWS_2D
        .named("linalg.depthwise_conv_2d_nhwc_hwc", "Convolves each channel in 2-D, channels last.")
        .interfaces(&[&OUTPUTS, &product("nhwcHW: n(hH)(wW)c HWc nhwc")]);
    DEPTHWISE_CONV_2D_NHWC_HWC_Q = WINDOWS_2D
        .named("linalg.depthwise_conv_2d_nhwc_hwc_q", "Does linalg.depthwise_conv_2d_nhwc_hwc with zero points.")
        .interfaces(&[&OUTPUTS, &quantized("nhwcHW: n(hH)(wW)c HWc - - nhwc")]);
    DEPTHWISE_CONV_2D_NCHW_CHW = WINDOWS_2D
        .named("linalg.depthwise_conv_2d_nchw_chw", "Convolves each channel in 2-D, channels first.")
        .interfaces(&[&OUTPUTS, &product("nhwcHW: nc(hH)(wW) cHW nchw")]);
    DEPTHWISE_CONV_2D_NHWC_HWCM = WINDOWS_2D
        .named("linalg.depthwise_conv_2d_nhwc_hwcm", "Convolves each channel in 2-D by several filters.")
        .interfaces(&[&OUTPUTS, &product("nhwcmHW: n(hH)(wW)c HWcm nhwcm")]);
    DEPTHWISE_CONV_2D_NHWC_HWCM_Q = WINDOWS_2D
        .named("linalg.depthwise_conv_2d_nhwc_hwcm_q", "Does linalg.depthwise_conv_2d_nhwc_hwcm with zero points.")
        .interfaces(&[&OUTPUTS, &quantized("nhwcmHW: n(hH)(wW)c HWcm - - nhwcm")]);
    DEPTHWISE_CONV_3D_NDHWC_DHWC = WINDOWS_3D
        .named("linalg.depthwise_conv_3d_ndhwc_dhwc", "Convolves each channel in 3-D, channels last.")
        .interfaces(&[&OUTPUTS, &product("ndhwDHWc: n(dD)(hH)(wW)c DHWc ndhwc")]);
    DEPTHWISE_CONV_3D_NCDHW_CDHW = WINDOWS_3D
        .named("linalg.depthwise_conv_3d_ncdhw_cdhw", "Convolves each channel in 3-D, channels first.")
        .interfaces(&[&OUTPUTS, &product("ndhwDHWc: nc(dD)(hH)(wW) cDHW ncdhw")]);
    DEPTHWISE_CONV_3D_NDHWC_DHWCM = WINDOWS_3D
        .named("linalg.depthwise_conv_3d_ndhwc_dhwcm", "Convolves each channel in 3-D by several filters.")
        .interfaces(&[&OUTPUTS, &product("ndhwmDHWc: n(dD)(hH)(wW)c DHWcm ndhwcm")]);

    POOLING_NWC_SUM = WINDOWS_1D.named("linalg.pooling_nwc_sum", "Sums each 1-D window, channels last.")
        .interfaces(&[&OUTPUTS, &pool(NWC, "add")]);
    POOLING_NWC_MAX = WINDOWS_1D.named("linalg.pooling_nwc_max", "Takes the maximum of each 1-D window, channels last.")
        .interfaces(&[&OUTPUTS, &pool(NWC, "max_signed")]);
    POOLING_NWC_MIN = WINDOWS_1D.named("linalg.pooling_nwc_min", "Takes the minimum of each 1-D window, channels last.")
        .interfaces(&[&OUTPUTS, &pool(NWC, "min_signed")]);
    POOLING_NWC_MAX_UNSIGNED = WINDOWS_1D
        .named("linalg.pooling_nwc_max_unsigned", "Takes the unsigned maximum of each 1-D window, channels last.")
        .interfaces(&[&OUTPUTS, &pool(NWC, "max_unsigned")]);
    POOLING_NWC_MIN_UNSIGNED = WINDOWS_1D
        .named("linalg.pooling_nwc_min_unsigned", "Takes the unsigned minimum of each 1-D window, channels last.")
        .interfaces(&[&OUTPUTS, &pool(NWC, "min_unsigned")]);
    POOLING_NCW_SUM = WINDOWS_1D.named("linalg.pooling_ncw_sum", "Sums each 1-D window, channels first.")
        .interfaces(&[&OUTPUTS, &pool(NCW, "add")]);
    POOLING_NCW_MAX = WINDOWS_1D
        .named("linalg.pooling_ncw_max", "Takes the maximum of each 1-D window, channels first.")
        .interfaces(&[&OUTPUTS, &pool(NCW, "max_signed")]);
    POOLING_NHWC_SUM = WINDOWS_2D.named("linalg.pooling_nhwc_sum", "Sums each 2-D window, channels last.")
        .interfaces(&[&OUTPUTS, &pool(NHWC, "add")]);
    POOLING_NHWC_MAX = WINDOWS_2D
        .named("linalg.pooling_nhwc_max", "Takes the maximum of each 2-D window, channels last.")
        .interfaces(&[&OUTPUTS, &pool(NHWC, "max_signed")]);
    POOLING_NHWC_MIN = WINDOWS_2D
        .named("linalg.pooling_nhwc_min", "Takes the minimum of each 2-D window, channels last.")
        .interfaces(&[&OUTPUTS, &pool(NHWC, "min_signed")]);
    POOLING_NHWC_MAX_UNSIGNED = WINDOWS_2D
        .named("linalg.pooling_nhwc_max_unsigned", "Takes the unsigned maximum of each 2-D window, channels last.")
        .interfaces(&[&OUTPUTS, &pool(NHWC, "max_unsigned")]);
    POOLING_NHWC_MIN_UNSIGNED = WINDOWS_2D
        .named("linalg.pooling_nhwc_min_unsigned", "Takes the unsigned minimum of each 2-D window, channels last.")
        .interfaces(&[&OUTPUTS, &pool(NHWC, "min_unsigned")]);
    POOLING_NCHW_SUM = WINDOWS_2D.named("linalg.pooling_nchw_sum", "Sums each 2-D window, channels first.")
        .interfaces(&[&OUTPUTS, &pool(NCHW, "add")]);
    POOLING_NCHW_MAX = WINDOWS_2D
        .named("linalg.pooling_nchw_max", "Takes the maximum of each 2-D window, channels first.")
        .interfaces(&[&OUTPUTS, &pool(NCHW, "max_signed")]);
    POOLING_NDHWC_SUM = WINDOWS_3D.named("linalg.pooling_ndhwc_sum", "Sums each 3-D window, channels last.")
        .interfaces(&[&OUTPUTS, &pool(NDHWC, "add")]);
    POOLING_NDHWC_MAX = WINDOWS_3D
        .named("linalg.pooling_ndhwc_max", "Takes the maximum of each 3-D window, channels last.")
        .interfaces(&[&OUTPUTS, &pool(NDHWC, "max_signed")]);
    POOLING_NDHWC_MIN = WINDOWS_3D
        .named("linalg.pooling_ndhwc_min", "Takes the minimum of each 3-D window, channels last.")
        .interfaces(&[&OUTPUTS, &pool(NDHWC, "min_signed")]);
}

/// How the input's map uses a loop.
#[derive(Clone, Copy, PartialEq)]
enum Access {
    Unused,
    Direct,
    InWindow,
}

/// `None` unless each index is one loop or the sum of two scaled ones, and no loop appears twice.
fn accesses(indices: &[AffineExpr], loops: usize) -> Option<Vec<Access>> {
    let mut accesses = vec![Access::Unused; loops];
    let mut note = |dim: &AffineExpr, access| {
        let before = std::mem::replace(accesses.get_mut(dim.as_dim()? as usize)?, access);
        (before == Access::Unused).then_some(())
    };
    for index in indices {
        match index.as_binary(AffineOp::Add) {
            None => note(index, Access::Direct)?,
            Some((start, offset)) => [start, offset].into_iter().try_for_each(|term| {
                note(term.as_binary_with_constant(AffineOp::Mul).map_or(term, |scaled| scaled.0), Access::InWindow)
            })?,
        }
    }
    Some(accesses)
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    structured::verify_operand_counts(ir, op, 2..=usize::MAX)?;
    let LoopNest { maps, reductions } = structured::nest(ir, op)?;
    let [input, filter, .., output] = &maps[..] else { return Ok(()) };
    let accesses = accesses(&input.results, reductions.len()).filter(|accesses| accesses.contains(&Access::InWindow));
    let Some(accesses) = accesses else {
        let map = Attr::map(input.clone());
        return Err(problem!("convolution-map", "{map} does not slide a window; is a stride or dilation 0?"));
    };
    require!(
        filter.is_projected_permutation(false) && output.is_projected_permutation(false),
        "convolution-map",
        "the indices of the filter and of the output must each be distinct loops"
    );
    for (dim, (access, is_reduction)) in (0..).zip(accesses.into_iter().zip(reductions)) {
        let has_role = match (access, filter.is_function_of_dim(dim), output.is_function_of_dim(dim)) {
            (Access::Direct, _, true) | (Access::InWindow, false, true) | (Access::Unused, true, true) => !is_reduction,
            (Access::Direct | Access::InWindow, true, false) => is_reduction,
            _ => false,
        };
        require!(has_role, "convolution-loop", "loop {dim} has no role in a convolution; is a stride or dilation 0?");
    }
    Ok(())
}
