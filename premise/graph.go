package premise

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"

	"gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"

	"example.com/arcline/premise/agda"
)

// Statistics describe the reference graph, which has an edge from each definition to
// every other one that its type or body names.
type Statistics struct {
	Modules, Nodes, Edges int
	Weak, Strong          Components
}

// Components are a graph's connected parts.
type Components struct{ Count, Largest int }

func (s Statistics) String() string {
	return fmt.Sprintf("modules: %d\nnodes: %d\nedges: %d\nweak components: %d (largest %d)\nstrong components: %d (largest %d)",
		s.Modules, s.Nodes, s.Edges, s.Weak.Count, s.Weak.Largest, s.Strong.Count, s.Strong.Largest)
}

// eachEdge passes each reference, and whether it is in the "type" or the "body".
func (x *index) eachEdge(use func(from, to int32, part string)) {
	for i := range x.entries {
		for _, to := range x.entries[i].typeRefs {
			use(int32(i), to, "type")
		}
		for _, to := range x.entries[i].bodyRefs {
			use(int32(i), to, "body")
		}
	}
}

// Statistics measures the library's reference graph.
func (m *Model) Statistics() Statistics {
	g := simple.NewDirectedGraph()
	for i := range m.index().entries {
		g.AddNode(simple.Node(i))
	}
	m.index().eachEdge(func(from, to int32, _ string) { g.SetEdge(simple.Edge{F: simple.Node(from), T: simple.Node(to)}) })
	measure := func(parts [][]graph.Node) Components {
		c := Components{Count: len(parts)}
		for _, part := range parts {
			c.Largest = max(c.Largest, len(part))
		}
		return c
	}
	return Statistics{
		Modules: len(m.library), Nodes: len(m.index().entries), Edges: g.Edges().Len(),
		Weak: measure(topo.ConnectedComponents(graph.Undirect{G: g})), Strong: measure(topo.TarjanSCC(g)),
	}
}

// WriteGraph writes a line for each reference: two IDs and "type" or "body", with tabs between.
func (m *Model) WriteGraph(w io.Writer) error {
	out := bufio.NewWriter(w)
	m.index().eachEdge(func(from, to int32, part string) {
		fmt.Fprintf(out, "%s\t%s\t%s\n", m.index().entries[from].ID, m.index().entries[to].ID, part)
	})
	return out.Flush()
}

// WriteDefinitions writes a line of JSON for each definition, with its type and body as s-expressions.
func (m *Model) WriteDefinitions(w io.Writer) error {
	type record struct {
		ID     string    `json:"id"`
		Module string    `json:"module"`
		Name   string    `json:"name"`
		Kind   agda.Kind `json:"kind"`
		Line   int       `json:"line"`
		Type   string    `json:"type"`
		Body   string    `json:"body"`
	}
	out := bufio.NewWriter(w)
	lines := json.NewEncoder(out)
	lines.SetEscapeHTML(false)
	for _, module := range m.library {
		for _, d := range module.Definitions {
			if err := lines.Encode(record{d.ID, module.Name, d.Path, d.Kind, d.Line, d.Type.String(), d.Body.String()}); err != nil {
				return err
			}
		}
	}
	return out.Flush()
}
