package view

import (
	"bufio"
	_ "embed" // for the page
	"html/template"
	"io"

	"example.com/arcline/complete"
)

//go:embed page.html
var source string

var page = template.Must(template.New("page").Parse(source))

// HTML writes a page that needs no other file. Pointing at a token shows the model's
// first guess for it, and shades the tokens before it by their attention weights.
func HTML(w io.Writer, r *complete.Replay) error {
	type token struct{ Before, Typed, Predicted, Guess, Weights string }
	tokens, text, at := make([]token, len(r.Steps)), r.File.Text, 0
	for i, s := range r.Steps {
		var weights []byte // two digits each, in hundredths
		for _, weight := range s.Attention {
			n := byte(min(weight*100, 99))
			weights = append(weights, '0'+n/10, '0'+n%10)
		}
		tokens[i] = token{printable(text[at:s.Start]), printable(text[s.Start:s.Predicted]), printable(text[s.Predicted:s.End]), printable(s.Guess), string(weights)}
		at = s.End
	}
	out := bufio.NewWriter(w)
	if err := page.Execute(out, map[string]any{"Path": r.File.Path, "Summary": summary(r), "Tokens": tokens, "Rest": printable(text[at:])}); err != nil {
		return err
	}
	return out.Flush()
}
