package train_test

import (
	"strings"
	"testing"

	"example.com/arcline"
	"example.com/arcline/train"
)

func TestStudentLearnsWhatOnlyTheTeacherSaw(t *testing.T) {
	t.Parallel()
	o := small(t)
	o.Config.LexerEpochs = 6
	teacher := run(t, o)

	// The student's treebank has "mol" for every noun, and "run" for every verb.
	poor := strings.NewReplacer("tavir", "mol", "sen", "mol", "kopal", "mol", "durn", "mol", "pel", "run", "gost", "run", "vim", "run")
	var text strings.Builder
	for _, s := range read(t, invented(200, 7)) {
		for _, token := range s.Tokens {
			text.WriteString(token.Form + token.SpaceAfter)
		}
		text.WriteString("\n\n")
	}
	o.Train, o.Config.LexerEpochs = read(t, poor.Replace(invented(30, 1))), 1
	o.Labelled = arcline.Stream{Model: teacher}.Sentences(t.Context(), arcline.Reader("text", strings.NewReader(text.String())))
	student := run(t, o)
	if got := las(t, student, o.Dev); got != 1 {
		t.Errorf("LAS = %v", got)
	}
	embeddings, err := student.Embeddings()
	if err != nil || embeddings.Words.Words.ID("kopal") < 0 {
		t.Errorf("a word of the labelled text has no embedding; error = %v", err)
	}
}

func TestBadLabelledTextStopsTraining(t *testing.T) {
	o := small(t)
	for content, want := range map[string]string{
		"":                               "no model-labelled text",
		invented(1, 1) + "1\ta\n":        "columns",
		"1\ta\t_\t_\t_\t_\t_\t_\t_\t_\n": "not a tree",
	} {
		o.Labelled = train.ReadLabelled(write(t, "l.conllu", content))
		if m, err := start(t, o).Run(t.Context()); m != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error = %v, want %s", err, want)
		}
	}
}
