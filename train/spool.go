package train

import (
	"errors"
	"os"
	"slices"
)

// A spool keeps records in a temporary file, so that memory does not grow with them.
type spool struct {
	file *os.File
	ends []int64
}

func newSpool() (*spool, error) {
	f, err := os.CreateTemp("", "arcline-spool")
	if err != nil {
		return nil, err
	}
	// Where an open file can be removed, not even a kill leaves it behind.
	_ = os.Remove(f.Name())
	return &spool{file: f, ends: []int64{0}}, nil
}

func (s *spool) len() int { return len(s.ends) - 1 }

func (s *spool) add(record []byte) error {
	s.ends = append(s.ends, s.ends[s.len()]+int64(len(record)))
	_, err := s.file.Write(record)
	return err
}

// append appends record i to dst. It is safe for concurrent use.
func (s *spool) append(dst []byte, i int) ([]byte, error) {
	old, size := len(dst), int(s.ends[i+1]-s.ends[i])
	dst = slices.Grow(dst, size)[:old+size]
	_, err := s.file.ReadAt(dst[old:], s.ends[i])
	return dst, err
}

func (s *spool) close() error {
	err := s.file.Close()
	if removal := os.Remove(s.file.Name()); !errors.Is(removal, os.ErrNotExist) {
		err = errors.Join(err, removal)
	}
	return err
}
