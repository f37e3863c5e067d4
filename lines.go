package arcline

import (
	"bufio"
	"bytes"
	"io"
	"iter"
	"unicode/utf8"

	"example.com/arcline/internal/segmenter"
)

const (
	// maxLineBytes is the most of a line that is held at once. The lexer cuts a token at
	// the same size.
	maxLineBytes = 1 << 20
	// longLineBytes is the length from which a line is no sentence, and is cut up like a
	// long paragraph so that its pieces fit in batches.
	longLineBytes = 64 << 10
)

// A line is a line of input, or a part of one longer than maxLineBytes.
type line struct {
	// data holds the blank lines before the line, the line, and its end. It is valid until
	// the next line.
	data []byte
	// offset and number locate data, and blanks counts its blank lines.
	offset, number, blanks int
	// cut says that the line goes on in the next part.
	cut bool
}

// readLines yields each line as soon as its end has been read: LF, CRLF or CR.
func readLines(r io.Reader, offset int) iter.Seq2[line, error] {
	return func(yield func(line, error) bool) {
		var split lineSplitter
		scanner := bufio.NewScanner(r)
		scanner.Buffer(make([]byte, 64<<10), 2*maxLineBytes)
		scanner.Split(split.split)
		l := line{offset: offset, number: 1}
		for scanner.Scan() {
			l.data, l.cut = scanner.Bytes(), split.cut
			l.blanks = countLineEnds(l.data[:split.indent])
			if !yield(l, nil) {
				return
			}
			l.offset += len(l.data)
			l.number += countLineEnds(l.data)
		}
		if err := scanner.Err(); err != nil {
			yield(line{number: l.number}, err)
		}
	}
}

func countLineEnds(data []byte) int {
	n := bytes.Count(data, []byte("\n"))
	if cr := bytes.Count(data, []byte("\r")); cr > 0 {
		n += cr - bytes.Count(data, []byte("\r\n"))
	}
	return n
}

// A lineSplitter keeps its place between calls, so that a long line is searched once.
type lineSplitter struct {
	searched int
	indent   int // the white space that starts the line
	cut      bool
}

func (s *lineSplitter) split(data []byte, atEOF bool) (int, []byte, error) {
	if s.searched == 0 {
		s.indent = 0
	}
	limit := min(len(data), maxLineBytes)
	if s.indent == s.searched && !s.cut {
		s.indent = limit - len(bytes.TrimLeft(data[s.indent:limit], " \t\r\n"))
		s.searched = s.indent
	}
	end, cut := len(data), false
	if i := bytes.IndexAny(data[s.searched:limit], "\r\n"); i >= 0 {
		s.searched += i
		end = s.searched + 1
		if data[s.searched] == '\r' && end == len(data) && !atEOF {
			return 0, nil, nil
		}
		if bytes.HasPrefix(data[s.searched:], []byte("\r\n")) {
			end++
		}
	} else if len(data) > maxLineBytes {
		end, cut = cutLine(data), s.indent < limit
	} else if !atEOF || len(data) == 0 {
		s.searched = limit
		return 0, nil, nil
	}
	s.searched, s.indent, s.cut = 0, min(s.indent, end), cut
	return end, data[:end], nil
}

// cutLine returns where to cut data, which is longer than maxLineBytes: after a space, or
// else between characters.
func cutLine(data []byte) int {
	if i := bytes.LastIndexAny(data[:maxLineBytes], " \t\n"); i >= maxLineBytes/2 {
		return i + 1
	}
	end := maxLineBytes
	for end > maxLineBytes-utf8.UTFMax && (!utf8.RuneStart(data[end]) || data[end-1] == '\r') {
		end--
	}
	return end
}

// FromLines reads a sentence from each line. The lexer finds its tokens, and a blank line
// starts a paragraph.
func FromLines(in Input) iter.Seq2[Piece, error] {
	return func(yield func(Piece, error) bool) {
		for l, err := range readLines(in, in.Offset) {
			if err != nil {
				yield(Piece{Line: l.number}, err)
				return
			}
			p := Piece{Text: string(l.data), Offset: l.offset, Line: l.number, OneSentence: true}
			p.NewParagraph = l.blanks > 0 || l.offset == in.Offset
			if err := p.block().Check(); err != nil && !yield(Piece{}, err) {
				return
			}
			if !yieldLine(p, yield) {
				return
			}
		}
	}
}

func yieldLine(p Piece, yield func(Piece, error) bool) bool {
	if len(p.Text) <= longLineBytes {
		return yield(p, nil)
	}
	for b, err := range segmenter.Blocks(p.Text) {
		if err != nil {
			continue // reported for the whole line
		}
		part := Piece{Text: b.Text, Offset: p.Offset + b.Offset, Line: p.Line + b.Line - 1, OneSentence: true}
		part.NewParagraph = p.NewParagraph && b.NewParagraph
		if !yield(part, nil) {
			return false
		}
	}
	return true
}
