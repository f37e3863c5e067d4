package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"runtime"
	"runtime/pprof"
	"strings"
	"time"

	"example.com/arcline"
	"example.com/arcline/format"
	"example.com/arcline/languages"
	"example.com/arcline/output"
	"example.com/arcline/server"
)

type profileMode struct {
	Files []string `arg:"" type:"existingfile" help:"Text with blank lines between paragraphs; may be .gz."`
	Words int      `default:"2000000" help:"Space-separated words in the sample."`
	Out   string   `default:"cmd/parse/default.pgo" help:"The profile to replace."`
}

// Run is called by kong.
func (m *profileMode) Run() error {
	text, err := sample(m.Files, m.Words)
	if err != nil {
		return err
	}
	f, err := os.Create(m.Out)
	if err != nil {
		return err
	}
	runtime.GOMAXPROCS(1)
	if err = pprof.StartCPUProfile(f); err == nil {
		err = errors.Join(copyAll(text), serveAll(text))
		pprof.StopCPUProfile()
	}
	return errors.Join(err, f.Close())
}

// copyAll writes the text in the formats that are most used.
func copyAll(text string) (err error) {
	ctx, s := context.Background(), arcline.Stream{Languages: languages.All(), Recycle: true}
	source := func() arcline.Source { return arcline.Reader("sample.txt", strings.NewReader(text)) }
	for _, s.Output = range []arcline.OutputFormat{arcline.ToCoNLLU, arcline.ToJSONL, format.ToTriples} {
		err = errors.Join(err, s.Copy(ctx, io.Discard, source()))
	}
	return errors.Join(err, output.Table{Rows: format.Triples(), Layout: format.CSV}.Copy(ctx, io.Discard, s, source()))
}

// serveAll sends each paragraph to each endpoint of a server on loopback.
func serveAll(text string) error {
	const clients = 64
	handler, err := server.New(nil, server.Options{Languages: languages.All()})
	if err != nil {
		return err
	}
	listener, err := server.Listen("0")
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- server.Serve(ctx, listener, handler) }()
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: clients}}
	for _, e := range endpoints {
		l := &load{endpoint: e, bodies: e.bodies(text), clients: clients}
		if l.pass(client, "http://"+listener.Addr().String(), time.Time{}); l.failed.Load() > 0 {
			err = fmt.Errorf("%d requests to %s failed", l.failed.Load(), e.path)
		}
	}
	client.CloseIdleConnections()
	stop()
	return errors.Join(err, <-ended)
}
