package train

import (
	"fmt"
	"math"
	"slices"
	"strconv"
)

// The plotting area, in the units of the viewBox in report.html.
const plotWidth, plotHeight = 400, 220

// A chart is curves over the epochs, laid out for SVG.
type chart struct {
	Title  string
	Curves []curve
	X, Y   []tick
}

type curve struct {
	Name   string
	Points []point
	value  func(Epoch) float64
}

type point struct {
	X, Y  int
	Label string
}

type tick struct {
	At    int
	Label string
}

func learningCurves(epochs []Epoch, parses bool) []chart {
	scores := []curve{{Name: "UPOS", value: func(e Epoch) float64 { return percent(e.Scores.UPOS) }}}
	if parses {
		scores = append(scores,
			curve{Name: "UAS", value: func(e Epoch) float64 { return percent(e.Scores.UAS) }},
			curve{Name: "LAS", value: func(e Epoch) float64 { return percent(e.Scores.LAS) }})
	} else {
		scores = append(scores, curve{Name: "All tags", value: func(e Epoch) float64 { return percent(e.Scores.AllTags) }})
	}
	loss := curve{Name: "Loss", value: func(e Epoch) float64 { return e.Loss }}
	return []chart{newChart("Dev scores, %", epochs, scores...), newChart("Training loss for each word", epochs, loss)}
}

func newChart(title string, epochs []Epoch, curves ...curve) chart {
	var values []float64
	for _, c := range curves {
		for _, e := range epochs {
			values = append(values, c.value(e))
		}
	}
	step := tickStep(slices.Max(values) - slices.Min(values))
	top := max(math.Ceil(slices.Max(values)/step), 1)
	bottom := min(math.Floor(slices.Min(values)/step), top-1)
	x := func(epoch int) int { return plotWidth * (epoch - 1) / max(len(epochs)-1, 1) }
	y := func(v float64) int { return int(math.Round(plotHeight * (top - v/step) / (top - bottom))) }

	ch := chart{Title: title, Curves: curves}
	for n := bottom; n <= top; n++ {
		ch.Y = append(ch.Y, tick{y(n * step), strconv.FormatFloat(n*step, 'g', 5, 64)})
	}
	every := max(int(tickStep(float64(len(epochs)))), 1)
	for epoch := every; epoch <= len(epochs); epoch += every {
		ch.X = append(ch.X, tick{x(epoch), strconv.Itoa(epoch)})
	}
	for i, c := range curves {
		for _, e := range epochs {
			label := fmt.Sprintf("epoch %d: %s %.2f", e.Number, c.Name, c.value(e))
			curves[i].Points = append(curves[i].Points, point{x(e.Number), y(c.value(e)), label})
		}
	}
	return ch
}

// tickStep returns 1, 2 or 5 times a power of ten, to cut a span into a few parts.
func tickStep(span float64) float64 {
	const parts, finest = 7, 0.01
	least := max(span/parts, finest)
	power := math.Pow(10, math.Floor(math.Log10(least)))
	for _, m := range []float64{1, 2, 5} {
		if m*power >= least {
			return m * power
		}
	}
	return 10 * power
}
