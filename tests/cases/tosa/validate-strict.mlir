// RUN: --tosa-validate=strict-op-spec-alignment
func.func @double(%x: tensor<2xf64>) -> tensor<2xf64> {
  %r = tosa.abs %x : (tensor<2xf64>) -> tensor<2xf64>
  return %r : tensor<2xf64>
}
// -----
func.func @unlisted(%x: tensor<2xi8>) -> tensor<2xi8> {
  %r = tosa.abs %x : (tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}
// -----
func.func @brain(%x: tensor<2xbf16>) -> tensor<2xbf16> {
  %r = tosa.exp %x : (tensor<2xbf16>) -> tensor<2xbf16>
  return %r : tensor<2xbf16>
}
// -----
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_int, pro_fp], extensions = [bf16]>} {
func.func @brain(%x: tensor<2xbf16>) -> tensor<2xbf16> {
  %r = tosa.exp %x : (tensor<2xbf16>) -> tensor<2xbf16>
  return %r : tensor<2xbf16>
}
}
// -----
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_int], extensions = [bf16]>} {
func.func @brain(%x: tensor<2xbf16>) -> tensor<2xbf16> {
  %r = tosa.exp %x : (tensor<2xbf16>) -> tensor<2xbf16>
  return %r : tensor<2xbf16>
}
}
// -----
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_fp], extensions = [controlflow, variable]>} {
func.func @either(%x: tensor<2xi32>) -> tensor<2xi32> {
  %r = tosa.add %x, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
}
// -----
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_fp], extensions = [controlflow, variable]>} {
func.func @integer(%x: tensor<2xi32>) -> tensor<2xi32> {
  %r = tosa.abs %x : (tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
}
// -----
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_int, pro_fp], extensions = [int64]>} {
func.func @too_early(%x: tensor<2xi64>) -> tensor<2xi64> {
  %r = tosa.abs %x : (tensor<2xi64>) -> tensor<2xi64>
  return %r : tensor<2xi64>
}
}
// -----
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.1.draft", level = "8k", profiles = [pro_int, pro_fp], extensions = [int64]>} {
func.func @wide(%x: tensor<2xi64>) -> tensor<2xi64> {
  %r = tosa.abs %x : (tensor<2xi64>) -> tensor<2xi64>
  return %r : tensor<2xi64>
}
}
// -----
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_int, pro_fp], extensions = [fp8e5m2]>} {
func.func @fp8_to_f32(%x: tensor<1x1x1xf8E5M2>) -> tensor<1x1x1xf32> {
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf8E5M2>}> : () -> tensor<1xf8E5M2>
  %r = tosa.matmul %x, %x, %z, %z : (tensor<1x1x1xf8E5M2>, tensor<1x1x1xf8E5M2>, tensor<1xf8E5M2>, tensor<1xf8E5M2>) -> tensor<1x1x1xf32>
  return %r : tensor<1x1x1xf32>
}
}
// -----
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.1.draft", level = "8k", profiles = [pro_int, pro_fp], extensions = [fp8e5m2]>} {
func.func @fp8_to_f32(%x: tensor<1x1x1xf8E5M2>) -> tensor<1x1x1xf32> {
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf8E5M2>}> : () -> tensor<1xf8E5M2>
  %r = tosa.matmul %x, %x, %z, %z : (tensor<1x1x1xf8E5M2>, tensor<1x1x1xf8E5M2>, tensor<1xf8E5M2>, tensor<1xf8E5M2>) -> tensor<1x1x1xf32>
  return %r : tensor<1x1x1xf32>
}
}
// -----
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.1.draft", level = "8k", profiles = [pro_int, pro_fp], extensions = [shape]>} {
func.func @dim(%x: tensor<2xf32>) {
  %d = tosa.dim %x {axis = 0 : i32} : (tensor<2xf32>) -> !tosa.shape<1>
  return
}
}
// -----
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.1.draft", level = "8k", profiles = [pro_int, pro_fp], extensions = [shape, bf16]>} {
func.func @dim(%x: tensor<2xbf16>) {
  %d = tosa.dim %x {axis = 0 : i32} : (tensor<2xbf16>) -> !tosa.shape<1>
  return
}
}
// -----
func.func @variable_shift(%x: tensor<2xi32>, %s: tensor<1xi8>) -> tensor<2xi32> {
  %r = tosa.mul %x, %x, %s : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// -----
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_int, pro_fp], extensions = [dynamic]>} {
func.func @variable_shift(%x: tensor<2xi32>, %s: tensor<1xi8>) -> tensor<2xi32> {
  %r = tosa.mul %x, %x, %s : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
}
// -----
func.func @dynamic(%x: tensor<?xf32>) -> tensor<?xf32> {
  %r = tosa.exp %x : (tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// -----
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.1.draft", level = "8k", profiles = [pro_int, pro_fp], extensions = [controlflow, variable]>} {
func.func @dynamic(%x: tensor<?xf32>) -> tensor<?xf32> {
  %r = tosa.exp %x : (tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
}
// -----
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.1.draft", level = "8k", profiles = [pro_int, pro_fp], extensions = [controlflow, variable]>} {
func.func @unranked(%x: tensor<*xf32>) -> tensor<*xf32> {
  %r = tosa.exp %x : (tensor<*xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}
}
// -----
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "none", profiles = [pro_int, pro_fp], extensions = [controlflow, variable]>} {
func.func @unranked(%x: tensor<*xf32>) -> tensor<*xf32> {
  %r = tosa.exp %x : (tensor<*xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}
}
// -----
func.func @rank_6(%x: tensor<1x1x1x1x1x1xf32>) -> tensor<1x1x1x1x1x1xf32> {
  %r = tosa.exp %x : (tensor<1x1x1x1x1x1xf32>) -> tensor<1x1x1x1x1x1xf32>
  return %r : tensor<1x1x1x1x1x1xf32>
}
// -----
func.func @rank_7(%x: tensor<1x1x1x1x1x1x1xf32>) -> tensor<1x1x1x1x1x1x1xf32> {
  %r = tosa.exp %x : (tensor<1x1x1x1x1x1x1xf32>) -> tensor<1x1x1x1x1x1x1xf32>
  return %r : tensor<1x1x1x1x1x1x1xf32>
}
// -----
func.func @largest(%x: tensor<536870911xf32>) -> tensor<536870911xf32> {
  %r = tosa.exp %x : (tensor<536870911xf32>) -> tensor<536870911xf32>
  return %r : tensor<536870911xf32>
}
// -----
func.func @too_large(%x: tensor<536870912xf32>) -> tensor<536870912xf32> {
  %r = tosa.exp %x : (tensor<536870912xf32>) -> tensor<536870912xf32>
  return %r : tensor<536870912xf32>
}
// -----
func.func @image(%x: tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32> {
  %padding = tosa.const_shape {values = dense<[0, 0, 0, 0, 0, 0, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %fill = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r = tosa.pad %x, %padding, %fill : (tensor<1x1x1x1xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x1x1x1xf32>
  return %r : tensor<1x1x1x1xf32>
}
// -----
func.func @widest(%x: tensor<1x8192x1x1xf32>) -> tensor<1x1x1x1xf32> {
  %r = tosa.max_pool2d %x {kernel = array<i64: 8192, 1>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x8192x1x1xf32>) -> tensor<1x1x1x1xf32>
  return %r : tensor<1x1x1x1xf32>
}
// -----
func.func @too_wide(%x: tensor<1x8193x1x1xf32>) -> tensor<1x1x1x1xf32> {
  %r = tosa.max_pool2d %x {kernel = array<i64: 8193, 1>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x8193x1x1xf32>) -> tensor<1x1x1x1xf32>
  return %r : tensor<1x1x1x1xf32>
}
// -----
func.func @long_stride(%x: tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32> {
  %r = tosa.max_pool2d %x {kernel = array<i64: 1, 1>, stride = array<i64: 8193, 1>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
  return %r : tensor<1x1x1x1xf32>
}
// -----
func.func @stride_wraps(%x: tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32> {
  %r = tosa.max_pool2d %x {kernel = array<i64: 1, 1>, stride = array<i64: 4294967296, 1>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
  return %r : tensor<1x1x1x1xf32>
}
// -----
func.func @dilated(%x: tensor<1x4097x1x1xf32>, %w: tensor<1x2x1x1xf32>) -> tensor<1x1x1x1xf32> {
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r = tosa.conv2d %x, %w, %z, %z, %z {acc_type = f32, dilation = array<i64: 4096, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4097x1x1xf32>, tensor<1x2x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x1xf32>
  return %r : tensor<1x1x1x1xf32>
}
// -----
func.func @too_dilated(%x: tensor<1x8193x1x1xf32>, %w: tensor<1x3x1x1xf32>) -> tensor<1x1x1x1xf32> {
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r = tosa.conv2d %x, %w, %z, %z, %z {acc_type = f32, dilation = array<i64: 4096, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x8193x1x1xf32>, tensor<1x3x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x1xf32>
  return %r : tensor<1x1x1x1xf32>
}
// -----
func.func @depthwise(%x: tensor<1x8193x1x1xf32>, %w: tensor<3x1x1x1xf32>) -> tensor<1x1x1x1xf32> {
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r = tosa.depthwise_conv2d %x, %w, %z, %z, %z {acc_type = f32, dilation = array<i64: 4096, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x8193x1x1xf32>, tensor<3x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x1xf32>
  return %r : tensor<1x1x1x1xf32>
}
// -----
func.func @many(%x: tensor<1xi8>) -> tensor<65xi8> {
  %r = tosa.concat %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x {axis = 0 : i32} : (tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<65xi8>
  return %r : tensor<65xi8>
}
// -----
func.func @nested_1(%c: tensor<i1>) -> tensor<i1> {
  %r = tosa.cond_if %c (%c0 = %c) : tensor<i1> (tensor<i1>) -> tensor<i1> {
  ^bb0(%c0: tensor<i1>):
    tosa.yield %c0 : tensor<i1>
  } else {
  ^bb0(%c0: tensor<i1>):
    tosa.yield %c0 : tensor<i1>
  }
  return %r : tensor<i1>
}
// -----
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_int, pro_fp], extensions = [controlflow, variable]>} {
func.func @nested_5(%c: tensor<i1>) -> tensor<i1> {
  %r = tosa.cond_if %c (%c4 = %c) : tensor<i1> (tensor<i1>) -> tensor<i1> {
  ^bb0(%c4: tensor<i1>):
    %r4 = tosa.cond_if %c4 (%c3 = %c4) : tensor<i1> (tensor<i1>) -> tensor<i1> {
    ^bb0(%c3: tensor<i1>):
      %r3 = tosa.cond_if %c3 (%c2 = %c3) : tensor<i1> (tensor<i1>) -> tensor<i1> {
      ^bb0(%c2: tensor<i1>):
        %r2 = tosa.cond_if %c2 (%c1 = %c2) : tensor<i1> (tensor<i1>) -> tensor<i1> {
        ^bb0(%c1: tensor<i1>):
          %r1 = tosa.cond_if %c1 (%c0 = %c1) : tensor<i1> (tensor<i1>) -> tensor<i1> {
          ^bb0(%c0: tensor<i1>):
            tosa.yield %c0 : tensor<i1>
          } else {
          ^bb0(%c0: tensor<i1>):
            tosa.yield %c0 : tensor<i1>
          }
          tosa.yield %r1 : tensor<i1>
        } else {
        ^bb0(%c1: tensor<i1>):
          tosa.yield %c1 : tensor<i1>
        }
        tosa.yield %r2 : tensor<i1>
      } else {
      ^bb0(%c2: tensor<i1>):
        tosa.yield %c2 : tensor<i1>
      }
      tosa.yield %r3 : tensor<i1>
    } else {
    ^bb0(%c3: tensor<i1>):
      tosa.yield %c3 : tensor<i1>
    }
    tosa.yield %r4 : tensor<i1>
  } else {
  ^bb0(%c4: tensor<i1>):
    tosa.yield %c4 : tensor<i1>
  }
  return %r : tensor<i1>
}
}
// -----
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_int, pro_fp], extensions = [controlflow, variable]>} {
func.func @nested_6(%c: tensor<i1>) -> tensor<i1> {
  %r = tosa.cond_if %c (%c5 = %c) : tensor<i1> (tensor<i1>) -> tensor<i1> {
  ^bb0(%c5: tensor<i1>):
    %r5 = tosa.cond_if %c5 (%c4 = %c5) : tensor<i1> (tensor<i1>) -> tensor<i1> {
    ^bb0(%c4: tensor<i1>):
      %r4 = tosa.cond_if %c4 (%c3 = %c4) : tensor<i1> (tensor<i1>) -> tensor<i1> {
      ^bb0(%c3: tensor<i1>):
        %r3 = tosa.cond_if %c3 (%c2 = %c3) : tensor<i1> (tensor<i1>) -> tensor<i1> {
        ^bb0(%c2: tensor<i1>):
          %r2 = tosa.cond_if %c2 (%c1 = %c2) : tensor<i1> (tensor<i1>) -> tensor<i1> {
          ^bb0(%c1: tensor<i1>):
            %r1 = tosa.cond_if %c1 (%c0 = %c1) : tensor<i1> (tensor<i1>) -> tensor<i1> {
            ^bb0(%c0: tensor<i1>):
              tosa.yield %c0 : tensor<i1>
            } else {
            ^bb0(%c0: tensor<i1>):
              tosa.yield %c0 : tensor<i1>
            }
            tosa.yield %r1 : tensor<i1>
          } else {
          ^bb0(%c1: tensor<i1>):
            tosa.yield %c1 : tensor<i1>
          }
          tosa.yield %r2 : tensor<i1>
        } else {
        ^bb0(%c2: tensor<i1>):
          tosa.yield %c2 : tensor<i1>
        }
        tosa.yield %r3 : tensor<i1>
      } else {
      ^bb0(%c3: tensor<i1>):
        tosa.yield %c3 : tensor<i1>
      }
      tosa.yield %r4 : tensor<i1>
    } else {
    ^bb0(%c4: tensor<i1>):
      tosa.yield %c4 : tensor<i1>
    }
    tosa.yield %r5 : tensor<i1>
  } else {
  ^bb0(%c5: tensor<i1>):
    tosa.yield %c5 : tensor<i1>
  }
  return %r : tensor<i1>
}
}
// -----
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_int, pro_fp], extensions = [controlflow, variable]>} {
func.func @captures(%c: tensor<i1>) -> tensor<i1> {
  %r = tosa.cond_if %c : tensor<i1> -> tensor<i1> {
    tosa.yield %c : tensor<i1>
  } else {
    tosa.yield %c : tensor<i1>
  }
  return %r : tensor<i1>
}
}
// -----
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_int, pro_fp], extensions = [controlflow, variable]>} {
tosa.variable @v : tensor<2xf32>
func.func @read() -> tensor<2xf32> {
  %r = tosa.variable_read @v : tensor<2xf32>
  return %r : tensor<2xf32>
}
}
// -----
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_int, pro_fp], extensions = [controlflow, variable]>} {
func.func @read() -> tensor<2xf32> {
  %r = tosa.variable_read @v : tensor<2xf32>
  return %r : tensor<2xf32>
}
tosa.variable @v : tensor<2xf32>
}
// -----
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "none", profiles = [pro_int, pro_fp], extensions = [controlflow, variable]>} {
tosa.variable @v : tensor<2xf32>
func.func @read() -> tensor<?xf32> {
  %r = tosa.variable_read @v : tensor<?xf32>
  return %r : tensor<?xf32>
}
}
// -----
func.func @shift(%x: tensor<2xi32>) -> tensor<2xi32> {
  %s = "tosa.const"() <{values = dense<63> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.mul %x, %x, %s : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// -----
func.func @far_shift(%x: tensor<2xi32>) -> tensor<2xi32> {
  %s = "tosa.const"() <{values = dense<64> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.mul %x, %x, %s : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// -----
func.func @float_shift(%x: tensor<2xf32>) -> tensor<2xf32> {
  %s = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.mul %x, %x, %s : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// -----
func.func @table_256(%x: tensor<2xi8>) -> tensor<2xi8> {
  %t = "tosa.const"() <{values = dense<0> : tensor<256xi8>}> : () -> tensor<256xi8>
  %r = tosa.table %x, %t : (tensor<2xi8>, tensor<256xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}
// -----
func.func @table_255(%x: tensor<2xi8>) -> tensor<2xi8> {
  %t = "tosa.const"() <{values = dense<0> : tensor<255xi8>}> : () -> tensor<255xi8>
  %r = tosa.table %x, %t : (tensor<2xi8>, tensor<255xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}
// -----
func.func @double(%x: tensor<1x2x1x1xf32>) -> tensor<1x3x1x1xf32> {
  %s = tosa.const_shape {values = dense<[2, 1, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %o = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %b = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.resize %x, %s, %o, %b {mode = BILINEAR} : (tensor<1x2x1x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x3x1x1xf32>
  return %r : tensor<1x3x1x1xf32>
}
// -----
func.func @steep(%x: tensor<1x2x1x1xf32>) -> tensor<1x258x1x1xf32> {
  %s = tosa.const_shape {values = dense<[257, 1, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %o = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %b = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.resize %x, %s, %o, %b {mode = BILINEAR} : (tensor<1x2x1x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x258x1x1xf32>
  return %r : tensor<1x258x1x1xf32>
}
// -----
func.func @shrinks(%x: tensor<1x17x1x1xf32>) -> tensor<1x2x1x1xf32> {
  %s = tosa.const_shape {values = dense<[1, 16, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %o = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %b = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.resize %x, %s, %o, %b {mode = BILINEAR} : (tensor<1x17x1x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2x1x1xf32>
  return %r : tensor<1x2x1x1xf32>
}
// -----
func.func @offset(%x: tensor<1x2x1x1xf32>) -> tensor<1x6x1x1xf32> {
  %s = tosa.const_shape {values = dense<[2, 1, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %o = tosa.const_shape {values = dense<[-3, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %b = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.resize %x, %s, %o, %b {mode = BILINEAR} : (tensor<1x2x1x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x6x1x1xf32>
  return %r : tensor<1x6x1x1xf32>
}
// -----
func.func @border(%x: tensor<1x2x1x1xf32>) -> tensor<1x5x1x1xf32> {
  %s = tosa.const_shape {values = dense<[2, 1, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %o = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %b = tosa.const_shape {values = dense<[2, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.resize %x, %s, %o, %b {mode = BILINEAR} : (tensor<1x2x1x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x5x1x1xf32>
  return %r : tensor<1x5x1x1xf32>
}
// -----
func.func @broadcast(%x: tensor<1x1x1x1xf32>) -> tensor<1x7x1x1xf32> {
  %s = tosa.const_shape {values = dense<[2, 1, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %o = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %b = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.resize %x, %s, %o, %b {mode = BILINEAR} : (tensor<1x1x1x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x7x1x1xf32>
  return %r : tensor<1x7x1x1xf32>
}
// -----
func.func @long(%x: tensor<1x16384x1x1xf32>) -> tensor<1x16384x1x1xf32> {
  %s = tosa.const_shape {values = dense<[1, 1, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %o = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %b = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.resize %x, %s, %o, %b {mode = BILINEAR} : (tensor<1x16384x1x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x16384x1x1xf32>
  return %r : tensor<1x16384x1x1xf32>
}
// -----
func.func @fine(%x: tensor<1x2x1x1xf32>) -> tensor<1x2x1x1xf32> {
  %s = tosa.const_shape {values = dense<[4096, 4096, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %o = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %b = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.resize %x, %s, %o, %b {mode = BILINEAR} : (tensor<1x2x1x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2x1x1xf32>
  return %r : tensor<1x2x1x1xf32>
}
// -----
func.func @plain(%x: tensor<2xi32>) -> tensor<2xi8> {
  %m = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %s = "tosa.const"() <{values = dense<2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %i = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %o = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.rescale %x, %m, %s, %i, %o {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}
// -----
func.func @double(%x: tensor<2xi32>) -> tensor<2xi8> {
  %m = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %s = "tosa.const"() <{values = dense<2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %i = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %o = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.rescale %x, %m, %s, %i, %o {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}
// -----
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_int, pro_fp], extensions = [doubleround]>} {
func.func @double(%x: tensor<2xi32>) -> tensor<2xi8> {
  %m = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %s = "tosa.const"() <{values = dense<2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %i = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %o = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.rescale %x, %m, %s, %i, %o {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}
}
// -----
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_int, pro_fp], extensions = [doubleround]>} {
func.func @double_16(%x: tensor<2xi32>) -> tensor<2xi8> {
  %m = "tosa.const"() <{values = dense<1> : tensor<1xi16>}> : () -> tensor<1xi16>
  %s = "tosa.const"() <{values = dense<2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %i = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %o = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.rescale %x, %m, %s, %i, %o {scale32 = false, rounding_mode = DOUBLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2xi32>, tensor<1xi16>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}
}
// -----
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_int, pro_fp], extensions = [int16]>} {
func.func @scale32(%x: tensor<2xi48>) -> tensor<2xi8> {
  %m = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %s = "tosa.const"() <{values = dense<2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %i = "tosa.const"() <{values = dense<0> : tensor<1xi48>}> : () -> tensor<1xi48>
  %o = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.rescale %x, %m, %s, %i, %o {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2xi48>, tensor<1xi32>, tensor<1xi8>, tensor<1xi48>, tensor<1xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}
}
// -----
func.func @unsigned(%x: tensor<2xi8>) -> tensor<2xi16> {
  %m = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %s = "tosa.const"() <{values = dense<2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %i = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %o = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %r = tosa.rescale %x, %m, %s, %i, %o {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = true, output_unsigned = false} : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi16>) -> tensor<2xi16>
  return %r : tensor<2xi16>
}
// -----
func.func @both(%x: tensor<2xi8>) -> tensor<2xi8> {
  %m = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %s = "tosa.const"() <{values = dense<2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %i = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %o = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.rescale %x, %m, %s, %i, %o {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = true, output_unsigned = true} : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}
// -----
func.func @wide(%x: tensor<2xi8>) -> tensor<2xi32> {
  %m = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %s = "tosa.const"() <{values = dense<2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %i = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %o = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %r = tosa.rescale %x, %m, %s, %i, %o {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = true, output_unsigned = false} : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// -----
func.func @distinct(%x: tensor<2x4x1xi8>, %u: tensor<2x2x1xi8>) -> tensor<2x4x1xi8> {
  %i = "tosa.const"() <{values = dense<[[0, 1], [1, 0]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %r = tosa.scatter %x, %i, %u : (tensor<2x4x1xi8>, tensor<2x2xi32>, tensor<2x2x1xi8>) -> tensor<2x4x1xi8>
  return %r : tensor<2x4x1xi8>
}
// -----
func.func @repeated(%x: tensor<2x4x1xi8>, %u: tensor<2x2x1xi8>) -> tensor<2x4x1xi8> {
  %i = "tosa.const"() <{values = dense<[[0, 1], [3, 3]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %r = tosa.scatter %x, %i, %u : (tensor<2x4x1xi8>, tensor<2x2xi32>, tensor<2x2x1xi8>) -> tensor<2x4x1xi8>
  return %r : tensor<2x4x1xi8>
}
// -----
func.func @splat(%x: tensor<2x4x1xi8>, %u: tensor<2x2x1xi8>) -> tensor<2x4x1xi8> {
  %i = "tosa.const"() <{values = dense<1> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %r = tosa.scatter %x, %i, %u : (tensor<2x4x1xi8>, tensor<2x2xi32>, tensor<2x2x1xi8>) -> tensor<2x4x1xi8>
  return %r : tensor<2x4x1xi8>
}
// -----
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "none", profiles = [pro_int, pro_fp], extensions = [controlflow, variable]>} {
func.func @negative(%x: tensor<4xf32>) -> tensor<?xf32> {
  %padding = tosa.const_shape {values = dense<[-1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %fill = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r = tosa.pad %x, %padding, %fill : (tensor<4xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
}
// -----
func.func @minus_one(%x: tensor<6xf32>) -> tensor<3x2xf32> {
  %shape = tosa.const_shape {values = dense<[-1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.reshape %x, %shape : (tensor<6xf32>, !tosa.shape<2>) -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}
