package render

import (
	"bytes"
	"regexp"
)

var (
	// reportStart matches how the HTML, JSON, SARIF and JUnit reports open.
	reportStart = regexp.MustCompile(`(?s)^(?:<!doctype html>.*<title>mathvet report</title>|\{\s*"version": 1,\s*"claims"|\{.*sarif.*"runs"|(?:<\?xml[^>]*>\s*)?<testsuites name="mathvet")`)
	// reportEnd matches how the text and GitHub reports close.
	reportEnd = regexp.MustCompile(`(?:^|\n)\d+ files?, \d+ steps?: \d+ proved, .*\n(?:` + vacuous + `\n)?$`)
)

// IsReport reports whether data is what one of the Formats has written.
func IsReport(data []byte) bool {
	const window = 1024
	return reportStart.Match(data[:min(len(data), window)]) || reportEnd.Match(bytes.ReplaceAll(data[max(0, len(data)-window):], []byte("\r"), nil))
}
