package train_test

import (
	"path/filepath"
	"strings"
	"testing"

	"example.com/arcline"
	random "example.com/arcline/internal/transformer/tiny"
	"example.com/arcline/pretrained"
	"example.com/arcline/train"
)

func TestTrainsOnATransformer(t *testing.T) {
	t.Parallel()
	dir := random.Write(t, "roberta", 1)
	o := small(t)
	var err error
	if o.Encoder, err = pretrained.Open(t.Context(), dir, pretrained.Options{}); err != nil {
		t.Fatal(err)
	}
	o.Config.Context, o.Config.LexerEpochs, o.Out = 16, 6, filepath.Join(t.TempDir(), "m.arcline")
	const text = "Ka sen vimet ka kopalum."
	want := analysis(t, run(t, o), text)
	if !strings.Contains(want, "kopalum/kopal/NOUN/3/obj") {
		t.Errorf("got %s", want)
	}

	m, err := arcline.Load(o.Out)
	if err != nil {
		t.Fatal(err)
	}
	tuned := small(t)
	tuned.From, tuned.Config.Epochs = m, 1
	if _, err := train.New(tuned); err == nil {
		t.Error("a model was fine-tuned without its transformer")
	}
	if err := pretrained.Attach(t.Context(), m, dir, pretrained.Options{}); err != nil {
		t.Fatal(err)
	}
	for name, m := range map[string]*arcline.Model{"loaded": m, "fine-tuned": run(t, tuned)} {
		if got := analysis(t, m, text); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}
