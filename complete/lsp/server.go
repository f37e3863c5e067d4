// Package lsp serves a model's suggestions over the Language Server Protocol.
package lsp

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"strings"

	"example.com/arcline/complete"
)

// ErrNoShutdown reports a client that said exit without shutdown, for which the protocol asks a failing status.
var ErrNoShutdown = errors.New("the client said exit before shutdown")

// Constants of the protocol.
const (
	syncIncremental = 2
	kindText        = 1
)

type server struct {
	session               *complete.Session
	documents             map[string]string // by URI, with their unsaved edits
	initialized, shutDown bool
}

// Serve answers one client, in order, until it says exit, in ends or ctx is done. Faults
// in notifications, which have no answer, are written to logs.
func Serve(ctx context.Context, m *complete.Model, in io.Reader, out, logs io.Writer) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s := &server{session: complete.NewSession(ctx, m), documents: map[string]string{}}
	done := make(chan error, 1)
	go func() { done <- s.run(ctx, bufio.NewReader(in), out, logs) }() // a read cannot be interrupted
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (s *server) run(ctx context.Context, in *bufio.Reader, out, logs io.Writer) error {
	for {
		body, err := read(in)
		switch {
		case ctx.Err() != nil || errors.Is(err, io.EOF):
			return ctx.Err()
		case err != nil:
			return err
		}
		var result any
		c, refused := parse(body)
		switch {
		case refused != nil:
		case c.method == "exit" && s.shutDown:
			return nil
		case c.method == "exit":
			return ErrNoShutdown
		default:
			result, refused = s.handle(c)
		}
		if c.id != nil {
			if err := respond(out, c.id, result, refused); err != nil {
				return err
			}
		} else if refused != nil && refused.Code != codeMethodNotFound {
			fmt.Fprintf(logs, "%q: %s\n", c.method, refused.Message)
		}
	}
}

// params holds the parameters of any method.
type params struct {
	RootURI          string
	WorkspaceFolders []struct{ URI string }
	TextDocument     struct{ URI, Text string }
	ContentChanges   []change
	Position         *position
	Changes          []struct{ URI string }
}

var methods = map[string]struct {
	run       func(*server, params) (any, *refusal)
	needsOpen bool
}{
	"initialize":                      {run: (*server).initialize},
	"shutdown":                        {run: (*server).shutdown},
	"workspace/didChangeWatchedFiles": {run: (*server).watched},
	"textDocument/didOpen":            {run: (*server).open},
	"textDocument/didSave":            {run: (*server).save},
	"textDocument/didChange":          {(*server).change, true},
	"textDocument/didClose":           {(*server).close, true},
	"textDocument/completion":         {(*server).complete, true},
}

func (s *server) handle(c call) (any, *refusal) {
	method, ok := methods[c.method]
	switch {
	case s.shutDown:
		return nil, refuse(codeInvalidRequest, "the server has shut down")
	case !s.initialized && c.method != "initialize":
		return nil, refuse(codeNotInitialized, "initialize must come first")
	case !ok:
		return nil, refuse(codeMethodNotFound, "there is no method %q", c.method)
	}
	var p params
	if c.params != nil {
		// initialize and shutdown need no parameters, which clients write in many ways.
		if err := json.Unmarshal(c.params, &p); err != nil && strings.Contains(c.method, "/") {
			return nil, refuse(codeInvalidParams, "%v", err)
		}
	}
	if _, open := s.documents[p.TextDocument.URI]; method.needsOpen && !open {
		return nil, refuse(codeInvalidParams, "the document %q is not open", p.TextDocument.URI)
	}
	return method.run(s, p)
}

func (s *server) initialize(p params) (any, *refusal) {
	s.initialized = true
	for _, folder := range append(p.WorkspaceFolders, struct{ URI string }{p.RootURI}) {
		s.session.Folders = append(s.session.Folders, pathOf(folder.URI))
	}
	return map[string]any{
		"serverInfo": map[string]any{"name": "complete"},
		"capabilities": map[string]any{
			"positionEncoding":   "utf-16",
			"textDocumentSync":   map[string]any{"openClose": true, "change": syncIncremental, "save": true},
			"completionProvider": map[string]any{"triggerCharacters": []string{".", ">", ":"}},
		},
	}, nil
}

func (s *server) shutdown(params) (any, *refusal) {
	s.shutDown = true
	return nil, nil
}

func (s *server) file(p params) complete.File {
	return complete.File{Path: pathOf(p.TextDocument.URI), Text: s.documents[p.TextDocument.URI]}
}

func (s *server) open(p params) (any, *refusal) {
	s.documents[p.TextDocument.URI] = p.TextDocument.Text
	// This learns the language's comments, reads the other files and makes room, ahead of the first keystroke.
	s.session.Suggest(s.file(p), len(p.TextDocument.Text))
	return nil, nil
}

func (s *server) change(p params) (any, *refusal) {
	for _, c := range p.ContentChanges {
		s.documents[p.TextDocument.URI] = c.apply(s.documents[p.TextDocument.URI])
	}
	s.session.Edit(s.file(p))
	return nil, nil
}

func (s *server) save(p params) (any, *refusal) {
	s.session.Saved(pathOf(p.TextDocument.URI))
	return nil, nil
}

func (s *server) watched(p params) (any, *refusal) {
	for _, c := range p.Changes {
		s.session.Saved(pathOf(c.URI))
	}
	return nil, nil
}

func (s *server) close(p params) (any, *refusal) {
	delete(s.documents, p.TextDocument.URI)
	s.session.Close(pathOf(p.TextDocument.URI))
	return nil, nil
}

type item struct {
	Label      string `json:"label"`
	Kind       int    `json:"kind"`
	SortText   string `json:"sortText"`
	FilterText string `json:"filterText,omitempty"`
	TextEdit   edit   `json:"textEdit"`
}

type edit struct {
	Range   span   `json:"range"`
	NewText string `json:"newText"`
}

func (s *server) complete(p params) (any, *refusal) {
	if p.Position == nil {
		return nil, refuse(codeInvalidParams, "the position is missing")
	}
	f := s.file(p)
	offset, cursor := locate(f.Text, *p.Position)
	items := []item{}
	for i, suggestion := range s.session.Suggest(f, offset) {
		start := position{cursor.Line, cursor.Character - units(suggestion.Typed)}
		next := item{Label: suggestion.Text, Kind: kindText, SortText: fmt.Sprintf("%02d", i), TextEdit: edit{span{start, cursor}, suggestion.Text}}
		if !strings.HasPrefix(suggestion.Text, suggestion.Typed) {
			next.FilterText = suggestion.Typed + suggestion.Text // or Neovim would drop it
		}
		items = append(items, next)
	}
	// An incomplete list makes the editor ask again at each character, which brings up rarer tokens.
	return map[string]any{"isIncomplete": true, "items": items}, nil
}

// pathOf returns a path that tells a document's language. It is absolute only for a local file.
func pathOf(uri string) string {
	u, err := url.Parse(uri)
	if err != nil || u.Path == "" {
		return uri
	}
	if u.Scheme != "file" || u.Host != "" && u.Host != "localhost" {
		return u.Scheme + "://" + u.Host + u.Path
	}
	if filepath.VolumeName(u.Path[1:]) != "" { // as in /C:/code
		return filepath.Clean(u.Path[1:])
	}
	return filepath.Clean(u.Path)
}
