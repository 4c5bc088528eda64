package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/moby/sys/atomicwriter"
)

// writing is held while a file is replaced, so that an interrupt leaves no temporary file.
var writing sync.Mutex

// writeFile replaces a file in one step. It keeps the file's mode, and a link to it stays a link.
func writeFile(path string, data []byte) error {
	mode := fs.FileMode(0o644)
	if info, err := os.Stat(path); err == nil {
		if mode = info.Mode(); !mode.IsRegular() {
			return os.WriteFile(path, data, 0) // a device or a pipe cannot be replaced
		}
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	}
	writing.Lock()
	defer writing.Unlock()
	if err := atomicwriter.WriteFile(path, data, mode); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}
