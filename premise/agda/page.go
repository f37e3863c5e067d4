package agda

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"

	"example.com/arcline/internal/textfile"
)

// Classes of token that are not names. Pages have them capitalised.
const (
	symbol = "symbol" // keywords too
	hole   = "hole"
)

var kinds = map[string]Kind{
	"function": Function, "macro": Function, "datatype": Datatype, "record": Record, "field": Field,
	"inductiveconstructor": Constructor, "coinductiveconstructor": Constructor, "postulate": Postulate, "primitive": Postulate,
}

var (
	prose        = []string{"comment", "background", "markup"}
	otherClasses = []string{symbol, hole, "module", "bound", "generalizable", "argument", "number", "string", "pragma", "primitivetype"}
)

// classOf picks the class that matters from among marks such as Operator and DottedPattern.
func classOf(marks []string) (class string) {
	for _, mark := range marks {
		switch mark = strings.ToLower(mark); {
		case mark == "keyword":
			class = symbol
		case kinds[mark] != "" || slices.Contains(prose, mark) || slices.Contains(otherClasses, mark):
			class = mark
		}
	}
	return class
}

// A token is a word of a page. A place is a module, # and an offset.
type token struct {
	text, class            string
	place                  string
	link                   string // the place of its definition, or the name of a file's module
	line, lastLine, column int
	spaced                 bool // white space precedes it
}

func (t token) is(text string) bool { return t.class == symbol && t.text == text }

// defines reports whether t is where a definition gets its name.
func (t token) defines() bool { return t.link == t.place && kinds[t.class] != "" }

// appendSymbols splits t at its brackets, since Agda joins adjacent symbols.
func appendSymbols(tokens []token, t token) []token {
	for rest := t.text; rest != ""; t.spaced = false {
		n := strings.IndexAny(rest, "(){};")
		if n < 0 {
			n = len(rest)
		}
		n = max(n, 1)
		t.text, rest = rest[:n], rest[n:]
		tokens = append(tokens, t)
		t.column += utf8.RuneCountInString(t.text)
	}
	return tokens
}

// A code is a module's text, and its tokens without comments.
type code struct {
	text           strings.Builder
	tokens         []token
	breaks, column int
	spaced         bool
}

// add takes the next piece of the text, whose class and links are those of t.
func (c *code) add(text string, t token) {
	c.text.WriteString(text)
	t.text, t.line, t.column, t.spaced = oneLine(text), c.breaks+1, c.column, c.spaced
	if last := strings.LastIndexByte(text, '\n'); last >= 0 {
		c.breaks, c.column, text = c.breaks+strings.Count(text, "\n"), 0, text[last+1:]
	}
	c.column += utf8.RuneCountInString(text)
	t.lastLine = c.breaks + 1
	c.spaced = t.text == "" || slices.Contains(prose, t.class)
	switch {
	case c.spaced:
	case t.class == symbol:
		c.tokens = appendSymbols(c.tokens, t)
	default:
		c.tokens = append(c.tokens, t)
	}
}

func digest(text string) string { return fmt.Sprintf("%.16x", sha256.Sum256([]byte(text))) }

// scan returns the code on a module's page.
func scan(r io.Reader, module string) (*code, error) {
	var (
		c            code
		next         token
		inCode, seen bool
	)
	for z := html.NewTokenizer(textfile.Decode(r)); ; {
		switch z.Next() {
		case html.ErrorToken:
			switch {
			case !errors.Is(z.Err(), io.EOF):
				return nil, z.Err()
			case inCode:
				return nil, errors.New("the page is cut short")
			case !seen:
				return nil, errNotAgda
			}
			return &c, nil
		case html.StartTagToken:
			name, more := z.TagName()
			next = readAttributes(z, more, module)
			if string(name) == "pre" {
				inCode, next = next.class == codeClass, token{}
				seen = seen || inCode
			}
		case html.EndTagToken:
			name, _ := z.TagName()
			next, inCode = token{}, inCode && string(name) != "pre"
		case html.TextToken:
			if !inCode {
				continue
			}
			text := string(z.Text())
			if !utf8.ValidString(text) {
				return nil, fmt.Errorf("line %d of the code is not valid UTF-8", c.breaks+1)
			}
			c.add(text, next)
		}
	}
}

// codeClass is that of the elements that hold code.
const codeClass = "Agda"

var errNotAgda = errors.New("not a page of agda --html")

func readAttributes(z *html.Tokenizer, more bool, module string) (t token) {
	for more {
		var key, value []byte
		key, value, more = z.TagAttr()
		switch string(key) {
		case "id":
			t.place = module + "#" + string(value)
		case "href":
			link, _ := url.PathUnescape(string(value)) // a malformed link leads nowhere
			page, offset, inner := strings.Cut(link, "#")
			if t.link = strings.TrimSuffix(page, ".html"); inner {
				t.link += "#" + offset
			}
		case "class":
			if t.class = classOf(strings.Fields(string(value))); string(value) == codeClass {
				t.class = codeClass
			}
		}
	}
	return t
}

// ReadPages reads the pages that agda --html wrote in a folder, and skips other pages.
func ReadPages(dir string) (Library, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var library Library
	links := newLinks()
	for _, entry := range entries {
		name, ok := strings.CutSuffix(entry.Name(), ".html")
		if !ok || entry.IsDir() {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		f, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		c, err := scan(f, name)
		_ = f.Close()
		if errors.Is(err, errNotAgda) {
			continue
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		library = append(library, parse(name, c, links))
	}
	if library == nil {
		return nil, fmt.Errorf("%s: %w", dir, ErrNoPages)
	}
	links.resolve(library, nil)
	return library.With(nil), nil
}

// ErrNoPages reports a folder without a page of agda --html.
var ErrNoPages = errors.New("no pages of agda --html")
