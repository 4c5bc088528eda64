// Errata mines the history of public notes for mistakes that their authors mended, and measures mathvet on them.
//
//	go run ./internal/errata propose CLONE > candidates.tsv
//	go run ./internal/errata measure CLONE chosen.tsv
//
// A candidate is a commit that changes a few symbols of a formula. Many are changes of notation, so read them and delete those rows.
// The table's last two columns quote the authors, and are there only for that reading.
package main

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
)

// An erratum is a formula as it stood in the commit before its mend.
type erratum struct {
	bad, fixed, path string
	first, last      int
	before, after    string
}

var header = []string{"bad_commit", "fixed_commit", "path", "first_line", "last_line", "before", "after"}

func main() {
	if err := run(context.Background(), os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "errata:", err)
		os.Exit(2)
	}
}

func run(ctx context.Context, args []string, out io.Writer) error {
	switch {
	case len(args) == 2 && args[0] == "propose":
		found, err := propose(clone(args[1]))
		return errors.Join(err, writeTable(out, found))
	case len(args) == 3 && args[0] == "measure":
		chosen, err := readTable(args[2])
		if err != nil {
			return err
		}
		return measure(ctx, clone(args[1]), chosen, out)
	}
	return errors.New("usage: errata propose CLONE, or errata measure CLONE TABLE")
}

func writeTable(out io.Writer, errata []erratum) error {
	rows := [][]string{header}
	for _, e := range errata {
		rows = append(rows, []string{e.bad, e.fixed, e.path, strconv.Itoa(e.first), strconv.Itoa(e.last), e.before, e.after})
	}
	w := csv.NewWriter(out)
	w.Comma = '\t'
	return w.WriteAll(rows)
}

// readTable needs the first five columns only.
func readTable(path string) (errata []erratum, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	r := csv.NewReader(file)
	r.Comma = '\t'
	rows, err := r.ReadAll()
	for i, row := range rows[min(1, len(rows)):] {
		if len(row) < 5 {
			return nil, fmt.Errorf("%s:%d: expected the columns %q", path, i+2, header[:5])
		}
		first, firstErr := strconv.Atoi(row[3])
		last, lastErr := strconv.Atoi(row[4])
		errata, err = append(errata, erratum{bad: row[0], fixed: row[1], path: row[2], first: first, last: last}), errors.Join(err, firstErr, lastErr)
	}
	return errata, err
}
