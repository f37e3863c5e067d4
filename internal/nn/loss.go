package nn

import (
	"github.com/chewxy/math32"

	"example.com/arcline/internal/kernel"
)

// CrossEntropy adds weight times the negative log-probability that the softmax of each
// row of logits gives to its target. A negative target skips the row.
func (t *Tape) CrossEntropy(logits Var, targets []int32, weight float32) {
	const floor = 1e-30 // keeps the logarithm finite
	p := t.scratch(1, logits.Value.Cols).Data
	for i, target := range targets {
		if target < 0 {
			continue
		}
		copy(p, logits.Value.Row(i))
		kernel.Softmax(p)
		t.loss -= float64(weight * math32.Log(p[target]+floor))
		p[target]--
		kernel.Axpy(logits.grad.Row(i), weight, p)
	}
}
