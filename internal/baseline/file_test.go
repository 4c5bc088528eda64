package baseline

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestLoadTakesWhatEditorsSave(t *testing.T) {
	const plain = magic + version + rules + "\nn.md\t\ta = b\trefuted\nn.md\tTwo\tc = c\tverified\n"
	for name, text := range map[string]string{
		"byte order mark": "\ufeff" + plain,
		"CR LF":           strings.ReplaceAll(plain, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(plain, "\n", "\r"),
		"trailing space":  strings.ReplaceAll(plain, "\n", " \t\n"),
		"blank lines":     strings.ReplaceAll(plain, "\n", "\n  \n"),
	} {
		path := filepath.Join(t.TempDir(), "mathvet.baseline")
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		if b, err := Load(path); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := string(b.Bytes()); got != plain {
			t.Errorf("%s: it is read as %q", name, got)
		}
	}
}
