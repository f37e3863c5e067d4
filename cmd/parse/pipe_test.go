package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestSubprocessAnswersAndEndsQuietlyOnAClosedPipe(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), "parse", "--input", "lines", "--output", "jsonl")
	var stderr strings.Builder
	cmd.Stderr = &stderr
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	answers := bufio.NewReader(out)
	for _, question := range []string{"I", "Birds sing."} {
		_, _ = io.WriteString(in, question+"\n")
		if answer, err := answers.ReadString('\n'); !strings.Contains(answer, `"text":"`+question+`"`) {
			t.Errorf("%q was answered with %q, %v", question, answer, err)
		}
	}
	_ = out.Close()
	_, _ = io.WriteString(in, "Nobody reads this.\n")
	if err := cmd.Wait(); err != nil || stderr.Len() > 0 {
		t.Errorf("ended with %v and %q", err, &stderr)
	}
}

func TestFailedWriteIsAnError(t *testing.T) {
	readOnly, err := os.Open("main.go")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = readOnly.Close() }()
	cmd := exec.CommandContext(t.Context(), "parse")
	var stderr strings.Builder
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader("Birds sing."), readOnly, &stderr
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != exitFailure || !strings.Contains(stderr.String(), "write") {
		t.Errorf("ended with %v and %q", err, &stderr)
	}
}
