package kernel

// Plain Go multiplies three weights at once, as 21-bit fields of an int64.
const (
	fieldBits  = 21
	wordFields = 3
	panelWords = 8 // as many sums as there are registers for
	wordPanel  = wordFields * panelWords
	// fieldDepth products of at most 128*127 fit a signed field.
	fieldDepth = 64
)

// packWords fills w.words with panels of wordPanel columns.
func packWords(w *Weights, q []int8) {
	w.words = resize(w.words, roundUp(w.out, wordPanel)/wordFields*w.in)
	for o := range w.out {
		words := w.words[o/wordPanel*panelWords*w.in:]
		word, unit := o%wordPanel/wordFields, int64(1)<<(o%wordFields*fieldBits)
		for i, v := range q[o*w.in:][:w.in] {
			words[i*panelWords+word] += int64(max(v, -maxQ)) * unit
		}
	}
}

func matMul8Go(c Floats, a Bytes, rowScales []float32, w *Weights, scales []float32, add Floats) {
	for col := 0; col < w.out; col += wordPanel {
		panel := w.words[col/wordFields*w.in:]
		end := min(col+wordPanel, w.out)
		for r := range c.Rows {
			var sums [wordPanel]int32
			row := a.Row(r)
			for k := 0; k < len(row); k += fieldDepth {
				dotWords(&sums, row[k:min(k+fieldDepth, len(row))], panel[k*panelWords:])
			}
			rowScale := float32(1)
			if rowScales != nil {
				rowScale = rowScales[r]
			}
			out := c.Row(r)[col:end]
			for j, scale := range scales[col:end] {
				v := float32(float32(sums[j]) * scale * rowScale)
				if add.Data != nil {
					v += add.Data[r*add.Stride+col+j]
				}
				out[j] = v
			}
		}
	}
}

// dotWords adds to sums the products of a panel with up to fieldDepth inputs.
func dotWords(sums *[wordPanel]int32, a []uint8, panel []int64) {
	var s0, s1, s2, s3, s4, s5, s6, s7 int64
	for i, b := range a {
		x, w := int64(b)-Zero, (*[panelWords]int64)(panel[i*panelWords:])
		s0 += x * w[0]
		s1 += x * w[1]
		s2 += x * w[2]
		s3 += x * w[3]
		s4 += x * w[4]
		s5 += x * w[5]
		s6 += x * w[6]
		s7 += x * w[7]
	}
	// Half a field added to each makes them all positive, so none borrows.
	const half, mask = 1 << (fieldBits - 1), 1<<fieldBits - 1
	for j, s := range [...]int64{s0, s1, s2, s3, s4, s5, s6, s7} {
		s += half | half<<fieldBits | half<<(2*fieldBits)
		sums[wordFields*j] += int32(s&mask) - half
		sums[wordFields*j+1] += int32(s>>fieldBits&mask) - half
		sums[wordFields*j+2] += int32(s>>(2*fieldBits)) - half
	}
}
