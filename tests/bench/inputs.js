// Seeded programs that stress one thing each. `scale` multiplies their size.

const lines = (count, line) => Array.from({ length: Math.round(count) }, (_, index) => line(index)).join("\n");

/** A linear congruential generator: whole numbers below `end`. */
function seeded() {
  let state = 1;
  return (end) => Math.floor(((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32) * end);
}

function sums(name, length, below) {
  const link = (i) => {
    const op = ["addi", "addi", "subi", "muli", "xori"][below(5)];
    const constant = [Number(op === "muli"), 3, 2 * below(500) + 1][below(3)];
    return `  %c${i} = arith.constant ${constant} : i32\n  %v${i + 1} = arith.${op} %v${i}, ${below(5) ? `%c${i}` : "%v0"} : i32`;
  };
  return `func.func @${name}(%v0: i32) -> i32 {\n${lines(length, link)}\n  return %v${Math.round(length)} : i32\n}`;
}

export const INPUTS = {
  "one block": (scale) => sums("f", 50_000 * scale, seeded()),

  "many functions": (scale, below = seeded()) => lines(2000 * scale, (i) => sums(`f${i}`, 25, below)),

  "long use lists": (scale) => `func.func @f(%a: i32, %m: memref<i32>) {
  %zero = arith.constant 0 : i32
${lines(50_000 * scale, (i) => `  %v${i} = arith.addi %a, %zero : i32\n  memref.store %v${i}, %m[] : memref<i32>`)}
  return
}`,

  "many blocks": (scale, count = Math.round(20_000 * scale)) => `func.func @f(%a: i32, %c: i1) -> i32 {
  %one = arith.constant 1 : i32
  cf.br ^b0(%a : i32)
${lines(count, (i) => `^b${i}(%x${i}: i32):\n  %y${i} = arith.muli %x${i}, %one : i32\n  ${i % 2 ? "cf.br" : `cf.cond_br %c, ^b${count}(%a : i32),`} ^b${i + 1}(%y${i} : i32)`)}
^b${count}(%r: i32):
  return %r : i32
}`,

  "many symbols": (scale) =>
    lines(20_000 * scale, (i) => `func.func @f${i}(%a: i32) -> i32 {
  %f = constant @f${i >> 1} : (i32) -> i32
  %r = call_indirect %f(%a) : (i32) -> i32
  return %r : i32
}`),

  "dynamic shapes": (scale, below = seeded()) =>
    lines(5000 * scale, (i) => `func.func @f${i}(%a: tensor<99x99xf32>) -> tensor<?x?xf32> {
  %m = arith.constant ${1 + below(98)} : index
  %n = arith.constant ${1 + below(98)} : index
  %part = tensor.extract_slice %a[0, 0] [%m, %n] [1, 1] : tensor<99x99xf32> to tensor<?x?xf32>
  %room = tensor.empty(%m, %n) : tensor<?x?xf32>
  %r = linalg.exp ins(%part : tensor<?x?xf32>) outs(%room : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}`),

  "large constants": (scale, below = seeded()) => {
    const count = Math.round(1_000_000 * scale);
    const type = `tensor<${count}xf32>`;
    const hex = () => Buffer.from(Float32Array.from({ length: count }, () => below(2000) / 1000 - 1).buffer).toString("hex");
    return `func.func @f() -> ${type} {
  %v0 = arith.constant dense<"0x${hex()}"> : ${type}
  %w = arith.constant dense<"0x${hex()}"> : ${type}
${lines(8, (i) => `  %v${i + 1} = arith.${["mulf", "addf", "subf"][i % 3]} %v${i}, %w : ${type}`)}
  return %v8 : ${type}
}`;
  },
};
