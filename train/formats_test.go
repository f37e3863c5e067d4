package train_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/arcline/syntax"
	"example.com/arcline/train"
)

// pennStyle returns the same n sentences in CoNLL-X, with Stanford labels and the
// projective columns filled, and as bracketed trees.
func pennStyle(n int) (conllx, brackets string) {
	patterns := []string{
		"The/DT/2/det N/NN/3/nsubj V/VBD/0/ROOT in/IN/3/prep N/NN/4/pobj ./././punct",
		"The/DT/2/det N/NN/4/poss 's/POS/2/possessive N/NN/5/nsubj V/VBD/0/ROOT ./././punct",
		"The/DT/2/det N/NN/5/nsubj did/VBD/5/aux n't/RB/5/neg go/VB/0/ROOT ./././punct",
		"The/DT/2/det N/NN/6/nsubj -LRB-/-LRB-/4/punct N/NN/2/appos -RRB-/-RRB-/4/punct V/VBD/0/ROOT ./././punct",
		"The/DT/2/det N/NN/3/nsubj V/VBD/0/ROOT ,/,/3/punct ``/``/6/punct N/NN/3/dobj ''/''/6/punct ./././punct",
	}
	fillers := map[string][]string{"N": {"owl", "barn", "fox", "river", "miller"}, "V": {"slept", "sang", "waited"}}
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range n {
		brackets += "( (S (NP (-NONE- *))"
		root := ""
		for j, word := range strings.Fields(patterns[i%len(patterns)]) {
			f := strings.Split(word, "/")
			if from := fillers[f[0]]; from != nil {
				f[0] = from[rng.IntN(len(from))]
			}
			switch f[2] {
			case "0":
				root = fmt.Sprint(j + 1)
			case ".":
				f[2] = root
			}
			conllx += fmt.Sprintf("%d\t%s\t_\t%s\t%[3]s\t_\t%s\t%s\t%[4]s\t%[5]s\n", j+1, f[0], f[1], f[2], f[3])
			brackets += fmt.Sprintf("\n  (%s %s)", f[1], f[0])
		}
		conllx, brackets = conllx+"\n", brackets+"))\n"
	}
	return conllx, brackets
}

func pennOptions(t *testing.T, text string) train.Options {
	o := small(t)
	o.Train, o.Dev, o.Config.LexerEpochs = read(t, text), nil, 12
	return o
}

func TestCoNLLXTrainsAsItIs(t *testing.T) {
	t.Parallel()
	conllx, _ := pennStyle(40)
	m := run(t, pennOptions(t, conllx))
	for text, want := range map[string]string{
		"The fox didn't go.":    "The//DT/2/det fox//NN/5/nsubj did//VBD/5/aux n't//RB/5/neg go//VB/0/ROOT .//./5/punct",
		"The owl's fox sang.":   "The//DT/2/det owl//NN/4/poss 's//POS/2/possessive fox//NN/5/nsubj sang//VBD/0/ROOT .//./5/punct",
		"The owl (fox) sang.":   "The//DT/2/det owl//NN/6/nsubj (//-LRB-/4/punct fox//NN/2/appos )//-RRB-/4/punct sang//VBD/0/ROOT .//./6/punct",
		`The fox sang, "barn".`: `The//DT/2/det fox//NN/3/nsubj sang//VBD/0/ROOT ,//,/3/punct "//` + "``" + `/6/punct barn//NN/3/dobj "//''/6/punct .//./3/punct`,
	} {
		if got := analysis(t, m, text); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}

	escaped := new(syntax.Sentence)
	for form := range strings.FieldsSeq("The owl -LRB- fox -RRB- sang .") {
		escaped.Words = append(escaped.Words, syntax.Word{Form: form})
	}
	if err := m.Annotate(t.Context(), []*syntax.Sentence{escaped}); err != nil || escaped.Words[2].XPOS != "-LRB-" || escaped.Words[4].XPOS != "-RRB-" {
		t.Errorf("given words: %+v, error = %v", escaped.Words, err)
	}
}

func TestBracketsTrainATagger(t *testing.T) {
	t.Parallel()
	_, brackets := pennStyle(40)
	m := run(t, pennOptions(t, brackets))
	const want = "The//DT/-1/ fox//NN/-1/ did//VBD/-1/ n't//RB/-1/ go//VB/-1/ .//./-1/"
	if got := analysis(t, m, "The fox didn't go."); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if e, err := m.Embeddings(); err != nil || e.Labels != nil || e.Tags.Words.ID("NN\tNN\t") < 0 {
		t.Errorf("embeddings: %+v, error = %v", e, err)
	}
}

func TestUnseenDevLabelsCountAsWrong(t *testing.T) {
	t.Parallel()
	o := small(t)
	o.Dev = read(t, strings.NewReplacer("\tobj\t", "\tnovel\t", "VERB", "NEW").Replace(invented(20, 2)))
	scores, err := train.Evaluate(t.Context(), run(t, o), o.Dev)
	if err != nil || scores.LAS.Correct >= scores.UAS.Correct || scores.UAS.F1() < 0.9 || scores.UPOS.Correct != scores.UPOS.Gold-len(o.Dev) {
		t.Errorf("error = %v, scores:\n%v", err, scores)
	}
}

func TestAbsentColumnsAndCustomLabels(t *testing.T) {
	for name, width := range map[string]int{"default": 0, "classic": 10} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			o := small(t)
			o.Config.Classic = width
			for _, s := range slices.Concat(o.Train, o.Dev) {
				for i, w := range s.Words {
					s.Words[i] = syntax.Word{Form: w.Form, Head: w.Head, Deprel: "Rôle-" + w.Deprel}
				}
			}
			m := run(t, o)
			d, err := m.Describe()
			if got := las(t, m, o.Dev); err != nil || got < 0.9 || len(d.UPOS) > 0 || !slices.Contains(d.Relations, "Rôle-root") {
				t.Errorf("LAS = %v, error = %v, model:\n%v", got, err, d)
			}
			e, err := m.Embeddings()
			if err != nil || width > 0 && e.Words.Width != width || len(e.Labels.Values) != len(d.Relations)*e.Labels.Width ||
				len(e.Words.Values) != e.Words.Words.Len()*e.Words.Width || len(e.Tags.Values) != e.Tags.Width {
				t.Errorf("embeddings: %+v, error = %v", e, err)
			}
		})
	}
}
