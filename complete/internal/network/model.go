package network

import (
	"fmt"

	"example.com/arcline/complete/internal/code"
	"example.com/arcline/internal/kernel"
	"example.com/arcline/internal/modelfile"
	"example.com/arcline/internal/nn"
)

// A Model is a trained network in int8. It is immutable.
type Model struct {
	Shape
	embeddings nn.Embedding
	positions  []float32
	attention  nn.Dense
	gru        nn.FrozenGRU
	layers     []nn.Dense
}

// Visit saves or loads the weights of a model whose Shape is set.
func (m *Model) Visit(c *modelfile.Codec) {
	m.embeddings.Visit(c.Scope("embeddings"), m.Classes(), m.Width)
	switch m.Architecture {
	case Fixed:
		modelfile.Slice(c, "positions", &m.positions)
		c.Check(len(m.positions) == m.Window, "there are not %d position weights", m.Window)
	case Attention:
		m.attention.Visit(c.Scope("attention"), m.Window*m.Width, m.Window)
	case Recurrent:
		m.gru.Visit(c.Scope("gru"), m.Width, m.Units)
	}
	if c.Loading() {
		m.layers = make([]nn.Dense, len(m.widths()))
	}
	for i := range m.layers {
		in, out := m.layer(i)
		m.layers[i].Visit(c.Scope(fmt.Sprint("layer", i)), in, out)
	}
}

// A Workspace is one goroutine's scratch space. The zero value is ready to use.
type Workspace struct {
	windows           kernel.Matrix[int32]
	joined, x, weight kernel.Floats
	rounded           nn.Rounded
	gru               nn.GRUWorkspace
	document          *code.Document
	from, to          int // the positions whose results are held
}

// Forget drops the results that ws holds. It must be called when their document changes.
func (ws *Workspace) Forget() { ws.document = nil }

// A Prediction is a network's output for one position. It lasts until its Workspace is used again.
type Prediction struct {
	// Keys holds the probability of each key.
	Keys []float32
	// Pointers holds that of each place in the window. It is 0 unless the place has the
	// first occurrence of a token that is not a key.
	Pointers []float32
	// Attention holds the weight of each place, if the model has attention.
	Attention []float32
}

// Predict returns the prediction at a position. It computes those of the next positions
// in the same batch, each from its own window, for a caller that goes on to them.
func (m *Model) Predict(ws *Workspace, d *code.Document, at int) Prediction {
	if d != ws.document || at < ws.from || at >= ws.to {
		ws.document, ws.from, ws.to = d, at, min(at+nn.BlockRows, len(d.IDs)+1)
		m.run(ws)
	}
	row := ws.x.Row(at - ws.from)
	p := Prediction{Keys: row[:m.Keys], Pointers: row[m.Keys:]}
	if m.Architecture == Attention {
		p.Attention = ws.weight.Row(at - ws.from)
	}
	return p
}

func (m *Model) run(ws *Workspace) {
	rows := ws.to - ws.from
	ws.windows.Resize(rows, m.Window)
	ws.joined.Resize(rows, m.Window*m.Width)
	clear(ws.joined.Data)
	for i := range rows {
		m.Encode(ws.windows.Row(i), ws.document, ws.from+i)
		joined := ws.joined.Row(i)
		for j, class := range ws.windows.Row(i) {
			if class != code.None {
				m.embeddings.AddTo(joined[j*m.Width:(j+1)*m.Width], class)
			}
		}
	}
	x := m.summarise(ws)
	for i := range m.layers {
		if i > 0 {
			nn.ReLU(x.Data, x.Data)
		}
		m.layers[i].ApplyFloats(&ws.x, x, &ws.rounded)
		x = ws.x
	}
	for i := range rows {
		const impossible = -1e30
		row := x.Row(i)
		for j, class := range ws.windows.Row(i) {
			if int(class) != m.Keys+j {
				row[m.Keys+j] = impossible
			}
		}
		kernel.Softmax(row)
	}
}

// summarise turns the joined embeddings into the input of the linear layers.
func (m *Model) summarise(ws *Workspace) kernel.Floats {
	u := ws.joined
	switch m.Architecture {
	case Fixed:
		ws.x.Resize(u.Rows, m.Width)
		clear(ws.x.Data)
		for i := range u.Rows {
			for j, w := range m.positions {
				kernel.Axpy(ws.x.Row(i), w, u.Row(i)[j*m.Width:(j+1)*m.Width])
			}
		}
		return ws.x
	case Attention:
		m.attention.ApplyFloats(&ws.weight, u, &ws.rounded)
		nn.Sigmoid(ws.weight.Data, ws.weight.Data)
		for i := range u.Rows {
			nn.Weigh(u.Row(i), ws.weight.Row(i))
		}
	case Recurrent:
		m.gru.Apply(&ws.x, u, &ws.gru)
		return ws.x
	}
	return u
}
