package arcline_test

import (
	"slices"
	"strings"
	"testing"

	"example.com/arcline"
)

func TestALineIsASentence(t *testing.T) {
	for _, end := range []string{"\n", "\r\n", "\r"} {
		input := strings.ReplaceAll("\n  We left. They stayed.\nno \u00ad stop\n \t\nI don't\n\n", "\n", end)
		for want, format := range map[string]arcline.InputFormat{
			"We|left|.|They|stayed|. no|stop I|do|n't": arcline.FromLines,
			"We|left.|They|stayed. no|stop I|don't":    arcline.FromTokens,
		} {
			var got []string
			var lines []int
			var paragraphs []bool
			for s, err := range (arcline.Stream{Model: englishModel(t), Input: format}).Sentences(t.Context(), text(input)) {
				if err != nil {
					t.Fatal(err)
				}
				got, lines, paragraphs = append(got, forms(s)), append(lines, s.Line), append(paragraphs, s.NewParagraph)
			}
			if strings.Join(got, " ") != want || !slices.Equal(lines, []int{2, 3, 5}) || !slices.Equal(paragraphs, []bool{true, false, true}) {
				t.Errorf("%q: %q on lines %v, paragraphs %v", input, got, lines, paragraphs)
			}
		}
	}
}

func TestLinesAreAnsweredAtOnce(t *testing.T) {
	for _, format := range []arcline.InputFormat{arcline.FromLines, arcline.FromTokens} {
		converse(t, arcline.Stream{Input: format, Output: arcline.ToJSONL}, "\n", "I\n", "\nBirds sing.\r\n", "Yes\n")
	}
	converse(t, arcline.Stream{Input: arcline.FromJSONL, Output: arcline.ToJSONL}, "\n",
		`{"text":"One.\n\nTwo."}`+"\n", `{"text":""}`+"\r\n")
}

func TestInvalidBytesAreLocated(t *testing.T) {
	for _, format := range []arcline.InputFormat{arcline.FromText, arcline.FromLines, arcline.FromTokens} {
		output, reports := copied(t, arcline.Stream{Input: format}, text("\ufeffGood\n\ncaf\xe9\n\nGood\n"))
		if len(reports) != 1 || !strings.HasPrefix(reports[0], "in:3: ") || !strings.Contains(reports[0], "0xE9 at offset 12") {
			t.Errorf("reports %q", reports)
		}
		if len(readTrees(t, output)) != 3 || !strings.Contains(output, "# text = caf\ufffd\n") {
			t.Errorf("output\n%s", output)
		}
	}
}

func TestLongLinesAreCutAndNothingIsLost(t *testing.T) {
	for _, unit := range []string{"word ", "é", " ", "\r\n"} {
		input := "first\n" + strings.Repeat(unit, 1_100_000/len(unit)) + "end\nlast"
		var joined strings.Builder
		var last arcline.Piece
		for p, err := range arcline.FromLines(arcline.Input{Reader: strings.NewReader(input)}) {
			if err != nil || p.Offset != joined.Len() || len(p.Text) > 1<<20+4 || unit == "word " && p.Text[0] == ' ' {
				t.Fatalf("%q: %d bytes at %d after %d: %v", unit, len(p.Text), p.Offset, joined.Len(), err)
			}
			joined.WriteString(p.Text)
			last = p
		}
		if joined.String() != input || last.Line != strings.Count(input, "\n")+1 {
			t.Errorf("%q: %d of %d bytes, ending on line %d", unit, joined.Len(), len(input), last.Line)
		}
	}
}
