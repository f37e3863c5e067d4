package norwegian_test

import (
	"testing"

	"example.com/arcline/internal/languagetest"
	"example.com/arcline/norwegian"
)

func TestPlainSentences(t *testing.T) {
	languagetest.Roots(t, norwegian.Language, map[string]string{
		"Læreren kjøpte en ny bok til datteren sin etter møtet.": "kjøpte",
		"Foreldrene mine bor i en liten by uten noen butikker.":  "bor",
	})
}
