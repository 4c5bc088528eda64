//go:build !unix

package main

import "io/fs"

// isShared is true wherever the links and the owner of a file cannot be seen.
func isShared(fs.FileInfo) bool { return true }
