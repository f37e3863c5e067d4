package network

// An Architecture is one of the five models.
type Architecture int

// The models, in the paper's order. u is the window's embeddings, joined.
const (
	Fixed     Architecture = iota // a position-weighted sum of the embeddings
	Matrix                        // u
	Nonlinear                     // ReLU layers on u
	Attention                     // ReLU layers on u, each embedding scaled by sigmoid(Au)
	Recurrent                     // a GRU's outputs, joined
)

// A Shape fixes a network's layers. All end in a linear layer and a softmax over the classes.
type Shape struct {
	Encoding
	Architecture                 Architecture
	Width, Hidden, Layers, Units int
}

// widths returns the size of the input of each ReLU layer, and then of the last layer.
func (s Shape) widths() []int {
	switch s.Architecture {
	case Fixed:
		return []int{s.Width}
	case Recurrent:
		return []int{s.Window * s.Units}
	case Matrix:
		return []int{s.Window * s.Width}
	}
	widths := []int{s.Window * s.Width}
	for range s.Layers {
		widths = append(widths, s.Hidden)
	}
	return widths
}

// layer returns the sizes of linear layer i.
func (s Shape) layer(i int) (in, out int) {
	widths := append(s.widths(), s.Classes())
	return widths[i], widths[i+1]
}
