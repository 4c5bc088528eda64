//go:build unix

package main

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestNewFileFollowsTheUmask(t *testing.T) {
	path := filepath.Join(t.TempDir(), "report")
	defer syscall.Umask(syscall.Umask(0o027))
	if err := writeFile(path, nil); err != nil {
		t.Fatal(err)
	}
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o640 {
		t.Errorf("got %v, %v", info.Mode(), err)
	}
}

func TestWritingKeepsModeAndLinks(t *testing.T) {
	for kind, link := range map[string]func(string, string) error{"hard": os.Link, "symbolic": os.Symlink} {
		dir := t.TempDir()
		file, other := filepath.Join(dir, "note"), filepath.Join(dir, "other")
		if err := os.WriteFile(file, []byte("some text"), 0o600); err != nil {
			t.Fatal(err)
		}
		if err := link(file, other); err != nil {
			t.Fatal(err)
		}
		for _, want := range []string{"some longer text", "less"} {
			if err := writeFile(other, []byte(want)); err != nil {
				t.Fatal(err)
			}
			got, _ := os.ReadFile(file)
			if info, err := os.Stat(file); err != nil || string(got) != want || info.Mode().Perm() != 0o600 {
				t.Errorf("through a %s link: %q with mode %v, %v", kind, got, info.Mode(), err)
			}
		}
	}
}
