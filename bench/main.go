// Command bench times Arcline on unrepeated text.
//
//	go run ./bench --python PYTHON --udpipe MODEL [--lingo] [--baseline PARSE] [--model NAME=FILE]... FILE...
//
// times every interface, and each kernel path that the processor has, beside spaCy, UDPipe 1,
// lingo and another build of parse, and prints words per second and ratios.
// It needs Linux's taskset, and a Python with spacy, en_core_web_sm and ufal.udpipe.
// All of the parse process is timed, but the library and the peers only once their models
// are loaded. Slow systems get the start of the sample. Every rate divides the words that
// the English model finds in a system's text by its best time.
//
//	go run ./bench parts [--model NAME=FILE]... FILE...
//
// needs nothing else. For each model and file it prints the processor time that a word
// takes in each part of the library, on one core and with empty caches.
//
//	go run ./bench serve FILE...
//
// needs taskset. It runs parse --serve on one core and 64 clients on another, which send each
// paragraph once. It prints the server's rate as a share of the command's on that core, with
// latencies, failures and memory.
//
//	go run -trimpath ./bench profile FILE...
//
// replaces cmd/parse/default.pgo, from which the compiler learns what to inline.
package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/alecthomas/kong"

	"example.com/arcline"
	"example.com/arcline/english"
	"example.com/arcline/pretrained"
)

// options are the flags of compare and parts.
type options struct {
	Files   []string     `arg:"" type:"existingfile" help:"Text with blank lines between paragraphs; may be .gz."`
	Models  []namedModel `name:"model" sep:"none" placeholder:"NAME=FILE" help:"A model to time. May be repeated."`
	Encoder string       `type:"existingdir" placeholder:"DIR" help:"The transformer of the models that read one. By default it is downloaded once, by name."`
	Words   int          `default:"200000" help:"Space-separated words in a sample."`
	Rounds  int          `default:"3" help:"Times to take each figure. The best counts."`
}

func main() {
	var modes struct {
		Compare compareMode `cmd:"" default:"withargs" help:"Time every interface beside other parsers."`
		Parts   partsMode   `cmd:"" help:"Time the library's parts for each model and file."`
		Serve   serveMode   `cmd:"" help:"Put the server under load on loopback."`
		Profile profileMode `cmd:"" help:"Record the profile that guides the compiler for parse."`
		Probe   probeMode   `cmd:"" hidden:""`
	}
	ctx := kong.Parse(&modes, kong.Description("Time Arcline on unrepeated text."))
	ctx.FatalIfErrorf(ctx.Run())
}

// Validate is called by kong.
func (o *options) Validate() error {
	if o.Rounds < 1 || o.Words < 1 {
		return errors.New("--rounds and --words must be at least 1")
	}
	return nil
}

// A namedModel is a model file, or the English model if it has no path.
type namedModel struct{ name, path string }

// UnmarshalText is called by kong.
func (n *namedModel) UnmarshalText(text []byte) error {
	if n.name, n.path, _ = strings.Cut(string(text), "="); n.name == "" || n.path == "" {
		return fmt.Errorf("%q is not NAME=FILE", text)
	}
	return nil
}

func (n namedModel) load(encoder string) (*arcline.Model, error) {
	if n.path == "" {
		return english.Model()
	}
	m, err := arcline.Load(n.path)
	if err != nil || !readsTransformer(m) {
		return m, err
	}
	return m, pretrained.Attach(context.Background(), m, encoder, pretrained.Options{})
}

func readsTransformer(m *arcline.Model) bool { return m.Transformer() != "" }
