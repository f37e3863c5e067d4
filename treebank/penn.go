package treebank

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"

	"example.com/arcline/internal/textfile"
	"example.com/arcline/syntax"
)

// ErrBrackets is the cause of a malformed bracketed tree.
var ErrBrackets = errors.New("bad brackets")

const (
	// MaxDepth is far deeper than any sentence's phrases. It is reached when closing
	// brackets are missing, and ends the search for them.
	MaxDepth = 1000
	// maxSymbolBytes holds any word or label, long URLs too.
	maxSymbolBytes = 64 << 10
)

const (
	// traceTag marks a leaf that stands for no word of the text.
	traceTag = "-NONE-"
	// bannerMark starts the lines of the copyright notice in some Penn Treebank files.
	bannerMark = "*x*"
)

// A PennReader reads the words and tags of bracketed trees such as
// (S (NP (NNS Dogs)) (VP (VBP bark))), laid out in any way. It drops phrases and traces.
type PennReader struct {
	src    *bufio.Reader
	name   string
	line   int
	symbol []byte
	done   bool
}

// NewPennReader returns a PennReader whose errors call the input name.
func NewPennReader(r io.Reader, name string) *PennReader {
	return &PennReader{src: bufio.NewReader(textfile.Decode(r)), name: name, line: 1}
}

// Read returns the next sentence, or io.EOF at the end. Any other error is an [*Error],
// and io.EOF follows it, since nothing marks where the next tree starts.
//
// A word's tag is both its UPOS and its XPOS, as in CoNLL-X conversions, and it has no
// head. Penn's escapes are undone, and tokens and spacing are those of English text.
func (r *PennReader) Read() (*syntax.Sentence, error) {
	for !r.done {
		s, err := r.tree()
		if r.done = err != nil; r.done {
			return nil, err
		}
		if len(s.Words) > 0 {
			restoreText(s)
			return s, nil
		}
	}
	return nil, io.EOF
}

func (r *PennReader) fault(line int, cause error, format string, args ...any) error {
	return &Error{r.name, line, fmt.Errorf("%w: %s", cause, fmt.Sprintf(format, args...))}
}

// tree reads from an opening bracket to its partner.
func (r *PennReader) tree() (*syntax.Sentence, error) {
	if err := r.open(); err != nil {
		return nil, err
	}
	s := &syntax.Sentence{Line: r.line}
	// held are the symbols since the last bracket: a label, and then perhaps a word.
	held, opened, size := make([]string, 0, 2), true, 0
	for depth := 1; depth > 0; {
		item, err := r.next()
		switch {
		case err == io.EOF: //nolint:errorlint // an Error that wraps it is no clean end
			return nil, r.fault(s.Line, ErrBrackets, "the tree that starts here lacks %d closing brackets", depth)
		case err != nil:
			return nil, err
		case item == "(" && len(held) == 2, item != "(" && item != ")" && (!opened || len(held) == 2):
			return nil, r.fault(r.line, ErrBrackets, "unexpected %.40q; each word must stand alone with its tag, as in (NN word)", item)
		case item == "(" && opened && len(held) == 0 && depth > 1:
			return nil, r.fault(s.Line, ErrBrackets, "the tree that starts here is still open when another starts on line %d", r.line)
		case item == "(":
			depth, held, opened = depth+1, held[:0], true
		case item != ")":
			held, size = append(held, item), size+len(item)
		case opened && len(held) == 1:
			return nil, r.fault(r.line, ErrBrackets, "(%.40s) needs both a tag and a word", held[0])
		default:
			if len(held) == 2 && held[0] != traceTag {
				s.Words = append(s.Words, syntax.Word{Form: held[1], UPOS: held[0], XPOS: held[0], Head: syntax.NoHead})
			}
			depth, held, opened = depth-1, held[:0], false
		}
		if depth > MaxDepth {
			return nil, r.fault(s.Line, ErrTooLarge, "the tree is more than %d brackets deep", MaxDepth)
		} else if size > MaxSentenceBytes || len(s.Words) > MaxSentenceLines {
			return nil, r.fault(s.Line, ErrTooLarge, "the tree does not end within %d words or %d MiB", MaxSentenceLines, MaxSentenceBytes>>20)
		}
	}
	return s, nil
}

// open reads up to the first bracket of a tree.
func (r *PennReader) open() error {
	for banner := 0; ; {
		switch item, err := r.next(); {
		case err != nil:
			return err
		case r.line == banner || strings.HasPrefix(item, bannerMark):
			banner = r.line
		case item == "(":
			return nil
		default:
			return r.fault(r.line, ErrBrackets, "%.40q stands outside any tree", item)
		}
	}
}

// next returns a bracket or a symbol. Only ASCII spaces end a symbol, since a word like
// "3 1/2" is held together by a no-break space.
func (r *PennReader) next() (string, error) {
	for r.symbol = r.symbol[:0]; len(r.symbol) <= maxSymbolBytes; {
		c, size, err := r.src.ReadRune()
		switch started := len(r.symbol) > 0; {
		case err != nil && !errors.Is(err, io.EOF):
			return "", &Error{r.name, r.line, err}
		case started && (err != nil || strings.ContainsRune("() \t\r\n", c)):
			_ = r.src.UnreadRune() // fails only at the end, where there is nothing to keep
			return strings.TrimSpace(string(r.symbol)), nil
		case err != nil:
			return "", io.EOF
		case c == '(' || c == ')':
			return string(c), nil
		case c == '\n':
			r.line++
		case c == 0 || c == unicode.ReplacementChar && size == 1:
			return "", r.fault(r.line, ErrEncoding, "the line is not UTF-8; save the file as UTF-8")
		case started || !unicode.IsSpace(c) && c != '\uFEFF':
			r.symbol = append(r.symbol, string(c)...)
		}
	}
	return "", r.fault(r.line, ErrTooLarge, "a word is longer than %d KiB", maxSymbolBytes>>10)
}
