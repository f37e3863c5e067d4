package agda

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A session is a running agda --interaction-json, about one file.
type session struct {
	file, name string // the file to load, and the one to speak of
	in         io.Writer
	out        *bufio.Reader
	highlight  bool
	spans      []span // the highlighting that the last command brought
}

// A report is what Agda displays after a command.
type report struct {
	Kind           string
	Message        string // of an error, before Agda 2.6.2
	Error          struct{ Message string }
	Errors         []json.RawMessage // those that do not stop it, such as unsolved constraints
	VisibleGoals   []goal
	InvisibleGoals []json.RawMessage
	GoalInfo       struct{ Expr string } // an inferred type
	Context        []struct{ ReifiedName, Binding string }
}

type goal struct {
	Type          string
	ConstraintObj struct {
		ID    int
		Range []struct{ Start, End struct{ Line int } }
	}
}

func (p Program) interact(ctx context.Context, src *source, file string, use func(*session) error) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	cmd, err := p.command(ctx, src.root, []string{src.root}, "--interaction-json")
	if err != nil {
		return err
	}
	in, err1 := cmd.StdinPipe()
	out, err2 := cmd.StdoutPipe()
	if err := cmp.Or(err1, err2, cmd.Start()); err != nil {
		return err
	}
	s := &session{file: file, name: src.path, in: in, out: bufio.NewReader(out)}
	if _, err = s.read(); err == nil {
		err = use(s)
	}
	err = cmp.Or(ctx.Err(), err)
	stop()
	_ = cmd.Wait() // it was killed
	return err
}

// read returns the last report before the next prompt.
func (s *session) read() (last report, _ error) {
	const prompt = "JSON> "
	for s.spans = nil; ; {
		if next, _ := s.out.Peek(len(prompt)); string(next) == prompt {
			_, err := s.out.Discard(len(prompt))
			if last.Kind == "Error" {
				err = &Error{s.name, strings.ReplaceAll(last.Error.Message+last.Message, s.file, s.name)}
			}
			return last, err
		}
		line, err := s.out.ReadBytes('\n')
		if err != nil {
			return last, fmt.Errorf("%s: Agda stopped answering: %w", s.name, err)
		}
		var response struct {
			Kind string
			Info struct {
				report
				Payload []span
			}
		}
		if json.Unmarshal(line, &response) != nil {
			continue
		}
		if s.spans = append(s.spans, response.Info.Payload...); response.Kind == "DisplayInfo" {
			last = response.Info.report
		}
	}
}

// quote makes a Haskell string, in which Go's escapes of rare characters would not do.
func quote(s string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`).Replace(s) + `"`
}

func (s *session) ask(command string) (report, error) {
	level := "None"
	if s.highlight {
		level = "NonInteractive"
	}
	if _, err := fmt.Fprintf(s.in, "IOTCM %s %s Direct (%s)\n", quote(s.file), level, command); err != nil {
		return report{}, err
	}
	return s.read()
}

// load type-checks the file, and returns the first goal on a line.
func (s *session) load(line int) (goal, report, error) {
	r, err := s.ask("Cmd_load " + quote(s.file) + " []")
	if err != nil {
		return goal{}, r, err
	}
	for _, g := range r.VisibleGoals {
		if at := g.ConstraintObj.Range; len(at) > 0 && at[0].Start.Line <= line && line <= at[len(at)-1].End.Line {
			return g, r, nil
		}
	}
	return goal{}, r, &Error{s.name, "no goal on that line"}
}

// Goal type-checks a file, and returns the type of the first hole on a line.
func (p Program) Goal(ctx context.Context, path string, line int) (typ string, _ error) {
	src, err := readSource(path)
	if err != nil {
		return "", err
	}
	err = p.interact(ctx, src, src.absolute, func(s *session) error {
		g, _, err := s.load(line)
		typ = oneLine(g.Type)
		return err
	})
	return typ, err
}

// A Fit is Agda's verdict on refining a hole with a name.
type Fit string

// The verdicts.
const (
	Solves    Fit = "solves"    // the name, with arguments taken from the goal, leaves nothing to prove
	Fits      Fit = "yes"       // the name has the goal's type, given enough arguments
	MayFit    Fit = "maybe"     // it may have, but constraints are left unsolved
	FitsAny   Fit = "any"       // it fits, as it would any goal of that relation
	Unchecked Fit = "unchecked" // the file cannot import its module
	Misfits   Fit = "no"
)

// A Name is a candidate for a hole. Module is empty if it is in the hole's own file.
type Name struct{ Module, Path string }

// Check tries each name in the first hole on a line. It works on a copy with the imports
// added, which lies beside the file meanwhile so that the project's options apply to it.
func (p Program) Check(ctx context.Context, path string, line int, names []Name) ([]Fit, error) {
	src, err := readSource(path)
	if err != nil {
		return nil, err
	}
	f, err := os.CreateTemp(filepath.Dir(src.absolute), "PremiseCheck*"+extension.FindString(path))
	if err != nil {
		return nil, err
	}
	_ = f.Close()
	defer func() { _ = os.Remove(f.Name()) }()
	var modules []string
	for _, n := range names {
		if n.Module != "" && !slices.Contains(modules, n.Module) {
			modules = append(modules, n.Module)
		}
	}
	fits := slices.Repeat([]Fit{Unchecked}, len(names))
	return fits, p.interact(ctx, src, f.Name(), func(s *session) error {
		try := func(imports ...string) error {
			text := src.variant(extension.ReplaceAllString(filepath.Base(s.file), ""), imports)
			if err := os.WriteFile(s.file, []byte(text), 0o600); err != nil {
				return err
			}
			return s.refineEach(line+len(imports), imports, names, fits)
		}
		if err := try(modules...); !refused(err) {
			return err
		}
		// Either the file is at fault, or some of the imports are.
		if err := try(); err != nil {
			return err
		}
		for _, module := range modules {
			if err := try(module); err != nil && !refused(err) {
				return err
			}
		}
		return nil
	})
}

func refused(err error) bool {
	_, ok := errors.AsType[*Error](err)
	return ok
}

// refineEach gives a verdict on each name that lacks one and whose module is imported.
func (s *session) refineEach(line int, imports []string, names []Name, fits []Fit) error {
	g, before, err := s.load(line)
	if err != nil {
		return err
	}
	refine := func(term string) (Fit, error) {
		after, err := s.ask(fmt.Sprintf("Cmd_refine %d noRange %s", g.ConstraintObj.ID, quote(term)))
		if refused(err) {
			return Misfits, nil
		} else if err != nil {
			return Unchecked, err
		}
		fit := Fits
		if !slices.EqualFunc(after.Errors, before.Errors, slices.Equal[json.RawMessage]) {
			fit = MayFit
		} else if len(after.VisibleGoals) < len(before.VisibleGoals) && len(after.InvisibleGoals) <= len(before.InvisibleGoals) {
			fit = Solves
		}
		g, before, err = s.load(line) // the hole is gone, and there is no undoing
		return fit, err
	}
	for i, n := range names {
		if fits[i] != Unchecked || n.Module != "" && !slices.Contains(imports, n.Module) {
			continue
		}
		name := strings.TrimPrefix(n.Module+"."+n.Path, ".")
		if fits[i], err = refine(name); err != nil {
			return err
		} else if fits[i] == Misfits || fits[i] == Solves {
			continue
		}
		typ, err := s.ask(fmt.Sprintf("Cmd_infer Normalised %d noRange %s", g.ConstraintObj.ID, quote(name)))
		if err != nil && !refused(err) {
			return err
		}
		for _, arguments := range guessArguments(typ.GoalInfo.Expr, g.Type) {
			if fits[i] == Solves || fits[i] == Fits && strings.Contains(arguments, "?") {
				continue // it could do no better
			}
			if fit, err := refine(name + arguments); err != nil {
				return err
			} else if fit == Fits || fit == Solves {
				fits[i] = fit
			}
		}
		if fits[i] != Solves && fitsAnything(typ.GoalInfo.Expr) {
			fits[i] = FitsAny
		}
	}
	return nil
}
