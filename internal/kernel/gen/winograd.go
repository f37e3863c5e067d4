package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These are the wideKernels of package kernel, which explains them.

// sumWinograd takes two steps at a time. Only one in four of its instructions
// is a multiplication, so it can keep every vector unit busy.
func sumWinograd(t *tile) {
	t.loadColumns("offsets")
	w, steps, loop := t.startWalk(), copyOf(argument("steps")), newLabel("step")
	free := 2 * t.vectors
	first, second, x, y := t.spare(free), t.spare(free+1), t.spare(free+2), t.spare(free+3)
	for row := range t.rows {
		asm.VPBROADCASTD(w.input(row), x)
		for v := range t.vectors {
			asm.VPSUBD(x, t.spare(v), t.sum(row, v))
		}
	}
	place(loop)
	for v := range free {
		asm.VMOVDQU(w.weights(v), t.spare(v))
	}
	for row := range t.rows {
		asm.VPBROADCASTD(w.input(row).Offset(4), first)
		asm.VPBROADCASTD(w.input(row).Offset(8), second)
		for v := range t.vectors {
			asm.VPADDW(t.spare(v), first, x)
			asm.VPADDW(t.spare(t.vectors+v), second, y)
			asm.VPMADDWD(x, y, x)
			asm.VPADDD(x, t.sum(row, v), t.sum(row, v))
		}
	}
	w.advance(operand.U8(8), 2)
	asm.SUBQ(operand.U8(2), steps)
	asm.JNZ(loop)
	t.scale()
}

func emitWiden() {
	begin("widenAVX2", "(dst *uint32, src *uint8, srcStride, rows, quads, overlap int)")
	dst, src, rows := copyOf(argument("dst")), copyOf(argument("src")), copyOf(argument("rows"))
	row := newLabel("row")
	place(row)
	head, from, left := copyOf(dst), copyOf(src), copyOf(argument("quads"))
	asm.ADDQ(operand.U8(4), dst)
	excess, words, crossed := asm.YMM(), asm.YMM(), asm.YMM()
	asm.VPXOR(excess, excess, excess)
	// keep stores the quads in v, a part of words whose rest is zero.
	keep := func(quads int, move func(from, to operand.Op), v reg.Register) {
		move(v, operand.Mem{Base: dst})
		asm.VPSRLQ(operand.U8(32), words, crossed)
		asm.VPMADDWD(words, crossed, crossed)
		asm.VPADDD(crossed, excess, excess)
		asm.ADDQ(operand.U8(4*quads), from)
		asm.ADDQ(operand.U8(8*quads), dst)
		asm.SUBQ(operand.U8(quads), left)
	}

	four, one, inside := newLabel("four"), newLabel("one"), newLabel("inside")
	place(four)
	asm.CMPQ(left, operand.U8(4))
	asm.JLE(one)
	asm.VPMOVZXBW(operand.Mem{Base: from}, words)
	keep(4, asm.VMOVDQU, words)
	asm.JMP(four)

	place(one)
	asm.CMPQ(left, operand.U8(1))
	asm.JNE(inside)
	asm.SUBQ(argument("overlap"), from)
	place(inside)
	asm.VMOVD(operand.Mem{Base: from}, words.AsX())
	asm.VPMOVZXBW(words.AsX(), words)
	keep(1, asm.VMOVQ, words.AsX())
	asm.JNZ(one)

	// Only the even lanes hold anything.
	total, other := excess.AsX(), crossed.AsX()
	asm.VEXTRACTI128(operand.U8(1), excess, other)
	asm.VPADDD(other, total, total)
	asm.VPUNPCKHQDQ(total, total, other)
	asm.VPADDD(other, total, total)
	asm.VMOVD(total, operand.Mem{Base: head})
	asm.ADDQ(argument("srcStride"), src)
	asm.DECQ(rows)
	asm.JNZ(row)
	end()
}
