// Package arcline turns text into Universal Dependencies trees.
//
// A [Model] comes from [Load] or from the english package. [Model.Parse] parses a string,
// and a [Stream] parses files or readers of any size in constant memory, on every
// processor and in order. The packages lexer, pos and dep offer the stages one by one.
package arcline

import (
	"encoding/json"
	"errors"
	"io"

	"example.com/arcline/dep"
	"example.com/arcline/internal/encoder"
	"example.com/arcline/internal/modelfile"
	"example.com/arcline/internal/parser"
	"example.com/arcline/internal/segmenter"
	"example.com/arcline/internal/stage"
	"example.com/arcline/internal/tagger"
	"example.com/arcline/lexer"
	"example.com/arcline/pos"
)

const modelKind = "parser"

// ErrNoModel is the error of a nil Model, or of one that lacks a stage it needs.
var ErrNoModel = errors.New("arcline: no model; get one from Load or english.Model")

// ErrNoTransformer is the error of a model that reads a transformer and was loaded without
// it. Package pretrained loads such models.
var ErrNoTransformer = stage.ErrNoTransformer

// A Model is a trained lexer, tagger and parser. It is safe for any number of goroutines.
type Model struct {
	Card   Card
	Lexer  *lexer.Model
	Tagger *pos.Model
	// Parser is nil in a model that only tags.
	Parser *dep.Model

	workspaces stage.Pool[workspace]
}

// A Card says where a model came from and how well it does.
type Card struct {
	Name    string `json:"name,omitempty"`
	Data    string `json:"data,omitempty"`
	Credit  string `json:"credit,omitempty"`
	Licence string `json:"licence,omitempty"`
	// Command is the command line that trained the model.
	Command string             `json:"command,omitempty"`
	Scores  map[string]float64 `json:"scores,omitempty"`
	// Settings holds the trainer's hyperparameters.
	Settings json.RawMessage `json:"settings,omitempty"`
}

// Load reads a model file. It refuses one that is damaged or of a later version.
func Load(path string) (*Model, error) {
	return load(func(visit func(*modelfile.Codec)) error { return modelfile.Load(path, modelKind, visit) })
}

// Read reads a model from r.
func Read(r io.Reader) (*Model, error) {
	return load(func(visit func(*modelfile.Codec)) error { return modelfile.Read(r, modelKind, visit) })
}

// Decode returns the model in data. The model refers to data, which must not change.
func Decode(data []byte) (*Model, error) {
	return load(func(visit func(*modelfile.Codec)) error { return modelfile.Decode(data, modelKind, visit) })
}

func load(read func(visit func(*modelfile.Codec)) error) (*Model, error) {
	m := new(Model)
	if err := read(m.visit); err != nil {
		return nil, err
	}
	return m, nil
}

// Save writes the model to a file atomically: a failure leaves an existing file as it was.
func (m *Model) Save(path string) error {
	if err := m.checkWritable(); err != nil {
		return err
	}
	return modelfile.Save(path, modelKind, m.visit)
}

// Write writes the model to w.
func (m *Model) Write(w io.Writer) error {
	if err := m.checkWritable(); err != nil {
		return err
	}
	return modelfile.Write(w, modelKind, m.visit)
}

func (m *Model) checkWritable() error {
	if err := m.check(); err != nil {
		return err
	}
	if m.Parser != nil && m.Parser.Encoder != m.Tagger.Encoder {
		return errors.New("arcline: a tagger and a parser that were not trained together cannot share a file")
	}
	return nil
}

// check reports whether the model can take raw text.
func (m *Model) check() error {
	if m == nil || !(*segmenter.Model)(m.Lexer).Trained() {
		return ErrNoModel
	}
	return m.checkAnnotate()
}

// checkAnnotate reports whether the model can take given words.
func (m *Model) checkAnnotate() error {
	if m == nil || m.Tagger == nil || m.Tagger.Encoder == nil || m.Parser != nil && m.Parser.Encoder == nil {
		return ErrNoModel
	}
	return nil
}

// checkAttached reports whether the model has the transformers that it reads.
func (m *Model) checkAttached() error {
	if err := m.checkAnnotate(); err != nil {
		return err
	}
	if m.Parser != nil {
		if err := stage.Attached(m.Parser.Encoder); err != nil {
			return err
		}
	}
	return stage.Attached(m.Tagger.Encoder)
}

func (m *Model) visit(c *modelfile.Codec) {
	hasParser := m.Parser != nil
	c.JSON("card", &m.Card)
	c.JSON("hasParser", &hasParser)
	if c.Loading() {
		shared := new(encoder.Model)
		m.Lexer, m.Tagger = new(lexer.Model), &pos.Model{Encoder: shared}
		if hasParser {
			m.Parser = &dep.Model{Encoder: shared}
		}
	}
	(*segmenter.Model)(m.Lexer).Visit(c.Scope("lexer"))
	m.Tagger.Encoder.Visit(c.Scope("encoder"))
	if c.Err() != nil {
		return // the heads take their sizes from the encoder
	}
	(*tagger.Model)(m.Tagger).Visit(c.Scope("tagger"))
	if hasParser {
		(*parser.Model)(m.Parser).Visit(c.Scope("parser"))
	}
}
