// Package lsp serves a model's suggestions over the Language Server Protocol.
package lsp

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net/url"

	"github.com/sourcegraph/jsonrpc2"

	"example.com/arcline/complete"
)

// ErrNoShutdown reports a client that said exit without shutdown, for which the protocol asks a failing status.
var ErrNoShutdown = errors.New("the client said exit before shutdown")

// Constants of the protocol.
const (
	codeNotInitialized = -32002
	syncIncremental    = 2
	kindText           = 1
)

type server struct {
	completer             *complete.Completer
	documents             map[string]string // by URI, with their unsaved edits
	initialized, shutDown bool
	exit                  error
}

// Serve answers one client, in order, until it says exit, in ends or ctx is done. Faults
// in notifications, which have no answer, are written to logs.
func Serve(ctx context.Context, m *complete.Model, in io.Reader, out, logs io.Writer) error {
	s := &server{completer: complete.NewCompleter(m), documents: map[string]string{}}
	conn := jsonrpc2.NewConn(ctx, &stream{in: bufio.NewReader(in), out: bufio.NewWriter(out)},
		jsonrpc2.HandlerWithError(s.handle).SuppressErrClosed(), jsonrpc2.SetLogger(log.New(logs, "", 0)))
	<-conn.DisconnectNotify()
	if err := ctx.Err(); err != nil {
		return err
	}
	return s.exit
}

func refuse(code int64, format string, args ...any) error {
	return &jsonrpc2.Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

func (s *server) handle(_ context.Context, conn *jsonrpc2.Conn, r *jsonrpc2.Request) (any, error) {
	switch {
	case r.Method == "exit":
		if !s.shutDown {
			s.exit = ErrNoShutdown
		}
		return nil, conn.Close()
	case s.shutDown:
		return nil, refuse(jsonrpc2.CodeInvalidRequest, "the server has shut down")
	case r.Method == "initialize":
		s.initialized = true
		return map[string]any{
			"serverInfo": map[string]any{"name": "complete"},
			"capabilities": map[string]any{
				"positionEncoding":   "utf-16",
				"textDocumentSync":   map[string]any{"openClose": true, "change": syncIncremental},
				"completionProvider": map[string]any{"triggerCharacters": []string{".", ">", ":"}},
			},
		}, nil
	case !s.initialized:
		return nil, refuse(codeNotInitialized, "initialize must come first")
	case r.Method == "shutdown":
		s.shutDown = true
		return nil, nil
	}
	method := documentMethods[r.Method]
	if method == nil {
		if r.Notif {
			return nil, nil
		}
		return nil, refuse(jsonrpc2.CodeMethodNotFound, "there is no method %q", r.Method)
	}
	var p params
	if r.Params != nil {
		if err := json.Unmarshal(*r.Params, &p); err != nil {
			return nil, refuse(jsonrpc2.CodeInvalidParams, "%v", err)
		}
	}
	if _, open := s.documents[p.TextDocument.URI]; !open && r.Method != "textDocument/didOpen" {
		return nil, refuse(jsonrpc2.CodeInvalidParams, "the document %q is not open", p.TextDocument.URI)
	}
	return method(s, p)
}

// params holds the parameters of any method on a document.
type params struct {
	TextDocument   struct{ URI, Text string }
	ContentChanges []change
	Position       *position
}

var documentMethods = map[string]func(*server, params) (any, error){
	"textDocument/didOpen":    (*server).open,
	"textDocument/didChange":  (*server).change,
	"textDocument/didClose":   (*server).close,
	"textDocument/completion": (*server).complete,
}

func (s *server) open(p params) (any, error) {
	s.documents[p.TextDocument.URI] = p.TextDocument.Text
	// This learns the language's comments and makes room, ahead of the first keystroke.
	s.completer.Suggest(pathOf(p.TextDocument.URI), p.TextDocument.Text)
	return nil, nil
}

func (s *server) change(p params) (any, error) {
	for _, c := range p.ContentChanges {
		s.documents[p.TextDocument.URI] = c.apply(s.documents[p.TextDocument.URI])
	}
	return nil, nil
}

func (s *server) close(p params) (any, error) {
	delete(s.documents, p.TextDocument.URI)
	return nil, nil
}

type item struct {
	Label    string `json:"label"`
	Kind     int    `json:"kind"`
	SortText string `json:"sortText"`
	TextEdit edit   `json:"textEdit"`
}

type edit struct {
	Range   span   `json:"range"`
	NewText string `json:"newText"`
}

func (s *server) complete(p params) (any, error) {
	if p.Position == nil {
		return nil, refuse(jsonrpc2.CodeInvalidParams, "the position is missing")
	}
	text := s.documents[p.TextDocument.URI]
	offset, cursor := locate(text, *p.Position)
	items := []item{}
	for i, suggestion := range s.completer.Suggest(pathOf(p.TextDocument.URI), text[:offset]) {
		start := position{cursor.Line, cursor.Character - units(suggestion.Typed)}
		items = append(items, item{suggestion.Text, kindText, fmt.Sprintf("%02d", i), edit{span{start, cursor}, suggestion.Text}})
	}
	// An incomplete list makes the editor ask again at each character, which brings up rarer tokens.
	return map[string]any{"isIncomplete": true, "items": items}, nil
}

func pathOf(uri string) string {
	if u, err := url.Parse(uri); err == nil && u.Path != "" {
		return u.Path
	}
	return uri
}
