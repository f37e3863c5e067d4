package train_test

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/arcline"
	"example.com/arcline/train"
)

func TestLearnsALanguageEndToEnd(t *testing.T) {
	t.Parallel()
	o := small(t)
	o.Config.LexerEpochs = 8
	o.Out = filepath.Join(t.TempDir(), "toy.arcline")
	trainer := start(t, o)
	if _, err := trainer.Run(t.Context()); err != nil { // nobody reads the reports meanwhile
		t.Fatal(err)
	}
	epochs, costs := slices.Collect(trainer.Epochs()), slices.Collect(trainer.Costs())
	if last := epochs[len(epochs)-1]; len(epochs) != 4 || last.Loss > epochs[0].Loss/2 || costs[len(costs)-1].Done != 1 {
		t.Errorf("epochs: %+v", epochs)
	}
	m, err := arcline.Load(o.Out)
	if err != nil {
		t.Fatal(err)
	}
	const want = "Ka/ka/DET/2/det bel marum/bel mar/NOUN/3/nsubj pelet/pel/VERB/0/root " +
		"ze/ze/ADP/6/case ka/ka/DET/6/det durnum/durn/NOUN/3/obl ././PUNCT/3/punct"
	if got := analysis(t, m, "Ka bel marum pelet zo durnum."); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestSeedFixesTheModel(t *testing.T) {
	t.Parallel()
	o := small(t)
	o.Config.Epochs, o.Config.LexerEpochs, o.Dev = 1, 1, nil
	if first, second := saved(t, run(t, o)), saved(t, run(t, o)); first != second {
		t.Error("two runs with one seed gave different models")
	}
}

func TestOneWordIsEnough(t *testing.T) {
	t.Parallel()
	o := small(t)
	o.Train, o.Dev = read(t, "1\tGo\t_\t_\t_\t_\t0\tACTION\t_\t_\n"), nil
	m, err := arcline.Read(strings.NewReader(saved(t, run(t, o))))
	if err != nil {
		t.Fatal(err)
	}
	if got := analysis(t, m, "Stop"); got != "Stop///0/ACTION" {
		t.Errorf("got %s", got)
	}
}

func TestBadTreebankNamesItsLine(t *testing.T) {
	const good = "1\tGo\t_\t_\t_\t_\t0\troot\t_\t_\n\n"
	for name, bad := range map[string]string{
		"cycle":     "1\ta\t_\t_\t_\t_\t2\tx\t_\t_\n2\tb\t_\t_\t_\t_\t1\tx\t_\t_\n3\tc\t_\t_\t_\t_\t0\troot\t_\t_\n",
		"two roots": "1\ta\t_\t_\t_\t_\t0\troot\t_\t_\n2\tb\t_\t_\t_\t_\t0\troot\t_\t_\n",
		"no head":   "1\ta\t_\t_\t_\t_\t_\t_\t_\t_\n",
		"columns":   "1\ta\t_\n",
	} {
		path := write(t, "bad.conllu", good+bad)
		if _, err := train.ReadTreebank(path); err == nil || !strings.HasPrefix(err.Error(), path+":3: ") {
			t.Errorf("%s: error = %v", name, err)
		}
	}
}

func TestOutIsCheckedFirst(t *testing.T) {
	o := small(t)
	o.Out = write(t, "old.arcline", "someone's model")
	if _, err := train.New(o); !errors.Is(err, fs.ErrExist) {
		t.Errorf("existing file: error = %v", err)
	}
	o.Out, o.Overwrite = filepath.Join(t.TempDir(), "missing", "m.arcline"), true
	if _, err := train.New(o); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("missing folder: error = %v", err)
	}
}
