// Package speed holds the benchmarks of the command as a whole process. Run them with
//
//	go test ./internal/speed -bench . -benchtime 10x [-course FOLDER -against BINARY] [-note FILE -root FOLDER] [-python /usr/bin/python3]
package speed

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

var (
	python  = flag.String("python", "python3", "a Python that has numpy")
	course  = flag.String("course", "", "a folder of notes for BenchmarkCourse")
	against = flag.String("against", "", "an earlier build of mathvet for BenchmarkCourse")
)

const identities = "../verdict/testdata/identities"

func build(b *testing.B) string {
	binary := filepath.Join(b.TempDir(), "mathvet")
	if out, err := exec.Command("go", "build", "-o", binary, "../../cmd/mathvet").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	return binary
}

// run runs a command. Exit status 1, which means findings, is no failure.
func run(b *testing.B, command []string) *exec.Cmd {
	cmd := exec.Command(command[0], command[1:]...)
	out, err := cmd.CombinedOutput()
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != 1) {
		b.Fatalf("%v: %v: %s", command, err, out)
	}
	return cmd
}

func cpuTime(cmd *exec.Cmd) time.Duration {
	return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
}

// compare runs two commands in turn, and reports the CPU time of each, and their ratios in that, on the clock and in peak memory.
func compare(b *testing.B, firstName string, first []string, secondName string, second []string) {
	var cpu, clock [2]time.Duration
	var memory [2]int64
	for b.Loop() {
		for i, command := range [][]string{first, second} {
			start := time.Now()
			cmd := run(b, command)
			cpu[i], clock[i], memory[i] = cpu[i]+cpuTime(cmd), clock[i]+time.Since(start), memory[i]+peakMemory(cmd)
		}
	}
	report(b, firstName, cpu[0], secondName, cpu[1])
	b.ReportMetric(clock[0].Seconds()/clock[1].Seconds(), "clock-ratio")
	if memory[1] > 0 {
		b.ReportMetric(float64(memory[0])/float64(memory[1]), "memory-ratio")
		b.ReportMetric(float64(memory[0])/float64(b.N)/(1<<20), "MiB/"+firstName)
	}
}

func report(b *testing.B, firstName string, one time.Duration, secondName string, two time.Duration) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(one.Seconds()/float64(b.N), "s/"+firstName)
	b.ReportMetric(two.Seconds()/float64(b.N), "s/"+secondName)
	b.ReportMetric(one.Seconds()/two.Seconds(), firstName+"/"+secondName)
}

func numpy(b *testing.B) []string {
	if exec.Command(*python, "-c", "import numpy").Run() != nil {
		b.Skipf("%s has no numpy; name another with -python", *python)
	}
	return []string{*python, identities + "/numpy_baseline.py"}
}

func BenchmarkIdentities(b *testing.B) {
	compare(b, "numpy", numpy(b), "mathvet", []string{build(b), "check", identities + "/true"})
}

func BenchmarkCourse(b *testing.B) {
	if *course == "" || *against == "" {
		b.Skip("name a folder of notes with -course, and an earlier build with -against")
	}
	compare(b, "now", []string{build(b), "check", *course}, "earlier", []string{*against, "check", *course})
}

// chapter returns the shipped correct notes of the course kind, end to end.
func chapter(b *testing.B) string {
	paths, _ := filepath.Glob("../verdict/testdata/cases/course/*.md")
	var text strings.Builder
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			b.Fatal(err)
		}
		text.Write(append(data, '\n'))
	}
	return text.String()
}

// folder returns a new folder that holds copies of text.
func folder(b *testing.B, text string, copies int) string {
	dir := b.TempDir()
	for i := range copies {
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprintf("%d.md", i)), []byte(text), 0o644); err != nil {
			b.Fatal(err)
		}
	}
	return dir
}

func BenchmarkTenTimesTheFiles(b *testing.B) {
	binary, text := build(b), chapter(b)
	compare(b, "twenty", []string{binary, "check", folder(b, text, 20)}, "two", []string{binary, "check", folder(b, text, 2)})
}

func BenchmarkTenTimesTheLength(b *testing.B) {
	binary, text := build(b), chapter(b)
	compare(b, "long", []string{binary, "check", folder(b, strings.Repeat(text, 10), 1)}, "short", []string{binary, "check", folder(b, text, 1)})
}
