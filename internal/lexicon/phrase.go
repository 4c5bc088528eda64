package lexicon

import (
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
)

// A Row gives some phrases, parted by bars, one effect.
type Row struct {
	Phrases string
	Effect
}

// Rows returns every row, those of the properties and the standard formulas included.
func Rows() []Row {
	rows := slices.Clone(phrases)
	for i, p := range Properties {
		rows = append(rows, Row{p.Phrases, Effect{Kind: p.Kind, Traits: p.Traits, Property: &Properties[i]}})
	}
	for i, f := range Formulas {
		rows = append(rows, Row{f.Phrases, Effect{Formula: &Formulas[i]}})
	}
	return rows
}

// phrases are matched longest first, without regard to case, hyphens,
// a final s, or the choice between -ise and -ize.
var phrases = []Row{
	// Moods.
	{"if|when|whenever|for|provided|in case|in the case|special case|scalar case|univariate case|dimensional case|at|as long as|given that|where we have", Effect{Mood: Supposed}},
	{"let|letting|put|putting|set|setting|take|taking|suppose|assume|assuming|choose|choosing|fix|pick|consider|given|plug in|plugging in|substitute|substituting", Effect{Mood: Chosen}},
	{"define|defining|defined as|defined by|defined to be|denote|denoting|write|writing|abbreviate|introduce|introducing|call|redefine", Effect{Mood: Defined}},
	{"where|with|here|in which|using|recall|as defined|remember", Effect{Mood: Explained}},
	{"subject to|s.t|such that|so that|solve|solving|require|requiring|constraint|condition|want|need|must|satisfying|iff|only if", Effect{Mood: Required}},
	{"then|so|hence|thus|therefore|whence|consequently|because|since|we have|we get|we obtain|we find|we see|we recover|we arrive|we are|" +
		"the fact that|we know that|it is known that|well known that|it can be shown that|one can show that|can show that|turns out that|it follows|implies|implying|shows|note that|noting|notice that|observe that|verify that|prove that|the answer is|becomes|simplifies|reduces to|collapses|leads to|can be written|can also be written|can write|rewrite|" +
		"write the|writing the|write this|writing this|write it|writing it|write out|writing out|" +
		"give|giving|yield|yielding|leaves|leaving|is given by|are given by|satisfies|obeys|has the solution|has solution|with solution|with the solution|is zero at|vanishes at", Effect{Mood: Concluded}},

	{"minimised at|maximised at|minimum at|maximum at|lowest at|highest at|smallest at|largest at|least at|greatest at|peaks at|attained at|minimum is at|maximum is at|lowest point is at|highest point is at|peak is at",
		Effect{Mood: Concluded, Topics: Optimum}},
	{"it take|take the value|take the form|zero at|take expectations|take the expectation|take logs|take logarithms|take the log|take the logarithm|take derivatives|take the derivative|" +
		"take the gradient|take the trace|take the transpose|take the limit", Effect{Mood: Concluded}},

	// Grammar.
	{"letting|putting|setting|taking|choosing|plugging in|substituting|given|consider|writing|defining|introducing|solving", Effect{Grammar: Participle}},
	{"is|are|be|being|has|have|having|denote|represent|remain|which is|which are|which has|form an", Effect{Grammar: Copula}},
	{"for|at|need", Effect{Grammar: Phrasal}},
	{"and|or|but|as well as", Effect{Grammar: Conjunction}},
	{"of|in|on|to|from|by|for|at|into|between|over|under|about|than|that|whose|via|through|per|if|when|where|then|so|we|as|onto|along|containing|plus|minus|times", Effect{Grammar: Preposition}},
	{"not|no|never|neither|nor|non|without|isn't|don't|doesn't|cannot|cannot be|longer|need no", Effect{Grammar: Negation}},
	{"both|they|all of them|each of them", Effect{Grammar: Anaphor}},
	{"a|an|the|some|also|now|instead|further|again|that|we|us|all|each|our|its|their|this|these|two|three|known|unknown|simply|just|add up to|sum up to", Effect{Grammar: Filler}},
	{"give|giving|yield|yielding|becomes|equals|is equal to|simplifies to|reduces to|we get|we obtain", Effect{Grammar: Yields}},
	{"either|only|between|at most|at least|less than|greater than|equal|same|zero|plus or minus|chosen|selected|scaled|related|determined", Effect{Grammar: Restriction}},
	{"whose|of its|of their|of length one|of norm one|of unit length|of unit norm", Effect{Grammar: Relative | Preposition}},
	{"case|otherwise", Effect{Grammar: Branch}},
	{"at|on|off|inside|outside|near|beyond|along|far from|to the left|to the right|in the region|in the regime|in the interior", Effect{Grammar: Locative | Preposition}},
	{"on the other hand|on the one hand|on the left|on the right|on the whole|on average|at the same time|at last|at first|at this point|at this stage|along the way",
		Effect{Grammar: Preposition}},
	{"this|that|these|it|both", Effect{Grammar: Pronoun}},
	{"a|an|the|some|any|every|each|all|our|its|their|this|these|two|three", Effect{Grammar: Determiner}},
	{"not assume|not assumed|never assume|never assumed|without assuming|not require|not required|not suppose|no longer assume|need not|not necessarily|unless",
		Effect{Grammar: Disclaimer}},
	{"since|because|by|using|thanks to|due to|owing to", Effect{Grammar: Reason}},
	{",", Effect{Grammar: Pause}},
	{";|:", Effect{Grammar: Stop}},

	// Shapes and traits.
	{"scalar|number|real number|real valued|scalar valued", Effect{Kind: expr.Scalar}},
	{"vector|column vector|vector valued", Effect{Kind: expr.Vector}},
	{"matrix|matrices", Effect{Kind: expr.Matrix}},
	{"design matrix|data matrix|feature matrix|weight matrix|coefficient matrix", Effect{Kind: expr.Matrix}},
	{"complex number", Effect{Kind: expr.Scalar, Traits: expr.Complex}},
	{"complex vector", Effect{Kind: expr.Vector, Traits: expr.Complex}},
	{"complex valued", Effect{Traits: expr.Complex}},
	{"real", Effect{Qualities: RealValued}},
	{"integer|whole number|count", Effect{Kind: expr.Scalar, Traits: expr.Integer}},
	{"natural number|sample size|number of", Effect{Kind: expr.Scalar, Traits: expr.Integer | expr.Positive}},
	{"square matrix|square matrices", Effect{Kind: expr.Matrix, Traits: expr.Square}},
	{"covariance matrix|covariance matrices|precision matrix|precision matrices|correlation matrix|kernel matrix",
		Effect{Kind: expr.Matrix, Traits: expr.Square | expr.Symmetric | expr.Definite}},
	{"covariance|precision|variance", Effect{Traits: expr.Definite}},
	{"standard deviation", Effect{Kind: expr.Scalar, Traits: expr.Positive}},
	{"orthogonal|orthogonal columns|orthogonal rows", Effect{Qualities: Orthogonal}},
	{"unit vector|unit length|unit norm|of length one|of norm one|of unit length|of unit norm", Effect{Kind: expr.Vector, Traits: expr.Orthonormal}},
	{"its diagonal|their diagonal|main diagonal|diagonal of|on the diagonal|diagonal entries|diagonal entry|diagonal elements|diagonal terms|nonzero diagonal|non zero diagonal",
		Effect{}},
	{"positive diagonal|positive entries", Effect{Traits: expr.Positive}},
	{"orthogonal projection|orthogonal projector", Effect{Traits: expr.Square | expr.Idempotent | expr.Symmetric, Qualities: Tied}},
	{"centring matrix|centering matrix|projection onto", Effect{Traits: expr.Square | expr.Idempotent | expr.Symmetric, Qualities: Tied}},
	{"any|arbitrary|every|general|for all|not yet chosen", Effect{Traits: expr.Arbitrary}},
	{"columns of|entries of|elements of|components of", Effect{Grammar: Filler}},

	// Qualities.
	{"random|random variable|estimator|noise|identically distributed|gaussian|normally distributed", Effect{Qualities: Random}},
	{"random vector", Effect{Kind: expr.Vector, Qualities: Random}},
	{"constant|fixed|deterministic|non random|nonrandom", Effect{Qualities: Fixed}},
	{"function|map|mapping", Effect{Qualities: Function}},
	{"independent|independently|independent of", Effect{Qualities: Independent, Topics: Sample}},
	{"conditionally independent|independent given|independent conditional on|independent conditionally on", Effect{Qualities: Random}},
	{"uncorrelated|pairwise independent", Effect{Qualities: Independent | Uncorrelated}},
	{"are dependent|dependent random variable|correlated|correlation|not independent|autocorrelated", Effect{Topics: Dependence}},
	{"iid|i.i.d", Effect{Qualities: Independent | Random, Topics: Sample}},
	{"white noise", Effect{Qualities: Independent | Uncorrelated | Random | Centred}},
	{"independence|random sample", Effect{Topics: Sample}},
	{"markov|hmm", Effect{Topics: Markov}},
	{"entropy|entropies|mutual information", Effect{Topics: Information}},
	{"centred|centered|zero mean|mean zero|centre the|center the|demean|demeaned", Effect{Qualities: Centred}},
	{"sum to one|sum to 1|summing to one|add up to one|add to one|sum up to one|probability vector", Effect{Qualities: SumsToOne}},
	{"probability", Effect{Qualities: Probability}},
	{"small|tiny|infinitesimal", Effect{Qualities: Small}},
	{"identity matrix|identity", Effect{Qualities: IdentityMatrix}},
	{"base of natural logarithms|base of the natural logarithm|euler's number", Effect{Qualities: EulersNumber}},
	{"lag operator|backshift operator|backward shift operator|shift operator|difference operator|bellman operator|backup operator|differential operator|" +
		"differentiation operator|expectation operator|lag polynomial", Effect{Qualities: Operator}},
	{"eigenvector", Effect{Qualities: Eigenvector | Tied}},
	{"eigenvalue", Effect{Qualities: Eigenvalue | Tied}},
	{"solution|minimiser|maximiser|optimal|optimum|minimum|maximum|mode|residual|estimate|fitted|projection|inverse|pseudoinverse|root|" +
		"singular value|singular vector|basis|cholesky factor|decomposition|gradient|hessian|jacobian|derivative|average|sample mean|sum|total|" +
		"stationary|steady state|equilibrium|fixed point|permutation|stochastic|binary|is binary|are binary|indicator|one hot|" +
		"normalised|standardised|commute|perpendicular|orthogonal to|parallel|nilpotent|rank one|triangular|block|complement|normal to|ones|zeros|direction|" +
		"block diagonal|diagonal blocks|zero diagonal|unit diagonal|constant diagonal|same diagonal|dominant diagonal|off diagonal|symmetric part|annihilator|residual maker|hat matrix|dummy|dummies|strictly upper triangular|strictly lower triangular|positive part|negative part|positive and negative part",
		Effect{Qualities: Tied}},

	// Nouns that give a symbol its part in a model, and do not narrow its values.
	{"weight|parameter|input|output|data|datum|dataset|feature|target|response|coefficient|observation|observed|measurement|sample|point|variable|value|quantity|term|" +
		"prior|posterior|likelihood|mean|state|signal|offset|bias|intercept|slope|rate|step size|learning rate|gain|predictor|covariate|regressor|design|" +
		"training|test|latent|hidden|model|loss|cost|objective|penalty|size|dimension|dimensional|row|column|entry|entries|hyperparameter|first|second|other|new|true|do|does|jointly|separately|square|density|distribution|same size|same shape|total number",
		Effect{Grammar: Plain}},

	// Pointers.
	{"function of|with respect to|w.r.t|wrt|depend on|depending on|dependent on|free of|involve|involving|contain|containing|" +
		"maximise over|minimise over|maximising over|minimising over|constant in|powers of|terms in|without a|linear in|quadratic in|square in|square over", Effect{Points: ToVariable}},
	{"case|in case", Effect{Points: ToCase}},
	{"mean|expectation|expected value", Effect{Points: ToMean}},
	{"variance|covariance|covariance matrix", Effect{Points: ToSpread}},

	// Words for a sign.
	{"is proportional to", Effect{Link: IsProportional}},
	{"has density|has the density", Effect{Link: HasDensity}},
	{"has log density|has the log density", Effect{Link: HasLogDensity}},

	// Topics.
	{"differentiate|differentiating|derivative|gradient|take the derivative|take derivatives|take the gradient|first order condition", Effect{Topics: Differentiates}},
	{"this fails|that fails", Effect{Topics: Mistake, Grammar: Denial | Pronoun}},
	{"mistake|mistaken|wrong|incorrect|false|erroneous|untrue|not true|not correct|not right|not hold|not valid|not follow|not work|not the case|invalid|nonsense|" +
		"bug|blunder|flawed|bogus|fallacy|misconception|common error|frequent error|classic error|typical error",
		Effect{Topics: Mistake, Grammar: Denial}},
	{"mistakenly|wrongly|incorrectly|erroneously|tempting|tempted|temptation|buggy|slip|oversight|carelessly|forgetting|forgot|" +
		"you wrote|of you|students wrote|students write|people write|people think|people answer|lost a mark|lose marks|" +
		"typo|erratum|errata|should read|not equal|not imply|not conclude|cannot write|cannot hold|cannot equal|cannot say|" +
		"contradiction|not generally|not in general|not necessarily true|might think|might expect|might guess|if we try|students often|students sometimes|beginners|?",
		Effect{Topics: Mistake}},
	{"beware|trap|confuse|confusing|pitfall|should be|naive|naively|fails|not have|we cannot|you cannot|one cannot|cannot be|would be|whether", Effect{Topics: Wary}},
	{"recall|remember|as before|as above|as we saw|as we have seen|as shown above|restate|repeated here", Effect{Topics: Recall}},
	{"in general|general case|more generally|in any case|in full generality", Effect{Topics: Generalises}},
	{"standard deviation", Effect{Topics: Deviation}},
	{"not only|shall need the|will need the", Effect{Grammar: Filler}},
	{"negative entropy|negative cross entropy|naive bayes|naive assumption|on a mistake|on mistakes|forgetting factor|exponential forgetting|with forgetting|not forgetting|without forgetting", Effect{}},
	{"true or false|which of the following|which of these|disprove|spot the|find the error|find the mistake|find the flaw", Effect{Topics: Mistake | Quiz}},
	{"zero at|to zero|to 0|vanish|vanishes|vanishes at|is zero|is zero at|first order condition|stationarity|stationary point|critical point|equal zero|equals zero|normal equations|likelihood equation|score equation",
		Effect{Topics: Stationary}},
	{"minimise|minimising|minimised|minimiser|minimum|maximise|maximising|maximised|maximiser|maximum|optimum|optimal|mode|mle|map estimate", Effect{Topics: Optimum}},
	{"ignoring|ignore|dropping|drop|dropped|omitting|omit|omitted|neglecting|neglect|discarding|up to|absorb|absorbing|absorbed|approximately|approximate|" +
		"to first order|to second order|to leading order|first order approximation|taylor|linearise|linearising|linearisation|roughly|for convenience|rescale|equivalently|equivalent to|" +
		"practical purposes|effectively|negligible", Effect{Topics: Loose}},
	{"absorb|absorbing|absorbed|goes into|folded into|lumped into|up to a factor|up to a constant factor|up to scale|unnormalised|about normalisation|" +
		"ignoring normalisation|ignoring the normalisation|without normalisation|up to normalisation", Effect{Topics: Rescaled}},
	{"instead|alternatively|alternative|another|other|different|modified|variant|some authors|some books|convention|similarly|analogously|likewise|" +
		"unbiased|replace|replacing|new|negative|otherwise|opposite|branch|example|e.g|whereas|versus|sometimes|would say|would use|would take", Effect{Topics: Variation}},
	{"substituting|plugging in", Effect{Topics: Substitutes}},
	{"pin|pinning|clamp|without loss of generality|wlog", Effect{Topics: Local}},
	{"or|respectively|on average|with respect to|approximately|nearly|almost|only|might|hope|many|some texts|usually|often|sometimes|typically|called|said to be|" +
		"orthogonal columns|orthogonal rows", Effect{Topics: Hedged}},
	{"together|altogether|combining|both cases|either case|all cases|to summarise|in summary|to sum up|first case|former case", Effect{Topics: Rejoins}},
	{"throughout|from now on|from here on|henceforth|in what follows|in the sequel", Effect{Topics: Standing}},
	{"iterate|iteration|iteratively|update rule|repeat|overwrite|algorithm|pseudocode", Effect{Topics: Update}},
	{"bit|bits|base two|base 2", Effect{Topics: Bits}},
	{"logarithms are to base two|logarithms are to base 2|logarithms are base 2|logarithms are base two|logs are to base two|logs are to base 2|logs are base 2|" +
		"is to base 2|is to base two|all logarithms to base two|all logarithms to base 2|logarithms are taken to base 2|logarithms are taken to base two", Effect{Topics: BaseTwo}},
	{"complex number|complex valued|complex conjugate|complex exponential|complex plane|imaginary|root of unity|roots of unity|conjugate transpose|complex vector", Effect{Topics: Complex}},
	{"convolution|convolve|convolving|impulse response", Effect{Topics: Convolution}},
	{"random variable|expectation|expected value", Effect{Topics: Chance}},
	{"svd|singular value decomposition", Effect{Topics: SingularValues}},
	{"thin|reduced|compact|economy", Effect{Topics: Thin}},
	{"eigendecomposition|eigen decomposition|eigenvalue decomposition|spectral decomposition|spectral theorem", Effect{Topics: Spectral}},
	{"flat|flat prior|uniform prior|uninformative|noninformative|improper|constant prior", Effect{Topics: FlatPrior}},
	{"zero or one|0 or 1|plus or minus one|binary label", Effect{Topics: TwoValued}},
	{"is binary|are binary|indicator|dummy|one hot|hard assignment|harden", Effect{Topics: TwoValued}},
	{"digit arithmetic|significant digits|loss of significance|catastrophic cancellation|round up|round down|rounding up|rounded up|double precision|single precision|floating point|modulo|mod|finite field|that field|this field", Effect{Topics: OtherArithmetic}},
	{"thousand|million|billion|trillion|k|m|kb|mb|gb|db|decibel", Effect{Topics: OtherUnit}},
	{"line to line|generic constant|each occurrence|each appearance", Effect{Topics: GenericConstant}},
	{"quaternion|semiring|boolean algebra|tropical|exterior algebra|binary code|linear code|parity check", Effect{Topics: OtherAlgebra}},
	{"summation convention|einstein notation|einstein summation|suffix notation|repeated index|repeated indices", Effect{Topics: Summation}},
	{"per cent|percent|percentage|%", Effect{Topics: Percent}},
	{"operator norm|spectral norm|induced norm|nuclear norm", Effect{Topics: OtherNorm}},
	{"prior", Effect{Topics: Prior}},
	{"drop the subscript $|dropping the subscript $|omit the subscript $|omitting the subscript $|suppress the subscript $|suppressing the subscript $",
		Effect{Topics: DropsSubscript}},
	{"likelihood", Effect{Topics: Likelihood}},
	{"prime denotes transposition|prime denotes the transpose|prime denotes transpose|prime is the transpose|prime means transpose|prime for the transpose|prime for transposition",
		Effect{Topics: PrimeTransposes}},
	{"prime denotes the derivative|prime denotes differentiation|prime denotes a derivative", Effect{Topics: PrimeDifferentiates}},
	{"numerator layout|gradient as a row|gradients are rows", Effect{Topics: RowGradients}},
	{"denominator layout|gradient as a column|gradients are columns|the shape of|same shape as", Effect{Topics: ColumnGradients}},
	{"is the scale|is a scale|shape and scale|shape $ and scale|scale parameterisation|scale parametrisation", Effect{Topics: GammaByScale}},
	{"is the rate|is a rate|shape and rate|shape $ and rate|rate parameterisation|rate parametrisation", Effect{Topics: GammaByRate}},
	{"second argument is the precision|second parameter is the precision|second argument of $ is the precision|second parameter of $ is the precision|" +
		"parameterised by precision|parameterised by the precision|parameterised by its precision|parametrised by precision|mean precision parameterisation",
		Effect{Topics: NormalByPrecision}},
}
