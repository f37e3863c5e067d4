package nn

import (
	"example.com/arcline/internal/kernel"
	"example.com/arcline/internal/modelfile"
)

// A GRU is a layer of gated recurrent units. Each row of its input is one whole
// sequence. The columns of both its maps are [reset | update | candidate], and the
// reset gate applies after the recurrent product, so that a step takes only one.
type GRU struct{ input, recurrent *Linear }

// GRU adds a layer whose steps take in values and give units.
func (p *Params) GRU(name string, in, units int) *GRU {
	return &GRU{p.Linear(name+".input", in, 3*units), p.Linear(name+".recurrent", units, 3*units)}
}

// gruCell computes the state h from the one before and from both maps' outputs. It
// replaces gates, the input map's, by their activations.
func gruCell(h, previous, gates, recurrent []float32) {
	n := len(h)
	kernel.Axpy(gates[:2*n], 1, recurrent[:2*n])
	Sigmoid(gates[:2*n], gates[:2*n])
	reset, update, candidate := gates[:n], gates[n:2*n], gates[2*n:]
	kernel.MulAdd(candidate, reset, recurrent[2*n:])
	kernel.Tanh(candidate, candidate)
	copy(h, previous)
	kernel.Axpy(h, -1, candidate)
	kernel.Mul(h, h, update)
	kernel.Axpy(h, 1, candidate)
}

// GRU runs l over k steps and joins their outputs: n×k·in → n×k·units. x must not be
// a view of some columns.
func (t *Tape) GRU(l *GRU, x Var) Var {
	rows, in, n := x.Value.Rows, l.input.w.value.Rows, l.recurrent.w.value.Rows
	steps := x.Value.Cols / in
	inputs := t.Linear(l.input, x.Reshape(in)).Reshape(steps * 3 * n)
	y, state := t.output(rows, steps*n), Var{t.Zeros(rows, n), t.Zeros(rows, n)}
	for step := range steps {
		previous, recurrent := state, t.Linear(l.recurrent, state)
		h, gates := y.Columns(step*n, (step+1)*n), inputs.Columns(step*3*n, (step+1)*3*n)
		for i := range rows {
			gruCell(h.Value.Row(i), previous.Value.Row(i), gates.Value.Row(i), recurrent.Value.Row(i))
		}
		t.record(func() {
			for i := range rows {
				g, dg, r, dr := gates.Value.Row(i), gates.grad.Row(i), recurrent.Value.Row(i), recurrent.grad.Row(i)
				before, dBefore := previous.Value.Row(i), previous.grad.Row(i)
				for j, dh := range h.grad.Row(i) {
					reset, update, candidate := g[j], g[n+j], g[2*n+j]
					dCandidate := dh * (1 - update) * (1 - candidate*candidate)
					dReset := dCandidate * r[2*n+j] * reset * (1 - reset)
					dUpdate := dh * (before[j] - candidate) * update * (1 - update)
					dg[j], dg[n+j], dg[2*n+j] = dReset, dUpdate, dCandidate
					dr[j], dr[n+j], dr[2*n+j] = dReset, dUpdate, dCandidate*reset
					dBefore[j] += dh * update
				}
			}
		})
		state = h
	}
	return y
}

// A FrozenGRU is the int8 form of a [GRU].
type FrozenGRU struct{ input, recurrent Dense }

// Freeze returns the int8 form of the layer's running average.
func (l *GRU) Freeze() *FrozenGRU { return &FrozenGRU{*l.input.Freeze(), *l.recurrent.Freeze()} }

// Visit saves or loads a layer of the given shape.
func (g *FrozenGRU) Visit(c *modelfile.Codec, in, units int) {
	g.input.Visit(c.Scope("input"), in, 3*units)
	g.recurrent.Visit(c.Scope("recurrent"), units, 3*units)
}

// A GRUWorkspace is one goroutine's scratch space for [FrozenGRU.Apply].
type GRUWorkspace struct {
	rounded                 Rounded
	start, gates, recurrent kernel.Floats
}

// Apply sets y to the joined outputs of k steps: n×k·in → n×k·units.
func (g *FrozenGRU) Apply(y *kernel.Floats, x kernel.Floats, ws *GRUWorkspace) {
	in, n := g.input.in, g.recurrent.in
	steps := x.Cols / in
	y.Resize(x.Rows, steps*n)
	ws.start.Resize(x.Rows, n)
	clear(ws.start.Data)
	previous := ws.start
	for step := range steps {
		g.input.ApplyFloats(&ws.gates, x.Columns(step*in, (step+1)*in), &ws.rounded)
		g.recurrent.ApplyFloats(&ws.recurrent, previous, &ws.rounded)
		h := y.Columns(step*n, (step+1)*n)
		for i := range x.Rows {
			gruCell(h.Row(i), previous.Row(i), ws.gates.Row(i), ws.recurrent.Row(i))
		}
		previous = h
	}
}
