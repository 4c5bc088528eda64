package props_test

import (
	"flag"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/mathvet/mathvet/props"
)

// firstFailure returns how the first of some models breaks a law, or nil.
func firstFailure(f props.Posterior, models int) error {
	for seed := range models {
		m := props.Models(4).Example(seed)
		for _, law := range props.Laws() {
			if err := law.Check(f, m); err != nil {
				return err
			}
		}
	}
	return nil
}

func TestWrongSolutionsFail(t *testing.T) {
	for name, f := range wrongSolutions {
		// A hundred models is what rapid draws by default.
		if firstFailure(f, 100) == nil {
			t.Errorf("no law fails the solution that %s", name)
		}
	}
}

func TestRightSolutionsPass(t *testing.T) {
	models, _ := strconv.Atoi(flag.Lookup("rapid.checks").Value.String())
	for name, f := range rightSolutions {
		if err := firstFailure(f, models); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestASmallBiasFails(t *testing.T) {
	const bias = 1 + 1e-6
	for name, change := range map[string]func(props.Gaussian) props.Gaussian{
		"mean":       func(g props.Gaussian) props.Gaussian { return answer(scaled(bias, g.Mean), g.Covariance) },
		"covariance": func(g props.Gaussian) props.Gaussian { return answer(g.Mean, scaled(bias, g.Covariance)) },
	} {
		if firstFailure(func(m props.Model) props.Gaussian { return change(textbook(m)) }, 20) == nil {
			t.Errorf("a bias of one in a million in the %s passes", name)
		}
	}
}

func TestModelsReachWhatBreaksCode(t *testing.T) {
	seen := map[string]int{}
	for seed := range 300 {
		m := props.Models(4).Example(seed)
		spread := mat.Norm(m.Prior.Covariance, 2)
		for kind, is := range map[string]bool{
			"no data": len(m.Data) == 0, "one observation": len(m.Data) == 1, "many": len(m.Data) > 8,
			"unequal sizes": len(m.Data) > 1 && m.Data[0].Y.Len() != m.Data[1].Y.Len(), "ill-conditioned": mat.Cond(m.Prior.Covariance, 2) > 500,
			"tiny": spread < 1e-8, "huge": spread > 1e8, "far off": mat.Norm(m.Prior.Mean, 2)*mat.Norm(m.Prior.Mean, 2) > 1e4*spread,
		} {
			seen[kind] += map[bool]int{true: 1}[is]
		}
	}
	for kind, count := range seen {
		if count < 3 {
			t.Errorf("%d of 300 models have %s", count, kind)
		}
	}
}

// TestAFailureIsOneShortReport runs itself as a test that fails.
func TestAFailureIsOneShortReport(t *testing.T) {
	if os.Getenv("PROPS_FAIL") != "" {
		props.Check(t, wrongSolutions["skips the last observation"], props.Models(4))
		return
	}
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), "PROPS_FAIL=1")
	out, _ := cmd.CombinedOutput()
	want := regexp.MustCompile(`^--- FAIL: .*\n.*--- FAIL: .*/conditioning .*\n.*failed after.*\n\s*conditioning: the covariance is \[1\], want \[0.5\]\n` +
		`\s*input: x ~ N\(\[0\], \[1\]\); \[0\] ~ N\(\[1\] x, \[1\]\)\n\s*To reproduce, specify -run=.* -rapid.seed=\d+\nFAIL\n`)
	if !want.Match(out) {
		t.Errorf("the report is\n%s", out)
	}
}
