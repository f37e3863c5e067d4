package lsp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"strconv"
)

// The error codes of JSON-RPC 2.0, and one of the Language Server Protocol.
const (
	codeParseError     = -32700
	codeInvalidRequest = -32600
	codeMethodNotFound = -32601
	codeInvalidParams  = -32602
	codeNotInitialized = -32002
)

// A refusal is the error of a response.
type refusal struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

func refuse(code int, format string, args ...any) *refusal {
	return &refusal{code, fmt.Sprintf(format, args...)}
}

// A call is a request, or a notification if it has no id.
type call struct {
	// id is kept as it was written, since the response must have the same value, and
	// JSON-RPC allows any string, any number and null.
	id     json.RawMessage
	method string
	params json.RawMessage
}

var null = json.RawMessage("null")

// parse returns the call in a message, which has no method if it is a response. A
// refused one has an id, which is null if its own cannot be told.
func parse(body []byte) (call, *refusal) {
	var members map[string]json.RawMessage // a struct would also take names in another case
	if err := json.Unmarshal(body, &members); err != nil && !json.Valid(body) {
		return call{id: null}, refuse(codeParseError, "%v", err)
	}
	c := call{id: members["id"], params: members["params"]}
	if c.id != nil && bytes.ContainsAny(c.id[:1], "{[tf") {
		return call{id: null}, refuse(codeInvalidRequest, "an id must be a string, a number or null")
	}
	if members["method"] == nil && (members["result"] != nil || members["error"] != nil) {
		return call{}, nil
	}
	if !bytes.HasPrefix(members["method"], []byte(`"`)) || json.Unmarshal(members["method"], &c.method) != nil {
		if c.id == nil {
			c.id = null
		}
		return c, refuse(codeInvalidRequest, "a request must be one object with the name of a method")
	}
	return c, nil
}

// contentLength is not anchored, so that the next header is found after stray bytes.
// Eight digits allow a message of 100 MB.
var contentLength = regexp.MustCompile(`(?i)content-length:[ \t]*(\d{1,8})\s*$`)

// read returns the next message.
func read(in *bufio.Reader) ([]byte, error) {
	length := -1
	for {
		line, err := in.ReadBytes('\n')
		if err != nil {
			return nil, err
		}
		if match := contentLength.FindSubmatch(line); match != nil {
			length, _ = strconv.Atoi(string(match[1]))
		} else if length >= 0 && len(bytes.TrimSpace(line)) == 0 {
			return io.ReadAll(io.LimitReader(in, int64(length)))
		}
	}
}

// respond writes a result, or the refusal if there is one.
func respond(out io.Writer, id json.RawMessage, result any, refused *refusal) error {
	response := map[string]any{"jsonrpc": "2.0", "id": id}
	if refused != nil {
		response["error"] = refused
	} else {
		response["result"] = result
	}
	body, err := json.Marshal(response)
	if err == nil {
		_, err = fmt.Fprintf(out, "Content-Length: %d\r\n\r\n%s", len(body), body)
	}
	return err
}
