package japanese_test

import (
	"slices"
	"testing"

	"golang.org/x/text/unicode/norm"

	"example.com/arcline/internal/languagetest"
	"example.com/arcline/japanese"
)

func TestPlainSentences(t *testing.T) {
	languagetest.Roots(t, japanese.Language, map[string]string{
		"先生は毎日新しい本を読む。": "読む",
		"私の両親は小さな町に住む。": "住む",
	})
}

func TestDecomposedKanaAreCutAlike(t *testing.T) {
	m, err := japanese.Model()
	if err != nil {
		t.Fatal(err)
	}
	const text = "バイオリンとパイプオルガンがマダガスカルのデパートに並んだ。"
	want := []string{"バイオリン", "と", "パイプ", "オルガン", "が", "マダガスカル", "の", "デパート", "に", "並ん", "だ", "。"}
	for _, form := range []norm.Form{norm.NFC, norm.NFD} {
		sentences, err := m.Parse(t.Context(), form.String(text))
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, w := range sentences[0].Words {
			got = append(got, norm.NFC.String(w.Form))
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
