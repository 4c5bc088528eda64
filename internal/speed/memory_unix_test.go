//go:build unix

package speed

import (
	"os/exec"
	"runtime"
	"syscall"
)

// peakMemory is in bytes.
func peakMemory(cmd *exec.Cmd) int64 {
	peak := int64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS == "darwin" {
		return peak
	}
	return peak << 10
}
