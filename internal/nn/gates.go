package nn

import (
	"math"

	"example.com/arcline/internal/kernel"
)

// ReLU sets y to x with its negative elements zeroed. y may be x.
func ReLU(y, x []float32) {
	for i, v := range x[:len(y)] {
		bits := math.Float32bits(v)
		y[i] = math.Float32frombits(bits &^ uint32(int32(bits)>>31)) // a branch would be mispredicted
	}
}

// ReLU zeroes each negative element.
func (t *Tape) ReLU(x Var) Var {
	return t.rowwise(x, ReLU, func(y Var, i int) {
		dx, dy := x.grad.Row(i), y.grad.Row(i)
		for j, v := range y.Value.Row(i) {
			positive := uint32(-int32(math.Float32bits(v)) >> 31)
			dx[j] += math.Float32frombits(math.Float32bits(dy[j]) & positive)
		}
	})
}

// Sigmoid sets y to the logistic function of x. y may be x.
func Sigmoid(y, x []float32) {
	copy(y, x)
	kernel.Scale(y, 0.5)
	kernel.Tanh(y, y)
	for i, v := range y {
		y[i] = 0.5*v + 0.5
	}
}

// Sigmoid squashes each element into (0, 1).
func (t *Tape) Sigmoid(x Var) Var {
	return t.rowwise(x, Sigmoid, func(y Var, i int) {
		dx, dy := x.grad.Row(i), y.grad.Row(i)
		for j, v := range y.Value.Row(i) {
			dx[j] += dy[j] * v * (1 - v)
		}
	})
}

// Weigh cuts x into as many blocks as there are weights, and multiplies each by its weight.
func Weigh(x, weights []float32) {
	d := len(x) / len(weights)
	for j, w := range weights {
		kernel.Scale(x[j*d:(j+1)*d], w)
	}
}

// Weigh multiplies each block of d columns by its own weight: n×k·d, n×k → n×k·d.
func (t *Tape) Weigh(x, weights Var) Var {
	y, d := t.output(x.Value.Rows, x.Value.Cols), x.Value.Cols/weights.Value.Cols
	copyRows(y.Value, x.Value)
	for i := range y.Value.Rows {
		Weigh(y.Value.Row(i), weights.Value.Row(i))
	}
	t.record(func() {
		for i := range y.Value.Rows {
			value, dx, dy, dw := x.Value.Row(i), x.grad.Row(i), y.grad.Row(i), weights.grad.Row(i)
			for j, w := range weights.Value.Row(i) {
				from, to := j*d, (j+1)*d
				kernel.Axpy(dx[from:to], w, dy[from:to])
				dw[j] += kernel.Dot(dy[from:to], value[from:to])
			}
		}
	})
	return y
}
