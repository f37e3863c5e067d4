package recipe

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"

	"example.com/arcline"
	"example.com/arcline/eval"
	"example.com/arcline/internal/safefile"
	"example.com/arcline/syntax"
	"example.com/arcline/train"
)

// ScoresHeader heads the rows that [Builder.Build] returns.
const ScoresHeader = "| test set | words | Words | Sentences | UPOS | UFeats | Lemmas | UAS | LAS |\n|---|--:|--:|--:|--:|--:|--:|--:|--:|\n"

// rawText sets sentences as running text, with a break only where a paragraph is marked.
func rawText(sentences []*syntax.Sentence) string {
	var text strings.Builder
	for _, s := range sentences {
		if s.NewParagraph {
			text.WriteString("\n\n")
		}
		for _, token := range s.Tokens {
			if text.WriteString(token.Form); token.SpaceAfter != "" {
				text.WriteByte(' ')
			}
		}
	}
	return text.String()
}

// score returns a row for a treebank's test set, and adds its figures to the model's card.
func (b *Builder) score(ctx context.Context, m *arcline.Model, treebank string) (string, error) {
	gold, err := train.ReadTreebank(b.path(treebank, "test.conllu"))
	if err != nil {
		return "", err
	}
	system, err := m.Parse(ctx, rawText(gold))
	if err != nil {
		return "", err
	}
	s, err := eval.Score(gold, system)
	row := fmt.Sprintf("| %s | %d |", treebank, s.Words.Gold)
	for _, c := range []eval.Count{s.Words, s.Sentences, s.UPOS, s.UFeats, s.Lemmas, s.UAS, s.LAS} {
		row += fmt.Sprintf(" %.2f |", 100*c.F1())
	}
	m.Card.Scores, m.Card.ScoredWords = map[string]float64{}, s.Words.Gold
	for name, c := range map[string]eval.Count{"UPOS": s.UPOS, "Lemmas": s.Lemmas, "UAS": s.UAS, "LAS": s.LAS} {
		m.Card.Scores["test, raw text: "+name] = math.Round(1e4*c.F1()) / 100
	}
	return row + "\n", err
}

func (b *Builder) entityScore(ctx context.Context, r Recipe, m *arcline.Model) (string, error) {
	if r.Entities == "" {
		return "", nil
	}
	gold, err := b.entities(r, "test")
	if err != nil {
		return "", err
	}
	s, err := train.Evaluate(ctx, m, gold)
	return fmt.Sprintf("\nNames (PER, ORG, LOC), with the words given: F1 %.2f on the test set's %d.\n", 100*s.Entities.F1(), s.Entities.Gold), err
}

// describe fills in a card, and returns the rows of the table of data.
func (b *Builder) describe(r Recipe, t text, card *arcline.Card) string {
	var rows strings.Builder
	var files, credits []string
	add := func(name, use string, s source) {
		fmt.Fprintf(&rows, "| %s | %s | %s | %s |\n", name, use, s.credit, s.licence)
	}
	own := map[string]bool{}
	for _, name := range r.Treebanks {
		add("UD "+name, "treebank", sources[name])
		own[name], files, credits = true, append(files, name+"-ud-train.conllu"), append(credits, sources[name].credit)
	}
	if r.Entities != "" {
		add("UD "+r.Treebanks[0], "names", source{r.Entities, licence})
		credits = append(credits, r.Entities)
	}
	for _, name := range t.names {
		add(name, "model-labelled text", sources[name])
	}
	if r.Traditional != "" {
		add("Unihan", "copies in Traditional script", source{"Unicode, Inc.", "Unicode licence"})
	}
	if r.UniDic {
		add("UniDic 3.1.1", "the lexer's word list", source{"The UniDic Consortium", "[BSD](UNIDIC_LICENCE)"})
	}
	add(encoderName, "teacher, word vectors", source{"Conneau et al. 2020", "MIT"})
	for _, name := range append(baseTreebanks(), english) {
		if !own[name] {
			add("UD "+name, "teacher", sources[name])
		}
	}
	card.Name, card.Licence = r.Name, licence
	card.Data = strings.Join(files, ", ") + "; model-labelled text: " + strings.Join(t.names, ", ")
	card.Credit = strings.Join(credits, "; ") + "; and the others in MODEL_CARD.md"
	card.Command = fmt.Sprintf("trainer rebuild --data DATA --work WORK --sample-words %d --base-words %d --teacher-words %d --label-words %d --student-words %d %s",
		b.SampleWords, b.BaseWords, b.TeacherWords, b.LabelWords, b.StudentWords, r.Code)
	return rows.String()
}

const cardLayout = `# The %s model

%s.arcline, of %d bytes, is a small network that learned from the treebanks below, and from text that a larger
model labelled. Its licence is %s.

## Scores

F1 from raw text, by the measures of the CoNLL 2018 shared task.

%s%s%s
## Data

| data | use | credit | licence |
|---|---|---|---|
%s
## Rebuilding

See [Rebuilding the ready models](../docs/recipes.md).

    %s
`

func (b *Builder) publish(ctx context.Context, r Recipe, t text, m *arcline.Model) (rows string, err error) {
	if r.Traditional != "" {
		if rows, err = b.score(ctx, m, r.Traditional); err != nil {
			return "", err
		}
	}
	row, err := b.score(ctx, m, r.Treebanks[0]) // last, so that the card has it
	if err != nil {
		return "", err
	}
	rows = row + rows
	names, err := b.entityScore(ctx, r, m)
	data, dir := b.describe(r, t, &m.Card), filepath.Join(b.Out, r.Name)
	var file bytes.Buffer
	if err := errors.Join(err, m.Write(&file), os.MkdirAll(dir, 0o755)); err != nil {
		return "", err
	}
	if file.Len() > maxBytes {
		return "", fmt.Errorf("%s: the model takes %d bytes, and the limit is %d", r.Code, file.Len(), maxBytes)
	}
	card := fmt.Sprintf(cardLayout, strings.ToUpper(r.Name[:1])+r.Name[1:], r.Code, file.Len(), licence, ScoresHeader, rows, names, data, m.Card.Command)
	if err := safefile.Replace(filepath.Join(dir, r.Code+".arcline"), &file); err != nil {
		return "", err
	}
	return rows, safefile.Replace(filepath.Join(dir, "MODEL_CARD.md"), strings.NewReader(card))
}
