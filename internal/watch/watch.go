// Package watch tells when something happens in some folders.
package watch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/fsnotify/fsnotify"
)

// settling is how long a burst of events is given to end, since one save or checkout makes many.
const settling = 50 * time.Millisecond

// A Watcher watches folders, not files, since editors save by putting a new file in the place of the old.
type Watcher struct{ events *fsnotify.Watcher }

// New returns a Watcher of no folders.
func New() (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("cannot watch for changes: %w", err)
	}
	return &Watcher{events}, nil
}

// Close ends all watching.
func (w *Watcher) Close() error { return w.events.Close() }

// Add watches these folders too, without those below them. One that is gone or closed to us has nothing to tell.
func (w *Watcher) Add(folders []string) error {
	for _, dir := range folders {
		if err := w.events.Add(dir); err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
			return fmt.Errorf("cannot watch %s: %w", dir, err)
		}
	}
	return nil
}

// Wait returns once something has happened, and with an error only if ctx ends or w is closed.
func (w *Watcher) Wait(ctx context.Context) error {
	var settled <-chan time.Time
	for {
		open := true
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-settled:
			return nil
		case _, open = <-w.events.Events:
		case _, open = <-w.events.Errors: // events were lost, so something has happened
		}
		if !open {
			return fsnotify.ErrClosed
		}
		if settled == nil {
			settled = time.After(settling)
		}
	}
}
