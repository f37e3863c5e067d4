package main

import (
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

//go:embed peers.py
var peersScript string

type system struct {
	name string
	run  func() (time.Duration, error)
	best time.Duration
}

// A runner runs the systems on the file text. parse writes to the file trees.
type runner struct {
	*options
	text, trees string
}

// prepare writes the sample and builds parse.
func (r *runner) prepare(dir string) error {
	text, err := sample(r.Files, r.Words)
	if err != nil {
		return err
	}
	if err := os.WriteFile(r.text, []byte(text), 0o644); err != nil || r.Parse != "" {
		return err
	}
	r.Parse = filepath.Join(dir, "parse")
	if out, err := exec.Command("go", "build", "-o", r.Parse, "example.com/arcline/cmd/parse").CombinedOutput(); err != nil {
		return fmt.Errorf("building parse: %w\n%s", err, out)
	}
	return nil
}

func (r *runner) systems() []system {
	return []system{
		r.peer("spaCy en_core_web_sm, no NER", "spacy", "en_core_web_sm"),
		r.peer("UDPipe 1, greedy", "udpipe", r.UDPipe),
		r.parse("parse", 1, ""),
		r.parse("parse, two cores", 2, ""),
		r.parse("parse, ARCLINE_KERNEL=avx2", 1, "avx2"),
		r.parse("parse, ARCLINE_KERNEL=go", 1, "go"),
	}
}

func (r *runner) peer(name, peer, model string) system {
	return system{name: name, run: func() (time.Duration, error) {
		cmd := r.pinned(1, r.Python, "-c", peersScript, peer, model, r.text)
		// Thread pools sized for the whole machine would only fight over the one core.
		cmd.Env = append(os.Environ(), "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1", "MKL_NUM_THREADS=1")
		seconds, err := cmd.Output()
		if err != nil {
			return 0, err
		}
		return time.ParseDuration(strings.TrimSpace(string(seconds)) + "s")
	}}
}

func (r *runner) parse(name string, cores int, kernel string) system {
	return system{name: name, run: func() (time.Duration, error) {
		out, err := os.Create(r.trees)
		if err != nil {
			return 0, err
		}
		defer func() { _ = out.Close() }()
		cmd := r.pinned(cores, r.Parse, r.text)
		cmd.Env, cmd.Stdout = append(os.Environ(), "ARCLINE_KERNEL="+kernel), out
		start := time.Now()
		err = cmd.Run()
		return time.Since(start), err
	}}
}

func (r *runner) pinned(cores int, command ...string) *exec.Cmd {
	cmd := exec.Command("taskset", append([]string{"--cpu-list", strings.Join(r.Cores[:cores], ",")}, command...)...)
	cmd.Stderr = os.Stderr
	return cmd
}
