package train

// A plan says when the learning rates start to fall and when training ends, in epochs.
type plan struct {
	cooling float64
	last    int
}

// planAfter returns the plan that follows from the epochs so far. Once dev has not
// improved for Patience epochs, only a cool-down is left.
func (c Config) planAfter(history []Epoch) plan {
	p := plan{float64(c.Epochs) * float64(1-c.CoolDown), c.Epochs}
	best := 0
	for _, e := range history {
		if e.Best {
			best = e.Number
		}
		if e.Number-best >= c.Patience && float64(e.Number) < p.cooling {
			return plan{float64(e.Number), min(p.last, e.Number+int(c.CoolDown*float32(e.Number)))}
		}
	}
	return p
}

// pace returns the share of the learning rates that applies after some epochs.
func (p plan) pace(epochs float64) float32 {
	const least = 0.02
	if epochs <= p.cooling {
		return 1
	}
	return float32(max(least, (float64(p.last)-epochs)/(float64(p.last)-p.cooling)))
}
