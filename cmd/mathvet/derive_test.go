package main

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

// TestDerivingPage runs each command on the page, with the page's model on standard input.
// What the page shows between lines of "..." must appear in the output.
func TestDerivingPage(t *testing.T) {
	data, err := os.ReadFile("../../docs/deriving.md")
	if err != nil {
		t.Fatal(err)
	}
	page := string(data)
	model := regexp.MustCompile("(?s)```markdown\n(.*?)```").FindStringSubmatch(page)[1]
	for _, block := range regexp.MustCompile("(?s)```console\n\\$ mathvet (.*?)\n(.*?)```").FindAllStringSubmatch(page, -1) {
		var args []string
		for _, word := range regexp.MustCompile(`'[^']*'|\S+`).FindAllString(block[1], -1) {
			args = append(args, strings.Replace(strings.Trim(word, "'"), "model.md", "-", 1))
		}
		var out strings.Builder
		root := newRoot()
		root.SetArgs(args)
		root.SetIn(strings.NewReader(model))
		root.SetOut(&out)
		if err := root.Execute(); err != nil {
			t.Fatalf("%s: %v", block[1], err)
		}
		for shown := range strings.SplitSeq(block[2], "...\n") {
			if !strings.Contains(out.String(), shown) {
				t.Errorf("%s does not print\n%s\nbut\n%s", block[1], shown, &out)
			}
		}
	}
}
