package main

import (
	"encoding/xml"
	"math"
	"strings"
	"testing"
)

const head = "system,LAS,words/s,source\n"

func TestPointsLieOnALogAxis(t *testing.T) {
	systems, err := read(strings.NewReader(head + "a<b,70,100,measured\nc,75,1000,published\nd,80,10000,measured\ne,,500,measured\n"))
	if err != nil {
		t.Fatal(err)
	}
	var svg struct {
		Points []struct {
			X int `xml:"cx,attr"`
			Y int `xml:"cy,attr"`
		} `xml:"g>circle"`
	}
	if err := xml.Unmarshal([]byte(draw(systems)), &svg); err != nil {
		t.Fatal(err)
	}
	p := svg.Points
	if len(p) != 3 || p[0].X >= p[1].X || p[0].Y <= p[1].Y || math.Abs(float64(p[0].X+p[2].X-2*p[1].X)) > 1 {
		t.Errorf("points at %v", p)
	}
}

func TestBadDataIsRefused(t *testing.T) {
	for _, data := range []string{"", "a,70,100,measured\n", head, head + "a,70,0,measured\n", head + "a,NaN,9,measured\n", head + "a,70,9,guessed\n"} {
		if _, err := read(strings.NewReader(data)); err == nil {
			t.Errorf("accepted %q", data)
		}
	}
}
