package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/mathvet/mathvet/internal/note"
)

// A clone is the path of a git repository. Nothing is checked out in it, so none of its hooks or filters run.
type clone string

func (c clone) git(input string, args ...string) ([]byte, error) {
	cmd := exec.Command("git", append([]string{"-C", string(c)}, args...)...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("git %s in %s: %w", args[0], c, err)
	}
	return out, nil
}

// blobs returns the content of each object, or nil for one that the clone lacks.
func (c clone) blobs(ids ...string) (contents [][]byte, err error) {
	out, err := c.git(strings.Join(ids, "\n")+"\n", "cat-file", "--batch")
	for len(out) > 0 {
		head, rest, _ := bytes.Cut(out, []byte("\n"))
		var content []byte
		if size, err := strconv.Atoi(string(head[bytes.LastIndexByte(head, ' ')+1:])); err == nil {
			content, rest = rest[:size], rest[size+1:]
		}
		contents, out = append(contents, content), rest
	}
	return contents, err
}

// An edit is the change that one commit makes to one note.
type edit struct{ parent, commit, path, oldBlob, newBlob string }

// edits lists them, newest first.
func (c clone) edits() (found []edit, err error) {
	out, err := c.git("", "-c", "core.quotePath=false", "log", "--no-merges", "--no-renames", "--raw", "--no-abbrev", "--diff-filter=M", "--format=%P %H")
	var commits []string
	for line := range strings.Lines(string(out)) {
		about, path, isFile := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		switch fields := strings.Fields(about); {
		case !isFile && len(fields) == 2:
			commits = fields
		case isFile && note.Supported(path):
			found = append(found, edit{commits[0], commits[1], path, fields[2], fields[3]})
		}
	}
	return found, err
}

// settings holds the extensions of the files, besides notes, from which macros can come.
var settings = []string{".sty", ".cls", ".yml", ".yaml", ".toml", ".ini", ".js", ".jax", ".py"}

// layOut writes into dir the notes and settings of a commit.
func (c clone) layOut(commit, dir string) error {
	out, err := c.git("", "ls-tree", "-rz", "--end-of-options", commit)
	if err != nil {
		return err
	}
	var ids, paths []string
	for entry := range strings.SplitSeq(string(out), "\x00") {
		about, path, _ := strings.Cut(entry, "\t")
		if strings.HasPrefix(about, "100") && filepath.IsLocal(path) && (note.Supported(path) || slices.Contains(settings, filepath.Ext(path))) {
			ids, paths = append(ids, strings.Fields(about)[2]), append(paths, filepath.Join(dir, path))
		}
	}
	contents, err := c.blobs(ids...)
	if err != nil {
		return err
	}
	for i, path := range paths {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, contents[i], 0o666); err != nil {
			return err
		}
	}
	// This marks the root of the course.
	return os.MkdirAll(filepath.Join(dir, ".git"), 0o777)
}
