package arcline

import (
	"context"
	"errors"
	"iter"

	"example.com/arcline/internal/stage"
)

// A piece beyond either limit is too heavy to have several like it in the queue.
const (
	heavyReads = 32 // 2 MB at most
	heavyWords = 4 * stage.BatchWords
)

// A feeder is the serial front of a stream: it gathers pieces of input into batches.
type feeder struct {
	ctx   context.Context
	queue *stage.Queue[*batch]
	count chan count // will give the count after the last batch sent
	items []item
	words int
	size  int  // the words that fill a batch
	reads int  // since the last piece
	heavy bool // a heavy piece may be in the queue
	waits bool // the current source can keep a read waiting
}

func newFeeder(ctx context.Context, q *stage.Queue[*batch], size int) *feeder {
	f := &feeder{ctx: ctx, queue: q, size: size, count: make(chan count, 1)}
	f.count <- count{}
	return f
}

func (f *feeder) read(source Source, format InputFormat) {
	f.waits = source.mayWait()
	// Opening can block as reading can, on a named pipe.
	if f.beforeRead(); f.ctx.Err() != nil {
		return
	}
	if source.Open == nil {
		f.add(failed(locate(source.Name, 0, errors.New("the source has nothing to read"))))
		return
	}
	r, err := source.Open()
	if err != nil {
		f.add(failed(locate(source.Name, 0, err)))
		return
	}
	defer func() { _ = r.Close() }() // faults of reading have been reported by Read
	text, offset := stage.Decode(f.ctx, r, f.beforeRead)
	f.addAll(source.Name, format(Input{Reader: text, Name: source.Name, Offset: offset}))
}

// beforeRead sends what has been gathered if the read may wait for an answer to it.
// Otherwise the batch goes on filling, so that many small files cost no more than one.
func (f *feeder) beforeRead() {
	if f.waits || f.heavy {
		f.flush()
	}
	f.reads++
	if f.heavy {
		f.queue.Drain()
		f.heavy = false
	}
}

func (f *feeder) addAll(name string, pieces iter.Seq2[Piece, error]) {
	whole := &Document{File: name}
	for piece, err := range pieces {
		if f.ctx.Err() != nil {
			return
		}
		if err != nil {
			f.add(failed(locate(name, piece.Line, err)))
			continue
		}
		if piece.Document == nil {
			piece.Document = whole
		}
		f.add(item{piece: piece})
	}
}

func (f *feeder) add(it item) {
	f.items = append(f.items, it)
	words := 1 + len(it.piece.Text)/stage.BytesPerWord
	if s := it.piece.Sentence; s != nil {
		words += len(s.Words)
	}
	f.heavy, f.reads = f.heavy || f.reads > heavyReads || words > heavyWords, 0
	if f.words += words; f.words >= f.size {
		f.flush()
	}
}

func (f *feeder) flush() {
	if len(f.items) == 0 {
		return
	}
	b := &batch{items: f.items, before: f.count, after: make(chan count, 1)}
	f.items, f.words, f.count = make([]item, 0, len(f.items)+len(f.items)/4), 0, b.after
	f.queue.Send(b)
}
