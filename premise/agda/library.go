// Package agda gets definitions out of Agda. It reads the pages that agda --html writes,
// runs agda to make them, and asks it which names fit a hole.
package agda

import (
	"slices"
	"strings"
)

// A Library is a set of modules, sorted by name.
type Library []*Module

// With returns l with the modules of newer added, in place of any of the same name.
func (l Library) With(newer Library) Library {
	all := slices.Concat(newer, l)
	slices.SortStableFunc(all, func(a, b *Module) int { return strings.Compare(a.Name, b.Name) })
	return slices.CompactFunc(all, func(a, b *Module) bool { return a.Name == b.Name })
}

// A Module is one source file.
type Module struct {
	Name        string       `json:"Name"`
	Definitions []Definition `json:"Definitions"` // in the order of the file
	Imports     []Import     `json:"Imports"`     // those outside any body
	Mentions    []Mention    `json:"Mentions"`
	Holes       []Hole       `json:"Holes,omitempty"`

	Fixities     []Fixity      `json:"Fixities,omitempty"`
	Renamings    []Renaming    `json:"Renamings,omitempty"`
	Applications []Application `json:"Applications,omitempty"`

	// Digest identifies the source text. While that stays the same, Places holds the ID of
	// what is named at each offset that other modules can link to.
	Digest string            `json:"Digest,omitempty"`
	Places map[string]string `json:"Places,omitempty"`
}

// A Fixity says how tightly an operator binds.
type Fixity struct {
	ID    string  `json:"ID"`
	Level float64 `json:"Level"`
	// Keyword is infix, infixl or infixr.
	Keyword string `json:"Keyword"`
}

// A Renaming is another name for a definition, or a notation that a syntax declaration gives it.
type Renaming struct {
	ID   string `json:"ID"`
	Name string `json:"Name"`
}

// An Application gives arguments to a module's parameters, on the lines From to To.
type Application struct {
	// Module is the name of a file's module, or the ID of an inner one.
	Module    string `json:"Module"`
	Arguments Expr   `json:"Arguments"`
	From      int    `json:"From"`
	To        int    `json:"To"`
}

// A Kind is Agda's class of a definition.
type Kind string

// The kinds of definition.
const (
	Function    Kind = "function"
	Datatype    Kind = "datatype"
	Record      Kind = "record"
	Constructor Kind = "constructor"
	Field       Kind = "field"
	Postulate   Kind = "postulate" // also primitives
)

// A Definition is a name declared outside any body. What a where clause declares is
// part of the body that it belongs to.
type Definition struct {
	// ID is unique in a library: the module, a dot and Path, and #2, #3... if that repeats.
	ID string `json:"ID"`
	// Path is the name, qualified by the named modules and the record around it.
	Path string `json:"Path"`
	Kind Kind   `json:"Kind"`
	// Parent is the ID of the enclosing datatype, record or named module.
	Parent  string `json:"Parent,omitempty"`
	Private bool   `json:"Private,omitempty"`
	Line    int    `json:"Line"`
	// Signature is the type as written, on one line.
	Signature string `json:"Signature"`
	Type      Expr   `json:"Type"`
	Body      Expr   `json:"Body"`
	// Imports are the modules that the body imports for itself.
	Imports []string `json:"Imports,omitempty"`
	// Parameters are the explicit ones of the modules around it, outermost first.
	Parameters []string `json:"Parameters,omitempty"`
	// Operators are the variables, such as _≈_, that the type uses as operators.
	Operators []string `json:"Operators,omitempty"`
	// Overloads are the constructors in the type that Agda gives no link, as their names are shared.
	Overloads []string `json:"Overloads,omitempty"`
	// Instantiates is the ID of a generic lemma, if this is that lemma as its module re-exports it.
	Instantiates string `json:"Instantiates,omitempty"`
	// Deprecated is the library's warning, if it has deprecated the name or its module.
	Deprecated string `json:"Deprecated,omitempty"`
}

// Name returns the unqualified name.
func (d *Definition) Name() string { return d.Path[strings.LastIndexByte(d.Path, '.')+1:] }

// An Import is an import statement.
type Import struct {
	Module string `json:"Module"`
	Line   int    `json:"Line"`
	Open   bool   `json:"Open"`
	Public bool   `json:"Public"`
	// Using is nil unless the statement lists the names that it takes.
	Using []string `json:"Using"`
	// Hiding holds the names that it hides or renames.
	Hiding []string `json:"Hiding,omitempty"`
}

// Brings reports whether the statement lets a name through unqualified.
func (i *Import) Brings(name string) bool {
	return i.Open && (i.Using == nil || slices.Contains(i.Using, name)) && !slices.Contains(i.Hiding, name)
}

// A Mention is a definition or inner module that an open statement or a module's
// parameters name, and the lines on which that is in force.
type Mention struct {
	ID   string `json:"ID"`
	From int    `json:"From"`
	To   int    `json:"To"`
}

// A Hole is a ? or {! !}.
type Hole struct {
	Line     int `json:"Line"`
	LastLine int `json:"LastLine"`
	// Definition is the ID of the definition that it is in, if any.
	Definition string `json:"Definition"`
}
