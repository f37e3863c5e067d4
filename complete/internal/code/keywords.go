package code

import (
	"slices"
	"sync"

	"github.com/alecthomas/chroma/v2"
)

// Keywords tells the keywords of each language, by asking Chroma's lexer for it.
// Goroutines may share it, and its zero value is ready to use.
type Keywords struct {
	lexers sync.Map // by type
	known  sync.Map // by type and word
}

// Has reports whether a word is a keyword in the language of a file. Operators that are
// spelled as words count, and a language that Chroma lacks has none.
func (k *Keywords) Has(path, word string) bool {
	name := TypeOf(path)
	key := [2]string{name, word}
	if is, ok := k.known.Load(key); ok {
		return is.(bool)
	}
	lexer, ok := k.lexers.Load(name)
	if !ok {
		lexer = lexerOf(name)
		k.lexers.Store(name, lexer)
	}
	is := false
	if lexer, ok := lexer.(chroma.Lexer); ok {
		// Some lexers know a keyword only after a bracket, or by the name after it. A failure leaves no tokens.
		tokens, _ := chroma.Tokenise(lexer, nil, "("+word+" x\n")
		is = slices.ContainsFunc(tokens, func(t chroma.Token) bool {
			return t.Value == word && (t.Type.InCategory(chroma.Keyword) || t.Type == chroma.OperatorWord)
		})
	}
	k.known.Store(key, is)
	return is
}
