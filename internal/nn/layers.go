package nn

import "example.com/arcline/internal/kernel"

// Linear applies l: n×in → n×out.
func (t *Tape) Linear(l *Linear, x Var) Var {
	y := t.output(x.Value.Rows, l.w.value.Cols)
	kernel.MatMul(y.Value, x.Value, &l.w.forward, l.b.value)
	t.record(func() { t.linearBackward(l, x, y.grad) })
	return y
}

func (t *Tape) linearBackward(l *Linear, x Var, dy kernel.Floats) {
	t.packed.Pack(dy)
	kernel.MatMulT(t.dense[l.w.index], x.Value, &t.packed)
	db := t.dense[l.b.index].Data
	for i := range dy.Rows {
		kernel.Axpy(db, 1, dy.Row(i))
	}
	if x.learns() {
		kernel.MatMul(x.grad, dy, &l.w.backward, x.grad)
	}
}

// Match returns the dot product of every row of a with every row of b: n×d, m×d → n×m.
func (t *Tape) Match(a, b Var) Var {
	y := t.output(a.Value.Rows, b.Value.Rows)
	t.packed.PackT(b.Value)
	kernel.MatMul(y.Value, a.Value, &t.packed, kernel.Floats{})
	t.record(func() {
		t.packed.Pack(b.Value)
		kernel.MatMul(a.grad, y.grad, &t.packed, a.grad)
		t.packed.Pack(a.Value)
		kernel.MatMulT(b.grad, y.grad, &t.packed)
	})
	return y
}

// rowwise records a function of x whose output row i depends on row i alone.
func (t *Tape) rowwise(x Var, forward func(y, x []float32), backward func(y Var, i int)) Var {
	y := t.output(x.Value.Rows, x.Value.Cols)
	for i := range x.Value.Rows {
		forward(y.Value.Row(i), x.Value.Row(i))
	}
	if x.learns() {
		t.record(func() {
			for i := range x.Value.Rows {
				backward(y, i)
			}
		})
	}
	return y
}

// Tanh squashes each element into (-1, 1).
func (t *Tape) Tanh(x Var) Var {
	return t.rowwise(x, kernel.Tanh, func(y Var, i int) { kernel.TanhGrad(x.grad.Row(i), y.grad.Row(i), y.Value.Row(i)) })
}

// Cube raises each element to the third power.
func (t *Tape) Cube(x Var) Var {
	return t.rowwise(x, kernel.Cube, func(y Var, i int) { kernel.CubeGrad(x.grad.Row(i), y.grad.Row(i), x.Value.Row(i)) })
}

// Mul multiplies two matrices of one shape element by element.
func (t *Tape) Mul(a, b Var) Var {
	y := t.output(a.Value.Rows, a.Value.Cols)
	for i := range y.Value.Rows {
		kernel.Mul(y.Value.Row(i), a.Value.Row(i), b.Value.Row(i))
	}
	t.record(func() {
		for i := range y.Value.Rows {
			if a.learns() {
				kernel.MulAdd(a.grad.Row(i), y.grad.Row(i), b.Value.Row(i))
			}
			if b.learns() {
				kernel.MulAdd(b.grad.Row(i), y.grad.Row(i), a.Value.Row(i))
			}
		}
	})
	return y
}

// Dropout zeroes each element with probability p and scales the rest to keep the mean.
func (t *Tape) Dropout(x Var, p float32) Var {
	if p == 0 {
		return x
	}
	mask := t.scratch(x.Value.Rows, x.Value.Cols)
	kernel.DropoutMask(mask.Data, p, t.Rand.Uint32())
	return t.Mul(x, Constant(mask))
}

// Add sums matrices of one shape.
func (t *Tape) Add(xs ...Var) Var {
	rows, cols := xs[0].Value.Rows, xs[0].Value.Cols
	y := Var{t.Zeros(rows, cols), t.Zeros(rows, cols)}
	for _, x := range xs {
		accumulate(y.Value, x.Value)
		if x.learns() {
			t.record(func() { accumulate(x.grad, y.grad) })
		}
	}
	return y
}

func accumulate(sum, x kernel.Floats) {
	for i := range x.Rows {
		kernel.Axpy(sum.Row(i), 1, x.Row(i))
	}
}

// Scale multiplies each element by a.
func (t *Tape) Scale(x Var, a float32) Var {
	return t.rowwise(x,
		func(y, x []float32) { copy(y, x); kernel.Scale(y, a) },
		func(y Var, i int) { kernel.Axpy(x.grad.Row(i), a, y.grad.Row(i)) })
}
