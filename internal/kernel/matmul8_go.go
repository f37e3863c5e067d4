package kernel

// Plain Go multiplies three weights at once, as 21-bit fields of an int64.
const (
	fieldBits  = 21
	wordFields = 3
	panelWords = 5 // with more sums, the compiler runs out of registers on amd64
	wordPanel  = wordFields * panelWords
	// fieldDepth products of at most 128*127 fit a signed field.
	fieldDepth = 64
)

// packWords fills w.words with panels of wordPanel columns.
func packWords(w *Weights, q []int8) {
	w.words = make([][panelWords]int64, roundUp(w.out, wordPanel)/wordPanel*w.in)
	for o := range w.out {
		words := w.words[o/wordPanel*w.in:]
		word, unit := o%wordPanel/wordFields, int64(1)<<(o%wordFields*fieldBits)
		for i, v := range q[o*w.in:][:w.in] {
			words[i][word] += int64(max(v, -maxQ)) * unit
		}
	}
}

func matMul8Go(c Floats, a Bytes, rowScales []float32, w *Weights, scales []float32, add Floats) {
	for col := 0; col < w.out; col += wordPanel {
		panel := w.words[col/wordPanel*w.in:]
		end := min(col+wordPanel, w.out)
		for r := range c.Rows {
			var sums [wordPanel]int32
			row := a.Row(r)
			for k := 0; k < len(row); k += fieldDepth {
				s0, s1, s2, s3, s4 := dotWords(row[k:min(k+fieldDepth, len(row))], panel[k:])
				addFields(sums[0*wordFields:], s0)
				addFields(sums[1*wordFields:], s1)
				addFields(sums[2*wordFields:], s2)
				addFields(sums[3*wordFields:], s3)
				addFields(sums[4*wordFields:], s4)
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

// dotWords multiplies a panel by up to fieldDepth inputs. Inlined, it would
// have to share the registers with its caller.
//
//go:noinline
func dotWords(a []uint8, panel [][panelWords]int64) (s0, s1, s2, s3, s4 int64) {
	panel = panel[:len(a)]
	for i, b := range a {
		x, w := int64(b)-Zero, &panel[i]
		s0 += x * w[0]
		s1 += x * w[1]
		s2 += x * w[2]
		s3 += x * w[3]
		s4 += x * w[4]
	}
	return s0, s1, s2, s3, s4
}

func addFields(sums []int32, word int64) {
	// Half a field added to each makes them all positive, so none borrows.
	const half, mask = 1 << (fieldBits - 1), 1<<fieldBits - 1
	word += half | half<<fieldBits | half<<(2*fieldBits)
	sums[0] += int32(word&mask) - half
	sums[1] += int32(word>>fieldBits&mask) - half
	sums[2] += int32(word>>(2*fieldBits)) - half
}
