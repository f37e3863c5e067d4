package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"text/tabwriter"
	"time"

	"example.com/arcline/english"
)

type serveMode struct {
	Files   []string      `arg:"" type:"existingfile" help:"Text with blank lines between paragraphs; may be .gz."`
	Words   int           `default:"1000000" help:"Space-separated words in the sample."`
	Rounds  uint          `default:"3" help:"Times to take each figure, each with a new server."`
	Clients uint          `default:"64" help:"Clients, each with one request at a time."`
	Soak    time.Duration `default:"10s" help:"How long the last round goes on, with repeated paragraphs, to watch memory."`
	Cores   []string      `default:"0,1" help:"The server's core and the clients'."`
}

// An endpoint is a kind of request, and the output of the command that it is held against.
type endpoint struct {
	path, contentType, output string
	body                      func(paragraph string) string
}

var endpoints = []endpoint{
	{"/process", "application/x-www-form-urlencoded", "conllu", func(paragraph string) string {
		return "tokenizer&tagger&parser&data=" + url.QueryEscape(paragraph)
	}},
	{"/parse", "application/json", "jsonl", func(paragraph string) string {
		body, _ := json.Marshal(map[string]string{"text": paragraph}) // strings cannot fail
		return string(body)
	}},
}

func paragraphsOf(text string) []string { return strings.Split(strings.TrimSpace(text), "\n\n") }

// bodies returns one for each paragraph.
func (e endpoint) bodies(text string) (bodies []string) {
	for _, p := range paragraphsOf(text) {
		bodies = append(bodies, e.body(p))
	}
	return bodies
}

// Run is called by kong.
func (m *serveMode) Run() error {
	if len(m.Cores) != 2 || m.Rounds == 0 || m.Clients == 0 {
		return errors.New("--cores takes two cores, and --rounds and --clients at least 1")
	}
	dir, err := os.MkdirTemp("", "arcline-bench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	text, err := sample(m.Files, m.Words)
	if err != nil {
		return err
	}
	words, err := countWords(text)
	builder, path := &runner{dir: dir}, filepath.Join(dir, "sample.txt")
	program := builder.build("parse", "cmd/parse")
	pinSelf := exec.Command("taskset", "--all-tasks", "--cpu-list", "--pid", m.Cores[1], strconv.Itoa(os.Getpid()))
	if err := cmp.Or(err, builder.err, os.WriteFile(path, []byte(text), 0o644), pinSelf.Run()); err != nil {
		return err
	}
	runtime.GOMAXPROCS(1)
	parse := func(args ...string) *exec.Cmd {
		return exec.Command("taskset", append([]string{"--cpu-list", m.Cores[0], program}, args...)...)
	}

	fmt.Printf("%d words in %d paragraphs, %d clients\n\n", words, len(paragraphsOf(text)), m.Clients)
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "endpoint\tcommand words/s\tserver words/s\tshare\tby CPU time\tp50 ms\tp99 ms\tfailed\tresident MB, each second")
	for _, e := range endpoints {
		bodies := e.bodies(text)
		for round := range m.Rounds {
			command, start := parse("--output", e.output, path), time.Now()
			if err := command.Run(); err != nil {
				return fmt.Errorf("parse: %w", err)
			}
			took, used := time.Since(start), command.ProcessState.UserTime()+command.ProcessState.SystemTime()
			l := &load{endpoint: e, bodies: bodies, clients: int(m.Clients)}
			if round == m.Rounds-1 {
				l.soak = m.Soak
			}
			if err := l.run(parse("--serve", "0")); err != nil {
				return err
			}
			fmt.Fprintf(table, "%s\t%.0f\t%.0f\t%.0f%%\t%.0f%%\t%.1f\t%.1f\t%d\t%v\n", e.path,
				float64(words)/took.Seconds(), float64(words)/l.took.Seconds(), 100*took.Seconds()/l.took.Seconds(), 100*used.Seconds()/l.used.Seconds(),
				milliseconds(l.waits[len(l.waits)/2]), milliseconds(l.waits[len(l.waits)*99/100]), l.failed.Load(), l.resident)
		}
	}
	return table.Flush()
}

func countWords(text string) (int, error) {
	model, err := english.Model()
	if err != nil {
		return 0, err
	}
	in, err := newMaterial(model, text)
	if err != nil {
		return 0, err
	}
	return in.words, nil
}

// A load sends each body once to a new server, and then again and again for the time of soak.
// Its times are those of the first pass.
type load struct {
	endpoint
	bodies  []string
	clients int
	soak    time.Duration

	took, used time.Duration   // by the clock, and by the server's processor
	waits      []time.Duration // sorted
	failed     atomic.Int64
	resident   []int // MB
}

func (l *load) run(server *exec.Cmd) error {
	messages, err := server.StderrPipe()
	if err != nil {
		return err
	}
	if err := server.Start(); err != nil {
		return err
	}
	defer func() { _, _ = server.Process.Kill(), server.Wait() }()
	line, _ := bufio.NewReader(messages).ReadString('\n')
	site, ok := strings.CutPrefix(strings.TrimSpace(line), "parse: serving on ")
	if !ok {
		return fmt.Errorf("the server said %q", line)
	}
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: l.clients}, Timeout: time.Minute}
	defer client.CloseIdleConnections()

	done := make(chan struct{})
	go func() {
		defer close(done)
		start := time.Now()
		l.waits = l.pass(client, site, time.Time{})
		l.took = time.Since(start)
		l.used, _ = usage(server.Process.Pid)
		for end := time.Now().Add(l.soak); time.Now().Before(end); {
			l.pass(client, site, end)
		}
	}()
	for seconds, running := time.Tick(time.Second), true; running; {
		select {
		case <-seconds:
		case <-done:
			running = false
		}
		_, resident := usage(server.Process.Pid)
		l.resident = append(l.resident, resident/1e6)
	}
	return nil
}

// pass sends the bodies, stopping at end unless that is zero, and returns their sorted waits.
func (l *load) pass(client *http.Client, site string, end time.Time) []time.Duration {
	waits := make([]time.Duration, len(l.bodies))
	var next atomic.Int64
	var clients sync.WaitGroup
	for range l.clients {
		clients.Go(func() {
			for i := next.Add(1) - 1; int(i) < len(waits) && (end.IsZero() || time.Now().Before(end)); i = next.Add(1) - 1 {
				start := time.Now()
				response, err := client.Post(site+l.path, l.contentType, strings.NewReader(l.bodies[i]))
				if err == nil {
					_, err = io.Copy(io.Discard, response.Body)
					_ = response.Body.Close()
				}
				if err != nil || response.StatusCode != http.StatusOK {
					l.failed.Add(1)
				}
				waits[i] = time.Since(start)
			}
		})
	}
	clients.Wait()
	slices.Sort(waits)
	return waits
}

// usage returns a process's processor time and resident bytes, from fields 14, 15 and 24 of
// Linux's /proc/PID/stat. Both are 0 if it has ended.
func usage(pid int) (used time.Duration, resident int) {
	const tick = 10 * time.Millisecond
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	fields := strings.Fields(string(stat))
	if len(fields) < 24 {
		return 0, 0
	}
	field := func(n int) int { value, _ := strconv.Atoi(fields[n-1]); return value }
	return time.Duration(field(14)+field(15)) * tick, field(24) * os.Getpagesize()
}
