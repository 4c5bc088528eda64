package check_test

import (
	"context"
	"fmt"
	"log"

	"github.com/mathvet/mathvet/check"
)

func ExampleMarkdown() {
	const note = `Let $A$ and $B$ be $n \times n$ matrices. Then

$$(A + B)^2 = A^2 + AB + BA + B^2$$

and

$$(A - B)(A + B) = A^2 + AB + BA - B^2$$`

	report, err := check.Markdown(context.Background(), note, check.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, step := range report.Files[0].Steps {
		fmt.Println(step.Line, step.Verdict)
	}
	// Output:
	// 3 proved
	// 7 refuted
}

func ExamplePaths() {
	report, err := check.Paths(context.Background(), []string{"testdata/squares.md"}, check.Options{Strict: true})
	if err != nil {
		log.Fatal(err)
	}
	for _, file := range report.Files {
		for _, message := range file.Failures {
			fmt.Print(message)
		}
	}
	fmt.Println(report.Passed)
	// Output: true
}
