package complete

import (
	"unicode/utf8"

	"example.com/arcline/complete/internal/mixture"
)

// A Replay is the record of typing a file with a model's help.
type Replay struct {
	File  File
	Steps []Step
	// Characters counts those of all tokens, and Saved the keystrokes that are saved if
	// one key accepts the first suggestion as soon as it is right.
	Characters, Saved int
	// Trained reports that the model was trained on this very text, which flatters it.
	Trained bool
}

// A Step is the typing of one token.
type Step struct {
	// The token is Text[Start:End]. It became the first suggestion once Text[Start:Predicted] was typed.
	Start, Predicted, End int
	// Guess is the first suggestion before any of it was typed.
	Guess string
	// Attention holds the weight of each token of the window, which ends with the step
	// before, leaving out line breaks. It is nil for a model without attention.
	Attention []float32
}

// Replay types a file from start to end.
func (c *Completer) Replay(f File) *Replay {
	p := c.predictor
	p.Open(f.Path, f.Text)
	r := &Replay{File: f, Trained: c.model.trainedOn(f.Text)}
	for at, token := range p.Document.Tokens {
		if p.Document.IsBreak(p.Document.IDs[at]) {
			continue
		}
		s := Step{Start: int(token.Start), Predicted: int(token.End), End: int(token.End)}
		text := f.Text[s.Start:s.End]
		for typed := range text {
			ranking, _ := p.Next(at, mixture.Filter{Prefix: text[:typed]})
			if len(ranking) == 0 {
				break
			}
			if typed == 0 {
				s.Guess = p.Document.Text(ranking[0].ID)
			}
			if ranking[0].ID == p.Document.IDs[at] {
				s.Predicted = s.Start + typed
				break
			}
		}
		weights := p.Attention()
		for j, weight := range weights {
			if i := at - len(weights) + j; i >= 0 && !p.Document.IsBreak(p.Document.IDs[i]) {
				s.Attention = append(s.Attention, weight)
			}
		}
		r.Steps = append(r.Steps, s)
		r.Characters += utf8.RuneCountInString(text)
		r.Saved += max(utf8.RuneCountInString(f.Text[s.Predicted:s.End])-1, 0)
	}
	return r
}
