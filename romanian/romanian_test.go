package romanian_test

import (
	"testing"

	"example.com/arcline/internal/languagetest"
	"example.com/arcline/romanian"
)

func TestPlainSentences(t *testing.T) {
	languagetest.Roots(t, romanian.Language, map[string]string{
		"Profesorul a cumpărat ieri o carte nouă pentru fiica sa.": "cumpărat",
		"Părinții mei locuiesc într-un oraș mic de mulți ani.":     "locuiesc",
	})
}
