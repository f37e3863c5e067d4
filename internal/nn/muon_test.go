package nn

import (
	"math"
	"slices"
	"testing"

	"example.com/arcline/internal/kernel"
)

func TestMuonEvensOutSingularValues(t *testing.T) {
	for _, shape := range [][2]int{{5, 40}, {40, 5}} {
		var m muon
		m.x = kernel.New[float32](shape[0], shape[1])
		values := []float32{30, -8, 2, 1, -0.5}
		for i, v := range values {
			m.x.Row(i)[4-i] = v
		}
		m.orthogonalize()
		for i, v := range values {
			if got := m.x.Row(i)[4-i]; math.Abs(float64(got)-math.Copysign(1, float64(v))) > 0.35 {
				t.Errorf("%v: %v became %v", shape, v, got)
			}
		}
	}
}

func TestMuonTakesNoStepOnAVanishingGradient(t *testing.T) {
	w := NewParams(1).Linear("layer", 64, 64).w
	before, gradient := slices.Clone(w.value.Data), slices.Repeat([]float32{1e-23}, len(w.value.Data))
	gradient[0] = 4e-23 // the only one whose square is not 0
	new(muon).step(w, gradient, 0, 0.01)
	if !slices.Equal(w.value.Data, before) {
		t.Errorf("the first weight went from %v to %v", before[0], w.value.Data[0])
	}
}
