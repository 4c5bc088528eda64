//go:build !unix

package speed

import "os/exec"

// peakMemory is not known here.
func peakMemory(*exec.Cmd) int64 { return 0 }
