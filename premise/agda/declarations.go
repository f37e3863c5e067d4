package agda

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A parser finds a module's declarations by layout.
type parser struct {
	links
	module  *Module
	defined map[string]int // from a place to an index of module.Definitions
	taken   map[string]int // how often each ID was asked for
	current int            // the definition that the last signature or clause was of, or -1

	parameters []string          // of the file's module
	operators  map[string]string // the name of the variable at a place, if that is an operator
}

// A scope is what encloses a declaration.
type scope struct {
	prefix, parent string
	parameters     []string
	private        bool
	last           int // its last line
	depth          int
}

// maxDepth bounds recursion on a damaged page. Real code nests a handful of blocks.
const maxDepth = 100

func parse(name string, c *code, l links) *Module {
	p := parser{links: l, module: &Module{Name: name, Digest: digest(c.text.String())}, defined: map[string]int{}, taken: map[string]int{}, operators: map[string]string{}, current: -1}
	tokens, pragmas := splitPragmas(c.tokens)
	for i, t := range tokens {
		if t.link == t.place && !t.defines() && strings.Contains(t.text, "_") {
			p.operators[t.place] = t.text
		}
		if t.is("to") && i > 0 && i+1 < len(tokens) {
			l.renamed[tokens[i+1].place] = tokens[i-1].link
			p.module.Renamings = append(p.module.Renamings, Renaming{tokens[i-1].link, tokens[i+1].text})
		}
	}
	p.block(tokens, scope{last: math.MaxInt32})
	for _, pragma := range pragmas {
		p.deprecate(pragma)
	}
	return p.module
}

// deprecate reads a pragma, which may be a warning that a name or the module is deprecated.
func (p *parser) deprecate(pragma []token) {
	if len(pragma) < 2 {
		return
	}
	warning := strings.TrimPrefix(strings.Trim(pragma[len(pragma)-1].text, `"`), "Warning: ")
	if !strings.Contains(strings.ToLower(warning), "deprecat") {
		return
	}
	for i := range slices.Backward(p.module.Definitions) {
		d := &p.module.Definitions[i]
		if pragma[0].is("WARNING_ON_IMPORT") {
			d.Deprecated = cmp.Or(d.Deprecated, warning)
		} else if pragma[0].is("WARNING_ON_USAGE") && d.Line <= pragma[0].line && strings.HasSuffix("."+d.Path, "."+pragma[1].text) {
			d.Deprecated = warning
			return
		}
	}
}

// splitPragmas takes out each {-# ... #-}, whose opening was split at its brace.
func splitPragmas(tokens []token) (rest []token, pragmas [][]token) {
	rest = tokens[:0]
	for i := 0; i < len(tokens); i++ {
		if tokens[i].is("{") && i+1 < len(tokens) && tokens[i+1].is("-#") {
			if n := find(tokens[i:], "#-"); i+n < len(tokens) {
				pragmas = append(pragmas, slices.Clone(tokens[i+2:i+n]))
				i += n + 1
				continue
			}
		}
		rest = append(rest, tokens[i])
	}
	return rest, pragmas
}

// find returns the index of the first of some symbols, or len(tokens).
func find(tokens []token, symbols ...string) int {
	for i, t := range tokens {
		if t.class == symbol && slices.Contains(symbols, t.text) {
			return i
		}
	}
	return len(tokens)
}

func after(tokens []token, i int) []token { return tokens[min(i+1, len(tokens)):] }

// blockKeywords open a block of ordinary declarations.
var blockKeywords = []string{"private", "abstract", "instance", "mutual", "interleaved", "opaque", "postulate", "primitive", "field", "macro"}

// block reads declarations, each of which runs to a semicolon or to the next line that
// is indented no further.
func (p *parser) block(tokens []token, s scope) {
	for s.depth++; len(tokens) > 0 && s.depth < maxDepth; {
		n := 1
		for n < len(tokens) && (tokens[n].column > tokens[0].column || tokens[n].line == tokens[n-1].lastLine) {
			n++
		}
		for rest := tokens[:n]; len(rest) > 0; {
			i := semicolon(rest)
			if i > 0 {
				p.declaration(rest[:i], s)
			}
			rest = after(rest, i)
		}
		tokens = tokens[n:]
	}
}

// semicolon returns the index of the first one that no bracket or inner block holds, or len(tokens).
func semicolon(tokens []token) int {
	depth := 0
	for i, t := range tokens {
		switch {
		case t.class != symbol:
		case t.text == "(" || t.text == "{":
			depth++
		case t.text == ")" || t.text == "}":
			depth--
		case t.text == ";" && depth == 0:
			return i
		case slices.Contains(blockKeywords, t.text) || slices.Contains([]string{"where", "let", "do", "variable"}, t.text):
			return len(tokens)
		}
	}
	return len(tokens)
}

func (p *parser) declaration(tokens []token, s scope) {
	keyword := ""
	if tokens[0].class == symbol {
		keyword = tokens[0].text
	}
	if slices.Contains(blockKeywords, keyword) {
		s.private = s.private || keyword == "private"
		p.block(tokens[1:], s)
		return
	}
	switch keyword {
	case "module", "data", "record":
		p.container(tokens, s)
	case "open", "import":
		if len(tokens) > 1 && tokens[1].is("module") {
			p.container(tokens[1:], s)
		} else {
			p.mention(tokens, s.last)
			p.application(tokens, s.last)
			if s.prefix == "" && len(p.parameters)+len(s.parameters) == 0 {
				p.reexported[p.module.Name] = append(p.reexported[p.module.Name], reexports(tokens)...)
			}
			p.module.Imports = append(p.module.Imports, imports(tokens)...)
		}
	case "infix", "infixl", "infixr":
		for _, t := range after(tokens, 1) {
			if level, err := strconv.ParseFloat(tokens[1].text, 64); err == nil && math.Abs(level) < math.MaxInt32 {
				p.module.Fixities = append(p.module.Fixities, Fixity{t.link, level, keyword})
			}
		}
	case "syntax":
		p.notation(tokens)
	case "variable", "unfolding":
	default:
		p.signatureOrClause(tokens, s)
	}
}

// notation reads a syntax declaration, whose right side has the name's parts and arguments.
func (p *parser) notation(tokens []token) {
	equals, name := find(tokens, "="), ""
	for _, t := range after(tokens, equals) {
		if t.class == "bound" {
			t.text = "_"
		}
		name += t.text
	}
	if equals > 1 && name != "" {
		p.module.Renamings = append(p.module.Renamings, Renaming{tokens[1].link, name})
	}
}

// container reads a module, datatype or record, and the declarations in it.
func (p *parser) container(tokens []token, s scope) {
	where := find(tokens, "where")
	if where < 2 {
		return
	}
	name, header, inside := tokens[1], tokens[2:where], after(tokens, where)
	if len(inside) > 0 {
		s.last = tokens[len(tokens)-1].line
	}
	if name.defines() {
		p.define(name, header, s)
	} else if name.link == name.place && name.text != "_" {
		p.ids[name.place] = p.module.Name + "." + s.prefix + name.text
	}
	if id, named := p.ids[name.link]; named {
		if s.parent = id; !tokens[0].is("data") {
			s.prefix += name.text + "."
		}
	}
	if !tokens[0].is("data") {
		p.mention(header, s.last)
	}
	if tokens[0].is("module") && where < len(tokens) {
		s.parameters = slices.Concat(s.parameters, explicitNames(nest(header, false)))
	} else if tokens[0].is("module") {
		p.application(header, s.last)
	}
	if tokens[0].is("module") && name.link == p.module.Name && len(inside) == 0 {
		p.parameters = s.parameters // the file's declarations need not be indented under its header
		return
	}
	p.block(inside, s)
}

// explicitNames returns the names that a telescope binds in round brackets.
func explicitNames(telescope Expr) (names []string) {
	for _, item := range telescope.Items() {
		if colon := slices.Index(item, Atom{Text: ":"}); colon > 0 && item[1].Text != "{}" {
			for _, a := range item[1:colon] {
				names = append(names, a.Text)
			}
		}
	}
	return names
}

// application records the arguments that a statement gives to the module that it names.
func (p *parser) application(tokens []token, last int) {
	tokens = tokens[:find(tokens, "using", "hiding", "renaming", "public")]
	i := slices.IndexFunc(tokens, func(t token) bool { return t.class == "module" })
	if i < 0 {
		return
	}
	arguments := tokens[i+1:]
	if as := find(arguments, "as"); as < len(arguments) {
		arguments = slices.Concat(arguments[:as], after(arguments, as+1))
	}
	if len(arguments) > 0 {
		p.module.Applications = append(p.module.Applications, Application{tokens[i].link, nest(arguments, false), tokens[i].line, last})
	}
}

func (p *parser) signatureOrClause(tokens []token, s scope) {
	split := find(tokens, ":", "=", "with", "rewrite", "|", "where")
	left := tokens[:split]
	if split < len(tokens) && tokens[split].is(":") && slices.ContainsFunc(left, token.defines) {
		for _, t := range left {
			if t.defines() {
				p.define(t, tokens[split+1:], s)
				p.holes(tokens)
			}
		}
		return
	}
	owner := -1
	for _, t := range left {
		if _, known := p.defined[t.link]; t.defines() && !known { // it has no signature
			if tokens[0].is("constructor") { // which is in scope beside its record
				s.prefix = s.prefix[:strings.LastIndexByte(strings.TrimSuffix(s.prefix, "."), '.')+1]
				p.define(t, nil, s)
				return
			}
			p.define(t, nil, s)
		}
		if i, ok := p.defined[t.link]; ok && (i == p.current || owner < 0 && p.module.Definitions[i].Kind == Function) {
			owner = i
		}
	}
	// These clauses do not name their function, or it has no name.
	if t := tokens[0]; t.class == symbol && (strings.HasPrefix(t.text, "...") || t.is("…") || t.is("where") || owner < 0 && t.is("_")) {
		owner = p.current
	}
	if p.current = owner; owner >= 0 {
		d := &p.module.Definitions[owner]
		d.Body = append(d.Body, nest(tokens, true)...)
		for _, i := range imports(tokens) {
			d.Imports = append(d.Imports, i.Module)
		}
	}
	p.holes(tokens)
}

func (p *parser) define(name token, typ []token, s scope) {
	if len(typ) > 0 && typ[0].is(":") {
		typ = typ[1:]
	}
	var signature strings.Builder
	for i, t := range typ {
		if i > 0 && t.spaced {
			signature.WriteByte(' ')
		}
		signature.WriteString(t.text)
	}
	d := Definition{
		Path: s.prefix + name.text, Kind: kinds[name.class], Parent: s.parent, Private: s.private,
		Line: name.line, Signature: signature.String(), Type: nest(typ, false), Parameters: slices.Concat(p.parameters, s.parameters),
	}
	for _, t := range typ {
		if operator := p.operators[t.link]; operator != "" && operator != t.text && !slices.Contains(d.Operators, operator) {
			d.Operators = append(d.Operators, operator)
		} else if t.link == "" && kinds[t.class] == Constructor && !slices.Contains(d.Overloads, t.text) {
			d.Overloads = append(d.Overloads, t.text)
		}
	}
	d.ID = p.module.Name + "." + d.Path
	if p.taken[d.ID]++; p.taken[d.ID] > 1 {
		d.ID = fmt.Sprintf("%s#%d", d.ID, p.taken[d.ID])
	}
	p.current = len(p.module.Definitions)
	p.defined[name.place], p.ids[name.place] = p.current, d.ID
	p.module.Definitions = append(p.module.Definitions, d)
}

func (p *parser) holes(tokens []token) {
	for _, t := range tokens {
		if t.class == hole {
			h := Hole{Line: t.line, LastLine: t.lastLine}
			if p.current >= 0 {
				h.Definition = p.module.Definitions[p.current].ID
			}
			p.module.Holes = append(p.module.Holes, h)
		}
	}
}

func (p *parser) mention(tokens []token, last int) {
	hidden := false
	for _, t := range tokens {
		hidden = t.is("hiding") || hidden && !t.is(")")
		if t.link != "" && !hidden {
			p.module.Mentions = append(p.module.Mentions, Mention{t.link, t.line, last})
		}
	}
}

// imports returns the import statements among some tokens. Only the last one's
// directives are sure to be its own.
func imports(tokens []token) (all []Import) {
	list := ""
	for i, t := range tokens {
		if t.is("import") && i+1 < len(tokens) {
			all = append(all, Import{Module: tokens[i+1].text, Line: t.line, Open: i > 0 && tokens[i-1].is("open")})
		}
		if all == nil {
			continue
		}
		last := &all[len(all)-1]
		switch {
		case t.is("public"):
			last.Public = true
		case t.is("using"):
			list, last.Using = t.text, append([]string{}, last.Using...)
		case t.is("hiding") || t.is("renaming"):
			list = t.text
		case t.class == symbol || list == "" || tokens[i-1].is("to"):
		case list == "using":
			last.Using = append(last.Using, t.text)
		default:
			last.Hiding = append(last.Hiding, t.text)
		}
	}
	return all
}
