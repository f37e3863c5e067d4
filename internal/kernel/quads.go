package kernel

import (
	"encoding/binary"
	"unsafe"
)

// quad is how many inputs a vector instruction sums into one 32-bit lane.
const quad = 4

// packQuads fills w.quads with panels whose elements each hold the weights of
// four inputs, and w.offsets with -Zero times each column's sum. If w.in is no
// multiple of four, the last quad is that of the last four inputs, with zeros
// for those already counted: kernels then never read past the end of a row.
// If wide, each quad takes two steps, in the form that [wideKernels] describes.
func packQuads(w *Weights, q []int8, layout panels, wide bool) {
	steps, cols := roundUp(w.in, quad)/quad, roundUp(w.out, layout.lanes)
	stored := steps
	if wide {
		stored *= 2
	}
	w.quads, w.offsets = resize(w.quads, stored*cols), resize(w.offsets, cols)
	raw := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(q))), len(q))
	for o := range w.out {
		first := o - o%layout.width
		_, stride := layout.at(first, w.out)
		column, weights := w.quads[first*stored+o-first:], raw[o*w.in:][:w.in]
		var sum, cross int32
		for step := range steps {
			var x uint32
			if from := step * quad; from+quad <= len(weights) {
				x = binary.LittleEndian.Uint32(weights[from:])
			} else {
				x = binary.LittleEndian.Uint32(weights[len(weights)-quad:]) & (^uint32(0) << (8 * (from + quad - len(weights))))
			}
			// A byte is -128 if its top bit is set and the rest carry nothing into it.
			x |= x &^ (x&0x7f7f7f7f + 0x7f7f7f7f) & 0x80808080 >> 7
			w0, w1, w2, w3 := int32(int8(x)), int32(int8(x>>8)), int32(int8(x>>16)), int32(x)>>24
			sum += w0 + w1 + w2 + w3
			if wide {
				column[2*step*stride], column[(2*step+1)*stride] = halves(w2, w3), halves(w0, w1)
				cross += w0*w2 + w1*w3
			} else {
				column[step*stride] = x
			}
		}
		w.offsets[o] = -Zero*sum - cross
	}
}

func halves(low, high int32) uint32 { return uint32(uint16(low)) | uint32(high)<<16 }
