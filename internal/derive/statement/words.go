package statement

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/derive/model"
)

// says returns the first of some phrases, parted by bars, that stands in the words. A phrase that ends in * may go on.
func says(words, phrases string) string {
	words = " " + strings.ToLower(words) + " "
	for phrase := range strings.SplitSeq(phrases, "|") {
		stem, open := strings.CutSuffix(phrase, "*")
		if !open {
			stem += " "
		}
		if at := strings.Index(words, " "+stem); at >= 0 {
			return strings.Join(strings.Fields(words[at:])[:len(strings.Fields(stem))], " ")
		}
	}
	return ""
}

// harmless holds the phrases that only look like one of the restrictions.
const harmless = "but unknown|but known|but fixed|but not observed|not known|not observed|not directly|not observe|not see|not know|not depend|not seen|never observed|never see|do not know|does not change|no data|" +
	"laplace approximation|laplace's approximation|laplace's method|laplace method|laplace's rule|laplace smoothing|as above|see above|model above|given below|defined below|" +
	"as below|model below|described above|described below|or not|not only|stop here|exactly|at least one observation"

// restrictions holds the words that change a model in a way that its formulas do not show.
var restrictions = []struct{ phrases, reason string }{
	{"truncat*|restricted|constrain*|confined|subject to|folded|half normal|half gaussian|bounded|sum to zero|ordered|sorted|monoton*", "a truncated or constrained distribution is in no family that mathvet knows"},
	{"censor*|clip*|nearest|absolute value|only learn|only told|only record*|only report*|saturat*|rounded|rounding|rounds|quantis*|quantiz*|threshold*|binned|capped|at least|at most|exceed*|greater than|less than|more than|larger than|smaller than|" +
		"above|below|only if|only when|only the|only their|only its|only whether|only those|only know|only observe|only see|the sign|whether|unless|except|the largest|the smallest",
		"data that are seen only in part need another likelihood"},
	{"odd|for even|is even|missing|discard*|dropped|excluded|rejected|lost|unrecorded|outlier*|contaminat*|corrupted with probability|mislabel*|misreport*|flipped with|sometimes|occasionally|of the time|half the time|zero inflated",
		"data that are left out or spoiled need another likelihood"},
	{"without replacement|dependent|autocorrelat*|same noise|same error|identical|equal to each other", "each factor is taken to be independent of the others, given its parameters"},
	{"but|however|although|not|never|cannot|no longer|isn't|aren't|doesn't|don't|instead|rather than|twice|doubled|halved|half of|drift*|changes over", "it qualifies the model in words; state that as a formula"},
}

// unlisted holds the distributions that are understood only where their sentence writes out a density.
const unlisted = "laplacian|student t|student's t|t distribut*|heavy tail*|gumbel|horseshoe|spike and slab|jeffreys*|chi squared|rayleigh"

// correlation is understood only where a covariance matrix says how much.
const correlation = "correlated|correlation*"

const (
	asking    = "find|derive|comput*|calculat*|determine|obtain|what is|what are|what's|work out|give|want|seek|write down|evaluate|infer|interested in|goal|task|show|identify"
	flatPrior = "flat|improper|uniform prior|noninformative|non informative|uninformative"
)

// methods holds the words that ask for each method. Mean field comes before the words that it may be described in.
var methods = []struct {
	phrases string
	model.Method
}{
	{"mean field|variational|cavi|coordinate ascent", model.MeanField},
	{"gibbs|full conditional*|complete conditional*", model.Gibbs},
	{"laplace approximation|laplace's approximation|laplace's method|laplace method|gaussian approximation|normal approximation", model.Laplace},
	{"maximum a posteriori|map estimat*|the map of|posterior mode", model.MAP},
	{"maximum likelihood|mle|mles|ml estimat*", model.MaximumLikelihood},
}

// A role is what words call a parameter.
type role uint8

const (
	unnamed role = iota
	mean
	variance
	precision
	deviation
	shape
	rate
	scale
	trials
	chance
	freedom
)

// roles holds the words for each role, longest first where one ends in another.
var roles = []struct {
	phrases string
	role
}{
	{"standard deviation|standard deviations|sd|std|standard error|standard errors", deviation}, {"precision|precisions|inverse variance|inverse covariance|tau", precision},
	{"variance|variances|covariance|var|cov", variance}, {"mean|means|expectation|centred at|centered at|centred on|centered on|around|loc", mean},
	{"shape", shape}, {"rate|inverse scale", rate}, {"scale", scale}, {"trials|size", trials}, {"probability|probabilities|prob", chance}, {"degrees of freedom|df", freedom},
}

// fillers may stand between a role and the parameter that has it.
var fillers = strings.Fields("is are the a an its their of parameter matrix vector known fixed noise prior denotes being equal to ( =")

// roleBefore returns the role that words end in, and roleAfter the one that "is the …" gives.
func roleBefore(words []string) role {
	for len(words) > 0 {
		for _, row := range roles {
			for phrase := range strings.SplitSeq(row.phrases, "|") {
				if strings.HasSuffix(" "+strings.ToLower(strings.Join(words, " ")), " "+phrase) {
					return row.role
				}
			}
		}
		if !slices.Contains(fillers, strings.ToLower(words[len(words)-1])) {
			break
		}
		words = words[:len(words)-1]
	}
	return unnamed
}

func roleAfter(words []string) role {
	for end := 1; end <= min(len(words), 6) && !slices.Contains([]string{",", ";", "and", "with"}, words[end-1]); end++ {
		r := roleBefore(words[:end])
		if r != unnamed && (r == trials || r == freedom || slices.Contains([]string{"is", "are", "denotes", "being"}, words[0])) {
			return r
		}
	}
	return unnamed
}

// conventions holds the phrases that say how a family's last parameter is meant throughout.
var conventions = []struct {
	phrases string
	family  *model.Family
	role
}{
	{"mean and precision|by precision*|by their precision*|by its precision|precision param*|precision convention|precision form|in terms of precision*|in terms of the precision|" +
		"second argument is the precision|second argument is a precision|second parameter is the precision|second parameter is a precision|bugs convention|jags", model.Normal, precision},
	{"mean and standard deviation|by standard deviation*|by their standard deviation*|second argument is the standard deviation|second parameter is the standard deviation|" +
		"second argument is a standard deviation|stan convention|as in stan", model.Normal, deviation},
	{"shape and scale|shape scale|shape , scale|scale parameterisation|scale parameterization|scale parametrisation|scale parametrization|scale convention|" +
		"second argument is the scale|second parameter is the scale|second parameter is a scale", model.Gamma, scale},
}

// label matches a number that only counts a part of the note.
var label = regexp.MustCompile(`(?i)\b(?:exercise|problem|question|step|part|chapter|section|lecture|week|example|equation|eq|figure|table|case|model|task|sheet|homework|type|sensor|class|group|level|stage|page) \(? ?[\d.]+|\( [\d.]+ \)|^[\d.]+ [;)]|sums? to 1\b|\b(?:19|20)\d\d\b`)

var numeral = regexp.MustCompile(`^\d+(?:\.\d+)?$`)

// plain holds the words of which a sentence can say nothing that the distributions do not.
var plain = func() map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(`, ; : ( ) a an the this that these those it its their they them we us our you your all both each every any other others else one two three
		is are be been being has have do does and or of in on to for from with by as at given conditional conditionally here there so then thus hence also which where whose what how
		assume assumed suppose take taken treat treated let consider call called use used note recall throughout usual standard well classic simple basic
		independent independently independence mutually iid i.i.d identically distributed drawn sampled uncorrelated exchangeable priori
		known unknown fixed constant observed unobserved hidden latent random deterministic real scalar vector matrix matrice invertible symmetric definite
		prior posterior likelihood model distribution density densitie parameter hyperparameter variable value quantitie quantity symbol term formula result answer step
		data datum observation measurement reading sample point trial toss tosse draw count noise error input output feature target state weight group
		mean variance covariance precision rate shape scale first second argument gaussian normal beta gamma conjugate bayesian linear regression hierarchical
		kalman filter update prediction smoothing diffusion forward reverse process problem exercise hint complete completing square rule bayes baye`) {
		set[word] = true
	}
	return set
}()

// strangerIn returns the first word that is not plain, or "". A sentence that calls some things independent may call them anything.
func strangerIn(words []string) string {
	const fewWords = 14
	if says(strings.Join(words, " "), "independent*") != "" && len(words) <= fewWords {
		return ""
	}
	for _, word := range words {
		if lower := strings.ToLower(word); !plain[lower] && !plain[strings.TrimSuffix(lower, "s")] {
			return word
		}
	}
	return ""
}
