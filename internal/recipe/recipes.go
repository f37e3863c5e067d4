// Package recipe rebuilds the ready models from a folder of data. One multilingual base reads
// XLM-R; from it comes a teacher for each language, which labels text for a small student.
package recipe

import "example.com/arcline/train"

// A Recipe says what one language's model is made from.
type Recipe struct {
	// Code is the language's, and Name that of its package and its card.
	Code, Name string
	// Treebanks share their conventions. The first gives the dev and test sets.
	Treebanks []string
	// Related are the treebanks whose trees the teacher also learns from.
	Related []string
	// Entities, if set, is who marked the names in the first treebank.
	Entities string
	// Traditional, if set, is a treebank that tests the model on Traditional Chinese.
	Traditional string
	// Unspaced is set if the language puts no spaces between words.
	Unspaced bool
	// UniDic is set if the lexer gets that dictionary's words.
	UniDic bool
	// Tune, if set, changes the student's settings.
	Tune func(*train.Config)
}

const (
	licence = "CC BY-SA 4.0"
	uner    = "Universal NER, Mayhew et al. 2024"
	english = "en_ewt"
)

// Recipes has a row for each ready model other than English.
var Recipes = []Recipe{
	{Code: "de", Name: "german", Treebanks: []string{"de_gsd"}, Related: []string{"nl_lassysmall", "nl_alpino", "sv_talbanken", english}},
	{Code: "fr", Name: "french", Treebanks: []string{"fr_gsd", "fr_sequoia", "fr_fqb"}, Tune: deepLexer},
	{Code: "es", Name: "spanish", Treebanks: []string{"es_ancora"}, Related: []string{"es_gsd", "pt_bosque", "fr_gsd"}},
	{Code: "pt", Name: "portuguese", Treebanks: []string{"pt_bosque"}, Entities: uner},
	{Code: "zh", Name: "chinese", Treebanks: []string{"zh_gsdsimp"}, Entities: uner, Traditional: "zh_gsd", Unspaced: true},
	{Code: "ja", Name: "japanese", Treebanks: []string{"ja_gsd"}, Entities: "Megagon Labs", Unspaced: true, UniDic: true, Tune: wideLexer},
	{Code: "it", Name: "italian", Treebanks: []string{"it_markit", "it_parlamint", "it_twittiro", "it_valico"}, Related: []string{"es_ancora", "fr_gsd", "pt_bosque"}},
	{Code: "nl", Name: "dutch", Treebanks: []string{"nl_alpino", "nl_lassysmall"}, Related: []string{"de_gsd", english}},
	{Code: "ru", Name: "russian", Treebanks: []string{"ru_taiga", "ru_gsd", "ru_poetry"}},
	{Code: "sv", Name: "swedish", Treebanks: []string{"sv_talbanken"}, Related: []string{"no_bokmaal", english}, Entities: uner},
	{Code: "ko", Name: "korean", Treebanks: []string{"ko_gsd"}, Related: []string{"ko_ksl"}, Tune: manyAffixes},
	{Code: "no", Name: "norwegian", Treebanks: []string{"no_bokmaal"}, Entities: uner + "; NorNE, Jørgensen et al. 2020"},
	{Code: "ro", Name: "romanian", Treebanks: []string{"ro_rrt"}},
}

// deepLexer is for multiword tokens that only the syntax tells from single words, as French "des".
func deepLexer(c *train.Config) { c.LexerLayers, c.LexerEpochs = 2, 24 }

// wideLexer is for a word list, whose bytes it takes from the lemmas.
func wideLexer(c *train.Config) { c.LexerUnits, c.LemmaBuckets = 64, 1024 }

// manyAffixes is for a script whose letters are syllables.
func manyAffixes(c *train.Config) { c.Buckets, c.LemmaBuckets, c.LexerVectors = 22_000, 4096, 2000 }

// entityTypes maps the types that are learned to those of the English model.
var entityTypes = map[string]string{"PER": "PER", "PERSON": "PER", "ORG": "ORG", "LOC": "LOC", "GPE": "LOC", "FAC": "LOC"}
