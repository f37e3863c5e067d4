package lsp

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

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
	ID     json.RawMessage
	Result struct{ Items []item }
	Error  refusal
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
	in := bufio.NewReader(&out)
	for {
		body, end := read(in)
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
	want := []item{{"𝒳new", kindText, "00", "", edit{span{position{1, 11}, position{1, 13}}, "𝒳new"}},
		{"𝒳later", kindText, "01", "", edit{span{position{1, 11}, position{1, 13}}, "𝒳later"}}}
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
	for input, code := range map[string]int{
		frame(`{"id":`):                          codeParseError,
		frame(``):                                codeParseError,
		"Content-Length: 2\r\n\r\n{\"id\":1}":    codeParseError,
		frame(`{}`):                              codeInvalidRequest,
		frame(`null`):                            codeInvalidRequest,
		frame(`[1]`):                             codeInvalidRequest,
		frame(`{"id":{},"method":"a"}`):          codeInvalidRequest,
		frame(`{"id":true,"method":"a"}`):        codeInvalidRequest,
		frame(`{"id":1,"method":null}`):          codeInvalidRequest,
		frame(`{"id":1,"result":null}`):          0,
		frame(`{"id":1,"method":2}`):             codeInvalidRequest,
		request("no/such", "{}"):                 codeMethodNotFound,
		request("textDocument/completion", "[]"): codeInvalidParams,
		ask(uri, -1, 0):                          codeInvalidParams,
		ask("file:///closed", 0, 0):              codeInvalidParams,
		"Content-Length: many\r\n\r\nstray":      0,
		notify("textDocument/didChange", "3"):    0,
	} {
		replies, err := converse(t, m, open(uri, "imp")+input+ask(uri, 0, 3))
		if err != nil || len(replies) < 2 || replies[1].Error.Code != code || len(replies[len(replies)-1].Result.Items) != 1 {
			t.Errorf("%q: %+v, want code %d and then an answer; error %v", input, replies, code, err)
		}
	}
}

func TestEveryLegalIDComesBack(t *testing.T) {
	m := tinyModel(t)
	for _, id := range []string{"0", "-1", "-2147483648", "9007199254740993", "18446744073709551616", "1.5", "1e3", `""`, `"7"`, `"é"`, "null"} {
		for method, code := range map[string]int{`"initialize"`: 0, `"shutdown"`: codeNotInitialized, "3": codeInvalidRequest} {
			replies, err := converse(t, m, frame(`{"jsonrpc":"2.0","id": `+id+` ,"method":`+method+`}`))
			if err != nil || len(replies) != 1 || string(replies[0].ID) != id || replies[0].Error.Code != code {
				t.Errorf("id %s, method %s: %+v; error %v", id, method, replies, err)
			}
		}
	}
}

func TestOtherFiles(t *testing.T) {
	root := t.TempDir()
	saved := filepath.Join(root, "saved.py")
	if err := errors.Join(os.WriteFile(filepath.Join(root, "a.py"), nil, 0o600), os.WriteFile(saved, []byte("helperSaved = 1"), 0o600)); err != nil {
		t.Fatal(err)
	}
	folder := "file:///" + strings.TrimPrefix(filepath.ToSlash(root), "/")
	replies, err := converse(t, tinyModel(t), open(folder+"/other.py", "helperOld = 1")+
		replace(folder+"/other.py", span{position{0, 6}, position{0, 9}}, "Open")+
		open(strings.Replace(folder, "file", "git", 1)+"/past.py", "helperPast = 1")+
		open(folder+"/b.py", "help")+ask(folder+"/b.py", 0, 4)+
		notify("textDocument/didClose", `{"textDocument":{"uri":"`+folder+`/other.py"}}`)+ask(folder+"/b.py", 0, 4))
	var got []string
	for _, r := range replies {
		for _, i := range r.Result.Items {
			got = append(got, i.Label)
		}
	}
	if want := []string{"helperOpen", "helperSaved", "helperSaved"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("%v, want %v; error %v", got, want, err)
	}
}

func TestServeEndsWithItsContext(t *testing.T) {
	in, silent := io.Pipe()
	defer silent.Close()
	m := tinyModel(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Serve(ctx, m, in, io.Discard, io.Discard); !errors.Is(err, context.Canceled) {
		t.Errorf("error %v", err)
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

// BenchmarkKeystroke times an edit and the completion after it, through pipes. It types
// over 10 characters of a line, and then jumps to another at random. COMPLETE_OTHERS is a
// pattern for more files to have open.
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
	answers := bufio.NewReader(fromServer)
	toSend := make(chan string, 1)
	defer close(toSend)
	go func() {
		for messages := range toSend {
			_, _ = io.WriteString(toServer, messages)
		}
	}()
	exchange := func(messages string) {
		toSend <- messages
		if body, err := read(answers); err != nil || !bytes.Contains(body, []byte(`"result"`)) {
			b.Fatalf("%s; error %v", body, err)
		}
	}
	uri, lines := "file://"+f.Path, strings.Split(f.Text, "\n")
	others, _ := filepath.Glob(os.Getenv("COMPLETE_OTHERS"))
	for _, path := range others {
		other, err := complete.ReadFile(path)
		if err != nil {
			b.Fatal(err)
		}
		exchange(open("file://"+other.Path, other.Text))
	}
	exchange(open(uri, f.Text))
	exchange(ask(uri, 0, 0))
	var times []time.Duration
	rng, line, column := rand.New(rand.NewPCG(1, 1)), 0, 0
	for i := 0; b.Loop(); i++ {
		const keys = 10
		for jump := i%keys == 0; jump; jump = len(lines[line]) < column+keys {
			line = rng.IntN(len(lines))
			column = len(lines[line]) - len(strings.TrimLeft(lines[line], " \t"))
		}
		from, to := position{uint32(line), uint32(column)}, position{uint32(line), uint32(column + 1)}
		start := time.Now()
		exchange(replace(uri, span{from, to}, lines[line][column:column+1]) + ask(uri, line, column+1))
		column++
		times = append(times, time.Since(start))
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "ms-p50")
	b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "ms-p95")
}
