package claim

// A Witness is a confirmed counterexample, small enough to redo on paper.
type Witness struct {
	// Values holds the sizes, then the other symbols that stay the same in every trial.
	Values []Value
	// Trials has one element, or two where a difference or ratio had to be constant.
	Trials []Trial
	// Exact is set if it was confirmed in rational arithmetic.
	Exact bool
}

// A Trial is the two sides at one setting of the variables in At.
type Trial struct {
	At          []Value
	Left, Right Matrix
}

// A Value is a symbol's value. Name is TeX, with the indices of a member filled in: x_{1}.
type Value struct {
	Name   string
	Matrix Matrix
}

// A Matrix holds entries as they are printed, by rows: "3", "-1/2", "0.6931".
type Matrix [][]string

// A Gap is the distance between the two sides at one value of a limit's variable.
type Gap struct{ At, Size float64 }
