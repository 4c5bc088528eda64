package soundness

import (
	"testing"

	"github.com/mathvet/mathvet/check"
)

// TestFinds keeps what generated claims have shown to be misjudged, each as a true claim and its false twin.
func TestFinds(t *testing.T) {
	for _, c := range []struct{ name, setting, right, wrong string }{
		{
			"orthogonal after a space",
			`Let $Q \in \mathbb{R}^{d \times d}$ be orthogonal.`,
			`Q^{-1} = Q^\top`, `Q^{-1} = 2 Q^\top`,
		},
		{
			"identity before an inverse",
			`Let $A \in \mathbb{R}^{d \times d}$.`,
			`I (A^\top)^{-1} A^\top + A = A + I`, `I (A^\top)^{-1} A^\top + A = A - I`,
		},
		{
			"Kronecker product of rows",
			`Let $u, v \in \mathbb{R}^d$ and $A \in \mathbb{R}^{d \times d}$.`,
			`(u^\top \otimes v^\top) \operatorname{vec}(A) = v^\top A u`, `(u^\top \otimes v^\top) \operatorname{vec}(A) = u^\top A v`,
		},
		{
			"a declared member before brackets is a factor",
			`Let $P \in \mathbb{R}^{d \times d}$. Let $N$ be a positive integer. Let $w_i \in \mathbb{R}$ for $i = 1, \dots, N$.`,
			`\sum_{i=1}^N w_i^2 (I_d - P)^2 = \sum_{i=1}^N (w_i (I_d - P))^2`, `\sum_{i=1}^N w_i (I_d - P)^2 = \sum_{i=1}^N (w_i (I_d - P))^2`,
		},
		{
			"a declared matrix that opens the left side is a factor",
			`Let $D \in \mathbb{R}^{d \times d}$ be diagonal. Let $A, B \in \mathbb{R}^{d \times d}$.`,
			`D (A B) = D (B^\top A^\top)^\top`, `D (A B) = D (A B)^\top`,
		},
		{
			"a mean is not blamed for being other than zero",
			`Let $A, B, C \in \mathbb{R}^{d \times d}$. Let $N$ be a positive integer. Let $x_i \in \mathbb{R}^d$ for $i = 1, \dots, N$. Define $\bar{x} = \frac{1}{N} \sum_{i=1}^N x_i$.`,
			`\bar{x}^\top (A B C)^\top \bar{x} = \bar{x}^\top A B C \bar{x}`, `\bar{x}^\top (A B C)^\top \bar{x} = \bar{x}^\top B^2 C^3 A \bar{x}`,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			judge := func(formula string) check.Step { return stepOf(t, c.setting+"\nThen\n\n$$"+formula+".$$\n") }
			if step := judge(c.right); step.Verdict != check.Proved && step.Verdict != check.Tested {
				t.Errorf("true, but not verified: %s", step)
			}
			if step := judge(c.wrong); step.Verdict != check.Refuted {
				t.Errorf("false, but not refuted: %s", step)
			}
		})
	}
}
