package cue

import "github.com/mathvet/mathvet/internal/expr"

// An effect is what a phrase does. One phrase may stand in several rows, whose effects add up.
type effect struct {
	mood      Mood
	grammar   grammar
	kind      expr.Kind
	traits    expr.Traits
	qualities Quality
	topics    Topic
	points    pointer
}

// grammar is the part that a phrase plays in tying descriptions to symbols.
type grammar uint32

const (
	// copula makes the symbols before it the subject of what follows.
	copula grammar = 1 << iota
	// conjunction joins symbols, or descriptions.
	conjunction
	// preposition ends a description: what follows is said of something else.
	preposition
	// negation cancels the descriptions up to the end of its clause.
	negation
	// anaphor stands for the symbols named so far.
	anaphor
	// filler says nothing, and does not part a cue from its formula.
	filler
	// yields may be followed by the next form of the last chain.
	yields
	// participle governs only a formula in its own clause: "taking logs, …" assumes nothing.
	participle
	// phrasal governs a phrase and no clause, so that the next verb ends its mood.
	phrasal
	// restriction narrows the values of the subject in a way that no other cue captures.
	restriction
	// relative goes on about the last subject, after its own description has ended.
	relative
	// branch, as the first word of a sentence, heads one case of several.
	branch
	// task, as the first word of a block and before a number or a stop, heads an exercise.
	task
	// locative, at the start of a clause and with words after it, confines what follows to a place: "at the origin".
	locative
	// denial says that something is wrong, and pronoun may stand for the sentence before.
	denial
	pronoun
	// pause is a comma, and stop a stronger mark.
	pause
	stop
)

// A pointer is a phrase that says something of the token after it.
type pointer uint8

const (
	toVariable pointer = iota + 1
	toCase
	toMean
	toSpread
)

// cues is the table. Phrases are matched longest first, without regard to case, hyphens,
// a final s, or the choice between -ise and -ize.
var cues = []struct {
	phrases string
	effect
}{
	// Moods.
	{"if|when|whenever|for|provided|in case|in the case|special case|scalar case|univariate case|dimensional case|at|unless|as long as|given that|where we have", effect{mood: Supposed}},
	{"let|letting|put|putting|set|setting|take|taking|suppose|assume|assuming|choose|choosing|fix|pick|consider|given|plug in|plugging in|substitute|substituting", effect{mood: Chosen}},
	{"define|defining|defined as|defined by|defined to be|denote|denoting|write|writing|abbreviate|introduce|introducing|call|redefine", effect{mood: Defined}},
	{"where|with|here|in which|using|recall|as defined|remember", effect{mood: Explained}},
	{"subject to|s.t|such that|so that|solve|solving|require|requiring|constraint|condition|want|need|must|satisfying|iff|only if", effect{mood: Required}},
	{"then|so|hence|thus|therefore|whence|consequently|because|since|we have|we get|we obtain|we find|we see|we recover|we arrive|we are|" +
		"it follows|implies|implying|shows|note that|noting|notice that|observe that|verify that|prove that|the answer is|becomes|simplifies|reduces to|collapses|leads to|can be written|can also be written|can write|rewrite|" +
		"write the|writing the|write this|writing this|write it|writing it|write out|writing out|" +
		"give|giving|yield|yielding|leaves|leaving|is given by|are given by|satisfies|obeys|is zero at|vanishes at", effect{mood: Concluded}},

	{"minimised at|maximised at|minimum at|maximum at|lowest at|highest at|smallest at|largest at|least at|greatest at|peaks at|attained at",
		effect{mood: Concluded, topics: Optimum}},
	{"it take|take the value|take the form|zero at|take expectations|take the expectation|take logs|take logarithms|take the log|take the logarithm|take derivatives|take the derivative|" +
		"take the gradient|take the trace|take the transpose|take the limit", effect{mood: Concluded}},

	// Grammar.
	{"letting|putting|setting|taking|choosing|plugging in|substituting|given|consider|writing|defining|introducing|solving", effect{grammar: participle}},
	{"is|are|be|being|has|have|having|denote|represent|remain|which is|which are|which has|form an", effect{grammar: copula}},
	{"for|at|need", effect{grammar: phrasal}},
	{"and|or|but|as well as", effect{grammar: conjunction}},
	{"of|in|on|to|from|by|for|at|into|between|over|under|about|than|that|whose|via|through|per|if|when|where|then|so|we|as|onto|along|containing", effect{grammar: preposition}},
	{"not|no|never|neither|nor|non|without|isn't|don't|doesn't|cannot|cannot be|longer|need no", effect{grammar: negation}},
	{"both|they|all of them|each of them", effect{grammar: anaphor}},
	{"a|an|the|some|also|now|instead|further|again|that|we|us|all|each|our|its|their|this|these|two|three|known|unknown|simply|just|add up to|sum up to", effect{grammar: filler}},
	{"give|giving|yield|yielding|becomes|equals|is equal to|simplifies to|reduces to|we get|we obtain", effect{grammar: yields}},
	{"either|only|between|at most|at least|less than|greater than|equal|same|zero|plus or minus|chosen|selected|scaled|related|determined", effect{grammar: restriction}},
	{"whose|of its|of their|of length one|of norm one|of unit length|of unit norm", effect{grammar: relative | preposition}},
	{"case|otherwise", effect{grammar: branch}},
	{"problem|exercise|question", effect{grammar: task}},
	{"at|on|off|inside|outside|near|beyond|along|far from|to the left|to the right|in the region|in the regime|in the interior", effect{grammar: locative | preposition}},
	{"on the other hand|on the one hand|on the left|on the right|on the whole|on average|at the same time|at last|at first|at this point|at this stage|along the way",
		effect{grammar: preposition}},
	{"this|that|these|it|both", effect{grammar: pronoun}},
	{",", effect{grammar: pause}},
	{";|:", effect{grammar: stop}},

	// Shapes and traits.
	{"scalar|number|real number|real valued|scalar valued", effect{kind: expr.Scalar}},
	{"vector|column vector|vector valued", effect{kind: expr.Vector}},
	{"matrix|matrices", effect{kind: expr.Matrix}},
	{"design matrix|data matrix|feature matrix|weight matrix|coefficient matrix", effect{kind: expr.Matrix}},
	{"real", effect{traits: realValued}},
	{"integer|whole number|count", effect{kind: expr.Scalar, traits: expr.Integer}},
	{"natural number|sample size|number of", effect{kind: expr.Scalar, traits: expr.Integer | expr.Positive}},
	{"positive|strictly positive", effect{traits: expr.Positive}},
	{"non negative|nonnegative", effect{traits: expr.NonNegative}},
	{"non zero|nonzero", effect{traits: expr.NonZero}},
	{"square matrix|square matrices", effect{kind: expr.Matrix, traits: expr.Square}},
	{"symmetric|hermitian", effect{kind: expr.Matrix, traits: expr.Square | expr.Symmetric}},
	{"positive definite|spd", effect{kind: expr.Matrix, traits: expr.Square | expr.Symmetric | expr.Definite}},
	{"positive semidefinite|positive semi definite|psd|non negative definite|nonnegative definite",
		effect{kind: expr.Matrix, traits: expr.Square | expr.Symmetric | expr.Semidefinite}},
	{"covariance matrix|covariance matrices|precision matrix|precision matrices|correlation matrix|kernel matrix",
		effect{kind: expr.Matrix, traits: expr.Square | expr.Symmetric | expr.Definite}},
	{"covariance|precision|variance", effect{traits: expr.Definite}},
	{"standard deviation", effect{kind: expr.Scalar, traits: expr.Positive}},
	{"invertible|nonsingular|non singular", effect{kind: expr.Matrix, traits: expr.Square | expr.Invertible}},
	{"orthogonal matrix|orthogonal matrices|rotation matrix|unitary", effect{kind: expr.Matrix, traits: expr.Square | expr.Orthonormal}},
	{"orthogonal|orthogonal columns|orthogonal rows", effect{traits: orthogonal}},
	{"orthonormal|orthonormal columns", effect{traits: expr.Orthonormal}},
	{"unit vector|unit length|unit norm", effect{kind: expr.Vector, traits: expr.Orthonormal}},
	{"diagonal", effect{kind: expr.Matrix, traits: expr.Square | expr.Symmetric | expr.Diagonal}},
	{"its diagonal|their diagonal|main diagonal|diagonal of|on the diagonal|diagonal entries|diagonal entry|diagonal elements|diagonal terms|nonzero diagonal|non zero diagonal",
		effect{}},
	{"positive diagonal|positive entries", effect{traits: expr.Positive}},
	{"idempotent|projection matrix|projector", effect{kind: expr.Matrix, traits: expr.Square | expr.Idempotent}},
	{"orthogonal projection|orthogonal projector", effect{traits: expr.Square | expr.Idempotent | expr.Symmetric, qualities: Tied}},
	{"centring matrix|centering matrix|projection onto", effect{traits: expr.Square | expr.Idempotent | expr.Symmetric, qualities: Tied}},
	{"lower triangular|strictly lower triangular", effect{kind: expr.Matrix, traits: expr.Square | expr.LowerTriangular}},
	{"upper triangular|strictly upper triangular", effect{kind: expr.Matrix, traits: expr.Square | expr.UpperTriangular}},
	{"full column rank|of full column rank|linearly independent columns", effect{kind: expr.Matrix, traits: expr.FullColumnRank}},
	{"full row rank|of full row rank|linearly independent rows", effect{kind: expr.Matrix, traits: expr.FullRowRank}},
	{"any|arbitrary|every|general|for all|not yet chosen", effect{traits: expr.Arbitrary}},
	{"columns of|entries of|elements of|components of", effect{grammar: filler}},

	// Qualities.
	{"random|random variable|estimator|noise|identically distributed|gaussian|normally distributed", effect{qualities: Random}},
	{"random vector", effect{kind: expr.Vector, qualities: Random}},
	{"constant|fixed|deterministic|non random|nonrandom", effect{qualities: Fixed}},
	{"function|map|mapping", effect{qualities: Function}},
	{"independent|independently|independent of", effect{qualities: Independent}},
	{"conditionally independent|independent given|independent conditional on|independent conditionally on", effect{qualities: Random}},
	{"uncorrelated|pairwise independent", effect{qualities: Independent | Uncorrelated}},
	{"iid|i.i.d", effect{qualities: Independent | Random}},
	{"centred|centered|zero mean|mean zero", effect{qualities: Centred}},
	{"sum to one|sum to 1|summing to one|add up to one|add to one|sum up to one|probability vector", effect{qualities: SumsToOne}},
	{"probability", effect{qualities: Probability}},
	{"small|tiny|infinitesimal", effect{qualities: Small}},
	{"identity matrix|identity", effect{qualities: IdentityMatrix}},
	{"base of natural logarithms|base of the natural logarithm|euler's number", effect{qualities: EulersNumber}},
	{"lag operator|backshift operator|backward shift operator|shift operator|difference operator|bellman operator|backup operator|differential operator|" +
		"differentiation operator|expectation operator|lag polynomial", effect{qualities: Operator}},
	{"eigenvector", effect{qualities: Eigenvector | Tied}},
	{"eigenvalue", effect{qualities: Eigenvalue | Tied}},
	{"solution|minimiser|maximiser|optimal|optimum|minimum|maximum|mode|residual|estimate|fitted|projection|inverse|pseudoinverse|root|" +
		"singular value|singular vector|basis|cholesky factor|decomposition|gradient|hessian|jacobian|derivative|average|sample mean|sum|total|" +
		"stationary|steady state|equilibrium|fixed point|skew symmetric|antisymmetric|anti symmetric|permutation|stochastic|binary|indicator|one hot|" +
		"normalised|standardised|commute|perpendicular|orthogonal to|parallel|nilpotent|rank one|triangular|block|complement|normal to|ones|zeros|direction|" +
		"block diagonal|diagonal blocks|zero diagonal|unit diagonal|constant diagonal|same diagonal|dominant diagonal|off diagonal|symmetric part|annihilator|residual maker|hat matrix|dummy|dummies|strictly upper triangular|strictly lower triangular|positive part|negative part|skew hermitian",
		effect{qualities: Tied}},

	// Pointers.
	{"function of|with respect to|w.r.t|wrt|depend on|depending on|dependent on|free of|involve|involving|contain|containing|" +
		"constant in|powers of|terms in|without a|linear in|quadratic in|square in|square over", effect{points: toVariable}},
	{"case|in case", effect{points: toCase}},
	{"mean|expectation|expected value", effect{points: toMean}},
	{"variance|covariance|covariance matrix", effect{points: toSpread}},

	// Topics.
	{"this fails|that fails", effect{topics: Mistake, grammar: denial | pronoun}},
	{"mistake|mistaken|wrong|incorrect|false|erroneous|untrue|not true|not correct|not right|not hold|not valid|not follow|not work|not the case|invalid|nonsense|" +
		"bug|blunder|flawed|bogus|fallacy|misconception|common error|frequent error|classic error|typical error",
		effect{topics: Mistake, grammar: denial}},
	{"mistakenly|wrongly|incorrectly|erroneously|tempting|tempted|temptation|buggy|slip|oversight|carelessly|forgetting|forgot|beware|trap|confuse|confusing|" +
		"you wrote|of you|students wrote|students write|people write|people think|people answer|lost a mark|lose marks|" +
		"pitfall|typo|erratum|errata|should read|should be|naive|naively|fails|not equal|not have|not imply|not conclude|we cannot|you cannot|one cannot|cannot write|cannot be|cannot hold|cannot equal|cannot say|" +
		"contradiction|not generally|not in general|not necessarily true|might think|might expect|might guess|if we try|students often|students sometimes|beginners|would be|whether|?",
		effect{topics: Mistake}},
	{"shall need the|will need the", effect{grammar: filler}},
	{"naive bayes|naive assumption|on a mistake|on mistakes|forgetting factor|exponential forgetting|with forgetting", effect{}},
	{"true or false|which of the following|which of these|disprove|spot the|find the error|find the mistake|find the flaw", effect{topics: Mistake | Quiz}},
	{"zero at|to zero|to 0|vanish|vanishes|vanishes at|is zero|is zero at|first order condition|stationarity|stationary point|critical point|equal zero|equals zero|normal equations",
		effect{topics: Stationary}},
	{"minimise|minimising|minimised|minimiser|minimum|maximise|maximising|maximised|maximiser|maximum|optimum|optimal|mode|mle|map estimate", effect{topics: Optimum}},
	{"ignoring|ignore|dropping|drop|dropped|omitting|omit|omitted|neglecting|neglect|discarding|up to|absorb|absorbing|absorbed|approximately|approximate|" +
		"to first order|to second order|to leading order|first order approximation|taylor|linearise|linearising|linearisation|roughly|for convenience|rescale|equivalently|equivalent to|" +
		"practical purposes|effectively|negligible", effect{topics: Loose}},
	{"absorb|absorbing|absorbed|goes into|folded into|lumped into|up to a factor|up to a constant factor|up to scale|unnormalised|about normalisation|" +
		"ignoring normalisation|ignoring the normalisation|without normalisation|up to normalisation", effect{topics: Rescaled}},
	{"instead|alternatively|alternative|another|other|different|modified|variant|some authors|some books|convention|similarly|analogously|likewise|" +
		"unbiased|replace|replacing|new|negative|otherwise|opposite|branch|example|e.g|whereas|versus|sometimes|would say|would use|would take", effect{topics: Variation}},
	{"pin|pinning|clamp|without loss of generality|wlog", effect{topics: Local}},
	{"or|respectively|on average|with respect to|approximately|nearly|almost|only|might|hope|many|some texts|usually|often|sometimes|typically|called|said to be|" +
		"orthogonal columns|orthogonal rows", effect{topics: Hedged}},
	{"together|altogether|combining|both cases|either case|all cases|to summarise|in summary|to sum up|first case|former case", effect{topics: Rejoins}},
	{"throughout|from now on|from here on|henceforth|in what follows|in the sequel", effect{topics: Standing}},
	{"iterate|iteration|iteratively|update rule|repeat|overwrite|algorithm|pseudocode", effect{topics: Update}},
	{"bit|bits|base two|base 2", effect{topics: Bits}},
	{"logarithms are to base two|logarithms are to base 2|logarithms are base 2|logarithms are base two|logs are to base two|logs are to base 2|logs are base 2|" +
		"is to base 2|is to base two|all logarithms to base two|all logarithms to base 2|logarithms are taken to base 2|logarithms are taken to base two", effect{topics: BaseTwo}},
	{"complex number|complex valued|complex conjugate|complex exponential|complex plane|imaginary", effect{topics: Complex}},
	{"convolution|convolve|convolving|impulse response", effect{topics: Convolution}},
	{"random variable|expectation|expected value", effect{topics: Chance}},
	{"svd|singular value decomposition", effect{topics: SingularValues}},
	{"thin|reduced|compact|economy", effect{topics: Thin}},
	{"eigendecomposition|eigen decomposition|eigenvalue decomposition|spectral decomposition|spectral theorem", effect{topics: Spectral}},
	{"flat|flat prior|uniform prior|uninformative|noninformative|improper|constant prior", effect{topics: FlatPrior}},
	{"zero or one|0 or 1|plus or minus one|binary label", effect{topics: TwoValued}},
	{"indicator|dummy|one hot|hard assignment|harden", effect{topics: Indicator}},
	{"positive part|negative part", effect{topics: Parts}},
	{"round up|round down|rounding up|rounded up|double precision|single precision|floating point|modulo|mod|finite field|that field|this field", effect{topics: OtherArithmetic}},
	{"thousand|million|billion|trillion|k|m|kb|mb|gb|db|decibel", effect{topics: OtherUnit}},
	{"quaternion|semiring|boolean algebra|tropical|exterior algebra|binary code|linear code|parity check|" +
		"summation convention|einstein notation|einstein summation|repeated index|repeated indices", effect{topics: OtherAlgebra}},
	{"per cent|percent|percentage|%", effect{topics: Percent}},
	{"operator norm|spectral norm|induced norm|nuclear norm", effect{topics: OtherNorm}},
	{"centre the data|center the data|centring the data|centering the data|centred the data|centered the data|data are centred|data are centered|" +
		"data is centred|data is centered|centred data|centered data", effect{topics: Centring}},
	{"prior", effect{topics: Prior}},
	{"drop the subscript $|dropping the subscript $|omit the subscript $|omitting the subscript $|suppress the subscript $|suppressing the subscript $",
		effect{topics: DropsSubscript}},
	{"likelihood", effect{topics: Likelihood}},
	{"prime denotes transposition|prime denotes the transpose|prime denotes transpose|prime is the transpose|prime means transpose|prime for the transpose|prime for transposition",
		effect{topics: PrimeTransposes}},
	{"prime denotes the derivative|prime denotes differentiation|prime denotes a derivative", effect{topics: PrimeDifferentiates}},
	{"numerator layout|gradient as a row|gradients are rows", effect{topics: RowGradients}},
	{"denominator layout|gradient as a column|gradients are columns", effect{topics: ColumnGradients}},
	{"shape and scale|shape $ and scale|scale parameterisation|scale parametrisation", effect{topics: GammaByScale}},
	{"shape and rate|shape $ and rate|rate parameterisation|rate parametrisation", effect{topics: GammaByRate}},
	{"second argument is the precision|second parameter is the precision|second argument of $ is the precision|second parameter of $ is the precision|" +
		"parameterised by precision|parameterised by the precision|parameterised by its precision|parametrised by precision|mean precision parameterisation",
		effect{topics: NormalByPrecision}},
}

// These two words mean something only beside the noun that they qualify; see settle.
const (
	realValued expr.Traits = 1 << 31
	orthogonal expr.Traits = 1 << 30
)
