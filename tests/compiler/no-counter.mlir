// RUN: bisect --json -- iree-compile --iree-hal-target-device=local --iree-hal-local-target-device-backends=vmvx %s

func.func @f(%x: tensor<4xi32>) -> tensor<5xf32> {
  %0 = tensor.bitcast %x : tensor<4xi32> to tensor<?xui32>
  %1 = tensor.bitcast %0 : tensor<?xui32> to tensor<5xf32>
  return %1 : tensor<5xf32>
}
