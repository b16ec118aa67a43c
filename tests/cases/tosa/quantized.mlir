// RUN:
func.func private @f(!quant.uniform<u8<1:200>:f32, 0.1:3>)
// -----
func.func private @f(!quant.uniform<si8:bf16, 0.015686274509803921:0>)
// -----
func.func private @f(!quant.uniform<i4:f32:1, {2.0e2, 0.5:7}>)
// -----
func.func private @f(!quant.uniform<i8:f16:{0:1, 1:2}, {{0.1:300, 2.0}, {3.0, 4.0:-1}}>)
// -----
func.func private @f(!quant.any<i8<-8:7>:f32>)
// -----
func.func private @f(!quant.any<ui4>)
// -----
func.func private @f(!quant.calibrated<f32<-0.998:1.25>>)
// -----
func.func private @f(!quant.uniform<i33:f32, 1.0>)
// -----
func.func private @f(!quant.uniform<f32:f32, 1.0>)
// -----
func.func private @f(!quant.uniform<u8<-1:5>:f32, 1.0>)
// -----
func.func private @f(!quant.uniform<i8<5:5>:f32, 1.0>)
// -----
func.func private @f(!quant.uniform<i8:i32, 1.0>)
// -----
func.func private @f(!quant.uniform<i8:f32, 0.0>)
// -----
func.func private @f(!quant.uniform<i8:f16, 1.0e9>)
// -----
func.func private @f(!quant.uniform<i8:f32, 1>)
// -----
func.func private @f(!quant.uniform<i8:f32, {1.0}>)
// -----
func.func private @f(!quant.uniform<i8:f32:-1, {1.0}>)
// -----
func.func private @f(!quant.uniform<i8:f32:{0:0}, {1.0}>)
// -----
func.func private @f(!quant.uniform<i8:f32:{0:1}, {{1.0}, {1.0, 2.0}}>)
// -----
func.func private @f(!quant.calibrated<f32<1.0:1.0>>)
