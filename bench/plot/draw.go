package main

import (
	"fmt"
	"html"
	"image"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

const (
	width, height = 760, 440
	// The most that a character of a label takes, on average, and the height of its line.
	charWidth, lineHeight = 7, 16
	radius                = 6
	lasStep               = 5
)

// The plot brings its own background, so it is legible even where a page's theme is not
// the browser's.
const style = `<style>
svg { --paper: #fff; --ink: #1f2328; --faint: #59636e; --grid: #e4e7eb; --ours: #0b62d6; font: 13px system-ui, sans-serif }
@media (prefers-color-scheme: dark) { svg { --paper: #0d1117; --ink: #e6edf3; --faint: #9aa4af; --grid: #262c36; --ours: #6cb2ff } }
g { color: var(--ink) } .axes { color: var(--faint) } .ours { color: var(--ours); font-weight: 600 }
rect { fill: var(--paper) } text { fill: currentColor; stroke: var(--paper); stroke-width: 3; paint-order: stroke }
line { stroke: var(--faint); stroke-dasharray: 4 4 } .axes line { stroke: var(--grid); stroke-dasharray: none }
circle { fill: currentColor; stroke: currentColor; stroke-width: 2 } .published circle { fill: var(--paper) }
</style>
`

var frame = image.Rect(60, 36, width-44, height-56)

// A canvas spans whole decades of speed and whole steps of LAS.
type canvas struct {
	strings.Builder
	slowest, fastest float64 // powers of ten
	lowest, highest  float64
	taken            []image.Rectangle // what a label must not cover
}

func draw(systems []system) string {
	c := &canvas{slowest: math.Inf(1), lowest: math.Inf(1)}
	for _, s := range systems {
		if s.speed > 0 {
			c.slowest, c.fastest = min(c.slowest, math.Floor(math.Log10(s.speed))), max(c.fastest, math.Floor(math.Log10(s.speed))+1)
		}
		if s.las > 0 { // a point of room on each side
			c.lowest, c.highest = min(c.lowest, lasStep*math.Floor((s.las-1)/lasStep)), max(c.highest, lasStep*math.Ceil((s.las+1)/lasStep))
		}
	}
	fmt.Fprintf(c, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" width="%[1]d" role="img">`+"\n", width, height)
	fmt.Fprintf(c, "<title>Accuracy against speed</title>\n%s"+`<rect width="100%%" height="100%%" rx="6"/>`+"\n", style)
	c.axes()
	for _, s := range systems {
		c.group(s.class(), func() { c.mark(s) })
	}
	for _, s := range systems {
		c.group(s.class(), func() { c.label(s) })
	}
	return c.String() + "</svg>\n"
}

func (s system) class() string {
	class := "measured"
	if s.published {
		class = "published"
	}
	if strings.HasPrefix(s.name, "Arcline") {
		class += " ours"
	}
	return class
}

func (c *canvas) x(speed float64) int {
	return frame.Min.X + int(float64(frame.Dx())*(math.Log10(speed)-c.slowest)/(c.fastest-c.slowest))
}

func (c *canvas) y(las float64) int {
	return frame.Max.Y - int(float64(frame.Dy())*(las-c.lowest)/(c.highest-c.lowest))
}

func (c *canvas) axes() {
	c.group("axes", func() {
		for power := c.slowest; power <= c.fastest; power++ {
			speed := math.Pow(10, power)
			x, tick := c.x(speed), message.NewPrinter(language.English).Sprint(int(speed))
			c.line(x, frame.Min.Y, x, frame.Max.Y)
			c.text(x, frame.Max.Y+20, "middle", tick)
		}
		for las := c.lowest; las <= c.highest; las += lasStep {
			c.line(frame.Min.X, c.y(las), frame.Max.X, c.y(las))
			c.text(frame.Min.X-10, c.y(las)+4, "end", fmt.Sprint(las))
		}
		c.text(frame.Min.X-10, frame.Min.Y-16, "end", "LAS")
		c.text(frame.Min.X+frame.Dx()/2, height-12, "middle", "words a second on one core (log scale)")
		c.text(frame.Max.X, frame.Min.Y-16, "end", "● measured \u00a0 ○ published \u00a0 dashed: one figure only")
	})
}

// place returns the point or the line that stands for s.
func (c *canvas) place(s system) image.Rectangle {
	at := frame
	if s.speed > 0 {
		at.Min.X, at.Max.X = c.x(s.speed), c.x(s.speed)
	}
	if s.las > 0 {
		at.Min.Y, at.Max.Y = c.y(s.las), c.y(s.las)
	}
	return at
}

func (c *canvas) mark(s system) {
	at := c.place(s)
	if s.isPoint() {
		fmt.Fprintf(c, `<circle cx="%d" cy="%d" r="%d"/>`, at.Min.X, at.Min.Y, radius-1)
		c.taken = append(c.taken, at.Inset(-radius))
	} else {
		c.line(at.Min.X, at.Min.Y, at.Max.X, at.Max.Y)
	}
}

// label writes the name in the first free place around the mark, or around a line's end.
func (c *canvas) label(s system) {
	const gap = radius + 4
	name := s.name
	if s.published && !s.isPoint() {
		name += " (published)"
	}
	w := charWidth * utf8.RuneCountInString(name)
	type spot struct {
		dx, dy int // of the label's top left corner
		anchor string
	}
	spots := []spot{
		{gap, -lineHeight / 2, "start"}, {-gap - w, -lineHeight / 2, "end"},
		{-w / 2, -gap - lineHeight, "middle"}, {-w / 2, gap, "middle"},
	}
	if !s.isPoint() {
		spots = []spot{{4, -lineHeight - 2, "start"}, {-4 - w, -lineHeight - 2, "end"}, {4, -2*lineHeight - 4, "start"}}
	}
	box := func(p spot) image.Rectangle {
		return image.Rect(0, 0, w, lineHeight).Add(c.place(s).Max).Add(image.Pt(p.dx, p.dy))
	}
	best := spots[max(0, slices.IndexFunc(spots, func(p spot) bool {
		return box(p).In(frame) && !slices.ContainsFunc(c.taken, box(p).Overlaps)
	}))]
	b := box(best)
	c.taken = append(c.taken, b)
	c.text(b.Min.X+map[string]int{"middle": w / 2, "end": w}[best.anchor], b.Max.Y-4, best.anchor, name)
}

func (c *canvas) group(class string, content func()) {
	fmt.Fprintf(c, `<g class="%s">`, class)
	content()
	c.WriteString("</g>\n")
}

func (c *canvas) line(x1, y1, x2, y2 int) {
	fmt.Fprintf(c, `<line x1="%d" y1="%d" x2="%d" y2="%d"/>`, x1, y1, x2, y2)
}

func (c *canvas) text(x, y int, anchor, text string) {
	fmt.Fprintf(c, `<text x="%d" y="%d" text-anchor="%s">%s</text>`, x, y, anchor, html.EscapeString(text))
}
