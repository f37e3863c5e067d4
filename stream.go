package arcline

import (
	"cmp"
	"context"
	"errors"
	"io"
	"iter"

	"example.com/arcline/internal/stage"
	"example.com/arcline/syntax"
)

// A Stream parses sources of any size in constant memory. Results come in the order of
// the input, and are the same for any number of workers and however a reader portions
// its bytes. What has been read is answered without waiting for more, and a slow consumer
// slows the reading.
//
// A bad record or an unreadable source gives an [*Error] in its place, and the stream
// goes on.
//
// When a method returns or a loop is left, the stream's goroutines have ended, with one
// exception. Go cannot interrupt a Read, so a goroutine that is blocked in one ends when
// that Read returns, and drops what it read: close a pipe or connection that you abandon.
type Stream struct {
	Model *Model
	// Input reads the sources. If it is nil, each one's name decides: see [InputFor].
	Input InputFormat
	// Output is the format that Copy writes. If it is nil, that is [ToCoNLLU].
	Output OutputFormat
	// Workers limits the processors used. 0 means all.
	Workers int
	// Report, if set, receives the errors of the input during Copy.
	Report func(error)
}

var errAbandoned = errors.New("the loop was left")

// Sentences yields the sentences of the sources, and the errors between them. If ctx
// ends, its error is the last thing yielded.
func (s Stream) Sentences(ctx context.Context, sources ...Source) iter.Seq2[*syntax.Sentence, error] {
	return func(yield func(*syntax.Sentence, error) bool) {
		for p, err := range s.Passages(ctx, sources...) {
			if err != nil {
				if !yield(nil, err) {
					return
				}
				continue
			}
			for _, sentence := range p.Sentences {
				if !yield(sentence, nil) {
					return
				}
			}
		}
	}
}

// Passages is like [Stream.Sentences], but yields the sentences a paragraph or so at a
// time, with the document that they belong to.
func (s Stream) Passages(ctx context.Context, sources ...Source) iter.Seq2[*Passage, error] {
	return func(yield func(*Passage, error) bool) {
		err := s.run(ctx, nil, s.reading(sources), func(b *batch) error {
			for i := range b.items {
				if err := ctx.Err(); err != nil {
					return err
				}
				it := &b.items[i]
				passage := &it.passage
				if it.err != nil {
					passage = nil
				}
				if !yield(passage, it.err) {
					return errAbandoned
				}
			}
			return nil
		})
		if err != nil && !errors.Is(err, errAbandoned) {
			yield(nil, err)
		}
	}
}

// Copy parses the sources and writes them to w, which needs no buffer. It stops at an
// error of w or of ctx. Errors of the input go to Report; without one, Copy returns the
// first of them after it has written all the rest.
func (s Stream) Copy(ctx context.Context, w io.Writer, sources ...Source) error {
	if w == nil {
		return errors.New("arcline: Copy has no writer")
	}
	format, report := s.Output, s.Report
	if format == nil {
		format = ToCoNLLU
	}
	var fault error
	if report == nil {
		report = func(err error) { fault = cmp.Or(fault, err) }
	}
	err := s.run(ctx, format, s.reading(sources), func(b *batch) error {
		defer b.releaseOutput()
		for i := range b.items {
			if err := b.items[i].err; err != nil {
				report(err)
			}
		}
		if len(*b.output) == 0 {
			return nil
		}
		_, err := w.Write(*b.output)
		return err
	})
	return cmp.Or(err, fault)
}

func (s Stream) reading(sources []Source) func(*feeder) {
	return func(f *feeder) {
		for _, source := range sources {
			format := s.Input
			if format == nil {
				format = InputFor(source.Name)
			}
			f.read(source, format)
		}
	}
}

// run passes what feed adds through the workers and on to emit. format may be nil.
func (s Stream) run(ctx context.Context, format OutputFormat, feed func(*feeder), emit func(*batch) error) error {
	if err := cmp.Or(s.Model.check(), s.Model.checkAttached()); err != nil {
		return err
	}
	return stage.Loop[*batch]{
		Workers: stage.Workers(s.Workers),
		Produce: func(ctx context.Context, q *stage.Queue[*batch]) {
			f := newFeeder(ctx, q, s.Model.batchSize())
			feed(f)
			f.flush()
		},
		Work: func(ctx context.Context, b *batch) error {
			if err := b.parse(ctx, s.Model); err != nil {
				return err
			}
			if format != nil {
				b.format(format)
			}
			return nil
		},
		Emit: emit,
	}.Run(ctx)
}
