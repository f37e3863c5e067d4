package train

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"example.com/arcline"
	"example.com/arcline/internal/encoder"
	"example.com/arcline/internal/modelfile"
	"example.com/arcline/internal/nn"
	"example.com/arcline/treebank"
)

const (
	checkpointKind   = "checkpoint"
	checkpointSuffix = ".checkpoint"
)

// A checkpoint is what a run needs, beside the optimiser's state, to go on after an epoch.
type checkpoint struct {
	// Run is the fingerprint of the options.
	Run string
	// Labelled is the digest of the model-labelled text.
	Labelled string
	History  []Epoch
	// Written lists the digests of the models that the run may have left in Out.
	Written []string
	// Replaces is the digest of an earlier model in Out, which stays until the run is complete.
	Replaces string
	best     []byte
}

func (k *checkpoint) visit(c *modelfile.Codec) {
	// Only the release that wrote a checkpoint can go on to the same model, so its names need not last.
	run, err := json.Marshal(k)
	if modelfile.Slice(c, "run", &run); c.Loading() && c.Err() == nil {
		err = json.Unmarshal(run, k)
	}
	c.Check(err == nil, "the record of the run: %v", err)
	modelfile.Slice(c, "best", &k.best)
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// fingerprint sums up the options that decide what is learned, other than functions.
func (o *Options) fingerprint() (string, error) {
	h := sha256.New()
	var identity encoder.Identity
	if source := o.transformer(); source != nil {
		identity = source.Identity()
	}
	err := json.NewEncoder(h).Encode([]any{o.Config, identity, o.Labelled != nil, len(o.Train), o.Corpus, o.Clusters, o.Lexicon, o.WordList, o.EntityTypes})
	var text []byte
	for _, s := range slices.Concat(o.Train, o.Dev, o.Related, o.Entities, o.DevEntities) {
		text = treebank.Append(text[:0], s)
		h.Write(text)
	}
	if o.Vectors != nil {
		err = errors.Join(err, binary.Write(h, binary.LittleEndian, o.Vectors.Values))
	}
	if m := o.start(); m != nil {
		err = errors.Join(err, m.Write(h))
	}
	return hex.EncodeToString(h.Sum(nil)), err
}

// resume takes up the checkpoint beside Out.
func (t *Trainer) resume() error {
	path, run := t.Out+checkpointSuffix, t.state.Run
	err := modelfile.Load(path, checkpointKind, t.state.visit)
	switch {
	case err != nil:
		return err
	case t.state.Run != run:
		return fmt.Errorf("%s: made with other data or settings, so this run cannot resume it", path)
	}
	t.state.best = bytes.Clone(t.state.best) // lets go of the rest of the file
	if t.best, err = arcline.Decode(t.state.best); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// restore brings a new optimiser to where a resumed run stopped.
func (t *Trainer) restore(optimizer *nn.Optimizer) error {
	if len(t.state.History) == 0 {
		return nil
	}
	t.epochs.add(t.state.History...)
	if err := modelfile.Load(t.Out+checkpointSuffix, checkpointKind, optimizer.Visit); err != nil {
		return err
	}
	return t.publish()
}

// save records the epoch that has just ended and then reports it. The files are written
// while the next epoch trains, and the checkpoint goes first, so that a kill at any
// moment leaves in Out a model that the checkpoint knows.
func (t *Trainer) save(optimizer *nn.Optimizer, e Epoch) error {
	if t.Out == "" {
		t.epochs.add(e)
		return nil
	}
	if err := t.saving.Wait(); err != nil {
		return err
	}
	if e.Best {
		best := bytes.NewBuffer(t.state.best[:0:0])
		if err := t.best.Write(best); err != nil {
			return err
		}
		t.state.best = best.Bytes()
		t.state.Written = append(t.state.Written, digest(t.state.best))
	}
	var err error
	t.snapshot, err = modelfile.Encode(t.snapshot, checkpointKind, func(c *modelfile.Codec) {
		t.state.visit(c)
		optimizer.Visit(c)
	})
	if err != nil {
		return err
	}
	t.saving.Go(func() error {
		err := modelfile.SaveEncoded(t.Out+checkpointSuffix, t.snapshot)
		if err == nil && e.Best {
			err = t.publish()
		}
		if err == nil {
			t.epochs.add(e)
		}
		return err
	})
	return nil
}
