// RUN: --canonicalize
// RULE: fold(index.add)
func.func @f() -> index {
  %a = index.constant -45
  %b = index.constant 4
  %r = index.add %a, %b
  return %r : index
}
// -----
// RULE: fold(index.sub)
func.func @f() -> index {
  %a = index.constant -45
  %b = index.constant 4
  %r = index.sub %a, %b
  return %r : index
}
// -----
// RULE: fold(index.mul)
func.func @f() -> index {
  %a = index.constant -45
  %b = index.constant 4
  %r = index.mul %a, %b
  return %r : index
}
// -----
// RULE: fold(index.divs)
func.func @f() -> index {
  %a = index.constant -45
  %b = index.constant 4
  %r = index.divs %a, %b
  return %r : index
}
// -----
// RULE: fold(index.divu)
func.func @f() -> index {
  %a = index.constant 45
  %b = index.constant 4
  %r = index.divu %a, %b
  return %r : index
}
// -----
// RULE: fold(index.ceildivs)
func.func @f() -> index {
  %a = index.constant -45
  %b = index.constant 4
  %r = index.ceildivs %a, %b
  return %r : index
}
// -----
// RULE: fold(index.ceildivu)
func.func @f() -> index {
  %a = index.constant 45
  %b = index.constant 4
  %r = index.ceildivu %a, %b
  return %r : index
}
// -----
// RULE: fold(index.floordivs)
func.func @f() -> index {
  %a = index.constant -45
  %b = index.constant 4
  %r = index.floordivs %a, %b
  return %r : index
}
// -----
// RULE: fold(index.rems)
func.func @f() -> index {
  %a = index.constant -45
  %b = index.constant 4
  %r = index.rems %a, %b
  return %r : index
}
// -----
// RULE: fold(index.remu)
func.func @f() -> index {
  %a = index.constant 45
  %b = index.constant 4
  %r = index.remu %a, %b
  return %r : index
}
// -----
// RULE: fold(index.maxs)
func.func @f() -> index {
  %a = index.constant -45
  %b = index.constant 4
  %r = index.maxs %a, %b
  return %r : index
}
// -----
// RULE: fold(index.maxu)
func.func @f() -> index {
  %a = index.constant 45
  %b = index.constant 4
  %r = index.maxu %a, %b
  return %r : index
}
// -----
// RULE: fold(index.mins)
func.func @f() -> index {
  %a = index.constant -45
  %b = index.constant 4
  %r = index.mins %a, %b
  return %r : index
}
// -----
// RULE: fold(index.minu)
func.func @f() -> index {
  %a = index.constant 45
  %b = index.constant 4
  %r = index.minu %a, %b
  return %r : index
}
// -----
// RULE: fold(index.shl)
func.func @f() -> index {
  %a = index.constant -45
  %b = index.constant 4
  %r = index.shl %a, %b
  return %r : index
}
// -----
// RULE: fold(index.shrs)
func.func @f() -> index {
  %a = index.constant -45
  %b = index.constant 4
  %r = index.shrs %a, %b
  return %r : index
}
// -----
// RULE: fold(index.shru)
func.func @f() -> index {
  %a = index.constant 45
  %b = index.constant 4
  %r = index.shru %a, %b
  return %r : index
}
// -----
// RULE: fold(index.and)
func.func @f() -> index {
  %a = index.constant -45
  %b = index.constant 4
  %r = index.and %a, %b
  return %r : index
}
// -----
// RULE: fold(index.or)
func.func @f() -> index {
  %a = index.constant -45
  %b = index.constant 4
  %r = index.or %a, %b
  return %r : index
}
// -----
// RULE: fold(index.xor)
func.func @f() -> index {
  %a = index.constant -45
  %b = index.constant 4
  %r = index.xor %a, %b
  return %r : index
}
// -----
// RULE: canonicalize(index.add)
func.func @f(%x: index) -> index {
  %a = index.constant 6
  %b = index.constant 12
  %y = index.add %x, %a
  %r = index.add %y, %b
  return %r : index
}
// -----
// RULE: canonicalize(index.mul)
func.func @f(%x: index) -> index {
  %a = index.constant 6
  %b = index.constant 12
  %y = index.mul %x, %a
  %r = index.mul %y, %b
  return %r : index
}
// -----
// RULE: canonicalize(index.maxs)
func.func @f(%x: index) -> index {
  %a = index.constant 6
  %b = index.constant 12
  %y = index.maxs %x, %a
  %r = index.maxs %y, %b
  return %r : index
}
// -----
// RULE: canonicalize(index.maxu)
func.func @f(%x: index) -> index {
  %a = index.constant 6
  %b = index.constant 12
  %y = index.maxu %x, %a
  %r = index.maxu %y, %b
  return %r : index
}
// -----
// RULE: canonicalize(index.mins)
func.func @f(%x: index) -> index {
  %a = index.constant 6
  %b = index.constant 12
  %y = index.mins %x, %a
  %r = index.mins %y, %b
  return %r : index
}
// -----
// RULE: canonicalize(index.minu)
func.func @f(%x: index) -> index {
  %a = index.constant 6
  %b = index.constant 12
  %y = index.minu %x, %a
  %r = index.minu %y, %b
  return %r : index
}
// -----
// RULE: canonicalize(index.and)
func.func @f(%x: index) -> index {
  %a = index.constant 6
  %b = index.constant 12
  %y = index.and %x, %a
  %r = index.and %y, %b
  return %r : index
}
// -----
// RULE: canonicalize(index.or)
func.func @f(%x: index) -> index {
  %a = index.constant 6
  %b = index.constant 12
  %y = index.or %x, %a
  %r = index.or %y, %b
  return %r : index
}
// -----
// RULE: canonicalize(index.xor)
func.func @f(%x: index) -> index {
  %a = index.constant 6
  %b = index.constant 12
  %y = index.xor %x, %a
  %r = index.xor %y, %b
  return %r : index
}
// -----
// RULE: fold(index.casts)
func.func @f() -> (index, i16) {
  %a = arith.constant -3 : i8
  %r = index.casts %a : i8 to index
  %s = index.casts %r : index to i16
  return %r, %s : index, i16
}
// -----
// RULE: fold(index.castu)
func.func @f() -> (index, i16) {
  %a = arith.constant -3 : i8
  %r = index.castu %a : i8 to index
  %s = index.castu %r : index to i16
  return %r, %s : index, i16
}
// -----
func.func @f() -> (index, i1) {
  %a = index.constant 4294967296
  %b = index.constant 3
  %r = index.divu %a, %b
  %s = index.cmp ult(%a, %b)
  return %r, %s : index, i1
}
// -----
// RULE: fold(index.cmp)
func.func @f(%x: index) -> i1 {
  %one = index.constant 1
  %zero = index.constant 0
  %y = index.maxs %x, %one
  %r = index.cmp sgt(%y, %zero)
  return %r : i1
}
// -----
// RULE: canonicalize(index.cmp)
func.func @f(%x: index, %y: index) -> i1 {
  %zero = index.constant 0
  %d = index.sub %x, %y
  %r = index.cmp eq(%zero, %d)
  return %r : i1
}
