package nn

import (
	"github.com/chewxy/math32"

	"example.com/arcline/internal/kernel"
)

// muon is one worker's scratch space for Muon (Jordan and others, 2024), which steps a matrix
// along its momentum with all singular values made about equal.
type muon struct {
	x, next, gram, factor kernel.Floats
	packed                kernel.Packed
}

// step moves w against its gradient, which it clears. The step's elements are about a fifth
// of rate in size, whatever the shape.
func (m *muon) step(w *weight, gradient []float32, momentum, rate float32) {
	rows, cols := w.value.Rows, w.value.Cols
	kernel.Scale(w.history, momentum)
	kernel.Axpy(w.history, 1, gradient)
	m.x.Resize(rows, cols)
	copy(m.x.Data, gradient)
	clear(gradient)
	kernel.Axpy(m.x.Data, momentum, w.history) // Nesterov's look ahead
	// Where squares underflow the norm is too small, and the Newton–Schulz steps would explode.
	const leastSquares = 1e-24
	if kernel.Dot(m.x.Data, m.x.Data) < leastSquares {
		return
	}
	m.packed.BFloat16 = w.forward.BFloat16
	m.orthogonalize()
	kernel.Axpy(w.value.Data, -rate*0.2*math32.Sqrt(float32(max(rows, cols))), m.x.Data)
}

// orthogonalize brings the singular values of m.x near 1 by Newton–Schulz steps. Each maps a
// singular value s to as + bs³ + cs⁵, which raises small ones fast and need not converge.
func (m *muon) orthogonalize() {
	const (
		steps   = 5
		a, b, c = 3.4445, -4.7750, 2.0315
	)
	kernel.Normalize(m.x.Data)
	side, wide := min(m.x.Rows, m.x.Cols), m.x.Rows <= m.x.Cols
	m.gram.Resize(side, side)
	m.factor.Resize(side, side)
	m.next.Resize(m.x.Rows, m.x.Cols)
	for range steps {
		if wide {
			m.packed.PackT(m.x)
			kernel.MatMul(m.gram, m.x, &m.packed, kernel.Floats{})
		} else {
			clear(m.gram.Data)
			m.packed.Pack(m.x)
			kernel.MatMulT(m.gram, m.x, &m.packed)
		}
		m.multiply(m.factor, m.gram, m.gram)
		kernel.Scale(m.factor.Data, c)
		kernel.Axpy(m.factor.Data, b, m.gram.Data)
		for i := range side {
			m.factor.Row(i)[i] += a
		}
		if wide {
			m.multiply(m.next, m.factor, m.x)
		} else {
			m.multiply(m.next, m.x, m.factor)
		}
		m.x, m.next = m.next, m.x
	}
}

func (m *muon) multiply(product, left, right kernel.Floats) {
	m.packed.Pack(right)
	kernel.MatMul(product, left, &m.packed, kernel.Floats{})
}
