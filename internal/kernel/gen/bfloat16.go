package main

import (
	"fmt"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Go's assembler lacks the instructions of AVX512_BF16.
var (
	vdpbf16ps      = encoded("VDPBF16PS", prefixF3, 0x52)
	vcvtne2ps2bf16 = encoded("VCVTNE2PS2BF16", prefixF2, 0x72)
)

// These are values of the pp field of an EVEX prefix.
const (
	prefixF3 = 2
	prefixF2 = 3
)

// encoded returns the instruction EVEX.512.prefix.0F38.W0 opcode /r. Its three
// operands, in Go's order, must be physical registers: avo cannot see them.
func encoded(name string, prefix, opcode uint32) instruction {
	return func(ops ...operand.Op) {
		number := func(i int) uint32 { return uint32(ops[i].(reg.Physical).PhysicalIndex()) }
		rm, v, r := number(0), number(1), number(2)
		// The prefix holds its bits of the register numbers inverted.
		p0 := ^r>>3&1<<7 | ^rm>>3&3<<5 | ^r>>4&1<<4 | 0x02
		p1 := ^v&15<<3 | 0x04 | prefix
		p2 := 0x40 | ^v>>4&1<<3
		modRM := 0xc0 | r&7<<3 | rm&7
		asm.Comment(fmt.Sprintf("%s %s, %s, %s", name, ops[0].Asm(), ops[1].Asm(), ops[2].Asm()))
		asm.Instruction(&ir.Instruction{Opcode: "LONG", Operands: []operand.Op{operand.U32(0x62 | p0<<8 | p1<<16 | p2<<24)}})
		asm.Instruction(&ir.Instruction{Opcode: "WORD", Operands: []operand.Op{operand.U16(opcode | modRM<<8)}})
	}
}

// A pairing rounds a matrix of rows x cols floats to bfloat16, two to a 32-bit
// word. The last of an odd number is paired with 0. Strides are in bytes.
type pairing struct {
	dst, src, rows reg.GPVirtual
	i              reg.GPVirtual // the column of dst
}

func beginPairing(name string) pairing {
	begin(name, "(dst *float32, dstStride int, src *float32, srcStride, rows, cols int)")
	return pairing{copyOf(argument("dst")), copyOf(argument("src")), copyOf(argument("rows")), asm.GP64()}
}

// row fills a row of dst: whole vectors up to column limit, then the lanes in
// K1. Each time, convert leaves the words in Z0.
func (p pairing) row(limit reg.Register, convert func(partial bool)) {
	loop, rest, done := newLabel("vector"), newLabel("remainder"), newLabel("done")
	to := operand.Mem{Base: p.dst, Index: p.i, Scale: 4}
	asm.XORL(p.i.As32(), p.i.As32())
	asm.TESTQ(limit, limit)
	asm.JZ(rest)
	place(loop)
	convert(false)
	asm.VMOVUPS(reg.Z0, to)
	asm.ADDQ(operand.U8(avx512.lanes), p.i)
	asm.CMPQ(p.i, limit)
	asm.JLT(loop)
	place(rest)
	asm.KORTESTW(reg.K1, reg.K1)
	asm.JZ(done)
	convert(true)
	asm.VMOVUPS(reg.Z0, reg.K1, to)
	place(done)
	asm.ADDQ(argument("dstStride"), p.dst)
}

func loadMasked(partial bool, from operand.Mem, mask, to reg.Register) {
	if partial {
		asm.VMOVUPS_Z(from, mask, to)
	} else {
		asm.VMOVUPS(from, to)
	}
}

// splitColumns returns cols rounded down to a multiple of unit, and the rest.
func splitColumns(unit int) (whole, rest reg.GPVirtual) {
	whole, rest = copyOf(argument("cols")), copyOf(argument("cols"))
	asm.ANDQ(operand.I8(-unit), whole)
	asm.SUBQ(whole, rest)
	return whole, rest
}

// emitPairColumns pairs each even column with the next.
func emitPairColumns() {
	p := beginPairing("pairColumnsAVX512")
	limit, rest := splitColumns(2 * avx512.lanes)
	asm.SHRQ(operand.U8(1), limit)
	bits := asm.GP32()
	asm.MOVL(operand.U32(0xffffffff), bits)
	asm.BZHIL(rest.As32(), bits, bits)
	asm.KMOVD(bits, reg.K2)
	asm.KSHIFTRD(operand.U8(avx512.lanes), reg.K2, reg.K3)
	asm.INCQ(rest)
	asm.SHRQ(operand.U8(1), rest)
	setMask(reg.K1, rest)

	loop, from := newLabel("row"), operand.Mem{Base: p.src, Index: p.i, Scale: 8}
	place(loop)
	p.row(limit, func(partial bool) {
		loadMasked(partial, from, reg.K2, reg.Z0)
		loadMasked(partial, from.Offset(4*avx512.lanes), reg.K3, reg.Z1)
		vcvtne2ps2bf16(reg.Z0, reg.Z1, reg.Z0)
	})
	asm.ADDQ(argument("srcStride"), p.src)
	asm.DECQ(p.rows)
	asm.JNZ(loop)
	end()
}

// emitPairRows pairs each even row with the next.
func emitPairRows() {
	p := beginPairing("pairRowsAVX512")
	limit, rest := splitColumns(avx512.lanes)
	setMask(reg.K1, rest)
	asm.VMOVUPS(table("interleaved", avx512.lanes, func(i int) uint32 { return uint32(i | (i+avx512.lanes)<<16) }), reg.Z2)
	interleave := func(rows ...reg.Register) {
		p.row(limit, func(partial bool) {
			for n, row := range rows {
				loadMasked(partial, operand.Mem{Base: row, Index: p.i, Scale: 4}, reg.K1, []reg.Register{reg.Z0, reg.Z1}[n])
			}
			vcvtne2ps2bf16(reg.Z0, reg.Z1, reg.Z0)
			asm.VPERMW(reg.Z0, reg.Z2, reg.Z0)
		})
	}

	loop, odd, done := newLabel("rows"), newLabel("oddRow"), newLabel("done")
	place(loop)
	asm.CMPQ(p.rows, operand.U8(1))
	asm.JLT(done)
	asm.JEQ(odd)
	next := copyOf(p.src)
	asm.ADDQ(argument("srcStride"), next)
	interleave(p.src, next)
	asm.MOVQ(next, p.src)
	asm.ADDQ(argument("srcStride"), p.src)
	asm.SUBQ(operand.U8(2), p.rows)
	asm.JMP(loop)
	place(odd)
	asm.VXORPS(reg.Z1, reg.Z1, reg.Z1)
	interleave(p.src)
	place(done)
	end()
}
