package agda

import (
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

// Classes of token that are not names.
const (
	symbol = "Symbol" // keywords too
	hole   = "Hole"
)

var kinds = map[string]Kind{
	"Function": Function, "Macro": Function, "Datatype": Datatype, "Record": Record, "Field": Field,
	"InductiveConstructor": Constructor, "CoinductiveConstructor": Constructor, "Postulate": Postulate, "Primitive": Postulate,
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

// scan returns the code on a module's page, without comments and pragmas.
func scan(r io.Reader, module string) ([]token, error) {
	var (
		tokens       []token
		next         token
		line, column = 1, 0
		inCode, seen bool
		spaced       bool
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
			return tokens, nil
		case html.StartTagToken:
			name, more := z.TagName()
			next = readAttributes(z, more, module)
			if string(name) == "pre" {
				inCode, next = next.class == "Agda", token{}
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
				return nil, fmt.Errorf("line %d of the code is not valid UTF-8", line)
			}
			next.text, next.line, next.column, next.spaced = strings.Join(strings.Fields(text), " "), line, column, spaced
			if last := strings.LastIndexByte(text, '\n'); last >= 0 {
				line, column, text = line+strings.Count(text, "\n"), 0, text[last+1:]
			}
			column += utf8.RuneCountInString(text)
			next.lastLine = line
			spaced = next.text == "" || slices.Contains([]string{"Comment", "Background", "Markup"}, next.class)
			switch {
			case spaced:
			case next.class == symbol:
				tokens = appendSymbols(tokens, next)
			default:
				tokens = append(tokens, next)
			}
		}
	}
}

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
			// Marks such as Operator and DottedPattern stand beside the class that matters.
			for class := range strings.FieldsSeq(string(value)) {
				if class == symbol || class == "Keyword" {
					t.class = symbol
				} else if t.class == "" || kinds[class] != "" || class == hole || class == "Comment" {
					t.class = class
				}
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
	links := links{ids: map[string]string{}, renamed: map[string]string{}}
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
		tokens, err := scan(f, name)
		_ = f.Close()
		if errors.Is(err, errNotAgda) {
			continue
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		library = append(library, parse(name, tokens, links))
	}
	if library == nil {
		return nil, fmt.Errorf("%s: %w", dir, ErrNoPages)
	}
	for _, m := range library {
		links.resolve(m)
	}
	return library.With(nil), nil
}

// ErrNoPages reports a folder without a page of agda --html.
var ErrNoPages = errors.New("no pages of agda --html")

// links say what is defined at each place.
type links struct {
	ids     map[string]string
	renamed map[string]string // from a new name's place to that of the old one
}

// id returns the ID of what is defined at a place, or "" if that is local.
func (l links) id(place string) string {
	const maxRenamings = 16 // ends a loop, which only a damaged page can have
	for range maxRenamings {
		old, ok := l.renamed[place]
		if !ok {
			break
		}
		place = old
	}
	return l.ids[place]
}

// resolve replaces the places in a module with IDs.
func (l links) resolve(m *Module) {
	for _, d := range m.Definitions {
		for _, e := range []Expr{d.Type, d.Body} {
			for i := range e {
				if e[i].Ref != "" {
					e[i].Ref = l.id(e[i].Ref)
				}
			}
		}
	}
	for i := range m.Mentions {
		m.Mentions[i].ID = l.id(m.Mentions[i].ID)
	}
	m.Mentions = slices.DeleteFunc(m.Mentions, func(m Mention) bool { return m.ID == "" })
}
