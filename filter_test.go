package arcline_test

import (
	"errors"
	"fmt"
	"iter"
	"strings"
	"testing"

	"example.com/arcline"
	"example.com/arcline/syntax"
)

func TestFilterOnATreebankNeedsNoModel(t *testing.T) {
	const sentences = 5000 // several batches
	var bank, want strings.Builder
	for i := 1; i <= sentences; i++ {
		word := fmt.Sprintf("1\t%d\t_\t_\t_\t_\t0\troot\t_\t_\n\n", i)
		bank.WriteString(word)
		if i%100 == 0 {
			fmt.Fprintf(&want, "# sent_id = %d\n# text = %d\n%s", i, i, word)
		}
	}
	refused := errors.New("refused")
	stream := arcline.Stream{
		KeepTrees: true,
		LoadModel: func() (*arcline.Model, error) { return nil, errors.New("the model was asked for") },
		Filter: func(s *syntax.Sentence) (bool, error) {
			if s.Words[0].Form == "7" {
				return true, refused
			}
			return strings.HasSuffix(s.Words[0].Form, "00"), nil
		},
	}
	var got strings.Builder
	err := stream.Copy(t.Context(), &got, arcline.Reader("bank.conllu", strings.NewReader(bank.String())))
	if !errors.Is(err, refused) || err.Error() != "bank.conllu:13: refused" {
		t.Errorf("got error %v", err)
	}
	if got.String() != want.String() {
		t.Errorf("got %.200q", got.String())
	}

	stream.LoadModel = nil
	if err := stream.Copy(t.Context(), &got, arcline.Reader("a.txt", strings.NewReader("Text."))); !errors.Is(err, arcline.ErrNoModel) {
		t.Errorf("text without a model: got %v", err)
	}
}

func TestFilteredOutputStatesNoParagraphAfterNoSpace(t *testing.T) {
	sentence := func(form, space string) *syntax.Sentence {
		return &syntax.Sentence{
			Text: form, NewParagraph: true, Words: []syntax.Word{{Form: form, Head: syntax.Root, Deprel: "root"}},
			Tokens: []syntax.Token{{Form: form, SpaceAfter: space, First: 1, Last: 1, End: len(form)}},
		}
	}
	stream := arcline.Stream{
		KeepTrees: true,
		Filter:    func(s *syntax.Sentence) (bool, error) { return s.Text != "b", nil },
		Input: func(arcline.Input) iter.Seq2[arcline.Piece, error] {
			return func(yield func(arcline.Piece, error) bool) {
				for _, s := range []*syntax.Sentence{sentence("a", ""), sentence("b", "\n\n"), sentence("c", "\n")} {
					if !yield(arcline.Piece{Sentence: s}, nil) {
						return
					}
				}
			}
		},
	}
	var got strings.Builder
	if err := stream.Copy(t.Context(), &got, arcline.Reader("a", strings.NewReader(""))); err != nil {
		t.Fatal(err)
	}
	if text := got.String(); strings.Count(text, "# newpar") != 1 || !strings.Contains(text, "# sent_id = 3") {
		t.Errorf("got %q", text)
	}
}
