package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	// The race detector otherwise makes each process wait a second before it exits.
	_ = os.Setenv("GORACE", "atexit_sleep_ms=0")
	testscript.Main(m, map[string]func(){"complete": main})
}

func TestScripts(t *testing.T) {
	manual, err := os.ReadFile("../../docs/complete.md")
	lua := regexp.MustCompile("(?s)```lua(.*?)```").FindSubmatch(manual)
	if lua == nil {
		t.Fatalf("the manual has no lines for Neovim; error %v", err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(e *testscript.Env) error {
			e.Setenv("ARCLINE_KERNEL", os.Getenv("ARCLINE_KERNEL"))
			return os.WriteFile(filepath.Join(e.WorkDir, "init.lua"), lua[1], 0o600)
		},
		Condition: func(name string) (bool, error) {
			version, ok := strings.CutPrefix(name, "neovim")
			if !ok {
				return false, fmt.Errorf("unknown condition %q", name)
			}
			script := fmt.Sprintf("if has('nvim-%s') | quit | else | cquit | endif", version)
			return exec.Command("nvim", "--headless", "-n", "-i", "NONE", "-u", "NONE", "-c", script).Run() == nil, nil
		},
	})
}
