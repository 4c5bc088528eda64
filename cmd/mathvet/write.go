package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/moby/sys/atomicwriter"
)

// writing is held while a file is written, so that an interrupt leaves none half done.
var writing sync.Mutex

// writeFile gives a file new content. It keeps the file's mode, owner and links, and a new file follows the umask.
func writeFile(path string, data []byte) error {
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		return os.WriteFile(path, data, 0) // a device or a pipe, which may block
	}
	writing.Lock()
	defer writing.Unlock()
	switch {
	case err != nil:
		err = os.WriteFile(path, data, 0o666)
	case isShared(info):
		err = overwrite(path, data, info.Size())
	default:
		err = replace(path, data, info.Mode())
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

// replace puts a new file in the place of the old, in one step.
func replace(path string, data []byte, mode fs.FileMode) error {
	real, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	return atomicwriter.WriteFile(real, data, mode)
}

// overwrite changes a file in place. What lies past its old size goes first, so that a full disk loses nothing.
func overwrite(path string, data []byte, size int64) error {
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	kept := min(size, int64(len(data)))
	if _, err := f.WriteAt(data[kept:], kept); err != nil {
		return errors.Join(err, f.Truncate(size), f.Close())
	}
	_, err = f.WriteAt(data[:kept], 0)
	return errors.Join(err, f.Truncate(int64(len(data))), f.Close())
}
