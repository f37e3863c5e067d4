package main

import (
	"math"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// avx2Machine leaves constants in memory, having only 16 registers. It cannot
// mask bytes, so it takes the last elements one at a time in the lowest lane.
type avx2Machine struct {
	x86
	single bool
}

func newAVX2(m x86) machine { return &avx2Machine{x86: m} }

func (m *avx2Machine) constant(x float32) value { return m.bits(math.Float32bits(x)) }
func (m *avx2Machine) bits(x uint32) value      { return repeated(x) }

func (m *avx2Machine) each(body func()) {
	m.wholeVectors(body)
	loop, done := newLabel("single"), newLabel("done")
	place(loop)
	asm.CMPQ(m.i, m.count)
	asm.JGE(done)
	m.single = true
	body()
	m.single = false
	asm.INCQ(m.i)
	asm.JMP(loop)
	place(done)
}

func (m *avx2Machine) load(a array) value {
	if !m.single {
		return m.unary(asm.VMOVUPS, a)
	}
	return m.unary(asm.VBROADCASTSS, a)
}

func (m *avx2Machine) loadInt8(a array) value {
	if !m.single {
		return m.unary(asm.VPMOVSXBD, bytes(a))
	}
	r := m.register()
	asm.VPBROADCASTB(bytes(a), r)
	return m.unary(asm.VPMOVSXBD, r.AsX())
}

func (m *avx2Machine) store(a array, v value) {
	if m.single {
		asm.VMOVSS(m.inRegister(v).AsX(), a.(operand.Mem))
	} else {
		asm.VMOVUPS(m.inRegister(v), a.(operand.Mem))
	}
}

func (m *avx2Machine) storeLowByte(a array, v value) {
	if m.single {
		asm.VPEXTRB(operand.U8(0), m.inRegister(v).AsX(), bytes(a))
		return
	}
	// VPSHUFB gathers bytes 0, 4, 8 and 12 within each half.
	low, high := m.inRegister(m.binary(asm.VPSHUFB, v, repeated(0x0c080400))), asm.XMM()
	asm.VEXTRACTI128(operand.U8(1), low, high)
	asm.VPUNPCKLDQ(high, low.AsX(), high)
	asm.VMOVQ(high, bytes(a))
}

func (m *avx2Machine) live(v, fill value) value {
	if !m.single {
		return v
	}
	r := m.register()
	asm.VBLENDPS(operand.U8(1), m.inRegister(v), m.inRegister(fill), r)
	return r
}

func (m *avx2Machine) reduce(v value, op operation) value {
	swapped := m.register()
	asm.VPERM2F128(operand.U8(1), m.inRegister(v), m.inRegister(v), swapped)
	return m.reduceQuads(op(v, swapped), op)
}

func (m *avx2Machine) zeroBelow(v, key, limit value) value {
	keep := m.register()
	asm.VCMPPS(notLess, limit.(operand.Op), m.inRegister(key), keep)
	return m.and(keep, v)
}
