package derive

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
)

// correction writes the posterior as the prior plus a correction.
func (w *writer) correction() {
	if w.prior == nil {
		return
	}
	s, before := w.symbols, moments{w.prior.mean, w.prior.covariance}
	w.step("the correction form")
	var after moments
	if f := w.pooled[0]; len(w.pooled) == 1 && f.over == nil {
		after = s.condition(before, f)
	} else {
		// With A and b from the data alone, (P⁻¹ + A)⁻¹ = P − P(I + AP)⁻¹AP needs no inverse of A.
		data := s.quadratic(w.unknown, w.pooled).total()
		a, b := w.define(data.a, w.letter("J"), w.letter("G")), w.define(data.b, w.letter("g"), w.letter("r"))
		w.say("Write what the data add to the precision, and to the linear term, as")
		w.show(equation(a, equals(data.a)), equation(b, equals(data.b)))
		gain := s.times(before.covariance, s.inverse(s.plus(identity(s.shape(a).Rows), s.times(a, before.covariance))))
		after = moments{
			s.plus(before.mean, s.times(gain, s.minus(b, s.times(a, before.mean)))),
			s.minus(before.covariance, s.times(gain, a, before.covariance)),
		}
	}
	w.say("By the matrix inversion lemma, the posterior is the prior corrected by the data:")
	w.verify(claim.Equal, w.covariance, after.covariance)
	w.verify(claim.Equal, w.mean, after.mean)
	w.show(equation(w.covariance, equals(after.covariance)), equation(w.mean, equals(after.mean)))
	w.corrected = &after
}

// condition returns the moments after one observation, by way of the gain.
func (s symbols) condition(before moments, f factor) moments {
	cross := s.times(before.covariance, s.transpose(f.design))
	gain := s.times(cross, s.inverse(s.withoutCommonFactor(s.predict(before, f).covariance)))
	return moments{
		s.plus(before.mean, s.times(gain, s.merge(s.minus(s.target(f), s.times(f.design, before.mean))))),
		s.minus(before.covariance, s.times(gain, f.design, before.covariance)),
	}
}

// predict returns the moments of an observation when the unknown has those given.
func (s symbols) predict(x moments, f factor) moments {
	var spread []*expr.Expr
	for _, t := range terms(x.covariance) {
		spread = append(spread, s.times(f.design, t, s.transpose(f.design)))
	}
	return moments{s.merge(expr.Plus(s.distribute(f.design, x.mean), f.offset)), s.merge(expr.Plus(append(spread, f.covariance)...))}
}

// withoutCommonFactor takes the first coefficient out of a sum of matrices, if the last shares a symbol with it.
func (s symbols) withoutCommonFactor(e *expr.Expr) *expr.Expr {
	all := terms(e)
	first, last := s.coefficient(s.factor(all[0])), s.coefficient(s.factor(all[len(all)-1]))
	if s.isScalar(e) || !slices.ContainsFunc(expr.Free(first), last.Mentions) {
		return e
	}
	return s.times(first, s.distribute(s.inverse(first), e))
}
