package agda

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestReexportedLemmasAreRestated(t *testing.T) {
	dir := sources(t)
	for name, text := range map[string]string{
		"Choice": "open import Tiny.Nat\nrecord Order : Set₁ where\n  field\n    _⊓_ : Nat → Nat → Nat\n    _≤_ : Nat → Nat → Set\n",
		"Laws (c : Order)": "open import Tiny.Nat\nopen import Tiny.Equality\nopen Order c\npostulate\n  law : {A : Set} → A\n" +
			"⊓-idem : ∀ x → (x ⊓ x) ≡ x\n⊓-idem = law\n⊓-least : ∀ x y → (x ⊓ y) ≤ x\n⊓-least = law\n",
		"Max": "open import Tiny.Nat\nopen import Tiny.Equality\nopen import Choice\npostulate\n  _⊔_ : Nat → Nat → Nat\n  _≤_ : Nat → Nat → Set\n" +
			"  grows : ∀ x → x ≤ (x ⊔ x)\nopen import Laws (record { _⊓_ = _⊔_ ; _≤_ = λ x y → y ≤ x }) public\n" +
			"  using () renaming (⊓-idem to ⊔-idem; ⊓-least to ⊔-least)\nuser = ⊔-idem\n",
	} {
		file, imports := word.FindString(name), ""
		if file != name {
			imports = "open import Choice\n"
		}
		if err := os.WriteFile(filepath.Join(dir, file+".agda"), []byte(imports+"module "+name+" where\n"+text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	m, _, err := Program{}.ReadFile(t.Context(), filepath.Join(dir, "Max.agda"))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, d := range m.Definitions[3:] {
		got = append(got, d.Path, d.Signature, d.Type.String(), d.Body.String())
	}
	// ⊔-least is left generic, since its order is flipped.
	want := []string{
		"⊔-idem", "∀ x → (x ⊔ x) ≡ x", "(∀ x → (x Max._⊔_ x) Tiny.Equality._≡_ x)", "()",
		"user", "", "()", "((Max.user = Max.⊔-idem))",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
