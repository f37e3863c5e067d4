package statement

import (
	"slices"
	"strings"
	"testing"

	"example.com/arcline/premise/agda"
)

// invented has two kinds of number that share +, and laws in a module with a parameter.
// A word links to the last definition so far that has it as its name or a part of that.
func invented() *Library {
	var library agda.Library
	ids, refs := map[string]int32{}, map[string]string{}
	link := func(text string) agda.Expr {
		e := agda.ParseExpr(text)
		for i := range e {
			e[i].Ref = refs[e[i].Text]
		}
		return e
	}
	module := func(name string, parameters []string, lines ...string) *agda.Module {
		m := &agda.Module{Name: name}
		for _, line := range lines {
			signature, body, defined := strings.Cut(line, "; ")
			path, typ, _ := strings.Cut(signature, " : ")
			d := agda.Definition{ID: name + "." + path, Path: path, Kind: agda.Function, Line: 2, Parameters: parameters, Type: link(typ)}
			ids[d.ID], refs[path], refs[strings.Trim(path, "_")] = int32(len(ids)), d.ID, d.ID
			if defined {
				d.Body = link("(" + body + ")")
			} else if strings.HasSuffix(typ, "Set") {
				d.Kind = agda.Datatype
			}
			if level, ok := map[string]float64{"_≡_": 4, "_≤_": 4, "_<_": 4, "_+_": 6, "_*_": 7}[path]; ok {
				m.Fixities = append(m.Fixities, agda.Fixity{ID: d.ID, Level: level, Keyword: "infixl"})
			}
			m.Definitions = append(m.Definitions, d)
		}
		library = append(library, m)
		return m
	}
	module("Base", nil, "_≡_ : A → A → Set", "Loop : Set; Loop = Loop")
	module("Laws", []string{"_≈_"}, "Swaps : (A → A → A) → Set; Swaps _∙_ = ∀ x y → (x ∙ y) ≈ (y ∙ x)")
	for _, number := range []string{"N", "Z"} {
		m := module(number, nil, number+" : Set", strings.ReplaceAll("_+_ : T → T → T", "T", number), "swap : Swaps _+_")
		m.Applications = []agda.Application{{Module: "Laws", Arguments: link("_≡_"), From: 1, To: 9}}
	}
	module("More", nil, "_*_ : Z → Z → Z", "next : Z → Z", "∣_∣ : Z → N", "_≤_ : Z → Z → Set", "_<_ : Z → Z → Set; m < n = next m ≤ n",
		"grows : ∀ n → n < next n", "keeps : ∀ {a b} → a ≤ b → next a ≤ next b")
	return New(library, ids)
}

func (l *Library) read(text string) *Statement {
	s, _ := l.ReadText(agda.ParseExpr(text), Context{Hidden: func(int32) bool { return false }})
	return s
}

func TestOperatorsParseByFixity(t *testing.T) {
	l := invented()
	for text, bracketed := range map[string]string{
		"a + b * c + d ≡ e":    "((a + (b * c)) + d) ≡ e",
		"next a * ∣ b + c ∣":   "_*_ (next a) (∣_∣ (_+_ b c))",
		"P (_≤ b)":             "P (λ a → a ≤ b)",
		"next {n} a ≤ b → P a": "(_≤_ (next a) b) → (P a)",
	} {
		if got, want := l.Print(l.read(text).Type), l.Print(l.read(bracketed).Type); got != want {
			t.Errorf("%s is read as %s, and not %s", text, got, want)
		}
	}
}

func TestAliasesUnfoldWithTheirModulesArguments(t *testing.T) {
	l := invented()
	if got := l.Print(l.Of(l.ids["Z.swap"]).Type); got != "∀ a b → a + b ≡ b + a" {
		t.Errorf("got %s", got)
	}
}

func TestTypesResolveOverloadedOperators(t *testing.T) {
	l := invented()
	for text, want := range map[string]string{
		"(i j : Z) → i + j ≡ j":           "Z._+_",
		"(i j : N) → i + j ≡ j":           "N._+_",
		"(i : Z) (m : N) → m + m ≡ m":     "N._+_",
		"(i : Z) → ∣ i ∣ + ∣ i ∣ ≡ k":     "N._+_",
		"∀ i → i + i ≡ next i":            "Z._+_",
		"∀ i j → i N.+ j ≡ next (next k)": "N._+_",
	} {
		if got := l.read(text).Conclusion.Args[0]; got.Ref != l.ids[want] {
			t.Errorf("%s: got %s", text, l.definitions[got.Ref].ID)
		}
	}
}

func TestMatching(t *testing.T) {
	l := invented()
	for _, c := range []struct {
		lemma, goal string
		want        *Match
	}{
		{"Z.swap", "(p q : Z) → q + p ≡ p + q", &Match{Same: 3}},
		{"N.swap", "(p q : Z) → q + p ≡ p + q", &Match{Same: 1, Namesakes: 2}},
		{"Z.swap", "(p : Z) → p + next p ≡ next p + p", &Match{Same: 3, Instances: 1}},
		{"Z.swap", "(p : Z) → p + p ≡ p + p", &Match{Same: 3, Instances: 1}},
		{"Z.swap", "(p q : Z) → p + q ≡ p + q", nil},
		{"Z.swap", "Swaps Z._+_", &Match{Same: 2}},
		{"More.grows", "next k ≤ next k", &Match{Same: 3, Unfolded: 1}},
		{"More.keeps", "a < b", nil},
	} {
		var m Matcher
		if ok := m.Start(l.Of(l.ids[c.lemma]).Conclusion, l.read(c.goal).Conclusion); ok != (c.want != nil) || ok && m.Match != *c.want {
			t.Errorf("%s and %s: %v, %+v", c.lemma, c.goal, ok, m.Match)
		}
	}
}

func FuzzReadText(f *testing.F) {
	for _, seed := range []string{
		"∀ {a} (b : Z) → ∣ a ∣ + (_* b) ≡ λ x → let y in Swaps _+_", "(λ x → x x) (λ x → x x)", "Swaps (λ x → x x) Loop", "→ : ( { ∀ λ", "() {} ∣ ∣ +",
		strings.Repeat("Swaps (λ x y → ", 40), strings.Repeat("next (", 1000),
	} {
		f.Add(seed)
	}
	l := invented()
	f.Fuzz(func(t *testing.T, text string) {
		s := l.read(text)
		var m Matcher
		if l.Print(s.Type); len(text) < 100 && !slices.Contains(strings.Fields(text), "_") && !m.Start(l.read("x").Type, s.Type) {
			t.Errorf("a variable does not match %q", text)
		}
		m.Start(s.Type, s.Type)
		m.Substitute(s.Type)
	})
}
