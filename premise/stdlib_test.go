package premise

import (
	"os"
	"slices"
	"testing"

	"example.com/arcline/premise/agda"
)

// standardPages is where Debian's agda-stdlib-doc puts them.
const standardPages = "/usr/share/doc/agda-stdlib/html"

func TestStatementsFindTheStandardLibrarysLemmas(t *testing.T) {
	if _, err := os.Stat(standardPages); err != nil {
		t.Skip("Debian's agda-stdlib-doc is not installed")
	} else if testing.Short() {
		t.Skip("trains on the standard library")
	}
	library, err := agda.ReadPages(standardPages)
	if err != nil {
		t.Fatal(err)
	}
	c := DefaultConfig()
	c.MaxQueries = 1000
	m, err := Train(t.Context(), library, c)
	if err != nil {
		t.Fatal(err)
	}
	for goal, want := range map[string]string{
		"∀ a b c → a * (b + c) ≡ a * b + a * c":               "Data.Nat.Properties.*-distribˡ-+",
		"not (not b) ≡ b":                                     "Data.Bool.Properties.not-involutive",
		"(i j : ℤ) → i + j ≡ j + i":                           "Data.Integer.Properties.+-comm",
		"(p q : ℚ) → p * q ≡ q * p":                           "Data.Rational.Properties.*-comm",
		"m ≤ n → m ≤ suc n":                                   "Data.Nat.Properties.≤-step",
		"(n : ℕ) → ¬ n < n":                                   "Data.Nat.Properties.n≮n",
		"∀ a b → a * b + a ≡ a + a * b":                       "Data.Nat.Properties.+-comm",
		"∀ n → n ≡ n * 1":                                     "Data.Nat.Properties.*-identityʳ",
		"(a b c : ℕ) → a ≤ b → c + a ≤ c + b":                 "Data.Nat.Properties.+-monoʳ-≤",
		"(l : List A) → map id l ≡ l":                         "Data.List.Properties.map-id",
		"(m n : ℕ) → m ⊔ n ≡ n ⊔ m":                           "Data.Nat.Properties.⊔-comm",
		"∀ k → k + zero ≡ k":                                  "Data.Nat.Properties.+-identityʳ",
		"{a b c : ℕ} → a ≤ b → b ≤ c → a ≤ c":                 "Data.Nat.Properties.≤-trans",
		"(l : List A) → l ++ [] ≡ l":                          "Data.List.Properties.++-identityʳ",
		"∀ us vs → length (us ++ vs) ≡ length us + length vs": "Data.List.Properties.length-++",
	} {
		answer, err := m.SuggestForType(goal, Options{Count: 3})
		if err != nil {
			t.Fatal(err)
		}
		if !slices.ContainsFunc(answer.Suggestions, func(s Suggestion) bool { return s.Module+"."+s.Name == want }) {
			t.Errorf("%s: want %s among %+v", goal, want, answer.Suggestions)
		}
	}
	x := m.index()
	for id, want := range map[string]string{ // _≗_ is a field of a record that is made from two others
		"Data.List.Properties.map-id":   "∀ a → map id a ≡ a",
		"Data.List.Properties.map-cong": "(a : b → c) → (d : b → c) → (∀ e → a e ≡ d e) → ∀ f → map a f ≡ map d f",
	} {
		if got := x.statements.Print(x.statements.Of(x.ids[id]).Type); got != want {
			t.Errorf("%s is read as %s, and not %s", id, got, want)
		}
	}
	if old := &x.entries[x.ids["Data.Nat.Properties._+-mono_"]]; old.replacement != x.ids["Data.Nat.Properties.+-mono-≤"] {
		t.Errorf("%s, with the warning %q, has the wrong replacement", old.ID, old.Deprecated)
	}
}
