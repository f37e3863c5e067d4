package train

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// checkOut finds out, before any time is spent, whether a model can be saved at path.
// The error for a file that is in the way wraps [fs.ErrExist].
func checkOut(path string, overwrite bool) error {
	if path == "" {
		return nil
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s: not a regular file", path)
	} else if err == nil && !overwrite {
		return fmt.Errorf("%s: %w", path, fs.ErrExist)
	}
	probe, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path))
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("%s: cannot be written: %w", path, pathErr.Err)
	} else if err != nil {
		return err
	}
	return cmp.Or(probe.Close(), os.Remove(probe.Name()))
}
