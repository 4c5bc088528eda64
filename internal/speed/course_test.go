package speed

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	loader "github.com/mathvet/mathvet/internal/course"
)

// letters returns a name for a number, since a command holds no digits.
func letters(n int) string {
	return strings.Map(func(r rune) rune { return r - '0' + 'a' }, fmt.Sprint(n))
}

// lesson returns some text that defines macros of its own and uses them.
func lesson(n int) string {
	return strings.NewReplacer("N", letters(n)).Replace(`\newcommand{\vN}[1]{\mathbf{#1}_1}\newcommand{\wN}{\vN{w}}
Then \be \wN^T \vN{x} = \vN{x}^T \wN \ee and {\renewcommand{\wN}{w} $\wN + \wN = 2\wN$}.

`)
}

const displays = `\def\be{\begin{equation}}\def\ee{\end{equation}}` + "\n"

// courses make the files of a course whose size grows with n.
var courses = map[string]func(n int) map[string]string{
	"chapters": func(n int) map[string]string {
		files, main := map[string]string{}, displays
		for i := range n {
			files[fmt.Sprintf("ch/%d.tex", i)] = strings.Repeat(lesson(i), 10)
			main += fmt.Sprintf("\\include{ch/%d}\n", i)
		}
		files["main.tex"] = main
		return files
	},
	"bookdown": func(n int) map[string]string {
		files := map[string]string{"_bookdown.yml": "", "index.Rmd": displays}
		for i := range n {
			files[fmt.Sprintf("%d.Rmd", i)] = strings.Repeat(lesson(i), 10)
		}
		return files
	},
	"length": func(n int) map[string]string {
		var text strings.Builder
		for i := range 10 * n {
			text.WriteString(lesson(i))
		}
		return map[string]string{"note.tex": displays + text.String()}
	},
	"loops": func(n int) map[string]string {
		return map[string]string{"note.tex": `\def\a{\b\b}\def\b{\a\a}` + strings.Repeat("$\\a = 1$ \\input{note} \\def\\c{\n", 10*n)}
	},
}

// A cost is what it takes to load every note of a course, and to list those before each.
type cost struct {
	time  time.Duration
	bytes uint64
}

func load(b *testing.B, dir string) cost {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	start := time.Now()
	files, _ := loader.Find([]string{dir})
	l := loader.NewLoader([]string{dir})
	for _, file := range files {
		if _, _, err := l.Load(file); err != nil {
			b.Fatal(err)
		}
		l.Before(file)
	}
	elapsed := time.Since(start)
	runtime.ReadMemStats(&after)
	return cost{elapsed, after.TotalAlloc - before.TotalAlloc}
}

func write(b *testing.B, files map[string]string) string {
	dir := b.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
			b.Fatal(err)
		}
	}
	return dir
}

// BenchmarkTenTimesTheCourse reports by how much the time and the allocation of reading grow with ten times the input.
func BenchmarkTenTimesTheCourse(b *testing.B) {
	for name, files := range courses {
		b.Run(name, func(b *testing.B) {
			small, large := write(b, files(40)), write(b, files(400))
			var one, ten cost
			for b.Loop() {
				s, l := load(b, small), load(b, large)
				one, ten = cost{one.time + s.time, one.bytes + s.bytes}, cost{ten.time + l.time, ten.bytes + l.bytes}
			}
			b.ReportMetric(ten.time.Seconds()/one.time.Seconds(), "time-ratio")
			b.ReportMetric(float64(ten.bytes)/float64(one.bytes), "memory-ratio")
		})
	}
}
