package lsp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"regexp"
	"strconv"
	"sync"

	"github.com/sourcegraph/jsonrpc2"
)

// A stream carries messages, and answers those that are malformed itself: jsonrpc2 would
// close the connection at the first.
type stream struct {
	in  *bufio.Reader
	mu  sync.Mutex
	out *bufio.Writer
}

// contentLength is not anchored, so that the next header is found after stray bytes.
// Eight digits allow a message of 100 MB.
var contentLength = regexp.MustCompile(`(?i)content-length:[ \t]*(\d{1,8})\s*$`)

// body returns the next message.
func (s *stream) body() ([]byte, error) {
	length := -1
	for {
		line, err := s.in.ReadBytes('\n')
		if err != nil {
			return nil, err
		}
		if match := contentLength.FindSubmatch(line); match != nil {
			length, _ = strconv.Atoi(string(match[1]))
		} else if length >= 0 && len(bytes.TrimSpace(line)) == 0 {
			return io.ReadAll(io.LimitReader(s.in, int64(length)))
		}
	}
}

func (s *stream) ReadObject(v any) error {
	for {
		body, err := s.body()
		if err != nil {
			return err
		}
		var envelope struct{ ID *jsonrpc2.ID }
		problem := jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest}
		if err = json.Unmarshal(body, &jsonrpc2.Request{}); err == nil {
			if err = json.Unmarshal(body, v); err == nil {
				return nil
			}
		}
		if problem.Message = err.Error(); !json.Valid(body) {
			problem.Code = jsonrpc2.CodeParseError
		} else if json.Unmarshal(body, &envelope) != nil {
			envelope.ID = nil
		}
		if err := s.WriteObject(map[string]any{"jsonrpc": "2.0", "id": envelope.ID, "error": problem}); err != nil {
			return err
		}
	}
}

func (s *stream) WriteObject(v any) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := (jsonrpc2.VSCodeObjectCodec{}).WriteObject(s.out, v); err != nil {
		return err
	}
	return s.out.Flush()
}

// Close does nothing, because the reader and the writer are the caller's.
func (*stream) Close() error { return nil }
