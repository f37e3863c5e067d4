package syntax

// A Match is one way in which a pattern fits a sentence.
type Match struct {
	// ID and Form are those of the word that the pattern's first node stands for.
	ID   int    `json:"id"`
	Form string `json:"form"`
	// Nodes are the named nodes, in the pattern's order. One that was optional, or in
	// another alternative, may be missing.
	Nodes []Node `json:"nodes"`
}

// A Node is a word that a pattern has given a name.
type Node struct {
	Name string `json:"name"`
	ID   int    `json:"id"`
	Form string `json:"form"`
}

// Node returns the ID of the word with a name, or 0.
func (m Match) Node(name string) int {
	for _, n := range m.Nodes {
		if n.Name == name {
			return n.ID
		}
	}
	return 0
}
