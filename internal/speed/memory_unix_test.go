//go:build unix

package speed

import (
	"os/exec"
	"syscall"
)

// peakMemory is in the unit of the system, which a ratio does not mind.
func peakMemory(cmd *exec.Cmd) int64 {
	return int64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
}
