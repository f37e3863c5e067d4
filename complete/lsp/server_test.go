package lsp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sourcegraph/jsonrpc2"

	"example.com/arcline/complete"
)

func frame(body string) string { return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body) }

func request(method, params string) string {
	return frame(fmt.Sprintf(`{"jsonrpc":"2.0","id":7,"method":%q,"params":%s}`, method, params))
}

func notify(method, params string) string {
	return frame(fmt.Sprintf(`{"jsonrpc":"2.0","method":%q,"params":%s}`, method, params))
}

func open(uri, text string) string {
	quoted, _ := json.Marshal(text)
	return request("initialize", "{}") + notify("textDocument/didOpen", fmt.Sprintf(`{"textDocument":{"uri":%q,"text":%s}}`, uri, quoted))
}

func ask(uri string, line, character int) string {
	return request("textDocument/completion", fmt.Sprintf(`{"textDocument":{"uri":%q},"position":{"line":%d,"character":%d}}`, uri, line, character))
}

func replace(uri string, s span, text string) string {
	quoted, _ := json.Marshal(s)
	return notify("textDocument/didChange", fmt.Sprintf(`{"textDocument":{"uri":%q},"contentChanges":[{"range":%s,"text":%q}]}`, uri, quoted, text))
}

type reply struct {
	Result struct{ Items []item }
	Error  jsonrpc2.Error
}

func tinyModel(t testing.TB) *complete.Model {
	t.Helper()
	c := complete.DefaultConfig()
	c.Kind = complete.NGram
	m, err := complete.Train(t.Context(), []complete.File{{Path: "a.py", Text: "import os\nimport sys\nif os: pass"}}, c)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func converse(t *testing.T, m *complete.Model, input string) (replies []reply, err error) {
	t.Helper()
	var out bytes.Buffer
	err = Serve(t.Context(), m, strings.NewReader(input), &out, io.Discard)
	s := stream{in: bufio.NewReader(&out)}
	for {
		body, end := s.body()
		if end != nil {
			return replies, err
		}
		var r reply
		if err := json.Unmarshal(body, &r); err != nil {
			t.Fatalf("%s: %v", body, err)
		}
		replies = append(replies, r)
	}
}

const uri = "file:///my%20code/b.py"

func TestEditsAndPositions(t *testing.T) {
	replies, err := converse(t, tinyModel(t), open(uri, "𝒳old = 1\r\ns = '😀' + 𝒳 + 𝒳later\r\n")+
		replace(uri, span{position{0, 2}, position{0, 5}}, "new")+ask(uri, 1, 13)+request("shutdown", "null")+notify("exit", "null"))
	want := []item{{"𝒳new", kindText, "00", edit{span{position{1, 11}, position{1, 13}}, "𝒳new"}}}
	if err != nil || len(replies) != 3 || !slices.Equal(replies[1].Result.Items, want) {
		t.Errorf("%+v, want %+v; error %v", replies, want, err)
	}
}

func TestLocate(t *testing.T) {
	const text = "a😀b\r\nc\rd\né"
	for p, want := range map[position]int{{0, 1}: 1, {0, 2}: 1, {0, 3}: 5, {0, 99}: 6, {1, 0}: 8, {2, 1}: 11, {3, 1}: 14, {9, 0}: 14} {
		if got, _ := locate(text, p); got != want {
			t.Errorf("%v is at %d, want %d", p, got, want)
		}
	}
}

func TestMalformedMessagesDoNotEndTheServer(t *testing.T) {
	m := tinyModel(t)
	for input, code := range map[string]int64{
		frame(`{"id":`):                          jsonrpc2.CodeParseError,
		frame(``):                                jsonrpc2.CodeParseError,
		"Content-Length: 2\r\n\r\n{\"id\":1}":    jsonrpc2.CodeParseError,
		frame(`{}`):                              jsonrpc2.CodeInvalidRequest,
		frame(`null`):                            jsonrpc2.CodeInvalidRequest,
		frame(`[1]`):                             jsonrpc2.CodeInvalidRequest,
		frame(`{"id":{},"method":"a"}`):          jsonrpc2.CodeInvalidRequest,
		frame(`{"id":1,"method":2}`):             jsonrpc2.CodeInvalidRequest,
		request("no/such", "{}"):                 jsonrpc2.CodeMethodNotFound,
		request("textDocument/completion", "[]"): jsonrpc2.CodeInvalidParams,
		ask(uri, -1, 0):                          jsonrpc2.CodeInvalidParams,
		ask("file:///closed", 0, 0):              jsonrpc2.CodeInvalidParams,
		"Content-Length: many\r\n\r\nstray":      0,
		notify("textDocument/didChange", "3"):    0,
	} {
		replies, err := converse(t, m, open(uri, "imp")+input+ask(uri, 0, 3))
		if err != nil || len(replies) < 2 || replies[1].Error.Code != code || len(replies[len(replies)-1].Result.Items) != 1 {
			t.Errorf("%q: %+v, want code %d and then an answer; error %v", input, replies, code, err)
		}
	}
}

func TestLifeCycle(t *testing.T) {
	replies, err := converse(t, tinyModel(t), ask(uri, 0, 0)+notify("exit", "null"))
	if !errors.Is(err, ErrNoShutdown) || len(replies) != 1 || replies[0].Error.Code != codeNotInitialized {
		t.Errorf("%+v; error %v", replies, err)
	}
}

func FuzzServe(f *testing.F) {
	f.Add(`{"id":1,"method":"textDocument/completion","params":{"textDocument":{"uri":"a"},"position":{"line":1}}}`)
	f.Add(`{"method":"textDocument/didChange","params":{"textDocument":{"uri":"a"},"contentChanges":[{"range":{"start":{"line":4}}}]}}`)
	m := tinyModel(f)
	f.Fuzz(func(t *testing.T, body string) {
		replies, err := converse(t, m, open("a", "a\n😀b")+frame(body)+request("last", "{}"))
		if err == nil && replies[len(replies)-1].Error.Code == 0 {
			t.Errorf("the last request has no answer: %+v", replies)
		}
	})
}

// BenchmarkKeystroke times an edit and the completion after it, through pipes, in the last
// 100 lines of a file, where there is most text before the cursor.
func BenchmarkKeystroke(b *testing.B) {
	m, err := complete.Load(os.Getenv("COMPLETE_MODEL"))
	f, fileErr := complete.ReadFile(os.Getenv("COMPLETE_FILE"))
	if err := errors.Join(err, fileErr); err != nil {
		b.Skipf("set COMPLETE_MODEL and COMPLETE_FILE: %v", err)
	}
	in, toServer := io.Pipe()
	fromServer, out := io.Pipe()
	defer toServer.Close()
	go func() { _ = Serve(b.Context(), m, in, out, os.Stderr) }()
	answers := stream{in: bufio.NewReader(fromServer)}
	exchange := func(messages string) {
		go func() { _, _ = io.WriteString(toServer, messages) }()
		if body, err := answers.body(); err != nil || !bytes.Contains(body, []byte(`"result"`)) {
			b.Fatalf("%s; error %v", body, err)
		}
	}
	uri, lines := "file://"+f.Path, strings.Split(f.Text, "\n")
	exchange(open(uri, f.Text))
	exchange(ask(uri, 0, 0))
	var times []time.Duration
	for i := 0; b.Loop(); i++ {
		line := len(lines) - 1 - i%min(100, len(lines))
		at := position{uint32(line), uint32(i * 7 % (len(lines[line]) + 1))}
		start := time.Now()
		exchange(replace(uri, span{at, at}, "") + ask(uri, line, int(at.Character)))
		times = append(times, time.Since(start))
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "ms-p50")
	b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "ms-p95")
}
