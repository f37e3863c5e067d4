package kernel

import "math"

// The normal distribution function is close to (1+tanh(x*p(x*x)))/2, where p has these
// coefficients. p turns down far out, so x is held within geluLimit, where tanh is 1.
const (
	geluLimit           = 5
	gelu0, gelu1, gelu2 = 0.7975079, 0.03700565, -0.000351517
)

// GELU multiplies each x by the normal distribution function at x, to within 3e-4.
func GELU(x []float32) { active.gelu(x) }

func geluGo(x []float32) {
	for i, v := range x {
		u := clamp(v, geluLimit)
		z := u * u
		x[i] = v * (0.5*tanh(u*(gelu0+z*(gelu1+z*gelu2))) + 0.5)
	}
}

// LayerNorm computes x = (x-mean)/sqrt(variance+eps)*gain + bias.
func LayerNorm(x, gain, bias []float32, eps float32) {
	require(len(gain) == len(x) && len(bias) == len(x), lengthsDiffer)
	active.layerNorm(x, gain, bias, float32(len(x)), eps)
}

func layerNormGo(x, gain, bias []float32, n, eps float32) {
	var sum, squares float32
	for _, v := range x {
		sum += v
	}
	mean := sum / n
	for _, v := range x {
		squares += (v - mean) * (v - mean)
	}
	factor := 1 / float32(math.Sqrt(float64(squares/n+eps)))
	for i, v := range x {
		x[i] = (v-mean)*factor*gain[i] + bias[i]
	}
}
