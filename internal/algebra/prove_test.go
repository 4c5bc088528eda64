package algebra

import (
	"slices"
	"testing"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
)

// Each left side equals right, and differs from wrong.
var identities = []struct{ name, left, right, wrong string }{
	{"covariance correction", "SN", "(- P (* P (inv (+ P (* (/ 1 N) S))) P))", "(- P (* P (inv (+ P S)) P))"},
	{"isotropic covariance", "iso", "(* (/ (^ s 2) w) Id)", "(* (/ s w) Id)"},
	{"determinant lemma", "(det (+ G (* u (T v))))", "(* (+ 1 (* (T v) (inv G) u)) (det G))", "(* (+ 1 (* (T u) (inv G) v)) (det G))"},
	{"determinant lemma, unstated inverse", "(det (+ A (outer (- u v))))", "(* (+ 1 (q (- u v) (inv A))) (det A))", "(* (+ 1 (q (+ u v) (inv A))) (det A))"},
	{"hat matrix", "(* hat hat)", "hat", "In"},
	{"Joseph form", "(+ (* (- Id (* K H)) P (T (- Id (* K H)))) (* K R (T K)))", "(* (- Id (* K H)) P)", "(* P (- Id (* K H)))"},
	{"Kalman gain", "K", "(* (inv (+ (inv P) (q H (inv R)))) (T H) (inv R))", "(* (inv (+ (inv P) (q H R))) (T H) (inv R))"},
	{"complete the square", "(+ (* -1/2 (q m (+ (* N (inv S)) (inv P)))) (* (T m) lin))",
		"(+ (* -1/2 (q (- m mN) (inv SN))) (* 1/2 (q mN (inv SN))))", "(+ (* -1/2 (q (- m mN) (inv SN))) (* 1/2 (q mN SN)))"},
	{"mean correction", "mN", "(+ m0 (* P (inv (+ P (* (/ 1 N) S))) (- xb m0)))", "(+ m0 (* S (inv (+ P (* (/ 1 N) S))) (- xb m0)))"},
	{"expand and collect", "(+ (sum i (q (- xi m) (inv S))) (q (- m m0) (inv P)))",
		"(+ (q m (inv SN)) (* -2 (* (T m) (+ (* N (inv S) mean) (* (inv P) m0)))) (sum i (q xi (inv S))) (q m0 (inv P)))",
		"(+ (q m (inv SN)) (* -2 (* (T m) (+ (* (inv S) mean) (* (inv P) m0)))) (sum i (q xi (inv S))) (q m0 (inv P)))"},
	{"isotropic mean", "(/ (+ (/ m0 (^ s 2)) (* N xb)) (+ (/ 1 (^ s 2)) N))", "(+ (* (/ 1 w) m0) (* (/ (* N (^ s 2)) w) xb))", "(+ (* (/ 1 w) m0) (* (/ N w) xb))"},
	{"likelihood in the mean", "(sum i (q (- xi m) (inv S)))", "(+ (q (- m mean) (inv (/ S N))) (sum i (q (- xi mean) (inv S))))", "(+ (q (- m mean) (inv S)) (sum i (q (- xi mean) (inv S))))"},
	{"one dimension", "(* (inv (+ (/ 1 (^ s 2)) (/ N (^ t 2)))) (+ (/ a (^ s 2)) (/ (* N b) (^ t 2))))",
		"(+ a (* (^ s 2) (inv (+ (^ s 2) (* (/ 1 N) (^ t 2)))) (- b a)))", "(+ a (* (^ s 2) (inv (+ (^ s 2) (^ t 2))) (- b a)))"},
	{"unit covariance", "(* (inv (+ (inv P) (* N (inv Id)))) (inv Id) xb)", "(* (inv (+ (inv P) (* N Id))) xb)", "(* (inv (+ P (* N Id))) xb)"},
	{"zero prior", "(* iso N xb)", "(* (/ (* N (^ s 2)) w) xb)", "(* (/ (^ s 2) w) xb)"},
	{"push-through", "(* (inv (+ Id (* U V))) U)", "(* U (inv (+ In (* V U))))", "(* U (inv (- In (* V U))))"},
	{"push-through, scaled", "(* (inv (+ Id (* a U V))) U)", "(* U (inv (+ In (* a V U))))", "(* U (inv (+ In (* V U))))"},
	{"regression", "(q (- y (* (T U) m)) (inv R))", "(+ (q y (inv R)) (* -2 (* (T m) U (inv R) y)) (q m (* U (inv R) (T U))))", "(+ (q y (inv R)) (q m (* U (inv R) (T U))))"},
	{"match the linear term", "(* (inv SN) mN)", "lin", "mN"},
	{"scalar transpose", "(* (T y) (inv R) (T U) m)", "(T (* (T m) U (inv R) y))", "(T (* (T m) U R y))"},
	{"ridge", "(* (inv (+ (* (T X) X) (* s Id))) (T X) y)", "(* (T X) (inv (+ (* X (T X)) (* s In))) y)", "(* (T X) (inv (+ (* X (T X)) In)) y)"},
	{"scatter", "(sum i (outer (- xi m)))", "(+ (* N (outer (- mean m))) (sum i (outer (- xi mean))))", "(+ (outer (- mean m)) (sum i (outer (- xi mean))))"},
	{"Schur", "(+ (q x S) (* 2 (* (T x) U y)) (q y R))", "(+ (q (+ x (* (inv S) U y)) S) (q y (- R (q U (inv S)))))", "(+ (q (+ x (* (inv S) U y)) S) (q y (+ R (q U (inv S)))))"},
	{"harmonic", "(inv (+ (inv S) (inv P)))", "(* S (inv (+ S P)) P)", "(* (inv (+ S P)) S P)"},
	{"sum of inverses", "(+ (inv A) (inv B))", "(* (inv A) (+ A B) (inv B))", "(* (inv A) (inv B) (+ A B))"},
	{"Searle", "(- S (* S (inv (+ S P)) S))", "(- P (* P (inv (+ S P)) P))", "(- P (* S (inv (+ S P)) P))"},
	{"Sherman-Morrison", "(inv (+ A (* u (T v))))", "(- (inv A) (/ (* (inv A) u (T v) (inv A)) (+ 1 (* (T v) (inv A) u))))", "(- (inv A) (/ (* (inv A) u (T v) (inv A)) (+ 1 (* (T u) (inv A) v))))"},
	{"leverage", "(q u (inv (+ S (outer u))))", "(/ (q u (inv S)) (+ 1 (q u (inv S))))", "(/ (q u (inv S)) (- 1 (q u (inv S))))"},
	{"recursive least squares", "(inv (+ (inv P) (/ (outer u) s)))", "(- P (/ (* P u (T u) P) (+ s (q u P))))", "(- P (/ (* P u (T u) P) (+ 1 (q u P))))"},
	{"two updates", "(inv (+ (inv (inv (+ (inv P) (q H (inv R))))) (inv S)))", "(- SN1 (* SN1 (inv (+ S SN1)) SN1))", "(- SN1 (* SN1 (inv (+ S P)) SN1))"},
	{"rank-one gain", "(* (inv (+ (inv P) (outer u))) u)", "(/ (* P u) (+ 1 (q u P)))", "(* P u)"},
	{"evidence", "(- (q y (inv R)) (q (* (T H) (inv R) y) SN1))", "(q y (inv (+ R (* H P (T H)))))", "(q y (inv (- R (* H P (T H)))))"},
	{"log of the evidence", "(log (det (+ R (* H P (T H)))))", "(- (+ (log (det R)) (log (det P))) (log (det SN1)))", "(+ (log (det R)) (log (det P)) (log (det SN1)))"},
	{"cyclic trace", "(tr (* U W Y))", "(tr (* Y U W))", "(tr (* Y (T V) W))"},
	{"trace order", "(tr (* A B C))", "(tr (* (T B) (T A) (T C)))", "(tr (* B A C))"},
	{"weights", "(+ (/ 1 w) (/ (* N (^ s 2)) w))", "1", "2"},
	{"Woodbury", "(inv (+ A (* U M V)))", "(- (inv A) (* (inv A) U (inv (+ (inv M) (* V (inv A) U))) V (inv A)))", "(- (inv A) (* (inv A) U (inv (+ M (* V (inv A) U))) V (inv A)))"},
	{"Hua", "(- A (inv (+ (inv A) (inv (- (inv B) A)))))", "(* A B A)", "(* A A B)"},
	{"binomial", "(^ (+ A B) 2)", "(+ (^ A 2) (* A B) (* B A) (^ B 2))", "(+ (^ A 2) (* 2 A B) (^ B 2))"},
	{"inverse order", "(inv (* A B))", "(* (inv B) (inv A))", "(* (inv A) (inv B))"},
	{"transpose order", "(T (* A B))", "(* (T B) (T A))", "(* (T A) (T B))"},
	{"inverse transposed", "(T (inv (+ A B)))", "(inv (+ (T A) (T B)))", "(inv (+ A B))"},
	{"trace of a projection", "(tr hat)", "d", "n"},
	{"trace trick", "(q x A)", "(tr (* A x (T x)))", "(* (tr A) (* (T x) x))"},
	{"similar trace", "(tr (* A B (inv A)))", "(tr B)", "(tr A)"},
	{"determinant of a product", "(det (* (+ A B) (inv C)))", "(/ (det (T (+ A B))) (det C))", "(/ (+ (det A) (det B)) (det C))"},
	{"determinant of a multiple", "(det (* a A))", "(* (^ a d) (det A))", "(* a (det A))"},
	{"Sylvester", "(det (+ Id (* U V)))", "(det (+ In (* V U)))", "(det (+ In (* V (T V))))"},
	{"general determinant lemma", "(det (+ A (* U M V)))", "(* (det (+ (inv M) (* V (inv A) U))) (det M) (det A))", "(* (det (+ (inv M) (* V (inv A) U))) (det A))"},
	{"log determinant", "(log (det (* 2 s (inv S))))", "(- (* d (log (* 2 s))) (log (det S)))", "(- (log (* 2 s)) (log (det S)))"},
	{"partial fractions", "(/ 2 (- (^ a 2) 1))", "(- (/ 1 (- a 1)) (/ 1 (+ a 1)))", "(+ (/ 1 (- a 1)) (/ 1 (+ a 1)))"},
	{"constant sum", "(sum i a)", "(* N a)", "a"},
	{"sum from zero", "(sum i a 0 N)", "(* (+ N 1) a)", "(* N a)"},
	{"renamed index", "(sum i (at a i))", "(sum j (at a j))", "(sum j (at a j) 1 n)"},
	{"sum of products", "(sum i (* (at a i) (at b i)))", "(sum i (* (at b i) (at a i)))", "(* (sum i (at a i)) (sum i (at b i)))"},
	{"double sum", "(sum i (sum j (* (at a i) (at a j))))", "(^ (sum i (at a i)) 2)", "(* N (sum i (^ (at a i) 2)))"},
	{"normal equations", "(sum i (* xi (* (T xi) m)))", "(* (sum i (outer xi)) m)", "(* (sum i (* (T xi) xi)) m)"},
	{"projected variance", "(sum i (^ (* (T m) xi) 2))", "(q m (sum i (outer xi)))", "(^ (* (T m) (sum i xi)) 2)"},
	{"weighted sum", "(sum i (/ (* a (at b i)) (+ 1 (at s i))))", "(* a (sum i (/ (at b i) (+ 1 (at s i)))))", "(/ (* a (sum i (at b i))) (+ 1 (at s i)))"},
	{"log of a product", "(log (/ (* 6 s) (^ t 2)))", "(+ (log 2) (log 3) (log s) (* -2 (log t)))", "(+ (log 5) (log s) (* -2 (log t)))"},
	{"log of a square", "(log (^ a 2))", "(* 2 (log (abs a)))", "(* 2 (log a))"},
	{"exp of a sum", "(exp (+ a (/ b 2)))", "(* (exp a) (sqrt (exp b)))", "(+ (exp a) (sqrt (exp b)))"},
	{"log density", "(log (* (/ 1 (sqrt (* 2 (^ a 2)))) (exp (- (^ b 2)))))", "(- (* -1/2 (log (* 2 (^ a 2)))) (^ b 2))", "(- (* 1/2 (log (* 2 (^ a 2)))) (^ b 2))"},
	{"log likelihood", "(log (prod i (* s (exp (at a i)))))", "(+ (* N (log s)) (sum i (at a i)))", "(+ (log s) (sum i (at a i)))"},
	{"powers", "(* (^ s a) (^ s (- 1 a)))", "s", "1"},
	{"root of a square", "(sqrt (^ a 2))", "(abs a)", "a"},
	{"square of a root", "(* (sqrt (+ s t)) (sqrt (+ s t)))", "(+ s t)", "(^ (+ (sqrt s) (sqrt t)) 2)"},
	{"sigmoid", "(sigmoid (- a))", "(- 1 (sigmoid a))", "(- (sigmoid a))"},
	{"squared norm", "(^ (norm (- u v)) 2)", "(+ (^ (norm u) 2) (* -2 (inner u v)) (* (T v) v))", "(+ (^ (norm u) 2) (* (T v) v))"},
	{"Frobenius norm", "(^ (norm A) 2)", "(tr (* A (T A)))", "(^ (norm A 2) 2)"},
	{"orthonormal columns", "(norm (* Q x))", "(norm x)", "(norm (* X x))"},
	{"orthonormal is one-sided", "(* Q (T Q) Q (T Q))", "(* Q (T Q))", "In"},
	{"orthogonal", "(inv O)", "(T O)", "O"},
	{"reflection", "(^ (- Id (* 2 (outer e))) 2)", "Id", "(outer e)"},
	{"idempotent", "(^ (- Id J) 2)", "(- Id J)", "(- Id (T J))"},
	{"diagonal", "(* D (inv E) A)", "(* (inv E) D A)", "(* D A (inv E))"},
	{"centring", "(^ (- Id (/ (ones d d) d)) 2)", "(- Id (/ (ones d d) d))", "(- Id (ones d d))"},
	{"unknown function", "(call f (* 2 (+ a b)))", "(call f (+ a a b b))", "(* 2 (call f (+ a b)))"},
	{"sizes inside an unknown", "(rank Id)", "(rank (T Id))", "(rank In)"},
	{"block inverse", "(inv (block2 A U V M))",
		"(block2 (+ (inv A) (* (inv A) U Sc V (inv A))) (- (* (inv A) U Sc)) (- (* Sc V (inv A))) Sc)",
		"(block2 (inv A) (- (* (inv A) U Sc)) (- (* Sc V (inv A))) Sc)"},
	{"block form", "(q (block1 x y) (block2 A U V M))", "(+ (q x A) (* (T x) (+ U (T V)) y) (q y M))", "(+ (q x A) (* 2 (* (T x) U y)) (q y M))"},
}

func expect(t *testing.T, want bool, p claim.Problem) {
	t.Helper()
	if _, got := Prove(p); got != want {
		t.Errorf("proved = %v, want %v: %v against %v", got, want, p.Left, p.Right)
	}
}

func TestIdentities(t *testing.T) {
	for _, c := range identities {
		t.Run(c.name, func(t *testing.T) {
			expect(t, true, problem(c.left, c.right))
			expect(t, true, problem(c.right, c.left))
			expect(t, false, problem(c.left, c.wrong))
			expect(t, false, problem(c.wrong, c.left))
		})
	}
}

func TestHypotheses(t *testing.T) {
	for _, c := range []struct{ given, left, right string }{
		{"(* A x) = u", "x", "(* (inv A) u)"},
		{"(* G A) = (* G B)", "A", "B"},
		{"(* A u) = (* a u)", "(* A A u)", "(* a a u)"},
		{"(T A) = A", "(* (T u) A v)", "(* (T v) A u)"},
		{"(* (T u) v) = 0", "(^ (norm (+ u v)) 2)", "(+ (q u Id) (q v Id))"},
		{"(+ a b) = 1", "(/ 1 b)", "(/ 1 (- 1 a))"},
		{"(sum i (at a i)) = 1", "(sum j (* (at a j) m))", "m"},
		{"(sum i xi) = (zeros d 1)", "(sum i (outer (- xi m)))", "(+ (sum i (outer xi)) (* N (outer m)))"},
	} {
		expect(t, true, problem(c.left, c.right, c.given))
		expect(t, false, problem(c.left, c.right))
	}
	expect(t, false, problem("B", "C", "(* A B) = (* A C)"))
}

func TestRelationsInAVariable(t *testing.T) {
	for _, c := range []struct {
		relation           claim.Relation
		left, right, wrong string
	}{
		{claim.UpToConstant, "(+ (q (- m xb) (* N (inv S))) (q (- m m0) (inv P)))", "(q (- m mN) (inv SN))", "(q (- m mN) SN)"},
		{claim.UpToConstant, "(sum i (q (- xi m) S))", "(* N (q (- m mean) S))", "(q (- m mean) S)"},
		{claim.UpToConstant, "(log (* s (exp (q m S))))", "(q m S)", "(* s (q m S))"},
		{claim.Proportional, "(* (exp (q (- m xb) (* N (inv S)))) (exp (q (- m m0) (inv P))))", "(exp (q (- m mN) (inv SN)))", "(exp (q (- m m0) (inv SN)))"},
		{claim.Proportional, "(* a (+ 1 (q m A)))", "(+ 1 (q m A))", "(q m A)"},
	} {
		for right, want := range map[string]bool{c.right: true, c.wrong: false} {
			p := problem(c.left, right)
			p.Relation, p.Wrt = c.relation, []string{"m"}
			expect(t, want, p)
		}
	}
	p := problem("a", "a")
	p.Relation = claim.LessEq
	expect(t, false, p)
}

func TestForgeryByContradictoryInverses(t *testing.T) {
	const wide = "(inv (* X (T X)))"
	expect(t, false, problem("(* hat X (T X) "+wide+")", "hat"))
	expect(t, false, problem("hat", "In", "M = "+wide))
	expect(t, false, problem("(* (inv (outer u)) (outer u))", "Id"))
	expect(t, false, problem("a", "b", "a = 1", "a = 2"))

	p := problem("hat", "In")
	p.Definitions = []claim.Definition{{Head: expr.Name("M"), Body: parse(wide)}}
	expect(t, false, p)
}

func TestForgeryByDivision(t *testing.T) {
	const scalar, vector = "(* (- a b) (* (T u) v)) = 0", "(* a u) = (* a v)"
	expect(t, false, problem("(* (T u) v)", "0", scalar))
	expect(t, true, problem("(* (T u) v)", "0", scalar, "a != b"))
	expect(t, false, problem("u", "v", vector))
	expect(t, true, problem("u", "v", vector, "a != 0"))
	expect(t, true, problem("u", "v", "(* s u) = (* s v)"))
}

func TestForgeryByGuess(t *testing.T) {
	p := problem("(* (T u) S v)", "(* (T v) S u)")
	expect(t, true, p)
	s := p.Symbols["S"]
	s.Guessed = s.Traits
	p.Symbols["S"] = s
	expect(t, false, p)

	p = problem("(* F L)", "(* L F)")
	for _, guessed := range []bool{false, true} {
		p.Symbols["F"] = expr.Symbol{Shape: expr.ScalarShape(), ShapeGuessed: guessed}
		p.Symbols["L"] = p.Symbols["F"]
		expect(t, !guessed, p)
	}
}

func TestWhatHasNoValueIsNotProved(t *testing.T) {
	expect(t, false, problem("(/ a (- b b))", "(/ a (- b b))"))
	expect(t, false, problem("(+ A U)", "(+ A U)"))
	expect(t, false, problem("undeclared", "undeclared"))
	expect(t, false, problem("(sum i 1 n k)", "(+ k (- 1 n))"))
	expect(t, false, problem("(^ (+ A B C) 60)", "(^ (+ C B A) 60)"))
}

func TestUses(t *testing.T) {
	for _, c := range []struct {
		left, right string
		want        []string
	}{
		{"(T S)", "S", []string{"S is symmetric"}},
		{"(* J J (T Q))", "(* J (T Q))", []string{"J is idempotent"}},
		{"(* A (inv A))", "Id", nil},
	} {
		if proof, ok := Prove(problem(c.left, c.right)); !ok || !slices.Equal(proof.Uses, c.want) {
			t.Errorf("%s = %s: got %q, %v, want %q", c.left, c.right, proof.Uses, ok, c.want)
		}
	}
}

func BenchmarkProve(b *testing.B) {
	for _, c := range identities {
		for _, side := range [][2]string{{"true", c.right}, {"false", c.wrong}} {
			p := problem(c.left, side[1])
			b.Run(side[0]+"/"+c.name, func(b *testing.B) {
				for b.Loop() {
					Prove(p)
				}
			})
		}
	}
}
