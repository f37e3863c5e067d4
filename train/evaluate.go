package train

import (
	"context"
	"math"

	"example.com/arcline"
	"example.com/arcline/eval"
	"example.com/arcline/syntax"
)

// Evaluate scores a model's tags and trees on the words of gold.
func Evaluate(ctx context.Context, m *arcline.Model, gold []*syntax.Sentence) (eval.Scores, error) {
	system, err := annotate(ctx, m, gold)
	if err != nil {
		return eval.Scores{}, err
	}
	return eval.Score(gold, system)
}

// annotate returns the model's analysis of the words of gold, which it leaves unchanged.
func annotate(ctx context.Context, m *arcline.Model, gold []*syntax.Sentence) ([]*syntax.Sentence, error) {
	system := make([]*syntax.Sentence, len(gold))
	for i, s := range gold {
		words := make([]syntax.Word, len(s.Words))
		for j := range words {
			words[j] = syntax.Word{Form: s.Words[j].Form, Head: syntax.NoHead}
		}
		system[i] = &syntax.Sentence{Tokens: s.Tokens, Words: words}
	}
	return system, m.Annotate(ctx, system)
}

func percent(c eval.Count) float64 { return math.Round(1e4*c.F1()) / 100 }
