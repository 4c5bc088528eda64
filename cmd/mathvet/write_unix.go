//go:build unix

package main

import (
	"io/fs"
	"os"
	"syscall"
)

// isShared reports whether a new file in this one's place would lose its other names, its owner or its group.
func isShared(info fs.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return !ok || stat.Nlink > 1 || int(stat.Uid) != os.Geteuid() || int(stat.Gid) != os.Getegid()
}
