package nn

import "example.com/arcline/internal/kernel"

// Lookup sums each run of k rows of table that ids names, skipping negative ids:
// n·k ids → n×cols. The tape keeps ids until the shard ends.
func (t *Tape) Lookup(table *Table, ids []int32, k int) Var {
	rows, cols := len(ids)/k, table.Values.Cols
	y := Var{t.Zeros(rows, cols), t.Zeros(rows, cols)}
	for i, id := range ids {
		if id >= 0 {
			kernel.Axpy(y.Value.Row(i/k), 1, table.Values.Row(int(id)))
		}
	}
	t.record(func() {
		for i, id := range ids {
			if id >= 0 {
				t.sparse[table.index].add(id, y.grad.Row(i/k))
			}
		}
	})
	return y
}

// All returns every row of a small table.
func (t *Tape) All(table *Table) Var {
	ids := make([]int32, table.Values.Rows)
	for i := range ids {
		ids[i] = int32(i)
	}
	return t.Lookup(table, ids, 1)
}

// Gather joins one row of each source side by side. With k sources, part j of output
// row r is row rows[r·k+j] of source j. The tape keeps rows until the shard ends.
func (t *Tape) Gather(rows []int32, sources ...Var) Var {
	k, cols := len(sources), 0
	for _, s := range sources {
		cols += s.Value.Cols
	}
	y := t.output(len(rows)/k, cols)
	for r := range y.Value.Rows {
		out := y.Value.Row(r)
		for j := range sources {
			out = out[copy(out, sources[j].Value.Row(int(rows[r*k+j]))):]
		}
	}
	t.record(func() {
		for r := range y.grad.Rows {
			dy := y.grad.Row(r)
			for j := range sources {
				s := &sources[j]
				if s.learns() {
					kernel.Axpy(s.grad.Row(int(rows[r*k+j])), 1, dy[:s.grad.Cols])
				}
				dy = dy[s.Value.Cols:]
			}
		}
	})
	return y
}

// Concat joins matrices side by side: n×a, n×b → n×(a+b).
func (t *Tape) Concat(xs ...Var) Var {
	if len(xs) == 1 {
		return xs[0]
	}
	rows := make([]int32, xs[0].Value.Rows*len(xs))
	for i := range rows {
		rows[i] = int32(i / len(xs))
	}
	return t.Gather(rows, xs...)
}

// Stack puts a above b: n×d, m×d → (n+m)×d.
func (t *Tape) Stack(a, b Var) Var {
	n, all := a.Value.Rows, a.Value.Rows+b.Value.Rows
	y := t.output(all, a.Value.Cols)
	copyRows(y.Value, a.Value)
	copyRows(y.Value.Slice(n, all), b.Value)
	t.record(func() {
		accumulate(a.grad, y.grad.Slice(0, n))
		accumulate(b.grad, y.grad.Slice(n, all))
	})
	return y
}

// copyRows copies as many leading rows as both matrices have.
func copyRows(dst, src kernel.Floats) {
	for i := range min(dst.Rows, src.Rows) {
		copy(dst.Row(i), src.Row(i))
	}
}
