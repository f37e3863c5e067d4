package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const transposeSignature = "(dst *float32, dstStride int, src *float32, srcStride, blocks int)"

// emitTranspose writes a function that turns 8 rows of 4*blocks floats into 8
// columns. Strides are in bytes.
func emitTranspose() {
	begin("transposeAVX2", transposeSignature)
	dst, dstStride, blocks := copyOf(argument("dst")), copyOf(argument("dstStride")), copyOf(argument("blocks"))
	rows := [8]reg.GPVirtual{copyOf(argument("src"))}
	for i := 1; i < len(rows); i++ {
		rows[i] = copyOf(rows[i-1])
		asm.ADDQ(argument("srcStride"), rows[i])
	}
	offset, loop := asm.GP64(), newLabel("block")
	asm.XORL(offset.As32(), offset.As32())
	place(loop)

	// Rows i and i+4 share a register. Two rounds of interleaving then transpose
	// the 4 x 4 block in each half.
	var v [4]reg.VecVirtual
	for i := range v {
		v[i] = asm.YMM()
		asm.VMOVUPS(operand.Mem{Base: rows[i], Index: offset, Scale: 1}, v[i].AsX())
		asm.VINSERTF128(operand.U8(1), operand.Mem{Base: rows[i+4], Index: offset, Scale: 1}, v[i], v[i])
	}
	for range 2 {
		next := [4]reg.VecVirtual{asm.YMM(), asm.YMM(), asm.YMM(), asm.YMM()}
		for i := range 2 {
			asm.VUNPCKLPS(v[i+2], v[i], next[2*i])
			asm.VUNPCKHPS(v[i+2], v[i], next[2*i+1])
		}
		v = next
	}
	for _, column := range v {
		asm.VMOVUPS(column, operand.Mem{Base: dst})
		asm.ADDQ(dstStride, dst)
	}

	asm.ADDQ(operand.U8(16), offset)
	asm.DECQ(blocks)
	asm.JNZ(loop)
	end()
}
