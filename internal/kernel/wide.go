package kernel

import (
	"sync"
	"unsafe"
)

// wideKernels multiply bytes as 16-bit numbers, for processors whose byte
// multiplication saturates. Winograd's inner product (1968) halves the
// multiplications: for inputs a0..a3 and weights w0..w3,
//
//	(a0+w2)(a2+w0) + (a1+w3)(a3+w1) = a·w + (a0*a2 + a1*a3) + (w0*w2 + w1*w3)
//
// The first excess is summed once for each row, and the second is part of the
// offsets of the weights. Sums may wrap on the way, since the result fits.
type wideKernels struct {
	// widen turns each row of bytes into two words for each quad, after one word
	// that holds the row's excess. The last quad moves back by overlap.
	widen  func(dst *uint32, src *uint8, srcStride, rows, quads, overlap int)
	matMul func(c *float32, cStride int, add *float32, addStride, rows, cols, steps, aRow int,
		a, b *uint32, offsets *int32, scales, rowScales *float32)
}

// wideRows is how many rows are widened at a time: whole tiles, and enough to
// pay for fetching the weights again.
const wideRows = 64

// wideScratches is a pool because goroutines share Weights.
var wideScratches = sync.Pool{New: func() any { return new(Matrix[uint32]) }}

func (k *wideKernels) multiply(c Floats, a Bytes, rowScales []float32, w *Weights, scales []float32, add Floats) {
	scratch, depth := wideScratches.Get().(*Matrix[uint32]), roundUp(w.in, quad)
	steps := depth / 2
	scratch.Resize(min(wideRows, c.Rows), 1+steps)
	for from := 0; from < c.Rows; from += wideRows {
		rows := min(wideRows, c.Rows-from)
		k.widen(&scratch.Data[0], &a.Data[from*a.Stride], a.Stride, rows, depth/quad, depth-w.in)
		// Slicing from 0 leaves an absent addend or rowScales nil.
		k.matMul(&c.Data[from*c.Stride], floatSize*c.Stride, unsafe.SliceData(add.Data[from*add.Stride:]), floatSize*add.Stride,
			rows, c.Cols, steps, floatSize*scratch.Stride,
			&scratch.Data[0], &w.quads[0], &w.offsets[0], &scales[0], unsafe.SliceData(rowScales[min(from, len(rowScales)):]))
	}
	wideScratches.Put(scratch)
}
